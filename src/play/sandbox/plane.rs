//! Carrying cells between a rectangle of the plane and a field, whatever edges that has.

use std::ops::Range;

use crate::engine::{CENSUS_ROWS, Engine, EngineError};
use crate::life::{
    Area, Cell, Edges, Extent, OutOfMemory, Point, Shape, Size, SparseBuilder, SparseGrid, WORD_CELLS, Word,
};

/// A piece of a rectangle that lies on a field without crossing an edge.
#[derive(Clone, Copy)]
pub struct Overlap {
    pub on_field: Area,
    /// Where it starts, counted from the rectangle's top left.
    pub in_rectangle: Cell,
}

/// Gives where a rectangle comes to lie: walls push it in, and a torus wraps it. Gives `None` if it is too large.
pub fn place_on(shape: Shape, wanted: Extent) -> Option<Extent> {
    let corner = match shape.edges {
        Edges::Endless { .. } => wanted.corner,
        Edges::Torus => shape.on_plane(
            shape
                .cell_at(wanted.corner)
                .filter(|_| wanted.size.fits_in(shape.size))?,
        ),
        Edges::Plane => shape.on_plane(Area::inside(shape.size, shape.on_field(wanted.corner), wanted.size)?.corner),
    };
    Some(Extent { corner, ..wanted })
}

/// Gives what a field has of a rectangle: up to four parts on a torus, and at most one elsewhere.
pub fn parts_on(shape: Shape, rectangle: Extent) -> Vec<Overlap> {
    // Each stretch of the field comes with its distance from the rectangle's start.
    let stretches = |start: i64, length: u32, side: u32| {
        let starts = if shape.edges.wraps() {
            let start = start.rem_euclid(side.into());
            vec![start, start - i64::from(side)]
        } else {
            vec![start]
        };
        let on_field = |start: i64| {
            let [stretch, _] = Edges::Plane.cover(start..start + i64::from(length), side);
            (!stretch.is_empty()).then(|| ((i64::from(stretch.start) - start) as u32, stretch))
        };
        starts.into_iter().filter_map(on_field).collect::<Vec<_>>()
    };
    let start = shape.on_field(rectangle.corner);
    let mut parts = Vec::new();
    for (y, rows) in stretches(start.y, rectangle.size.height, shape.size.height) {
        for (x, columns) in stretches(start.x, rectangle.size.width, shape.size.width) {
            parts.push(Overlap {
                on_field: Area::of(columns, rows.clone()),
                in_rectangle: Cell { x, y },
            });
        }
    }
    parts
}

/// Adds what some words have inside an area to another field, where that area's top left lies at `to`.
fn carry(
    words: impl Iterator<Item = (Cell, Word)>,
    from: Area,
    to: Cell,
    cells: &mut SparseBuilder,
) -> Result<(), OutOfMemory> {
    for (west, word) in words.filter(|&(west, word)| word.live() != 0 && word.live() & from.mask(west) != 0) {
        let inside = word.map(|bits| bits & from.mask(west));
        let lead = inside.live().trailing_zeros();
        let start = Cell {
            x: to.x + (west.x + lead - from.corner.x),
            y: to.y + (west.y - from.corner.y),
        };
        cells.reserve_some()?;
        cells.add_word(start, inside.map(|bits| bits >> lead));
    }
    Ok(())
}

/// Gives a field that holds only these cells, with their top left at a point of the plane.
pub fn lay_on(shape: Shape, cells: &SparseGrid, corner: Point) -> Result<SparseGrid, OutOfMemory> {
    let (size, mut field) = (cells.size(), SparseBuilder::new(shape));
    for Overlap { on_field, in_rectangle } in parts_on(shape, Extent { corner, size }) {
        let from = Area {
            corner: in_rectangle,
            ..on_field
        };
        carry(cells.live_words(), from, on_field.corner, &mut field)?;
    }
    Ok(field.finish())
}

/// Gives a rectangle as a field of its own.
pub async fn read_rectangle(engine: &mut Engine, rectangle: Extent) -> Result<SparseGrid, EngineError> {
    let shape = engine.shape();
    let mut cells = SparseBuilder::new(Shape::plane(rectangle.size));
    for Overlap { on_field, in_rectangle } in parts_on(shape, rectangle) {
        for band in bands_of(populated_rows(engine, on_field).await?) {
            let words = engine.read_rows(band.clone()).await?;
            let words = wests(shape, band).zip(words.iter().copied());
            carry(words, on_field, in_rectangle, &mut cells)?;
        }
    }
    Ok(cells.finish())
}

/// Gives the rows of an area, but for those that the census shows to be empty.
pub async fn populated_rows(engine: &mut Engine, area: Area) -> Result<Vec<u32>, EngineError> {
    let census = engine.census().await?;
    let has_life = |y: &u32| census[(y / CENSUS_ROWS) as usize].total() > 0;
    Ok(area.rows().filter(has_life).collect())
}

/// Gathers rows, which are in order, into a few stretches that each lie in one band of the census.
pub fn bands_of(rows: impl IntoIterator<Item = u32>) -> Vec<Range<u32>> {
    let mut bands: Vec<Range<u32>> = Vec::new();
    for y in rows {
        match bands.last_mut() {
            Some(band) if band.start / CENSUS_ROWS == y / CENSUS_ROWS => band.end = y + 1,
            _ => bands.push(y..y + 1),
        }
    }
    bands
}

/// Gives the westmost cell of each word of some rows.
pub fn wests(shape: Shape, rows: Range<u32>) -> impl Iterator<Item = Cell> {
    rows.flat_map(move |y| {
        (0..shape.size.width)
            .step_by(WORD_CELLS as usize)
            .map(move |x| Cell { x, y })
    })
}

/// Whether two fields are the same to their user, who does not see how far one with no edges has grown.
pub fn have_same_edges(one: Shape, other: Shape) -> bool {
    one == other || (one.is_endless() && other.is_endless())
}

/// Gives the same cells within other edges, or within none. They stay where they are on the plane if they can.
/// Gives the size that they need if they cannot fit.
pub fn with_edges_of(shape: Shape, field: &SparseGrid) -> Result<SparseGrid, Size> {
    match field.extent() {
        None => Ok(SparseGrid::empty(shape)),
        Some(cells) if shape.is_endless() => Ok(field.reframed(Shape::endless_around(cells))),
        Some(cells) if shape.extent().contains(cells) => Ok(field.reframed(shape)),
        // They may have wandered anywhere, so they go to the middle.
        Some(_) if field.shape().is_endless() => field.trimmed().expect("a cell lives").refitted(shape),
        Some(_) => field.refitted(shape),
    }
}
