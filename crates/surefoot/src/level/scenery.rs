//! Trees, bushes and rocks, worked out from the terrain (W13).

use std::sync::Arc;

use super::terrain::mix;
use super::{Block, Model, Terrain};
use crate::math::{BLOCK_SIZE, CELL_SIZE, CellId, Frame, Quat, Sphere, Vec3};

/// The bases of the hashes for one entry, to which its number is added (W13.2).
const PRESENCE: u32 = 23399;
const SPREAD: [u32; 2] = [45773, 72719];
const HEADING: u32 = 63127;
const SCALE: u32 = 32593;

/// One kind of thing that may stand near a terrain vertex (D9.1, W13.4).
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct SceneEntry {
    /// The id of its model.
    pub model: u32,
    /// Its frame relative to the vertex, before it is scattered.
    pub base: Frame,
    /// The chance that it is there at all.
    pub frequency: f32,
    /// How far it is scattered in x and in y.
    pub spread: [f32; 2],
    /// Its least and greatest scale.
    pub scale: [f32; 2],
    /// How far it may be turned, in degrees.
    pub greatest_turn: f32,
    /// The least and greatest normal z of the ground that it stands on.
    pub slope: [f32; 2],
    /// Whether it faces uphill.
    pub aligned: bool,
    /// Whether it is the server's to make, and so no scenery.
    pub server_side: bool,
}

/// The tables that scenery is worked out from, for [`Block::add_scenery`].
pub trait ScenerySource {
    /// Why a record could not be read.
    type Error;

    /// The ids of the scenes for a terrain type and scene slot; empty if there are none (W13.3).
    fn scene_ids(&self, terrain_type: u8, slot: u8) -> &[u32];

    /// A scene's entries, or `None` if it is missing.
    fn scene(&self, id: u32) -> Result<Option<Arc<[SceneEntry]>>, Self::Error>;

    /// A model, or `None` if there is no such object (W11.1). Only those that are wanted are asked for.
    fn model(&self, id: u32) -> Result<Option<Arc<Model>>, Self::Error>;
}

/// The pseudo-random choices made at one terrain vertex (W13.2).
#[derive(Clone, Copy)]
struct Vertex {
    grid: (i32, i32),
    place: Vec3,
}

impl Vertex {
    fn fraction(self, a: u32, b: u32) -> f64 {
        f64::from(mix(a, b, self.grid)) / 4_294_967_296.0
    }

    fn pick(self) -> f64 {
        self.fraction(0x2A7F_2B89, 0x7F8C_DA01)
    }

    fn quarter(self) -> f64 {
        self.fraction(0x6F7B_D965_u32.wrapping_neg(), 0x17FC_EDFD_u32.wrapping_neg())
    }

    fn draw(self, base: u32, number: u32) -> f64 {
        let seed = base.wrapping_add(number).wrapping_neg();
        self.fraction(seed.wrapping_mul(0x5111_BFEF), seed.wrapping_mul(0x7089_2FB7))
    }

    /// Whether an entry is there, and where it is scattered to (steps 1 to 3 of W13.4).
    fn scatter(self, entry: &SceneEntry, number: u32) -> Option<Vec3> {
        let is_there = self.draw(PRESENCE, number) < f64::from(entry.frequency) && !entry.server_side;
        let [x, y] = [0, 1].map(|axis| {
            let spread = if entry.spread[axis] > 0.0 { f64::from(entry.spread[axis]) } else { 0.0 };
            (entry.base.origin.widen()[axis] + self.draw(SPREAD[axis], number) * spread) as f32
        });
        let [x, y] = [[x, y], [-y, x], [-x, -y], [y, -x]][(self.quarter() * 4.0) as usize];
        is_there.then(|| Vec3::new(x, y, 0.0) + self.place)
    }

    /// Which way it faces (W13.6).
    fn rotation(self, entry: &SceneEntry, number: u32, normal: Vec3) -> Quat {
        let base = entry.base.as_stored().rotation;
        if entry.aligned {
            base.with_heading((-normal).heading())
        } else if entry.greatest_turn > 0.0 {
            base.with_heading((self.draw(HEADING, number) * f64::from(entry.greatest_turn)) as f32)
        } else {
            base
        }
    }

    /// How large it is (W13.8).
    fn scale(self, entry: &SceneEntry, number: u32) -> f32 {
        let [least, greatest] = entry.scale.map(f64::from);
        let growth = if least == greatest { 1.0 } else { libm::pow(greatest / least, self.draw(SCALE, number)) };
        (least * growth) as f32
    }
}

impl Block {
    /// Adds the scenery that the game works out from the block's terrain. Add the buildings first: it avoids them.
    pub fn add_scenery<S: ScenerySource>(&mut self, source: &S) -> Result<(), S::Error> {
        let Some(terrain) = self.terrain.clone() else { return Ok(()) };
        let (gx, gy) = self.id().grid();
        for (i, j) in (0..81).map(|vertex| (vertex / 9, vertex % 9)) {
            let place = Vec3::new(i as f32, j as f32, 0.0) * CELL_SIZE;
            let vertex = Vertex { grid: (gx + i as i32, gy + j as i32), place };
            let ids = source.scene_ids(terrain.terrain_type(i, j), (terrain.words[i][j] >> 11) as u8);
            let Some(&id) = ids.get((ids.len() as f64 * vertex.pick()) as usize).filter(|&&id| id != 0) else {
                continue;
            };
            for (entry, number) in source.scene(id)?.unwrap_or_default().iter().zip(0..) {
                let Some((cell, frame)) = self.plant(&terrain, vertex, entry, number) else { continue };
                let scale = vertex.scale(entry, number);
                if let Some(model) = source.model(entry.model)?
                    && is_within_block(&model, &frame)
                    && (1e-4..=1e4).contains(&scale)
                {
                    // The one refusal left is of a model that nothing can hit, which may be left out (W12.4).
                    self.add_fixed(cell, model, frame, scale).ok();
                }
            }
        }
        Ok(())
    }

    /// Steps 1 to 9 of W13.4: where an entry stands, unless it is rejected.
    fn plant(&self, terrain: &Terrain, vertex: Vertex, entry: &SceneEntry, number: u32) -> Option<(CellId, Frame)> {
        let point = vertex.scatter(entry, number).filter(|&point| is_clear(Sphere::new(point, 0.0)))?;
        let cell = self.land_cell_of(point).ok().filter(|&cell| self.building(cell).is_none())?;
        let ground = self.triangle(cell, point)?;
        let normal = ground.plane.normal;
        let suits = !is_on_road(terrain, cell, point) && (entry.slope[0]..=entry.slope[1]).contains(&normal.z);
        let origin = Vec3 { z: ground.height_at(point), ..point };
        suits.then(|| (cell, Frame { origin, rotation: vertex.rotation(entry, number, normal) }))
    }
}

/// Whether a point is on a road, where nothing grows (W13.5).
fn is_on_road(terrain: &Terrain, cell: CellId, point: Vec3) -> bool {
    let (cx, cy) = cell.column_and_row();
    let Vec3 { x: u, y: v, .. } = point - cell.corner();
    let (west, east, south, north) = (u < 5.0, u > 19.0, v < 5.0, v > 19.0);
    // The bits are NE, NW, SE, SW.
    match Terrain::corners_where(cx as usize, cy as usize, |i, j| terrain.words[i][j] & 3 != 0) {
        0b0000 => false,
        0b0001 => u + v < 5.0,
        0b0010 => u - v > 19.0,
        0b0100 => v - u > 19.0,
        0b1000 => u + v > 43.0,
        0b0101 => west,
        0b1010 => east,
        0b0011 => south,
        0b1100 => north,
        0b1001 => (u - v).abs() < 5.0,
        0b0110 => (u + v - 24.0).abs() < 5.0,
        0b1110 => east || north,
        0b1101 => west || north,
        0b1011 => east || south,
        0b0111 => west || south,
        _ => true,
    }
}

fn is_clear(Sphere { centre, radius }: Sphere) -> bool {
    [centre.x, centre.y].iter().all(|along| (radius..BLOCK_SIZE - radius).contains(along))
}

/// W13.7. A model that fits none of its first three rows is not solid.
fn is_within_block(model: &Model, frame: &Frame) -> bool {
    let def = model.def();
    let clears = |centre, radius| is_clear(Sphere::new(frame.place(centre), radius));
    if model.has_mesh() || def.cylinders.is_empty() {
        clears(def.sorting_sphere.centre, def.sorting_sphere.radius)
    } else {
        def.cylinders.iter().all(|cylinder| clears(cylinder.base, cylinder.radius))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hashes_give_the_check_values_of_w13_9() {
        let vertex = Vertex { grid: (1352, 1440), place: Vec3::ZERO };
        let draws = [PRESENCE, SPREAD[0], SPREAD[1], HEADING, SCALE].map(|base| vertex.draw(base, 0));
        let bits = |fraction: f64| (fraction * 4_294_967_296.0) as u32;
        assert_eq!([vertex.pick(), vertex.quarter()].map(bits), [0x4B26_1039, 0xAA2A_023B]);
        assert_eq!(draws.map(bits), [0x16DC_1C97, 0x3666_E6AD, 0x0A36_D47F, 0x6DF7_4D47, 0xE9BE_0C51]);
    }

    #[test]
    fn the_worked_example_of_w13_9_stands_where_it_should() {
        let vertex = Vertex { grid: (1355, 1443), place: Vec3::new(72.0, 72.0, 0.0) };
        let entry = SceneEntry {
            base: Frame::new([1.0, 2.0, 0.0], 0.0),
            frequency: 0.7176,
            spread: [20.0; 2],
            scale: [0.5, 2.0],
            greatest_turn: 360.0,
            ..SceneEntry::default()
        };
        assert!((vertex.scatter(&entry, 2).unwrap() - Vec3::new(52.0826, 63.9105, 0.0)).length() < 1e-3);
        assert!((vertex.rotation(&entry, 2, Vec3::Z).heading() - 358.272).abs() < 1e-3);
        assert!((vertex.scale(&entry, 2) - 1.03358).abs() < 1e-5);
        assert_eq!(vertex.scatter(&SceneEntry { frequency: 0.7175, ..entry }, 2), None);
    }
}
