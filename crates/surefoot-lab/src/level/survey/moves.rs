//! The inputs that a survey tries.

use surefoot_nav::Jump;

use super::request::Survey;
use crate::level::trial::Trial;

/// From a rim with a wall before it as high as the body can jump. They seek faults in the cells, and corners that hold.
pub(super) fn at_wall(heading: f32) -> Vec<Trial> {
    vec![Trial::run(heading, 0.4).jumping(0.3, 1.0), Trial::run(heading + 45.0, 0.5), Trial::run(heading - 45.0, 0.5)]
}

/// From a rim with room beyond it or over it.
pub(super) fn at_opening(heading: f32) -> Vec<Trial> {
    let mut trials = vec![Trial::run(heading, 0.4), Trial::run(heading, 0.1).jumping(0.0, 1.0)];
    trials.extend([0.0, -40.0, 40.0].map(|turn| hop(heading + turn)));
    trials.extend([Trial::walk(heading, 0.1).jumping(0.0, 1.0), Trial::run(heading, 0.1).jumping(0.0, 0.2)]);
    trials
}

/// From some way back, since a jump that meets a ledge's face does not clear it.
pub(super) fn before_opening(heading: f32) -> Vec<Trial> {
    vec![Trial::walk(heading, 0.1).jumping(0.0, 1.0)]
}

/// Up a step, which can leave a body filed in a cell that it is not in (S5.2). A jump then loses it.
pub(super) fn across_cells(heading: f32) -> Vec<Trial> {
    vec![Trial::walk(heading, 0.6).jumping(0.5, 1.0)]
}

/// The least jump forward.
pub(super) fn hop(heading: f32) -> Trial {
    Trial::walk(heading, 0.1).jumping(0.0, 0.2)
}

pub(super) fn aimed(Jump { heading, extent, run, .. }: Jump) -> Trial {
    if run { Trial::run(heading, 0.1) } else { Trial::walk(heading, 0.1) }.jumping(0.0, extent)
}

/// From a perch, until one of them comes to a floor.
pub(super) fn off_perch() -> Vec<Trial> {
    let jumps = fan(8).map(|heading| Trial::walk(heading, 0.1).jumping(0.0, 1.0));
    fan(8).map(|heading| Trial::run(heading, 0.5)).chain(fan(8).map(hop)).chain(jumps).collect()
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
    fan(16).flat_map(along).chain([Trial::walk(0.0, 0.0).jumping(0.0, 1.0)]).collect()
}

/// What a wedge's scenario ends with, to show that nothing comes of it.
pub(super) fn struggle() -> impl Iterator<Item = Trial> {
    fan(4).map(|heading| Trial::run(heading, 2.0).jumping(0.0, 1.0))
}

fn fan(count: u16) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| f32::from(index) * 360.0 / f32::from(count))
}

pub(super) fn resolution(Survey { grid, run_skill, jump_skill, .. }: &Survey) -> String {
    format!(
        "Floors were walked every 0.5 m, and their rims tried on a {grid} m grid, at run skill {run_skill} and jump \
         skill {jump_skill}. Where there seemed no way back, aimed jumps and {} more inputs were tried. \
         \"No way back\" means that none of these found one.",
        thorough().len()
    )
}
