//! Surveys as an HTML page, floor by floor.

use std::collections::{BTreeMap, BTreeSet};

use maud::{Markup, PreEscaped, html};
use surefoot::geometry::Aabb;
use surefoot::observe::Obstacle;
use surefoot::{BlockId, Position, Vec3};

use super::drawing::{self, Drawing};
use super::finding::{Finding, Kind};
use super::groups::cube;
use super::surveyed::Surveyed;
use crate::level::polygons::Polygon;
use crate::support::html::{key, page};

/// A floor takes in what lies this far under and over its commonest height.
const HALF_STOREY: f32 = 1.75;
const MAX_FLOORS: usize = 32;
/// The page must not grow with `--all`.
const MAX_BLOCKS: usize = 50;
const MAX_ROWS: usize = 300;
/// Outdoors, the height of the ground is kept for squares of this side, in metres.
const GROUND_SQUARE: f32 = 12.0;
const START: &str = "#1a7f37";
const KINDS: [(Kind, &str); 9] = [
    (Kind::Trap, "#c4162a"),
    (Kind::OneWay, "#c26a00"),
    (Kind::Wedge, "#8a2bc2"),
    (Kind::Leak, "#1558d6"),
    (Kind::Unreachable, "#5b6670"),
    (Kind::Narrow, "#00797d"),
    (Kind::Low, "#b0197e"),
    (Kind::Steep, "#7a5c00"),
    (Kind::Flipped, "#24247a"),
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
            style { (PreEscaped(drawing::STYLE)) }
            @for section in &self.sections { (section) }
            p { "Plans have north at the top, and are cut 1 m over the floor. " (self.resolution) }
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
    /// The lowest floor outdoors in each square.
    outdoors: BTreeMap<[i32; 2], f32>,
    /// The square metres of each storey's floor.
    extents: Vec<(Storey, BTreeSet<[i32; 2]>)>,
}

impl<'a> Storeys<'a> {
    fn new(surveyed: &'a Surveyed) -> Self {
        let has_terrain = surveyed.polygons.iter().any(|polygon| matches!(polygon.obstacle, Obstacle::Terrain(_)));
        let mut storeys =
            Self { surveyed, has_terrain, heights: Vec::new(), outdoors: BTreeMap::new(), extents: Vec::new() };
        let floor = surveyed.floor.iter().map(|&(at, _)| at);
        let mut counts = BTreeMap::<i32, usize>::new();
        for at in floor.chain(surveyed.findings.iter().map(|finding| finding.position)).chain([surveyed.start]) {
            if storeys.is_outdoors(at) {
                let [x, y, _] = cube(at.origin, GROUND_SQUARE);
                let lowest = storeys.outdoors.entry([x, y]).or_insert(at.origin.z);
                *lowest = if at.origin.z < *lowest { at.origin.z } else { *lowest };
            } else {
                *counts.entry((at.origin.z * 4.0).round() as i32).or_default() += 1;
            }
        }
        while let Some((&quarters, _)) = counts.iter().max_by_key(|(_, count)| **count) {
            storeys.heights.push(quarters as f32 / 4.0);
            counts.retain(|&other, _| other.abs_diff(quarters) as f32 / 4.0 > HALF_STOREY);
        }
        storeys.heights.truncate(MAX_FLOORS);
        let squares = |storey: Storey| {
            let own = surveyed.floor.iter().filter(|&&(at, _)| storeys.of(at) == storey);
            own.map(|(at, _)| cube(at.origin, 1.0)).map(|[x, y, _]| [x, y]).collect()
        };
        storeys.extents = storeys.all().filter(|&it| it != Storey::All).map(|it| (it, squares(it))).collect();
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

    /// The heights of the floors with which a plan draws a polygon.
    fn ground(&self, storey: Storey, polygon: &Polygon) -> Vec<f32> {
        match (storey, polygon.obstacle) {
            (Storey::All, _) => {
                // Another storey's cut would close this one's doorways with their lintels.
                let (Aabb { min, max }, margin) =
                    (Aabb::around(polygon.corners.iter().copied()), Vec3::new(2.0, 2.0, 0.0));
                let ([west, south, _], [east, north, _]) = (cube(min - margin, 1.0), cube(max + margin, 1.0));
                let is_near = |squares: &BTreeSet<[i32; 2]>| {
                    (west..=east).any(|x| squares.range([x, south]..=[x, north]).next().is_some())
                };
                let near = self.extents.iter().filter(|(it, squares)| *it == Storey::Outdoors || is_near(squares));
                near.flat_map(|&(it, _)| self.ground(it, polygon)).collect()
            }
            (Storey::Outdoors, Obstacle::Room(_)) | (Storey::At(_), Obstacle::Terrain(_) | Obstacle::Shell(_)) => {
                Vec::new()
            }
            (Storey::Outdoors, Obstacle::Terrain(_)) => vec![polygon.corners[0].z],
            (Storey::Outdoors, _) => {
                let [x, y, _] = cube(polygon.corners[0], GROUND_SQUARE);
                let around = [0, -1, 1].into_iter().flat_map(|i| [0, -1, 1].map(|j| [x + i, y + j]));
                around.filter_map(|square| self.outdoors.get(&square).copied()).take(1).collect()
            }
            (Storey::At(height), _) => vec![height],
        }
    }

    fn plan(&self, storey: Storey) -> Markup {
        let Surveyed { block, start, findings, floor, polygons, .. } = self.surveyed;
        let point = |at: Position| at.origin + block.offset_to(at.cell.block());
        let shows = |at: Position| storey == Storey::All || self.of(at) == storey;
        let floor: Vec<_> = floor.iter().filter(|&&(at, _)| shows(at)).collect();
        let here: Vec<_> = findings.iter().zip(1..).filter(|(found, _)| shows(found.position)).collect();
        let points = floor.iter().map(|&&(at, _)| at).chain(here.iter().map(|(found, _)| found.position));
        let Some(mut drawing) = Drawing::around(points.map(point)) else {
            return html! {};
        };
        for polygon in polygons {
            self.ground(storey, polygon).into_iter().for_each(|ground| drawing.polygon(polygon, ground, HALF_STOREY));
        }
        floor.iter().filter(|(_, is_reached)| !is_reached).for_each(|&&(at, _)| drawing.shade(point(at)));
        if shows(*start) {
            drawing.mark(point(*start), html! { b style={ "background:" (START) } title="the start" { "S" } });
        }
        for (finding, number) in here.iter().take(MAX_ROWS) {
            let (colour, title) = (colour(finding.kind), format!("{}: {}", finding.kind, finding.description));
            drawing.path(&finding.trail, colour);
            let href = format!("#f{block}-{number}");
            let link = html! { a href=(href) style={ "background:" (colour) } title=(title) { (number) } };
            drawing.mark(point(finding.position), link);
        }
        let name = match storey {
            Storey::All => "All floors".to_owned(),
            Storey::Outdoors => "Outdoors".to_owned(),
            Storey::At(height) => format!("Floor at z = {height}"),
        };
        let has_list = storey != Storey::All && !here.is_empty();
        html! { h3 { (name) } (drawing.finish()) @if has_list { (list(*block, &here)) } }
    }
}

fn section(surveyed: &Surveyed) -> Markup {
    let Surveyed { block, name, start, findings, places, trials, .. } = surveyed;
    let count = |kind| findings.iter().filter(|finding| finding.kind == kind).count();
    let totals = KINDS.iter().filter(|(kind, _)| count(*kind) > 0);
    let storeys = Storeys::new(surveyed);
    html! {
        h2 { @if let Some(name) = name { (name) } @else { "Landblock " (block) } }
        @if findings.is_empty() { p { "No findings." } }
        (key(totals.map(|&(kind, colour)| (colour, format!("{kind}: {}", count(kind))))))
        p { (trials) " inputs were tried at " (places) " resting places, from " code { (start) } "." }
        (key(drawing::KEY))
        @for storey in storeys.all() { (storeys.plan(storey)) }
    }
}

fn list(block: BlockId, findings: &[(&Finding, usize)]) -> Markup {
    html! {
        @for (finding, number) in findings.iter().take(MAX_ROWS) {
            div.finding id={ "f" (block) "-" (number) } {
                b.spot style={ "background:" (colour(finding.kind)) } { (number) } " " b { (finding.kind) }
                @if !finding.objects.is_empty() { " at " (finding.objects.join(", ")) }
                br; (finding.description) br; code { (finding.teleloc()) }
                @if let Some(scenario) = &finding.scenario {
                    details { summary { "Scenario" } pre.list { (scenario.to_json()) } }
                }
            }
        }
        @if findings.len() > MAX_ROWS {
            p { "Findings on this floor that are not shown: " (findings.len() - MAX_ROWS) "." }
        }
    }
}
