//! Everything that one body is made of.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use crate::correction::Corrector;
use crate::level::{CellList, HoldingPlace, Model, Placed, PlacedPart, RESTING_PLACEMENT, pose_parts};
use crate::math::{BodyId, Frame, Position};
use crate::message::Stamps;
use crate::motion::Motion;
use crate::observe::Attempt;
use crate::state::{State, StateFlags};
use crate::sweep::Mover;
use crate::sweep::fast::grounded::Patch;

/// A body that was touched lately (B7.2).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct TouchRecord {
    pub other: BodyId,
    pub time: f64,
    pub ethereal: bool,
}

/// How a body is held (B10.1).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Grip {
    pub holder: BodyId,
    pub place: HoldingPlace,
}

/// A change of scale that is under way (B9.8).
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct ScaleRamp {
    pub from: f32,
    pub to: f32,
    pub began: f64,
    pub seconds: f32,
}

#[doc(alias("CPhysicsObj", "PhysicsObj"))]
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Body {
    pub id: BodyId,
    pub state: State,
    #[serde(skip, default = "Model::empty")]
    pub model: Arc<Model>,
    /// Where it is registered (W11.3).
    pub cells: CellList,
    /// Kept only for a model with a mesh, since nothing else collides by them.
    pub parts: Vec<PlacedPart>,
    pub motion: Option<Box<Motion>>,
    pub corrector: Option<Box<Corrector>>,
    pub records: Vec<TouchRecord>,
    pub grip: Option<Grip>,
    pub children: Vec<BodyId>,
    pub ramp: Option<ScaleRamp>,
    /// It may stand on an invented floor (S10.4). Kept only under the rule `rescue`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_wedged: bool,
    /// When it last ceased to be ethereal. Only a referee reads it.
    #[serde(skip)]
    pub turned_solid: Option<f64>,
    /// Where it was before the tick with this number. Only drawing reads it.
    #[serde(skip)]
    pub previous: Option<(u32, Position)>,
    /// Its last sweep, in the tick with this number. Only the host reads it.
    #[serde(skip)]
    pub attempt: Option<(u32, Attempt)>,
    #[serde(skip)]
    pub patch: Patch,
    /// Its last step changed only its frame counter, and nothing has been done to it since.
    #[serde(skip)]
    pub is_idle: bool,
}

impl Body {
    pub fn new(id: BodyId, mut state: State, model: Arc<Model>) -> Self {
        state.flags.set(StateFlags::HAS_PHYSICS_BSP, model.has_mesh());
        Self {
            id,
            cells: CellList::default(),
            parts: if model.has_mesh() { PlacedPart::all(&model, &Frame::IDENTITY, 1.0) } else { Vec::new() },
            motion: model.def().default_animation.is_some().then(|| Box::new(Motion::new(&model))),
            corrector: None,
            // Room for a heap, so that a step need not allocate.
            records: Vec::with_capacity(if state.owner.moves_as_creature() { 12 } else { 4 }),
            grip: None,
            children: Vec::new(),
            ramp: None,
            is_wedged: false,
            turned_solid: None,
            previous: None,
            attempt: None,
            patch: Patch::default(),
            is_idle: false,
            state,
            model,
        }
    }

    /// Whether it may take a step: it is in a cell, and is not held, frozen or static (B3.2).
    #[inline(always)]
    pub fn is_steppable(&self) -> bool {
        self.grip.is_none()
            && self.state.has_cell()
            && !self.state.flags.intersects(StateFlags::FROZEN | StateFlags::STATIC)
    }

    /// Before a fixed step.
    #[inline(always)]
    pub fn begin_tick(&mut self, number: u32, now: f64) {
        (self.previous, self.state.clock) = (Some((number, self.state.position)), now);
    }

    pub fn motion_mut(&mut self) -> &mut Motion {
        self.motion.get_or_insert_with(|| Box::new(Motion::new(&self.model)))
    }

    pub fn corrector_mut(&mut self) -> &mut Corrector {
        self.corrector.get_or_insert_default()
    }

    pub fn stamps(&self) -> Stamps {
        self.corrector.as_ref().map_or_else(Stamps::default, |corrector| corrector.stamps)
    }

    #[inline]
    pub fn has_interpreter(&self) -> bool {
        self.motion.as_ref().is_some_and(|motion| motion.has_interpreter)
    }

    #[inline(always)]
    pub fn placed(&self) -> Placed<'_> {
        Placed { model: &self.model, position: &self.state.position, scale: self.state.scale, parts: &self.parts }
    }

    /// Each part's frame, relative to the body (M8.10).
    pub fn pose(&self) -> &[Frame] {
        pose_of(&self.model, self.motion.as_deref())
    }

    /// Where a part is, in the space of the body's block; `None` if the pose has no such part (W11.2).
    pub fn part_frame(&self, part: usize) -> Option<Frame> {
        let in_pose = self.pose().get(part).filter(|_| part < self.model.def().parts.len())?;
        Some(PlacedPart::new(&self.state.position.frame(), self.state.scale, in_pose).into())
    }

    /// Brings the parts to the body's frame and pose. A model with no pose at all is one rigid piece.
    #[inline(always)]
    pub fn pose_parts(&mut self) {
        if !self.parts.is_empty() && !self.state.has(StateFlags::PARTICLE_EMITTER) {
            let (frame, scale) = (self.state.position.frame(), self.state.scale);
            match pose_of(&self.model, self.motion.as_deref()) {
                [] => self.parts.fill(PlacedPart::new(&frame, scale, &Frame::IDENTITY)),
                pose => pose_parts(&mut self.parts, &frame, scale, pose),
            }
        }
    }

    /// The body as a sweep sees it (B5.1, B5.2).
    #[inline(always)]
    pub fn mover(&self) -> Mover {
        let traits = self.state.traits().when_moving(self.model.def().free_heading);
        let mover = Mover::new(&self.model, self.state.scale, traits);
        Mover { slot: Some(self.id.slot), target: self.state.owner.missile_target, ..mover }
    }
}

fn pose_of<'a>(model: &'a Model, motion: Option<&'a Motion>) -> &'a [Frame] {
    motion.map_or_else(|| model.placement(RESTING_PLACEMENT), |motion| motion.pose(model))
}
