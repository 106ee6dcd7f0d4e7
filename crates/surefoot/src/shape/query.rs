//! The five ways of walking a tree with a sphere (H6).
//!
//! All but the push-out are also in `shape::fast::query`.

use std::ops::ControlFlow::{self, Break, Continue};

use super::Polygon;
use super::mesh::{Mesh, NodeKind};
use crate::math::{EPSILON, Plane, Sphere, Vec3};

/// What the facing query found (H6.3).
#[derive(Clone, Copy, Debug)]
pub(crate) enum Facing<'a> {
    /// The first overlapped polygon that faces the motion.
    Hit(Polygon<'a>),
    /// The last overlapped polygon, none of them facing the motion.
    Graze(Polygon<'a>),
}

impl<'a> Facing<'a> {
    pub fn polygon(self) -> Polygon<'a> {
        let (Self::Hit(polygon) | Self::Graze(polygon)) = self;
        polygon
    }
}

/// What the resting query is asked, in the tree's space (H6.4).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Descent {
    /// How the sphere came to be where it is.
    pub motion: Vec3,
    pub up: Vec3,
    /// What a floor's normal must exceed along `up`.
    pub allowance: f32,
    /// The share of the motion that may still be given back (H1.3).
    pub reserve: f32,
}

/// Where the resting query left the sphere (H6.4).
#[derive(Clone, Copy, Debug)]
pub(crate) struct Rest<'a> {
    pub polygon: Polygon<'a>,
    pub centre: Vec3,
    pub reserve: f32,
}

/// What persists through the walks of the push-out query (H6.7).
#[derive(Debug)]
pub(crate) struct PushOut<'a> {
    pub working_radius: f32,
    pub named: Option<Polygon<'a>>,
    pub buried: bool,
}

/// Which children of a branch a sphere is in (H6.2).
pub(super) enum Sides {
    One(u32),
    Straddled { near: u32, far: u32 },
}

#[inline]
pub(super) fn sides(plane: &Plane, front: u32, back: u32, centre: Vec3, radius: f32) -> Sides {
    let (height, reach) = (plane.height(centre), radius - EPSILON);
    if height >= reach {
        Sides::One(front)
    } else if height <= -reach {
        Sides::One(back)
    } else if height >= 0.0 {
        Sides::Straddled { near: front, far: back }
    } else {
        Sides::Straddled { near: back, far: front }
    }
}

/// Whether a node with this bound is not missed (H6.2).
#[inline]
pub(super) fn meets(bound: Sphere, sphere: Sphere) -> bool {
    let reach = sphere.radius + bound.radius;
    (sphere.centre - bound.centre).length_squared() - reach * reach < EPSILON
}

impl Mesh {
    /// Whether a sphere comes near enough to enter the root (H11.1).
    #[inline]
    pub(crate) fn is_near(&self, sphere: Sphere) -> bool {
        meets(self.bound(), sphere)
    }

    /// The walk of H6.2. `visit` may move the sphere, and the rest of the walk follows it.
    pub(super) fn walk<'a, B>(
        &'a self,
        mut at: u32,
        sphere: &mut Sphere,
        visit: &mut impl FnMut(Polygon<'a>, &mut Sphere) -> ControlFlow<B>,
    ) -> ControlFlow<B> {
        while let Some(node) = self.nodes.get(at as usize).filter(|node| meets(node.bound, *sphere)) {
            match node.kind {
                NodeKind::Leaf { first, end, .. } => {
                    return self.leaf_polygons(first, end).try_for_each(|polygon| visit(polygon, sphere));
                }
                NodeKind::Branch { ref plane, front, back } => {
                    match sides(plane, front, back, sphere.centre, sphere.radius) {
                        Sides::One(child) => at = child,
                        Sides::Straddled { .. } => {
                            self.walk(front, sphere, visit)?;
                            at = back;
                        }
                    }
                }
            }
        }
        Continue(())
    }

    /// The first polygon overlapped that faces the motion, or else the last one grazed (H6.3).
    pub(crate) fn facing(&self, mut sphere: Sphere, motion: Vec3) -> Option<Facing<'_>> {
        let mut grazed = None;
        let walked = self.walk(self.root, &mut sphere, &mut |polygon, sphere| {
            if polygon.overlaps(*sphere) {
                if polygon.plane.normal.dot(motion) < 0.0 {
                    return Break(polygon);
                }
                grazed = Some(polygon);
            }
            Continue(())
        });
        walked.break_value().map(Facing::Hit).or(grazed.map(Facing::Graze))
    }

    /// Backs the sphere onto each floor that it overlaps, and gives the last (H6.4).
    pub(crate) fn resting(&self, mut sphere: Sphere, descent: Descent) -> Option<Rest<'_>> {
        let Descent { motion, up, allowance, reserve } = descent;
        let mut rest: Option<Rest> = None;
        let _: ControlFlow<()> = self.walk(self.root, &mut sphere, &mut |polygon, sphere| {
            if polygon.plane.normal.dot(up) > allowance
                && polygon.overlaps(*sphere)
                && let Some((centre, reserve)) = polygon.back_onto(*sphere, motion, rest.map_or(reserve, |r| r.reserve))
            {
                sphere.centre = centre;
                rest = Some(Rest { polygon, centre, reserve });
            }
            Continue(())
        });
        rest
    }

    /// H6.5: a polygon that holds up the middle of the sphere.
    pub(crate) fn ground(&self, mut sphere: Sphere, up: Vec3, allowance: f32) -> Option<Polygon<'_>> {
        let half = Sphere { radius: sphere.radius / 2.0, ..sphere };
        let walked = self.walk(self.root, &mut sphere, &mut |polygon, sphere| {
            let holds = polygon.plane.normal.dot(up) > allowance
                && polygon.overlaps(*sphere)
                && polygon.touches_footprint(half, up);
            if holds { Break(polygon) } else { Continue(()) }
        });
        walked.break_value()
    }

    /// H6.6: `Break` for yes, with the polygon overlapped unless it is the centre that is buried.
    pub(crate) fn in_solid(&self, sphere: Sphere, trust_centre: bool) -> ControlFlow<Option<Polygon<'_>>> {
        self.solid_from(self.root, sphere, trust_centre)
    }

    fn solid_from(&self, mut at: u32, sphere: Sphere, mut trust_centre: bool) -> ControlFlow<Option<Polygon<'_>>> {
        while let Some(node) = self.nodes.get(at as usize) {
            match node.kind {
                NodeKind::Leaf { solid: true, .. } if trust_centre => return Break(None),
                _ if !meets(node.bound, sphere) => break,
                NodeKind::Leaf { first, end, .. } => {
                    let overlapped = self.leaf_polygons(first, end).find(|polygon| polygon.overlaps(sphere));
                    return overlapped.map_or(Continue(()), |polygon| Break(Some(polygon)));
                }
                NodeKind::Branch { ref plane, front, back } => {
                    match sides(plane, front, back, sphere.centre, sphere.radius) {
                        Sides::One(child) => at = child,
                        Sides::Straddled { near, far } => {
                            self.solid_from(near, sphere, trust_centre)?;
                            (at, trust_centre) = (far, false);
                        }
                    }
                }
            }
        }
        Continue(())
    }

    /// Whether a sphere being placed is in the mesh, and which polygon should push it out (H6.7).
    pub(crate) fn push_out<'a>(&'a self, sphere: Sphere, trust_centre: bool, state: &mut PushOut<'a>) -> bool {
        self.push_out_from(self.root, sphere, trust_centre, state)
    }

    fn push_out_from<'a>(
        &'a self,
        mut at: u32,
        sphere: Sphere,
        mut trust_centre: bool,
        state: &mut PushOut<'a>,
    ) -> bool {
        while let Some(node) = self.nodes.get(at as usize) {
            let is_met = meets(node.bound, sphere);
            match node.kind {
                NodeKind::Leaf { solid, first, end } => {
                    state.buried |= solid && trust_centre;
                    let overlapped = self.leaf_polygons(first, end).find(|polygon| is_met && polygon.overlaps(sphere));
                    state.named = overlapped.or(state.named);
                    return overlapped.is_some() || state.buried;
                }
                NodeKind::Branch { .. } if !is_met => break,
                NodeKind::Branch { ref plane, front, back } => {
                    match sides(plane, front, back, sphere.centre, state.working_radius) {
                        Sides::One(child) => at = child,
                        Sides::Straddled { near, far } => {
                            // Quirk: the near side's answer is discarded, so an overlap there with the centre in
                            // the open is left for the ring search. A host's surface is spared that, or a body put
                            // on its floor near a dividing plane would be moved sideways, perhaps through a wall.
                            self.push_out_from(near, sphere, trust_centre, state);
                            if state.named.is_some() {
                                return state.buried || self.is_surface;
                            }
                            (at, trust_centre) = (far, false);
                        }
                    }
                }
            }
        }
        false
    }
}
