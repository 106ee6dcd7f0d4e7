//! Why a record disagrees, could not be judged, or carries what retail could not.

use std::fmt;

use serde::Serialize;

macro_rules! causes {
    ($($cause:ident $rule:literal $about:literal,)*) => {
        /// Why a record disagrees, could not be judged, or carries a state that retail could not have had.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
        #[serde(rename_all = "snake_case")]
        #[non_exhaustive]
        pub enum Cause {
            $(#[doc = $about] $cause,)*
        }

        impl Cause {
            /// Every cause.
            pub const ALL: &[Self] = &[$(Self::$cause),*];

            /// The rule that it turns on, and what it means.
            pub(super) fn about(self) -> (&'static str, &'static str) {
                match self {
                    $(Self::$cause => ($rule, $about),)*
                }
            }
        }
    };
}

causes! {
    StaleSlidingNormal "S3.4" "A sliding normal was kept after a free move. Each sub-step clears it, and only a collision sets it.",
    WalkableOnSteepPlane "B6.5" "The mover counts as on walkable ground, but its plane is steeper than the floor limit.",
    ContactWithoutPlane "B6.4" "The mover has contact or walkable ground, but no contact plane.",
    WrongCell "W9.6" "The place is right, but the cell is not the one that holds the foot's centre.",
    WrongStartCell "W9.6" "The sweep begins in a cell that does not hold the foot's centre.",
    IgnoredSlidingNormal "S4.2" "Their outcome is that of a move which is not bent by the sliding normal.",
    StepDown "S7.3" "Their outcome is that of a step down of another depth.",
    StepUp "S7.4" "Their outcome is that of a step up of another height.",
    EdgeSlide "S9.1" "Their outcome is that of a mover with the other setting of edge slide.",
    HeadSphere "S1.5" "Their outcome is that of a mover with no head sphere.",
    Lost "S5.2" "By the specification the mover ends in no cell.",
    Height "S7.1" "The move over the ground is right, but it ends at another height.",
    FalseCollision "H2.1" "They were stopped or turned where nothing in the world is in the way. Another body may have been.",
    MissedCollision "H2.1" "They went on where something is in the way.",
    Slide "H8.1" "Both met something, and ended in different places.",
    Bend "S4.2" "Neither met anything, but the move was bent another way.",
    MissingCell "W1.7" "The world lacks a cell that the sweep begins in or reaches.",
    AmbiguousFrame "W1.4" "The start is not near its room, in the frame of any landblock.",
}

impl Cause {
    pub(super) fn is_unjudged(self) -> bool {
        matches!(self, Self::MissingCell | Self::AmbiguousFrame)
    }
}

/// As in JSON: `step_down`.
impl fmt::Display for Cause {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.serialize(f)
    }
}
