//! What a player holds: during placement, and for drops afterwards.

use crate::game::{Colony, Move, Settings, Sowing, Spread, Stamp, Tool};
use crate::life::{Cell, Random, Size, Transform};
use crate::play::{Declined, View};

/// The tool in hand, its settings, and where it points.
pub struct Toolbox {
    pub tool: Tool,
    /// The tool that is in hand at first, and after something else is put down.
    pub usual: Tool,
    /// Whether it is for drops, rather than for the placement.
    is_for_drops: bool,
    pub colony: Colony,
    /// The colony's cells, for the budget that they were cut to.
    colony_stamp: Option<(Colony, u64, Stamp)>,
    field: Size,
    starting_cells: u64,
    pub spread: Spread,
    pub palette_open: bool,
    /// Where the keyboard points, once it has been used to place.
    pub cursor: Option<Cell>,
    /// Where the button went down, until that turns out to be a click or a drag.
    pub pressed: Option<(egui::Pos2, Cell)>,
    /// The centre of a person's last move.
    pub last_placed: Option<Cell>,
    /// Whether the pointer has stayed on that move since.
    lingers: bool,
    pub points_to_undo: bool,
    /// The cell under the pointer or the keyboard's cursor.
    pub pointed_at: Option<Cell>,
}

impl Toolbox {
    /// Makes the toolbox for a field. The brush starts at a size that spends a budget in a handful of turns.
    pub fn new(settings: &Settings, seed: u64) -> Self {
        let (field, starting_cells) = (settings.shape.size, settings.starting_cells);
        let side = Colony::side_for((starting_cells / 8).max(12)).min(Self::largest_colony(field));
        let usual = if field.is_big() { Tool::Sow } else { Tool::Cell };
        Self {
            tool: usual.clone(),
            usual,
            is_for_drops: false,
            field,
            starting_cells,
            spread: Spread::Wide,
            colony: Colony { side, seed },
            colony_stamp: None,
            palette_open: false,
            cursor: None,
            pressed: None,
            last_placed: None,
            lingers: false,
            points_to_undo: false,
            pointed_at: None,
        }
    }

    /// Changes over to the tools for drops at PLAY, and back if that is taken back.
    pub fn follow(&mut self, view: &View) {
        let is_for_drops = view.phase.is_live() && view.reinforcements.is_some();
        if is_for_drops == self.is_for_drops {
            return;
        }
        *self = Self::new(&view.settings, self.colony.seed);
        if is_for_drops {
            self.is_for_drops = true;
            self.usual = Tool::for_drops(&view.settings);
            // A colony is as large as the savings allow.
            self.colony.side = Self::largest_colony(self.field);
            self.put_down();
        }
    }

    pub fn put_down(&mut self) {
        self.tool = self.usual.clone();
    }

    /// Gives the drop that a click would make, for a player who has saved so much.
    pub fn drop_at(&self, cell: Cell, saved: u64, settings: &Settings) -> Move {
        self.tool.drop_at(cell, saved, self.colony, self.spread, settings)
    }

    /// Gives a random tool new cells.
    pub fn shuffle(&mut self) {
        self.colony.seed = Random::new(self.colony.seed).bits();
    }

    pub fn sowing(&self) -> Sowing {
        Sowing::new(self.spread, self.field, self.starting_cells, self.colony.seed)
    }

    pub fn largest_colony(field: Size) -> u32 {
        Colony::LARGEST_SIDE.min(field.width).min(field.height)
    }

    /// Gives the cells that a click would place. A sowing has a preview of its own.
    pub fn ghost(&mut self, left: u64) -> Stamp {
        match &self.tool {
            Tool::Cell | Tool::Sow => Stamp::single_cell(),
            Tool::Stamp(stamp) => stamp.clone(),
            Tool::Colony => {
                let kept = self
                    .colony_stamp
                    .take()
                    .filter(|&(colony, budget, _)| (colony, budget) == (self.colony, left));
                self.colony_stamp
                    .insert(kept.unwrap_or_else(|| (self.colony, left, self.colony.stamp(left))))
                    .2
                    .clone()
            }
        }
    }

    /// Gives the move for a click. A random tool then holds new cells.
    pub fn play_at(&mut self, cell: Cell) -> Move {
        let action = match &self.tool {
            Tool::Cell => return Move::Cell(cell),
            Tool::Stamp(stamp) => return Move::Stamp(cell, stamp.clone()),
            Tool::Colony => Move::Colony(cell, self.colony),
            Tool::Sow => Move::Sow(cell, self.sowing()),
        };
        self.shuffle();
        action
    }

    /// Takes in the session's answer to a move. Gives what the player should be told of it.
    pub fn note_answer(&mut self, action: &Move, answer: Result<(), Declined>) -> Option<String> {
        match answer {
            Ok(()) => self.note_move(action.centre()),
            Err(Declined::Move(_)) if self.last_placed.is_some_and(|last| *action == Move::Cell(last)) => {
                self.points_to_undo = true;
                return Some("to take that cell back, press Undo".into());
            }
            Err(why @ (Declined::Move(_) | Declined::OutOfTurn | Declined::TooLargeToSend)) => {
                return Some(why.to_string());
            }
            Err(_) => {}
        }
        None
    }

    /// Takes in a move or an undo that was accepted.
    pub fn note_move(&mut self, centre: Option<Cell>) {
        self.last_placed = centre;
        self.lingers = true;
        self.points_to_undo = false;
    }

    /// Whether a ghost of this size has lain over the last move ever since that was made.
    pub fn is_on_last_move(&mut self, centre: Cell, size: Size) -> bool {
        let overlaps = |last: Cell| last.x.abs_diff(centre.x) < size.width && last.y.abs_diff(centre.y) < size.height;
        self.lingers &= self.last_placed.is_some_and(overlaps);
        self.lingers
    }

    pub fn transform(&mut self, change: Transform) {
        if let Tool::Stamp(stamp) = &mut self.tool {
            *stamp = stamp.transformed(change);
        }
    }
}
