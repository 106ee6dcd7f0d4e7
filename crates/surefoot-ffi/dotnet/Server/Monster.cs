using Surefoot;

/// <summary>It waits until it sees the player, chases and strikes, and goes home when an order fails.</summary>
sealed class Monster(string name, World world, Body body, Player player, Link client)
{
    const float Sight = 20, Reach = 1.5f, Leash = 25, Patience = 2;

    enum Mood { Waiting, Chasing, Striking, GoingHome, Dead }

    public string Name => name;
    public Body Body => body;
    readonly Position home = world.Read(body).Position;
    Mood mood;
    Position shown;
    ushort stamp;

    public void Tick()
    {
        var state = world.Read(body);
        if (!state.Status.HasFlag(BodyStatus.InWorld)) return;
        if (mood == Mood.Waiting && SeesPlayer())
        {
            Log.Say(Topic.See, $"{name} sees the player");
            Go(Mood.Chasing);
        }
        if (shown.OffsetTo(state.Position).Length() < 0.5f) return;
        shown = state.Position;
        client.Send(state.AsUpdate(new() { Position = ++stamp }));
    }

    public void Handle(Event happened)
    {
        switch (mood, happened.Kind)
        {
            case (Mood.Chasing, EventKind.OrderDone):
                mood = Mood.Striking;
                world.Send(body, Command.Play(Content.Attack));
                break;
            // The mask lets only an attack's hook through. Until it comes, the player can still step away.
            case (Mood.Striking, EventKind.Hook) when world.CylinderDistance(body, player.Body) < Reach:
                player.Hurt(Topic.Strike, 5, $"{name} strikes");
                break;
            case (Mood.Striking, EventKind.ActionDone):
                Go(Mood.Chasing);
                break;
            case (Mood.Chasing, EventKind.OrderFailed):
                var why = (Refusal)happened.Code;
                Log.Say(why == Refusal.NoProgress ? Topic.Stuck : Topic.Outrun, $"{name} gives up: {why}");
                Go(Mood.GoingHome);
                break;
            case (Mood.GoingHome, EventKind.OrderDone):
                mood = Mood.Waiting;
                Log.Say(Topic.Home, $"{name} is home");
                break;
            case (Mood.GoingHome, EventKind.OrderFailed):
                mood = Mood.Waiting;
                world.TrySend(body, Command.Teleport(home));
                break;
        }
    }

    public void Die()
    {
        mood = Mood.Dead;
        world.Send(body, Command.StopAll());
        world.Send(body, Command.Play(MotionCommand.Dead));
        Log.Say(Topic.Kill, $"{name} is hit, and dies");
    }

    /// <summary>All its travel starts here. An order goes straight, so at a wall its patience runs out.</summary>
    void Go(Mood next)
    {
        mood = next;
        var run = new Order { RunThreshold = 1 };
        var order = next == Mood.Chasing
            ? Command.MoveTo(player.Body, run with { FailDistance = Leash })
            : Command.MoveTo(home, run);
        world.Send(body, order.WithPatience(Patience));
    }

    bool SeesPlayer() =>
        world.CylinderDistance(body, player.Body) < Sight
        && !world.SweepSphere(0.1f, world.HeadOf(body), world.HeadOf(player.Body), ignoresCreatures: true).Found;
}
