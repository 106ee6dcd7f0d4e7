using System.Numerics;
using Surefoot;
using static Scene;

static class Uses
{
    public static void BodiesAreReadAndQueried()
    {
        using var scene = new Scene();
        var (world, me, other) = (scene.World, scene.Me, scene.Other);
        var states = world.Read(world.Bodies(), new BodyState[5]);
        Expect(states is [{ ObjectId: 1 }, { ObjectId: 2, Kind: BodyKind.Creature, Position.Origin.Y: 10, ContactPlane.Normal.Z: > 0.99f }]);
        Expect(world.ReadPose(me) is [_, _, { Origin.Z: > 1 }] && world.ReadPose(me, new Frame[8]).Length == 3);
        Expect(world.Find(2) == other && world.Find(3) is null && world.BodiesWithin(Field(84, 7, 94), 1).Single() == me);
        Expect(world.Time > 1.19 && world.Advance(0.04) && !world.Advance(0.001));

        var (eye, beyond) = (Field(84, 7, 95), Field(84, 12, 95));
        Expect(world.SweepSphere(0.1f, eye, beyond, me).Body == other && !world.SweepSphere(0.1f, eye, beyond, me, ignoresCreatures: true).Found);
        Expect(world.SweepBody(me, Field(83, 7, 94)) is { Found: false, Position.Origin.X: < 83.1f });
        Expect(world.SweepCamera(me, eye, Field(84, 5, 90)).Origin is { Y: < 7, Z: > 94 });
        Expect(world.FloorUnder(Field(82, 7, 97), 10) is { Walkable: true } && world.FloorUnder(Field(82, 7, 97), 1) is null);
        Expect(world.FindCell(Field(84, 30, 99))?.Cell == 0xA9B4001A && world.FindCell(new(0x01010001, new(1, 1, 1))) is null);
        Expect(world.MoveAsReported(other, Field(85, 10, 94)) < 0.05 && world.Read(other).Position.Origin.X > 84.9);
        world.Remove(other);
        Expect(world.Bodies().Single() == me);

        using var sea = Dats.ReadBlock(0xA7B4)!;
        world.LoadBlock(sea);
        Expect(world.Blocks() is [0xA7B4, 0xA9B4] && Dats.ReadBlock(0x0101) is null);
        world.DropBlock(eye.Block);
        Expect(world.Read(me).Status.HasFlag(BodyStatus.Lost));
    }

    public static void AJumpReachesAnotherClientByWayOfAServer()
    {
        using Scene client = new(), onlooker = new();
        var (world, me) = (client.World, client.Me);
        Expect(world.LocalPlayer is null);
        world.LocalPlayer = me;
        Expect(world.LocalPlayer == me && world.Send(me, Command.Jump(1)));
        Expect(!world.Send(me, Command.Jump(1), out var refusal) && refusal == Refusal.Airborne);
        Expect(world.TakeEvents(new Event[8]) is [{ Kind: EventKind.LeftGround } left] && left.Body == me);

        var sent = world.TakeReports(new Report[4])[0];
        var bytes = sent.Encode(7);
        Expect(bytes is [0xB1, 0xF7, 0, 0, 7, ..] && Report.Decode(bytes) == sent && Report.Decode([1, 2, 3, 4]) is null);
        var relay = new Relay(1, new() { Vector = 4 }, new Skills { Run = 100 }.RunRate);
        var updates = relay.Pass(sent);
        Expect(updates is [{ Kind: UpdateKind.Movement }, { Kind: UpdateKind.Vector }] && relay is { Stamps.Vector: 5, RunRate: > 1 });
        Expect(onlooker.World.Receive(updates[1].Encode()) is { Receipt: Receipt.Applied, ObjectId: 1 } && onlooker.World.Read(me).Velocity == sent.Velocity);
        Expect(onlooker.World.Receive(updates[1]) == Receipt.Stale);
        Expect(world.Bodies(new Body[4]).SequenceEqual([me, client.Other]) && new Movement() is { RunRate: 1, Order.Speed: 1 });

        onlooker.World.Send(onlooker.Other, Command.Play(MotionCommand.WalkForward));
        Run(onlooker.World, 20);
        Expect(onlooker.World.TakeEvents(new Event[16]).ToArray().Any(it => it is { Kind: EventKind.Hook, Words: [0x37, 0, ..] }));
    }

    public static void ActionsCrossInBothDirections()
    {
        MotionAction[] actions = [new() { Command = (MotionCommand)0x13000087, Stamp = 3 }, new() { Command = (MotionCommand)0x1300004C, Speed = 2 }];
        var report = new Report { Kind = ReportKind.Movement, Position = Field(84, 7, 94), Motion = new() { Actions = actions } };
        var heard = Report.Decode(report.Encode(1))!.Value.Motion;
        Expect(heard.Actions.SequenceEqual(actions) && heard != heard with { Actions = [actions[0]] });
        Expect(Thrown<ArgumentException>(() => _ = new Motion { Actions = new MotionAction[32] }) is not null);
    }

    public static void CopiesGoOnAsTheOriginalDoes(string whole, string last)
    {
        using var scene = new Scene();
        var world = scene.World;
        world.RecordToFile(whole);
        world.SetRule("gravity", -5);
        world.Send(scene.Me, Command.Jump(1));
        Run(world, 2);
        world.FinishRecording();
        world.RecordLast(10);
        using World restored = World.Restore(world.Save(), Dats), fork = world.Fork();
        var before = world.Hash();
        fork.SetThreads(2);
        Parallel.ForEach([world, restored, fork], each => Run(each, 40));
        Expect(world.Hash() != before && restored.Hash() == world.Hash() && fork.Hash() == world.Hash());
        Expect(restored.GetRule("gravity") == -5);
        world.SaveRecording(last);
    }

    public static void BodiesMeetTheHostsOwnGeometry()
    {
        // Two rooms in a row along +Y, with a pillar in the second, which object 9 keeps.
        Room Square(ushort index, float y, Portal portal, uint keeper) => new()
        {
            Index = index, Portals = [portal], Keeper = keeper,
            Planes = [new(1, 0, 0, 0), new(-1, 0, 0, 10), new(0, 1, 0, -y), new(0, -1, 0, y + 10), new(0, 0, 1, 1), new(0, 0, -1, 5)],
            Corners = [new(0, y, 0), new(10, y, 0), new(10, y + 10, 0), new(0, y, 0), new(10, y + 10, 0), new(0, y + 10, 0)],
        };
        using var pillar = new Model(new ModelDef { Cylinders = [new() { Radius = 1, Height = 3 }] });
        using var block = new Block(new BlockDef
        {
            Id = 0x1010, Heights = [.. Enumerable.Repeat(20f, 81)],
            Rooms =
            [
                Square(0x100, 0, new() { Plane = new(0, -1, 0, 10), LeadsTo = 0x101 }, keeper: 0),
                Square(0x101, 10, new() { Plane = new(0, 1, 0, -10), LeadsTo = 0x100 }, keeper: 9),
            ],
            Fixtures = [new() { Model = pillar, Room = 0x101, Frame = new() { Origin = new(5, 16, 0) } }],
        });
        using var walker = Model.Walker(0.5f, 1.8f);
        using var ball = new Model(new ModelDef { Spheres = [new() { Centre = new(0, 0, 0.25f), Radius = 0.25f }], StepDown = 0.2f });

        float Reach(Model model, uint guest)
        {
            using var world = new World();
            world.LoadBlock(block);
            world.SetBarrier(9, BarrierKind.Guests, [guest]);
            Expect(world.FloorUnder(new(0x10100012, new(50, 30, 25)), 10)?.Position.Origin.Z is > 19.9f and < 20.1f);
            var body = world.Spawn(new() { Kind = BodyKind.Player, ObjectId = 1, Position = new(0x10100100, new(5, 5, 0.1f)) }, model);
            world.Send(body, Command.Drive(4 * Vector3.UnitY));
            Run(world, 100);
            return world.Read(body).Position.Origin.Y;
        }
        Expect(Reach(walker, guest: 1) is > 14.3f and < 14.5f && Reach(ball, guest: 1) is > 14.55f and < 14.75f);
        Expect(Reach(walker, guest: 2) is > 9 and < 10);
    }

    public static void MisuseThrows()
    {
        using var scene = new Scene();
        var world = scene.World;
        Expect(Thrown<SurefootException>(() => Assets.Open("nowhère")) is { Status: Status.BadData } it && it.Message.Contains("nowhère"));
        Expect(Thrown<SurefootException>(() => world.Step(double.NaN))?.Status == Status.BadArgument);
        Expect(Thrown<SurefootException>(() => world.Spawn(default))?.Status == Status.BadArgument);
        Expect(Thrown<SurefootException>(() => world.Send(default, Command.StopAll()))?.Status == Status.StaleHandle);
        Expect(Thrown<SurefootException>(() => world.ReadPose(scene.Me, new Frame[1]))?.Status == Status.TooSmall);
        Expect(!world.IsOnInventedFloor(scene.Me) && Thrown<SurefootException>(() => world.IsOnInventedFloor(default))?.Status == Status.StaleHandle);
        Expect(Thrown<ArgumentException>(() => Command.MoveTo(default(Body))) is not null);

        var model = Model.Walker(1, 2);
        model.Dispose();
        Expect(Thrown<ObjectDisposedException>(() => world.Spawn(new(), model))?.ObjectName == nameof(Model));
        world.Dispose();
        Expect(Thrown<ObjectDisposedException>(() => world.Step(0.04))?.ObjectName == nameof(World));
    }
}
