//! What a sweep is told about the mover and about the bodies in its way (S2.1, H4).

use crate::level::{Model, Placed};
use crate::math::{BodyId, CellId, Footprint, Sphere, Vec3};

bitflags::bitflags! {
    /// What bears on who collides with whom, and how.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(crate) struct Traits: u32 {
        // These have the values that they have in a body's state word, so that one mask copies them.
        const STATIC = 0x1;
        const ETHEREAL = 0x4;
        const IGNORES_COLLISIONS = 0x10;
        const MISSILE = 0x40;
        const HAS_GRAVITY = 0x400;
        const EDGE_SLIDES = 0x40_0000;

        const OWNED = 0x1000;
        const CREATURE = 0x2000;
        const PLAYER = 0x4000;
        const PK = 0x8000;
        const PK_LITE = 0x1_0000;
        const IMPENETRABLE = 0x2_0000;
        const BYPASSES_BARRIERS = 0x4_0000;
        const IGNORES_CREATURES = 0x8_0000;
        const PATH_CLIPPED = 0x100_0000;
        const ROTATES_FREELY = 0x200_0000;
        /// It stops at the exact point of touch (S12).
        const VIEWER = 0x400_0000;
        /// A viewer that does not pass through creatures.
        const SEES_CREATURES = 0x800_0000;
        /// Retail's own viewer, which has a fault at the borders of blocks (H3.4).
        const CAMERA = 0x1000_0000;
    }
}

impl Traits {
    /// A sphere that goes straight, and stops at the exact point of its first touch (S12).
    pub const EXACT_CLIP: Self = Self::VIEWER.union(Self::PATH_CLIPPED).union(Self::ROTATES_FREELY);

    /// A body's traits, with those that it has only as a mover (B5.1).
    #[inline(always)]
    pub fn when_moving(mut self, free_heading: bool) -> Self {
        // Quirk (S2.1): the path-clipped state is not consulted.
        self.set(Self::PATH_CLIPPED, self.contains(Self::MISSILE));
        self.set(Self::ROTATES_FREELY, free_heading);
        self
    }
}

/// Stands in for a body with no spheres. It is never scaled (S1.5).
const STAND_IN: Sphere = Sphere { centre: Vec3::up(0.1), radius: 0.1 };

#[doc(alias("OBJECTINFO", "ObjectInfo"))]
#[derive(Clone, Debug)]
pub(crate) struct Mover {
    /// The slot that it passes over, being itself.
    pub slot: Option<u32>,
    /// A missile's intended target.
    pub target: Option<BodyId>,
    pub traits: Traits,
    /// In its own axes, scaled.
    pub foot: Sphere,
    pub head: Option<Sphere>,
    pub step_up: f32,
    pub step_down: f32,
}

impl Mover {
    #[inline]
    pub fn new(model: &Model, scale: f32, traits: Traits) -> Self {
        let def = model.def();
        let sphere = |index: usize| def.spheres.get(index).map(|sphere| sphere.scaled(scale));
        let (step_up, step_down) = (def.step_up * scale, def.step_down * scale);
        Self { head: sphere(1), step_up, step_down, ..Self::ball(sphere(0).unwrap_or(STAND_IN), traits) }
    }

    /// One sphere that takes no steps.
    #[inline]
    pub fn ball(foot: Sphere, traits: Traits) -> Self {
        Self { slot: None, target: None, traits, foot, head: None, step_up: 0.0, step_down: 0.0 }
    }

    #[inline]
    pub fn is(&self, traits: Traits) -> bool {
        self.traits.contains(traits)
    }

    /// With its spheres larger by a margin.
    pub fn grown(&self, margin: f32) -> Self {
        let grow = |sphere: Sphere| Sphere::new(sphere.centre, sphere.radius + margin);
        Self { foot: grow(self.foot), head: self.head.map(grow), ..self.clone() }
    }

    /// Only players are kept out of a cell by its keeper (H2.2).
    #[inline]
    pub(super) fn is_subject_to_barriers(&self) -> bool {
        self.is(Traits::PLAYER) && !self.is(Traits::BYPASSES_BARRIERS)
    }

    /// Its spheres at these centres. With no head, the second repeats the foot.
    #[inline(always)]
    pub(super) fn spheres_at(&self, [foot, head]: [Vec3; 2]) -> [Sphere; 2] {
        [Sphere::new(foot, self.foot.radius), Sphere::new(head, self.head.unwrap_or(self.foot).radius)]
    }

    /// H4.2, rows a to f.
    #[inline]
    pub fn passes_through(&self, other: Traits, id: Option<BodyId>) -> bool {
        let (either, both) = (self.traits | other, self.traits & other);
        let is_viewer = self.is(Traits::VIEWER) && !self.is(Traits::SEES_CREATURES);
        let is_stray_missile = self.is(Traits::MISSILE) && (id.is_none() || id != self.target);
        other.contains(Traits::ETHEREAL | Traits::IGNORES_COLLISIONS)
            || (other.contains(Traits::CREATURE) && is_viewer)
            || other.contains(Traits::MISSILE)
            || (is_stray_missile && other.contains(Traits::ETHEREAL | Traits::OWNED))
            || (is_stray_missile && other.contains(Traits::CREATURE) && self.target.is_some())
            || (both.contains(Traits::PLAYER)
                && !either.contains(Traits::IMPENETRABLE)
                && !both.intersects(Traits::PK | Traits::PK_LITE))
    }

    /// Whether a touch is noticed but does not block (H4.3).
    #[inline]
    pub fn is_ghostly_to(&self, other: Traits) -> bool {
        other.contains(Traits::ETHEREAL) || (self.is(Traits::ETHEREAL) && !other.contains(Traits::STATIC))
    }
}

/// A body as an obstacle.
pub(crate) struct Occupant<'a> {
    pub id: BodyId,
    pub traits: Traits,
    pub placed: Placed<'a>,
}

/// A keeper's answer to a player (H2.2).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Admission {
    Admitted,
    Refused,
    KeeperUnknown,
}

/// The bodies of a world, by slot.
pub(crate) trait Occupants {
    /// The bodies registered in a cell, in order (W11.5).
    fn in_cell(&self, cell: CellId) -> &[u32];

    /// Where a body is in that list.
    fn place_in(&self, cell: CellId, slot: u32) -> Option<usize>;
    /// For a crowded cell: the players whom other players pass through, and the other bodies that can be met.
    fn crowd_in(&self, cell: CellId) -> [&[u32]; 2];
    /// [`Placed::footprint`] of a registered body.
    fn footprint(&self, slot: u32) -> Footprint;

    /// `None` for a body that is held (H4.1).
    fn occupant(&self, slot: u32) -> Option<Occupant<'_>>;

    fn admission(&self, keeper: u32, player: u32) -> Admission;
}
