//! Usage: `bindgen MODULE.wasm FOLDER NAME`.
//!
//! It does what wasm-bindgen's own tool would, and builds in a fraction of the time.

use anyhow::Context;

fn main() -> anyhow::Result<()> {
    let arguments: Vec<_> = std::env::args_os().skip(1).collect();
    let [module, folder, name] = &arguments[..] else {
        anyhow::bail!("usage: bindgen MODULE.wasm FOLDER NAME");
    };
    wasm_bindgen_cli_support::Bindgen::new()
        .input_path(module)
        .out_name(name.to_str().context("the name is no text")?)
        .web(true)?
        .typescript(true)
        .remove_name_section(true)
        .generate(folder)
}
