//! Weighing one report: its posture and its launch, the way to it, the time that took, and the reports that it needs
//! to have been lost.

use super::allowance::ROUND_TRIP;
use super::doubts::Doubt;
use super::flight::{Airborne, Flight};
use super::scene::{Footing, Scene};
use super::search::{Found, Leap, MOST_SWEEPS, Search};
use super::slide::is_frictionless;
use super::{Judgement, Landing, Referee, Verdict};
use crate::error::Error;
use crate::level::BlockLookup;
use crate::math::{Plane, Position, Vec3, greatest, least};
use crate::message::{ClientReport, Echo, MotionCommand};
use crate::world::{Input, SweepState, World, check};

/// Degrees.
const MOST_TILT: f32 = 2.0;
/// The rise of the steepest walkable ground, for each level metre (S1.1).
const STEEPEST: f32 = 1.13;
/// The longest that a player runs between two reports that arrive, in seconds: three in a row may be lost.
const LONGEST_RUN: f32 = 4.5;

/// What a report says.
pub(super) struct Claim {
    position: Position,
    is_grounded: bool,
    /// A jump's extent, and its velocity in the body's axes.
    jump: Option<(f32, Vec3)>,
    pub echo: Echo,
    time: f64,
}

impl Claim {
    pub fn of(report: &ClientReport, time: f64) -> Self {
        match *report {
            ClientReport::Position { position, contact, echo }
            | ClientReport::Movement { position, contact, echo, .. } => {
                Self { position, is_grounded: contact, jump: None, echo, time }
            }
            ClientReport::Jump { extent, velocity, position, echo } => {
                Self { position, is_grounded: true, jump: Some((extent, velocity)), echo, time }
            }
        }
    }
}

/// An honest way to a report.
struct Way {
    /// Where the body has yet to be taken, short of the report itself.
    path: Vec<Position>,
    end: SweepState,
    /// The tick of the flight in which the report was made.
    tick: Option<usize>,
    landing: Option<Landing>,
    airborne: Option<Airborne>,
    /// The greatest level speed on it.
    speed: f32,
    doubt: Option<Doubt>,
}

impl Referee {
    pub(super) fn weigh(&mut self, world: &mut World, claim: &Claim) -> Result<Judgement, Error> {
        if let Some(foul) = self.check_posture(world, claim) {
            return Ok(foul);
        }
        let (target, time) = (check::tidy(&claim.position).normalized(), claim.time);
        let offset = self.good.offset_to(&target);
        let distance = offset.level().length();
        let scene = Scene::new(world, self, distance);
        let way = match self.find_way(&scene, claim, target) {
            Ok(way) => way,
            Err(foul) => return Ok(foul),
        };
        let kept = way.landing.map(|landing| landing.velocity).or(self.drift);
        let slide = kept.map_or(0.0, |velocity| scene.slide_after(velocity));
        let speed = way.speed + self.drift.map_or(0.0, Vec3::length);
        let allowed = speed * self.allowance.seconds(time) + greatest(self.allowance.spare_metres(), slide);
        if distance > allowed {
            return Ok(self.judgement(Verdict::Speed, distance, allowed));
        }
        if !self.doubts.admit(way.doubt, claim.is_grounded, time) {
            return Ok(self.judgement(Verdict::Flight, offset.z, 0.0));
        }

        let at = in_cell_of(&scene, &way.end.position, target);
        // With nothing near to touch, the way does not matter.
        let mut path = if scene.has_company { way.path } else { Vec::new() };
        path.retain(|at| world.level.is_present(at.cell));
        path.push(at);
        world.apply(&Input::MoveThrough(self.body, path))?;
        self.inside =
            scene.unsure.iter().copied().filter(|&door| world.are_touching(self.body, door) == Ok(true)).collect();
        if slide > 0.0 {
            self.allowance.grant(slide, time + ROUND_TRIP);
        }
        self.allowance.spend(time, distance, speed);
        self.drift = way.end.contact_plane.filter(|_| claim.jump.is_none()).and_then(|Plane { normal, .. }| {
            let drift = way.landing.map(|landing| scene.bounce(landing.velocity, normal)).or(self.drift);
            drift.filter(|&drift| is_frictionless(drift, normal, &at))
        });
        (self.good, self.reached, self.airborne) = (at, way.end, way.airborne);
        self.flight = self.flight.take().zip(way.tick).map(|(flight, tick)| flight.reported_at(tick));
        if let Some((_, velocity)) = claim.jump {
            self.doubts.hear_jump();
            self.take_off(Flight::predict(scene, at, at.rotation.rotate(velocity), time));
        }
        Ok(Judgement { landing: way.landing, ..self.judgement(Verdict::Honest, distance, allowed) })
    }

    /// What can be told with no sweep. Each test is written so that a NaN fails it.
    fn check_posture(&self, world: &World, Claim { position, jump, .. }: &Claim) -> Option<Judgement> {
        let foul_over = |verdict, measured: f32, allowed: f32| {
            (measured.is_nan() || measured > allowed).then(|| self.judgement(verdict, measured, allowed))
        };
        let up = position.rotation.normalized().map_or(f32::NAN, |rotation| rotation.rotate(Vec3::Z).z);
        let tilt = foul_over(Verdict::Tilt, libm::acosf(up.clamp(-1.0, 1.0)).to_degrees(), MOST_TILT);
        let launch = jump.and_then(|(extent, velocity)| {
            let upward = foul_over(Verdict::Jump, velocity.z.abs(), self.pace.jump_speed(greatest(extent, 0.001)));
            upward.or(foul_over(Verdict::Speed, velocity.level().length(), self.pace.forward()))
        });
        let is_nowhere = check::position(position).is_err();
        let is_loaded = |at: &Position| world.block(at.normalized().cell.block()).is_some();
        tilt.or(is_nowhere.then(|| self.judgement(Verdict::Wall, f32::INFINITY, 0.0))).or(launch).or_else(|| {
            let is_known = is_loaded(position) && is_loaded(&self.good) && world.is_free(self.body);
            (!is_known).then(|| self.judgement(Verdict::Unknown, 0.0, 0.0))
        })
    }

    /// Whether nothing suggests a turn or a sidestep since the last good report.
    fn has_held_course(&self, target: &Position) -> bool {
        let keys = &self.keys.commands;
        let faces = |at: &Position| at.rotation.rotate(Vec3::Y);
        (keys.turn.is_none() && keys.sidestep.is_none() && self.airborne.is_none())
            && self.allowance.spare_metres() == 0.0
            && (faces(&self.good) - faces(target)).length() < 0.001
    }

    /// The longest way that is worth seeking, and the highest jump whose report can have been lost.
    fn limits(&self, scene: &Scene, target: &Position, time: f64) -> (f32, Leap) {
        let (offset, speed, launch) = (self.good.offset_to(target), self.pace.top(), self.pace.jump_speed(1.0));
        let (distance, mut height) = (offset.level().length(), launch * launch / (2.0 * scene.gravity));
        // Walls can turn a body aside, but not bring it back.
        let mut longest = 1.5 * distance + 4.0;
        if !self.has_held_course(target) {
            let seconds = least(self.allowance.elapsed(time) as f32 + 1.5, LONGEST_RUN);
            longest = greatest(longest, speed * seconds) + self.allowance.spare_metres();
        } else if let Some(run) = self.pace.known_launch()
            && self.keys.interpreted(1.0).forward.command == MotionCommand::RUN_FORWARD
            && scene.is_clear_ahead(*target)
        {
            // A running jump is as long as it is lasting.
            let seconds = (distance + 1.0) / run;
            height = least(height, scene.gravity * seconds * seconds / 8.0 + greatest(offset.z, 0.0));
        }
        // A foot that catches an edge rolls up onto it.
        (longest, Leap { height: height + scene.shape.foot.radius, speed })
    }

    fn find_way(&self, scene: &Scene, claim: &Claim, target: Position) -> Result<Way, Judgement> {
        let (flight, offset) = (self.flight.as_ref(), self.good.offset_to(&target));
        let (longest, leap) = self.limits(scene, &target, claim.time);
        let highest = self.airborne.map_or(self.good.origin.z, |air| air.ceiling) + leap.height;
        let lowest = flight.iter().flat_map(|flight| &flight.path).map(|at| at.origin.z).fold(target.origin.z, least);
        // What a slide down a steep face could make of its run.
        let rush = (leap.speed * leap.speed + 2.0 * scene.gravity * greatest(highest - lowest, 0.0)).sqrt();
        let (seconds, spare) = (self.allowance.seconds(claim.time), self.allowance.spare_metres());
        let most_rise = highest - self.good.origin.z + STEEPEST * (leap.speed * seconds + spare);
        if offset.z > most_rise + leap.speed * leap.speed / (2.0 * scene.gravity) {
            return Err(self.judgement(Verdict::Flight, offset.z, most_rise));
        }
        if offset.level().length() > rush * (seconds + 1.0) + spare {
            return Err(self.judgement(Verdict::Speed, offset.level().length(), leap.speed * seconds + spare));
        }
        if let Some(flight) = flight.filter(|_| !claim.is_grounded)
            && let Some(tick) = flight.passes(&target)
        {
            let path = flight.path.get(flight.followed..=tick).unwrap_or_default().to_vec();
            let (end, speed) = (SweepState::new(flight.path[tick]), if flight.is_free { leap.speed } else { rush });
            return Ok(Way { path, end, tick: Some(tick), landing: None, airborne: self.airborne, speed, doubt: None });
        }

        let mut search = Search::new(scene, target, longest, leap);
        match self.seek(&mut search, claim.is_grounded).break_value() {
            Some(end) => self.take_way(scene, claim, search, end, [leap.speed, rush, highest]),
            None if !claim.is_grounded && scene.is_up_a_slope(self.reached.position, target) => {
                let (height, end) = (target.origin.z, SweepState::new(target));
                let airborne = Some(Airborne { peak: height, ceiling: height + leap.height, since: claim.time });
                let doubt = Some(Doubt::Unsupported);
                Ok(Way { path: Vec::new(), end, tick: None, landing: None, airborne, speed: rush, doubt })
            }
            None if search.has_left_world => Err(self.judgement(Verdict::Unknown, 0.0, 0.0)),
            None if target.origin.z > highest || scene.is_in_sight(self.reached.position, target) => {
                Err(self.judgement(Verdict::Flight, offset.z, highest - self.good.origin.z))
            }
            None => Err(self.judgement(Verdict::Wall, offset.length(), longest)),
        }
    }

    /// Tries the likeliest ways first. The first node is where the flight should have ended, if there is such a place.
    fn seek(&self, search: &mut Search, is_grounded: bool) -> Found {
        let walk_round = |search: &mut Search, sweeps| search.explore(if is_grounded { sweeps } else { 0 });
        if let Some(landing) = self.flight.as_ref().and_then(|flight| flight.landing) {
            let landed = search.start(SweepState::new(landing.position), None);
            search.nodes[landed].landing = Some(landing);
            search.walk(landed)?;
            walk_round(search, MOST_SWEEPS / 40)?;
        }
        let from = search.start(self.reached, self.airborne.map(|air| air.peak));
        if let Some(Airborne { peak, ceiling, .. }) = self.airborne {
            search.hop(from, ceiling, false)?;
            let path = self.flight.as_ref().map_or(&[][..], |flight| &flight.path[flight.reported..]);
            for &at in path.iter().step_by(1 + path.len() / 12).skip(1) {
                let on_the_way = search.start(SweepState::new(at), Some(peak));
                search.hop(on_the_way, ceiling, false)?;
            }
        }
        search.walk(from)?;
        walk_round(search, MOST_SWEEPS / 4)?;
        if self.airborne.is_none() {
            search.leave_rim(from)?;
        }
        search.explore_with_hops()
    }

    /// Sees that a player which says that it stands has something to stand on, and counts the reports that are missing.
    fn take_way(
        &self,
        scene: &Scene,
        claim: &Claim,
        mut search: Search,
        end: usize,
        [top, rush, highest]: [f32; 3],
    ) -> Result<Way, Judgement> {
        let (nodes, last) = (search.way_to(end), search.nodes[end]);
        let target = in_cell_of(scene, &last.state.position, check::tidy(&claim.position).normalized());
        let (footing, height) =
            (if last.state.on_walkable { Footing::Floor } else { scene.footing(target) }, target.origin.z);
        let is_unsupported = claim.is_grounded && matches!(footing, Footing::Steep | Footing::Air);
        // It may have been wedged against a creature, and then hangs there for good (S10.2).
        let has_stayed = self.good.distance_to(&target) < 0.01;
        if is_unsupported && footing == Footing::Air && !scene.is_uncertain && !has_stayed {
            return Err(self.judgement(Verdict::Flight, height - self.good.origin.z, 0.0));
        }
        let has_hopped = nodes.iter().any(|&node| search.nodes[node].peak.is_some());
        let flown = self.flight.as_ref().filter(|flight| flight.landing.is_some() && nodes[0] == 0);
        let mut doubt = (is_unsupported && !has_stayed).then_some(Doubt::Unsupported);
        doubt = doubt.or(last.has_jumped.then_some(Doubt::LostJump));
        let mut airborne = None;
        if claim.is_grounded || last.state.on_walkable {
            search.land(end);
            let missed = flown.filter(|_| claim.is_grounded).and_then(|flight| flight.reports_missed(&target, top));
            doubt = doubt.or(missed.map(Doubt::LostAfterJump));
        } else {
            // A steep face turns a run upward.
            let turned = if last.has_jumped { top * top / (2.0 * scene.gravity) } else { 0.0 };
            let ceiling = greatest(highest + turned, height);
            let anew = Airborne { peak: last.peak.unwrap_or(height), ceiling, since: claim.time };
            let air = self.airborne.filter(|_| !last.has_jumped).unwrap_or(anew);
            let longest = ROUND_TRIP + f64::from(8.0 * greatest(air.ceiling - height, 0.0) / scene.gravity).sqrt();
            let is_overdue = claim.time - air.since > longest;
            let predicted = self.flight.as_ref().filter(|flight| flight.is_free).and_then(|flight| flight.landing);
            if footing == Footing::Air && (is_overdue || predicted.is_some_and(|it| height > it.position.origin.z)) {
                doubt = Some(Doubt::Unsupported);
            }
            let since = if footing == Footing::Air { air.since } else { claim.time };
            // Off its path it has met something, which may have turned it upward.
            let ceiling = self.flight.as_ref().map_or(air.ceiling, |flight| greatest(air.ceiling, flight.summit));
            airborne = Some(Airborne { peak: greatest(air.peak, height), ceiling, since });
        }
        let speed = match flown {
            Some(flight) if flight.is_free && !has_hopped => top,
            None if !has_hopped => self.pace.between(&self.good, &target),
            _ => rush,
        };
        let mut path = flown.map_or(Vec::new(), |flight| flight.path[flight.followed..].to_vec());
        path.extend(nodes.iter().skip(1).map(|&node| search.nodes[node].state.position));
        Ok(Way { path, end: last.state, tick: None, landing: search.nodes[end].landing, airborne, speed, doubt })
    }
}

/// A reported position, in the cell that our own sweeps came to. The client's word for its cell is not taken.
fn in_cell_of(scene: &Scene, near: &Position, reported: Position) -> Position {
    let at = Position { cell: near.cell, origin: reported.origin + near.cell.offset_to(reported.cell), ..reported };
    scene.world.level.locate(&at, at.frame().place(scene.shape.foot.centre)).unwrap_or(at)
}
