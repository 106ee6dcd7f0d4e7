// Runs up the cellar ramp and prints the state hash, as cellar.rs does.
using Surefoot;

using var dats = Assets.Embedded(); // or Assets.Open("path/to/the/client")
using var world = new World(dats);
var start = new Position(0xA9B40147, new(141.28f, 11.03f, 90.96f), heading: 180);
world.LoadAround(start.Block, radius: 1);

var me = world.Spawn(new BodyDef { Kind = BodyKind.Player, Setup = 0x02000001, Position = start });
world.Send(me, Command.Keys(Keys.Forward | Keys.Run));
for (var tick = 0; tick < 90; tick++) world.Step(1.0 / 30);

var end = world.Read(me).Position;
Console.WriteLine($"cell {end.Cell:X8} height {end.Origin.Z:F2} hash {world.Hash():x16}");
