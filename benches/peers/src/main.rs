//! Times surefoot against Jolt's and Rapier's character controllers. `README.md` gives the method.

mod course;
mod jolt;
mod lap;
mod rapier;
mod scenery;

use std::num::NonZeroUsize;
use std::process::ExitCode;

use surefoot_lab::scenario::Scenario;

use crate::course::Course;
use crate::lap::Lap;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const USAGE: &str = "usage: surefoot-peers [--rounds N] [field] [town] [dungeon]";
const SCENES: [&str; 3] = ["field", "town", "dungeon"];
const PEERS: [&str; 2] = ["Jolt", "Rapier"];
const ENGINES: [&str; 4] = ["surefoot", "surefoot, plain", PEERS[0], PEERS[1]];
/// The share by which a peer's distance may differ from ours.
const DISTANCE_TOLERANCE: f64 = 0.1;
/// The share of an engine's bodies that may fall through the world.
const FALLEN_TOLERANCE: f64 = 0.01;

fn main() -> ExitCode {
    run().map_or_else(
        |error| {
            eprintln!("error: {error}");
            ExitCode::FAILURE
        },
        |()| ExitCode::SUCCESS,
    )
}

fn run() -> Result<()> {
    let (mut rounds, mut scenes, mut args) = (5, Vec::new(), std::env::args().skip(1));
    while let Some(arg) = args.next() {
        match arg.as_str() {
            "--rounds" => {
                let count = args.next().and_then(|count| count.parse::<NonZeroUsize>().ok());
                rounds = count.ok_or("--rounds needs a whole number above 0")?.get();
            }
            "-h" | "--help" => {
                println!("{USAGE}");
                return Ok(());
            }
            _ => scenes.push(*SCENES.iter().find(|scene| **scene == arg).ok_or(format!("what is `{arg}`? {USAGE}"))?),
        }
    }
    if cfg!(debug_assertions) {
        return Err("this is a debug build; run it with --release".into());
    }
    let mut faults = Vec::new();
    for scene in if scenes.is_empty() { &SCENES[..] } else { &scenes } {
        faults.extend(compare(scene, rounds)?);
    }
    if faults.is_empty() { Ok(()) } else { Err(format!("the work is not comparable:\n{}", faults.join("\n")).into()) }
}

/// Prints a scene's table, and returns what makes the comparison unsound.
fn compare(scene: &str, rounds: usize) -> Result<Vec<String>> {
    let scenario = Scenario::read(format!("{}/../../conformance/bench/{scene}.json", env!("CARGO_MANIFEST_DIR")))?;
    let assets = surefoot_dat::embedded();
    let course = Course::rehearse(&scenario, &assets)?;
    let mut laps: [Vec<Lap>; 4] = Default::default();
    for _ in 0..rounds {
        laps[0].push(Lap::of_surefoot(&course, &scenario, &assets, true)?);
        laps[1].push(Lap::of_surefoot(&course, &scenario, &assets, false)?);
        laps[2].push(Lap::of_peer::<jolt::Jolt>(&course)?);
        laps[3].push(Lap::of_peer::<rapier::Rapier>(&course)?);
    }

    // The peers' bodies pass through one another. So do players, whose paths are therefore the ones to match.
    let mut json: serde_json::Value = serde_json::from_str(&scenario.to_json())?;
    json["bodies"].as_array_mut().into_iter().flatten().for_each(|body| body["kind"] = "player".into());
    let players = Scenario::parse(&json.to_string(), scene)?;
    let (bodies, ours) = (course.walkers.len(), &Lap::of_surefoot(&course, &players, &assets, true)?);
    println!("{scene}: {bodies} bodies, {} ticks, median of {rounds}", course.ticks.len());
    println!("  engine           ns/move          range   ratio  travelled  of ours  end gap  fallen");
    let ns = |lap: &Lap| lap.time.as_nanos() as f64 / course.moves() as f64;
    let mut faults = Vec::new();
    for (engine, theirs) in ENGINES.iter().zip(&laps) {
        let [least, median, most] = spread(theirs.iter().map(ns).collect());
        let [_, ratio, _] = spread(theirs.iter().zip(&laps[0]).map(|(theirs, ours)| ns(theirs) / ns(ours)).collect());
        let lap = &theirs[0];
        let (share, fallen, [_, gap, _]) =
            (lap.distance / ours.distance, lap.fallen_below(ours), spread(lap.gaps_to(ours)));
        let (range, metres, percent) = (format!("{least:.0}-{most:.0}"), lap.distance / bodies as f64, share * 100.0);
        println!(
            "  {engine:<15} {median:>8.0} {range:>14} {ratio:>6.1}x {metres:>8.2} m {percent:>7.1}% {gap:>6.2} m {fallen:>7}"
        );
        if PEERS.contains(engine) && !(1.0 - DISTANCE_TOLERANCE..=1.0 + DISTANCE_TOLERANCE).contains(&share) {
            faults.push(format!("{scene}: {engine} travelled {percent:.1}% of our distance"));
        }
        if fallen as f64 > bodies as f64 * FALLEN_TOLERANCE {
            faults.push(format!("{scene}: {fallen} of {engine}'s bodies fell through the world"));
        }
    }
    Ok(faults)
}

/// The least, the median and the greatest.
fn spread(mut values: Vec<f64>) -> [f64; 3] {
    values.sort_by(f64::total_cmp);
    let last = values.len() - 1;
    [values[0], values[last / 2].midpoint(values[values.len() / 2]), values[last]]
}
