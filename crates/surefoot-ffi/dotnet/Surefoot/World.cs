using static Surefoot.Native;

namespace Surefoot;

/// <summary>
/// Bodies, a clock and the landblocks that are loaded. Calls that only read it run in parallel, and one that changes
/// it has it alone. A failure throws <see cref="SurefootException"/>.
/// </summary>
public sealed partial class World : IDisposable
{
    readonly Handle handle;

    internal Handle Handle => handle;

    World(ulong number) => handle = new(number, nameof(World));

    /// <summary>An empty world. It needs no assets if the host builds all the geometry.</summary>
    public World(Assets? assets = null) : this(sf_world_create(assets?.Handle, out var number).Gave(number)) { }

    /// <summary>Frees the world. Call <see cref="FinishRecording"/> first to hear of a write that failed.</summary>
    public void Dispose() => handle.Dispose();

    RawWorldState State => sf_world_read(handle, out var state).Gave(state);

    /// <summary>Its clock, in seconds from 0.</summary>
    public double Time => State.Time;

    /// <summary>Steps every body by exactly this long, as a server does. Step at 30 Hz or slower.</summary>
    public void Step(double seconds) => sf_world_step(handle, seconds).Check();

    /// <summary>Lets a frame's time pass, and ticks when the retail client would. It gives whether it did.</summary>
    public bool Advance(double seconds) => sf_world_advance(handle, seconds, out var ticked).Gave(ticked) != 0;

    /// <summary>
    /// Takes as many of the oldest events as fit, and gives the part that was filled. If over 65,536 are left waiting
    /// when the world ticks, they are dropped.
    /// </summary>
    public SpanOfEvent TakeEvents(SpanOfEvent into) => sf_world_take_events(handle, into, out var count).Filled(into, count);

    /// <summary>Chooses the events that are kept from now on. At first all are.</summary>
    public void SetEventMask(EventMask heard) => sf_world_set_event_mask(handle, heard).Check();

    /// <summary>Lets <see cref="Step"/> use up to this many threads. The results are the same at any count.</summary>
    public void SetThreads(int threads)
    {
        if (threads < 0) throw new ArgumentOutOfRangeException(nameof(threads), threads, "It must not be negative.");
        sf_world_set_threads(handle, (uint)threads).Check();
    }

    /// <summary>A constant of the physics by its name, such as "gravity". The error for an unknown name lists them all.</summary>
    public double GetRule(string name) => sf_world_rule(handle, name, out var value).Gave(value);

    /// <summary>Changes a constant of the physics from now on.</summary>
    public void SetRule(string name, double value) => sf_world_set_rule(handle, name, value).Check();

    /// <summary>A hash of the whole state. For one version of the library, it is the same on every platform.</summary>
    public ulong Hash() => sf_world_hash(handle, out var hash).Gave(hash);

    /// <summary>A copy of the state that shares the geometry, with no recording or referees, and no events or reports waiting.</summary>
    public World Fork() => new(sf_world_fork(handle, out var number).Gave(number));

    /// <summary>A snapshot, as JSON in UTF-8.</summary>
    public byte[] Save() => All<byte>((into, out count) => sf_world_save(handle, into, out count));

    /// <summary>A world from a snapshot, and the same assets that it was saved with.</summary>
    public static World Restore(ReadOnlySpanOfByte snapshot, Assets? assets = null) =>
        new(sf_world_restore(assets?.Handle, snapshot, out var number).Gave(number));
}
