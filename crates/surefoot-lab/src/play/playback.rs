//! A scenario or a capture, run a tick at a time.

use std::fmt;
use std::io::Read;
use std::path::{Path, PathBuf};

use surefoot::observe::Observer;
use surefoot::{Assets, BodyId, World};

use crate::format::body_line::{CaptureLine, TraceLine, body_id};
use crate::format::capture::{FORMAT, Label};
use crate::format::document::Document;
use crate::format::file_kind::FileKind;
use crate::format::line_difference::Difference;
use crate::format::scenario::Scenario;
use crate::play::capture_run::CaptureRun;
use crate::play::scenario_run::Run;
use crate::support::files::LineReader;
use crate::support::observer::OptionalObserver;
use crate::{Error, Place, Setting, Warning};

/// A scenario or a capture under way, told apart by its content. A capture is streamed.
///
/// It always simulates: [`world`](Self::world) is what this engine makes of the inputs, and
/// [`difference`](Self::difference) says where that parts from what a capture recorded.
///
/// ```no_run
/// let dats = surefoot_dat::embedded();
/// let mut playback = surefoot_lab::Playback::open("bug.jsonl.gz", &dats, &["gravity=-9.7".parse()?])?;
/// while playback.next_tick()? {
///     playback.lines().for_each(|line| println!("body {} is at {:?}", line.body, line.position));
/// }
/// playback.warnings().iter().for_each(|warning| eprintln!("{warning}"));
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
pub struct Playback<'a> {
    source: Source<'a>,
    pub(crate) name: String,
    /// None if it came from a reader, and so cannot be read again.
    pub(crate) path: Option<PathBuf>,
    pub(crate) assets: &'a dyn Assets,
    pub(crate) settings: Vec<Setting>,
}

enum Source<'a> {
    Scenario(Box<Run<'a>>),
    Capture(Box<CaptureRun<'a>>),
}

impl<'a> Playback<'a> {
    /// Opens a file at its first tick. The settings override a capture's rules, whenever those were set.
    pub fn open(path: impl AsRef<Path>, assets: &'a dyn Assets, settings: &[Setting]) -> Result<Self, Error> {
        Self::start(LineReader::open(path.as_ref())?, Some(path.as_ref()), assets, settings)
    }

    /// The same from any source. `name` is for messages. Damage to gzipped text may show only once it is reached.
    pub fn from_reader(
        source: impl Read + Send + 'static,
        name: &str,
        assets: &'a dyn Assets,
        settings: &[Setting],
    ) -> Result<Self, Error> {
        Self::start(LineReader::new(source, name)?, None, assets, settings)
    }

    fn start(
        mut lines: LineReader<'static>,
        path: Option<&Path>,
        assets: &'a dyn Assets,
        settings: &[Setting],
    ) -> Result<Self, Error> {
        let name = lines.file().to_owned();
        let refuse =
            |kind| Err(Place::file(&name).invalid(format!("this is {kind}; a scenario or a capture is needed")));
        let source = match FileKind::of(&mut lines)? {
            FileKind::Capture(label) => {
                path.map(LineReader::check_if_gzipped).transpose()?;
                Source::Capture(Box::new(CaptureRun::start(lines, label, assets, settings)?))
            }
            FileKind::Trace => return refuse("a trace"),
            FileKind::Resolve => return refuse("a resolve capture, which only `mine` and `crosscheck` read"),
            FileKind::Other => Source::Scenario(Box::new(run_scenario(lines, assets, settings)?)),
        };
        Ok(Self { source, name, path: path.map(Path::to_owned), assets, settings: settings.to_vec() })
    }

    /// Adds a warning if a capture's [`Label`] names other world data than this.
    ///
    /// Data that the capture uses is checked in any case, and is an error if it differs.
    pub fn expect_world_data(&mut self, ours: u64) {
        if let Source::Capture(capture) = &mut self.source
            && let Some(theirs) = capture.label.world_data.filter(|&theirs| theirs != ours)
        {
            let cause = format!("recorded with other world data ({theirs:016x}, not {ours:016x})");
            capture.warnings.push(capture.warning(format_args!("{cause}; all that was read of it is the same")));
        }
    }

    /// Applies the inputs of the next tick. Returns false, having done nothing, after the last.
    ///
    /// The world's events are then those of this tick.
    pub fn next_tick(&mut self) -> Result<bool, Error> {
        self.next_tick_with(&mut OptionalObserver(None))
    }

    /// The same, while an observer hears why each body did what it did.
    pub fn next_tick_observed(&mut self, observer: &mut dyn Observer) -> Result<bool, Error> {
        self.next_tick_with(&mut OptionalObserver(Some(observer)))
    }

    fn next_tick_with(&mut self, observer: &mut OptionalObserver) -> Result<bool, Error> {
        match &mut self.source {
            Source::Scenario(run) => run.next_tick_with(observer),
            Source::Capture(capture) => capture.next_tick(observer),
        }
    }

    /// The last tick that was run. A capture need not start at 0.
    pub fn tick(&self) -> u32 {
        match &self.source {
            Source::Scenario(run) => run.tick(),
            Source::Capture(capture) => capture.tick,
        }
    }

    /// The world as it is now.
    pub fn world(&self) -> &World {
        match &self.source {
            Source::Scenario(run) => run.world(),
            Source::Capture(capture) => &capture.world,
        }
    }

    /// The world, to set its shortcuts or its journal.
    pub fn world_mut(&mut self) -> &mut World {
        match &mut self.source {
            Source::Scenario(run) => run.world_mut(),
            Source::Capture(capture) => &mut capture.world,
        }
    }

    /// The handle of the body that has this [`body_id`] now. In a capture, bodies come and go.
    pub fn body(&self, id: u32) -> Option<BodyId> {
        let world = self.world();
        world.find(id).or_else(|| world.bodies().find(|&body| body_id(body) == id).map(|body| body.id()))
    }

    /// This tick's line for each body, as simulated.
    pub fn lines(&self) -> impl Iterator<Item = TraceLine> {
        self.world().bodies().map(|body| TraceLine::of(self.tick(), body))
    }

    /// Where the bodies first parted from what a capture recorded, if they have so far. It is a warning too.
    pub fn difference(&self) -> Option<&Difference> {
        self.capture()?.difference.as_ref()
    }

    /// All the warnings so far, oldest first.
    pub fn warnings(&self) -> &[Warning] {
        match &self.source {
            Source::Scenario(run) => run.warnings(),
            Source::Capture(capture) => &capture.warnings,
        }
    }

    /// Lets an observer hear a scenario's placements, if it is at tick 0.
    pub(crate) fn retell_start(&self, observer: &mut dyn Observer) -> Result<(), Error> {
        match &self.source {
            Source::Scenario(run) if run.tick() == 0 => run.retell_placements(observer),
            _ => Ok(()),
        }
    }

    /// This tick's lines as the capture has them; none for a scenario.
    pub(crate) fn recorded(&self) -> &[CaptureLine] {
        self.capture().map_or(&[], |capture| &capture.recorded.lines)
    }

    /// What the header says, if the file is a capture.
    pub(crate) fn label(&self) -> Option<Label> {
        self.capture().map(|capture| capture.label)
    }

    /// The error for something that cannot be done with this file.
    pub(crate) fn refusal(&self, cause: impl fmt::Display) -> Error {
        Error::in_run(&self.name, cause)
    }

    pub(crate) fn into_capture_run(self) -> Result<CaptureRun<'a>, Error> {
        let cause = "this is a scenario, not a capture; `surefoot run --capture FILE` makes a capture of it";
        match self.source {
            Source::Scenario(_) => Err(self.refusal(cause)),
            Source::Capture(capture) => Ok(*capture),
        }
    }

    fn capture(&self) -> Option<&CaptureRun<'a>> {
        match &self.source {
            Source::Scenario(_) => None,
            Source::Capture(capture) => Some(capture),
        }
    }
}

/// Starts a file that has turned out to hold no records.
pub(crate) fn run_scenario<'a>(
    lines: LineReader,
    assets: &'a dyn Assets,
    settings: &[Setting],
) -> Result<Run<'a>, Error> {
    let document = Document::read(lines)?;
    let scenario = Scenario::of(&document).map_err(|error| {
        let cause = "a capture must start with its header, and have one JSON object on each line";
        let is_capture = document.text().contains(&format!("\"{FORMAT}\""));
        if is_capture { Place::line(document.file(), 1).invalid(cause) } else { error }
    })?;
    Run::owning(scenario, assets, Setting::rules(settings))
}

impl fmt::Debug for Playback<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Playback").field("name", &self.name).field("tick", &self.tick()).finish_non_exhaustive()
    }
}
