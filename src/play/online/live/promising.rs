//! This end's promises: when they are made, and how far they go.

use super::LivePhase;
use crate::life::Generation;
use crate::net::Message;
use crate::opponent::{Bot, Computer};
use crate::play::PlayError;
use crate::play::online::context::PeerContext;
use crate::play::online::round_trips::PROMISE_INTERVAL;

impl LivePhase {
    /// Fits the delay to the link. It shrinks only by a good step, so that it does not flicker.
    pub(super) fn set_delay(&mut self, context: &mut PeerContext) {
        let wanted = context.link().round_trips().delay(context.settings());
        if wanted > self.delay || 3 * wanted <= 2 * self.delay || !context.runner().is_running() {
            self.delay = wanted;
        }
        if self.handshakes.announced_delay.replace(self.delay) != Some(self.delay) {
            context.say(Message::Delay(self.delay));
        }
    }

    pub(super) async fn promise(
        &mut self,
        computer: Option<&mut Computer>,
        context: &mut PeerContext,
    ) -> Result<(), PlayError> {
        let promised = self.lockstep.promised(self.side);
        let resigned_at = self.lockstep.stop_of(self.side.rival()).map(|stop| stop.generation);
        // A resignation is answered whatever else holds the match, so that it counts.
        let is_free = resigned_at.is_some() || self.meeting().is_some();
        let until = match (&mut self.turns, resigned_at) {
            (Some(turns), _) if !is_free => {
                turns.stop_clock();
                return Ok(());
            }
            _ if !is_free => return Ok(()),
            (Some(turns), _) if resigned_at.is_none_or(|generation| promised < generation) => {
                return turns.talk(&mut self.lockstep, computer, context).await;
            }
            (_, Some(generation)) => generation + 1,
            _ if promised == 0 && !context.runner().is_running() => return Ok(()),
            _ => context.generation() + self.delay,
        };
        if until <= promised || (resigned_at.is_none() && !context.is_time(self.next_promise)) {
            return Ok(());
        }
        if let Some(computer) = computer.filter(|_| self.turns.is_none()) {
            self.let_computer_act(computer, until, context).await?;
        }
        if resigned_at.is_none() {
            self.lockstep
                .fire_held_keys(context.runner().keys_down(self.side), until);
        }
        for promise in self.lockstep.promise(until) {
            context.say(promise);
        }
        self.next_promise = context.now() + PROMISE_INTERVAL;
        Ok(())
    }

    /// Lets the computer decide for the generations that are about to be promised, on the field as it would be by then.
    async fn let_computer_act(
        &mut self,
        computer: &mut Computer,
        until: Generation,
        context: &mut PeerContext,
    ) -> Result<(), PlayError> {
        loop {
            let turn = computer.next_turn().max(self.lockstep.promised(self.side));
            if turn >= until.min(context.game().last_generation()) {
                return Ok(());
            }
            let mut ahead = context.game().clone();
            for deed in self.lockstep.pending(context.log(), turn + 1) {
                ahead.apply(deed.into()).ok();
            }
            let lead = ahead.presses().schedule(ahead.generation..turn);
            ahead.generation = turn;
            let Some(engine) = context.shown_engine() else {
                return Ok(());
            };
            for deed in computer.act(&ahead, engine, &lead).await? {
                // A program that was started again may plan a press that it has made already.
                self.lockstep.add(deed).ok();
            }
        }
    }
}
