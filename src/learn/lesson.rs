//! What a lesson is: a field, a goal and its words. The player is RED, and BLUE never fires.

use std::sync::Arc;

use crate::game::{Entry, Game, MatchLog, Move, Preset, Seat, Settings, Slot, Speed, Stamp, Start};
use crate::life::{Cell, Generation, Grid, PerPlayer, Player, Shape, Size, SparseGrid};

const FIELD: Size = Size::new(30, 18);

/// Some cells of a lesson's field: their colour, their top-left corner, and their rows.
pub type LessonPiece = (Player, u32, u32, &'static str);

/// What the player must bring about to pass a lesson.
#[derive(Clone, Copy)]
pub enum Goal {
    /// RED must stay alive until the time is up.
    StayAlive,
    /// This cell is RED when the time is up.
    Own(Cell),
    /// RED has more cells than BLUE when the time is up.
    Lead,
    /// RED has more cells than BLUE, so many generations after its first drop.
    LeadAfterDrop { after: Generation },
    /// BLUE has no more cells than this when the time is up.
    HoldRivalTo(u64),
    /// RED has this many cells, so many generations after firing.
    Keep { cells: u64, after: Generation, slot: Slot },
    /// RED has this many cells at some moment within so many generations of firing.
    Reach { cells: u64, within: Generation, slot: Slot },
}

/// What the player may do in a lesson.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Means {
    /// Placing one cell before PLAY. The lesson's field must give BLUE one more cell than RED.
    Placing,
    Firing,
    FiringWithCoach,
    ChoosingInTurns,
    /// Dropping five cells, which come every three seconds.
    Dropping,
}

/// One lesson of the course. Each text is two sentences at most, and a power-up's name in braces stands for its key.
pub struct Lesson {
    /// The lesson's name in the player's record, which must never change.
    pub key: &'static str,
    pub title: &'static str,
    pub task: &'static str,
    pub success: &'static str,
    pub failure: &'static str,
    pub pieces: &'static [LessonPiece],
    pub means: Means,
    pub goal: Goal,
    pub generations: Generation,
    /// The generations in a second.
    pub speed: u32,
}

/// How a try at a lesson has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mastery {
    Passed,
    Failed,
}

/// Gives the settings of a match against a BLUE who never fires, which lasts its length whoever dies out.
pub fn solo_settings(shape: Shape, generations: Generation, speed: u32) -> Settings {
    Settings {
        shape,
        limit: Some(generations),
        has_closing_stretch: false,
        speed: Some(Speed::PerSecond(speed)),
        is_open_ended: true,
        seats: PerPlayer {
            red: Seat::Human,
            blue: Seat::Idle,
        },
        ..Preset::Classic.settings()
    }
}

impl Lesson {
    /// The number of moves that set up a lesson in placing. They cannot be undone.
    pub const GIVEN_MOVES: usize = 2;

    pub fn is_placing(&self) -> bool {
        self.means == Means::Placing
    }

    pub fn is_dropping(&self) -> bool {
        self.means == Means::Dropping
    }

    pub fn is_coached(&self) -> bool {
        self.means == Means::FiringWithCoach
    }

    pub fn marked_cell(&self) -> Option<Cell> {
        if let Goal::Own(cell) = self.goal {
            Some(cell)
        } else {
            None
        }
    }

    fn cells_of(&self, player: Player) -> Vec<Cell> {
        let mut cells = Vec::new();
        for &(_, x, y, picture) in self.pieces.iter().filter(|piece| piece.0 == player) {
            cells.extend(Stamp::from_picture(picture).cells().map(|cell| cell.offset(x, y)));
        }
        cells
    }

    /// Makes the lesson's match. It is open-ended, so that only the goal or the time ends it.
    pub fn log(&self) -> MatchLog {
        let settings = Settings {
            starting_cells: if self.is_dropping() {
                Preset::Classic.settings().starting_cells
            } else {
                self.cells_of(Player::Blue).len() as u64
            },
            reinforcements: self.is_dropping().then_some(3 * Generation::from(self.speed)),
            in_turns: self.means == Means::ChoosingInTurns,
            ..solo_settings(Shape::torus(FIELD), self.generations, self.speed)
        };
        if !self.is_placing() {
            let owned = |player| self.cells_of(player).into_iter().map(move |cell| (cell, player));
            let field = SparseGrid::from_cells(settings.shape, Player::BOTH.into_iter().flat_map(owned));
            return MatchLog::new(settings, Start::Field(Arc::new(field)));
        }
        let mut log = MatchLog::new(settings, Start::Placement);
        for player in Player::BOTH {
            let middle = Cell {
                x: FIELD.width / 2,
                y: FIELD.height / 2,
            };
            let stamp = Stamp::from_cells(FIELD, self.cells_of(player).into_iter());
            log.apply(Entry::Move(Move::Stamp(middle, stamp)))
                .expect("a new match takes a move");
        }
        log
    }

    /// Gives the lesson's result, or `None` while that is open. It must be asked at every generation.
    pub fn judge(&self, game: &Game, field: &Grid) -> Option<Mastery> {
        let is_time_up = game.generation >= self.generations;
        let cells = game.population;
        let age_of = |slot| {
            game.presses()
                .last_of(Player::Red, slot, game.generation)
                .map(|press| game.generation - press.generation)
        };
        let is_met = match self.goal {
            _ if cells.red == 0 => Some(false),
            Goal::StayAlive => is_time_up.then_some(true),
            Goal::Own(cell) => is_time_up.then(|| field.get(cell) == Some(Player::Red)),
            Goal::Lead => is_time_up.then_some(cells.red > cells.blue),
            Goal::LeadAfterDrop { after } => {
                let is_due = game
                    .drops()
                    .list()
                    .first()
                    .is_some_and(|drop| game.generation >= drop.generation + after);
                is_due.then_some(cells.red > cells.blue)
            }
            Goal::HoldRivalTo(most) => is_time_up.then_some(cells.blue <= most),
            Goal::Keep {
                cells: least,
                after,
                slot,
            } => (age_of(slot) == Some(after)).then_some(cells.red >= least),
            Goal::Reach {
                cells: least,
                within,
                slot,
            } => age_of(slot)
                .filter(|&age| age >= within || (age > 0 && cells.red >= least))
                .map(|_| cells.red >= least),
        };
        let is_met = is_met.or(is_time_up.then_some(false))?;
        Some(if is_met { Mastery::Passed } else { Mastery::Failed })
    }
}
