//! Velocity, friction and gravity over one step (B4.4 to B4.8). Each stored quantity is rounded once (B0.2).

use crate::math::{EPSILON, Frame, Vec3};
use crate::rules::{Rule, RuleBook};
use crate::state::{State, StateFlags};

/// The cosine of 10°: on ground that is any steeper, a fast sled runs free.
const SLED_SLOPE: f32 = 0.984_807_7;

/// Moves and spins the target. Returns whether the body was at rest, and so not displaced even by gravity.
#[doc(alias = "UpdatePhysicsInternal")]
#[inline]
pub(super) fn integrate(body: &mut State, target: &mut Frame, dt: f32, rules: &RuleBook) -> bool {
    let squared = if body.velocity == Vec3::ZERO { 0.0 } else { body.cap_speed(rules) };
    if squared != 0.0 {
        displace(body, squared, &mut target.origin, f64::from(dt), rules);
    }
    if body.acceleration != Vec3::ZERO {
        body.velocity = body.velocity.plus_scaled(body.acceleration, f64::from(dt));
    }
    target.rotation = target.rotation.spun(body.omega * dt);
    squared == 0.0
}

/// B4.6. The speed, squared, is that from before friction.
fn displace(body: &mut State, squared: f32, origin: &mut Vec3, dt: f64, rules: &RuleBook) {
    if let Some(ground) = body.contact.filter(|_| body.on_walkable) {
        apply_friction(body, ground.plane.normal, squared, dt, rules);
    }
    let small = rules.get(Rule::SmallSpeed);
    if squared - small * small < EPSILON {
        body.velocity = Vec3::ZERO;
    }
    let (from, v, a) = (origin.widen(), body.velocity.widen(), body.acceleration.widen());
    *origin = [0, 1, 2].map(|i| (from[i] + v[i] * dt + 0.5 * a[i] * dt * dt) as f32).into();
}

/// Friction wears down the velocity along the ground, and takes away that into it (B4.7).
fn apply_friction(body: &mut State, normal: Vec3, squared: f32, dt: f64, rules: &RuleBook) {
    let leaving = body.velocity.dot_wide(normal);
    if leaving >= rules.wide(Rule::FrictionThreshold) {
        return;
    }
    let friction = match squared {
        _ if !body.has(StateFlags::SLEDDING) => body.friction,
        ..1.5625 => 1.0,
        6.25.. if normal.z < SLED_SLOPE => rules.get(Rule::SledFriction),
        _ => body.friction,
    };
    let along = body.velocity.plus_scaled(normal, -leaving);
    body.velocity = Vec3::ZERO.plus_scaled(along, libm::pow(1.0 - f64::from(friction), dt));
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::math::{CellId, Plane};
    use crate::rules::Rules;
    use crate::state::Owner;
    use crate::sweep::Contact;

    #[test]
    fn a_sled_has_the_very_bits_of_the_recording_in_b12() {
        let vector = |bits: [u32; 3]| Vec3::from(bits.map(f32::from_bits));
        let plane = Plane { normal: vector([0xBE27_C759, 0x3DA7_C758, 0x3F7B_AB05]), d: 0.0 };
        let mut sled = State {
            flags: StateFlags::from_bits_retain(0x00C0_0408),
            velocity: vector([0xBF0B_BA66, 0x4093_1486, 0xBEA0_10E0]),
            contact: Some(Contact { plane, cell: CellId(1), water: false }),
            on_walkable: true,
            ..State::new(Owner::default(), 0.0)
        };
        let (rules, mut target) = (Rules::default(), Frame::IDENTITY);
        sled.refresh_acceleration(&RuleBook::new(&rules));
        integrate(&mut sled, &mut target, f32::from_bits(0x3D88_8888), &RuleBook::new(&rules));
        assert_eq!(<[f32; 3]>::from(sled.velocity).map(f32::to_bits), [0xBF03_1C02, 0x4090_7FA7, 0xBF8E_B7FA]);
    }
}
