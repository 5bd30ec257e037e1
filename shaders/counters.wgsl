// What the step and its scheduler share: which tiles are awake, and how many cells live in each.

// Mirrors `SweepUniform` in src/engine/gpu/counters.rs. A sweep is one dispatch over the awake tiles.
struct Sweep {
    // For each generation: RED's birth and survival bitmasks, then BLUE's.
    masks: array<vec4<u32>, DEEPEST>,
    // Its place in the batch.
    index: u32,
    // Which of the two textures is the source.
    side: u32,
    halts_at_extinction: u32,
    // The first item of this dispatch, when the work is cut into slices.
    first: u32,
}

// Mirrors `SweepCounters` in src/engine/gpu/counters.rs.
struct SweepCounters {
    // Live cells, by side, then colour, then bucket.
    totals: array<atomic<u32>, 4 * BUCKETS>,
    // The first sweep that found a colour extinct in its source. 0 while there is none.
    halted_at: atomic<u32>,
    awake_count: array<ListLength, MOST_SWEEPS>,
}

@group(0) @binding(1) var<uniform> sweep: Sweep;
@group(0) @binding(2) var source: texture_2d<u32>;
@group(0) @binding(3) var destination: texture_storage_2d<rgba32uint, write>;
@group(0) @binding(4) var<storage, read_write> counters: SweepCounters;
// The awake tiles of this sweep, each as column | row << 16.
@group(0) @binding(5) var<storage, read_write> awake: array<u32>;
// Bitmaps: the tiles that wake for the next sweep, then the blocks that changed on each side.
@group(0) @binding(6) var<storage, read_write> marks: array<atomic<u32>>;
// For each tile and side, its live cells as red | blue << 16.
@group(0) @binding(7) var<storage, read_write> tile_counts: array<u32>;

fn tile_index(tile: vec2<u32>) -> u32 {
    return tile.y * field.texels_across + tile.x;
}

// The row after a tile's last.
fn tile_bottom(tile: vec2<u32>) -> u32 {
    return min((tile.y + 1u) * field.tile_rows, field.height);
}

fn packed_count(texel: vec4<u32>) -> u32 {
    let ones = countOneBits(texel);
    return ones.x + ones.y + ((ones.z + ones.w) << 16u);
}

// Notes that a tile was written, and moves its side's totals by the difference.
fn record_tile(tile: vec2<u32>, side: u32, count: u32) {
    let slot = tile_index(tile) * 2u + side;
    let before = tile_counts[slot];
    if count != before {
        tile_counts[slot] = count;
        let bucket = side * 2u * BUCKETS + tile.x % BUCKETS;
        atomicAdd(&counters.totals[bucket], (count & 0xffffu) - (before & 0xffffu));
        atomicAdd(&counters.totals[bucket + BUCKETS], (count >> 16u) - (before >> 16u));
    }
    if (count | before | tile_counts[slot ^ 1u]) != 0u {
        for (var block = tile.y * field.tile_rows / BLOCK_ROWS; block * BLOCK_ROWS < tile_bottom(tile); block++) {
            atomicOr(&marks[changed_start(side) + block * field.bitmap_stride + tile.x / 32u], 1u << (tile.x % 32u));
        }
    }
}

// `%` is unreliable for negative numbers on some drivers, so lift the position first.
fn wrapped(position: i32, length: u32) -> u32 {
    return u32(position + i32(16u * length)) % length;
}

// Wakes every tile within reach of the cells from `first` to `last`.
fn wake_around(first: vec2<u32>, last: vec2<u32>) {
    var start = vec2<i32>(first) - REACH;
    var end = vec2<i32>(last) + REACH;
    if field.wraps == 0u {
        start = max(start, vec2(0));
        end = min(end, vec2(i32(field.width), i32(field.height)) - 1);
    }
    // Walk from tile to tile: the last of a row or column may be thinner than the reach.
    for (var down = start.y; down <= end.y;) {
        let y = wrapped(down, field.height);
        let row = y / field.tile_rows;
        for (var across = start.x; across <= end.x;) {
            let x = wrapped(across, field.width);
            let column = x / 64u;
            atomicOr(&marks[row * field.bitmap_stride + column / 32u], 1u << (column % 32u));
            across += i32(min(column * 64u + 64u, field.width) - x);
        }
        down += i32(tile_bottom(vec2(0u, row)) - y);
    }
}
