//! What can be done to a sandbox's cells, the selection that most of it is done to, and why it may be refused.

use std::sync::Arc;

use super::delta::Delta;
use super::plane::{place_on, read_rectangle, wests};
use crate::engine::{Engine, EngineError, NoRoom};
use crate::game::Refusal;
use crate::life::{Area, Cell, Extent, Player, Point, Random, Shape, Size, SparseBuilder, SparseGrid, Transform, Word};

/// The largest rectangle that is filled at once. Its cells take about a fifth of the history.
const LARGEST_FILL: Size = Size::square(16_384);

/// A change to a sandbox's cells.
#[derive(Clone, Debug)]
pub enum Edit {
    /// Gives some points a colour or, with none, erases them. Points beyond an edge are left out.
    Paint(Vec<Point>, Option<Player>),
    /// Puts a pattern down. Its dead cells leave the field as it is.
    Put { cells: Arc<SparseGrid>, corner: Point },
    /// Kills the selected cells.
    Clear,
    /// Replaces the selected cells with random ones.
    Fill { colour: Player, seed: u64 },
    /// Turns and flips the selected cells about their middle, and moves them by a distance. From then on they float.
    Move { by: Point, transforms: Vec<Transform> },
}

/// Why a command did nothing.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("the live cells span {0}, so a smaller field would lose some")]
    TooSmall(Size),
    #[error("that would take {cells} cells, and the field is only {field}: make the field larger")]
    TooLarge { cells: Size, field: Size },
    #[error("a fill takes at most {largest} cells, and the selection is {selected}")]
    TooLargeToFill { selected: Size, largest: Size },
    #[error("that power-up cannot be fired: {0}")]
    Press(#[from] Refusal),
}

/// The selected rectangle, with its cells if they float.
#[derive(Clone)]
pub struct Selection {
    pub rectangle: Extent,
    pub floating: Option<Floating>,
}

/// Selected cells that have been lifted off the field.
///
/// The engine holds them on top of what is beneath, so they are drawn, counted and saved like any others. To put them
/// down is only to forget which are which.
#[derive(Clone)]
pub struct Floating {
    cells: Arc<SparseGrid>,
    /// What the rectangle would hold without them.
    beneath: Arc<SparseGrid>,
}

/// What an edit has done.
#[derive(Default)]
pub struct Edited {
    /// The changes to the field, which are none if nothing has changed.
    pub deltas: Vec<Delta>,
    pub selection: Option<Selection>,
    /// Whether no cell from before the edit is left.
    pub starts_afresh: bool,
}

impl Selection {
    pub fn of(rectangle: Extent) -> Self {
        Self {
            rectangle,
            floating: None,
        }
    }

    /// Gives the same rectangle, with its cells part of the field.
    pub fn put_down(&self) -> Self {
        Self::of(self.rectangle)
    }

    pub fn bytes(&self) -> usize {
        let of_both = |floating: &Floating| floating.cells.bytes() + floating.beneath.bytes();
        self.floating.as_ref().map_or(0, of_both)
    }

    /// Gives the selected cells, on a field of the rectangle's size.
    pub async fn cells(&self, engine: &mut Engine) -> Result<Arc<SparseGrid>, EngineError> {
        match &self.floating {
            Some(floating) => Ok(floating.cells.clone()),
            None => Ok(Arc::new(read_rectangle(engine, self.rectangle).await?)),
        }
    }

    /// Takes the selected cells off the field.
    async fn take_away(&self, engine: &mut Engine) -> Result<Vec<Delta>, EngineError> {
        let mut deltas = vec![Delta::of_clearing(engine, self.rectangle).await?];
        if let Some(Floating { beneath, .. }) = &self.floating {
            deltas.push(Delta::of_putting(engine, beneath, self.rectangle.corner).await?);
        }
        Ok(deltas)
    }
}

impl Edit {
    /// Makes the edit on an engine's field. If that fails, the engine may hold a part of it.
    pub async fn apply(&self, engine: &mut Engine, selection: Option<&Selection>) -> Result<Edited, Failure> {
        let was_empty = is_empty(engine);
        let mut edited = Edited::default();
        match (self, selection) {
            (Self::Paint(points, colour), _) => edited.deltas.extend(paint(engine, points, *colour).await?),
            (&Self::Put { ref cells, corner }, _) => {
                let corner = place(engine.shape(), corner, cells.size())?.corner;
                edited.deltas.push(Delta::of_putting(engine, cells, corner).await?);
            }
            (_, None) => {}
            (Self::Clear, Some(selection)) => {
                edited.deltas = selection.take_away(engine).await?;
                // What was beneath has never been selected.
                let uncovers = |floating: &Floating| floating.beneath.live_words().next().is_some();
                edited.selection = (!selection.floating.as_ref().is_some_and(uncovers)).then(|| selection.put_down());
            }
            (&Self::Fill { colour, seed }, Some(selection)) => {
                let cells = Arc::new(soup(selection.rectangle.size, colour, seed)?);
                edited.deltas = selection.take_away(engine).await?;
                edited.starts_afresh |= is_empty(engine);
                edited.float(engine, cells, selection.rectangle).await?;
            }
            (Self::Move { by, transforms }, Some(selection)) => {
                return moved(engine, selection, *by, transforms).await;
            }
        }
        edited.starts_afresh |= was_empty || is_empty(engine);
        edited.deltas.retain(|delta| !delta.is_empty());
        Ok(edited)
    }
}

impl Edited {
    /// Lays cells over a rectangle of their size, as the selection.
    async fn float(&mut self, engine: &mut Engine, cells: Arc<SparseGrid>, rectangle: Extent) -> Result<(), Failure> {
        let beneath = Arc::new(read_rectangle(engine, rectangle).await?);
        self.deltas
            .push(Delta::of_putting(engine, &cells, rectangle.corner).await?);
        self.selection = Some(Selection {
            rectangle,
            floating: Some(Floating { cells, beneath }),
        });
        Ok(())
    }
}

fn is_empty(engine: &Engine) -> bool {
    engine.population().total() == 0
}

fn place(field: Shape, corner: Point, size: Size) -> Result<Extent, Failure> {
    place_on(field, Extent { corner, size }).ok_or(Failure::TooLarge {
        cells: size,
        field: field.size,
    })
}

async fn moved(
    engine: &mut Engine,
    selection: &Selection,
    by: Point,
    transforms: &[Transform],
) -> Result<Edited, Failure> {
    let mut edited = Edited {
        selection: Some(selection.clone()),
        ..Edited::default()
    };
    let Extent { corner, size } = selection.rectangle;
    let turned = transforms.iter().fold(size, |size, turn| turn.size_after(size));
    let middle = corner.offset(size.width / 2, size.height / 2).offset(by.x, by.y);
    let rectangle = place(engine.shape(), middle.corner_of(turned), turned)?;
    if rectangle != selection.rectangle || !transforms.is_empty() {
        let cells = selection.cells(engine).await?;
        let cells = transforms
            .iter()
            .fold(cells, |cells, &turn| cells.transformed(turn).into());
        edited.deltas = selection.take_away(engine).await?;
        edited.float(engine, cells, rectangle).await?;
    }
    Ok(edited)
}

async fn paint(engine: &mut Engine, points: &[Point], colour: Option<Player>) -> Result<Option<Delta>, EngineError> {
    let field = engine.shape();
    let spots = points.iter().copied().map(Extent::of_cell);
    let spots = spots.filter(|&spot| field.is_endless() || field.extent().contains(spot));
    let Some(Extent { corner, size }) = spots.clone().reduce(Extent::union) else {
        return Ok(None);
    };
    if !size.fits_in(Size::square(Size::LONGEST_SIDE)) {
        return Err(NoRoom::TooWide.into());
    }
    let cell_of = |spot: Extent| Cell {
        x: (spot.corner.x - corner.x) as u32,
        y: (spot.corner.y - corner.y) as u32,
    };
    let owned = spots.map(|spot| (cell_of(spot), colour.unwrap_or(Player::Red)));
    let cells = SparseGrid::from_cells(Shape::plane(size), owned);
    Ok(Some(match colour {
        Some(_) => Delta::of_putting(engine, &cells, corner).await?,
        None => Delta::of_erasing(engine, &cells, corner).await?,
    }))
}

fn soup(size: Size, colour: Player, seed: u64) -> Result<SparseGrid, Failure> {
    if size.area() > LARGEST_FILL.area() {
        return Err(Failure::TooLargeToFill {
            selected: size,
            largest: LARGEST_FILL,
        });
    }
    let shape = Shape::plane(size);
    let (mut random, mut cells) = (Random::new(seed), SparseBuilder::new(shape));
    cells
        .reserve(shape.words_per_row() * size.height as usize)
        .map_err(EngineError::from)?;
    for west in wests(shape, shape.rows()) {
        let live = random.lively_bits() & Area::whole(size).mask(west);
        cells.add_word(west, Word::of(colour, live));
    }
    Ok(cells.finish())
}
