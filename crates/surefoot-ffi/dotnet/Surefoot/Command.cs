using System.Numerics;
using System.Runtime.CompilerServices;

namespace Surefoot;

[Flags]
public enum Keys : uint
{
    None = 0, Forward = 1, Backward = 2, SidestepLeft = 4, SidestepRight = 8, TurnLeft = 16, TurnRight = 32, Run = 64,
    Jump = 128,
}

public enum PkStatus : uint { None, Pk, PkLite, Impenetrable }

/// <summary>Something for a body to do. Each is the SF_COMMAND_ of that number in surefoot.h.</summary>
public readonly struct Command
{
    readonly uint size, kind;
    readonly Body other;
    readonly uint code;
    readonly float value;
    readonly Vector3 vector;
    readonly Position position;

    Command(uint kind, uint code = 0, float value = 0, Vector3 vector = default, Body other = default, Position position = default)
    {
        size = (uint)Unsafe.SizeOf<Command>();
        (this.kind, this.other, this.code, this.value, this.vector, this.position) = (kind, other, code, value, vector, position);
    }

    /// <summary>The keys that are down now. The body needs a motion table.</summary>
    public static Command Keys(Keys keys) => new(1, (uint)keys);
    /// <summary>Root motion in m/s in the body's own axes, for a body with no motion table.</summary>
    public static Command Drive(Vector3 velocity) => new(2, vector: velocity);
    public static Command Start(uint motion, float speed = 1) => new(3, motion, speed);
    public static Command Stop(uint motion) => new(4, motion);
    public static Command StopAll() => new(5);
    public static Command HoldRun(bool held) => new(6, held ? 1u : 0);
    /// <summary>Jumps with an extent from 0 to 1. The body needs skills.</summary>
    public static Command Jump(float extent) => new(7, value: extent);
    public static Command Play(uint motion, float speed = 1) => new(8, motion, speed);
    public static Command StopPlaying(uint motion) => new(9, motion);
    /// <summary>For the distance and the game's movement flags, 0 is retail's default.</summary>
    public static Command MoveTo(Position goal, float stopDistance = 0, uint flags = 0) => new(10, flags, stopDistance, position: goal);
    public static Command MoveTo(Body goal, float stopDistance = 0, uint flags = 0) => new(10, flags, stopDistance, other: goal);
    public static Command TurnTo(float heading) => new(11, value: heading);
    public static Command TurnTo(Body other) => new(11, other: other);
    public static Command StickTo(Body other) => new(12, other: other);
    public static Command SetVelocity(Vector3 velocity) => new(13, vector: velocity);
    public static Command SetOmega(Vector3 omega) => new(14, vector: omega);
    public static Command SetHeading(float heading) => new(15, value: heading);
    public static Command SetFlags(uint flags) => new(16, flags);
    public static Command SetScale(float scale) => new(17, value: scale);
    public static Command SetFriction(float friction) => new(18, value: friction);
    public static Command SetElasticity(float elasticity) => new(19, value: elasticity);
    public static Command SetSkills(float run, float jump, float burden = 0, bool exhausted = false) =>
        new(20, exhausted ? 1u : 0, vector: new(run, jump, burden));
    public static Command SetPk(PkStatus status) => new(21, (uint)status);
    public static Command Teleport(Position to) => new(22, position: to);
    public static Command LeaveWorld() => new(23);
    public static Command Attach(Body holder, uint place) => new(24, place, other: holder);
    public static Command Release() => new(25);
}
