//! Runs up the cellar ramp and prints the state hash, as `cellar.c` and the C# example do.
#![expect(clippy::print_stdout, reason = "it is an example")]

use surefoot::{BodyDef, CellId, Command, Keys, Kind, Position, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let dats = surefoot_dat::embedded();
    let start = Position::new(CellId(0xA9B4_0147), [141.28, 11.03, 90.96]).facing(180.0);
    let mut world = World::new();
    world.load_around(&dats, start.cell.block(), 1)?;
    let me = world.spawn(BodyDef::load(&dats, Kind::Player, 0x0200_0001)?.at(start))?;
    world.command(me, Command::Keys(Keys::FORWARD | Keys::RUN))?;
    for _ in 0..90 {
        world.step(1.0 / 30.0)?;
    }
    let end = world.body(me)?.position();
    println!("cell {:08X} height {:.2} hash {:016x}", end.cell.0, end.origin.z, world.hash());
    Ok(())
}
