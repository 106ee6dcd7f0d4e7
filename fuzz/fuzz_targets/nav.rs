//! VTank's routes. One that is accepted must be written, and read again to the same values.
#![no_main]

#[path = "../../crates/surefoot-lab/tests/waypoints/round_trip.rs"]
mod round_trip;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // The first line tells the format.
    let first: &[u8] = if bytes.starts_with(b"uTank2") { b"" } else { b"uTank2 NAV 1.2\n" };
    round_trip::check(&[first, bytes].concat());
});
