# The tasks of this repository. CONTRIBUTING.md says when to run which.

set shell := ["bash", "-euo", "pipefail", "-c"]

[private]
default:
    @just --list --unsorted

# The engine's tests and the conformance cases. Words after it pick tests by name.
fast *filter:
    cargo test --quiet --workspace --test engine --test conformance -- {{ filter }}

# Every test of the workspace, as in the README.
test:
    cargo test

# All that must pass before a change lands: `test` and `checks`, with their tools installed.
ci:
    .ci/run

# What `ci` runs besides `test`.
checks: lint python prose workflow examples ignored promises windows-hash viewer browser fuzz benches

# What must pass before a release: `ci`, the same bits on other platforms, Windows, and installing as a user would.
release: ci
    .ci/determinism
    .ci/windows/run
    .ci/install
    release/build

# Builds the archives, the site and the NuGet package into dist/, and tries them.
dist:
    release/build

# Windows x64 and x86 under wine: the hashes, the bindings, the command line, and every test of a Windows checkout.
windows:
    .ci/windows/run

# The pinned hashes on Windows x64, under wine.
windows-hash:
    .ci/windows/hash x64

# Checks the hosted workflow.
workflow:
    . .ci/tools.sh && from_conda actionlint actionlint && actionlint

# rustfmt, clippy and rustdoc.
lint:
    cargo fmt --all --check
    cargo clippy --workspace --all-targets --all-features -- -D warnings
    RUSTDOCFLAGS="-D warnings" cargo doc --workspace --no-deps --all-features

# ruff and mypy.
python:
    python3 -m venv .venv
    .venv/bin/pip install --quiet --disable-pip-version-check ruff==0.17.8 mypy==2.5.0
    .venv/bin/ruff check conformance conformance/check crates/surefoot-ffi/generate release
    .venv/bin/ruff format --check conformance conformance/check crates/surefoot-ffi/generate release
    cd conformance && ../.venv/bin/mypy --strict generate check
    .venv/bin/mypy --strict crates/surefoot-ffi/generate
    .venv/bin/mypy --strict release

# No line of Markdown is over 120 columns, but in a table, a code block or the generated map.
prose:
    git ls-files '*.md' ':!*/MAP.md' | xargs perl -CSD -lne '$code = !$code if /^ *```/; \
        $wide = 1, print "$ARGV:$.: too wide" if length > 120 && !$code && !/^( {4}|\|)/; close ARGV if eof; END { exit $wide }'

# The programs that the README and the manual run.
examples:
    cargo run --quiet -- demo >/dev/null
    cargo run --quiet --example walk >/dev/null
    cargo run --quiet --example client >/dev/null

# The tests that read game data and other projects' recordings, if those are in ../shared.
ignored:
    if [ -d ../shared ]; then cargo test --tests -- --ignored; fi

# Compares the Rust API and the bindings with api/. With --write, records what is new.
promises *write:
    .ci/bindings {{ write }}
    .ci/api {{ write }}

# Builds, lints and tests the viewer.
viewer: (apart "crates/surefoot-view" "clippy" "--all-targets -- -D warnings") (apart "crates/surefoot-view" "test")

# Builds the viewer as a static site, into target/site/surefoot.
site:
    crates/surefoot-view/web/build

# Builds the site, and serves it on this machine alone.
serve port="8080": site
    python3 -m http.server {{ quote(port) }} --bind 127.0.0.1 --directory target/site/surefoot

# Builds and lints the site, and uses it in headless Chromium.
browser: site
    crates/surefoot-view/web/check

# Compiles the fuzz targets.
fuzz: (apart "fuzz" "build")

# Compiles the benchmarks.
benches: (apart "benches/peers" "build") (apart "benches/routes" "build")
    cargo build --workspace --bench scale --bench game --bench crowds

# Runs Cargo in a workspace of its own. These share a target folder, so that what they have in common is built once.
[private]
apart folder command *options:
    cd {{ folder }} && cargo fmt --check
    cargo {{ command }} --locked --manifest-path {{ folder }}/Cargo.toml --target-dir target/apart {{ options }}
