//! What a runner shows of itself: its view, and how far it has got.

use super::{Highlight, LongWork, Phase, Recorder, Runner, Saving, Stage, TurningPoint, View};
use crate::game::{Ending, Placement, Slot};
use crate::life::{Generation, PerPlayer};

const MOST_MARKED_PRESSES: usize = 300;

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

    /// Whether the countdown is over, and nothing holds the match.
    pub fn is_running(&self) -> bool {
        matches!(&self.stage, Stage::Playing(playing) if !playing.is_counting_down()) && !self.state.held
    }

    /// Gives the generation that has been played again, while the field is being brought to where the match stands.
    pub fn catching_up(&self) -> Option<Generation> {
        match &self.stage {
            Stage::Resuming(playback) => Some(playback.game().generation),
            Stage::Playing(playing) => match playing.long_work(&self.state)? {
                LongWork::CatchingUp { generation, .. } => Some(generation),
                _ => None,
            },
            _ => None,
        }
    }

    pub fn view(&self) -> View {
        let state = &self.state;
        let (phase, long_work, game) = match &self.stage {
            Stage::Unopened | Stage::Preparing(_) => (Phase::Preparing, Some(LongWork::SettingUp), state.game()),
            Stage::Resuming(playback) => {
                let long_work = LongWork::CatchingUp {
                    generation: playback.game().generation,
                    target: state.game().log().reached(),
                };
                (Phase::Preparing, Some(long_work), playback.game())
            }
            Stage::Placing(placing) => (Phase::Placing(placing.view(state)), placing.long_work(), state.game()),
            Stage::Playing(playing) => (playing.phase(state), playing.long_work(state), state.game()),
            Stage::Reviewing(review) => (
                review.phase(),
                (!review.is_shown()).then_some(LongWork::SettingUp),
                review.game(),
            ),
        };
        let (generation, population) = match &self.stage {
            Stage::Placing(placing) => placing.position(),
            _ => (game.generation, game.population),
        };
        let readiness = |player| {
            let slots = game.settings().power_ups.slots();
            slots
                .map(|slot| game.presses().readiness(player, slot, game.generation))
                .collect()
        };
        let last_presses =
            PerPlayer::from_fn(|player| Slot::ALL.map(|slot| game.presses().last_of(player, slot, game.generation)));
        let presses = game.presses().list();
        let playing = if let Stage::Playing(playing) = &self.stage {
            Some(playing)
        } else {
            None
        };
        let turn = playing.and_then(|playing| playing.turn(state));
        let foreseeing = self.foreseeing();
        let is_turn_on_show = turn.is_some_and(|turn| turn.has_chosen.is_none());
        let is_current = |player| foreseeing[player] && !self.outlooks.is_behind(game, foreseeing);
        View {
            turn,
            outlooks: PerPlayer::from_fn(|player| {
                self.outlooks.latest[player]
                    .clone()
                    .filter(|_| is_turn_on_show || is_current(player))
            }),
            resignation: playing.and_then(|playing| playing.resignation(state)),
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
            readiness: PerPlayer::from_fn(readiness),
            ready_at: PerPlayer::from_fn(|player| {
                game.settings()
                    .power_ups
                    .slots()
                    .map(|slot| game.ready_at(player, slot))
                    .collect()
            }),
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
