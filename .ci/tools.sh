# shellcheck shell=bash
# What the scripts here install, and how. Each sources this from the root of the checkout. A tool on the PATH is used as
# it is. Others come from apt, or go into $SUREFOOT_TOOLS (by default ~/.cache/surefoot).

tools=${SUREFOOT_TOOLS:-${XDG_CACHE_HOME:-$HOME/.cache}/surefoot}
x64=x86_64-pc-windows-gnu x86=i686-pc-windows-gnu wasm=wasm32-unknown-unknown

has() { command -v "$1" >/dev/null; }
fail() { echo "$0: $1" >&2; exit 1; }
as_root() { if [ "$EUID" = 0 ]; then "$@"; else sudo "$@"; fi; }

# from_apt PACKAGE...
from_apt() {
    [ "$(dpkg-query --show --showformat='${db:Status-Status}\n' "$@" 2>&1 | sort -u)" != installed ] || return 0
    as_root apt-get update -qq
    as_root env DEBIAN_FRONTEND=noninteractive apt-get install -qq --no-install-recommends "$@" >/dev/null
}

# conda_folder NAME PACKAGE...: fills $tools/NAME, once.
conda_folder() {
    [ ! -d "$tools/$1/conda-meta" ] || return 0
    has micromamba || fail "install micromamba, which is needed for: ${*:2}"
    micromamba create --quiet --yes --prefix "$tools/$1" --override-channels --channel conda-forge "${@:2}"
}

# from_conda PROGRAM PACKAGE...
from_conda() {
    has "$1" || { conda_folder "$@" && PATH=$tools/$1/bin:$PATH; }
}

need_dotnet() {
    if ! has dotnet; then
        conda_folder dotnet dotnet-sdk=10
        export DOTNET_ROOT=$tools/dotnet/lib/dotnet PATH=$tools/dotnet/lib/dotnet:$PATH
    fi
    export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
}

# Lets `dotnet`, given $dotnet_options, build for net10.0, net8.0 and net48 with no NuGet feed.
need_frameworks() {
    need_dotnet
    from_apt mono-devel
    conda_folder dotnet-8 dotnet-sdk=8
    export DOTNET_8=$tools/dotnet-8/lib/dotnet
    DOTNET_8_VERSION=$(ls "$DOTNET_8/packs/Microsoft.NETCore.App.Ref") && export DOTNET_8_VERSION
    # shellcheck disable=SC2034
    dotnet_options=(--disable-build-servers --verbosity quiet -p:RunAnalyzers=false
        -p:CustomBeforeMicrosoftCommonTargets="$PWD/.ci/frameworks.targets")
}

# mono_32 ARGUMENT...: Debian's 32-bit mono, after `need_wine $x86`. To install it would remove the 64-bit one.
mono_32() {
    local root=$tools/mono-32 package
    if [ ! -x "$root/usr/bin/mono-sgen" ]; then
        from_apt libc6:i386 libgssapi-krb5-2:i386
        mkdir -p "$root" && (cd "$root" && apt-get download -qq mono-runtime-{common,sgen}:i386)
        for package in "$root"/*.deb; do dpkg --extract "$package" "$root"; done
    fi
    sed "s|\$mono_libdir|$root/usr/lib|" /etc/mono/config >"$root/config"
    MONO_CONFIG=$root/config MONO_PATH=/usr/lib/mono/4.5 "$root/usr/bin/mono-sgen" -O=-aot "$@"
}

# generate_bindings FOLDER: writes surefoot.h, Native.g.cs and listing.c there.
generate_bindings() {
    # The version is pinned, since another may lay the header out differently.
    local cbindgen=$tools/cbindgen/bin/cbindgen version=0.29.2
    [ "$("$cbindgen" --version 2>/dev/null)" = "cbindgen $version" ] ||
        cargo install --quiet --debug --locked --root "$tools/cbindgen" cbindgen@$version
    python3 -B crates/surefoot-ffi/generate "$cbindgen" "$1"
}

# The MinGW compiler for a Windows target.
mingw() { echo "${1%%-*}-w64-mingw32-gcc"; }

# cargo_for TARGET COMMAND ARGUMENT...: Cargo, for any target. conda-forge has no standard library for MinGW, so where
# Rust lacks one it is built from source.
cargo_for() {
    local target=$1 rust=$tools/rust-windows object
    [[ $target != *-windows-gnu ]] || has "$(mingw "$target")" || from_apt gcc-mingw-w64-{x86-64,i686}-win32
    if [ -d "$(rustc --print target-libdir --target "$target")" ]; then
        cargo "$2" --locked --target "$target" "${@:3}"
        return
    fi
    conda_folder rust-windows rust=1.96.0 rust-src=1.96.0
    mkdir -p "$rust/lib/rustlib/$target/lib"
    for object in rsbegin rsend; do
        [ -f "$rust/lib/rustlib/$target/lib/$object.o" ] ||
            RUSTC_BOOTSTRAP=1 "$rust/bin/rustc" --target "$target" --emit=obj -O -o "$rust/lib/rustlib/$target/lib/$object.o" \
                "$rust/lib/rustlib/src/rust/library/rtstartup/$object.rs"
    done
    PATH=$rust/bin:$PATH RUSTC=$rust/bin/rustc RUSTC_BOOTSTRAP=1 cargo "$2" -Zbuild-std --locked --target "$target" "${@:3}"
}

# cargo_for_site COMMAND ARGUMENT...: Cargo, for the viewer in a browser.
cargo_for_site() {
    local PATH=$PATH
    if [ ! -d "$(rustc --print target-libdir --target $wasm)" ]; then
        conda_folder rust-wasm rust=1.96.0 rust-std-$wasm
        PATH=$tools/rust-wasm/bin:$PATH
    fi
    cargo "$1" --locked --manifest-path crates/surefoot-view/Cargo.toml --target $wasm --target-dir target/site \
        --profile site "${@:2}"
}

# build_release TARGET: the command, the C libraries and the hashes' program, into target/dist/TARGET/release.
build_release() {
    cargo_for "$1" build --release --target-dir target/dist --package=surefoot-{cli,ffi,determinism}
}

# need_wine TARGET: sets up a wine that runs that target's programs.
need_wine() {
    from_apt wine wine64 gcc-mingw-w64-{x86-64,i686}-win32
    if [ "$1" = $x86 ]; then
        as_root dpkg --add-architecture i386
        from_apt wine32:i386
    fi
    # A prefix that was made before the 32-bit wine came does not work after it.
    WINEPREFIX=$tools/wine-$1$([ ! -e /usr/lib/wine/wine ] || echo -both)
    export WINEPREFIX WINEDEBUG=-all WINEDLLOVERRIDES="mscoree,mshtml=" LC_ALL=C.UTF-8
    export CARGO_TARGET_{X86_64,I686}_PC_WINDOWS_GNU_RUNNER=wine
    WINEARCH=$([ "$1" = $x86 ] && echo win32 || echo win64) && export WINEARCH
    local shim=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    if [ ! -f "$shim" ]; then
        mkdir -p "$WINEPREFIX" && wine wineboot --init 2>/dev/null
        [ -f "$shim" ] || "$(mingw "$1")" -shared -Wl,--kill-at .ci/windows/random.c -o "$shim"
    fi
}
