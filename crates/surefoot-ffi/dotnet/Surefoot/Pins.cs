using System.Runtime.InteropServices;

namespace Surefoot;

/// <summary>Holds still whatever a struct points to, until the call that reads it is over.</summary>
sealed class Pins : IDisposable
{
    readonly List<GCHandle> arrays = [];
    readonly List<Handle.Loan> loans = [];

    public (nint Address, nuint Count) Add<T>(IEnumerable<T> items) where T : unmanaged
    {
        var array = items.ToArray();
        arrays.Add(GCHandle.Alloc(array, GCHandleType.Pinned));
        return (arrays[^1].AddrOfPinnedObject(), (nuint)array.Length);
    }

    public ulong Add(Model model)
    {
        var loan = new Handle.Loan();
        loan.FromManaged(model.Handle);
        loans.Add(loan);
        return loan.ToUnmanaged();
    }

    public void Dispose()
    {
        arrays.ForEach(array => array.Free());
        loans.ForEach(loan => loan.Free());
    }
}
