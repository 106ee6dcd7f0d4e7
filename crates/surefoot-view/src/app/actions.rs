//! What the user can ask for within the level that is open.

use anyhow::{Context, Result};
use surefoot::{Location, Position, Vec3, World};
use surefoot_lab::capture::body_id;

use super::{App, Lane, change};
use crate::camera::{Camera, Mode};
use crate::file::File;
use crate::job::{Kind, Need};
use crate::opening::position;
use crate::options::Options;
use crate::play::Play;
use crate::replay::{Replay, Source};
use crate::session::Session;
use crate::stage::Stage;

/// How much of a finding's run is played. The rest is only the way there.
const SECONDS_SHOWN: f64 = 4.0;

impl App {
    pub(super) fn enter(&mut self, session: Session) {
        self.cancel(&[Lane::Blocks, Lane::Move]);
        self.session = session;
    }

    pub fn save(&mut self, file: &File) {
        let saved = crate::host::save(file).map(|place| self.say(format!("Saved {place}")));
        self.tell(saved);
    }

    pub fn save_capture(&mut self) {
        if let Session::Play(play) = &self.session {
            let saved = play.capture().map(|capture| self.save(&capture));
            self.tell(saved);
        }
    }

    /// Takes the player somewhere, or begins to play there.
    pub fn go_to(&mut self, place: Location) {
        self.cancel(&[Lane::Route]);
        self.begin(Lane::Move, "", async move |stage, options, _| {
            let geometry = stage.fetch(&options, Need::Place(Some(position(place)))).await?;
            change(move |app| {
                if let Session::Play(play) = &mut app.session {
                    play.go_to(&*geometry, place)?;
                } else {
                    app.enter(Session::Play(Box::new(Play::start(&geometry, &app.options, place)?)));
                }
                if app.chosen.take().is_some() || app.camera.mode == Mode::Free {
                    app.camera.fly_to(Camera::default());
                }
                Ok(())
            })
        });
    }

    /// Begins to play at the finding that is chosen, or where the body is.
    pub fn walk_from_here(&mut self) {
        self.go_to(self.finding().map_or(self.session.moment().focus, |finding| finding.at).into());
    }

    pub fn go_home(&mut self) {
        self.go_to(self.home);
    }

    pub(super) fn fetch_blocks(&mut self) {
        let Session::Play(play) = &mut self.session else { return };
        // What could not be fetched is asked for again once the user has seen why.
        if self.notice.is_none() {
            play.want_again(&std::mem::take(&mut self.unfetched));
        }
        let blocks = play.take_wanted();
        if !blocks.is_empty() && self.stage.mesh.is_none() {
            self.begin(Lane::Blocks, "", async move |stage, options, _| {
                let geometry = stage.fetch(&options, Need::Blocks(blocks.clone())).await;
                change(move |app| {
                    let Session::Play(play) = &mut app.session else { return Ok(()) };
                    let geometry = geometry.inspect_err(|_| app.unfetched.extend(&blocks))?;
                    play.load(&*geometry, &blocks)
                })
            });
        }
    }

    /// Brings the session into line with skills and rules that have been changed.
    pub fn apply_options(&mut self) {
        match &mut self.session {
            Session::Play(play) => {
                let result = play.set_options(&self.options);
                self.tell(result);
            }
            Session::Replay(replay) if replay.source.settings != self.options.settings() => {
                let (body, tick) = (replay.body, replay.tick());
                self.replay_again(body, tick);
            }
            Session::Still(world, _) => world.set_rules(self.options.rules()),
            _ => {}
        }
    }

    /// Simulates the file again, to hear another body's story, to hold another stretch or under other rules.
    pub fn replay_again(&mut self, body: u32, tick: u32) {
        let Session::Replay(replay) = &self.session else { return };
        let (file, speed) = (replay.source.file.clone(), replay.speed);
        self.begin(Lane::Move, format!("Running {} again", file.name), async move |stage, options, _| {
            let mut replay = Replay::open(source(&stage, &options, file).await?, Some(body), Some(tick)).await?;
            replay.speed = speed;
            replay.finding = replay.findings.iter().position(|it| (it.body, it.tick) == (body, tick.into()));
            change(|app| {
                app.enter(Session::Replay(Box::new(replay)));
                // They may have changed again meanwhile.
                app.apply_options();
                Ok(())
            })
        });
    }

    /// Goes to one of the faults that were mined from the file that is replayed.
    pub fn go_to_mined(&mut self, index: usize) {
        let Session::Replay(replay) = &mut self.session else { return };
        let (body, tick) = (replay.findings[index].body, replay.findings[index].tick as u32);
        replay.seek(tick);
        replay.finding = Some(index);
        if body != replay.body {
            self.replay_again(body, tick);
        }
    }

    pub fn survey(&mut self) {
        self.notice = None;
        let focus = self.session.moment().focus;
        let kind = Kind::Survey { block: focus.cell.block(), from: self.surveys_from_body.then_some(focus) };
        let name = self.stage.level.mesh.as_ref().map_or(focus.cell.block().to_string(), |it| it.file.name.clone());
        self.begin(Lane::Survey, format!("Surveying {name}"), async move |stage, options, progress| {
            let report = stage.run(&options, kind, &progress).await?.report;
            change(|app| {
                (app.report, app.chosen) = (report, None);
                Ok(())
            })
        });
    }

    pub fn route_to(&mut self, to: Position) {
        // A body that is under way would have left the start by the time that the route is found.
        if let Session::Trip(trip) = &mut self.session {
            trip.step(0);
        }
        self.cancel(&[Lane::Move]);
        (self.notice, self.chosen) = (None, None);
        let kind = Kind::Route { from: self.session.moment().focus, to };
        self.begin(Lane::Route, "Finding a route", async move |stage, options, progress| {
            let route = stage.run(&options, kind, &progress).await?.report;
            change(|app| {
                app.route = route;
                app.follow_route();
                Ok(())
            })
        });
    }

    pub fn follow_route(&mut self) {
        let Some(file) = self.route.as_ref().and_then(|route| route.run.clone()) else { return };
        self.begin(Lane::Move, "", async move |stage, options, _| {
            let mut trip = run_of(&stage, &options, file).await?;
            trip.toggle();
            change(|app| {
                app.enter(Session::Trip(Box::new(trip)));
                Ok(())
            })
        });
    }

    /// Flies to one of the report's findings, and plays its run if it has one.
    pub fn choose(&mut self, index: usize) {
        self.chosen = Some(index);
        self.cancel(&[Lane::Route]);
        let Some(finding) = self.finding() else { return };
        let (at, mut camera) = (finding.at, Camera::looking_at(finding.at, finding.distance));
        let Some(file) = finding.run.clone() else { return self.look_at(at, camera) };
        self.begin(Lane::Move, "", async move |stage, options, _| {
            let mut replay = run_of(&stage, &options, file).await?;
            replay.play_last(SECONDS_SHOWN);
            // A pit is seen from over its rim, which the cutaway would otherwise slice off.
            if let Some(rim) = replay.highest_footing(at, 5.0).filter(|&rim| rim > at.origin.z + 1.0) {
                camera.anchor = Some(Position { origin: Vec3 { z: rim, ..at.origin }, ..at });
                camera.orbit.pitch = 72.0;
            }
            change(move |app| app.show(Session::Replay(Box::new(replay)), camera))
        });
    }

    pub(super) fn look_at(&mut self, at: Position, camera: Camera) {
        self.begin(Lane::Move, "", async move |stage, options, _| {
            let (geometry, mut world) = (stage.fetch(&options, Need::Place(Some(at))).await?, World::new());
            world.set_rules(options.rules());
            world.load_around(&*geometry, at.cell.block(), 1)?;
            change(move |app| app.show(Session::Still(Box::new(world), at), camera))
        });
    }

    fn show(&mut self, session: Session, camera: Camera) -> Result<()> {
        self.enter(session);
        self.camera.fly_to(camera);
        (self.route, self.notice) = (None, None);
        Ok(())
    }
}

async fn source(stage: &Stage, options: &Options, file: File) -> Result<Source> {
    let geometry = stage.fetch(options, Need::Recording(file.clone())).await?;
    Ok(Source { file, geometry, settings: options.settings() })
}

/// The run of a survey's or a route's scenario, which is its last body's.
async fn run_of(stage: &Stage, options: &Options, file: File) -> Result<Replay> {
    let source = source(stage, options, file).await?;
    let body = crate::replay::playback(&source.file, &*source.geometry, &[])?.world().bodies().last().map(body_id);
    Replay::open(source, Some(body.context("the run has no body")?), None).await
}
