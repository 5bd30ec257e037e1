// Draws egui's triangles. src/ui/render/meshes.rs says why it does not leave that to egui.

struct Vertex {
    @builtin(position) position: vec4<f32>,
    // It is premultiplied, and in the screen's own encoding.
    @location(0) colour: vec4<f32>,
    @location(1) uv: vec2<f32>,
}

// In xy, the screen's size in points.
@group(0) @binding(0) var<uniform> screen: vec4<f32>;
@group(0) @binding(1) var image: texture_2d<f32>;
@group(0) @binding(2) var filtering: sampler;

@vertex
fn place(@location(0) point: vec2<f32>, @location(1) colour: vec4<f32>, @location(2) uv: vec2<f32>) -> Vertex {
    let share = point / screen.xy;
    return Vertex(vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0), colour, uv);
}

@fragment
fn plain(vertex: Vertex) -> @location(0) vec4<f32> {
    return vertex.colour;
}

@fragment
fn textured(vertex: Vertex) -> @location(0) vec4<f32> {
    return vertex.colour * textureSampleLevel(image, filtering, vertex.uv, 0.0);
}
