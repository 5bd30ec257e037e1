// Words of cells, bit-sliced: each operation decides 32 cells of one colour.

// A count from 0 to 3 for each cell.
struct Sum { ones: u32, twos: u32 }

fn sum_of(a: u32, b: u32) -> Sum {
    return Sum(a ^ b, a & b);
}

// For a sum of at most two.
fn plus(sum: Sum, cells: u32) -> Sum {
    return Sum(sum.ones ^ cells, sum.twos | (sum.ones & cells));
}

// A word of cells, and each one's neighbour to the west and to the east.
struct Line { west: u32, cells: u32, east: u32 }

// The bits of a halo that are red. stage.wgsl has its layout.
const RED_HALO = 0xff0000ffu;

// Puts each colour's halo where the other's was.
fn swapped(halo: u32) -> u32 {
    return (halo << 16u) | (halo >> 16u);
}
