//! What a runner shows of itself: its view, and how far it has got.

use super::{
    Highlight, LongWork, PastTurn, Phase, Recorder, Reinforcements, Runner, Saving, Stage, TurningPoint, View,
};
use crate::game::{Ending, Game, Placement, Slot};
use crate::life::{Generation, PerPlayer, Player};

const MOST_MARKED_PRESSES: usize = 300;

/// Gives a value for each player and each of the match's power-ups.
fn per_slot<T>(game: &Game, value: impl Fn(Player, Slot) -> T) -> PerPlayer<Vec<T>> {
    let power_ups = &game.settings().power_ups;
    PerPlayer::from_fn(|player| power_ups.slots().map(|slot| value(player, slot)).collect())
}

impl Runner {
    /// Whether it has set the match up, and finished every move.
    pub fn is_at_rest(&self) -> bool {
        match &self.stage {
            Stage::Unopened | Stage::Preparing(_) | Stage::Resuming(_) => false,
            Stage::Placing(placing) => !placing.is_busy() && placing.is_shown(),
            Stage::Playing(_) | Stage::Reviewing(_) => true,
        }
    }

    /// Gives the placement, while cells are being placed.
    pub fn placement(&self) -> Option<&Placement> {
        if let Stage::Placing(placing) = &self.stage {
            placing.placement().map(|placement| &**placement)
        } else {
            None
        }
    }

    /// Gives the computer's colour, while it offers to resign.
    pub fn resigner(&self) -> Option<Player> {
        let Stage::Playing(playing) = &self.stage else {
            return None;
        };
        playing.resignation(&self.state).map(|offer| offer.by)
    }

    /// Whether the countdown is over, and nothing holds the match.
    pub fn is_running(&self) -> bool {
        matches!(&self.stage, Stage::Playing(playing) if !playing.is_counting_down()) && !self.state.held
    }

    /// Gives the generation that has been played again, while the field is being brought to where the match stands.
    pub fn catching_up(&self) -> Option<Generation> {
        match &self.stage {
            Stage::Resuming(playback) => Some(playback.game().generation),
            Stage::Playing(playing) => playing.catching_up(),
            _ => None,
        }
    }

    pub fn view(&self) -> View {
        let state = &self.state;
        let catching_up_to = |target| {
            self.catching_up()
                .map(|generation| LongWork::CatchingUp { generation, target })
        };
        let (phase, long_work) = match &self.stage {
            Stage::Unopened | Stage::Preparing(_) => (Phase::Preparing, Some(LongWork::SettingUp)),
            Stage::Resuming(_) => (Phase::Preparing, catching_up_to(state.game().log().reached())),
            Stage::Placing(placing) => (Phase::Placing(placing.view(state)), placing.long_work()),
            Stage::Playing(playing) => (playing.phase(state), catching_up_to(state.game().generation)),
            Stage::Reviewing(review) => (review.phase(), (!review.is_shown()).then_some(LongWork::SettingUp)),
        };
        let game = match &self.stage {
            Stage::Resuming(playback) => playback.game(),
            Stage::Reviewing(review) => review.game(),
            _ => state.game(),
        };
        let (generation, population) = match &self.stage {
            Stage::Placing(placing) => placing.position(),
            _ => (game.generation, game.population),
        };
        let last_presses =
            PerPlayer::from_fn(|player| Slot::ALL.map(|slot| game.presses().last_of(player, slot, game.generation)));
        let presses = game.presses().list();
        let (turn, resignation, dropper) = match &self.stage {
            Stage::Playing(playing) => (
                playing.turn(state),
                playing.resignation(state),
                playing.dropper(state, self.permissions().plays),
            ),
            _ => (None, None, None),
        };
        let foreseeing = self.foreseeing();
        let is_turn_on_show = turn.is_some_and(|turn| turn.has_chosen.is_none());
        let is_current = |player| foreseeing[player] && !self.outlooks.is_behind(game, foreseeing, &state.intended);
        View {
            turn,
            outlooks: PerPlayer::from_fn(|player| {
                self.outlooks.latest[player]
                    .clone()
                    .filter(|_| is_turn_on_show || is_current(player))
            }),
            reinforcements: Reinforcements::of(game, state, dropper),
            keys_down: state.keys_down.clone(),
            resignation: resignation.filter(|offer| self.permissions().plays[offer.by.rival()]),
            mode: state.mode,
            permissions: self.permissions(),
            long_work: if self.engine.is_some() {
                long_work
            } else {
                Some(LongWork::WaitingForEngine)
            },
            settings: game.settings().clone(),
            generation,
            population,
            readiness: per_slot(game, |player, slot| {
                game.presses().readiness(player, slot, game.generation)
            }),
            ready_at: per_slot(game, |player, slot| game.ready_at(player, slot)),
            coached: self.coach.coached,
            lanes: PerPlayer::from_fn(|player| {
                if phase.is_live() {
                    self.coach.lanes(state, player)
                } else {
                    Vec::new()
                }
            }),
            last_presses,
            verdicts: PerPlayer::from_fn(|player| last_presses[player].map(|press| state.verdicts.of(press?))),
            speed: state.pacer.speed(),
            paused: state.pacer.is_paused(),
            held: state.held,
            real_rate: state.pacer.real_rate(),
            load: if matches!(phase, Phase::Playing { .. } | Phase::Review { .. }) {
                state.pacer.load()
            } else {
                0.0
            },
            land: self.surveyor.map(),
            history: state.history.clone(),
            presses: presses
                .iter()
                .copied()
                .step_by(1 + presses.len() / MOST_MARKED_PRESSES)
                .collect(),
            turning_point: match phase {
                Phase::Over(Ending {
                    outcome: Some(outcome),
                    reason,
                }) if reason.quitter().is_none() => {
                    TurningPoint::find(outcome, &state.verdicts, &state.history, &self.surveyor)
                }
                _ => None,
            },
            highlights: if let Phase::Review { .. } = phase {
                Highlight::all(&state.verdicts)
            } else {
                Vec::new()
            },
            past_turns: if let Phase::Review { target, .. } = phase {
                PastTurn::around(target, game.log(), &state.verdicts)
            } else {
                Vec::new()
            },
            saving: state
                .referee
                .recorder
                .as_ref()
                .map_or(Saving::Unneeded, Recorder::saving),
            phase,
            mastery: state.mastery,
            link: None,
        }
    }
}
