//! Results as a table and as JSON.

use crate::growth::{Growth, MEMORY_LIMIT, TIME_LIMIT};
use crate::{Comparison, OURS};

/// The table's first line.
pub fn heading() -> String {
    format!("{:<32}{:<20}{:>14}{:>14}{:>11}  target", "workload", "peer", "ours ns", "peer ns", "peer/ours")
}

/// The backend that our side ran on, if any.
fn backend(result: &Comparison) -> Option<&str> {
    Some(result.ours.name).filter(|&name| name != OURS)
}

/// A line for each peer. The verdict stands beside the fastest.
pub fn rows(result: &Comparison) -> Vec<String> {
    let backend = backend(result).map_or(String::new(), |backend| format!(" ({backend})"));
    let name = format!("{}{backend}", result.workload.name);
    let ours = result.ours.ns;
    if result.peers.is_empty() {
        return vec![format!("{name:<32}{:<20}{ours:>14.2}{:>14}{:>11}  {:.0} a second", "-", "-", "-", 1e9 / ours)];
    }
    let fastest = result.peers.iter().map(|peer| peer.ns).fold(f64::INFINITY, f64::min);
    let rows = result.peers.iter().map(|peer| {
        let ratio = peer.ns / ours;
        let verdict = match result.workload.target.filter(|_| peer.ns == fastest) {
            Some(target) => format!("  {target} {}", if ratio >= target { "met" } else { "MISSED" }),
            None => String::new(),
        };
        format!("{name:<32}{:<20}{ours:>14.2}{:>14.2}{ratio:>11.2}{verdict}", peer.name, peer.ns)
    });
    rows.collect()
}

/// The first line of the table of growth.
pub fn growth_heading() -> String {
    format!("{:<30}{:<12}{:>8}{:>14}{:>14}{:>14}", "from n to 10n", "layout", "n", "ns each", "time", "memory")
}

/// One line of it.
pub fn growth_row(&Growth { row, ns, time, memory }: &Growth) -> String {
    let verdict = if time <= TIME_LIMIT && memory <= MEMORY_LIMIT { "" } else { "  MISSED" };
    let layout = format!("{:?}", row.layout).to_lowercase();
    format!("{:<30}{layout:<12}{:>8}{ns:>14.0}{time:>14.1}{memory:>14.1}{verdict}", row.name, row.count)
}

/// An array with an object for each workload and peer. With no peer, `peer` and `peer_ns` are null.
/// Where our side ran in a window, `backend` names it. A row of growth has its smaller number as its peer.
pub fn json(results: &[Comparison], growths: &[Growth]) -> String {
    let mut objects: Vec<String> = Vec::new();
    for result in results {
        let name = result.workload.name;
        let ours = result.ours.ns;
        let extra = backend(result).map_or(String::new(), |backend| format!(r#", "backend": {backend:?}"#));
        let object = |peer: &str, peer_ns: &str| {
            format!(r#"  {{"workload": {name:?}, "peer": {peer}, "ours_ns": {ours:.4}, "peer_ns": {peer_ns}{extra}}}"#)
        };
        objects.extend(result.peers.iter().map(|peer| object(&format!("{:?}", peer.name), &format!("{:.4}", peer.ns))));
        objects.extend(result.peers.is_empty().then(|| object("null", "null")));
    }
    objects.extend(growths.iter().map(|&Growth { row, ns, time, memory }| {
        let (name, layout) = (row.name, format!("{:?}", row.layout).to_lowercase());
        let times = format!(r#""peer": "ours, {}", "ours_ns": {ns:.4}, "peer_ns": {:.4}"#, row.count, ns * 10.0 / time);
        format!(
            r#"  {{"workload": {name:?}, {times}, "layout": {layout:?}, "time": {time:.2}, "memory": {memory:.2}}}"#
        )
    }));
    format!("[\n{}\n]\n", objects.join(",\n"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Median, Workload};

    fn result(peers: &[(&'static str, f64)]) -> Comparison {
        Comparison {
            workload: Workload { name: "work", items: 1, target: Some(1.5), sides: Vec::new },
            ours: Median { name: OURS, ns: 2.0 },
            peers: peers.iter().map(|&(name, ns)| Median { name, ns }).collect(),
        }
    }

    #[test]
    fn the_target_is_judged_against_the_fastest_peer() {
        let lines = rows(&result(&[("slow", 8.0), ("fast", 2.5)]));
        assert!(lines[0].ends_with("4.00") && lines[1].ends_with("1.25  1.5 MISSED"), "{lines:?}");
        assert!(rows(&result(&[("slow", 8.0)]))[0].ends_with("met"));
    }

    #[test]
    fn json_has_an_object_for_each_peer_or_one_without() {
        let expected = r#"[
  {"workload": "work", "peer": "slow", "ours_ns": 2.0000, "peer_ns": 8.0000},
  {"workload": "work", "peer": null, "ours_ns": 2.0000, "peer_ns": null}
]
"#;
        assert_eq!(json(&[result(&[("slow", 8.0)]), result(&[])], &[]), expected);
    }
}
