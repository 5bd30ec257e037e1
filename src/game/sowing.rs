//! Sowing: one turn that scatters small colonies over a wide disc.
//! Replays store only a sowing's numbers, so what they give must never change.

use super::fill::oval_row;
use crate::life::{Cell, Grid, Player, Point, Random, Shape, Size, Word};

const SEEDLING_SIDE: u32 = 12;
/// About what a seedling has on open land. It bounds a sowing's tries, so replays depend on it.
const SEEDLING_CELLS: u64 = 41;

/// The two ways to sow that players choose between.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Spread {
    /// Takes more land, slowly.
    Wide,
    /// Holds what it takes.
    Narrow,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Sowing {
    /// From 1 to `WIDEST`.
    pub diameter: u32,
    /// From 1 to `MOST_CELLS`. It costs less if the player has fewer left, or if they find no room.
    pub cells: u64,
    pub seed: u64,
}

impl Sowing {
    pub const WIDEST: u32 = 2 * Size::LONGEST_SIDE;
    /// More would make one turn take noticeably long.
    pub const MOST_CELLS: u64 = 8_000_000;
    /// A player's cells are spent in this many turns.
    const TURNS: u64 = 8;

    pub fn new(spread: Spread, field: Size, starting_cells: u64, seed: u64) -> Self {
        const LEAST_ROOM_FOR_A_CELL: u64 = 8;
        let cells = starting_cells.div_ceil(Self::TURNS).clamp(SEEDLING_CELLS, Self::MOST_CELLS);
        let wide = field.area() / Self::TURNS;
        let area = if spread == Spread::Wide { wide } else { wide / 5 }.max(LEAST_ROOM_FOR_A_CELL * cells);
        // On a long, thin field the disc is only a strip.
        let diameter = (area * 14 / 11).isqrt().max(area / u64::from(field.width.min(field.height)));
        Self { diameter: diameter.clamp(1, Self::WIDEST.into()) as u32, cells, seed }
    }

    /// About as many colonies as it gives on open land.
    pub fn colonies(self, left: u64) -> usize {
        self.cells.min(left).div_ceil(SEEDLING_CELLS) as usize
    }

    /// Where its colonies are centred, in order. There are more than it needs, because some find no room.
    pub fn spots(self, field: Shape, centre: Cell) -> impl Iterator<Item = Cell> {
        let mut random = Random::stream(self.seed, 0);
        let radius = i64::from(self.diameter / 2);
        let reach = move |centre: u32, side: u32| {
            let before = i64::from(if field.edges.wraps() { side / 2 } else { centre });
            (-before).max(-radius)..(i64::from(side) - before).min(radius + 1)
        };
        let reaches = [reach(centre.x, field.size.width), reach(centre.y, field.size.height)];
        let tries = 64 + 8 * self.colonies(self.cells);
        (0..tries).filter_map(move |_| {
            let [x, y] =
                reaches.clone().map(|reach| reach.start + i64::from(random.below((reach.end - reach.start) as u32)));
            field.locate(Point::from(centre).offset(x, y)).filter(|_| x * x + y * y <= radius * radius)
        })
    }

    /// Whether it would bring any cell to life. The centre must be on the field.
    pub fn finds_room(self, grid: &Grid, centre: Cell) -> bool {
        let mut random = Random::stream(self.seed, 1);
        self.spots(grid.shape(), centre).any(|spot| Seedling::grow(grid, spot, 1, &mut random).cost() > 0)
    }

    /// Puts the colonies on the field, around whatever lives there.
    pub(super) fn sow(self, grid: &mut Grid, centre: Cell, player: Player, left: u64) -> Vec<Seedling> {
        let mut random = Random::stream(self.seed, 1);
        let mut left = left.min(self.cells);
        let mut seedlings = Vec::with_capacity(self.colonies(left));
        for spot in self.spots(grid.shape(), centre) {
            if left == 0 {
                break;
            }
            let seedling = Seedling::grow(grid, spot, left, &mut random);
            seedling.draw(grid, Some(player));
            left -= seedling.cost();
            seedlings.extend((seedling.cost() > 0).then_some(seedling));
        }
        seedlings
    }
}

/// One colony of a sowing, as it landed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Seedling {
    corner: Cell,
    rows: [u16; SEEDLING_SIDE as usize],
}

impl Seedling {
    /// At most `most` cells, all of them dead now. At an edge it moves inwards.
    fn grow(grid: &Grid, centre: Cell, mut most: u64, random: &mut Random) -> Self {
        let size = Size::square(SEEDLING_SIDE).min(grid.size());
        let start = |centre: u32, side: u32, length: u32| centre.saturating_sub(side / 2).min(length - side);
        let corner = Cell {
            x: start(centre.x, size.width, grid.size().width),
            y: start(centre.y, size.height, grid.size().height),
        };
        let mut rows = [0; _];
        for (y, row) in (0..size.height).zip(&mut rows) {
            let taken = grid.word_at(Point::from(corner).offset(0, y)).live();
            let mut bits = random.lively_bits() & oval_row(size, y) & !taken;
            while u64::from(bits.count_ones()) > most {
                bits &= bits - 1;
            }
            most -= u64::from(bits.count_ones());
            *row = bits as u16;
        }
        Self { corner, rows }
    }

    pub fn cost(&self) -> u64 {
        self.rows.iter().map(|row| u64::from(row.count_ones())).sum()
    }

    /// Each row that has a cell, from its westmost possible one.
    pub fn rows(&self) -> impl Iterator<Item = (Cell, u64)> {
        let rows = (self.corner.y..).zip(self.rows).filter(|&(_, bits)| bits != 0);
        rows.map(|(y, bits)| (Cell { y, ..self.corner }, bits.into()))
    }

    /// `None` takes its cells away again.
    pub fn draw(&self, grid: &mut Grid, owner: Option<Player>) {
        for (start, bits) in self.rows() {
            match owner {
                Some(player) => grid.add_word(start, Word::of(player, bits)),
                None => crate::life::set_bits(bits).for_each(|bit| grid.set(Cell { x: start.x + bit, ..start }, None)),
            }
        }
    }

    /// How far its cells can lie from the spot that it was meant for.
    pub const REACH: u32 = SEEDLING_SIDE;
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::{Misplacement, Move, Placement, Preset};
    use crate::life::{Edges, PerPlayer};

    #[test]
    fn eight_sowings_each_spend_everything_and_change_no_live_cell() {
        let mut random = Random::new(1);
        for round in 0..40 {
            let size = *random.pick(&[Size::square(512), Size::new(30_000, 3), Size::new(100, 901)]).unwrap();
            let shape = Shape { size, edges: Edges::wrapping(round % 2 == 0) };
            let mut placement = Placement::new(shape, 2000).unwrap();
            for _ in 0..16 {
                let before = placement.grid().clone();
                let centre = Cell { x: random.below(size.width), y: random.below(size.height) };
                let spread = *random.pick(&[Spread::Wide, Spread::Narrow]).unwrap();
                let changed =
                    placement.place(Move::Sow(centre, Sowing::new(spread, size, 2000, random.bits()))).unwrap();
                assert!(before.live_cells().all(|(cell, owner)| placement.grid().get(cell) == Some(owner)));
                let is_reported = |y: &u32| changed.iter().any(|rows| rows.contains(y));
                assert!(shape.rows().filter(|y| !is_reported(y)).all(|y| before.row(y) == placement.grid().row(y)));
            }
            assert_eq!((placement.mover(), placement.grid().population()), (None, PerPlayer::both(2000)));
        }
    }

    #[test]
    fn the_cells_lie_at_the_spots_that_the_preview_shows() {
        let settings = Preset::Large.settings();
        let (centre, sowing) = (Cell { x: 10, y: 500 }, Sowing::new(Spread::Wide, settings.shape.size, 40_000, 7));
        let mut placement = Placement::new(settings.shape, 40_000).unwrap();
        placement.place(Move::Sow(centre, sowing)).unwrap();
        let spots: Vec<_> = sowing.spots(settings.shape, centre).take(sowing.colonies(40_000)).collect();
        let is_at_a_spot = |(cell, _): &(Cell, Player)| {
            spots.iter().any(|spot| spot.x.abs_diff(cell.x).max(spot.y.abs_diff(cell.y)) <= Seedling::REACH)
        };
        let shown = placement.grid().live_cells().filter(is_at_a_spot).count();
        assert!(shown > 4800, "{shown}");
        assert_eq!(placement.left().red, 35_000);
    }

    #[test]
    fn a_sowing_that_finds_no_room_is_refused() {
        let mut placement = Placement::new(Shape::plane(Size::square(40)), 800).unwrap();
        let sow = |seed| Move::Sow(Cell { x: 20, y: 20 }, Sowing { diameter: 1, cells: 500, seed });
        placement.place(sow(1)).unwrap();
        assert_eq!(placement.place(sow(2)), Err(Misplacement::Occupied));
        assert_eq!(placement.mover(), Some(Player::Blue));
    }
}
