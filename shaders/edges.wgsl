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
    let inside = Stretch(vec2(select(0xffffffffu, 0u, index == 0u)), own, vec2(low_bits(room - 64)));
    let west = select(index - 1u, last, index == 0u);
    return Column(index, west, select(index + 1u, 0u, index == last), room, rows_ahead(inside, inside));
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

// 16 cells moved `shift` places up, or down if that is negative.
fn moved(cells: u32, shift: i32) -> u32 {
    let up = select(0u, cells << (u32(shift) & 31u), u32(shift) < 32u);
    return up | select(0u, cells >> (u32(-shift) & 31u), u32(-shift) < 16u);
}

// A ragged torus closes in the middle of a texel. This puts in the cells from across that seam.
fn across_seam(loaded: Stretch, column: Column, y: u32) -> Stretch {
    let word = field.tail_start / 32u;
    let low = half_of(load_texel(word / 2u, y), word) * field.repeat;
    let high = half_of(load_texel(min((word + 1u) / 2u, field.texels_across - 1u), y), word + 1u);
    let tail = straddle(low, high, field.tail_start % 32u) << vec2(16u);
    let head = (load_texel(0u, y).xz * field.repeat) & vec2(0xffffu);
    let at = column.room;
    return Stretch(
        select(loaded.west, tail, column.index == 0u),
        loaded.own | vec4(moved(head.x, at), moved(head.x, at - 32), moved(head.y, at), moved(head.y, at - 32)),
        select(vec2(0u), loaded.east, at > 64) | vec2(moved(head.x, at - 64), moved(head.y, at - 64)),
    );
}

fn load_stretch(column: Column, y: u32) -> Stretch {
    let loaded = Stretch(load_texel(column.west, y).yw, load_texel(column.index, y), load_texel(column.east, y).xz);
    if EDGES == RAGGED_TORUS {
        if column.index == 0u || column.room < 72 {
            return across_seam(loaded, column, y);
        }
    }
    return loaded;
}

fn row_ahead(stretch: Stretch) -> vec4<u32> {
    let east = vec4(stretch.own.y, stretch.east.x, stretch.own.w, stretch.east.y);
    return ((stretch.own >> vec4(u32(STAGES))) | (east << vec4(32u - u32(STAGES)))) * pinned(1u);
}

// Two rows as they enter the first stage. They start as far east of their tile as they will drift.
fn rows_ahead(upper: Stretch, lower: Stretch) -> Rows {
    let upper_halo = straddle(upper.west, upper.own.xz, u32(STAGES)) * pinned(1u);
    let lower_halo = straddle(lower.west, lower.own.xz, u32(STAGES)) * pinned(1u);
    let halo = (upper_halo & vec2(0xffff0000u)) | (lower_halo >> vec2(16u));
    return Rows(row_ahead(upper), row_ahead(lower), halo * pinned(1u));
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
