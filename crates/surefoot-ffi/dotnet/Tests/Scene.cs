using System.Runtime.CompilerServices;
using Surefoot;

/// <summary>A player and a creature at rest in a field, and the means to make claims about them.</summary>
sealed class Scene : IDisposable
{
    public static Assets Dats => field ??= Assets.Embedded();
    public static int Claims;

    public readonly World World = new(Dats);
    public readonly Body Me, Other;

    public Scene()
    {
        World.LoadAround(0xA9B4, 0);
        var human = new BodyDef { Kind = BodyKind.Player, Setup = 0x02000001, ObjectId = 1, Position = Field(84, 7, 94) };
        Me = World.Spawn(human);
        Other = World.Spawn(human with { Kind = BodyKind.Creature, ObjectId = 2, Position = Field(84, 10, 94) });
        World.Send(Me, Command.SetSkills(new() { Run = 100, Jump = 100 }));
        Run(World, 30);
        World.TakeEvents(new Event[64]);
    }

    public void Dispose() => World.Dispose();

    public static Position Field(float x, float y, float z) => new(0xA9B40019, new(x, y, z));

    public static void Run(World world, int ticks)
    {
        while (ticks-- > 0) world.Step(0.04);
    }

    public static T? Thrown<T>(Action call) where T : Exception
    {
        try { call(); } catch (T failure) { return failure; }
        return null;
    }

    public static void Expect(bool holds, [CallerArgumentExpression(nameof(holds))] string claim = "")
    {
        Claims++;
        if (!holds) throw new InvalidOperationException(claim);
    }
}
