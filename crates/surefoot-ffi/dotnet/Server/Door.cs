using Surefoot;

/// <summary>A hook in its animation makes it ethereal or solid, on the server and on the client alike.</summary>
sealed class Door(World world, Body body, Link client)
{
    const double OpenSeconds = 1.5;

    public Body Body => body;
    double? shutsAt;
    ushort stamp;

    public void OpenFor(Body user)
    {
        if (shutsAt is not null || world.CylinderDistance(user, body) > 3) return;
        var swing = world.TimeMotion(body, MotionCommand.On)!.Seconds;
        shutsAt = Clock.Now + swing + OpenSeconds;
        Play(MotionCommand.On);
    }

    public void Tick()
    {
        if (shutsAt is null || Clock.Now < shutsAt) return;
        if (world.Read(body).Flags.HasFlag(StateFlags.Ethereal))
            Log.Say(Topic.Door, "the door has stood open, and swings shut");
        shutsAt = null;
        Play(MotionCommand.Off);
    }

    void Play(MotionCommand motion)
    {
        world.Send(body, Command.Play(motion));
        client.Send(new Update
        {
            Kind = UpdateKind.Movement, ObjectId = world.Read(body).ObjectId, Stamps = new() { Movement = ++stamp },
            Movement = new() { Kind = MovementKind.State, Motion = new() { Forward = new() { Command = motion } } },
        });
    }
}
