using Surefoot;

/// <summary>Stands in for the game's client: a world of its own, and a script at the keys.</summary>
sealed class Client(Assets dats, Link fromServer, Link toServer) : IDisposable
{
    readonly World world = new(dats);
    readonly Report[] reports = new Report[8];

    Body Me => world.LocalPlayer!.Value;
    Position Here => world.Read(Me).Position;

    public void Dispose() => world.Dispose();

    /// <summary>The script. Each item is a condition, and the game runs until it holds.</summary>
    public IEnumerable<Func<bool>> Play()
    {
        yield return () => world.LocalPlayer is not null;
        yield return RunTo(Content.Portal.Position);
        yield return () => Here.Block == Content.PortalExit.Block;

        // Take some blows, run away, and shoot the scout on its way home.
        yield return Wait(6);
        yield return RunTo(Town(115, 130));
        yield return Wait(7.5);
        yield return RunTo(Town(135, 115));
        toServer.Send(new Shoot(Content.Scout.ObjectId));
        yield return Wait(3);
        yield return RunTo(Town(118, 70));
        yield return RunTo(Town(118, 28));
        yield return RunTo(Town(139.3f, 16));

        // The cheat: this client opens the door for itself alone.
        var door = world.Find(Content.Door.ObjectId)!.Value;
        world.Send(door, Command.SetEthereal(true));
        yield return RunTo(Town(139.3f, 12));
        yield return () => Here.Origin.Y > 14;
        world.Send(door, Command.SetEthereal(false));

        // The door shuts in the guard's face.
        toServer.Send(new Use(Content.Door.ObjectId));
        yield return RunTo(Town(139.3f, 10));
        yield return Wait(15);
        yield return RunTo(Town(139.3f, 12));
        toServer.Send(new Use(Content.Door.ObjectId));
        yield return RunTo(Town(139.3f, 22));

        // Let the guard catch up, and hide from it on the far side of the cottage.
        yield return Wait(6);
        yield return RunTo(Town(146, 16));
        yield return RunTo(Town(146, 1));
        yield return RunTo(Town(130, 1));
        yield return RunTo(Town(130, 6));
        yield return Wait(13);
        yield return RunTo(Town(127, 8));
        yield return RunTo(Town(127, 18));
        yield return RunTo(Town(139.3f, 22));

        // The town ends in a cliff.
        yield return RunTo(Town(168, 44));
        yield return RunTo(Town(190, 48));
        world.Send(Me, Command.Keys(Keys.Forward | Keys.Run));
        world.Send(Me, Command.Jump(1));
        yield return Wait(5);
    }

    public void Tick()
    {
        foreach (var message in fromServer.Arrived())
        {
            if (message is BodyDef def) Create(def);
            if (message is not Update update) continue;
            if (update.Kind == UpdateKind.Position && update.ObjectId == Content.Player.ObjectId)
                world.StreamAround(update.Position);
            world.Receive(update);
        }
        if (world.LocalPlayer is not null) world.StreamAround(Here);
        world.Advance(Clock.Tick);
        foreach (var report in world.TakeReports(reports)) toServer.Send(report);
    }

    void Create(BodyDef def)
    {
        if (def.Kind != BodyKind.Player)
        {
            world.Spawn(def with { MayWait = true });
            return;
        }
        world.SetRule("rescue", 1);
        world.SetEventMask(EventMask.Reports);
        world.StreamAround(def.Position);
        world.LocalPlayer = world.Spawn(def);
        world.Send(Me, Command.SetSkills(Content.Skills));
    }

    Func<bool> RunTo(Position goal) => () =>
    {
        var way = Here.OffsetTo(goal) with { Z = 0 };
        var isThere = way.Length() < 0.5f;
        if (!isThere) world.Send(Me, Command.SetHeading(float.RadiansToDegrees(MathF.Atan2(way.X, way.Y))));
        world.Send(Me, Command.Keys(isThere ? Keys.Run : Keys.Forward | Keys.Run));
        return isThere;
    };

    static Func<bool> Wait(double seconds)
    {
        var end = Clock.Now + seconds;
        return () => Clock.Now >= end;
    }

    static Position Town(float x, float y) => new(0xA9B40001, new(x, y, 94));
}
