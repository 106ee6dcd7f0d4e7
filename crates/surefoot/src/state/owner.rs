//! What the game object behind a body says about it.

use serde::{Deserialize, Serialize};

use crate::math::{BodyId, EPSILON, greatest, least};
use crate::sweep::Traits;

/// What sort of game object a body belongs to.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A creature that passes through other players and is stopped by barriers.
    Player,
    /// It launches itself when it leaves the ground, and nobody stands on its spheres.
    Creature,
    /// Any other thing.
    #[default]
    Object,
    /// An object that collision events name as a door.
    Door,
    /// A corpse or a storage chest, which is placed without any test (B8.4).
    Container,
    /// A body with no game object. It gets no collision events, and moves as a creature does.
    Unowned,
}

/// Which other players a player collides with (H4.2).
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum PkStatus {
    /// Only impenetrable ones.
    #[default]
    None,
    /// Other player killers too.
    Pk,
    /// Other PK lites too.
    PkLite,
    /// All of them.
    Impenetrable,
}

/// What decides how fast a body runs and how high it jumps (M3.4, M3.5, M5.7).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Skills {
    /// The run skill.
    pub run: f32,
    /// The jump skill.
    pub jump: f32,
    /// The weight carried, as a fraction of capacity. See [`Skills::burden_of`].
    pub burden: f32,
    /// With no stamina left, both skills count as 0.
    pub exhausted: bool,
}

impl Skills {
    /// Unburdened and rested.
    pub const fn new(run: f32, jump: f32) -> Self {
        Self { run, jump, burden: 0.0, exhausted: false }
    }

    /// The burden of a weight, for a strength and a number of carrying augmentations.
    pub fn burden_of(weight: i32, strength: i32, augmentations: u32) -> f32 {
        let capacity = f64::from(strength) * f64::from(150 + 30 * augmentations.min(5));
        if capacity <= 0.0 { 3.0 } else { (f64::from(weight.max(0)) / capacity) as f32 }
    }

    /// How many times 4 m/s the body runs at.
    pub fn run_rate(&self) -> f32 {
        let skill = self.usable(self.run);
        if skill == 800.0 { 4.5 } else { ((self.load_factor() * 11.0 * skill / (skill + 200.0) + 4.0) / 4.0) as f32 }
    }

    /// The upward speed of a jump whose extent is from 0 to 1, in m/s.
    pub fn jump_speed(&self, extent: f32) -> f32 {
        if extent < EPSILON {
            return 0.0;
        }
        let skill = self.usable(self.jump);
        let height = self.load_factor() * (22.2 * skill / (skill + 1300.0) + 0.05) * f64::from(least(extent, 1.0));
        (19.6 * f64::from(greatest(height, 0.35) as f32)).sqrt() as f32
    }

    /// The stamina that a jump costs, and that the server takes (M5.11). `in_pk_fight` is for a PK or PK lite who
    /// has fought a player in the last 20 s.
    pub fn jump_cost(&self, extent: f32, in_pk_fight: bool) -> u32 {
        let (extent, burden) = (f64::from(extent), f64::from(self.burden));
        (if in_pk_fight { ((extent + 1.0) * 100.0).floor() } else { ((burden + 0.5) * extent * 8.0 + 2.0).ceil() })
            as u32
    }

    fn usable(&self, skill: f32) -> f64 {
        if self.exhausted { 0.0 } else { f64::from(skill) }
    }

    fn load_factor(&self) -> f64 {
        (2.0 - f64::from(self.burden)).clamp(0.0, 1.0)
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Owner {
    pub object: u32,
    pub kind: Kind,
    pub pk: PkStatus,
    pub bypasses_barriers: bool,
    pub ignores_creatures: bool,
    pub missile_target: Option<BodyId>,
    pub skills: Option<Skills>,
}

impl Owner {
    /// For motion, a body with no owner counts as a creature.
    pub fn moves_as_creature(&self) -> bool {
        matches!(self.kind, Kind::Player | Kind::Creature | Kind::Unowned)
    }

    #[inline]
    pub fn traits(&self) -> Traits {
        let mut traits = match self.kind {
            Kind::Player => Traits::OWNED | Traits::CREATURE | Traits::PLAYER,
            Kind::Creature => Traits::OWNED | Traits::CREATURE,
            Kind::Object | Kind::Door | Kind::Container => Traits::OWNED,
            Kind::Unowned => Traits::empty(),
        } | match self.pk {
            PkStatus::None => Traits::empty(),
            PkStatus::Pk => Traits::PK,
            PkStatus::PkLite => Traits::PK_LITE,
            PkStatus::Impenetrable => Traits::IMPENETRABLE,
        };
        traits.set(Traits::BYPASSES_BARRIERS, self.bypasses_barriers);
        traits.set(Traits::IGNORES_CREATURES, self.ignores_creatures);
        traits
    }
}
