//! A spectator's end: following the host's log as fast as it comes.

use super::checks;
use super::context::{MessageError, PeerContext, require};
use super::inbox::Arrival;
use crate::game::{Act, MatchLog, Move, Press, Start};
use crate::life::{Generation, Player};
use crate::net::{Greeting, Message, Stop, Terms};
use crate::platform::Moment;
use crate::play::runner::{Gate, LinkState, LinkView, PlayError};

/// Turns that go further ahead of the field stay in the queue.
const MOST_TAKEN_AHEAD: Generation = 10_000;
/// One turn covers no more generations than this, so that no message can keep a spectator running for ever.
pub const LONGEST_TURN: Generation = 1_000_000;

#[derive(Default)]
pub struct Spectator {
    /// All presses before this generation are known.
    frontier: Generation,
    paused_by: Option<Player>,
    differs_at: Option<Generation>,
    /// The host has said that the match is over.
    is_over: bool,
    /// When the host was last heard.
    heard_at: Moment,
}

impl Spectator {
    pub async fn work(&mut self, context: &mut PeerContext) -> Result<(), PlayError> {
        while context.runner.is_at_rest()
            && let Some(arrival) = context.inbox.next()
        {
            let result = match arrival {
                Arrival::Text(text) => self.take(&text, context).await,
                Arrival::Opened(_) | Arrival::Closed => Ok(()),
            };
            self.heard_at = context.now;
            if !context.finish_arrival(result)? {
                break;
            }
        }
        Ok(())
    }

    async fn take(&mut self, text: &str, context: &mut PeerContext) -> Result<(), MessageError> {
        let is_stopped = context.has_ended() || self.differs_at.is_some();
        let lead = if is_stopped {
            0
        } else {
            self.frontier.saturating_sub(context.generation())
        };
        let message = match text.parse() {
            Ok(Greeting::Terms(_)) if lead > 0 => return Err(MessageError::Later),
            Ok(Greeting::Terms(terms)) => return self.take_terms(*terms, context),
            _ => Message::read(text, context.settings()).map_err(MessageError::Illegal)?,
        };
        match message {
            Message::Turn { .. } if lead > MOST_TAKEN_AHEAD => return Err(MessageError::Later),
            Message::Turn { .. } if is_stopped => {}
            Message::Turn { until, presses } => self.take_turn(until, presses, context)?,
            Message::Paused(asker) => self.paused_by = asker,
            _ if lead > 0 => return Err(MessageError::Later),
            Message::Move(index, action) => take_move(index, action, context).await?,
            Message::Undone(left) => undo_down_to(left, context).await?,
            Message::Play if context.log().has_begun() => {}
            Message::Play => context.act(Player::Red, Act::Play).await??,
            Message::Back => go_back(context)?,
            Message::Stop(Stop { reason, .. }) => {
                require(reason.is_chosen(), "only the field can end a match so")?;
                context.runner.stop(reason, context.now).await?;
                context.wake_now();
            }
            Message::Check { generation, checksum } => {
                self.differs_at = self
                    .differs_at
                    .or(checks::differs(context.log(), generation, checksum).then_some(generation));
            }
            Message::Differs(generation) => self.differs_at = Some(generation),
            Message::Over(_) => self.is_over = true,
            Message::Leave => context.inbox.has_left = true,
            _ => require(false, "that is no message for a spectator")?,
        }
        Ok(())
    }

    fn take_terms(&mut self, terms: Terms, context: &mut PeerContext) -> Result<(), MessageError> {
        require(
            terms.settings.shape == context.settings().shape,
            "the field cannot change",
        )?;
        self.paused_by = None;
        if terms != context.terms {
            *self = Self::default();
            context.terms = terms;
            context.start(MatchLog::new(context.settings().clone(), Start::Placement));
        }
        Ok(())
    }

    /// After a break the host starts from the beginning, so much may be known already.
    fn take_turn(
        &mut self,
        until: Generation,
        mut presses: Vec<Press>,
        context: &mut PeerContext,
    ) -> Result<(), MessageError> {
        require(context.log().has_begun(), "play has not begun")?;
        require(
            until.saturating_sub(self.frontier) <= LONGEST_TURN,
            "it is too far ahead",
        )?;
        presses.retain(|press| (self.frontier..until).contains(&press.generation));
        require(
            presses.is_sorted_by_key(|press| press.generation),
            "presses are out of order",
        )?;
        self.frontier = self.frontier.max(until);
        context.runner.agree(
            presses,
            Gate {
                frontier: self.frontier,
                hurry_to: self.frontier,
            },
        );
        context.wake_now();
        Ok(())
    }

    pub fn show(&self, context: &PeerContext, link: &mut LinkView) {
        link.state = match self.differs_at {
            Some(generation) => LinkState::Differs(generation),
            None if link.state == LinkState::Together && context.terms.number == 0 => LinkState::Inviting,
            None => link.state,
        };
        let is_gone = context.inbox.talking_to().is_none();
        let is_stalled = context.runner.is_running() && self.paused_by.is_none() && !context.has_ended();
        link.waiting_since = (is_gone || is_stalled).then_some(self.heard_at);
        link.pause = self.paused_by.map(|asker| (asker, Moment::START));
        link.is_settled = self.is_over && context.has_ended();
    }
}

fn go_back(context: &mut PeerContext) -> Result<(), MessageError> {
    require(
        context.generation() == 0 && !context.has_ended(),
        "generations have already passed",
    )?;
    context.go_back();
    Ok(())
}

/// It does one step at a time, and asks to be called again.
async fn undo_down_to(left: usize, context: &mut PeerContext) -> Result<(), MessageError> {
    if context.log().moves().len() <= left {
        return Ok(());
    }
    if context.log().has_begun() {
        go_back(context)?;
    } else {
        context.act(Player::Red, Act::Undo).await??;
    }
    Err(MessageError::Later)
}

async fn take_move(index: usize, action: Move, context: &mut PeerContext) -> Result<(), MessageError> {
    if context.log().moves().get(index) == Some(&action) {
        return Ok(());
    }
    undo_down_to(index, context).await?;
    require(index == context.log().moves().len(), "a move is missing")?;
    Ok(context.act(Player::Red, Act::Place(action)).await??)
}
