using System.Text;

#if NET
[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]
#endif

namespace Surefoot;

/// <summary>The functions of surefoot.h, and its conventions for errors and lists.</summary>
static partial class Native
{
    public const string Library = "surefoot_ffi";

    public static void CheckVersion(uint version)
    {
        if (version != SF_ABI_VERSION)
            throw new NotSupportedException($"{Library} has ABI version {version}, not {SF_ABI_VERSION}");
    }

    static byte[]? Utf8(string? text) => text is null ? null : Encoding.UTF8.GetBytes(text + '\0');

    static unsafe string LastError()
    {
        var text = (byte*)sf_last_error();
        var length = 0;
        while (text[length] != 0) length++;
        return Encoding.UTF8.GetString(text, length);
    }

    public static void Check(this Status status)
    {
        if (status != Status.Ok) throw new SurefootException(status, LastError());
    }

    /// <summary>The result that a call wrote, if it succeeded.</summary>
    public static T Gave<T>(this Status status, T result)
    {
        status.Check();
        return result;
    }

    public delegate Status Lister<T>(T[] into, out nuint count);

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

#if NET
    static Native() => CheckVersion(sf_abi_version());

    static nuint Count<T>(ReadOnlySpan<T> items) => (nuint)items.Length;

    /// <summary>The part of a span that a call filled, if it succeeded.</summary>
    public static Span<T> Filled<T>(this Status status, Span<T> into, nuint count) => into[..(int)status.Gave(count)];
#else
    static nuint Count<T>(T[]? items) => (nuint)(items?.Length ?? 0);

    /// <summary>A copy of the part of an array that a call filled, if it succeeded.</summary>
    public static T[] Filled<T>(this Status status, T[] into, nuint count) => into.Prefix((int)status.Gave(count));

    public static T[] Prefix<T>(this T[] items, int count)
    {
        if (count == 0) return [];
        var prefix = new T[count];
        Array.Copy(items, prefix, count);
        return prefix;
    }

    /// <summary>The items of a struct that stands for a C array.</summary>
    public static unsafe T[] Unpack<TRow, T>(TRow row) where TRow : unmanaged where T : unmanaged
    {
        var items = new T[sizeof(TRow) / sizeof(T)];
        fixed (T* first = items) *(TRow*)first = row;
        return items;
    }

    /// <summary>Such a struct, padded with zeros.</summary>
    public static unsafe TRow Pack<TRow, T>(T[]? items) where TRow : unmanaged where T : unmanaged
    {
        var padded = new T[sizeof(TRow) / sizeof(T)];
        items?.CopyTo(padded, 0);
        fixed (T* first = padded) return *(TRow*)first;
    }
#endif
}
