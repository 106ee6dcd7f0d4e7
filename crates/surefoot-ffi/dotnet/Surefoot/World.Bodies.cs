using static Surefoot.Native;

namespace Surefoot;

partial class World
{
    static Body? IfAny(Body body) => body == default ? null : body;

    /// <summary>
    /// Makes a body from the Setup that it names, in place of any with its object id. In a block that is not loaded,
    /// it is lost until that is.
    /// </summary>
    public Body Spawn(in BodyDef def) => sf_body_spawn(handle, def, out var body).Gave(body);

    /// <summary>Makes a body that has a model of the host's own, and no Setup.</summary>
    public Body Spawn(in BodyDef def, Model model)
    {
        using var pins = new Pins();
        return Spawn(def with { Model = pins.Add(model) });
    }

    /// <summary>Spawns a body from its Setup, or gives false if there is no room or the world has a newer instance of it.</summary>
    public bool TrySpawn(in BodyDef def, out Body body) =>
        sf_body_spawn(handle, def, out body) is var status && status is not (Status.NoRoom or Status.Refused) && status.Gave(true);

    /// <summary>The same for a body that has a model of the host's own.</summary>
    public bool TrySpawn(in BodyDef def, Model model, out Body body)
    {
        using var pins = new Pins();
        return TrySpawn(def with { Model = pins.Add(model) }, out body);
    }

    /// <summary>Removes a body. Its handle is stale from now on.</summary>
    public void Remove(Body body) => sf_body_remove(handle, body).Check();

    /// <summary>The body of a game object, if it has one.</summary>
    public Body? Find(uint objectId) => IfAny(sf_body_find(handle, objectId, out var body).Gave(body));

    /// <summary>Every body, in the order they are stepped.</summary>
    public Body[] Bodies() => All<Body>((into, out count) => sf_world_bodies(handle, into, out count));

    /// <summary>Lists every body into a span, which must have room for them, and gives the part that was filled.</summary>
    public SpanOfBody Bodies(SpanOfBody into) => sf_world_bodies(handle, into, out var count).Filled(into, count);

    /// <summary>Gives a command, which acts at once. It is false if the game refuses it, as it does a jump in the air.</summary>
    public bool Send(Body body, in Command command) => Send(body, command, out _);

    /// <summary>Gives a command, and says why if the game refuses it and has a number for the reason.</summary>
    public bool Send(Body body, in Command command, out Refusal refusal)
    {
        var status = sf_body_command(handle, body, command);
        refusal = status == Status.Refused ? sf_last_refusal() : Refusal.None;
        return status != Status.Refused && status.Gave(true);
    }

    /// <summary>Gives a command, and says so instead of throwing if it is refused, finds no room or names a stale body.</summary>
    public Status TrySend(Body body, in Command command) =>
        sf_body_command(handle, body, command) is var status && status is Status.Refused or Status.NoRoom or Status.StaleHandle ? status : status.Gave(status);

    /// <summary>Reads a body, or gives false if its handle is stale.</summary>
    public bool TryRead(Body body, out BodyState state)
    {
        state = TryRead([body], [default])[0];
        return state.Body != default;
    }

    /// <summary>Reads each of many bodies in one call. A stale one gives the default state, whose body is none.</summary>
#if NET
    public Span<BodyState> TryRead(scoped ReadOnlySpan<Body> bodies, Span<BodyState> into) =>
#else
    public BodyState[] TryRead(Body[] bodies, BodyState[] into) =>
#endif
        sf_bodies_try_read(handle, bodies, into).Filled(into, (nuint)bodies.Length);

    /// <summary>A body as it is now.</summary>
    public BodyState Read(Body body) => Read([body], [default])[0];

    /// <summary>Reads each of many bodies in one call, and gives the part that was filled.</summary>
#if NET
    public Span<BodyState> Read(scoped ReadOnlySpan<Body> bodies, Span<BodyState> into) =>
#else
    public BodyState[] Read(Body[] bodies, BodyState[] into) =>
#endif
        sf_bodies_read(handle, bodies, into).Filled(into, (nuint)bodies.Length);

    /// <summary>What a body is playing. It is the default if the body has no motion table.</summary>
    public Motion ReadMotion(Body body) => sf_body_motion(handle, body, out var motion).Gave(motion);

    /// <summary>Whether a body hangs on a level floor that is not there, as one wedged in the air can. A teleport frees it.</summary>
    public bool IsOnInventedFloor(Body body) => sf_body_on_invented_floor(handle, body, out var hangs).Gave(hangs) != 0;

    /// <summary>The frame of each part of a body, in the body's axes. To draw one, multiply its origin by the body's scale.</summary>
    public Frame[] ReadPose(Body body) => All<Frame>((into, out count) => sf_body_pose(handle, body, into, out count), guess: 64);

    /// <summary>Reads a pose, blended between the frames of its animation, to draw at the body's blended position.</summary>
    public SpanOfFrame ReadBlendedPose(Body body, SpanOfFrame into) => sf_body_blended_pose(handle, body, into, out var count).Filled(into, count);

    /// <summary>Reads a pose into a span, which must have room for it, and gives the part that was filled.</summary>
    public SpanOfFrame ReadPose(Body body, SpanOfFrame into) => sf_body_pose(handle, body, into, out var count).Filled(into, count);
}
