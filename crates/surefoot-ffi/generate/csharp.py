"""The header's constants, structs and functions as C#, so that no number or layout is copied by hand."""

import html
import os
import re
import textwrap
from collections.abc import Iterator

from header import VARIABLE, Item

HANDLES = ("SfAssets", "SfModel", "SfBlock", "SfWorld", "SfNavigator", "SfBaker", "SfFollower")
TYPES = {
    "uint8_t": "byte", "uint16_t": "ushort", "uint32_t": "uint", "uint64_t": "ulong", "size_t": "nuint",
    "float": "float", "double": "double",
    "SfVec3": "Vector3", "SfQuat": "Quaternion", "SfPlane": "Plane", "SfBool": "uint", "SfBody": "Body",
} | dict.fromkeys(HANDLES, "ulong")  # fmt: skip
# The package has classes or methods in place of these.
INTERNAL = {
    "SfCommandKind", "SfQueryKind", "SfQuery", "SfWorldState", "SfModelDef", "SfRoom", "SfFixture", "SfBlockDef",
    "SfRelay", "SfRoute",
}  # fmt: skip
# Only its factory methods are public.
OPAQUE = {"SfCommand"}
NEWLINE = "\n"


def _pascal(name: str) -> str:
    return "".join(word.capitalize() for word in name.split("_"))


def _type(name: str) -> str:
    return TYPES.get(name) or ("Raw" if name in INTERNAL else "") + name.removeprefix("Sf")


def _access(item: Item) -> str:
    return "internal" if item.name in INTERNAL else "public"


def _summary(comment: list[str], indent: str = "") -> str:
    def code(found: re.Match[str]) -> str:
        name = re.sub(r"^(Sf|SF_[A-Z]+_)", "", found[1])
        return f"<c>{name if found[1].startswith('Sf') else _pascal(name)}</c>"

    text = re.sub(r"`(.*?)`", code, html.escape(" ".join(comment), quote=False))
    return f"{indent}/// <summary>{text}</summary>\n" if text else ""


def _enum(item: Item, members: list[Item]) -> Iterator[str]:
    prefix = os.path.commonprefix([member.name for member in members]).rpartition("_")[0] + "_"
    is_flags = item.comment[0].startswith("Bits")
    yield _summary(item.comment) + "[Flags]\n" * is_flags + f"{_access(item)} enum {_type(item.name)} : uint\n{{"
    if is_flags:
        yield "    /// <summary>No bit is set.</summary>\n    None = 0,"
    for member in members:
        name, value = _pascal(member.name.removeprefix(prefix)), member.code.split()[-1]
        yield f"{_summary(member.comment, '    ')}    {name} = {value},"
    yield "}\n"


def _inline_array(name: str, element: str, length: str) -> str:
    fields = textwrap.fill(", ".join(f"_{index}" for index in range(int(length))), 100, subsequent_indent=" " * 12)
    return f"""
#if NET
    [InlineArray({length})]
    struct {name} : IEquatable<{name}>
    {{
        {element} first;
        public bool Equals({name} other) => ((ReadOnlySpan<{element}>)this).SequenceEqual(other);
        public override int GetHashCode() => first.GetHashCode();
    }}
#else
    record struct {name}
    {{
        {element} {fields};
        public static implicit operator {element}[]({name} it) => Native.Unpack<{name}, {element}>(it);
    }}
#endif"""


def _struct(item: Item) -> Iterator[str]:
    """A field is private, behind a property. An array and its count are left for a property written by hand."""
    yield _summary(item.comment) + f"{_access(item)} readonly partial record struct {_type(item.name)}\n{{"
    for comment, _, c_type, star, name, length in re.findall(rf"((?:  // .*\n)*)  {VARIABLE};", item.code):
        type_ = "nint" if star else _type(c_type)
        if length:
            yield f"    readonly {_pascal(name)}Array _{name};" + _inline_array(f"{_pascal(name)}Array", type_, length)
            continue
        yield f"    readonly {type_} _{name};"
        if name in ("unused", "action_count"):
            continue
        is_hidden = item.name in INTERNAL | OPAQUE or c_type in HANDLES
        get, put = f"_{name}", "value"
        if c_type == "SfBool":
            type_, get, put = "bool", f"_{name} != 0", "value ? 1u : 0"
        summary = "" if is_hidden else _summary(re.findall(r"// (.*)", comment), "    ")
        access = "internal" if is_hidden else "public"
        yield f"{summary}    {access} {type_} {_pascal(name)} {{ get => {get}; init => _{name} = {put}; }}"
    yield "}\n"


def _import(name: str, result: str, parameters: str) -> str:
    return f"""#if NET
    [DllImport(Native.Library, CallingConvention = CallingConvention.Cdecl, ExactSpelling = true)]
    public static extern {result} {name}({parameters});
#else
    [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
    public delegate {result} {_pascal(name)}({parameters});
    public static {_pascal(name)} {name} => field ??= Loader.Find<{_pascal(name)}>("{name}");
#endif
"""


def _function(item: Item) -> tuple[str, str]:
    """An import that needs no marshalling, and a method that lends it handles, pointers, sizes and counts."""
    head, _, tail = item.code.partition("(")
    result = "nint" if "*" in head else _type(head.split()[0])
    parameters = re.findall(VARIABLE, tail)
    imported: list[str] = []
    declared: list[str] = []
    before: list[str] = []
    pinned: list[str] = []
    passed: list[str] = []
    pointer = pointee = ""
    for index, (const, c_type, star, name, _) in enumerate(parameters):
        type_ = "byte" if c_type == "char" else _type(c_type)
        imported.append(f"{type_}{star} @{name}")
        if star:
            pointer, pointee = name, type_
            following = [later[3] for later in parameters[index + 1 :] if not later[3].endswith("_size")]
            if c_type == "char":
                taken, source = "string", f"Utf8(@{name})"
            elif following and (following[0] == "capacity" or following[0].endswith("_count")):
                taken, source = f"{'ReadOnly' if const else ''}Span<{type_}>", f"@{name}"
            else:
                mode = "in" if const else "out" if name in ("out", "count") else "ref"
                taken, source = f"{mode} {type_}", f"&@{name}"
                before += [f"@{name} = default;"] * (mode == "out")
            declared.append(f"{taken} @{name}")
            pinned.append(f"fixed ({type_}* {name}_at = {source})")
            passed.append(f"{name}_at")
        elif c_type == "size_t":
            passed.append(f"(nuint)sizeof({pointee})" if name.endswith("_size") else f"Count(@{pointer})")
        elif c_type in HANDLES:
            declared.append(f"Handle? @{name}")
            before.append(f"using var {name}_loan = new Handle.Loan(@{name});")
            passed.append(f"{name}_loan.Number")
        else:
            declared.append(imported[-1])
            passed.append(f"@{name}")
    signature = f"    public static {result} {item.name}({', '.join(declared)})"
    with_arrays = re.sub(r"\w*Span<(\w+)>", r"\1[]?", signature)
    if with_arrays != signature:
        signature = f"#if NET\n{signature}\n#else\n{with_arrays}\n#endif"
    body = [*before, *pinned, f"return Imports.{item.name}({', '.join(passed)});"]
    method = f"{signature}\n    {{\n{textwrap.indent(NEWLINE.join(body), ' ' * 8)}\n    }}\n"
    return _import(item.name, result, ", ".join(imported)), method


def render(items: list[Item]) -> str:
    types: list[str] = []
    native: list[str] = []
    imports: list[str] = []
    rest = list(items)
    while rest:
        item = rest.pop(0)
        if item.name.startswith("sf_"):
            import_, method = _function(item)
            imports.append(import_)
            native.append(method)
        elif item.name.startswith("SF_"):
            native.append(f"    public const uint {item.name} = {item.code.split()[-1]};\n")
        elif item.code.startswith("typedef struct") and item.name not in TYPES:
            types += _struct(item)
        elif item.name not in TYPES:
            members = []
            while rest[0].name.startswith("SF_"):
                members.append(rest.pop(0))
            types += _enum(item, members)
    return f"""// <auto-generated>Made from surefoot.h by `.ci/bindings --write`. Do not edit.</auto-generated>
#nullable enable
#pragma warning disable CS0169, CS0649 // Some fields are only padding, or only written by the library.
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Surefoot;

{NEWLINE.join(types)}
static unsafe partial class Native
{{
{NEWLINE.join(native)}}}

static unsafe class Imports
{{
{NEWLINE.join(imports)}}}
"""
