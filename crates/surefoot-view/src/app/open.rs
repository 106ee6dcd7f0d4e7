//! Opening levels and files. What was open stays until the new thing is whole.

use std::cell::Cell;

use anyhow::{Result, anyhow};
use surefoot::Location;

use super::{App, Lane, Notice, change};
use crate::camera::Camera;
use crate::file::File;
use crate::job::{Kind, Need};
use crate::level::Level;
use crate::opening::{self, Opening, Then, position};
use crate::options::Options;
use crate::play::Play;
use crate::replay::{Replay, Source};
use crate::report::Report;
use crate::session::Session;
use crate::stage::Stage;

const WRONG_AXIS: [&str; 2] = ["--up", "up axis"];
const WRONG_WORLD: [&str; 4] = ["world data", "no body to look at", "can be judged", "not judged"];

struct Opened {
    stage: Stage,
    /// With where Home leads.
    session: Option<(Session, Location)>,
    report: Option<Report>,
}

impl App {
    pub fn pick_files(&mut self) {
        let picked = crate::host::pick_files();
        self.begin(Lane::Dialog, "", async move |_, _, _| {
            let files = picked.await;
            change(|app| {
                // With no desktop portal, no dialog appears and nothing says why.
                if cfg!(target_os = "linux") && files.is_empty() {
                    app.say("No file was chosen. You can also drop files on the window.");
                }
                app.open_files(files)
            })
        });
    }

    pub fn open_files(&mut self, files: Vec<File>) -> Result<()> {
        if files.is_empty() {
            return Ok(());
        }
        match Opening::of(files, &self.stage.level, &mut self.pair)? {
            Some(opening) => {
                let awaited = self.awaited.take_if(|_| opening.level.is_some() && opening.file.is_none());
                // A file that is dropped hard on a level's heels is meant for it.
                let level = opening.level.or(self.coming.take().filter(|_| self.is_busy(Lane::Open)));
                self.open(Opening { level, file: opening.file, ..awaited.unwrap_or_default() });
            }
            None if self.pair[0].is_some() => self.say("That is the portal file. Now open client_cell_1.dat too."),
            None => self.say("That is the cell file. Now open client_portal.dat too."),
        }
        Ok(())
    }

    pub fn open(&mut self, opening: Opening) {
        self.coming = opening.level.clone().filter(|_| opening.example.is_none());
        let level = opening.level.as_ref().unwrap_or(&self.stage.level);
        let label = format!("Opening {}", opening.file.as_ref().map_or(level.name(), |file| &file.name));
        self.begin(Lane::Open, label, async move |stage, options, progress| {
            let result = load(stage, &options, &opening, &progress).await;
            change(move |app| {
                match result {
                    Ok(opened) => app.take(opened, opening),
                    Err(error) => app.notice = Some(app.refusal(error, opening)),
                }
                Ok(())
            })
        });
    }

    fn take(&mut self, Opened { stage, session, mut report }: Opened, opening: Opening) {
        self.cancel(&[Lane::Move, Lane::Route]);
        if opening.level.is_some() {
            self.cancel(&[Lane::Survey]);
            let old = (std::mem::replace(&mut self.stage, stage).level, self.report.take());
            let mut own = (old.0.is_own() && !self.has_example_level).then_some(old).or(self.own.take());
            report = own.take_if(|_| matches!(opening.then, Then::Resume)).map_or(report, |(_, report)| report);
            (self.own, self.has_example_level) = (opening.example.and(own), opening.example.is_some());
        }
        (self.example, self.report, self.chosen, self.route) = (opening.example.map(|it| it.0), report, None, None);
        if let Some((session, home)) = session {
            self.enter(session);
            (self.home, self.camera) = (home, opening.camera.unwrap_or_default());
            self.apply_options();
        }
        match (opening.then, &mut self.session, &self.report) {
            (Then::Play, Session::Replay(replay), _) => replay.toggle(),
            (Then::Resume, ..) => {}
            (Then::Survey, ..) => self.survey(),
            (Then::Route(goal), ..) => self.route_to(goal),
            (_, _, Some(report)) if !report.findings.is_empty() => self.choose(0),
            (_, _, Some(Report { at: Some(at), .. })) => self.look_at(*at, Camera::looking_at(*at, 15.0)),
            _ => {}
        }
        let warnings = self.stage.mesh.iter().filter(|_| opening.level.is_some()).flat_map(|mesh| &mesh.warnings);
        let name = opening.level.as_ref().filter(|_| opening.file.is_none()).map(Level::name);
        let welcome = name.map(|name| format!("You are in {name}. Walk, click a place to go there, or press Survey."));
        let said = opening.example.map(|it| it.1.to_owned()).or(welcome).into_iter().chain(warnings.cloned());
        self.notice = said.reduce(|all, next| all + "\n" + &next).map(Notice::Said);
    }

    fn refusal(&self, mut error: anyhow::Error, opening: Opening) -> Notice {
        use surefoot_lab::Error::{CutOff, Invalid};
        let is_unread = matches!(error.downcast_ref(), Some(Invalid { .. } | CutOff { .. }));
        // What comes from a worker is only words.
        let says = |phrases: &[&str]| phrases.iter().any(|phrase| format!("{error:#}").contains(phrase));
        let retry = match (&opening.level, &opening.file) {
            (_, Some(file)) if is_unread && !opening::may_be_text(file) => {
                return Notice::Failed(opening::unknown_kind(file), None);
            }
            (Some(level), _) if says(&WRONG_AXIS) => {
                Some(("Try it with the other axis up".into(), level.clone().turned()))
            }
            (None, Some(_)) if says(&WRONG_WORLD) => {
                let here = self.stage.level.name();
                error = anyhow!(
                    "{error:#}\nIt was tried in {here}. \
                     If it belongs elsewhere, first open the DAT files or the level that it was made in."
                );
                self.other_level().map(|level| (format!("Try it in {:.30}", level.name()), level))
            }
            _ => None,
        };
        Notice::Failed(error, retry.map(|(words, level)| (words, Box::new(Opening { level: Some(level), ..opening }))))
    }

    /// Where a file may belong, if not in the level that is open.
    fn other_level(&self) -> Option<Level> {
        let Level { dats, mesh } = self.stage.level.clone();
        let plainer = if mesh.is_some() {
            Some(Level { dats, mesh: None })
        } else {
            self.stage.level.is_own().then(Level::default)
        };
        self.own.as_ref().map(|(level, _)| level.clone()).or(plainer)
    }
}

async fn load(stage: Stage, options: &Options, opening: &Opening, progress: &Cell<Option<f32>>) -> Result<Opened> {
    let stage = if let Some(level) = &opening.level { Stage::open(level.clone()).await? } else { stage };
    let mut report = None;
    if let Some(file) = &opening.file {
        let outcome = stage.run(options, Kind::Check(file.clone()), progress).await?;
        if let Some(file) = outcome.file {
            let geometry = stage.fetch(options, Need::Recording(file.clone())).await?;
            let source = Source { file, geometry, settings: options.settings() };
            let replay = Replay::open(source, opening.body, opening.tick).await?;
            let home = replay.moment().focus.into();
            return Ok(Opened { stage, session: Some((Session::Replay(Box::new(replay)), home)), report });
        }
        report = outcome.report;
        if opening.level.is_none() {
            return Ok(Opened { stage, session: None, report });
        }
    }
    let geometry = stage.fetch(options, Need::Place(opening.place.map(position))).await?;
    let home = opening.place.map_or_else(|| geometry.start(), Ok)?;
    let session = Some((Session::Play(Box::new(Play::start(&geometry, options, home)?)), home));
    Ok(Opened { stage, session, report })
}
