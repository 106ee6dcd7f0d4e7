using System.Numerics;
using System.Runtime.CompilerServices;

namespace Surefoot;

/// <summary>The server's word on one object. Movement and holding come only as bytes.</summary>
public readonly struct Update
{
    readonly uint size, kind, id, code;
    readonly ushort instance, stamp;
    ushort Teleport { get; init; }
    ushort ForcePosition { get; init; }
    Position At { get; init; }
    Vector3 Velocity { get; init; }
    Vector3 Omega { get; init; }

    Update(uint kind, uint id, ushort instance, ushort stamp = 0, uint code = 0)
    {
        size = (uint)Unsafe.SizeOf<Update>();
        (this.kind, this.id, this.code, this.instance, this.stamp) = (kind, id, code, instance, stamp);
    }

    public static Update Position(
        uint id, ushort instance, ushort stamp, Position at, bool contact = true, ushort teleport = 0, ushort forcePosition = 0) =>
        new(1, id, instance, stamp, contact ? 1u : 0) { At = at, Teleport = teleport, ForcePosition = forcePosition };
    public static Update Vector(uint id, ushort instance, ushort stamp, Vector3 velocity, Vector3 omega = default) =>
        new(2, id, instance, stamp) { Velocity = velocity, Omega = omega };
    public static Update State(uint id, ushort instance, ushort stamp, uint flags) => new(3, id, instance, stamp, flags);
    public static Update Pickup(uint id, ushort instance, ushort stamp) => new(4, id, instance, stamp);
    public static Update Delete(uint id, ushort instance) => new(5, id, instance);
}
