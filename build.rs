//! Writes the CPU engine's circuits as Rust, and gives the programs of the Windows download their icon and version.

#[allow(dead_code, reason = "the build writes no shader")]
#[path = "src/life/circuit/mod.rs"]
mod circuit;
#[path = "src/life/circuit/rust.rs"]
mod rust;

use std::error::Error;
use std::path::Path;

fn main() -> Result<(), Box<dyn Error>> {
    // `program` marks what the game needs and the library does not.
    println!("cargo::rustc-check-cfg=cfg(program)");
    let is_page = cfg!(feature = "web") && std::env::var("CARGO_CFG_TARGET_FAMILY")? == "wasm";
    if cfg!(feature = "desktop") || is_page {
        println!("cargo::rustc-cfg=program");
    }

    println!("cargo::rerun-if-changed=src/life/circuit/circuits.txt");
    let circuits = circuit::parse(&std::fs::read_to_string("src/life/circuit/circuits.txt")?)?;
    let module = Path::new(&std::env::var_os("OUT_DIR").ok_or("cargo names no folder")?).join("circuits.rs");
    std::fs::write(module, rust::module(&circuits))?;

    println!("cargo::rerun-if-changed=assets/download/icon.ico");
    #[cfg(feature = "download")]
    if std::env::var("CARGO_CFG_TARGET_OS").is_ok_and(|system| system == "windows") {
        let mut resources = winresource::WindowsResource::new();
        resources.set_icon("assets/download/icon.ico");
        resources.set("ProductName", "Life for Two");
        resources.set("FileDescription", "Life for Two");
        resources
            .compile()
            .expect("the download needs a resource compiler: rc.exe, or MinGW's windres");
    }
    Ok(())
}
