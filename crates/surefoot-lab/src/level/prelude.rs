//! What other bodies do before a survey or a route begins.

use crate::Error;
use crate::format::scenario::{Scenario, Script};
use crate::level::trial::Trial;

/// The longest scenario of other bodies, in seconds.
const MAX_PRELUDE: f64 = 3600.0;

/// The other bodies' scenario, with each event at the nearest step of a trial.
pub(super) fn prelude(bodies: Option<&Scenario>, name: &str) -> Result<Scenario, Error> {
    let mut script = Script { dt: Trial::STEP, ..Script::default() };
    let Some(Scenario { script: given, file }) = bodies else {
        return Ok(Scenario { script, file: name.to_owned() });
    };
    if f64::from(given.ticks) * given.dt > MAX_PRELUDE {
        return Err(Error::in_run(file, format!("the other bodies' scenario may last {MAX_PRELUDE} s at most")));
    }
    let steps = |ticks: u32| (f64::from(ticks) * given.dt / Trial::STEP).round() as u32;
    (script.ticks, script.bodies) = (steps(given.ticks) + 1, given.bodies.clone());
    script.events = given.events.iter().filter(|event| event.tick <= given.ticks).cloned().collect();
    script.events.sort_by_key(|event| event.tick);
    script.events.iter_mut().for_each(|event| event.tick = steps(event.tick.saturating_sub(1)) + 1);
    Ok(Scenario { script, file: file.clone() })
}
