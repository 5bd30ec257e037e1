// Puts a picture of the field on the screen.

// Mirrors `PresentUniform` in src/ui/render/picture.rs.
struct Crop {
    // Where the viewport lies in the picture, which may be from a moment ago.
    offset: vec2<f32>,
    scale: vec2<f32>,
    // What shows where the picture does not reach.
    outside: vec4<f32>,
}

@group(0) @binding(0) var<uniform> crop: Crop;
@group(0) @binding(1) var picture: texture_2d<f32>;

// It never discards, so that a software adapter can skip whatever the picture covers.
fn colour_at(corner: Corner) -> vec4<f32> {
    let uv = crop.offset + corner.uv * crop.scale;
    let size = vec2<f32>(textureDimensions(picture));
    let colour = textureLoad(picture, vec2<u32>(clamp(uv * size, vec2(0.0), size - 1.0)), 0);
    return select(colour, crop.outside, any(uv < vec2(0.0)) || any(uv >= vec2(1.0)));
}

@fragment
fn present(corner: Corner) -> @location(0) vec4<f32> {
    return colour_at(corner);
}

// For a surface that encodes sRGB itself.
@fragment
fn present_linear(corner: Corner) -> @location(0) vec4<f32> {
    return pow(colour_at(corner), vec4(2.2));
}
