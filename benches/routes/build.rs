//! Compiles the shim, and links the system's Recast and Detour.

fn main() -> Result<(), cc::Error> {
    cc::Build::new().cpp(true).std("c++17").file("src/shim.cpp").try_compile("shim")?;
    println!("cargo::rustc-link-lib=Recast");
    println!("cargo::rustc-link-lib=Detour");
    println!("cargo::rerun-if-changed=src/shim.cpp");
    Ok(())
}
