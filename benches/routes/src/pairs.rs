//! The pairs of places that the planner's own tests use.

use serde_json::Value;
use surefoot::{BodyDef, BodyId, Location, Position, Skills, World};
use surefoot_nav::{Navigator, Options, Reason};

use crate::Result;

/// What the pair's author says of it.
#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    Walk,
    Jump,
    None,
}

/// A body at rest in a world of its own, and where it is to go.
pub struct Pair {
    pub name: String,
    pub way: Way,
    pub from: Position,
    pub to: Position,
    world: World,
    body: BodyId,
}

impl Pair {
    pub fn all(world: &World, human: &BodyDef) -> Result<Vec<Self>> {
        let lines = include_str!("../../../crates/surefoot-nav/tests/nav/routes.jsonl").lines();
        lines.map(|line| Self::set_up(&serde_json::from_str(line)?, world.clone(), human.clone())).collect()
    }

    fn set_up(json: &Value, mut world: World, human: BodyDef) -> Result<Self> {
        let text = |key| json[key].as_str().ok_or(format!("a pair has no `{key}`"));
        let skill = |key| json[key].as_f64().map(|skill| skill as f32).ok_or(format!("a pair has no `{key}`"));
        let place = |key| Result::Ok(world.locate(text(key)?.parse::<Location>()?)?);
        let (from, to) = (place("from")?, place("to")?);
        let body = world.spawn(human.with_skills(Skills::new(skill("run_skill")?, skill("jump_skill")?)).at(from))?;
        (0..3).try_for_each(|_| world.step(1.0 / 30.0))?;
        let way = match json["reachable"] == true {
            true if text("why")?.starts_with("Needs") => Way::Jump,
            true => Way::Walk,
            false => Way::None,
        };
        Ok(Self { name: text("name")?.into(), way, from, to, world, body })
    }

    /// Whether there is a route. A search that ends with no answer is an error, so that it is never timed as one.
    pub fn is_found(&self, navigator: &mut Navigator, options: &Options) -> Result<bool> {
        match navigator.route(&self.world, self.body, self.to, options) {
            Ok(_) => Ok(true),
            Err(failure) if matches!(failure.reason, Reason::NoRoute | Reason::NoGoal) => Ok(false),
            Err(failure) => Err(format!("{}: {failure}", self.name).into()),
        }
    }
}
