using System.Numerics;
using System.Reflection;
using System.Reflection.Emit;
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
            var words = line.Substring("field Sf".Length).Split(' ', '.');
            var (type, field) = numerics.TryGetValue(words[0], out var borrowed)
                ? (borrowed, char.ToUpper(words[1][0]) + words[1].Substring(1))
                : (package.GetType($"Surefoot.Raw{words[0]}") ?? package.GetType($"Surefoot.{words[0]}")!, "_" + words[1]);
            Expect((int)Marshal.OffsetOf(type, field) == int.Parse(words[^1]), line);
            Expect(Marshal.SizeOf(type) == SizeInMemory(type), $"{type} is the same in memory");
        }
    }

    /// <summary>A wrong convention does no harm but on 32-bit Windows, so it is looked for as well as run.</summary>
    public static void EachImportIsCdecl(IEnumerable<string> listing)
    {
        var imports = typeof(World).Assembly.GetType("Surefoot.Imports")!;
        var names = listing.Where(line => line.StartsWith("function ")).Select(line => line.Split('(')[0].Split(' ', '*').Last()).ToList();
        Expect(names.Count > 0);
        foreach (var name in names)
        {
            var convention = imports.GetMethod(name)?.GetCustomAttribute<DllImportAttribute>()?.CallingConvention
                ?? imports.GetProperty(name)?.PropertyType.GetCustomAttribute<UnmanagedFunctionPointerAttribute>()?.CallingConvention;
            Expect(convention == CallingConvention.Cdecl, name);
        }
    }

    static int SizeInMemory(Type type)
    {
        var method = new DynamicMethod("SizeOf", typeof(int), [], typeof(Layouts).Module, skipVisibility: true);
        var code = method.GetILGenerator();
        code.Emit(OpCodes.Sizeof, type);
        code.Emit(OpCodes.Ret);
        return (int)method.Invoke(null, null)!;
    }
}
