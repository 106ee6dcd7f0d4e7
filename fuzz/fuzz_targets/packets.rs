//! pcap and pcapng files, down to whole messages.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    surefoot_wire::pcap::Messages::new(bytes).into_iter().flatten().for_each(drop);
});
