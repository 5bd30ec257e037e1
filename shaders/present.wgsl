// Puts a picture of the field on the screen.

// Mirrors `PresentUniform` in src/render/picture.rs.
struct Crop {
    // Where the viewport lies in the picture, which may be from a moment ago.
    offset: vec2<f32>,
    scale: vec2<f32>,
    // 2.2 for a surface that encodes sRGB itself, else 1.
    gamma: vec4<f32>,
}

@group(0) @binding(0) var<uniform> crop: Crop;
@group(0) @binding(1) var picture: texture_2d<f32>;

@fragment
fn present(corner: Corner) -> @location(0) vec4<f32> {
    let uv = crop.offset + corner.uv * crop.scale;
    if any(uv < vec2(0.0)) || any(uv >= vec2(1.0)) {
        discard;
    }
    let colour = textureLoad(picture, vec2<u32>(uv * vec2<f32>(textureDimensions(picture))), 0);
    return select(pow(colour, crop.gamma), colour, crop.gamma.x == 1.0);
}
