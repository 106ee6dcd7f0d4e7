//! The inserts of a walker's sub-step among trees and rounds: the move, the descent and the clearance test.

use super::nearby::{Nearby, NearbyMesh, NearbyRound, RISE};
use super::terrain::TerrainUnder;
use super::upright::UprightProbe;
use super::{BentSubStep, SubStepResult, require};
use crate::level::CellGeometry;
use crate::math::fast::VerticalLine;
use crate::math::{EPSILON, Sphere, Vec3};
use crate::rules::is_walkable;
use crate::shape::fast::Candidates;
use crate::shape::{Descent, Facing};
use crate::sweep::collide::slide::along_crease;
use crate::sweep::collide::sphere::{contact_distance, touches_sphere};
use crate::sweep::collide::terrain::{Standing, spend_on_terrain};
use crate::sweep::{Contact, Mover, Scratch, Traits};

const FOOT: usize = 0;
const HEAD: usize = 1;

pub(super) struct Walker<'a, 'w> {
    nearby: &'w mut Nearby<'a, 'w>,
    mover: &'w Mover,
    scratch: &'w mut Scratch,
    sub_step: &'w BentSubStep,
    probe: UprightProbe,
    ground: Option<TerrainUnder>,
    contact: Option<Contact>,
    collision_normal: Option<Vec3>,
}

impl<'a, 'w> Walker<'a, 'w> {
    #[inline(always)]
    pub fn new(
        nearby: &'w mut Nearby<'a, 'w>,
        mover: &'w Mover,
        scratch: &'w mut Scratch,
        sub_step: &'w BentSubStep,
    ) -> Self {
        Self {
            nearby,
            mover,
            scratch,
            sub_step,
            probe: sub_step.probe,
            ground: None,
            contact: None,
            collision_normal: None,
        }
    }

    /// The insert of S3.4. Three tries are within its budget, whichever cells object.
    #[inline(always)]
    pub fn walk(&mut self) -> Option<SubStepResult> {
        self.find_ground()?;
        for tries in 0..3 {
            if let Some(lift) = self.stand() {
                self.shift(Vec3::up(lift))?;
                continue;
            }
            require(tries == 0 || self.is_listed_as_before())?;
            let Some(normal) = self.first_obstruction()? else { return self.keep() };
            // Slides along what it met (H8.1).
            self.collision_normal = Some(normal.normalized()?);
            let ground = self.contact.take().unwrap_or(self.sub_step.stood_on).plane.normal;
            let travel = (Vec3::ZERO + self.probe.foot()) - self.sub_step.accepted.foot();
            let Some(kept) = along_crease(travel, normal, ground)? else { return self.refuse() };
            self.shift(kept - travel)?;
            let stray = self.sub_step.stray();
            require((self.probe.origin - self.sub_step.probe.origin).length_squared() <= 1.001 * stray * stray)?;
        }
        None
    }

    /// Keeps the sub-step, stepping down if it has no ground yet (S7.3).
    #[inline(always)]
    fn keep(&mut self) -> Option<SubStepResult> {
        if self.contact.is_none() {
            self.settle()?;
        }
        Some(SubStepResult {
            origin: Some(self.probe.origin),
            contact: self.contact?,
            collision_normal: self.collision_normal,
        })
    }

    /// Throws the sub-step away, and puts the old ground back (S10.2).
    #[inline(always)]
    fn refuse(&mut self) -> Option<SubStepResult> {
        let BentSubStep { accepted, stood_on, shape, .. } = self.sub_step;
        require(stood_on.plane.height(accepted.foot()).abs() < shape.radii[FOOT] + EPSILON)?;
        self.nearby.list(&mut self.scratch.cells, accepted);
        Some(SubStepResult { origin: None, contact: *stood_on, collision_normal: self.collision_normal })
    }

    #[inline(always)]
    fn find_ground(&mut self) -> Option<()> {
        if let CellGeometry::Land { square: Some(_), .. } = self.nearby.home.geometry {
            self.ground = Some(TerrainUnder::of(&self.nearby.home, &self.probe, self.sub_step)?);
        }
        Some(())
    }

    /// H3.3: the lift that the terrain asks for, if any.
    #[inline(always)]
    fn stand(&mut self) -> Option<f32> {
        let ground = self.ground.as_ref()?;
        let lift = match ground.standing(&self.probe, self.sub_step) {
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
            for tree in &mut self.nearby.trees {
                tree.axis = VerticalLine::through(self.probe.origin, tree.placed.transform);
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

    /// H9.1 and H10.1: which sphere touches a round first.
    fn touching(&self, round: &NearbyRound) -> Option<usize> {
        let (shape, spheres) = (&self.sub_step.shape, self.probe.spheres(&self.sub_step.shape));
        (FOOT..=usize::from(shape.has_head)).find(|&limb| match round {
            NearbyRound::Sphere(sphere, _) => touches_sphere(*sphere, spheres[limb].centre, shape.radii[FOOT]),
            NearbyRound::Cylinder(post) => post.is_touched(spheres[limb].centre, spheres[limb].radius),
        })
    }

    /// H7.6 and H9.2: the normal to slide along. With both a tree and a round in the way, their order would matter.
    #[inline(always)]
    fn first_obstruction(&mut self) -> Option<Option<Vec3>> {
        let creature = if self.nearby.rounds.is_empty() { None } else { self.creature_in_the_way()? };
        for tree in &self.nearby.trees {
            if tree.near.is_empty() {
                continue;
            }
            for limb in [FOOT, HEAD] {
                let (sphere, near) = self.local(tree, limb);
                if near.is_empty() || (limb == HEAD && !self.sub_step.shape.has_head) {
                    continue;
                }
                let Some(facing) = self.face(tree, near, sphere) else { continue };
                let (Facing::Hit(polygon), None) = (facing, creature) else { return None };
                let normal = tree.placed.normal_of(&polygon);
                if limb == FOOT {
                    self.fail_to_step_up()?;
                }
                return Some(Some(normal));
            }
        }
        Some(creature)
    }

    #[inline(always)]
    fn face(&self, tree: &NearbyMesh<'a>, near: Candidates<'a>, sphere: Sphere) -> Option<Facing<'a>> {
        near.facing(sphere, || {
            let (start, height) = (self.sub_step.accepted.origin, self.sub_step.shape.heights[FOOT]);
            tree.axis.at(self.probe.origin.z + height)
                - VerticalLine::through(start, tree.placed.transform).at(start.z + height)
        })
    }

    /// The normal to slide along, if a creature's sphere is in the way (H9.3).
    #[inline(never)]
    fn creature_in_the_way(&mut self) -> Option<Option<Vec3>> {
        let Some(touch) = self.nearby.rounds.iter().find_map(|round| Some((round, self.touching(round)?))) else {
            return Some(None);
        };
        let (&NearbyRound::Sphere(sphere, Some(body)), FOOT) = touch else { return None };
        let reach = contact_distance(sphere, self.sub_step.shape.radii[FOOT]);
        require(self.mover.step_up < reach - (self.probe.foot() - sphere.centre).z)?;
        if !self.scratch.touched.contains(&body.slot) {
            self.scratch.touched.push(body.slot);
        }
        (self.sub_step.accepted.foot() - sphere.centre).normalized().map(Some)
    }

    /// S7.4. With nothing to lift it, a step up finds no ground, or else the same wall.
    #[inline(always)]
    fn fail_to_step_up(&mut self) -> Option<()> {
        for tree in &self.nearby.trees {
            let (foot, near) = self.local(tree, FOOT);
            require(near.is_empty() || near.offers_no_rest(foot, tree.placed.up(), self.sub_step.floor_limit))?;
        }
        (self.probe, self.contact) = (UprightProbe::at(self.probe.origin, &self.sub_step.shape), None);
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
            // Nobody stands on a creature's spheres.
            let could_lift =
                |round| !matches!(round, &NearbyRound::Sphere(_, Some(_))) && self.touching(round).is_some();
            require(self.nearby.rounds.is_empty() || !self.nearby.rounds.iter().any(could_lift))?;
            for (place, tree) in self.nearby.trees.iter().enumerate() {
                if tree.near.is_empty() {
                    continue;
                }
                let (foot, near) = self.local(tree, FOOT);
                if near.is_empty() {
                    continue;
                }
                // A sphere that is moved out of what was gathered is given up on afterwards.
                let (placed, up, after) = (tree.placed, tree.placed.up(), |moved| tree.near.cut_by(moved));
                let descent = Descent { motion: up * -(drop * reserve), up, allowance: floor_limit, reserve };
                let Some(rest) = near.resting(foot, descent, after) else { continue };
                require(place < self.nearby.own_trees || self.is_listed_as_before())?;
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
        for tree in &self.nearby.trees {
            for limb in [FOOT, HEAD] {
                let (sphere, near) = self.local(tree, limb);
                require(near.in_solid(sphere, tree.trusts_centre).is_continue())?;
            }
        }
        require(self.nearby.rounds.iter().all(|round| self.touching(round).is_none()))
    }
}
