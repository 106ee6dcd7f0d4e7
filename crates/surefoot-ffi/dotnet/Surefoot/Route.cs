namespace Surefoot;

/// <summary>A way from one place to another, or why there is none.</summary>
public sealed class Route
{
    readonly RawRoute raw;

    internal Route(RawRoute raw, Leg[] legs) => (this.raw, Legs) = (raw, legs);

    /// <summary>Whether there is a way.</summary>
    public bool Found => raw.Found;

    /// <summary>Why there is none.</summary>
    public RouteReason Reason => raw.Reason;

    /// <summary>The first begins where the body stood. There are none if it is there already.</summary>
    public Leg[] Legs { get; }

    /// <summary>In metres, not counting portals.</summary>
    public float Length => raw.Length;

    /// <summary>How long the body took, if the route was proven, or else 0.</summary>
    public float Seconds => raw.Seconds;

    /// <summary>The place nearest the goal that the body is known to reach: the route's end, if there is one.</summary>
    public Position Nearest => raw.Nearest;
}
