//! A field with no edges: the engine steps a walled part of the plane, and moves the walls before a cell can reach them.
//!
//! Life spreads by at most a cell a generation, so the dead margin around the cells says how many generations are safe.
//! It is measured again only when those have passed. So the field's size depends on neither the engine nor the batches.

use std::collections::BTreeMap;

use super::any::{Engine, Stepper};
use super::{AtExtinction, EngineError};
use crate::life::land::BLOCK_SIDE;
use crate::life::{Area, Cell, Extent, Generation, OutOfMemory, PerPlayer, Rules, Shape, Size, SparseGrid, reference};
use crate::platform::text::with_commas;

/// The field is moved once a margin is down to this part of the usual one.
const NARROW_PART: u32 = 4;

/// Why a field with no edges cannot grow. It is left as it was.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NoRoom {
    #[error("the cells would spread over more than 65,536 a side")]
    TooWide,
    #[error("there is not enough memory for the field to grow to {0} cells")]
    Memory(Size),
}

impl NoRoom {
    pub fn at(self, generation: Generation) -> Stopped {
        Stopped {
            generation,
            cause: self,
        }
    }
}

/// The end of a run whose field could not grow.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the run stopped at generation {}, the last that is right: {cause}", with_commas(*generation))]
pub struct Stopped {
    pub generation: Generation,
    pub cause: NoRoom,
}

impl Engine {
    /// Makes a field with no edges hold a part of the plane as well as its live cells.
    #[cfg(program)]
    pub async fn make_room_for(&mut self, wanted: Extent) -> Result<(), EngineError> {
        let shape = self.shape();
        if !shape.is_endless() || shape.extent().contains(wanted) {
            return Ok(());
        }
        let cells = self.read_sparse().await?;
        let needed = cells.extent().map_or(wanted, |live| live.union(wanted));
        self.move_walls(&cells, needed, 0).await.map(drop)
    }

    pub(super) async fn advance_and_grow(
        &mut self,
        schedule: &[Rules],
        at_extinction: AtExtinction,
    ) -> Result<usize, EngineError> {
        // If the steps fail, nothing is known of the margins.
        let safe = match std::mem::take(&mut self.safe_steps) {
            0 => match Box::pin(self.look_ahead(schedule[0])).await {
                Err(EngineError::OutOfMemory(OutOfMemory(size))) => return Err(NoRoom::Memory(size).into()),
                safe => safe?,
            },
            safe => safe,
        };
        let schedule = &schedule[..schedule.len().min(safe as usize)];
        let taken = self.advance_within_edges(schedule, at_extinction).await?;
        self.safe_steps = safe - taken as u32;
        Ok(taken)
    }

    /// Gives the smallest area of whole survey blocks that holds the live cells. Every engine gives the same.
    async fn live_blocks(&mut self) -> Result<Option<Area>, EngineError> {
        let field = self.shape().size;
        if let Stepper::Gpu(engine) = &mut self.stepper {
            return Ok(engine
                .survey()
                .await?
                .live_corners()
                .map(|area| in_whole_blocks(area, field)));
        }
        let mut bounds: Option<Area> = None;
        let mut include = |west, word| {
            let area = Area::of_live_cells(west, word);
            bounds = Some(bounds.map_or(area, |bounds| bounds.union(area)));
            Ok(())
        };
        self.visit_live_words(&mut include).await?;
        Ok(bounds.map(|area| in_whole_blocks(area, field)))
    }

    /// Grows the field if that is due, and gives the number of steps that are safe. The first follows these rules.
    async fn look_ahead(&mut self, rules: Rules) -> Result<u32, EngineError> {
        let shape = self.shape();
        let Some(rough) = self.live_blocks().await?.map(|area| shape.extent_of(area)) else {
            return Ok(u32::MAX);
        };
        let margins = shape.extent().margins_around(rough);
        if let Some(margins) = margins.filter(|&margins| narrow_margins(rough).fits_in(margins)) {
            return Ok(margins.width.min(margins.height));
        }
        let cells = self.read_sparse().await?;
        let needed = with_next_births(&cells, rules);
        let safe = safe_steps(shape, needed);
        match self.move_walls(&cells, needed, safe).await {
            Err(EngineError::NoRoom(_)) if safe > 0 => Ok(safe),
            moved => moved,
        }
    }

    /// Moves the cells to a field around `needed`, if that makes twice as many steps safe. Gives how many then are.
    async fn move_walls(&mut self, cells: &SparseGrid, needed: Extent, safe: u32) -> Result<u32, EngineError> {
        let mut refusal = NoRoom::TooWide;
        if !needed.size.fits_in(Size::square(Size::LONGEST_SIDE)) {
            return Err(refusal.into());
        }
        for margins in [needed.usual_margins(), narrow_margins(needed)] {
            let shape = Shape::endless_with_margins(needed, margins, cells.size());
            if !is_worth_moving(cells.shape(), shape, needed) {
                return Ok(safe);
            }
            match self.load_sparse(&cells.reframed(shape)).await {
                Ok(()) => return Ok(safe_steps(shape, needed)),
                Err(error) if error.is_lack_of_memory() => refusal = NoRoom::Memory(shape.size),
                Err(error) => return Err(error),
            }
        }
        Err(refusal.into())
    }
}

fn narrow_margins(cells: Extent) -> Size {
    let usual = cells.usual_margins();
    Size::new(usual.width / NARROW_PART, usual.height / NARROW_PART)
}

/// The steps that a field can take, if `needed` holds the cells after the first.
fn safe_steps(shape: Shape, needed: Extent) -> u32 {
    let margins = shape.extent().margins_around(needed);
    margins.map_or(0, |margins| 1 + margins.width.min(margins.height))
}

/// Whether a move to a larger field pays. Near the largest size, a move may gain too little to pay for itself.
fn is_worth_moving(from: Shape, to: Shape, needed: Extent) -> bool {
    let [old, new] = [from, to].map(|shape| shape.extent().margins_around(needed));
    let gains = |old: u32, new: u32| new > 2 * old;
    old.zip(new)
        .is_none_or(|(old, new)| gains(old.width, new.width) || gains(old.height, new.height))
}

/// Gives the whole blocks of a survey that an area touches.
fn in_whole_blocks(area: Area, field: Size) -> Area {
    let first = |at: u32| at / BLOCK_SIDE * BLOCK_SIDE;
    let last = |at: u32, side: u32| (first(at) + BLOCK_SIDE).min(side) - 1;
    Area::spanning(
        Cell {
            x: first(area.corner.x),
            y: first(area.corner.y),
        },
        Cell {
            x: last(area.last().x, field.width),
            y: last(area.last().y, field.height),
        },
    )
}

/// Gives the part of the plane that holds the live cells, and those that the next step brings to life around them.
fn with_next_births(cells: &SparseGrid, rules: Rules) -> Extent {
    let bounds = cells.bounds().expect("a cell lives");
    let (first, last) = (bounds.corner, bounds.last());
    // The live neighbours of each cell just outside the west, east, north and south sides, by its place along that side.
    let mut sides: [BTreeMap<i64, PerPlayer<u8>>; 4] = Default::default();
    let mut count = |side: usize, along: u32, owner| {
        for place in i64::from(along) - 1..=i64::from(along) + 1 {
            sides[side].entry(place).or_default()[owner] += 1;
        }
    };
    for (west, word) in cells.live_words() {
        for (side, x) in [(0, first.x), (1, last.x)] {
            let bit = x.checked_sub(west.x).filter(|&bit| bit < u64::BITS);
            if let Some(owner) = bit.and_then(|bit| word.owner(bit)) {
                count(side, west.y, owner);
            }
        }
        for (side, _) in [(2, first.y), (3, last.y)].into_iter().filter(|&(_, y)| y == west.y) {
            for (bit, owner) in (0..u64::BITS).filter_map(|bit| Some((bit, word.owner(bit)?))) {
                count(side, west.x + bit, owner);
            }
        }
    }
    let is_birth = |&neighbours: &PerPlayer<u8>| reference::next_state(None, neighbours, rules).is_some();
    let [west, east, north, south] = sides.map(|side| u32::from(side.values().any(is_birth)));
    Extent {
        corner: cells
            .shape()
            .on_plane(first)
            .offset(-i64::from(west), -i64::from(north)),
        size: Size::new(bounds.size.width + west + east, bounds.size.height + north + south),
    }
}
