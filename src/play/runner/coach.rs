//! Keeping the coach's lanes filled, a little at a time, between steps.

use std::collections::VecDeque;

use super::state::MatchState;
use crate::engine::{Engine, EngineError};
use crate::game::Speed;
use crate::life::{Generation, PerPlayer, Player, Random};
use crate::opponent::{FieldSample, LaneStep, Lookahead, Tempo};

/// The number of seconds that the lanes look ahead.
const SECONDS: Generation = 3;
/// The most generations in a lane. At higher speeds nobody could hit one, and a lane has no room for more.
const MOST_GENERATIONS: Generation = 180;
/// The steps of a lane in one piece of work, which then takes under a millisecond.
const WHOLE_SLICE: usize = 24;
const SAMPLED_SLICE: usize = 2;

/// Gives the number of generations that a lane shows.
pub fn lane_length(speed: Speed) -> Generation {
    speed.rate().map_or(MOST_GENERATIONS, |rate| {
        (SECONDS * Generation::from(rate)).min(MOST_GENERATIONS)
    })
}

/// The lanes that show a coached player what each press would gain.
#[derive(Default)]
pub struct Coach {
    pub coached: PerPlayer<bool>,
    /// The lanes' steps, from the present generation on.
    steps: VecDeque<PerPlayer<LaneStep>>,
    /// The look ahead, with the number of presses and drops that it knows of.
    lookahead: Option<(Lookahead, usize)>,
}

impl Coach {
    pub fn set_coached(&mut self, coached: PerPlayer<bool>) {
        *self = Self {
            coached,
            ..Self::default()
        };
    }

    pub fn lanes(&self, state: &MatchState, player: Player) -> Vec<LaneStep> {
        let game = state.game();
        match self.wanted(state)[player].then(|| Tempo::of(game, player)).flatten() {
            Some(tempo) => {
                let end = game
                    .last_generation()
                    .min(game.generation + lane_length(state.pacer.speed()) + 1);
                (game.generation..end)
                    .map(|generation| tempo.lane_step(generation))
                    .collect()
            }
            None => self.steps.iter().map(|steps| steps[player]).collect(),
        }
    }

    fn wanted(&self, state: &MatchState) -> PerPlayer<bool> {
        // In turns the coach puts numbers on the cards instead.
        let has_lanes = !state.game().settings().in_turns;
        PerPlayer::from_fn(|player| has_lanes && self.coached[player] && state.is_person(player))
    }

    /// Does one short piece of work, and says whether there is more.
    pub async fn work(&mut self, state: &MatchState, engine: &mut Engine) -> Result<bool, EngineError> {
        let game = state.game();
        let wanted = self.wanted(state);
        // A lane that goes by the rhythm needs no work ahead.
        if Player::BOTH
            .into_iter()
            .all(|player| !wanted[player] || Tempo::of(game, player).is_some())
        {
            self.steps.clear();
            return Ok(false);
        }
        self.steps.retain(|steps| steps.red.generation >= game.generation);
        let deeds = game.log().deeds();
        let lookahead = match &mut self.lookahead {
            Some((lookahead, known)) if *known == deeds && !self.steps.is_empty() => lookahead,
            outdated => {
                // The same samples each time, so that the numbers do not jump about.
                let sample = FieldSample::take(engine, &mut Random::new(0)).await?;
                self.steps.clear();
                &mut outdated.insert((Lookahead::new(game, sample), deeds)).0
            }
        };
        let end = game.generation + lane_length(state.pacer.speed());
        let has_more = |lookahead: &Lookahead| lookahead.next_generation().is_some_and(|next| next <= end);
        let slice = if FieldSample::holds_whole(game.settings().shape) {
            WHOLE_SLICE
        } else {
            SAMPLED_SLICE
        };
        for _ in 0..slice {
            if has_more(lookahead) {
                self.steps.push_back(lookahead.step(wanted));
            }
        }
        Ok(has_more(lookahead))
    }
}
