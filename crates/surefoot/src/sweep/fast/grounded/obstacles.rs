//! The inserts of a walker's sub-step among trees and rounds: the move, the descent and the clearance test.

use super::floor::TerrainUnder;
use super::nearby::{Nearby, NearbyMesh, NearbyObstacle, RISE};
use super::upright::UprightProbe;
use super::{BentSubStep, SubStepResult, require};
use crate::level::CellGeometry;
use crate::math::fast::VerticalLine;
use crate::math::{EPSILON, Sphere, Vec3};
use crate::rules::is_walkable;
use crate::shape::fast::Candidates;
use crate::shape::{Descent, Facing};
use crate::sweep::collide::cylinder::CylinderObstacle;
use crate::sweep::collide::slide::along_crease;
use crate::sweep::collide::sphere::{contact_distance, touches_sphere};
use crate::sweep::collide::terrain::{Standing, spend_on_terrain};
use crate::sweep::{Contact, Mover, Scratch, Traits};
use crate::verdict::Verdict;

const FOOT: usize = 0;
const HEAD: usize = 1;

/// What to do about a touch.
#[derive(Clone, Copy)]
struct Response {
    /// Whose travel is slid.
    limb: usize,
    normal: Vec3,
    /// It first tries to step up (S7.5).
    climbs: bool,
}

pub(super) struct Walker<'a, 's, 'w> {
    nearby: &'w mut Nearby<'a, 's>,
    mover: &'w Mover,
    scratch: &'w mut Scratch,
    sub_step: &'s BentSubStep,
    probe: UprightProbe,
    ground: Option<TerrainUnder>,
    contact: Option<Contact>,
    collision_normal: Option<Vec3>,
    graze: Option<Response>,
    /// Those of the insert that have failed.
    pub attempts: u8,
}

impl<'a, 's, 'w> Walker<'a, 's, 'w> {
    #[inline(always)]
    pub fn new(nearby: &'w mut Nearby<'a, 's>, mover: &'w Mover, scratch: &'w mut Scratch) -> Self {
        let (sub_step, probe) = (nearby.sub_step, nearby.sub_step.probe);
        Self {
            nearby,
            mover,
            scratch,
            sub_step,
            probe,
            ground: None,
            contact: None,
            collision_normal: None,
            graze: None,
            attempts: 0,
        }
    }

    pub fn meets_nothing(&mut self) -> bool {
        matches!(self.first_obstruction(), Some(None)) && self.graze.is_none()
    }

    /// The insert of S5.3: three attempts, in each of which the probe's own cell may object three times (S5.1).
    #[inline(never)]
    pub fn walk(&mut self) -> Option<SubStepResult> {
        self.find_ground()?;
        let mut own_tries = 0;
        while self.attempts < 3 {
            let is_own = if let Some(lift) = self.stand() {
                self.shift(Vec3::up(lift))?;
                true
            } else if let Some((place, response)) = self.first_obstruction()? {
                let is_own = place < self.nearby.own;
                require((is_own && !response.climbs) || self.is_listed_as_before())?;
                if self.respond(response)? == Verdict::Collided {
                    break;
                }
                self.contact = None;
                is_own
            } else {
                require(self.is_listed_as_before())?;
                let Some(graze) = self.graze else { return self.keep() };
                self.respond(graze)?;
                false
            };
            own_tries += 1;
            if !is_own || own_tries == 3 {
                (self.attempts, own_tries, self.graze) = (self.attempts + 1, 0, None);
            }
        }
        self.refuse()
    }

    /// Slides along what it met (H8.1), after a step up that fails.
    #[inline(always)]
    fn respond(&mut self, Response { limb, normal, climbs }: Response) -> Option<Verdict> {
        if climbs {
            self.fail_to_step_up()?;
        }
        self.collision_normal = Some(normal.normalized()?);
        let BentSubStep { accepted, stood_on, .. } = self.sub_step;
        let travel = (Vec3::ZERO + self.probe.centre(limb)) - accepted.centre(limb);
        let Some(kept) = along_crease(travel, normal, self.contact.unwrap_or(*stood_on).plane.normal)? else {
            return Some(Verdict::Collided);
        };
        self.shift(kept - travel)?;
        let stray = self.sub_step.stray();
        require((self.probe.origin - accepted.origin).length_squared() <= 1.001 * stray * stray + 1e-6)?;
        Some(Verdict::Slid)
    }

    /// Keeps the sub-step, stepping down if it has no ground yet (S7.3).
    #[inline(always)]
    fn keep(&mut self) -> Option<SubStepResult> {
        if self.contact.is_none() {
            self.settle()?;
        }
        let place = Some((self.nearby.home.cell, self.probe.origin));
        Some(SubStepResult { place, contact: self.contact?, collision_normal: self.collision_normal })
    }

    /// Throws the sub-step away, and puts the old ground back (S10.2).
    #[inline(always)]
    fn refuse(&mut self) -> Option<SubStepResult> {
        let BentSubStep { accepted, stood_on, shape, .. } = self.sub_step;
        require(stood_on.plane.height(accepted.foot()).abs() < shape.radii[FOOT] + EPSILON)?;
        self.nearby.list(&mut self.scratch.cells, accepted);
        Some(SubStepResult { place: None, contact: *stood_on, collision_normal: Some(self.collision_normal?) })
    }

    #[inline(always)]
    fn find_ground(&mut self) -> Option<()> {
        if let CellGeometry::Land { square: Some(_), .. } = self.nearby.home.geometry {
            self.ground = Some(TerrainUnder::of(&self.nearby.home, &self.probe, self.sub_step.floor_limit)?);
        }
        Some(())
    }

    /// H3.3: the lift that the terrain asks for, if any.
    #[inline(always)]
    fn stand(&mut self) -> Option<f32> {
        let ground = self.ground.as_ref()?;
        let lift = match ground.standing(&self.probe, self.sub_step.shape.radii[FOOT]) {
            Standing::Above => return None,
            Standing::On => None,
            Standing::Under { lift } => Some(lift),
        };
        self.contact = Some(ground.contact());
        lift
    }

    #[inline(always)]
    fn shift(&mut self, by: Vec3) -> Option<()> {
        self.probe.shift(by);
        if (by.x != 0.0) | (by.y != 0.0) {
            for obstacle in &mut self.nearby.obstacles {
                if let NearbyObstacle::Tree(tree) = obstacle {
                    tree.axis = VerticalLine::through(self.probe.origin, tree.placed.transform);
                }
            }
            self.find_ground()?;
        }
        require(self.probe.origin.z <= self.sub_step.probe.origin.z + RISE)
    }

    #[inline(always)]
    fn is_listed_as_before(&self) -> bool {
        self.nearby.is_listed_as_before(&self.scratch.cells, &self.probe)
    }

    /// One of the spheres in a tree's space, and the polygons whose planes it cuts.
    #[inline(always)]
    fn local(&self, tree: &NearbyMesh<'a>, limb: usize) -> (Sphere, Candidates<'a>) {
        let shape = &self.sub_step.shape;
        let sphere = Sphere::new(tree.axis.at(self.probe.origin.z + shape.heights[limb]), shape.radii[limb]);
        (sphere, tree.near.cut_by(sphere))
    }

    /// H9.1 and H10.1: which sphere touches a round first. With no head, the second repeats the foot.
    #[inline(always)]
    fn touching(&self, obstacle: &NearbyObstacle) -> Option<usize> {
        let ([foot, head], radius) = (self.probe.spheres(&self.sub_step.shape), self.sub_step.shape.radii[FOOT]);
        let touches = match *obstacle {
            NearbyObstacle::Tree(_) => return None,
            NearbyObstacle::Sphere(sphere, _) => {
                [touches_sphere(sphere, foot.centre, radius), touches_sphere(sphere, head.centre, radius)]
            }
            NearbyObstacle::Cylinder(post, _) => {
                let post = CylinderObstacle::new(post, radius);
                [post.is_touched(foot.centre, radius), post.is_touched(head.centre, head.radius)]
            }
        };
        (touches[FOOT] | touches[HEAD]).then_some(usize::from(!touches[FOOT]))
    }

    /// The first obstacle to object, by its place in the list.
    #[inline(always)]
    fn first_obstruction(&mut self) -> Option<Option<(usize, Response)>> {
        for place in 0..self.nearby.obstacles.len() {
            let obstacle = &self.nearby.obstacles[place];
            if let NearbyObstacle::Tree(tree) = obstacle {
                match self.face(tree) {
                    Some((response, true)) => return Some(Some((place, response))),
                    Some((graze, false)) => self.graze = Some(graze),
                    None => {}
                }
            } else if let Some(limb) = self.touching(obstacle) {
                return Some(Some((place, self.meet_round(place, limb)?)));
            }
        }
        Some(None)
    }

    /// H7.6: the response to a tree, and whether it is to a hit and not a graze.
    #[inline(always)]
    fn face(&self, tree: &NearbyMesh<'a>) -> Option<(Response, bool)> {
        let (BentSubStep { accepted, shape, .. }, mut graze) = (self.sub_step, None);
        let motion = || {
            let start = VerticalLine::through(accepted.origin, tree.placed.transform);
            tree.axis.at(self.probe.origin.z + shape.heights[FOOT]) - start.at(accepted.origin.z + shape.heights[FOOT])
        };
        for limb in FOOT..1 + usize::from(shape.has_head) {
            let (sphere, near) = self.local(tree, limb);
            let Some(facing) = (!near.is_empty()).then(|| near.facing(sphere, motion)).flatten() else { continue };
            let response =
                Response { limb: FOOT, normal: tree.placed.normal_of(&facing.polygon()), climbs: limb == FOOT };
            match facing {
                Facing::Hit(_) => return Some((response, true)),
                Facing::Graze(_) => graze = Some((Response { normal: -response.normal, ..response }, false)),
            }
        }
        graze.filter(|_| shape.has_head)
    }

    /// H9.2, H9.3 and H10.3. Only a creature cannot be stepped onto.
    #[inline(always)]
    fn meet_round(&mut self, place: usize, limb: usize) -> Option<Response> {
        let BentSubStep { accepted, shape, .. } = self.sub_step;
        let (from, radius, height) = (accepted.centre(limb), shape.radii[FOOT], self.probe.foot().z);
        let is_low = |lift: f32| limb == FOOT && self.mover.step_up >= lift;
        let (owner, normal, climbs) = match self.nearby.obstacles[place] {
            NearbyObstacle::Sphere(sphere, owner) => {
                let (away, climbs) =
                    (from - sphere.centre, is_low(contact_distance(sphere, radius) - (height - sphere.centre.z)));
                (owner, if climbs { away } else { away.normalized()? }, climbs)
            }
            NearbyObstacle::Cylinder(post, owner) => {
                require(!is_low(post.height + radius - (height - post.base.z)))?;
                (owner, CylinderObstacle::new(post, radius).normal(from, self.probe.centre(limb))?, false)
            }
            NearbyObstacle::Tree(_) => return None,
        };
        require(owner.blocks)?;
        self.scratch.touched.extend(owner.slot.filter(|slot| !self.scratch.touched.contains(slot)));
        Some(Response { limb, normal, climbs })
    }

    /// Whether a round is touched that a settling foot could rest on. Nobody stands on a creature's spheres.
    #[inline(always)]
    fn could_lift(&self, obstacle: &NearbyObstacle) -> bool {
        !matches!(obstacle, NearbyObstacle::Sphere(_, owner) if owner.is_creature) && self.touching(obstacle).is_some()
    }

    /// S7.4. With nothing to lift it, a step up finds no ground, or else the same obstacle.
    #[inline(always)]
    fn fail_to_step_up(&mut self) -> Option<()> {
        for obstacle in &self.nearby.obstacles {
            if let NearbyObstacle::Tree(tree) = obstacle {
                let (foot, near) = self.local(tree, FOOT);
                require(near.is_empty() || near.offers_no_rest(foot, tree.placed.up(), self.sub_step.floor_limit))?;
            }
            require(!self.could_lift(obstacle))?;
        }
        (self.probe, self.contact, self.graze) =
            (UprightProbe::at(self.probe.origin, &self.sub_step.shape), None, None);
        Some(())
    }

    /// S7.1, for a descent that holds at the first try. Five passes are within its budget.
    #[inline(always)]
    fn settle(&mut self) -> Option<()> {
        let BentSubStep { drop, floor_limit, .. } = *self.sub_step;
        self.probe.raise(-drop);
        let (mut reserve, mut is_supported) = (1.0, true);
        'passes: for _ in 0..5 {
            if let Some(lift) = self.stand() {
                reserve = spend_on_terrain(reserve, lift, drop).filter(|left| !left.is_nan())?;
                self.shift(Vec3::up(lift))?;
                continue;
            }
            for (place, obstacle) in self.nearby.obstacles.iter().enumerate() {
                let NearbyObstacle::Tree(tree) = obstacle else {
                    require(!self.could_lift(obstacle))?;
                    continue;
                };
                let (foot, near) = self.local(tree, FOOT);
                if near.is_empty() {
                    continue;
                }
                // A sphere that is moved out of what was gathered is given up on afterwards.
                let (placed, up, after) = (tree.placed, tree.placed.up(), |moved| tree.near.cut_by(moved));
                let descent = Descent { motion: up * -(drop * reserve), up, allowance: floor_limit, reserve };
                let Some(rest) = near.resting(foot, descent, after) else { continue };
                require(place < self.nearby.own || self.is_listed_as_before())?;

                // It rests on the polygon, which must be under the middle of the foot (H7.4, S8.1).
                let cell = self.nearby.home.cell;
                self.contact =
                    Some(Contact { plane: placed.plane_of(&rest.polygon, cell.block()), cell, water: false });
                let half = Sphere::new(rest.centre, foot.radius / 2.0);
                is_supported = !self.mover.is(Traits::EDGE_SLIDES) || near.is_under(&rest.polygon, half, up);
                reserve = rest.reserve;
                self.shift(placed.displacement(rest.centre - foot.centre))?;
                continue 'passes;
            }
            require(
                is_walkable(self.contact?.plane.normal, floor_limit) && is_supported && self.is_listed_as_before(),
            )?;
            return self.have_clearance();
        }
        None
    }

    /// Goes on only if the spheres overlap nothing where they have come to rest (H7.2).
    #[inline(always)]
    fn have_clearance(&self) -> Option<()> {
        for obstacle in &self.nearby.obstacles {
            let NearbyObstacle::Tree(tree) = obstacle else {
                require(self.touching(obstacle).is_none())?;
                continue;
            };
            for limb in [FOOT, HEAD] {
                let (sphere, near) = self.local(tree, limb);
                require(near.in_solid(sphere, tree.trusts_centre).is_continue())?;
            }
        }
        Some(())
    }
}
