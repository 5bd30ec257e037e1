//! Short logic circuits for the standard rules, as data. Both engines' code is written from them.
//!
//! build.rs, the search in examples/circuit-search and benches/shader-cost build this module too, so it uses nothing
//! else of the crate.

mod formula;
mod text;
pub mod wgsl;

use std::sync::LazyLock;

pub use text::parse;

/// A rule that has circuits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Standard {
    Life,
    Amoeba,
    Gnarl,
    Explode,
}

impl Standard {
    pub const ALL: [Self; 4] = [Self::Life, Self::Amoeba, Self::Gnarl, Self::Explode];

    /// Gives the bitmasks for birth and for survival, in which bit n stands for n neighbours.
    pub const fn masks(self) -> [u32; 2] {
        match self {
            Self::Life => [0b0000_1000, 0b0_0000_1100],
            Self::Amoeba => [0b1010_1000, 0b1_0010_1010],
            Self::Gnarl => [0b0000_0010, 0b0_0000_0010],
            Self::Explode => [0b1000_1000, 0b1_1110_1100],
        }
    }

    pub fn with_masks(masks: [u32; 2]) -> Option<Self> {
        Self::ALL.into_iter().find(|rule| rule.masks() == masks)
    }
}

/// What a circuit steps.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Task {
    /// One colour, with no rival near.
    Alone(Standard),
    /// Two colours. The first one's rule comes no later in [`Standard::ALL`] than its rival's.
    Pair(Standard, Standard),
    /// Two colours under any standard rules, which the circuit tells apart by bits of their masks.
    AnyPair,
}

impl Task {
    /// Gives the task for two colours' rules, and whether the second colour is the one that it takes first.
    pub fn of_pair(one: Standard, other: Standard) -> (Self, bool) {
        (Self::Pair(one.min(other), one.max(other)), one > other)
    }

    /// Whether both colours run the same gates, each with the other as its rival.
    pub fn is_mirrored(self) -> bool {
        match self {
            Self::Alone(_) => false,
            Self::Pair(one, other) => one == other,
            Self::AnyPair => true,
        }
    }
}

/// The gates that a circuit is made of.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Gates {
    /// And, or, exclusive or, and "and not", which every processor has.
    TwoInput,
    /// Any function of three bits, as in AVX-512 and on NVIDIA's chips.
    ThreeInput,
    /// The gates with two inputs again, chosen for a Radeon. It has no "and not", but does some pairs of gates at once.
    Shader,
}

impl Gates {
    pub const ALL: [Self; 3] = [Self::TwoInput, Self::ThreeInput, Self::Shader];
}

/// What is known of one colour around a cell. `mid` is the number of live cells in the cell's own line of three,
/// itself included, and `near` and `far` are those of the lines on either side. Each has a bit for 1 and a bit for 2.
pub const CELL_INPUTS: [&str; 7] = ["cell", "mid1", "mid2", "near1", "near2", "far1", "far2"];

/// A bit of the player's own masks, which only [`Task::AnyPair`] reads.
#[derive(Clone, Copy)]
pub struct Switch {
    pub name: &'static str,
    /// Which mask the bit is in: 0 for birth, and 1 for survival.
    pub mask: usize,
    pub bit: u32,
}

/// The bits that tell the standard rules apart. Every other bit of the masks is 0 under all the standard rules, or
/// always equals one of these.
pub const SWITCHES: [Switch; 7] = {
    const fn switch(name: &'static str, mask: usize, bit: u32) -> Switch {
        Switch { name, mask, bit }
    }
    [
        switch("born1", 0, 1),
        switch("born3", 0, 3),
        switch("born5", 0, 5),
        switch("born7", 0, 7),
        switch("stays1", 1, 1),
        switch("stays2", 1, 2),
        switch("stays6", 1, 6),
    ]
};

/// Where a bit comes from. The numbers are places in [`CELL_INPUTS`], in [`SWITCHES`] and among the circuit's gates.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Signal {
    Input(usize),
    Switch(usize),
    Gate(usize),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Wire {
    pub source: Signal,
    /// Whether the wire carries the rival's value. That of a gate exists only in a mirrored circuit.
    pub is_rivals: bool,
}

/// A function of up to three bits. Its output for the inputs p, q and r is bit 4p + 2q + r of its table. A gate with
/// two inputs ignores p.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Gate {
    pub inputs: [Wire; 3],
    pub table: u8,
}

impl Gate {
    pub const AND: u8 = 0x88;
    pub const OR: u8 = 0xee;
    pub const XOR: u8 = 0x66;
    pub const AND_NOT: u8 = 0x44;

    pub fn of_two(table: u8, left: Wire, right: Wire) -> Self {
        Self {
            inputs: [left, left, right],
            table,
        }
    }

    /// Gives the operator of a gate with two inputs, with `~` for "not".
    pub fn operator(self) -> Option<&'static str> {
        let found = text::OPERATORS.into_iter().find(|&(table, _)| table == self.table);
        found.map(|(_, operator)| operator)
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Circuit {
    pub task: Task,
    pub made_of: Gates,
    /// The gates, each of which reads only those before it.
    pub gates: Vec<Gate>,
    /// The first colour's next cell, and then its rival's if there is one.
    pub outputs: Vec<Wire>,
}

impl Circuit {
    /// The circuits in circuits.txt.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Circuit>> =
            LazyLock::new(|| parse(include_str!("circuits.txt")).expect("build.rs has read the same text"));
        &ALL
    }

    pub fn find(task: Task, made_of: Gates) -> Option<&'static Self> {
        let is_wanted = |circuit: &&Self| circuit.task == task && circuit.made_of == made_of;
        Self::all().iter().find(is_wanted)
    }

    /// Gives every gate that is worked out, in order, each with the wire that it drives.
    pub fn steps(&self) -> impl Iterator<Item = (Wire, Gate)> {
        let sides: &[bool] = if self.task.is_mirrored() {
            &[false, true]
        } else {
            &[false]
        };
        self.gates.iter().enumerate().flat_map(move |(index, gate)| {
            sides.iter().map(move |&is_rivals| {
                let inputs = gate.inputs.map(|input| Wire {
                    is_rivals: input.is_rivals != is_rivals,
                    ..input
                });
                let source = Signal::Gate(index);
                (Wire { source, is_rivals }, Gate { inputs, ..*gate })
            })
        })
    }
}
