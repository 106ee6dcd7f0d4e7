//! Random histories of the synthetic world, for any test that wants some.
//!
//! A [`Script`] plays out round one site, so that its bodies meet each other and what stands there.

use std::sync::LazyLock;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngAlgorithm, TestRng, TestRunner};
use surefoot::{
    BlockId, BodyDef, Command, Input, Keys, Kind, Position, PositionUpdate, ServerUpdate, Skills, StateFlags, Update,
    Vec3, World,
};

use crate::support::{DATS, DT, HUMAN, synthetic_world};

const CASES: u32 = 200;
const MOTION_TABLE: u32 = 0x0900_0001;

/// Runs a test on the same scripts every time, and shrinks one that fails. `SUREFOOT_CASES` asks for more.
pub fn for_each_script(test: impl Fn(&Script) -> Result<(), TestCaseError>) {
    let cases = std::env::var("SUREFOOT_CASES").map_or(CASES, |cases| cases.parse().expect("SUREFOOT_CASES"));
    let config = Config { cases, failure_persistence: None, max_shrink_iters: 400, ..Config::default() };
    let mut runner = TestRunner::new_with_rng(config, TestRng::deterministic_rng(RngAlgorithm::ChaCha));
    if let Err(failure) = runner.run(&script(), |script| test(&script)) {
        panic!("{failure}");
    }
}

/// What happens round one site. Bodies are named by any number, which wraps round those alive.
#[derive(Clone, Debug)]
pub struct Script {
    site: Position,
    moves: Vec<Move>,
}

#[derive(Clone, Debug)]
enum Move {
    Steps(u32, f64),
    Advance(f64),
    Spawn {
        model: u32,
        kind: Kind,
        flags: StateFlags,
        scale: f32,
        animated: bool,
        at: Spot,
        first: Command,
    },
    Command(u8, Command),
    Teleport(u8, Spot),
    GoTo(u8, Spot),
    ServerPosition(u8, Spot),
    AsReported(u8, Spot),
    LocalPlayer(u8),
    Remove(u8),
    /// The block so many east and north of the site's.
    Drop(i8, i8),
    LoadAll,
}

/// An offset from the site, and a heading.
type Spot = (Vec3, f32);

impl Script {
    /// The inputs, to be applied in order to a [`synthetic_world`]. Some are refused, as a host's may be.
    pub fn inputs(&self) -> Vec<Input> {
        let (mut world, mut all) = (synthetic_world(), Vec::new());
        for (number, next) in (1..).zip(&self.moves) {
            for input in self.resolve(number, next, &world) {
                world.apply(&input).ok();
                all.push(input);
            }
        }
        all
    }

    fn position(&self, (offset, heading): Spot) -> Position {
        let at = Position { origin: self.site.origin + offset, ..self.site }.facing(heading);
        let Some(mut at) = at.outdoors().filter(|_| at.cell.is_outdoor()) else { return at };
        let ground = DATS.block(at.cell.block()).unwrap().and_then(|b| b.terrain_height(at.origin.x, at.origin.y));
        at.origin.z = ground.filter(|&ground| ground > at.origin.z).unwrap_or(at.origin.z);
        at
    }

    fn resolve(&self, number: u32, next: &Move, world: &World) -> Vec<Input> {
        let bodies: Vec<_> = world.bodies().collect();
        let body = |n: u8| bodies.get(usize::from(n) % bodies.len().max(1)).copied();
        let tell = |n, command| body(n).map(|body| Input::Command(body.id(), command));
        let input = match *next {
            Move::Steps(count, dt) => return vec![Input::Step(dt); count as usize],
            Move::Advance(seconds) => Some(Input::Advance(seconds)),
            Move::Spawn { model, kind, flags, scale, animated, at, first } => {
                let def = BodyDef::new(kind, DATS.model(model).unwrap().unwrap());
                let mut def = def.at(self.position(at)).for_object(number).with_skills(Skills::new(200.0, 200.0));
                (def.flags, def.scale) = (flags, scale);
                def.motion_table = DATS.motion_table(MOTION_TABLE).unwrap().filter(|_| animated && model == HUMAN);
                let id = world.clone().spawn(def.clone());
                let first = id.ok().map(|id| Input::Command(id, first));
                return [Input::Spawn(Box::new(def))].into_iter().chain(first).collect();
            }
            Move::Command(n, command) => tell(n, command),
            Move::Teleport(n, to) => tell(n, Command::Teleport(self.position(to))),
            Move::GoTo(n, to) => tell(n, Command::move_to(self.position(to))),
            Move::ServerPosition(n, to) => body(n).map(|body| {
                let update = Update::Position(PositionUpdate::after(body.stamps(), self.position(to)));
                Input::Receive(ServerUpdate { object: body.object(), instance: 0, update })
            }),
            Move::AsReported(n, to) => body(n).map(|body| Input::MoveAsReported(body.id(), self.position(to))),
            Move::LocalPlayer(n) => Some(Input::SetLocalPlayer(body(n).map(|body| body.id()))),
            Move::Remove(n) => body(n).map(|body| Input::Remove(body.id())),
            Move::Drop(east, north) => {
                let home = self.site.cell.block();
                let id = BlockId::new(home.x().wrapping_add_signed(east), home.y().wrapping_add_signed(north));
                Some(Input::DropBlock(id))
            }
            Move::LoadAll => {
                let whole = synthetic_world();
                let dropped = whole.blocks().filter(|block| world.block(block.id()).is_none());
                return dropped.cloned().map(Input::LoadBlock).collect();
            }
        };
        input.into_iter().collect()
    }
}

/// A point near the floor in the middle of every interior cell.
pub static ROOMS: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut sites = Vec::new();
    for block in synthetic_world().blocks() {
        for room in block.rooms() {
            let corners = room.shape.walls().polygons().flatten().map(|corner| room.frame.place(corner));
            let bounds = surefoot::geometry::Aabb::around(corners);
            let middle = Vec3 { z: bounds.min.z, ..(bounds.min + bounds.max) * 0.5 };
            sites.extend(middle.is_finite().then(|| Position::new(block.id().cell(room.index), middle)));
        }
    }
    sites
});

/// Every fixed object but the forest's, and every roof.
pub static FIXTURES: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut sites = Vec::new();
    for block in synthetic_world().blocks() {
        sites.extend(block.objects().iter().take(40).map(|object| object.position()));
        let roofs = block.buildings().map(|building| building.frame.origin + Vec3::Z * 10.0);
        sites.extend(roofs.map(|roof| Position::new(block.id().cell(1), roof)));
    }
    sites
});

fn site() -> impl Strategy<Value = Position> {
    let along = || prop_oneof![0.0f32..192.0, Just(1.0), Just(191.0)];
    let land = (0xA7u8..=0xAA, 0xB3u8..=0xB5, along(), along()).prop_map(|(east, north, x, y)| {
        let block = DATS.block(BlockId::new(east, north)).unwrap().unwrap();
        Position::new(block.id().cell(1), [x, y, block.terrain_height(x, y).unwrap()])
    });
    prop_oneof![proptest::sample::select(&ROOMS[..]), proptest::sample::select(&FIXTURES[..]), land]
}

fn vector(level: f32, z: std::ops::Range<f32>) -> impl Strategy<Value = Vec3> {
    (-level..level, -level..level, z).prop_map(|(x, y, z)| Vec3::new(x, y, z))
}

fn spot() -> impl Strategy<Value = Spot> {
    (vector(3.0, 0.0..1.5), 0.0f32..360.0)
}

fn flags() -> impl Strategy<Value = StateFlags> {
    use StateFlags as F;
    let missile = F::MISSILE | F::PATH_CLIPPED | F::ALIGN_PATH;
    let odd = vec![F::ETHEREAL, missile, F::GRAVITY, F::HIDDEN, F::INELASTIC, F::SLEDDING, F::FROZEN, F::STATIC];
    let toggled = prop_oneof![3 => Just(F::empty()), 1 => Just(F::EDGE_SLIDE), 2 => proptest::sample::select(odd)];
    toggled.prop_map(|toggled| F::default() ^ toggled)
}

fn command() -> impl Strategy<Value = Command> {
    prop_oneof![
        6 => vector(7.0, -0.1..0.1).prop_map(|velocity| Command::Drive(velocity.level())),
        3 => vector(8.0, -2.0..8.0).prop_map(Command::SetVelocity),
        1 => vector(60.0, -60.0..30.0).prop_map(Command::SetVelocity),
        3 => (0u32..0x100).prop_map(|keys| Command::Keys(Keys::from_bits_truncate(keys))),
        2 => (0.0f32..360.0).prop_map(Command::SetHeading),
        1 => (0.0f32..1.0).prop_map(Command::Jump),
        1 => (-4.0f32..4.0).prop_map(|rate| Command::SetOmega(Vec3::Z * rate)),
        1 => (0.0f32..1.0).prop_map(Command::SetFriction),
        1 => flags().prop_map(Command::SetFlags),
    ]
}

fn spawn() -> impl Strategy<Value = Move> {
    let others = vec![0x0200_0002, 0x0200_0003, 0x0200_0004, 0x0200_0006, 0x0200_0009, 0x0200_000E];
    let model = prop_oneof![Just(HUMAN), proptest::sample::select(others)];
    let kind = proptest::sample::select(vec![Kind::Player, Kind::Creature, Kind::Object]);
    let scale = prop_oneof![3 => Just(1.0), 1 => 0.5f32..2.0];
    (model, kind, flags(), scale, any::<bool>(), spot(), command()).prop_map(
        |(model, kind, flags, scale, animated, at, first)| Move::Spawn {
            model,
            kind,
            flags,
            scale,
            animated,
            at,
            first,
        },
    )
}

fn script() -> impl Strategy<Value = Script> {
    let (body, aimed) = (any::<u8>, || (any::<u8>(), spot()));
    let next = prop_oneof![
        12 => (1u32..20, prop_oneof![3 => Just(DT), 1 => 0.005..0.2]).prop_map(|(count, dt)| Move::Steps(count, dt)),
        3 => (0.0..0.6).prop_map(Move::Advance),
        4 => spawn(),
        12 => (body(), command()).prop_map(|(n, command)| Move::Command(n, command)),
        2 => aimed().prop_map(|(n, to)| Move::Teleport(n, to)),
        1 => aimed().prop_map(|(n, to)| Move::GoTo(n, to)),
        1 => aimed().prop_map(|(n, to)| Move::ServerPosition(n, to)),
        1 => aimed().prop_map(|(n, to)| Move::AsReported(n, to)),
        1 => prop_oneof![body().prop_map(Move::LocalPlayer), body().prop_map(Move::Remove)],
        2 => (-1i8..=1, -1i8..=1).prop_map(|(east, north)| Move::Drop(east, north)),
        2 => Just(Move::LoadAll),
    ];
    (site(), proptest::collection::vec(spawn(), 1..6), proptest::collection::vec(next, 0..60))
        .prop_map(|(site, first, rest)| Script { site, moves: [first, rest].concat() })
}
