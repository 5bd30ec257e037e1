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

// Moves a window down to a new line, and gives what is around the line before that. The two rows of a pair are each
// other's near line.
fn slide(window: ptr<function, Window>, below: Line, is_upper: bool) -> Neighbours {
    let old = *window;
    *window = Window(old.mid.sum, below);
    if is_upper {
        return neighbours_of(old.mid, below.sum, old.above);
    }
    return neighbours_of(old.mid, old.above, below.sum);
}

// Takes in a word of a row, and gives the next generation of the word above it. All have red in x and blue in y.
fn advance_word(
    red: ptr<function, Window>,
    blue: ptr<function, Window>,
    west: vec2<u32>,
    word: vec2<u32>,
    rules: Rules,
    is_upper: bool,
) -> vec2<u32> {
    let around_red = slide(red, line_of(west.x, word.x), is_upper);
    return next_cells(around_red, slide(blue, line_of(west.y, word.y), is_upper), rules);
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
    // A word needs only the one to its west. So in this order, each frees its registers as soon as it is stepped.
    let upper_east = advance_word(&y, &w, rows.upper.xz, rows.upper.yw, rules, true);
    let lower_east = advance_word(&y, &w, rows.lower.xz, rows.lower.yw, rules, false);
    let upper_west = advance_word(&x, &z, rows.halo, rows.upper.xz, rules, true);
    let lower_west = advance_word(&x, &z, lower_halo(rows.halo), rows.lower.xz, rules, false);
    let red = halo_line(rows.halo.x);
    let blue = halo_line(rows.halo.y);
    let around_red = halo_neighbours((*remembered).red_halo, red);
    let halo = next_cells(around_red, halo_neighbours((*remembered).blue_halo, blue), rules);
    *remembered = Stage(x, y, z, w, red, blue);
    return Rows(vec4(upper_west, upper_east).xzyw, vec4(lower_west, lower_east).xzyw, halo);
}
