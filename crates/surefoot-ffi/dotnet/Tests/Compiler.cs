// What the compiler needs for list patterns and for the text of a claim, and .NET Framework lacks.
#if NETFRAMEWORK
namespace System
{
    readonly struct Index(int value, bool fromEnd = false)
    {
        public static implicit operator Index(int value) => new(value);
        public int GetOffset(int length) => fromEnd ? length - value : value;
    }
}

namespace System.Runtime.CompilerServices
{
    sealed class CallerArgumentExpressionAttribute(string parameterName) : Attribute
    {
        public string ParameterName => parameterName;
    }
}
#endif
