//! "Fill the rest". Replays store only its seed, so what it does must never change.

use super::Colony;
use crate::life::{Cell, Grid, PerPlayer, Player, Random, Size, Word, low_bits};

/// Spends what both players have left on random colonies.
pub fn fill(grid: &mut Grid, left: PerPlayer<u64>, seed: u64) {
    let mut filler = Filler { grid, random: Random::new(seed) };
    let pairs = filler.scatter(Brush::Mirrored, left.red.min(left.blue));
    for player in Player::BOTH {
        filler.scatter(Brush::Alone(player), left[player] - pairs);
    }
}

/// One row of the oval that fills a rectangle.
fn oval_row(Size { width, height }: Size, y: u32) -> u64 {
    let from_middle = (2 * y + 1).abs_diff(height);
    let inset = (width - (width * width * (height * height - from_middle * from_middle)).isqrt() / height) / 2;
    low_bits(width - inset) & !low_bits(inset)
}

#[derive(Clone, Copy, PartialEq)]
enum Brush {
    /// Red cells, each with a blue one half a turn away.
    Mirrored,
    Alone(Player),
}

struct Filler<'a> {
    grid: &'a mut Grid,
    random: Random,
}

impl Filler<'_> {
    /// Places up to `wanted` cells or pairs, and says how many found room.
    fn scatter(&mut self, brush: Brush, wanted: u64) -> u64 {
        const CROWDED_TRIES: u32 = 64;
        let size = self.grid.size();
        // Larger budgets give both more and larger colonies, up to one word across.
        let colonies = wanted.div_ceil((3 * wanted.isqrt()).clamp(24, 1200));
        let colony_cells = wanted.div_ceil(colonies.max(1));
        let colony = Size::square(Colony::side_for(colony_cells)).min(size);

        let (mut left, mut crowded) = (wanted, 0);
        while left > 0 && crowded < CROWDED_TRIES {
            let quota = colony_cells.min(left);
            let placed = self.grow(brush, colony, quota);
            crowded = if placed * 4 < quota { crowded + 1 } else { 0 };
            left -= placed;
        }
        // Random spots no longer find room, so take what there is in reading order.
        for y in 0..size.height {
            for x in (0..size.width).step_by(64) {
                left -= self.paint(brush, Cell { x, y }, (size.width - x).min(64), u64::MAX, left);
            }
        }
        wanted - left
    }

    fn grow(&mut self, brush: Brush, colony: Size, quota: u64) -> u64 {
        let corner = self.choose_corner(colony);
        let mut placed = 0;
        // Each pass is sparse, so that the quota runs out evenly over the colony.
        for _ in 0..12 {
            for y in corner.y..corner.y + colony.height {
                let bits =
                    self.random.bits() & self.random.bits() & self.random.bits() & oval_row(colony, y - corner.y);
                placed += self.paint(brush, Cell { y, ..corner }, colony.width, bits, quota - placed);
            }
            if placed == quota {
                break;
            }
        }
        placed
    }

    /// Prefers a place that is well clear of its own mirror image.
    fn choose_corner(&mut self, colony: Size) -> Cell {
        let size = self.grid.size();
        let apart = |start: u32, side: u32, length: u32| {
            let distance = (2 * start + side).abs_diff(length);
            distance.min(length - distance) >= side + side / 2
        };
        let mut corner = Cell::default();
        for _ in 0..16 {
            corner = Cell {
                x: self.random.below(size.width - colony.width + 1),
                y: self.random.below(size.height - colony.height + 1),
            };
            if apart(corner.x, colony.width, size.width) || apart(corner.y, colony.height, size.height) {
                break;
            }
        }
        corner
    }

    /// Brings to life at most `most` of the chosen cells among the `width` east of `start`.
    fn paint(&mut self, brush: Brush, start: Cell, width: u32, chosen: u64, most: u64) -> u64 {
        if most == 0 {
            return 0;
        }
        let size = self.grid.size();
        let opposite = Cell { x: size.width - start.x - width, y: size.height - 1 - start.y };
        let reversed = |bits: u64| bits.reverse_bits() >> (64 - width);
        let mut bits = chosen & low_bits(width) & !self.grid.word_at(start.into()).live();
        if brush == Brush::Mirrored {
            bits &= !reversed(self.grid.word_at(opposite.into()).live());
            if opposite.y == start.y {
                // The middle row mirrors onto itself, so RED keeps to its west half.
                bits &= low_bits((size.width / 2).saturating_sub(start.x));
            }
        }
        while u64::from(bits.count_ones()) > most {
            bits &= bits - 1;
        }
        match brush {
            Brush::Alone(player) => self.grid.add_word(start, Word::of(player, bits)),
            Brush::Mirrored => {
                self.grid.add_word(start, Word::of(Player::Red, bits));
                self.grid.add_word(opposite, Word::of(Player::Blue, reversed(bits)));
            }
        }
        bits.count_ones().into()
    }
}
