using Surefoot;
using static Scene;

static class Routing
{
    static readonly Position
        Start = new(0x8A02013F, new(70, -54, -11.995f)), Ledge = new(0x8A020143, new(76, -46, -10.995f)),
        Step = new(0x8A020141, new(68, -46, -11.445f)), Pit = new(0x8A020110, new(6.25f, -49.25f, -14.995f)),
        Hall = new(0x8A020100, new(10, -60, -11.995f));

    static readonly RouteOptions OnFoot = new() { Jumps = false };

    static Scene InTheDungeon()
    {
        var scene = new Scene();
        scene.World.LoadAround(0x8A02, 0);
        scene.World.Send(scene.Me, Command.Teleport(Start));
        Run(scene.World, 10);
        return scene;
    }

    static FollowerState Until(World world, Func<FollowerState> update)
    {
        var state = update();
        for (var tick = 0; tick < 1000 && state.Status == FollowerStatus.Moving; tick++, state = update()) Run(world, 1);
        return state;
    }

    public static void RoutesHaveLegsOrAReason()
    {
        using var scene = InTheDungeon();
        var (world, me) = (scene.World, scene.Me);
        using var navigator = new Navigator(world, me);
        Expect(navigator.FindRoute(world, me, Ledge, new() { Budget = 10 }) is { Found: false, Reason: RouteReason.BudgetSpent });
        using var baker = navigator.BeginBake(world, 0x8A02)!;
        Expect(!baker.Work(10) && Task.Run(() => baker.Work()).Result);
        navigator.Insert(baker);
        Expect(navigator.BeginBake(world, 0x8A02) is null && navigator.BeginBake(world, 0x0101) is null);

        var route = navigator.FindRoute(world, me, Ledge, new() { Prove = true });
        Expect(route is { Found: true, Reason: RouteReason.None, Length: > 10 and < 20, Seconds: > 1 });
        Expect(route.Legs.Single(leg => leg.Kind == LegKind.Jump).Extent > 0 && route.Nearest == route.Legs[^1].To);
        route = navigator.FindRoute(world, me, Ledge, OnFoot);
        Expect(route is { Found: false, Reason: RouteReason.NoRoute, Legs: [] } && route.Nearest.OffsetTo(Ledge).Length() < 5);
        Expect(navigator.FindRoute(world, me, new(0x01010001, default)).Reason == RouteReason.NoGoal);
        Expect(Thrown<SurefootException>(() => navigator.FindRoute(world, me, Ledge, default(RouteOptions)))?.Status == Status.BadArgument);

        Expect(navigator.FindRoute(world, me, Step, OnFoot).Found);
        navigator.Forget(0x8A02);
        Expect(navigator.FindRoute(world, me, Step, new() { Budget = 10 }).Reason == RouteReason.BudgetSpent);
        navigator.SetAvoided(new AvoidedPlace { Position = Step, Radius = 3 });
        Expect(!navigator.FindRoute(world, me, Step, OnFoot).Found);
        Expect(Thrown<SurefootException>(() => navigator.SetAvoided(new AvoidedPlace()))?.Status == Status.BadArgument);
    }

    public static void FollowersArriveOrSayWhyNot()
    {
        using var scene = InTheDungeon();
        var (world, me, other) = (scene.World, scene.Me, scene.Other);
        bool IsAt(Position place) => world.Read(me).Position.OffsetTo(place).Length() <= 0.5f;
        using var navigator = new Navigator(world, me);

        using var jumper = navigator.Follow(me, Ledge, Controls.Keys);
        var hash = world.Hash();
        Expect(jumper.Update(world, out var first).Keys != Keys.None && world.Hash() == hash && world.Send(me, first!.Value));
        Expect(jumper.Legs().Any(leg => leg.Kind == LegKind.Jump));
        Expect(Until(world, () => jumper.Steer(world)).Status == FollowerStatus.Arrived && IsAt(Ledge));

        Expect(navigator.AddPortal(Step, Hall) == 0 && navigator.AddPortal(Ledge, Pit) == 1);
        Expect(navigator.FindRoute(world, me, Pit, OnFoot).Legs.Any(leg => leg is { Kind: LegKind.Portal, Portal: 1 }));
        using var traveller = navigator.Follow(me, Pit, Controls.Keys, OnFoot);
        Expect(Until(world, () => traveller.Steer(world)) is { Status: FollowerStatus.AtPortal, Portal: 1 });

        world.Send(me, Command.Teleport(Step));
        world.Send(other, Command.Teleport(Start));
        using var chaser = navigator.Follow(other, me, Controls.Orders);
        Expect(Thrown<ArgumentException>(() => navigator.Follow(other, default(Body), Controls.Orders)) is not null);
        navigator.Dispose();
        FollowerState SendByHand()
        {
            var state = chaser.Update(world, out var command);
            if (command is { } given) world.Send(other, given);
            return state;
        }
        Expect(Until(world, SendByHand).Status == FollowerStatus.Arrived && world.CylinderDistance(other, me) <= 0.5f);
        world.Remove(me);
        Expect(chaser.Steer(world) is { Status: FollowerStatus.GaveUp, Reason: RouteReason.NoGoal });
    }

    public static void AShutDoorIsNamed()
    {
        using var scene = new Scene();
        var (world, me, indoors) = (scene.World, scene.Me, new Position(0xA9B40147, new(139.2f, 7, 90.955f)));
        var door = world.Spawn(new BodyDef
        {
            Kind = BodyKind.Door, Setup = 0x02000020, Position = new(0xA9B40141, new(139.3f, 14.15f, 94)), Placing = new() { NoSlide = true },
        });
        using var navigator = new Navigator(world, me);
        Expect(navigator.FindRoute(world, me, indoors).Legs.Any(leg => leg.Kind == LegKind.Door && leg.Door == door));
        Expect(!navigator.FindRoute(world, me, indoors, OnFoot with { OpensDoors = false }).Found);
        using var follower = navigator.Follow(me, indoors, Controls.Keys);
        Expect(Until(world, () => follower.Steer(world)) is { Status: FollowerStatus.AtDoor } state && state.Door == door);
    }
}
