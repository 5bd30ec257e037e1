//! What a power-up is for: a sentence, and a small field that shows it.

use super::{PowerUp, PowerUps};
use crate::life::{Cell, Grid, Player, Random, Rules, Shape, Size, reference};

/// What each power-up of the standard set is for, in its order. The tests hold each claim against real runs.
const PURPOSES: [&str; 3] = [
    "Reshuffles a busy crowd of cells, for the better about one time in three, but kills blinkers and most still shapes outright.",
    "Bursts your cells outward and usually leaves you more, but some small shapes, such as a lone loaf or toad, die of it.",
    "Usually multiplies what a Gnarl has just scattered, unless that was blocks. Alone it does nothing for still shapes, and often loses cells.",
];

/// The same in a few words.
const GISTS: [&str; 3] = ["gambles with a crowd", "grows your cells", "boosts a Gnarl"];

impl PowerUp {
    /// Gives its place in the standard set, or `None` for a house rule.
    fn standard_index(&self) -> Option<usize> {
        let is_same = |standard: &PowerUp| (standard.rule, standard.duration) == (self.rule, self.duration);
        PowerUps::default().list().iter().position(is_same)
    }

    /// Gives a sentence on what a standard power-up is good for, or `None` for a house rule.
    pub fn purpose(&self) -> Option<&'static str> {
        self.standard_index().map(|index| PURPOSES[index])
    }

    /// Gives a few words to follow its name.
    pub fn gist(&self) -> String {
        self.standard_index()
            .map_or_else(|| format!("plays {}", self.rule), |index| GISTS[index].into())
    }
}

/// One generation of a demonstration: the same red cells without the power-up, and with it.
pub struct Comparison {
    pub waited: Grid,
    pub fired: Grid,
    pub is_active: bool,
}

const DEMONSTRATION_FIELD: Shape = Shape::plane(Size::square(18));
const GENERATIONS: u32 = 10;

/// Runs the same small crowd with and without the power-up. Of a few crowds, it shows the one that changes most, for
/// the better if it can.
pub fn demonstrate(power_up: &PowerUp) -> Vec<Comparison> {
    let difference = |run: &Vec<Comparison>| {
        let last = &run[run.len() - 1];
        let [fired, waited] = [&last.fired, &last.waited].map(|grid| grid.population().red);
        (waited > 0, fired > waited, fired.abs_diff(waited))
    };
    (0..12)
        .map(|seed| compare(crowd(DEMONSTRATION_FIELD, 6, seed), power_up))
        .max_by_key(difference)
        .unwrap_or_default()
}

/// A square of random cells in the middle of a field, two generations old.
fn crowd(field: Shape, side: u32, seed: u64) -> Grid {
    let mut grid = Grid::new(field);
    let mut random = Random::new(seed);
    let inset = (field.size.width - side) / 2;
    for index in 0..side * side {
        let cell = Cell { x: inset, y: inset }.offset(index % side, index / side);
        grid.set(cell, (random.below(5) < 2).then_some(Player::Red));
    }
    reference::next_grid(&reference::next_grid(&grid, Rules::LIFE), Rules::LIFE)
}

fn compare(start: Grid, power_up: &PowerUp) -> Vec<Comparison> {
    let mut run = vec![Comparison {
        waited: start.clone(),
        fired: start,
        is_active: true,
    }];
    for generation in 1..=GENERATIONS {
        let last = &run[run.len() - 1];
        let rules = if last.is_active {
            Rules::both(power_up.rule)
        } else {
            Rules::LIFE
        };
        run.push(Comparison {
            waited: reference::next_grid(&last.waited, Rules::LIFE),
            fired: reference::next_grid(&last.fired, rules),
            is_active: generation < power_up.duration,
        });
    }
    run
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::stamps::{self, Behaviour, CLASSICS};
    use crate::game::{KNOWN_RULES, Slot};

    const FIELD: Shape = Shape::torus(Size::square(40));
    const AMOEBA: Slot = Slot::ALL[0];
    const GNARL: Slot = Slot::ALL[1];
    const EXPLODE: Slot = Slot::ALL[2];

    /// The live cells 16 generations on, with these fired one straight after another.
    fn cells_after(start: &Grid, slots: &[Slot]) -> u64 {
        let set = PowerUps::default();
        let fired = slots
            .iter()
            .flat_map(|&slot| vec![Rules::both(set[slot].rule); set[slot].duration as usize]);
        let schedule = fired.chain(std::iter::repeat(Rules::LIFE)).take(16);
        schedule
            .fold(start.clone(), |grid, rules| reference::next_grid(&grid, rules))
            .population()
            .red
    }

    fn alone(name: &str) -> Grid {
        let mut grid = Grid::new(FIELD);
        for cell in stamps::named(name).stamp().cells() {
            grid.set(cell, Some(Player::Red));
        }
        grid
    }

    #[test]
    fn each_sentence_holds_in_real_runs() {
        let crowds: Vec<Grid> = (0..100).map(|seed| crowd(FIELD, 10, seed)).collect();
        let beats = |one: &[Slot], other: &[Slot]| {
            crowds
                .iter()
                .filter(|crowd| cells_after(crowd, one) > cells_after(crowd, other))
                .count()
        };
        let still: Vec<Grid> = CLASSICS
            .iter()
            .filter(|classic| classic.behaviour == Behaviour::Still)
            .map(|classic| alone(classic.name))
            .collect();

        assert!((25..=45).contains(&beats(&[AMOEBA], &[])), "{}", beats(&[AMOEBA], &[]));
        assert_eq!(cells_after(&alone("Blinker"), &[AMOEBA]), 0);
        assert!(2 * still.iter().filter(|shape| cells_after(shape, &[AMOEBA]) == 0).count() > still.len());

        assert!(beats(&[GNARL], &[]) > 60);
        assert_eq!(["Loaf", "Toad"].map(|name| cells_after(&alone(name), &[GNARL])), [0, 0]);

        assert!(beats(&[GNARL, EXPLODE], &[GNARL]) > 55);
        assert!(
            still
                .iter()
                .all(|shape| cells_after(shape, &[EXPLODE]) == shape.population().red)
        );
        assert!(beats(&[], &[EXPLODE]) > 25);
    }

    #[test]
    fn the_good_starts_live_through_gnarl_and_explode_at_a_persons_pace() {
        let set = PowerUps::default();
        let lives = |name, wait: usize, gap: usize| {
            let [life, gnarl, explode] = [
                Rules::LIFE,
                Rules::both(set[GNARL].rule),
                Rules::both(set[EXPLODE].rule),
            ];
            let schedule = [
                vec![life; wait],
                vec![gnarl; 2],
                vec![life; gap],
                vec![explode; 3],
                vec![life; 16],
            ];
            let last = schedule
                .concat()
                .into_iter()
                .fold(alone(name), |grid, rules| reference::next_grid(&grid, rules));
            last.population().red > 0
        };
        for name in stamps::GOOD_STARTS {
            assert!((0..4).all(|wait| (0..4).all(|gap| lives(name, wait, gap))), "{name}");
        }
        assert!(!lives("Block", 0, 1));
    }

    #[test]
    fn every_known_rule_is_shown_to_make_a_difference() {
        for (name, rule) in KNOWN_RULES {
            let run = demonstrate(&format!("{name}={rule}:3:1").parse().unwrap());
            assert!(run.last().is_some_and(|last| last.fired != last.waited), "{name}");
        }
    }
}
