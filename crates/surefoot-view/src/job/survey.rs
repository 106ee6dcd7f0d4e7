//! A survey, as a report.

use std::collections::HashMap;

use anyhow::{Context, Result};
use surefoot::geometry::Block;
use surefoot::{BlockId, Plane, Position, Vec3};
use surefoot_lab::survey::{self, Kind, Survey};

use super::Progress;
use crate::clip;
use crate::file::File;
use crate::level::Geometry;
use crate::options::Options;
use crate::report::{Finding, Mark, Report};

pub fn run(
    geometry: &Geometry,
    options: &Options,
    block: BlockId,
    from: Option<Position>,
    progress: Progress,
) -> Result<Report> {
    let mut survey = Survey::new(block);
    (survey.run_skill, survey.jump_skill) = (options.run_skill.into(), options.jump_skill.into());
    (survey.rules, survey.from) = (options.rules(), from.map(Into::into));
    survey.names = geometry.mesh.as_ref().map(|mesh| mesh.names.clone()).unwrap_or_default();
    let surveyed = survey.run(geometry, |now| progress(Some(now.done as f32 / now.expected.max(1) as f32)))?;
    let surveyed = surveyed.with_context(|| format!("landblock {block} has no floor that a body fits on"))?;

    let quads = geometry.mesh.as_ref().map(|mesh| Quads::of(&mesh.block));
    let mut page = survey::Report::new();
    page.add(&surveyed);
    let warnings = surveyed.warnings().iter().map(ToString::to_string);
    Ok(Report {
        title: "Survey".into(),
        summary: match surveyed.findings.len() {
            0 => "No fault was found.".into(),
            1 => "1 finding. Choose it to see it.".into(),
            count => format!("{count} findings. Choose one to see it."),
        },
        notes: warnings.chain([surveyed.to_string(), surveyed.resolution().into()]).collect(),
        findings: surveyed.findings.iter().map(|finding| tell(finding, block, quads.as_ref())).collect(),
        options: Some(options.clone()),
        export: Some(File::new("survey.html", page.into_html("Survey"))),
        ..Report::default()
    })
}

fn tell(finding: &survey::Finding, block: BlockId, quads: Option<&Quads>) -> Finding {
    let kind = match finding.kind {
        Kind::Trap => "A trap",
        Kind::OneWay => "A one-way drop",
        Kind::Wedge => "A wedge",
        Kind::Leak => "A leak",
        Kind::Unreachable => "Floor out of reach",
        Kind::Narrow => "Too narrow",
        Kind::Low => "Too low",
        Kind::Steep => "Too steep",
        Kind::Flipped => "A flipped face",
        other => &other.to_string(),
    };
    // Adding zero drops the sign from what rounds to it.
    let [x, y, z] = <[f32; 3]>::from(finding.position.origin).map(|along| along.round() + 0.0);
    let place = match (&finding.objects[..], quads) {
        ([], None) => finding.position.cell.to_string(),
        ([], Some(_)) => format!("at {x}, {y}, {z}"),
        (objects, _) => format!("{}, at {x}, {y}, {z}", objects.join(", ")),
    };
    let mut faces: Vec<_> = finding.faces.iter().map(|face| face.corners.clone()).collect();
    let halves = faces.iter().filter_map(|face| quads?.other_half(face)).filter(|half| !faces.contains(half));
    faces.extend(Vec::from_iter(halves.cloned()));
    Finding {
        title: format!("{kind}: {place}"),
        text: finding.description.clone(),
        at: finding.position,
        distance: 9.0,
        marks: faces.into_iter().map(|corners| Mark::Face(block, corners)).collect(),
        run: finding.scenario.as_ref().map(|run| File::new(format!("{}.json", run.name()), run.to_json())),
        ..Finding::default()
    }
}

/// A mesh's triangles, by their longest edges. A builder made quads, and half of one would look like a mistake.
struct Quads(HashMap<Edge, Vec<Vec3>>);

type Edge = [[u32; 3]; 2];

impl Quads {
    fn of(block: &Block) -> Self {
        Self(block.faces().filter_map(|face| Some((longest_edge(&face.corners)?, face.corners))).collect())
    }

    fn other_half(&self, face: &[Vec3]) -> Option<&Vec<Vec3>> {
        let [from, to] = longest_edge(face)?;
        let other = self.0.get(&[to, from])?;
        (Plane::of_polygon(face)?.normal.dot(Plane::of_polygon(other)?.normal) > 0.999).then_some(other)
    }
}

fn longest_edge(corners: &[Vec3]) -> Option<Edge> {
    let edge = clip::edges(corners).max_by_key(|&[from, to]| (to - from).length().to_bits())?;
    // Adding zero makes the two zeros one.
    Some(edge.map(|end| [end.x, end.y, end.z].map(|along| (along + 0.0).to_bits())))
}
