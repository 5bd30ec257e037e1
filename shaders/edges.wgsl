// Reading a tile's rows with the cells on each side, whatever lies beyond the field's edges.
// EDGES is one of these. Mirrors `Border` in src/engine/device/shaders.rs.
const ALIGNED_TORUS = 0u;
const RAGGED_TORUS = 1u;
const PLANE = 2u;

// What a thread works out once about its column of texels.
struct Column {
    index: u32,
    west: u32,
    east: u32,
    // How many cells lie between the column's first and the field's east edge.
    room: i32,
    // The cells of the rows that are read which are inside the field without wrapping.
    inside: Rows,
}

fn column_at(index: u32) -> Column {
    let last = field.texels_across - 1u;
    let room = i32(field.width - index * 64u);
    let own = vec2(low_bits(room), low_bits(room - 32)).xyxy;
    let inside = row_ahead(Stretch(vec2(select(0xffffffffu, 0u, index == 0u)), own, vec2(low_bits(room - 64))));
    let west = select(index - 1u, last, index == 0u);
    return Column(index, west, select(index + 1u, 0u, index == last), room, paired(inside, inside));
}

// The tile's own cells that are inside the field.
fn own_cells(column: Column) -> vec4<u32> {
    return vec2(low_bits(column.room), low_bits(column.room - 32)).xyxy;
}

// A texel, and the red and blue words on each side of it. Of those, only the 8 nearest cells count.
struct Stretch { west: vec2<u32>, own: vec4<u32>, east: vec2<u32> }

fn load_texel(column: u32, y: u32) -> vec4<u32> {
    return textureLoad(source, texel_position(column, y), 0);
}

// A ragged torus closes in the middle of a texel. These are the 16 cells to the west of that seam, at the top of a word.
fn cells_before_seam(y: u32) -> vec2<u32> {
    let word = field.tail_start / 32u;
    let low = half_of(load_texel(word / 2u, y), word) * field.repeat;
    let high = half_of(load_texel(min((word + 1u) / 2u, field.texels_across - 1u), y), word + 1u);
    return straddle(low, high, field.tail_start % 32u) << vec2(16u);
}

// Puts in the 16 cells to the east of the seam, which lies `at` cells into the texel.
fn with_cells_after_seam(stretch: Stretch, at: u32, y: u32) -> Stretch {
    let head = (load_texel(0u, y).xz * field.repeat) & vec2(0xffffu);
    let low = head << vec2(at % 32u);
    let over = (head >> vec2(1u)) >> vec2(31u - at % 32u);
    let first = select(vec2(0u), low, at < 32u);
    let second = select(select(vec2(0u), low, at < 64u), over, at < 32u);
    let east = select(stretch.east | low, over, at < 64u);
    return Stretch(stretch.west, stretch.own | vec4(first.x, second.x, first.y, second.y), east);
}

fn load_stretch(column: Column, y: u32) -> Stretch {
    var stretch = Stretch(load_texel(column.west, y).yw, load_texel(column.index, y), load_texel(column.east, y).xz);
    if EDGES == RAGGED_TORUS {
        if column.index == 0u {
            stretch.west = cells_before_seam(y);
        }
        if column.room < 72 {
            stretch = with_cells_after_seam(stretch, u32(column.room), y);
        }
    }
    return stretch;
}

// A row as it enters the first stage, with the red and blue words to its west.
struct Row { west: vec2<u32>, own: vec4<u32> }

// A row starts as far east of its tile as it will drift.
fn row_ahead(stretch: Stretch) -> Row {
    let east = vec4(stretch.own.y, stretch.east.x, stretch.own.w, stretch.east.y);
    let own = (stretch.own >> vec4(u32(STAGES))) | (east << vec4(32u - u32(STAGES)));
    return Row(straddle(stretch.west, stretch.own.xz, u32(STAGES)) * pinned(1u), own * pinned(1u));
}

fn paired(upper: Row, lower: Row) -> Rows {
    let halo = (upper.west & vec2(0xffff0000u)) | (lower.west >> vec2(16u));
    return Rows(upper.own, lower.own, halo * pinned(1u));
}

// Kills whatever is outside a plane, in rows y and y + 1.
fn confine(rows: Rows, inside: Rows, y: i32) -> Rows {
    if EDGES == PLANE {
        let upper = select(0u, 0xffffffffu, u32(y) < field.height);
        let lower = select(0u, 0xffffffffu, u32(y + 1) < field.height);
        let halo = inside.halo.x & drifted_word(lower, upper, 16u);
        let across = inside.upper;
        return Rows(rows.upper & (across & vec4(upper)), rows.lower & (across & vec4(lower)), rows.halo & vec2(halo));
    }
    return rows;
}
