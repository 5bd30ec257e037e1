//! The placement between two machines.
//!
//! Each player makes their own moves, and logs them before they are sent. Whatever needs both is a wish, and only one
//! of the two carries it out. So one log is always the other with some of its own player's moves on top, and after a
//! break those are simply sent again.

use super::table::{Table, Trouble, require};
use crate::game::{Act, Misplacement, Move};
use crate::life::{PerPlayer, Player, Random};
use crate::net::{LONGEST_MESSAGE, Mark, Message, Standing, Wish};
use crate::play::Declined;

pub struct Opening {
    side: Player,
    /// After each number of moves, from none on.
    marks: Vec<Mark>,
    /// For the present placement.
    pub wishes: PerPlayer<Vec<Wish>>,
    /// An undo was asked for here. Unlike the wish, this outlasts a PLAY that is taken back before the wish arrives.
    asked_to_undo: Option<Mark>,
    /// After a break, the rival's log has this many moves. Nothing new is done until they are here.
    awaited: usize,
    /// For the seeds of fills.
    random: Random,
}

impl Opening {
    pub fn new(side: Player, seed: u64) -> Self {
        Self {
            side,
            marks: vec![Mark::default()],
            wishes: PerPlayer::default(),
            asked_to_undo: None,
            awaited: 0,
            random: Random::new(seed),
        }
    }

    pub fn moves(&self) -> usize {
        self.marks.len() - 1
    }

    pub fn mark(&self) -> Mark {
        self.marks[self.moves()]
    }

    /// Call it after each change to the moves. Wishes lapse with the placement that they were for.
    pub fn follow(&mut self, table: &Table) {
        let moves = table.log().moves();
        if moves.len() == self.moves() {
            return;
        }
        self.marks.truncate(moves.len() + 1);
        for action in &moves[self.moves()..] {
            self.marks.push(self.mark().after(action));
        }
        self.wishes = PerPlayer::default();
        self.asked_to_undo = None;
        if self.moves() >= self.awaited {
            self.awaited = 0;
        }
    }

    /// Takes up the wishes that were written down for the present placement.
    pub fn recall(&mut self, wishes: &[(Wish, Mark)]) {
        let standing = wishes.iter().filter(|&&(_, mark)| mark == self.mark());
        self.wishes[self.side] = standing.map(|&(wish, _)| wish).collect();
    }

    /// Sends what the rival has missed.
    pub fn rejoin(&mut self, rival: Standing, table: &mut Table) -> Result<(), Trouble> {
        self.awaited = if rival.moves > self.moves() { rival.moves } else { 0 };
        require(self.marks.get(rival.moves).is_none_or(|&mark| mark == rival.mark), "its placement is another one")?;
        for (index, action) in table.log().moves().to_vec().into_iter().enumerate().skip(rival.moves) {
            table.say(&Message::Move(index, action));
        }
        self.wishes[self.side.rival()].clear();
        self.wishes[self.side].retain(|&wish| wish != Wish::Undo);
        for &wish in &self.wishes[self.side] {
            table.say(&Message::Wish(wish, self.mark()));
        }
        Ok(())
    }

    /// Nothing is done on top of a move that may be gone in a moment, or before one that is on its way.
    pub fn is_frozen(&self) -> bool {
        self.awaited > 0 || self.has_wished(self.side, Wish::Undo)
    }

    pub fn has_wished(&self, player: Player, wish: Wish) -> bool {
        self.wishes[player].contains(&wish)
    }

    pub fn wish(&mut self, wish: Wish, table: &mut Table) {
        if !self.has_wished(self.side, wish) {
            self.wishes[self.side].push(wish);
            if wish == Wish::Undo {
                self.asked_to_undo = Some(self.mark());
            }
            table.say(&Message::Wish(wish, self.mark()));
        }
    }

    /// Whether the last turn is a player's alone, and so theirs to take back.
    pub fn may_undo(player: Player, table: &Table) -> bool {
        let last = table.runner.placement().and_then(|placement| placement.moves().next_back());
        last.is_some_and(|(mover, action)| mover == player && action.centre().is_some())
    }

    /// A move, an undo or PLAY of this end's player.
    pub fn act(&mut self, act: Act, table: &mut Table) -> Result<Result<(), Declined>, Trouble> {
        let Some(placement) = table.runner.placement().filter(|_| !self.is_frozen()) else {
            return Ok(Err(Declined::NotNow));
        };
        let wish = match (act, placement.mover()) {
            (Act::Undo, _) if Self::may_undo(self.side, table) => Wish::Undo,
            (Act::Play, None) => Wish::Play,
            (Act::Place(_), None) => return Ok(Err(Misplacement::NoCellsLeft.into())),
            (Act::Place(action), Some(mover)) => match Wish::behind(&action) {
                Some(wish) => wish,
                None if mover == self.side => return self.make(action, table),
                None => return Ok(Err(Declined::OutOfTurn)),
            },
            _ => return Ok(Err(Declined::NotNow)),
        };
        self.wish(wish, table);
        Ok(Ok(()))
    }

    fn make(&mut self, action: Move, table: &mut Table) -> Result<Result<(), Declined>, Trouble> {
        let message = Message::Move(self.moves(), action.clone());
        if message.to_string().len() > LONGEST_MESSAGE {
            return Ok(Err(Declined::TooLargeToSend));
        }
        let answer = table.act(self.side, Act::Place(action))?;
        if answer.is_ok() {
            table.say(&message);
            self.follow(table);
        }
        Ok(answer)
    }

    /// Carries out what both wish for, if that falls to this end: it is the one that could move next.
    pub fn grant_wishes(&mut self, table: &mut Table) -> Result<(), Trouble> {
        let Some(placement) = table.runner.placement().filter(|_| !self.is_frozen()) else { return Ok(()) };
        let after_last_move = placement.moves().next_back().map(|(player, _)| player.rival());
        if placement.mover().or(after_last_move) != Some(self.side) {
            return Ok(());
        }
        let shared = self.wishes[self.side].iter().find(|&&wish| self.has_wished(self.side.rival(), wish));
        let action = match shared {
            Some(Wish::Fill) => Move::Fill { seed: self.random.bits() },
            Some(Wish::Continents) => Move::Continents { seed: self.random.bits() },
            Some(Wish::Play) => {
                table.act(self.side, Act::Play)??;
                table.say(&Message::Play);
                return Ok(());
            }
            _ => return Ok(()),
        };
        Ok(self.make(action, table)??)
    }

    pub fn take_move(&mut self, index: usize, action: Move, table: &mut Table) -> Result<(), Trouble> {
        let rival = self.side.rival();
        let mover = table.runner.placement().and_then(|placement| placement.mover());
        require(index == self.moves(), "a move is out of order")?;
        match Wish::behind(&action) {
            Some(wish) => require(self.has_wished(self.side, wish), "a fill needs both players")?,
            None => require(mover == Some(rival), "it moved out of turn")?,
        }
        Ok(table.act(rival, Act::Place(action))??)
    }

    pub fn take_undone(&mut self, left: usize, table: &mut Table) -> Result<(), Trouble> {
        require(self.asked_to_undo == Some(self.mark()) && left == self.moves() - 1, "nobody asked for an undo")?;
        Ok(table.act(self.side, Act::Undo)??)
    }

    pub fn take_play(&mut self, table: &mut Table) -> Result<(), Trouble> {
        require(self.has_wished(self.side, Wish::Play), "PLAY needs both players")?;
        Ok(table.act(self.side.rival(), Act::Play)??)
    }

    pub fn take_wish(&mut self, wish: Wish, mark: Mark, table: &mut Table) -> Result<(), Trouble> {
        let rival = self.side.rival();
        let mover = table.runner.placement().map(|placement| placement.mover());
        match (wish, mover) {
            // It crossed with a move, or with PLAY.
            _ if mark != self.mark() || self.has_wished(rival, wish) => return Ok(()),
            (Wish::Undo | Wish::Fill | Wish::Continents | Wish::Play, None) => return Ok(()),
            (Wish::Undo, _) => {
                require(Self::may_undo(rival, table), "the last turn is not its own")?;
                table.act(rival, Act::Undo)??;
                table.say(&Message::Undone(self.moves() - 1));
                return Ok(());
            }
            (Wish::Fill | Wish::Continents, Some(mover)) => require(mover.is_some(), "every cell has been placed")?,
            (Wish::Play, Some(mover)) => require(mover.is_none(), "cells are left to place")?,
            (Wish::Rematch(_), _) => require(table.has_ended(), "the match is not over")?,
        }
        self.wishes[rival].push(wish);
        Ok(())
    }
}
