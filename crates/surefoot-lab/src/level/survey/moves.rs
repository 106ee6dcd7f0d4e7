//! The inputs that a survey tries.

use super::request::Survey;
use crate::level::trial::Trial;

const USUAL_HEADINGS: u16 = 8;
const THOROUGH_HEADINGS: u16 = 24;

/// From every place. Neighbours fan out differently, so that between them they cover the thorough headings.
pub(super) fn usual(place: usize) -> Vec<Trial> {
    let along = |heading| {
        [
            Trial::walk(heading, 0.4),
            Trial::run(heading, 0.7),
            Trial::walk(heading, 0.1).jumping(0.0, 1.0),
            Trial::run(heading, 0.1).jumping(0.0, 0.2),
            Trial::run(heading, 0.4).jumping(0.3, 1.0),
        ]
    };
    fan(USUAL_HEADINGS, (place % 3) as f32 * 15.0).flat_map(along).collect()
}

/// From a place that seems to have no way back.
pub(super) fn thorough() -> Vec<Trial> {
    let along = |heading| {
        [
            Trial::walk(heading, 0.2),
            Trial::run(heading, 1.5),
            Trial::walk(heading, 0.1).jumping(0.0, 0.5),
            Trial::walk(heading, 1.5).jumping(0.0, 1.0),
            Trial::walk(heading, 0.4).jumping(0.3, 1.0),
            Trial::run(heading, 0.1).jumping(0.0, 0.6),
            Trial::run(heading, 1.5).jumping(0.0, 1.0),
            Trial::run(heading, 0.8).jumping(0.7, 1.0),
        ]
    };
    fan(THOROUGH_HEADINGS, 0.0).flat_map(along).chain([Trial::walk(0.0, 0.0).jumping(0.0, 1.0)]).collect()
}

/// What a wedge's scenario ends with, to show that nothing comes of it.
pub(super) fn struggle() -> impl Iterator<Item = Trial> {
    fan(4, 0.0).map(|heading| Trial::run(heading, 1.5).jumping(0.0, 1.0))
}

fn fan(count: u16, first: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| first + f32::from(index) * 360.0 / f32::from(count))
}

pub(super) fn resolution(Survey { grid, run_skill, jump_skill, .. }: &Survey) -> String {
    format!(
        "Resting places on a {grid} m grid, at run skill {run_skill} and jump skill {jump_skill}; from each, {} walks, \
         runs and jumps on {USUAL_HEADINGS} headings, and {} more on {THOROUGH_HEADINGS} where there seemed no way \
         back. \"No way back\" means that none of these found one.",
        usual(0).len(),
        thorough().len()
    )
}
