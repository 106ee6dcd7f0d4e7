using static Surefoot.Native;

namespace Surefoot;

/// <summary>
/// Takes one body to a target: it plans, steers, jumps, goes round what is in the way, and plans again. Call
/// <see cref="Steer"/> or <see cref="Update"/> once before each step or advance.
/// </summary>
public sealed class Follower : IDisposable
{
    readonly Handle handle;

    internal Follower(ulong number) => handle = new(number, nameof(Follower));

    /// <summary>Works out the body's next command, if it needs one, and gives it to the body.</summary>
    public FollowerState Steer(World world)
    {
        Command given = default;
        return sf_follower_update(handle, world.Handle, 1, out var state, ref given).Gave(state);
    }

    /// <summary>Works out the body's next command, if it needs one, for the host to send. It only reads the world.</summary>
    public FollowerState Update(World world, out Command? command)
    {
        Command wanted = default;
        sf_follower_update(handle, world.Handle, 0, out var state, ref wanted).Check();
        command = wanted.Kind == 0 ? null : wanted;
        return state;
    }

    /// <summary>The legs that it has yet to travel.</summary>
    public Leg[] Legs() => All<Leg>((into, out count) => sf_follower_legs(handle, into, out count));

    /// <summary>Gives it up. That does not stop the body.</summary>
    public void Dispose() => handle.Dispose();
}
