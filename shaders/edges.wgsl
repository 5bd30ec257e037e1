// Reading a tile's row with 8 cells on each side, whatever lies beyond the field's edges.
// EDGES is one of these. Mirrors `Border` in src/gpu/shaders.rs.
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
    // The cells of a row that are inside the field without wrapping.
    inside: Row,
}

// From a word for each colour, with the cells to the east in its lowest byte and to the west in its highest.
fn packed_halo(halos: vec2<u32>) -> u32 {
    return (halos.x & RED_HALO) | swapped(halos.y & RED_HALO);
}

fn column_at(index: u32) -> Column {
    let last = field.texels_across - 1u;
    let room = i32(field.width - index * 64u);
    let halo = low_bits(min(room - 64, 8)) | select(0xff000000u, 0u, index == 0u);
    let inside = Row(vec2(low_bits(room), low_bits(room - 32)).xyxy, packed_halo(vec2(halo)));
    return Column(index, select(index - 1u, last, index == 0u), select(index + 1u, 0u, index == last), room, inside);
}

fn load_texel(column: u32, y: u32) -> vec4<u32> {
    return textureLoad(source, texel_position(column, y), 0);
}

// 16 cells moved `shift` places up, or down if that is negative.
fn moved(cells: u32, shift: i32) -> u32 {
    let up = select(0u, cells << (u32(shift) & 31u), u32(shift) < 32u);
    return up | select(0u, cells >> (u32(-shift) & 31u), u32(-shift) < 16u);
}

// A ragged torus closes in the middle of a texel. These are the cells from across that seam.
fn across_seam(column: Column, y: u32) -> Row {
    let word = field.tail_start / 32u;
    let low = half_of(load_texel(word / 2u, y), word) * field.repeat;
    let high = half_of(load_texel(min((word + 1u) / 2u, field.texels_across - 1u), y), word + 1u);
    let tail = select(vec2(0u), straddle(low, high, field.tail_start % 32u) << vec2(16u), column.index == 0u);
    let head = (load_texel(0u, y).xz * field.repeat) & vec2(0xffffu);
    let at = column.room;
    let tile = vec4(moved(head.x, at), moved(head.x, at - 32), moved(head.y, at), moved(head.y, at - 32));
    return Row(tile, packed_halo((vec2(moved(head.x, at - 64), moved(head.y, at - 64)) & vec2(0xffu)) | tail));
}

fn load_row(column: Column, y: u32) -> Row {
    let halos = (load_texel(column.west, y).yw & vec2(0xff000000u)) | (load_texel(column.east, y).xz & vec2(0xffu));
    var row = Row(load_texel(column.index, y), halos.x | swapped(halos.y));
    if EDGES == RAGGED_TORUS {
        if column.index == 0u || column.room < 72 {
            let seam = across_seam(column, y);
            row = Row((row.tile & column.inside.tile) | seam.tile, (row.halo & column.inside.halo) | seam.halo);
        }
    }
    return row;
}

// Kills whatever is outside a plane.
fn confine(row: Row, column: Column, y: i32) -> Row {
    if EDGES == PLANE {
        let is_inside = select(0u, 0xffffffffu, u32(y) < field.height);
        return Row(row.tile & column.inside.tile & vec4(is_inside), row.halo & column.inside.halo & is_inside);
    }
    return row;
}
