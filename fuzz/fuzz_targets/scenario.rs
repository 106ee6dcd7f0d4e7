//! Scenarios, as JSON or TOML. One that is accepted must read back equal.
#![no_main]

use surefoot_lab::scenario::Scenario;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(scenario) = Scenario::parse(&String::from_utf8_lossy(bytes), "fuzz") {
        assert_eq!(Scenario::parse(&scenario.to_json(), "again.json").unwrap(), scenario);
    }
});
