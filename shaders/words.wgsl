// Words of cells, bit-sliced: each operation decides 32 cells of one colour.

// A count from 0 to 3 for each cell.
struct Sum { ones: u32, twos: u32 }

fn sum_of(a: u32, b: u32, c: u32) -> Sum {
    return Sum(a ^ (b ^ c), (a & b) | (c & (a | b)));
}

// A word of cells, and the live ones in each cell's line of three.
struct Line { cells: u32, sum: Sum }

// What is known of one colour around a cell. `CELL_INPUTS` in src/life/circuit/mod.rs describes it.
struct Neighbours { cell: u32, mid1: u32, mid2: u32, near1: u32, near2: u32, far1: u32, far2: u32 }

fn neighbours_of(mid: Line, near: Sum, far: Sum) -> Neighbours {
    return Neighbours(mid.cells, mid.sum.ones, mid.sum.twos, near.ones, near.twos, far.ones, far.twos);
}

// Gives the word unchanged. With barriers, the compiler cannot know that, and so cannot rearrange the gates around it.
// The multiplication goes to a unit that would otherwise be idle.
fn pinned(word: u32) -> u32 {
    return select(word, word * field.one, HAS_BARRIERS);
}
