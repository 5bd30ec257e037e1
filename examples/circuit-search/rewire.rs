//! The search's one move: getting a gate's value another way, in the cases in which that value matters.

use crate::circuit::{CELL_INPUTS, Circuit, Gate, Gates, SWITCHES, Signal, Task, Wire};
use crate::random::Random;
use crate::truth::{Cases, Values};

/// The cases in which a wire must be 0, and those in which it must be 1.
type Demand = [Vec<u64>; 2];

fn own(source: Signal) -> Wire {
    Wire {
        source,
        is_rivals: false,
    }
}

/// Gives the circuit with one gate replaced by a wire, by another gate or by two. It still has to be tidied.
pub fn one_gate(circuit: &Circuit, cases: &Cases, values: &Values, random: &mut Random) -> Option<Circuit> {
    let index = random.below(circuit.gates.len() as u32) as usize;
    let follows = followers(circuit, index);
    let demand = demand_on(index, circuit, &follows, cases, values);
    let mut wires = usable_wires(circuit, &follows);
    wires.sort_by_cached_key(|_| random.bits());
    let mut search = Search {
        values,
        wires: &wires,
        old: circuit.gates[index],
        made_of: circuit.made_of,
        random,
    };
    let mut next = circuit.clone();
    if search.random.one_in(2) {
        next.gates[index] = search.gate_for(&demand)?;
    } else {
        let (outer, inner) = (0..4).find_map(|_| search.two_gates_for(&demand, Signal::Gate(circuit.gates.len())))?;
        next.gates[index] = outer;
        next.gates.push(inner);
    }
    Some(next)
}

/// Says of each gate whether it is this one, or depends on it.
fn followers(circuit: &Circuit, index: usize) -> Vec<bool> {
    let mut follows = vec![false; circuit.gates.len()];
    follows[index] = true;
    for (later, gate) in circuit.gates.iter().enumerate().skip(index + 1) {
        let is_follower = |input: &Wire| matches!(input.source, Signal::Gate(other) if follows[other]);
        follows[later] = gate.inputs.iter().any(is_follower);
    }
    follows
}

fn usable_wires(circuit: &Circuit, follows: &[bool]) -> Vec<Wire> {
    let inputs = (0..CELL_INPUTS.len()).map(Signal::Input);
    let gates = (0..follows.len()).filter(|&gate| !follows[gate]).map(Signal::Gate);
    let mut wires = Vec::new();
    for source in inputs.chain(gates) {
        wires.push(own(source));
        let is_input_of_pair = matches!((source, circuit.task), (Signal::Input(_), Task::Pair(..)));
        if is_input_of_pair || circuit.task.is_mirrored() {
            wires.push(Wire {
                source,
                is_rivals: true,
            });
        }
    }
    if circuit.task == Task::AnyPair {
        wires.extend((0..SWITCHES.len()).map(Signal::Switch).map(own));
    }
    wires
}

/// Finds where a gate matters, by turning it over and seeing what goes wrong.
fn demand_on(index: usize, circuit: &Circuit, follows: &[bool], cases: &Cases, values: &Values) -> Demand {
    let (table, length) = (values.of(own(Signal::Gate(index))), values.length);
    // A mirrored gate serves both colours of a case, and they are turned over one at a time.
    let part = if circuit.task.is_mirrored() { length / 2 } else { length };
    let mut changed = values.clone();
    let mut matters = Vec::with_capacity(length);
    for start in (0..length).step_by(part) {
        let mut scratch = table.to_vec();
        scratch[start..start + part].iter_mut().for_each(|word| *word = !*word);
        changed.set_gate(index, &scratch);
        for later in (index + 1..follows.len()).filter(|&later| follows[later]) {
            changed.update(later, circuit.gates[later], &mut scratch);
        }
        matters.extend_from_slice(&cases.errors(circuit, &changed)[start..start + part]);
    }
    [!0, 0].map(|flip: u64| {
        matters
            .iter()
            .zip(table)
            .map(|(matters, word)| matters & (word ^ flip))
            .collect()
    })
}

/// Gives the entries of a table over these inputs that must be 0, and those that must be 1, unless some must be both.
fn entries<const INPUTS: usize>(inputs: [&[u64]; INPUTS], [zeros, ones]: &Demand) -> Option<[u8; 2]> {
    let mut needed = [0, 0];
    for (at, (zeros, ones)) in zeros.iter().zip(ones).enumerate() {
        let words = inputs.map(|input| input[at]);
        for entry in 0..1 << INPUTS {
            let cases = cases_of(entry, &words);
            needed[0] |= u8::from(cases & zeros != 0) << entry;
            needed[1] |= u8::from(cases & ones != 0) << entry;
        }
        if needed[0] & needed[1] != 0 {
            return None;
        }
    }
    Some(needed)
}

/// Gives the cases in which some inputs spell the number `entry`, with the last input as its lowest bit.
fn cases_of(entry: u32, inputs: &[u64]) -> u64 {
    let agrees = |(place, &word): (usize, &u64)| if entry >> place & 1 == 1 { word } else { !word };
    inputs
        .iter()
        .rev()
        .enumerate()
        .map(agrees)
        .fold(!0, |all, one| all & one)
}

struct Search<'a> {
    values: &'a Values,
    /// The wires that the new gate may read, in a random order.
    wires: &'a [Wire],
    old: Gate,
    made_of: Gates,
    random: &'a mut Random,
}

impl Search<'_> {
    /// Most good moves keep some of the old gate's inputs.
    fn likely_input(&mut self) -> Wire {
        let choices = if self.random.one_in(3) {
            self.wires
        } else {
            &self.old.inputs
        };
        choices[self.random.below(choices.len() as u32) as usize]
    }

    /// Entries that no case reaches are left to chance, which lets the search drift.
    fn fill(&mut self, [zeros, ones]: [u8; 2]) -> u8 {
        ones | self.random.bits() as u8 & !zeros
    }

    fn gate_for(&mut self, demand: &Demand) -> Option<Gate> {
        let tables: Vec<_> = self.wires.iter().map(|&wire| (wire, self.values.of(wire))).collect();
        for &(wire, table) in &tables {
            if let Some([_, ones]) = entries([table], demand) {
                return Some(Gate::of_two(ones * 0x55, wire, wire));
            }
        }
        let (p, old) = (self.likely_input(), self.old.inputs);
        let first = self.values.of(p);
        let made_of = self.made_of;
        for (place, &(q, second)) in tables.iter().enumerate() {
            for &(r, third) in &tables[..place] {
                if made_of == Gates::ThreeInput {
                    let is_new = ![p, q, r].iter().all(|wire| old.contains(wire));
                    if let Some(needed) = entries([first, second, third], demand)
                        && (is_new || self.random.one_in(2))
                    {
                        let table = self.fill(needed);
                        return Some(Gate {
                            inputs: [p, q, r],
                            table,
                        });
                    }
                } else if let Some(needed) = entries([second, third], demand) {
                    let is_new = !old.contains(&q) || !old.contains(&r);
                    if is_new || (needed[0] | needed[1] != 0xf && self.random.one_in(2)) {
                        return Some(Gate::of_two((self.fill(needed) & 0xf) * 0x11, q, r));
                    }
                }
            }
        }
        None
    }

    /// Picks all the outer gate's inputs but the last, and looks for an inner gate that supplies what they leave open.
    fn two_gates_for(&mut self, demand: &Demand, inner: Signal) -> Option<(Gate, Gate)> {
        let q = self.wires[self.random.below(self.wires.len() as u32) as usize];
        let p = if self.made_of == Gates::ThreeInput {
            self.likely_input()
        } else {
            q
        };
        let known = [p, q].map(|wire| self.values.of(wire));
        let mut rest: Demand = [0, 1].map(|_| vec![0; self.values.length]);
        let mut table = 0;
        for entry in 0..4 {
            let cases = |at: usize| cases_of(entry, &known.map(|input| input[at]));
            let needs = |value: usize| (0..self.values.length).any(|at| cases(at) & demand[value][at] != 0);
            let outputs: u8 = match [needs(0), needs(1)] {
                [true, true] => {
                    let inverts = usize::from(self.random.one_in(2));
                    for (value, rest) in rest.iter_mut().enumerate() {
                        for (at, word) in rest.iter_mut().enumerate() {
                            *word |= cases(at) & demand[value ^ inverts][at];
                        }
                    }
                    0b10 >> inverts
                }
                [_, needs_one] => 0b11 * u8::from(needs_one),
            };
            table |= outputs << (2 * entry);
        }
        let outer = Gate {
            inputs: [p, q, own(inner)],
            table,
        };
        Some((outer, self.gate_for(&rest)?))
    }
}
