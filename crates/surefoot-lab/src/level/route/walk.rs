//! Walking a route file, leg by leg.

use std::fmt;

use surefoot::{Assets, BlockId, Position};

use super::leg::{Cause, Leg, Verdict};
use super::moves::Moved;
use super::stage::{Stage, fault};
use super::traveller::Traveller;
use crate::format::waypoints::{Action, Jump, Kind, Route, RouteFile, Waypoint};
use crate::support::prose::count;
use crate::{Error, Place, Warning};

/// The chat commands that are known to leave the body where it is.
const SPEECH: [&str; 10] = ["a", "e", "emote", "f", "me", "r", "s", "say", "t", "tell"];

/// What came of walking a route file. It prints the legs that did not pass, and the totals.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Walked {
    /// Of every route in the file, in the order that they are travelled.
    pub legs: Vec<Leg>,
    warnings: Vec<Warning>,
}

impl Walked {
    /// Of legs that were not judged, and of points that fit two landblocks.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn with(&self, verdict: Verdict) -> impl Iterator<Item = &Leg> {
        self.legs.iter().filter(move |leg| leg.verdict == verdict)
    }
}

impl fmt::Display for Walked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.legs.iter().filter(|leg| leg.verdict != Verdict::Passed).try_for_each(|leg| writeln!(f, "{leg}"))?;
        let [passed, stuck, unjudged] =
            [Verdict::Passed, Verdict::Stuck, Verdict::NotJudged].map(|verdict| self.with(verdict).count());
        write!(f, "{}: {passed} passed, {stuck} stuck, {unjudged} not judged", count(self.legs.len(), "leg"))
    }
}

impl Traveller {
    /// Takes each leg as VTank would, from rest and with no planning. `file_name` is for messages, and `landblock`
    /// names the dungeon that is meant where several overlap.
    pub fn walk(
        &self,
        assets: &dyn Assets,
        file: &RouteFile,
        file_name: &str,
        landblock: Option<BlockId>,
    ) -> Result<Walked, Error> {
        let mut walker = Walker::new(Stage::new(self, assets)?, file_name, landblock)?;
        let mut walked = Walked::default();
        for route in file.routes() {
            walked.legs.extend(walker.walk(route)?);
        }
        walked.warnings = std::mem::take(&mut walker.warnings);
        let unjudged: Vec<_> = walked.with(Verdict::NotJudged).collect();
        if let Some(first) = unjudged.first() {
            let cause = format!("{} not judged; here, {}", count(unjudged.len(), "leg"), first.description);
            walked.warnings.push(Warning::new(walker.place(first.line), cause));
        }
        Ok(walked)
    }
}

pub(super) struct Walker<'a> {
    pub stage: Stage<'a>,
    file_name: &'a str,
    named: Option<BlockId>,
    warnings: Vec<Warning>,
}

/// Where the body is, or why that is not known.
type Whereabouts = Result<Position, String>;

impl<'a> Walker<'a> {
    pub fn new(mut stage: Stage<'a>, file_name: &'a str, named: Option<BlockId>) -> Result<Self, Error> {
        if let Some(block) = named {
            stage.load(block, 0)?;
            stage
                .world
                .block(block)
                .ok_or_else(|| Error::in_run(format!("landblock {block}"), "the world lacks it"))?;
        }
        Ok(Self { stage, file_name, named, warnings: Vec::new() })
    }

    fn place(&self, line: Option<usize>) -> Place {
        line.map_or_else(|| Place::file(self.file_name), |line| Place::line(self.file_name, line))
    }

    pub fn walk(&mut self, route: &Route) -> Result<Vec<Leg>, Error> {
        let (waypoints, unknown) = (route.waypoints(), || Err("where the body would be is not known".to_owned()));
        let (mut legs, mut at): (_, Whereabouts) = (Vec::new(), unknown());
        // Since the last break: the last point or jump, the last point that was found, and any command since then.
        let (mut from, mut before, mut command) = (None::<usize>, None, None::<&Waypoint>);
        for (index, is_return) in order(route) {
            let waypoint = &waypoints[index];
            let (moved, goal, next) = match waypoint.action() {
                Action::Point | Action::Checkpoint => {
                    let goal = self.find(waypoint, before)?;
                    before = goal.as_ref().ok().copied().or(before);
                    let found = goal.as_ref().ok().copied();
                    (from.map(|_| self.run(&at, waypoint, found)).transpose()?, found, goal)
                }
                Action::Jump(jump) => {
                    let moved = self.jump(&at, jump)?;
                    let landing = moved.as_ref().ok().filter(|it| it.cause.is_none()).map(|it| it.end);
                    (Some(moved), None, landing.map_or_else(unknown, Ok))
                }
                Action::PortalById { .. } | Action::Recall(_) | Action::Portal(_) => {
                    (at, from, before, command) = (unknown(), None, None, None);
                    continue;
                }
                Action::Chat { text } if may_move(text) => {
                    command = Some(waypoint);
                    continue;
                }
                _ => continue,
            };
            let is_jump = matches!(waypoint.action(), Action::Jump(_));
            if let Some(moved) = moved {
                let moved = moved.and_then(|moved| match command.filter(|_| moved.cause.is_some()) {
                    Some(command) => Err(format!("the command{} may move the body", on_line(command))),
                    None => Ok(moved),
                });
                let (verdict, end, cause, description) = match moved {
                    Ok(Moved { end, cause: None, description }) => (Verdict::Passed, Some(end), None, description),
                    Ok(Moved { end, cause, description }) => (Verdict::Stuck, Some(end), cause, description),
                    Err(why) => (Verdict::NotJudged, None, None, why),
                };
                legs.push(Leg {
                    verdict,
                    start: end.and(at.ok()),
                    end,
                    line: waypoint.line_number(),
                    from_line: from.and_then(|from| waypoints[from].line_number()),
                    route: route.tag().map(str::to_owned),
                    is_jump,
                    is_return,
                    cause,
                    description,
                    between: [from.unwrap_or(index), index],
                    goal,
                });
            }
            (at, from, command) = (next, Some(index), command.filter(|_| is_jump));
        }
        Ok(legs)
    }

    fn find(&mut self, waypoint: &Waypoint, before: Option<Position>) -> Result<Whereabouts, Error> {
        let places = self.stage.places_at(waypoint.coordinates(), before, self.named)?;
        if let [taken, other, ..] = places[..] {
            let (taken, other) = (taken.cell.block(), other.cell.block());
            let cause = format!("the point fits landblocks {taken} and {other}; {taken} is taken unless one is named");
            self.warnings.push(Warning::new(self.place(waypoint.line_number()), cause));
        }
        let why = || format!("the point{} {}", on_line(waypoint), self.stage.why_no_place(waypoint.coordinates()));
        Ok(places.first().copied().ok_or_else(why))
    }

    /// The inner error says why it is not judged.
    fn run(&mut self, at: &Whereabouts, to: &Waypoint, goal: Option<Position>) -> Result<Result<Moved, String>, Error> {
        let start = match at {
            Ok(start) => *start,
            Err(why) => return Ok(Err(why.clone())),
        };
        if let Some(why) = self.stage.prepare(start, to.coordinates(), goal)? {
            return Ok(Err(why));
        }
        let point = Position::new(start.cell, to.coordinates().origin_in(start.cell.block()));
        let Some(standing) = self.stage.stand(start) else { return Ok(Err(NO_ROOM.to_owned())) };
        standing.run_at(point).map(Ok).map_err(fault)
    }

    fn jump(&mut self, at: &Whereabouts, jump: &Jump) -> Result<Result<Moved, String>, Error> {
        let start = match at {
            Ok(start) => *start,
            Err(why) => return Ok(Err(why.clone())),
        };
        self.stage.load(start.cell.block(), 1)?;
        let Some(standing) = self.stage.stand(start) else { return Ok(Err(NO_ROOM.to_owned())) };
        let moved = standing.jump(jump).map_err(fault)?;
        let block = moved.end.outdoors().filter(|_| moved.end.cell.is_outdoor()).map(|end| end.cell.block());
        let lacked = block.filter(|&block| self.stage.world.block(block).is_none());
        Ok(match lacked.filter(|_| moved.cause == Some(Cause::NoFooting) && !self.stage.is_dungeon(start)) {
            Some(block) => Err(format!("the world lacks landblock {block}")),
            None => Ok(moved),
        })
    }
}

const NO_ROOM: &str = "the body cannot be put down where it begins";

fn on_line(waypoint: &Waypoint) -> String {
    waypoint.line_number().map(|line| format!(" on line {line}")).unwrap_or_default()
}

fn may_move(text: &[u8]) -> bool {
    let [b'/' | b'@', command @ ..] = text.trim_ascii() else { return false };
    let word = command.split(u8::is_ascii_whitespace).next().unwrap_or_default();
    !SPEECH.iter().any(|speech| word.eq_ignore_ascii_case(speech.as_bytes()))
}

/// The waypoints' indices in the order of one whole lap, each with whether it is on the way back.
fn order(route: &Route) -> Vec<(usize, bool)> {
    let (count, mut waypoints) = (route.waypoints().len(), route.waypoints().iter());
    let first = waypoints.position(|it| matches!(it.action(), Action::Point | Action::Checkpoint));
    let (out, back): (_, Vec<_>) = match (route.kind(), first) {
        // What comes before a circle's first point is done from its last.
        (Kind::Circular, Some(first)) => (first..count, (0..=first).collect()),
        (Kind::Linear, _) => (0..count, (0..count.saturating_sub(1)).rev().collect()),
        _ => (0..count, Vec::new()),
    };
    out.map(|index| (index, false)).chain(back.into_iter().map(|index| (index, true))).collect()
}
