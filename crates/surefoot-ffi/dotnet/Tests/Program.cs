// Sends every struct across the boundary. The engine's own behaviour is tested in Rust.
using System.Numerics;
using System.Runtime.CompilerServices;
using Surefoot;

using var dats = Assets.Embedded();
using var world = new World(dats);
world.RecordLast(10);
world.LoadAround(0xA9B4, 0);
var me = world.Spawn(new() { Kind = Kind.Player, Model = 0x02000001, ObjectId = 1, Position = Field(84, 7, 94) });
var other = world.Spawn(new() { Kind = Kind.Creature, Model = 0x02000001, ObjectId = 2, Instance = 3, Position = Field(84, 10, 94) });
Run(world, 10);

var states = new BodyState[2];
world.Read(world.Bodies(), states);
Expect(states.Single(state => state.Body == other) is { ObjectId: 2, Position.Origin.Y: 10, ContactPlane.Normal.Z: > 0.99f });
Expect(world.Find(2) == other && world.Find(3) is null && world.BodiesWithin(Field(84, 7, 94), 1).Single() == me);
Expect(world.SweepSphere(0.1f, Field(84, 7, 95), Field(84, 12, 95), me).Body == other);
Expect(world.FloorUnder(Field(82, 7, 97), 10) is { Normal.Z: > 0.99f } && world.FloorUnder(Field(82, 7, 97), 1) is null);
Expect(world.MoveAsReported(other, Field(85, 10, 94)) < 0.05);

var moved = Update.Position(2, instance: 3, stamp: 1, Field(88, 10, 94), teleport: 1);
Expect(world.Receive(moved) && world.Read(other).Position.Origin.X == 88 && !world.Receive(moved));
Expect(world.Receive(Update.Vector(2, 3, 1, new(0, 0, 5))) && world.Read(other).Velocity.Z == 5);
Expect(world.Receive([0x4A, 0xF7, 0, 0, 2, 0, 0, 0, 3, 0, 2, 0]) && !world.Read(other).Status.HasFlag(BodyStatus.InWorld));

var events = new Event[64];
world.TakeEvents(events);
world.SetLocalPlayer(me);
Expect(world.Send(me, Command.SetSkills(100, 100)) && world.Send(me, Command.Jump(1)));
Expect(world.TakeReport(7) is [0xB1, 0xF7, 0, 0, 7, ..]);
Run(world, 3);
Expect(!world.Send(me, Command.Jump(1)));
Expect(world.TakeEvents(events) is [{ Kind: EventKind.LeftGround } first, ..] && first.Body == me);

using var restored = World.Restore(world.Save(), dats);
var fork = world.Fork();
Parallel.ForEach([world, restored, fork], each => Run(each, 40));
Expect(restored.Hash() == world.Hash() && fork.Hash() == world.Hash());
fork.Dispose();
fork.Dispose();
Expect(Failure(() => fork.Step(0.04)) is { Status: Status.StaleHandle });
Expect(Failure(() => Assets.Open("nowhère"))?.Message.Contains("nowhère") == true);
world.SaveRecording(args[0]);

using var own = new World();
Vector3[] ramp = [new(0, 0, 0), new(20, 0, 0), new(0, 20, 10)];
Plane[] bounds = [new(1, 0, 0, 0), new(0, 1, 0, 0), new(0, 0, 1, 1), new(0, 0, -1, 20)];
own.BuildBlock(0x1010, rooms: [new Room(0x100, bounds, ramp)]);
var walker = own.Spawn(new() { Kind = Kind.Player, Radius = 0.5f, Height = 1.8f, Position = Position.At(0x10100100, new(3, 2, 1.2f)) });
own.Send(walker, Command.Drive(new(0, 4, 0)));
Run(own, 50);
Expect(own.Read(walker).Position.Origin.Z > 3);

static Position Field(float x, float y, float z) => Position.At(0xA9B40019, new(x, y, z));

static void Run(World world, int ticks)
{
    while (ticks-- > 0) world.Step(0.04);
}

static SurefootException? Failure(Action call)
{
    try { call(); } catch (SurefootException failure) { return failure; }
    return null;
}

static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
{
    if (!holds) throw new InvalidOperationException(claim);
}
