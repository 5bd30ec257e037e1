// Draws the field from the textures that the step writes. Each entry point serves a range of
// zooms, and does a bounded amount of work for a pixel.

// Mirrors `DrawUniform` in src/ui/render/scene.rs.
struct View {
    red: vec4<f32>,
    blue: vec4<f32>,
    dead: vec4<f32>,
    outside: vec4<f32>,
    // The cell at the top left, as a whole part and a fraction: one f32 would be too coarse.
    origin: vec2<i32>,
    origin_fraction: vec2<f32>,
    // From cells to texture coordinates, for the finer and the coarser summary.
    summary_scales: vec4<f32>,
    // From cells to the map's coordinates: a scale, then an offset.
    land_placing: vec4<f32>,
    cells_per_pixel: f32,
    coarser_share: f32,
    // From 0, the generation before, to 1.
    fade: f32,
    // Bit 0: BLUE as diamonds. Bits 1 and 2: a core in each red, and in each blue cell.
    // Bit 3: the field has no edges, so dead cells lie beyond it.
    marks: u32,
    // From 0, for no map.
    land_strength: f32,
}

@group(0) @binding(1) var<uniform> view: View;
@group(0) @binding(2) var cells: texture_2d<u32>;
@group(0) @binding(3) var cells_before: texture_2d<u32>;
@group(0) @binding(4) var finer: texture_2d<f32>;
@group(0) @binding(5) var coarser: texture_2d<f32>;
@group(0) @binding(6) var bilinear: sampler;
// See `LandMap::texels` in src/life/land/map.rs.
@group(0) @binding(7) var land: texture_2d<f32>;

// A pixel's centre, in cells from `view.origin`.
fn position_of(corner: Corner) -> vec2<f32> {
    return view.origin_fraction + corner.position.xy * view.cells_per_pixel;
}

fn last_cell() -> vec2<i32> {
    return vec2(i32(field.width), i32(field.height)) - 1;
}

// `empty` is the pixel's colour where no cell lives.
fn framed(position: vec2<f32>, colour: vec3<f32>, empty: vec3<f32>) -> vec4<f32> {
    let cell = view.origin + vec2<i32>(floor(position));
    let beyond = select(view.outside, vec4(empty, 1.0), (view.marks & 8u) != 0u);
    return select(vec4(colour, 1.0), beyond, any(cell < vec2(0)) || any(cell > last_cell()));
}

// 1 for a live cell: red in x, blue in y.
fn life_in(texel: vec4<u32>, x: u32) -> vec2<f32> {
    return vec2<f32>((half_of(texel, x / 32u) >> vec2(x % 32u)) & vec2(1u));
}

// How much of a pixel lies inside a rounded square.
fn inside_tile(point: vec2<f32>, half_side: f32, radius: f32) -> f32 {
    let beyond = abs(point) - half_side + radius;
    let distance = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - radius;
    return saturate(0.5 - distance / view.cells_per_pixel);
}

// Close up: rounded tiles on a faint grid.
@fragment
fn draw_tiles(corner: Corner) -> @location(0) vec4<f32> {
    let position = position_of(corner);
    let cell = vec2<u32>(clamp(view.origin + vec2<i32>(floor(position)), vec2(0), last_cell()));
    let at = texel_position(cell.x / 64u, cell.y);
    let life = mix(life_in(textureLoad(cells_before, at, 0), cell.x), life_in(textureLoad(cells, at, 0), cell.x), view.fade);

    // The gaps close as cells get small, so that there is no jump to the next range of zoom.
    let detail = smoothstep(3.0, 9.0, 1.0 / view.cells_per_pixel);
    let point = fract(position) - 0.5;
    let tile = mix(1.0, inside_tile(point, 0.5 - max(0.04, 0.5 * view.cells_per_pixel), 0.18), detail);
    let turned = vec2(point.x + point.y, point.x - point.y) * 0.70711;
    let diamond = mix(1.0, inside_tile(turned, 0.37, 0.06), detail);

    let empty = mix(mix(view.outside.rgb, view.dead.rgb, 0.35), view.dead.rgb, tile);
    var colour = mix(empty, view.red.rgb, life.x * tile);
    colour = mix(colour, view.blue.rgb, life.y * select(tile, diamond, (view.marks & 1u) != 0u));
    let cored = dot(life, vec2<f32>((vec2(view.marks) >> vec2(1u, 2u)) & vec2(1u)));
    colour = mix(colour, vec3(1.0), 0.9 * cored * detail * inside_tile(point, 0.17, 0.17));
    return framed(position, colour, empty);
}

// Far out, any life at all is plain to see, and density adds to it. The hue is the majority's.
fn distant_colour(density: vec2<f32>, presence: vec2<f32>) -> vec3<f32> {
    let weight = density + 0.002 * presence;
    let hue = mix(view.red.rgb, view.blue.rgb, smoothstep(0.35, 0.65, weight.y / max(weight.x + weight.y, 1e-6)));
    let strength = saturate(max(presence.x, presence.y)) * (0.5 + 0.5 * saturate(4.0 * (density.x + density.y)));
    return mix(view.dead.rgb, hue, strength);
}

fn land_at(position: vec2<f32>) -> vec4<f32> {
    let cell = vec2<f32>(view.origin) + position;
    return textureSampleLevel(land, bilinear, cell * view.land_placing.xy + view.land_placing.zw, 0.0);
}

// Lays the map under and over the cells: held land is dim, a front is a pale line, and gains glow in the gainer's colour.
// Colours are only ever mixed, never added, so that each player's keeps its hue.
fn with_land(position: vec2<f32>, colour: vec3<f32>) -> vec3<f32> {
    if view.land_strength == 0.0 {
        return colour;
    }
    let map = land_at(position);
    let held = map.x + map.y;
    // The front runs where the two shares are equal. Their slope gives the distance to it, in pixels.
    let balance = (map.y - map.x) / max(held, 1e-3);
    let to_front = balance / max(length(vec2(dpdx(balance), dpdy(balance))), 1e-4);
    let hue = mix(view.red.rgb, view.blue.rgb, saturate(0.5 + to_front));
    var marked = mix(view.dead.rgb, hue, 0.36 * smoothstep(0.0, 0.6, held));
    let gain = (2.0 * map.w - 1.0) * -sign(balance);
    marked = mix(marked, hue, smoothstep(0.12, 0.8, gain) * smoothstep(0.0, 0.3, held));
    // Cells that can still be told apart stay in front.
    let life = saturate(2.0 * distance(colour, view.dead.rgb));
    let ground = mix(view.dead.rgb, marked, view.land_strength);
    let shown = mix(ground, colour, life * (1.0 - 0.92 * view.land_strength * view.land_strength));
    let front = saturate(1.5 - abs(to_front)) * smoothstep(0.02, 0.25, map.z) * smoothstep(0.1, 0.4, held);
    return mix(shown, vec3(0.88), front * saturate(2.0 * view.land_strength));
}

// In between: the exact share of each colour in the pixel's square, so that nothing shimmers.
@fragment
fn draw_counted(corner: Corner) -> @location(0) vec4<f32> {
    let position = position_of(corner);
    let corners = vec4<f32>(vec4(-view.origin, last_cell() + 1 - view.origin));
    let start = clamp(position - 0.5 * view.cells_per_pixel, corners.xy, corners.zw - 0.01);
    let end = clamp(position + 0.5 * view.cells_per_pixel, start, corners.zw - 0.01);
    let first = vec2<u32>(view.origin + vec2<i32>(floor(start)));
    let span = vec2<u32>(floor(end) - floor(start));
    let cut_before = fract(start);
    let cut_after = 1.0 - fract(end);

    let word = first.x / 32u;
    var count = vec2(0.0);
    for (var row = 0u; row <= span.y; row++) {
        let low = half_of(textureLoad(cells, texel_position(word / 2u, first.y + row), 0), word);
        let high = half_of(textureLoad(cells, texel_position((first.x + span.x) / 64u, first.y + row), 0), word + 1u);
        let bits = straddle(low, high, first.x % 32u) & vec2(low_bits(i32(span.x) + 1));
        let along = vec2<f32>(count_bits(bits)) - cut_before.x * vec2<f32>(bits & vec2(1u)) - cut_after.x * vec2<f32>(bits >> vec2(span.x));
        count += along * (1.0 - select(0.0, cut_before.y, row == 0u) - select(0.0, cut_after.y, row == span.y));
    }
    let density = count / (view.cells_per_pixel * view.cells_per_pixel);
    let exact = view.dead.rgb + density.x * (view.red.rgb - view.dead.rgb) + density.y * (view.blue.rgb - view.dead.rgb);
    let colour = mix(exact, distant_colour(density, count), smoothstep(1.0, 2.5, view.cells_per_pixel));
    return framed(position, with_land(position, colour), view.dead.rgb);
}

// Far out: a blend of the two summaries whose blocks are nearest to a pixel in size.
@fragment
fn draw_summary(corner: Corner) -> @location(0) vec4<f32> {
    let position = position_of(corner);
    let cell = vec2<f32>(view.origin) + position;
    let fine = textureSampleLevel(finer, bilinear, cell * view.summary_scales.xy, 0.0);
    let coarse = textureSampleLevel(coarser, bilinear, cell * view.summary_scales.zw, 0.0);
    let summary = mix(fine, coarse, view.coarser_share);
    return framed(position, with_land(position, distant_colour(summary.xy, 2.0 * summary.zw)), view.dead.rgb);
}

// WebGL2 has no countOneBits.
fn count_bits(bits: vec2<u32>) -> vec2<u32> {
    let pairs = bits - ((bits >> vec2(1u)) & vec2(0x55555555u));
    let fours = (pairs & vec2(0x33333333u)) + ((pairs >> vec2(2u)) & vec2(0x33333333u));
    let bytes = (fours + (fours >> vec2(4u))) & vec2(0x0f0f0f0fu);
    return (bytes * 0x01010101u) >> vec2(24u);
}
