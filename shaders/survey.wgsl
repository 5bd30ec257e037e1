// Says of each block of 32 × 32 cells which colour leads, and whether both live there.
// The twin of src/life/land/survey.rs. A thread takes four blocks side by side, and writes a byte for each.

@group(0) @binding(1) var cells: texture_2d<u32>;
@group(0) @binding(2) var<storage, read_write> blocks: array<u32>;

// The bytes of a texel's west and east block.
fn survey_column(column: u32, top: u32) -> u32 {
    var count = vec4(0u);
    for (var y = top; y < min(top + 32u, field.height); y++) {
        count += countOneBits(textureLoad(cells, texel_position(column, y), 0));
    }
    let red = count.xy;
    let blue = count.zw;
    let flags = vec2<u32>(red > blue) + 2u * vec2<u32>(blue > red) + 4u * min(min(red, blue), vec2(1u));
    return flags.x | (flags.y << 8u);
}

@compute @workgroup_size(64)
fn survey(@builtin(global_invocation_id) id: vec3<u32>) {
    let pairs_across = (field.texels_across + 1u) / 2u;
    if id.x >= pairs_across {
        return;
    }
    var bytes = survey_column(2u * id.x, 32u * id.y);
    if 2u * id.x + 1u < field.texels_across {
        bytes |= survey_column(2u * id.x + 1u, 32u * id.y) << 16u;
    }
    blocks[id.y * pairs_across + id.x] = bytes;
}
