"""Writes surefoot.h, Native.g.cs and listing.c into a folder: `python3 generate CBINDGEN FOLDER`."""

import subprocess
import sys
from pathlib import Path

import csharp
import header
import listing

cbindgen, folder = sys.argv[1], Path(sys.argv[2])
here = Path(__file__).parent
command = [cbindgen, "--quiet", "--config", str(here / "cbindgen.toml"), str(here.parent / "src/lib.rs")]
items = header.arrange(subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout)
(folder / "surefoot.h").write_text(header.render(items))
(folder / "Native.g.cs").write_text(csharp.render(items))
(folder / "listing.c").write_text(listing.render(items))
