using Surefoot;

static class Extensions
{
    /// <summary>
    /// Keeps the 3 × 3 blocks round a place loaded, and no others. A body in a dropped block waits until that returns.
    /// A busy server would read them on another thread, with <see cref="Assets.ReadBlock"/>.
    /// </summary>
    public static (ushort[] Loaded, ushort[] Dropped) StreamAround(this World world, Position place)
    {
        var (before, centre) = (world.Blocks(), place.Block);
        bool IsFar(ushort id) => Math.Abs((id >> 8) - (centre >> 8)) > 1 || Math.Abs((byte)id - (byte)centre) > 1;
        var far = Array.FindAll(before, IsFar);
        foreach (var id in far) world.DropBlock(id);
        world.LoadAround(centre, radius: 1);
        return ([.. world.Blocks().Except(before)], far);
    }

    /// <summary>Where a body looks and shoots from, and where others aim.</summary>
    public static Position HeadOf(this World world, Body body)
    {
        var feet = world.Read(body).Position;
        return feet with { Origin = feet.Origin with { Z = feet.Origin.Z + 0.75f * world.Measure(body).Height } };
    }

    /// <summary>Tells a client where a body is. The client drops it unless the position stamp has advanced.</summary>
    public static Update AsUpdate(this BodyState body, Stamps stamps) => new()
    {
        Kind = UpdateKind.Position, ObjectId = body.ObjectId, Stamps = stamps,
        Position = body.Position, Contact = body.Status.HasFlag(BodyStatus.InContact),
    };
}
