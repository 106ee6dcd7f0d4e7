//! The level that is open, and getting parts of it without holding up a frame.

use std::cell::Cell;
use std::rc::Rc;

use anyhow::Result;
use futures_lite::future::yield_now;
use surefoot::Assets;
use surefoot_lab::mesh::MeshWorld;

use crate::job::{Job, Kind, Need, Outcome};
use crate::level::{DatFiles, Geometry, Level};
use crate::options::Options;
use crate::worker;

#[derive(Clone, Default)]
pub struct Stage {
    pub level: Level,
    /// It is built once.
    pub mesh: Option<MeshWorld>,
}

impl Stage {
    pub async fn open(mut level: Level) -> Result<Self> {
        let Some(files) = &mut level.mesh else { return Ok(Self { level, mesh: None }) };
        let all = [&files.buffers[..], std::slice::from_ref(&files.file)].concat();
        files.buffers = Self::default().run(&Options::default(), Kind::Hold(all), &Cell::default()).await?.files;
        files.file = files.buffers.pop().expect("each file comes back");
        Ok(Self { mesh: Some(files.open()?), level })
    }

    pub async fn run(&self, options: &Options, kind: Kind, progress: &Cell<Option<f32>>) -> Result<Outcome> {
        worker::run(Job { level: self.level.clone(), options: options.clone(), kind }, progress).await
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
        let geometry = Geometry::new(&dats, self.mesh.clone())?;
        for id in blocks {
            // A damaged block is reported by whatever then needs it.
            geometry.block(id).ok();
            yield_now().await;
        }
        Ok(Rc::new(geometry))
    }
}
