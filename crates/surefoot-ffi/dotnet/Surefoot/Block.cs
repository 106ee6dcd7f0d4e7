using System.Numerics;
using static Surefoot.Native;

namespace Surefoot;

/// <summary>The geometry of a landblock, which any number of worlds may share.</summary>
public sealed class Block : IDisposable
{
    internal readonly Handle Handle;

    internal Block(ulong number) => Handle = new(number, nameof(Block));

    /// <summary>Builds a block of the host's own geometry.</summary>
    public Block(BlockDef def) : this(Create(def)) { }

    /// <summary>Gives it up. The worlds that have loaded it keep it.</summary>
    public void Dispose() => Handle.Dispose();

    static unsafe ulong Create(BlockDef def)
    {
        using var pins = new Pins();
        var heights = pins.Add(def.Heights);
        var rooms = pins.Add(def.Rooms.Select(room => room.Pin(pins)));
        var fixtures = pins.Add(def.Fixtures.Select(fixture => fixture.Pin(pins)));
        var raw = new RawBlockDef
        {
            Id = def.Id, Heights = heights.Address, HeightCount = heights.Count,
            Rooms = rooms.Address, RoomSize = (nuint)sizeof(RawRoom), RoomCount = rooms.Count,
            Fixtures = fixtures.Address, FixtureSize = (nuint)sizeof(RawFixture), FixtureCount = fixtures.Count,
        };
        return sf_block_create(raw, out var number).Gave(number);
    }
}

/// <summary>A landblock of the host's own geometry.</summary>
public sealed class BlockDef
{
    /// <summary>The high half of its cell ids.</summary>
    public required ushort Id { get; init; }
    /// <summary>None, or 81 heights of the ground 24 m apart, at <c>[9 * east + north]</c>.</summary>
    public IReadOnlyList<float> Heights { get; init; } = [];
    /// <summary>Its interior cells.</summary>
    public IReadOnlyList<Room> Rooms { get; init; } = [];
    /// <summary>Its buildings and fixed objects.</summary>
    public IReadOnlyList<Fixture> Fixtures { get; init; } = [];
}

/// <summary>A convex interior cell, in the landblock's axes.</summary>
public sealed class Room
{
    /// <summary>The low half of its cell id, from 0x100.</summary>
    public required ushort Index { get; init; }
    /// <summary>The planes that bound its space, facing in.</summary>
    public required IReadOnlyList<Plane> Planes { get; init; }
    /// <summary>Its floors and walls: three corners for each triangle, anticlockwise from the open side.</summary>
    public IReadOnlyList<Vector3> Corners { get; init; } = [];
    /// <summary>A body passes only into the rooms that these name.</summary>
    public IReadOnlyList<Portal> Portals { get; init; } = [];
    /// <summary>The game's id of the object whose barrier guards it, or 0.</summary>
    public uint Keeper { get; init; }

    internal RawRoom Pin(Pins pins)
    {
        var (planes, corners, portals) = (pins.Add(Planes), pins.Add(Corners), pins.Add(Portals));
        return new()
        {
            Index = Index, Keeper = Keeper,
            Planes = planes.Address, PlaneCount = planes.Count,
            Corners = corners.Address, CornerCount = corners.Count,
            Portals = portals.Address, PortalCount = portals.Count,
        };
    }
}

/// <summary>Something that never moves. With entrances it is a building, of which a land cell may have one.</summary>
public sealed class Fixture
{
    /// <summary>Its shape.</summary>
    public required Model Model { get; init; }
    /// <summary>In the landblock's axes.</summary>
    public Frame Frame { get; init; }
    /// <summary>The index of the room that it is in, or 0 for the outdoors.</summary>
    public ushort Room { get; init; }
    /// <summary>The ways into it from outdoors.</summary>
    public IReadOnlyList<Entrance> Entrances { get; init; } = [];

    internal RawFixture Pin(Pins pins)
    {
        var (address, count) = pins.Add(Entrances);
        return new() { Model = pins.Add(Model), Frame = Frame, Room = Room, Entrances = address, EntranceCount = count };
    }
}
