using System.Numerics;
using static Surefoot.Native;

namespace Surefoot;

/// <summary>A shape of the host's own, which any number of bodies and fixtures may share.</summary>
public sealed class Model : IDisposable
{
    internal readonly Handle Handle;

    Model(ulong number) => Handle = new(number, nameof(Model));

    /// <summary>Makes a model. Its height and radius, by which ranges are judged, are those of a box round it.</summary>
    public Model(ModelDef def) : this(Create(def)) { }

    /// <summary>Makes an upright walker of two spheres, with a human's step heights in proportion to its height.</summary>
    public static Model Walker(float radius, float height) => new(sf_model_walker(radius, height, out var number).Gave(number));

    /// <summary>Gives it up. Whatever was made with it goes on working.</summary>
    public void Dispose() => Handle.Dispose();

    static ulong Create(ModelDef def)
    {
        using var pins = new Pins();
        var (spheres, cylinders, corners) = (pins.Add(def.Spheres), pins.Add(def.Cylinders), pins.Add(def.Corners));
        var raw = new RawModelDef
        {
            Spheres = spheres.Address, SphereCount = spheres.Count,
            Cylinders = cylinders.Address, CylinderCount = cylinders.Count,
            Corners = corners.Address, CornerCount = corners.Count,
            IsClosed = def.IsClosed, StepUp = def.StepUp, StepDown = def.StepDown,
        };
        return sf_model_create(raw, out var number).Gave(number);
    }
}

/// <summary>A shape. Others collide with its triangles if it has any, else with its cylinders, else with its spheres.</summary>
public sealed class ModelDef
{
    /// <summary>When it moves, only the first two count: the foot and the head.</summary>
    public IReadOnlyList<Sphere> Spheres { get; init; } = [];
    /// <summary>Its upright cylinders.</summary>
    public IReadOnlyList<Cylinder> Cylinders { get; init; } = [];
    /// <summary>Three for each triangle, anticlockwise from the open side.</summary>
    public IReadOnlyList<Vector3> Corners { get; init; } = [];
    /// <summary>Whether the triangles enclose a volume, in which no body can be placed.</summary>
    public bool IsClosed { get; init; }
    /// <summary>The highest ledge that it steps onto.</summary>
    public float StepUp { get; init; }
    /// <summary>The deepest drop that it steps down without leaving the ground.</summary>
    public float StepDown { get; init; }
}
