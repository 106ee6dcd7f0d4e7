using System.Numerics;
using Verb = Surefoot.RawCommandKind;

namespace Surefoot;

partial record struct Command
{
    static Command Of(Verb kind, uint code = 0) => new() { Kind = kind, Code = code };
    static Command Of(Verb kind, bool isOn) => Of(kind, isOn ? 1u : 0);
    static Command Of(Verb kind, MotionCommand motion, float speed = 1, HoldKey holdKey = default) =>
        Of(kind) with { Motion = new() { Command = motion, Speed = speed, HoldKey = holdKey } };
    static Command Of(Verb kind, Order? order) => Of(kind) with { Order = order ?? new() };

    /// <summary>The keys that are down now. The body needs a motion table.</summary>
    public static Command Keys(Keys keys) => Of(Verb.Keys, (uint)keys);
    /// <summary>Root motion in m/s in the body's own axes, for a body with no motion table.</summary>
    public static Command Drive(Vector3 velocity) => Of(Verb.Drive) with { Vector = velocity };
    /// <summary>Starts a motion, a stance or an action as a player does.</summary>
    public static Command Start(MotionCommand motion, float speed = 1, HoldKey holdKey = default) => Of(Verb.Start, motion, speed, holdKey);
    /// <summary>Ends a motion that was started.</summary>
    public static Command Stop(MotionCommand motion) => Of(Verb.Stop, motion);
    /// <summary>Ends all motion, and any order.</summary>
    public static Command StopAll() => Of(Verb.StopAll);
    /// <summary>Presses or lets go the run key.</summary>
    public static Command HoldRun(bool isDown) => Of(Verb.HoldRun, isDown);
    /// <summary>Jumps with an extent from 0 to 1. The body needs skills.</summary>
    public static Command Jump(float extent) => Of(Verb.Jump) with { Value = extent };
    /// <summary>Plays a motion exactly as given, as a server does to open a door.</summary>
    public static Command Play(MotionCommand motion, float speed = 1) => Of(Verb.Play, motion, speed);
    /// <summary>Ends a motion that was played.</summary>
    public static Command StopPlaying(MotionCommand motion) => Of(Verb.StopPlaying, motion);
    /// <summary>Walks or runs to a place, by an order or by retail's defaults.</summary>
    public static Command MoveTo(Position goal, Order? order = null) => Of(Verb.MoveTo, order) with { Position = goal };
    /// <summary>Walks or runs to another body, following it as it moves.</summary>
    public static Command MoveTo(Body goal, Order? order = null) => Of(Verb.MoveTo, order) with { Other = Some(goal) };
    /// <summary>Turns to a compass bearing, which replaces the order's own.</summary>
    public static Command TurnTo(float heading, Order? order = null) => Of(Verb.TurnTo, (order ?? new()) with { Heading = heading });
    /// <summary>Turns to face another body.</summary>
    public static Command TurnTo(Body other, Order? order = null) => Of(Verb.TurnTo, order) with { Other = Some(other) };
    /// <summary>This order, failing with <see cref="Refusal.NoProgress"/> after so many seconds with no progress.</summary>
    public Command WithPatience(float seconds) => this with { Patience = seconds };
    /// <summary>Stays face to face with another body for a second.</summary>
    public static Command StickTo(Body other) => Of(Verb.StickTo) with { Other = other };
    /// <summary>Sets the physics velocity, in m/s in the world's axes.</summary>
    public static Command SetVelocity(Vector3 velocity) => Of(Verb.SetVelocity) with { Vector = velocity };
    /// <summary>Sets the spin, in radians a second about the world's axes.</summary>
    public static Command SetOmega(Vector3 omega) => Of(Verb.SetOmega) with { Vector = omega };
    /// <summary>Turns the body at once to a compass bearing.</summary>
    public static Command SetHeading(float heading) => Of(Verb.SetHeading) with { Value = heading };
    /// <summary>Replaces the state word.</summary>
    public static Command SetFlags(StateFlags flags) => Of(Verb.SetFlags, (uint)flags);
    /// <summary>Turns the body ethereal, or solid once nothing is inside it.</summary>
    public static Command SetEthereal(bool isEthereal) => Of(Verb.SetEthereal, isEthereal);
    /// <summary>Sets the scale, from 0.01 to 100.</summary>
    public static Command SetScale(float scale) => Of(Verb.SetScale) with { Value = scale };
    /// <summary>Sets the friction, from 0 to 1.</summary>
    public static Command SetFriction(float friction) => Of(Verb.SetFriction) with { Value = friction };
    /// <summary>Sets the elasticity, which is clamped to between 0 and 0.1.</summary>
    public static Command SetElasticity(float elasticity) => Of(Verb.SetElasticity) with { Value = elasticity };
    /// <summary>
    /// Sets what decides the run rate and the jump. With none the body cannot jump, and runs at the rate that the
    /// server last implied. On a client, give skills to the local player alone.
    /// </summary>
    public static Command SetSkills(Skills? skills) => skills is { } given ? Of(Verb.SetSkills) with { Skills = given } : Of(Verb.ClearSkills);
    /// <summary>Sets which other players it collides with.</summary>
    public static Command SetPk(PkStatus status) => Of(Verb.SetPk, (uint)status);
    /// <summary>Sets the local player's autonomy level, from 0 to 2.</summary>
    public static Command SetAutonomy(byte level) => Of(Verb.SetAutonomy, level);
    /// <summary>Breaks every tie to the old place, puts the body at or near a position, and wakes it.</summary>
    public static Command Teleport(Position to) => Of(Verb.Teleport) with { Position = to };
    /// <summary>Puts the body somewhere, and nothing more.</summary>
    public static Command Place(Position at, Placing placing = default) => Of(Verb.Place) with { Position = at, Placing = placing };
    /// <summary>Takes the body out of the world, and from its holder, until it is placed again.</summary>
    public static Command LeaveWorld() => Of(Verb.LeaveWorld);
    /// <summary>Has another body hold it, at a numbered holding place of that body's model.</summary>
    public static Command Attach(Body holder, uint place) => Of(Verb.Attach, place) with { Other = holder };
    /// <summary>Has another body hold it, at a frame in the axes of one of that body's parts.</summary>
    public static Command AttachAt(Body holder, uint part, Frame frame) =>
        Of(Verb.AttachAt, part) with { Other = holder, Position = new() { Origin = frame.Origin, Rotation = frame.Rotation } };
    /// <summary>Has its holder let go. It must be placed to move again.</summary>
    public static Command Release() => Of(Verb.Release);

    // The library would take no body to mean the command's other form.
    static Body Some(Body body) => body != default ? body : throw new ArgumentException("The command needs a body.");
}
