//! Compiling a kernel beside the frames. `web/site/compiling.js` has the other side.
//!
//! wgpu calls `createComputePipeline`, behind which all later work of the device waits. So its call is made twice: the
//! first time it only starts the browser's other way, and the second time it is handed the result.

use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;

use crate::platform::LocalFuture;

#[wasm_bindgen(raw_module = "./compiling.js")]
extern "C" {
    #[wasm_bindgen(js_name = divertNextPipeline)]
    fn divert_next_pipeline() -> js_sys::Promise;

    #[wasm_bindgen(js_name = supplyNextPipeline)]
    fn supply_next_pipeline(pipeline: JsValue);
}

pub fn compile_aside(
    create: Box<dyn Fn() -> wgpu::ComputePipeline>,
) -> LocalFuture<'static, Result<wgpu::ComputePipeline, String>> {
    let compiled = JsFuture::from(divert_next_pipeline());
    drop(create());
    Box::pin(async move {
        supply_next_pipeline(compiled.await.map_err(|error| format!("{error:?}"))?);
        Ok(create())
    })
}
