//! Writing a file whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;
use tempfile::TempPath;

use crate::Error;

/// A file that appears whole or not at all.
///
/// Bytes go to a temporary file beside the target. [`commit`](Self::commit) renames it, and dropping without a
/// commit removes it. A name that ends in `.gz` is gzipped. A symbolic link is followed. A device, a pipe or
/// `/dev/stdout` is written directly. One of the game's DAT files is refused, under any name. Writes are buffered,
/// and their errors name the file.
///
/// ```
/// use std::io::Write;
///
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("notes.txt");
/// let mut file = surefoot_lab::OutputFile::create(&path)?;
/// writeln!(file, "stuck on the cellar ramp")?;
/// assert!(!path.exists());
/// file.commit()?;
/// assert!(path.exists());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct OutputFile {
    // Declared before `staged`, so that the file is closed before it is removed.
    sink: Sink,
    staged: Staged,
    name: String,
}

#[derive(Debug)]
enum Sink {
    Plain(BufWriter<File>),
    Gzip(Box<BufWriter<GzEncoder<File>>>),
}

/// The temporary file and its target, unless the target is written directly.
type Staged = Option<(TempPath, PathBuf)>;

impl OutputFile {
    /// Starts a file. Whatever is at `path` stays until the commit.
    pub fn create(path: impl AsRef<Path>) -> Result<Self, Error> {
        Self::over(path.as_ref(), start(path.as_ref()), Compression::default())
    }

    /// Replaces the file at once, so that all that has been flushed outlives a crash.
    pub(crate) fn create_in_place(path: &Path) -> Result<Self, Error> {
        let started = spare_dat(path).and_then(|()| File::create(path));
        Self::over(path, started.map(|file| (file, None)), Compression::fast())
    }

    fn over(path: &Path, started: io::Result<(File, Staged)>, level: Compression) -> Result<Self, Error> {
        let name = path.display().to_string();
        let (file, staged) = started.map_err(|cause| Error::writing(&name, cause))?;
        let sink = if path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz")) {
            Sink::Gzip(Box::new(BufWriter::with_capacity(1 << 16, GzEncoder::new(file, level))))
        } else {
            Sink::Plain(BufWriter::with_capacity(1 << 16, file))
        };
        Ok(Self { sink, staged, name })
    }

    /// The temporary file, if there is one: for a program to remove if a signal ends it.
    pub fn temporary_path(&self) -> Option<&Path> {
        self.staged.as_ref().map(|(temporary, _)| &**temporary)
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    /// Does something to the file, and names it in any error.
    fn with_writer<T>(&mut self, work: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let result = match &mut self.sink {
            Sink::Plain(writer) => work(writer),
            Sink::Gzip(writer) => work(writer),
        };
        result.map_err(|cause| io::Error::new(cause.kind(), Error::writing(&self.name, cause)))
    }

    /// Finishes the file and puts it in place.
    pub fn commit(self) -> Result<(), Error> {
        let Self { sink, staged, name } = self;
        let finish = || {
            drop(match sink {
                Sink::Plain(writer) => writer.into_inner()?,
                Sink::Gzip(writer) => writer.into_inner()?.finish()?,
            });
            staged.map_or(Ok(()), |(temporary, target)| Ok(temporary.persist(target)?))
        };
        finish().map_err(|cause| Error::Write { file: name, cause })
    }
}

/// A DAT file is told by the mark in its header, old or new (D1, D2.2), since a link may have any name.
fn spare_dat(path: &Path) -> io::Result<()> {
    let mut header = [0; 0x144];
    let is_read = path.is_file() && File::open(path).and_then(|mut file| file.read_exact(&mut header)).is_ok();
    if is_read && [0x12C, 0x140].iter().any(|&at| header[at..].starts_with(b"BT\0\0")) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "a DAT file is never replaced"));
    }
    Ok(())
}

fn start(path: &Path) -> io::Result<(File, Staged)> {
    spare_dat(path)?;
    let existing = match fs::metadata(path) {
        Ok(about) => Some(about),
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let ends_in_slash = path.to_string_lossy().ends_with(std::path::is_separator);
    if ends_in_slash || existing.as_ref().is_some_and(fs::Metadata::is_dir) {
        return Err(io::Error::new(ErrorKind::IsADirectory, "that names a folder, not a file"));
    }
    let is_special = existing.as_ref().is_some_and(|about| !about.is_file());
    let Some(target) = follow_links(path).filter(|_| !is_special) else {
        return Ok((OpenOptions::new().append(true).open(path)?, None));
    };
    if existing.as_ref().is_some_and(|about| about.permissions().readonly()) {
        return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
    }
    let folder = folder_of(&target);
    if !folder.try_exists()? {
        return Err(io::Error::new(ErrorKind::NotFound, format!("the folder {} does not exist", folder.display())));
    }
    // Made as any file is, since the library's own are private to their owner.
    let made =
        tempfile::Builder::new().prefix(".surefoot-").suffix(".tmp").make_in(folder, |path| File::create_new(path));
    let (file, temporary) = made?.into_parts();
    if let Some(about) = existing {
        // Some file systems have no permissions to set.
        let _ = file.set_permissions(about.permissions());
    }
    Ok((file, Some((temporary, target))))
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// The end of a chain of links, which need not exist; `None` if the chain leads to an open descriptor.
fn follow_links(path: &Path) -> Option<PathBuf> {
    const MOST_LINKS: usize = 64;
    let mut path = path.to_owned();
    for _ in 0..MOST_LINKS {
        // Standard output may be redirected to a plain file, which a rename would take from under the shell.
        let folder = folder_of(&path);
        if folder.canonicalize().is_ok_and(|real| real.starts_with("/proc") || real == Path::new("/dev/fd")) {
            return None;
        }
        let Ok(next) = fs::read_link(&path) else { return Some(path) };
        path = folder.join(next);
    }
    None
}

impl Write for OutputFile {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.with_writer(|writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.with_writer(|writer| writer.flush())
    }
}
