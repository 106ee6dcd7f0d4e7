using static Surefoot.Native;

namespace Surefoot;

/// <summary>Open DAT files, which any number of worlds and threads may share.</summary>
public sealed class Assets : IDisposable
{
    internal readonly ulong Handle;

    Assets(Status status, ulong handle)
    {
        status.Check();
        Handle = handle;
    }

    ~Assets()
    {
        if (Handle != 0) sf_assets_destroy(Handle);
    }

    /// <summary>Opens the DAT files in a folder.</summary>
    public static Assets Open(string folder) => new(sf_assets_open(folder, out var handle), handle);

    /// <summary>The built-in synthetic world, which needs no game data.</summary>
    public static Assets Embedded() => new(sf_assets_embedded(out var handle), handle);

    /// <summary>Worlds that were made with these assets go on working.</summary>
    public void Dispose()
    {
        GC.SuppressFinalize(this);
        sf_assets_destroy(Handle).Unless(Status.StaleHandle);
    }
}
