#if NET
using System.Globalization;
using System.Reflection;

/// <summary>A line for each public type and member of an assembly, with all that a caller can depend on.</summary>
static class Listing
{
    const BindingFlags Own = BindingFlags.Public | BindingFlags.Instance | BindingFlags.Static | BindingFlags.DeclaredOnly;
    static readonly NullabilityInfoContext Nullability = new();

    public static IEnumerable<string> Of(Assembly assembly) => assembly.GetExportedTypes().SelectMany(Lines).Order(StringComparer.Ordinal);

    static IEnumerable<string> Lines(Type type)
    {
        yield return $"{type} is {Sort(type)}";
        foreach (var parent in type.IsEnum ? [] : type.GetInterfaces().Append(type.BaseType!))
            yield return $"{type} is {Name(parent)}";
        foreach (var member in type.GetMembers(Own))
            foreach (var text in Describe(member))
                yield return $"{type}.{member.Name}{text}";
    }

    static string Sort(Type type) =>
        type.IsEnum ? $"{When(type.IsDefined(typeof(FlagsAttribute)), "flags ")}enum of {Name(type.GetEnumUnderlyingType())}"
        : type.IsValueType ? $"{When(Has(type, "IsReadOnlyAttribute"), "readonly ")}struct"
        : $"{When(type.IsSealed, "sealed ")}class";

    static IEnumerable<string> Describe(MemberInfo member) => member switch
    {
        FieldInfo { IsSpecialName: true } => [],
        FieldInfo { IsLiteral: true } field => [$" = 0x{field.GetRawConstantValue():X}"],
        PropertyInfo property => property.GetAccessors().Select(accessor => Accessor(property, accessor)),
        MethodInfo { IsSpecialName: true } when !member.Name.StartsWith("op_") => [],
        MethodInfo method => [$"({Parameters(method)}) -> {Name(method.ReturnParameter)}{When(method.IsStatic, " static")}"],
        ConstructorInfo constructor => [$"({Parameters(constructor)})"],
        _ => throw new NotSupportedException($"{member} is of a sort that is not listed"),
    };

    static string Accessor(PropertyInfo property, MethodInfo accessor)
    {
        var isInit = accessor.ReturnParameter.GetRequiredCustomModifiers().Any(it => it.Name == "IsExternalInit");
        var verb = accessor == property.GetMethod ? "get" : isInit ? "init" : "set";
        var isRequired = Has(property, "RequiredMemberAttribute");
        return $" {verb} {Name(property.PropertyType, Nullability.Create(property))}{When(accessor.IsStatic, " static")}{When(isRequired, " required")}";
    }

    static string Parameters(MethodBase method) => string.Join(", ", method.GetParameters().Select(parameter =>
    {
        var mode = !parameter.ParameterType.IsByRef ? "" : parameter.IsOut ? "out " : parameter.IsIn ? "in " : "ref ";
        var value = parameter.IsOptional ? string.Create(CultureInfo.InvariantCulture, $" = {parameter.DefaultValue ?? "default"}") : "";
        return $"{mode}{Name(parameter)} {parameter.Name}{value}";
    }));

    static string Name(ParameterInfo parameter) => Name(parameter.ParameterType, Nullability.Create(parameter));

    static string Name(Type type, NullabilityInfo nullability) =>
        Name(type) + When(!type.IsValueType && nullability.ReadState == NullabilityState.Nullable, "?");

    static string Name(Type type) =>
        type.IsByRef ? Name(type.GetElementType()!)
        : type.IsGenericType ? $"{type.Name.Split('`')[0]}<{string.Join(", ", type.GetGenericArguments().Select(Name))}>"
        : type.Name;

    static string When(bool holds, string text) => holds ? text : "";

    // By name, since an assembly for .NET Framework has its own copies of the compiler's types.
    static bool Has(MemberInfo member, string attribute) => member.CustomAttributes.Any(it => it.AttributeType.Name == attribute);
}
#endif
