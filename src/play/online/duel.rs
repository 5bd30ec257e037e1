//! A player's end of one match: where the two stand with each other, and who deals with each request and message.

use std::time::Duration;

use super::bout::Bout;
use super::line::Arrival;
use super::opening::Opening;
use super::table::{Table, Trouble, require};
use crate::game::{Act, Input, Reason, Refusal, Rematch};
use crate::life::{Cell, Generation, PerPlayer, Player, Random};
use crate::net::{Commitments, Invite, Message, Role, SeatKey, SeatRecord, Standing, Terms, Wish};
use crate::opponent::Opponent;
use crate::play::{Declined, LinkRequest, LinkState, LinkView, Moment, PlayError, Request, View};

const POINTER_INTERVAL: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq, Eq)]
enum Talk {
    Apart,
    /// This end has yet to say where it stands.
    Opening,
    /// The rival has.
    Listening,
    Together,
}

pub struct Duel {
    pub role: Role,
    pub key: SeatKey,
    pub side: Player,
    talk: Talk,
    /// From the seat's record, until the runner has set the match up.
    recalled: Option<Commitments>,
    rematch: Option<Rematch>,
    opening: Opening,
    bout: Option<Bout>,
    computer: Option<Opponent>,
    pointers: PerPlayer<Option<Cell>>,
    /// What the rival was last told of this end's, and when it may be told again.
    shown_pointer: (Option<Cell>, Moment),
    /// With the generation at which the match stood.
    waiting_since: Option<(Moment, Generation)>,
}

impl Duel {
    pub fn new(role: Role, key: SeatKey, terms: &Terms, commitments: Commitments, seed: u64) -> Self {
        let side = role.side(terms.host_side);
        let seat = terms.settings.seats[side];
        let seed = Random::stream(seed, terms.number.into()).bits();
        Self {
            role,
            key,
            side,
            talk: Talk::Apart,
            rematch: commitments.rematch,
            recalled: Some(commitments),
            opening: Opening::new(side, seed),
            bout: None,
            computer: (!seat.is_human()).then(|| Opponent::new(side, seat, seed)),
            pointers: PerPlayer::default(),
            shown_pointer: (None, Moment::START),
            waiting_since: None,
        }
    }

    fn is_host(&self) -> bool {
        matches!(self.role, Role::Host(_))
    }

    pub fn bout(&self) -> Option<&Bout> {
        self.bout.as_ref()
    }

    fn has_diverged(&self) -> bool {
        self.bout().is_some_and(|bout| bout.checks.differs_at.is_some())
    }

    /// `None` while there is nothing to come back to.
    pub fn seat_record(&self, table: &Table, invite: &Invite) -> Option<SeatRecord> {
        let is_unproven = self.role == Role::Applicant && self.recalled.is_some() && table.log().moves().is_empty();
        if is_unproven || self.has_diverged() || self.bout().is_some_and(|bout| bout.is_settled(table)) {
            return None;
        }
        let lasting =
            self.opening.wishes[self.side].iter().filter(|wish| matches!(wish, Wish::Fill | Wish::Continents));
        let wishes = lasting.map(|&wish| (wish, self.opening.mark())).collect();
        let mut commitments =
            self.recalled.clone().unwrap_or(Commitments { rematch: self.rematch, wishes, ..Commitments::default() });
        if let Some(bout) = &self.bout {
            bout.write_into(&mut commitments, table);
        }
        Some(SeatRecord {
            role: self.role,
            invite: invite.clone(),
            key: self.key,
            terms: table.terms.clone(),
            commitments,
        })
    }

    /// Takes in what the runner has done. Says whether it is at rest.
    fn follow(&mut self, table: &mut Table) -> bool {
        if !table.runner.is_at_rest() {
            return false;
        }
        self.opening.follow(table);
        let recalled = self.recalled.take();
        if let Some(recalled) = &recalled {
            self.opening.recall(&recalled.wishes);
        }
        if table.log().has_begun() && self.bout.is_none() {
            self.bout = Some(Bout::new(self.side, recalled.as_ref(), table));
            self.opening.wishes = PerPlayer::default();
            self.pointers = PerPlayer::default();
        }
        if self.talk == Talk::Opening {
            self.say_standing(table);
        }
        true
    }

    fn say_standing(&mut self, table: &mut Table) {
        let number = table.terms.number;
        if let Some(kind) = self.rematch {
            table.say(&Message::Rematch(number, kind));
        }
        let needs_from = self.bout().map(Bout::needs_from);
        table.say(&Message::Sync(Standing {
            number,
            moves: self.opening.moves(),
            mark: self.opening.mark(),
            needs_from,
        }));
        self.talk = Talk::Listening;
    }

    pub fn work(&mut self, table: &mut Table) -> Result<(), PlayError> {
        while self.follow(table)
            && let Some(arrival) = table.line.next()
        {
            let result = match arrival {
                Arrival::Text(text) => self.take(&text, table),
                Arrival::Opened(_) => self.part(Talk::Opening, table),
                Arrival::Closed => self.part(Talk::Apart, table),
            };
            if !table.finish_arrival(result)? {
                return Ok(());
            }
        }
        if self.talk == Talk::Together && table.runner.is_at_rest() {
            match self.take_initiative(table) {
                Err(Trouble::Own(error)) => return Err(error),
                Err(Trouble::Illegal(cause)) => unreachable!("this end checks what it does, but {cause}"),
                Err(Trouble::Later) | Ok(()) => {}
            }
        }
        if self.follow(table) {
            if let Some(bout) = &mut self.bout {
                bout.steer(table)?;
            }
            self.note_waiting(table);
        }
        Ok(())
    }

    fn part(&mut self, talk: Talk, table: &Table) -> Result<(), Trouble> {
        self.talk = talk;
        self.pointers[self.side.rival()] = None;
        self.opening.wishes[self.side.rival()].clear();
        if let Some(bout) = &mut self.bout {
            bout.lose_link(table.now);
        }
        Ok(())
    }

    fn note_waiting(&mut self, table: &Table) {
        let is_waiting = !self.has_diverged()
            && (self.talk != Talk::Together || self.bout().is_some_and(|bout| bout.is_kept_waiting(table)));
        let unbroken = self.waiting_since.filter(|&(_, generation)| generation == table.generation());
        self.waiting_since = unbroken.or(Some((table.now, table.generation()))).filter(|_| is_waiting);
    }

    fn take_initiative(&mut self, table: &mut Table) -> Result<(), Trouble> {
        let is_host = self.is_host();
        if self.computer.is_some() {
            self.let_computer_agree_or_place(table)?;
        }
        let Some(bout) = &mut self.bout else {
            let pointer = self.pointers[self.side];
            if pointer != self.shown_pointer.0 && table.is_time(self.shown_pointer.1) {
                table.say(&Message::Point(pointer));
                self.shown_pointer = (pointer, table.now + POINTER_INTERVAL);
            }
            return if table.runner.is_at_rest() { self.opening.grant_wishes(table) } else { Ok(()) };
        };
        bout.talk(is_host, self.computer.as_mut(), table)?;
        let [own, rivals] = [self.side, self.side.rival()].map(|player| self.rematch_wished_by(player));
        if let Some(kind) = own.filter(|_| is_host && rivals.is_some()) {
            self.start_rematch(kind, table);
        }
        Ok(())
    }

    fn let_computer_agree_or_place(&mut self, table: &mut Table) -> Result<(), Trouble> {
        for wish in self.opening.wishes[self.side.rival()].clone() {
            self.opening.wish(wish, table);
        }
        let is_free = !self.opening.is_frozen() && self.opening.wishes[self.side].is_empty();
        let Some((computer, placement)) = self.computer.as_mut().zip(table.runner.placement()).filter(|_| is_free)
        else {
            return Ok(());
        };
        let act = match placement.mover() {
            None => Act::Play,
            Some(mover) if mover == self.side => computer.place(placement, table.settings().seats[mover.rival()]).act,
            Some(_) => return Ok(()),
        };
        Ok(self.opening.act(act, table)??)
    }

    fn rematch_wished_by(&self, player: Player) -> Option<Rematch> {
        self.opening.wishes[player]
            .iter()
            .rev()
            .find_map(|wish| if let Wish::Rematch(kind) = wish { Some(*kind) } else { None })
    }

    fn start_rematch(&mut self, kind: Rematch, table: &mut Table) {
        table.terms.score = table.score();
        table.terms.number += 1;
        table.start(table.log().rematch(kind, table.settings().clone()));
        let commitments = Commitments { rematch: self.is_host().then_some(kind), ..Commitments::default() };
        *self = Self { talk: Talk::Opening, ..Self::new(self.role, self.key, &table.terms, commitments, table.seed) };
    }

    fn go_back(&mut self, table: &mut Table) {
        table.go_back();
        self.bout = None;
        self.computer = self.computer.take().map(Opponent::rewound);
    }

    fn take(&mut self, text: &str, table: &mut Table) -> Result<(), Trouble> {
        let rival = self.side.rival();
        let is_host = self.is_host();
        match (Message::read(text, table.settings()).map_err(Trouble::Illegal)?, &mut self.bout) {
            (Message::Leave, _) => table.line.has_left = true,
            (Message::Rematch(number, _), _) if !is_host && number == table.terms.number => {}
            (Message::Rematch(number, kind), _) => {
                let is_wanted = self.rematch_wished_by(self.side).is_some() && number == table.terms.number + 1;
                require(!is_host && is_wanted, "a rematch needs both players")?;
                self.start_rematch(kind, table);
            }
            (Message::Sync(standing), _) => self.take_standing(standing, table)?,
            // It is about the match before.
            _ if self.talk != Talk::Together => {}
            (Message::Wish(wish, mark), _) => self.opening.take_wish(wish, mark, table)?,
            (Message::Point(cell), _) => {
                let size = table.settings().shape.size;
                require(
                    cell.is_none_or(|cell| cell.x < size.width && cell.y < size.height),
                    "it points off the field",
                )?;
                self.pointers[rival] = cell;
            }
            (Message::Back, Some(bout)) => {
                require(bout.may_go_back(rival, table), "generations have already passed")?;
                self.go_back(table);
            }
            (message, Some(bout)) => bout.take(message, is_host, table)?,
            (Message::Move(index, action), None) => self.opening.take_move(index, action, table)?,
            (Message::Undone(left), None) => self.opening.take_undone(left, table)?,
            (Message::Play, None) => self.opening.take_play(table)?,
            // It crossed with this end's going back.
            (_, None) => {}
        }
        Ok(())
    }

    fn take_standing(&mut self, rival: Standing, table: &mut Table) -> Result<(), Trouble> {
        if rival.number < table.terms.number {
            return Ok(());
        }
        require(rival.number == table.terms.number && self.talk == Talk::Listening, "it is in another match")?;
        self.opening.rejoin(rival, table)?;
        match (&mut self.bout, rival.needs_from) {
            (Some(bout), Some(needs_from)) => bout.rejoin(needs_from, table)?,
            // The rival has missed PLAY, or has gone back from it.
            (Some(bout), None) => {
                require(bout.may_go_back(self.side.rival(), table), "its record has lost the play")?;
                self.go_back(table);
            }
            (None, _) => {}
        }
        self.talk = Talk::Together;
        self.shown_pointer.0 = None;
        Ok(())
    }

    /// Whatever colour an input names, it is this end's player who acts.
    pub fn answer(&mut self, request: &Request, table: &mut Table) -> Result<Result<(), Declined>, PlayError> {
        self.follow(table);
        let is_together = self.talk == Talk::Together;
        let is_person = self.computer.is_none();
        Ok(match (request, &mut self.bout) {
            (Request::Link(LinkRequest::Point(cell)), _) => {
                self.pointers[self.side] = *cell;
                Ok(())
            }
            (Request::Link(LinkRequest::ClaimWin), _) => return self.claim_win(table),
            (Request::Input(Input { act: Act::Press(slot), .. }), Some(bout)) if is_together && is_person => {
                bout.press(*slot, table)
            }
            (Request::Input(Input { act: Act::Press(_), .. }), _) => Err(Refusal::NotRunning.into()),
            _ if !is_together => Err(Declined::NotNow),
            (Request::Input(Input { act: Act::Esc, .. }), Some(bout)) if bout.may_go_back(self.side, table) => {
                table.say(&Message::Back);
                self.go_back(table);
                Ok(())
            }
            (Request::Input(Input { act: Act::Esc, .. }), Some(bout)) => bout.stop(Reason::Esc, table),
            (Request::Input(Input { act: Act::Resign, .. }), Some(bout)) => {
                bout.stop(Reason::Resignation(self.side), table)
            }
            (Request::Link(LinkRequest::OfferCount), Some(bout)) => bout.offer_count(table),
            (Request::TogglePause, Some(bout)) => bout.toggle_pause(table),
            (Request::Link(LinkRequest::Rematch(kind)), Some(bout)) if bout.is_settled(table) => {
                let kind = self.rematch_wished_by(self.side.rival()).unwrap_or(*kind);
                self.opening.wish(Wish::Rematch(kind), table);
                Ok(())
            }
            (Request::Input(Input { act, .. }), None) if is_person => match self.opening.act(act.clone(), table) {
                Ok(answer) => answer,
                Err(Trouble::Own(error)) => return Err(error),
                Err(Trouble::Later | Trouble::Illegal(_)) => Err(Declined::NotNow),
            },
            _ => Err(Declined::NotNow),
        })
    }

    fn claim_win(&mut self, table: &mut Table) -> Result<Result<(), Declined>, PlayError> {
        let has_waited = self.waiting_since.is_some_and(|(since, _)| table.now.since(since) >= LinkView::PATIENCE);
        let Some(bout) = self.bout().filter(|_| has_waited && !table.has_ended()) else {
            return Ok(Err(Declined::NotNow));
        };
        table.runner.stop(Reason::Abandonment(self.side.rival()), table.now)?;
        table.stir();
        if self.talk == Talk::Together {
            bout.announce_claim(table);
        }
        Ok(Ok(()))
    }

    pub fn show(&self, table: &Table, view: &mut View, link: &mut LinkView) {
        link.side = Some(self.side);
        if link.state == LinkState::Together && self.talk != Talk::Together {
            link.state = LinkState::Connecting;
        }
        link.waiting_since = self.waiting_since.map(|(since, _)| since);
        link.own_wishes.clone_from(&self.opening.wishes[self.side]);
        link.rivals_wishes.clone_from(&self.opening.wishes[self.side.rival()]);
        link.rivals_pointer = self.pointers[self.side.rival()];
        if let Some(placing) = view.placing_mut() {
            placing.can_undo = self.talk == Talk::Together && Opening::may_undo(self.side, table);
        }
        if let Some(bout) = &self.bout {
            bout.show(table, link);
        }
    }
}
