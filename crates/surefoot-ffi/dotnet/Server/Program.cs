// A small game server with no physics of its own, and a scripted player. Start reading at Server.cs.
using Surefoot;

using var dats = Assets.Embedded();
Link up = new(), down = new();
using var server = new Server(dats, up, down);
using var client = new Client(dats, down, up);

foreach (var isOver in client.Play())
    while (!isOver())
    {
        if ((Clock.Now += Clock.Tick) > 180) return Fail("The player did not get to the end");
        client.Tick();
        server.Tick();
    }

Topic[] missing = [.. Enum.GetValues<Topic>().Where(topic => Log.Count(topic) == 0)];
if (missing.Length > 0) return Fail($"This never happened: {string.Join(", ", missing)}");
return Log.Count(Topic.Cheat) > 1 ? Fail("An honest report was called a cheat") : 0;

static int Fail(string why)
{
    Console.Error.WriteLine(why);
    return 1;
}
