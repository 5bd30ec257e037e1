//! Where the computer drops its reinforcements.
//!
//! It goes by what a person can see: open land beside the rival. The levels differ in how many places they look at,
//! and the best ones also run the most promising ahead.

use super::forecast::Forecast;
use super::search::first_best;
use super::{Computer, FieldSample, Sight};
use crate::engine::{EngineError, SyncEngine};
use crate::game::{CellDrop, Colony, Level, Move, Seat, Spread, Tool};
use crate::life::land::{BLOCK_SIDE, Block};
use crate::life::{Cell, Grid, Player, Point, Shape, Size};

/// The most drops in one decision. Whatever is left waits for the next.
const MOST_DROPS: usize = 8;

/// How well a level chooses a place.
#[derive(Clone, Copy)]
struct DropSkill {
    /// How many places it looks at.
    looks: usize,
    /// How many of the best it runs ahead, where it sees the whole field.
    forecasts: usize,
    /// Into how many smaller sowings it splits its savings on a big field. Those miss more of its own land.
    sowings: usize,
}

const LEVELS: [(usize, usize, usize); Level::COUNT] = [
    (1, 1, 1),
    (1, 1, 1),
    (2, 1, 1),
    (4, 1, 1),
    (8, 1, 2),
    (12, 1, 2),
    (24, 2, 4),
    (32, 4, MOST_DROPS),
    (48, 8, MOST_DROPS),
    (96, 24, MOST_DROPS),
];

impl DropSkill {
    /// Gives the skill of a seat, or `None` for one that never drops.
    fn of(seat: Seat) -> Option<Self> {
        let (looks, forecasts, sowings) = match seat.level() {
            Some(level) => LEVELS[level.index()],
            None if seat == Seat::Random => (1, 1, 1),
            None => return None,
        };
        Some(Self {
            looks,
            forecasts,
            sowings,
        })
    }
}

/// The largest field that is read whole to find a place. Up to it, a block is too coarse a measure.
const LARGEST_READ: Size = Size::square(1024);

impl Computer {
    /// Spends what it has saved.
    pub(super) async fn drop_savings(&mut self, sight: &mut Sight<'_>) -> Result<(), EngineError> {
        let Some(skill) = DropSkill::of(self.seat) else {
            return Ok(());
        };
        if Tool::for_drops(sight.game.settings()) == Tool::Sow {
            return self.sow_savings(sight, skill).await;
        }
        for _ in 0..MOST_DROPS {
            let places = self.possible_drops(sight, skill.looks, 1);
            let Some(drop) = self.best_of(places, skill, sight).await? else {
                break;
            };
            sight.own_drops.push(drop);
        }
        Ok(())
    }

    /// Sows the most promising places that lie apart.
    async fn sow_savings(&mut self, sight: &mut Sight<'_>, skill: DropSkill) -> Result<(), EngineError> {
        let mut places = self.possible_drops(sight, skill.looks * skill.sowings, skill.sowings);
        if places.len() > 1 {
            let (field, player) = (sight.game.settings().shape, self.player);
            if field.size.area() <= LARGEST_READ.area() {
                let cells = sight.engine.read().await?;
                places.sort_by_cached_key(|drop| {
                    -promise_of_disc(drop, field, |spot| worth_among_cells(&cells, spot, player))
                });
            } else {
                let land = sight.engine.survey().await?;
                places.sort_by_cached_key(|drop| {
                    -promise_of_disc(drop, field, |spot| worth_of_block(land.block_at(spot), player))
                });
            }
        }
        let mut chosen: Vec<CellDrop> = Vec::new();
        for drop in places {
            if chosen.len() < skill.sowings && chosen.iter().all(|other| lie_apart(other, &drop)) {
                chosen.push(drop);
            }
        }
        sight.own_drops.extend(chosen);
        Ok(())
    }

    /// Gives the usual drop at some random places, or at none if it cannot pay for that. A sowing is one of `parts`
    /// equal ones, which are as dense as the whole.
    fn possible_drops(&mut self, sight: &Sight<'_>, count: usize, parts: usize) -> Vec<CellDrop> {
        /// How many places it tries for each one that it wants, since some cross a wall.
        const TRIES: usize = 8;
        let (settings, now, drops) = (sight.game.settings(), sight.game.generation, sight.drops());
        let saved = drops.saved(self.player, now);
        let tool = Tool::for_drops(settings);
        let least = match &tool {
            Tool::Cell => 1,
            Tool::Stamp(stamp) => stamp.cost(),
            Tool::Colony | Tool::Sow => settings.income().div_ceil(2),
        };
        if saved < least.max(1) {
            return Vec::new();
        }
        let side = Colony::side_for(saved)
            .min(settings.shape.size.width)
            .min(settings.shape.size.height);
        let colony = Colony {
            side,
            seed: self.random.bits(),
        };
        let places = (0..TRIES * count).map(|_| self.random.cell_in(settings.shape.size));
        let drop_at = |centre| {
            let mut action = tool.drop_at(centre, saved, colony, Spread::Wide, settings);
            if let Move::Sow(_, sowing) = &mut action {
                sowing.cells /= parts as u64;
                sowing.diameter = (u64::from(sowing.diameter).pow(2) / parts as u64).isqrt().max(1) as u32;
            }
            CellDrop::new(now, self.player, action)
        };
        places
            .map(drop_at)
            .filter(|drop| drops.check(drop).is_ok())
            .take(count)
            .collect()
    }

    async fn best_of(
        &mut self,
        mut drops: Vec<CellDrop>,
        skill: DropSkill,
        sight: &mut Sight<'_>,
    ) -> Result<Option<CellDrop>, EngineError> {
        if drops.len() <= 1 {
            return Ok(drops.pop());
        }
        let field = sight.game.settings().shape;
        let mut whole = None;
        let cells = if FieldSample::holds_whole(field) {
            whole.insert(sight.sample(&mut self.random).await?).patches[0]
                .0
                .read()?
        } else if field.size.area() <= LARGEST_READ.area() {
            let mut cells = sight.engine.read().await?;
            for (cell, owner) in CellDrop::all_cells(&sight.own_drops, field).owned_cells() {
                cells.set(cell, Some(owner));
            }
            cells
        } else {
            let land = sight.engine.survey().await?;
            let worth = |spot| worth_of_block(land.block_at(spot), self.player);
            return Ok(drops.into_iter().max_by_key(|drop| promise_of_disc(drop, field, worth)));
        };
        drops.sort_by_cached_key(|drop| -promise_among_cells(&cells, drop));
        drops.truncate(if whole.is_some() { skill.forecasts } else { 1 });
        Ok(match whole.filter(|_| drops.len() > 1) {
            Some(sample) => first_best(
                drops
                    .into_iter()
                    .map(|drop| (foreseen_worth(&drop, &sample, sight), drop)),
            ),
            None => drops.pop(),
        })
    }
}

/// Gives the centre and the radius of what a drop covers.
fn disc_of(drop: &CellDrop) -> (Cell, u32) {
    let radius = match drop.action() {
        Move::Sow(_, sowing) => sowing.diameter / 2,
        Move::Colony(_, colony) => colony.side / 2,
        _ => 1,
    };
    (drop.action().centre().unwrap_or_default(), radius)
}

/// Whether two drops of one size overlap by little or nothing.
fn lie_apart(one: &CellDrop, other: &CellDrop) -> bool {
    let ((one, radius), (other, _)) = (disc_of(one), disc_of(other));
    one.x.abs_diff(other.x).max(one.y.abs_diff(other.y)) >= radius + radius / 2
}

/// Scores a small drop by the room that it has, and by whose cells lie just beyond that.
fn promise_among_cells(cells: &Grid, drop: &CellDrop) -> i64 {
    const ROOM: u32 = 3;
    const NEIGHBOURHOOD: u32 = 9;
    let ((centre, radius), player) = (disc_of(drop), drop.player);
    let [close, around] = [ROOM, NEIGHBOURHOOD].map(|margin| cells.population_around(centre, radius + margin));
    around[player.rival()] as i64 - around[player] as i64 - 4 * close.total() as i64
}

/// Adds up the worth of spots all over what a drop covers.
fn promise_of_disc(drop: &CellDrop, field: Shape, worth: impl Fn(Cell) -> i64) -> i64 {
    /// The disc is tried at this many steps from its centre to its rim.
    const STEPS: i64 = 4;
    let (centre, radius) = disc_of(drop);
    let reach = i64::from(radius.max(BLOCK_SIDE));
    let steps = (-STEPS..=STEPS).flat_map(|y| (-STEPS..=STEPS).map(move |x| (x, y)));
    let in_disc = steps.filter(|(x, y)| x * x + y * y <= STEPS * (STEPS + 1));
    let spots =
        in_disc.filter_map(|(x, y)| field.locate(Point::from(centre).offset(x * reach / STEPS, y * reach / STEPS)));
    spots.map(worth).sum()
}

/// Scores a spot of a sowing: open land is best, and the rival's is far better than one's own.
fn worth_of_block(block: Block, player: Player) -> i64 {
    match block {
        _ if block.is_held_by(player) => 0,
        _ if block.is_contested() => 1,
        _ if block.is_held_by(player.rival()) => 4,
        _ => 5,
    }
}

/// Scores a spot in the same way, by the cells close to it.
fn worth_among_cells(cells: &Grid, spot: Cell, player: Player) -> i64 {
    const CLOSE: u32 = 4;
    let close = cells.population_around(spot, CLOSE);
    match (close[player], close[player.rival()]) {
        (1.., _) => 0,
        (0, 1..) => 4,
        (0, 0) => 5,
    }
}

/// Gives the player's share of the cells some time after a drop, over what either might fire next.
fn foreseen_worth(drop: &CellDrop, sample: &FieldSample, sight: &Sight<'_>) -> f64 {
    const HORIZONS: [usize; 3] = [12, 24, 36];
    let mut sample = sample.clone().expecting(std::slice::from_ref(drop), drop.generation);
    sample.land();
    let forecast = Forecast::new(sight.game, &sample, drop.player);
    let horizons = HORIZONS.map(|horizon| horizon.min(forecast.time_left()));
    let replies = forecast.next_moves(drop.player.rival());
    let worth = |own: &Vec<_>| -> f64 {
        let shares = replies.iter().flat_map(|reply| forecast.shares(own, reply, horizons));
        shares.sum()
    };
    forecast.next_moves(drop.player).iter().map(worth).fold(0.0, f64::max)
}
