//! The specification's words for what a sweep or a correction can do.

use serde::Serialize;

use crate::verdict::names;

names! {
    /// How a sub-step was bent (S4.2).
    Bend {
        /// No contact plane: not at all.
        NoPlane,
        /// No contact plane, but pressing on a wall: along the wall.
        Pressing,
        /// Into the contact plane: projected onto it.
        IntoPlane,
        /// Away from the contact plane: lowered onto it.
        AwayFromPlane,
        /// On the ground and pressing on a wall: along the line where they meet.
        AlongCrease,
        /// The ground and the wall do not meet: to nothing.
        NoCrease,
    }
}

names! {
    /// A moment at which the state of the sweep is reported.
    Stage {
        /// Before the first sub-step.
        Start,
        /// After the sub-step was bent.
        Bent,
        /// With the probe moved, before it is tested.
        BeforeInsert,
        /// After it was tested.
        AfterInsert,
        /// In a settling, after the drop.
        Dropped,
        /// In a settling, after the shapes have lifted the probe.
        Lifted,
        /// In a settling, after the clearance test.
        Cleared,
        /// After the last sub-step.
        End,
    }
}

names! {
    /// Why a settling, and so a step up or down, was refused (S7.1).
    Refusal {
        /// Something objected to the lift.
        Verdict,
        /// Nothing was there to rest on.
        NoContactPlane,
        /// What was there is steeper than the allowance.
        TooSteep,
        /// Too little of the foot is over it (S8.1).
        Unsupported,
        /// The body does not fit where it would rest.
        NoClearance,
    }
}

names! {
    /// What a body does when it finds no ground ahead (S9.1).
    EdgeResponse {
        /// It leaves the ground.
        WalkOff,
        /// It slides along ground that is too steep (S9.2).
        CliffSlide,
        /// It slides along the rim of a polygon (S9.3).
        PrecipiceSlide,
        /// It seeks the rim from where it stood (S9.4).
        LookBack,
    }
}

names! {
    /// What was done with a position from the server (R2).
    Correction {
        /// The body was teleported.
        Teleport,
        /// The local player was put back (R2.1).
        ForcePosition,
        /// Nothing: the sender was in the air.
        Airborne,
        /// The position was queued to be walked to (R4.2).
        Interpolate,
        /// The body is far from the local player, and was snapped there.
        Far,
        /// The local player's leash was renewed (R2.6).
        Constrain,
    }
}
