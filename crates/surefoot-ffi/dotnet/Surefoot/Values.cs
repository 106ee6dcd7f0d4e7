// Each struct has the layout of its namesake in surefoot.h, so the order of members matters.
using System.Numerics;
using System.Runtime.CompilerServices;

namespace Surefoot;

/// <summary>A body of one world, and of that world's forks and snapshots. The default is none.</summary>
public readonly record struct Body(ulong Id);

/// <summary>A cell, and a frame in the axes of that cell's landblock. +X is east, +Y north and +Z up.</summary>
public readonly record struct Position(uint Cell, Vector3 Origin, Quaternion Rotation)
{
    public ushort Block => (ushort)(Cell >> 16);

    /// <summary>A position that faces a compass bearing, in degrees.</summary>
    public static Position At(uint cell, Vector3 origin, float heading = 0) =>
        Native.sf_position(cell, origin.X, origin.Y, origin.Z, heading);
}

public enum Kind : uint { Object, Player, Creature, Door, Container }

/// <summary>A body to spawn. Commands set the rest.</summary>
public readonly struct BodyDef()
{
    readonly uint size = (uint)Unsafe.SizeOf<BodyDef>();
    public Kind Kind { get; init; }
    /// <summary>A Setup or GfxObj id, or 0 for an upright walker of Radius and Height.</summary>
    public uint Model { get; init; }
    /// <summary>0 for the one that the Setup names.</summary>
    public uint MotionTable { get; init; }
    /// <summary>The game's id of the object, by which server updates find it.</summary>
    public uint ObjectId { get; init; }
    public float Radius { get; init; }
    public float Height { get; init; }
    public float Scale { get; init; } = 1;
    /// <summary>With none, the body starts out of the world.</summary>
    public Position Position { get; init; }
    public ushort Instance { get; init; }
}

[Flags]
public enum BodyStatus : uint
{
    None = 0, InWorld = 1, Lost = 2, InContact = 4, OnWalkable = 8, OnWater = 16, Active = 32, HasOrder = 64,
}

/// <summary>A body as it is now. Blended is where to draw it, and Flags is the game's physics state word.</summary>
public readonly record struct BodyState(
    Body Body, uint ObjectId, BodyStatus Status, uint Flags, float Heading, Position Position, Position Blended,
    Vector3 Velocity, Vector3 AchievedVelocity, Plane ContactPlane);

public enum EventKind : uint
{
    Other, HitGround, LeftGround, HitEnvironment, Collided, Struck, CollisionEnded, Lost, Returned, MoveTooLong,
    ActionDone, OrderDone, OrderFailed, Snapped, Hook,
}

/// <summary>The data of an animation's hook.</summary>
[InlineArray(10)]
public struct HookWords { uint first; }

/// <summary>Something that happened to a body. surefoot.h says which members each kind sets.</summary>
public readonly struct Event
{
    public Body Body { get; }
    public Body Other { get; }
    public EventKind Kind { get; }
    public uint Code { get; }
    public Vector3 Vector { get; }
    public HookWords Words { get; }
}

[Flags]
public enum AnswerStatus : uint { None = 0, Found = 1, Walkable = 2, LeftWorld = 4 }

/// <summary>Where a query ended, and the body and the normal that it touched, if any.</summary>
public readonly record struct Answer(Body Body, AnswerStatus Status, Position Position, Vector3 Normal)
{
    public bool Found => Status.HasFlag(AnswerStatus.Found);
}

enum QueryKind : uint { Sphere = 1, Sight, Body, Camera, Floor, Cell }

readonly record struct Query(uint Size, QueryKind Kind, Body Body, float Value, Position From, Position To);
