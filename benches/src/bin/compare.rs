//! Runs phosphor2d and its peers on the same work, and prints medians and ratios.

use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use lexopt::prelude::*;
use phosphor2d_benches::growth::{self, Counting};
use phosphor2d_benches::{Comparison, Workload, report, workloads};

#[global_allocator]
static ALLOCATOR: Counting = Counting;

const USAGE: &str = "usage: scripts/compare [--json FILE] [FILTER]

  --json FILE  also write the results to FILE, in nanoseconds per item
  FILTER       run only the workloads whose name contains this";

#[derive(Default)]
struct Options {
    help: bool,
    json: Option<PathBuf>,
    filter: Option<String>,
}

fn options() -> Result<Options, lexopt::Error> {
    let mut options = Options::default();
    let mut parser = lexopt::Parser::from_env();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => options.help = true,
            Long("json") => options.json = Some(parser.value()?.into()),
            Value(filter) if options.filter.is_none() => options.filter = Some(filter.string()?),
            _ => return Err(argument.unexpected()),
        }
    }
    Ok(options)
}

fn main() -> ExitCode {
    #[cfg(feature = "peers")]
    if let Some(status) = phosphor2d_benches::window::run_if_worker() {
        return status;
    }
    let options = match options() {
        Ok(options) => options,
        Err(error) => {
            eprintln!("error: {error}\n{USAGE}");
            return ExitCode::from(2);
        }
    };
    if options.help {
        println!("{USAGE}");
        return ExitCode::SUCCESS;
    }
    let filter = options.filter.unwrap_or_default();
    let (chosen, others): (Vec<Workload>, Vec<Workload>) =
        workloads().into_iter().partition(|workload| workload.name.contains(&filter));
    let (growing, other_rows): (Vec<growth::Row>, Vec<growth::Row>) =
        growth::rows().into_iter().partition(|row| row.name.contains(&filter));
    if chosen.is_empty() && growing.is_empty() {
        let mut names: Vec<&str> = others.iter().map(|workload| workload.name).collect();
        names.extend(other_rows.iter().map(|row| row.name));
        names.dedup();
        eprintln!("error: no workload matches `{filter}`; there are {}", names.join(", "));
        return ExitCode::from(2);
    }
    if !cfg!(feature = "peers") {
        eprintln!("warning: some peers are left out of this build; `scripts/compare` has them all");
    }

    println!("{}", report::heading());
    let mut results: Vec<Comparison> = Vec::new();
    for workload in chosen {
        let result = workload.compare();
        println!("{}", report::rows(&result).join("\n"));
        results.push(result);
    }
    #[cfg(feature = "peers")]
    if results.iter().any(|result| result.workload.name == "sprites-million") {
        println!("\n{}", phosphor2d_benches::window::memory_report().join("\n"));
    }
    if results.iter().any(|result| result.workload.name == "rollback-8") {
        let [keys, sticks] = phosphor2d_benches::online::traffic();
        println!(
            "\nonline, a player sends each peer {keys} bytes a second with keys, and {sticks} with both sticks moving"
        );
    }
    if !growing.is_empty() {
        println!("\n{}", report::growth_heading());
    }
    let growths: Vec<growth::Growth> = growing
        .into_iter()
        .map(growth::Row::measure)
        .inspect(|result| println!("{}", report::growth_row(result)))
        .collect();
    if let Some(path) = options.json
        && let Err(error) = fs::write(&path, report::json(&results, &growths))
    {
        eprintln!("error: cannot write {}: {error}", path.display());
        return ExitCode::FAILURE;
    }
    ExitCode::SUCCESS
}
