//! Taking turns to put cells on the field.

use std::ops::Range;

use super::fill::Fill;
use super::{Colony, Stamp};
use crate::life::{Cell, Grid, OutOfMemory, PerPlayer, Player, Point, Shape, copy_live};
use crate::text::with_commas;

/// One turn. Stamps and colonies are centred on their cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Cell(Cell),
    Stamp(Cell, Stamp),
    Colony(Cell, Colony),
    /// Ends the placement for both players.
    Fill {
        seed: u64,
    },
    /// Gives each player the other's cells, once all are placed.
    Swap,
}

impl Move {
    pub fn centre(&self) -> Option<Cell> {
        match self {
            Self::Cell(centre) | Self::Stamp(centre, _) | Self::Colony(centre, _) => Some(*centre),
            Self::Fill { .. } | Self::Swap => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Misplacement {
    #[error("every cell has been placed")]
    NoCellsLeft,
    #[error("the colours can be swapped only when every cell has been placed")]
    Unfinished,
    #[error("that covers a live cell")]
    Occupied,
    #[error("that does not fit on the field")]
    OffField,
    #[error("that costs {} cells, with only {} left", with_commas(*cost), with_commas(*left))]
    TooDear { cost: u64, left: u64 },
    #[error("that has no live cell")]
    Empty,
}

#[derive(Clone, Debug)]
struct Turn {
    player: Player,
    action: Move,
    left_before: PerPlayer<u64>,
}

impl Turn {
    fn stamp(&self) -> Option<(Cell, Stamp)> {
        match &self.action {
            Move::Cell(cell) => Some((*cell, Stamp::single_cell())),
            Move::Stamp(centre, stamp) => Some((*centre, stamp.clone())),
            Move::Colony(centre, colony) => Some((*centre, colony.stamp(self.left_before[self.player]))),
            Move::Fill { .. } | Move::Swap => None,
        }
    }
}

/// The field before play, whose turn it is, and what each player has left.
#[derive(Debug)]
pub struct Placement {
    grid: Grid,
    /// The rows that may hold a cell. A copy reads only these.
    used_rows: Vec<bool>,
    left: PerPlayer<u64>,
    turns: Vec<Turn>,
    /// The last turn, while it is not finished.
    fill: Option<Fill>,
}

/// The rows that a turn changed.
pub type ChangedRows = [Range<u32>; 2];

impl Placement {
    pub fn new(shape: Shape, starting_cells: u64) -> Result<Self, OutOfMemory> {
        Ok(Self {
            grid: Grid::try_new(shape)?,
            used_rows: vec![false; shape.size.height as usize],
            left: PerPlayer::both(starting_cells),
            turns: Vec::new(),
            fill: None,
        })
    }

    pub fn try_clone(&self) -> Result<Self, OutOfMemory> {
        let mut grid = Grid::try_new(self.grid.shape())?;
        for y in self.grid.shape().rows().filter(|&y| self.used_rows[y as usize]) {
            copy_live(self.grid.row(y), grid.rows_mut(y..y + 1));
        }
        Ok(Self {
            grid,
            used_rows: self.used_rows.clone(),
            left: self.left,
            turns: self.turns.clone(),
            fill: self.fill.clone(),
        })
    }

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    pub fn into_grid(self) -> Grid {
        self.grid
    }

    pub fn left(&self) -> PerPlayer<u64> {
        self.left
    }

    /// Each move so far, and who made it.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Player, &Move)> {
        self.turns.iter().map(|turn| (turn.player, &turn.action))
    }

    /// What each player had left before the last move.
    pub fn left_before_last_move(&self) -> Option<PerPlayer<u64>> {
        self.turns.last().map(|turn| turn.left_before)
    }

    /// Whose turn it is. `None` after the last cell.
    pub fn mover(&self) -> Option<Player> {
        let next = self.turns.last().map_or(Player::Red, |turn| turn.player.rival());
        [next, next.rival()].into_iter().find(|&player| self.left[player] > 0)
    }

    /// Whether the mover may put a stamp there.
    pub fn check(&self, centre: Cell, stamp: &Stamp) -> Result<(), Misplacement> {
        let (shape, cost) = (self.grid.shape(), stamp.cost());
        let left = self.left[self.mover().ok_or(Misplacement::NoCellsLeft)?];
        if cost == 0 {
            return Err(Misplacement::Empty);
        }
        if cost > left {
            return Err(Misplacement::TooDear { cost, left });
        }
        if !stamp.size().fits_in(shape.size) || centre.x >= shape.size.width || centre.y >= shape.size.height {
            return Err(Misplacement::OffField);
        }
        landing(shape, centre, stamp).try_for_each(|cell| match self.grid.get(cell.ok_or(Misplacement::OffField)?) {
            Some(_) => Err(Misplacement::Occupied),
            None => Ok(()),
        })
    }

    /// Takes the mover's turn. A refused move costs nothing. A fill is then finished by [`work`](Self::work).
    pub fn begin(&mut self, action: Move) -> Result<ChangedRows, Misplacement> {
        let player = match (&action, self.mover()) {
            (Move::Swap, Some(_)) => return Err(Misplacement::Unfinished),
            (Move::Swap, None) => Player::Red,
            (_, mover) => mover.ok_or(Misplacement::NoCellsLeft)?,
        };
        let turn = Turn { player, action, left_before: self.left };
        let mut changed = [self.grid.shape().rows(), 0..0];
        if let Some((centre, stamp)) = turn.stamp() {
            self.check(centre, &stamp)?;
            self.left[turn.player] -= stamp.cost();
            changed = self.draw(centre, &stamp, Some(turn.player));
        } else if let Move::Fill { seed } = turn.action {
            self.fill = Some(Fill::new(self.grid.size(), std::mem::take(&mut self.left), seed));
            self.used_rows.fill(true);
        } else {
            self.grid.swap_colours();
        }
        self.turns.push(turn);
        Ok(changed)
    }

    /// How far an unfinished turn has got, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.fill.as_ref().map(Fill::progress)
    }

    /// Does a few milliseconds of an unfinished turn.
    pub fn work(&mut self) {
        if let Some(fill) = &mut self.fill {
            fill.work(&mut self.grid);
        }
        self.fill.take_if(|fill| fill.is_done());
    }

    /// Takes a whole turn, however long it is.
    pub fn place(&mut self, action: Move) -> Result<ChangedRows, Misplacement> {
        let changed = self.begin(action)?;
        while self.progress().is_some() {
            self.work();
        }
        Ok(changed)
    }

    /// Takes back the last turn, if there is one.
    pub fn undo(&mut self) -> Result<Option<ChangedRows>, OutOfMemory> {
        let Some(turn) = self.turns.last().cloned() else { return Ok(None) };
        let changed = match turn.stamp() {
            Some((centre, stamp)) => self.draw(centre, &stamp, None),
            None if turn.action == Move::Swap => {
                self.grid.swap_colours();
                [self.grid.shape().rows(), 0..0]
            }
            None => self.draw_all_but_the_last_turn()?,
        };
        self.left = turn.left_before;
        self.turns.pop();
        self.fill = None;
        Ok(Some(changed))
    }

    fn draw_all_but_the_last_turn(&mut self) -> Result<ChangedRows, OutOfMemory> {
        self.grid = Grid::try_new(self.grid.shape())?;
        self.used_rows.fill(false);
        for index in 0..self.turns.len() - 1 {
            if let Some((centre, stamp)) = self.turns[index].stamp() {
                self.draw(centre, &stamp, Some(self.turns[index].player));
            }
        }
        Ok([self.grid.shape().rows(), 0..0])
    }

    fn draw(&mut self, centre: Cell, stamp: &Stamp, owner: Option<Player>) -> ChangedRows {
        let shape = self.grid.shape();
        for cell in landing(shape, centre, stamp).flatten() {
            self.grid.set(cell, owner);
            self.used_rows[cell.y as usize] = true;
        }
        let top = Point::from(centre).corner_of(stamp.size()).y;
        shape.edges.cover(top..top + i64::from(stamp.size().height), shape.size.height)
    }
}

/// Where each cell of a stamp lands, if on the field.
fn landing(shape: Shape, centre: Cell, stamp: &Stamp) -> impl Iterator<Item = Option<Cell>> {
    let corner = Point::from(centre).corner_of(stamp.size());
    stamp.cells().map(move |cell| shape.locate(corner.offset(cell.x, cell.y)))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::stamps;
    use crate::life::{Random, Size};

    fn at(x: u32, y: u32) -> Cell {
        Cell { x, y }
    }

    #[test]
    fn turns_alternate_until_one_player_runs_out() {
        let mut placement = Placement::new(Shape::torus(Size::square(16)), 4).unwrap();
        placement.place(Move::Stamp(at(0, 0), stamps::named("Block").stamp())).unwrap();
        assert_eq!(placement.grid().get(at(15, 15)), Some(Player::Red), "the stamp wraps");
        assert_eq!(placement.place(Move::Cell(at(0, 0))), Err(Misplacement::Occupied));
        let glider = Move::Stamp(at(8, 8), stamps::named("Glider").stamp());
        assert_eq!(placement.place(glider), Err(Misplacement::TooDear { cost: 5, left: 4 }));
        for x in 4..8 {
            assert_eq!(placement.mover(), Some(Player::Blue));
            placement.place(Move::Cell(at(x, 4))).unwrap();
        }
        assert_eq!(placement.mover(), None);
    }

    #[test]
    fn a_stamp_may_not_hang_over_a_wall() {
        let mut placement = Placement::new(Shape::plane(Size::square(16)), 9).unwrap();
        assert_eq!(placement.place(Move::Stamp(at(0, 5), stamps::named("Block").stamp())), Err(Misplacement::OffField));
    }

    #[test]
    fn undo_restores_the_field_the_budgets_and_the_turn() {
        let mut placement = Placement::new(Shape::torus(Size::new(70, 33)), 60).unwrap();
        let mut states = Vec::new();
        for action in [
            Move::Cell(at(9, 9)),
            Move::Colony(at(68, 1), Colony { side: 9, seed: 1 }),
            Move::Fill { seed: 2 },
            Move::Swap,
        ] {
            states.push((placement.grid().clone(), placement.left(), placement.mover()));
            placement.place(action).unwrap();
        }
        while placement.undo().unwrap().is_some() {
            assert_eq!(placement.try_clone().unwrap().grid(), placement.grid());
            assert_eq!(Some((placement.grid().clone(), placement.left(), placement.mover())), states.pop());
        }
        assert!(states.is_empty());
    }

    #[test]
    fn fill_spends_everything_and_mirrors_what_both_have() {
        let mut random = Random::new(1);
        for seed in 0..300 {
            let size = Size::new(3 + random.below(140), 3 + random.below(20));
            let most = size.area() / 2;
            let cells = if random.one_in(3) { most } else { 1 + u64::from(random.below(most as u32)) };
            let mut placement = Placement::new(Shape::torus(size), cells).unwrap();
            let by_hand =
                (cells > 1 && random.one_in(2)).then(|| at(random.below(size.width), random.below(size.height)));
            if let Some(cell) = by_hand {
                placement.place(Move::Cell(cell)).unwrap();
            }
            placement.place(Move::Fill { seed }).unwrap();

            let grid = placement.grid();
            assert_eq!(grid.population(), PerPlayer::both(cells), "{size}");
            let is_mirrored = |&(cell, owner): &(Cell, Player)| {
                grid.get(at(size.width - 1 - cell.x, size.height - 1 - cell.y)) == Some(owner.rival())
            };
            let unmatched = grid.live_cells().filter(|cell| !is_mirrored(cell)).count();
            assert!(unmatched <= if by_hand.is_some() { 2 } else { 0 }, "{size}: {unmatched}");
        }
    }
}
