//! Colliding with a tree of polygons, in each of its modes (H7).

use crate::math::{Sphere, Vec3};
use crate::observe::Fact;
use crate::shape::{Descent, Facing, Mesh, Polygon, PushOut};
use crate::sweep::placed_mesh::PlacedMesh;
use crate::sweep::probe::Limb;
use crate::sweep::{Occupants, Strategy, Sweep, Traits};
use crate::verdict::{Mode, Verdict};

/// The polygon last rested on, with the foot as it lay in the mesh's space (H7.4).
#[derive(Clone, Copy)]
pub(in crate::sweep) struct Support<'a> {
    pub placed: PlacedMesh<'a>,
    pub polygon: Polygon<'a>,
    pub sphere: Sphere,
    pub up: Vec3,
}

/// A graze, to be acted on once every cell has answered OK (H7.6).
#[derive(Clone, Copy)]
pub(in crate::sweep) struct BackFace {
    pub limb: Limb,
    pub direction: Vec3,
}

impl<'a, O: Occupants, S: Strategy> Sweep<'a, O, S> {
    #[inline]
    pub(in crate::sweep) fn local_foot(&self, placed: &PlacedMesh) -> Sphere {
        placed.localize(&self.probe.pose, Limb::Foot, self.mover.foot.radius)
    }

    #[inline]
    fn local_head(&self, placed: &PlacedMesh) -> Option<Sphere> {
        self.mover.head.map(|head| placed.localize(&self.probe.pose, Limb::Head, head.radius))
    }

    #[inline]
    fn local_start(&self, placed: &PlacedMesh) -> Sphere {
        placed.localize(&self.accepted.pose, Limb::Foot, self.mover.foot.radius)
    }

    /// A part or a shell is passed over if both spheres miss its root (H11.1).
    pub(in crate::sweep) fn test_part(&mut self, placed: &PlacedMesh<'a>, mode: Mode) -> Verdict {
        let is_near = |sphere| placed.mesh.is_near(sphere);
        let foot = self.local_foot(placed);
        if is_near(foot) || self.local_head(placed).is_some_and(is_near) {
            self.test_tree_with(placed, mode, foot)
        } else {
            Verdict::Ok
        }
    }

    #[inline(always)]
    pub(in crate::sweep) fn test_tree(&mut self, placed: &PlacedMesh<'a>, mode: Mode) -> Verdict {
        self.test_tree_with(placed, mode, self.local_foot(placed))
    }

    #[inline(always)]
    fn test_tree_with(&mut self, placed: &PlacedMesh<'a>, mode: Mode, foot: Sphere) -> Verdict {
        match mode {
            Mode::PushOut => self.push_out_of_tree(placed, foot),
            Mode::Overlap => self.overlap_tree(placed, foot),
            Mode::Sounding => {
                let ground = self.strategy.ground(placed.mesh, foot, placed.up(), self.allowance);
                self.note_tree(placed, mode, ground.map(Facing::Hit), None);
                if ground.is_some() { Verdict::Collided } else { Verdict::Ok }
            }
            Mode::Settling => {
                let fallen = self.settling.unwrap_or(0.0) * self.reserve / placed.scale;
                self.rest_on_tree(placed, mode, foot, placed.up() * -fallen)
            }
            Mode::Landing => self.rest_on_tree(placed, mode, foot, foot.centre - self.local_start(placed).centre),
            Mode::Grounded => self.walk_into_tree(placed, foot),
            Mode::Airborne => self.fly_into_tree(placed, foot),
            Mode::Clipped => self.clip_to_tree(placed, foot),
        }
    }

    #[inline]
    fn note_tree(&mut self, placed: &PlacedMesh, mode: Mode, foot: Option<Facing>, head: Option<Facing>) {
        self.note(|sweep| {
            let describe = |facing| placed.describe(facing, sweep.probe.cell().block());
            Fact::Tree {
                obstacle: placed.name,
                part: placed.part,
                mode,
                purpose: sweep.purpose,
                in_contact: sweep.in_contact(),
                landing_armed: sweep.landing.is_some(),
                foot: foot.map(describe),
                head: head.map(describe),
            }
        });
    }

    /// A shell is solid right through, but a body in its doorway or rooms is not buried in it (H6.6).
    #[inline]
    fn trusts_centre(&self) -> bool {
        !(self.testing_shell && self.scratch.cells.reaches_indoors())
    }

    /// Refuses any overlap (H7.2).
    ///
    /// Also in `fast::grounded`: `Walker::have_clearance`.
    fn overlap_tree(&mut self, placed: &PlacedMesh<'a>, foot: Sphere) -> Verdict {
        let (mesh, trusts_centre) = (placed.mesh, self.trusts_centre());
        let in_solid = |sphere| self.strategy.in_solid(mesh, sphere, trusts_centre).break_value();
        let by_foot = in_solid(foot);
        let by_head = if by_foot.is_some() { None } else { self.local_head(placed).and_then(in_solid) };
        self.note_tree(placed, Mode::Overlap, by_foot.flatten().map(Facing::Hit), by_head.flatten().map(Facing::Hit));
        if by_foot.or(by_head).is_some() { Verdict::Collided } else { Verdict::Ok }
    }

    /// Backs the foot along its motion onto a floor, in a step or a landing (H7.4, H7.5).
    ///
    /// Also in `fast::grounded`: `Walker::settle`.
    fn rest_on_tree(&mut self, placed: &PlacedMesh<'a>, mode: Mode, foot: Sphere, motion: Vec3) -> Verdict {
        let up = placed.up();
        let descent = Descent { motion, up, allowance: self.allowance, reserve: self.reserve };
        let rest = self.strategy.resting(placed.mesh, foot, descent);
        self.note_tree(placed, mode, rest.map(|rest| Facing::Hit(rest.polygon)), None);
        let Some(rest) = rest else { return Verdict::Ok };
        self.reserve = rest.reserve;
        self.probe.shift(placed.displacement(rest.centre - foot.centre));

        self.set_contact_here(placed.plane_of(&rest.polygon, self.probe.cell().block()), false, "H7.4");
        let sphere = Sphere { centre: rest.centre, ..foot };
        self.support = Some(Support { placed: *placed, polygon: rest.polygon, sphere, up });
        Verdict::Adjusted
    }

    /// The facing query for the foot and, unless `is_final` says its answer will do, for the head.
    #[inline]
    fn face_tree(
        &mut self,
        placed: &PlacedMesh<'a>,
        mode: Mode,
        foot: Sphere,
        is_final: impl Fn(Facing) -> bool,
    ) -> (Option<Facing<'a>>, Option<Facing<'a>>) {
        let motion = || foot.centre - self.local_start(placed).centre;
        let facing = |sphere| self.strategy.facing(placed.mesh, sphere, motion);
        let by_foot = facing(foot);
        let head = if by_foot.is_some_and(is_final) { None } else { self.local_head(placed) };
        let by_head = head.and_then(facing);
        self.note_tree(placed, mode, by_foot, by_head);
        (by_foot, by_head)
    }

    /// A walker steps onto what its foot hits, and slides along what its head hits (H7.6).
    ///
    /// Also in `fast::grounded`: `Walker::face`.
    fn walk_into_tree(&mut self, placed: &PlacedMesh<'a>, foot: Sphere) -> Verdict {
        let (limb, grazed) = match self.face_tree(placed, Mode::Grounded, foot, |met| matches!(met, Facing::Hit(_))) {
            (Some(Facing::Hit(polygon)), _) => return self.step_up_or_slide(placed.normal_of(&polygon)),
            (_, Some(Facing::Hit(polygon))) => return self.slide(Limb::Foot, placed.normal_of(&polygon)),
            (_, Some(Facing::Graze(polygon))) => (Limb::Head, polygon),
            (Some(Facing::Graze(polygon)), None) if self.mover.head.is_some() => (Limb::Foot, polygon),
            _ => return Verdict::Ok,
        };
        self.back_face = Some(BackFace { limb, direction: -placed.normal_of(&grazed) });
        Verdict::Ok
    }

    /// In the air, the foot arms a landing and the head is stopped (H7.7).
    fn fly_into_tree(&mut self, placed: &PlacedMesh<'a>, foot: Sphere) -> Verdict {
        match self.face_tree(placed, Mode::Airborne, foot, |_| true) {
            (Some(met), _) => self.arm_landing(placed.normal_of(&met.polygon())),
            (None, Some(met)) => {
                self.record(placed.normal_of(&met.polygon()), "H7.7");
                Verdict::Collided
            }
            (None, None) => Verdict::Ok,
        }
    }

    /// A missile stops at its first touch, and a viewer at the exact point of it (H7.8).
    fn clip_to_tree(&mut self, placed: &PlacedMesh<'a>, foot: Sphere) -> Verdict {
        let start = self.local_start(placed);
        let motion = foot.centre - start.centre;
        let met = placed.mesh.facing(foot, motion);
        self.note_tree(placed, Mode::Clipped, met, None);
        let Some(polygon) = met.map(Facing::polygon) else { return Verdict::Ok };
        if !self.mover.is(Traits::VIEWER) {
            self.record(placed.normal_of(&polygon), "H7.8");
            return Verdict::Collided;
        }
        let Some(free) = last_free_time(placed.mesh, polygon, start, motion) else { return Verdict::Collided };
        self.record(placed.normal_of(&polygon), "H7.8");
        self.probe.shift(placed.displacement(start.centre.plus_scaled(motion, free) - foot.centre));
        Verdict::Adjusted
    }

    /// Pushes a body that is being placed out of the polygons, one at a time (H7.9).
    fn push_out_of_tree(&mut self, placed: &PlacedMesh<'a>, foot: Sphere) -> Verdict {
        let trusts_centre = self.trusts_centre();
        let mut spheres = [Some(foot), self.local_head(placed)];
        let mut query = PushOut { working_radius: foot.radius, named: None, buried: false };
        for round in 0..20 {
            query.buried = false;
            let mut present = spheres.into_iter().flatten();
            let Some(stuck) = present.find(|&sphere| placed.mesh.push_out(sphere, trusts_centre, &mut query)) else {
                let (true, Some(moved)) = (round > 0, spheres[0]) else { return Verdict::Ok };
                self.probe.shift(placed.transform.axes.rotate(moved.centre - foot.centre));
                return Verdict::Adjusted;
            };
            let Some(polygon) = query.named.take() else {
                query.working_radius *= 2.0;
                continue;
            };
            self.note_tree(placed, Mode::PushOut, Some(Facing::Hit(polygon)), None);
            // A centre in the open keeps its side of the polygon, and a buried one changes sides.
            let height = polygon.plane.height(stuck.centre);
            let ends_in_front = !trusts_centre || (height > 0.0) != query.buried;
            let distance = if ends_in_front { query.working_radius } else { -query.working_radius } - height;
            spheres.iter_mut().flatten().for_each(|sphere| sphere.centre += polygon.plane.normal * distance);
            query.working_radius = foot.radius;
        }
        Verdict::Collided
    }
}

/// The exact clip of H7.8: first by the planes of the polygons hit, and then by halving.
fn last_free_time<'a>(mesh: &'a Mesh, mut named: Polygon<'a>, start: Sphere, motion: Vec3) -> Option<f64> {
    const TRIES: u32 = 15;
    let hit_at = |time| match mesh.facing(Sphere { centre: start.centre.plus_scaled(motion, time), ..start }, motion) {
        Some(Facing::Hit(polygon)) => Some(polygon),
        _ => None,
    };
    let (mut free, mut blocked, mut tries) = (0.0, 1.0, 0);
    loop {
        let time = named.time_of_touch(start, motion);
        if time == 1.0 {
            break;
        }
        let Some(polygon) = hit_at(time) else {
            free = time;
            break;
        };
        (blocked, named, tries) = (time, polygon, tries + 1);
        if tries == TRIES {
            return None;
        }
    }
    for _ in tries..TRIES {
        let middle = (free + blocked) / 2.0;
        *(if hit_at(middle).is_some() { &mut blocked } else { &mut free }) = middle;
        if blocked - free < 0.02 {
            break;
        }
    }
    Some(free)
}
