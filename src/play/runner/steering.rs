//! How a session over the network steers its runner, by what the two ends have agreed.

use super::request::Reply;
use super::{Gate, Pacer, Runner, Setup, Stage};
use crate::game::{Act, CellDrop, Deed, Entry, Input, MatchLog, Reason};
use crate::life::Player;
use crate::platform::Moment;
use crate::play::PlayError;

/// All that a session over the network can have its runner do to the match. Unlike a request, it takes effect at
/// once, needs no permission and gives no event, and no screen can send it.
pub enum Steering {
    /// Makes a move, takes one back or starts play, by the rules of one keyboard.
    Act(Player, Act),
    /// Hands over the presses and drops up to a new gate, in order.
    Agree(Vec<Deed>, Gate),
    /// Shows this end's drops that are not in the log yet.
    Intend(Vec<CellDrop>),
    /// Holds the match, or lets it go on after a countdown.
    Hold(bool),
    /// Ends the match where it stands.
    Stop(Reason),
    /// Goes back from the opening countdown to the placement, and shuts the gate.
    GoBack,
    /// Takes back an end by abandonment.
    Reopen,
    /// Goes on to another match, with a record of its own. On a field of another shape, it needs a new engine.
    Restart(Box<MatchLog>),
}

impl Runner {
    /// Carries out a steering, after which the runner has work to do. Gives `None` if it was in that state already.
    pub async fn steer(&mut self, steering: Steering, now: Moment) -> Result<Option<Reply>, PlayError> {
        let state = &mut self.state;
        match steering {
            Steering::Act(player, act) => {
                return self.handle_input(&Input::before_play(player, act), now).await.map(Some);
            }
            Steering::Agree(deeds, gate) if deeds.is_empty() && gate == state.gate => return Ok(None),
            Steering::Agree(deeds, gate) => {
                state.gate = gate;
                if let Stage::Playing(_) = self.stage {
                    deeds.into_iter().for_each(|deed| state.referee.enter(deed));
                }
            }
            Steering::Intend(drops) if drops == state.intended => return Ok(None),
            Steering::Intend(drops) => state.intended = drops,
            Steering::Hold(is_held) if is_held == state.held => return Ok(None),
            Steering::Hold(false) => state.held = false,
            Steering::Hold(true) => {
                state.held = true;
                self.count_down_again();
                self.note_position();
            }
            Steering::Stop(reason) => {
                if let Stage::Playing(playing) = &mut self.stage {
                    playing.stop(reason, state, self.engine.as_mut(), now).await?;
                }
            }
            Steering::GoBack => {
                self.go_back();
                self.state.gate = Gate::SHUT;
            }
            Steering::Reopen => self.reopen(),
            Steering::Restart(log) => self.restart(*log, now),
        }
        Ok(Some(Reply::Done))
    }

    /// Takes back the end. If the match was in review, the runner has to set it up again.
    fn reopen(&mut self) {
        self.state.referee.record(Entry::Reopen);
        self.state.is_end_known = false;
        if let Stage::Reviewing(_) = self.stage {
            self.stage = Stage::Unopened;
            self.state.history = Default::default();
            self.state.pacer = Pacer::new(self.game().settings().speed.unwrap_or(self.state.pacer.speed()));
        }
    }

    fn restart(&mut self, log: MatchLog, now: Moment) {
        self.state.tell_of_end();
        let speed = log.settings().speed.unwrap_or(self.state.pacer.speed());
        let setup = Setup {
            speed,
            ..self.state.sequel(log, self.state.mode)
        };
        let mut old = std::mem::replace(self, Self::new(setup));
        self.unsaved = old.close(now);
        self.state.events = old.take_events();
        if old.game().settings().shape == self.game().settings().shape {
            (self.engine, self.resting_engine) = (old.engine, old.resting_engine);
        }
    }
}
