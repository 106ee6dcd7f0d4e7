using System.Numerics;
using Surefoot;

/// <summary>It waits until it sees the player, chases and strikes, and goes home if outrun or shut out.</summary>
sealed class Monster(string name, World world, Navigator navigator, Body body, Player player, Link client) : IDisposable
{
    const float Sight = 20, Reach = 1.5f, Leash = 25;

    enum Mood { Waiting, Chasing, Striking, GoingHome, Dead }

    public string Name => name;
    readonly Position home = world.Read(body).Position;
    Mood mood;
    Follower? follower;
    Position setOutFrom, shown;
    bool hasGoneRound;
    ushort stamp;

    public void Dispose() => follower?.Dispose();

    public void Tick()
    {
        var state = world.Read(body);
        if (!state.Status.HasFlag(BodyStatus.InWorld)) return;
        if (mood == Mood.Waiting && SeesPlayer())
        {
            Log.Say(Topic.See, $"{name} sees the player");
            Go(Mood.Chasing);
        }
        hasGoneRound |= mood == Mood.Chasing && IsGoingRound(state);
        if (follower is not null) Travel(follower.Steer(world));
        if (shown.OffsetTo(state.Position).Length() < 0.5f) return;
        shown = state.Position;
        client.Send(state.AsUpdate(new() { Position = ++stamp }));
    }

    public void Handle(Event happened)
    {
        if (mood != Mood.Striking) return;
        // The mask lets only an attack's hook through. Until it comes, the player can still step away.
        if (happened.Kind == EventKind.Hook && world.CylinderDistance(body, player.Body) < Reach)
            player.Hurt(Topic.Strike, 5, $"{name} strikes");
        if (happened.Kind == EventKind.ActionDone) Go(Mood.Chasing);
    }

    public void Die()
    {
        Go(Mood.Dead);
        world.Send(body, Command.Play(MotionCommand.Dead));
        Log.Say(Topic.Kill, $"{name} is hit, and dies");
    }

    /// <summary>All its travel starts and ends here. A follower gives the orders that take it round walls.</summary>
    void Go(Mood next)
    {
        follower?.Dispose();
        world.Send(body, Command.StopAll());
        var options = new RouteOptions { OpensDoors = false };
        (mood, setOutFrom, hasGoneRound) = (next, world.Read(body).Position, false);
        follower = next switch
        {
            Mood.Chasing => navigator.Follow(body, player.Body, Controls.Orders, options),
            Mood.GoingHome => navigator.Follow(body, home, Controls.Orders, options),
            _ => null,
        };
    }

    void Travel(FollowerState progress)
    {
        switch (mood, progress.Status)
        {
            case (Mood.Chasing, FollowerStatus.Arrived):
                if (hasGoneRound) Log.Say(Topic.Corner, $"{name} comes round a corner");
                Go(Mood.Striking);
                world.Send(body, Command.Play(Content.Attack));
                break;
            case (Mood.Chasing, FollowerStatus.GaveUp):
                Log.Say(Topic.Stuck, $"{name} gives up: {progress.Reason}");
                Go(Mood.GoingHome);
                break;
            case (Mood.Chasing, _) when setOutFrom.OffsetTo(world.Read(body).Position).Length() > Leash:
                Log.Say(Topic.Outrun, $"{name} is outrun");
                Go(Mood.GoingHome);
                break;
            case (Mood.GoingHome, FollowerStatus.Arrived):
                Log.Say(Topic.Home, $"{name} is home");
                Go(Mood.Waiting);
                break;
            case (Mood.GoingHome, FollowerStatus.GaveUp):
                Go(Mood.Waiting);
                world.TrySend(body, Command.Teleport(home));
                break;
        }
    }

    bool SeesPlayer() =>
        world.CylinderDistance(body, player.Body) < Sight
        && !world.SweepSphere(0.1f, world.HeadOf(body), world.HeadOf(player.Body), ignoresCreatures: true).Found;

    /// <summary>A plain order may get round a corner, by scraping along the wall, but faces its target.</summary>
    bool IsGoingRound(BodyState state)
    {
        var facing = Vector3.Transform(Vector3.UnitY, state.Position.Rotation);
        var toPlayer = Vector3.Normalize(state.Position.OffsetTo(world.Read(player.Body).Position));
        return Vector3.Dot(facing, state.AchievedVelocity) > 3 && Vector3.Dot(facing, toPlayer) < 0.5f && !SeesPlayer();
    }
}
