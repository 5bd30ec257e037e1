//! Steering a runner from outside, for a match over the network. Each call takes effect at once.

use super::request::Reply;
use super::{Declined, Event, Gate, LongWork, Pacer, PlayError, Runner, Setup, Stage};
use crate::game::{Act, Entry, Input, MatchLog, Placement, Press, Reason};
use crate::life::{Generation, Player};
use crate::platform::Moment;

impl Runner {
    /// Whether it has set the match up, and finished every move.
    pub fn is_at_rest(&self) -> bool {
        match &self.stage {
            Stage::Unopened | Stage::Preparing(_) | Stage::Resuming(_) => false,
            Stage::Placing(placing) => !placing.is_busy() && placing.is_shown(),
            Stage::Playing(_) | Stage::Reviewing(_) => true,
        }
    }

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

    /// A move, an undo or PLAY. `None` if it must be tried again, once the runner is at rest.
    pub async fn act(
        &mut self,
        player: Player,
        act: Act,
        now: Moment,
    ) -> Result<Option<Result<(), Declined>>, PlayError> {
        Ok(
            match self
                .handle_in_stage(&Input::before_play(player, act).into(), now)
                .await?
            {
                Reply::Done => Some(Ok(())),
                Reply::Declined(why) => Some(Err(why)),
                Reply::Later | Reply::Kept => None,
            },
        )
    }

    /// Takes the presses up to a new gate, in order. Says whether anything has changed.
    pub fn agree(&mut self, presses: Vec<Press>, gate: Gate) -> bool {
        let is_news = !presses.is_empty() || self.state.gate != gate;
        self.state.gate = gate;
        if let Stage::Playing(_) = self.stage {
            presses.into_iter().for_each(|press| self.state.referee.press(press));
        }
        is_news
    }

    /// A hold ends in a countdown. Says whether anything has changed.
    pub fn hold(&mut self, held: bool) -> bool {
        let was_held = std::mem::replace(&mut self.state.held, held);
        if let Stage::Playing(playing) = &mut self.stage
            && held
            && !was_held
        {
            playing.count_down(&mut self.state);
            self.note_position();
        }
        held != was_held
    }

    /// Ends the match where it stands.
    pub async fn stop(&mut self, reason: Reason, now: Moment) -> Result<(), PlayError> {
        if let Stage::Playing(playing) = &mut self.stage {
            playing.stop(reason, &mut self.state, self.engine.as_mut(), now).await?;
        }
        Ok(())
    }

    /// Takes back an end by abandonment. If the match was in review, the runner has to set it up again.
    pub fn reopen(&mut self) {
        self.state.referee.record(Entry::Reopen);
        self.state.expect_another_end();
        if let Stage::Reviewing(_) = self.stage {
            self.stage = Stage::Unopened;
            self.state.history = Default::default();
            self.state.pacer = Pacer::new(self.game().settings().speed.unwrap_or(self.state.pacer.speed()));
        }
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

    pub fn tell(&mut self, event: Event) {
        self.state.events.push(event);
    }

    /// Goes on to another match on a field of the same shape, with a record of its own.
    pub fn restart(&mut self, log: MatchLog, now: Moment) {
        self.state.tell_of_end();
        let speed = log.settings().speed.unwrap_or(self.state.pacer.speed());
        let recorder = self.recorder().map(|recorder| recorder.another());
        let setup = Setup {
            log,
            mode: self.state.mode,
            is_review: false,
            recorder,
            speed,
            seed: self.seed,
        };
        let mut old = std::mem::replace(self, Self::new(setup));
        self.unsaved = old.close(now);
        self.state.events = old.take_events();
        (self.engine, self.stand_in) = (old.engine, old.stand_in);
    }
}
