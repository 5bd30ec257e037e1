//! The land of the quick start: whose continent each cell lies on.
//! Replays store only its seed, so it must never change, and it uses whole numbers only.

use crate::life::{Cell, Player, Random, Size};

/// The unit of fractions.
const ONE: i64 = 1 << 12;
/// The layers of the land, each as its hills across the field and their height. The small ones make bays and islands.
const OCTAVES: [(u32, i64); 6] = [(4, 100), (9, 70), (19, 52), (41, 34), (83, 20), (167, 9)];
/// The least height, above or below zero, at which there is land.
const SEA_LEVEL: i64 = 16 * ONE;
/// The width of the narrowest hill, in cells. A narrower one would hold no colony.
const NARROWEST_HILL: u32 = 24;

/// The map of RED's and BLUE's land that a seed gives on a field.
#[derive(Clone, Copy, Debug)]
pub struct Continents {
    pub field: Size,
    pub seed: u64,
}

impl Continents {
    /// Gives the player on whose land a cell lies, or `None` for the sea. Half a turn of the field gives the rival's
    /// land.
    pub fn owner(self, cell: Cell) -> Option<Player> {
        let height = self.height(cell) - self.height(cell.half_turned(self.field));
        (height.abs() >= SEA_LEVEL).then_some(if height > 0 { Player::Red } else { Player::Blue })
    }

    fn height(self, cell: Cell) -> i64 {
        let side = self.field.area().isqrt() as u32;
        let octaves = OCTAVES
            .into_iter()
            .filter(|&(hills, _)| hills == OCTAVES[0].0 || side / hills >= NARROWEST_HILL);
        octaves
            .map(|(hills, height)| height * self.noise(cell, side.div_ceil(hills)))
            .sum()
    }

    /// Gives the height, from -`ONE` to `ONE`, of random hills about `spacing` cells apart, which meet across the
    /// edges.
    fn noise(self, cell: Cell, spacing: u32) -> i64 {
        let locate = |position: u32, length: u32| {
            let hills = i64::from(length.div_ceil(spacing));
            let along = i64::from(position) * hills * ONE / i64::from(length);
            let (hill, part) = (along / ONE, along % ONE);
            (
                [hill, (hill + 1) % hills],
                part * part * (3 * ONE - 2 * part) / (ONE * ONE),
            )
        };
        let ((columns, across), (rows, down)) = (locate(cell.x, self.field.width), locate(cell.y, self.field.height));
        let peak = |column: i64, row: i64| {
            let index = u64::from(spacing) << 40 | (column << 20 | row) as u64;
            i64::from(Random::stream(self.seed, index).below(2 * ONE as u32)) - ONE
        };
        let blend = |[from, to]: [i64; 2], share: i64| from + (to - from) * share / ONE;
        blend(
            rows.map(|row| blend(columns.map(|column| peak(column, row)), across)),
            down,
        )
    }
}
