//! From what was reached to findings.

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use surefoot::{Position, Vec3};

use super::attempt::Leak;
use super::barriers::{Barrier, flipped_at};
use super::finding::{Finding, Kind};
use super::groups::{chained, most_central};
use super::reach::{Hop, Move, Way};
use super::replay::{Replay, Replayer};
use super::site::Area;
use super::{drops, moves};
use crate::Error;
use crate::level::polygons::{Class, Polygon};
use crate::level::trial::Ending;
use crate::support::prose::count;
use crate::support::sets::split;

/// The widest opening in a wall that is called a gap, in metres.
const WIDEST_GAP: f32 = 6.0;

/// How many of a group are replayed before it is given up as one that cannot be shown.
const REPLAYS: usize = 3;

type Found = Result<Option<Finding>, Error>;

fn first_of<T>(items: impl IntoIterator<Item = T>, find: impl FnMut(T) -> Found) -> Found {
    items.into_iter().take(REPLAYS).map(find).find_map(Result::transpose).transpose()
}

fn faces_under(area: &Area, at: Position) -> Vec<Polygon> {
    // A body on a rim may overhang it.
    let around = [Vec3::ZERO, Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y].map(|way| area.point(at) + way * 0.3);
    let hits = around.into_iter().filter_map(|point| area.faces.floor_under(point));
    Vec::from_iter(hits.min_by_key(|hit| ((at.origin.z - hit.point.z).abs() * 2.0) as u32).map(|hit| hit.face.clone()))
}

/// Whether what happens at a position is the doing of a flipped face, which has a finding of its own.
fn is_on_flipped(area: &Area, at: Position) -> bool {
    flipped_at(area, at).is_some()
}

/// The opening between two walls that a body left by, if they do not go on beyond it.
fn describe_leak(area: &Area, Leak { footing, position }: Leak, way: Vec3) -> (String, Vec<Polygon>) {
    let point = area.point(position) + Vec3::Z * 0.7;
    let across = |from: f32, to: f32| area.faces.narrowest([point + way * from, point + way * to], WIDEST_GAP);
    let is_corridor = |width: f32| {
        let beside = [1.0, -1.0].map(|sign| area.faces.hits(point + way * 1.5, way.cross(Vec3::Z) * (sign * width)));
        beside.iter().all(|hits| !hits.is_empty())
    };
    let has_floor_beyond = area.faces.floor_under(point + way * 0.75).is_some();
    match across(-1.5, 1.0)
        .filter(|span| span.sides.iter().all(|side| side.class == Class::Wall) && !is_corridor(span.width))
    {
        _ if has_floor_beyond => {
            ("the body is lost over a floor, where no cell holds it".into(), faces_under(area, position))
        }
        Some(gap) => (
            format!("the body leaves the world by a gap {:.2} m wide; close it", gap.width),
            gap.sides.map(Polygon::clone).into(),
        ),
        None => {
            let under = [position, footing].map(|at| faces_under(area, at)).into_iter().find(|it| !it.is_empty());
            ("the body leaves the world where the floor ends; add floor or a wall".into(), under.unwrap_or_default())
        }
    }
}

impl Replayer<'_> {
    fn area(&self) -> &Area {
        self.reach.floors.area
    }

    fn perch(&self, place: usize) -> Option<Position> {
        self.reach.places[place].perch.as_ref().map(|perch| perch.at)
    }

    /// The places, grouped where they are perches that lie side by side. None is on a flipped face.
    fn side_by_side(&self, places: impl Iterator<Item = usize>) -> Vec<Vec<usize>> {
        let (perches, floors): (Vec<_>, Vec<_>) = places.partition(|&place| self.perch(place).is_some());
        let perches = perches.into_iter().filter_map(|place| Some((place, self.perch(place)?)));
        let (perches, points): (Vec<_>, Vec<_>) = perches
            .filter(|&(_, at)| !is_on_flipped(self.area(), at))
            .map(|(it, at)| (it, self.area().point(at)))
            .unzip();
        let perches = split(chained(&points, self.area().merging_reach()), perches);
        floors.into_iter().map(|floor| vec![floor]).chain(perches).collect()
    }

    /// One for each group of places that has no way back, and no way further down either.
    pub fn traps(&mut self) -> Result<Vec<Finding>, Error> {
        let (reach, safe, mut links) = (self.reach, self.reach.safe(), DiGraph::<(), ()>::new());
        reach.places.iter().for_each(|_| _ = links.add_node(()));
        for (from, place) in reach.places.iter().enumerate() {
            links.extend_with_edges(place.leads_to.iter().map(|&to| (NodeIndex::new(from), NodeIndex::new(to))));
        }
        let mut bottoms = Vec::new();
        for group in kosaraju_scc(&links) {
            let mut group: Vec<_> = group.into_iter().map(NodeIndex::index).collect();
            group.sort_unstable();
            let is_closed =
                || group.iter().flat_map(|&it| &reach.places[it].leads_to).all(|it| group.binary_search(it).is_ok());
            // What leads only out of the world is a leak.
            let leaks =
                || group[0] >= reach.floors.all.len() && reach.leaks.iter().any(|(by, _)| group.contains(&by.place));
            if !safe[group[0]] && reach.places[group[0]].order.is_some() && is_closed() && !leaks() {
                let size = |place: &usize| reach.floors.all.get(*place).map_or(0, |floor| floor.samples.len());
                bottoms.extend(group.iter().copied().rev().max_by_key(size));
            }
        }
        bottoms.sort_by_key(|&place| reach.places[place].order);
        let groups = self.side_by_side(bottoms.into_iter());
        groups.iter().filter_map(|group| first_of(group, |&it| self.trap(it, group.len())).transpose()).collect()
    }

    fn trap(&mut self, place: usize, perches: usize) -> Found {
        let (reach, floors, area) = (self.reach, self.reach.floors, self.reach.floors.area);
        let samples = floors.all.get(place).map_or(&[][..], |floor| &floor.samples);
        let lowest = samples.iter().map(|at| at.origin.z).min_by(f32::total_cmp).unwrap_or_default();
        let bottom: Vec<_> = samples.iter().copied().filter(|at| at.origin.z < lowest + 0.25).collect();
        let Some(at) = self.perch(place).or_else(|| most_central(&bottom, |at| area.point(at))) else {
            return Ok(None);
        };
        let (safe, jump) = (reach.safe(), area.jump_height());
        let entries = reach.hops.iter().filter(|hop| hop.place == place && safe[hop.by.place]);
        let entries =
            entries.filter(|hop| hop.by.place < floors.all.len()).map(|hop| hop.end.offset_to(&hop.by.from).z);
        let description = match (floors.all.get(place), entries.min_by(f32::total_cmp)) {
            (Some(floor), Some(depth)) if depth > jump => format!(
                "no way back was found from about {:.0} m² of floor, {depth:.2} m down; the body jumps \
                 {jump:.2} m, so add steps or a ramp",
                floor.size.ceil()
            ),
            (Some(floor), _) => {
                format!("no way back was found from about {:.0} m² of floor; add a way out", floor.size.ceil())
            }
            (None, _) => {
                format!("no way back was found from {} off the floor; fill the hollow", count(perches, "resting place"))
            }
        };
        let mut finish = |_: &mut Self, replay: &mut Replay| {
            let is_standing = replay.last.as_ref().is_none_or(|last| last.ending == Ending::Standing);
            let now = floors.at(replay.at()).filter(|_| is_standing);
            let finding = replay.finding(Kind::Trap, samples.len().max(perches));
            Ok((now == floors.all.get(place).map(|_| place))
                .then(|| area.tell(finding, &description, faces_under(area, at))))
        };
        match (self.prove((place, at), &mut finish)?, reach.places[place].came_by) {
            (None, Some(Way::Move(by))) => self.after(by, finish),
            (found, _) => Ok(found),
        }
    }

    /// Proves what comes of a move.
    fn after(&mut self, by: Move, mut finish: impl FnMut(&mut Self, &mut Replay) -> Found) -> Found {
        self.prove((by.place, by.from), |this, replay| replay.play(by.trial).and_then(|()| finish(this, replay)))
    }

    pub fn wedges(&mut self) -> Result<Vec<Finding>, Error> {
        let (reach, area) = (self.reach, self.reach.floors.area);
        let groups = self.side_by_side(reach.reached.iter().copied().filter(|&place| !reach.places[place].is_free));
        let mut wedge = |place: usize, hits: usize| {
            let Some(at) = self.perch(place) else {
                return Ok(None);
            };
            self.prove((place, at), |_, replay| {
                let before = replay.path.len() - 1;
                moves::struggle().try_for_each(|trial| replay.play(trial))?;
                let is_held = replay.path[before..].iter().all(|at| at.distance_to(&replay.at()) < 0.1);
                let point = area.point(replay.at()) + Vec3::Z * 0.5;
                let ways = [Vec3::X, Vec3::Y, -Vec3::X, -Vec3::Y, -Vec3::Z];
                let round = ways.into_iter().filter_map(|way| Some(area.faces.hits(point, way * 0.8).first()?.face));
                let description =
                    format!("no input moved the body, at {}; fill the hollow", count(hits, "resting place"));
                Ok(is_held
                    .then(|| area.tell(replay.finding(Kind::Wedge, hits), &description, round.cloned().collect())))
            })
        };
        groups.iter().filter_map(|group| first_of(group, |&it| wedge(it, group.len())).transpose()).collect()
    }

    /// `explained` are the floors whose ledges lack a way up by the fault of a barrier.
    pub fn one_way_drops(&mut self, explained: &[usize]) -> Result<Vec<Finding>, Error> {
        let (area, mut all) = (self.reach.floors.area, drops::one_way(self.reach).concat());
        all.retain(|drop| !explained.contains(&drop.by.place));
        let ledges = drops::ledges(area, all);
        let mut drop = |&Hop { by, end, .. }: &Hop, hits: usize| {
            self.prove((by.place, by.from), |_, replay| {
                let top = replay.at();
                replay.play(by.trial)?;
                let depth = top.origin.z - replay.at().origin.z;
                let description =
                    format!("a drop of {depth:.1} m that was not climbed again, though there is a way on");
                let finding = Finding { from: Some(top), ..replay.finding(Kind::OneWay, hits) };
                Ok((replay.at().distance_to(&end) < 1.0 && depth > 0.5)
                    .then(|| area.tell(finding, &description, faces_under(area, top))))
            })
        };
        ledges.iter().filter_map(|ledge| first_of(ledge, |it| drop(it, ledge.len())).transpose()).collect()
    }

    pub fn leaks(&mut self) -> Result<Vec<Finding>, Error> {
        let (reach, area) = (self.reach, self.reach.floors.area);
        let mut leaks: Vec<_> = reach.leaks.iter().filter(|(_, leak)| !is_on_flipped(area, leak.footing)).collect();
        leaks.sort_by_key(|(by, leak)| by.from.distance_to(&leak.position).to_bits());
        // Bodies fly over one edge at every height.
        let on_floor = |point: Vec3| area.faces.floor_under(point).map_or(point, |hit| hit.point);
        let points: Vec<_> = leaks.iter().map(|(_, leak)| on_floor(area.point(leak.position))).collect();
        let mut leak = |by: Move, hits: usize| {
            self.after(by, |_, replay| {
                let Some((leak, last)) = replay.last.as_ref().and_then(|last| Some((last.leak?, last))) else {
                    return Ok(None);
                };
                let way = leak.footing.offset_to(&last.end).level().normalized().unwrap_or(Vec3::Y);
                let (description, faces) = describe_leak(area, leak, way);
                let finding =
                    Finding { position: leak.position, from: Some(leak.footing), ..replay.finding(Kind::Leak, hits) };
                Ok(Some(area.tell(finding, &description, faces)))
            })
        };
        let groups = split(chained(&points, area.merging_reach()), leaks);
        groups.iter().filter_map(|group| first_of(group, |it| leak(it.0, group.len())).transpose()).collect()
    }

    /// The body is taken to it from the side that was reached first.
    pub fn barrier(&mut self, barrier: &Barrier, cut_off: f32) -> Found {
        let (reach, Barrier { kind, description, faces, hits, .. }) = (self.reach, barrier);
        let reached = barrier.sides.iter().filter_map(|side| Some((reach.places[side.floor].order?, side)));
        let Some((_, side)) = reached.min_by_key(|&(order, _)| order) else {
            return Ok(None);
        };
        let beyond = if cut_off > 0.0 {
            format!(". It cuts off about {:.0} m² of floor", cut_off.ceil())
        } else {
            String::new()
        };
        self.prove((side.floor, side.at), |_, replay| {
            let hop = moves::hop(side.at.offset_to(&side.towards).heading());
            if *kind == Kind::Flipped && is_on_flipped(reach.floors.area, replay.end_of(hop)?) {
                replay.play(hop)?;
            } else {
                replay.approach(side.towards)?;
            }
            let is_there = replay.at().offset_to(&side.at).z.abs() < 1.0;
            Ok(is_there.then(|| {
                reach.floors.area.tell(replay.finding(*kind, *hits), &format!("{description}{beyond}"), faces.clone())
            }))
        })
    }

    /// The floors that were meant to be walked on and were not reached, grouped where they lie side by side.
    pub fn unreachable(&self) -> Vec<Finding> {
        let (reach, floors, area) = (self.reach, self.reach.floors, self.area());
        let missed =
            floors.all.iter().zip(&reach.places).filter(|(floor, place)| floor.is_meant() && place.order.is_none());
        let points: Vec<_> = missed
            .flat_map(|(floor, _)| floor.samples.iter().map(|&at| (at, floor.size / floor.samples.len() as f32)))
            .collect();
        let sets = chained(&Vec::from_iter(points.iter().map(|&(at, _)| area.point(at))), 1.5);
        let finding = |group: Vec<(Position, f32)>| {
            let (size, (at, _)) =
                (group.iter().map(|it| it.1).sum::<f32>(), most_central(&group, |it| area.point(it.0))?);
            let description = format!("about {:.0} m² of walkable floor that the body never stood on", size.ceil());
            (size > 0.9).then(|| {
                area.tell(Finding::new(Kind::Unreachable, at, group.len()), &description, faces_under(area, at))
            })
        };
        split(sets, points).into_iter().filter_map(finding).collect()
    }
}
