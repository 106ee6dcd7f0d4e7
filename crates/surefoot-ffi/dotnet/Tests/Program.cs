// Uses every member of the package. The engine's own behaviour is tested in Rust.
// The arguments are the listing of the C header and two files to record to. Without the files it checks only the
// layouts, which needs no native library. `--list ASSEMBLY` prints that assembly's own listing.
#if NET
if (args is ["--list", var assembly])
{
    foreach (var line in Listing.Of(System.Reflection.Assembly.LoadFile(assembly))) Console.WriteLine(line);
    return;
}
#endif

Layouts.AreThoseOfC(File.ReadLines(args[0]));
if (args.Length == 1)
{
    Console.WriteLine($"C#, {8 * IntPtr.Size} bits: {Scene.Claims} claims about layouts hold");
    return;
}
Layouts.EachImportIsCdecl(File.ReadLines(args[0]));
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
