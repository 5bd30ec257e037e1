//! Every circuit on all 3^9 neighbourhoods: as data, and as the Rust that is written from it.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use super::levels;
use crate::engine::cpu::bits::{Around, Bits, Logic, Triple, ternary_by_parts};
use crate::engine::cpu::blocked::BlockedEngine;
use crate::engine::cpu::logic::{self, CellLoop, Present};
use crate::engine::tests::{assert_follows, driven, every_neighbourhood, neighbourhoods, standard_pairs};
use crate::engine::{AtExtinction, SyncEngine};
use crate::life::circuit::{Circuit, Gates, SWITCHES, Signal, Standard, Task, Wire};
use crate::life::{PerPlayer, Player, Random, Rule, Rules, reference};

/// One cell, on a processor with or without three-input logic.
#[derive(Clone, Copy)]
struct Bit<const HAS_TERNARY: bool>(bool);

macro_rules! forward {
    ($($operator:ident $method:ident),+) => {$(
        impl<const T: bool> $operator for Bit<T> {
            type Output = Self;

            fn $method(self, other: Self) -> Self {
                Self(self.0.$method(other.0))
            }
        }
    )+};
}
forward!(BitAnd bitand, BitOr bitor, BitXor bitxor);

impl<const T: bool> Not for Bit<T> {
    type Output = Self;

    fn not(self) -> Self {
        Self(!self.0)
    }
}

impl<const T: bool> Bits for Bit<T> {
    const HAS_TERNARY: bool = T;

    fn ternary<const TABLE: i32>(p: Self, q: Self, r: Self) -> Self {
        ternary_by_parts(TABLE, p, q, r)
    }
}

type Neighbourhood = [Option<Player>; 9];

fn around<const T: bool>(cells: Neighbourhood, first: Player) -> [Around<Bit<T>>; 2] {
    let line = |start: usize| {
        [first, first.rival()].map(|player| {
            let bit = |along: usize| Bit(cells[start + along] == Some(player));
            Triple::new(bit(0), bit(1), bit(2))
        })
    };
    Around::of_both(line(3), line(0), line(6))
}

fn expected(cells: Neighbourhood, rules: Rules) -> PerPlayer<bool> {
    let count = |player| (0..9).filter(|&at| at != 4 && cells[at] == Some(player)).count() as u8;
    let next = reference::next_state(cells[4], PerPlayer::from_fn(count), rules);
    PerPlayer::from_fn(|player| next == Some(player))
}

/// Gives the circuit's outputs, with red as its first colour.
fn follow_wires(circuit: &Circuit, cells: Neighbourhood, rules: Rules) -> Vec<bool> {
    let inputs = around::<false>(cells, Player::Red).map(
        |Around {
             cell, mid, near, far, ..
         }| [cell, mid.ones, mid.twos, near.ones, near.twos, far.ones, far.twos],
    );
    let mut gates = vec![[false; 2]; circuit.gates.len()];
    let value = |gates: &[[bool; 2]], wire: Wire| {
        let colour = usize::from(wire.is_rivals);
        match wire.source {
            Signal::Input(index) => inputs[colour][index].0,
            Signal::Switch(index) => {
                rules[Player::BOTH[colour]].masks()[SWITCHES[index].mask] >> SWITCHES[index].bit & 1 == 1
            }
            Signal::Gate(index) => gates[index][colour],
        }
    };
    for (wire, gate) in circuit.steps() {
        let Signal::Gate(index) = wire.source else {
            panic!("a gate drives {wire}")
        };
        let entry = gate
            .inputs
            .iter()
            .fold(0, |entry, &input| 2 * entry + u8::from(value(&gates, input)));
        gates[index][usize::from(wire.is_rivals)] = gate.table >> entry & 1 == 1;
    }
    circuit.outputs.iter().map(|&output| value(&gates, output)).collect()
}

#[test]
fn each_circuit_is_right_on_all_neighbourhoods() {
    for circuit in Circuit::all() {
        let pair = |red, blue| Rules {
            red: Rule::standard(red),
            blue: Rule::standard(blue),
        };
        let (pairs, colours) = match circuit.task {
            Task::Alone(rule) => (vec![pair(rule, rule)], 1),
            Task::Pair(one, other) => (vec![pair(one, other)], 2),
            Task::AnyPair => (standard_pairs().collect(), 2),
        };
        for cells in neighbourhoods().filter(|cells| colours == 2 || !cells.contains(&Some(Player::Blue))) {
            for &rules in &pairs {
                let PerPlayer { red, blue } = expected(cells, rules);
                let found = follow_wires(circuit, cells, rules);
                assert_eq!(
                    found,
                    [red, blue][..colours],
                    "{} {} on {cells:?}",
                    circuit.task,
                    circuit.made_of
                );
            }
        }
    }
}

#[test]
fn every_pair_of_standard_rules_has_each_kind_of_circuit() {
    let names = Standard::ALL.map(|rule| Rule::standard(rule).to_string());
    assert_eq!(names, ["B3/S23", "B357/S1358", "B1/S1", "B37/S235678"]);
    for (one, other) in Standard::ALL
        .into_iter()
        .flat_map(|one| Standard::ALL.map(|other| (one, other)))
    {
        let pairs = Gates::ALL.map(|made_of| (Task::of_pair(one, other).0, made_of));
        let alone = [Gates::TwoInput, Gates::ThreeInput].map(|made_of| (Task::Alone(one), made_of));
        for (task, made_of) in pairs.into_iter().chain(alone) {
            assert!(Circuit::find(task, made_of).is_some(), "{task} {made_of}");
        }
    }
    for made_of in [Gates::Shader, Gates::ThreeInput] {
        assert!(Circuit::find(Task::AnyPair, made_of).is_some(), "{made_of}");
    }
}

/// Holds whichever logic is chosen to the reference.
struct Examiner {
    rules: Rules,
    present: Present,
    examined: usize,
}

impl<const T: bool> CellLoop<Bit<T>> for Examiner {
    fn step(&mut self, logic: &impl Logic<Bit<T>>, first: Player) {
        for cells in neighbourhoods().filter(|cells| cells.iter().flatten().all(|&owner| self.present[owner])) {
            let found = logic.next(around(cells, first));
            let expected = expected(cells, self.rules);
            for (player, Bit(lives)) in [first, first.rival()].into_iter().zip(found) {
                assert!(
                    !self.present[player] || lives == expected[player],
                    "{:?} on {cells:?}",
                    self.rules
                );
            }
            self.examined += 1;
        }
    }
}

#[test]
fn the_rust_for_any_rules_is_right_on_all_neighbourhoods_with_and_without_three_input_logic() {
    let house = ["B36/S125", "B248/S048"].map(|text| text.parse::<Rule>().unwrap());
    let others = [
        [house[0], house[1]],
        [house[1], Rule::LIFE],
        [Rule::LIFE, house[0]],
        [Rule::GNARL, house[1]],
    ];
    for rules in standard_pairs().chain(others.map(|[red, blue]| Rules { red, blue })) {
        for (red, blue, cases) in [(true, true, 19_683), (true, false, 512), (false, true, 512)] {
            let present = Present { red, blue };
            let mut examiner = Examiner {
                rules,
                present,
                examined: 0,
            };
            logic::step(&mut examiner, rules, present, Bit::<false>(false));
            logic::step(&mut examiner, rules, present, Bit::<true>(false));
            assert_eq!(examiner.examined, 2 * cases);
        }
    }
}

#[test]
fn every_instruction_set_steps_all_neighbourhoods_under_each_pair() {
    let start = every_neighbourhood();
    for (level, rules) in levels()
        .into_iter()
        .flat_map(|level| standard_pairs().map(move |rules| (level, rules)))
    {
        let mut engine = BlockedEngine::start(start.shape(), level).unwrap();
        engine.load(&start).unwrap();
        assert_follows(
            &mut driven(engine),
            &start,
            &[rules],
            AtExtinction::CarryOn,
            &mut Random::new(1),
        );
    }
}
