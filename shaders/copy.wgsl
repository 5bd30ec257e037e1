// Copies a field's texture and does nothing else. No step can be faster, so this measures the ceiling.

@group(0) @binding(0) var source: texture_2d<u32>;
@group(0) @binding(1) var destination: texture_storage_2d<rgba32uint, write>;

@compute @workgroup_size(32, 8)
fn copy_texels(@builtin(global_invocation_id) id: vec3<u32>) {
    if all(id.xy < textureDimensions(source)) {
        textureStore(destination, id.xy, textureLoad(source, id.xy, 0));
    }
}
