//! The fields on which a match can start from a sandbox's cells.

use super::{Settings, Stamp};
use crate::life::{Area, Cell, Grid, Player, Point, Shape, Size, SparseGrid};

/// Dead cells on each side of a pattern for which a match's field has to grow.
const ROOM: u32 = 12;
/// Dead cells between a pattern and its mirror image, where each has a half of the field.
const GAP: u32 = 4;
/// Two cells that are further apart than this have no neighbour in common.
const REACH: i64 = 2;

/// Gives the field of the settings, made larger where it cannot hold this much.
fn field_for(settings: &Settings, needed: Size) -> Option<Shape> {
    let side = |usual: u32, needed: u32| {
        if needed <= usual {
            usual
        } else {
            (needed + 2 * ROOM).min(Size::LONGEST_SIDE)
        }
    };
    let usual = settings.shape.size;
    let size = Size::new(side(usual.width, needed.width), side(usual.height, needed.height));
    needed.fits_in(size).then_some(Shape { size, ..settings.shape })
}

/// Puts trimmed cells in the middle of the field of the settings.
pub fn centred_opening(cells: &SparseGrid, settings: &Settings) -> Option<SparseGrid> {
    cells.refitted(field_for(settings, cells.size())?).ok()
}

/// Gives RED the live cells of a field, and BLUE the same after a half turn. The field of the settings grows only if
/// the two cannot stand clear of each other on it.
pub fn mirrored_opening(field: &SparseGrid, settings: &Settings) -> Option<SparseGrid> {
    let bounds = field.bounds()?;
    let cells = field.cut_to(bounds);
    let as_drawn = (field.shape() == settings.shape).then_some(bounds.corner);
    let (shape, corner) = match place_clear_of_mirror(&cells, settings.shape, as_drawn) {
        Some(corner) => (settings.shape, corner),
        None => {
            let shape = field_for(settings, Size::new(2 * (bounds.size.width + GAP), bounds.size.height))?;
            (
                shape,
                middle_of(Size::new(shape.size.width / 2, shape.size.height), bounds.size)?,
            )
        }
    };
    let own = cells.placed(shape, corner.into());
    let both = |cell: Cell| [(cell, Player::Red), (cell.half_turned(shape.size), Player::Blue)];
    Some(SparseGrid::from_cells(shape, own.live_cells().flat_map(both)))
}

/// Gives the top left of a rectangle in the middle of a room, if it fits.
fn middle_of(room: Size, size: Size) -> Option<Cell> {
    Area::inside(room, Area::whole(room).middle().corner_of(size), size).map(|area| area.corner)
}

/// Finds a place for trimmed cells at which they and their mirror image do not touch: where they were drawn, in the
/// western or the northern half, or else anywhere, with the two reaching into each other's gaps.
fn place_clear_of_mirror(cells: &SparseGrid, shape: Shape, as_drawn: Option<Cell>) -> Option<Cell> {
    const MOST_TRIES: usize = 2000;
    let (Size { width, height }, size) = (shape.size, cells.size());
    let grid = cells.to_grid().ok().filter(|_| size.fits_in(shape.size))?;
    let halves = [Size::new(width / 2, height), Size::new(width, height / 2)];
    let anywhere = (0..=height - size.height).flat_map(|y| (0..=width - size.width).map(move |x| Cell { x, y }));
    let mut places = as_drawn
        .into_iter()
        .chain(halves.into_iter().filter_map(|half| middle_of(half, size)))
        .chain(anywhere.take(MOST_TRIES));
    places.find(|&corner| !touches_mirror(&grid, corner, shape))
}

fn touches_mirror(cells: &Grid, corner: Cell, shape: Shape) -> bool {
    let size = cells.size();
    let is_live = |point: Point| {
        let cell = shape.locate(point).filter(|&cell| Area { corner, size }.contains(cell));
        let own = cell.map(|cell| Cell {
            x: cell.x - corner.x,
            y: cell.y - corner.y,
        });
        own.is_some_and(|cell| cells.get(cell).is_some())
    };
    cells.live_cells().any(|(Cell { x, y }, _)| {
        let image = Point::from(corner.offset(x, y).half_turned(shape.size));
        (-REACH..=REACH).any(|y| (-REACH..=REACH).any(|x| is_live(image.offset(x, y))))
    })
}

/// Gives settings under which a player has the room and the cells to place a stamp, and the rival as many cells.
/// A field that has to grow gets room for two.
pub fn settings_for_stamp(stamp: &Stamp, settings: &Settings) -> Option<Settings> {
    let (size, starting_cells) = (stamp.size(), settings.starting_cells.max(stamp.cost()));
    let usual = settings.shape.size;
    let fits = size.fits_in(usual) && Settings::check_starting_cells(starting_cells, usual).is_ok();
    let shape = field_for(
        settings,
        if fits {
            size
        } else {
            Size::new(2 * size.width, size.height)
        },
    )?;
    Some(Settings {
        shape,
        starting_cells,
        ..settings.clone()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Preset;
    use crate::life::Transform;

    const CLASSIC: Size = Size::new(48, 32);

    fn solid(width: usize, height: usize) -> Stamp {
        Stamp::from_picture(&format!("{} ", "O".repeat(width)).repeat(height))
    }

    /// Four blocks that span 37 × 22.
    fn scattered() -> Stamp {
        let corners = [(0, 0), (35, 0), (0, 20), (35, 20)].into_iter();
        let block = |(x, y)| [(x, y), (x + 1, y), (x, y + 1), (x + 1, y + 1)].map(|(x, y)| Cell { x, y });
        Stamp::from_cells(Size::new(37, 22), corners.flat_map(block))
    }

    #[test]
    fn a_mirrored_opening_is_fair_and_the_field_grows_only_where_the_two_would_touch() {
        for (stamp, size) in [
            (Stamp::from_picture(".O. ..O OOO"), CLASSIC),
            (solid(36, 9), CLASSIC),
            (scattered(), CLASSIC),
            (solid(37, 22), Size::new(106, 32)),
        ] {
            let field = mirrored_opening(stamp.grid(), &Preset::Classic.settings()).unwrap();
            let mut turned = field.transformed(Transform::Rotate).transformed(Transform::Rotate);
            turned.swap_colours();
            assert_eq!(
                (field.size(), field.population().red, &turned),
                (size, stamp.cost(), &field)
            );
        }
    }

    #[test]
    fn cells_that_were_drawn_on_a_matchs_field_stay_where_they_are() {
        let (settings, cell) = (Preset::Classic.settings(), Cell { x: 40, y: 3 });
        let drawn = SparseGrid::from_cells(settings.shape, [(cell, Player::Blue)]);
        let field = mirrored_opening(&drawn, &settings).unwrap();
        let mirrored = [(cell, Player::Red), (Cell { x: 7, y: 28 }, Player::Blue)];
        assert!(field.owned_cells().eq(mirrored));
    }

    #[test]
    fn a_stamp_keeps_the_field_that_it_fits_unless_it_takes_over_half() {
        let field = |stamp| {
            settings_for_stamp(&stamp, &Preset::Classic.settings())
                .unwrap()
                .shape
                .size
        };
        assert_eq!(
            [scattered(), solid(37, 22), solid(50, 1)].map(field),
            [CLASSIC, Size::new(98, 32), Size::new(124, 32)]
        );
    }
}
