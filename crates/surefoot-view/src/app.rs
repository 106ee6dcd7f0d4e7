//! All that the viewer holds, and the work that is under way.

mod actions;
mod keys;
mod open;
#[cfg(test)]
pub mod tests;

use std::cell::Cell;
use std::rc::Rc;
use std::time::Duration;

use anyhow::Result;
use surefoot::{BlockId, Location};

use crate::camera::Camera;
use crate::controls::Controls;
use crate::level::Level;
use crate::opening::{Opening, Pair};
use crate::options::Options;
use crate::overlays::{Overlay, Shown};
use crate::play::Play;
use crate::report::{Finding, Report};
use crate::session::Session;
use crate::stage::Stage;
use crate::task::Task;

pub enum Notice {
    Said(String),
    /// With another way that may work, and the words for its button.
    Failed(anyhow::Error, Option<(String, Box<Opening>)>),
}

pub struct App {
    pub stage: Stage,
    /// The user's own level and its report, while an example's is open.
    pub own: Option<(Level, Option<Report>)>,
    pub has_example_level: bool,
    /// A link's place and camera, which wait for the user's own level.
    pub awaited: Option<Opening>,
    /// The name of the example that is open.
    pub example: Option<&'static str>,
    pub session: Session,
    pub camera: Camera,
    pub shown: Shown,
    pub controls: Controls,
    pub options: Options,
    pub surveys_from_body: bool,
    /// Of a survey, a route file or a log of sweeps.
    pub report: Option<Report>,
    /// The index of one of its findings.
    pub chosen: Option<usize>,
    pub route: Option<Report>,
    pub notice: Option<Notice>,
    pub errands: Vec<Errand>,
    /// What is typed in the box of where to go.
    pub destination: String,
    home: Location,
    pair: Pair,
    /// The user's level that `Lane::Open` is opening, if it is.
    coming: Option<Level>,
    unfetched: Vec<BlockId>,
}

/// What to do to the app once the slow part is over.
type Change = Box<dyn FnOnce(&mut App) -> Result<()>>;

/// Work of one lane takes the place of any other of that lane.
#[derive(Clone, Copy, PartialEq)]
pub enum Lane {
    Open,
    /// It leads to another session in the same level.
    Move,
    Survey,
    Route,
    Dialog,
    /// These alone run side by side.
    Blocks,
}

pub struct Errand {
    pub lane: Lane,
    /// Empty if it is not worth showing.
    pub label: String,
    /// The share that is done, if that is known.
    pub progress: Rc<Cell<Option<f32>>>,
    task: Task<Result<Change>>,
}

impl App {
    /// In play, in the built-in world.
    pub fn new(options: Options) -> Result<Self> {
        let stage = Stage::default();
        let geometry = stage.level.open(None)?;
        let home = geometry.start()?;
        Ok(Self {
            session: Session::Play(Box::new(Play::start(&geometry, &Options::default(), home)?)),
            stage,
            own: None,
            awaited: None,
            has_example_level: false,
            example: None,
            camera: Camera::default(),
            shown: Overlay::ALL.map(|(overlay, ..)| overlay != Overlay::Cell),
            controls: Controls::default(),
            options,
            surveys_from_body: false,
            report: None,
            chosen: None,
            route: None,
            notice: None,
            errands: Vec::new(),
            destination: String::new(),
            home,
            pair: Pair::default(),
            coming: None,
            unfetched: Vec::new(),
        })
    }

    pub fn finding(&self) -> Option<&Finding> {
        self.report.as_ref()?.findings.get(self.chosen?)
    }

    pub fn is_busy(&self, lane: Lane) -> bool {
        self.errands.iter().any(|errand| errand.lane == lane)
    }

    pub fn cancel(&mut self, lanes: &[Lane]) {
        self.errands.retain(|errand| !lanes.contains(&errand.lane));
    }

    pub fn say(&mut self, text: impl Into<String>) {
        self.notice = Some(Notice::Said(text.into()));
    }

    /// Shows a failure to the user.
    pub fn tell(&mut self, result: Result<()>) {
        if let Err(error) = result {
            self.notice = Some(Notice::Failed(error, None));
        }
    }

    fn begin<F: Future<Output = Result<Change>> + 'static>(
        &mut self,
        lane: Lane,
        label: impl Into<String>,
        work: impl FnOnce(Stage, Options, Rc<Cell<Option<f32>>>) -> F,
    ) {
        self.errands.retain(|errand| errand.lane != lane || lane == Lane::Blocks);
        let progress = Rc::<Cell<_>>::default();
        let task = Task::new(work(self.stage.clone(), self.options.clone(), progress.clone()));
        self.errands.push(Errand { lane, label: label.into(), progress, task });
    }

    /// Gives each errand some time. A change may cancel others, so only the first that is ready is made.
    pub fn work(&mut self, time: Duration) {
        let mut errands = self.errands.iter_mut().enumerate();
        if let Some((index, change)) = errands.find_map(|(index, errand)| Some((index, errand.task.work(time)?))) {
            self.errands.remove(index);
            let result = change.and_then(|change| change(self));
            self.tell(result);
        }
    }

    /// Waits until some work is over, and returns its failure.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn finish(&mut self, is_over: impl Fn(&Self) -> bool) -> Result<()> {
        while !is_over(self) {
            self.work(Duration::MAX);
            std::thread::sleep(Duration::from_millis(1));
        }
        match self.notice.take_if(|notice| matches!(notice, Notice::Failed(..))) {
            Some(Notice::Failed(error, _)) => Err(error),
            _ => Ok(()),
        }
    }
}

fn change(change: impl FnOnce(&mut App) -> Result<()> + 'static) -> Result<Change> {
    Ok(Box::new(change))
}
