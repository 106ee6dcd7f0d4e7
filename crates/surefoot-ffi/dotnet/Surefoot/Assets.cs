using static Surefoot.Native;

namespace Surefoot;

/// <summary>Open DAT files, which any number of worlds and threads may share.</summary>
public sealed class Assets : IDisposable
{
    internal readonly Handle Handle;

    Assets(ulong number) => Handle = new(number, nameof(Assets));

    /// <summary>Opens the DAT files in a folder.</summary>
    public static Assets Open(string folder) => new(sf_assets_open(folder, out var number).Gave(number));

    /// <summary>Opens the built-in synthetic world, which needs no game data.</summary>
    public static Assets Embedded() => new(sf_assets_embedded(out var number).Gave(number));

    /// <summary>Reads a block, or gives null if there is none. It holds up no world, so it suits another thread.</summary>
    public Block? ReadBlock(ushort id) => sf_block_read(Handle, id, out var number).Gave(number) == 0 ? null : new(number);

    /// <summary>Gives them up. Whatever was made with them goes on working.</summary>
    public void Dispose() => Handle.Dispose();
}
