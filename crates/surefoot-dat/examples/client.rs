//! A whole client loop. The keyboard and the server are canned, and printing stands for sending and drawing.
#![expect(clippy::print_stdout, reason = "it is an example")]

use surefoot::{BodyDef, CellId, Command, Error, EventKind, Keys, Kind, Position, PositionUpdate};
use surefoot::{Receipt, ServerUpdate, Skills, Stamps, Update, Vec3, World};

const OTHER: u32 = 0x5000_0002;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let dats = surefoot_dat::embedded(); // or surefoot_dat::open("path/to/the/client")?
    let at = |x, y| Position::new(CellId(0xA9B4_0019), [x, y, 94.0]);
    let mut world = World::new();
    world.load_around(&dats, at(84.0, 7.0).cell.block(), 1)?;
    let human = BodyDef::load(&dats, Kind::Player, 0x0200_0001)?;
    let mine = human.clone().for_object(0x5000_0001).with_skills(Skills::new(100.0, 100.0));
    let me = world.spawn(mine.at(at(84.0, 7.0)))?;
    world.set_local_player(Some(me))?;
    world.spawn(human.for_object(OTHER).at(at(87.0, 7.0)))?;

    // By frame: the other player is moved 2 m, the same packet comes again, and then that player jumps.
    let moved = Update::Position(PositionUpdate::after(Stamps::default(), at(87.0, 9.0)));
    let jumped = Update::Vector { stamp: 1, velocity: Vec3::new(0.0, 0.0, 5.0), omega: Vec3::ZERO };
    let mut inbox = vec![(10, moved.clone()), (15, moved), (70, jumped)];

    for frame in 0..150 {
        let here = world.body(me)?.position().cell.block();
        world.load_around(&dats, here, 1)?;
        world.retain_blocks(|block| here.neighbourhood(2).any(|near| near == block));

        let keys = if frame < 90 { Keys::FORWARD | Keys::RUN } else { Keys::empty() };
        match world.command(me, Command::Keys(keys)) {
            Ok(()) | Err(Error::Refused(_)) => {} // such as a jump in the air
            Err(error) => return Err(error.into()),
        }

        for (_, update) in inbox.extract_if(.., |(due, _)| *due <= frame) {
            match world.receive(ServerUpdate { object: OTHER, instance: 0, update }) {
                Ok(Receipt::Dropped(reason)) => println!("{frame:3} drop {reason}"),
                Ok(_) => {}
                Err(error) => println!("{frame:3} bad update: {error}"),
            }
        }

        world.advance(1.0 / 60.0)?; // the time since the last frame

        for event in world.drain_events() {
            if let EventKind::Report(report) = event.kind {
                println!("{frame:3} send {report:?}");
            }
        }

        for body in world.bodies().filter(|_| frame % 30 == 0) {
            println!("{frame:3} draw {:08X} at {}", body.object(), body.blended(world.blend_share()));
        }
    }
    Ok(())
}
