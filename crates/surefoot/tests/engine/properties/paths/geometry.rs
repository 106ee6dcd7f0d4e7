//! Random geometry, as a host might build it, and places to stand in it.

use std::sync::Arc;

use surefoot::geometry::{
    Aabb, Block, BlockDef, Building, Cylinder, Entrance, Mesh, Model, ModelDef, Portal, RoomDef, RoomShape, Sphere,
    Terrain,
};
use surefoot::{BlockId, Frame, Plane, Position, Vec3, World};

use super::dice::Dice;
use crate::support::{FIELD, world_of};

pub const KEEPER: u32 = 77;

type Polygons = Vec<Vec<Vec3>>;

fn cuboid(min: [f32; 3], max: [f32; 3]) -> Polygons {
    Aabb { min: min.into(), max: max.into() }.faces().map(Vec::from).to_vec()
}

fn placed(polygons: Polygons, frame: Frame) -> Polygons {
    polygons.into_iter().map(|corners| corners.into_iter().map(|corner| frame.place(corner)).collect()).collect()
}

/// Upright faces round a ring, facing outwards, and its top.
fn prism(sides: usize, radius: f32, height: f32) -> Polygons {
    let at = |side: usize, z| {
        Frame::new(Vec3::ZERO, -360.0 * (side % sides) as f32 / sides as f32).place(Vec3::new(radius, 0.0, z))
    };
    let walls = (0..sides).map(|side| vec![at(side, 0.0), at(side + 1, 0.0), at(side + 1, height), at(side, height)]);
    let top = (0..sides).map(|side| vec![Vec3::Z * height, at(side, height), at(side + 1, height)]);
    walls.chain(top).collect()
}

fn reversed(polygons: Polygons) -> Polygons {
    polygons.into_iter().map(|corners| corners.into_iter().rev().collect()).collect()
}

/// Something a few metres across, and whether it encloses a volume.
fn shape(dice: &mut Dice) -> (Polygons, bool) {
    let (width, length) = (dice.within(0.05..3.0), dice.within(0.5..4.0));
    let height = dice.pick(&[0.01, 0.2, 0.6, 1.5, 3.0]) * dice.within(0.8..1.2);
    match dice.below(8) {
        0 | 1 => (cuboid([-width, -length, 0.0], [width, length, height]), true),
        2 => (prism(dice.pick(&[3, 5, 12, 32, 33, 50]), length, height), true),
        // A pen, all corners.
        3 => (reversed(prism(dice.pick(&[3, 4, 7]), length + 2.0, 4.0)), false),
        4 => {
            let ramp = [[-width, 0.0, 0.0], [width, 0.0, 0.0], [width, length, height], [-width, length, height]];
            (vec![ramp.map(Vec3::from).to_vec()], false)
        }
        5 => {
            let (rise, tread) = (dice.within(0.05..0.7), dice.within(0.1..1.0));
            let step = |n: f32| cuboid([-2.0, n * tread, 0.0], [2.0, (n + 1.0) * tread, (n + 1.0) * rise]);
            ((0..dice.pick(&[3, 10, 12])).flat_map(|n| step(n as f32)).collect(), false)
        }
        6 => {
            let (side, spacing, most) = (dice.pick(&[3, 6, 9]), dice.within(0.3..2.5), dice.pick(&[0.001, 0.2, 1.0]));
            let heights: Vec<Vec<_>> = (0..side).map(|_| (0..side).map(|_| dice.within(0.0..most)).collect()).collect();
            (Mesh::height_field(&heights, spacing).unwrap().polygons().collect(), false)
        }
        _ => {
            let count = dice.pick(&[4, 20, 70]);
            let shard = |_| {
                let (start, along, thickness) = (dice.vector(3.0), dice.vector(3.0), dice.pick(&[0.003, 0.05, 2.0]));
                vec![start, start + along, start + along * dice.within(0.0..1.0) + dice.vector(thickness)]
            };
            ((0..count).map(shard).filter(|corners| Mesh::surface(&[corners]).is_ok()).collect(), false)
        }
    }
}

/// A shape round a point. Rounding may spoil one, and then another is tried.
pub fn mesh(dice: &mut Dice, origin: Vec3) -> Mesh {
    let (polygons, is_closed) = shape(dice);
    let polygons = placed(polygons, Frame { origin, rotation: dice.rotation() });
    let made = if is_closed && dice.chance(0.6) { Mesh::solid(&polygons) } else { Mesh::surface(&polygons) };
    made.unwrap_or_else(|_| mesh(dice, origin))
}

/// A fixed object at a point. Its own origin may be far from there.
fn object(dice: &mut Dice, at: Vec3) -> (Arc<Model>, Frame) {
    let frame = Frame { origin: at, rotation: dice.rotation() };
    let radius = dice.within(0.05..1.5);
    match dice.below(8) {
        0 => (Model::new(Sphere::new(dice.vector(1.0), radius)).unwrap(), frame),
        1 => (Model::new(Cylinder { base: dice.vector(0.5), radius, height: dice.within(0.1..2.0) }).unwrap(), frame),
        2 => {
            let away = Vec3::Z * dice.pick(&[50.0, 900.0, 3000.0]);
            (Model::new(mesh(dice, away)).unwrap(), Frame::new(at - away, dice.heading()))
        }
        3 => {
            let mut def = ModelDef::from(mesh(dice, Vec3::ZERO));
            def.parts[0].scale = dice.within(0.5..2.0);
            (Model::new(def).unwrap(), frame)
        }
        _ => (Model::new(mesh(dice, Vec3::ZERO)).unwrap(), frame),
    }
}

/// Rooms in a row, from a frame northwards. The first may open on the land.
fn rooms(dice: &mut Dice, frame: Frame, count: u16, is_house: bool) -> Vec<RoomDef> {
    let (half, height, mut south) = (dice.within(0.7..3.0), dice.within(1.9..5.0), 0.0);
    let room = |number: u16| {
        let (length, index) = (dice.pick(&[0.4, 2.0, 4.0, 6.0]), 0x100 + number);
        let space = Aabb { min: Vec3::new(-half, 0.0, 0.0), max: Vec3::new(half, length, height) };
        let (has_south, has_north) = (number > 0 || is_house, number + 1 < count);
        let is_wall = |&face: &usize| !(face == 2 && has_south || face == 3 && has_north);
        let mut walls = reversed((0..6).filter(is_wall).map(|face| space.faces()[face].to_vec()).collect());
        if dice.chance(0.3) {
            let corner = Vec3::new(half, length, 0.0);
            walls.extend(mesh(dice, corner).polygons().filter(|corners| Mesh::surface(&[corners]).is_ok()));
        }
        let mut room = RoomDef::new(index, RoomShape::cuboid(space, Mesh::surface(&walls).unwrap()));
        room.frame = Frame { origin: frame.place(Vec3::Y * south), ..frame };
        let door =
            |y: f32, inwards: f32, leads_to| Portal { plane: Plane::through(Vec3::Y * y, Vec3::Y * inwards), leads_to };
        room.portals.extend(has_south.then(|| door(0.0, 1.0, (number > 0).then_some(index - 1))));
        room.portals.extend(has_north.then(|| door(length, -1.0, Some(index + 1))));
        (room.visible, room.seen_from_outside) = ((0x100..0x100 + count).collect(), is_house);
        room.keeper = dice.chance(0.15).then_some(KEEPER);
        south += length;
        room
    };
    (0..count).map(room).collect()
}

fn spots_in(dice: &mut Dice, rooms: &[RoomDef]) -> Vec<Position> {
    let spot = |room: &RoomDef| {
        let point = Vec3::new(dice.within(-0.3..0.3), dice.within(0.2..1.5), 0.05);
        Position::new(FIELD.cell(room.index), room.frame.place(point))
    };
    rooms.iter().cycle().take(3 * rooms.len()).map(spot).collect()
}

pub fn dungeon(dice: &mut Dice) -> (World, Vec<Position>) {
    let far = dice.pick(&[0.0, 50.0, 1300.0, 5000.0]);
    let frame = Frame { origin: dice.vector(1.0) * far, rotation: dice.rotation() };
    let mut def = BlockDef::new(FIELD);
    def.rooms = rooms(dice, frame, 4, false);
    let spots = spots_in(dice, &def.rooms);
    let mut block = Block::new(def).unwrap();
    for _ in 0..dice.below(3) {
        let (spot, aside) = (dice.pick(&spots), dice.level(2.0));
        let (model, frame) = object(dice, spot.origin + aside);
        block.add_room_object(spot.cell.index(), model, frame).ok();
    }
    (world_of([block]), spots)
}

/// Two blocks of land, with things round a site that is often on a border.
pub fn outdoors(dice: &mut Dice) -> (World, Vec<Position>) {
    let (base, roughness) = (dice.pick(&[0.0, 0.0, 100.0, 2000.0]), dice.pick(&[0.0, 0.0, 0.01, 4.0, 30.0]));
    let mut def = BlockDef::new(FIELD);
    let mut terrain = Terrain::from_fn(|_, _| base + roughness * dice.within(0.0..1.0));
    if dice.chance(0.2) {
        // Water, here and there.
        terrain.words.as_flattened_mut().iter_mut().for_each(|word| *word = dice.pick(&[0, 16 << 2]));
    }
    let mut east = BlockDef::new(BlockId::new(FIELD.x() + 1, FIELD.y()));
    let mut mirrored = terrain.clone();
    mirrored.heights.reverse();
    (def.terrain, east.terrain) = (Some(terrain), Some(mirrored));
    let site = Vec3::new(dice.pick(&[60.0, 60.0, 72.0, 190.0, 2.0]), dice.pick(&[60.0, 60.0, 72.0]), 0.0);
    let land = Block::new(def.clone()).unwrap();
    let on_land = |point: Vec3| {
        let x = point.x.clamp(0.1, 191.9);
        Vec3::new(x, point.y, land.terrain_height(x, point.y).unwrap())
    };
    let outside = |point| Position::new(FIELD.cell(1), point).outdoors().unwrap();
    def.keepers.extend(dice.chance(0.15).then(|| (outside(on_land(site)).cell, KEEPER)));

    let house = dice.chance(0.3).then(|| Frame::new(on_land(site) + Vec3::Z * dice.pick(&[0.0, 0.1]), dice.heading()));
    def.rooms = house.map_or(Vec::new(), |frame| rooms(dice, frame, 2, true));
    let mut spots = spots_in(dice, &def.rooms);
    let mut block = Block::new(def).unwrap();
    if let Some(frame) = house {
        let mut shell = cuboid([-3.0, 0.0, 0.0], [3.0, 12.0, 5.0]);
        shell.remove(2);
        let mut building = Building::new(Model::new(Mesh::surface(&shell).unwrap()).unwrap(), frame);
        building.entrances.push(Entrance { room: 0x100, portal: 0 });
        block.add_building(building).unwrap();
    }
    for _ in 0..dice.pick(&[1, 3, 6, 12]) {
        let at = on_land(site + dice.level(7.0));
        let (model, frame) = object(dice, at);
        block.add_object(model, frame).unwrap();
        spots.push(outside(at + Vec3::Z * dice.within(0.0..2.0)));
    }
    spots.extend((0..12).map(|_| outside(on_land(site + dice.level(7.0)) + Vec3::Z * 0.05)));
    (world_of([block, Block::new(east).unwrap()]), spots)
}
