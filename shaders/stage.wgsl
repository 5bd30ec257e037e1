// One generation of one row of a tile.

// A tile's row, with the 8 cells on each side of it.
struct Row {
    // As in a texel: red in x and y, blue in z and w.
    tile: vec4<u32>,
    // From the lowest byte: red to the east, blue to the west, blue to the east, red to the west.
    // Each side loses its outermost cell with every generation.
    halo: u32,
}

const RED_HALO = 0xff0000ffu;

// Puts each colour's halo where the other's was.
fn swapped(halo: u32) -> u32 {
    return (halo << 16u) | (halo >> 16u);
}

// A window for each word of a row.
struct Stage { x: Window, y: Window, z: Window, w: Window, halo: Window }

// In the halo, each byte follows its own colour's rule.
struct Rules { red: Rule, blue: Rule, halo: Rule }

fn halo_table(red: Table, blue: Table, red_halo: u32) -> Table {
    let is_red = vec4(red_halo);
    let eight = (red.eight & red_halo) | (blue.eight & ~red_halo);
    return Table((red.low & is_red) | (blue.low & ~is_red), (red.high & is_red) | (blue.high & ~is_red), eight);
}

fn rules_of(masks: vec4<u32>, red_halo: u32) -> Rules {
    let red = rule_of(masks.xy);
    let blue = rule_of(masks.zw);
    let halo = Rule(halo_table(red.birth, blue.birth, red_halo), halo_table(red.survival, blue.survival, red_halo));
    return Rules(red, blue, halo);
}

// The word between two others.
fn line_of(west: u32, cells: u32, east: u32) -> Line {
    return Line((cells << 1u) | (west >> 31u), cells, (cells >> 1u) | (east << 31u));
}

fn halo_line(row: Row) -> Line {
    let west = ((row.halo << 1u) & ~0x10000u) | (row.tile.y >> 31u) | ((row.tile.w >> 15u) & 0x10000u);
    let east = ((row.halo >> 1u) & ~0x8000u) | (row.tile.x << 31u) | ((row.tile.z << 15u) & 0x8000u);
    return Line(west, row.halo, east);
}

fn next_pair(red: Neighbours, blue: Neighbours, rules: Rules) -> vec2<u32> {
    if ANY_RULE {
        let reds = count_of(red);
        let blues = count_of(blue);
        let majority = majorities(reds, blues);
        return vec2(next_by_rule(reds, blues, majority.x, rules.red), next_by_rule(blues, reds, majority.y, rules.blue));
    }
    let reds = glance_at(red);
    let blues = glance_at(blue);
    return vec2(next_by_life(reds, blues), next_by_life(blues, reds));
}

fn next_halo(both: Neighbours, rules: Rules) -> u32 {
    if ANY_RULE {
        let own = count_of(both);
        let rival = Count(swapped(own.cells), swapped(own.ones), swapped(own.twos), swapped(own.fours), swapped(own.eights));
        return next_by_rule(own, rival, majorities(own, rival).x, rules.halo);
    }
    let own = glance_at(both);
    return next_by_life(own, Glance(0u, swapped(own.ones), 0u, swapped(own.blocks_rival)));
}

// Takes in a row, and gives the next generation of the row above it. The words are finished one
// pair at a time, which keeps few registers in use.
fn advance(stage: ptr<private, Stage>, below: Row, rules: Rules) -> Row {
    let old = *stage;
    let x = line_of(below.halo, below.tile.x, below.tile.y);
    let z = line_of(below.halo << 16u, below.tile.z, below.tile.w);
    (*stage).x = slid(old.x, x);
    (*stage).z = slid(old.z, z);
    let west = next_pair(neighbours_in(old.x, x), neighbours_in(old.z, z), rules);

    let y = line_of(below.tile.x, below.tile.y, below.halo);
    let w = line_of(below.tile.z, below.tile.w, below.halo >> 16u);
    (*stage).y = slid(old.y, y);
    (*stage).w = slid(old.w, w);
    let east = next_pair(neighbours_in(old.y, y), neighbours_in(old.w, w), rules);

    let halo = halo_line(below);
    (*stage).halo = slid(old.halo, halo);
    return Row(vec4(west.x, east.x, west.y, east.y), next_halo(neighbours_in(old.halo, halo), rules));
}
