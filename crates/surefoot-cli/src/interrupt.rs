//! Leaving no half-written file behind when the command is interrupted.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

/// Their names are this process's alone, so one that has been committed since is simply not found.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn remove_on_signal(path: &Path) {
    static WATCH: Once = Once::new();
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
    WATCH.call_once(watch);
}

fn remove_and(end: impl FnOnce()) {
    let paths = TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner);
    paths.iter().for_each(|path| _ = std::fs::remove_file(path));
    end();
}

#[cfg(unix)]
fn watch() {
    use signal_hook::consts::{SIGINT, SIGTERM};

    let Ok(mut signals) = signal_hook::iterator::Signals::new([SIGINT, SIGTERM]) else { return };
    std::thread::spawn(move || {
        for signal in &mut signals {
            remove_and(|| _ = signal_hook::low_level::emulate_default_handler(signal));
        }
    });
}

#[cfg(windows)]
fn watch() {
    /// How Windows ends a program that has no handler.
    const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
    _ = ctrlc::set_handler(|| remove_and(|| std::process::exit(STATUS_CONTROL_C_EXIT.cast_signed())));
}
