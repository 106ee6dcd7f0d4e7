//! The inserts of a walker's sub-step: the move, the descent and the clearance test.

use super::reach::Shape;
use super::{Walk, given};
use crate::level::Triangle;
use crate::math::{BodyId, EPSILON, Footprint, Sphere, Vec3};
use crate::observe::Verdict;
use crate::shape::{Facing, Near, Rest};
use crate::sweep::probe::{Limb, Stance};
use crate::sweep::slide::slide_along_crease;
use crate::sweep::terrain::spend_on_terrain;
use crate::sweep::tree::Owner;
use crate::sweep::{Contact, Occupants, Traits};

/// What stops a move.
enum Obstruction {
    /// The foot has hit a polygon, and tries to step up.
    Foot(Vec3),
    Head(Vec3),
    Creature(Vec3, BodyId),
}

impl<'a, O: Occupants> Walk<'a, '_, O> {
    /// The terrain under the probe, if its cell has any.
    #[inline(always)]
    fn triangle(&self) -> Option<Option<Triangle>> {
        let Some(square) = self.reach.square() else { return Some(None) };
        let (cell, point) = (self.probe.cell(), self.probe.low_point);
        given(cell.inside().holds(Footprint::around(point, 0.0)))?;
        Some(Some(square.triangle(cell.corner(), point)))
    }

    /// H3.3: the lift that the terrain asks for, if any.
    #[inline(always)]
    fn stand_on(&mut self, triangle: Option<Triangle>) -> Option<Option<f32>> {
        let Some(triangle) = triangle else { return Some(None) };
        let gap = triangle.gap(self.probe.foot(), self.mover.foot.radius);
        if gap > EPSILON {
            return Some(None);
        }
        given(triangle.plane.normal.z >= self.floor_limit)?;
        self.contact = Some(triangle.as_contact(self.probe.cell()));
        Some((gap < -EPSILON).then(|| -gap / triangle.plane.normal.z))
    }

    #[inline(always)]
    fn lift(&mut self, by: Vec3) -> Option<()> {
        self.probe.shift(by);
        given(self.reach.covers(&self.probe))
    }

    #[inline(always)]
    fn check_cells(&self) -> Option<()> {
        given(self.reach.is_listed_as_before(self.scene, self.mover, &self.scratch.cells, &self.probe))
    }

    #[inline(always)]
    fn local(&self, owner: &Owner, limb: Limb, sphere: Sphere) -> Sphere {
        owner.localize(&self.probe.pose, limb, sphere.radius)
    }

    /// H9.1 and H10.1.
    #[inline(always)]
    fn touching(&self, shape: &Shape) -> Option<Limb> {
        let touches = |limb, radius| match shape {
            Shape::Sphere { sphere, .. } => {
                let inner = sphere.radius + self.mover.foot.radius - EPSILON;
                (self.probe.centre(limb) - sphere.centre).length_squared() <= inner * inner
            }
            Shape::Cylinder(post) => post.is_touched(self.probe.centre(limb), radius),
            Shape::Tree { .. } => false,
        };
        if touches(Limb::Foot, self.mover.foot.radius) {
            return Some(Limb::Foot);
        }
        self.mover.head.filter(|head| touches(Limb::Head, head.radius)).map(|_| Limb::Head)
    }

    /// The insert of S3.4, to OK or Collided. Three tries are within its budget, whichever cells object.
    #[inline(always)]
    pub(super) fn move_in(&mut self) -> Option<Verdict> {
        for tries in 0..3 {
            if let Some(lift) = self.stand_on(self.triangle()?)? {
                self.lift(Vec3::up(lift))?;
                continue;
            }
            if tries > 0 {
                self.check_cells()?;
            }
            if self.reach.shapes.is_empty() {
                return Some(Verdict::Ok);
            }
            let Some(obstruction) = self.first_obstruction()? else { return Some(Verdict::Ok) };
            if self.slide_off(obstruction)? == Verdict::Collided {
                return Some(Verdict::Collided);
            }
        }
        None
    }

    /// H7.6 and H9.2.
    #[inline(always)]
    fn first_obstruction(&self) -> Option<Option<Obstruction>> {
        for shape in &self.reach.shapes {
            match shape {
                Shape::Tree { near, .. } if near.is_empty() => {}
                Shape::Tree { owner, near, .. } => {
                    let foot = self.local(owner, Limb::Foot, self.mover.foot);
                    let motion = || foot.centre - owner.localize(&self.accepted.pose, Limb::Foot, 0.0).centre;
                    match near.facing(foot, motion) {
                        Some(Facing::Hit(polygon)) => return Some(Some(Obstruction::Foot(owner.normal_of(&polygon)))),
                        graze => given(graze.is_none())?,
                    }
                    let Some(head) = self.mover.head else { continue };
                    match near.facing(self.local(owner, Limb::Head, head), motion) {
                        Some(Facing::Hit(polygon)) => return Some(Some(Obstruction::Head(owner.normal_of(&polygon)))),
                        graze => given(graze.is_none())?,
                    }
                }
                round => {
                    let Some(limb) = self.touching(round) else { continue };
                    let (&Shape::Sphere { sphere, creature: Some(body) }, Limb::Foot) = (round, limb) else {
                        return None;
                    };
                    let reach = sphere.radius + self.mover.foot.radius - EPSILON + EPSILON;
                    given(self.mover.step_up < reach - (self.probe.foot() - sphere.centre).z)?;
                    return Some(Some(Obstruction::Creature(
                        (self.accepted.foot() - sphere.centre).normalized()?,
                        body,
                    )));
                }
            }
        }
        Some(None)
    }

    /// S7.5 and H8.1.
    #[inline(always)]
    fn slide_off(&mut self, obstruction: Obstruction) -> Option<Verdict> {
        let normal = match obstruction {
            Obstruction::Head(normal) => normal,
            Obstruction::Foot(normal) => {
                // With nothing to lift it, a step up finds no ground or else the same wall.
                given(self.reach.shapes.iter().all(|shape| !self.could_lift(shape)))?;
                (self.probe, self.contact) = (Stance::at(self.probe.pose), None);
                normal
            }
            Obstruction::Creature(normal, body) => {
                if !self.scratch.touched.contains(&body.slot) {
                    self.scratch.touched.push(body.slot);
                }
                normal
            }
        };
        self.collision_normal = Some(normal.normalized()?);
        let ground = self.contact.take().unwrap_or(self.ground).plane.normal;
        let travel = Vec3::ZERO + self.probe.foot() - self.accepted.foot();
        slide_along_crease(&mut self.probe, travel, normal, ground)
    }

    #[inline(always)]
    fn could_lift(&self, shape: &Shape) -> bool {
        match shape {
            Shape::Tree { owner, near, .. } => {
                !near.is_empty()
                    && !near.offers_no_rest(
                        self.local(owner, Limb::Foot, self.mover.foot),
                        owner.up(),
                        self.floor_limit,
                    )
            }
            round => self.touching(round).is_some(),
        }
    }

    /// S7.1, for a descent that holds at the first try. Five passes are within its budget.
    #[inline(always)]
    pub(super) fn settle(&mut self, drop: f32) -> Option<()> {
        self.probe.shift(Vec3::up(-drop));
        let (mut reserve, mut is_supported, mut triangle) = (1.0, true, self.triangle()?);
        'passes: for _ in 0..5 {
            if let Some(lift) = self.stand_on(triangle)? {
                reserve = spend_on_terrain(reserve, lift, drop).filter(|left| !left.is_nan())?;
                self.lift(Vec3::up(lift))?;
                continue;
            }
            for place in 0..=self.reach.shapes.len() {
                if place == self.reach.own_shapes {
                    self.check_cells()?;
                }
                match self.reach.shapes.get(place) {
                    None | Some(Shape::Sphere { creature: Some(_), .. }) => {}
                    Some(Shape::Tree { near, .. }) if near.is_empty() => {}
                    Some(&Shape::Tree { owner, near, .. }) => {
                        let foot = self.local(&owner, Limb::Foot, self.mover.foot);
                        if let Some(rest) = self.rest_on(&owner, near, foot, drop, reserve) {
                            is_supported = self.take_rest(&owner, foot, &rest)?;
                            (reserve, triangle) = (rest.reserve, self.triangle()?);
                            continue 'passes;
                        }
                    }
                    Some(round) => given(self.touching(round).is_none())?,
                }
            }
            given(self.contact?.plane.normal.z >= self.floor_limit && is_supported)?;
            return given(self.reach.shapes.iter().all(|shape| self.is_clear_of(shape)));
        }
        None
    }

    #[inline(always)]
    fn rest_on(&self, owner: &Owner, near: Near<'a>, foot: Sphere, drop: f32, reserve: f32) -> Option<Rest<'a>> {
        let (up, fallen) = (owner.up(), drop * reserve / owner.scale);
        // A sphere that is moved out of what was gathered is given up on afterwards.
        near.resting(foot, (up * -fallen, up), (self.floor_limit, reserve), |_| near)
    }

    /// H7.4. Returns whether enough of the foot is over the polygon (S8.1).
    #[inline(always)]
    fn take_rest(&mut self, owner: &Owner, foot: Sphere, rest: &Rest) -> Option<bool> {
        self.lift(owner.displacement(rest.centre - foot.centre))?;
        let cell = self.probe.cell();
        self.contact = Some(Contact { plane: owner.plane_of(&rest.polygon, cell.block()), cell, water: false });
        let half = Sphere::new(rest.centre, foot.radius / 2.0);
        Some(!self.mover.is(Traits::EDGE_SLIDES) || rest.polygon.touches_footprint(half, owner.up()))
    }

    /// H7.2.
    #[inline(always)]
    fn is_clear_of(&self, shape: &Shape) -> bool {
        let Shape::Tree { owner, near, trusts_centre } = shape else { return self.touching(shape).is_none() };
        let is_clear = |limb, sphere| near.in_solid(self.local(owner, limb, sphere), *trusts_centre).is_continue();
        is_clear(Limb::Foot, self.mover.foot) && self.mover.head.is_none_or(|head| is_clear(Limb::Head, head))
    }
}
