using Surefoot;

/// <summary>What a server keeps in its database. The places and Setups are those of the built-in world.</summary>
static class Content
{
    public static readonly Skills Skills = new() { Run = 100, Jump = 100 };
    public const MotionCommand Attack = (MotionCommand)0x10000063;

    public static readonly BodyDef
        // This names the wrong room, as some rows of a real database do. The rule "rescue" finds the right one.
        Player = Def(1, BodyKind.Player, 0x02000001, new(0x8A020100, new(80.16f, -79.02f, -11.99f))),
        Scout = Def(2, BodyKind.Creature, 0x02000021, new(0xA9B40036, new(160, 130, 94))),
        Guard = Def(3, BodyKind.Creature, 0x02000021, new(0xA9B40029, new(124, 22, 94))),
        Door = Def(4, BodyKind.Door, 0x02000020, new(0xA9B40141, new(139.3f, 14.15f, 94)))
            with { Placing = new() { NoSlide = true } },
        Portal = Def(5, BodyKind.Object, 0x02000005, new(0x8A020145, new(80, -73, -12)))
            with { Flags = StateFlags.Ethereal },
        Arrow = Def(0, BodyKind.Object, 0x02000004, default) with
        {
            Flags = StateFlags.Missile | StateFlags.Gravity | StateFlags.AlignPath | StateFlags.ReportCollisions,
        };

    public static readonly Position PortalExit = new(0xA9B40036, new(150, 130, 94));

    static BodyDef Def(uint id, BodyKind kind, uint setup, Position at) =>
        new() { ObjectId = id, Kind = kind, Setup = setup, Position = at };
}
