"""archive.py TARGET OUT BUILT VIEWER: one platform's archive, from the folders in which Cargo built it.

It also leaves the shared library in OUT/natives, for NuGet's package.
"""

from __future__ import annotations

import hashlib
import shutil
import sys
import tempfile
import tomllib
from pathlib import Path
from string import Template
from typing import NamedTuple

from notices import third_party_notices

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent


class Platform(NamedTuple):
    suffix: str
    shared: str
    # What the static library needs of the system.
    libraries: str
    import_library: str = ""


SYSTEMS = {
    "linux-gnu": ("linux", Platform("", "lib/libsurefoot_ffi.so", "m pthread dl")),
    "apple-darwin": ("osx", Platform("", "lib/libsurefoot_ffi.dylib", "m iconv")),
    "windows-gnu": (
        "win",
        Platform(".exe", "bin/surefoot_ffi.dll", "ntdll userenv ws2_32 dbghelp", "lib/libsurefoot_ffi.dll.a"),
    ),
}
PROCESSORS = {"x86_64": "x64", "i686": "x86", "aarch64": "arm64"}


def main() -> None:
    target, (out, built, viewer) = sys.argv[1], map(Path, sys.argv[2:])
    system, platform = next(value for ending, value in SYSTEMS.items() if target.endswith(ending))
    runtime = f"{system}-{PROCESSORS[target.split('-')[0]]}"
    version = tomllib.loads((ROOT / "Cargo.toml").read_text())["workspace"]["package"]["version"]
    name = f"surefoot-{version}-{runtime}"

    products = [f"bin/surefoot{platform.suffix}", "lib/libsurefoot_ffi.a", platform.shared, platform.import_library]
    copies = {place: built / Path(place).name for place in products if place}
    copies[f"bin/surefoot-view{platform.suffix}"] = viewer / f"surefoot-view{platform.suffix}"
    copies["include/surefoot.h"] = ROOT / "crates/surefoot-ffi/include/surefoot.h"
    copies |= {licence: ROOT / licence for licence in ("LICENSE-APACHE", "LICENSE-MIT")}
    copies |= {page.relative_to(ROOT).as_posix(): page for page in (ROOT / "docs").rglob("*.*")}
    copies |= {page.relative_to(ROOT).as_posix(): page for page in (ROOT / "spec").glob("*.md")}

    links = " ".join(f"-l{library}" for library in platform.libraries.split())
    values = platform._asdict() | {"version": version, "runtime": runtime, "links": links}
    templates = ["README.txt", "lib/pkgconfig/surefoot.pc"]
    templates += [f"lib/cmake/surefoot/surefoot-config{ending}.cmake" for ending in ("", "-version")]
    texts = {place: Template((HERE / Path(place).name).read_text()).safe_substitute(values) for place in templates}
    texts["THIRD-PARTY.txt"] = third_party_notices(ROOT, target)

    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch, name)
        for place in [*copies, *texts]:
            (folder / place).parent.mkdir(parents=True, exist_ok=True)
            if place in copies:
                shutil.copy(copies[place], folder / place)
            else:
                (folder / place).write_text(texts[place], encoding="utf-8")
        sums = (
            f"{hashlib.sha256((folder / place).read_bytes()).hexdigest()}  {place}\n"
            for place in sorted([*copies, *texts])
        )
        (folder / "SHA256SUMS").write_text("".join(sums))
        native = out / "natives" / runtime
        native.mkdir(parents=True, exist_ok=True)
        shutil.copy(folder / platform.shared, native)
        print(shutil.make_archive(str(out.resolve() / name), "zip" if system == "win" else "gztar", scratch, name))


if __name__ == "__main__":
    main()
