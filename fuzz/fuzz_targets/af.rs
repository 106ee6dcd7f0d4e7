//! metaf's routes. One that is accepted must be written, and read again to the same values.
#![no_main]

#[path = "../../crates/surefoot-lab/tests/waypoints/round_trip.rs"]
mod round_trip;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first line tells the format.
    let first: &[u8] = b"~~\n";
    round_trip::check(&[first, bytes].concat());
});
