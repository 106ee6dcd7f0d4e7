//! What changes from frame to frame: the bodies, and the marks that show the state of one.

use std::f32::consts::{PI, TAU};

use surefoot::geometry::Sphere;
use surefoot::{BlockId, BodyRef, Plane, Position, Presence, Vec3};
use surefoot_lab::explain::{Passage, Story};
use surefoot_lab::polygons;

use crate::clip;
use crate::moment::Moment;
use crate::palette::{self, Colour};
use crate::report::Mark;
use crate::scene::{Layer, Vertex, fan};

/// An arrow shows where its velocity leads in this many seconds.
const VELOCITY_SECONDS: f32 = 0.25;
/// How far a cell's outline stands clear of the polygons' own edges.
const CLEAR: f32 = 0.02;
/// Bodies further than this from the focus are not drawn.
const BODY_RANGE: f32 = 200.0;

#[derive(Clone, Copy, PartialEq)]
pub enum Overlay {
    Spheres,
    Contact,
    Sliding,
    Velocity,
    Cell,
    Trail,
}

impl Overlay {
    pub const ALL: [(Self, &str, Colour); 6] = [
        (Self::Spheres, "spheres", palette::BODY),
        (Self::Contact, "contact plane", palette::CONTACT),
        (Self::Sliding, "sliding normal", palette::SLIDING),
        (Self::Velocity, "velocity", palette::VELOCITY),
        (Self::Cell, "cell and portals", palette::PORTAL),
        (Self::Trail, "trail", palette::TRAIL),
    ];
}

/// Which overlays are on, in the order of `Overlay::ALL`.
pub type Shown = [bool; Overlay::ALL.len()];

/// A line that is drawn over the picture, through walls.
pub struct Stroke {
    pub ends: [Vec3; 2],
    pub colour: Colour,
    pub width: f32,
}

/// All in the space of the landblock `origin`.
pub struct Sketch {
    origin: BlockId,
    pub solid: Layer,
    /// Translucent triangles.
    pub glass: Vec<Vertex>,
    pub strokes: Vec<Stroke>,
    pub labels: Vec<(Vec3, String, Colour)>,
}

impl Sketch {
    pub fn new(moment: &Moment, shown: Shown) -> Self {
        let (focus, is_on) = (moment.focus, |overlay: Overlay| shown[overlay as usize]);
        let (solid, glass, strokes, labels) = Default::default();
        let mut sketch = Self { origin: focus.cell.block(), solid, glass, strokes, labels };
        let others = moment.world.bodies_within(focus, BODY_RANGE);
        for other in others.filter(|other| moment.body.is_none_or(|body| body.id() != other.id())) {
            sketch.other_body(other, moment);
        }
        if is_on(Overlay::Cell) {
            sketch.cell(moment);
        }
        if is_on(Overlay::Trail) {
            let points: Vec<_> = moment.trail.iter().chain([&focus]).map(|at| sketch.point(at)).collect();
            points.windows(2).for_each(|pair| sketch.line(pair[0], pair[1], palette::TRAIL, 2.0));
        }
        let Some(body) = moment.body else { return sketch };
        let spheres = spheres(body, &focus, focus.origin);
        let centre = spheres.first().map_or(focus.origin, |foot| foot.centre);
        if !is_round(body) {
            sketch.other_body(body, moment);
        }
        if let Some(plane) = contact_plane(body).filter(|_| is_on(Overlay::Contact)) {
            let square = clip::square(&plane, centre, 0.6);
            sketch.patch(&square, plane.normal, palette::CONTACT, 60, 1.5);
            sketch.arrow((square[0] + square[2]) / 2.0, plane.normal * 0.6, palette::CONTACT);
        }
        if is_on(Overlay::Spheres) {
            spheres.iter().for_each(|sphere| sketch.ball(sphere, palette::BODY, 120));
            if let Some(head) = spheres.last() {
                sketch.ring(head, Vec3::X, Vec3::Y, palette::BODY);
                sketch.arrow(head.centre, focus.rotation.rotate(Vec3::Y) * head.radius, palette::BODY);
            }
        }
        if let Some(normal) = body.sliding_normal().filter(|_| is_on(Overlay::Sliding)) {
            sketch.arrow(centre, normal, palette::SLIDING);
        }
        if is_on(Overlay::Velocity) {
            sketch.arrow(centre, body.achieved_velocity() * VELOCITY_SECONDS, palette::VELOCITY);
        }
        sketch
    }

    /// Lights what is at fault in a tick; or, in one sub-step, where the body was tried and what it met.
    pub fn explain(&mut self, moment: &Moment, story: &Story, passage: Option<&Passage>) {
        if let Some((passage, probe)) = passage.and_then(|passage| Some((passage, passage.probe?))) {
            passage.lines.iter().for_each(|line| self.fault(&line.corners, probe.cell.block()));
            for sphere in moment.body.map(|body| spheres(body, &probe, self.point(&probe))).unwrap_or_default() {
                self.cage(&sphere, palette::PROBE);
            }
            if let Some(kept) = passage.kept {
                self.arrow(self.point(&probe), probe.offset_to(&kept), palette::PROBE);
            }
        } else if let Some(culprit) = &story.culprit {
            self.fault(&culprit.corners, culprit.block);
            if culprit.corners.is_empty() {
                let (world, origin) = (moment.world, self.origin);
                let all = match culprit.obstacle {
                    surefoot::observe::Obstacle::Body(id) => {
                        world.body(id).ok().map(|body| polygons::of_body(body, origin, world.rules()))
                    }
                    surefoot::observe::Obstacle::Fixed(id, _) => {
                        world.block(id).map(|block| polygons::of_block(block, origin, world.rules()))
                    }
                    _ => None,
                };
                for facet in all.iter().flatten().filter(|polygon| polygon.obstacle == culprit.obstacle) {
                    self.glass.extend(fan(&facet.corners, facet.normal, palette::FAULT, 170));
                }
            }
        }
    }

    pub fn mark(&mut self, mark: &Mark) {
        match mark {
            Mark::Face(block, corners) => self.fault(corners, *block),
            Mark::Path(points, colour) => {
                points.windows(2).for_each(|pair| self.line(self.point(&pair[0]), self.point(&pair[1]), *colour, 3.5));
            }
            Mark::Arrow(from, to, colour) => self.arrow(self.point(from), from.offset_to(to), *colour),
            Mark::Body(at, spheres, colour) => {
                for sphere in spheres {
                    let sphere = Sphere::new(self.point(at) + at.rotation.rotate(sphere.centre), sphere.radius);
                    self.ball(&sphere, *colour, 60);
                    self.cage(&sphere, *colour);
                }
            }
            Mark::Label(at, text, colour) => self.labels.push((self.point(at), text.clone(), *colour)),
        }
    }

    fn fault(&mut self, corners: &[Vec3], block: BlockId) {
        let corners: Vec<_> = corners.iter().map(|&corner| corner + self.origin.offset_to(block)).collect();
        if let Some(plane) = (corners.len() >= 3).then(|| Plane::of_polygon(&corners)).flatten() {
            self.patch(&corners, plane.normal, palette::FAULT, 170, 2.5);
        }
    }

    pub fn point(&self, position: &Position) -> Vec3 {
        position.origin + self.origin.offset_to(position.cell.block())
    }

    fn other_body(&mut self, body: BodyRef, moment: &Moment) {
        let at = body.blended(moment.share);
        if is_round(body) && body.presence() == Presence::InWorld {
            spheres(body, &at, self.point(&at)).iter().for_each(|sphere| self.ball(sphere, palette::OTHER_BODY, 220));
            return;
        }
        let lag = body.position().offset_to(&at);
        for mut polygon in polygons::of_body(body, self.origin, moment.world.rules()) {
            polygon.corners.iter_mut().for_each(|corner| *corner += lag);
            self.solid.add(&polygon.corners, polygon.normal, palette::OTHER_BODY);
            self.solid.outline(&polygon.corners, polygon.normal);
        }
    }

    fn cell(&mut self, moment: &Moment) {
        let cell = moment.focus.cell;
        let Some(block) = moment.world.block(cell.block()) else { return };
        let room = |index| block.rooms().find(|room| room.index == index);
        if let Some(here) = room(cell.index()) {
            let (space, near) = (clip::space_of(here), here.frame.origin);
            let inset: Vec<_> =
                space.iter().map(|plane| Plane::through(plane.normal * (CLEAR - plane.d), plane.normal)).collect();
            inset.iter().for_each(|plane| self.edges(&clip::face(plane, near, &inset), plane.normal, palette::CELL));
            for portal in &here.portals {
                // A portal is kept as a plane. Its outline is the part of that side which the next cell touches.
                let plane = clip::placed(here, &portal.plane);
                let beyond = portal.leads_to.and_then(room).map(clip::space_of).unwrap_or_default();
                let opening = clip::within(&clip::face(&plane, near, &space), plane.normal * -0.01, &beyond);
                self.glass.extend(fan(&opening, plane.normal, palette::PORTAL, 45));
                self.edges(&opening, plane.normal, palette::PORTAL);
            }
        } else if let Some(index) = cell.index().checked_sub(1).filter(|_| cell.is_outdoor()) {
            let corners = [(0, 0), (1, 0), (1, 1), (0, 1)].map(|(east, north)| {
                let (i, j) = (index / 8 + east, index % 8 + north);
                let height = block.terrain()?.heights[usize::from(i)][usize::from(j)];
                Some(Vec3::new(24.0 * f32::from(i), 24.0 * f32::from(j), height + CLEAR))
            });
            self.edges(&corners.into_iter().flatten().collect::<Vec<_>>(), Vec3::Z, palette::CELL);
        }
    }

    /// An outline that walls hide.
    fn edges(&mut self, corners: &[Vec3], normal: Vec3, colour: Colour) {
        let ends = clip::edges(corners).flatten().map(|end| Vertex::new(end, normal, colour, 255));
        self.solid.lines.extend(ends);
    }

    fn line(&mut self, from: Vec3, to: Vec3, colour: Colour, width: f32) {
        self.strokes.push(Stroke { ends: [from, to], colour, width });
    }

    fn patch(&mut self, corners: &[Vec3], normal: Vec3, colour: Colour, alpha: u8, width: f32) {
        let back: Vec<_> = corners.iter().rev().copied().collect();
        self.glass.extend(fan(corners, normal, colour, alpha).chain(fan(&back, -normal, colour, alpha)));
        clip::edges(corners).for_each(|[from, to]| self.line(from, to, colour, width));
    }

    fn arrow(&mut self, from: Vec3, span: Vec3, colour: Colour) {
        let Some(way) = span.normalized().filter(|_| span.length() > 0.01) else { return };
        let (tip, head) = (from + span, (span.length() / 3.0).clamp(0.0, 0.12));
        self.line(from, tip, colour, 2.5);
        for barb in clip::square(&Plane::through(tip - way * head, way), tip, head / 3.0) {
            self.line(tip, barb, colour, 2.5);
        }
    }

    fn cage(&mut self, sphere: &Sphere, colour: Colour) {
        for (a, b) in [(Vec3::X, Vec3::Y), (Vec3::Y, Vec3::Z), (Vec3::Z, Vec3::X)] {
            self.ring(sphere, a, b, colour);
        }
    }

    fn ring(&mut self, sphere: &Sphere, a: Vec3, b: Vec3, colour: Colour) {
        let points = (0..32u8).map(|step| libm::sincosf(TAU * f32::from(step) / 32.0));
        let points: Vec<_> = points.map(|(sin, cos)| sphere.centre + (a * cos + b * sin) * sphere.radius).collect();
        clip::edges(&points).for_each(|[from, to]| self.line(from, to, colour, 1.0));
    }

    fn ball(&mut self, sphere: &Sphere, colour: Colour, alpha: u8) {
        let bands: u8 = if colour == palette::OTHER_BODY { 6 } else { 14 };
        let vertex = |(side, band): (u8, u8)| {
            let [(north, east), (out, down)] =
                [side, band].map(|at| libm::sincosf(PI * f32::from(at) / f32::from(bands)));
            let normal = Vec3::new(east * out, north * out, -down);
            Vertex::new(sphere.centre + normal * sphere.radius, normal, colour, alpha)
        };
        for (i, j) in (0..2 * bands).flat_map(|side| (0..bands).map(move |band| (side, band))) {
            self.glass.extend([(i, j), (i + 1, j), (i + 1, j + 1), (i, j), (i + 1, j + 1), (i, j + 1)].map(vertex));
        }
    }
}

/// Whether others meet only its spheres (H4.4).
fn is_round(body: BodyRef) -> bool {
    let def = body.model().def();
    def.cylinders.is_empty() && def.parts.iter().all(|part| part.mesh.is_none())
}

/// A body's spheres, were it turned as `at` and its origin at `origin`.
fn spheres(body: BodyRef, at: &Position, origin: Vec3) -> Vec<Sphere> {
    let place = |sphere: &Sphere| {
        Sphere::new(origin + at.rotation.rotate(sphere.centre * body.scale()), sphere.radius * body.scale())
    };
    body.model().def().spheres.iter().map(place).collect()
}

/// The contact plane, in the space of the body's landblock. It may have been found in a neighbour's.
fn contact_plane(body: BodyRef) -> Option<Plane> {
    let (plane, at) = (body.contact_plane()?, body.position());
    let here = at.cell.block();
    let moved = |block| Plane::through(plane.normal * -plane.d + here.offset_to(block), plane.normal);
    let miss = |plane: &Plane| plane.height(at.origin).abs();
    here.neighbourhood(1).map(moved).min_by(|a, b| miss(a).total_cmp(&miss(b)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::play::tests::{CELLAR, play};
    use crate::replay::Replay;
    use crate::replay::tests::{askew, case, open};

    fn corners(sketch: &Sketch, colour: Colour) -> Vec<Vec3> {
        sketch.glass.iter().filter(|vertex| vertex.colour[..3] == colour).map(|vertex| vertex.position.into()).collect()
    }

    #[test]
    fn the_cellars_portal_is_the_stairwell_and_not_the_whole_ceiling() {
        let sketch = Sketch::new(&play(CELLAR).moment(), [true; 6]);
        let area: f32 = corners(&sketch, palette::PORTAL).chunks(3).map(clip::tests::area).sum();
        assert!((area - 1.6 * 2.9).abs() < 0.05, "{area}");
        let floor = corners(&sketch, palette::CONTACT);
        assert!(!floor.is_empty() && floor.iter().all(|corner| (corner.z - 90.95).abs() < 0.01));
    }

    #[test]
    fn the_player_is_followed_before_a_door_and_the_door_is_drawn_either_way() {
        let [player, door] = [None, Some(1)].map(|body| open(case("objects/door-shut.json"), body, None).unwrap());
        let drawn = |replay: &Replay| Sketch::new(&replay.moment(), [false; 6]).solid.triangles.len();
        assert!(player.body == 2 && drawn(&player) > 0 && drawn(&door) == drawn(&player));
    }

    #[test]
    fn with_every_overlay_off_only_the_polygon_at_fault_is_drawn() {
        let replay = open(askew(), None, Some(48)).unwrap();
        let mut sketch = Sketch::new(&replay.moment(), [false; 6]);
        assert!(sketch.glass.is_empty() && sketch.strokes.is_empty());
        sketch.explain(&replay.moment(), &replay.story, None);
        let lit = corners(&sketch, palette::FAULT);
        assert!(!lit.is_empty() && replay.story.culprit.unwrap().corners.iter().all(|corner| lit.contains(corner)));
    }
}
