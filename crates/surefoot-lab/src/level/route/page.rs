//! A trip as an HTML page.

use maud::html;
use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;
use surefoot::{Position, Vec3};
use surefoot_nav::LegKind;

use super::trip::{Trip, describe};
use crate::level::plan::Plan;
use crate::level::polygons::{self, Polygon};
use crate::support::html::{key, page};
use crate::support::prose::place;

const WALK: &str = "#1558d6";
const JUMP: &str = "#c26a00";
const START: &str = "#1a7f37";
const GOAL: &str = "#c4162a";
const NEAREST: &str = "#5b6670";
/// A goal that is not reached is left off the plan if it is farther than this, in metres.
const FARTHEST_DRAWN: f32 = 300.0;

impl Trip<'_> {
    /// One page with a plan and the legs, or with the nearest place reached. It loads nothing and runs nothing.
    pub fn to_html(&self, title: &str) -> String {
        let (start, nearest) = (self.start.at, self.route().err().map(|failure| failure.nearest));
        let point = |at: Position| start.origin + start.offset_to(&at);
        let goal = Some(self.goal).filter(|goal| nearest.is_none_or(|it| it.distance_to(goal) < FARTHEST_DRAWN));
        let ends = self.legs().iter().map(|leg| leg.to);
        let points: Vec<_> = [start].into_iter().chain(ends).chain(nearest).chain(goal).map(point).collect();
        let Aabb { min, max } = Aabb::around(points.iter().copied());
        let mut plan = Plan::new(Aabb { min: min - Vec3::new(5.0, 5.0, 0.0), max: max + Vec3::new(5.0, 5.0, 0.3) });
        plan.polygons(&self.polygons());
        for (leg, line) in self.legs().iter().zip(points.windows(2)) {
            plan.path(line, if matches!(leg.kind, LegKind::Jump(_)) { JUMP } else { WALK }, &describe(leg));
        }
        let marks =
            [(Some(start), "S", "start", START), (goal, "G", "goal", GOAL), (nearest, "N", "nearest place", NEAREST)];
        let mut names = vec![(WALK, "walk"), (JUMP, "jump")];
        for (at, label, name, colour) in marks {
            if let Some(at) = at {
                plan.coloured_mark(point(at), label, name, colour);
                names.push((colour, name));
            }
        }
        let body = html! {
            p { "From " (place(&start)) " to " (place(&self.goal)) "." }
            p { (self.summary()) }
            (plan.finish()) (key(names))
            p { "The plan is in metres from the corner of landblock " (start.cell.block()) ", with north at the top." }
            ol { @for leg in self.legs() { li { (describe(leg)) } } }
        };
        page(title, body)
    }

    /// A dungeon alone, or else all but dungeons, in the space of the start's block.
    fn polygons(&self) -> Vec<Polygon> {
        let (world, home) = (&self.stage.world, self.start.at.cell.block());
        let is_dungeon = self.stage.is_dungeon(self.start.at);
        let blocks = world.blocks().filter(|block| block.id() == home || !(is_dungeon || block.is_dungeon()));
        let mut all: Vec<_> = blocks.flat_map(|block| polygons::of_block(block, home, world.rules())).collect();
        all.retain(|polygon| !(is_dungeon && matches!(polygon.obstacle, Obstacle::Terrain(_))));
        all.extend(world.bodies().flat_map(|body| polygons::of_body(body, home, world.rules())));
        all
    }
}
