//! Leaving no half-written file behind when the command is interrupted.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, Once, PoisonError};

use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::iterator::Signals;
use signal_hook::low_level::emulate_default_handler;

/// Their names are this process's alone, so one that has been committed since is simply not found.
static TEMPORARY: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

pub fn remove_on_signal(path: &Path) {
    static WATCH: Once = Once::new();
    TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner).push(path.to_owned());
    WATCH.call_once(|| {
        let Ok(mut signals) = Signals::new([SIGINT, SIGTERM]) else { return };
        std::thread::spawn(move || {
            for signal in &mut signals {
                let paths = TEMPORARY.lock().unwrap_or_else(PoisonError::into_inner);
                paths.iter().for_each(|path| _ = std::fs::remove_file(path));
                _ = emulate_default_handler(signal);
            }
        });
    });
}
