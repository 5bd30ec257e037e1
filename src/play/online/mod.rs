//! A match over the network: a runner, and the talk that keeps it the same as the other machine's.
//!
//! Like the runner it has no socket, thread or clock. It is told what the network has heard, and gives orders back.

mod acceptor;
mod checks;
mod connector;
mod context;
mod inbox;
mod live;
mod lockstep;
mod pauses;
mod peer_match;
mod placement_sync;
mod round_trips;
mod setup;
mod spectator;
mod spectators;
#[cfg(test)]
mod tests;
mod wired;

use std::collections::VecDeque;

use acceptor::Acceptor;
use connector::Connector;
use context::PeerContext;
use inbox::Inbox;
use peer_match::PeerMatch;
use setup::Participation;
pub use setup::{Hosting, NetSetup};
use spectator::Spectator;
pub use wired::{Venue, Wired};

use super::{
    Declined, Event, LinkState, LinkView, Moment, PlayError, Purpose, Request, Runner, Setup, UnsavedMatch, View, Wake,
};
use crate::game::Speed;
use crate::life::PerPlayer;
use crate::net::{Invite, LinkEvent, Message, Order, Role, SeatRecord};

/// How this end gets its connections.
enum End {
    Host(Acceptor),
    Caller(Connector),
}

/// What it does with the one that matters.
enum Activity {
    Inviting,
    Playing(Box<PeerMatch>),
    Watching(Spectator),
}

pub struct Online {
    context: PeerContext,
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
    pub fn new(NetSetup { terms, invite, part, log, recorder, seed }: NetSetup) -> Self {
        let speed = log.settings().speed.unwrap_or(Speed::Unlimited);
        let mut runner = Runner::new(Setup { log, purpose: Purpose::Linked, recorder: Some(recorder), speed, seed });
        let (end, activity) = match part {
            Participation::Inviting(address) => (End::Host(Acceptor::new(address)), Activity::Inviting),
            Participation::Watching => (End::Caller(Connector::default()), Activity::Watching(Spectator::default())),
            Participation::Seated { role, key, commitments } => {
                let end = match role {
                    Role::Host(address) => End::Host(Acceptor::new(address)),
                    Role::Applicant | Role::Guest => End::Caller(Connector::default()),
                };
                (end, Activity::Playing(Box::new(PeerMatch::new(role, key, &terms, commitments, seed))))
            }
        };
        let side = match &activity {
            Activity::Inviting => Some(terms.host_side),
            Activity::Playing(peer_match) => Some(peer_match.side),
            Activity::Watching(_) => None,
        };
        let is_coached = |player| terms.coach && side == Some(player) && terms.settings.seats[player].is_human();
        runner.set_coached(PerPlayer::from_fn(is_coached));
        Self {
            context: PeerContext {
                runner,
                terms,
                inbox: Inbox::default(),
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
        &mut self.context.runner
    }

    pub fn handle_event(&mut self, event: LinkEvent) {
        self.heard.push_back(event);
    }

    pub fn submit(&mut self, request: Request) {
        self.requests.push_back(request);
    }

    /// All that they promise is in the stores by now.
    pub fn take_orders(&mut self) -> Vec<Order> {
        std::mem::take(&mut self.context.orders)
    }

    /// As [`Runner::tick`]. The runner steps only when the talk has nothing to send, so that no message waits for a step.
    pub fn tick(&mut self, now: Moment) -> Result<Wake, PlayError> {
        self.context.now = now;
        self.context.wake = Wake::OnRequest;
        let mut result = self.talk();
        if result.is_ok() && self.context.orders.is_empty() {
            result = self.context.runner.tick(now).map(|wake| self.context.wake_by(wake)).and_then(|()| self.talk());
        } else {
            self.context.wake_by(Wake::Now);
        }
        if result.as_ref().is_err_and(PlayError::is_loss) {
            result = self.context.runner.lose_engine().and(result);
        }
        self.write_down();
        result.map(|()| self.context.wake)
    }

    fn talk(&mut self) -> Result<(), PlayError> {
        self.connect()?;
        self.answer_requests()?;
        match &mut self.activity {
            Activity::Inviting => {}
            Activity::Playing(peer_match) => peer_match.work(&mut self.context)?,
            Activity::Watching(spectator) => spectator.work(&mut self.context)?,
        }
        if let End::Host(acceptor) = &mut self.end {
            let peer_match =
                if let Activity::Playing(peer_match) = &self.activity { Some(&**peer_match) } else { None };
            acceptor.spectators.update(&mut self.context, peer_match.and_then(PeerMatch::live));
        }
        Ok(())
    }

    fn connect(&mut self) -> Result<(), PlayError> {
        let Self { context, activity, invite, .. } = self;
        match &mut self.end {
            End::Host(acceptor) => {
                while let Some(event) = self.heard.pop_front() {
                    acceptor.handle_event(event, context, activity);
                }
            }
            End::Caller(connector) => {
                while let Some(event) = self.heard.pop_front() {
                    connector.handle_event(event, context, activity)?;
                }
                connector.call(context, activity, invite);
            }
        }
        Ok(())
    }

    /// Requests keep their order, and wait while the runner is in the middle of a move.
    fn answer_requests(&mut self) -> Result<(), PlayError> {
        while self.context.runner.is_at_rest()
            && let Some(request) = self.requests.front().cloned()
        {
            if self.is_for_the_runner(&request) {
                self.context.runner.submit(request);
                self.context.wake_by(Wake::Now);
            } else {
                let answer = match (&mut self.activity, &request) {
                    // Nothing on one screen holds both players up.
                    (_, Request::Hold | Request::Release) => Ok(()),
                    (Activity::Playing(peer_match), _) => peer_match.answer(&request, &mut self.context)?,
                    _ => Err(Declined::NotNow),
                };
                self.context.runner.tell(Event::Answered(request, answer));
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
            _ => self.context.has_ended(),
        }
    }

    /// Nothing is sent that a program which is killed just then would not know of again.
    fn write_down(&mut self) {
        let seat = match &self.activity {
            Activity::Playing(peer_match) => peer_match.seat_record(&self.context, &self.invite),
            Activity::Inviting | Activity::Watching(_) => None,
        };
        if seat.is_some() {
            self.context.runner.begin_record();
        }
        let next_try = self.context.runner.save(self.context.now);
        self.context.wake_by(next_try);
        if seat == self.kept_seat {
            return;
        }
        match self.context.keep_seat(seat.as_ref()) {
            Ok(()) => self.kept_seat = seat,
            Err(cause) if !self.has_failed_to_keep_seat => {
                self.has_failed_to_keep_seat = true;
                self.context.notify(format!("this match cannot be rejoined after a crash: {cause}"));
            }
            Err(_) => {}
        }
    }

    /// Whether this is a guest who has not got as far as calling the host.
    fn is_unannounced_guest(&self) -> bool {
        matches!((&self.end, &self.activity), (End::Caller(connector), Activity::Playing(peer_match))
            if peer_match.role == Role::Applicant && !connector.has_called)
    }

    /// Says goodbye and saves the match. An unfinished one can be taken up again.
    pub fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        self.context.say(&Message::Leave);
        if let End::Host(acceptor) = &self.end {
            acceptor.spectators.tell_all(&Message::Leave, &mut self.context);
        }
        let was_refused = matches!(&self.end, End::Caller(connector) if connector.was_refused);
        if self.context.has_ended() || was_refused {
            self.context.keep_seat(None).ok();
        }
        for request in self.requests.drain(..) {
            self.context.runner.submit(request);
        }
        self.context.runner.close(now)
    }

    pub fn view(&self) -> View {
        let Self { context, invite, .. } = self;
        let mut view = context.runner.view();
        let acceptor = if let End::Host(acceptor) = &self.end { Some(acceptor) } else { None };
        let mut link = LinkView {
            side: None,
            state: context.inbox.state(),
            number: context.terms.number,
            invite: acceptor.map(|_| invite.clone()),
            spectators: acceptor.map_or(0, |acceptor| acceptor.spectators.count()),
            round_trip: context.inbox.round_trips.usual(),
            delay: 0,
            waiting_since: None,
            pause: None,
            own_proposals: Vec::new(),
            rivals_proposals: Vec::new(),
            rivals_pointer: None,
            offer: None,
            can_go_back: false,
            is_settled: false,
            score: context.score(),
        };
        match &self.activity {
            Activity::Inviting => {
                link.side = Some(context.terms.host_side);
                let was_unable = acceptor.is_some_and(|acceptor| acceptor.guest_was_unable);
                link.state = if was_unable { LinkState::GuestWasUnable } else { LinkState::Inviting };
            }
            Activity::Playing(peer_match) => peer_match.show(context, &mut view, &mut link),
            Activity::Watching(spectator) => spectator.show(context, &mut link),
        }
        if let Some(placing) = view.placing_mut().filter(|_| !matches!(self.activity, Activity::Playing(_))) {
            placing.can_undo = false;
        }
        View { link: Some(link), ..view }
    }
}
