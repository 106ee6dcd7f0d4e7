//! Compiles Jolt as it is shipped in games: optimised, with no asserts, profiler or debug renderer.

use std::error::Error;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Rust's name for each x86 extension that Jolt can use, and the C++ compiler's.
const EXTENSIONS: [(&str, &str); 9] = [
    ("sse4.1", "-msse4.1"),
    ("sse4.2", "-msse4.2"),
    ("popcnt", "-mpopcnt"),
    ("avx", "-mavx"),
    ("avx2", "-mavx2"),
    ("bmi1", "-mbmi"),
    ("lzcnt", "-mlzcnt"),
    ("f16c", "-mf16c"),
    ("fma", "-mfma"),
];

/// The rigid-body character, whose private names clash with the ragdoll's in one translation unit.
const UNUSED: &str = "Physics/Character/Character.cpp";

fn main() -> Result<(), Box<dyn Error>> {
    let root = source()?;
    let features = env::var("CARGO_CFG_TARGET_FEATURE")?;
    let mut flags = vec!["-std=c++17", "-DNDEBUG", "-ffp-contract=off"];
    flags.extend(EXTENSIONS.iter().filter(|(name, _)| features.split(',').any(|on| on == *name)).map(|pair| pair.1));

    // One translation unit lets the compiler inline across files, as link-time optimisation does for the Rust code.
    let list = fs::read_to_string(root.join("Jolt/Jolt.cmake"))?;
    let files = list.lines().filter_map(|line| line.trim().strip_prefix("${JOLT_PHYSICS_ROOT}/"));
    let unit: String = files
        .filter(|file| file.ends_with(".cpp") && *file != UNUSED)
        .map(|file| format!("#include <Jolt/{file}>\n"))
        .collect();
    let path = Path::new(&env::var("OUT_DIR")?).join("jolt.cpp");
    fs::write(&path, unit)?;
    let mut build = cc::Build::new();
    build.cpp(true).warnings(false).include(&root).flags(&flags).file(path).try_compile("jolt")?;

    println!("cargo::metadata=include={}", root.display());
    println!("cargo::metadata=flags={}", flags.join(" "));
    println!("cargo::rerun-if-changed=build.rs");
    Ok(())
}

/// Where Cargo has unpacked Jolt.
fn source() -> Result<PathBuf, Box<dyn Error>> {
    let output = Command::new(env::var("CARGO")?).args(["metadata", "--format-version=1"]).output()?;
    if !output.status.success() {
        return Err(format!("cargo metadata failed: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    let metadata: serde_json::Value = serde_json::from_slice(&output.stdout)?;
    let package = metadata["packages"].as_array().into_iter().flatten().find(|package| package["name"] == "joltc-sys");
    let manifest = package.and_then(|package| package["manifest_path"].as_str()).ok_or("joltc-sys is missing")?;
    Ok(Path::new(manifest).with_file_name("JoltC/JoltPhysics"))
}
