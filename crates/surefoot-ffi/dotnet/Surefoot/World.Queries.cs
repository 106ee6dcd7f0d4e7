using System.Runtime.CompilerServices;
using static Surefoot.Native;

namespace Surefoot;

public sealed partial class World
{
    Answer Ask(QueryKind kind, Body body = default, float value = 0, Position from = default, Position to = default)
    {
        var query = new Query((uint)Unsafe.SizeOf<Query>(), kind, body, value, from, to);
        return Get(sf_world_query(handle, query, out var answer, (nuint)Unsafe.SizeOf<Answer>()), answer);
    }

    /// <summary>Sweeps a sphere in a straight line until it first touches something.</summary>
    public Answer SweepSphere(float radius, Position from, Position to, Body ignore = default, bool hitsCreatures = true) =>
        Ask(hitsCreatures ? QueryKind.Sphere : QueryKind.Sight, ignore, radius, from, to);

    /// <summary>Sweeps a body from where it is, stepping and sliding as it would, without moving it.</summary>
    public Answer SweepBody(Body body, Position to) => Ask(QueryKind.Body, body, to: to);

    /// <summary>Where the camera ends up between its pivot and the eye position wanted.</summary>
    public Position SweepCamera(Body player, Position pivot, Position eye) =>
        Ask(QueryKind.Camera, player, from: pivot, to: eye).Position;

    /// <summary>The first surface within a depth under a point.</summary>
    public Answer? FloorUnder(Position point, float depth) =>
        Ask(QueryKind.Floor, value: depth, from: point) is { Found: true } floor ? floor : null;

    /// <summary>The point, with the cell that holds it.</summary>
    public Position? FindCell(Position point) => Ask(QueryKind.Cell, from: point) is { Found: true } at ? at.Position : null;

    /// <summary>The bodies whose origins are within a distance of a point.</summary>
    public Body[] BodiesWithin(Position centre, float radius) =>
        All<Body>((into, capacity, out count) => Alive(sf_world_bodies_within(handle, centre, radius, into, capacity, out count)));
}
