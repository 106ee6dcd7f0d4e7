"""A C program that prints what the header promises, so that values and offsets are the compiler's own."""

import re
from collections.abc import Iterator

from header import VARIABLE, Item


def _lines(item: Item) -> Iterator[tuple[str, str]]:
    """Each is a format, and the expression of the number in it, if any."""
    name = item.name
    if name.startswith("sf_"):
        yield "function " + " ".join(item.code.split()), ""
    elif name.startswith("SF_"):
        yield f"constant {name} = 0x%zX", f"(size_t){name}"
    elif not item.code.startswith("typedef struct"):
        yield item.code, ""
    else:
        yield (f"struct {name} grows", "") if item.grows else (f"struct {name} of %zu bytes", f"sizeof({name})")
        for const, c_type, star, field, length in re.findall(rf"^  {VARIABLE};", item.code, re.MULTILINE):
            # It may be given a use and a name later.
            if field != "unused":
                type_ = const + c_type + star + (f"[{length}]" if length else "")
                yield f"field {name}.{field} {type_} at %zu", f"offsetof({name}, {field})"


def render(items: list[Item]) -> str:
    lines = (line for item in items for line in _lines(item))
    body = "".join(f'    printf("{text}\\n"{number and ", " + number});\n' for text, number in lines)
    conventions = "".join(
        f'    printf("convention {name} %s\\n", __builtin_has_attribute({name}, cdecl) ? "cdecl" : "default");\n'
        for name in (item.name for item in items if item.name.startswith("sf_"))
    )
    # Only 32-bit x86 has a choice of conventions.
    body += f"#ifdef __i386__\n{conventions}#endif\n"
    return f'#include <stdio.h>\n#include "surefoot.h"\n\nint main(void) {{\n{body}}}\n'
