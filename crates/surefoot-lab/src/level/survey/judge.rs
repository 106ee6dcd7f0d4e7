//! From the graph of places to findings.

use std::collections::BTreeSet;

use petgraph::algo::kosaraju_scc;
use petgraph::graph::{DiGraph, NodeIndex};
use petgraph::unionfind::UnionFind;
use petgraph::visit::{Dfs, Reversed};
use surefoot::{Position, Vec3};

use super::finding::{Finding, Kind};
use super::floor::Patch;
use super::graph::{Graph, Leak};
use super::groups::{chained, most_central};
use super::limits::fault;
use super::moves;
use super::site::Leg;
use crate::Error;
use crate::support::prose::count;
use crate::support::sets::split;

/// A lesser drop is a step.
const LEAST_DROP: f32 = 0.75;
/// How far to either side of a drop a way back up may lie, in metres. Any farther is a way round.
const CLIMB_WIDTH: f32 = 3.0;

/// Hits this near to one another are one finding.
fn merging_reach(graph: &Graph) -> f32 {
    1.0 + graph.site.area.grid
}

/// Which place leads to which. A node's index is its place's.
fn links(graph: &Graph) -> DiGraph<(), ()> {
    let mut links = DiGraph::new();
    graph.places.iter().for_each(|_| _ = links.add_node(()));
    links
        .extend_with_edges(graph.edges.iter().zip(0..).flat_map(|(ends, from)| ends.iter().map(move |&to| (from, to))));
    links
}

/// For each place, whether the start or a way out can be reached from it.
fn safe(graph: &Graph) -> Vec<bool> {
    let (links, places) = (links(graph), 0..graph.places.len());
    let mut search = Dfs::empty(&links);
    search.stack.extend(places.clone().filter(|&place| graph.places[place].is_way_out).map(NodeIndex::new));
    while search.next(Reversed(&links)).is_some() {}
    places.map(|place| search.discovered[place]).collect()
}

/// The places on whose inputs some claim of "no way" rests.
pub(super) fn doubts(graph: &Graph) -> BTreeSet<usize> {
    let safe = safe(graph);
    let stuck = (0..safe.len()).filter(|&place| !safe[place] || !graph.places[place].is_free);
    let feet = one_way_drops(graph, &safe).into_iter().filter_map(|(drop, _)| search_below(graph, drop));
    stuck.chain(feet.flatten()).collect()
}

#[derive(Clone, Copy)]
struct Descent {
    top: usize,
    foot: usize,
    leg: Leg,
}

impl Descent {
    fn offset(self, graph: &Graph) -> Vec3 {
        graph.places[self.foot].point - graph.places[self.top].point
    }

    fn slope(self, graph: &Graph) -> f32 {
        -self.offset(graph).z / self.offset(graph).length()
    }
}

/// Seeks a way back up beside a drop. If there is none, returns the places that it searched.
fn search_below(graph: &Graph, drop: Descent) -> Option<BTreeSet<usize>> {
    let (top, line) = (graph.places[drop.top].point, drop.offset(graph).level());
    let width = CLIMB_WIDTH + graph.site.area.grid;
    let (mut seen, mut open) = (BTreeSet::from([drop.foot]), vec![drop.foot]);
    while let Some(place) = open.pop() {
        for end in graph.edges[place].iter().map(|&end| end as usize) {
            let offset = graph.places[end].point - top;
            if offset.z > -0.3 && offset.level().length() < width && graph.places[end].is_standing {
                return None;
            }
            let share = (offset.dot(line) / (line.length_squared() + 1e-6)).clamp(0.0, 1.0);
            if (offset.level() - line * share).length() < width && seen.insert(end) {
                open.push(end);
            }
        }
    }
    Some(seen)
}

/// The steepest of each group of drops that are not climbed again but end somewhere safe, and the group's size.
fn one_way_drops(graph: &Graph, safe: &[bool]) -> Vec<(Descent, usize)> {
    let by_slope = |a: &Descent, b: &Descent| a.slope(graph).total_cmp(&b.slope(graph));
    let steepest = |top: usize| {
        let all = graph.descents[top].iter().map(|&(foot, leg)| Descent { top, foot, leg });
        let ends_well = |drop: &Descent| safe[drop.foot] && graph.places[drop.foot].is_standing;
        all.filter(|drop| ends_well(drop) && drop.offset(graph).z < -LEAST_DROP).max_by(by_slope)
    };
    let tops = (0..safe.len()).filter(|&top| graph.places[top].is_standing);
    let drops: Vec<_> = tops.filter_map(steepest).filter(|&drop| search_below(graph, drop).is_some()).collect();
    let points: Vec<_> = drops.iter().map(|drop| graph.places[drop.top].point).collect();
    let groups = split(chained(&points, 2.0 * merging_reach(graph)), drops);
    groups.iter().filter_map(|group| Some((group.iter().copied().max_by(by_slope)?, group.len()))).collect()
}

/// The stranded places, grouped where the body can go to and fro between them or they lie side by side.
fn traps(graph: &Graph, safe: &[bool]) -> Vec<Vec<usize>> {
    let stranded: Vec<_> = (0..safe.len()).filter(|&place| !safe[place]).collect();
    let mut sets = beside(graph, &stranded);
    let rank = |place: &NodeIndex| stranded.partition_point(|&other| other < place.index());
    for component in kosaraju_scc(&links(graph)).iter().filter(|component| !safe[component[0].index()]) {
        component.iter().for_each(|place| _ = sets.union(rank(&component[0]), rank(place)));
    }
    split(sets, stranded.iter().copied())
}

fn beside(graph: &Graph, places: &[usize]) -> UnionFind<usize> {
    let points: Vec<_> = places.iter().map(|&place| graph.places[place].point).collect();
    chained(&points, merging_reach(graph))
}

pub(super) fn findings(graph: &Graph, floor: &[Patch]) -> Result<Vec<Finding>, Error> {
    let (safe, area, mut found) = (safe(graph), graph.site.area, Vec::new());
    for group in traps(graph, &safe) {
        // The first on its lowest level, which is in the trap proper and not on its rim.
        let lowest = group.iter().map(|&place| graph.places[place].point.z).min_by(f32::total_cmp).unwrap_or_default();
        let place =
            group.iter().copied().find(|&place| graph.places[place].point.z < lowest + 0.25).unwrap_or(group[0]);
        let mut finding = reached(graph, Kind::Trap, graph.route(place), None, group.len())?;
        finding.describe(format!("no way back was found from {}", count(group.len(), "resting place")));
        found.push(finding);
    }
    for (drop, hits) in one_way_drops(graph, &safe) {
        let (top, legs) = (graph.places[drop.top].position, [graph.route(drop.top), vec![drop.leg]].concat());
        let mut finding = reached(graph, Kind::OneWay, legs, None, hits)?;
        finding.from = Some(top);
        let depth = top.origin.z - finding.position.origin.z;
        finding.describe(format!("a drop of {depth:.1} m that was not climbed again, though there is a way on"));
        found.push(finding);
    }
    let wedged: Vec<_> = (0..safe.len()).filter(|&place| !graph.places[place].is_free).collect();
    for group in split(beside(graph, &wedged), wedged.iter().copied()) {
        let mut legs = graph.route(group[0]);
        legs.extend(moves::struggle().map(|trial| (trial, 60)));
        let mut finding = reached(graph, Kind::Wedge, legs, None, group.len())?;
        finding.describe(format!("no input moved the body, at {}", count(group.len(), "resting place")));
        found.push(finding);
    }
    let points: Vec<_> = graph.leaks.iter().map(|leak| area.point(leak.position)).collect();
    for group in split(chained(&points, merging_reach(graph)), &graph.leaks) {
        let flight = |leak: &Leak| leak.footing.distance_to(&leak.position);
        let Some(leak) = group.iter().min_by(|a, b| flight(a).total_cmp(&flight(b))) else { continue };
        let legs = [graph.route(leak.place), vec![leak.leg]].concat();
        let mut finding = reached(graph, Kind::Leak, legs, Some(leak.position), group.len())?;
        finding.from = Some(leak.footing);
        finding.describe(format!("the body left the world, by {}", count(group.len(), "input")));
        found.push(finding);
    }
    let missed: Vec<_> = floor.iter().filter(|patch| !patch.is_reached).collect();
    let points: Vec<_> = missed.iter().map(|patch| patch.point).collect();
    for group in split(chained(&points, merging_reach(graph)), missed) {
        let Some(patch) = most_central(&group, |patch| patch.point) else { continue };
        let mut finding = Finding::new(Kind::Unreachable, patch.position, group.len());
        let size = (group.len() as f32 * area.grid * area.grid).ceil();
        finding.describe(format!("about {size} m² of walkable floor that the body never stood on"));
        found.push(finding);
    }
    Ok(found)
}

/// A finding with its scenario, which is played for its trail. Unless a position is given, it is where that ends.
fn reached(graph: &Graph, kind: Kind, legs: Vec<Leg>, at: Option<Position>, hits: usize) -> Result<Finding, Error> {
    let (site, mut trail) = (graph.site, vec![graph.places[0].point]);
    let (mut world, mut end) = (site.world.clone(), graph.places[0].position);
    for &(trial, ticks) in &legs {
        for step in 0..ticks {
            for command in trial.commands(step) {
                match world.command(site.body, command) {
                    Ok(()) | Err(surefoot::Error::Refused(_)) => {}
                    Err(cause) => return Err(fault(cause)),
                }
            }
            world.step(crate::level::trial::Trial::STEP).map_err(fault)?;
            end = world.body(site.body).map_err(fault)?.position();
            trail.push(site.area.point(end));
        }
    }
    let mut finding = Finding::new(kind, at.unwrap_or(end), hits);
    (finding.scenario, finding.trail) = (Some(site.scenario(legs)), trail);
    Ok(finding)
}
