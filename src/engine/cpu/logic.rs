//! Choosing the shortest way to work out a generation.

use super::bits::{Around, Bits, Logic};
use super::house_rules::{Alone, OneRule, TwoRules};
use crate::life::circuit::{Standard, Task};
use crate::life::{PerPlayer, Player, Rule, Rules};

/// Which colours have a live cell near enough to matter.
pub type Present = PerPlayer<bool>;

/// A loop over cells, which is compiled once for each logic.
pub trait CellLoop<B> {
    /// Takes one generation by a logic. `first` is the colour that the logic takes first.
    fn step(&mut self, logic: &impl Logic<B>, first: Player);
}

include!(concat!(env!("OUT_DIR"), "/circuits.rs"));

/// Takes one generation by the best logic for the rules. What becomes of a colour that is not present is undefined.
#[inline(always)]
pub fn step<B: Bits>(stepper: &mut impl CellLoop<B>, rules: Rules, present: Present, zero: B) {
    let standard = |player: Player| Standard::with_masks(rules[player].masks());
    if let Some(absent) = Player::BOTH.into_iter().find(|&player| !present[player]) {
        let only = absent.rival();
        if !standard(only).is_some_and(|rule| with_circuit(Task::Alone(rule), only, stepper)) {
            stepper.step(&Alone::new(rules[only], zero), only);
        }
        return;
    }
    if let Some((red, blue)) = standard(Player::Red).zip(standard(Player::Blue)) {
        let (task, is_swapped) = Task::of_pair(red, blue);
        if with_circuit(task, Player::BOTH[usize::from(is_swapped)], stepper) {
            return;
        }
    }
    match Player::BOTH.into_iter().find(|&player| rules[player] == Rule::LIFE) {
        Some(plain) => stepper.step(&OneRule::new(rules[plain.rival()], zero), plain),
        None => stepper.step(&TwoRules::new(rules, zero), Player::Red),
    }
}

/// Runs a loop in a function of its own. One function with every logic's loop in it takes far longer to compile.
#[inline(never)]
pub fn apart<S: fearless_simd::Simd>(simd: S, work: impl FnOnce()) {
    simd.vectorize(work);
}
