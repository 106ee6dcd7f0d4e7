//! Traces: where every body is after every tick, as JSON Lines. `conformance/FORMAT.md` gives the format.
//!
//! To write one, serialize each [`TraceLine`] as JSON on a line of its own.

use std::fmt;
use std::io::Read;
use std::path::Path;

use crate::Error;
use crate::format::body_line::ReadLine;
pub use crate::format::body_line::TraceLine;
use crate::format::record_reader::RecordReader;
use crate::support::files::LineReader;

/// Reads a trace a line at a time, gzipped or not, and ignores keys that it does not know.
///
/// A capture reads as the trace of its bodies, and needs no world data. The first error is the last item.
///
/// ```
/// use surefoot_lab::trace::TraceReader;
///
/// let text = r#"{"tick":0,"body":1,"cell":"0xA9B40019","position":[84,7,94],"heading":0,"velocity":[0,0,0],"#;
/// let text = format!(r#"{text}"contact":true,"on_walkable":true,"sliding":false}}"#);
/// for line in TraceReader::new(text.as_bytes(), "walk.jsonl")? {
///     assert_eq!(line?.position.z, 94.0);
/// }
/// # Ok::<(), surefoot_lab::Error>(())
/// ```
pub struct TraceReader<'a>(Option<RecordReader<'a>>);

impl<'a> TraceReader<'a> {
    /// Opens a file.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::over(LineReader::open(path.as_ref())?)
    }

    /// Reads from any source. Errors call it `file_name`.
    pub fn new(source: impl Read + Send + 'a, file_name: &str) -> Result<Self, Error> {
        Self::over(LineReader::new(source, file_name)?)
    }

    fn over(mut lines: LineReader<'a>) -> Result<Self, Error> {
        // The trace of no bodies is empty.
        let has_lines = lines.peek()?.is_some();
        has_lines.then(|| RecordReader::of_ticks(lines)).transpose().map(Self)
    }
}

impl Iterator for TraceReader<'_> {
    type Item = Result<TraceLine, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        let error = match self.0.as_mut()?.next::<ReadLine>() {
            Ok(Some(line)) => return Some(Ok(line.trace())),
            Ok(None) => self.0.take()?.cut_off.map(|place| Error::CutOff { place }),
            Err(error) => self.0.take().map(|_| error),
        };
        error.map(Err)
    }
}

impl fmt::Debug for TraceReader<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("TraceReader").finish_non_exhaustive()
    }
}
