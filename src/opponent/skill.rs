//! How the levels differ: in how far they see, how late they react and how often they look.

use super::search::Effort;
use crate::game::Level;
use crate::life::{Generation, Random};

/// A number of generations, drawn evenly from this range, both ends included.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Delay(u32, u32);

impl Delay {
    pub const NONE: Self = Self(0, 0);

    pub fn draw(self, random: &mut Random) -> Generation {
        let Self(least, most) = self;
        Generation::from(if least == most {
            least
        } else {
            least + random.below(most - least + 1)
        })
    }
}

/// The way in which a level comes to its presses.
#[derive(Clone, Copy)]
pub enum Thinking {
    /// It presses a little after it has decided, when the field has moved on.
    Late {
        lateness: Delay,
        /// How often in five times it reaches for any key.
        slips: u32,
    },
    /// It fires whatever is best just now.
    Prompt,
    /// It searches sequences of presses, waits and replies.
    Planning(Effort),
}

/// How well a level plays in real time.
#[derive(Clone, Copy)]
pub struct Skill {
    /// How many generations it sees ahead.
    pub sight: usize,
    /// How long it looks away after each decision.
    pub rest: Delay,
    pub thinking: Thinking,
    /// How many openings it tries for each cell that it places.
    pub openings: u32,
    /// How it plays, for a person to read.
    #[cfg_attr(not(program), expect(dead_code, reason = "the library gives the computer no voice"))]
    pub manner: &'static str,
}

const LEVELS: [Skill; Level::COUNT] = [
    Skill {
        sight: 4,
        rest: Delay(12, 32),
        thinking: Thinking::Late {
            lateness: Delay(1, 4),
            slips: 5,
        },
        openings: 1,
        manner: "Rarely looks up, and then presses any key.",
    },
    Skill {
        sight: 4,
        rest: Delay(6, 17),
        thinking: Thinking::Late {
            lateness: Delay(1, 4),
            slips: 2,
        },
        openings: 4,
        manner: "Glances now and then, presses late, and often slips.",
    },
    Skill {
        sight: 5,
        rest: Delay(3, 10),
        thinking: Thinking::Late {
            lateness: Delay(0, 2),
            slips: 1,
        },
        openings: 10,
        manner: "Looks more often, but is still a moment late.",
    },
    Skill {
        sight: 7,
        rest: Delay(8, 20),
        thinking: Thinking::Prompt,
        openings: 20,
        manner: "Presses right on time, but looks only every few seconds.",
    },
    Skill {
        sight: 8,
        rest: Delay(6, 15),
        thinking: Thinking::Prompt,
        openings: 40,
        manner: "Sees a second ahead, and looks fairly often.",
    },
    Skill {
        sight: 9,
        rest: Delay(4, 10),
        thinking: Thinking::Prompt,
        openings: 60,
        manner: "Looks every second, and takes what is best just now.",
    },
    Skill {
        sight: 16,
        rest: Delay(8, 14),
        thinking: Thinking::Planning(Effort {
            lines: 10,
            finalists: 2,
            replies: 2,
        }),
        openings: 100,
        manner: "Makes a plan, waits for its moment, and sticks to it.",
    },
    Skill {
        sight: 20,
        rest: Delay(4, 8),
        thinking: Thinking::Planning(Effort {
            lines: 16,
            finalists: 3,
            replies: 4,
        }),
        openings: 150,
        manner: "Plans three seconds ahead, and thinks again every second.",
    },
    Skill {
        sight: 26,
        rest: Delay(1, 4),
        thinking: Thinking::Planning(Effort {
            lines: 36,
            finalists: 5,
            replies: 8,
        }),
        openings: 200,
        manner: "Plans four seconds ahead, and weighs your replies.",
    },
    Skill {
        sight: 32,
        rest: Delay::NONE,
        thinking: Thinking::Planning(Effort {
            lines: 80,
            finalists: 8,
            replies: 16,
        }),
        openings: 300,
        manner: "Plans five seconds ahead, and never looks away.",
    },
];

impl Skill {
    pub const GREEDY: Self = Self {
        sight: 8,
        rest: Delay::NONE,
        thinking: Thinking::Prompt,
        openings: 4,
        manner: "",
    };

    pub fn of(level: Level) -> Self {
        LEVELS[level.index()]
    }
}
