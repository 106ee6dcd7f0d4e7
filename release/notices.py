"""The licences of the crates that go into a release, from their own packages. Run, it prints the site's."""

from __future__ import annotations

import json
import re
import subprocess
import sys
from pathlib import Path

VIEWER = {"crates/surefoot-view/Cargo.toml": ["surefoot-view"]}
SHIPPED = {"Cargo.toml": ["surefoot-cli", "surefoot-ffi"]} | VIEWER
LICENCE_FILE = re.compile(r"licen[cs]e|copying|copyright|notice|^(ofl|ufl|hack-regular)\.txt$", re.IGNORECASE)
OPENING = """The programs and libraries here include Rust's standard library (MIT OR Apache-2.0) and the crates below.
Those for Windows also include parts of the MinGW-w64 runtime (public domain, ZPL-2.1 and BSD licences) and of GCC's
runtime (GPL-3.0 with the Runtime Library Exception). A crate whose package has no licence file is under the usual text
of a licence that it names, and Apache-2.0's and MIT's are beside this file.
"""


def _cargo(*words: str) -> str:
    return subprocess.run(["cargo", *words, "--locked"], check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


def third_party_notices(root: Path, target: str, shipped: dict[str, list[str]] = SHIPPED) -> str:
    crates: set[str] = set()
    users: dict[str, set[str]] = {}
    for manifest, names in shipped.items():
        where = f"--manifest-path={root / manifest}"
        chosen = [f"--package={name}" for name in names]
        tree = _cargo("tree", where, *chosen, f"--target={target}", "--edges=normal,no-proc-macro", "--prefix=none")
        used = {tuple(line.split()[:2]) for line in tree.splitlines()}
        metadata = json.loads(_cargo("metadata", where, "--format-version=1", f"--filter-platform={target}"))
        for package in metadata["packages"]:
            if package["source"] and (package["name"], f"v{package['version']}") in used:
                crate = f"{package['name']} {package['version']}"
                authors = ", ".join(re.sub(r" *<.*>", "", author) for author in package["authors"])
                crates.add(f"{crate}: {package['license']}" + (f", by {authors}" if authors else ""))
                for file in sorted(Path(package["manifest_path"]).parent.rglob("*")):
                    if file.is_file() and file.suffix != ".rs" and LICENCE_FILE.search(file.name):
                        users.setdefault(file.read_text(encoding="utf-8", errors="replace").strip(), set()).add(crate)
    texts = sorted(f"{'=' * 80}\n{', '.join(sorted(names))}\n\n{text}\n" for text, names in users.items())
    return "\n".join([OPENING, *sorted(crates), "", *texts])


if __name__ == "__main__":
    notices = third_party_notices(Path(__file__).resolve().parent.parent, "wasm32-unknown-unknown", VIEWER)
    sys.stdout.buffer.write(notices.encode())
