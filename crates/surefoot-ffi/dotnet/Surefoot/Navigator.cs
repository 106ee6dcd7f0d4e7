using static Surefoot.Native;

namespace Surefoot;

/// <summary>
/// Finds routes for the bodies of one shape, whatever their skills. It bakes a block when a route first needs it, and
/// forgets it once the world has dropped it. Calls to it, and to its followers, take turns.
/// </summary>
public sealed class Navigator : IDisposable
{
    readonly Handle handle;

    /// <summary>For all bodies with this one's shape and scale.</summary>
    public Navigator(World world, Body body) =>
        handle = new(sf_navigator_create(world.Handle, body, out var number).Gave(number), nameof(Navigator));

    /// <summary>Gives it up. Its followers go on working.</summary>
    public void Dispose() => handle.Dispose();

    /// <summary>
    /// Seeks a route for a body from where it stands. To find none is no failure. It keeps to the loaded blocks, jumps
    /// only where no walk leads, and does not see creatures. The goal may be up to 2 m over its floor.
    /// </summary>
    public Route FindRoute(World world, Body body, Position to, RouteOptions? options = null)
    {
        RawRoute raw = default;
        // Each try is a search, so the first has room for nearly any route.
        var legs = All<Leg>((into, out count) =>
            sf_navigator_route(handle, world.Handle, body, to, options ?? new(), out raw, into, out count), guess: 128);
        return new(raw, legs);
    }

    /// <summary>A follower that takes a body to a place.</summary>
    public Follower Follow(Body body, Position to, Controls controls, RouteOptions? options = null) =>
        new(sf_follower_create(handle, body, default, to, controls, options ?? new(), out var number).Gave(number));

    /// <summary>A follower that takes a body to another, wherever that goes.</summary>
    public Follower Follow(Body body, Body to, Controls controls, RouteOptions? options = null) => to == default
        ? throw new ArgumentException("The follower needs a body to go to.", nameof(to))
        : new(sf_follower_create(handle, body, to, default, controls, options ?? new(), out var number).Gave(number));

    /// <summary>
    /// Adds a way from one place to another that the host carries out, and gives its number, counting from 0. It is
    /// used while the blocks of both ends are loaded.
    /// </summary>
    public uint AddPortal(Position entry, Position exit) =>
        sf_navigator_add_portal(handle, entry, exit, out var portal).Gave(portal);

    /// <summary>Replaces the places to avoid. A block in which they have changed is baked again.</summary>
    public void SetAvoided(params AvoidedPlace[] places) => sf_navigator_set_avoided(handle, places).Check();

    /// <summary>Forgets a block, so that it is baked again: for when a solid body there has come or gone.</summary>
    public void Forget(ushort block) => sf_navigator_forget(handle, block).Check();

    /// <summary>Begins a bake of a block as it is now, or gives null if it is not loaded or is baked already.</summary>
    public Baker? BeginBake(World world, ushort block) =>
        sf_baker_create(handle, world.Handle, block, out var number).Gave(number) == 0 ? null : new(number);

    /// <summary>
    /// Takes a copy of a bake, finished or not. One for another shape, or from before its block was forgotten or what
    /// is avoided there changed, is ignored.
    /// </summary>
    public void Insert(Baker baker) => sf_navigator_insert(handle, baker.Handle).Check();
}
