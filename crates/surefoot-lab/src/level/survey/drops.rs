//! Ledges that the body goes down and does not get up again nearby.

use std::collections::{BTreeMap, BTreeSet};

use surefoot::Vec3;
use surefoot_nav::survey::Scratch;

use super::groups::{Nearby, chained, cube};
use super::reach::{Hop, Move, Reach};
use super::site::Area;
use super::stations::Station;
use crate::level::trial::Trial;
use crate::support::sets::split;

/// A lesser drop is a step.
const LEAST_DROP: f32 = 0.75;
/// How far from a drop's top a way back up may end, in metres. Any farther is a way round.
const CLIMB_WIDTH: f32 = 4.0;

fn offset(hop: &Hop) -> Vec3 {
    hop.by.from.offset_to(&hop.end)
}

fn flatness(drop: &Hop) -> u32 {
    (offset(drop).level().length() / -offset(drop).z).to_bits()
}

/// Drops, grouped where their tops lie side by side. The steepest of each group is first.
pub(super) fn ledges(area: &Area, mut drops: Vec<Hop>) -> Vec<Vec<Hop>> {
    drops.sort_by_cached_key(flatness);
    let points: Vec<_> = drops.iter().map(|hop| area.point(hop.by.from)).collect();
    split(chained(&points, 2.0 * area.merging_reach()), drops)
}

/// The steps down that the baked links have, as if they had been tried.
fn steps_down<'a>(reach: &'a Reach) -> impl Iterator<Item = Hop> + 'a {
    let floors = reach.floors;
    let regions = reach.reached.iter().filter_map(|&place| Some((place, floors.all.get(place)?)));
    let regions = regions.flat_map(|(place, floor)| floor.regions.iter().map(move |&region| (place, region)));
    regions.flat_map(move |(place, region)| {
        floors.baked.links(region).filter_map(move |(to, [from, end])| {
            let trial = Trial::walk(from.offset_to(&end).heading(), 0.4);
            Some(Hop { by: Move { place, from, trial }, place: floors.floor_of[to]?, end })
        })
    })
}

/// Whether moves that end near a drop lead from its foot to the height of its top.
fn is_climbed(reach: &Reach, ends: &Nearby, drop: &Hop) -> bool {
    let top = reach.floors.area.point(drop.by.from);
    let near = ends.around(top).map(|(index, end)| (&reach.hops[index], end));
    let mut rising: Vec<_> = near.filter(|(hop, _)| offset(hop).z > 0.3).collect();
    let (mut places, mut count) = (BTreeSet::from([drop.place]), 0);
    while std::mem::replace(&mut count, places.len()) < places.len() {
        for (hop, end) in rising.extract_if(.., |(hop, _)| places.contains(&hop.by.place)).collect::<Vec<_>>() {
            if end.z > top.z - 0.3 && hop.place < reach.floors.all.len() {
                return true;
            }
            places.insert(hop.place);
        }
    }
    false
}

/// The drops from each ledge that has no way back up anywhere along it, but ends somewhere safe.
pub(super) fn one_way(reach: &Reach) -> Vec<Vec<Hop>> {
    let (floors, area, safe) = (reach.floors, reach.floors.area, reach.safe());
    let is_floor = |place: usize| place < floors.all.len();
    let drops = reach.hops.iter().copied().chain(steps_down(reach));
    let mut drops: Vec<_> = drops
        .filter(|hop| offset(hop).z < -LEAST_DROP && safe[hop.place] && is_floor(hop.place) && is_floor(hop.by.place))
        .collect();
    drops.sort_by_cached_key(flatness);
    let (mut by_foot, mut tops) = (BTreeMap::<_, Vec<_>>::new(), BTreeSet::new());
    drops.retain(|hop| tops.insert(cube(area.point(hop.by.from), 0.5)));
    drops.into_iter().for_each(|hop| by_foot.entry((hop.by.place, hop.place)).or_default().push(hop));
    let ends = Nearby::new(CLIMB_WIDTH, reach.hops.iter().map(|hop| area.point(hop.end)).enumerate());
    let mut scratch = Scratch::default();
    let mut has_way_up = |drop: &Hop| {
        is_climbed(reach, &ends, drop)
            || (drop.place == drop.by.place && floors.is_short_walk(&mut scratch, drop.end, drop.by.from))
    };
    let all = by_foot.into_values().flat_map(|drops| ledges(area, drops));
    all.filter(|ledge| !ledge.iter().any(&mut has_way_up)).collect()
}

/// Jumps that are aimed back up at the least drop of a ledge.
pub(super) fn climbs(reach: &Reach, ledge: &[Hop]) -> Vec<Station> {
    let Some(drop) = ledge.iter().max_by(|a, b| offset(a).z.total_cmp(&offset(b).z)) else {
        return Vec::new();
    };
    let (floors, top) = (reach.floors, reach.floors.area.point(drop.by.from));
    let regions: Vec<_> = floors.beside(drop.by.from, 0.5).map(|(region, _)| region).collect();
    let is_wanted = |[from, aim]: [Vec3; 2]| (aim - top).length() < CLIMB_WIDTH && from.z < top.z - 0.5;
    reach.aimed((&regions, false), |floor| floor == drop.place, is_wanted)
}
