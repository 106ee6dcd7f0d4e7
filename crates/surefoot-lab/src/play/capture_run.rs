//! Simulating a capture again, beside what it recorded.

use surefoot::geometry::Model;
use surefoot::saved::InputLoader;
use surefoot::{Assets, Input, Rules, World};

use crate::format::body_line::CaptureLine;
use crate::format::capture::{CaptureReader, Label, TickLines};
use crate::format::line_difference::{Difference, Tolerances};
use crate::support::files::LineReader;
use crate::support::observer::OptionalObserver;
use crate::{Error, Place, Setting, Warning};

/// Each body has its own copy of its model's parts, so a short spawn can claim much memory.
const MOST_PARTS: usize = 4_000_000;

pub(crate) struct CaptureRun<'a> {
    reader: CaptureReader,
    loader: InputLoader,
    assets: &'a dyn Assets,
    pub label: Label,
    settings: Vec<Setting>,
    /// The rules as recorded, without the settings.
    rules: Rules,
    pub world: World,
    /// No fewer than the parts of its bodies, since removals are not followed.
    parts: usize,
    pub tick: u32,
    /// What the capture says of this tick.
    pub recorded: TickLines,
    /// Where the bodies first parted from it.
    pub difference: Option<Difference>,
    pub warnings: Vec<Warning>,
}

impl<'a> CaptureRun<'a> {
    pub fn start(
        lines: LineReader<'static>,
        label: Label,
        assets: &'a dyn Assets,
        settings: &[Setting],
    ) -> Result<Self, Error> {
        let (mut reader, snapshot) = CaptureReader::start(lines)?;
        let mut world = snapshot.restore(assets).map_err(|cause| reader.place().invalid(cause.to_string()))?;
        world.drain_events().for_each(drop);
        let (loader, rules, tick) = (InputLoader::new(&world), world.rules().clone(), label.first_tick);
        world.set_rules(Setting::over(settings, rules.clone()));
        let recorded = reader.next_tick_lines(tick)?.unwrap_or_default();
        if let Some(&(line, _)) = recorded.inputs.first() {
            let place = Place { line: Some(line), ..reader.place() };
            return Err(place.invalid(format!("the results of tick {tick} must come before the first input")));
        }
        let (settings, parts, difference, warnings) = (settings.to_vec(), parts_in(&world), None, Vec::new());
        let mut capture =
            Self { reader, loader, assets, label, settings, rules, world, parts, tick, recorded, difference, warnings };
        capture.note_cut_off();
        capture.compare();
        Ok(capture)
    }

    /// Applies the inputs of the next tick. Returns false, having done nothing, after the last.
    pub fn next_tick(&mut self, observer: &mut OptionalObserver) -> Result<bool, Error> {
        let tick = self.tick.wrapping_add(1);
        let recorded = self.reader.next_tick_lines(tick)?;
        self.note_cut_off();
        let Some(recorded) = recorded else { return Ok(false) };
        self.world.drain_events().for_each(drop);
        for (line, saved) in &recorded.inputs {
            let fault = |cause: String| Place { line: Some(*line), ..self.reader.place() }.invalid(cause);
            let mut input = self.loader.load(saved, self.assets).map_err(|cause| fault(cause.to_string()))?;
            if let Input::SetRules(rules) = &mut input {
                self.rules = std::mem::replace(rules, Setting::over(&self.settings, rules.clone()));
            }
            if let Input::Spawn(def) = &input {
                self.parts += parts_of(&def.model);
                if self.parts > MOST_PARTS {
                    self.parts = parts_of(&def.model) + parts_in(&self.world);
                }
                if self.parts > MOST_PARTS {
                    return Err(fault(format!("the bodies have more parts than the limit of {MOST_PARTS}")));
                }
            }
            let reply = observer.apply(&input, &mut self.world);
            // The game's own refusals are recorded like any input. One for a bad number or command never is.
            if let Err(cause @ (surefoot::Error::OutOfRange { .. } | surefoot::Error::UnknownCommand(_))) = reply {
                return Err(fault(cause.to_string()));
            }
        }
        (self.tick, self.recorded) = (tick, recorded);
        self.compare();
        Ok(true)
    }

    /// Reads the ticks that are left without playing them, since a difference means nothing in a damaged file.
    pub fn read_to_end(&mut self) -> Result<(), Error> {
        let mut tick = self.tick.wrapping_add(1);
        while self.reader.next_tick_lines(tick)?.is_some() {
            tick = tick.wrapping_add(1);
        }
        self.note_cut_off();
        Ok(())
    }

    fn note_cut_off(&mut self) {
        self.warnings.extend(self.reader.take_cut_off().map(Warning::cut_off));
    }

    fn compare(&mut self) {
        if self.difference.is_none() {
            let lines: Vec<_> = CaptureLine::all(self.tick, &self.world, self.world.events()).collect();
            // A tick with no hash is cut off, and may lack its last bodies.
            let found = first_difference(&self.recorded.lines, &lines, self.recorded.hash.is_some());
            self.difference = found.map(Difference::in_replay);
            self.warnings.extend(self.parting());
        }
    }

    /// The difference, as a warning to those who take the simulation for the recording.
    pub fn parting(&self) -> Option<Warning> {
        let (at, outcome) = (self.difference.as_ref()?, "from there on, this is not what was recorded");
        Some(self.warning(format!("the simulation differs from the recording at {at}; {outcome}")))
    }

    pub fn warning(&self, cause: impl std::fmt::Display) -> Warning {
        Warning::new(self.reader.place().file, cause)
    }

    /// This tick's state hash as recorded, and as simulated but with the recorded rules.
    pub fn hashes(&mut self) -> Option<[u64; 2]> {
        let (recorded, in_force) = (self.recorded.hash?, self.world.rules().clone());
        self.world.set_rules(self.rules.clone());
        let simulated = self.world.hash();
        self.world.set_rules(in_force);
        Some([recorded, simulated])
    }
}

fn parts_of(model: &Model) -> usize {
    let parts = &model.def().parts;
    if parts.iter().any(|part| part.mesh.is_some()) { parts.len() } else { 0 }
}

fn parts_in(world: &World) -> usize {
    world.bodies().map(|body| parts_of(body.model())).sum()
}

fn first_difference(recorded: &[CaptureLine], replayed: &[CaptureLine], is_whole: bool) -> Option<Difference> {
    let body = |line: &CaptureLine| line.trace.body;
    let lacks = |lines: &[CaptureLine], line| lines.iter().all(|other| body(other) != body(line));
    let count = if is_whole { recorded.len().max(replayed.len()) } else { recorded.len() };
    (0..count).find_map(|index| match (recorded.get(index), replayed.get(index)) {
        // Snaps are left out: they are events, and one that differs shows in the position.
        (Some(old), Some(new)) if body(old) == body(new) => {
            Difference::of_lines(&old.trace, &new.trace, &Tolerances::default())
                .or_else(|| differ(old, "sweep", old.sweep, new.sweep))
                .or_else(|| differ(old, "falls", old.falls, new.falls))
        }
        (Some(old), _) if lacks(replayed, old) => differ(old, "exists", true, false),
        (_, Some(new)) if lacks(recorded, new) => differ(new, "exists", false, true),
        (old, new) => differ(old.or(new)?, "body", old.map(body), new.map(body)),
    })
}

fn differ<T: PartialEq + serde::Serialize>(line: &CaptureLine, field: &'static str, a: T, b: T) -> Option<Difference> {
    Difference::between(line.trace.tick, Some(line.trace.body), field, a, b)
}
