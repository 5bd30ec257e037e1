// Halves a summary: densities are averaged, and presence is kept, so that a lone glider never vanishes.

@group(0) @binding(0) var finer: texture_2d<f32>;
@group(0) @binding(1) var coarser: texture_storage_2d<rgba8unorm, write>;

fn load(at: vec2<u32>) -> vec4<f32> {
    return textureLoad(finer, min(at, textureDimensions(finer) - 1u), 0);
}

@compute @workgroup_size(8, 8)
fn reduce(@builtin(global_invocation_id) id: vec3<u32>) {
    if any(id.xy * 2u >= textureDimensions(finer)) {
        return;
    }
    let a = load(id.xy * 2u);
    let b = load(id.xy * 2u + vec2(1u, 0u));
    let c = load(id.xy * 2u + vec2(0u, 1u));
    let d = load(id.xy * 2u + vec2(1u, 1u));
    // Rounded here, because devices round a store as they like.
    let density = floor((round(255.0 * (a + b + c + d).xy) + 2.0) / 4.0);
    textureStore(coarser, id.xy, vec4(density / 255.0, max(max(a, b), max(c, d)).zw));
}
