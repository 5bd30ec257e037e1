//! Writing a field as a PNG picture.

use std::io::{self, Write};

use crate::life::colours;
use crate::life::{Cell, Grid, Size};
use crate::platform::slices::Slices;

/// The side, in pixels, towards which a small field is enlarged.
const ENLARGED_SIDE: u32 = 1024;
/// The side, in pixels, to which a huge field is reduced.
const LONGEST_SIDE: u32 = 2048;

pub async fn write_png(grid: &Grid, out: &mut dyn Write) -> io::Result<()> {
    let Size { width, height } = grid.size();
    let cells_per_pixel = width.max(height).div_ceil(LONGEST_SIDE);
    let pixels_per_cell = (ENLARGED_SIDE / width.max(height)).clamp(1, 32);
    let [across, down] = [width, height].map(|cells| cells.div_ceil(cells_per_pixel) * pixels_per_cell);

    let mut encoder = png::Encoder::new(out, across, down);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    let mut stream = writer.stream_writer()?;
    let is_gap = |pixel: u32| pixels_per_cell >= 6 && pixel.is_multiple_of(pixels_per_cell);
    let mut rows = Slices::of(8);
    for y in 0..down {
        rows.count(1).await;
        let pixel = |x: u32| {
            let [left, top] = [x, y].map(|pixel| pixel / pixels_per_cell * cells_per_pixel);
            if is_gap(x) || is_gap(y) {
                colours::DEAD
            } else {
                shade(grid, Cell { x: left, y: top }, cells_per_pixel)
            }
        };
        stream.write_all(&(0..across).flat_map(pixel).collect::<Vec<_>>())?;
    }
    stream.finish()?;
    Ok(writer.finish()?)
}

/// Gives the majority's colour for a square of cells, the brighter the more of them live.
fn shade(grid: &Grid, corner: Cell, side: u32) -> [u8; 3] {
    let population = grid.population_in(corner, side);
    if population.total() == 0 {
        return colours::DEAD;
    }
    let colour = colours::of(population.majority());
    let strength = (0.45 + (population.total() as f32 / (side * side) as f32).sqrt()).min(1.0);
    colours::faded(colour, strength)
}
