using System.Numerics;
using static Surefoot.Native;

namespace Surefoot;

/// <summary>How long a motion takes, and what happens when.</summary>
/// <param name="Seconds">Until an action is done, or a stance or a looping motion has been reached.</param>
/// <param name="Hooks">Those that it fires, in order.</param>
public sealed record MotionTiming(float Seconds, TimedHook[] Hooks);

partial class World
{
    /// <summary>A body's size and pace, and whether it is animating.</summary>
    public Measures Measure(Body body) => sf_body_measure(handle, body, out var measures).Gave(measures);

    /// <summary>The gap between two bodies taken as cylinders, negative if they overlap: the game's measure of range.</summary>
    public float CylinderDistance(Body body, Body other) => sf_bodies_distance(handle, body, other, out var gap).Gave(gap);

    /// <summary>Whether the first body's spheres overlap the second, or are within 2 cm of it.</summary>
    public bool AreTouching(Body body, Body other) => sf_bodies_touch(handle, body, other, out var touch).Gave(touch) != 0;

    /// <summary>
    /// What a motion would take, from what the body is doing or from standing in a stance. It is null if the body has
    /// no such motion.
    /// </summary>
    public MotionTiming? TimeMotion(Body body, MotionCommand motion, float speed = 1, MotionCommand style = default)
    {
        var seconds = 0f;
        if (sf_body_time_motion(handle, body, style, motion, speed, ref seconds, default, out _) == Status.Refused) return null;
        var hooks = All<TimedHook>((into, out count) => sf_body_time_motion(handle, body, style, motion, speed, ref seconds, into, out count));
        return new(seconds, hooks);
    }

    /// <summary>Whether a body would fit just where a position says, whichever of its landblock's cells that names.</summary>
    public Fit Fit(Body body, Position at) => sf_body_fit(handle, body, at, out var fit).Gave(fit);

    /// <summary>The same for a body that is yet to be spawned from a Setup.</summary>
    public Fit Fit(in BodyDef def) => sf_world_fit(handle, def, out var fit).Gave(fit);

    /// <summary>The loaded cells that may be seen from one, itself included. From outdoors they are those of 3 × 3 blocks.</summary>
    public uint[] VisibleCells(uint cell) => All<uint>((into, out count) => sf_world_visible_cells(handle, cell, into, out count), guess: 1024);

    /// <summary>The bodies that reach into those cells.</summary>
    public Body[] VisibleBodies(uint cell) => All<Body>((into, out count) => sf_world_visible_bodies(handle, cell, into, out count), guess: 256);

    /// <summary>The terrain over or under a point, and whether its block is a dungeon.</summary>
    public Ground GroundAt(Position point) => sf_world_ground(handle, point, out var ground).Gave(ground);

    /// <summary>
    /// Aims a missile at a target that keeps its velocity, or gives null if it cannot hit. If it arcs it has gravity,
    /// and the speed is its level speed.
    /// </summary>
    public Launch? Aim(Position from, Position target, Vector3 targetVelocity, float speed, bool arcs = false) =>
        sf_world_aim(handle, from, target, targetVelocity, speed, arcs ? 1u : 0, out var launch).Gave(launch).Found ? launch : null;
}
