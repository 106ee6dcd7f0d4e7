using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text;
using Surefoot;
using static Scene;
using static Surefoot.Command;

static class Commands
{
    public static void EachHasItsEffect()
    {
        using var scene = new Scene();
        var (me, other, walk) = (scene.Me, scene.Other, MotionCommand.WalkForward);
        var (world, tried) = (scene.World, new StringBuilder());
        BodyState Me() => world.Read(me);
        Slot Forward() => world.ReadMotion(me).Forward;
        bool Saved(string text) => Encoding.UTF8.GetString(world.Save()).Contains(text);
        bool EndsFacing(float heading)
        {
            Run(world, 100);
            return Math.Abs(Me().Position.Heading - heading) < 1;
        }
        bool EndsWithin(float metres, Position goal)
        {
            Run(world, 100);
            return Me().Position.OffsetTo(goal).Length() < metres;
        }

        // The last command brings about what those before it did not.
        void After(Command[] commands, Func<bool> effect, [CallerArgumentExpression(nameof(commands))] string text = "")
        {
            foreach (var isWhole in (bool[])[false, true])
            {
                using var fork = world = scene.World.Fork();
                Expect(commands.Take(commands.Length - (isWhole ? 0 : 1)).All(command => fork.Send(me, command)) && effect() == isWhole, text);
            }
            tried.Append(text);
        }

        After([Command.Keys(Surefoot.Keys.Forward | Surefoot.Keys.Run)], () => Forward().Command == MotionCommand.RunForward);
        After([Drive(new(0, 1.25f, 0))], () => Saved("[0.0,1.25,0.0]"));
        After([Start(walk, 0.5f)], () => Forward() is { Command: MotionCommand.WalkForward, Speed: 0.5f });
        After([Start(walk, holdKey: HoldKey.Run)], () => Forward().Command == MotionCommand.RunForward);
        After([Start(walk), Stop(walk)], () => Forward().Command == MotionCommand.Ready);
        After([Start(walk), StopAll()], () => Forward().Command == MotionCommand.Ready);
        After([Start(walk), HoldRun(true)], () => Forward().Command == MotionCommand.RunForward);
        After([Jump(1)], () => Me().Velocity.Z > 4);
        After([Play(MotionCommand.RunForward, 2)], () => Forward() is { Command: MotionCommand.RunForward, Speed: 2 });
        After([Play(walk), StopPlaying(walk)], () => Forward().Command == MotionCommand.Ready);
        After([MoveTo(Field(87, 7, 94))], () => EndsWithin(1, Field(87, 7, 94)));
        After([MoveTo(other, new Order { StopDistance = 0.2f })], () => EndsWithin(2, Field(84, 10, 94)));
        After([TurnTo(90)], () => EndsFacing(90));
        After([Teleport(Field(80, 10, 94)), TurnTo(other)], () => EndsFacing(90));
        After([StickTo(other)], () => EndsWithin(2, Field(84, 10, 94)));
        After([SetVelocity(new(1, 2, 3))], () => Me().Velocity == new Vector3(1, 2, 3));
        After([SetOmega(new(0, 0, 2))], () => Me().Omega.Z == 2);
        After([SetHeading(45)], () => EndsFacing(45));
        After([SetFlags(StateFlags.Frozen)], () => Me().Flags == StateFlags.Frozen);
        After([SetEthereal(true)], () => Me().Flags.HasFlag(StateFlags.Ethereal));
        After([SetScale(2)], () => Me().Scale == 2);
        After([SetFriction(0.125f)], () => Saved("\"friction\":0.125"));
        After([SetElasticity(0.0625f)], () => Saved("\"elasticity\":0.0625"));
        After([SetSkills(new() { Run = 321 })], () => Saved("\"run\":321"));
        After([SetSkills(null)], () => !world.Send(me, Jump(1)));
        After([SetPk(PkStatus.Lite)], () => Saved("pk_lite"));
        After([SetAutonomy(1)], () => Saved("\"autonomy\":1"));
        After([Teleport(Field(90, 7, 94))], () => Me().Position.Origin.X == 90);
        After([Place(Field(90, 7, 94), new() { OnlyRandom = true, Tries = 9, Scatter = 2 })], () => Me().Position.Origin.X is > 87 and not 90);
        After([LeaveWorld()], () => !Me().Status.HasFlag(BodyStatus.InWorld));
        After([Attach(other, 1)], () => Me().Holder == other);
        After([AttachAt(other, 0, new() { Origin = new(3, 0, 0) })], () => Me().Position.Origin.X > 86);
        After([Attach(other, 1), Release()], () => Me().Holder == default);

        foreach (var factory in typeof(Command).GetMethods(BindingFlags.Public | BindingFlags.Static).Where(it => !it.IsSpecialName))
            Expect(tried.ToString().Contains(factory.Name + "("), $"{factory.Name} is tried");
    }
}
