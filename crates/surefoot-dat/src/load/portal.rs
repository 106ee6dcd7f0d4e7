//! The portal file's records, each parsed once and shared (D20.4).

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use surefoot::Frame;
use surefoot::geometry::{Animation, Model, ModelDef, MotionTable, Part, SceneEntry, Source};

use crate::cache::Cache;
use crate::container::DatFile;
use crate::digest::{Digest, Digested};
use crate::error::geometry_fault;
use crate::record::mesh::{self, CellShape, FirstLevel, GfxObj};
use crate::record::region::{self, Region};
use crate::record::{self, Cursor, REGION, motion, setup};
use crate::role::Role;
use crate::{Error, Fault, RecordKind};

/// Something and what went into it, unless it is missing.
pub(super) type Found<T> = Result<Option<Digested<T>>, Error>;

pub(crate) struct Portal {
    pub file: Arc<DatFile>,
    caches: Caches,
}

#[derive(Default)]
struct Caches {
    regions: Cache<Digested<Arc<Region>>>,
    scenes: Cache<Digested<Arc<[SceneEntry]>>>,
    environments: Cache<Digested<Arc<[CellShape]>>>,
    gfx_objs: Cache<Digested<GfxObj>>,
    degrade_infos: Cache<Digested<Option<FirstLevel>>>,
    animations: Cache<Digested<Option<Arc<Animation>>>>,
    models: Cache<Digested<Arc<Model>>>,
    motion_tables: Cache<Digested<Arc<MotionTable>>>,
}

impl Portal {
    pub fn new(file: Arc<DatFile>) -> Self {
        Self { file, caches: Caches::default() }
    }

    /// An id of another kind names no such record, whatever else it may name.
    fn cached<T: Clone>(
        &self,
        cache: &Cache<Digested<T>>,
        kind: RecordKind,
        id: u32,
        parser: fn(&mut Cursor) -> Result<T, Fault>,
    ) -> Found<T> {
        if RecordKind::of(Role::Portal, id) == kind { cache.get(id, || self.file.parse(id, parser)) } else { Ok(None) }
    }

    pub fn region(&self) -> Result<Digested<Arc<Region>>, Error> {
        let region = self.cached(&self.caches.regions, RecordKind::Region, REGION, region::region)?;
        region.ok_or_else(|| self.file.error(REGION, Fault::Missing))
    }

    pub(super) fn scene(&self, id: u32) -> Found<Arc<[SceneEntry]>> {
        self.cached(&self.caches.scenes, RecordKind::Scene, id, region::scene)
    }

    pub(super) fn environment(&self, id: u32) -> Found<Arc<[CellShape]>> {
        self.cached(&self.caches.environments, RecordKind::Environment, id, mesh::environment)
    }

    fn gfx_obj(&self, id: u32) -> Found<GfxObj> {
        self.cached(&self.caches.gfx_objs, RecordKind::GfxObj, id, mesh::gfx_obj)
    }

    fn degrade_info(&self, id: u32) -> Found<Option<FirstLevel>> {
        self.cached(&self.caches.degrade_infos, RecordKind::DegradeInfo, id, mesh::degrade_info)
    }

    pub fn animation(&self, id: u32) -> Found<Option<Arc<Animation>>> {
        self.cached(&self.caches.animations, RecordKind::Animation, id, motion::animation)
    }

    /// The model that a Setup or GfxObj id makes (W11.1).
    pub fn model(&self, id: u32) -> Found<Arc<Model>> {
        match id >> 24 {
            0x00 if id != 0 => self.model(0x0200_0000 + id),
            0x01 | 0x02 => self.caches.models.get(id, || {
                let mut making = Making { portal: self, id, digest: Digest::default() };
                let def = if id >> 24 == 0x01 { making.lone_part()? } else { making.setup()? };
                let Some(mut def) = def else { return Ok(None) };
                def.source = Some(making.source());
                making.finish(Model::new(def).map_err(geometry_fault))
            }),
            _ => Ok(None),
        }
    }

    pub fn motion_table(&self, id: u32) -> Found<Arc<MotionTable>> {
        if RecordKind::of(Role::Portal, id) != RecordKind::MotionTable {
            return Ok(None);
        }
        self.caches.motion_tables.get(id, || {
            let mut making = Making { portal: self, id, digest: Digest::default() };
            let Some(mut def) = making.with(self.file.parse(id, motion::motion_table))? else { return Ok(None) };
            let records = def.cycles.values().chain(def.modifiers.values()).chain(def.links.values());
            let named: BTreeSet<u32> = records.flat_map(|record| &record.clips).map(|clip| clip.animation).collect();
            for id in named {
                def.animations.extend(making.with(self.animation(id))?.flatten().map(|animation| (id, animation)));
            }
            def.source = Some(making.source());
            making.finish(MotionTable::new(def).map_err(geometry_fault))
        })
    }

    /// Reads a record of any kind that movement needs.
    pub fn check(&self, id: u32) -> Result<(), Error> {
        match RecordKind::of(Role::Portal, id) {
            RecordKind::GfxObj | RecordKind::Setup => self.model(id).map(drop),
            RecordKind::Animation => self.animation(id).map(drop),
            RecordKind::MotionTable => self.motion_table(id).map(drop),
            RecordKind::Environment => self.environment(id).map(drop),
            RecordKind::DegradeInfo => self.degrade_info(id).map(drop),
            RecordKind::Scene => self.scene(id).map(drop),
            RecordKind::Region => self.region().map(drop),
            RecordKind::Iterations => self.file.parse(id, record::iterations).map(drop),
            _ => Ok(()),
        }
    }
}

/// A model or motion table on its way, and what has gone into it so far.
struct Making<'a> {
    portal: &'a Portal,
    id: u32,
    digest: Digest,
}

impl Making<'_> {
    fn with<T>(&mut self, found: Found<T>) -> Result<Option<T>, Error> {
        found?
            .map(|found| self.digest.absorb(found))
            .transpose()
            .map_err(|fault| self.portal.file.error(self.id, fault))
    }

    fn source(&self) -> Source {
        Source { id: self.id, hash: self.digest.hash }
    }

    fn finish<T>(self, made: Result<T, Fault>) -> Found<T> {
        let value = made.map_err(|fault| self.portal.file.error(self.id, fault))?;
        Ok(Some(Digested { value, digest: self.digest }))
    }

    fn lone_part(&mut self) -> Result<Option<ModelDef>, Error> {
        let Some(named) = self.with(self.portal.gfx_obj(self.id))? else { return Ok(None) };
        let sorting_sphere = named.part.ball.unwrap_or_default();
        Ok(self.stand_in(named)?.map(|part| {
            let mut def = ModelDef::from(part);
            def.sorting_sphere = sorting_sphere;
            def.placements = vec![(0, vec![Frame::IDENTITY])];
            def
        }))
    }

    fn setup(&mut self) -> Result<Option<ModelDef>, Error> {
        let setup = self.with(self.portal.file.parse(self.id, setup::setup))?;
        let Some(setup) = setup.filter(|setup| !setup.parts.is_empty()) else { return Ok(None) };
        let (mut def, mut made) = (setup.def, BTreeMap::new());
        for id in setup.parts.iter().map(|&(id, _)| id).collect::<BTreeSet<_>>() {
            let Some(named) = self.with(self.portal.gfx_obj(id))? else { return Ok(None) };
            let Some(part) = self.stand_in(named)? else { return Ok(None) };
            made.insert(id, part);
        }
        for (id, scale) in setup.parts {
            let mut part = made[&id].clone();
            part.scale = scale;
            def.parts.push(part);
        }
        if let Some(id) = setup.default_animation {
            def.default_animation = self.with(self.portal.animation(id))?.flatten();
        }
        Ok(Some(def))
    }

    /// What a part collides with: its GfxObj's first level of detail, if there are levels (D17.2).
    fn stand_in(&mut self, named: GfxObj) -> Result<Option<Part>, Error> {
        let levels = named.degrade_info.map_or(Ok(None), |id| self.portal.degrade_info(id));
        let Some(level) = self.with(levels)?.flatten() else { return Ok(Some(named.part)) };
        Ok(self.with(self.portal.gfx_obj(level.gfx_obj))?.map(|GfxObj { mut part, .. }| {
            part.billboard = level.is_billboard;
            part
        }))
    }
}
