//! A match over the network: a runner, and the talk that keeps it the same as the other machine's.
//!
//! Like the runner it has no socket, thread or clock. It is told what the network has heard, and gives orders back.

mod bout;
mod checks;
mod dialler;
mod duel;
mod entrance;
mod gallery;
mod line;
mod lockstep;
mod opening;
mod pauses;
mod reception;
mod round_trips;
mod spectator;
mod table;
#[cfg(test)]
mod tests;
mod wired;

use std::collections::VecDeque;

use dialler::Dialler;
use duel::Duel;
use entrance::Part;
pub use entrance::{Entrance, Hosting};
use line::Line;
use reception::Reception;
use spectator::Spectator;
use table::Table;
pub use wired::{Venue, Wired};

use super::{
    Declined, Event, LinkState, LinkView, Moment, PlayError, Purpose, Request, Runner, Setup, UnsavedMatch, View, Wake,
};
use crate::game::Speed;
use crate::life::PerPlayer;
use crate::net::{Invite, LinkEvent, Message, Order, Role, SeatRecord};

/// How this end gets its connections.
enum End {
    Host(Reception),
    Caller(Dialler),
}

/// What it does with the one that matters.
enum Activity {
    Inviting,
    Playing(Box<Duel>),
    Watching(Spectator),
}

pub struct Online {
    table: Table,
    invite: Invite,
    end: End,
    activity: Activity,
    /// What the network has said and no tick has seen yet.
    heard: VecDeque<LinkEvent>,
    requests: VecDeque<Request>,
    /// As it was last written down.
    kept_seat: Option<SeatRecord>,
    /// The player has been told that it cannot be.
    has_failed_to_keep_seat: bool,
}

impl Online {
    pub fn new(Entrance { terms, invite, part, log, recorder, seed }: Entrance) -> Self {
        let speed = log.settings().speed.unwrap_or(Speed::Unlimited);
        let mut runner = Runner::new(Setup { log, purpose: Purpose::Linked, recorder: Some(recorder), speed, seed });
        let (end, activity) = match part {
            Part::Inviting(address) => (End::Host(Reception::new(address)), Activity::Inviting),
            Part::Watching => (End::Caller(Dialler::default()), Activity::Watching(Spectator::default())),
            Part::Seated { role, key, commitments } => {
                let end = match role {
                    Role::Host(address) => End::Host(Reception::new(address)),
                    Role::Applicant | Role::Guest => End::Caller(Dialler::default()),
                };
                (end, Activity::Playing(Box::new(Duel::new(role, key, &terms, commitments, seed))))
            }
        };
        let side = match &activity {
            Activity::Inviting => Some(terms.host_side),
            Activity::Playing(duel) => Some(duel.side),
            Activity::Watching(_) => None,
        };
        let is_coached = |player| terms.coach && side == Some(player) && terms.settings.seats[player].is_human();
        runner.set_coached(PerPlayer::from_fn(is_coached));
        Self {
            table: Table {
                runner,
                terms,
                line: Line::default(),
                orders: Vec::new(),
                seed,
                now: Moment::START,
                wake: Wake::Now,
            },
            invite,
            end,
            activity,
            heard: VecDeque::new(),
            requests: VecDeque::new(),
            kept_seat: None,
            has_failed_to_keep_seat: false,
        }
    }

    /// For its engine, its events and its log.
    pub fn runner(&mut self) -> &mut Runner {
        &mut self.table.runner
    }

    pub fn hear(&mut self, event: LinkEvent) {
        self.heard.push_back(event);
    }

    pub fn submit(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    /// All that they promise is in the stores by now.
    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.table.orders)
    }

    /// As [`Runner::tick`]. The runner steps only when the talk has nothing to send, so that no message waits for a step.
    pub fn tick(&mut self, now: Moment) -> Result<Wake, PlayError> {
        self.table.now = now;
        self.table.wake = Wake::OnRequest;
        let mut result = self.talk();
        if result.is_ok() && self.table.orders.is_empty() {
            result = self.table.runner.tick(now).map(|wake| self.table.wake_by(wake)).and_then(|()| self.talk());
        } else {
            self.table.wake_by(Wake::Now);
        }
        if result.as_ref().is_err_and(PlayError::is_loss) {
            result = self.table.runner.lose_engine().and(result);
        }
        self.write_down();
        result.map(|()| self.table.wake)
    }

    fn talk(&mut self) -> Result<(), PlayError> {
        self.connect()?;
        self.answer_requests()?;
        match &mut self.activity {
            Activity::Inviting => {}
            Activity::Playing(duel) => duel.work(&mut self.table)?,
            Activity::Watching(spectator) => spectator.work(&mut self.table)?,
        }
        if let End::Host(reception) = &mut self.end {
            let duel = if let Activity::Playing(duel) = &self.activity { Some(&**duel) } else { None };
            reception.gallery.update(&mut self.table, duel.and_then(Duel::bout));
        }
        Ok(())
    }

    fn connect(&mut self) -> Result<(), PlayError> {
        let Self { table, activity, invite, .. } = self;
        match &mut self.end {
            End::Host(reception) => {
                while let Some(event) = self.heard.pop_front() {
                    reception.hear(event, table, activity);
                }
            }
            End::Caller(dialler) => {
                while let Some(event) = self.heard.pop_front() {
                    dialler.hear(event, table, activity)?;
                }
                dialler.call(table, activity, invite);
            }
        }
        Ok(())
    }

    /// Requests keep their order, and wait while the runner is in the middle of a move.
    fn answer_requests(&mut self) -> Result<(), PlayError> {
        while self.table.runner.is_at_rest()
            && let Some(request) = self.requests.front().cloned()
        {
            if self.is_for_the_runner(&request) {
                self.table.runner.submit(request);
                self.table.wake_by(Wake::Now);
            } else {
                let answer = match (&mut self.activity, &request) {
                    // Nothing on one screen holds both players up.
                    (_, Request::Hold | Request::Release) => Ok(()),
                    (Activity::Playing(duel), _) => duel.answer(&request, &mut self.table)?,
                    _ => Err(Declined::NotNow),
                };
                self.table.runner.tell(Event::Answered(request, answer));
            }
            self.requests.pop_front();
        }
        Ok(())
    }

    /// Peeking and reviewing are this end's own affair.
    fn is_for_the_runner(&self, request: &Request) -> bool {
        match request {
            Request::Peek => true,
            Request::Input(_) | Request::Link(_) | Request::Coach(_) | Request::PlayOn | Request::Revise(_) => false,
            _ => self.table.has_ended(),
        }
    }

    /// Nothing is sent that a program which is killed just then would not know of again.
    fn write_down(&mut self) {
        let seat = match &self.activity {
            Activity::Playing(duel) => duel.seat_record(&self.table, &self.invite),
            Activity::Inviting | Activity::Watching(_) => None,
        };
        if seat.is_some() {
            self.table.runner.begin_record();
        }
        let next_try = self.table.runner.save(self.table.now);
        self.table.wake_by(next_try);
        if seat == self.kept_seat {
            return;
        }
        match self.table.keep_seat(seat.as_ref()) {
            Ok(()) => self.kept_seat = seat,
            Err(cause) if !self.has_failed_to_keep_seat => {
                self.has_failed_to_keep_seat = true;
                self.table.notify(format!("this match cannot be rejoined after a crash: {cause}"));
            }
            Err(_) => {}
        }
    }

    /// Whether this is a guest who has not got as far as calling the host.
    fn is_unannounced_guest(&self) -> bool {
        matches!((&self.end, &self.activity), (End::Caller(dialler), Activity::Playing(duel))
            if duel.role == Role::Applicant && !dialler.has_called)
    }

    /// Says goodbye and saves the match. An unfinished one can be taken up again.
    pub fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        self.table.say(&Message::Leave);
        if let End::Host(reception) = &self.end {
            reception.gallery.tell_all(&Message::Leave, &mut self.table);
        }
        let was_refused = matches!(&self.end, End::Caller(dialler) if dialler.was_refused);
        if self.table.has_ended() || was_refused {
            self.table.keep_seat(None).ok();
        }
        for request in self.requests.drain(..) {
            self.table.runner.submit(request);
        }
        self.table.runner.close(now)
    }

    pub fn view(&self) -> View {
        let Self { table, invite, .. } = self;
        let mut view = table.runner.view();
        let reception = if let End::Host(reception) = &self.end { Some(reception) } else { None };
        let mut link = LinkView {
            side: None,
            state: table.line.state(),
            number: table.terms.number,
            invite: reception.map(|_| invite.clone()),
            spectators: reception.map_or(0, |reception| reception.gallery.count()),
            round_trip: table.line.round_trips.usual(),
            delay: 0,
            waiting_since: None,
            pause: None,
            own_wishes: Vec::new(),
            rivals_wishes: Vec::new(),
            rivals_pointer: None,
            offer: None,
            can_go_back: false,
            is_settled: false,
            score: table.score(),
        };
        match &self.activity {
            Activity::Inviting => {
                link.side = Some(table.terms.host_side);
                let was_unable = reception.is_some_and(|reception| reception.guest_was_unable);
                link.state = if was_unable { LinkState::GuestWasUnable } else { LinkState::Inviting };
            }
            Activity::Playing(duel) => duel.show(table, &mut view, &mut link),
            Activity::Watching(spectator) => spectator.show(table, &mut link),
        }
        if let Some(placing) = view.placing_mut().filter(|_| !matches!(self.activity, Activity::Playing(_))) {
            placing.can_undo = false;
        }
        View { link: Some(link), ..view }
    }
}
