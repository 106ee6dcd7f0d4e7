"""Puts cbindgen's declarations in the order of the source, a topic at a time. Its own order is by sort of item."""

import re
from pathlib import Path
from string import Template
from typing import NamedTuple

HERE = Path(__file__).parent
# Each uses only the types of those before it.
MODULES = (
    "status", "handle", "value", "assets", "world", "model", "block", "motion", "body", "spawn", "command", "event",
    "query", "measure", "update", "report", "referee", "navigator", "route", "follower", "bytes", "record",
)  # fmt: skip
# A field or a parameter: const, type, star, name and length.
VARIABLE = r"(const )?(\w+) (\*?)(\w+)(?:\[(\d+)\])?"


class Item(NamedTuple):
    section: str
    name: str
    comment: list[str]
    code: str
    grows: bool


def _name(code: str) -> str:
    found = re.search(r"#define (\w+)|(sf_\w+)\(|(\w+);\Z", code)
    assert found, code
    return found[found.lastindex or 0]


def _declarations(text: str) -> dict[str, tuple[list[str], str]]:
    declarations = {}
    for lines in (block.splitlines() for block in text.strip().split("\n\n")):
        comment = [line[3:] for line in lines if line.startswith("// ")]
        code = "\n".join(lines[len(comment) :])
        declarations[_name(code)] = comment, code
    return declarations


def arrange(from_cbindgen: str) -> list[Item]:
    declarations, items = _declarations(from_cbindgen), []
    for module in MODULES:
        source = (HERE.parent / f"src/{module}.rs").read_text()
        title = source.splitlines()[0].removeprefix("//! ")
        for name, hexadecimal in re.findall(
            r"^pub .*?\b(Sf\w+|SF_\w+|sf_\w+)(?:: \w+ = (0x\w+))?", source, re.MULTILINE
        ):
            comment, code = declarations.pop(name)
            if hexadecimal:
                code = f"#define {name} {hexadecimal.replace('_', '')}u"
            items.append(Item(title, name, comment, code, f"impl Growable for {name} " in source))
    assert not declarations, f"in no module of the header: {list(declarations)}"
    return items


def _with_convention(function: str) -> str:
    head, _, tail = function.replace("sf_", "SF_CALL sf_", 1).partition("(")
    parameters = re.split(r",\s+", tail)
    line = f"{head}({', '.join(parameters)}"
    return line if len(line) <= 120 else f"{head}(" + (",\n" + " " * (len(head) + 1)).join(parameters)


def render(items: list[Item]) -> str:
    lines, section = [], ""
    for item in items:
        if item.section != section:
            section = item.section
            lines += ["", f"// ---- {section} ".ljust(120, "-"), ""]
        elif not item.code.startswith("#define"):
            lines.append("")
        lines += [f"// {line}" for line in item.comment]
        lines.append(_with_convention(item.code) if item.name.startswith("sf_") else item.code)
    return Template((HERE / "surefoot.h.in").read_text()).substitute(declarations="\n".join(lines).strip())
