//! Drawing a body between ticks.

use super::BodyRef;
use crate::math::{Frame, Position, Vec3, least};
use crate::state::StateFlags;

impl<'a> BodyRef<'a> {
    /// Where to draw it: a share, from 0 to 1, of the way through its last tick. See
    /// [`World::blend_share`](super::World::blend_share).
    ///
    /// A placement is not blended. The cell is the one that the body is in now. After
    /// [`advance`](super::World::advance) it includes the part of a frame of animation that the body has yet to take,
    /// so that a run is drawn at an even pace.
    pub fn blended(self, share: f32) -> Position {
        let (now, share) = (self.position(), if share < 1.0 { share.clamp(0.0, 1.0) } else { 1.0 });
        let Some(before) = self.previous() else { return now };
        let (before, now) = (self.led(before, self.world.clock.last_tick()), self.led(now, 0.0));
        if share == 1.0 {
            return now;
        }
        let origin = now.origin + now.offset_to(&before) * (1.0 - share);
        Position { origin, rotation: before.rotation.blend(now.rotation, share), ..now }
    }

    /// The [pose](Self::pose) to draw at that share, blended between the frames of its animation.
    pub fn blended_pose(self, share: f32) -> impl ExactSizeIterator<Item = Frame> + use<'a> {
        let left = if share < 1.0 && self.previous().is_some() { least(1.0 - share, 1.0) } else { 0.0 };
        let poses =
            self.body.motion.as_ref().and_then(|it| it.poses(&self.body.model, left * self.world.clock.last_tick()));
        let ([from, to], share) = poses.unwrap_or(([self.pose(); 2], 0.0));
        from.iter().enumerate().map(move |(part, from)| {
            let to = to.get(part).unwrap_or(from);
            Frame {
                origin: from.origin + (to.origin - from.origin) * share,
                rotation: from.rotation.blend(to.rotation, share),
            }
        })
    }

    fn previous(self) -> Option<Position> {
        self.body.previous.filter(|&(tick, _)| tick == self.world.clock.ticks).map(|(_, before)| before)
    }

    /// A position of some seconds ago, with the root motion that was then owed.
    fn led(self, position: Position, ago: f32) -> Position {
        let (body, state) = (self.body, &self.body.state);
        let plays =
            self.world.clock.ticks_by_quanta() && !state.flags.intersects(StateFlags::HIDDEN | StateFlags::STATIC);
        let Some(untaken) = body.motion.as_ref().filter(|_| plays).map(|motion| motion.untaken(&body.model, ago))
        else {
            return position;
        };
        let way = position.rotation.rotate(untaken.origin) * state.scale;
        let lead = match state.contact.filter(|_| state.on_walkable) {
            // A body that is pressed against something would shake.
            Some(ground) if state.sliding_normal.is_none() => {
                way - Vec3::up(way.dot(ground.plane.normal) / ground.plane.normal.z)
            }
            _ => Vec3::ZERO,
        };
        let rotation = position.frame().compose(&Frame { origin: Vec3::ZERO, ..untaken }).rotation;
        Position { origin: position.origin + lead, rotation, ..position }
    }
}
