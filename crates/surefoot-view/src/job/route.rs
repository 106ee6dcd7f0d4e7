//! Finding a route, and walking a route file, as reports.

use anyhow::{Result, bail};
use surefoot::{Assets, Position, Vec3};
use surefoot_lab::route::{Leg, Traveller, Verdict};
use surefoot_lab::scenario::Scenario;
use surefoot_lab::waypoints::{Format, RouteFile};
use surefoot_lab::{Run, Spot};

use crate::file::File;
use crate::level::Geometry;
use crate::mesh::HUMAN;
use crate::options::Options;
use crate::palette;
use crate::report::{Finding, Mark, Report};

/// A flight that rises by less is a step or a drop, and no jump.
const LEAST_JUMP: f32 = 0.2;
/// More would hide the route.
const MOST_LABELS: usize = 40;

fn traveller(options: &Options) -> Traveller {
    let mut traveller = Traveller::default();
    (traveller.run_skill, traveller.jump_skill) = (options.run_skill.into(), options.jump_skill.into());
    traveller.rules = options.rules();
    traveller
}

pub fn find(geometry: &Geometry, options: &Options, from: Position, to: Position) -> Result<Report> {
    // A click may be on a wall, and the body may be in the air.
    let on_floor = |at: Position| {
        let spot = Spot::find(geometry, Position { origin: at.origin + Vec3::Z * 0.1, ..at }.into())?;
        anyhow::Ok(spot.floor.map_or(at, |floor| Position { rotation: at.rotation, ..floor.position }))
    };
    let (from, to) = (on_floor(from)?, on_floor(to)?);
    let trip = traveller(options).route(geometry, from.into(), to.into())?;
    let mut notes: Vec<_> = trip.to_string().lines().map(|line| line.trim().to_owned()).collect();
    let summary = notes.pop().unwrap_or_default().replace("which the body travelled in", "which takes");
    let mut report = Report { title: "Route".into(), summary, notes, ..Report::default() };
    if let Err(failure) = trip.route() {
        report.marks.push(Mark::Arrow(failure.nearest, to, palette::FAULT));
        report.marks.push(Mark::Label(to, "no route".into(), palette::FAULT));
        return Ok(report);
    }
    let scenario = trip.scenario()?;
    report.marks = track(geometry, options, &scenario)?;
    report.marks.push(Mark::Label(to, "goal".into(), palette::ROUTE));
    report.run = Some(File::new("route.json", scenario.to_json()));
    match trip.waypoints().and_then(|file| file.to_bytes(Format::Nav)) {
        Ok(bytes) => report.export = Some(File::new("route.nav", bytes)),
        Err(error) => report.summary += &format!(" It cannot be saved: {error}."),
    }
    Ok(report)
}

/// Where the traveller goes, with its jumps in another colour.
fn track(geometry: &Geometry, options: &Options, scenario: &Scenario) -> Result<Vec<Mark>> {
    let (mut run, mut ticks) = (Run::new(scenario, geometry, options.rules())?, Vec::new());
    while run.next_tick()? {
        ticks.extend(run.world().bodies().last().map(|body| (body.position(), body.contact_plane().is_none())));
    }
    let mut marks = vec![Mark::Path(ticks.iter().map(|&(at, _)| at).collect(), palette::ROUTE)];
    for flight in ticks.chunk_by(|_, &(_, is_flying)| is_flying) {
        let points: Vec<_> = flight.iter().map(|&(at, _)| at).collect();
        let top = points.iter().copied().max_by(|a, b| a.origin.z.total_cmp(&b.origin.z));
        if let Some(top) = top.filter(|top| top.origin.z > points[0].origin.z + LEAST_JUMP) {
            marks.extend([Mark::Path(points, palette::JUMP), Mark::Label(top, "jump".into(), palette::JUMP)]);
        }
    }
    Ok(marks)
}

pub fn walk(geometry: &Geometry, options: &Options, file: &File) -> Result<Report> {
    let routes = RouteFile::from_reader(file.reader()?, &file.name)?;
    let walked = traveller(options).walk(geometry, &routes, &file.name, None)?;
    let notes: Vec<_> = walked.warnings().iter().map(ToString::to_string).collect();
    let Some(at) = walked.legs.iter().find_map(|leg| leg.start) else {
        let cause = notes.last().cloned().unwrap_or_else(|| format!("{}: it has no leg to walk", file.name));
        bail!("{cause}");
    };
    let spheres = geometry.model(HUMAN)?.map(|human| human.def().spheres.clone()).unwrap_or_default();
    let line = |leg: &Leg| {
        let colour = match (leg.verdict, leg.goal) {
            (Verdict::Passed, Some(_)) => palette::ROUTE,
            (Verdict::Passed, None) => palette::JUMP,
            _ => palette::FAULT,
        };
        let label = leg.line.filter(|_| walked.legs.len() <= MOST_LABELS && leg.verdict == Verdict::Passed);
        let label = label.zip(leg.end).map(|(line, end)| Mark::Label(end, format!("line {line}"), colour));
        Some(label.into_iter().chain([Mark::Path(vec![leg.start?, leg.end?], colour)]))
    };
    let finding = |leg: &Leg| {
        let (end, text) = (leg.end.filter(|_| leg.verdict == Verdict::Stuck)?, leg.to_string());
        let mut marks = vec![Mark::Body(end, spheres.clone(), palette::FAULT)];
        if let Some(goal) = leg.goal {
            marks
                .extend([Mark::Arrow(end, goal, palette::PROBE), Mark::Label(goal, "waypoint".into(), palette::PROBE)]);
        }
        let title = format!("The leg to line {} sticks", leg.line.unwrap_or_default());
        Some(Finding { title, text, at: end, distance: 9.0, marks, ..Finding::default() })
    };
    Ok(Report {
        title: file.name.clone(),
        summary: walked.to_string().lines().last().unwrap_or_default().to_owned(),
        notes,
        marks: walked.legs.iter().filter_map(line).flatten().collect(),
        findings: walked.legs.iter().filter_map(finding).collect(),
        at: Some(at),
        options: Some(options.clone()),
        file: Some(file.clone()),
        ..Report::default()
    })
}
