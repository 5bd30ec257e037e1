//! The placement stage: people's moves, the computer's, and the peek.

use std::sync::Arc;
use std::time::Duration;

use super::request::Reply;
use super::state::MatchState;
use super::{Declined, LongWork, PlacingView, PlayError};
use crate::engine::{AtExtinction, Engine};
use crate::game::{Act, ChangedRows, Entry, Misplacement, Move, Placement};
use crate::learn::Lesson;
use crate::life::{Generation, OutOfMemory, PerPlayer, Player, Population, Rules, Shape, SparseGrid};
use crate::platform::{Moment, Wake};
use crate::play::playback::Upload;

/// The pause before the computer moves, which is long enough to see where it did.
const COMPUTER_PAUSE: Duration = Duration::from_millis(150);
const PEEK_GENERATIONS: Generation = 30;
const PEEK_STEP: Duration = Duration::from_millis(80);

/// The field before play.
#[derive(Clone)]
pub enum StartField {
    Placed(Arc<Placement>),
    /// A field that needs no moves, with its live cells.
    Ready(Arc<SparseGrid>, Population),
}

impl StartField {
    fn shape(&self) -> Shape {
        match self {
            Self::Placed(placement) => placement.grid().shape(),
            Self::Ready(field, _) => field.shape(),
        }
    }

    fn population(&self) -> Population {
        match self {
            Self::Placed(placement) => {
                PerPlayer::from_fn(|player| placement.starting_cells() - placement.left()[player])
            }
            Self::Ready(_, population) => *population,
        }
    }
}

/// A long move, made on a copy so that it can be dropped.
struct LongMove {
    placement: Placement,
    action: Move,
    by_person: bool,
}

/// The stage of a match before PLAY.
pub struct Placing {
    pub opening: StartField,
    /// The placement before its last change, to make the next on while a view shows the present one.
    spare: Option<Arc<Placement>>,
    long_move: Option<LongMove>,
    upload: Upload,
    /// Whether the upload waits for one tick, in which whoever shows the old field can let go of it.
    upload_waits: bool,
    /// Whether a long move is made that the engine does not show yet.
    is_uploading_long_move: bool,
    /// How far the engine has run ahead of the placement, and the live cells there.
    peek: Option<(Generation, Population)>,
    next_action: Moment,
}

/// Gives the placement to change, which is copied first if a view still shows it.
fn edit<'a>(
    placement: &'a mut Arc<Placement>,
    spare: &mut Option<Arc<Placement>>,
) -> Result<&'a mut Placement, OutOfMemory> {
    if Arc::get_mut(placement).is_none() {
        let caught_up = spare
            .take()
            .and_then(Arc::into_inner)
            .and_then(|mut old| old.catch_up(placement).then_some(old));
        let copy = caught_up.map_or_else(|| placement.try_clone(), Ok)?;
        *spare = Some(std::mem::replace(placement, Arc::new(copy)));
    }
    Ok(Arc::get_mut(placement).expect("nobody else has the copy"))
}

impl Placing {
    pub fn new(opening: StartField) -> Self {
        Self {
            upload: Upload::whole(opening.shape()),
            opening,
            spare: None,
            long_move: None,
            upload_waits: false,
            is_uploading_long_move: false,
            peek: None,
            next_action: Moment::START,
        }
    }

    pub fn placement(&self) -> Option<&Arc<Placement>> {
        if let StartField::Placed(placement) = &self.opening {
            Some(placement)
        } else {
            None
        }
    }

    pub fn mover(&self) -> Option<Player> {
        self.placement()?.mover()
    }

    /// Gives the generation and the live cells on show.
    pub fn position(&self) -> (Generation, Population) {
        self.peek.unwrap_or((0, self.opening.population()))
    }

    pub fn is_shown(&self) -> bool {
        self.upload.is_done()
    }

    pub fn is_busy(&self) -> bool {
        self.long_move.is_some()
    }

    pub fn long_work(&self) -> Option<LongWork> {
        let progress = self
            .long_move
            .as_ref()
            .and_then(|long| long.placement.progress())
            .unwrap_or(1.0);
        (self.is_busy() || self.is_uploading_long_move).then_some(LongWork::Filling { progress })
    }

    pub fn view(&self, state: &MatchState) -> PlacingView {
        PlacingView {
            placement: self.placement().cloned(),
            mover: self.mover(),
            left: self.placement().map(|placement| placement.left()).unwrap_or_default(),
            can_undo: self.is_busy() || self.moves_to_undo(state).is_some(),
            peeking: self.peek.is_some(),
        }
    }

    /// Has the field sent again, to an engine that holds something else.
    pub fn show_again(&mut self) {
        self.peek = None;
        self.upload = Upload::whole(self.opening.shape());
    }

    pub fn end_peek(&mut self) {
        if self.peek.is_some() {
            self.show_again();
        }
    }

    pub fn toggle_peek(&mut self, now: Moment) {
        if self.peek.is_some() {
            self.show_again();
        } else {
            self.peek = Some(self.position());
            self.next_action = now;
        }
    }

    pub fn place(
        &mut self,
        player: Player,
        action: &Move,
        state: &mut MatchState,
        now: Moment,
    ) -> Result<Reply, PlayError> {
        let is_fill = action.is_fill();
        if self.is_busy() {
            return Ok(if is_fill { Reply::NOT_NOW } else { Reply::Later });
        }
        // A person who is quicker than the computer's pause need not wait for it.
        if !is_fill && state.is_person(player) {
            self.let_computer_move(state, now)?;
        }
        if self.is_busy() {
            return Ok(Reply::Later);
        }
        let mover = self.mover().or((*action == Move::Swap).then_some(player));
        let Some(mover) = mover else {
            return Ok(Reply::Declined(Misplacement::NoCellsLeft.into()));
        };
        // Two people share one pointer, and a fill is for both.
        let may_move = player == mover || (state.is_person(player) && (is_fill || state.is_person(mover)));
        if !may_move {
            return Ok(Reply::Declined(Declined::OutOfTurn));
        }
        self.end_peek();
        self.next_action = now + COMPUTER_PAUSE;
        let StartField::Placed(placement) = &mut self.opening else {
            return Ok(Reply::NOT_NOW);
        };
        if is_fill {
            self.spare = None;
            // Over the network, the two ends have settled the seed already.
            let action = if state.mode.is_steered() {
                action.clone()
            } else {
                placement.enlivened(action.clone())
            };
            let mut placement = placement.try_clone()?;
            placement.begin(action.clone())?;
            self.long_move = Some(LongMove {
                placement,
                action,
                by_person: state.is_person(player),
            });
            return Ok(Reply::Done);
        }
        match edit(placement, &mut self.spare)?.begin(action.clone()) {
            Ok(changed) => self.note_change(Entry::Move(action.clone()), changed, state),
            Err(refusal) => return Ok(Reply::Declined(refusal.into())),
        }
        Ok(Reply::Done)
    }

    fn note_change(&mut self, entry: Entry, changed: ChangedRows, state: &mut MatchState) {
        state.referee.record(entry);
        self.upload_waits = true;
        for rows in changed {
            self.upload.add(self.opening.shape(), rows);
        }
    }

    /// Gives the number of moves back to before a person's last one. The computer would only repeat its own.
    fn moves_to_undo(&self, state: &MatchState) -> Option<usize> {
        let placement = self.placement()?;
        // A fill is always the last move, and the computer never fills while a person has cells.
        let left = placement.left_before_last_move()?;
        let person_had_cells = Player::BOTH
            .into_iter()
            .any(|player| state.is_person(player) && left[player] > 0);
        let by_person = |(player, action): (Player, &Move)| match action {
            _ if action.is_fill() => person_had_cells,
            Move::Swap => true,
            _ => state.is_person(player),
        };
        let later_moves = placement.moves().rev().position(by_person)?;
        let given = state.mode.lesson().map_or(0, |_| Lesson::GIVEN_MOVES);
        Some(later_moves + 1).filter(|moves| given + moves <= placement.moves().count())
    }

    pub fn undo(&mut self, state: &mut MatchState, now: Moment) -> Result<Reply, PlayError> {
        if self.long_move.take_if(|long| long.by_person).is_some() {
            return Ok(Reply::Done);
        }
        let Some(moves) = self.moves_to_undo(state) else {
            return Ok(Reply::NOT_NOW);
        };
        self.long_move = None;
        self.end_peek();
        self.next_action = now + 4 * COMPUTER_PAUSE;
        for _ in 0..moves {
            if let StartField::Placed(placement) = &mut self.opening
                && let Some(changed) = edit(placement, &mut self.spare)?.undo()?
            {
                self.note_change(Entry::Undo, changed, state);
            }
        }
        Ok(Reply::Done)
    }

    fn let_computer_move(&mut self, state: &mut MatchState, now: Moment) -> Result<(), PlayError> {
        let seats = state.game().settings().seats;
        let Some((placement, mover)) = self.placement().zip(self.mover()) else {
            return Ok(());
        };
        let Some(computer) = state.computer(mover) else {
            return Ok(());
        };
        let input = computer.place(placement, seats[mover.rival()]);
        if let Act::Place(action) = input.act {
            let reply = self.place(input.player, &action, state, now)?;
            assert!(matches!(reply, Reply::Done), "the computer's moves are legal");
        }
        Ok(())
    }

    fn carry_on_long_move(&mut self, state: &mut MatchState) {
        if let Some(long) = &mut self.long_move {
            long.placement.work();
        }
        if let Some(LongMove { placement, action, .. }) =
            self.long_move.take_if(|long| long.placement.progress().is_none())
        {
            self.opening = StartField::Placed(Arc::new(placement));
            self.is_uploading_long_move = true;
            self.note_change(Entry::Move(action), [self.opening.shape().rows(), 0..0], state);
        }
    }

    async fn peek_further(&mut self, engine: &mut Engine, now: Moment) -> Result<(), PlayError> {
        let generation = self.position().0 + 1;
        if generation > PEEK_GENERATIONS {
            self.show_again();
            return Ok(());
        }
        engine.advance(&[Rules::LIFE], AtExtinction::CarryOn).await?;
        self.peek = Some((generation, engine.population()));
        // The last picture stays a little longer.
        self.next_action = now + PEEK_STEP * if generation == PEEK_GENERATIONS { 8 } else { 1 };
        Ok(())
    }

    pub async fn tick(&mut self, state: &mut MatchState, engine: &mut Engine, now: Moment) -> Result<Wake, PlayError> {
        let is_computers_turn = self.mover().is_some_and(|mover| !state.is_person(mover));
        if std::mem::take(&mut self.upload_waits) {
            return Ok(Wake::Now);
        }
        if !self.is_shown() {
            match &self.opening {
                StartField::Placed(placement) => self.upload.send_band(placement.grid(), engine).await?,
                StartField::Ready(field, _) => self.upload.send_sparse_band(field, engine).await?,
            }
            self.is_uploading_long_move &= !self.is_shown();
        } else if self.is_busy() {
            self.carry_on_long_move(state);
        } else if self.peek.is_none() && !is_computers_turn {
            return Ok(Wake::OnRequest);
        } else if now < self.next_action {
            return Ok(Wake::At(self.next_action));
        } else if self.peek.is_some() {
            self.peek_further(engine, now).await?;
        } else {
            self.let_computer_move(state, now)?;
        }
        Ok(Wake::Now)
    }
}
