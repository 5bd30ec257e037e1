//! "Fill the rest" and the quick start. Replays store only a seed, so what they do must never change.

use super::Colony;
use super::continents::Continents;
use crate::life::{Cell, Grid, PerPlayer, Player, Random, Size, Word, low_bits};

/// Spends what both players have left on random colonies, a few milliseconds at a time.
#[derive(Clone, Debug)]
pub struct Fill {
    random: Random,
    /// Where each player's colonies may land. If it is `None`, they land anywhere.
    land: Option<Continents>,
    /// What each player has still to place.
    left: PerPlayer<u64>,
    wanted: u64,
    scatter: Scatter,
}

impl Fill {
    pub fn new(size: Size, left: PerPlayer<u64>, seed: u64, land: Option<Continents>) -> Self {
        Self {
            random: Random::new(seed),
            land,
            left,
            wanted: left.total(),
            scatter: Scatter::new(size, Brush::Mirrored, left.red.min(left.blue), land),
        }
    }

    /// Gives the share of the work that is done, from 0 to 1.
    pub fn progress(&self) -> f32 {
        1.0 - self.left.total() as f32 / self.wanted.max(1) as f32
    }

    /// Does a few milliseconds of the work, and says whether all of it is done.
    pub fn work(&mut self, grid: &mut Grid) -> bool {
        const PIECES: u32 = 256;
        for _ in 0..PIECES {
            let brush = self.scatter.brush;
            let mut filler = Filler {
                grid,
                random: &mut self.random,
                land: self.land,
            };
            if let Some(placed) = self.scatter.place_some(&mut filler) {
                for player in Player::BOTH.into_iter().filter(|&player| brush.paints(player)) {
                    self.left[player] -= placed;
                }
            } else if let Some(player) = brush.next() {
                self.scatter = Scatter::new(grid.size(), Brush::Alone(player), self.left[player], self.land);
            } else {
                return true;
            }
        }
        false
    }
}

/// The cells that one brush has to place, and how far it has got.
#[derive(Clone, Debug)]
struct Scatter {
    brush: Brush,
    colony: Size,
    colony_cells: u64,
    /// The cells, or mirrored pairs of them, that are still to be placed.
    left: u64,
    /// The number of colonies in a row that found little room.
    crowded: u32,
    next_row: u32,
}

impl Scatter {
    fn new(field: Size, brush: Brush, wanted: u64, land: Option<Continents>) -> Self {
        // Larger budgets give both more and larger colonies, up to one word across.
        // Continents are made of many small ones, which close up soon.
        let usual_cells = if land.is_some() {
            40 + wanted / 500_000
        } else {
            3 * wanted.isqrt()
        };
        let colonies = wanted.div_ceil(usual_cells.clamp(24, 1200));
        let colony_cells = wanted.div_ceil(colonies.max(1));
        let colony = Size::square(Colony::side_for(colony_cells)).min(field);
        Self {
            brush,
            colony,
            colony_cells,
            left: wanted,
            crowded: 0,
            next_row: 0,
        }
    }

    /// Places one colony or row, and says how much found room. `None` when there is no more to do.
    fn place_some(&mut self, filler: &mut Filler<'_>) -> Option<u64> {
        const CROWDED_TRIES: u32 = 64;
        let size = filler.grid.size();
        if self.left == 0 || self.next_row == size.height {
            return None;
        }
        let mut placed = 0;
        if self.crowded < CROWDED_TRIES {
            let quota = self.colony_cells.min(self.left);
            placed = filler.grow(self.brush, self.colony, quota);
            self.crowded = if placed * 4 < quota { self.crowded + 1 } else { 0 };
        } else {
            // Random spots no longer find room, so take what there is in reading order.
            for x in (0..size.width).step_by(64) {
                let start = Cell { x, y: self.next_row };
                placed += filler.paint(
                    self.brush,
                    start,
                    (size.width - x).min(64),
                    u64::MAX,
                    self.left - placed,
                );
            }
            self.next_row += 1;
        }
        self.left -= placed;
        Some(placed)
    }
}

/// Gives the bits of one row of the oval that fills a rectangle.
pub(super) fn oval_row(Size { width, height }: Size, y: u32) -> u64 {
    let from_middle = (2 * y + 1).abs_diff(height);
    let inset = (width - (width * width * (height * height - from_middle * from_middle)).isqrt() / height) / 2;
    low_bits(width - inset) & !low_bits(inset)
}

/// Whose cells are being placed.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Brush {
    /// Red cells, each with a blue one half a turn away.
    Mirrored,
    Alone(Player),
}

impl Brush {
    fn paints(self, player: Player) -> bool {
        self == Self::Mirrored || self == Self::Alone(player)
    }

    /// Gives the player who places their own cells after this brush.
    fn next(self) -> Option<Player> {
        match self {
            Self::Mirrored => Some(Player::Red),
            Self::Alone(Player::Red) => Some(Player::Blue),
            Self::Alone(Player::Blue) => None,
        }
    }
}

struct Filler<'a> {
    grid: &'a mut Grid,
    random: &'a mut Random,
    land: Option<Continents>,
}

impl Filler<'_> {
    fn grow(&mut self, brush: Brush, colony: Size, quota: u64) -> u64 {
        let field = self.grid.size();
        let corner = if let Some(land) = self.land {
            let player = if brush.paints(Player::Red) {
                Player::Red
            } else {
                Player::Blue
            };
            let is_on_own_land =
                |corner: Cell| land.owner(corner.offset(colony.width / 2, colony.height / 2)) == Some(player);
            self.pick_corner(colony, 64, is_on_own_land)
        } else {
            let apart = |start: u32, side: u32, length: u32| {
                let distance = (2 * start + side).abs_diff(length);
                distance.min(length - distance) >= side + side / 2
            };
            let is_clear_of_mirror =
                |Cell { x, y }| apart(x, colony.width, field.width) || apart(y, colony.height, field.height);
            self.pick_corner(colony, 16, is_clear_of_mirror)
        };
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

    /// Picks the top-left cell of a colony: the first of some random ones that is good, or else the last.
    fn pick_corner(&mut self, colony: Size, tries: u32, is_good: impl Fn(Cell) -> bool) -> Cell {
        let mut any = || self.random.corner_for(colony, self.grid.size());
        let good = (1..tries).map(|_| any()).find(|&corner| is_good(corner));
        good.unwrap_or_else(any)
    }

    /// Brings to life at most `most` of the chosen cells among the `width` east of `start`.
    fn paint(&mut self, brush: Brush, start: Cell, width: u32, chosen: u64, most: u64) -> u64 {
        if most == 0 {
            return 0;
        }
        let size = self.grid.size();
        let opposite = start.offset(width - 1, 0).half_turned(size);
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
