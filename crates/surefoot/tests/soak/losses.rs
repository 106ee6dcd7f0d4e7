//! Retail's rules can lose a body. Each loss must show the facts of one of those rules, or it is a fault.

use std::collections::BTreeMap;

use surefoot::observe::{Bend, Fact, Obstacle, Stage, Verdict};
use surefoot::{BodyId, BodyRef, CellId, EventKind, Input, Position, Reply, SweepShape, SweepState, Vec3, World};

/// Copying the world before every input would take most of the run.
const INPUTS_PER_COPY: usize = 50;

/// A rule by which a body comes to be lost.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Cause {
    /// It moved over a block that is not loaded (W9.6).
    AbsentBlock,
    /// Bending along a steep plane made a sub-step longer than its radius, so it skipped a surface (S4.2, S3.1).
    BentThrough,
    /// Landing on a cylinder lifted it to the top, however high (H10.6).
    LiftedThrough,
    /// A step up in a neighbouring cell took its foot out of the cell that it keeps (S5.2).
    SteppedOut,
    /// It was let go, with no placement (B10.5).
    Released,
    /// Its scale changed, with no placement (B9.8).
    Rescaled,
    /// It turned untested, and its foot is off the axis of the turn (B4.10, S3.2).
    Turned,
}

/// What is known of a body before an input.
struct Earlier {
    id: BodyId,
    at: Position,
    scale: f32,
    is_held: bool,
    is_in_room: bool,
}

impl Earlier {
    fn of(world: &World, body: BodyRef) -> Self {
        let (at, is_held) = (body.position(), body.holder().is_some());
        Self { id: body.id(), at, scale: body.scale(), is_held, is_in_room: is_in_room(world, body, at) }
    }

    /// What has since moved its foot with no sweep.
    fn unswept_move(&self, body: BodyRef) -> Option<Cause> {
        let (from, to, centre) = (self.at.rotation, body.position().rotation, shape(body).foot.centre);
        match () {
            () if self.is_held && body.holder().is_none() => Some(Cause::Released),
            () if self.scale != body.scale() => Some(Cause::Rescaled),
            () if from.rotate(centre).level() != to.rotate(centre).level() => Some(Cause::Turned),
            () => None,
        }
    }
}

/// Applies the inputs of one world, and accounts for the bodies that they lose.
#[derive(Default)]
pub struct Losses {
    /// An observer turns the shortcuts off, so it never hears the world itself: it hears the inputs again on this.
    /// It is dropped after its last input, so that the heap can be weighed without it.
    copy: Option<World>,
    since_copy: Vec<Input>,
    /// The bodies whose foot a rule has left outside its room or in a wall, for as long as it stays there.
    astray: BTreeMap<BodyId, Cause>,
    pub excused: BTreeMap<Cause, u32>,
}

impl Losses {
    /// Returns whether the bodies were stepped, or else a body that a move lost by no known rule.
    pub fn apply(&mut self, world: &mut World, input: &Input) -> Result<bool, BodyId> {
        self.copy.get_or_insert_with(|| world.clone());
        let earlier: Vec<_> = world.bodies().map(|body| Earlier::of(world, body)).collect();
        let has_ticked = world.apply(input) == Ok(Reply::Ticked);
        let marks = std::mem::take(&mut self.astray);
        let is_move = matches!(input, Input::Step(_) | Input::Advance(_) | Input::MoveAsReported(..));
        for was in earlier {
            let Some(body) = world.body(was.id).ok().filter(|body| body.holder().is_none()) else { continue };
            let (id, at) = (was.id, body.position());
            let was_told = |what: fn(&EventKind) -> bool| world.events().iter().any(|e| e.body == id && what(&e.kind));
            // A snap is a placement, which may name a spot that has no cell (W14.2).
            let was_swept = is_move && !was_told(|kind| matches!(kind, EventKind::Snapped { .. }));
            let mut astray = marks.get(&id).copied().or(was.unswept_move(body));
            if was_swept && was_told(|kind| *kind == EventKind::Lost) {
                let sweep = self.last_sweep(input, id);
                let cause = cause_of_loss(world, body, &sweep, astray);
                *self.excused.entry(cause.ok_or(id)?).or_default() += 1;
                continue;
            }
            if was_swept && was.is_in_room && !is_in_room(world, body, at) && stepped_up(&self.last_sweep(input, id)) {
                astray = Some(Cause::SteppedOut);
            }
            self.astray.extend(astray.filter(|_| is_astray(world, body, at)).map(|cause| (id, cause)));
        }
        self.since_copy.push(input.clone());
        if self.since_copy.len() == INPUTS_PER_COPY {
            (self.copy, self.since_copy) = (None, Vec::new());
        }
        Ok(has_ticked)
    }

    /// The facts of a body's last sweep under the input that is being applied.
    fn last_sweep(&self, input: &Input, body: BodyId) -> Vec<Fact> {
        let (mut world, mut heard) = (self.copy.clone().unwrap(), Vec::new());
        self.since_copy.iter().for_each(|input| drop(world.apply(input)));
        world.observe(input, &mut heard).ok();
        let mut facts: Vec<_> = heard.into_iter().filter_map(|(id, fact)| (id == body).then_some(fact)).collect();
        facts.truncate(facts.iter().rposition(|fact| matches!(fact, Fact::Swept { .. })).map_or(0, |end| end + 1));
        let start = facts.iter().rposition(|fact| matches!(fact, Fact::Stage { stage: Stage::Start, .. }));
        facts.split_off(start.unwrap_or(0))
    }
}

fn cause_of_loss(world: &World, body: BodyRef, sweep: &[Fact], astray: Option<Cause>) -> Option<Cause> {
    let Some(Fact::Swept { cells, .. }) = sweep.last() else { return None };
    let is_absent = |cell: &CellId| world.block(cell.block()).is_none();
    // A foot that is just beyond a border is stored as on it (W2).
    let is_beyond = |at: Position| is_absent(&at.cell) || at.origin.x == 0.0 || at.origin.y == 0.0;
    let mut feet = sub_steps(sweep).filter_map(ends).filter_map(|(_, to)| foot(body, to).outdoors());
    if cells.iter().any(is_absent) && feet.any(is_beyond) {
        return Some(Cause::AbsentBlock);
    }
    // No room is tested once the probe has no cell (S5.3), so this sub-step is the one that left the last.
    let is_room = |fact: &Fact| matches!(fact, Fact::Tree { obstacle: Obstacle::Room(_), .. });
    let fatal = sub_steps(sweep).rfind(|facts| facts.iter().any(is_room))?;
    // Only a foot that goes further than its radius at once can skip a surface (S3.1).
    let ((from, to), radius) = (ends(fatal)?, shape(body).foot.radius);
    let leap = fatal.iter().find_map(|fact| match fact {
        Fact::SubStep { bend: Bend::AwayFromPlane, bent, .. } if bent.length() > radius => Some(Cause::BentThrough),
        Fact::ContactPlane { rule: "H10.6", .. } if from.distance_to(&to) > radius => Some(Cause::LiftedThrough),
        _ => None,
    });
    // This is the start with any turn that is made at once, untested (S3.2).
    let (start, _) = sub_steps(sweep).find_map(ends)?;
    leap.or(astray.filter(|_| is_astray(world, body, start)))
}

/// The facts of each sub-step that was kept.
fn sub_steps(sweep: &[Fact]) -> impl DoubleEndedIterator<Item = &[Fact]> {
    let all = sweep.split_inclusive(|fact| matches!(fact, Fact::Validated { .. }));
    all.filter(|facts| matches!(facts.last(), Some(Fact::Validated { verdict: Verdict::Ok, .. })))
}

/// Where a sub-step began and ended.
fn ends(sub_step: &[Fact]) -> Option<(Position, Position)> {
    sub_step.iter().find_map(|fact| match *fact {
        Fact::Stage { stage: Stage::AfterInsert, accepted, probe, .. } => Some((accepted, probe)),
        _ => None,
    })
}

fn stepped_up(sweep: &[Fact]) -> bool {
    let is_raised = |fact: &Fact| matches!(fact, Fact::Stage { stage: Stage::Cleared, rising: true, .. });
    sub_steps(sweep).next_back().is_some_and(|facts| facts.iter().any(is_raised))
}

fn shape(body: BodyRef) -> SweepShape {
    SweepShape::of_model(body.model(), body.scale())
}

/// The point that decides which cell a body is in.
fn foot(body: BodyRef, at: Position) -> Position {
    Position { origin: at.frame().place(shape(body).foot.centre), ..at }
}

fn is_in_room(world: &World, body: BodyRef, at: Position) -> bool {
    at.cell.is_outdoor() || world.find_cell(foot(body, at)).is_some_and(|found| found.cell == at.cell)
}

/// Whether the foot is outside its room, or overlaps a wall.
fn is_astray(world: &World, body: BodyRef, at: Position) -> bool {
    let is_in_a_wall = || {
        // A sweep of no length tests nothing (S3.3).
        let nudged = Position { origin: at.origin + Vec3::Z * 0.001, ..at };
        let heard = world.observe_sweep(&SweepShape::new(shape(body).foot), &SweepState::new(at), nudged);
        let is_wall = |fact: &Fact| matches!(fact, Fact::Tree { obstacle: Obstacle::Room(_), foot: Some(_), .. });
        heard.is_ok_and(|(_, facts)| facts.iter().any(is_wall))
    };
    !is_in_room(world, body, at) || is_in_a_wall()
}
