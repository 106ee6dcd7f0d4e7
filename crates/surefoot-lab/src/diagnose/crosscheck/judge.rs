//! Running one logged sweep again, and finding what would make it end as the other engine's did.

use surefoot::{Error, Position, Rule, StateFlags, SweepEnd, SweepShape, SweepState, Vec3, World};

use super::cause::Cause;
use super::logged::{Ground, Logged};

/// Places this near are the same: nothing has touched a move that ends so near to a free one.
const SAME_PLACE: f32 = 0.001;

/// What a mover's earlier sweeps say of its next.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct History {
    /// Where its last sweep ended, if that was a free move, after which there is no sliding normal (S3.5).
    pub free_at: Option<Position>,
    /// The last sliding normal that it had.
    wall: Option<Vec3>,
}

#[derive(Clone, Debug)]
pub(super) struct Judgement {
    /// The state that our sweep began with.
    pub start: SweepState,
    pub ours: SweepEnd,
    /// `None` if the two agree.
    pub cause: Option<Cause>,
    pub impossible: Vec<Cause>,
}

pub(super) struct Judge<'a> {
    pub world: &'a World,
    pub logged: &'a Logged,
    pub tolerance: f32,
}

impl Judge<'_> {
    pub fn judge(&self, history: &mut History) -> Result<Judgement, Error> {
        let mut start = self.logged.start;
        let mut impossible = Vec::new();
        if self.logged.ground != Ground::AsLogged {
            impossible.extend((self.logged.ground == Ground::WithoutPlane).then_some(Cause::ContactWithoutPlane));
            start = self.on_the_floor()?;
        }
        let as_logged = self.sweep(&self.logged.shape, &start)?;
        let (mut ours, mut cause) = (as_logged, None);

        // The state is blamed if their sweep is right by it, and retail's would end elsewhere without it.
        for (fault, mended) in self.mended(start, history) {
            impossible.push(fault);
            let retail = self.sweep(&self.logged.shape, &mended)?;
            if self.is_near(&ours) && !self.is_near(&retail) {
                (start, ours, cause) = (mended, retail, Some(fault));
            }
        }
        if cause.is_none() && !self.agrees(&ours) {
            cause = Some(self.diagnose(&start, &ours, history)?);
        }

        let was_stale = impossible.contains(&Cause::StaleSlidingNormal);
        let is_free = self.is_free_move(&as_logged);
        if is_free && self.logged.ends_sliding && !was_stale {
            impossible.push(Cause::StaleSlidingNormal);
        }
        // A sweep that fails leaves a stale normal stale (S2.4).
        history.free_at = (is_free || (was_stale && !as_logged.succeeded)).then(|| self.logged.end());
        history.wall = as_logged.state.sliding_normal.or(self.logged.start.sliding_normal).or(history.wall);
        Ok(Judgement { start, ours, cause, impossible })
    }

    /// Whether they moved, and just as a sweep that meets nothing does.
    fn is_free_move(&self, ours: &SweepEnd) -> bool {
        let has_moved = self.logged.start.position.distance_to(&self.logged.end()) > SAME_PLACE;
        has_moved && ours.state.sliding_normal.is_none() && self.gap(ours).length() <= SAME_PLACE
    }

    fn sweep(&self, shape: &SweepShape, start: &SweepState) -> Result<SweepEnd, Error> {
        self.world.sweep_shape(shape, start, self.logged.target)
    }

    fn rule(&self, rule: Rule) -> f32 {
        self.world.rules().get(rule) as f32
    }

    /// From our end to theirs.
    fn gap(&self, ours: &SweepEnd) -> Vec3 {
        ours.state.position.offset_to(&self.logged.end())
    }

    fn is_near(&self, ours: &SweepEnd) -> bool {
        self.gap(ours).length() <= self.tolerance
    }

    fn agrees(&self, ours: &SweepEnd) -> bool {
        self.is_near(ours) && ours.state.position.cell == self.logged.end_cell
    }

    /// The logged start, with the plane that is just under it, if there is one.
    fn on_the_floor(&self) -> Result<SweepState, Error> {
        let Logged { shape, start, .. } = self.logged;
        let mut below = start.position;
        below.origin.z -= self.rule(Rule::ShortStep);
        let mut found = self.world.sweep_shape(shape, &SweepState::new(start.position), below)?.state;
        (found.position, found.velocity) = (start.position, start.velocity);
        (found.sliding_normal, found.stationary) = (start.sliding_normal, start.stationary);
        Ok(found)
    }

    /// Each thing in a state that retail could not have had, with the state that it would have (F3, F5).
    fn mended(&self, start: SweepState, history: &History) -> impl Iterator<Item = (Cause, SweepState)> + use<> {
        let is_after_free_move = history.free_at.is_some_and(|end| end.distance_to(&start.position) <= SAME_PLACE);
        let is_stale = is_after_free_move && start.sliding_normal.is_some();
        let is_steep = start.contact_plane.is_some_and(|plane| plane.normal.z < self.rule(Rule::FloorLimit));
        let stale = is_stale.then(|| (Cause::StaleSlidingNormal, changed(start, |it| it.sliding_normal = None)));
        let steep = (is_steep && start.on_walkable)
            .then(|| (Cause::WalkableOnSteepPlane, changed(start, |it| it.on_walkable = false)));
        stale.into_iter().chain(steep)
    }

    fn diagnose(&self, start: &SweepState, ours: &SweepEnd, history: &History) -> Result<Cause, Error> {
        let (end, gap) = (self.logged.end(), self.gap(ours));
        let lacks_their_cell = || super::frame::middle_of(self.world, end.cell).is_none() && end.cell.is_valid();
        if (ours.left_world && ours.state.position.cell.is_outdoor()) || (!self.is_near(ours) && lacks_their_cell()) {
            return Ok(Cause::MissingCell);
        }
        if self.is_in_wrong_cell() {
            return Ok(Cause::WrongStartCell);
        }
        if self.is_near(ours) {
            return Ok(Cause::WrongCell);
        }
        if let Some(cause) = self.reproduce(start, ours, history)? {
            return Ok(cause);
        }
        let level = |offset: Vec3| Vec3 { z: 0.0, ..offset };
        let way = level(start.position.offset_to(&self.logged.target));
        let is_held = self.logged.normal.is_some() || gap.dot(way) < -self.tolerance * way.length();
        Ok(match (ours.normal.is_some(), is_held) {
            _ if ours.left_world => Cause::Lost,
            (true, false) => Cause::MissedCollision,
            (false, true) => Cause::FalseCollision,
            _ if level(gap).length() <= self.tolerance => Cause::Height,
            (true, true) => Cause::Slide,
            (false, false) => Cause::Bend,
        })
    }

    fn is_in_wrong_cell(&self) -> bool {
        let start = self.logged.start.position;
        let foot = Position { origin: start.frame().place(self.logged.shape.foot.centre), ..start };
        self.world.find_cell(foot).is_some_and(|found| found.cell != start.cell)
    }

    /// Changes one thing at a time, of those that could lead from our end to theirs, until our sweep ends as theirs.
    fn reproduce(&self, start: &SweepState, ours: &SweepEnd, history: &History) -> Result<Option<Cause>, Error> {
        let (shape, rise, has_hit) = (self.logged.shape, self.gap(ours).z, ours.normal.is_some());
        let (is_higher, is_lower) = (rise > self.tolerance, rise < -self.tolerance);
        let is_hindered = has_hit || !ours.state.on_walkable;
        let (short, stands) = (self.rule(Rule::ShortStep), start.on_walkable);

        let wall = if start.sliding_normal.is_some() { None } else { history.wall };
        let of_wall = if wall.is_some() { Cause::StaleSlidingNormal } else { Cause::IgnoredSlidingNormal };
        let with = |change: &dyn Fn(&mut SweepShape)| (changed(shape, change), *start);
        let trials = [
            // A step down also decides whether a foot over a rim has support (S8.2), with no change of height.
            (stands && !is_lower, Cause::StepDown, with(&|it| it.step_down = short)),
            (stands && is_higher, Cause::StepDown, with(&|it| it.step_down /= 2.0)),
            (stands && is_lower && is_hindered, Cause::StepDown, with(&|it| it.step_down *= 2.0)),
            (stands && is_lower, Cause::StepUp, with(&|it| it.step_up = short)),
            (stands && is_higher && has_hit, Cause::StepUp, with(&|it| it.step_up *= 2.0)),
            (stands && is_hindered, Cause::EdgeSlide, with(&|it| it.flags ^= StateFlags::EDGE_SLIDE)),
            (has_hit && shape.head.is_some(), Cause::HeadSphere, with(&|it| it.head = None)),
            // Last, since meeting a wall again ends much as sliding along it does.
            (wall != start.sliding_normal, of_wall, (shape, changed(*start, |it| it.sliding_normal = wall))),
        ];
        for (is_apt, cause, (shape, start)) in trials {
            if is_apt && self.is_near(&self.sweep(&shape, &start)?) {
                return Ok(Some(cause));
            }
        }
        Ok(None)
    }
}

fn changed<T>(mut value: T, change: impl FnOnce(&mut T)) -> T {
    change(&mut value);
    value
}
