using System.Runtime.CompilerServices;
using static Surefoot.Native;

namespace Surefoot;

/// <summary>Bodies, a clock and the loaded landblocks. Calls from several threads take turns.</summary>
public sealed partial class World : IDisposable
{
    readonly ulong handle;

    /// <summary>An empty world. It needs no assets if the host builds all the geometry.</summary>
    public World(Assets? assets = null)
    {
        sf_world_create(assets?.Handle ?? 0, out handle).Check();
        GC.KeepAlive(assets);
    }

    World(ulong handle) => this.handle = handle;

    ~World()
    {
        if (handle != 0) sf_world_destroy(handle);
    }

    /// <summary>Frees the world. Call FinishRecording first to hear of a write that failed.</summary>
    public void Dispose()
    {
        GC.SuppressFinalize(this);
        sf_world_destroy(handle);
    }

    /// <summary>Follows every native call, which also keeps the finalizer from running during it.</summary>
    Status Alive(Status status)
    {
        GC.KeepAlive(this);
        return status;
    }

    void Do(Status status) => Alive(status).Check();

    T Get<T>(Status status, in T result)
    {
        Do(status);
        return result;
    }

    /// <summary>A copy of the state that shares the geometry, with no recording and no events waiting.</summary>
    public World Fork() => new(Get(sf_world_fork(handle, out var fork), fork));

    /// <summary>A snapshot, as JSON.</summary>
    public byte[] Save() => All<byte>((into, capacity, out count) => Alive(sf_world_save(handle, into, capacity, out count)));

    /// <summary>A world from a snapshot, and the same assets that it was saved with.</summary>
    public static World Restore(ReadOnlySpan<byte> json, Assets? assets = null)
    {
        sf_world_restore(assets?.Handle ?? 0, json, (nuint)json.Length, out var world).Check();
        GC.KeepAlive(assets);
        return new(world);
    }

    /// <summary>A hash of the whole state, the same on every platform and in every language.</summary>
    public ulong Hash() => Get(sf_world_hash(handle, out var hash), hash);

    /// <summary>Steps every body by exactly this long, as a server does.</summary>
    public void Step(double seconds) => Do(sf_world_step(handle, seconds));

    /// <summary>Lets a frame's time pass, and steps when the retail client would.</summary>
    public void Advance(double seconds) => Do(sf_world_advance(handle, seconds));

    /// <summary>Makes a body, in place of any with its ObjectId.</summary>
    public Body Spawn(in BodyDef def) => Get(sf_body_spawn(handle, def, out var body), body);

    public void Remove(Body body) => Do(sf_body_remove(handle, body));

    /// <summary>The body of a game object.</summary>
    public Body? Find(uint objectId) => Get(sf_body_find(handle, objectId, out var body), body) == default ? null : body;

    /// <summary>Gives a command. It is false if the game refuses it, as it does a jump in the air.</summary>
    public bool Send(Body body, in Command command) => Alive(sf_body_command(handle, body, command)).Unless(Status.Refused);

    /// <summary>Every body, in the order they are stepped.</summary>
    public Body[] Bodies() => All<Body>((into, capacity, out count) => Alive(sf_world_bodies(handle, into, capacity, out count)));

    public BodyState Read(Body body)
    {
        BodyState state = default;
        Read([body], new Span<BodyState>(ref state));
        return state;
    }

    /// <summary>Reads many bodies in one call.</summary>
    public void Read(ReadOnlySpan<Body> bodies, Span<BodyState> into)
    {
        ArgumentOutOfRangeException.ThrowIfLessThan(into.Length, bodies.Length);
        Do(sf_bodies_read(handle, bodies, (nuint)bodies.Length, into, (nuint)Unsafe.SizeOf<BodyState>()));
    }

    /// <summary>Takes as many of the oldest events as fit, and gives the part that was filled. The rest wait.</summary>
    public Span<Event> TakeEvents(Span<Event> into)
    {
        Do(sf_world_take_events(handle, into, (nuint)Unsafe.SizeOf<Event>(), (nuint)into.Length, out var count));
        return into[..(int)count];
    }

    /// <summary>Names the body that this client controls. Only that body makes reports.</summary>
    public void SetLocalPlayer(Body? body) => Do(sf_world_set_local_player(handle, body ?? default));

    /// <summary>Applies a server update. It is false if that was stale, as is ordinary.</summary>
    public bool Receive(in Update update) => Alive(sf_world_receive(handle, update)).Unless(Status.Dropped);

    /// <summary>Applies a whole message from the server, from its opcode on. It is false if that was stale.</summary>
    public bool Receive(ReadOnlySpan<byte> message) =>
        Alive(sf_world_receive_bytes(handle, message, (nuint)message.Length)).Unless(Status.Dropped);

    /// <summary>The next message that the local player owes the server, numbered among the client's game actions.</summary>
    public byte[]? TakeReport(uint sequence)
    {
        var bytes = All<byte>((into, capacity, out count) => Alive(sf_world_take_report(handle, sequence, into, capacity, out count)));
        return bytes.Length == 0 ? null : bytes;
    }

    /// <summary>Sweeps a body to where its client says it is, and gives how many metres short it stopped.</summary>
    public float MoveAsReported(Body body, Position to) => Get(sf_body_move_as_reported(handle, body, to, out var by), by);

    /// <summary>Records from now on to a file, gzipped if its name ends in .gz.</summary>
    public void RecordToFile(string path) => Do(sf_record_to_file(handle, path));

    /// <summary>Keeps at least the last so many seconds in memory, for SaveRecording.</summary>
    public void RecordLast(double seconds) => Do(sf_record_keep_last(handle, seconds));

    public void SaveRecording(string path) => Do(sf_record_save(handle, path));

    /// <summary>Ends any recording, and throws for the first write that failed.</summary>
    public void FinishRecording() => Do(sf_record_finish(handle));
}
