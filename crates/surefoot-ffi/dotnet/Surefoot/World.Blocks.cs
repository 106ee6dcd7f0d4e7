using static Surefoot.Native;

namespace Surefoot;

partial class World
{
    /// <summary>Loads from its assets whichever blocks within a radius of one are not loaded yet. A radius of 1 is 3 × 3.</summary>
    public void LoadAround(ushort block, byte radius) => sf_world_load_around(handle, block, radius).Check();

    /// <summary>Loads a block, in place of any with its id.</summary>
    public void LoadBlock(Block block) => sf_world_load_block(handle, block.Handle).Check();

    /// <summary>Drops a block, if it is loaded. The bodies in it are lost until it returns.</summary>
    public void DropBlock(ushort block) => sf_world_drop_block(handle, block).Check();

    /// <summary>The ids of the loaded blocks, ascending.</summary>
    public ushort[] Blocks() => All<ushort>((into, out count) => sf_world_blocks(handle, into, out count), guess: 49);

    /// <summary>Sets which players may enter the cells that an object keeps. Keeper and guests are the game's ids.</summary>
    public void SetBarrier(uint keeper, BarrierKind barrier, ReadOnlySpanOfUint guests = default!) =>
        sf_world_set_barrier(handle, keeper, barrier, guests).Check();
}
