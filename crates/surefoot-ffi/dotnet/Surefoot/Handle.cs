using System.Runtime.InteropServices;
using System.Runtime.InteropServices.Marshalling;

namespace Surefoot;

/// <summary>Owns one of the library's handles, which has 64 bits whatever the size of a pointer.</summary>
[NativeMarshalling(typeof(Loan))]
sealed class Handle : SafeHandle
{
    readonly ulong number;
    readonly string owner;

    public Handle(ulong number, string owner) : base(0, ownsHandle: true) => (this.number, this.owner) = (number, owner);

    public override bool IsInvalid => number == 0;

    protected override bool ReleaseHandle() => Native.sf_destroy(number) == Status.Ok;

    /// <summary>Keeps a handle from being destroyed during a call. Null stands for 0.</summary>
    [CustomMarshaller(typeof(Handle), MarshalMode.ManagedToUnmanagedIn, typeof(Loan))]
    public struct Loan
    {
        Handle? lent;
        bool isTaken;

        public void FromManaged(Handle? handle)
        {
            if (handle is { IsClosed: true }) throw new ObjectDisposedException(handle.owner);
            lent = handle;
            lent?.DangerousAddRef(ref isTaken);
        }

        public readonly ulong ToUnmanaged() => lent?.number ?? 0;

        public readonly void Free()
        {
            if (isTaken) lent!.DangerousRelease();
        }
    }
}
