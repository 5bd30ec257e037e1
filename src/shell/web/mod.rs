//! The browser's shell. It runs in a worker, and `web/site/worker.js` calls the functions below.
//!
//! The page's own thread only passes on input, so nothing that the game does can freeze it.

#[cfg(not(target_feature = "simd128"))]
compile_error!("the page needs wasm's vector instructions: build it with web/build, and without RUSTFLAGS");

mod compiling;
mod elements;
mod files;
mod graphics;
mod host;
mod input;
mod internet;
mod message;
mod page;
mod pane;
mod repeats;
mod scheduler;
mod shell;

use std::cell::RefCell;

use wasm_bindgen::prelude::*;

use page::Page;

thread_local! {
    static PAGE: RefCell<Option<Page>> = const { RefCell::new(None) };
}

fn with_page<T>(work: impl FnOnce(&mut Page) -> T) -> Option<T> {
    PAGE.with_borrow_mut(|page| page.as_mut().map(work))
}

/// Opens the first screen. `setup` is the JSON of a [`message::PageSetup`].
#[wasm_bindgen]
pub async fn start(setup: &str) -> Result<(), JsError> {
    std::panic::set_hook(Box::new(|panic| host::report_panic(&panic.to_string())));
    if let Some(page) = Page::open(serde_json::from_str(setup)?).await {
        PAGE.set(Some(page));
    }
    Ok(())
}

/// Takes the JSON of a [`message::FromPage`].
#[wasm_bindgen]
pub fn receive(message: &str) -> Result<(), JsError> {
    let message = serde_json::from_str(message)?;
    with_page(|page| page.receive(message));
    Ok(())
}

/// Takes a file that was picked, dropped or pasted.
#[wasm_bindgen(js_name = openFile)]
pub fn open_file(name: &str, bytes: Vec<u8>) {
    with_page(|page| page.open_file(name, bytes));
}

/// Lays out a frame, and draws it if it differs from the last.
#[wasm_bindgen]
pub fn frame() {
    with_page(Page::frame);
}

/// Runs the tasks for a few milliseconds.
#[wasm_bindgen(js_name = runTasks)]
pub fn run_tasks() {
    scheduler::run_slice();
    with_page(Page::tend_files);
}
