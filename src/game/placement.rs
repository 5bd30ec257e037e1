//! Taking turns to put cells on the field.

use std::ops::Range;
use std::sync::Arc;

use super::continents::Continents;
use super::fill::Fill;
use super::sowing::Seedling;
use super::{Colony, Sowing, Stamp};
#[cfg(program)]
use crate::life::copy_live;
use crate::life::{Area, Cell, Grid, OutOfMemory, PerPlayer, Player, Point, Shape};
use crate::platform::text::with_commas;

/// What a player does with one turn of the placement. Stamps, colonies and sowings are centred on their cell.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Move {
    Cell(Cell),
    Stamp(Cell, Stamp),
    Colony(Cell, Colony),
    Sow(Cell, Sowing),
    /// Ends the placement for both players, with colonies scattered anywhere.
    Fill {
        seed: u64,
    },
    /// Ends the placement for both players, with each colour on continents of its own.
    Continents {
        seed: u64,
    },
    /// Gives each player the other's cells, once all are placed.
    Swap,
}

impl Move {
    pub fn centre(&self) -> Option<Cell> {
        match self {
            Self::Cell(centre) | Self::Stamp(centre, _) | Self::Colony(centre, _) | Self::Sow(centre, _) => {
                Some(*centre)
            }
            Self::Fill { .. } | Self::Continents { .. } | Self::Swap => None,
        }
    }

    /// Gives the cells of a move that is one pattern, with their centre. A colony is cut short at `most_cells`.
    pub fn stamp(&self, most_cells: u64) -> Option<(Cell, Stamp)> {
        match self {
            Self::Cell(cell) => Some((*cell, Stamp::single_cell())),
            Self::Stamp(centre, stamp) => Some((*centre, stamp.clone())),
            Self::Colony(centre, colony) => Some((*centre, colony.stamp(most_cells))),
            Self::Sow(..) | Self::Fill { .. } | Self::Continents { .. } | Self::Swap => None,
        }
    }

    /// Whether it spends all that both players have left.
    #[cfg(program)]
    pub fn is_fill(&self) -> bool {
        matches!(self, Self::Fill { .. } | Self::Continents { .. })
    }
}

/// Why a move is refused.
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

/// A move that has been made, with what is needed to take it back.
#[derive(Clone, Debug)]
struct Turn {
    player: Player,
    action: Move,
    left_before: PerPlayer<u64>,
    /// Where a sowing's cells landed, which depends on what lived there.
    seedlings: Arc<[Seedling]>,
}

impl Turn {
    fn stamp(&self) -> Option<(Cell, Stamp)> {
        self.action.stamp(self.left_before[self.player])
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
    /// The fill that the last turn began, while it is not finished.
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

    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    #[cfg(not(target_family = "wasm"))]
    pub fn into_grid(self) -> Grid {
        self.grid
    }

    pub fn left(&self) -> PerPlayer<u64> {
        self.left
    }

    pub fn starting_cells(&self) -> u64 {
        self.turns.first().map_or(self.left, |turn| turn.left_before).red
    }

    /// Gives each move so far, and who made it.
    pub fn moves(&self) -> impl DoubleEndedIterator<Item = (Player, &Move)> {
        self.turns.iter().map(|turn| (turn.player, &turn.action))
    }

    /// Gives the player whose turn it is, or `None` after the last cell.
    pub fn mover(&self) -> Option<Player> {
        let next = self.turns.last().map_or(Player::Red, |turn| turn.player.rival());
        [next, next.rival()].into_iter().find(|&player| self.left[player] > 0)
    }

    /// Checks that the mover may put a stamp there.
    pub fn check(&self, centre: Cell, stamp: &Stamp) -> Result<(), Misplacement> {
        let (shape, cost) = (self.grid.shape(), stamp.cost());
        let left = self.left[self.mover().ok_or(Misplacement::NoCellsLeft)?];
        if cost == 0 {
            return Err(Misplacement::Empty);
        }
        if cost > left {
            return Err(Misplacement::TooDear { cost, left });
        }
        if !stamp.size().fits_in(shape.size) || !Area::whole(shape.size).contains(centre) {
            return Err(Misplacement::OffField);
        }
        landing(shape, centre, stamp).try_for_each(|cell| match self.grid.get(cell.ok_or(Misplacement::OffField)?) {
            Some(_) => Err(Misplacement::Occupied),
            None => Ok(()),
        })
    }

    /// Checks that a sowing there would bring some cell to life.
    pub fn check_sowing(&self, centre: Cell, sowing: Sowing) -> Result<(), Misplacement> {
        if !Area::whole(self.grid.size()).contains(centre) {
            return Err(Misplacement::OffField);
        }
        sowing
            .finds_room(&self.grid, centre)
            .then_some(())
            .ok_or(Misplacement::Occupied)
    }

    /// Takes the mover's turn. A refused move costs nothing. A fill is then finished by [`work`](Self::work).
    pub fn begin(&mut self, action: Move) -> Result<ChangedRows, Misplacement> {
        let player = match (&action, self.mover()) {
            (Move::Swap, Some(_)) => return Err(Misplacement::Unfinished),
            (Move::Swap, None) => Player::Red,
            (_, mover) => mover.ok_or(Misplacement::NoCellsLeft)?,
        };
        let mut turn = Turn {
            player,
            action,
            left_before: self.left,
            seedlings: Arc::default(),
        };
        let mut changed = [self.grid.shape().rows(), 0..0];
        if let Some((centre, stamp)) = turn.stamp() {
            self.check(centre, &stamp)?;
            self.left[turn.player] -= stamp.cost();
            changed = self.draw(centre, &stamp, Some(turn.player));
        } else if let Move::Sow(centre, sowing) = turn.action {
            self.check_sowing(centre, sowing)?;
            turn.seedlings = sowing.sow(&mut self.grid, centre, player, self.left[player]).into();
            self.left[player] -= turn.seedlings.iter().map(Seedling::cost).sum::<u64>();
            changed = self.use_rows_around(centre, sowing);
        } else if let Move::Fill { seed } | Move::Continents { seed } = turn.action {
            let field = self.grid.size();
            let land = matches!(turn.action, Move::Continents { .. }).then_some(Continents { field, seed });
            self.fill = Some(Fill::new(field, std::mem::take(&mut self.left), seed, land));
            self.used_rows.fill(true);
        } else {
            self.grid.swap_colours();
        }
        self.turns.push(turn);
        Ok(changed)
    }

    /// Gives how far an unfinished turn has got, from 0 to 1.
    pub fn progress(&self) -> Option<f32> {
        self.fill.as_ref().map(Fill::progress)
    }

    /// Does a few milliseconds of an unfinished turn.
    pub fn work(&mut self) {
        self.fill.take_if(|fill| fill.work(&mut self.grid));
    }

    /// Takes a whole turn, however long it is.
    pub fn place(&mut self, action: Move) -> Result<ChangedRows, Misplacement> {
        let changed = self.begin(action)?;
        while self.progress().is_some() {
            self.work();
        }
        Ok(changed)
    }

    fn use_rows_around(&mut self, centre: Cell, sowing: Sowing) -> ChangedRows {
        let Shape { size, edges } = self.grid.shape();
        let (middle, reach) = (i64::from(centre.y), i64::from(sowing.diameter / 2 + Seedling::REACH));
        let changed = edges.cover(middle - reach..middle + reach + 1, size.height);
        for rows in &changed {
            self.used_rows[rows.start as usize..rows.end as usize].fill(true);
        }
        changed
    }

    fn draw(&mut self, centre: Cell, stamp: &Stamp, owner: Option<Player>) -> ChangedRows {
        let shape = self.grid.shape();
        for cell in landing(shape, centre, stamp).flatten() {
            self.grid.set(cell, owner);
            self.used_rows[cell.y as usize] = true;
        }
        let top = Point::from(centre).corner_of(stamp.size()).y;
        shape
            .edges
            .cover(top..top + i64::from(stamp.size().height), shape.size.height)
    }
}

#[cfg(program)]
impl Placement {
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

    /// Follows a later state of the same placement by making its last turn, or taking this one's back.
    /// On a huge field that is far quicker than a copy. Says whether the two were one plain turn apart.
    pub fn catch_up(&mut self, later: &Self) -> bool {
        let is_plain = |turn: &Turn| turn.action.centre().is_some();
        let have_same_start = self.moves().zip(later.moves()).all(|(own, other)| own == other);
        match (self.turns.last().cloned(), later.turns.last()) {
            _ if !have_same_start => return false,
            (_, Some(turn)) if later.turns.len() == self.turns.len() + 1 && is_plain(turn) => {
                self.draw_turn(turn, Some(turn.player));
            }
            (Some(turn), _) if self.turns.len() == later.turns.len() + 1 && is_plain(&turn) => {
                self.draw_turn(&turn, None);
            }
            _ => return false,
        }
        self.turns.clone_from(&later.turns);
        self.left = later.left;
        true
    }

    /// Gives the cells that each player had left before the last move.
    pub fn left_before_last_move(&self) -> Option<PerPlayer<u64>> {
        self.turns.last().map(|turn| turn.left_before)
    }

    /// Takes back the last turn, if there is one.
    pub fn undo(&mut self) -> Result<Option<ChangedRows>, OutOfMemory> {
        let Some(turn) = self.turns.last().cloned() else {
            return Ok(None);
        };
        let changed = self.draw_turn(&turn, None);
        if turn.action == Move::Swap {
            self.grid.swap_colours();
        } else if turn.action.is_fill() {
            self.grid = Grid::try_new(self.grid.shape())?;
            self.used_rows.fill(false);
            for earlier in &self.turns.clone()[..self.turns.len() - 1] {
                self.draw_turn(earlier, Some(earlier.player));
            }
        }
        self.left = turn.left_before;
        self.turns.pop();
        self.fill = None;
        Ok(Some(changed.unwrap_or([self.grid.shape().rows(), 0..0])))
    }

    /// Gives the cells of a turn that was made to `owner`. `None` for a turn that is not at one place.
    fn draw_turn(&mut self, turn: &Turn, owner: Option<Player>) -> Option<ChangedRows> {
        if let Move::Sow(centre, sowing) = turn.action {
            for seedling in turn.seedlings.iter() {
                seedling.draw(&mut self.grid, owner);
            }
            return Some(self.use_rows_around(centre, sowing));
        }
        turn.stamp().map(|(centre, stamp)| self.draw(centre, &stamp, owner))
    }
}

/// Gives where each cell of a stamp lands, or `None` for one that misses the field.
pub(super) fn landing(shape: Shape, centre: Cell, stamp: &Stamp) -> impl Iterator<Item = Option<Cell>> {
    let corner = Point::from(centre).corner_of(stamp.size());
    stamp
        .cells()
        .map(move |cell| shape.locate(corner.offset(cell.x, cell.y)))
}

#[cfg(test)]
mod tests;
