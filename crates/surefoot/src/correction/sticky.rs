//! Keeping an attacker face to face with its opponent, whatever the network does (R5.3).

use crate::math::{EPSILON, Frame};
use crate::motion::{MotionContext, turn_between};

/// The gap that is kept between the two bodies' edges.
const GAP: f32 = 0.3;

pub(super) fn steer(context: &mut MotionContext, offset: &mut Frame, dt: f32) {
    let Some(sticky) = context.motion.sticky else { return };
    let Some(reported) = sticky.reported else { return };
    let here = context.state.position;
    let way = here.offset_to(&context.peers.sight(sticky.target).map_or(reported, |target| target.position));
    let direction = here.rotation.matrix().unrotate(way).level().normalized_or_zero();
    let gap = way.length() - (context.model.def().radius * context.state.scale + sticky.radius) - GAP;
    let stride = dt * Some(5.0 * context.top_speed()).filter(|&speed| speed >= EPSILON).unwrap_or(15.0);
    // The stride has no sign, so an overlap deeper than a stride pushes the body forward.
    offset.origin = direction * if gap.abs() <= stride { gap } else { stride };
    offset.rotation = offset.rotation.with_heading(turn_between(here.heading(), way.heading()));
}
