//! A picture of a match to share: the field between the score and what is being fired.

use std::io::{self, Write};

use ab_glyph::{Font, FontRef, ScaleFont, point};

use crate::life::colours::{self, Rgb};
use crate::life::land::LandMap;
use crate::life::{Cell, Grid, PerPlayer, Player, Population, Size};
use crate::platform::text::with_commas;

const FONT: &[u8] = include_bytes!("../../assets/fonts/Inter-SemiBold.otf");
const WIDTH: u32 = 640;
const FIELD_ROOM: Size = Size::new(608, 448);
const BAR: u32 = 44;
/// The number of strengths of each ink, from the dead cell's colour on.
const LEVELS: u8 = 16;
/// The highest mean luminance of the field. Guidelines count a change of a tenth as a flash.
const BRIGHTEST_FIELD: f32 = 0.095;

#[derive(Clone, Copy)]
enum Ink {
    Cells(Player),
    Charged(Player),
    Text,
}

impl Ink {
    const ALL: [Self; 5] = [
        Self::Cells(Player::Red),
        Self::Cells(Player::Blue),
        Self::Charged(Player::Red),
        Self::Charged(Player::Blue),
        Self::Text,
    ];
    const BORDER: u8 = 5 * LEVELS;

    /// Gives the ink's place in the palette, at a strength from 0 to 1.
    fn at(self, strength: f32) -> u8 {
        let ink = match self {
            Self::Cells(player) => player as u8,
            Self::Charged(player) => 2 + player as u8,
            Self::Text => 4,
        };
        let level = (strength.min(1.0) * f32::from(LEVELS - 1)).round() as u8;
        if level == 0 { 0 } else { ink * LEVELS + level }
    }

    fn colour(self) -> Rgb {
        match self {
            Self::Cells(player) => colours::of(player),
            Self::Charged(player) => colours::charged(player),
            Self::Text => [232, 234, 240],
        }
    }
}

pub fn palette() -> Vec<Rgb> {
    let mixed = |ink: Ink, level: u8| colours::faded(ink.colour(), f32::from(level) / f32::from(LEVELS - 1));
    Ink::ALL
        .into_iter()
        .flat_map(|ink| (0..LEVELS).map(move |level| mixed(ink, level)))
        .chain([[70, 78, 96]])
        .collect()
}

fn luminance(colour: Rgb) -> f32 {
    colour
        .into_iter()
        .zip([0.2126, 0.7152, 0.0722])
        .map(|(channel, weight)| weight * (f32::from(channel) / 255.0).powf(2.2))
        .sum()
}

/// What a card says besides the field.
pub struct Caption {
    pub population: Population,
    pub time: String,
    /// The names of the power-ups being fired.
    pub fired: PerPlayer<Option<String>>,
    /// The result's text and the winner, if there is one. It takes the place of the power-ups.
    pub result: Option<(String, Option<Player>)>,
}

/// What a card shows of the field.
pub enum Subject<'a> {
    Cells(&'a Grid),
    Land(&'a LandMap),
}

/// A picture of one generation of a match, with its caption.
pub struct MatchCard {
    pub size: Size,
    /// The pixels as places in the [`palette`], row by row.
    pub pixels: Vec<u8>,
}

/// Gives the cells in a pixel's side and the pixels in a cell's. One of them is 1.
fn scale_of(field: Size) -> (u32, u32) {
    let reduction = field
        .width
        .div_ceil(FIELD_ROOM.width)
        .max(field.height.div_ceil(FIELD_ROOM.height));
    (
        reduction,
        (FIELD_ROOM.width / field.width)
            .min(FIELD_ROOM.height / field.height)
            .clamp(1, 32),
    )
}

impl MatchCard {
    /// Whether a field's cells would be too small to tell anything, so that a card shows its land.
    pub fn shows_land(field: Size) -> bool {
        scale_of(field).0 > 8
    }

    pub fn draw(field: Size, subject: &Subject<'_>, caption: &Caption) -> Self {
        let (reduction, enlargement) = scale_of(field);
        let [across, down] = [field.width, field.height].map(|cells| cells.div_ceil(reduction) * enlargement);
        let ink = |player| {
            if caption.fired[player].is_some() && reduction == 1 {
                Ink::Charged(player)
            } else {
                Ink::Cells(player)
            }
        };
        let is_gap = |pixel: u32| enlargement >= 5 && pixel.is_multiple_of(enlargement);
        let shade = |x: u32, y: u32| {
            let corner = Cell {
                x: x / enlargement * reduction,
                y: y / enlargement * reduction,
            };
            let (player, strength) = match subject {
                _ if is_gap(x) || is_gap(y) => (Player::Red, 0.0),
                Subject::Cells(grid) => shade_of_cells(grid, corner, reduction),
                Subject::Land(map) => shade_of_land(map, corner),
            };
            (ink(player), strength)
        };
        let shades: Vec<_> = (0..down).flat_map(|y| (0..across).map(move |x| shade(x, y))).collect();

        let size = Size::new(WIDTH, down + 2 * BAR);
        let mut card = Self {
            size,
            pixels: vec![0; size.area() as usize],
        };
        let left = (WIDTH - across) / 2;
        for y in BAR - 1..=BAR + down {
            card.pixels[(y * WIDTH + left - 1) as usize..][..across as usize + 2].fill(Ink::BORDER);
        }
        for (y, row) in (BAR..).zip(dimmed(&shades).chunks(across as usize)) {
            card.pixels[(y * WIDTH + left) as usize..][..row.len()].copy_from_slice(row);
        }
        card.write_caption(caption);
        card
    }

    fn write_caption(&mut self, caption: &Caption) {
        let (top, bottom) = (29.0, self.size.height as f32 - 15.0);
        for (player, side) in [(Player::Red, 0.0), (Player::Blue, 1.0)] {
            self.write(
                &format!("{player}  {}", with_commas(caption.population[player])),
                side,
                top,
                Ink::Cells(player),
            );
            if let Some(name) = caption.fired[player].as_ref()
                && caption.result.is_none()
            {
                self.write(name, side, bottom, Ink::Charged(player));
            }
        }
        self.write(&caption.time, 0.5, top, Ink::Text);
        if let Some((text, winner)) = &caption.result {
            self.write(text, 0.5, bottom, winner.map_or(Ink::Text, Ink::Cells));
        }
    }

    /// Writes a line of text, with `side` from 0 for flush left to 1 for flush right.
    fn write(&mut self, text: &str, side: f32, baseline: f32, ink: Ink) {
        const MARGIN: f32 = 16.0;
        let font = FontRef::try_from_slice(FONT).expect("the built-in font is sound");
        let font = font.as_scaled(25.0);
        let glyphs = || {
            text.chars()
                .map(|c| font.scaled_glyph(if font.glyph_id(c).0 == 0 { '?' } else { c }))
        };
        let length: f32 = glyphs().map(|glyph| font.h_advance(glyph.id)).sum();
        let mut x = MARGIN + side * (WIDTH as f32 - 2.0 * MARGIN - length);
        for mut glyph in glyphs() {
            glyph.position = point(x.round(), baseline);
            x += font.h_advance(glyph.id);
            let Some(outline) = font.outline_glyph(glyph) else {
                continue;
            };
            let corner = outline.px_bounds().min;
            outline.draw(|x, y, coverage| {
                let place = (corner.y as u32 + y) * WIDTH + corner.x as u32 + x;
                if let Some(pixel) = self.pixels.get_mut(place as usize)
                    && coverage > 0.05
                {
                    *pixel = ink.at(coverage);
                }
            });
        }
    }

    pub fn write_png(&self, out: &mut dyn Write) -> io::Result<()> {
        let mut encoder = png::Encoder::new(out, self.size.width, self.size.height);
        encoder.set_color(png::ColorType::Rgb);
        let palette = palette();
        let colours: Vec<u8> = self
            .pixels
            .iter()
            .flat_map(|&pixel| palette[usize::from(pixel)])
            .collect();
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&colours)?;
        Ok(writer.finish()?)
    }
}

/// Gives the field's pixels, as bright as they can be without the whole passing [`BRIGHTEST_FIELD`].
fn dimmed(shades: &[(Ink, f32)]) -> Vec<u8> {
    let luminances: Vec<f32> = palette().into_iter().map(luminance).collect();
    let at_gain = |step: u8| {
        shades
            .iter()
            .map(|&(ink, strength)| ink.at(strength * f32::from(step) / 10.0))
            .collect::<Vec<u8>>()
    };
    let is_calm = |pixels: &Vec<u8>| {
        pixels.iter().map(|&pixel| luminances[usize::from(pixel)]).sum::<f32>() <= BRIGHTEST_FIELD * pixels.len() as f32
    };
    (1..=10).rev().map(at_gain).find(is_calm).unwrap_or_else(|| at_gain(0))
}

/// Gives the majority's colour in a square of cells, and its strength.
fn shade_of_cells(grid: &Grid, corner: Cell, side: u32) -> (Player, f32) {
    let cells = grid.population_in(corner, side);
    let strength = match cells.total() {
        0 => 0.0,
        _ if side == 1 => 1.0,
        _ => 0.6,
    };
    (cells.majority(), strength)
}

/// Gives the colour and strength of the land at a cell. Held land is dim, and land that was just taken is bright.
fn shade_of_land(map: &LandMap, cell: Cell) -> (Player, f32) {
    let [red, blue, _, gain] =
        map.texels[(cell.y / map.district_side * map.size.width + cell.x / map.district_side) as usize];
    match gain {
        200.. => (Player::Red, 0.8),
        ..56 => (Player::Blue, 0.6),
        _ if red == 0 && blue == 0 => (Player::Red, 0.0),
        _ if red >= blue => (Player::Red, 0.35),
        _ => (Player::Blue, 0.27),
    }
}
