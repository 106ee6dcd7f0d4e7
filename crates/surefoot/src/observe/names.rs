//! The specification's words for what a sweep or a correction can do.

use serde::Serialize;

/// Declares an enum of plain names that may grow.
macro_rules! names {
    ($(#[$doc:meta])* $name:ident { $($(#[$about:meta])* $variant:ident,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum $name { $($(#[$about])* $variant,)* }
    };
}

names! {
    /// The answer to a test (S1.4).
    Verdict {
        /// No objection.
        Ok,
        /// The probe was moved or a landing was armed; ask again.
        Adjusted,
        /// The probe was moved along a surface; ask again.
        Slid,
        /// Refused.
        Collided,
    }
}

names! {
    /// How a shape acts on the probe (H1.2).
    Mode {
        /// It pushes a body being placed out of itself.
        PushOut,
        /// It refuses any overlap.
        Overlap,
        /// It says whether it is ground.
        Sounding,
        /// It lifts the probe onto itself.
        Settling,
        /// It backs the probe onto itself.
        Landing,
        /// It is stepped onto or slid along.
        Grounded,
        /// It ends the sweep.
        Clipped,
        /// It is a place to land, or a ceiling.
        Airborne,
    }
}

names! {
    /// Why the probe is being tested (S1.9).
    Purpose {
        /// To move there.
        Move,
        /// To learn whether this exact spot is free.
        Clearance,
        /// As the first stage of a placement.
        PushOut,
    }
}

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
