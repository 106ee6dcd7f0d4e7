//! What must hold of the header's numbers. `.ci/bindings` has the C compiler check that no struct has padding.

use surefoot::{Keys, MotionCommand, MotionRefusal, MoveFlags, Quadrant, StateFlags};

use super::*;
use crate::memory::Growable;
use crate::{block, body, bytes, command, event, measure, model, motion, query, referee, report, spawn, update, world};
use crate::{follower, navigator, route};

#[test]
fn bits_have_the_engines_names_and_values() {
    macro_rules! of {
        ($flags:ty) => {
            <$flags>::all().iter_names().map(|(name, flag)| (name, flag.bits())).collect()
        };
    }
    assert_eq!(constants("SF_FLAG_"), of!(StateFlags));
    assert_eq!(constants("SF_HEAR_"), of!(surefoot::EventMask));
    assert_eq!(constants("SF_KEY_"), of!(Keys));
    assert_eq!(constants("SF_ORDER_"), of!(MoveFlags));
    assert_eq!(constants("SF_QUADRANT_"), of!(Quadrant));
}

#[test]
fn codes_have_the_engines_names_and_values() {
    for (name, code) in constants("SF_REFUSAL_").into_iter().filter(|&(_, code)| code != 0) {
        let refusal: MotionRefusal = serde_json::from_value(name.to_lowercase().into()).unwrap();
        assert_eq!(refusal.code(), code, "{name}");
    }
    macro_rules! motions {
        ($($name:ident)*) => { [("NONE", 0), $((stringify!($name), MotionCommand::$name.0)),*].into() };
    }
    let motions = motions!(READY WALK_FORWARD WALK_BACKWARD RUN_FORWARD ON OFF TURN_RIGHT TURN_LEFT SIDESTEP_RIGHT
        SIDESTEP_LEFT DEAD FALLING NON_COMBAT);
    assert_eq!(constants("SF_MOTION_"), motions);
    body::KINDS.pairs.iter().for_each(|&(number, it)| assert_eq!(named("SF_KIND_", it), number));
    event::SNAP_CAUSES.pairs.iter().for_each(|&(number, it)| assert_eq!(named("SF_SNAP_", it), number));
    event::RESCUE_CAUSES.pairs.iter().for_each(|&(number, it)| assert_eq!(named("SF_RESCUE_", it), number));
    referee::VERDICTS.pairs.iter().for_each(|&(number, it)| assert_eq!(named("SF_VERDICT_", it), number));
    route::REASONS.pairs.iter().for_each(|&(number, it)| assert_eq!(named("SF_REASON_", it), number));
    motion::HOLD_KEYS.pairs.iter().for_each(|&(number, it)| assert_eq!(named("SF_HOLD_KEY_", it), number));
}

/// It fails if a struct gains a field and its `FIRST_SIZE` is not set, which would shut out earlier programs.
#[test]
#[cfg(target_pointer_width = "64")]
fn the_first_size_of_each_struct_is_still_taken() {
    macro_rules! first_sizes {
        ($($module:ident::$name:ident $size:literal),*) => {
            $(assert_eq!($module::$name::FIRST_SIZE, $size, stringify!($name));)*
        };
    }
    first_sizes!(
        world::SfWorldState 16, model::SfModelDef 64, block::SfRoom 56, block::SfFixture 56, block::SfBlockDef 72,
        body::SfBodyState 192, spawn::SfBodyDef 792, command::SfCommand 144, event::SfEvent 88, query::SfQuery 88,
        query::SfAnswer 64, update::SfUpdate 732, report::SfReport 624, report::SfRelay 32, bytes::SfDelivery 32,
        referee::SfJudgement 92, measure::SfMeasures 24, measure::SfFit 48, measure::SfGround 32,
        measure::SfLaunch 20, navigator::SfAvoidedPlace 36, route::SfRouteOptions 24, route::SfLeg 64,
        route::SfRoute 48, follower::SfFollowerState 24
    );
}
