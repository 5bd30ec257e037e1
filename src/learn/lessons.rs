//! The lessons of the course, in order.

use super::lesson::{Goal, Lesson, Means};
use crate::game::{Slot, TURN};
use crate::life::Cell;
use crate::life::Player::{Blue, Red};

const AMOEBA: Slot = Slot::ALL[0];
const GNARL: Slot = Slot::ALL[1];
const EXPLODE: Slot = Slot::ALL[2];

const BLOCK: &str = "OO OO";
const EATER: &str = "OO.. O.O. ..O. ..OO";
const CROWD: &str = "OO...OOO...O ..O....OO..O .OO.O.....OO O.OOO...OOOO .OO..OOOOO.O OO.OO.OO.OO. \
                     ..OO.....OOO ..OO...OO.O. OO..O.O..OO. .O.OO.O....O .OO..OO.O.OO OOO.OOOOO.OO";
const FOUR_BLOCKS: &str = "OO.OO OO.OO ..... OO.OO OO.OO";
const NINE_BLOCKS: &str = "OO.OO.OO OO.OO.OO . OO.OO.OO OO.OO.OO . OO.OO.OO OO.OO.OO";

pub const LESSONS: [Lesson; 8] = [
    Lesson {
        key: "life",
        title: "What lives and what dies",
        task: "A cell lives on only with two or three neighbours of its own colour, so both of yours would die (×). \
               Click right beside them to add a third, then press PLAY.",
        success: "Your cells keep each other alive. Lose them all, and you lose the match.",
        failure: "Your cells died of loneliness. Put the third one in line with the other two.",
        pieces: &[(Red, 8, 8, "OO"), (Blue, 20, 8, "OOO")],
        means: Means::Placing,
        goal: Goal::StayAlive,
        generations: 8,
        speed: 2,
    },
    Lesson {
        key: "birth",
        title: "Whose cell is born",
        task: "An empty cell with exactly three live neighbours is born, in the colour of most of them. \
               Place one cell so that the ringed one is born RED.",
        success: "Two RED neighbours outvoted one BLUE. Your rival's cells can help yours to be born.",
        failure: "The ringed cell needs a third neighbour. Put yours next to it, not on it.",
        pieces: &[
            (Red, 14, 7, "O"),
            (Blue, 16, 7, "O"),
            (Red, 4, 8, BLOCK),
            (Blue, 24, 8, "OO. O.O .O."),
        ],
        means: Means::Placing,
        goal: Goal::Own(Cell { x: 15, y: 8 }),
        generations: 1,
        speed: 1,
    },
    Lesson {
        key: "gnarl",
        title: "Gnarl",
        task: "Left alone, your three cells will never overtake BLUE's eight. Press PLAY, and then {Gnarl} to fire Gnarl.",
        success: "For two generations, one neighbour was enough to be born. Gnarl is how you grow.",
        failure: "You did not get ahead. Fire Gnarl with {Gnarl} while the field runs, and nothing else.",
        pieces: &[(Red, 8, 8, "OOO"), (Blue, 20, 7, ".OO. O..O O..O .OO.")],
        means: Means::Firing,
        goal: Goal::Keep {
            cells: 9,
            after: 6,
            slot: GNARL,
        },
        generations: 45,
        speed: 3,
    },
    Lesson {
        key: "amoeba",
        title: "Amoeba cuts both ways",
        task: "Amoeba would wipe out a shape as small as yours, so the coach marks it ×. \
               Grow with Gnarl ({Gnarl}) first, then fire Amoeba ({Amoeba}) and keep 20 cells through it.",
        success: "A crowd lives through Amoeba, and a small shape seldom does. Never fire it when you have few cells.",
        failure: "Under Amoeba a cell with two neighbours dies. Fire Gnarl ({Gnarl}) first, and Amoeba ({Amoeba}) while you have a crowd.",
        pieces: &[(Red, 10, 7, EATER), (Blue, 26, 1, BLOCK)],
        means: Means::FiringWithCoach,
        goal: Goal::Keep {
            cells: 20,
            after: 4,
            slot: AMOEBA,
        },
        generations: 90,
        speed: 3,
    },
    Lesson {
        key: "explode",
        title: "Explode after Gnarl",
        task: "Explode does nothing for still shapes, but it keeps a crowd from dying back. \
               Fire Gnarl ({Gnarl}), then Explode ({Explode}) as soon as Gnarl ends, to reach 90 cells.",
        success: "Gnarl made the crowd, and Explode kept it. On big fields this pair wins matches.",
        failure: "That fell short of 90. Press {Gnarl}, and {Explode} about a second later.",
        pieces: &[(Red, 7, 6, BLOCK), (Red, 13, 6, EATER), (Blue, 26, 15, BLOCK)],
        means: Means::Firing,
        goal: Goal::Reach {
            cells: 90,
            within: 10,
            slot: EXPLODE,
        },
        generations: 60,
        speed: 3,
    },
    Lesson {
        key: "spoil",
        title: "Spoil your rival's pattern",
        task: "BLUE's seven cells are about to grow to over sixty, but your cells count towards its births too. \
               Place one right beside them, to hold BLUE to 15.",
        success: "One cell ruined the whole pattern. Watch what your rival builds, and keep a cell for it.",
        failure: "BLUE still grew. Put your cell against one of its outer sides, and Peek at what follows.",
        pieces: &[(Red, 3, 7, ".O. O.O O.O .O."), (Blue, 18, 9, "OOO O.O O.O")],
        means: Means::Placing,
        goal: Goal::HoldRivalTo(15),
        generations: 24,
        speed: 4,
    },
    Lesson {
        key: "turns",
        title: "In turns: look first",
        task: "In turns the match waits for you, and each card shows the field six generations on. \
               Point at one to see it large, and choose what leaves RED with more cells than BLUE.",
        success: "Gnarl would have thinned this crowd, and Explode kept it, as the cards showed. \
                  Switch on In turns in the settings to play a whole match this way.",
        failure: "That choice left you behind, as its card showed. Look for the card with the most red on it.",
        pieces: &[
            (Red, 3, 3, CROWD),
            (Blue, 21, 0, FOUR_BLOCKS),
            (Blue, 21, 6, FOUR_BLOCKS),
            (Blue, 21, 12, FOUR_BLOCKS),
        ],
        means: Means::ChoosingInTurns,
        goal: Goal::Lead,
        generations: TURN,
        speed: 3,
    },
    Lesson {
        key: "drop",
        title: "Reinforcements",
        task: "Press PLAY, and five cells will come for you to drop with a click. \
               They are wasted in your own crowd, so put them on open land beside BLUE, and get ahead.",
        success: "The same five cells would have ruined your crowd, and here they had room to grow. \
                  Switch on Reinforcements in the settings to earn cells all through a match.",
        failure: "Cells need room, and in a crowd they only break it up. Drop them on the open land, a few cells from BLUE.",
        pieces: &[
            (Red, 1, 5, NINE_BLOCKS),
            (Blue, 24, 0, FOUR_BLOCKS),
            (Blue, 24, 6, FOUR_BLOCKS),
            (Blue, 24, 12, FOUR_BLOCKS),
        ],
        means: Means::Dropping,
        goal: Goal::LeadAfterDrop { after: 12 },
        generations: 120,
        speed: 4,
    },
];

/// A lesson's place in the course.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LessonId(usize);

impl LessonId {
    pub const COUNT: usize = LESSONS.len();

    pub fn all() -> impl Iterator<Item = Self> {
        (0..Self::COUNT).map(Self)
    }

    /// Gives the lesson's number, counted from 1.
    pub fn number(self) -> usize {
        self.0 + 1
    }

    pub fn next(self) -> Option<Self> {
        Self::all().nth(self.number())
    }

    pub fn lesson(self) -> &'static Lesson {
        &LESSONS[self.0]
    }
}
