//! The one match loop: ask the bots, let the presses and drops count, step the engine, and enter all of that in the log.
//!
//! It has no clock. The runner takes one batch at a time, at the players' pace. The commands and the library let it
//! run.

use std::collections::VecDeque;

#[cfg(not(target_family = "wasm"))]
use super::PlayError;
use crate::engine::{Engine, EngineError, LONGEST_BATCH};
#[cfg(not(target_family = "wasm"))]
use crate::game::TURN;
use crate::game::{CellDrop, Checkpoint, Deed, Entry, Game, LogError, MatchLog, Press, Reason, Refusal};
use crate::life::{Generation, Rules};
use crate::opponent::Bot;

/// Whatever keeps a copy of a log as it grows.
pub trait Recording {
    /// Takes note of an entry, which `log` already holds.
    fn note(&mut self, log: &MatchLog, entry: &Entry);
}

/// No copy is kept.
impl Recording for () {
    fn note(&mut self, _: &MatchLog, _: &Entry) {}
}

/// A press or a drop that waits for its generation.
struct Waiting {
    deed: Deed,
    /// Whether somebody wants to hear what becomes of it. A bot does not.
    wants_ruling: bool,
}

/// A press or a drop as it was asked for, and whether it has counted.
pub type Ruling = (Deed, Result<(), Refusal>);

/// A match in play, whose field an engine holds. Nothing but its methods adds to the log.
pub struct Referee<R = ()> {
    game: Game,
    /// The deeds of generations to come, in order.
    waiting: VecDeque<Waiting>,
    rulings: Vec<Ruling>,
    pub recorder: R,
}

/// Gives the furthest that one batch towards `target` may go.
pub fn batch_end(game: &Game, target: Generation) -> Generation {
    let end = target
        .min(game.last_generation())
        .min(game.generation + LONGEST_BATCH as Generation);
    let next_drop = game.drops().within(game.generation + 1..end).first();
    next_drop.map_or(end, |drop| drop.generation)
}

/// Lands the drops of the game's generation, and takes some of the steps that follow. Says how many it took.
pub async fn take_batch(game: &Game, engine: &mut Engine, rules: &[Rules]) -> Result<Generation, EngineError> {
    let drops = game.drops().at(game.generation);
    if !drops.is_empty() && !rules.is_empty() && game.ending().is_none() {
        engine.add_cells(&CellDrop::all_cells(drops, engine.shape())).await?;
    }
    Ok(engine.advance(rules, game.settings().at_extinction()).await? as Generation)
}

#[cfg(not(target_family = "wasm"))]
impl Referee {
    /// Takes up a game whose field the engine holds.
    pub fn on(engine: &Engine, mut game: Game) -> Self {
        game.population = engine.population();
        Self::new(game, ())
    }
}

impl<R: Recording> Referee<R> {
    pub fn new(game: Game, recorder: R) -> Self {
        Self {
            game,
            waiting: VecDeque::new(),
            rulings: Vec::new(),
            recorder,
        }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    /// Gives the recorder together with the log that it copies.
    #[cfg(program)]
    pub fn recorder_and_log(&mut self) -> (&mut R, &MatchLog) {
        (&mut self.recorder, self.game.log())
    }

    /// Notes that the engine holds the field of a generation.
    pub fn move_to(&mut self, generation: Generation, engine: &Engine) {
        self.game.generation = generation;
        self.game.population = engine.population();
    }

    fn apply(&mut self, entry: Entry) -> Result<(), LogError> {
        self.game.apply(entry.clone())?;
        self.recorder.note(self.game.log(), &entry);
        Ok(())
    }

    /// Adds an entry that is sure to fit the log.
    pub fn record(&mut self, entry: Entry) {
        self.apply(entry).expect("the caller checks what it records");
    }

    /// Has a deed count at its generation, or at the present one if that has passed. One that is impossible by then
    /// does nothing.
    pub fn enter(&mut self, deed: impl Into<Deed>) {
        self.schedule(deed.into(), false);
    }

    /// Does the same as [`enter`](Self::enter), and gives a ruling on the deed when its time has come.
    #[cfg(program)]
    pub fn enter_for_ruling(&mut self, deed: impl Into<Deed>) {
        self.schedule(deed.into(), true);
    }

    #[cfg(program)]
    pub fn take_rulings(&mut self) -> Vec<Ruling> {
        std::mem::take(&mut self.rulings)
    }

    /// Gives the presses that wait, in order.
    pub fn coming_presses(&self) -> impl Iterator<Item = Press> + Clone {
        self.waiting.iter().filter_map(|waiting| match waiting.deed {
            Deed::Press(press) => Some(press),
            Deed::Drop(_) => None,
        })
    }

    fn schedule(&mut self, mut deed: Deed, wants_ruling: bool) {
        let asked = wants_ruling.then(|| deed.clone());
        deed.put_off_until(self.game.generation);
        if deed.generation() == self.game.generation || self.game.ending().is_some() {
            let result = self.settle(deed);
            self.rulings.extend(asked.map(|asked| (asked, result)));
        } else {
            let is_earlier = |waiting: &Waiting| waiting.deed.generation() <= deed.generation();
            let place = self.waiting.partition_point(is_earlier);
            self.waiting.insert(place, Waiting { deed, wants_ruling });
        }
    }

    /// Records or refuses a deed whose generation has come, or never will.
    fn settle(&mut self, deed: Deed) -> Result<(), Refusal> {
        if deed.generation() >= self.game.generation && self.game.ending().is_some() {
            return Err(Refusal::NotRunning);
        }
        self.apply(deed.into()).map_err(|error| match error {
            LogError::Press(refusal) | LogError::Drop(refusal) => refusal,
            _ => Refusal::NotRunning,
        })
    }

    fn settle_due_deeds(&mut self) {
        let (now, has_ended) = (self.game.generation, self.game.ending().is_some());
        let is_due = |next: &mut Waiting| next.deed.generation() <= now || has_ended;
        while let Some(Waiting { deed, wants_ruling }) = self.waiting.pop_front_if(is_due) {
            let asked = wants_ruling.then(|| deed.clone());
            let result = self.settle(deed);
            self.rulings.extend(asked.map(|asked| (asked, result)));
        }
    }

    /// Refuses every deed that waits.
    pub fn refuse_waiting_deeds(&mut self) {
        let owed = self.waiting.drain(..).filter(|waiting| waiting.wants_ruling);
        self.rulings
            .extend(owed.map(|waiting| (waiting.deed, Err(Refusal::NotRunning))));
    }

    /// Gives each bot its turn, if that is due. All decide before any acts, so that none has the last word.
    pub async fn consult<B: Bot>(&mut self, bots: &mut [B], engine: &mut Engine) -> Result<(), B::Error> {
        let mut deeds = Vec::new();
        for bot in bots.iter_mut().filter(|bot| bot.next_turn() <= self.game.generation) {
            deeds.extend(bot.take_turn(&self.game, engine).await?);
        }
        deeds.into_iter().for_each(|deed| self.enter(deed));
        Ok(())
    }

    /// Gives the rules up to `end`. They include the presses that wait, so that one batch can span those.
    fn rules_until(&self, end: Generation) -> Vec<Rules> {
        let generations = self.game.generation..end;
        if self.waiting.is_empty() {
            return self.game.presses().schedule(generations);
        }
        let mut presses = self.game.presses().latest();
        for press in self.coming_presses().take_while(|press| press.generation < end) {
            // A refusal is given when its generation comes.
            presses.add(press).ok();
        }
        presses.schedule(generations)
    }

    /// Takes one batch towards `target`, and says how many generations it took. If the engine fails, it has taken none.
    pub async fn step(&mut self, engine: &mut Engine, target: Generation) -> Result<Generation, EngineError> {
        let end = batch_end(&self.game, target);
        let mut coming = self
            .waiting
            .iter()
            .map(|waiting| &waiting.deed)
            .take_while(|deed| deed.generation() < end);
        let next_drop = coming.find(|deed| matches!(deed, Deed::Drop(_)));
        let rules = self.rules_until(next_drop.map_or(end, Deed::generation));
        let taken = take_batch(&self.game, engine, &rules).await?;
        self.move_to(self.game.generation + taken, engine);
        self.settle_due_deeds();
        Ok(taken)
    }

    /// Steps until `target` or the end of the match, and tells `progress` how far it is after each batch.
    /// After [`PlayError::Stopped`], the log and the field are whole up to the generation that it names.
    #[cfg(not(target_family = "wasm"))]
    pub async fn run_to(
        &mut self,
        engine: &mut Engine,
        target: Generation,
        mut progress: impl FnMut(Generation),
    ) -> Result<(), PlayError> {
        while self.game.generation < target && self.game.ending().is_none() {
            self.step(engine, target).await.map_err(|error| match error {
                EngineError::NoRoom(cause) => PlayError::Stopped(cause.at(self.game.generation)),
                error => error.into(),
            })?;
            progress(self.game.generation);
        }
        Ok(())
    }

    /// Lets the bots play until the match ends.
    #[cfg(not(target_family = "wasm"))]
    pub async fn play_out<B: Bot, E>(&mut self, bots: &mut [B], engine: &mut Engine) -> Result<(), E>
    where
        E: From<B::Error> + From<PlayError>,
    {
        while self.game.ending().is_none() {
            if self.game.settings().in_turns && self.game.generation.is_multiple_of(TURN) {
                self.note_position(None);
            }
            self.consult(bots, engine).await?;
            let next_turn = bots.iter().map(Bot::next_turn).min();
            self.run_to(engine, next_turn.unwrap_or(Generation::MAX), drop).await?;
        }
        Ok(())
    }

    /// Records how far the match has got, and its end if it has one. It needs no engine.
    pub fn note_position(&mut self, checksum: Option<u32>) {
        let Game {
            generation, population, ..
        } = self.game;
        let log = self.game.log();
        if log.end().is_some() {
            return;
        }
        if checksum.is_some() || log.checkpoints().last().is_none_or(|last| last.generation < generation) {
            self.record(Entry::Checkpoint(Checkpoint {
                generation,
                population,
                checksum,
            }));
        }
        if let Some(ending) = self.game.ending() {
            self.record(Entry::End(ending.reason));
        }
    }

    /// Records the position with a checksum of the field. If the engine fails, nothing is recorded.
    pub async fn seal(&mut self, engine: &mut Engine) -> Result<(), EngineError> {
        if self.game.log().end().is_none() {
            self.note_position(Some(engine.checksum().await?));
        }
        Ok(())
    }

    /// Ends the match where it stands.
    pub fn stop(&mut self, reason: Reason) {
        self.note_position(None);
        if self.game.log().end().is_none() {
            self.record(Entry::End(reason));
        }
        self.refuse_waiting_deeds();
    }
}
