//! One drop of reinforcements, and the cells that drops bring.

use super::placement::landing;
use super::{Misplacement, Move, Stamp};
use crate::life::{Area, Cell, Generation, Player, Shape, SparseGrid};

/// A cell, a stamp, a colony or a sowing that a player puts on the field during play.
///
/// Its cells are what its move would give on an empty field, so nothing is read back to make it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct CellDrop {
    /// The generation before whose step it lands.
    pub generation: Generation,
    pub player: Player,
    action: Move,
    cost: u64,
}

impl CellDrop {
    pub fn new(generation: Generation, player: Player, action: Move) -> Self {
        let cost = match &action {
            Move::Sow(_, sowing) => sowing.cells,
            _ => action.stamp(u64::MAX).map_or(0, |(_, stamp)| stamp.cost()),
        };
        Self {
            generation,
            player,
            action,
            cost,
        }
    }

    pub fn action(&self) -> &Move {
        &self.action
    }

    /// Gives the number of its cells, those that will land on live ones too.
    pub fn cost(&self) -> u64 {
        self.cost
    }

    /// Checks that it has cells, and that none of them lies beyond a wall.
    pub fn check_fit(&self, field: Shape) -> Result<(), Misplacement> {
        let centre = self
            .action
            .centre()
            .filter(|_| self.cost > 0)
            .ok_or(Misplacement::Empty)?;
        let fits = |(centre, stamp): (Cell, Stamp)| {
            stamp.size().fits_in(field.size) && landing(field, centre, &stamp).all(|cell| cell.is_some())
        };
        // A sowing keeps within the walls by itself.
        let is_inside = Area::whole(field.size).contains(centre) && self.action.stamp(u64::MAX).is_none_or(fits);
        is_inside.then_some(()).ok_or(Misplacement::OffField)
    }

    /// Gives its cells on an empty field, which it must fit.
    pub fn cells(&self, field: Shape) -> SparseGrid {
        if let Move::Sow(centre, sowing) = self.action {
            return sowing.on_empty_field(field, centre, self.player);
        }
        let stamp = self.action.stamp(u64::MAX);
        let cells = stamp
            .iter()
            .flat_map(|(centre, stamp)| landing(field, *centre, stamp).flatten());
        SparseGrid::from_cells(field, cells.map(|cell| (cell, self.player)))
    }

    /// Gives the cells that the drops of one generation bring. A cell on which both players drop is left out.
    pub fn all_cells<'a>(drops: impl IntoIterator<Item = &'a Self>, field: Shape) -> SparseGrid {
        SparseGrid::uncontested(field, drops.into_iter().map(|drop| drop.cells(field)))
    }

    /// Spells it for a report, with its cost last.
    #[cfg(feature = "desktop")]
    pub fn describe(&self) -> String {
        format!("{}:{}:{}", self.generation, self.player.id(), self.cost)
    }
}
