//! The placement between two machines.
//!
//! Each player makes their own moves, and logs them before they are sent. Whatever needs both is a proposal, and only one
//! of the two carries it out. So one log is always the other with some of its own player's moves on top, and after a
//! break those are simply sent again.

use super::context::{MessageError, PeerContext, require};
use crate::game::{Act, Misplacement, Move};
use crate::life::{PerPlayer, Player, Random};
use crate::net::{LONGEST_MESSAGE, Message, PlacementHash, Proposal, Standing};
use crate::play::runner::Declined;

pub struct PlacementSync {
    side: Player,
    /// The hash after each number of moves, from none on.
    hashes: Vec<PlacementHash>,
    /// What each player has proposed for the present placement.
    pub proposals: PerPlayer<Vec<Proposal>>,
    /// An undo was asked for here. Unlike the proposal, this outlasts a PLAY that is taken back before the proposal arrives.
    asked_to_undo: Option<PlacementHash>,
    /// After a break, the rival's log has this many moves. Nothing new is done until they are here.
    awaited: usize,
    /// The source of the seeds of fills.
    random: Random,
}

impl PlacementSync {
    pub fn new(side: Player, seed: u64) -> Self {
        Self {
            side,
            hashes: vec![PlacementHash::default()],
            proposals: PerPlayer::default(),
            asked_to_undo: None,
            awaited: 0,
            random: Random::new(seed),
        }
    }

    pub fn moves(&self) -> usize {
        self.hashes.len() - 1
    }

    pub fn placement_hash(&self) -> PlacementHash {
        self.hashes[self.moves()]
    }

    /// Call it after each change to the moves. Proposals lapse with the placement that they were for.
    pub fn follow(&mut self, context: &PeerContext) {
        let moves = context.log().moves();
        if moves.len() == self.moves() {
            return;
        }
        self.hashes.truncate(moves.len() + 1);
        for action in &moves[self.moves()..] {
            self.hashes.push(self.placement_hash().after(action));
        }
        self.proposals = PerPlayer::default();
        self.asked_to_undo = None;
        if self.moves() >= self.awaited {
            self.awaited = 0;
        }
    }

    /// Takes up the proposals that were written down for the present placement.
    pub fn recall(&mut self, proposals: &[(Proposal, PlacementHash)]) {
        let standing = proposals
            .iter()
            .filter(|&&(_, placement_hash)| placement_hash == self.placement_hash());
        self.proposals[self.side] = standing.map(|&(proposal, _)| proposal).collect();
    }

    /// Sends what the rival has missed.
    pub fn rejoin(&mut self, rival: Standing, context: &mut PeerContext) -> Result<(), MessageError> {
        self.awaited = if rival.moves > self.moves() { rival.moves } else { 0 };
        require(
            self.hashes
                .get(rival.moves)
                .is_none_or(|&placement_hash| placement_hash == rival.placement_hash),
            "its placement is another one",
        )?;
        for (index, action) in context.log().moves().to_vec().into_iter().enumerate().skip(rival.moves) {
            context.say(&Message::Move(index, action));
        }
        self.proposals[self.side.rival()].clear();
        self.proposals[self.side].retain(|&proposal| proposal != Proposal::Undo);
        for &proposal in &self.proposals[self.side] {
            context.say(&Message::Proposal(proposal, self.placement_hash()));
        }
        Ok(())
    }

    /// Nothing is done on top of a move that may be gone in a moment, or before one that is on its way.
    pub fn is_frozen(&self) -> bool {
        self.awaited > 0 || self.has_proposed(self.side, Proposal::Undo)
    }

    pub fn has_proposed(&self, player: Player, proposal: Proposal) -> bool {
        self.proposals[player].contains(&proposal)
    }

    pub fn propose(&mut self, proposal: Proposal, context: &mut PeerContext) {
        if !self.has_proposed(self.side, proposal) {
            self.proposals[self.side].push(proposal);
            if proposal == Proposal::Undo {
                self.asked_to_undo = Some(self.placement_hash());
            }
            context.say(&Message::Proposal(proposal, self.placement_hash()));
        }
    }

    /// Whether the last turn is a player's alone, and so theirs to take back.
    pub fn may_undo(player: Player, context: &PeerContext) -> bool {
        let last = context
            .runner
            .placement()
            .and_then(|placement| placement.moves().next_back());
        last.is_some_and(|(mover, action)| mover == player && action.centre().is_some())
    }

    /// A move, an undo or PLAY of this end's player.
    pub async fn act(&mut self, act: Act, context: &mut PeerContext) -> Result<Result<(), Declined>, MessageError> {
        if self.is_frozen() {
            return Ok(Err(Declined::NotNow));
        }
        let Some(placement) = context.runner.placement() else {
            return Ok(Err(Declined::NotNow));
        };
        let proposal = match (act, placement.mover()) {
            (Act::Undo, _) if Self::may_undo(self.side, context) => Proposal::Undo,
            (Act::Play, None) => Proposal::Play,
            (Act::Place(_), None) => return Ok(Err(Misplacement::NoCellsLeft.into())),
            (Act::Place(action), Some(mover)) => match Proposal::behind(&action) {
                Some(proposal) => proposal,
                None if mover == self.side => return self.make(action, context).await,
                None => return Ok(Err(Declined::OutOfTurn)),
            },
            _ => return Ok(Err(Declined::NotNow)),
        };
        self.propose(proposal, context);
        Ok(Ok(()))
    }

    async fn make(&mut self, action: Move, context: &mut PeerContext) -> Result<Result<(), Declined>, MessageError> {
        let message = Message::Move(self.moves(), action.clone());
        if message.to_string().len() > LONGEST_MESSAGE {
            return Ok(Err(Declined::TooLargeToSend));
        }
        let answer = context.act(self.side, Act::Place(action)).await?;
        if answer.is_ok() {
            context.say(&message);
            self.follow(context);
        }
        Ok(answer)
    }

    /// Carries out what both propose, if that falls to this end: it is the one that could move next.
    pub async fn grant_proposals(&mut self, context: &mut PeerContext) -> Result<(), MessageError> {
        if self.is_frozen() {
            return Ok(());
        }
        let Some(placement) = context.runner.placement() else {
            return Ok(());
        };
        let after_last_move = placement.moves().next_back().map(|(player, _)| player.rival());
        if placement.mover().or(after_last_move) != Some(self.side) {
            return Ok(());
        }
        let shared = self.proposals[self.side]
            .iter()
            .find(|&&proposal| self.has_proposed(self.side.rival(), proposal));
        let action = match shared {
            Some(Proposal::Fill) => Move::Fill {
                seed: self.random.bits(),
            },
            Some(Proposal::Continents) => Move::Continents {
                seed: self.random.bits(),
            },
            Some(Proposal::Play) => {
                context.act(self.side, Act::Play).await??;
                context.say(&Message::Play);
                return Ok(());
            }
            _ => return Ok(()),
        };
        Ok(self.make(action, context).await??)
    }

    pub async fn take_move(
        &mut self,
        index: usize,
        action: Move,
        context: &mut PeerContext,
    ) -> Result<(), MessageError> {
        let rival = self.side.rival();
        let mover = context.runner.placement().and_then(|placement| placement.mover());
        require(index == self.moves(), "a move is out of order")?;
        match Proposal::behind(&action) {
            Some(proposal) => require(self.has_proposed(self.side, proposal), "a fill needs both players")?,
            None => require(mover == Some(rival), "it moved out of turn")?,
        }
        Ok(context.act(rival, Act::Place(action)).await??)
    }

    pub async fn take_undone(&mut self, left: usize, context: &mut PeerContext) -> Result<(), MessageError> {
        require(
            self.asked_to_undo == Some(self.placement_hash()) && left == self.moves() - 1,
            "nobody asked for an undo",
        )?;
        Ok(context.act(self.side, Act::Undo).await??)
    }

    pub async fn take_play(&mut self, context: &mut PeerContext) -> Result<(), MessageError> {
        require(self.has_proposed(self.side, Proposal::Play), "PLAY needs both players")?;
        Ok(context.act(self.side.rival(), Act::Play).await??)
    }

    pub async fn take_proposal(
        &mut self,
        proposal: Proposal,
        placement_hash: PlacementHash,
        context: &mut PeerContext,
    ) -> Result<(), MessageError> {
        let rival = self.side.rival();
        let mover = context.runner.placement().map(|placement| placement.mover());
        match (proposal, mover) {
            // It crossed with a move, or with PLAY.
            _ if placement_hash != self.placement_hash() || self.has_proposed(rival, proposal) => return Ok(()),
            (Proposal::Undo | Proposal::Fill | Proposal::Continents | Proposal::Play, None) => return Ok(()),
            (Proposal::Undo, _) => {
                require(Self::may_undo(rival, context), "the last turn is not its own")?;
                context.act(rival, Act::Undo).await??;
                context.say(&Message::Undone(self.moves() - 1));
                return Ok(());
            }
            (Proposal::Fill | Proposal::Continents, Some(mover)) => {
                require(mover.is_some(), "every cell has been placed")?
            }
            (Proposal::Play, Some(mover)) => require(mover.is_none(), "cells are left to place")?,
            (Proposal::Rematch(_), _) => require(context.has_ended(), "the match is not over")?,
        }
        self.proposals[rival].push(proposal);
        Ok(())
    }
}
