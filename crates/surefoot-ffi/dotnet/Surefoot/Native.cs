using System.Runtime.InteropServices;

[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]

namespace Surefoot;

/// <summary>The functions of surefoot.h, and its conventions for errors and lists.</summary>
static partial class Native
{
    const string Library = "surefoot_ffi";

    static Native()
    {
        if (sf_abi_version() != SF_ABI_VERSION)
            throw new NotSupportedException($"{Library} has ABI version {sf_abi_version()}, not {SF_ABI_VERSION}");
    }

    public static void Check(this Status status)
    {
        if (status != Status.Ok) throw new SurefootException(status, Marshal.PtrToStringUTF8(sf_last_error()));
    }

    /// <summary>The result that a call wrote, if it succeeded.</summary>
    public static T Gave<T>(this Status status, T result)
    {
        status.Check();
        return result;
    }

    /// <summary>The part of a span that a call filled, if it succeeded.</summary>
    public static Span<T> Filled<T>(this Status status, Span<T> into, nuint count) => into[..(int)status.Gave(count)];

    public delegate Status Lister<T>(Span<T> into, out nuint count);

    /// <summary>Asks again with more room until all the items fit.</summary>
    public static T[] All<T>(Lister<T> list, int guess = 16)
    {
        var items = new T[guess];
        nuint count;
        Status status;
        while ((status = list(items, out count)) == Status.TooSmall) items = new T[count];
        Array.Resize(ref items, (int)status.Gave(count));
        return items;
    }
}
