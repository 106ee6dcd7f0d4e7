using System.Runtime.InteropServices;

[assembly: System.Runtime.CompilerServices.DisableRuntimeMarshalling]

namespace Surefoot;

/// <summary>Why a call failed.</summary>
public enum Status : uint { Ok, BadArgument, StaleHandle, BadData, TooSmall, Refused, Dropped, NoRoom, Panic }

/// <summary>A failure in the engine, with its message.</summary>
public sealed class SurefootException(Status status, string message) : Exception(message)
{
    public Status Status { get; } = status;
}

/// <summary>The functions of surefoot.h.</summary>
static unsafe partial class Native
{
    const string Lib = "surefoot_ffi";
    const uint AbiVersion = 1;

    static Native()
    {
        if (sf_abi_version() != AbiVersion)
            throw new NotSupportedException($"{Lib} has ABI version {sf_abi_version()}, not {AbiVersion}");
    }

    public static void Check(this Status status)
    {
        if (status != Status.Ok) throw new SurefootException(status, Marshal.PtrToStringUTF8(sf_last_error())!);
    }

    /// <summary>False for the one failure that is ordinary. Any other throws.</summary>
    public static bool Unless(this Status status, Status ordinary)
    {
        if (status == ordinary) return false;
        status.Check();
        return true;
    }

    public delegate Status Filler<T>(Span<T> into, nuint capacity, out nuint count);

    /// <summary>Asks again with more room until all the items fit.</summary>
    public static T[] All<T>(Filler<T> fill)
    {
        T[] items = [];
        nuint count;
        while (!fill(items, (nuint)items.Length, out count).Unless(Status.TooSmall)) items = new T[count];
        Array.Resize(ref items, (int)count);
        return items;
    }

    [LibraryImport(Lib)]
    public static partial uint sf_abi_version();
    [LibraryImport(Lib)]
    public static partial nint sf_last_error();
    [LibraryImport(Lib)]
    public static partial Position sf_position(uint cell, float x, float y, float z, float heading);
    [LibraryImport(Lib, StringMarshalling = StringMarshalling.Utf8)]
    public static partial Status sf_assets_open(string folder, out ulong assets);
    [LibraryImport(Lib)]
    public static partial Status sf_assets_embedded(out ulong assets);
    [LibraryImport(Lib)]
    public static partial Status sf_assets_destroy(ulong assets);
    [LibraryImport(Lib)]
    public static partial Status sf_world_create(ulong assets, out ulong world);
    [LibraryImport(Lib)]
    public static partial Status sf_world_destroy(ulong world);
    [LibraryImport(Lib)]
    public static partial Status sf_world_fork(ulong world, out ulong fork);
    [LibraryImport(Lib)]
    public static partial Status sf_world_step(ulong world, double dt);
    [LibraryImport(Lib)]
    public static partial Status sf_world_advance(ulong world, double seconds);
    [LibraryImport(Lib)]
    public static partial Status sf_world_hash(ulong world, out ulong hash);
    [LibraryImport(Lib)]
    public static partial Status sf_world_save(ulong world, Span<byte> into, nuint capacity, out nuint count);
    [LibraryImport(Lib)]
    public static partial Status sf_world_restore(ulong assets, ReadOnlySpan<byte> json, nuint length, out ulong world);
    [LibraryImport(Lib)]
    public static partial Status sf_world_load_around(ulong world, ushort block, byte radius);
    [LibraryImport(Lib)]
    public static partial Status sf_world_drop_block(ulong world, ushort block);
    [LibraryImport(Lib)]
    public static partial Status sf_world_build_block(ulong world, in RawBlock def);
    [LibraryImport(Lib)]
    public static partial Status sf_body_spawn(ulong world, in BodyDef def, out Body body);
    [LibraryImport(Lib)]
    public static partial Status sf_body_remove(ulong world, Body body);
    [LibraryImport(Lib)]
    public static partial Status sf_body_find(ulong world, uint id, out Body body);
    [LibraryImport(Lib)]
    public static partial Status sf_body_command(ulong world, Body body, in Command command);
    [LibraryImport(Lib)]
    public static partial Status sf_body_move_as_reported(ulong world, Body body, in Position to, out float shortBy);
    [LibraryImport(Lib)]
    public static partial Status sf_bodies_read(ulong world, ReadOnlySpan<Body> bodies, nuint count, Span<BodyState> into, nuint itemSize);
    [LibraryImport(Lib)]
    public static partial Status sf_world_bodies(ulong world, Span<Body> into, nuint capacity, out nuint count);
    [LibraryImport(Lib)]
    public static partial Status sf_world_bodies_within(ulong world, in Position centre, float radius, Span<Body> into, nuint capacity, out nuint count);
    [LibraryImport(Lib)]
    public static partial Status sf_world_query(ulong world, in Query query, out Answer answer, nuint itemSize);
    [LibraryImport(Lib)]
    public static partial Status sf_world_take_events(ulong world, Span<Event> into, nuint itemSize, nuint capacity, out nuint count);
    [LibraryImport(Lib)]
    public static partial Status sf_world_set_local_player(ulong world, Body body);
    [LibraryImport(Lib)]
    public static partial Status sf_world_receive(ulong world, in Update update);
    [LibraryImport(Lib)]
    public static partial Status sf_world_receive_bytes(ulong world, ReadOnlySpan<byte> bytes, nuint length);
    [LibraryImport(Lib)]
    public static partial Status sf_world_take_report(ulong world, uint sequence, Span<byte> into, nuint capacity, out nuint count);
    [LibraryImport(Lib, StringMarshalling = StringMarshalling.Utf8)]
    public static partial Status sf_record_to_file(ulong world, string path);
    [LibraryImport(Lib)]
    public static partial Status sf_record_keep_last(ulong world, double seconds);
    [LibraryImport(Lib, StringMarshalling = StringMarshalling.Utf8)]
    public static partial Status sf_record_save(ulong world, string path);
    [LibraryImport(Lib)]
    public static partial Status sf_record_finish(ulong world);
}
