//! Stepping tiles several generations at once. Each lane of a vector has one tile, in a patch with its margins.

use std::ops::Range;

use fearless_simd::Simd;

use super::store::{Bounds, Place, SIDE, Store, Tile};
use crate::engine::cpu::bits::{Around, Logic, Triple, Vector};
use crate::engine::cpu::logic::{self, CellLoop, Present, apart};
use crate::life::{Edges, Player, Rules, low_bits};

/// The side of the patch in which a tile is stepped, which is a word's width.
const PATCH_SIDE: usize = u64::BITS as usize;
/// The cells on each side of a tile in its patch. Each generation spoils the outermost that is still right.
pub const MARGIN: usize = (PATCH_SIDE - SIDE as usize) / 2;
const CORE: Range<usize> = MARGIN..MARGIN + SIDE as usize;
const MOST_LANES: usize = 8;

/// One colour of a vector of patches.
#[repr(align(64))]
#[derive(Clone, Copy, bytemuck::Zeroable)]
struct Patches([u64; PATCH_SIDE * MOST_LANES]);

impl Patches {
    #[inline(always)]
    fn load<S: Simd>(&self, simd: S, row: usize) -> Vector<S> {
        Vector::load(simd, &self.0[row % PATCH_SIDE * Vector::<S>::LANES..])
    }

    #[inline(always)]
    fn store<S: Simd>(&mut self, row: usize, cells: Vector<S>) {
        cells.store(&mut self.0[row % PATCH_SIDE * Vector::<S>::LANES..]);
    }

    #[inline(always)]
    fn word<S: Simd>(&mut self, row: usize, lane: usize) -> &mut u64 {
        &mut self.0[row % PATCH_SIDE * Vector::<S>::LANES + lane % Vector::<S>::LANES]
    }

    #[inline(always)]
    fn line<S: Simd>(&self, simd: S, row: usize) -> Triple<Vector<S>> {
        let Vector(cells) = self.load(simd, row);
        Triple::new(Vector(cells + cells), Vector(cells), Vector(cells >> 1))
    }
}

/// A thread's working memory: both colours of the last three generations, in turn.
#[derive(bytemuck::Zeroable)]
pub struct Scratch([[Patches; 2]; 3]);

/// A tile as a visit leaves it.
pub struct SteppedTile {
    pub tile: Tile,
    /// Where it differs from itself two generations before.
    pub restless: Option<Bounds>,
}

/// A stretch of a patch's axis that comes from one tile.
struct Piece {
    tile: u32,
    in_tile: usize,
    in_patch: usize,
    length: usize,
}

/// Cuts one axis of a patch at the borders of tiles and at the field's edges.
fn pieces(edges: Edges, cells: u32, corner: i64) -> impl Iterator<Item = Piece> + Clone {
    let first = corner - MARGIN as i64;
    let mut in_patch = if edges.wraps() { 0 } else { (-first).max(0) as usize };
    std::iter::from_fn(move || {
        let cell = edges.locate(first + in_patch as i64, cells)?;
        let length = ((SIDE - cell % SIDE).min(cells - cell) as usize).min(PATCH_SIDE - in_patch);
        let piece = Piece {
            tile: cell / SIDE,
            in_tile: (cell % SIDE) as usize,
            in_patch,
            length,
        };
        in_patch += length;
        (length > 0).then_some(piece)
    })
}

/// One to [`MARGIN`] generations of some tiles.
#[derive(Clone, Copy)]
pub struct TileVisit<'a> {
    pub store: &'a Store,
    /// The phase that holds the present generation.
    pub now: usize,
    pub schedule: &'a [Rules],
}

impl TileVisit<'_> {
    /// Adds an outcome for each of these tiles that has a live cell, or had one.
    #[inline(always)]
    pub fn run<S: Simd>(self, simd: S, places: &[Place], scratch: &mut Scratch, outcomes: &mut Vec<SteppedTile>) {
        // The tiles of one vector have the same colours near them, so that an absent one costs nothing.
        let mut groups =
            [(true, false), (false, true), (true, true)].map(|(red, blue)| (Present { red, blue }, Vec::new()));
        for &place in places {
            let present = self.colours_near(place);
            if let Some((_, group)) = groups.iter_mut().find(|(colours, _)| *colours == present) {
                group.push(place);
            }
        }
        for (present, group) in groups {
            for places in group.chunks(Vector::<S>::LANES) {
                self.step_vector(simd, places, present, scratch);
                self.unpack(simd, places, present, scratch, outcomes);
            }
        }
    }

    /// Whether all eight neighbours are whole tiles on this side of the edges.
    #[inline(always)]
    fn is_inland(self, Place { x, y }: Place) -> bool {
        let size = self.store.shape.size;
        x > 0 && y > 0 && (x + 2) * SIDE <= size.width && (y + 2) * SIDE <= size.height
    }

    #[inline(always)]
    fn colours_near(self, place: Place) -> Present {
        if !self.is_inland(place) {
            return Present::both(true);
        }
        // What the other phase holds has to be replaced, even if nothing of it is left.
        let mut counts = self.store.get(place).phases[1 - self.now].counts;
        for y in place.y - 1..place.y + 2 {
            for x in place.x - 1..place.x + 2 {
                let [red, blue] = self.store.get(Place { x, y }).phases[self.now].counts;
                counts = [counts[0] | red, counts[1] | blue];
            }
        }
        Present::from_fn(|player| counts[player.index()] > 0)
    }

    #[inline(always)]
    fn step_vector<S: Simd>(self, simd: S, places: &[Place], present: Present, Scratch(generations): &mut Scratch) {
        for colour in colours_in(present) {
            for (lane, &place) in places.iter().enumerate() {
                if self.is_inland(place) {
                    self.pack_inland::<S>(place, colour, &mut generations[0][colour], lane);
                } else {
                    self.pack_by_pieces::<S>(place, colour, &mut generations[0][colour], lane);
                }
                // After a single step, the generation two back is the one that the tile keeps.
                if self.schedule.len() == 1 {
                    for (row, &cells) in CORE.zip(&self.store.get(place).phases[1 - self.now].planes[colour]) {
                        *generations[2][colour].word::<S>(row, lane) = u64::from(cells) << MARGIN;
                    }
                }
            }
        }
        let has_walls = !self.store.shape.edges.wraps() && places.iter().any(|&place| !self.is_inland(place));
        for (done, &rules) in self.schedule.iter().enumerate() {
            let [now, next] = generations
                .get_disjoint_mut([done % 3, (done + 1) % 3])
                .expect("they are neighbours in a ring of three");
            let needed = self.schedule.len() - done - 1;
            let rows = CORE.start - needed..CORE.end + needed;
            let mut generation = TileLoop { simd, now, next, rows };
            logic::step(&mut generation, rules, present, Vector::splat(simd, 0));
            if has_walls {
                self.confine::<S>(places, next);
            }
        }
    }

    #[inline(always)]
    fn pack_inland<S: Simd>(self, place: Place, colour: usize, patches: &mut Patches, lane: usize) {
        let reach = self.schedule.len().min(MARGIN);
        let side = SIDE as usize;
        for (y, in_tile, in_patch) in [
            (place.y - 1, side - reach..side, CORE.start - reach),
            (place.y, 0..side, CORE.start),
            (place.y + 1, 0..reach, CORE.end),
        ] {
            let plane = |x: u32| &self.store.get(Place { x, y }).phases[self.now].planes[colour][in_tile.clone()];
            let rows = plane(place.x - 1).iter().zip(plane(place.x)).zip(plane(place.x + 1));
            for (row, ((&west, &own), &east)) in (in_patch..).zip(rows) {
                *patches.word::<S>(row, lane) =
                    u64::from(west) >> MARGIN | u64::from(own) << CORE.start | u64::from(east) << CORE.end;
            }
        }
    }

    fn pack_by_pieces<S: Simd>(self, place: Place, colour: usize, patches: &mut Patches, lane: usize) {
        let (shape, corner) = (self.store.shape, place.corner());
        let mut rows = [0; PATCH_SIDE];
        for down in pieces(shape.edges, shape.size.height, corner.y) {
            for along in pieces(shape.edges, shape.size.width, corner.x) {
                let tile = self.store.get(Place {
                    x: along.tile,
                    y: down.tile,
                });
                let source = &tile.phases[self.now].planes[colour][down.in_tile..][..down.length];
                for (row, &cells) in rows[down.in_patch..].iter_mut().zip(source) {
                    *row |= (u64::from(cells) >> along.in_tile & low_bits(along.length as u32)) << along.in_patch;
                }
            }
        }
        for (row, cells) in rows.into_iter().enumerate() {
            *patches.word::<S>(row, lane) = cells;
        }
    }

    /// Kills whatever lies beyond the field's edges.
    fn confine<S: Simd>(self, places: &[Place], colours: &mut [Patches; 2]) {
        let size = self.store.shape.size;
        let inside = |tile: u32, cells: u32| {
            let before = if tile == 0 { low_bits(MARGIN as u32) } else { 0 };
            low_bits(cells - tile * SIDE + MARGIN as u32) & !before
        };
        for (lane, &place) in places.iter().enumerate().filter(|&(_, &place)| !self.is_inland(place)) {
            let (columns, rows) = (inside(place.x, size.width), inside(place.y, size.height));
            for row in 0..PATCH_SIDE {
                for patches in colours.iter_mut() {
                    *patches.word::<S>(row, lane) &= if rows >> row & 1 == 1 { columns } else { 0 };
                }
            }
        }
    }

    #[inline(always)]
    fn unpack<S: Simd>(
        self,
        simd: S,
        places: &[Place],
        present: Present,
        Scratch(generations): &mut Scratch,
        outcomes: &mut Vec<SteppedTile>,
    ) {
        // The last tile of a ragged torus goes on with cells that are another tile's.
        if places.iter().any(|&place| !self.is_inland(place)) {
            for colours in generations.iter_mut() {
                self.confine::<S>(places, colours);
            }
        }
        let steps = self.schedule.len();
        let [last, last_but_one, last_but_two] = [0, 2, 1].map(|ahead| (steps + ahead) % 3);
        let zero = Vector::splat(simd, 0);
        let Vector(core) = Vector::splat(simd, low_bits(SIDE));
        let (mut live, mut changed_columns, mut changed_rows) = (zero, zero.0, zero.0);
        for row in CORE.rev() {
            let mut changed = zero;
            for colour in colours_in(present) {
                let cells = generations[last][colour].load(simd, row);
                live = live | cells | generations[last_but_one][colour].load(simd, row);
                changed = changed | (cells ^ generations[last_but_two][colour].load(simd, row));
            }
            let changed = changed.0 >> MARGIN as u32 & core;
            changed_columns |= changed;
            // The sum carries into the bit above the tile if any cell has changed.
            changed_rows = changed_rows + changed_rows + ((changed + core) >> SIDE);
        }
        let live = live.0 >> MARGIN as u32 & core;
        for (lane, &place) in places.iter().enumerate() {
            if live[lane] | changed_columns[lane] == 0 && self.store.get(place).is_empty() {
                continue;
            }
            let mut tile = Tile {
                place,
                ..Tile::default()
            };
            for (phase, generation) in [(self.now + steps, last), (self.now + steps + 1, last_but_one)] {
                let phase = &mut tile.phases[phase % 2];
                for colour in colours_in(present) {
                    for (cells, row) in phase.planes[colour].iter_mut().zip(CORE) {
                        *cells = (*generations[generation][colour].word::<S>(row, lane) >> MARGIN) as u32;
                    }
                    phase.recount(Player::BOTH[colour]);
                }
            }
            let restless = Bounds::around(place, changed_columns[lane] as u32, changed_rows[lane] as u32);
            outcomes.push(SteppedTile { tile, restless });
        }
    }
}

/// Gives the indices of the colours that are present.
#[inline(always)]
fn colours_in(present: Present) -> Range<usize> {
    usize::from(!present.red)..1 + usize::from(present.blue)
}

struct TileLoop<'a, S> {
    simd: S,
    now: &'a [Patches; 2],
    next: &'a mut [Patches; 2],
    /// The rows to step, of which there is an even number.
    rows: Range<usize>,
}

impl<S: Simd> CellLoop<Vector<S>> for TileLoop<'_, S> {
    #[inline(always)]
    fn step(&mut self, logic: &impl Logic<Vector<S>>, first: Player) {
        let (simd, rows) = (self.simd, self.rows.clone());
        let sources = [&self.now[first.index()], &self.now[first.rival().index()]];
        let [red, blue] = self.next;
        let results = if first == Player::Red { [red, blue] } else { [blue, red] };
        apart(
            simd,
            #[inline(always)]
            move || step_rows(simd, logic, sources, results, rows),
        );
    }
}

#[inline(always)]
fn lines<S: Simd>(simd: S, [one, other]: [&Patches; 2], row: usize) -> [Triple<Vector<S>>; 2] {
    [one.line(simd, row), other.line(simd, row)]
}

/// Steps a range of rows. They go in twos, which share some gates.
#[inline(always)]
fn step_rows<S: Simd, L: Logic<Vector<S>>>(
    simd: S,
    logic: &L,
    now: [&Patches; 2],
    next: [&mut Patches; 2],
    rows: Range<usize>,
) {
    let mut above = lines(simd, now, rows.start - 1);
    let mut upper = lines(simd, now, rows.start);
    for pair in 0..rows.len() / 2 {
        let row = rows.start + 2 * pair;
        let lower = lines(simd, now, row + 1);
        let first = logic.next(Around::of_both(upper, lower, above));
        let below = lines(simd, now, row + 2);
        let second = logic.next(Around::of_both(lower, upper, below));
        next[0].store(row, first[0]);
        next[0].store(row + 1, second[0]);
        if L::HAS_RIVAL {
            next[1].store(row, first[1]);
            next[1].store(row + 1, second[1]);
        }
        (above, upper) = (lower, below);
    }
}
