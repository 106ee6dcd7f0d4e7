/// <summary>What must happen in a game for the example to pass.</summary>
enum Topic { Load, Drop, Fall, See, Strike, Outrun, Corner, Stuck, Home, Shoot, Kill, Cheat, Door, Portal, Rescue }

static class Log
{
    static readonly List<Topic> Told = [];

    public static int Count(Topic topic) => Told.Count(told => told == topic);

    public static void Say(Topic topic, string text)
    {
        Told.Add(topic);
        Console.WriteLine($"{Clock.Now,6:F1} s  {topic,-7} {text}");
    }
}
