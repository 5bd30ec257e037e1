//! What the worker does for the game. `web/site/host.js` has the other side.

use std::time::Duration;

use wasm_bindgen::prelude::*;
use wgpu::web_sys::OffscreenCanvas;

use super::message::ToPage;

#[wasm_bindgen(raw_module = "./host.js")]
extern "C" {
    #[wasm_bindgen(js_name = millisecondsSoFar)]
    pub fn milliseconds_so_far() -> f64;

    #[wasm_bindgen(js_name = wantFrame)]
    fn want_frame(milliseconds: f64);

    #[wasm_bindgen(js_name = wantTasks)]
    fn want_tasks(milliseconds: f64);

    #[wasm_bindgen(js_name = tellAsJson)]
    fn tell_as_json(message: &str);

    pub fn download(name: &str, bytes: &[u8]);

    pub fn play(left: &[f32], right: &[f32], frames_per_second: f32);

    /// Asks the page for a new canvas. A canvas keeps the kind of context that it was first asked for, so each device
    /// needs a new one.
    #[wasm_bindgen(js_name = freshCanvas)]
    async fn fresh_canvas_as_value() -> JsValue;

    #[wasm_bindgen(js_name = reportPanic)]
    pub fn report_panic(text: &str);
}

pub fn want_frame_in(delay: Duration) {
    want_frame(1000.0 * delay.as_secs_f64());
}

pub fn want_tasks_in(delay: Duration) {
    want_tasks(1000.0 * delay.as_secs_f64());
}

pub fn tell(message: &ToPage) {
    tell_as_json(&serde_json::to_string(message).expect("a message is plain data"));
}

pub async fn fresh_canvas() -> OffscreenCanvas {
    fresh_canvas_as_value().await.unchecked_into()
}
