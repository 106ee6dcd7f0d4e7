using Surefoot;
using static Scene;

static class Serving
{
    public static void GameRulesGetTheirAnswers()
    {
        using var scene = new Scene();
        var (world, me, other) = (scene.World, scene.Me, scene.Other);
        Expect(world.Measure(me) is { RunSpeed: > 7.6f and < 7.7f, TurnSpeed: > 85 and < 87, Height: 1.835f, IsAnimating: false });
        Expect(world.CylinderDistance(me, other) is > 1.64f and < 1.65f && !world.AreTouching(me, other));
        Expect(world.TimeMotion(me, MotionCommand.RunForward) is { Seconds: > 0.23f and < 0.24f, Hooks.Length: 0 });
        Expect(world.TimeMotion(me, MotionCommand.Dead) is null && new Skills().JumpCost(1) == 6);
        var door = world.Spawn(new BodyDef { Kind = BodyKind.Door, Setup = 0x02000020, Position = Field(90, 7, 94) });
        Expect(world.TimeMotion(door, MotionCommand.On)!.Hooks is [{ Kind: 6 } hook] && hook.Words[0] == 1);
        Expect(world.Send(door, Command.Play(MotionCommand.On)) && world.Measure(door).IsAnimating);
        Expect(world.Fit(me, Field(84, 10, 94)).Body == other && world.Fit(new BodyDef { Setup = 0x02000001, Position = Field(80, 7, 94) }).Obstacle == Obstacle.None);
        Expect(world.VisibleCells(0xA9B40019).Contains(0xA9B40141) && world.VisibleBodies(0xA9B40019).Length == 3);
        Expect(world.GroundAt(Field(84, 7, 0)) is { Height: 94, WaterDepth: 0, IsDungeon: false });
        world.LoadAround(0xA7B4, 0);
        world.LoadAround(0x8A02, 0);
        Expect(world.GroundAt(new(0xA7B40001, new(9, 9, 0))) is { WaterDepth: > 0, IsSea: true });
        Expect(world.GroundAt(new(0x8A020100, new(10, -60, -12))).IsDungeon);
        Expect(world.Aim(Field(84, 7, 95), Field(84, 12, 95), new(6, 0, 0), 10, arcs: true) is { Velocity: { X: 6, Z: > 3 } });
        Expect(world.Aim(Field(84, 7, 95), Field(84, 17, 95), default, 20) is { Seconds: 0.5f } && world.Aim(Field(84, 7, 95), Field(84, 17, 95), new(0, 30, 0), 20) is null);
        Expect(world.ReadBlendedPose(me, new Frame[8]).Length == 3);
        Expect(Enumerable.Range(0, 64).AsParallel().All(_ => world.FloorUnder(Field(80, 7, 99), 10) is not null));

        world.SetEventMask(EventMask.Outcomes);
        world.TakeEvents(new Event[64]);
        world.Send(other, Command.MoveTo(Field(84, 1, 94)).WithPatience(1));
        Run(world, 200);
        Expect(world.TakeEvents(new Event[64]).ToArray() is [{ Kind: EventKind.OrderFailed, Code: (uint)Refusal.NoProgress }]);
        Expect(world.Send(other, Command.SetScale(2)) && world.AreTouching(other, me));
    }

    public static void OrdinaryOutcomesDoNotThrow()
    {
        using var scene = new Scene();
        var (world, exactly) = (scene.World, new Placing { NoSlide = true });
        var crowding = new BodyDef { Kind = BodyKind.Creature, Setup = 0x02000001, Position = Field(84, 10, 94), Placing = exactly };
        Expect(!world.TrySpawn(crowding, out _) && world.TrySend(scene.Me, Command.Place(crowding.Position, exactly)) == Status.NoRoom);
        using var walker = Model.Walker(0.4f, 1.8f);
        Expect(!world.TrySpawn(crowding with { Setup = 0 }, walker, out _));
        world.Remove(scene.Other);
        Expect(world.TrySpawn(crowding, out var body) && world.TryRead(body, out _) && !world.TryRead(scene.Other, out _));
        Expect(world.TryRead(new[] { scene.Other, body }, new BodyState[2]).ToArray().Select(it => it.Body).SequenceEqual([default, body]));
        Expect(world.TrySend(scene.Other, Command.StopAll()) == Status.StaleHandle && world.TrySend(body, Command.StopAll()) == Status.Ok);
    }

    public static void AJumperIsJudgedAndRunsOnForOthers()
    {
        using Scene client = new(), server = new();
        var (me, relay, heard) = (client.Me, new Relay(1, default, 1.9f), new List<(Judgement Judgement, Update[] Updates)>());
        client.World.LocalPlayer = me;
        client.World.Send(me, Command.SetHeading(270));
        server.World.StartReferee(me, default, 0);
        server.World.Allow(me, 1, 0);
        for (var tick = 0; tick < 50; tick++)
        {
            client.World.Send(me, tick == 10 ? Command.Jump(1) : Command.Keys(Keys.Forward | Keys.Run));
            client.World.Step(0.04);
            server.World.FlyPlayers(tick * 0.04);
            Expect(tick != 25 || server.World.Read(me).Position.Origin.Z > 95);
            foreach (var report in client.World.TakeReports(new Report[4]).ToArray())
                heard.Add((server.World.Judge(me, report, tick * 0.04), relay.Pass(report)));
        }
        Expect(heard.All(it => it.Judgement.Verdict == Verdict.Honest));
        var (landing, updates) = heard.First(it => it.Judgement.HasLanded);
        Expect(landing.LandingVelocity.Z is > -6.2f and < -5.4f && updates[0].Movement.Motion.Forward.Command == MotionCommand.RunForward);
    }
}
