// One triangle that covers the whole viewport.

struct Corner {
    @builtin(position) position: vec4<f32>,
    // From (0, 0) at the viewport's top left to (1, 1) at its bottom right.
    @location(0) uv: vec2<f32>,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index & 1u), f32(index >> 1u)) * 2.0;
    return Corner(vec4(uv.x * 2.0 - 1.0, 1.0 - uv.y * 2.0, 0.0, 1.0), uv);
}
