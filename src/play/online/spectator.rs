//! A spectator's end: following the host's log as fast as it comes.

use std::time::Duration;

use super::checksums;
use super::context::{MessageError, PeerContext};
use super::foul::{Foul, require};
use super::peer_link::Arrival;
use crate::game::{Act, Deed, Drops, Press};
use crate::life::{Generation, Player};
use crate::net::{DropText, Finish, Greeting, Message, MoveText, Stop, Terms};
use crate::platform::Moment;
use crate::play::PlayError;
use crate::play::runner::{Difference, Gate, LinkState, LinkView, PauseView, Steering, View};

/// The most generations that are taken ahead of the field. Promises that go further stay in the queue.
const MOST_TAKEN_AHEAD: Generation = 10_000;
/// The most generations that a match may have when a spectator first sees it. From then on it cannot go much faster
/// than its speed, so no host can keep a spectator running flat out for ever.
const LONGEST_PAST: Generation = 1_000_000;
/// The most generations a second that any match reaches, since a promise has a limit and so has their rate.
const FASTEST_RATE: Generation = 100_000;

/// What a spectator has heard of the match, beyond its log.
#[derive(Default)]
pub struct Spectator {
    /// The generation before which all deeds are known.
    frontier: Generation,
    /// The latest drops before that, against which the next are checked.
    drops: Option<Drops>,
    paused_by: Option<Player>,
    differs_at: Option<Generation>,
    /// How the host says that the match has finished.
    finish: Option<Finish>,
    /// When the host was last heard.
    heard_at: Moment,
    /// When this end began to watch the match.
    came_at: Moment,
}

impl Spectator {
    pub async fn work(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        while context.runner().is_at_rest()
            && let Some(arrival) = context.link_mut().next_arrival()
        {
            let result = match arrival {
                Arrival::Message(Ok(message)) => self.take(message, context).await,
                Arrival::Message(Err(malformed)) => Err(Foul::from(malformed).into()),
                Arrival::Opened(_) | Arrival::Closed => Ok(()),
            };
            self.heard_at = context.now();
            if !context.finish_arrival(result)? {
                break;
            }
        }
        Ok(())
    }

    async fn take(&mut self, message: Message, context: &mut PeerContext) -> Result<(), MessageError> {
        let is_stopped = context.has_ended() || self.differs_at.is_some();
        let lead = if is_stopped {
            0
        } else {
            self.frontier.saturating_sub(context.generation())
        };
        match message {
            Message::Promise { .. } if lead > MOST_TAKEN_AHEAD => return Err(MessageError::Later),
            Message::Promise { .. } if is_stopped => {}
            Message::Promise { until, presses, drops } => self.take_promise(until, &presses, &drops, context).await?,
            Message::Paused(asker) => self.paused_by = asker,
            _ if lead > 0 => return Err(MessageError::Later),
            Message::Greeting(Greeting::Terms(terms)) => self.take_terms(*terms, context).await?,
            Message::Move(index, text) => take_move(index, &text, context).await?,
            Message::Undone(left) => undo_down_to(left, context).await?,
            Message::Play if context.log().has_begun() => {}
            Message::Play => context.act(Player::Red, Act::Play).await??,
            Message::Back => go_back(context).await?,
            Message::Stop(Stop { reason, generation }) => {
                require(reason.is_chosen(), Foul::FalseEnd)?;
                if generation < context.generation() {
                    self.go_back_to(generation, context).await?;
                    return Err(MessageError::Later);
                }
                context.steer(Steering::Stop(reason)).await?;
            }
            Message::Check { generation, checksum } => {
                self.differs_at = self
                    .differs_at
                    .or(checksums::differs(context.log(), generation, checksum).then_some(generation));
            }
            Message::Standstill(standstill) => self.differs_at = self.differs_at.or(standstill.differs_at),
            Message::Over(report) => self.finish = Some(report.finish),
            Message::Reopen => self.reopen(context).await?,
            Message::Leave => context.link_mut().note_goodbye(),
            _ => return Err(Foul::NotForSpectator.into()),
        }
        Ok(())
    }

    async fn take_terms(&mut self, terms: Terms, context: &mut PeerContext) -> Result<(), MessageError> {
        self.paused_by = None;
        if terms != *context.terms() {
            *self = Self {
                came_at: context.now(),
                ..Self::default()
            };
            context.start(terms, None).await?;
        } else {
            // The host tells the match again, with its end if that still stands.
            self.reopen(context).await?;
        }
        Ok(())
    }

    /// Watches the match again up to an earlier generation. Players who have both crashed may end it before what was
    /// last seen here.
    async fn go_back_to(&mut self, generation: Generation, context: &mut PeerContext) -> Result<(), PlayError> {
        let log = context.log().until(generation).at(context.log().venue());
        (self.frontier, self.drops) = (generation, None);
        context.steer(Steering::Restart(Box::new(log))).await?;
        let gate = Gate {
            frontier: generation,
            hurry_to: generation,
        };
        context.steer(Steering::Agree(Vec::new(), gate)).await.map(drop)
    }

    async fn reopen(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        if context.log().is_abandoned() {
            self.finish = None;
            context.steer(Steering::Reopen).await?;
        }
        Ok(())
    }

    /// Takes the deeds up to a generation. After a break the host starts from the beginning, so much may be known.
    async fn take_promise(
        &mut self,
        until: Generation,
        presses: &[Press],
        drops: &[DropText],
        context: &mut PeerContext,
    ) -> Result<(), MessageError> {
        require(context.log().has_begun(), Foul::PlayHasNotBegun)?;
        let rate = context.settings().rate().map_or(FASTEST_RATE, |rate| 2 * rate);
        let furthest = LONGEST_PAST + rate * context.now().since(self.came_at).as_secs();
        require(until <= furthest, Foul::HostTooFarAhead)?;
        require(
            presses.is_sorted_by_key(|press| press.generation),
            Foul::DeedsOutOfOrder,
        )?;
        let mut new_drops = self.drops.as_ref().unwrap_or(context.game().drops()).latest();
        let mut earliest = 0;
        for text in drops {
            let drop = text.read(context.settings()).map_err(Foul::Move)?;
            require((earliest..until).contains(&drop.generation), Foul::DeedsOutOfOrder)?;
            earliest = drop.generation;
            if drop.generation >= self.frontier {
                new_drops.add(drop).map_err(Foul::RefusedDrop)?;
            }
        }
        let mut deeds = Deed::merged(presses, new_drops.list());
        deeds.retain(|deed| (self.frontier..until).contains(&deed.generation()));
        self.drops = Some(new_drops);
        self.frontier = self.frontier.max(until);
        let gate = Gate {
            frontier: self.frontier,
            hurry_to: self.frontier,
        };
        context.steer(Steering::Agree(deeds, gate)).await?;
        Ok(())
    }

    /// Gives how long the host may be silent in a match that is running, or `None` if there is no limit.
    fn allowed_silence(&self, view: &View, terms: &Terms) -> Option<Duration> {
        let limit = match self.paused_by {
            Some(_) => 2 * LinkView::PAUSE_TIME,
            None if view.awaits_a_person() => LinkView::THINKING_TIME,
            None => return Some(Duration::ZERO),
        };
        terms.has_time_limits.then_some(limit)
    }

    pub fn show(&self, context: &PeerContext, view: &View, link: &mut LinkView) {
        if link.state == LinkState::Together && context.terms().number == 0 {
            link.state = LinkState::Inviting;
        }
        let allowed_silence = if context.link().talking_to().is_none() {
            Some(Duration::ZERO)
        } else {
            let is_running = context.runner().is_running() && !context.has_ended() && self.differs_at.is_none();
            self.allowed_silence(view, context.terms()).filter(|_| is_running)
        };
        link.waiting_since = allowed_silence.map(|silence| self.heard_at + silence);
        link.pause = self.paused_by.map(|by| PauseView {
            by,
            free_at: Moment::START,
            ends_at: None,
        });
        link.difference = self.differs_at.map(|generation| Difference {
            generation,
            is_own_fault: None,
        });
        link.finish = self.finish.or(link.finish);
        link.is_settled = self.finish.is_some() && (context.has_ended() || self.differs_at.is_some());
    }
}

async fn go_back(context: &mut PeerContext) -> Result<(), MessageError> {
    require(context.generation() == 0 && !context.has_ended(), Foul::LateBack)?;
    context.steer(Steering::GoBack).await?;
    Ok(())
}

/// Takes moves back until so many are left. It does one step at a time, and asks to be called again.
async fn undo_down_to(left: usize, context: &mut PeerContext) -> Result<(), MessageError> {
    if context.log().moves().len() <= left {
        return Ok(());
    }
    if context.log().has_begun() {
        go_back(context).await?;
    } else {
        context.act(Player::Red, Act::Undo).await??;
    }
    Err(MessageError::Later)
}

async fn take_move(index: usize, text: &MoveText, context: &mut PeerContext) -> Result<(), MessageError> {
    let action = text.read(context.settings()).map_err(Foul::Move)?;
    if context.log().moves().get(index) == Some(&action) {
        return Ok(());
    }
    undo_down_to(index, context).await?;
    require(index == context.log().moves().len(), Foul::MissingMove)?;
    Ok(context.act(Player::Red, Act::Place(action)).await??)
}
