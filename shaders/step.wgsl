// The Life step. A thread slides down one tile and passes each row through a pipeline of stages
// in registers, one stage for each generation, so DEPTH generations cost one read and one write.
//
// `step` in src/gpu/shaders.rs supplies DEPTH, ANY_RULE, EDGES and WORKGROUP_SIZE.
// The stages are written out because a loop over an array of them would not stay in registers.

// Under B3/S23 a tile may sleep if it repeats after two generations, so there are at least two stages.
const STAGES = select(max(DEPTH, 2), DEPTH, ANY_RULE);

struct Stage { red: Window, blue: Window }

// Takes in one generation of row y + 1, and gives the next generation of row y.
fn advance(stage: ptr<function, Stage>, below: Row, tables: Tables, column: Column, y: i32) -> Row {
    var red_window = (*stage).red;
    var blue_window = (*stage).blue;
    let cells = Row(red_window.cells, blue_window.cells);
    let red = slide(&red_window, below.red);
    let blue = slide(&blue_window, below.blue);
    *stage = Stage(red_window, blue_window);
    if ANY_RULE {
        return confine(next_by_tables(cells, red, blue, tables), column, y);
    }
    return confine(next_by_life(cells, red, blue), column, y);
}

fn texel_of(row: Row) -> vec4<u32> {
    return vec4(row.red.xy, row.blue.xy);
}

@compute @workgroup_size(WORKGROUP_SIZE)
fn step_tiles(@builtin(global_invocation_id) id: vec3<u32>) {
    let item = sweep.first + id.x;
    if item >= atomicLoad(&counters.awake_count[sweep.index]) {
        return;
    }
    let tile = vec2(awake[item] & 0xffffu, awake[item] >> 16u);
    let column = column_at(tile.x);
    let top = i32(tile.y * field.tile_rows);
    let bottom = i32(tile_bottom(tile));
    let tables_1 = tables_of(sweep.masks[0]);
    let tables_2 = tables_of(sweep.masks[1]);
    let tables_3 = tables_of(sweep.masks[2]);
    let tables_4 = tables_of(sweep.masks[3]);

    var stage_1: Stage;
    var stage_2: Stage;
    var stage_3: Stage;
    var stage_4: Stage;
    var stage_5: Stage;
    var stage_6: Stage;
    var stage_7: Stage;
    var count = 0u;
    // The source's row y - 2, and where the tile differs from itself two generations on.
    var earlier = vec4(0u);
    var restless_columns = vec2(0u);
    var restless_rows = vec2(bottom, top);

    var source_y = wrapped(top - STAGES, field.height);
    for (var y = top - STAGES; y < bottom + STAGES; y++) {
        let loaded = confine(load_row(column, source_y), column, y);
        source_y = select(source_y + 1u, 0u, source_y + 1u == field.height);
        let previous = texel_of(Row(stage_1.red.cells, stage_1.blue.cells));

        var row = advance(&stage_1, loaded, tables_1, column, y - 1);
        if STAGES >= 2 {
            let second = advance(&stage_2, row, tables_2, column, y - 2);
            if DEPTH >= 2 { row = second; }
            if !ANY_RULE {
                let changes = texel_of(second) ^ earlier;
                let counts = y - 2 >= top && y - 2 < bottom;
                let changed = select(vec2(0u), (changes.xy | changes.zw) & column.inside.xy, counts);
                restless_columns |= changed;
                restless_rows = select(restless_rows, vec2(min(restless_rows.x, y - 2), y - 2), (changed.x | changed.y) != 0u);
                earlier = previous;
            }
        }
        if DEPTH >= 3 { row = advance(&stage_3, row, tables_3, column, y - 3); }
        if DEPTH >= 4 { row = advance(&stage_4, row, tables_4, column, y - 4); }
        // Only B3/S23 goes deeper, and it needs no tables.
        if DEPTH >= 5 { row = advance(&stage_5, row, Tables(), column, y - 5); }
        if DEPTH >= 6 { row = advance(&stage_6, row, Tables(), column, y - 6); }
        if DEPTH >= 7 { row = advance(&stage_7, row, Tables(), column, y - 7); }

        if y - DEPTH >= top && y - DEPTH < bottom {
            let texel = texel_of(row) & column.inside.xyxy;
            textureStore(destination, texel_position(tile.x, u32(y - DEPTH)), texel);
            count += packed_count(texel);
        }
    }

    record_tile(tile, 1u - sweep.side, count);
    if (restless_columns.x | restless_columns.y) != 0u {
        let first = select(firstTrailingBit(restless_columns.x), 32u + firstTrailingBit(restless_columns.y), restless_columns.x == 0u);
        let last = select(32u + firstLeadingBit(restless_columns.y), firstLeadingBit(restless_columns.x), restless_columns.y == 0u);
        wake_around(vec2(tile.x * 64u + first, u32(restless_rows.x)), vec2(tile.x * 64u + last, u32(restless_rows.y)));
    }
}
