// Brings cells to life where the field is dead. A texture of this format cannot be read and written in one dispatch,
// so the first works out the new texels in the list, and the second stores them.

// Mirrors `Addition` in src/engine/gpu/adding.rs. No two are for the same texel.
struct Addition {
    column: u32,
    y: u32,
    cells: array<u32, 4>,
}

@group(0) @binding(1) var<storage, read_write> additions: array<Addition>;
@group(0) @binding(2) var source: texture_2d<u32>;
@group(0) @binding(3) var destination: texture_storage_2d<rgba32uint, write>;

fn cells_of(addition: Addition) -> vec4<u32> {
    return vec4(addition.cells[0], addition.cells[1], addition.cells[2], addition.cells[3]);
}

@compute @workgroup_size(64)
fn merge(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&additions) {
        let addition = additions[id.x];
        let texel = textureLoad(source, texel_position(addition.column, addition.y), 0);
        let merged = texel | (cells_of(addition) & ~(texel | texel.zwxy));
        additions[id.x].cells = array(merged.x, merged.y, merged.z, merged.w);
    }
}

@compute @workgroup_size(64)
fn store(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x < arrayLength(&additions) {
        let addition = additions[id.x];
        textureStore(destination, texel_position(addition.column, addition.y), cells_of(addition));
    }
}
