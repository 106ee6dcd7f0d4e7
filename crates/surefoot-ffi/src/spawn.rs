//! Making bodies

use surefoot::geometry::{Model, ModelDef};
use surefoot::{BodyDef, Kind, PkStatus, Placing, StateFlags};

use crate::body::{KINDS, SfBodyKind, SfStateFlags};
use crate::handle::{SfBody, SfModel, SfWorld, find, with_world};
use crate::hosted::Hosted;
use crate::memory::{Growable, Out, read_sized};
use crate::motion::SfMovement;
use crate::numbering::{Numbering, nonzero};
use crate::status::{Outcome, SfStatus, bad_argument, bad_data, guard};
use crate::value::{SfBool, SfPosition, SfStamps, SfVec3};

/// Which other players a player collides with.
pub type SfPkStatus = u32;
/// Only impenetrable ones.
pub const SF_PK_NONE: SfPkStatus = 0;
/// Other player killers too.
pub const SF_PK_FULL: SfPkStatus = 1;
/// Other PK lites too.
pub const SF_PK_LITE: SfPkStatus = 2;
/// All of them.
pub const SF_PK_IMPENETRABLE: SfPkStatus = 3;

/// How room is sought for a body. With all zeros the spot is tried, and then rings up to 4 m round it.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfPlacing {
    /// Chooses the random spots. The same seed gives the same ones.
    pub seed: u64,
    /// How many random spots may be tried: at most 100.
    pub tries: u32,
    /// How far they may lie from the one given, in x and in y.
    pub scatter: f32,
    /// Whether the spot given is left untried.
    pub only_random: SfBool,
    /// Whether the body must not be shifted to fit.
    pub no_slide: SfBool,
}

/// A body to spawn. Its skills are given by a command.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct SfBodyDef {
    /// What sort of game object it belongs to.
    pub kind: SfBodyKind,
    /// The game's id of the object, by which updates find it, or 0.
    pub object_id: u32,
    /// The id of a Setup or GfxObj in the world's assets, or 0 with a model of your own.
    pub setup: u32,
    /// The id of a motion table, or 0 for the one that the Setup names.
    pub motion_table: u32,
    /// A model of your own, or 0 with a `setup`.
    pub model: SfModel,
    /// For a missile, the one creature that it can hit, if any.
    pub missile_target: SfBody,
    /// Where it enters the world. With a cell of 0, it starts out of the world.
    pub position: SfPosition,
    /// How room is sought for it.
    pub placing: SfPlacing,
    /// Whether, with no room, it waits out of the world for a server's position. A client wants this.
    pub may_wait: SfBool,
    /// Its state word. The default has gravity, edge slide, lighting and collision events.
    pub flags: SfStateFlags,
    /// From 0.01 to 100. The default is 1.
    pub scale: f32,
    /// From 0 to 1. The default is 0.95.
    pub friction: f32,
    /// Clamped to between 0 and 0.1. The default is 0.05.
    pub elasticity: f32,
    /// In m/s, in the world's axes.
    pub velocity: SfVec3,
    /// In radians a second, about the world's axes.
    pub omega: SfVec3,
    /// Which other players it collides with.
    pub pk: SfPkStatus,
    /// Whether it is a player that no barrier stops.
    pub bypasses_barriers: SfBool,
    /// Whether it notices creatures but passes through them.
    pub ignores_creatures: SfBool,
    /// Whether `placement` is given.
    pub has_placement: SfBool,
    /// The number of the pose that it takes if it has no animation.
    pub placement: u32,
    /// Those of the server's description.
    pub stamps: SfStamps,
    /// That of the server's description, if any.
    pub movement: SfMovement,
}

unsafe impl Growable for SfBodyDef {}

/// Fills a definition with retail's defaults. Start from these.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_def_default(out: *mut SfBodyDef, out_size: usize) -> SfStatus {
    guard(|| {
        let shapeless = Model::new(ModelDef::default()).map_err(bad_data)?;
        let BodyDef { flags, scale, friction, elasticity, .. } = BodyDef::new(Kind::Object, shapeless);
        let def = SfBodyDef { flags: flags.bits(), scale, friction, elasticity, ..SfBodyDef::default() };
        unsafe { Out::sized("out", out, out_size, 1) }?.put(def);
        Ok(())
    })
}

/// Makes a body, in place of any with its `object_id`. In a block that is not loaded, it is lost until that is.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn sf_body_spawn(
    world: SfWorld,
    def: *const SfBodyDef,
    def_size: usize,
    out: *mut SfBody,
) -> SfStatus {
    with_world(world, |hosted| {
        let (given, out) = unsafe { (read_sized("def", def, def_size)?, Out::one("out", out)?) };
        let def = convert(&given, hosted)?;
        out.put(hosted.world.spawn(def)?.into());
        Ok(())
    })
}

/// Removes a body. Its handle is stale from now on.
#[unsafe(no_mangle)]
pub extern "C" fn sf_body_remove(world: SfWorld, body: SfBody) -> SfStatus {
    with_world(world, |hosted| {
        hosted.referees.remove(&body.into());
        Ok(hosted.world.remove(body.into())?)
    })
}

pub(crate) const PK_STATUSES: Numbering<PkStatus> = Numbering {
    what: "PK status",
    pairs: &[
        (SF_PK_NONE, PkStatus::None),
        (SF_PK_FULL, PkStatus::Pk),
        (SF_PK_LITE, PkStatus::PkLite),
        (SF_PK_IMPENETRABLE, PkStatus::Impenetrable),
    ],
};

impl SfPlacing {
    pub(crate) fn to_engine(self) -> Outcome<Placing> {
        let too_many = |_| bad_argument(format!("the number of tries must be from 0 to 100, not {}", self.tries));
        let mut placing = Placing::scattered(self.scatter, self.tries.try_into().map_err(too_many)?, self.seed);
        (placing.exact, placing.slide) = (self.only_random == 0, self.no_slide == 0);
        Ok(placing)
    }
}

/// The engine's defaults, with the model and the motion table that were asked for.
pub(crate) fn shaped(given: &SfBodyDef, hosted: &Hosted) -> Outcome<BodyDef> {
    let kind = KINDS.variant(given.kind)?;
    let mut def = match (nonzero(given.setup), nonzero(given.model)) {
        (Some(setup), None) => BodyDef::load(&hosted.dats()?, kind, setup).map_err(bad_data)?,
        (None, Some(model)) => BodyDef::new(kind, find("model", model)?),
        _ => return Err(bad_argument("a body needs either a Setup or a model, and not both")),
    };
    if let Some(id) = nonzero(given.motion_table) {
        let table = hosted.dats()?.motion_table(id).map_err(bad_data)?;
        def.motion_table = Some(table.ok_or_else(|| bad_data(format!("there is no motion table 0x{id:08X}")))?);
    }
    Ok(def)
}

fn convert(given: &SfBodyDef, hosted: &Hosted) -> Outcome<BodyDef> {
    if given.scale == 0.0 {
        return Err(bad_argument("the body's scale is 0: start from the default definition"));
    }
    let mut def = shaped(given, hosted)?.for_object(given.object_id);
    def.position = (given.position.cell != 0).then(|| given.position.into());
    (def.placing, def.must_fit) = (given.placing.to_engine()?, given.may_wait == 0);
    def.flags = StateFlags::from_bits_retain(given.flags);
    (def.scale, def.friction, def.elasticity) = (given.scale, given.friction, given.elasticity);
    (def.velocity, def.omega) = (given.velocity.into(), given.omega.into());
    def.pk = PK_STATUSES.variant(given.pk)?;
    (def.bypasses_barriers, def.ignores_creatures) = (given.bypasses_barriers != 0, given.ignores_creatures != 0);
    def.missile_target = nonzero(given.missile_target).map(Into::into);
    def.placement = (given.has_placement != 0).then_some(given.placement);
    (def.stamps, def.movement) = (given.stamps.into(), given.movement.to_engine()?);
    Ok(def)
}
