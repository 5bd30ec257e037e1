//! How the computer places its cells.

use std::collections::BTreeSet;

use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::{Colony, Move, Placement, Seat, Sowing, Spread};
use crate::life::{Cell, Grid, Player, Point, Random, Rules, Shape};

/// The most cells that it places one at a time. With more, it uses colonies.
const MOST_SINGLE_CELLS: u64 = 64;

/// The cells that it means to place. It revises them each turn, so a rival who drops a cell into
/// its pattern only gives it a new position to solve.
#[derive(Clone, Default)]
pub struct PlacementBot {
    /// The top-left corner of the part of the field that it builds in.
    home: Option<Point>,
    /// The cells that it has yet to place, counted from `home`.
    intended: Vec<Cell>,
}

impl PlacementBot {
    pub fn next_move(
        &mut self,
        placement: &Placement,
        player: Player,
        rival: Seat,
        tries: u32,
        random: &mut Random,
    ) -> Move {
        let left = placement.left();
        let chosen = if left[player] <= MOST_SINGLE_CELLS {
            self.next_cell(placement.grid(), player, left[player] as usize, tries, random)
                .map(Move::Cell)
        } else if let Some(sowing) = self.sowing(placement, player, random) {
            Some(sowing)
        } else if left[player.rival()] == 0 || !rival.is_human() {
            // Filling spends the rival's cells too, which is not for the computer to do to a person.
            Some(Move::Fill { seed: random.bits() })
        } else {
            colony(placement, player, random)
        };
        chosen.unwrap_or_else(|| Move::Cell(first_dead_cell(placement.grid())))
    }

    /// Gives a sowing on a big field: on open land, or on top of the rival's last one if that is on this player's land.
    /// Gives `None` where there is little room.
    fn sowing(&self, placement: &Placement, player: Player, random: &mut Random) -> Option<Move> {
        const CANDIDATES: usize = 24;
        let (grid, starting_cells) = (placement.grid(), placement.starting_cells());
        if !grid.size().is_big() || starting_cells > grid.size().area() / 16 {
            return None;
        }
        let discs = placement.moves().filter_map(|(mover, action)| match *action {
            Move::Sow(centre, sowing) => Some((mover, centre, u64::from(sowing.diameter))),
            _ => None,
        });
        let discs: Vec<_> = discs.collect();
        let apart = |one, other| grid.shape().distance(one, other);
        let is_on_own_land = |at| {
            discs
                .iter()
                .any(|&(mover, centre, diameter)| mover == player && 2 * apart(at, centre) < diameter)
        };
        let (centre, spread) = match discs.last() {
            Some(&(mover, centre, _)) if mover != player && is_on_own_land(centre) => (centre, Spread::Narrow),
            _ => {
                let clearance = |&at: &Cell| discs.iter().map(|&(_, centre, _)| apart(at, centre)).min();
                (
                    (0..CANDIDATES)
                        .map(|_| random_cell(grid, random))
                        .max_by_key(clearance)?,
                    Spread::Wide,
                )
            }
        };
        let sowing = Sowing::new(spread, grid.size(), starting_cells, random.bits());
        placement
            .check_sowing(centre, sowing)
            .is_ok()
            .then_some(Move::Sow(centre, sowing))
    }

    fn next_cell(
        &mut self,
        field: &Grid,
        player: Player,
        left: usize,
        tries: u32,
        random: &mut Random,
    ) -> Option<Cell> {
        let (shape, size) = (field.shape(), field.size().min(Patch::LARGEST));
        let home = *self.home.get_or_insert_with(|| Point {
            x: random.below(shape.size.width - size.width + 1).into(),
            y: random.below(shape.size.height - size.height + 1).into(),
        });
        let view = field.crop(home, if size == shape.size { shape } else { Shape::plane(size) });
        let mut best = completed(&view, player, std::mem::take(&mut self.intended), left, random);
        let mut best_score = prospects(&view, player, &best, i64::MIN);
        for _ in 0..tries {
            // Mostly small changes, and sometimes a fresh start.
            let mut kept = if random.one_in(6) { Vec::new() } else { best.clone() };
            for _ in 0..kept.len().min(1 + random.below(3) as usize) {
                kept.swap_remove(random.below(kept.len() as u32) as usize);
            }
            let cells = completed(&view, player, kept, left, random);
            let score = prospects(&view, player, &cells, best_score);
            if score > best_score {
                (best, best_score) = (cells, score);
            }
        }
        self.intended = best;
        self.intended
            .pop()
            .and_then(|cell| shape.locate(home.offset(cell.x, cell.y)))
    }
}

/// Drops the cells that have been taken, and adds new ones near the player's others.
fn completed(view: &Grid, player: Player, mut cells: Vec<Cell>, wanted: usize, random: &mut Random) -> Vec<Cell> {
    cells.retain(|&cell| view.get(cell).is_none());
    cells.truncate(wanted);
    let mut anchors: Vec<Cell> = view
        .live_cells()
        .filter(|&(_, owner)| owner == player)
        .map(|(cell, _)| cell)
        .collect();
    anchors.extend(&cells);
    for _ in 0..wanted * 20 {
        if cells.len() == wanted {
            break;
        }
        let anywhere = random_cell(view, random);
        let anchor = match random.pick(&anchors) {
            Some(&anchor) if !random.one_in(24) => anchor,
            _ => anywhere,
        };
        let near = Point::from(anchor).offset(i64::from(random.below(5)) - 2, i64::from(random.below(5)) - 2);
        if let Some(cell) = view
            .shape()
            .locate(near)
            .filter(|&cell| view.get(cell).is_none() && !cells.contains(&cell))
        {
            cells.push(cell);
            anchors.push(cell);
        }
    }
    cells
}

/// Scores how well these cells do, and still do after the worst cell that the rival could drop beside them. It stops
/// looking once the score is no better than `to_beat`.
fn prospects(view: &Grid, player: Player, cells: &[Cell], to_beat: i64) -> i64 {
    let mut grid = view.clone();
    cells.iter().for_each(|&cell| grid.set(cell, Some(player)));
    let own = grid.live_cells().filter(|&(_, owner)| owner == player);
    let around = own.flat_map(|(cell, _)| {
        (0..9).filter_map(move |index| {
            view.shape()
                .locate(Point::from(cell).offset(index % 3 - 1, index / 3 - 1))
        })
    });
    let spoilers: BTreeSet<Cell> = around.filter(|&cell| grid.get(cell).is_none()).collect();

    let unspoiled = growth(&grid, player);
    let mut score = 3 * unspoiled;
    for spoiler in spoilers {
        if score <= to_beat {
            break;
        }
        grid.set(spoiler, Some(player.rival()));
        score = score.min(unspoiled + 2 * growth(&grid, player));
        grid.set(spoiler, None);
    }
    score
}

/// Scores how long a player lives and how far they outgrow the rival, with nobody firing.
fn growth(grid: &Grid, player: Player) -> i64 {
    let Some(mut patch) = Patch::new(grid) else { return 0 };
    let stage = |generations: usize| {
        patch.follow(&[Rules::LIFE; 40][..generations], AtExtinction::CarryOn);
        let (own, rival) = (
            patch.population()[player] as i64,
            patch.population()[player.rival()] as i64,
        );
        2 * own - rival - if own == 0 { 1000 } else { 0 }
    };
    [8, 16, 32, 40].map(stage).iter().sum()
}

/// Gives a colony that keeps pace with the rival's spending. Every other one lies near the rival's last move.
fn colony(placement: &Placement, player: Player, random: &mut Random) -> Option<Move> {
    let (grid, left) = (placement.grid(), placement.left());
    let behind = left[player].saturating_sub(left[player.rival()]);
    let largest = Colony::side_for(behind.clamp(40, left[player]))
        .min(grid.size().width)
        .min(grid.size().height);
    let rivals_last = placement
        .moves()
        .rev()
        .filter(|&(mover, _)| mover != player)
        .find_map(|(_, action)| action.centre());
    (0..40).find_map(|attempt| {
        let colony = Colony {
            side: (largest >> (attempt / 10)).max(3),
            seed: random.bits(),
        };
        let centre = match rivals_last {
            Some(at) if random.one_in(2) => {
                let mut aside = || (i64::from(random.below(3)) - 1) * i64::from(2 * colony.side);
                grid.shape().locate(Point::from(at).offset(aside(), aside()))?
            }
            _ => random_cell(grid, random),
        };
        placement
            .check(centre, &colony.stamp(left[player]))
            .is_ok()
            .then_some(Move::Colony(centre, colony))
    })
}

fn random_cell(grid: &Grid, random: &mut Random) -> Cell {
    random.cell_in(grid.size())
}

fn first_dead_cell(grid: &Grid) -> Cell {
    let mut cells = grid
        .shape()
        .rows()
        .flat_map(|y| (0..grid.size().width).map(move |x| Cell { x, y }));
    cells
        .find(|&cell| grid.get(cell).is_none())
        .expect("both players' cells together fit the field")
}
