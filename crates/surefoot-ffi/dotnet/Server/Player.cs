using Surefoot;

/// <summary>The server's side of a player. Its body gets no keys: the referee moves it as reports come.</summary>
sealed class Player
{
    /// <summary>The hardest landing that does not hurt, in m/s.</summary>
    const float SafeLanding = 15.75f;

    public readonly Body Body;
    readonly World world;
    readonly Link client;
    readonly Relay relay = new(Content.Player.ObjectId, default, Content.Skills.RunRate);
    int health = 100;

    public Player(World world, Body body, Link client)
    {
        (this.world, Body, this.client) = (world, body, client);
        world.Send(body, Command.SetSkills(Content.Skills));
        world.StartReferee(body, relay.Stamps, Clock.Now);
    }

    public void Hear(Report report)
    {
        var judged = world.Judge(Body, report, Clock.Now);
        if (judged.Verdict == Verdict.Honest)
        {
            // Its own client needs these too: one that hears no position slows to a halt.
            foreach (var update in relay.Pass(report)) client.Send(update);
            if (judged.HasLanded && -judged.LandingVelocity.Z is > SafeLanding and var speed)
                Hurt(Topic.Fall, (int)(5 * (speed - SafeLanding)), $"the player lands at {speed:F1} m/s");
        }
        else if (judged.Verdict != Verdict.Unknown)
        {
            Log.Say(Topic.Cheat, $"the verdict is {judged.Verdict}, so the player is put back");
            // A teleport would also shake off the monsters that are after it.
            world.Send(Body, Command.Place(judged.Position));
            Overrule(relay.Stamps with { ForcePosition = (ushort)(relay.Stamps.ForcePosition + 1) });
        }
    }

    public void Hurt(Topic topic, int damage, string cause) => Log.Say(topic, $"{cause}: health {health -= damage}");

    public void Teleport(Position to)
    {
        world.Send(Body, Command.Teleport(to));
        Overrule(relay.Stamps with { Teleport = (ushort)(relay.Stamps.Teleport + 1) });
        Log.Say(Topic.Portal, $"the player comes out in cell {to.Cell:X8}");
    }

    // By the new stamps, the new referee knows the reports that were already on their way, and calls them unknown.
    void Overrule(Stamps stamps)
    {
        relay.Stamps = stamps with { Position = (ushort)(stamps.Position + 1) };
        world.StartReferee(Body, relay.Stamps, Clock.Now);
        client.Send(world.Read(Body).AsUpdate(relay.Stamps));
    }
}
