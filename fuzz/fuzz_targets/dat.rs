//! The DAT container and its records: one thing is loaded from the built-in files, patched, and put to use.
//!
//! The first byte chooses the thing. Each 6 bytes after it are a place among the words that loading it reads, and a
//! word to write there.
#![no_main]

use std::io;
use std::sync::{Arc, LazyLock, Mutex};

use surefoot::geometry::Aabb;
use surefoot::{BlockId, BodyDef, Command, Keys, Kind, Position, Vec3, World};
use surefoot_dat::{ByteSource, Dats};

const FILES: [&[u8]; 2] = [
    include_bytes!("../../crates/surefoot-dat/world/client_portal.dat"),
    include_bytes!("../../crates/surefoot-dat/world/client_cell_1.dat"),
];
const HUMAN: u32 = 0x0200_0001;

/// A file's number, and an offset in it.
type Place = (usize, usize);

#[derive(Clone, Default)]
struct Patched {
    file: usize,
    patches: Vec<(Place, [u8; 4])>,
    log: Option<Arc<Mutex<Vec<Place>>>>,
}

impl ByteSource for Patched {
    fn size(&self) -> io::Result<u64> {
        FILES[self.file].size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        FILES[self.file].read_at(offset, buffer)?;
        let start = offset as usize;
        for &((_, at), word) in self.patches.iter().filter(|((file, _), _)| *file == self.file) {
            for (at, byte) in (at..).zip(word) {
                buffer.get_mut(at.wrapping_sub(start)).into_iter().for_each(|old| *old = byte);
            }
        }
        if let Some(log) = &self.log {
            // Long runs of zeros are the padding of blocks.
            let is_padding = |at: usize| FILES[self.file][at.saturating_sub(16)..at].iter().all(|&byte| byte == 0);
            let words = (start..start + buffer.len()).step_by(4).filter(|&at| !is_padding(at));
            log.lock().unwrap().extend(words.map(|at| (self.file, at)));
        }
        Ok(())
    }
}

#[derive(Clone, Copy)]
enum Thing {
    Block(BlockId),
    Model(u32),
    Animated,
    Info,
}

fn exercise(thing: Thing, source: Patched) -> Option<()> {
    let dats = Dats::from_sources(source.clone(), Patched { file: 1, ..source }).ok()?;
    let (mut world, mut def) = (World::new(), WALKER.clone());
    let mut spots = vec![Position::new(BlockId(0xA9B4).cell(0x19), [84.0, 7.0, 94.5])];
    match thing {
        Thing::Info => return dats.info().ok().map(drop),
        Thing::Block(id) => {
            let block = dats.block(id).ok()??;
            let rooms = block.rooms().map(|room| {
                let bounds = Aabb::around(room.shape.walls().polygons().flatten().map(|at| room.frame.place(at)));
                Position::new(id.cell(room.index), (bounds.min + bounds.max) * 0.5)
            });
            let buildings = block.buildings().map(|building| Position::new(id.cell(1), building.frame.origin));
            let objects = block.objects().iter().map(|object| object.position());
            spots = rooms.step_by(8).chain(buildings).chain(objects.take(8)).take(32).collect();
            world.load_block(block);
        }
        Thing::Model(id) => (world, def) = (TOWN.clone(), BodyDef::load(&dats, Kind::Object, id).ok()?),
        Thing::Animated => (world, def.motion_table) = (TOWN.clone(), dats.motion_table(0x0900_0001).ok()?),
    }
    for spot in spots {
        // The second meets the first.
        for def in [&def, &*WALKER] {
            let Ok(body) = world.spawn(def.clone().at(spot)) else { continue };
            world.command(body, Command::Drive(Vec3::new(1.0, 8.0, 0.0))).ok();
            world.command(body, Command::Keys(Keys::FORWARD | Keys::TURN_LEFT | Keys::RUN)).ok();
        }
    }
    (0..6).for_each(|_| world.step(0.2).unwrap());
    assert!(world.bodies().all(|body| body.position().origin.is_finite() && body.velocity().is_finite()));
    Some(())
}

static SOUND: LazyLock<Dats> = LazyLock::new(surefoot_dat::embedded);

static WALKER: LazyLock<BodyDef> = LazyLock::new(|| BodyDef::new(Kind::Creature, SOUND.model(HUMAN).unwrap().unwrap()));

static TOWN: LazyLock<World> = LazyLock::new(|| {
    let mut world = World::new();
    world.load_around(&*SOUND, BlockId(0xA9B4), 0).unwrap();
    world
});

/// Each thing, with the places that it reads.
static THINGS: LazyLock<Vec<(Thing, Vec<Place>)>> = LazyLock::new(|| {
    let blocks = SOUND.blocks().unwrap().into_iter().map(Thing::Block);
    let models = (HUMAN..HUMAN + 0x20).filter(|&id| SOUND.model(id).unwrap().is_some()).map(Thing::Model);
    let with_places = |thing| {
        let log = Arc::default();
        exercise(thing, Patched { log: Some(Arc::clone(&log)), ..Patched::default() }).unwrap();
        let mut places = log.lock().unwrap().clone();
        places.sort_unstable();
        places.dedup();
        (thing, places)
    };
    blocks.chain(models).chain([Thing::Animated, Thing::Info]).map(with_places).collect()
});

libfuzzer_sys::fuzz_target!(init: { LazyLock::force(&THINGS); }, |bytes: &[u8]| {
    let Some((&choice, rest)) = bytes.split_first() else { return };
    let (thing, places) = &THINGS[usize::from(choice) % THINGS.len()];
    let patch = |&[low, high, a, b, c, d]: &[u8; 6]| {
        (places[usize::from(u16::from_le_bytes([low, high])) % places.len()], [a, b, c, d])
    };
    exercise(*thing, Patched { patches: rest.as_chunks().0.iter().map(patch).collect(), ..Patched::default() });
});
