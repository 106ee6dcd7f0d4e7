//! What a body is made from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{AssetError, Assets};
use crate::level::Model;
use crate::math::{BodyId, Position, Vec3};
use crate::message::{MotionCommand, Movement, Placing, Stamps};
use crate::motion::MotionTable;
use crate::state::{Kind, Owner, PkStatus, Skills, State, StateFlags};

/// A body to [`spawn`](super::World::spawn). Its serialized form leaves out the model and the motion table.
///
/// ```
/// use surefoot::geometry::{Model, Sphere};
/// use surefoot::{BodyDef, Kind, StateFlags, Vec3};
///
/// let mut arrow = BodyDef::new(Kind::Object, Model::new(Sphere::new(Vec3::ZERO, 0.1))?);
/// arrow.flags |= StateFlags::MISSILE | StateFlags::PATH_CLIPPED | StateFlags::ALIGN_PATH;
/// arrow.velocity = Vec3::new(0.0, 30.0, 2.0);
/// # Ok::<(), surefoot::geometry::GeometryError>(())
/// ```
#[derive(Clone, Debug, Serialize, Deserialize)]
#[non_exhaustive]
pub struct BodyDef {
    /// What sort of game object it belongs to.
    pub kind: Kind,
    /// Its shape.
    #[serde(skip, default = "Model::empty")]
    pub model: Arc<Model>,
    /// Its animations. With none it moves by [`Drive`](super::Command::Drive) and its velocity alone.
    #[serde(skip)]
    pub motion_table: Option<Arc<MotionTable>>,
    /// The game's id of the object, by which server updates find it; 0 for none.
    pub object: u32,
    /// Where it enters the world. With none it starts out of the world.
    pub position: Option<Position>,
    /// How room is sought for it.
    pub placing: Placing,
    /// Whether a want of room refuses the spawn. If not, the body waits out of the world for a server's position.
    pub must_fit: bool,
    /// Its state word.
    pub flags: StateFlags,
    /// From 0.01 to 100.
    pub scale: f32,
    /// From 0 to 1.
    pub friction: f32,
    /// Clamped to between 0 and 0.1.
    pub elasticity: f32,
    /// In m/s, in the world's axes.
    pub velocity: Vec3,
    /// In radians a second, about the world's axes.
    pub omega: Vec3,
    /// With none it cannot jump, and runs at the rate that the server last implied, as a remote body should.
    pub skills: Option<Skills>,
    /// Which other players it collides with.
    pub pk: PkStatus,
    /// Whether it is a player that no barrier stops.
    pub bypasses_barriers: bool,
    /// Whether it notices creatures but passes through them.
    pub ignores_creatures: bool,
    /// For a missile, the one creature that it can hit (B10.7).
    pub missile_target: Option<BodyId>,
    /// The pose that it takes if it has no animation (M8.10).
    pub placement: Option<u32>,
    /// The stance and the movement that its description gives (B1.6).
    pub movement: Option<(Option<MotionCommand>, Movement)>,
    /// The stamps that its description gives (R1.1).
    pub stamps: Stamps,
}

impl BodyDef {
    /// A body with retail's defaults, no motion table and no position.
    pub fn new(kind: Kind, model: Arc<Model>) -> Self {
        let State { flags, scale, friction, elasticity, .. } = State::new(Owner::default(), 0.0);
        Self {
            kind,
            model,
            motion_table: None,
            object: 0,
            position: None,
            placing: Placing::default(),
            must_fit: true,
            flags,
            scale,
            friction,
            elasticity,
            velocity: Vec3::ZERO,
            omega: Vec3::ZERO,
            skills: None,
            pk: PkStatus::None,
            bypasses_barriers: false,
            ignores_creatures: false,
            missile_target: None,
            placement: None,
            movement: None,
            stamps: Stamps::default(),
        }
    }

    /// A body made from a Setup or GfxObj id, with the motion table that the Setup names (W11.1, M2.7).
    pub fn load(assets: &(impl Assets + ?Sized), kind: Kind, model: u32) -> Result<Self, AssetError> {
        let mut def = Self::new(
            kind,
            assets.model(model)?.ok_or_else(|| AssetError::new(format!("there is no model 0x{model:08X}")))?,
        );
        if let Some(table) = def.model.def().default_motion_table {
            def.motion_table = assets.motion_table(table)?;
        }
        if model >> 24 == 0 {
            def.flags |= StateFlags::ETHEREAL | StateFlags::IGNORE_COLLISIONS;
        }
        Ok(def)
    }

    /// The same, entering the world at a position.
    #[must_use]
    pub fn at(self, position: Position) -> Self {
        Self { position: Some(position), ..self }
    }

    /// The same, with skills.
    #[must_use]
    pub fn with_skills(self, skills: Skills) -> Self {
        Self { skills: Some(skills), ..self }
    }

    /// The same, for the game object with this id.
    #[must_use]
    pub fn for_object(self, object: u32) -> Self {
        Self { object, ..self }
    }
}
