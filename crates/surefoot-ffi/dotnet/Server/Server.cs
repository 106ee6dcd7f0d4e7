using Surefoot;

/// <summary>Owns the world. Each tick it hears the client, thinks, steps, and hands out the events.</summary>
sealed class Server : IDisposable
{
    readonly World world;
    readonly Link fromClient, toClient;
    readonly Player player;
    readonly Door door;
    readonly Body portal;
    readonly Navigator navigator;
    readonly Dictionary<Body, Monster> monsters;
    readonly Event[] events = new Event[64];

    public Server(Assets dats, Link fromClient, Link toClient)
    {
        (world, this.fromClient, this.toClient) = (new(dats), fromClient, toClient);
        world.SetRule("rescue", 1);
        // Most events are footsteps, which a server has no use for.
        world.SetEventMask(
            EventMask.Touches | EventMask.Environment | EventMask.Outcomes | EventMask.AttackHooks | EventMask.Place);
        StreamAround(Content.Player.Position);
        player = new(world, Create(Content.Player), toClient);
        door = new(world, Create(Content.Door), toClient);
        portal = Create(Content.Portal);
        var (scout, guard) = (Create(Content.Scout), Create(Content.Guard));
        // They have one shape, so they share what is baked.
        navigator = new(world, scout);
        monsters = new()
        {
            [scout] = new("scout", world, navigator, scout, player, toClient),
            [guard] = new("guard", world, navigator, guard, player, toClient),
        };
    }

    public void Dispose()
    {
        foreach (var monster in monsters.Values) monster.Dispose();
        navigator.Dispose();
        world.Dispose();
    }

    public void Tick()
    {
        foreach (var message in fromClient.Arrived())
        {
            if (message is Report report) player.Hear(report);
            else if (message is Use use && world.Find(use.ObjectId) == door.Body) door.OpenFor(player.Body);
            else if (message is Shoot shoot) ShootAt(world.Find(shoot.ObjectId) ?? default);
        }
        StreamAround(world.Read(player.Body).Position);
        door.Tick();
        foreach (var monster in monsters.Values) monster.Tick();

        world.FlyPlayers(Clock.Now);
        world.Step(Clock.Tick);
        while (world.TakeEvents(events) is { Length: > 0 } taken)
            foreach (var happened in taken) Handle(happened);
    }

    void Handle(Event happened)
    {
        // An earlier event of the same step may have removed it.
        if (!world.TryRead(happened.Body, out var body)) return;
        if (happened.Kind == EventKind.Rescued)
            Log.Say(Topic.Rescue, $"object {body.ObjectId} is put in cell {body.Position.Cell:X8}");
        else if (monsters.TryGetValue(body.Body, out var monster))
            monster.Handle(happened);
        else if (body.Body == player.Body && happened.Kind == EventKind.Collided && happened.Other == portal)
        {
            StreamAround(Content.PortalExit);
            player.Teleport(Content.PortalExit);
        }
        else if (body.Setup == Content.Arrow.Setup
            && happened.Kind is EventKind.Struck or EventKind.HitEnvironment or EventKind.Lost)
        {
            world.Remove(body.Body);
            if (monsters.TryGetValue(happened.Other, out var victim)) victim.Die();
        }
    }

    void ShootAt(Body target)
    {
        if (!monsters.TryGetValue(target, out var monster)) return;
        // Its physics velocity leaves out walking.
        var velocity = world.Read(target).AchievedVelocity;
        var bow = world.HeadOf(player.Body);
        if (world.Aim(bow, world.HeadOf(target), velocity, speed: 15, arcs: true) is not { } shot) return;
        var arrow = Content.Arrow with { Position = bow, Velocity = shot.Velocity, MissileTarget = target };
        var lead = velocity.Length() * shot.Seconds;
        if (world.TrySpawn(arrow, out _)) Log.Say(Topic.Shoot, $"the player aims {lead:F1} m ahead of {monster.Name}");
    }

    Body Create(BodyDef def)
    {
        var body = world.Spawn(def);
        toClient.Send(def with { Position = world.Read(body).Position });
        return body;
    }

    void StreamAround(Position place)
    {
        var (loaded, dropped) = world.StreamAround(place);
        if (dropped.Length > 0) Log.Say(Topic.Drop, string.Join(' ', dropped.Select(id => $"{id:X4}")));
        if (loaded.Length > 0) Log.Say(Topic.Load, string.Join(' ', loaded.Select(id => $"{id:X4}")));
    }
}
