// The Life step. A thread slides down one tile and passes each row through a pipeline of stages
// in registers, one stage for each generation, so DEPTH generations cost one read and one write.
//
// `Kernel::source` in src/gpu/shaders.rs supplies the constants that no file defines, such as DEPTH.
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
// The last row but one that was read.
var<private> earlier: vec4<u32>;
// Where the tile differs from itself two generations on: a bit for each column, and for each band of rows.
var<private> restless_columns: vec2<u32>;
var<private> restless_bands: u32;
// The tallest tile has 32 bands.
const BAND_ROWS = 4u;

// Here y counts from its top.
struct Tile { column: Column, top: i32, height: u32, in_texture: vec2<u32> }

// Rows go through in twos, so that the windows trade registers instead of moving along.
struct Rows { upper: Row, lower: Row }

// Takes in one generation of rows y + 1 and y + 2, and gives the next generation of rows y and y + 1.
fn next_rows(stage: ptr<private, Stage>, rows: Rows, rules: Rules, tile: Tile, y: i32) -> Rows {
    let upper = confine(advance(stage, rows.upper, rules, true), tile.column, tile.top + y);
    return Rows(upper, confine(advance(stage, rows.lower, rules, false), tile.column, tile.top + y + 1));
}

fn inside(cells: vec4<u32>, tile: Tile) -> vec4<u32> {
    if EDGES == RAGGED_TORUS {
        return cells & tile.column.inside.tile;
    }
    return cells;
}

// For rows y and y + 1.
fn note_changes(upper: vec4<u32>, lower: vec4<u32>, tile: Tile, y: i32) {
    let changes = select(vec2(0u), upper.xy | upper.zw, u32(y) < tile.height)
        | select(vec2(0u), lower.xy | lower.zw, u32(y + 1) < tile.height);
    restless_columns |= changes;
    restless_bands |= min(changes.x | changes.y, 1u) << (u32(max(y, 0)) / BAND_ROWS);
}

// A kernel for two different rules takes the colour with the first of them as its red. Doing so twice changes nothing.
fn in_circuit_order(row: Row) -> Row {
    if HAS_FIRST_RULE {
        let is_swapped = any(sweep.masks[0].xy != FIRST_RULE);
        return Row(select(row.tile, row.tile.zwxy, is_swapped), select(row.halo, swapped(row.halo), is_swapped));
    }
    return row;
}

fn read_row(tile: Tile, y: i32) -> Row {
    let row = confine(load_row(tile.column, source_y), tile.column, tile.top + y);
    source_y = select(source_y + 1u, 0u, source_y + 1u == field.height);
    return in_circuit_order(row);
}

fn write_row(row: Row, tile: Tile, y: i32) {
    if u32(y) < tile.height {
        let texel = inside(in_circuit_order(row).tile, tile);
        textureStore(destination, tile.in_texture + vec2(0u, u32(y)), texel);
        live_cells += packed_count(texel);
    }
}

// Reads the source's rows y and y + 1, and writes the destination's rows DEPTH above those.
fn take_rows(tile: Tile, y: i32) {
    let upper = read_row(tile, y);
    var rows = Rows(upper, read_row(tile, y + 1));
    let previous = vec4(stage_1.x.cells, stage_1.y.cells, stage_1.z.cells, stage_1.w.cells);

    rows = next_rows(&stage_1, rows, rules_1, tile, y - 1);
    if STAGES >= 2 {
        let second = next_rows(&stage_2, rows, rules_2, tile, y - 2);
        if DEPTH >= 2 { rows = second; }
        if LETS_TILES_SLEEP {
            note_changes(inside(second.upper.tile ^ earlier, tile), inside(second.lower.tile ^ previous, tile), tile, y - 2);
            earlier = upper.tile;
        }
    }
    if DEPTH >= 3 { rows = next_rows(&stage_3, rows, rules_3, tile, y - 3); }
    if DEPTH >= 4 { rows = next_rows(&stage_4, rows, rules_4, tile, y - 4); }
    if DEPTH >= 5 { rows = next_rows(&stage_5, rows, rules_5, tile, y - 5); }
    if DEPTH >= 6 { rows = next_rows(&stage_6, rows, rules_6, tile, y - 6); }
    if DEPTH >= 7 { rows = next_rows(&stage_7, rows, rules_7, tile, y - 7); }

    write_row(rows.upper, tile, y - DEPTH);
    write_row(rows.lower, tile, y + 1 - DEPTH);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn step_tiles(@builtin(global_invocation_id) id: vec3<u32>) {
    let item = sweep.first + id.x;
    if item >= counters.awake_count[sweep.index] {
        return;
    }
    let place = vec2(awake[item] & 0xffffu, awake[item] >> 16u);
    let top = place.y * field.tile_rows;
    let tile = Tile(column_at(place.x), i32(top), tile_bottom(place) - top, texel_position(place.x, top));
    if !LETS_TILES_SLEEP {
        // The compiler cannot tell that this is the same in every thread. So it keeps whatever
        // follows from it out of the scalar registers, which the other terms fill.
        let zero = item >> 31u;
        let red_halo = RED_HALO | select(0u, zero, ANY_RULE);
        // A seam needs some of those registers too.
        let displaced = select(0u, zero, ANY_RULE && EDGES == RAGGED_TORUS);
        rules_1 = rules_of(sweep.masks[0] | vec4(displaced, displaced, 0u, 0u), red_halo);
        rules_2 = rules_of(sweep.masks[1], red_halo);
        rules_3 = rules_of(sweep.masks[2], red_halo);
        rules_4 = rules_of(sweep.masks[3], red_halo);
        rules_5 = rules_of(sweep.masks[4], red_halo);
        rules_6 = rules_of(sweep.masks[5], red_halo);
        rules_7 = rules_of(sweep.masks[6], red_halo);
    }
    source_y = wrapped(tile.top - STAGES, field.height);

    for (var y = -STAGES; y < i32(tile.height) + STAGES; y += ROWS_A_ROUND) {
        take_rows(tile, y);
        if ROWS_A_ROUND >= 4 { take_rows(tile, y + 2); }
        if ROWS_A_ROUND >= 6 { take_rows(tile, y + 4); }
    }

    record_tile(place, 1u - sweep.side, live_cells);
    let columns = restless_columns;
    if (columns.x | columns.y) != 0u {
        let first = select(firstTrailingBit(columns.x), 32u + firstTrailingBit(columns.y), columns.x == 0u);
        let last = select(32u + firstLeadingBit(columns.y), firstLeadingBit(columns.x), columns.y == 0u);
        let corner = vec2(place.x * 64u, top);
        let first_row = firstTrailingBit(restless_bands) * BAND_ROWS;
        // A pair of rows may reach into the next band.
        let last_row = min((firstLeadingBit(restless_bands) + 1u) * BAND_ROWS, tile.height - 1u);
        wake_around(corner + vec2(first, first_row), corner + vec2(last, last_row));
    }
}
