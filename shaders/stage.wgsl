// One generation of two rows of a tile.
//
// A word's next generation comes out one bit further up than it went in. So it needs only the two cells below its
// lowest bit, and the halo lies on one side. Rows are read as far ahead as they will drift.

// Rows go through in twos, which share some gates and one word of halo.
struct Rows {
    // As in a texel: red in x and y, blue in z and w.
    upper: vec4<u32>,
    lower: vec4<u32>,
    // For red and for blue, the 16 cells to the west: the upper row's in the high half, and the lower row's in the
    // low half. Each generation spoils the two that are furthest west.
    halo: vec2<u32>,
}

// The last two lines of one word.
struct Window { above: Sum, mid: Line }

// What is remembered of the rows above, so that each is shifted and added up only once.
struct Stage { x: Window, y: Window, z: Window, w: Window, red_halo: Line, blue_halo: Line }

// The lower row's halo, moved to where the upper row's is.
fn lower_halo(halo: vec2<u32>) -> vec2<u32> {
    return halo * pinned(0x10000u);
}

// A word as it lies after drifting for some generations. `west` is the word below it.
fn drifted_word(west: u32, word: u32, generations: u32) -> u32 {
    return (word << generations) | (west >> (32u - generations));
}

fn drifted_row(halo: vec2<u32>, row: vec4<u32>, generations: u32) -> vec4<u32> {
    return (row << vec4(generations)) | (vec4(halo.x, row.x, halo.y, row.z) >> vec4(32u - generations));
}

// The same cells as they lie after one generation or more.
fn drifted(rows: Rows, generations: u32) -> Rows {
    return Rows(
        drifted_row(rows.halo, rows.upper, generations),
        drifted_row(lower_halo(rows.halo), rows.lower, generations),
        rows.halo << vec2(generations),
    );
}

fn line_of(west: u32, word: u32) -> Line {
    let cells = drifted_word(west, word, 1u);
    return Line(cells, sum_of(drifted_word(west, word, 2u), cells, word));
}

// Gives the next generation of the windows' middle line, and of the line below it, each as red and blue.
// The two are each other's near line.
fn advance_word(
    red: ptr<function, Window>,
    blue: ptr<function, Window>,
    // Both have the upper row's red and blue, and then the lower row's.
    west: vec4<u32>,
    words: vec4<u32>,
    rules: Rules,
) -> vec4<u32> {
    let red_upper = line_of(west.x, words.x);
    let blue_upper = line_of(west.y, words.y);
    let first = next_cells(
        neighbours_of((*red).mid, red_upper.sum, (*red).above),
        neighbours_of((*blue).mid, blue_upper.sum, (*blue).above),
        rules,
    );
    let red_lower = line_of(west.z, words.z);
    let blue_lower = line_of(west.w, words.w);
    let second = next_cells(
        neighbours_of(red_upper, (*red).mid.sum, red_lower.sum),
        neighbours_of(blue_upper, (*blue).mid.sum, blue_lower.sum),
        rules,
    );
    *red = Window(red_upper.sum, red_lower);
    *blue = Window(blue_upper.sum, blue_lower);
    return vec4(first, second);
}

fn halo_line(halo: u32) -> Line {
    let cells = halo * pinned(2u);
    return Line(cells, sum_of(halo << 2u, cells, halo));
}

// In a halo, the rows between two pairs are the lower of the one and the upper of the other.
fn halo_neighbours(above: Line, below: Line) -> Neighbours {
    let cells = drifted_word(below.cells, above.cells, 16u);
    let sum = Sum(drifted_word(below.sum.ones, above.sum.ones, 16u), drifted_word(below.sum.twos, above.sum.twos, 16u));
    return neighbours_of(Line(cells, sum), below.sum, above.sum);
}

// Takes in rows y + 1 and y + 2, and gives the next generation of rows y and y + 1.
fn advance(remembered: ptr<private, Stage>, rows: Rows, rules: Rules) -> Rows {
    var x = (*remembered).x;
    var y = (*remembered).y;
    var z = (*remembered).z;
    var w = (*remembered).w;
    let west_words = vec4(rows.upper.xz, rows.lower.xz);
    let west = advance_word(&x, &z, vec4(rows.halo, lower_halo(rows.halo)), west_words, rules);
    let east = advance_word(&y, &w, west_words, vec4(rows.upper.yw, rows.lower.yw), rules);
    let red = halo_line(rows.halo.x);
    let blue = halo_line(rows.halo.y);
    let around_red = halo_neighbours((*remembered).red_halo, red);
    let halo = next_cells(around_red, halo_neighbours((*remembered).blue_halo, blue), rules);
    *remembered = Stage(x, y, z, w, red, blue);
    return Rows(vec4(west.x, east.x, west.y, east.y), vec4(west.z, east.z, west.w, east.w), halo);
}
