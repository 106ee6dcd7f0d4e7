//! Scenarios, as JSON or TOML. One that is accepted must read back equal, and its first ticks must run or be refused.
#![no_main]

use std::sync::LazyLock;

use surefoot_lab::Run;
use surefoot_lab::scenario::Scenario;

static DATS: LazyLock<surefoot_dat::Dats> = LazyLock::new(surefoot_dat::embedded);

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(scenario) = Scenario::parse(&String::from_utf8_lossy(bytes), "fuzz") else { return };
    assert_eq!(Scenario::parse(&scenario.to_json(), "again.json").unwrap(), scenario);
    if let Ok(mut run) = Run::new(&scenario, &*DATS, surefoot::Rules::default()) {
        while run.tick() < 12 && run.next_tick().unwrap_or(false) {}
    }
});
