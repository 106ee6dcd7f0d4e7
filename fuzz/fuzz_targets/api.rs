//! Sequences of inputs to a world: the soak, with the fuzzer's bytes for dice.
#![no_main]

#[path = "../../crates/surefoot/tests/soak/checks.rs"]
mod checks;
#[path = "../../crates/surefoot/tests/soak/dice.rs"]
mod dice;
#[path = "../../crates/surefoot/tests/soak/host.rs"]
mod host;
#[path = "../../crates/surefoot/tests/soak/losses.rs"]
mod losses;

use std::cell::RefCell;

libfuzzer_sys::fuzz_target!(init: { std::sync::LazyLock::force(&host::STOCK); }, |bytes: &[u8]| {
    let rolls = RefCell::new(bytes.chunks_exact(2).map(|pair| u16::from_le_bytes([pair[0], pair[1]])));
    let mut host = host::Host::new(dice::Dice(Box::new(|| rolls.borrow_mut().next().unwrap_or(0))));
    let (mut world, mut losses) = (host::STOCK.world.clone(), losses::Losses::default());
    while rolls.borrow().len() > 0 {
        let input = host.next(&world);
        checks::apply(&mut world, &mut losses, &input).unwrap();
    }
    checks::saves_and_restores(&world).unwrap();
});
