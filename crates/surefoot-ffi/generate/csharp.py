"""The header's constants, structs and functions as C#, so that no number or layout is copied by hand."""

import html
import os
import re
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
    return f"""
    [InlineArray({length})]
    struct {name} : IEquatable<{name}>
    {{
        {element} first;
        public bool Equals({name} other) => ((ReadOnlySpan<{element}>)this).SequenceEqual(other);
        public override int GetHashCode() => first.GetHashCode();
    }}"""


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


def _function(item: Item) -> Iterator[str]:
    """The import, and an overload that works out each size and count from the pointer before it."""
    head, _, tail = item.code.partition("(")
    result = "nint" if "*" in head else _type(head.split()[0])
    parameters = re.findall(VARIABLE, tail)
    declared: list[str] = []
    kept: list[str] = []
    passed: list[str] = []
    pointer = pointee = ""
    for index, (const, c_type, star, name, _) in enumerate(parameters):
        if c_type == "size_t" and not star:
            declared.append(f"nuint {name}")
            passed.append(f"(nuint)sizeof({pointee})" if name.endswith("_size") else f"(nuint)@{pointer}.Length")
            continue
        type_, mode = "Handle?" if c_type in HANDLES and not star else _type(c_type), ""
        if star:
            pointer, pointee = name, type_
            following = [later[3] for later in parameters[index + 1 :] if not later[3].endswith("_size")]
            if c_type == "char":
                type_ = "string"
            elif following and (following[0] == "capacity" or following[0].endswith("_count")):
                type_ = f"{'ReadOnly' if const else ''}Span<{type_}>"
            else:
                mode = "in " if const else "out " if name in ("out", "count") else "ref "
        declared.append(f"{mode}{type_} @{name}")
        kept.append(declared[-1])
        passed.append(f"{mode}@{name}")
    yield "    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]"
    yield "    [UnmanagedCallConv(CallConvs = [typeof(CallConvCdecl)])]"
    yield f"    public static partial {result} {item.name}({', '.join(declared)});"
    if kept != declared:
        yield f"    public static {result} {item.name}({', '.join(kept)}) =>\n        {item.name}({', '.join(passed)});"
    yield ""


def render(items: list[Item]) -> str:
    types: list[str] = []
    native: list[str] = []
    rest = list(items)
    while rest:
        item = rest.pop(0)
        if item.name.startswith("sf_"):
            native += _function(item)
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
"""
