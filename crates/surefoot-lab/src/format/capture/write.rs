//! The lines of a capture, as text.

use std::io::{self, Write};

use serde::Serialize;
use surefoot::saved::{InputSaver, SavedInput, Snapshot};
use surefoot::{Event, Input, World};

use super::header::{Header, Hex, Label};
use crate::format::body_line::CaptureLine;
use crate::support::files::MOST_TEXT;

/// What a tick left behind.
pub(super) struct Results {
    tick: u32,
    time: f64,
    hash: u64,
    lines: Vec<CaptureLine>,
}

impl Results {
    pub(super) fn of(tick: u32, world: &World, events: &[Event]) -> Self {
        Self { tick, time: world.time(), hash: world.hash(), lines: CaptureLine::all(tick, world, events).collect() }
    }
}

#[derive(Serialize)]
#[serde(untagged)]
enum Line<'a> {
    Header(Header),
    Snapshot { snapshot: &'a Snapshot },
    Input { input: &'a SavedInput },
    Body(&'a CaptureLine),
    Tick { tick: u32, time: f64, hash: Hex },
    End { end: bool },
}

/// Gathers whole lines until they are sent.
pub(super) struct CaptureWriter {
    saver: InputSaver,
    text: Vec<u8>,
}

impl CaptureWriter {
    pub(super) fn start(world: &World, label: Label) -> io::Result<Self> {
        let mut writer = Self { saver: InputSaver::new(world), text: Vec::new() };
        writer.line(&Line::Header(label.into()))?;
        writer.line(&Line::Snapshot { snapshot: &world.save() })?;
        let mut results = Results::of(label.first_tick, world, &[]);
        // The step that made them is not in the capture.
        results.lines.iter_mut().for_each(|line| line.sweep = None);
        writer.results(&results).map(|()| writer)
    }

    pub(super) fn input(&mut self, input: &Input) -> io::Result<()> {
        let input = &self.saver.save(input);
        self.line(&Line::Input { input })
    }

    pub(super) fn results(&mut self, results: &Results) -> io::Result<()> {
        results.lines.iter().try_for_each(|line| self.line(&Line::Body(line)))?;
        self.line(&Line::Tick { tick: results.tick, time: results.time, hash: Hex(results.hash) })
    }

    pub(super) fn end(&mut self) -> io::Result<()> {
        self.line(&Line::End { end: true })
    }

    pub(super) fn send(&mut self, out: &mut impl Write) -> io::Result<()> {
        out.write_all(&self.text).map(|()| self.text.clear())
    }

    fn line(&mut self, line: &Line) -> io::Result<()> {
        let start = self.text.len();
        serde_json::to_writer(&mut self.text, line)?;
        self.text.push(b'\n');
        if self.text.len() - start > MOST_TEXT {
            let limit = MOST_TEXT >> 20;
            return Err(io::Error::other(format!("a snapshot or an input is larger than the limit of {limit} MiB")));
        }
        Ok(())
    }
}
