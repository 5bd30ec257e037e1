//! The rules of the game, one cell at a time. Every fast path is tested against this.

use super::{Cell, Grid, PerPlayer, Player, Point, Rules};

/// What becomes of a cell with these live neighbours.
pub fn next_state(cell: Option<Player>, neighbours: PerPlayer<u8>, rules: Rules) -> Option<Player> {
    if let Some(owner) = cell {
        return rules[owner].survival.contains(neighbours[owner]).then_some(owner);
    }
    let majority = Player::BOTH
        .into_iter()
        .find(|&player| neighbours[player] > neighbours[player.rival()])?;
    rules[majority]
        .birth
        .contains(neighbours.red + neighbours.blue)
        .then_some(majority)
}

/// What becomes of one cell of a field.
#[cfg(program)]
pub fn next_cell(grid: &Grid, cell: Cell, rules: Rules) -> Option<Player> {
    let [above, level, below] = [-1, 0, 1].map(|dy| grid.word_at(Point::from(cell).offset(-1, dy)));
    let neighbours = PerPlayer::from_fn(|player| {
        let count = |word: super::Word, columns: u64| (word.bits(player) & columns).count_ones() as u8;
        count(above, 0b111) + count(level, 0b101) + count(below, 0b111)
    });
    next_state(grid.get(cell), neighbours, rules)
}

/// Writes the generation after `grid` into `next`, which has the same shape.
pub fn step(grid: &Grid, rules: Rules, next: &mut Grid) {
    let shape = grid.shape();
    let width = shape.size.width;
    // A row with the cell beyond each of its ends.
    let unpack = |y: i64| -> Vec<Option<Player>> {
        (-1..=width.into())
            .map(|x| grid.get(shape.locate(Point { x, y })?))
            .collect()
    };
    next.words_mut().fill(Default::default());
    let (mut above, mut level) = (unpack(-1), unpack(0));
    for y in shape.rows() {
        let below = unpack(i64::from(y) + 1);
        for x in 0..width as usize {
            let around = [
                above[x],
                above[x + 1],
                above[x + 2],
                level[x],
                level[x + 2],
                below[x],
                below[x + 1],
                below[x + 2],
            ];
            let neighbours =
                PerPlayer::from_fn(|player| around.iter().map(|&cell| u8::from(cell == Some(player))).sum());
            if let Some(owner) = next_state(level[x + 1], neighbours, rules) {
                next.set(Cell { x: x as u32, y }, Some(owner));
            }
        }
        (above, level) = (level, below);
    }
}

/// A small field after a whole schedule.
pub fn after(grid: &Grid, schedule: &[Rules]) -> Grid {
    schedule
        .iter()
        .fold(grid.clone(), |grid, &rules| next_grid(&grid, rules))
}

/// The generation after a small field.
pub fn next_grid(grid: &Grid, rules: Rules) -> Grid {
    let mut next = Grid::new(grid.shape());
    step(grid, rules, &mut next);
    next
}
