//! The fields and schedules that are timed.

use rayon::prelude::*;

use crate::game::{Move, Placement, PowerUps, Preset, Press, Presses};
use crate::life::{Cell, Generation, Grid, OutOfMemory, Player, Random, Shape, Size, Word, low_bits};

const COLONIES: u64 = 200;
const COLONY: Size = Size::square(64);
/// BLUE starts this much later, so that the players are out of step.
const BLUE_DELAY: Generation = 7;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Workload {
    /// A torus with 20 % red and 20 % blue cells
    Soup,
    /// Soup, with both players firing every power-up as it becomes ready
    Power,
    /// 200 colonies of 64 × 64 in empty space
    Sparse,
    /// The huge preset with both players firing, played and drawn as in the window
    Match,
}

impl Workload {
    #[cfg(feature = "desktop")]
    pub const ALL: [Self; 4] = [Self::Soup, Self::Power, Self::Sparse, Self::Match];

    pub fn usual_size(self) -> Size {
        match self {
            Self::Soup | Self::Power => Size::square(4096),
            Self::Sparse => Size::square(32_768),
            Self::Match => Preset::Huge.settings().shape.size,
        }
    }

    pub fn field(self, size: Size, seed: u64) -> Result<Grid, OutOfMemory> {
        if self == Self::Match {
            let mut placement = Placement::new(Shape::torus(size), Preset::Huge.starting_cells_on(size))?;
            placement.place(Move::Fill { seed }).expect("a fill always fits");
            return Ok(placement.into_grid());
        }
        let mut grid = Grid::try_new(Shape::torus(size))?;
        if self == Self::Sparse {
            let (mut random, colony) = (Random::new(seed), COLONY.min(size));
            let in_proportion = COLONIES * size.area() / self.usual_size().area();
            for index in 0..in_proportion.clamp(1, COLONIES) {
                let corner = random.corner_for(colony, size);
                // The first stands in the corner, where results are checked against the reference.
                let corner = if index == 0 { Cell::default() } else { corner };
                for start in (corner.y..corner.y + colony.height).map(|y| Cell { y, ..corner }) {
                    let free = low_bits(colony.width) & !grid.word_at(start.into()).live();
                    grid.add_word(start, soup(&mut random).map(|bits| bits & free));
                }
            }
        } else {
            let stride = grid.shape().words_per_row();
            grid.words_mut()
                .par_chunks_mut(stride)
                .enumerate()
                .for_each(|(y, row)| {
                    let mut random = Random::stream(seed, y as u64);
                    for (word, x) in row.iter_mut().zip((0..).step_by(64)) {
                        *word = soup(&mut random).map(|bits| bits & low_bits(size.width - x));
                    }
                });
        }
        Ok(grid)
    }

    pub fn presses(self, generations: Generation) -> Presses {
        let mut presses = Presses::new(PowerUps::default());
        for generation in (0..generations).take_while(|_| matches!(self, Self::Power | Self::Match)) {
            let has_started = |&player: &Player| player == Player::Red || generation >= BLUE_DELAY;
            for player in Player::BOTH.into_iter().filter(has_started) {
                let mut slots = presses.power_ups().slots();
                slots.find(|&slot| presses.add(Press::new(generation, player, slot)).is_ok());
            }
        }
        presses
    }
}

/// 64 cells that each live with a chance of 410 in 1024.
fn soup(random: &mut Random) -> Word {
    // Each binary digit of the chance, lowest first, halves the chance so far and may add a half.
    let live = (1..10).fold(0, |live, digit| {
        if 410 >> digit & 1 == 1 {
            live | random.bits()
        } else {
            live & random.bits()
        }
    });
    Word::mixed(live, random)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn soup_is_a_fifth_red_and_a_fifth_blue() {
        let population = Workload::Soup.field(Size::square(1000), 1).unwrap().population();
        assert!(
            Player::BOTH
                .iter()
                .all(|&player| population[player].abs_diff(200_000) < 2000),
            "{population:?}"
        );
    }

    #[test]
    fn power_fires_everything_out_of_step() {
        let presses = Workload::Power.presses(19);
        let described: Vec<_> = presses.list().iter().map(|&press| presses.describe(press)).collect();
        assert_eq!(
            described,
            [
                "0:red:amoeba",
                "3:red:gnarl",
                "5:red:explode",
                "7:blue:amoeba",
                "10:blue:gnarl",
                "12:blue:explode",
                "18:red:amoeba"
            ]
        );
    }
}
