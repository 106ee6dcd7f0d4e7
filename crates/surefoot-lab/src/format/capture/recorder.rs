//! Turning recording on.

use std::fmt;
use std::io::{self, Write};
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use surefoot::{Event, Input, Journal, Reply, World};

use super::header::Label;
use super::recent::Recent;
use super::write::{CaptureWriter, Results};
use crate::format::body_line::Snap;
use crate::{Error, OutputFile};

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
pub struct Recorder(Arc<Mutex<Destination>>);

enum Destination {
    Stream(Box<Stream>),
    Recent(Box<Recent>),
    Stopped(Option<Error>),
}

/// A recording that is written as it is made.
struct Stream {
    writer: CaptureWriter,
    name: String,
    sink: Sink,
    /// Whether each tick must reach the sink at once.
    flushes: bool,
}

enum Sink {
    File(OutputFile),
    Writer(Box<dyn Write + Send>),
}

const WRITER: &str = "the capture";

impl Recorder {
    /// Records to a file, gzipped if its name ends in `.gz`. It is flushed at every tick, so a crash leaves whole
    /// lines.
    pub fn to_file(world: &mut World, path: impl AsRef<Path>, label: Label) -> Result<Self, Error> {
        Self::stream(world, Sink::File(OutputFile::create_in_place(path.as_ref())?), true, label)
    }

    /// Records to a file that appears only when the recording is [finished](Self::finish).
    pub fn to_output(world: &mut World, file: OutputFile, label: Label) -> Result<Self, Error> {
        Self::stream(world, Sink::File(file), false, label)
    }

    /// Records plain text to any writer, which is flushed at every tick.
    pub fn to_writer(world: &mut World, writer: impl Write + Send + 'static, label: Label) -> Result<Self, Error> {
        Self::stream(world, Sink::Writer(Box::new(writer)), true, label)
    }

    /// Keeps in memory at least the last `seconds` of the world's clock, and about a quarter more at most, to be
    /// [saved](Self::save) on demand.
    pub fn keep_last(world: &mut World, seconds: f64, label: Label) -> Result<Self, Error> {
        if !(seconds > 0.0 && seconds.is_finite()) {
            return Err(Error::in_run("the time to keep", format!("{seconds} is not a positive number of seconds")));
        }
        let destination = Destination::Recent(Box::new(Recent::new(world, seconds, label)));
        Ok(Self::attach(world, destination, label))
    }

    fn stream(world: &mut World, sink: Sink, flushes: bool, label: Label) -> Result<Self, Error> {
        let name = if let Sink::File(file) = &sink { file.name() } else { WRITER }.to_owned();
        let writer = CaptureWriter::start(world, label).map_err(|cause| Error::writing(&name, cause))?;
        let mut stream = Box::new(Stream { writer, name, sink, flushes });
        stream.send(|_| Ok(()))?;
        Ok(Self::attach(world, Destination::Stream(stream), label))
    }

    fn attach(world: &mut World, destination: Destination, label: Label) -> Self {
        let destination = Arc::new(Mutex::new(destination));
        world.set_journal(Some(Box::new(CaptureJournal {
            destination: destination.clone(),
            snaps: Vec::new(),
            tick: label.first_tick,
        })));
        Self(destination)
    }

    /// Writes what [`keep_last`](Self::keep_last) holds, whole or not at all. The recording goes on.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), Error> {
        let mut file = OutputFile::create(path)?;
        self.write_kept(&mut file).map_err(|cause| Error::writing(file.name(), cause))?;
        file.commit()
    }

    /// The same to any writer, as plain text.
    pub fn save_to(&self, mut writer: impl Write) -> Result<(), Error> {
        self.write_kept(&mut writer).and_then(|()| writer.flush()).map_err(|cause| Error::writing(WRITER, cause))
    }

    fn write_kept(&self, out: &mut impl Write) -> io::Result<()> {
        match &*lock(&self.0) {
            Destination::Recent(recent) => recent.save(out),
            _ => Err(io::Error::other("this recording goes to a file of its own, and keeps nothing to save")),
        }
    }

    /// Stops recording, ends the file, and reports the first write that failed.
    pub fn finish(self) -> Result<(), Error> {
        match std::mem::replace(&mut *lock(&self.0), Destination::Stopped(None)) {
            Destination::Stream(mut stream) => {
                stream.send(CaptureWriter::end)?;
                if let Sink::File(file) = stream.sink { file.commit() } else { Ok(()) }
            }
            Destination::Stopped(Some(error)) => Err(error),
            Destination::Recent(_) | Destination::Stopped(None) => Ok(()),
        }
    }
}

impl fmt::Debug for Recorder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Recorder").finish_non_exhaustive()
    }
}

impl Stream {
    fn record(&mut self, input: &Input, results: Option<Results>) -> Result<(), Error> {
        self.writer.input(input).map_err(|cause| Error::writing(&self.name, cause))?;
        results.map_or(Ok(()), |results| self.send(|writer| writer.results(&results)))
    }

    /// Adds some lines, and sends them to the file with those that wait.
    fn send(&mut self, add: impl FnOnce(&mut CaptureWriter) -> io::Result<()>) -> Result<(), Error> {
        let mut out: &mut dyn Write = match &mut self.sink {
            Sink::File(file) => file,
            Sink::Writer(writer) => writer,
        };
        let sent = add(&mut self.writer).and_then(|()| self.writer.send(&mut out));
        let flushed = sent.and_then(|()| if self.flushes { out.flush() } else { Ok(()) });
        flushed.map_err(|cause| Error::writing(&self.name, cause))
    }
}

/// A panic elsewhere is just when the capture is wanted.
fn lock(destination: &Mutex<Destination>) -> MutexGuard<'_, Destination> {
    destination.lock().unwrap_or_else(PoisonError::into_inner)
}

struct CaptureJournal {
    destination: Arc<Mutex<Destination>>,
    /// Since the last tick.
    snaps: Vec<Event>,
    tick: u32,
}

impl Journal for CaptureJournal {
    fn record(&mut self, input: &Input, reply: &Result<Reply, surefoot::Error>, events: &[Event], world: &World) {
        let mut destination = lock(&self.destination);
        if matches!(*destination, Destination::Stopped(_)) {
            return;
        }
        self.snaps.extend(events.iter().filter(|event| Snap::of(event).is_some()).cloned());
        let results = matches!(reply, Ok(Reply::Ticked)).then(|| {
            self.tick = self.tick.wrapping_add(1);
            Results::of(self.tick, world, &std::mem::take(&mut self.snaps))
        });
        match &mut *destination {
            Destination::Stream(stream) => {
                if let Err(error) = stream.record(input, results) {
                    *destination = Destination::Stopped(Some(error));
                }
            }
            Destination::Recent(recent) => recent.record(input, results, self.tick, world),
            Destination::Stopped(_) => {}
        }
    }
}
