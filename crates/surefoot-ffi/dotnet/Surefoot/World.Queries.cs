using static Surefoot.Native;

namespace Surefoot;

partial class World
{
    Answer Ask(in RawQuery query) => sf_world_query(handle, query, out var answer).Gave(answer);

    /// <summary>Sweeps a sphere in a straight line until it touches anything but the body to ignore.</summary>
    public Answer SweepSphere(float radius, Position from, Position to, Body ignore = default, bool ignoresCreatures = false) =>
        Ask(new() { Kind = RawQueryKind.Sphere, Radius = radius, From = from, To = to, Body = ignore, IgnoresCreatures = ignoresCreatures });

    /// <summary>Sweeps a body from where it is, stepping and sliding as it would, without moving it.</summary>
    public Answer SweepBody(Body body, Position to) => Ask(new() { Kind = RawQueryKind.Body, Body = body, To = to });

    /// <summary>Where a player's camera ends up between its pivot and the eye position wanted.</summary>
    public Position SweepCamera(Body player, Position pivot, Position eye) =>
        Ask(new() { Kind = RawQueryKind.Camera, Body = player, From = pivot, To = eye }).Position;

    /// <summary>The first surface within a depth under a point, if any.</summary>
    public Answer? FloorUnder(Position point, float depth) =>
        Ask(new() { Kind = RawQueryKind.Floor, From = point, Depth = depth }) is { Found: true } floor ? floor : null;

    /// <summary>The point, with the loaded cell that holds it, if any.</summary>
    public Position? FindCell(Position point) =>
        Ask(new() { Kind = RawQueryKind.Cell, From = point }) is { Found: true } found ? found.Position : null;

    /// <summary>The bodies whose origins are within a distance of a point.</summary>
    public Body[] BodiesWithin(Position centre, float radius) =>
        All<Body>((into, out count) => sf_world_bodies_within(handle, centre, radius, into, out count));
}
