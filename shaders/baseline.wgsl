// The plain way to write this shader, kept as the benchmark's yardstick: one cell a texel
// (0 dead, 1 red, 2 blue), nine loads a cell, on a torus.

// RED's birth and survival bitmasks, then BLUE's.
@group(0) @binding(0) var<uniform> masks: vec4<u32>;
@group(0) @binding(1) var source: texture_2d<u32>;
@group(0) @binding(2) var destination: texture_storage_2d<r32uint, write>;

// 1 for a red cell, 16 for a blue one.
fn tally(x: u32, y: u32) -> u32 {
    let cell = textureLoad(source, vec2(x, y), 0).x;
    return (cell & 1u) | ((cell & 2u) << 3u);
}

@compute @workgroup_size(16, 16)
fn step_cells(@builtin(global_invocation_id) id: vec3<u32>) {
    let size = textureDimensions(source);
    if any(id.xy >= size) {
        return;
    }
    let before = select(id.xy - 1u, size - 1u, id.xy == vec2(0u));
    let after = select(id.xy + 1u, vec2(0u), id.xy + 1u == size);
    let sum = tally(before.x, before.y) + tally(id.x, before.y) + tally(after.x, before.y)
        + tally(before.x, id.y) + tally(after.x, id.y)
        + tally(before.x, after.y) + tally(id.x, after.y) + tally(after.x, after.y);
    let red = sum & 15u;
    let blue = sum >> 4u;

    let cell = textureLoad(source, id.xy, 0).x;
    var next = 0u;
    if cell == 1u {
        next = (masks.y >> red) & 1u;
    } else if cell == 2u {
        next = ((masks.w >> blue) & 1u) * 2u;
    } else if red > blue {
        next = (masks.x >> (red + blue)) & 1u;
    } else if blue > red {
        next = ((masks.z >> (red + blue)) & 1u) * 2u;
    }
    textureStore(destination, id.xy, vec4(next, 0u, 0u, 0u));
}
