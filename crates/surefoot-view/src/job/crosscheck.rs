//! Another engine's sweeps, as a report.

use std::collections::BTreeMap;

use anyhow::{Result, ensure};
use surefoot::{Position, Vec3};
use surefoot_lab::crosscheck::{Crosscheck, Sweep};

use super::Progress;
use crate::file::File;
use crate::level::Geometry;
use crate::palette;
use crate::report::{Finding, Mark, Report};

/// In metres, as for the command.
const TOLERANCE: f32 = 0.01;
/// One fault can spoil every sweep of a log, and must not crowd out the others.
const MOST_OF_A_CAUSE: usize = 20;

pub fn run(geometry: &Geometry, file: &File, progress: Progress) -> Result<Report> {
    let mut check = Crosscheck::new(file.reader()?, &file.name, geometry, TOLERANCE)?;
    let (mut findings, mut counts, mut is_judged) = (Vec::new(), BTreeMap::<_, usize>::new(), false);
    while let Some(verdict) = check.next().transpose()? {
        progress(None);
        is_judged |= verdict.agrees.is_some();
        let ours = verdict.cell.zip(verdict.position).map(|(cell, origin)| Position::new(cell, origin));
        let (Some(false), Some(cause), Some(ours), Some(sweep)) = (verdict.agrees, verdict.cause, ours, check.sweep())
        else {
            continue;
        };
        let count = counts.entry(cause).or_default();
        *count += 1;
        if *count <= MOST_OF_A_CAUSE {
            let story = check.story().unwrap_or_default();
            let told =
                story.lines().find_map(|line| line.strip_prefix(&format!("Disagrees: {cause} "))?.split_once(". "));
            let (rule, about) = told.unwrap_or_default();
            let side_on = sweep.start.facing(sweep.start.offset_to(&sweep.target).heading() + 65.0);
            findings.push(Finding {
                title: format!("Tick {}: {}", verdict.tick, cause.to_string().replace('_', " ")),
                text: format!("The two ends are {:.3} m apart {rule}. {about}", ours.distance_to(&sweep.end)),
                at: side_on,
                distance: 3.0 + sweep.start.distance_to(&sweep.target).clamp(0.0, 50.0),
                marks: outcomes(&sweep, Position { rotation: sweep.start.rotation, ..ours }),
                account: story,
                run: None,
            });
        }
    }
    ensure!(is_judged, "{}: none of its sweeps is in this world, so none can be judged", file.name);
    let text = check.to_string();
    let mut notes: Vec<_> = check.warnings().iter().map(ToString::to_string).collect();
    notes.extend(counts.iter().filter(|&(_, &count)| count > MOST_OF_A_CAUSE).map(|(cause, count)| {
        format!("Of the {count} sweeps with the cause {cause}, the first {MOST_OF_A_CAUSE} are listed.")
    }));
    notes.push("The specification's side uses retail's rules, and a record holds no other bodies.".into());
    Ok(Report {
        title: file.name.clone(),
        summary: text.lines().next().unwrap_or_default().to_owned(),
        notes,
        findings,
        export: Some(File::new("crosscheck.txt", text)),
        ..Report::default()
    })
}

fn outcomes(sweep: &Sweep, ours: Position) -> Vec<Mark> {
    let spheres: Vec<_> = [Some(sweep.shape.foot), sweep.shape.head].into_iter().flatten().collect();
    let theirs = Position { rotation: ours.rotation, ..sweep.end };
    let raised = |at: Position, height: f32| Position { origin: at.origin + Vec3::Z * height, ..at };
    let mut marks = vec![Mark::Arrow(sweep.start, sweep.target, palette::PROBE)];
    // The ends may be a centimetre apart, so their labels are at different heights.
    for (end, name, colour, height) in [(theirs, "theirs", palette::TRAIL, 0.9), (ours, "spec", palette::CONTACT, 0.3)]
    {
        marks.extend([Mark::Body(end, spheres.clone(), colour), Mark::Arrow(sweep.start, end, colour)]);
        marks.push(Mark::Label(raised(end, height), name.into(), colour));
    }
    marks
}
