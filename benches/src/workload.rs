//! What a workload is, and how its sides are timed against each other.

use std::fmt;
use std::time::Duration;

use rustix::time::{ClockId, clock_gettime};

/// Rounds that fill caches and settle the allocator, and are not counted.
const WARM_UP_ROUNDS: usize = 2;
/// Odd, so that the median is a round that really ran.
const ROUNDS: usize = 31;

/// The CPU time that `work` takes on this thread, page faults included. Waiting for a core does not count.
pub fn timed(work: impl FnOnce()) -> Duration {
    let now = || -> Duration { clock_gettime(ClockId::ThreadCPUTime).try_into().expect("CPU time is positive") };
    let start = now();
    work();
    now() - start
}

/// One engine, set up for one workload.
pub struct Side {
    /// The engine's name.
    pub name: &'static str,
    round: Box<dyn FnMut() -> Duration>,
}

impl Side {
    /// `round` does the work once and returns the time of the part that counts. Outside that part it
    /// prepares, and panics unless the work was really done.
    pub fn new(name: &'static str, round: impl FnMut() -> Duration + 'static) -> Self {
        Self { name, round: Box::new(round) }
    }

    /// Does the work once.
    pub fn round(&mut self) -> Duration {
        (self.round)()
    }
}

impl fmt::Debug for Side {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Side({:?})", self.name)
    }
}

/// One piece of work, and the engines that do it.
#[derive(Clone, Copy, Debug)]
pub struct Workload {
    /// What the filter and the report call it.
    pub name: &'static str,
    /// What a round's time is divided by.
    pub items: usize,
    /// The least that the fastest peer's time divided by ours should be.
    pub target: Option<f64>,
    /// Sets up our side first, then any peers. It is called only if the workload is chosen.
    pub sides: fn() -> Vec<Side>,
}

/// One side's result.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Median {
    /// The engine's name.
    pub name: &'static str,
    /// Nanoseconds per item.
    pub ns: f64,
}

/// One workload's result.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// What was run.
    pub workload: Workload,
    /// Our median.
    pub ours: Median,
    /// Each peer's.
    pub peers: Vec<Median>,
}

impl Workload {
    /// A workload with no target.
    pub fn new(name: &'static str, items: usize, sides: fn() -> Vec<Side>) -> Self {
        Self { name, items, target: None, sides }
    }

    /// Runs the sides in turn, so that a noisy moment slows all of them.
    pub fn compare(self) -> Comparison {
        let mut sides = (self.sides)();
        let mut times = vec![Vec::new(); sides.len()];
        for round in 0..WARM_UP_ROUNDS + ROUNDS {
            // Each side inherits a heap and a cache from the one before, so the order changes.
            let mut order: Vec<usize> = (0..sides.len()).collect();
            order.rotate_left(round % sides.len());
            if round / sides.len() % 2 == 1 {
                order.reverse();
            }
            for index in order {
                let time = sides[index].round();
                if round >= WARM_UP_ROUNDS {
                    times[index].push(time);
                }
            }
        }
        let mut medians = sides.iter().zip(times).map(|(side, mut times)| {
            times.sort_unstable();
            Median { name: side.name, ns: times[ROUNDS / 2].as_nanos() as f64 / self.items as f64 }
        });
        Comparison { workload: self, ours: medians.next().expect("a workload has our side"), peers: medians.collect() }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_comparison_gives_the_median_per_item_and_ignores_outliers() {
        fn sides() -> Vec<Side> {
            let mut spiky = [200, 200, 90_000].into_iter().cycle().map(Duration::from_nanos);
            vec![Side::new("ours", move || spiky.next().unwrap()), Side::new("peer", || Duration::from_nanos(500))]
        }
        let result = Workload { name: "work", items: 100, target: None, sides }.compare();
        assert_eq!(result.ours, Median { name: "ours", ns: 2.0 });
        assert_eq!(result.peers, [Median { name: "peer", ns: 5.0 }]);
    }
}
