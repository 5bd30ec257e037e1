//! A sandbox at one moment, kept cell by cell on the plane, and stepped by the reference's rule for one cell.

use std::collections::BTreeMap;

use super::super::Edit;
use crate::game::{PowerUps, Presses};
use crate::life::{Cell, Edges, Extent, Generation, PerPlayer, Player, Point, Shape, SparseGrid, reference};

/// The owner of each live point.
pub type Cells = BTreeMap<(i64, i64), Player>;

pub fn cells_of(field: &SparseGrid) -> Cells {
    let key = |point: Point| (point.x, point.y);
    let on_plane = |(cell, owner)| (key(field.shape().on_plane(cell)), owner);
    field.owned_cells().map(on_plane).collect()
}

/// The plain model that a sandbox is compared with.
#[derive(Clone)]
pub struct Model {
    /// The field's shape, or `None` if it has no edges.
    pub edges: Option<Shape>,
    /// All but the floating cells.
    pub ground: Cells,
    pub selection: Option<Extent>,
    /// The floating cells, counted from the selection's top left.
    pub floating: Option<Vec<(Cell, Player)>>,
    pub generation: Generation,
    pub presses: Presses,
    /// The edges and the cells from which each earlier generation was run.
    pub past: Vec<(Option<Shape>, Cells)>,
}

impl Model {
    pub fn of(field: &SparseGrid) -> Self {
        Self {
            edges: Some(field.shape()).filter(|shape| !shape.is_endless()),
            ground: cells_of(field),
            selection: None,
            floating: None,
            generation: 0,
            presses: Presses::new(PowerUps::default()),
            past: Vec::new(),
        }
    }

    /// Gives where a point lands, if it is not beyond a wall.
    fn locate(&self, point: Point) -> Option<(i64, i64)> {
        let point = match self.edges {
            Some(shape) => shape.on_plane(shape.cell_at(point)?),
            None => point,
        };
        Some((point.x, point.y))
    }

    fn key(&self, corner: Point, cell: Cell) -> (i64, i64) {
        self.locate(corner.offset(cell.x, cell.y)).unwrap()
    }

    /// Gives where a rectangle comes to lie, if it fits.
    pub fn place(&self, Extent { corner, size }: Extent) -> Option<Extent> {
        let (x, y) = match self.edges {
            Some(shape) if !size.fits_in(shape.size) => return None,
            Some(shape) if shape.edges == Edges::Plane => {
                let first = shape.corner();
                let last = first.offset(shape.size.width - size.width, shape.size.height - size.height);
                (corner.x.clamp(first.x, last.x), corner.y.clamp(first.y, last.y))
            }
            _ => self.locate(corner)?,
        };
        let corner = Point { x, y };
        Some(Extent { corner, size })
    }

    /// The cells as they are seen.
    pub fn cells(&self) -> Cells {
        let mut cells = self.ground.clone();
        for &(cell, owner) in self.floating.iter().flatten() {
            cells.insert(self.key(self.selection.unwrap().corner, cell), owner);
        }
        cells
    }

    pub fn put_down(&mut self) {
        self.ground = self.cells();
        self.floating = None;
    }

    pub fn select(&mut self, rectangle: Option<Extent>) {
        self.put_down();
        self.selection = rectangle.and_then(|rectangle| self.place(rectangle));
    }

    fn selected_places(&self) -> Vec<(Cell, (i64, i64))> {
        let Extent { corner, size } = self.selection.unwrap();
        let cells = (0..size.height).flat_map(|y| (0..size.width).map(move |x| Cell { x, y }));
        cells.map(|cell| (cell, self.key(corner, cell))).collect()
    }

    /// Takes the selected cells away, and gives them.
    fn lift(&mut self) -> Vec<(Cell, Player)> {
        self.floating.take().unwrap_or_else(|| {
            let places = self.selected_places().into_iter();
            let lifted = places.filter_map(|(cell, key)| Some((cell, self.ground.remove(&key)?)));
            lifted.collect()
        })
    }

    /// Makes an edit, and says whether it is a step. Moving is one even if it changes no cell. `filled` is what a fill
    /// has made.
    pub fn edit(&mut self, edit: &Edit, filled: &SparseGrid) -> bool {
        let before = self.cells();
        let (mut was_emptied, mut is_step) = (before.is_empty(), false);
        match (edit, self.selection) {
            (Edit::Paint(points, colour), _) => {
                self.select(None);
                for &point in points {
                    let key = (point.x, point.y);
                    match colour.filter(|_| self.locate(point) == Some(key)) {
                        Some(colour) => self.ground.insert(key, colour),
                        None => self.ground.remove(&key),
                    };
                }
            }
            (&Edit::Put { ref cells, corner }, _) => {
                let size = cells.size();
                let Some(place) = self.place(Extent { corner, size }) else {
                    return false;
                };
                self.select(None);
                for (cell, owner) in cells.owned_cells() {
                    self.ground.insert(self.key(place.corner, cell), owner);
                }
            }
            (_, None) => {}
            (Edit::Clear, Some(_)) => {
                self.lift();
                let uncovers = self
                    .selected_places()
                    .iter()
                    .any(|(_, key)| self.ground.contains_key(key));
                self.selection.take_if(|_| uncovers);
                is_step = uncovers;
            }
            (&Edit::Fill { colour, .. }, Some(_)) => {
                self.lift();
                was_emptied |= self.ground.is_empty();
                is_step = self.selected_places().iter().any(|(_, key)| before.contains_key(key));
                self.floating = Some(filled.live_cells().map(|cell| (cell, colour)).collect());
            }
            (Edit::Move { by, transforms }, Some(from)) => {
                let size = transforms.iter().fold(from.size, |size, turn| turn.size_after(size));
                let middle = from.corner.offset(from.size.width / 2, from.size.height / 2);
                let corner = middle.offset(by.x, by.y).corner_of(size);
                let to = self.place(Extent { corner, size });
                if to.is_none() || (to == Some(from) && transforms.is_empty()) {
                    return false;
                }
                let (mut cells, mut size) = (self.lift(), from.size);
                for turn in transforms {
                    cells
                        .iter_mut()
                        .for_each(|(cell, _)| *cell = turn.place_of(*cell, size));
                    size = turn.size_after(size);
                }
                (self.selection, self.floating) = (to, Some(cells));
                return true;
            }
        }
        is_step |= self.cells() != before;
        if is_step && self.generation > 0 && (was_emptied || self.cells().is_empty()) {
            self.restart();
        }
        is_step
    }

    pub fn step(&mut self) {
        self.put_down();
        let mut neighbours: BTreeMap<(i64, i64), PerPlayer<u8>> = BTreeMap::new();
        for (&(x, y), &owner) in &self.ground {
            neighbours.entry((x, y)).or_default();
            let around = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
            for (dx, dy) in around.filter(|&offset| offset != (0, 0)) {
                if let Some(key) = self.locate(Point { x, y }.offset(dx, dy)) {
                    neighbours.entry(key).or_default()[owner] += 1;
                }
            }
        }
        let rules = self.presses.schedule(self.generation..self.generation + 1)[0];
        let next = |(key, count)| {
            Some((
                key,
                reference::next_state(self.ground.get(&key).copied(), count, rules)?,
            ))
        };
        let next = neighbours.into_iter().filter_map(next).collect();
        self.past.push((self.edges, std::mem::replace(&mut self.ground, next)));
        self.generation += 1;
    }

    /// Counts from 0 again, and leaves the cells.
    pub fn restart(&mut self) {
        self.generation = 0;
        self.past.clear();
        self.presses.forget_from(0);
    }
}
