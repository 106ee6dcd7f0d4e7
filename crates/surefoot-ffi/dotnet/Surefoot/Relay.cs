using static Surefoot.Native;

namespace Surefoot;

/// <summary>What a server keeps for each player, to turn its reports into updates. It is for one thread at a time.</summary>
/// <param name="objectId">The game's id of the player.</param>
/// <param name="stamps">Those that it was created with.</param>
/// <param name="runRate">How many times 4 m/s it runs at.</param>
public sealed class Relay(uint objectId, Stamps stamps, float runRate)
{
    RawRelay raw = new() { ObjectId = objectId, Stamps = stamps, RunRate = runRate };

    /// <summary>Its newest stamps. Advance them here when the server sends an update of its own.</summary>
    public Stamps Stamps { get => raw.Stamps; set => raw = raw with { Stamps = value }; }

    /// <summary>How many times 4 m/s it runs at.</summary>
    public float RunRate { get => raw.RunRate; set => raw = raw with { RunRate = value }; }

    /// <summary>
    /// The updates that every client near the player gets for a report, its own included. It takes the report's word:
    /// <see cref="World.Judge"/> checks a move. One that would pass on a NaN or an absurd number gives none.
    /// </summary>
    public Update[] Pass(Report report) => All<Update>((into, out count) => sf_relay_report(ref raw, report, into, out count), guess: 2);
}
