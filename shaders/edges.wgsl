// Reading a tile's row with 16 cells on each side, whatever lies beyond the field's edges.
// EDGES is one of these. Mirrors `Border` in src/engine/gpu/kernel.rs.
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
    inside: Bits,
}

fn column_at(index: u32) -> Column {
    let last = field.texels_across - 1u;
    let room = i32(field.width - index * 64u);
    let halo = low_bits(min(room - 64, 16)) | select(0xffff0000u, 0u, index == 0u);
    let inside = Bits(low_bits(room), low_bits(room - 32), halo);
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
    return Row(
        Bits(moved(head.x, at), moved(head.x, at - 32), (moved(head.x, at - 64) & 0xffffu) | tail.x),
        Bits(moved(head.y, at), moved(head.y, at - 32), (moved(head.y, at - 64) & 0xffffu) | tail.y),
    );
}

fn load_row(column: Column, y: u32) -> Row {
    let own = load_texel(column.index, y);
    let halo = (load_texel(column.west, y).yw & vec2(0xffff0000u)) | (load_texel(column.east, y).xz & vec2(0xffffu));
    var row = Row(Bits(own.xy, halo.x), Bits(own.zw, halo.y));
    if EDGES == RAGGED_TORUS {
        if column.index == 0u || column.room < 80 {
            let seam = across_seam(column, y);
            row = Row((row.red & column.inside) | seam.red, (row.blue & column.inside) | seam.blue);
        }
    }
    return row;
}

// Kills whatever is outside a plane.
fn confine(row: Row, column: Column, y: i32) -> Row {
    if EDGES == PLANE {
        let inside = select(Bits(), column.inside, u32(y) < field.height);
        return Row(row.red & inside, row.blue & inside);
    }
    return row;
}
