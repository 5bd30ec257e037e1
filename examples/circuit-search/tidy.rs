//! Bringing a circuit into its usual form after a move.

use crate::circuit::{Circuit, Gate, Signal, Wire};

/// The tables that pass on one input, p, q or r.
const INPUT_TABLES: [u8; 3] = [0xf0, 0xcc, 0xaa];

/// A wire of the new circuit, and whether it carries the opposite of the old one.
#[derive(Clone, Copy)]
struct Moved {
    wire: Wire,
    is_inverted: bool,
}

/// Gives the table of a gate whose inputs have the given tables themselves.
fn compose(table: u8, inputs: [u8; 3]) -> u8 {
    let output = |case: u8| {
        let entry = inputs.iter().fold(0, |entry, input| entry << 1 | input >> case & 1);
        (table >> entry & 1) << case
    };
    (0..8).map(output).sum()
}

fn depends_on(table: u8, input: usize) -> bool {
    let mut flipped = INPUT_TABLES;
    flipped[input] = !flipped[input];
    compose(table, flipped) != table
}

struct Tidier<'a> {
    old: &'a [Gate],
    new: Vec<Gate>,
    moved: Vec<Option<Moved>>,
}

impl Tidier<'_> {
    fn follow(&mut self, wire: Wire) -> Option<Moved> {
        let Signal::Gate(index) = wire.source else {
            return Some(Moved {
                wire,
                is_inverted: false,
            });
        };
        if self.moved[index].is_none() {
            self.moved[index] = Some(self.rebuild(self.old[index])?);
        }
        let mut moved = self.moved[index]?;
        moved.wire.is_rivals ^= wire.is_rivals;
        Some(moved)
    }

    /// Gives `None` for a gate whose output never changes.
    fn rebuild(&mut self, gate: Gate) -> Option<Moved> {
        // The inputs that matter take the places r, q and p in turn.
        let mut wires = Vec::with_capacity(3);
        let mut tables = [0; 3];
        for input in (0..3).rev().filter(|&input| depends_on(gate.table, input)) {
            let Moved { wire, is_inverted } = self.follow(gate.inputs[input])?;
            if !wires.contains(&wire) {
                wires.push(wire);
            }
            let table = INPUT_TABLES[2 - wires.iter().position(|&known| known == wire)?];
            tables[input] = if is_inverted { !table } else { table };
        }
        let table = compose(gate.table, tables);
        let is_inverted = table & 1 == 1;
        let table = if is_inverted { !table } else { table };
        let gate = match wires[..] {
            _ if table == 0 => return None,
            [wire] => return Some(Moved { wire, is_inverted }),
            [right, left] if table == !INPUT_TABLES[1] & INPUT_TABLES[2] => Gate::of_two(Gate::AND_NOT, right, left),
            [right, left] => Gate::of_two(table, left, right),
            [r, q, p] => Gate {
                inputs: [p, q, r],
                table,
            },
            _ => return None,
        };
        if wires.len() == 2 && gate.operator().is_none() {
            return None;
        }
        self.new.push(gate);
        let wire = Wire {
            source: Signal::Gate(self.new.len() - 1),
            is_rivals: false,
        };
        Some(Moved { wire, is_inverted })
    }
}

/// Puts the gates in order, and drops those that nothing needs. Every gate is made to give 0 when its inputs are all
/// 0, which leaves only the four kinds with two inputs that processors have. Gives `None` if that cannot be done.
pub fn tidy(circuit: Circuit) -> Option<Circuit> {
    let mut tidier = Tidier {
        old: &circuit.gates,
        new: Vec::with_capacity(circuit.gates.len()),
        moved: vec![None; circuit.gates.len()],
    };
    let mut outputs = Vec::new();
    for &output in &circuit.outputs {
        outputs.push(tidier.follow(output).filter(|moved| !moved.is_inverted)?.wire);
    }
    Some(Circuit {
        gates: tidier.new,
        outputs,
        ..circuit
    })
}
