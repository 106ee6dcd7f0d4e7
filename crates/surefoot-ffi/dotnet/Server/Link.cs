using Surefoot;

/// <summary>Stands in for real time, so that a game takes a moment and is the same on every run.</summary>
static class Clock
{
    public const double Tick = 1.0 / 30;
    public static double Now;
}

/// <summary>
/// Stands in for one direction of a socket. The server sends a <see cref="BodyDef"/> to create an object, and then each
/// <see cref="Update"/>. The client sends each <see cref="Report"/>, and the requests below.
/// </summary>
sealed class Link
{
    const double Delay = 0.1;
    readonly Queue<(double Arrival, object Message)> underWay = new();

    public void Send(object message) => underWay.Enqueue((Clock.Now + Delay, message));

    public IEnumerable<object> Arrived()
    {
        while (underWay.TryPeek(out var next) && next.Arrival <= Clock.Now) yield return underWay.Dequeue().Message;
    }
}

sealed record Use(uint ObjectId);

sealed record Shoot(uint ObjectId);
