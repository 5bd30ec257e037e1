//! Finding out how large a field the graphics memory holds.
//!
//! The memory is asked for and given back at once. That works where there is a budget, and just as well where an
//! allocation simply fails.

use super::layout::{self, FieldLayout};
use crate::engine::device::{Gpu, GpuError};
use crate::life::{Shape, Size, Word};

/// What a match needs besides its field: the window's pictures, and the rows that are on their way in or out.
const SPARE_BYTES: u64 = 32 << 20;
/// A field of up to this many bytes a side is never in doubt.
const NEGLIGIBLE_BYTES: u64 = 1 << 20;
/// The longer side of a field that is offered is a multiple of this.
const STEP: u32 = 64;

/// Whether a field is large enough to be worth trying.
pub fn is_in_doubt(size: Size) -> bool {
    Shape::torus(size).bytes() > NEGLIGIBLE_BYTES
}

/// Gives the largest field of the same proportions that fits the graphics memory, or `None` if this one does.
pub async fn smaller_field(gpu: &Gpu, size: Size) -> Result<Option<Size>, GpuError> {
    if !is_in_doubt(size) {
        return Ok(None);
    }
    // The device may still hold memory that an earlier match has let go of.
    gpu.finish(gpu.encoder()).await?;
    if fits(gpu, size, SPARE_BYTES).await? {
        return Ok(None);
    }
    let longer_side = size.width.max(size.height);
    let scaled = |steps: u32| {
        let scale = |side: u32| (u64::from(side) * u64::from(steps * STEP) / u64::from(longer_side)).max(3) as u32;
        Size::new(scale(size.width), scale(size.height))
    };
    let (mut fitting, mut too_many) = (1, longer_side.div_ceil(STEP));
    while fitting + 1 < too_many {
        let steps = fitting.midpoint(too_many);
        // An offer has room to spare, so that it still holds when other programs have taken a little more.
        if fits(gpu, scaled(steps), 2 * SPARE_BYTES).await? {
            fitting = steps;
        } else {
            too_many = steps;
        }
    }
    Ok(Some(scaled(fitting)))
}

async fn fits(gpu: &Gpu, size: Size, spare_bytes: u64) -> Result<bool, GpuError> {
    if !is_in_doubt(size) {
        return Ok(true);
    }
    let Some(layout) = FieldLayout::for_drawing(gpu, Shape::torus(size)) else {
        return Ok(false);
    };
    let [across, down] = layout.texture_size();
    let side_limit = layout::side_limit(gpu);
    let spare_rows = (spare_bytes / size_of::<Word>() as u64 / u64::from(side_limit)) as u32;
    // The two sides of the ping-pong, the far view's summaries, and the rest.
    let sizes = [
        [across, down],
        [across, down],
        [across, down.div_ceil(3)],
        [side_limit, spare_rows],
    ];
    gpu.has_room_for(&sizes, wgpu::TextureFormat::Rgba32Uint).await
}
