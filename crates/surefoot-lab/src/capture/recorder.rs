//! Turning recording on.

use std::fmt;
use std::fs::File;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use flate2::Compression;
use flate2::write::GzEncoder;
use surefoot::{Event, Input, Journal, Reply, World};

use super::Snap;
use super::recent::Recent;
use super::write::{CaptureWriter, Results};
use crate::{Error, OutputFile};

/// What a capture's header says. The default names no world data and starts at tick 0.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Label {
    /// The identity of the world data, as `surefoot_dat::Dats::identity` gives it.
    pub world_data: Option<u64>,
    /// The number of the tick at which the capture starts.
    pub first_tick: u32,
}

impl Label {
    /// A label that names the world data.
    pub fn new(world_data: u64) -> Self {
        Self { world_data: Some(world_data), first_tick: 0 }
    }

    /// The same, with the ticks numbered from another start.
    #[must_use]
    pub fn from_tick(self, first_tick: u32) -> Self {
        Self { first_tick, ..self }
    }
}

/// Records all that happens to a world from now on. It takes the place of the world's [`Journal`].
///
/// A failed write stops the recording and never the world; [`finish`](Self::finish) reports it.
///
/// ```
/// use surefoot_lab::Playback;
/// use surefoot_lab::capture::{Label, Recorder};
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("bug.jsonl.gz");
/// let (dats, mut world) = (surefoot_dat::embedded(), surefoot::World::new());
/// let recorder = Recorder::to_file(&mut world, &path, Label::new(dats.identity()))?;
/// world.step(0.04)?;
/// recorder.finish()?;
///
/// let mut playback = Playback::open(&path, &dats, &[])?;
/// while playback.next_tick()? {}
/// assert_eq!(playback.world().hash(), world.hash());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[must_use = "a capture that is not finished reads as cut off"]
pub struct Recorder(Arc<Mutex<Tape>>);

enum Tape {
    File { writer: Box<CaptureWriter>, sink: Sink, name: String },
    Recent(Box<Recent>),
    Stopped(Option<Error>),
}

enum Sink {
    Plain(File),
    Gzip(Box<GzEncoder<File>>),
    Whole(OutputFile),
}

impl Recorder {
    /// Records to a file, gzipped if its name ends in `.gz`. It is flushed at every tick, so a crash leaves whole
    /// lines.
    pub fn to_file(world: &mut World, path: impl AsRef<Path>, label: Label) -> Result<Self, Error> {
        let (path, name) = (path.as_ref(), path.as_ref().display().to_string());
        let file = File::create(path).map_err(|cause| Error::Write { file: name.clone(), cause })?;
        let sink = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            Sink::Gzip(Box::new(GzEncoder::new(file, Compression::fast())))
        } else {
            Sink::Plain(file)
        };
        Self::to_sink(world, sink, name, label)
    }

    /// Records to a file that appears only when the recording is [finished](Self::finish).
    pub fn to_output(world: &mut World, file: OutputFile, label: Label) -> Result<Self, Error> {
        let name = file.name().to_owned();
        Self::to_sink(world, Sink::Whole(file), name, label)
    }

    /// Keeps in memory at least the last `seconds` of the world's clock, and about a quarter more at most, to be
    /// [saved](Self::save) on demand.
    pub fn keep_last(world: &mut World, seconds: f64, label: Label) -> Result<Self, Error> {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return Err(Error::in_run("the time to keep", format!("{seconds} is not a positive number of seconds")));
        }
        let tape = Tape::Recent(Box::new(Recent::new(world, seconds, label)));
        Ok(Self::attach(world, tape, label))
    }

    fn to_sink(world: &mut World, mut sink: Sink, name: String, label: Label) -> Result<Self, Error> {
        match CaptureWriter::start(world, label).and_then(|mut writer| sink.take(&mut writer).map(|()| writer)) {
            Ok(writer) => Ok(Self::attach(world, Tape::File { writer: Box::new(writer), sink, name }, label)),
            Err(cause) => Err(Error::Write { file: name, cause }),
        }
    }

    fn attach(world: &mut World, tape: Tape, label: Label) -> Self {
        let tape = Arc::new(Mutex::new(tape));
        world.set_journal(Some(Box::new(Hook { tape: tape.clone(), snaps: Vec::new(), tick: label.first_tick })));
        Self(tape)
    }

    /// Writes what [`keep_last`](Self::keep_last) holds, whole or not at all. The recording goes on.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut file = OutputFile::create(path)?;
        match &*lock(&self.0) {
            Tape::Recent(recent) => recent.save(&mut file),
            _ => Err(io::Error::other("this recording goes to a file of its own, and keeps nothing to save")),
        }
        .map_err(|cause| file.error(cause))?;
        file.commit()
    }

    /// Stops recording, ends the file, and reports the first write that failed.
    pub fn finish(self) -> Result<(), Error> {
        match std::mem::replace(&mut *lock(&self.0), Tape::Stopped(None)) {
            Tape::File { mut writer, mut sink, name } => {
                let failed = |cause| Error::Write { file: name.clone(), cause };
                writer.end().and_then(|()| sink.take(&mut writer)).map_err(failed)?;
                match sink {
                    Sink::Plain(_) => Ok(()),
                    Sink::Gzip(encoder) => encoder.finish().map(drop).map_err(failed),
                    Sink::Whole(file) => file.commit(),
                }
            }
            Tape::Stopped(Some(error)) => Err(error),
            Tape::Recent(_) | Tape::Stopped(None) => Ok(()),
        }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}

impl Sink {
    fn take(&mut self, writer: &mut CaptureWriter) -> io::Result<()> {
        match self {
            Self::Plain(file) => writer.send(file),
            Self::Gzip(encoder) => writer.send(encoder).and_then(|()| encoder.flush()),
            Self::Whole(file) => writer.send(file),
        }
    }
}

/// A panic elsewhere is just when the capture is wanted.
fn lock(tape: &Mutex<Tape>) -> MutexGuard<'_, Tape> {
    tape.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Hook {
    tape: Arc<Mutex<Tape>>,
    /// Since the last tick.
    snaps: Vec<Event>,
    tick: u32,
}

impl Journal for Hook {
    fn record(&mut self, input: &Input, reply: &Result<Reply, surefoot::Error>, events: &[Event], world: &World) {
        let mut tape = lock(&self.tape);
        if matches!(*tape, Tape::Stopped(_)) {
            return;
        }
        self.snaps.extend(events.iter().filter(|event| Snap::of(event).is_some()).cloned());
        let results = matches!(reply, Ok(Reply::Ticked)).then(|| {
            self.tick = self.tick.wrapping_add(1);
            Results::of(self.tick, world, &std::mem::take(&mut self.snaps))
        });
        match &mut *tape {
            Tape::File { writer, sink, name } => {
                let written = writer.input(input).and_then(|()| match results {
                    Some(results) => writer.results(&results).and_then(|()| sink.take(writer)),
                    None => Ok(()),
                });
                if let Err(cause) = written {
                    *tape = Tape::Stopped(Some(Error::Write { file: std::mem::take(name), cause }));
                }
            }
            Tape::Recent(recent) => recent.record(input, results, self.tick, world),
            Tape::Stopped(_) => {}
        }
    }
}
