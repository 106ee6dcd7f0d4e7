//! A survey, as a report.

use anyhow::{Context, Result};
use surefoot::{BlockId, Position};
use surefoot_lab::survey::{self, Kind, Survey};

use super::Progress;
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
        findings: surveyed.findings.iter().map(|finding| tell(finding, block)).collect(),
        export: Some(File::new("survey.html", page.into_html("Survey"))),
        ..Report::default()
    })
}

fn tell(finding: &survey::Finding, block: BlockId) -> Finding {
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
    let place = if finding.objects.is_empty() { finding.position.cell.to_string() } else { finding.objects.join(", ") };
    Finding {
        title: format!("{kind}: {place}"),
        text: finding.description.clone(),
        at: finding.position,
        distance: 9.0,
        marks: finding.faces.iter().map(|face| Mark::Face(block, face.corners.clone())).collect(),
        run: finding.scenario.as_ref().map(|run| File::new(format!("{}.json", run.name()), run.to_json())),
        ..Finding::default()
    }
}
