//! Standard output and standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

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
    matches!(error.downcast_ref(), Some(surefoot_lab::Error::Write { cause, .. }) if cause.kind() == ErrorKind::BrokenPipe)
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
