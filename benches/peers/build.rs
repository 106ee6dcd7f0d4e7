//! Compiles the shim with the flags that Jolt itself was compiled with.

use std::env::var;
use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let mut build = cc::Build::new();
    build.cpp(true).warnings(false).include(var("DEP_JOLT_INCLUDE")?).flags(var("DEP_JOLT_FLAGS")?.split(' '));
    build.file("src/shim.cpp").try_compile("shim")?;
    println!("cargo::rerun-if-changed=src/shim.cpp");
    Ok(())
}
