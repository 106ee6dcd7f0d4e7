//! Snapshots as JSON. A world that is restored must step.
#![no_main]

use std::sync::LazyLock;

static DATS: LazyLock<surefoot_dat::Dats> = LazyLock::new(surefoot_dat::embedded);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(snapshot) = serde_json::from_slice::<surefoot::saved::Snapshot>(bytes) else { return };
    let Ok(mut world) = snapshot.restore(&*DATS) else { return };
    for _ in 0..3 {
        world.step(0.04).unwrap();
        world.advance(0.1).unwrap();
    }
});
