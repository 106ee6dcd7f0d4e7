//! The level that is open, and getting parts of it without holding up a frame.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::Result;
use futures_lite::future::yield_now;
use surefoot::Assets;

use crate::job::{Job, Kind, Need, Outcome};
use crate::level::{DatFiles, Geometry, Level};
use crate::mesh::Mesh;
use crate::options::Options;
use crate::worker;

#[derive(Clone, Default)]
pub struct Stage {
    pub level: Level,
    pub mesh: Option<Mesh>,
}

impl Stage {
    pub async fn open(Level { dats, mesh }: Level) -> Result<Self> {
        let built = match mesh {
            Some(files) => Self::default().run(&Options::default(), Kind::Build(files), &Cell::default()).await?.mesh,
            None => None,
        };
        let (files, mesh) = built.unzip();
        Ok(Self { level: Level { dats, mesh: files }, mesh })
    }

    pub async fn run(&self, options: &Options, kind: Kind, progress: &Cell<Option<f32>>) -> Result<Outcome> {
        let Self { level, mesh } = self.clone();
        worker::run(Job { level, mesh, options: options.clone(), kind }, progress).await
    }

    /// Geometry that is enough for a need. A page cannot wait for a file, so a worker first finds what will be read.
    pub async fn fetch(&self, options: &Options, need: Need) -> Result<Rc<Geometry>> {
        let (dats, blocks) = match (&self.level.dats, need) {
            (DatFiles::Picked(_), need) => {
                let Outcome { dats, blocks, .. } = self.run(options, Kind::Rehearse(need), &Cell::default()).await?;
                (dats, blocks)
            }
            (dats, Need::Blocks(blocks)) => (dats.clone(), blocks),
            (dats, Need::Place(Some(at))) => (dats.clone(), at.cell.block().neighbourhood(1).collect()),
            (dats, _) => (dats.clone(), Vec::new()),
        };
        let geometry = Level { dats, mesh: None }.open(self.mesh.clone())?;
        for id in blocks {
            // A damaged block is reported by whatever then needs it.
            geometry.block(id).ok();
            yield_now().await;
        }
        Ok(Rc::new(geometry))
    }
}
