//! The scenes of `conformance/bench` and a server's queries, timed. `benches/against` compares two revisions by it, so
//! it uses only what the first release has.
//!
//! `cargo bench -p surefoot-lab --bench game -- [--rounds N] [--beside PROGRAM] [CASE]...`
#![allow(clippy::disallowed_methods, clippy::print_stdout, clippy::unwrap_used)]

mod queries;
mod scenes;

use std::process::Command;

use serde::{Deserialize, Serialize};

/// One round of one case.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Timing {
    /// For each body-step or query.
    nanoseconds: f64,
    worst_tick_microseconds: f64,
    /// Of the results, which must not depend on the revision.
    hash: u64,
}

fn time(case: &str) -> Timing {
    if queries::NAMES.contains(&case) { queries::time(case) } else { scenes::time(case) }
}

fn time_in(program: &str, case: &str) -> Timing {
    serde_json::from_slice(&Command::new(program).args(["--once", case]).output().unwrap().stdout).unwrap()
}

fn best(timings: &[Timing], of: fn(&Timing) -> f64) -> f64 {
    timings.iter().map(of).fold(f64::MAX, f64::min)
}

fn main() {
    let mut words: Vec<String> = std::env::args().skip(1).collect();
    let mut option = |name: &str| {
        let place = words.iter().position(|word| word == name)?;
        words.drain(place..words.len().min(place + 2)).nth(1)
    };
    if let Some(case) = option("--once") {
        return println!("{}", serde_json::to_string(&time(&case)).unwrap());
    }
    let (rounds, other) = (option("--rounds").map_or(30, |text| text.parse().unwrap()), option("--beside"));
    // `cargo test --all-targets` runs it without this flag.
    if words.pop_if(|word| word == "--bench").is_none() {
        return;
    }
    if words.is_empty() {
        words.extend(scenes::NAMES.into_iter().chain(queries::NAMES).map(str::to_owned));
    }
    let own = std::env::current_exe().unwrap().display().to_string();
    println!("The best of {rounds} rounds: ns a body-step or a query, and the worst tick in µs.");
    for case in &words {
        let round = |_| (time_in(&own, case), other.as_ref().map(|other| time_in(other, case)));
        let (ours, theirs): (Vec<_>, Vec<_>) = (0..rounds).map(round).unzip();
        let (mean, worst) = (best(&ours, |it| it.nanoseconds), best(&ours, |it| it.worst_tick_microseconds));
        print!("{case:<12}{mean:>10.0}{worst:>8.0}");
        if let Some(theirs) = theirs.into_iter().collect::<Option<Vec<_>>>() {
            assert_eq!(ours[0].hash, theirs[0].hash, "the results differ");
            let before = best(&theirs, |it| it.nanoseconds);
            print!("    the other: {before:>8.0}, {:.2} times as long", before / mean);
        }
        println!();
    }
}
