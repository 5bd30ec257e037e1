//! A match as a picture or an animation, to show to others.

use std::io;
use std::ops::Range;
use std::path::Path;

use super::export::save;
use crate::engine::{Engine, EngineError, cpu};
use crate::formats::animation::{Animation, MOST_CARDS};
use crate::formats::card::{Caption, MatchCard, Subject};
use crate::game::{Game, MatchLog, Outcome, Reason};
use crate::life::land::Mapmaker;
use crate::life::{Extent, Generation, Grid, PerPlayer, Player, Shape, Size};
use crate::platform::Storage;
use crate::play::Playback;

/// A function that is told each generation that is reached. An error stops the work.
pub type ReportGeneration<'a> = &'a dyn Fn(Generation) -> io::Result<()>;

fn result_of(game: &Game) -> Option<(String, Option<Player>)> {
    if !game.log().has_begun() {
        return None;
    }
    let ending = game.ending()?;
    Some(match (ending.outcome, ending.reason) {
        _ if game.settings().is_open_ended => ("Stopped".into(), None),
        (None, _) => ("Unconfirmed".into(), None),
        (Some(Outcome::Draw), _) => ("A draw".into(), None),
        (Some(Outcome::Win(winner)), reason) => {
            let why = match reason {
                Reason::Extinction => format!(": {} died out", winner.rival()),
                Reason::Resignation(loser) => format!(": {loser} resigned"),
                _ => " with more cells".into(),
            };
            (format!("{winner} wins{why}"), Some(winner))
        }
    })
}

/// Makes a card's caption. It names what is active, or else what was fired since the last card.
fn caption(game: &Game, since: Range<Generation>) -> Caption {
    let (settings, presses) = (game.settings(), game.presses());
    let fired = |player| {
        let skipped = presses
            .within(since.clone())
            .iter()
            .rfind(|press| press.player == player);
        let slot = presses
            .active(player, game.generation)
            .or(skipped.map(|press| press.slot))?;
        Some(settings.power_ups[slot].name.clone())
    };
    let time = settings.moment(game.generation);
    Caption {
        population: game.population,
        time,
        fired: PerPlayer::from_fn(fired),
        result: result_of(game),
    }
}

/// Makes the cards of one match.
struct Photographer {
    mapmaker: Mapmaker,
    /// The generations from one card to the next.
    stride: Generation,
}

impl Photographer {
    fn new(stride: Generation) -> Self {
        let mapmaker = Mapmaker::default();
        Self { mapmaker, stride }
    }

    async fn shoot(&mut self, game: &Game, engine: &mut Engine) -> Result<MatchCard, EngineError> {
        let size = engine.shape().size;
        let caption = caption(game, (game.generation + 1).saturating_sub(self.stride)..game.generation);
        if !MatchCard::shows_land(size) {
            return Ok(MatchCard::draw(size, &Subject::Cells(&engine.read().await?), &caption));
        }
        let map = self.mapmaker.draw(
            &engine.survey().await?,
            game.generation,
            (2 * self.stride).try_into().unwrap_or(u32::MAX),
        );
        Ok(MatchCard::draw(size, &Subject::Land(&map), &caption))
    }
}

/// Saves one generation of a match as a PNG, given that generation's field.
pub async fn save_picture(
    storage: &dyn Storage,
    log: MatchLog,
    generation: Generation,
    field: &Grid,
    path: &Path,
) -> io::Result<()> {
    let mut game = Game::new(log);
    game.generation = generation;
    game.population = field.population();
    let mut photographer = Photographer::new(1);
    let mut engine = cpu::start_with(field).map_err(io::Error::other)?.into();
    let card = photographer.shoot(&game, &mut engine).await.map_err(io::Error::other)?;
    save(storage, path, |out| card.write_png(out))
}

/// Gives the generations from one card to the next. It is odd, or blinkers would be caught in one phase and stand
/// still.
fn stride_for(last: Generation) -> Generation {
    last.div_ceil(MOST_CARDS - 1) | 1
}

/// The part of the plane that an animation of a field with no edges shows.
#[derive(Clone, Copy)]
struct Viewfinder(Shape);

impl Viewfinder {
    const MARGINS: Size = Size::square(4);

    /// Gives one that holds the cells of every card. Where no field could, it holds the widest and the tallest.
    fn around(seen: &[Extent]) -> Self {
        let largest = Size::square(Size::LONGEST_SIDE);
        let nothing = Shape::endless(Size::square(1)).extent();
        let mut all = seen.iter().copied().reduce(Extent::union).unwrap_or(nothing);
        if !all.size.fits_in(largest) {
            let longest = |side: fn(&Extent) -> u32| seen.iter().map(side).max().unwrap_or(1);
            all.size = Size::new(longest(|cells| cells.size.width), longest(|cells| cells.size.height));
        }
        Self(Shape::endless_with_margins(all, Self::MARGINS, Size::square(0)))
    }

    /// Gives an engine that holds the cells in this frame, which follows them if they have left it.
    async fn copy(self, engine: &mut Engine) -> Result<Engine, EngineError> {
        let cells = engine.read_sparse().await?;
        let outside = cells.extent().filter(|&live| !self.0.extent().contains(live));
        let shape = outside.map_or(self.0, |live| {
            Shape::endless_with_margins(live, Self::MARGINS, self.0.size)
        });
        let mut copy = Engine::from(cpu::start(shape)?);
        copy.load_sparse(&cells.reframed(shape)).await?;
        Ok(copy)
    }
}

async fn play_to(
    playback: &mut Playback,
    engine: &mut Engine,
    generation: Generation,
    progress: ReportGeneration<'_>,
) -> io::Result<()> {
    while !playback.is_at(generation) {
        playback.work(engine, generation).await.map_err(io::Error::other)?;
        progress(playback.game().generation)?;
        futures_lite::future::yield_now().await;
    }
    Ok(())
}

/// Saves a match from its start to `last` as a GIF. A long one skips generations.
pub async fn save_animation(
    storage: &dyn Storage,
    playback: &mut Playback,
    engine: &mut Engine,
    last: Generation,
    path: &Path,
    progress: ReportGeneration<'_>,
) -> io::Result<()> {
    let stride = stride_for(last);
    let steps = last.div_ceil(stride);
    let mut photographer = Photographer::new(stride);
    let mut viewfinder = None;
    if playback.game().settings().shape.is_endless() {
        let mut seen = Vec::new();
        for step in 0..=steps {
            play_to(playback, engine, last.min(step * stride), progress).await?;
            seen.extend(engine.read_sparse().await.map_err(io::Error::other)?.extent());
        }
        playback.rewind().map_err(io::Error::other)?;
        viewfinder = Some(Viewfinder::around(&seen));
    }
    let mut card_at = async |generation| {
        play_to(playback, engine, generation, progress).await?;
        let card = match viewfinder {
            Some(viewfinder) => {
                async {
                    photographer
                        .shoot(playback.game(), &mut viewfinder.copy(engine).await?)
                        .await
                }
                .await
            }
            None => photographer.shoot(playback.game(), engine).await,
        };
        card.map_err(io::Error::other)
    };
    // It is at most 8 MB, so it is kept in memory until it is whole.
    let mut bytes = Vec::new();
    let mut animation = Animation::start(card_at(0).await?, steps + 1, &mut bytes)?;
    for step in 1..=steps {
        animation.add(card_at(last.min(step * stride)).await?)?;
    }
    animation.finish()?;
    save(storage, path, |out| out.write_all(&bytes))
}

#[test]
fn an_animation_shows_both_phases_of_a_blinker_and_keeps_to_its_length() {
    for last in (0..2000).chain([1_000_000]) {
        let stride = stride_for(last);
        assert!(
            stride % 2 == 1 && last.div_ceil(stride) < MOST_CARDS,
            "{stride} for {last}"
        );
    }
    assert_eq!([179, 180].map(stride_for), [1, 3]);
}
