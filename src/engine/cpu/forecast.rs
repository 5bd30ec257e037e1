//! Guessing from a few samples how much of a field would be awake, if it were kept in tiles.

use super::blocked::BlockedEngine;
use super::occupancy::Rect;
use super::pace::Pace;
use super::patch::Patch;
use super::tiles::{self, SIDE};
use crate::engine::{AtExtinction, SyncEngine};
use crate::life::{Point, Random, Rules, Shape, WORD_CELLS};

const SAMPLES: u64 = 96;
/// Tiles are tried only if they promise to take less than this many hundredths of the time, since trying costs time.
const PROMISE_PER_CENT: u64 = 70;

/// Says whether tiles would be clearly faster. `steady_rules` is `None` while the rules keep changing, which wakes
/// every live cell.
pub fn tiles_would_pay(blocks: &BlockedEngine, pace: Pace, steady_rules: Option<Rules>) -> bool {
    let cells: u64 = blocks.occupied().map(Rect::cells).sum();
    let affordable = pace.cost_in_blocks(blocks.cells_to_step()) / 100 * PROMISE_PER_CENT;
    // The seed changes with the field, so that one unlucky choice of samples is not made for ever.
    let mut random = Random::new(blocks.population().total());
    let (mut rects, mut passed) = (blocks.occupied().peekable(), 0);
    let (mut live, mut awake) = (0, 0);
    for sample in 0..SAMPLES {
        // Each rectangle gets samples in proportion to its area.
        let target = cells * sample / SAMPLES;
        while let Some(rect) = rects.next_if(|rect| passed + rect.cells() <= target) {
            passed += rect.cells();
        }
        let Some(rect) = rects.peek() else { break };
        let corner = Point {
            x: i64::from(rect.words.start * WORD_CELLS + random.below(rect.words.len() as u32 * WORD_CELLS))
                - i64::from(SIDE),
            y: i64::from(rect.rows.start + random.below(rect.rows.len() as u32)) - i64::from(SIDE),
        };
        let around = blocks.grid().crop(corner, Shape::plane(Patch::LARGEST));
        if around.population().total() == 0 {
            continue;
        }
        live += 1;
        let start = Patch::new(&around).expect("it is as large as a patch");
        awake += u64::from(steady_rules.is_none_or(|rules| {
            let mut later = start.clone();
            later.follow(&[rules; 2], AtExtinction::CarryOn);
            later.differs_inside(&start, (Patch::LARGEST.width - SIDE) / 2 - tiles::DEPTH as u32)
        }));
        if pace.cost_in_tiles(cells * awake / SAMPLES, cells * live / SAMPLES) > affordable {
            return false;
        }
    }
    cells / tiles::CELLS * live / SAMPLES <= tiles::MOST_TILES as u64 / 2
}
