using System.Buffers;
using System.Numerics;
using static Surefoot.Native;

namespace Surefoot;

/// <summary>An opening, whose plane faces into its room. It leads to the index of a room, or with 0 outdoors.</summary>
public readonly record struct Portal(Plane Plane, ushort LeadsTo);

/// <summary>
/// A convex interior cell, with an index from 0x100. Its planes face in. Its floors and walls are triangles, each of
/// three corners anticlockwise from the open side.
/// </summary>
public sealed record Room(
    ushort Index, ReadOnlyMemory<Plane> Planes, ReadOnlyMemory<Vector3> Corners, ReadOnlyMemory<Portal> Portals = default);

readonly record struct RawList(nint Items, nint Count);

readonly record struct RawRoom(ushort Index, RawList Planes, RawList Corners, RawList Portals);

readonly record struct RawBlock(uint Size, ushort Block, nint Heights, RawList Corners, RawList Rooms);

public sealed partial class World
{
    /// <summary>Loads whichever blocks within a radius of one are not loaded yet. A radius of 1 is 3 × 3.</summary>
    public void LoadAround(ushort block, byte radius) => Do(sf_world_load_around(handle, block, radius));

    /// <summary>Drops a block, if it is loaded. The bodies in it are lost until it returns.</summary>
    public void DropBlock(ushort block) => Do(sf_world_drop_block(handle, block));

    /// <summary>Loads a block of the host's own: 81 heights at [9 * east + north], triangles outdoors, and rooms.</summary>
    public unsafe void BuildBlock(
        ushort block, ReadOnlyMemory<float> heights = default, ReadOnlyMemory<Vector3> corners = default, IEnumerable<Room>? rooms = null)
    {
        if (heights.Length is not (0 or 81)) throw new ArgumentException("a block has 81 heights, or none", nameof(heights));
        var pins = new List<MemoryHandle>();
        RawList Pin<T>(ReadOnlyMemory<T> items)
        {
            if (items.IsEmpty) return default;
            pins.Add(items.Pin());
            return new((nint)pins[^1].Pointer, items.Length);
        }
        try
        {
            var raw = (rooms ?? []).Select(room => new RawRoom(room.Index, Pin(room.Planes), Pin(room.Corners), Pin(room.Portals)));
            var def = new RawBlock((uint)sizeof(RawBlock), block, Pin(heights).Items, Pin(corners), Pin<RawRoom>(raw.ToArray()));
            Do(sf_world_build_block(handle, def));
        }
        finally
        {
            pins.ForEach(pin => pin.Dispose());
        }
    }
}
