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
        var pin = GCHandle.Alloc(array, GCHandleType.Pinned);
        arrays.Add(pin);
        return (pin.AddrOfPinnedObject(), (nuint)array.Length);
    }

    public ulong Add(Model model)
    {
        var loan = new Handle.Loan(model.Handle);
        loans.Add(loan);
        return loan.Number;
    }

    public void Dispose()
    {
        arrays.ForEach(array => array.Free());
        loans.ForEach(loan => loan.Dispose());
    }
}
