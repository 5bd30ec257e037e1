// One generation of one row of a tile.

// A tile's row, with the 8 cells on each side of it.
struct Row {
    // As in a texel: red in x and y, blue in z and w.
    tile: vec4<u32>,
    // From the lowest byte: red to the east, blue to the west, blue to the east, red to the west.
    // Each side loses its outermost cell with every generation.
    halo: u32,
}

// A window for each word of a row.
struct Stage { x: Window, y: Window, z: Window, w: Window, halo: Window }

// The word between two others.
fn line_of(west: u32, cells: u32, east: u32) -> Line {
    return Line((cells << 1u) | (west >> 31u), cells, (cells >> 1u) | (east << 31u));
}

fn halo_line(row: Row) -> Line {
    let west = ((row.halo << 1u) & ~0x10000u) | (row.tile.y >> 31u) | ((row.tile.w >> 15u) & 0x10000u);
    let east = ((row.halo >> 1u) & ~0x8000u) | (row.tile.x << 31u) | ((row.tile.z << 15u) & 0x8000u);
    return Line(west, row.halo, east);
}

// Takes in a row, and gives the next generation of the row above it. The words are finished one
// pair at a time, which keeps few registers in use.
fn advance(stage: ptr<private, Stage>, below: Row, rules: Rules, is_upper: bool) -> Row {
    let old = *stage;
    let x = line_of(below.halo, below.tile.x, below.tile.y);
    let z = line_of(below.halo << 16u, below.tile.z, below.tile.w);
    (*stage).x = slid(old.x, x);
    (*stage).z = slid(old.z, z);
    let west = next_pair(neighbours_in(old.x, x, is_upper), neighbours_in(old.z, z, is_upper), rules);

    let y = line_of(below.tile.x, below.tile.y, below.halo);
    let w = line_of(below.tile.z, below.tile.w, below.halo >> 16u);
    (*stage).y = slid(old.y, y);
    (*stage).w = slid(old.w, w);
    let east = next_pair(neighbours_in(old.y, y, is_upper), neighbours_in(old.w, w, is_upper), rules);

    let halo = halo_line(below);
    (*stage).halo = slid(old.halo, halo);
    return Row(vec4(west.x, east.x, west.y, east.y), next_halo(neighbours_in(old.halo, halo, is_upper), rules));
}
