using static Surefoot.Native;

namespace Surefoot;

/// <summary>A landblock that is being baked, for <see cref="Navigator.Insert"/>.</summary>
public sealed class Baker : IDisposable
{
    internal readonly Handle Handle;

    internal Baker(ulong number) => Handle = new(number, nameof(Baker));

    /// <summary>
    /// Bakes for about so many sweeps, and gives whether it is finished. It holds up no world or navigator, so it suits
    /// another thread.
    /// </summary>
    public bool Work(uint sweeps = uint.MaxValue) => sf_baker_work(Handle, sweeps, out var isFinished).Gave(isFinished) != 0;

    /// <summary>Gives it up.</summary>
    public void Dispose() => Handle.Dispose();
}
