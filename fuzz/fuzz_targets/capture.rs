//! Captures and traces: mined, read as a trace and replayed.
#![no_main]

use std::sync::LazyLock;

use surefoot_lab::Playback;
use surefoot_lab::mine::Findings;
use surefoot_lab::scenario::Scenario;
use surefoot_lab::trace::TraceReader;

static DATS: LazyLock<surefoot_dat::Dats> = LazyLock::new(surefoot_dat::embedded);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A scenario would be run to its end, which may rightly take hours.
    if Scenario::parse(&String::from_utf8_lossy(bytes), "fuzz").is_err() {
        Findings::new(bytes, "fuzz", &*DATS, &[]).into_iter().flatten().for_each(drop);
    }
    TraceReader::new(bytes, "fuzz").into_iter().flatten().for_each(drop);
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, bytes).unwrap();
    if let Ok(mut playback) = Playback::open(&file, &*DATS, &[]) {
        while playback.tick() < 50 && playback.next_tick().unwrap_or(false) {}
    }
});
