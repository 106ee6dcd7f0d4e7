//! All that a step takes for granted about a world, tested before a saved one becomes a world.

use std::collections::{BTreeMap, BTreeSet};

use super::error::{RestoreError, damaged};
use super::layout::{SavedBody, SavedWorld};
use super::limits::FREE_SLOTS;
use super::numbers;
use crate::bodies::Body;
use crate::error::Error;
use crate::level::{BlockLookup, Level};
use crate::math::{BodyId, EPSILON};
use crate::state::SCALES;
use crate::world::check::{self, within};
use crate::world::{Command, Input};

type Checked = Result<(), String>;

fn require(holds: bool, fault: &str) -> Checked {
    if holds { Ok(()) } else { Err(fault.into()) }
}

fn in_body(id: BodyId) -> impl Fn(String) -> RestoreError {
    move |fault| damaged(format!("body {id}: {fault}"))
}

/// What can be told without the geometry.
pub(super) fn saved(world: &SavedWorld) -> Result<(), RestoreError> {
    FREE_SLOTS.check(world.generations.len().saturating_sub(world.bodies.len()))?;
    world.clock.check().map_err(damaged)?;
    for update in &world.held {
        check::input(&Input::Receive(update.clone())).map_err(|error| damaged(format!("a held update: {error}")))?;
    }
    let (mut bodies, mut objects) = (BTreeMap::new(), BTreeSet::new());
    for saved @ SavedBody { body, .. } in &world.bodies {
        let (id, object) = (body.id, body.state.owner.object);
        let is_current = id.generation != 0 && world.generations.get(id.slot as usize) == Some(&id.generation);
        require(is_current, "its handle is not that of its slot")
            .and(require(bodies.insert(id, body).is_none(), "it is listed twice"))
            .and(require(object == 0 || objects.insert(object), "another body has its object id"))
            .and(require(body.motion.is_some() || saved.motion_table.is_none(), "it has a table but no motion"))
            .and(numbers::check_state(saved))
            .and(ranges(body).map_err(|error| error.to_string()))
            .map_err(in_body(id))?;
    }
    bodies.values().try_for_each(|body| holding(body, &bodies).map_err(in_body(body.id)))?;
    let has_player = world.local_player.is_none_or(|player| bodies.contains_key(&player));
    require(has_player, "the local player is no body").and(occupants(world)).map_err(damaged)
}

fn ranges(body: &Body) -> Result<(), Error> {
    let state = &body.state;
    let settings = [
        Command::SetScale(state.scale),
        Command::SetFriction(state.friction),
        Command::SetSkills(state.owner.skills),
        Command::Drive(state.drive),
        Command::SetOmega(state.omega),
        Command::SetAutonomy(body.corrector.as_ref().map_or(0, |corrector| corrector.reporter.autonomy)),
    ];
    settings.into_iter().try_for_each(|setting| check::input(&Input::Command(body.id, setting)))?;
    within("an elasticity", state.elasticity, 0.0..=0.1)?;
    within("the stationary count", state.stationary, 0..=3)?;
    body.ramp.iter().try_for_each(|ramp| {
        within("a scale", ramp.from, SCALES).and(within("a scale", ramp.to, SCALES))?;
        within("the time that a change of scale takes", ramp.seconds, EPSILON..=f32::MAX)
    })
}

/// Other handles may be stale in a sound world, and are looked up with care. These are not (B10.1).
fn holding(body: &Body, bodies: &BTreeMap<BodyId, &Body>) -> Checked {
    let is_held = |child| bodies.get(child).and_then(|child| child.grip).is_some_and(|grip| grip.holder == body.id);
    require(body.children.iter().all(is_held), "it lists a body that it does not hold")?;
    require(BTreeSet::from_iter(&body.children).len() == body.children.len(), "it holds a body twice")?;
    let Some(grip) = body.grip else { return Ok(()) };
    require(body.children.is_empty(), "it both holds and is held")?;
    let holder = bodies.get(&grip.holder);
    require(holder.is_some_and(|holder| holder.children.contains(&body.id)), "its holder does not hold it")
}

fn occupants(world: &SavedWorld) -> Checked {
    let listed = world.occupants.iter().flat_map(|(cell, slots)| slots.iter().map(|&slot| (*cell, slot)));
    let bodies = world.bodies.iter().map(|saved| &saved.body);
    let registered = bodies.flat_map(|body| body.cells.iter().map(|&cell| (cell, body.id.slot)));
    let (mut listed, mut registered) = (Vec::from_iter(listed), Vec::from_iter(registered));
    listed.sort_unstable();
    registered.sort_unstable();
    require(listed == registered, "the cells' occupants and the bodies' cells disagree")?;
    require(listed.is_sorted_by(|a, b| a < b), "a body is twice in one cell")
}

/// Whether a body agrees with its model and with the loaded blocks.
pub(super) fn fit(body: &Body, level: &Level) -> Result<(), RestoreError> {
    let parts = if body.model.has_mesh() { body.model.def().parts.len() } else { 0 };
    let is_free = body.state.has_cell() && body.grip.is_none();
    require(body.parts.len() == parts, "its parts are not those of its model")
        .and(require(!is_free || level.is_present(body.state.position.cell), "it stands in no loaded cell"))
        .and(require(!is_free || body.state.position.rotation.is_sound(), "its rotation is not of unit length"))
        .map_err(in_body(body.id))
}
