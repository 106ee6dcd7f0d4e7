// Uses every member of the package. The engine's own behaviour is tested in Rust.
// The arguments are the listing of the C header and two files to record to, or --list to print the package's own.
using Surefoot;

if (args is ["--list"])
{
    foreach (var line in Listing.Of(typeof(World).Assembly)) Console.WriteLine(line);
    return;
}

Layouts.AreThoseOfC(File.ReadLines(args[0]));
Commands.EachHasItsEffect();
Uses.BodiesAreReadAndQueried();
Uses.AJumpReachesAnotherClientByWayOfAServer();
Uses.ActionsCrossInBothDirections();
Uses.CopiesGoOnAsTheOriginalDoes(args[1], args[2]);
Uses.BodiesMeetTheHostsOwnGeometry();
Uses.MisuseThrows();
Serving.GameRulesGetTheirAnswers();
Serving.OrdinaryOutcomesDoNotThrow();
Serving.AJumperIsJudgedAndRunsOnForOthers();
Routing.RoutesHaveLegsOrAReason();
Routing.FollowersArriveOrSayWhyNot();
Routing.AShutDoorIsNamed();
Console.WriteLine($"C#: {Scene.Claims} claims hold");
