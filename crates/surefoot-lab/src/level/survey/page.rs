//! Surveys as an HTML page, floor by floor.

use std::collections::BTreeMap;

use maud::{Markup, html};
use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;
use surefoot::{Position, Vec3};

use super::finding::{Finding, Kind};
use super::surveyed::Surveyed;
use crate::level::plan::Plan;
use crate::level::polygons::Class;
use crate::support::html::{key, page};

/// A floor takes in what lies this far under and over its commonest height.
const HALF_STOREY: f32 = 1.75;
const MAX_FLOORS: usize = 32;
/// The page must not grow with `--all`.
const MAX_BLOCKS: usize = 50;
const MAX_ROWS: usize = 300;
const KINDS: [(Kind, &str); 5] = [
    (Kind::Trap, "#c4162a"),
    (Kind::OneWay, "#c26a00"),
    (Kind::Wedge, "#8a2bc2"),
    (Kind::Leak, "#1558d6"),
    (Kind::Unreachable, "#5b6670"),
];

fn colour(kind: Kind) -> &'static str {
    KINDS.iter().find(|(each, _)| *each == kind).map_or("", |(_, colour)| colour)
}

/// One page for any number of surveys. It draws the first, and those with findings, up to 50.
#[derive(Clone, Debug, Default)]
pub struct Report {
    sections: Vec<Markup>,
    resolution: String,
    clean: usize,
    omitted: usize,
}

impl Report {
    /// A page with no surveys yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a survey's plans and findings.
    pub fn add(&mut self, surveyed: &Surveyed) {
        self.resolution.clone_from(&surveyed.resolution);
        if surveyed.findings.is_empty() && !self.sections.is_empty() {
            self.clean += 1;
        } else if self.sections.len() == MAX_BLOCKS {
            self.omitted += 1;
        } else {
            self.sections.push(section(surveyed));
        }
    }

    /// The whole page, which loads nothing and runs nothing.
    pub fn into_html(self, title: &str) -> String {
        let body = html! {
            p { (self.resolution) }
            @for section in &self.sections { (section) }
            @if self.clean > 0 { p { "Other landblocks with no findings: " (self.clean) "." } }
            @if self.omitted > 0 { p { "Other landblocks with findings, not shown: " (self.omitted) "." } }
        };
        page(title, body)
    }
}

/// What a plan shows: every floor at once, all that is outdoors on terrain, or what lies round a height.
#[derive(Clone, Copy, PartialEq)]
enum Storey {
    All,
    Outdoors,
    At(f32),
}

struct Storeys<'a> {
    surveyed: &'a Surveyed,
    has_terrain: bool,
    /// The largest first.
    heights: Vec<f32>,
}

impl<'a> Storeys<'a> {
    fn new(surveyed: &'a Surveyed) -> Self {
        let has_terrain = surveyed.polygons.iter().any(|polygon| matches!(polygon.obstacle, Obstacle::Terrain(_)));
        let mut storeys = Self { surveyed, has_terrain, heights: Vec::new() };
        let floor = surveyed.floor.iter().map(|patch| patch.position);
        let mut counts = BTreeMap::<i32, usize>::new();
        for at in floor.chain(surveyed.findings.iter().map(|finding| finding.position)).chain([surveyed.start]) {
            if !storeys.is_outdoors(at) {
                *counts.entry((at.origin.z * 4.0).round() as i32).or_default() += 1;
            }
        }
        while let Some((&quarters, _)) = counts.iter().max_by_key(|(_, count)| **count) {
            storeys.heights.push(quarters as f32 / 4.0);
            counts.retain(|&other, _| other.abs_diff(quarters) as f32 / 4.0 > HALF_STOREY);
        }
        storeys.heights.truncate(MAX_FLOORS);
        storeys
    }

    fn is_outdoors(&self, at: Position) -> bool {
        self.has_terrain && at.cell.is_outdoor()
    }

    fn of(&self, at: Position) -> Storey {
        let miss = |height: &f32| (height - at.origin.z).abs();
        let nearest = self.heights.iter().copied().min_by(|a, b| miss(a).total_cmp(&miss(b)));
        nearest.filter(|_| !self.is_outdoors(at)).map_or(Storey::Outdoors, Storey::At)
    }

    /// From the top down.
    fn all(&self) -> impl Iterator<Item = Storey> {
        let mut heights = self.heights.clone();
        heights.sort_by(|a, b| b.total_cmp(a));
        let overview = (heights.len() + usize::from(self.has_terrain) > 1).then_some(Storey::All);
        let wide = overview.into_iter().chain(self.has_terrain.then_some(Storey::Outdoors));
        wide.chain(heights.into_iter().map(Storey::At))
    }

    fn plan(&self, storey: Storey) -> Markup {
        let Surveyed { block, start, findings, floor, grid, polygons, .. } = self.surveyed;
        let point = |at: Position| at.origin + block.offset_to(at.cell.block());
        let shows = |at: Position| storey == Storey::All || self.of(at) == storey;
        let floor: Vec<_> = floor.iter().filter(|patch| shows(patch.position)).collect();
        let here: Vec<_> = findings.iter().zip(1..).filter(|(found, _)| shows(found.position)).collect();
        let points: Vec<_> =
            floor.iter().map(|patch| patch.point).chain(here.iter().map(|(found, _)| point(found.position))).collect();
        if points.is_empty() {
            return html! {};
        }
        let Aabb { min, max } = Aabb::around(points);
        let mut plan = Plan::new(Aabb { min: min - Vec3::new(4.0, 4.0, 0.0), max: max + Vec3::new(4.0, 4.0, 0.3) });
        let shown = polygons.iter().filter(|polygon| {
            let top = Aabb::around(polygon.corners.iter().copied()).max.z;
            match (storey, polygon.obstacle) {
                (Storey::All, _) => true,
                (Storey::Outdoors, obstacle) => !matches!(obstacle, Obstacle::Room(_)),
                (_, Obstacle::Terrain(_) | Obstacle::Shell(_)) => false,
                _ => top > min.z + if polygon.class == Class::Wall { 0.1 } else { -0.3 },
            }
        });
        plan.polygons(&shown.cloned().collect::<Vec<_>>());
        plan.squares(floor.iter().filter(|patch| !patch.is_reached).map(|patch| patch.point), *grid, "#5b667066");
        for (finding, number) in here.iter().take(MAX_ROWS) {
            // The last three seconds show how the body came to it.
            let trail = &finding.trail[finding.trail.len().saturating_sub(90)..];
            if finding.kind != Kind::Wedge {
                plan.path(trail, colour(finding.kind), &format!("the way to {number}"));
            }
        }
        if shows(*start) {
            plan.coloured_mark(point(*start), "S", "the start", "#1a7f37");
        }
        for (finding, number) in here.iter().take(MAX_ROWS).rev() {
            let title = format!("{}: {}", finding.kind, finding.description);
            plan.coloured_mark(point(finding.position), &number.to_string(), &title, colour(finding.kind));
        }
        let name = match storey {
            Storey::All => "All floors".to_owned(),
            Storey::Outdoors => "Outdoors".to_owned(),
            Storey::At(height) => format!("Floor at z = {height}"),
        };
        let names = KINDS.map(|(kind, colour)| (colour, kind.to_string()));
        let names = [("#1a7f37", "start".to_owned())].into_iter().chain(names);
        let has_table = storey != Storey::All && !here.is_empty();
        html! { h3 { (name) } (plan.finish()) (key(names)) @if has_table { (table(&here)) } }
    }
}

fn section(surveyed: &Surveyed) -> Markup {
    let Surveyed { block, start, findings, places, trials, .. } = surveyed;
    let count = |kind| findings.iter().filter(|finding| finding.kind == kind).count();
    let totals = KINDS.map(|(kind, _)| format!("{kind}: {}", count(kind))).join(", ");
    let storeys = Storeys::new(surveyed);
    html! {
        h2 { "Landblock " (block) }
        p {
            (totals) ". " (trials) " inputs were tried at " (places) " resting places, from " code { (start) }
            ". Plans are in metres, with north at the top."
        }
        @for storey in storeys.all() { (storeys.plan(storey)) }
    }
}

fn table(findings: &[(&Finding, usize)]) -> Markup {
    html! {
        table {
            tr { th { "Mark" } th { "Kind" } th { "What was seen" } }
            @for (finding, number) in findings.iter().take(MAX_ROWS) {
                tr { td { (number) } td { (finding.kind) } td {
                    (finding.description) br; code { (finding.teleloc()) }
                    @if let Some(scenario) = &finding.scenario {
                        @let json = scenario.to_json();
                        details { summary { "Scenario" } pre.list style="white-space:pre-wrap" { (json) } }
                    }
                } }
            }
        }
        @if findings.len() > MAX_ROWS {
            p { "Findings on this floor that are not shown: " (findings.len() - MAX_ROWS) "." }
        }
    }
}
