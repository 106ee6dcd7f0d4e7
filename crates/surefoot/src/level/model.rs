//! The shape of a body or a fixed object: what the game calls a Setup (D14, W11.1).

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Animation, Source};
use crate::math::{Aabb, Cylinder, Frame, Sphere, Vec3, greatest};
use crate::shape::{GeometryError, Mesh, check_number, check_point};

/// The placement that an object rests in unless told otherwise (W11.2).
pub(crate) const RESTING_PLACEMENT: u32 = 101;

/// One rigid piece of a model.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part {
    /// What others collide with, if anything.
    pub mesh: Option<Arc<Mesh>>,
    /// Holds all its vertices. With `ball`, it decides which cells the object is registered in (W10.1).
    pub bounds: Aabb,
    /// A sphere round it.
    pub ball: Option<Sphere>,
    /// The scale of its mesh.
    pub scale: f32,
    /// Whether it is drawn turned to the viewer (W10.3).
    pub billboard: bool,
}

impl Default for Part {
    fn default() -> Self {
        Self { mesh: None, bounds: Aabb::default(), ball: None, scale: 1.0, billboard: false }
    }
}

impl From<Mesh> for Part {
    fn from(mesh: Mesh) -> Self {
        let bounds = Aabb::around(mesh.polygons().flatten());
        Self { bounds, ball: Some(mesh.bound()), mesh: Some(Arc::new(mesh)), ..Self::default() }
    }
}

/// Where a model holds another body, such as a weapon in a hand (B10.1).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HoldingPlace {
    /// The part that holds it. With any other number it is the body as a whole.
    pub part: u32,
    /// The held body's frame, relative to that part.
    pub frame: Frame,
}

/// What a [`Model`] is made from.
///
/// Others collide with its meshes if it has any, else with its cylinders, else with its spheres (H4.4). When it
/// moves, only its first two spheres count: the foot and the head (S1.5).
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct ModelDef {
    /// Its rigid pieces.
    pub parts: Vec<Part>,
    /// Poses by number, each a frame for every part. A part with no frame lies at the model's origin.
    pub placements: Vec<(u32, Vec<Frame>)>,
    /// Where it holds things, by number.
    pub holding_places: Vec<(u32, HoldingPlace)>,
    /// Its collision spheres, the foot first.
    pub spheres: Vec<Sphere>,
    /// Its collision cylinders.
    pub cylinders: Vec<Cylinder>,
    /// Its height, for ranges and for where a missile struck.
    pub height: f32,
    /// Its radius, for ranges.
    pub radius: f32,
    /// The highest ledge that it steps onto.
    pub step_up: f32,
    /// The deepest drop that it steps down without leaving the ground.
    pub step_down: f32,
    /// A sphere round all of it.
    pub sorting_sphere: Sphere,
    /// Whether it turns even when it cannot move (S3.2).
    pub free_heading: bool,
    /// What it plays when nothing else is asked for (M8.11).
    pub default_animation: Option<Arc<Animation>>,
    /// The id of the motion table that the game gives it (M2.7).
    pub default_motion_table: Option<u32>,
    /// The records that it was read from, if any.
    pub source: Option<Source>,
}

impl ModelDef {
    /// An upright walker of two spheres, with a human's step heights in proportion to its height.
    pub fn walker(radius: f32, height: f32) -> Self {
        let Self { parts, .. } = Cylinder { base: Vec3::ZERO, radius, height }.into();
        Self {
            parts,
            spheres: [radius, height - radius].map(|z| Sphere::new(Vec3::up(z), radius)).to_vec(),
            height,
            radius,
            step_up: height * 0.327,
            step_down: height * 0.817,
            sorting_sphere: Sphere::new(Vec3::up(height / 2.0), height / 2.0),
            ..Self::default()
        }
    }
}

impl From<Sphere> for ModelDef {
    fn from(sphere: Sphere) -> Self {
        let reach = Vec3::splat(sphere.radius);
        let bounds = Aabb { min: sphere.centre - reach, max: sphere.centre + reach };
        Self {
            parts: vec![Part { bounds, ball: Some(sphere), ..Part::default() }],
            spheres: vec![sphere],
            height: bounds.max.z,
            radius: sphere.radius,
            sorting_sphere: sphere,
            ..Self::default()
        }
    }
}

impl From<Cylinder> for ModelDef {
    fn from(cylinder: Cylinder) -> Self {
        let Cylinder { base, radius, height } = cylinder;
        let sorting_sphere = Sphere::new(base + Vec3::up(height / 2.0), Vec3::new(radius, 0.0, height / 2.0).length());
        let rim = Vec3::new(radius, radius, 0.0);
        let bounds = Aabb::around([base - rim, base + rim + Vec3::up(height)]);
        let parts = vec![Part { bounds, ball: Some(sorting_sphere), ..Part::default() }];
        Self { parts, cylinders: vec![cylinder], height: base.z + height, radius, sorting_sphere, ..Self::default() }
    }
}

impl From<Part> for ModelDef {
    fn from(part: Part) -> Self {
        Self { sorting_sphere: part.ball.unwrap_or_default(), parts: vec![part], ..Self::default() }
    }
}

impl From<Mesh> for ModelDef {
    fn from(mesh: Mesh) -> Self {
        Part::from(mesh).into()
    }
}

/// A checked [`ModelDef`], shared by every body and fixed object of that shape.
#[doc(alias("CSetup", "Setup"))]
#[derive(Debug)]
pub struct Model {
    def: ModelDef,
    has_mesh: bool,
    upright_reach: f32,
}

impl Model {
    /// A model from a definition, or from a single [`Sphere`], [`Cylinder`] or [`Mesh`].
    pub fn new(def: impl Into<ModelDef>) -> Result<Arc<Self>, GeometryError> {
        let def = def.into();
        check(&def)?;
        let spheres = def.spheres.iter().map(|sphere| (sphere.centre, sphere.radius));
        let rounds = spheres.chain(def.cylinders.iter().map(|cylinder| (cylinder.base, cylinder.radius)));
        // A stored rotation may be a little off unit length (D3.6), which stretches what it turns.
        let upright_reach = rounds.map(|(centre, radius)| 1.004 * centre.level().length() + radius).fold(0.0, greatest);
        Ok(Arc::new(Self { has_mesh: def.parts.iter().any(|part| part.mesh.is_some()), upright_reach, def }))
    }

    /// Stands in where a body is read from a file, until its own model is found.
    pub(crate) fn empty() -> Arc<Self> {
        Arc::new(Self { def: ModelDef::default(), has_mesh: false, upright_reach: 0.0 })
    }

    /// What it was made from.
    #[inline]
    pub fn def(&self) -> &ModelDef {
        &self.def
    }

    #[inline]
    pub(crate) fn has_mesh(&self) -> bool {
        self.has_mesh
    }

    /// How far from its axis it reaches while upright, if it has no mesh.
    #[inline]
    pub(super) fn upright_reach(&self) -> Option<f32> {
        (!self.has_mesh).then_some(self.upright_reach)
    }

    pub(crate) fn is_solid(&self) -> bool {
        self.has_mesh || !self.def.cylinders.is_empty() || !self.def.spheres.is_empty()
    }

    /// The placement asked for, or else number 0 (M8.10).
    pub(crate) fn placement(&self, number: u32) -> &[Frame] {
        let find = |wanted| self.def.placements.iter().rfind(|(key, _)| *key == wanted);
        find(number).or_else(|| find(0)).map_or(&[], |(_, pose)| pose)
    }

    /// The pose of a new object (W11.2).
    pub(crate) fn first_pose(&self) -> &[Frame] {
        match &self.def.default_animation {
            Some(animation) => &animation.frames()[0].parts,
            None => self.placement(RESTING_PLACEMENT),
        }
    }
}

fn check(def: &ModelDef) -> Result<(), GeometryError> {
    let check_size = |what, value: f32| {
        if value < 0.0 { Err(GeometryError::OutOfRange { what, value }) } else { check_number(what, value) }
    };
    for sphere in &def.spheres {
        check_point("a sphere's centre", sphere.centre)?;
        check_size("a sphere's radius", sphere.radius)?;
    }
    for cylinder in &def.cylinders {
        check_point("a cylinder's base", cylinder.base)?;
        check_size("a cylinder's radius", cylinder.radius)?;
        check_number("a cylinder's height", cylinder.height)?;
    }
    for part in &def.parts {
        check_point("a part's box", part.bounds.min).and(check_point("a part's box", part.bounds.max))?;
        if part.mesh.is_some() && !(1e-4..=1e4).contains(&part.scale) {
            return Err(GeometryError::OutOfRange { what: "a part's scale", value: part.scale });
        }
    }
    let held = def.holding_places.iter().map(|(_, place)| &place.frame);
    let posed = def.placements.iter().flat_map(|(_, pose)| pose);
    held.chain(posed).try_for_each(|frame| check_point("a pose's origin", frame.origin))?;
    check_point("the sorting sphere's centre", def.sorting_sphere.centre)?;
    check_number("the sorting sphere's radius", def.sorting_sphere.radius)?;
    check_number("the height", def.height).and(check_number("the radius", def.radius))?;
    check_number("the step-up height", def.step_up).and(check_number("the step-down height", def.step_down))
}
