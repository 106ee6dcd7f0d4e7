using System.Runtime.InteropServices;

namespace Surefoot;

/// <summary>Owns one of the library's handles, which has 64 bits whatever the size of a pointer.</summary>
sealed class Handle : SafeHandle
{
    readonly ulong number;
    readonly string owner;

    public Handle(ulong number, string owner) : base(IntPtr.Zero, ownsHandle: true) => (this.number, this.owner) = (number, owner);

    public override bool IsInvalid => number == 0;

    protected override bool ReleaseHandle() => Native.sf_destroy(number) == Status.Ok;

    /// <summary>Keeps a handle from being destroyed during a call. Null stands for 0.</summary>
    public readonly struct Loan : IDisposable
    {
        readonly Handle? lent;
        readonly bool isTaken;

        public Loan(Handle? handle)
        {
            if (handle is { IsClosed: true }) throw new ObjectDisposedException(handle.owner);
            lent = handle;
            lent?.DangerousAddRef(ref isTaken);
        }

        public ulong Number => lent?.number ?? 0;

        public void Dispose()
        {
            if (isTaken) lent!.DangerousRelease();
        }
    }
}
