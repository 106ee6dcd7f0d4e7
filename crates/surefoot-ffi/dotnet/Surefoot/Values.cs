// What the structs of Native.g.cs have beyond their fields. A field here would spoil their layout.
using System.Diagnostics.CodeAnalysis;
using System.Numerics;
using static Surefoot.Native;

namespace Surefoot;

/// <summary>A body of one world, and of that world's forks and snapshots. The default is none.</summary>
/// <param name="Id">Its number, which is not the game's id of its object.</param>
public readonly record struct Body(ulong Id);

partial record struct Position
{
    /// <summary>An upright position that faces a compass bearing, in degrees.</summary>
    public Position(uint cell, Vector3 origin, float heading = 0) => this = sf_position(cell, origin.X, origin.Y, origin.Z, heading);

    /// <summary>The id of its landblock.</summary>
    public ushort Block => (ushort)(Cell >> 16);

    /// <summary>The compass bearing that it faces.</summary>
    public float Heading => sf_position_heading(this);

    /// <summary>The vector to another position, across landblocks too.</summary>
    public Vector3 OffsetTo(Position other) => sf_position_offset(this, other);
}

partial record struct BodyDef
{
    /// <summary>A definition with retail's defaults, which <c>default</c> lacks.</summary>
    public BodyDef() => sf_body_def_default(out this).Check();
}

partial record struct Order
{
    /// <summary>An order with retail's defaults, which <c>default</c> lacks.</summary>
    public Order() => this = sf_order_default();
}

partial record struct RouteOptions
{
    /// <summary>The default options, which <c>default</c> lacks.</summary>
    public RouteOptions() => sf_route_options_default(out this).Check();
}

partial record struct Movement
{
    /// <summary>No movement, with retail's default order and a run rate of 1.</summary>
    public Movement() => (Order, RunRate) = (new(), 1);
}

partial record struct Slot
{
    /// <summary>An empty slot, with a speed of 1.</summary>
    public Slot() => Speed = 1;
}

partial record struct MotionAction
{
    /// <summary>No action, with a speed of 1.</summary>
    public MotionAction() => Speed = 1;
}

partial record struct Motion
{
    /// <summary>The actions that have not finished, oldest first: at most 31.</summary>
#if NET
    public ReadOnlySpan<MotionAction> Actions
    {
        [UnscopedRef]
        get => _actions[..(int)_action_count];
        init
        {
            _actions = default;
            value.CopyTo(_actions);
            _action_count = (uint)value.Length;
        }
    }
#else
    public MotionAction[] Actions
    {
        get => Native.Prefix<MotionAction>(_actions, (int)_action_count);
        init => (_actions, _action_count) = (Pack<ActionsArray, MotionAction>(value), (uint)(value?.Length ?? 0));
    }
#endif
}

partial record struct Skills
{
    /// <summary>How many times 4 m/s a body with these skills runs at.</summary>
    public float RunRate => sf_skills_run_rate(this);

    /// <summary>The stamina that a jump costs. A PK fight is one with a player in the last 20 s.</summary>
    public uint JumpCost(float extent, bool inPkFight = false) => sf_skills_jump_cost(this, extent, inPkFight ? 1u : 0);
}

partial record struct TimedHook
{
    /// <summary>Its data, padded with zeros.</summary>
#if NET
    [UnscopedRef]
#endif
    public ReadOnlySpanOfUint Words => _words;
}

partial record struct Event
{
    /// <summary>A hook's data, padded with zeros.</summary>
#if NET
    [UnscopedRef]
#endif
    public ReadOnlySpanOfUint Words => _words;
}

partial record struct Update
{
    /// <summary>On a server, the message for it, from its opcode on. A change of appearance has none here.</summary>
    public byte[] Encode()
    {
        var update = this;
        return All<byte>((into, out count) => sf_update_encode(update, into, out count), guess: 128);
    }
}

partial record struct Report
{
    /// <summary>On a client, the message for it, given its place among all the client's game actions.</summary>
    public byte[] Encode(uint sequence)
    {
        var report = this;
        return All<byte>((into, out count) => sf_report_encode(report, sequence, into, out count), guess: 128);
    }

    /// <summary>On a server, reads a client's message from its opcode on. It is null if that is not a report.</summary>
    public static Report? Decode(ReadOnlySpanOfByte message) =>
        sf_report_decode(message, out var report).Gave(report).Kind == ReportKind.None ? null : report;
}
