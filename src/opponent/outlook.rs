//! What each of a player's choices would do to the field, as pictures for a person to compare.

use std::ops::Range;

use super::arrivals::Arrivals;
use super::sample::{middle_cell, read_band};
use super::{Advice, FieldSample};
use crate::engine::cpu::Patch;
use crate::engine::{Engine, EngineError, SyncEngine};
use crate::game::{CellDrop, Choice, Game};
use crate::life::{Cell, Generation, Grid, PerPlayer, Player, Point, Random, Shape, Size};

/// The largest part of a field that an outlook shows.
const LARGEST_PART: Size = Size::new(48, 32);

/// The future under one choice, if the rival fires nothing new.
#[derive(Clone, Debug, PartialEq)]
pub struct Prospect {
    pub choice: Choice,
    /// The part of the field that is shown, exactly as it would be.
    pub field: Grid,
    /// The live cells of the whole field. On a large one they are an estimate.
    pub cells: PerPlayer<u64>,
    /// How much better or worse this choice leaves the player's lead than a pass would.
    pub advice: Advice,
}

/// What each of a player's choices would do, from one generation on.
#[derive(Clone, Debug, PartialEq)]
pub struct Outlook {
    pub player: Player,
    /// The generations from the choice to the pictures.
    pub span: Range<Generation>,
    /// Where the part that is shown starts in the field.
    pub corner: Cell,
    /// That part as it is now.
    pub now: Grid,
    prospects: Vec<Prospect>,
}

/// The part of a field that is shown, inside as much of its surroundings as can reach it in time.
struct Excerpt {
    padded: Patch,
    /// The drops that will land on `padded`.
    arrivals: Arrivals,
    /// Where the part starts in the field, and where in `padded`.
    corner: Cell,
    inset: Point,
    size: Size,
}

impl Outlook {
    /// Works out a player's outlook. Of a large field it shows the part around a front or, with none, around some of
    /// the player's cells. `intended` are drops of this generation that the log does not hold yet, and the part
    /// lies around the last of them.
    pub async fn take(
        game: &Game,
        engine: &mut Engine,
        player: Player,
        front: Option<Cell>,
        intended: &[CellDrop],
    ) -> Result<Self, EngineError> {
        let horizon = Advice::horizon(game.settings());
        let now = game.generation;
        let drops = [intended, game.drops().within(now..now + horizon)].concat();
        if FieldSample::holds_whole(engine.shape()) {
            let field = Patch::new(&engine.read().await?).expect("it is small");
            return Ok(Self::of_small_field(game, field, player, horizon, &drops));
        }
        let last_drop = intended.iter().rfind(|drop| drop.player == player);
        let centre = match last_drop.and_then(|drop| drop.action().centre()).or(front) {
            Some(centre) => centre,
            None => middle_cell(engine, player).await?.unwrap_or_default(),
        };
        let excerpt = Excerpt::read(
            engine,
            centre,
            horizon as u32,
            Arrivals::of(&drops, now, engine.shape()),
        )
        .await?;
        // The same samples each time, so that the numbers do not jump about.
        let sample = FieldSample::take(engine, &mut Random::new(0)).await?;
        let mut outlook = Self::new(game, &excerpt, &sample, player, horizon);
        // The samples leave the drops out, so each counts for what it has cost.
        for prospect in &mut outlook.prospects {
            drops.iter().for_each(|drop| prospect.cells[drop.player] += drop.cost());
        }
        Ok(outlook)
    }

    pub fn of_small_field(game: &Game, field: Patch, player: Player, horizon: Generation, drops: &[CellDrop]) -> Self {
        let excerpt = Excerpt {
            corner: Cell::default(),
            inset: Cell::default().into(),
            size: field.shape().size,
            padded: field.clone(),
            arrivals: Arrivals::of(drops, game.generation, field.shape()),
        };
        let sample = FieldSample::of_whole(field).expecting(drops, game.generation);
        Self::new(game, &excerpt, &sample, player, horizon)
    }

    fn new(game: &Game, excerpt: &Excerpt, sample: &FieldSample, player: Player, horizon: Generation) -> Self {
        let settings = game.settings();
        let span = game.generation..game.last_generation().min(game.generation + horizon);
        let schedule_of = |choice| game.presses().schedule_choosing(player, choice, span.clone());
        let waited = sample.cells_after(&schedule_of(Choice::Pass).unwrap_or_default(), settings);
        let prospect_of = |choice| {
            let schedule = schedule_of(choice)?;
            let mut later = excerpt.padded.clone();
            excerpt
                .arrivals
                .follow(&mut later, &schedule, sample.at_extinction(settings));
            let cells = sample.cells_after(&schedule, settings);
            Some(Prospect {
                choice,
                field: excerpt.part_of(later),
                cells: PerPlayer::from_fn(|colour| cells[colour].round() as u64),
                advice: Advice::compare(player, cells, waited),
            })
        };
        Self {
            player,
            corner: excerpt.corner,
            now: excerpt.part_of(excerpt.padded.clone()),
            prospects: Choice::all(&settings.power_ups).filter_map(prospect_of).collect(),
            span,
        }
    }

    /// Gives the future under a choice, or `None` if the choice is not possible.
    pub fn prospect(&self, choice: Choice) -> Option<&Prospect> {
        self.prospects.iter().find(|prospect| prospect.choice == choice)
    }
}

impl Excerpt {
    /// Reads the part around a cell, with a margin. Nothing travels faster than a cell a generation, so a cell of
    /// margin for each generation is enough.
    async fn read(engine: &mut Engine, centre: Cell, margin: u32, arrivals: Arrivals) -> Result<Self, EngineError> {
        let field = engine.shape();
        let size = LARGEST_PART
            .min(field.size)
            .min(Size::square(Patch::LARGEST.width - 2 * margin));
        let start = |middle: u32, side: u32, whole: u32| middle.saturating_sub(side / 2).min(whole - side);
        let corner = Cell {
            x: start(centre.x, size.width, field.size.width),
            y: start(centre.y, size.height, field.size.height),
        };
        // The margins stop at a wall, so that the patch has it in the same place.
        let margins = |before: u32, after: u32| {
            [before, after].map(|room| if field.edges.wraps() { margin } else { margin.min(room) })
        };
        let [west, east] = margins(corner.x, field.size.width - corner.x - size.width);
        let [north, south] = margins(corner.y, field.size.height - corner.y - size.height);
        let padded = Size::new(west + size.width + east, north + size.height + south);

        let origin = Point::from(corner).offset(-i64::from(west), -i64::from(north));
        let band = read_band(engine, origin.y, padded.height).await?;
        let cells = band.crop(Point { y: 0, ..origin }, Shape::plane(padded));
        Ok(Self {
            padded: Patch::new(&cells).expect("it is small"),
            arrivals: arrivals.cropped(origin, cells.shape()),
            corner,
            inset: Cell { x: west, y: north }.into(),
            size,
        })
    }

    fn part_of(&self, mut padded: Patch) -> Grid {
        padded
            .read()
            .expect("it is in memory")
            .crop(self.inset, Shape::plane(self.size))
    }
}
