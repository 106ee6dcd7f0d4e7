using static Surefoot.Native;

namespace Surefoot;

partial class World
{
    /// <summary>
    /// Begins to judge a player from where its body now is, which its client has been told with these stamps. Call it
    /// again after each teleport or forced position. Times are in seconds, on any clock that keeps real time.
    /// </summary>
    public void StartReferee(Body player, Stamps stamps, double time) => sf_referee_start(handle, player, stamps, time).Check();

    /// <summary>
    /// Judges a report by the body's skills. If it is honest the body follows, by way of whatever it touches. After a
    /// cheat, reports are still measured from the last good one.
    /// </summary>
    public Judgement Judge(Body player, in Report report, double arrival) =>
        sf_referee_judge(handle, player, report, arrival, out var judgement).Gave(judgement);

    /// <summary>Carries each player along its jump, of which a client says nothing until it lands. Call it before each step.</summary>
    public void FlyPlayers(double time) => sf_referee_fly(handle, time).Check();

    /// <summary>Allows a player some metres more than it can run, for a charge or a push. They lapse after ten seconds.</summary>
    public void Allow(Body player, float metres, double time) => sf_referee_allow(handle, player, metres, time).Check();
}
