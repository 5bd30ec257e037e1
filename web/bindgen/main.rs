//! Usage: `bindgen MODULE.wasm FOLDER`. It does what wasm-bindgen's own tool would, and builds in a fraction of the time.

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let mut paths = std::env::args_os().skip(1);
    let (module, folder) = paths.next().zip(paths.next()).context("usage: bindgen MODULE.wasm FOLDER")?;
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name("game")
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
