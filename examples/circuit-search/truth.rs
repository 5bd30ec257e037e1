//! Truth tables: a bit for every case that a circuit can meet.

use crate::circuit::{CELL_INPUTS, Circuit, Gate, SWITCHES, Signal, Standard, Task, Wire};
use crate::random::Random;

const SOURCES_BEFORE_GATES: usize = CELL_INPUTS.len() + SWITCHES.len();

/// One colour's part of a case.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
struct Colour {
    cell: u32,
    /// The live cells in the middle, the near and the far line.
    lines: [u32; 3],
}

impl Colour {
    fn all() -> impl Iterator<Item = Self> + Clone {
        (0..2 * 3 * 4 * 4).map(|number| Self {
            cell: number % 2,
            lines: [number % 2 + number / 2 % 3, number / 6 % 4, number / 24],
        })
    }

    fn fits_with(self, rival: Self) -> bool {
        let beside = self.lines[0] - self.cell + rival.lines[0] - rival.cell;
        self.cell + rival.cell <= 1 && beside <= 2 && (1..3).all(|line| self.lines[line] + rival.lines[line] <= 3)
    }

    fn input(self, index: usize) -> bool {
        match index.checked_sub(1) {
            None => self.cell == 1,
            Some(index) => self.lines[index / 2] >> (index % 2) & 1 == 1,
        }
    }

    fn lives_next(self, rival: Self, rule: Standard) -> bool {
        let [birth, survival] = rule.masks();
        let [own_count, rival_count] = [self, rival].map(|colour| colour.lines.iter().sum::<u32>() - colour.cell);
        if self.cell == 1 {
            return survival >> own_count & 1 == 1;
        }
        rival.cell == 0 && own_count > rival_count && birth >> (own_count + rival_count) & 1 == 1
    }
}

/// The value of every wire in every case. The second half of the cases is the first with the colours swapped, so a
/// rival's wire is the own one with its halves swapped.
#[derive(Clone)]
pub struct Values {
    words: Vec<u64>,
    /// The words in one wire's table.
    pub length: usize,
}

impl Values {
    pub fn of(&self, wire: Wire) -> &[u64] {
        let place = match wire.source {
            Signal::Input(index) => index,
            Signal::Switch(index) => CELL_INPUTS.len() + index,
            Signal::Gate(index) => SOURCES_BEFORE_GATES + index,
        };
        // A table is followed by its own first half again, so both orders can be read in one piece.
        let start = (3 * place + usize::from(wire.is_rivals)) * self.length / 2;
        &self.words[start..start + self.length]
    }

    fn set(&mut self, place: usize, table: &[u64]) {
        let (start, half) = (3 * place * self.length / 2, self.length / 2);
        self.words[start..start + self.length].copy_from_slice(table);
        self.words[start + self.length..][..half].copy_from_slice(&table[..half]);
    }

    pub fn set_gate(&mut self, index: usize, table: &[u64]) {
        self.set(SOURCES_BEFORE_GATES + index, table);
    }

    /// Works out one gate from its inputs. `scratch` is as long as a table.
    pub fn update(&mut self, index: usize, gate: Gate, scratch: &mut [u64]) {
        let entry: [u64; 8] = std::array::from_fn(|bit| 0u64.wrapping_sub(u64::from(gate.table >> bit & 1)));
        let choose = |by: u64, unset: u64, set: u64| unset ^ (by & (unset ^ set));
        let [p, q, r] = gate.inputs.map(|input| self.of(input));
        for (((out, &p), &q), &r) in scratch.iter_mut().zip(p).zip(q).zip(r) {
            let by_r = [0, 2, 4, 6].map(|at| choose(r, entry[at], entry[at + 1]));
            *out = choose(p, choose(q, by_r[0], by_r[1]), choose(q, by_r[2], by_r[3]));
        }
        self.set_gate(index, scratch);
    }
}

/// Everything that the sums around a cell can be, and what must come of it.
pub struct Cases {
    inputs: Values,
    wanted: Vec<Vec<u64>>,
}

impl Cases {
    pub fn of(task: Task, random: &mut Random) -> Self {
        let rules = match task {
            Task::Alone(rule) => vec![[rule; 2]],
            Task::Pair(one, other) => vec![[one, other]],
            Task::AnyPair => Standard::ALL.map(|rule| [rule; 2]).to_vec(),
        };
        let is_alone = matches!(task, Task::Alone(_));
        let mut half = Vec::new();
        for (own, rival) in Colour::all().flat_map(|own| Colour::all().map(move |rival| (own, rival))) {
            if own.fits_with(rival) && own >= rival && (!is_alone || rival.lines == [0; 3]) {
                half.extend(rules.iter().map(|&rules| (own, rival, rules)));
            }
        }
        // In a random order, a wrong guess nearly always fails in the first word.
        half.sort_by_cached_key(|_| random.bits());
        half.extend_from_within(..half.len().next_multiple_of(64) - half.len());
        let swapped = half.iter().map(|&(own, rival, rules)| {
            if is_alone {
                (own, rival, rules)
            } else {
                (rival, own, rules)
            }
        });
        let cases: Vec<_> = half.iter().copied().chain(swapped).collect();

        let table = |holds: &dyn Fn(Colour, Colour, [Standard; 2]) -> bool| -> Vec<u64> {
            let bit = |word: u64, &(own, rival, rules): &_| word << 1 | u64::from(holds(own, rival, rules));
            cases.chunks(64).map(|cases| cases.iter().fold(0, bit)).collect()
        };
        let length = cases.len() / 64;
        let mut inputs = Values {
            words: vec![0; SOURCES_BEFORE_GATES * 3 * length / 2],
            length,
        };
        for index in 0..CELL_INPUTS.len() {
            inputs.set(index, &table(&|own, _, _| own.input(index)));
        }
        for (place, switch) in (CELL_INPUTS.len()..).zip(SWITCHES) {
            inputs.set(
                place,
                &table(&|_, _, [rule, _]| rule.masks()[switch.mask] >> switch.bit & 1 == 1),
            );
        }
        let mut wanted = vec![table(&|own, rival, [rule, _]| own.lives_next(rival, rule))];
        if !is_alone {
            wanted.push(table(&|own, rival, [_, rule]| rival.lives_next(own, rule)));
        }
        Self { inputs, wanted }
    }

    pub fn simulate(&self, circuit: &Circuit) -> Values {
        let mut values = self.inputs.clone();
        let sources = SOURCES_BEFORE_GATES + circuit.gates.len();
        values.words.resize(sources * 3 * values.length / 2, 0);
        let mut scratch = vec![0; values.length];
        for (index, &gate) in circuit.gates.iter().enumerate() {
            values.update(index, gate, &mut scratch);
        }
        values
    }

    /// Gives the cases in which an output is wrong.
    pub fn errors(&self, circuit: &Circuit, values: &Values) -> Vec<u64> {
        let mut errors = vec![0; values.length];
        for (&output, wanted) in circuit.outputs.iter().zip(&self.wanted) {
            for ((error, found), wanted) in errors.iter_mut().zip(values.of(output)).zip(wanted) {
                *error |= found ^ wanted;
            }
        }
        errors
    }

    pub fn are_met(&self, circuit: &Circuit, values: &Values) -> bool {
        self.errors(circuit, values).iter().all(|&word| word == 0)
    }
}
