//! The placement between two machines.
//!
//! Each player makes their own moves, and logs them before they are sent. Whatever needs both is a proposal, and only one
//! of the two carries it out. So one log is always the other with some of its own player's moves on top, and after a
//! break those are simply sent again.

use super::context::{MessageError, PeerContext};
use super::fill_seed::{FillSeed, own_share};
use super::foul::{Foul, require};
use crate::game::{Act, Misplacement, Move};
use crate::life::{PerPlayer, Player};
use crate::net::{Commitments, LONGEST_MESSAGE, Message, MoveText, PlacementHash, Proposal, Seal, Standing};
use crate::platform::Moment;
use crate::play::runner::{Deadline, Declined, LinkView};

/// This end's knowledge of the placement, and of what both have proposed for it.
pub struct PlacementSync {
    side: Player,
    /// The hash after each number of moves, from none on.
    hashes: Vec<PlacementHash>,
    /// What each player has proposed for the present placement.
    pub proposals: PerPlayer<Vec<Proposal>>,
    /// The placement at which this end asked for an undo. Unlike the proposal, it outlasts a PLAY that is taken back.
    asked_to_undo: Option<PlacementHash>,
    /// The number of moves in the rival's log after a break. Nothing new is done until they are here.
    awaited: usize,
    pub fill_seed: FillSeed,
    /// The most moves that there have been, and since when. Taking one back gains no time.
    furthest: (usize, Moment),
}

impl PlacementSync {
    pub fn new(side: Player) -> Self {
        Self {
            side,
            hashes: vec![PlacementHash::default()],
            proposals: PerPlayer::default(),
            asked_to_undo: None,
            awaited: 0,
            fill_seed: FillSeed::default(),
            furthest: (0, Moment::START),
        }
    }

    pub fn moves(&self) -> usize {
        self.hashes.len() - 1
    }

    pub fn placement_hash(&self) -> PlacementHash {
        self.hashes[self.moves()]
    }

    /// Takes in a change to the moves. Proposals lapse with the placement that they were for.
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
        self.fill_seed = FillSeed::default();
        if self.moves() > self.furthest.0 {
            self.furthest = (self.moves(), context.now());
        }
        if self.moves() >= self.awaited {
            self.awaited = 0;
        }
    }

    /// Takes up the proposals that were written down for the present placement.
    pub fn recall(&mut self, commitments: &Commitments) {
        let standing = commitments
            .proposals
            .iter()
            .filter(|&&(proposal, placement_hash)| proposal.is_fill() && placement_hash == self.placement_hash());
        self.proposals[self.side] = standing.map(|&(proposal, _)| proposal).collect();
        if !self.proposals[self.side].is_empty() {
            self.fill_seed = FillSeed::recalled(commitments);
        }
    }

    pub fn write_into(&self, commitments: &mut Commitments) {
        let lasting = self.proposals[self.side].iter().filter(|proposal| proposal.is_fill());
        commitments.proposals = lasting.map(|&proposal| (proposal, self.placement_hash())).collect();
        self.fill_seed.write_into(commitments);
    }

    /// Starts the time for a placement afresh.
    pub fn restart_clock(&mut self, now: Moment) {
        self.furthest.1 = now;
    }

    /// Gives whose time is running, and until when. Once PLAY shows, it is that of a player whose rival is ready.
    pub fn deadline(&self, context: &PeerContext) -> Option<Deadline> {
        let is_waited_for = |&player: &Player| self.has_proposed(player.rival(), Proposal::Play);
        let player = context
            .runner()
            .placement()?
            .mover()
            .or(Player::BOTH.into_iter().find(is_waited_for))?;
        let at = self.furthest.1 + LinkView::THINKING_TIME;
        context.terms().has_time_limits.then_some(Deadline { player, at })
    }

    /// Sends what the rival has missed.
    pub fn rejoin(&mut self, rival: Standing, context: &mut PeerContext) -> Result<(), Foul> {
        self.awaited = if rival.moves > self.moves() { rival.moves } else { 0 };
        require(
            self.hashes
                .get(rival.moves)
                .is_none_or(|&placement_hash| placement_hash == rival.placement_hash),
            Foul::OtherPlacement,
        )?;
        for (index, action) in context.log().moves().to_vec().into_iter().enumerate().skip(rival.moves) {
            if Proposal::behind(&action).is_some() {
                context.say(Message::Share(own_share(self.hashes[index], context)));
            }
            context.say(Message::Move(index, MoveText::of(&action)));
        }
        self.fill_seed.start_over();
        self.restart_clock(context.now());
        self.proposals[self.side.rival()].clear();
        self.proposals[self.side].retain(|&proposal| proposal != Proposal::Undo);
        for &proposal in &self.proposals[self.side] {
            context.say(Message::Proposal(proposal, self.placement_hash()));
        }
        Ok(())
    }

    /// Whether the last move may be gone in a moment, or another is on its way. Nothing is done until that is clear.
    fn is_frozen(&self) -> bool {
        self.awaited > 0 || self.has_proposed(self.side, Proposal::Undo)
    }

    /// Whether this end's player could do anything new.
    pub fn is_free(&self) -> bool {
        !self.is_frozen() && !self.fill_seed.is_under_way()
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
            context.say(Message::Proposal(proposal, self.placement_hash()));
        }
    }

    /// Whether the last turn is a player's alone, and so theirs to take back.
    pub fn may_undo(player: Player, context: &PeerContext) -> bool {
        let last = context
            .runner()
            .placement()
            .and_then(|placement| placement.moves().next_back());
        last.is_some_and(|(mover, action)| mover == player && action.centre().is_some())
    }

    /// Makes or proposes a move, an undo or PLAY, for this end's player.
    pub async fn act(&mut self, act: Act, context: &mut PeerContext) -> Result<Result<(), Declined>, MessageError> {
        if !self.is_free() {
            return Ok(Err(Declined::NotNow));
        }
        let Some(placement) = context.runner().placement() else {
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
        let message = Message::Move(self.moves(), MoveText::of(&action));
        if message.to_bytes().len() > LONGEST_MESSAGE {
            return Ok(Err(Declined::TooLargeToSend));
        }
        let answer = context.act(self.side, Act::Place(action)).await?;
        if answer.is_ok() {
            context.say(message);
            self.follow(context);
        }
        Ok(answer)
    }

    /// Carries out what both propose, if that falls to this end: it is the one that could move next.
    pub async fn grant_proposals(&mut self, context: &mut PeerContext) -> Result<(), MessageError> {
        if self.is_frozen() {
            return Ok(());
        }
        let Some(placement) = context.runner().placement() else {
            return Ok(());
        };
        let after_last_move = placement.moves().next_back().map(|(player, _)| player.rival());
        if placement.mover().or(after_last_move) != Some(self.side) {
            return Ok(());
        }
        let shared = self.proposals[self.side]
            .iter()
            .find(|&&proposal| self.has_proposed(self.side.rival(), proposal));
        match shared.copied() {
            Some(Proposal::Play) => {
                context.act(self.side, Act::Play).await??;
                context.say(Message::Play);
            }
            Some(proposal) if proposal.is_fill() => {
                let seed = self.fill_seed.draw(self.side, self.placement_hash(), context);
                if let Some(fill) = seed.and_then(|seed| proposal.fill(seed)) {
                    self.make(settled(fill, context), context).await??;
                }
            }
            _ => {}
        }
        Ok(())
    }

    pub fn take_sealed_share(&mut self, seal: Seal, context: &mut PeerContext) -> Result<(), Foul> {
        let mover = context.runner().placement().and_then(|placement| placement.mover());
        let is_wanted = self.proposals[self.side].iter().any(|proposal| proposal.is_fill());
        require(is_wanted && mover == Some(self.side.rival()), Foul::LoneFill)?;
        self.fill_seed.take_seal(seal, self.placement_hash(), context)
    }

    pub async fn take_move(
        &mut self,
        index: usize,
        text: &MoveText,
        context: &mut PeerContext,
    ) -> Result<(), MessageError> {
        let action = text.read(context.settings()).map_err(Foul::Move)?;
        let rival = self.side.rival();
        let mover = context.runner().placement().and_then(|placement| placement.mover());
        require(index == self.moves(), Foul::MoveOutOfOrder)?;
        if let Some(proposal) = Proposal::behind(&action) {
            require(self.has_proposed(self.side, proposal), Foul::LoneFill)?;
            let seed = self.fill_seed.agreed(rival, self.placement_hash(), context)?;
            let agreed = proposal.fill(seed).map(|fill| settled(fill, context));
            require(agreed.as_ref() == Some(&action), Foul::ChosenSeed)?;
        } else {
            require(mover == Some(rival), Foul::MoveOutOfTurn)?;
            require(!self.fill_seed.is_under_way(), Foul::AbandonedFill)?;
        }
        Ok(context.act(rival, Act::Place(action)).await??)
    }

    pub async fn take_undone(&mut self, left: usize, context: &mut PeerContext) -> Result<(), MessageError> {
        require(
            self.asked_to_undo == Some(self.placement_hash())
                && left == self.moves() - 1
                && !self.fill_seed.is_under_way(),
            Foul::UnaskedUndo,
        )?;
        Ok(context.act(self.side, Act::Undo).await??)
    }

    pub async fn take_play(&mut self, context: &mut PeerContext) -> Result<(), MessageError> {
        require(self.has_proposed(self.side, Proposal::Play), Foul::LonePlay)?;
        Ok(context.act(self.side.rival(), Act::Play).await??)
    }

    pub async fn take_proposal(
        &mut self,
        proposal: Proposal,
        placement_hash: PlacementHash,
        context: &mut PeerContext,
    ) -> Result<(), MessageError> {
        let rival = self.side.rival();
        let mover = context.runner().placement().map(|placement| placement.mover());
        match (proposal, mover) {
            // It crossed with a move, or with PLAY.
            _ if placement_hash != self.placement_hash() || self.has_proposed(rival, proposal) => return Ok(()),
            (_, None) => return Ok(()),
            (Proposal::Undo, _) if self.fill_seed.is_under_way() => return Ok(()),
            (Proposal::Undo, _) => {
                require(Self::may_undo(rival, context), Foul::UndoOfRivalsMove)?;
                context.act(rival, Act::Undo).await??;
                context.say(Message::Undone(self.moves() - 1));
                return Ok(());
            }
            (Proposal::Fill | Proposal::Continents, Some(mover)) => require(mover.is_some(), Foul::NothingToFill)?,
            (Proposal::Play, Some(mover)) => require(mover.is_none(), Foul::EarlyPlay)?,
            (Proposal::Rematch(_) | Proposal::PlayOn | Proposal::Settings(_), _) => {
                return Err(Foul::EarlySequel.into());
            }
        }
        self.proposals[rival].push(proposal);
        Ok(())
    }
}

/// Gives the fill that follows from an agreed one. Both ends work it out alike.
fn settled(fill: Move, context: &PeerContext) -> Move {
    match context.runner().placement() {
        Some(placement) => placement.enlivened(fill),
        None => fill,
    }
}
