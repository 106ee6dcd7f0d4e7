//! When a moving ball may first meet the terrain, or a building's rooms.

use std::f32::consts::FRAC_1_SQRT_2;

use crate::level::{Block, PlacedBuilding, Square};
use crate::math::fast::{Ray, Span};
use crate::math::{CELL_SIZE, Plane, Vec3};

impl Square {
    /// The span is that in which the ball is over the square.
    #[inline(always)]
    pub(crate) fn find_first(&self, corner: Vec3, ray: &Ray, span: Span, first: &mut Span) {
        let (across, through) =
            if self.is_cut_from_south_west { (-1.0, corner) } else { (1.0, corner + Vec3::X * CELL_SIZE) };
        let diagonal = Plane::through(through, Vec3::new(across, 1.0, 0.0) * FRAC_1_SQRT_2);
        for (plane, side) in self.planes.into_iter().zip([diagonal, diagonal.flipped()]) {
            let under = ray.behind(span, plane);
            if !under.is_empty() {
                first.keep_first(ray.behind(under, side));
            }
        }
    }
}

impl PlacedBuilding {
    /// For the rooms that its entrances lead to (W9.4).
    pub(crate) fn find_first(&self, block: &Block, ray: &Ray, span: Span, first: &mut Span) {
        for room in self.def.entrances.iter().filter_map(|entrance| block.room(entrance.room)) {
            let mut ray = ray.localized(&room.transform, 1.0);
            // A room is touched from a centimetre outside it (W6.3).
            ray.radius += 0.01;
            let cut = |span, plane: &Plane| Some(ray.behind(span, plane.flipped())).filter(|span| !span.is_empty());
            room.def.shape.planes().iter().try_fold(span, cut).into_iter().for_each(|span| first.keep_first(span));
        }
    }
}
