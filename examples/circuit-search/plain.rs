//! A long circuit that is plainly right, for the search to start from.

use crate::circuit::{Circuit, Gate, SWITCHES, Signal, Standard, Task, Wire};
use crate::tidy::tidy;

/// The bits of a number, the lowest first.
type Number = Vec<Wire>;

fn input(index: usize, is_rivals: bool) -> Wire {
    Wire {
        source: Signal::Input(index),
        is_rivals,
    }
}

struct Builder(Circuit);

impl Builder {
    fn gate(&mut self, table: u8, left: Wire, right: Wire) -> Wire {
        self.0.gates.push(Gate::of_two(table, left, right));
        Wire {
            source: Signal::Gate(self.0.gates.len() - 1),
            is_rivals: false,
        }
    }

    fn sum(&mut self, left: &[Wire], right: &[Wire]) -> Number {
        let (mut sum, mut carry) = (Vec::new(), None);
        for place in 0..left.len().max(right.len()) {
            let bits = [left.get(place).copied(), right.get(place).copied(), carry.take()];
            sum.extend(bits.into_iter().flatten().reduce(|so_far, bit| {
                let both = self.gate(Gate::AND, so_far, bit);
                carry = Some(carry.map_or(both, |carry| self.gate(Gate::OR, carry, both)));
                self.gate(Gate::XOR, so_far, bit)
            }));
        }
        sum.extend(carry);
        sum.truncate(4);
        sum
    }

    /// Gives the live cells of one colour among all nine.
    fn count(&mut self, is_rivals: bool) -> Number {
        let [mid, near, far] = [1, 3, 5].map(|first| [input(first, is_rivals), input(first + 1, is_rivals)]);
        let two_lines = self.sum(&mid, &near);
        self.sum(&two_lines, &far)
    }

    fn is_greater(&mut self, left: &[Wire], right: &[Wire]) -> Wire {
        let mut is_greater = self.gate(Gate::AND_NOT, left[0], right[0]);
        for (&left, &right) in left.iter().zip(right).skip(1) {
            let above = self.gate(Gate::AND_NOT, left, right);
            let below = self.gate(Gate::AND_NOT, right, left);
            let so_far = self.gate(Gate::AND_NOT, is_greater, below);
            is_greater = self.gate(Gate::OR, so_far, above);
        }
        is_greater
    }

    /// Gives `only`, where `number` is in the rule's mask for birth (0) or, less the cell itself, for survival (1).
    /// With no rule, the switches tell.
    fn look_up(&mut self, only: Wire, number: &[Wire], rule: Option<Standard>, mask: usize) -> Wire {
        let mut terms = Vec::new();
        for count in 0..=8 {
            let under = |mask: usize, bit: u32| Standard::ALL.map(|rule| rule.masks()[mask] >> bit & 1);
            let switch = SWITCHES
                .iter()
                .position(|switch| under(switch.mask, switch.bit) == under(mask, count));
            let mut term = match (rule, switch.map(Signal::Switch)) {
                (Some(rule), _) if rule.masks()[mask] >> count & 1 == 1 => only,
                (None, Some(source)) => self.gate(
                    Gate::AND,
                    only,
                    Wire {
                        source,
                        is_rivals: false,
                    },
                ),
                _ => continue,
            };
            for (place, &bit) in number.iter().enumerate() {
                let is_set = (count as usize + mask) >> place & 1 == 1;
                term = self.gate(if is_set { Gate::AND } else { Gate::AND_NOT }, term, bit);
            }
            terms.push(term);
        }
        let any = terms.into_iter().reduce(|any, term| self.gate(Gate::OR, any, term));
        any.expect("every standard rule has births and survivors")
    }

    fn next(&mut self, is_rivals: bool, counts: &[Number], rule: Option<Standard>) -> Wire {
        let (cell, own) = (input(0, is_rivals), &counts[usize::from(is_rivals)]);
        let (claimed, total) = match counts.get(usize::from(!is_rivals)) {
            Some(rival) => {
                let majority = self.is_greater(own, rival);
                let claimed = self.gate(Gate::AND_NOT, majority, input(0, !is_rivals));
                (claimed, self.sum(own, rival))
            }
            // Every standard birth is at an odd count.
            None => (own[0], own.clone()),
        };
        let may_be_born = self.gate(Gate::AND_NOT, claimed, cell);
        let is_born = self.look_up(may_be_born, &total, rule, 0);
        let survives = self.look_up(cell, own, rule, 1);
        self.gate(Gate::OR, is_born, survives)
    }
}

/// Fills a circuit that has no gates yet.
pub fn build(empty: Circuit) -> Circuit {
    let task = empty.task;
    let mut builder = Builder(empty);
    let rivals = |wire: Wire| Wire {
        is_rivals: true,
        ..wire
    };
    let own = builder.count(false);
    builder.0.outputs = match task {
        Task::Alone(rule) => vec![builder.next(false, &[own], Some(rule))],
        Task::Pair(one, other) if one != other => {
            let counts = [own, builder.count(true)];
            vec![
                builder.next(false, &counts, Some(one)),
                builder.next(true, &counts, Some(other)),
            ]
        }
        Task::Pair(..) | Task::AnyPair => {
            let rule = if let Task::Pair(rule, _) = task {
                Some(rule)
            } else {
                None
            };
            let next = builder.next(false, &[own.clone(), own.into_iter().map(rivals).collect()], rule);
            vec![next, rivals(next)]
        }
    };
    tidy(builder.0).expect("no cell comes of nothing")
}
