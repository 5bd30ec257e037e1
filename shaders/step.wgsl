// The Life step. A thread slides down one tile and passes each row through a pipeline of stages
// in registers, one stage for each generation, so DEPTH generations cost one read and one write.
//
// `Variant::source` in src/engine/device/shaders.rs supplies the constants that no file defines, such as DEPTH.
// The stages are written out because a loop over an array of them would not stay in registers.

// The step only reads the length of its list. For DirectX, an atomic load would be a write.
alias ListLength = u32;

// Under B3/S23 a tile may sleep if it repeats after two generations, so there are at least two stages.
const STAGES = select(DEPTH, max(DEPTH, 2), LETS_TILES_SLEEP);

var<private> stage_1: Stage;
var<private> stage_2: Stage;
var<private> stage_3: Stage;
var<private> stage_4: Stage;
var<private> stage_5: Stage;
var<private> stage_6: Stage;
var<private> stage_7: Stage;
var<private> rules_1: Rules;
var<private> rules_2: Rules;
var<private> rules_3: Rules;
var<private> rules_4: Rules;
var<private> rules_5: Rules;
var<private> rules_6: Rules;
var<private> rules_7: Rules;

var<private> source_y: u32;
var<private> live_cells: u32;
// The last row but one that was read, as it will lie after two generations.
var<private> earlier_upper: vec4<u32>;

// Where a tile differs from itself two generations on.
struct Unrest {
    // A bit for each column, in the places that the cells have in the second stage.
    columns: vec2<u32>,
    halo: u32,
    // The first and the last pair of rows, each by its upper row.
    first: i32,
    last: i32,
}
var<private> unrest: Unrest;

// After two generations, this many of the tile's own cells are still in the halo, at the top of each half.
const LAGGING = u32(max(STAGES - 2, 0));
const LAGGING_CELLS = (((1u << LAGGING) - 1u) << (16u - LAGGING)) * 0x10001u;

// The work of one thread. In the functions below, y counts from its top.
struct Tile { place: vec2<u32>, column: Column, top: i32, height: u32 }

fn awake_tile(item: u32) -> Tile {
    let place = vec2(awake[item] & 0xffffu, awake[item] >> 16u);
    let top = place.y * field.tile_rows;
    return Tile(place, column_at(place.x), i32(top), tile_bottom(place) - top);
}

// Gives a generation from the one before it, while the source's rows y and y + 1 are going in.
fn next_rows(stage: ptr<private, Stage>, rows: Rows, rules: Rules, tile: Tile, y: i32, generation: i32) -> Rows {
    let next = advance(stage, rows, rules);
    return confine(next, drifted(tile.column.inside, u32(generation)), tile.top + y - generation);
}

// The two rows that were read last, as they will lie after two generations. The first stage remembers most of that.
fn earlier_rows() -> Rows {
    let halo = vec2(stage_1.red_halo.cells, stage_1.blue_halo.cells);
    let lower = vec4(stage_1.x.mid.cells, stage_1.y.mid.cells, stage_1.z.mid.cells, stage_1.w.mid.cells);
    return Rows(earlier_upper, drifted_row(lower_halo(halo), lower, 1u), halo << vec2(1u));
}

fn with_changes(changes: vec2<u32>, now: vec2<u32>, before: vec2<u32>) -> vec2<u32> {
    return (changes | (now ^ before)) * pinned(1u);
}

// Compares rows y and y + 1 with what they were two generations before.
fn note_changes(rows: Rows, earlier: Rows, tile: Tile, y: i32) {
    var columns = with_changes(vec2(0u), rows.upper.xy, earlier.upper.xy);
    columns = with_changes(columns, rows.upper.zw, earlier.upper.zw);
    columns = with_changes(columns, rows.lower.xy, earlier.lower.xy);
    columns = with_changes(columns, rows.lower.zw, earlier.lower.zw);
    let halo_changes = rows.halo ^ earlier.halo;
    let halo = (halo_changes.x | halo_changes.y) & LAGGING_CELLS;
    if u32(y + 1) <= tile.height && (columns.x | columns.y | halo) != 0u {
        unrest = Unrest(unrest.columns | columns, unrest.halo | halo, min(unrest.first, y), y);
    }
}

// Wakes the tiles that the changes in this one can reach.
fn wake_for_changes(tile: Tile) {
    // The columns drift the rest of their way. The shift is in two steps, because one of 32 is not allowed.
    let west = vec2(unrest.halo | (unrest.halo << 16u), unrest.columns.x);
    let carried = (west >> vec2(1u)) >> vec2(31u - LAGGING);
    let columns = ((unrest.columns << vec2(LAGGING)) | carried) & own_cells(tile.column).xy;
    if (columns.x | columns.y) != 0u {
        let first = select(firstTrailingBit(columns.x), 32u + firstTrailingBit(columns.y), columns.x == 0u);
        let last = select(32u + firstLeadingBit(columns.y), firstLeadingBit(columns.x), columns.y == 0u);
        let corner = vec2(tile.column.index * 64u, u32(tile.top));
        let last_row = min(u32(unrest.last + 1), tile.height - 1u);
        wake_around(corner + vec2(first, u32(max(unrest.first, 0))), corner + vec2(last, last_row));
    }
}

// A kernel for two different rules takes the colour with the first of them as its red. Doing so twice changes nothing.
fn in_circuit_order(rows: Rows) -> Rows {
    if HAS_FIRST_RULE {
        let is_swapped = any(sweep.masks[0].xy != FIRST_RULE);
        return Rows(
            select(rows.upper, rows.upper.zwxy, is_swapped),
            select(rows.lower, rows.lower.zwxy, is_swapped),
            select(rows.halo, rows.halo.yx, is_swapped),
        );
    }
    return rows;
}

fn read_row(tile: Tile, y: i32) -> Row {
    // Beyond a plane's edge any row will do, because `confine` clears it.
    let row = select(source_y, min(u32(tile.top + y), field.height - 1u), EDGES == PLANE);
    source_y = select(source_y + 1u, 0u, source_y + 1u == field.height);
    return row_ahead(load_stretch(tile.column, row));
}

fn read_rows(tile: Tile, y: i32) -> Rows {
    let upper = read_row(tile, y);
    let rows = paired(upper, read_row(tile, y + 1));
    return in_circuit_order(confine(rows, tile.column.inside, tile.top + y));
}

fn write_row(row: vec4<u32>, tile: Tile, y: i32) {
    if u32(y) < tile.height {
        let texel = select(row, row & own_cells(tile.column), EDGES == RAGGED_TORUS);
        textureStore(destination, texel_position(tile.column.index, u32(tile.top + y)), texel);
        live_cells += packed_count(texel);
    }
}

// Reads the source's rows y and y + 1, and writes the destination's rows DEPTH above those.
fn take_rows(tile: Tile, y: i32) {
    let read = read_rows(tile, y);
    let earlier = earlier_rows();
    var rows = next_rows(&stage_1, read, rules_1, tile, y, 1);
    if STAGES >= 2 {
        let second = next_rows(&stage_2, rows, rules_2, tile, y, 2);
        if DEPTH >= 2 { rows = second; } else { rows = drifted(rows, 1u); }
        if LETS_TILES_SLEEP {
            note_changes(second, earlier, tile, y - 2);
            earlier_upper = drifted(read, 2u).upper;
        }
    }
    if DEPTH >= 3 { rows = next_rows(&stage_3, rows, rules_3, tile, y, 3); }
    if DEPTH >= 4 { rows = next_rows(&stage_4, rows, rules_4, tile, y, 4); }
    if DEPTH >= 5 { rows = next_rows(&stage_5, rows, rules_5, tile, y, 5); }
    if DEPTH >= 6 { rows = next_rows(&stage_6, rows, rules_6, tile, y, 6); }
    if DEPTH >= 7 { rows = next_rows(&stage_7, rows, rules_7, tile, y, 7); }

    rows = in_circuit_order(rows);
    write_row(rows.upper, tile, y - DEPTH);
    write_row(rows.lower, tile, y + 1 - DEPTH);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn step_tiles(@builtin(global_invocation_id) id: vec3<u32>) {
    let item = sweep.first + id.x;
    if item >= counters.awake_count[sweep.index] {
        return;
    }
    let tile = awake_tile(item);
    if !LETS_TILES_SLEEP {
        // A seam needs scalar registers that the rules would fill. No compiler can tell that this zero is the same in
        // every thread, so it keeps one rule in each thread's own registers.
        let zero = select(0u, item >> 31u, EDGES == RAGGED_TORUS);
        rules_1 = rules_of(sweep.masks[0] | vec4(zero, zero, 0u, 0u));
        rules_2 = rules_of(sweep.masks[1]);
        rules_3 = rules_of(sweep.masks[2]);
        rules_4 = rules_of(sweep.masks[3]);
        rules_5 = rules_of(sweep.masks[4]);
        rules_6 = rules_of(sweep.masks[5]);
        rules_7 = rules_of(sweep.masks[6]);
    }
    source_y = wrapped(tile.top - STAGES, field.height);
    unrest.first = i32(tile.height);

    // Naga makes of a `for` a loop that needs far more registers on NVIDIA's chips.
    var y = -STAGES;
    while y < i32(tile.height) + STAGES {
        take_rows(tile, y);
        y += 2;
    }

    // Looking the tile up again spares the loop the registers for what only the end needs. Without the
    // multiplication, a compiler would keep the first answer.
    let stepped = awake_tile(item * field.one);
    record_tile(stepped.place, 1u - sweep.side, live_cells);
    if LETS_TILES_SLEEP {
        wake_for_changes(stepped);
    }
}
