using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using Surefoot;
using static Scene;

static class Layouts
{
    /// <summary>Each field lies where the C compiler put it, as lines such as "field SfSlot.speed float at 4" say.</summary>
    public static void AreThoseOfC(IEnumerable<string> listing)
    {
        var package = typeof(World).Assembly;
        var numerics = new Dictionary<string, Type> { ["Vec3"] = typeof(Vector3), ["Quat"] = typeof(Quaternion), ["Plane"] = typeof(Plane) };
        var fields = listing.Where(line => line.StartsWith("field Sf")).ToList();
        Expect(fields.Count > 0);
        foreach (var line in fields)
        {
            var words = line["field Sf".Length..].Split(' ', '.');
            var (type, field) = numerics.TryGetValue(words[0], out var borrowed)
                ? (borrowed, char.ToUpper(words[1][0]) + words[1][1..])
                : (package.GetType($"Surefoot.Raw{words[0]}") ?? package.GetType($"Surefoot.{words[0]}")!, "_" + words[1]);
            Expect(Marshal.OffsetOf(type, field) == int.Parse(words[^1]), line);
            Expect(Marshal.SizeOf(type) == RuntimeHelpers.SizeOf(type.TypeHandle), $"{type} is the same in memory");
        }
    }
}
