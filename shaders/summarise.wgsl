// Keeps the far view's summaries up to date, for the blocks that changed. A summary texel holds
// the density of red and of blue in its square, then whether each is present at all.
// Levels below FINEST_LEVEL are left as they are.

struct Refresh {
    // Which of the two textures is on show.
    side: u32,
    takes_every_block: u32,
    padding: vec2<u32>,
}

@group(0) @binding(1) var<uniform> refresh: Refresh;
@group(0) @binding(2) var<storage, read_write> marks: array<u32>;
// The length of the list, and then each block as column | row << 16.
@group(0) @binding(3) var<storage, read_write> blocks: array<atomic<u32>>;
// The same, for reading. For DirectX, an atomic load would be a write.
@group(0) @binding(3) var<storage, read_write> listed_blocks: array<u32>;
@group(0) @binding(4) var cells: texture_2d<u32>;
@group(0) @binding(5) var by_8: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(6) var by_16: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(7) var by_32: texture_storage_2d<rgba8unorm, write>;
@group(0) @binding(8) var by_64: texture_storage_2d<rgba8unorm, write>;
@group(1) @binding(0) var<storage, read_write> workgroups: array<atomic<u32>>;

@compute @workgroup_size(64)
fn list_changed(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= field.changed_words {
        return;
    }
    // The other side may be half written, so its marks stay until it comes to the front.
    var changed = marks[changed_start(0u) + id.x] | marks[changed_start(1u) + id.x];
    marks[changed_start(refresh.side) + id.x] = 0u;
    if refresh.takes_every_block != 0u {
        changed = low_bits(i32(field.texels_across - id.x % field.bitmap_stride * 32u));
    }
    if changed == 0u {
        return;
    }
    var slot = atomicAdd(&blocks[0], countOneBits(changed));
    let first = ((id.x % field.bitmap_stride) * 32u) | ((id.x / field.bitmap_stride) << 16u);
    for (; changed != 0u; changed &= changed - 1u) {
        slot++;
        atomicStore(&blocks[slot], first + firstTrailingBit(changed));
    }
    atomicMax(&workgroups[0], (slot + 63u) / 64u);
}

fn summary_of(count: vec2<u32>, side: u32) -> vec4<f32> {
    // Rounded here, because devices round a store as they like.
    let density = (255u * count + side * side / 2u) / (side * side);
    return vec4(vec2<f32>(density) / 255.0, vec2<f32>(min(count, vec2(1u))));
}

fn ones_in_each_byte(texel: vec4<u32>) -> vec4<u32> {
    let pairs = texel - ((texel >> vec4(1u)) & vec4(0x55555555u));
    let nibbles = (pairs & vec4(0x33333333u)) + ((pairs >> vec4(2u)) & vec4(0x33333333u));
    return (nibbles + (nibbles >> vec4(4u))) & vec4(0x0f0f0f0fu);
}

@compute @workgroup_size(64)
fn summarise(@builtin(global_invocation_id) id: vec3<u32>) {
    if id.x >= listed_blocks[0] {
        return;
    }
    let entry = listed_blocks[id.x + 1u];
    let block = vec2(entry & 0xffffu, entry >> 16u);
    // Counts stay packed as the cells are: a byte for 8 columns, half a word for 16, a word for 32.
    var in_16 = vec4(0u);
    var in_32 = vec4(0u);
    var in_64 = vec2(0u);
    for (var band = block.y * 8u; band < block.y * 8u + 8u; band++) {
        var in_8 = vec4(0u);
        for (var y = band * 8u; y < min(band * 8u + 8u, field.height); y++) {
            in_8 += ones_in_each_byte(textureLoad(cells, texel_position(block.x, y), 0));
        }
        if FINEST_LEVEL == 0 {
            for (var x = 0u; x < 8u; x++) {
                let count = (half_of(in_8, x / 4u) >> vec2(x % 4u * 8u)) & vec2(0xffu);
                textureStore(by_8, vec2(block.x * 8u + x, band), summary_of(count, 8u));
            }
        }
        let halves = (in_8 & vec4(0x00ff00ffu)) + ((in_8 >> vec4(8u)) & vec4(0x00ff00ffu));
        let words = (halves & vec4(0xffffu)) + (halves >> vec4(16u));
        in_16 += halves;
        in_32 += words;
        in_64 += words.xz + words.yw;
        if FINEST_LEVEL <= 1 && band % 2u == 1u {
            for (var x = 0u; x < 4u; x++) {
                let count = (half_of(in_16, x / 2u) >> vec2(x % 2u * 16u)) & vec2(0xffffu);
                textureStore(by_16, vec2(block.x * 4u + x, band / 2u), summary_of(count, 16u));
            }
            in_16 = vec4(0u);
        }
        if band % 4u == 3u {
            textureStore(by_32, vec2(block.x * 2u, band / 4u), summary_of(in_32.xz, 32u));
            textureStore(by_32, vec2(block.x * 2u + 1u, band / 4u), summary_of(in_32.yw, 32u));
            in_32 = vec4(0u);
        }
    }
    textureStore(by_64, block, summary_of(in_64, 64u));
}
