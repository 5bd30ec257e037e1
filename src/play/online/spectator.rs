//! A spectator's end: following the host's log as fast as it comes.

use super::checks;
use super::line::Arrival;
use super::table::{Table, Trouble, require};
use crate::game::{Act, MatchLog, Move, Press, Start};
use crate::life::{Generation, Player};
use crate::net::{Greeting, Message, Stop, Terms};
use crate::play::{Gate, LinkState, LinkView, Moment, PlayError};

/// Turns that go further ahead of the field stay in the queue.
const MOST_TAKEN_AHEAD: Generation = 10_000;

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
    pub fn work(&mut self, table: &mut Table) -> Result<(), PlayError> {
        while table.runner.is_at_rest()
            && let Some(arrival) = table.line.next()
        {
            let result = match arrival {
                Arrival::Text(text) => self.take(&text, table),
                Arrival::Opened(_) | Arrival::Closed => Ok(()),
            };
            self.heard_at = table.now;
            if !table.finish_arrival(result)? {
                break;
            }
        }
        Ok(())
    }

    fn take(&mut self, text: &str, table: &mut Table) -> Result<(), Trouble> {
        let is_stopped = table.has_ended() || self.differs_at.is_some();
        let lead = if is_stopped { 0 } else { self.frontier.saturating_sub(table.generation()) };
        let message = match text.parse() {
            Ok(Greeting::Terms(_)) if lead > 0 => return Err(Trouble::Later),
            Ok(Greeting::Terms(terms)) => return self.take_terms(*terms, table),
            _ => Message::read(text, table.settings()).map_err(Trouble::Illegal)?,
        };
        match message {
            Message::Turn { .. } if lead > MOST_TAKEN_AHEAD => return Err(Trouble::Later),
            Message::Turn { .. } if is_stopped => {}
            Message::Turn { until, presses } => self.take_turn(until, presses, table)?,
            Message::Paused(asker) => self.paused_by = asker,
            _ if lead > 0 => return Err(Trouble::Later),
            Message::Move(index, action) => take_move(index, action, table)?,
            Message::Undone(left) => undo_down_to(left, table)?,
            Message::Play if table.log().has_begun() => {}
            Message::Play => table.act(Player::Red, Act::Play)??,
            Message::Back => go_back(table)?,
            Message::Stop(Stop { reason, .. }) => {
                require(reason.is_chosen(), "only the field can end a match so")?;
                table.runner.stop(reason, table.now)?;
                table.stir();
            }
            Message::Check { generation, checksum } => {
                self.differs_at =
                    self.differs_at.or(checks::differs(table.log(), generation, checksum).then_some(generation));
            }
            Message::Differs(generation) => self.differs_at = Some(generation),
            Message::Over(_) => self.is_over = true,
            Message::Leave => table.line.has_left = true,
            _ => require(false, "that is no message for a spectator")?,
        }
        Ok(())
    }

    fn take_terms(&mut self, terms: Terms, table: &mut Table) -> Result<(), Trouble> {
        require(terms.settings.shape == table.settings().shape, "the field cannot change")?;
        self.paused_by = None;
        if terms != table.terms {
            *self = Self::default();
            table.terms = terms;
            table.start(MatchLog::new(table.settings().clone(), Start::Placement));
        }
        Ok(())
    }

    /// After a break the host starts from the beginning, so much may be known already.
    fn take_turn(&mut self, until: Generation, mut presses: Vec<Press>, table: &mut Table) -> Result<(), Trouble> {
        require(table.log().has_begun(), "play has not begun")?;
        presses.retain(|press| (self.frontier..until).contains(&press.generation));
        require(presses.is_sorted_by_key(|press| press.generation), "presses are out of order")?;
        self.frontier = self.frontier.max(until);
        table.runner.agree(presses, Gate { frontier: self.frontier, hurry_to: self.frontier });
        table.stir();
        Ok(())
    }

    pub fn show(&self, table: &Table, link: &mut LinkView) {
        link.state = match self.differs_at {
            Some(generation) => LinkState::Differs(generation),
            None if link.state == LinkState::Together && table.terms.number == 0 => LinkState::Inviting,
            None => link.state,
        };
        let is_gone = table.line.talking_to().is_none();
        let is_stalled = table.runner.is_running() && self.paused_by.is_none() && !table.has_ended();
        link.waiting_since = (is_gone || is_stalled).then_some(self.heard_at);
        link.pause = self.paused_by.map(|asker| (asker, Moment::START));
        link.is_settled = self.is_over && table.has_ended();
    }
}

fn go_back(table: &mut Table) -> Result<(), Trouble> {
    require(table.generation() == 0 && !table.has_ended(), "generations have already passed")?;
    table.go_back();
    Ok(())
}

/// It does one step at a time, and asks to be called again.
fn undo_down_to(left: usize, table: &mut Table) -> Result<(), Trouble> {
    if table.log().moves().len() <= left {
        return Ok(());
    }
    if table.log().has_begun() {
        go_back(table)?;
    } else {
        table.act(Player::Red, Act::Undo)??;
    }
    Err(Trouble::Later)
}

fn take_move(index: usize, action: Move, table: &mut Table) -> Result<(), Trouble> {
    if table.log().moves().get(index) == Some(&action) {
        return Ok(());
    }
    undo_down_to(index, table)?;
    require(index == table.log().moves().len(), "a move is missing")?;
    Ok(table.act(Player::Red, Act::Place(action))??)
}
