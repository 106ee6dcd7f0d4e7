// What the compiler needs for `init` and `required`, and .NET Framework lacks.
#if NETFRAMEWORK
namespace System.Runtime.CompilerServices;

static class IsExternalInit;

sealed class RequiredMemberAttribute : Attribute;

sealed class CompilerFeatureRequiredAttribute(string featureName) : Attribute
{
    public string FeatureName => featureName;
}
#endif
