// How a field lies in an rgba32uint texture. A texel holds 64 cells of a row, the westmost in
// bit 0: red in x and y, blue in z and w. A field taller than a texture is folded into columns
// that stand side by side. src/engine/device/shaders.rs supplies the constants that Rust knows too.

// Mirrors `FieldUniform` in src/engine/gpu/layout.rs.
struct Field {
    width: u32,
    height: u32,
    wraps: u32,
    texels_across: u32,
    // A fold holds 1 << fold_shift rows.
    fold_shift: u32,
    // A tile is one texel wide and this many rows tall. It is the work of one thread.
    tile_rows: u32,
    // Words in a row of a bitmap that has one bit for each texel across.
    bitmap_stride: u32,
    // The lengths of the bitmap of waking tiles, and of each side's bitmap of changed blocks.
    waking_words: u32,
    changed_words: u32,
    // The cell 16 to the west of cell 0, on a torus.
    tail_start: u32,
    // Multiplying a row of fewer than 16 cells by this repeats it to fill a word.
    repeat: u32,
    // It is always 1, which no compiler can know.
    one: u32,
}

@group(0) @binding(0) var<uniform> field: Field;

// Where a side's bitmap of changed blocks starts in `marks`.
fn changed_start(side: u32) -> u32 {
    return field.waking_words + side * field.changed_words;
}

fn texel_position(column: u32, y: u32) -> vec2<u32> {
    let fold = y >> field.fold_shift;
    return vec2(column + fold * field.texels_across, y & ((1u << field.fold_shift) - 1u));
}

// A word with its lowest `count` bits set, for any count.
fn low_bits(count: i32) -> u32 {
    return select(~(0xffffffffu << u32(clamp(count, 0, 31))), 0xffffffffu, count >= 32);
}

// The 32 red and blue cells of a texel's west (0) or east (1) half.
fn half_of(texel: vec4<u32>, which: u32) -> vec2<u32> {
    return select(texel.xz, texel.yw, (which & 1u) == 1u);
}

// The 32 cells that start `shift` cells into `low` and run on into `high`.
fn straddle(low: vec2<u32>, high: vec2<u32>, shift: u32) -> vec2<u32> {
    return (low >> vec2(shift)) | ((high << vec2(31u - shift)) << vec2(1u));
}
