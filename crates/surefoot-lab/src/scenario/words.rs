//! The closed lists of names in a scenario.

/// A value that a file gives by name.
pub(crate) trait Word: Copy + 'static {
    /// What a message calls one.
    const NOUN: &str;
    /// Every value, with its name.
    const ALL: &[(&str, Self)];
}

macro_rules! words {
    ($(#[$doc:meta])* $word:ident, $noun:literal { $($(#[$variant_doc:meta])* $variant:ident = $name:literal,)* }) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum $word {
            $($(#[$variant_doc])* $variant,)*
        }

        impl $word {
            /// Its name in a scenario file.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }
        }

        impl Word for $word {
            const NOUN: &str = $noun;
            const ALL: &[(&str, Self)] = &[$(($name, Self::$variant),)*];
        }
    };
}

words! {
    /// What a body is.
    Kind, "kind" {
        /// A player, which is also a creature.
        Player = "player",
        /// A creature that is not a player.
        Creature = "creature",
        /// Anything else.
        Object = "object",
    }
}

words! {
    /// Which other players a player collides with.
    Pk, "pk status" {
        /// Not a player killer.
        None = "none",
        /// A player killer.
        Pk = "pk",
        /// A player killer of the lighter kind.
        PkLite = "pk_lite",
        /// Solid to every player.
        Impenetrable = "impenetrable",
    }
}

words! {
    /// One flag of a body's state (B1).
    StateFlag, "state" {
        /// Never steps.
        Static = "static",
        /// Others pass through it.
        Ethereal = "ethereal",
        /// Its collisions are reported.
        ReportCollisions = "report_collisions",
        /// Ignores collisions with other bodies.
        IgnoreCollisions = "ignore_collisions",
        /// A projectile.
        Missile = "missile",
        /// Faces the way it moves.
        AlignPath = "align_path",
        /// Stops at a hit and does not slide.
        PathClipped = "path_clipped",
        /// Falls.
        Gravity = "gravity",
        /// Hidden, with the side effects of B9.5.
        Hidden = "hidden",
        /// Does not bounce.
        Inelastic = "inelastic",
        /// Slides along an edge and does not walk off it.
        EdgeSlide = "edge_slide",
        /// Slides over the ground.
        Sledding = "sledding",
        /// Takes no steps for now.
        Frozen = "frozen",
    }
}

words! {
    /// A raw motion.
    Command, "command" {
        /// Forwards.
        WalkForward = "walk_forward",
        /// Backwards.
        WalkBackward = "walk_backward",
        /// Sideways, to the left.
        SidestepLeft = "sidestep_left",
        /// Sideways, to the right.
        SidestepRight = "sidestep_right",
        /// Anticlockwise, seen from above.
        TurnLeft = "turn_left",
        /// Clockwise, seen from above.
        TurnRight = "turn_right",
    }
}
