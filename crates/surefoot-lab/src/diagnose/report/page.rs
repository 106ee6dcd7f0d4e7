//! The sections of the page.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use maud::{Markup, html};
use surefoot::geometry::Aabb;
use surefoot::{BlockId, Position, Vec3, World};

use super::chart::chart;
use super::gather::{Gathered, MAX_FINDINGS};
use super::track::{Track, thinned};
use crate::Warning;
use crate::diagnose::mine::Finding;
use crate::format::body_line::body_id;
use crate::level::plan::Plan;
use crate::level::polygons;
use crate::support::html::key;
use crate::support::prose::body_name;

/// One for each body that gets a chart. The other paths are grey.
const COLOURS: [&str; 8] = ["#1558d6", "#b5179e", "#00857a", "#d35400", "#6a3fc8", "#7a6a00", "#0098c9", "#7b3f2a"];
/// More numbered marks than this would hide the plan, so they become dots.
const MAX_LABELS: usize = 30;
const MAX_PLANS: usize = 4;
const MAX_WARNINGS: usize = 10;
/// The points of all paths together.
const MAX_POINTS: usize = 16_384;

pub(super) struct Page<'a> {
    report: &'a Gathered,
    world: &'a World,
    /// Those with the most findings first, and then those that went farthest.
    bodies: Vec<(u32, &'a Track)>,
}

impl<'a> Page<'a> {
    pub fn new(report: &'a Gathered, world: &'a World) -> Self {
        let mut bodies: Vec<_> = report.tracks.iter().map(|(&id, track)| (id, track)).collect();
        let findings = |id| report.findings.iter().filter(|finding| finding.body == id).count();
        bodies.sort_by_cached_key(|&(id, track)| Reverse((findings(id), track.distance.to_bits())));
        Self { report, world, bodies }
    }

    pub fn write(&self, warnings: &[Warning]) -> Markup {
        let Gathered { ticks, times, passed_over, .. } = self.report;
        let (ticks @ [first, last], count) = (ticks.unwrap_or_default(), self.bodies.len() + passed_over.len());
        let (seconds, noun) = (times[1] - times[0], if count == 1 { "body" } else { "bodies" });
        let areas = self.areas();
        html! {
            p {
                (format!("{count} {noun}, ticks {first} to {last}, {seconds:.1} s."))
                @if count > COLOURS.len() {
                    " " (self.bodies.len()) " have paths and " (COLOURS.len()) " have charts; "
                    code { "--body" } " picks others."
                }
            }
            @for warning in warnings.iter().take(MAX_WARNINGS) { p { strong { "Warning:" } " " (warning) "." } }
            @for area in areas.iter().take(MAX_PLANS) { (self.plan(area)) }
            @if areas.len() > MAX_PLANS { p { "Areas not drawn: " (areas.len() - MAX_PLANS) "." } }
            (self.findings())
            @for (&(id, track), colour) in self.bodies.iter().zip(COLOURS) {
                @let marks = self.numbered().filter(|(finding, _)| finding.body == id);
                @let marks = marks.map(|(finding, number)| (finding.tick as u32, number.to_string(), title(finding)));
                h2 { (format!("Body {}: {:.1} m travelled", body_name(id), track.distance)) }
                (chart(&track.spans, ticks, colour, &Vec::from_iter(marks)))
            }
        }
    }

    fn numbered(&self) -> impl Iterator<Item = (&Finding, usize)> {
        self.report.findings.iter().zip(1..)
    }

    /// The blocks visited, in groups that touch: a town and a dungeon get a plan each.
    fn areas(&self) -> Vec<BTreeSet<BlockId>> {
        let visits = self.bodies.iter().flat_map(|(_, track)| &track.spans).map(|span| span.position.cell.block());
        let (mut left, mut areas): (BTreeSet<_>, _) = (visits.clone().collect(), Vec::new());
        for seed in visits {
            let (mut area, mut open) = (BTreeSet::new(), Vec::from_iter(left.take(&seed)));
            while let Some(block) = open.pop() {
                area.insert(block);
                open.extend(block.neighbourhood(1).filter(|near| left.remove(near)));
            }
            areas.extend((!area.is_empty()).then_some(area));
        }
        areas
    }

    fn plan(&self, area: &BTreeSet<BlockId>) -> Markup {
        let mut blocks = self.bodies.iter().flat_map(|(_, track)| &track.spans).map(|span| span.position.cell.block());
        let Some(origin) = blocks.find(|block| area.contains(block)) else { return html! {} };
        let rules = self.world.rules();
        let locate =
            |at: Position| area.contains(&at.cell.block()).then(|| at.origin + origin.offset_to(at.cell.block()));
        let visited = self.bodies.iter().flat_map(|(_, track)| &track.spans).filter_map(|span| locate(span.position));
        let Aabb { min, max } = Aabb::around(visited);
        let margin = Vec3::new(4.0, 4.0, 0.0) + (max - min).level() * 0.05;
        // A metre over the highest foot is under the ceiling of the room that it is in.
        let mut plan = Plan::new(Aabb { min: min - margin, max: max + margin + Vec3::Z });

        let near = self.report.blocks.values().filter(|block| block.id().neighbourhood(1).any(|id| area.contains(&id)));
        let mut shapes: Vec<_> = near.flat_map(|block| polygons::of_block(block, origin, rules)).collect();
        let is_still = |id| self.report.tracks.get(&id).is_some_and(|track| track.distance == 0.0);
        let is_static = |body: &surefoot::BodyRef| body.flags().contains(surefoot::StateFlags::STATIC);
        let still = self.world.bodies().filter(|body| is_static(body) || is_still(body_id(*body)));
        shapes.extend(still.flat_map(|body| polygons::of_body(body, origin, rules)));
        plan.polygons(&shapes);

        for (rank, &(id, track)) in self.bodies.iter().enumerate().rev() {
            let (colour, name) = (COLOURS.get(rank).unwrap_or(&"#66707a55"), format!("body {}", body_name(id)));
            let mut line = Vec::from_iter(locate(track.start));
            for span in thinned(&track.spans, MAX_POINTS / self.bodies.len()) {
                let point = locate(span.position);
                if span.leapt || point.is_none() {
                    plan.path(&std::mem::take(&mut line), colour, &name);
                }
                line.extend(point);
            }
            plan.path(&line, colour, &name);
        }
        for (finding, number) in self.numbered() {
            if let Some(point) = locate(Position::new(finding.cell, finding.position)) {
                let label = if self.report.findings.len() > MAX_LABELS { String::new() } else { number.to_string() };
                plan.mark(point, &label, &title(finding));
            }
        }
        html! {
            h2 { "Plan of " (origin) }
            p {
                "Metres from the landblock's south-west corner, north at the top, "
                (format!("cut open at z = {:.1}. A ring starts each path.", max.z + 1.0))
            }
            (plan.finish())
            (key(COLOURS.into_iter().zip(self.bodies.iter().map(|&(id, _)| format!("body {}", body_name(id))))))
        }
    }

    fn findings(&self) -> Markup {
        let Gathered { counts, findings, .. } = self.report;
        let totals: Vec<_> = counts.iter().map(|(name, count)| format!("{name}: {count}")).collect();
        html! {
            h2 { "Findings" }
            @if counts.is_empty() { p { "None." } } @else {
                p {
                    (totals.join(", ")) ". "
                    @if counts.values().sum::<u64>() > findings.len() as u64 {
                        "The first " (MAX_FINDINGS) " of each are listed and marked. "
                    }
                    code { "surefoot explain FILE --body ID --tick N" } " tells why."
                }
                div.list { table {
                    tr { @for heading in ["Mark", "Body", "Tick", "Signature", "What was seen"] { th { (heading) } } }
                    @for (Finding { body, tick, signature, description, .. }, number) in self.numbered() {
                        tr {
                            td { (number) } td { (body_name(*body)) } td { (tick) }
                            td { (signature) } td { (description) }
                        }
                    }
                } }
            }
        }
    }
}

fn title(finding: &Finding) -> String {
    format!("{}: body {}, tick {}", finding.signature, body_name(finding.body), finding.tick)
}
