//! What a shape answers when it is asked about the probe, and how it is asked.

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

pub(crate) use names;

names! {
    /// The answer to a test (S1.4).
    #[doc(alias = "TransitionState")]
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
