//! What a worker can be asked to do.

mod crosscheck;
mod route;
mod survey;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use surefoot::{Assets, BlockId, Position};
use surefoot_lab::crosscheck::Crosscheck;

use crate::file::File;
use crate::level::{DatFiles, Geometry, Level};
use crate::mesh::{Mesh, MeshFiles};
use crate::options::Options;
use crate::play::Play;
use crate::replay;
use crate::report::Report;

#[derive(Serialize, Deserialize)]
pub struct Job {
    pub level: Level,
    /// A thread shares it, and a web worker builds its own.
    #[serde(skip)]
    pub mesh: Option<Mesh>,
    pub options: Options,
    pub kind: Kind,
}

#[derive(Serialize, Deserialize)]
pub enum Kind {
    Build(MeshFiles),
    /// Does what the viewer is about to, to learn which parts of the DAT files that takes.
    Rehearse(Need),
    /// Checks a route file or a log of sweeps. Any other file is held.
    Check(File),
    Survey {
        block: BlockId,
        from: Option<Position>,
    },
    Route {
        from: Position,
        to: Position,
    },
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Need {
    /// All for play at a position, or else at the level's start.
    Place(Option<Position>),
    Blocks(Vec<BlockId>),
    Recording(File),
}

/// Each kind of job fills in its own part.
#[derive(Default)]
#[cfg_attr(target_arch = "wasm32", derive(Serialize, Deserialize))]
pub struct Outcome {
    pub mesh: Option<(MeshFiles, Mesh)>,
    /// One that is to be replayed.
    pub file: Option<File>,
    /// What a rehearsal read, and the blocks that it built of it.
    pub dats: DatFiles,
    pub blocks: Vec<BlockId>,
    pub report: Option<Report>,
}

/// Hears the share that is done, if that is known.
pub type Progress<'a> = &'a mut dyn FnMut(Option<f32>);

impl Job {
    pub fn perform(self, progress: Progress) -> Result<Outcome> {
        let Self { level, mesh, options, kind } = self;
        let report = match kind {
            Kind::Build(files) => {
                let files = files.hold()?;
                return Ok(Outcome { mesh: Some((files.clone(), files.build()?)), ..Outcome::default() });
            }
            Kind::Rehearse(need) => {
                let level = Level { dats: level.dats.paged(usize::MAX)?, ..level };
                let geometry = level.open(mesh)?;
                // The viewer will meet the same fault, and knows what to make of it.
                rehearse(&geometry, &options, need, progress).ok();
                let blocks = geometry.blocks_asked_for();
                return Ok(Outcome { dats: level.dats.excerpt(), blocks, ..Outcome::default() });
            }
            Kind::Check(file) if ["nav", "af"].contains(&&*file.extension()) => {
                route::walk(&level.open(mesh)?, &options, &file)?
            }
            Kind::Check(file) if Crosscheck::reads(file.reader()?) => {
                crosscheck::run(&level.open(mesh)?, &file, progress)?
            }
            Kind::Check(file) => return Ok(Outcome { file: Some(file.hold()?), ..Outcome::default() }),
            Kind::Survey { block, from } => survey::run(&level.open(mesh)?, &options, block, from, progress)?,
            Kind::Route { from, to } => route::find(&level.open(mesh)?, &options, from, to)?,
        };
        Ok(Outcome { report: Some(report), ..Outcome::default() })
    }
}

fn rehearse(geometry: &Geometry, options: &Options, need: Need, progress: Progress) -> Result<()> {
    match need {
        Need::Place(place) => {
            let start = place.map_or_else(|| geometry.start(), |place| Ok(place.into()))?;
            // A fault in play itself must not keep its blocks from being read.
            start.block().neighbourhood(1).for_each(|id| drop(geometry.block(id)));
            Play::start(geometry, options, start)?;
        }
        Need::Blocks(blocks) => blocks.into_iter().for_each(|id| drop(geometry.block(id))),
        Need::Recording(file) => {
            let mut playback = replay::playback(&file, geometry, &options.settings())?;
            while playback.next_tick()? {
                progress(None);
            }
        }
    }
    Ok(())
}
