//! From one survey after another to a map: who holds the land, where the colours touch, and who is gaining.

use super::plane::Plane;
use super::{BLOCK_SIDE, Survey};
use crate::life::{Cell, Generation, PerPlayer, Player, Size};

/// Blocks are joined into districts until a map has no more than this many a side.
const MOST_DISTRICTS: u32 = 256;
/// Land that changes hands shows for about this many seconds.
const MEMORY_SECONDS: f32 = 6.0;
/// A block that only flickers from one colour to the other for less than this is no gain.
const FLICKER_SECONDS: f32 = 1.5;
/// The map is cut into this many regions a side, and each offers one front.
const REGIONS: u32 = 5;
const MOST_FRONTS: usize = 10;

#[derive(Debug)]
pub struct LandMap {
    /// The map's number, which rises with each map of a match.
    pub edition: u64,
    /// The generation that it shows.
    pub generation: Generation,
    /// The map's size in districts.
    pub size: Size,
    /// The side of a district, in cells.
    pub district_side: u32,
    /// By district: how much of it RED holds, how much BLUE, how plain a front it is, and who is gaining.
    /// The last runs from 0 for BLUE to 255 for RED.
    pub texels: Vec<[u8; 4]>,
    pub shares: PerPlayer<f32>,
    /// Places where the colours touch, well apart, the busiest first.
    pub fronts: Vec<Cell>,
}

impl LandMap {
    /// Gives the share of the district around a cell that a player holds.
    pub fn share_at(&self, cell: Cell, player: Player) -> f32 {
        let [x, y] = [cell.x, cell.y].map(|along| (along / self.district_side) as usize);
        f32::from(self.texels[y * self.size.width as usize + x][player.index()]) / 255.0
    }
}

/// One survey, by district. Each value is a share of the district's blocks.
struct Districts {
    held: PerPlayer<Plane>,
    contested: Plane,
    /// RED's blocks less BLUE's.
    lead: Plane,
}

/// What is remembered from one map to the next.
struct Memory {
    generation: Generation,
    /// Who holds each block. Each block has 1 for RED and -1 for BLUE. A block that falls empty stays its last
    /// holder's, so that is no loss.
    holders: Vec<i8>,
    /// The lead over the last moment, and over the last seconds. `None` before the first map.
    leads: Option<[Plane; 2]>,
}

#[derive(Default)]
pub struct Mapmaker {
    editions: u64,
    memory: Option<Memory>,
}

impl Mapmaker {
    /// Makes the next map from a survey. `rate` is the generations in a second.
    pub fn draw(&mut self, survey: &Survey, generation: Generation, rate: u32) -> LandMap {
        let blocks = survey.size();
        let span = blocks.width.max(blocks.height).div_ceil(MOST_DISTRICTS);
        let size = Size::new(blocks.width.div_ceil(span), blocks.height.div_ceil(span));

        // A review may go back.
        self.memory.take_if(|memory| memory.generation > generation);
        let memory = self.memory.get_or_insert_with(|| Memory {
            generation,
            holders: vec![0; blocks.area() as usize],
            leads: None,
        });
        let seconds = (generation - std::mem::replace(&mut memory.generation, generation)) as f32 / rate as f32;
        let districts = Districts::count(survey, size, span, &mut memory.holders);
        let lead = districts.saturated_lead();
        let [present, past] = memory.leads.get_or_insert_with(|| [(); 2].map(|()| lead.clone()));
        // The past goes first, so that after a jump the map shows what the jump changed.
        past.approach(present, 1.0 - (-seconds / MEMORY_SECONDS).exp());
        present.approach(&lead, 1.0 - (-seconds / FLICKER_SECONDS).exp());

        let rounds = size.width.max(size.height) / 48;
        let gains = present.minus(past).blurred(rounds);
        let crowding = districts.contested.blurred(rounds.max(1));
        let full_gain = full_scale(&gains, span);
        let byte = |share: f32| (255.0 * share + 0.5) as u8;
        let texel = |index: usize| {
            // Where all is front, as in a fine scatter, marking it would hide the land.
            let front = districts.contested.values[index] * (1.25 - 1.25 * crowding.values[index]);
            let gain = 0.5 + 0.5 * gains.values[index] / full_gain;
            [
                districts.held.red.values[index],
                districts.held.blue.values[index],
                front,
                gain,
            ]
            .map(byte)
        };
        let activity = |index: usize| {
            districts.contested.values[index] * crowding.values[index] * (1.0 + gains.values[index].abs() / full_gain)
        };
        self.editions += 1;
        LandMap {
            edition: self.editions,
            generation,
            size,
            district_side: span * BLOCK_SIDE,
            texels: (0..size.area() as usize).map(texel).collect(),
            shares: survey.shares(),
            fronts: busiest(size, activity)
                .filter_map(|district| contested_cell(survey, district, span))
                .collect(),
        }
    }
}

impl Districts {
    /// Gives the lead with its extremes cut off, so that filling in the gaps of one's own land is no gain.
    fn saturated_lead(&self) -> Plane {
        let mut lead = self.lead.blurred(1);
        for value in &mut lead.values {
            *value = (2.5 * *value).clamp(-1.0, 1.0);
        }
        lead
    }

    fn count(survey: &Survey, size: Size, span: u32, holders: &mut [i8]) -> Self {
        let mut counts = vec![[0i16; 4]; size.area() as usize];
        for (y, holders) in (0..).zip(holders.chunks_mut(survey.size().width as usize)) {
            let mut blocks = survey.row(y).zip(holders);
            for counts in &mut counts[(y / span * size.width) as usize..][..size.width as usize] {
                for (block, holder) in blocks.by_ref().take(span as usize) {
                    let [red, blue] = Player::BOTH.map(|player| i8::from(block.is_held_by(player)));
                    *holder = if red == blue { *holder } else { red - blue };
                    for (count, more) in counts.iter_mut().zip([red, blue, block.is_contested().into(), *holder]) {
                        *count += i16::from(more);
                    }
                }
            }
        }
        let [red, blue, contested, lead] = std::array::from_fn(|which| {
            Plane::new(
                size,
                counts
                    .iter()
                    .map(|counts| f32::from(counts[which]) / (span * span) as f32)
                    .collect(),
            )
        });
        Self {
            held: PerPlayer { red, blue },
            contested,
            lead,
        }
    }
}

/// The gain that shows at full strength: that of a typical moving front, but never a trifle.
fn full_scale(gains: &Plane, span: u32) -> f32 {
    const LEAST_BLOCKS: f32 = 0.12;
    let sum_of = |power: i32| gains.values.iter().map(|gain| gain.abs().powi(power)).sum::<f32>();
    (1.3 * sum_of(2) / sum_of(1).max(f32::MIN_POSITIVE)).max(LEAST_BLOCKS / span as f32)
}

/// The most active district of each region that has one, the busiest first.
fn busiest(size: Size, activity: impl Fn(usize) -> f32) -> impl Iterator<Item = Cell> {
    let mut best = [(0.0, Cell::default()); (REGIONS * REGIONS) as usize];
    for y in 0..size.height {
        for x in 0..size.width {
            let value = activity((y * size.width + x) as usize);
            if value > 0.0 {
                let best = &mut best[(y * REGIONS / size.height * REGIONS + x * REGIONS / size.width) as usize];
                *best = if value > best.0 { (value, Cell { x, y }) } else { *best };
            }
        }
    }
    best.sort_by(|one, other| other.0.total_cmp(&one.0));
    best.into_iter()
        .filter(|&(value, _)| value > 0.0)
        .map(|(_, district)| district)
        .take(MOST_FRONTS)
}

/// The middle of a block of the district in which both colours live.
fn contested_cell(survey: &Survey, district: Cell, span: u32) -> Option<Cell> {
    let middle = |block: u32, side: u32| (block * BLOCK_SIDE + BLOCK_SIDE / 2).min(side - 1);
    (district.y * span..survey.size().height)
        .take(span as usize)
        .find_map(|y| {
            let mut blocks = (0..)
                .zip(survey.row(y))
                .skip((district.x * span) as usize)
                .take(span as usize);
            let (x, _) = blocks.find(|(_, block)| block.is_contested())?;
            Some(Cell {
                x: middle(x, survey.field().width),
                y: middle(y, survey.field().height),
            })
        })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Grid, Shape};

    /// RED to the west of a line and BLUE to its east, but for an empty strip in the south.
    fn survey_with_front_at(front: u32) -> Survey {
        let mut grid = Grid::new(Shape::plane(Size::new(1024, 512)));
        for cell in (0..384)
            .step_by(4)
            .flat_map(|y| (0..1024).step_by(4).map(move |x| Cell { x, y }))
        {
            grid.set(cell, Some(if cell.x < front { Player::Red } else { Player::Blue }));
        }
        Survey::from_bytes(grid.size(), Survey::of_band(grid.shape(), grid.words()))
    }

    #[test]
    fn a_map_shows_the_holders_the_front_and_a_gain_that_fades() {
        let mut mapmaker = Mapmaker::default();
        let texel = |map: &LandMap, x: usize| map.texels[5 * 32 + x];
        let first = mapmaker.draw(&survey_with_front_at(260), 0, 30);
        assert_eq!(
            first.shares,
            PerPlayer {
                red: 0.75 * 8.0 / 32.0,
                blue: 0.75 * 24.0 / 32.0
            }
        );
        assert_eq!(
            [texel(&first, 2), texel(&first, 20)],
            [[255, 0, 0, 128], [0, 255, 0, 128]]
        );
        assert!(texel(&first, 8)[2] > 128);
        assert!(!first.fronts.is_empty() && first.fronts.iter().all(|front| front.x == 272 && front.y < 384));

        let advanced = survey_with_front_at(356);
        let second = mapmaker.draw(&advanced, 30, 30);
        assert_eq!([texel(&second, 9)[3] > 200, texel(&second, 20)[3] == 128], [true; 2]);
        let much_later = (2..60)
            .map(|second| mapmaker.draw(&advanced, 30 * second, 30))
            .last()
            .unwrap();
        assert_eq!(texel(&much_later, 9)[3], 128);
    }
}
