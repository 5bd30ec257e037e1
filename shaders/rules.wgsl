// The rules, bit-sliced: each operation decides 96 cells. src/engine/cpu/rules.rs is its twin.

// One colour of a row. x and y are a tile's 64 cells. z closes them into a ring: its low half
// holds the 16 cells to the east, and its high half the 16 to the west. The false join in the
// middle of z spoils one more cell on each side with every generation.
alias Bits = vec3<u32>;

struct Row { red: Bits, blue: Bits }

// For each cell, how many of it and its two side neighbours live.
struct RowSum { ones: Bits, twos: Bits }

// What is remembered of the last two rows, so that each row is summed only once.
struct Window { above: RowSum, level: RowSum, cells: Bits }

// A neighbour count: `ones`, plus two for each of the other four that is set.
struct Neighbours { ones: Bits, above: Bits, below: Bits, beside: Bits, carry: Bits }

// Takes in the next row, and gives the neighbour counts of the row above it.
fn slide(window: ptr<function, Window>, cells: Bits) -> Neighbours {
    let west = (cells << Bits(1u)) | (cells.zxy >> Bits(31u));
    let east = (cells >> Bits(1u)) | (cells.yzx << Bits(31u));
    let sides = west ^ east;
    let below = RowSum(sides ^ cells, (west & east) | (sides & cells));

    let old = *window;
    *window = Window(old.level, below, cells);
    let beside_ones = old.level.ones ^ old.cells;
    let beside_twos = old.level.twos & ~(old.cells & beside_ones);
    let outer = old.above.ones ^ below.ones;
    let carry = (old.above.ones & below.ones) | (outer & beside_ones);
    return Neighbours(outer ^ beside_ones, old.above.twos, below.twos, beside_twos, carry);
}

fn two_or_more(n: Neighbours) -> Bits {
    return (n.above | n.below) | (n.beside | n.carry);
}

fn two_or_three(n: Neighbours) -> Bits {
    return (n.above ^ n.below ^ n.beside ^ n.carry) & ((n.above | n.below) ^ (n.beside | n.carry));
}

// B3/S23 on both sides. A birth is 3 + 0 or 2 + 1: an odd total, with the rival below two.
fn next_by_life(cells: Row, red: Neighbours, blue: Neighbours) -> Row {
    let odd = red.ones ^ blue.ones;
    return Row(
        two_or_three(red) & (cells.red | (odd & ~(cells.blue | two_or_more(blue)))),
        two_or_three(blue) & (cells.blue | (odd & ~(cells.red | two_or_more(red)))),
    );
}

struct Binary { ones: Bits, twos: Bits, fours: Bits, eights: Bits }

fn in_binary(n: Neighbours) -> Binary {
    let outer = n.above ^ n.below;
    let inner = n.beside ^ n.carry;
    let both_outer = n.above & n.below;
    let both_inner = n.beside & n.carry;
    return Binary(n.ones, outer ^ inner, (both_outer ^ both_inner) | (outer & inner), both_outer & both_inner);
}

// A bitmask of counts as a polynomial over XOR in the count's bits. Each coefficient is a word of
// all zeros or all ones, so that looking up a count takes no branch.
struct Table { low: vec4<u32>, high: vec4<u32>, eight: u32 }

struct Tables { red_birth: Table, red_survival: Table, blue_birth: Table, blue_survival: Table }

fn table_of(mask: u32) -> Table {
    var terms = mask ^ ((mask & 0x55u) << 1u);
    terms ^= (terms & 0x33u) << 2u;
    terms ^= (terms & 0x0fu) << 4u;
    let low = (vec4(terms) >> vec4(0u, 1u, 2u, 3u)) & vec4(1u);
    let high = (vec4(terms) >> vec4(4u, 5u, 6u, 7u)) & vec4(1u);
    return Table(vec4(0u) - low, vec4(0u) - high, 0u - ((mask ^ (mask >> 8u)) & 1u));
}

// No neighbours means no majority, so a birth table can keep the entry for 8 in the place of 0.
fn birth_table_of(mask: u32) -> Table {
    return table_of((mask & 0xfeu) | (mask >> 8u));
}

fn tables_of(masks: vec4<u32>) -> Tables {
    return Tables(birth_table_of(masks.x), table_of(masks.y), birth_table_of(masks.z), table_of(masks.w));
}

fn look_up_two_bits(terms: vec4<u32>, n: Binary) -> Bits {
    return terms.xxx ^ (n.ones & terms.yyy) ^ (n.twos & (terms.zzz ^ (n.ones & terms.www)));
}

fn look_up_three_bits(table: Table, n: Binary) -> Bits {
    return look_up_two_bits(table.low, n) ^ (n.fours & look_up_two_bits(table.high, n));
}

fn look_up(table: Table, n: Binary) -> Bits {
    return look_up_three_bits(table, n) ^ (n.eights & Bits(table.eight));
}

fn next_by_tables(cells: Row, red_neighbours: Neighbours, blue_neighbours: Neighbours, tables: Tables) -> Row {
    let red = in_binary(red_neighbours);
    let blue = in_binary(blue_neighbours);
    let differ = Binary(red.ones ^ blue.ones, red.twos ^ blue.twos, red.fours ^ blue.fours, red.eights | blue.eights);
    let carry = red.ones & blue.ones;
    let total = Binary(differ.ones, differ.twos ^ carry, differ.fours ^ ((red.twos & blue.twos) | (differ.twos & carry)), Bits());

    // The highest bit in which the counts differ names the majority.
    let by_twos = red.ones ^ (differ.twos & (red.ones ^ red.twos));
    let red_leads = red.eights | (by_twos ^ (differ.fours & (by_twos ^ red.fours)));
    let claimed = (differ.ones | differ.twos | differ.fours | differ.eights) & ~(cells.red | cells.blue);
    return Row(
        (cells.red & look_up(tables.red_survival, red)) | (claimed & red_leads & look_up_three_bits(tables.red_birth, total)),
        (cells.blue & look_up(tables.blue_survival, blue)) | (claimed & ~red_leads & look_up_three_bits(tables.blue_birth, total)),
    );
}
