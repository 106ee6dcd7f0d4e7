//! A scenario or a capture, run a tick at a time.

use std::fmt;
use std::path::Path;

use serde::Deserialize;
use serde::de::IgnoredAny;
use surefoot::observe::Observer;
use surefoot::saved::InputLoader;
use surefoot::{Assets, BodyId, Input, Rules, World};

use crate::capture::{CaptureLine, CaptureReader, Difference, FORMAT, Frame, Header, LONGEST_LINE, Label};
use crate::capture::{body_id, first_difference};
use crate::files::{self, LineReader};
use crate::recording::unless_packets;
use crate::scenario::Scenario;
use crate::{Dropped, Error, LeftOut, Place, Run, Setting};

/// Something amiss that does not stop a [`Playback`]. It prints without the file's name.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Warning {
    /// The capture stops before its end, at this place. It is played as far as it goes.
    CutOff(Place),
    /// This engine hashes the capture's snapshot otherwise than the one that recorded it.
    OtherHash,
    /// A scenario's body could not be placed.
    LeftOut(LeftOut),
    /// A scenario's server event was dropped.
    Dropped(Dropped),
}

impl fmt::Display for Warning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::CutOff(place) => {
                write!(f, "the capture is cut off at line {}; it is read up to there", place.line.unwrap_or(1))
            }
            Self::OtherHash => {
                f.write_str("the snapshot's hash differs, as in another version; only the bodies' lines are compared")
            }
            Self::LeftOut(warning) => warning.fmt(f),
            Self::Dropped(warning) => warning.fmt(f),
        }
    }
}

/// A scenario or a capture under way, told apart by its content. A capture is streamed.
///
/// It always simulates: [`world`](Self::world) is what this engine makes of the inputs, and
/// [`recorded`](Self::recorded) is what the capture says.
pub struct Playback<'a> {
    source: Source<'a>,
    warnings: Vec<Warning>,
}

enum Source<'a> {
    Scenario(Box<Run<'a>>),
    Capture(Box<Rerun<'a>>),
}

struct Rerun<'a> {
    reader: CaptureReader,
    loader: InputLoader,
    assets: &'a dyn Assets,
    label: Label,
    settings: Vec<Setting>,
    /// The rules as recorded, without the settings.
    rules: Rules,
    world: World,
    tick: u32,
    frame: Frame,
    difference: Option<Difference>,
}

impl<'a> Playback<'a> {
    /// Opens a file at its first tick. The settings override a capture's rules, whenever those were set.
    pub fn open(path: impl AsRef<Path>, assets: &'a dyn Assets, settings: &[Setting]) -> Result<Self, Error> {
        Self::begin(path.as_ref(), assets, settings, None)
    }

    /// The same, while an observer hears of a scenario's placements.
    pub fn open_observed(
        path: impl AsRef<Path>,
        assets: &'a dyn Assets,
        settings: &[Setting],
        observer: &mut dyn Observer,
    ) -> Result<Self, Error> {
        Self::begin(path.as_ref(), assets, settings, Some(observer))
    }

    fn begin(
        path: &Path,
        assets: &'a dyn Assets,
        settings: &[Setting],
        observer: Option<&mut dyn Observer>,
    ) -> Result<Self, Error> {
        let (file, name) = files::open(path)?;
        let mut lines = LineReader::new(unless_packets(file, &name)?, &name, LONGEST_LINE)?;
        let source = if let Some(label) = Header::read(&mut lines)? {
            Source::Capture(Box::new(Rerun::start(lines, label, assets, settings)?))
        } else if let Some(kind) = kind_of_results(&mut lines)? {
            let cause = format!("this is {kind}; a scenario or a whole capture is needed");
            return Err(Place::file(&name).invalid(cause));
        } else {
            let text = lines.into_text()?;
            let scenario = Scenario::parse(&text, &name).map_err(|error| {
                let cause = "a capture must start with its header, and have one JSON object on each line";
                if text.contains(&format!("\"{FORMAT}\"")) { Place::line(&name, 1).invalid(cause) } else { error }
            })?;
            Source::Scenario(Box::new(Run::owning(scenario, assets, Setting::rules(settings), observer)?))
        };
        let mut playback = Self { source, warnings: Vec::new() };
        if let Source::Scenario(run) = &playback.source {
            playback.warnings.extend(run.left_out().iter().cloned().map(Warning::LeftOut));
        }
        playback.gather_warnings(false);
        Ok(playback)
    }

    /// Applies the inputs of the next tick. Returns false, having done nothing, after the last.
    ///
    /// The world's events are then those of this tick.
    pub fn next_tick(&mut self) -> Result<bool, Error> {
        let ticked = match &mut self.source {
            Source::Scenario(run) => run.next_tick(),
            Source::Capture(rerun) => rerun.next_tick(None),
        }?;
        self.gather_warnings(ticked);
        Ok(ticked)
    }

    /// The same, while an observer hears why each body did what it did.
    pub fn next_tick_observed(&mut self, observer: &mut dyn Observer) -> Result<bool, Error> {
        let ticked = match &mut self.source {
            Source::Scenario(run) => run.next_tick_observed(observer),
            Source::Capture(rerun) => rerun.next_tick(Some(observer)),
        }?;
        self.gather_warnings(ticked);
        Ok(ticked)
    }

    fn gather_warnings(&mut self, ticked: bool) {
        match &mut self.source {
            Source::Scenario(run) if ticked => {
                self.warnings.extend(run.dropped().iter().cloned().map(Warning::Dropped))
            }
            Source::Scenario(_) => {}
            Source::Capture(rerun) => self.warnings.extend(rerun.reader.take_cut_off().map(Warning::CutOff)),
        }
    }

    /// The last tick that was run. A capture need not start at 0.
    pub fn tick(&self) -> u32 {
        match &self.source {
            Source::Scenario(run) => run.tick(),
            Source::Capture(rerun) => rerun.tick,
        }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        match &self.source {
            Source::Scenario(run) => run.world(),
            Source::Capture(rerun) => &rerun.world,
        }
    }

    /// The world, to set its shortcuts or to record it.
    pub fn world_mut(&mut self) -> &mut World {
        match &mut self.source {
            Source::Scenario(run) => run.world_mut(),
            Source::Capture(rerun) => &mut rerun.world,
        }
    }

    /// The handle of the body that has this [`body_id`] now. In a capture, bodies come and go.
    pub fn body(&self, id: u32) -> Option<BodyId> {
        let world = self.world();
        world.find(id).or_else(|| world.bodies().find(|&body| body_id(body) == id).map(|body| body.id()))
    }

    /// This tick's line for each body, as simulated.
    pub fn lines(&self) -> impl Iterator<Item = CaptureLine> {
        CaptureLine::all(self.tick(), self.world(), self.world().events())
    }

    /// This tick's lines as the capture has them; none for a scenario.
    pub fn recorded(&self) -> &[CaptureLine] {
        self.rerun().map_or(&[], |rerun| &rerun.frame.lines)
    }

    /// Where the bodies first parted from what the capture recorded, if they have so far.
    pub fn difference(&self) -> Option<&Difference> {
        self.rerun()?.difference.as_ref()
    }

    /// What the header says, if the file is a capture.
    pub fn label(&self) -> Option<Label> {
        self.rerun().map(|rerun| rerun.label)
    }

    /// All the warnings so far, oldest first.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// This tick's state hash as recorded, and as simulated but with the recorded rules.
    pub(crate) fn hashes(&mut self) -> Option<(u64, u64)> {
        let Source::Capture(rerun) = &mut self.source else { return None };
        let (recorded, in_force) = (rerun.frame.hash?, rerun.world.rules().clone());
        rerun.world.set_rules(rerun.rules.clone());
        let simulated = rerun.world.hash();
        rerun.world.set_rules(in_force);
        Some((recorded, simulated))
    }

    fn rerun(&self) -> Option<&Rerun<'a>> {
        match &self.source {
            Source::Scenario(_) => None,
            Source::Capture(rerun) => Some(rerun),
        }
    }
}

/// What the file is, if its next line is a result. The line is left to be read again.
fn kind_of_results(lines: &mut LineReader) -> Result<Option<&'static str>, Error> {
    #[derive(Deserialize)]
    struct Keys {
        position: Option<IgnoredAny>,
        snapshot: Option<IgnoredAny>,
        result: Option<IgnoredAny>,
    }
    let Some(text) = lines.next_line()? else { return Ok(None) };
    let keys = serde_json::from_str::<Keys>(text);
    lines.put_back();
    Ok(keys.ok().and_then(|keys| {
        let trace = keys.position.or(keys.snapshot).map(|_| "a trace, or a capture without its header");
        trace.or(keys.result.map(|_| "a resolve capture, which only `mine` reads"))
    }))
}

impl<'a> Rerun<'a> {
    fn start(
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
        let frame = reader.next_frame(tick)?.unwrap_or_default();
        if let Some(&(line, _)) = frame.inputs.first() {
            let place = Place { line: Some(line), ..reader.place() };
            return Err(place.invalid(format!("the results of tick {tick} must come before the first input")));
        }
        let settings = settings.to_vec();
        let mut rerun = Self { reader, loader, assets, label, settings, rules, world, tick, frame, difference: None };
        rerun.compare();
        Ok(rerun)
    }

    fn compare(&mut self) {
        if self.difference.is_none() {
            let lines: Vec<_> = CaptureLine::all(self.tick, &self.world, self.world.events()).collect();
            // A tick with no hash is cut off, and may lack its last bodies.
            self.difference = first_difference(&self.frame.lines, &lines, self.frame.hash.is_some());
        }
    }

    fn next_tick(&mut self, mut observer: Option<&mut dyn Observer>) -> Result<bool, Error> {
        let tick = self.tick.wrapping_add(1);
        let Some(frame) = self.reader.next_frame(tick)? else { return Ok(false) };
        self.world.drain_events().for_each(drop);
        for (line, saved) in &frame.inputs {
            let fault = |cause: String| Place { line: Some(*line), ..self.reader.place() }.invalid(cause);
            let mut input = self.loader.load(saved, self.assets).map_err(|cause| fault(cause.to_string()))?;
            if let Input::SetRules(rules) = &mut input {
                self.rules = std::mem::replace(rules, Setting::over(&self.settings, rules.clone()));
            }
            let reply = match &mut observer {
                Some(observer) => self.world.observe(&input, *observer),
                None => self.world.apply(&input),
            };
            // The game's own refusals are recorded like any input. One for a bad number or command never is.
            if let Err(cause @ (surefoot::Error::OutOfRange { .. } | surefoot::Error::UnknownCommand(_))) = reply {
                return Err(fault(cause.to_string()));
            }
        }
        (self.tick, self.frame) = (tick, frame);
        self.compare();
        Ok(true)
    }
}

impl fmt::Debug for Playback<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("label", &self.label()).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
