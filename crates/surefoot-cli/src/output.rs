//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use serde::Serialize;
use surefoot_lab::Warning;

/// Buffered standard output. Once its reader has gone it swallows all, so that a check still ends with its verdict.
pub struct Out {
    writer: BufWriter<Stdout>,
    is_closed: bool,
}

impl Out {
    pub fn new() -> Self {
        Self { writer: BufWriter::with_capacity(1 << 16, io::stdout()), is_closed: false }
    }

    /// Whether the reader has gone, so that a long output may stop early.
    pub fn is_closed(&self) -> bool {
        self.is_closed
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.flush()
    }

    fn attempt(&mut self, action: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) -> io::Result<()> {
        if self.is_closed {
            return Ok(());
        }
        action(&mut self.writer).or_else(|cause| {
            self.is_closed = cause.kind() == ErrorKind::BrokenPipe;
            let message = format!("cannot write standard output: {cause}");
            if self.is_closed { Ok(()) } else { Err(io::Error::new(cause.kind(), message)) }
        })
    }
}

impl Write for Out {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|writer| writer.write_all(bytes)).map(|()| bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush)
    }
}

/// Whether a file that the user named, such as `/dev/stdout`, is a pipe whose reader has gone.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let cause = match error.downcast_ref() {
        Some(surefoot_lab::Error::Write { cause, .. }) => Some(cause),
        _ => error.downcast_ref::<io::Error>(),
    };
    cause.is_some_and(|cause| cause.kind() == ErrorKind::BrokenPipe)
}

/// Prints one line of JSON.
pub fn json_line(out: &mut impl Write, value: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_vec(value)?;
    line.push(b'\n');
    out.write_all(&line)
}

pub fn warn_of(warnings: &[Warning]) {
    warnings.iter().for_each(warn);
}

pub fn note(message: impl Display) {
    tell("note", message);
}

pub fn warn(message: impl Display) {
    tell("warning", message);
}

/// Prints an error after each context that was added to it.
pub fn error(error: anyhow::Error) {
    let mut message = error.to_string();
    for cause in error.chain().skip(1).map(ToString::to_string) {
        // The libraries' messages are whole, and may already quote their sources.
        if !message.ends_with(&cause) {
            message = format!("{message}: {cause}");
        }
    }
    tell("error", message);
}

fn tell(label: &str, message: impl Display) {
    // There is nowhere to report that standard error is closed.
    let _ = writeln!(io::stderr(), "{label}: {message}");
}

/// A plane's angle to the horizontal.
pub fn degrees_of_slope(plane: surefoot::Plane) -> f32 {
    libm::acosf(plane.normal.z.clamp(-1.0, 1.0)).to_degrees()
}

/// A bar on standard error, drawn only if that is a terminal and cleared when it is dropped.
pub fn progress_bar(label: &'static str) -> ProgressBar {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {pos}/{len}, {eta} left").expect("a valid template");
    ProgressBar::no_length().with_style(style).with_message(label).with_finish(ProgressFinish::AndClear)
}
