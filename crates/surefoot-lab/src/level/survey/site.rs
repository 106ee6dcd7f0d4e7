//! What is surveyed, and the body that does it.

use std::collections::BTreeSet;

use surefoot::geometry::{Aabb, Block};
use surefoot::observe::Obstacle;
use surefoot::{
    Assets, BlockId, BodyDef, BodyId, CellId, Command, Kind, Location, Position, Rule, Skills, Vec3, World,
};

use super::faces::Faces;
use super::finding::Finding;
use super::limits::fault;
use super::names::Names;
use super::request::Survey;
use crate::Error;
use crate::format::scenario::{Action, Body, Event, Scenario, Script};
use crate::level::polygons::{self, Polygon};
use crate::level::prelude::prelude;
use crate::level::spot::{Space, Spot};
use crate::level::trial::{Ending, Trial};
use crate::play::scenario_run::Run;
use crate::support::human;

/// A start that is moved farther than this to make room may be beyond a wall.
const MAX_SLIDE: f32 = 0.9;

/// The level, before a start is chosen.
pub(super) struct Area {
    pub block: BlockId,
    pub grid: f32,
    pub from: Option<Position>,
    pub exits: Vec<Position>,
    /// Whether the land cells are no part of the level.
    pub is_dungeon: bool,
    /// In the space of `block`, like every point of a survey.
    pub faces: Faces,
    names: Names,
    /// The indexes of the rooms, if only one building is surveyed.
    building: Option<BTreeSet<u16>>,
    /// A body under this height has nothing left to land on.
    pub bottom: f32,
    /// With the other bodies as their scenario leaves them.
    pub world: World,
    /// That scenario, in a trial's steps.
    prelude: Scenario,
    pub human: BodyDef,
    pub skills: Skills,
}

impl Area {
    pub fn load(survey: &Survey, assets: &dyn Assets) -> Result<Self, Error> {
        let (block, grid) = (survey.block, survey.grid);
        if !(0.25..=4.0).contains(&grid) {
            return Err(Error::in_run("the grid", format!("it must be from 0.25 to 4 m, not {grid}")));
        }
        let prelude = prelude(survey.bodies.as_ref(), "the survey")?;
        let world = play(&prelude, assets, survey)?;
        let home =
            world.block(block).ok_or_else(|| Error::in_run(format!("landblock {block}"), "the world lacks it"))?;
        let from = survey.from.map(|from| look_up("the start", from, assets)).transpose()?;
        if let Some(from) = from.filter(|from| from.cell.block() != block) {
            return Err(Error::in_run("the start", format!("cell {} is not in landblock {block}", from.cell)));
        }
        let mut exits: Vec<_> =
            survey.exits.iter().map(|&exit| look_up("an exit", exit, assets)).collect::<Result<_, _>>()?;
        exits.retain(|exit| exit.cell.block() == block);
        let is_dungeon = is_sealed(home) && from.map_or_else(|| is_featureless(home), |from| !from.cell.is_outdoor());
        let mut polygons = polygons::of_block(home, block, &survey.rules);
        polygons.retain(|polygon| !(is_dungeon && matches!(polygon.obstacle, Obstacle::Terrain(_))));
        let others = world.bodies().filter(|body| body.position().cell.block() == block);
        polygons.extend(others.flat_map(|body| polygons::of_body(body, block, &survey.rules)));
        let bottom = Aabb::around(polygons.iter().flat_map(|polygon| polygon.corners.iter().copied())).min.z - 5.0;
        let human =
            BodyDef::load(assets, Kind::Player, human::SETUP).map_err(|cause| Error::in_run("the body", cause))?;
        let skills = Skills::new(survey.run_skill as f32, survey.jump_skill as f32);
        let (human, faces, names) = (human.with_skills(skills), Faces::new(polygons), survey.names.clone());
        let building = survey.building.then(|| rooms_joined_to(home, from)).transpose()?;
        Ok(Self { block, grid, from, exits, is_dungeon, faces, names, building, bottom, world, prelude, human, skills })
    }

    pub fn point(&self, position: Position) -> Vec3 {
        position.origin + self.block.offset_to(position.cell.block())
    }

    pub fn holds(&self, cell: CellId) -> bool {
        let is_in_building = self.building.as_ref().is_none_or(|rooms| rooms.contains(&cell.index()));
        cell.block() == self.block && is_in_building && !(self.is_dungeon && cell.is_outdoor())
    }

    pub fn has_terrain(&self) -> bool {
        !self.is_dungeon && self.world.block(self.block).is_some_and(|block| block.terrain().is_some())
    }

    pub fn has_many_cells(&self) -> bool {
        self.has_terrain() || self.world.block(self.block).is_some_and(|block| block.rooms().nth(1).is_some())
    }

    /// Hits this near to one another are one finding.
    pub fn merging_reach(&self) -> f32 {
        1.0 + 1.5 * self.grid
    }

    /// In metres, and at most 100, since gravity can be set to nothing.
    pub fn jump_height(&self) -> f32 {
        let (speed, gravity) = (self.skills.jump_speed(1.0), -self.world.rules().get(Rule::Gravity) as f32);
        Some(speed * speed / (2.0 * gravity)).filter(|height| (0.0..100.0).contains(height)).unwrap_or(100.0)
    }

    /// Says what is wrong, and names the objects that the faces at fault belong to.
    pub fn tell(&self, finding: Finding, description: &str, mut faces: Vec<Polygon>) -> Finding {
        let names: BTreeSet<_> = faces.iter().filter_map(|face| self.names.of(&face.corners)).collect();
        let objects = names.into_iter().map(str::to_owned).collect();
        let mut seen = BTreeSet::new();
        faces.retain(|face| {
            seen.insert(Vec::from_iter(face.corners.iter().map(|&it| <[f32; 3]>::from(it).map(f32::to_bits))))
        });
        Finding { objects, faces, ..finding.told(description) }
    }

    /// A world with the body put down there, if it fits and comes to stand.
    pub fn stand(&self, at: Position) -> Option<(World, BodyId)> {
        let mut world = self.world.clone();
        let body = world.spawn(self.human.clone().at(at)).ok()?;
        let is_near = |body: surefoot::BodyRef| body.position().distance_to(&at) < 0.3;
        let played = Trial::walk(0.0, 0.0).play(&mut world, body, is_near).ok()?;
        (played.ending == Ending::Standing).then_some((world, body))
    }
}

fn rooms_joined_to(block: &Block, start: Option<Position>) -> Result<BTreeSet<u16>, Error> {
    let start = start.filter(|start| !start.cell.is_outdoor());
    let start = start.ok_or_else(|| Error::in_run("the start", "it must be in a room, to survey one building"))?;
    let (mut rooms, mut open) = (BTreeSet::from([start.cell.index()]), vec![start.cell.index()]);
    while let Some(index) = open.pop() {
        let portals = block.rooms().filter(|room| room.index == index).flat_map(|room| &room.portals);
        open.extend(portals.filter_map(|portal| portal.leads_to).filter(|&next| rooms.insert(next)));
    }
    Ok(rooms)
}

/// Whether it has rooms, and no way between them and the outdoors.
fn is_sealed(block: &Block) -> bool {
    block.rooms().next().is_some() && block.buildings().len() == 0 && block.rooms().all(|room| !room.seen_from_outside)
}

/// The terrain of a block that is only there to hold a dungeon is one flat sheet.
fn is_featureless(block: &Block) -> bool {
    block.terrain().is_none_or(|land| land.heights.iter().flatten().all(|&height| height == land.heights[0][0]))
}

/// How far over a floor a body is put down. One that overlaps it is slid aside, even through a wall, and on a
/// slope the foot sphere touches uphill of its lowest point.
fn clearance(normal: Vec3) -> f32 {
    0.05 + 0.5 * (1.0 / normal.z.clamp(0.5, 1.0) - 1.0)
}

/// In the cell that holds it, and clear of the floor.
fn look_up(what: &str, location: Location, assets: &dyn Assets) -> Result<Position, Error> {
    match Spot::find(assets, location)? {
        Spot { space: Space::Indoors | Space::Outdoors, mut position, floor, .. } => {
            let least = floor.map(|floor| floor.position.origin.z + clearance(floor.plane.normal));
            position.origin.z = least.filter(|&least| least > position.origin.z).unwrap_or(position.origin.z);
            Ok(position)
        }
        Spot { position, .. } => Err(Error::in_run(what, format!("no cell of the world holds {position}"))),
    }
}

/// The world at the end of a scenario, with all loaded that a body in the block could touch.
fn play(scenario: &Scenario, assets: &dyn Assets, survey: &Survey) -> Result<World, Error> {
    let mut run = Run::new(scenario, assets, survey.rules.clone())?;
    // A door that is missing would change the answer, so this is more than the warning that it is in a run.
    if let Some((body, cause)) = run.left_out.first() {
        let is_given = survey.bodies.iter().flat_map(|given| &given.script.bodies).any(|given| given.id == *body);
        let what = if is_given { format!("{}: body {body}", scenario.file) } else { "the start".to_owned() };
        return Err(Error::in_run(what, cause));
    }
    while run.next_tick()? {}
    let mut world = run.world().clone();
    world.load_around(assets, survey.block, 1).map_err(Error::Assets)?;
    Ok(world)
}

/// A trial, and how many steps it was played for.
pub(super) type Leg = (Trial, u32);

/// The level with the body in it.
pub(super) struct Site<'a> {
    pub area: &'a Area,
    /// As the opening leaves it.
    pub world: World,
    pub body: BodyId,
    /// Where it is put down, and where it comes to rest.
    pub start: Position,
    pub at: Position,
    pub is_standing: bool,
    /// What every finding's scenario starts with: the other bodies' part, and the body's coming to rest.
    opening: Scenario,
    id: u32,
}

impl<'a> Site<'a> {
    pub fn new(survey: &Survey, assets: &dyn Assets, area: &'a Area, start: Position) -> Result<Self, Error> {
        let mut opening = area.prelude.clone();
        let id = (1..u32::MAX).find(|&id| opening.script.bodies.iter().all(|body| body.id != id)).unwrap_or(u32::MAX);
        let mut human = Body::new(id, human::SETUP, start.cell, start.origin);
        (human.kind, human.motion_table) = (Kind::Player, Some(human::MOTION_TABLE));
        (human.run_skill, human.jump_skill) = (survey.run_skill, survey.jump_skill);
        opening.script.bodies.push(human);
        let mut world = play(&opening, assets, survey)?;
        let body = world.find(id).ok_or_else(|| Error::in_run("the start", "the body is gone"))?;
        if start.offset_to(&world.body(body).map_err(fault)?.position()).level().length() > MAX_SLIDE {
            return Err(Error::in_run("the start", format!("the body does not fit at {start}")));
        }
        let rest = Trial::walk(0.0, 0.0);
        let played = rest.play(&mut world, body, |_| true).map_err(fault)?;
        let is_standing = match played.ending {
            Ending::Standing => true,
            Ending::Caught => false,
            _ => {
                return Err(Error::in_run("the start", format!("there is no floor under {start}")));
            }
        };
        extend(&mut opening.script, id, (rest, played.ticks));
        let at = world.body(body).map_err(fault)?.position();
        Ok(Self { area, world, body, start, at, is_standing, opening, id })
    }

    /// One unbroken run from the start.
    pub fn scenario(&self, legs: impl IntoIterator<Item = Leg>) -> Scenario {
        let mut scenario = self.opening.clone();
        legs.into_iter().for_each(|leg| extend(&mut scenario.script, self.id, leg));
        scenario
    }
}

fn extend(script: &mut Script, body: u32, (trial, ticks): Leg) {
    for step in 0..ticks {
        let tick = script.ticks + 1 + step;
        script.events.extend(trial.commands(step).filter_map(action).map(|action| Event { tick, body, action }));
    }
    script.ticks += ticks;
}

/// A trial's command in a scenario's terms.
fn action(command: Command) -> Option<Action> {
    Some(match command {
        Command::SetHeading(heading) => Action::SetHeading { heading },
        Command::HoldRun(on) => Action::HoldRun { on },
        Command::Start(slot) => Action::Motion { command: slot.command, speed: slot.speed },
        Command::Jump(extent) => Action::Jump { extent },
        Command::Stop(command) => Action::Stop { command: Some(command) },
        _ => return None,
    })
}
