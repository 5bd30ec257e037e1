//! People's drops: who has the pointer, and what becomes of a click.
//!
//! One person drops while the field runs. Two who share a pointer take it in turn, and the field waits for them.

use super::request::Reply;
use super::state::MatchState;
use super::turns::Turns;
use crate::game::{CellDrop, Game, Misplacement, Refusal, Speed, TURN};
use crate::life::{Generation, PerPlayer, Player};

/// The seconds for which a drop is marked on the field.
const MARKED_SECONDS: Generation = 3;
const MOST_MARKED: usize = 16;
const MOST_CHARTED: usize = 300;

/// All that a screen shows of a match's reinforcements.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Reinforcements {
    /// What each player has saved. A drop that is still hidden from this screen is not taken off.
    pub saved: PerPlayer<u64>,
    /// The latest drops that this screen may know of. Those of the present generation or later have not landed yet.
    pub marked: Vec<CellDrop>,
    /// The generation and the player of each drop so far, for the chart. They are thinned out if there are very many.
    pub past: Vec<(Generation, Player)>,
    /// The generations for which a drop stays marked.
    pub marked_for: Generation,
    /// The person for whom a click on the field drops.
    pub dropper: Option<Player>,
    /// Whether a drop can be taken back.
    pub can_undo: bool,
}

impl Reinforcements {
    /// Gives the reinforcements of the game on show, if it has any.
    pub(super) fn of(game: &Game, state: &MatchState, dropper: Option<Player>) -> Option<Self> {
        game.settings().reinforcements?;
        let rate = match state.pacer.speed() {
            Speed::PerSecond(rate) => rate.into(),
            Speed::Unlimited => game.settings().nominal_rate(),
        };
        // In turns, a mark lasts through the next choice.
        let marked_for = if game.settings().in_turns {
            TURN + 1
        } else {
            MARKED_SECONDS * rate
        };
        let recent = game
            .drops()
            .within((game.generation + 1).saturating_sub(marked_for)..game.generation + 1);
        let all = game.drops().list();
        let known = recent.iter().chain(&state.intended);
        let intended_cost = |player| state.game().saved(player) - state.unspent(player);
        Some(Self {
            saved: PerPlayer::from_fn(|player| game.saved(player).saturating_sub(intended_cost(player))),
            marked: known.rev().take(MOST_MARKED).cloned().collect(),
            past: all
                .iter()
                .step_by(1 + all.len() / MOST_CHARTED)
                .map(|drop| (drop.generation, drop.player))
                .collect(),
            marked_for,
            dropper,
            can_undo: game.settings().in_turns && !state.intended.is_empty(),
        })
    }
}

/// The people who have asked for the pointer that they share in real time, in order. The first has it.
#[derive(Default)]
pub struct PointerQueue(Vec<Player>);

impl PointerQueue {
    pub fn holder(&self) -> Option<Player> {
        self.0.first().copied()
    }

    /// Has a player ask for the pointer or, if they have already, give it up.
    pub fn toggle(&mut self, player: Player, game: &Game) -> Reply {
        if self.0.contains(&player) {
            self.leave(player);
            return Reply::Done;
        }
        if game.generation >= game.settings().open_until() {
            return Reply::Declined(Refusal::Closing.into());
        }
        if game.saved(player) == 0 {
            return Reply::Declined(Refusal::Drop(Misplacement::TooDear { cost: 1, left: 0 }).into());
        }
        self.0.push(player);
        Reply::Done
    }

    pub fn leave(&mut self, player: Player) {
        self.0.retain(|&waiting| waiting != player);
    }
}

/// Gives the person for whom a click drops, in a match that is in play. `people` are those at this screen.
pub fn dropper(
    state: &MatchState,
    people: PerPlayer<bool>,
    turns: Option<&Turns>,
    queue: &PointerQueue,
) -> Option<Player> {
    let game = state.game();
    let is_open = game.ending().is_none() && game.generation < game.settings().open_until();
    match turns {
        _ if !is_open => None,
        Some(turns) if !turns.is_choosing(game) => None,
        Some(turns) if state.shares_pointer() => turns.open_dropper(state),
        None if state.shares_pointer() => queue.holder(),
        _ => Player::BOTH.into_iter().find(|&player| people[player]),
    }
}
