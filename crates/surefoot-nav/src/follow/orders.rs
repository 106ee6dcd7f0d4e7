//! Steering by orders.

use surefoot::{BodyRef, Command, Goal, MoveFlags, MoveParams};

use super::{Follower, Intent, Target};
use crate::math::turn;

impl Follower {
    pub(super) fn order_for(&mut self, intent: Intent, body: BodyRef) -> Option<Command> {
        let (Intent::Travel, Some(course)) = (intent, &self.course) else {
            return self.order.take().map(|_| Command::StopAll);
        };
        let (at, mut params) = (body.position(), MoveParams::default());
        let way = at.offset_to(&course.leg().to).level();
        params.run_threshold = 1.5;
        let goal = match self.target {
            Target::Body(other) if course.legs.len() == 1 => {
                params.stop_distance = 0.8 * self.options.within;
                Goal::Body(other)
            }
            _ => {
                // The follower itself says when a leg is over.
                params.flags -= MoveFlags::USE_SPHERES;
                params.stop_distance = 0.04;
                Goal::Position(course.leg().to)
            }
        };
        // An order lets a body stray by 20° (M11.9), and a new one turns it exactly.
        let has_strayed = |from: surefoot::Position| {
            let is_off = turn(at.heading(), way.heading()).abs() > 10.0 && way.length() < 6.0;
            matches!(goal, Goal::Position(_)) && is_off && from.distance_to(&at) > 0.1
        };
        let is_given = self.order.is_some_and(|(given, from)| given == goal && body.has_order() && !has_strayed(from));
        (!is_given).then(|| {
            self.order = Some((goal, at));
            Command::Order(goal, params)
        })
    }
}
