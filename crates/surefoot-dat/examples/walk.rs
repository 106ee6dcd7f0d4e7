//! Runs a player north for two seconds.
#![allow(clippy::print_stdout)]

use surefoot::{BodyDef, Command, Keys, Kind, Location, Skills, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let dats = surefoot_dat::embedded(); // or surefoot_dat::open("path/to/the/client")?
    let start: Location = "42.1N 33.6E".parse()?;
    let mut world = World::new();
    world.load_around(&dats, start.block(), 1)?;

    let human = BodyDef::load(&dats, Kind::Player, 0x0200_0001)?.with_skills(Skills::new(100.0, 100.0));
    let me = world.spawn(human.at(world.locate(start)?))?;
    world.command(me, Command::Keys(Keys::FORWARD | Keys::RUN))?;
    for _ in 0..60 {
        world.step(1.0 / 30.0)?;
        println!("{}", world.body(me)?.position());
    }
    Ok(())
}
