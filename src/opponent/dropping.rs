//! Where the computer drops its reinforcements.
//!
//! It goes by what a person can see: open land beside the rival. The levels differ in how many places they look at,
//! and the best ones also run the most promising ahead.

use super::forecast::Forecast;
use super::search::first_best;
use super::{Computer, FieldSample, Sight};
use crate::engine::{EngineError, SyncEngine};
use crate::game::{CellDrop, Colony, Level, Move, Seat, Spread, Tool};
use crate::life::land::{BLOCK_SIDE, Survey};
use crate::life::{Cell, Grid, Player, Point, Shape};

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

/// The field, in as much detail as the choice of a place needs.
enum Terrain {
    Cells(Grid),
    Land(Survey),
}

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
            let (land, field) = (Terrain::Land(sight.engine.survey().await?), sight.game.settings().shape);
            places.sort_by_cached_key(|drop| -land.promise(drop, field));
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
        let terrain = if field.size.is_big() {
            Terrain::Land(sight.engine.survey().await?)
        } else if FieldSample::holds_whole(field) {
            Terrain::Cells(
                whole.insert(sight.sample(&mut self.random).await?).patches[0]
                    .0
                    .read()?,
            )
        } else {
            let mut cells = sight.engine.read().await?;
            for (cell, owner) in CellDrop::all_cells(&sight.own_drops, field).owned_cells() {
                cells.set(cell, Some(owner));
            }
            Terrain::Cells(cells)
        };
        drops.sort_by_cached_key(|drop| -terrain.promise(drop, field));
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

impl Terrain {
    /// Scores a drop by the rule of thumb.
    fn promise(&self, drop: &CellDrop, field: Shape) -> i64 {
        let (centre, radius) = disc_of(drop);
        match self {
            Self::Cells(cells) => promise_among_cells(cells, centre, radius, drop.player),
            Self::Land(survey) => promise_on_land(survey, field, centre, radius, drop.player),
        }
    }
}

/// Scores a place by the room that it has, and by whose cells lie just beyond that.
fn promise_among_cells(cells: &Grid, centre: Cell, radius: u32, player: Player) -> i64 {
    const ROOM: u32 = 3;
    const NEIGHBOURHOOD: u32 = 9;
    let [close, around] = [ROOM, NEIGHBOURHOOD].map(|margin| cells.population_around(centre, radius + margin));
    around[player.rival()] as i64 - around[player] as i64 - 4 * close.total() as i64
}

/// Scores a disc by its blocks: open land is best, and the rival's is far better than one's own.
fn promise_on_land(survey: &Survey, field: Shape, centre: Cell, radius: u32, player: Player) -> i64 {
    /// The disc is tried at this many steps from its centre to its rim.
    const STEPS: i64 = 8;
    let reach = i64::from(radius.max(BLOCK_SIDE));
    let steps = (-STEPS..=STEPS).flat_map(|y| (-STEPS..=STEPS).map(move |x| (x, y)));
    let in_disc = steps.filter(|(x, y)| x * x + y * y <= STEPS * STEPS);
    let spots =
        in_disc.filter_map(|(x, y)| field.locate(Point::from(centre).offset(x * reach / STEPS, y * reach / STEPS)));
    let worth = |spot| match survey.block_at(spot) {
        block if block.is_held_by(player) => 0,
        block if block.is_contested() => 1,
        block if block.is_held_by(player.rival()) => 4,
        _ => 5,
    };
    spots.map(worth).sum()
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
