// Decides which tiles the next sweep steps.

alias ListLength = atomic<u32>;

// Mirrors `dispatch_arguments` in src/engine/gpu/counters.rs: x, y, z and the step's workgroup size.
@group(1) @binding(0) var<storage, read_write> arguments: array<atomic<u32>>;

// Counts the tiles of freshly uploaded rows.
@compute @workgroup_size(64)
fn recount(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile = vec2(id.x, sweep.first + id.y);
    if tile.x >= field.texels_across {
        return;
    }
    var count = 0u;
    for (var y = tile.y * field.tile_rows; y < tile_bottom(tile); y++) {
        count += packed_count(textureLoad(source, texel_position(tile.x, y), 0));
    }
    record_tile(tile, sweep.side, count);
}

// Wakes everything near a live cell. Under a new rule nothing is known to be settled, but empty
// space still is, because no rule gives birth without neighbours.
@compute @workgroup_size(64)
fn rouse(@builtin(global_invocation_id) id: vec3<u32>) {
    let tile = id.xy;
    if tile.x >= field.texels_across {
        return;
    }
    let slot = tile_index(tile) * 2u;
    if (tile_counts[slot] | tile_counts[slot + 1u]) != 0u {
        let first = tile * vec2(64u, field.tile_rows);
        wake_around(first, vec2(min(first.x + 64u, field.width), tile_bottom(tile)) - 1u);
    }
}

fn source_has_extinction() -> bool {
    var red = 0u;
    var blue = 0u;
    for (var bucket = 0u; bucket < BUCKETS && (red == 0u || blue == 0u); bucket++) {
        red |= atomicLoad(&counters.totals[sweep.side * 2u * BUCKETS + bucket]);
        blue |= atomicLoad(&counters.totals[(sweep.side * 2u + 1u) * BUCKETS + bucket]);
    }
    return red == 0u || blue == 0u;
}

// Turns the bitmap of waking tiles into a list. One thread takes 32 tiles of a row, so that
// neighbours on the field stay neighbours in the list and their loads coalesce.
@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= field.waking_words {
        return;
    }
    var waking = atomicExchange(&marks[id.x], 0u);
    if (waking == 0u && id.x != 0u) || atomicLoad(&counters.halted_at) != 0u {
        return;
    }
    // After an extinction the rest of the batch does nothing, so both textures keep what they hold.
    if sweep.halts_at_extinction != 0u && source_has_extinction() {
        atomicStore(&counters.halted_at, sweep.index);
        return;
    }
    var slot = atomicAdd(&counters.awake_count[sweep.index], countOneBits(waking));
    let first = ((id.x % field.bitmap_stride) * 32u) | ((id.x / field.bitmap_stride) << 16u);
    for (; waking != 0u; waking &= waking - 1u) {
        awake[slot] = first + firstTrailingBit(waking);
        slot++;
    }
    let workgroup_size = atomicLoad(&arguments[sweep.index * 4u + 3u]);
    atomicMax(&arguments[sweep.index * 4u], (slot + workgroup_size - 1u) / workgroup_size);
}
