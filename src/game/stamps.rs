//! The classic patterns on offer as stamps.

use super::Stamp;

/// What a pattern does under B3/S23, alone on an endless field.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Behaviour {
    Still,
    Oscillates {
        period: u32,
    },
    /// Moves this many cells east and south in each period.
    Travels {
        period: u32,
        by: (i64, i64),
    },
    /// Has this many cells after this many generations.
    Grows {
        generations: u32,
        cells: u64,
    },
    /// Sends out one glider in each period.
    Shoots {
        period: u32,
    },
}

impl Behaviour {
    pub fn group(self) -> &'static str {
        match self {
            Self::Still => "Still lifes",
            Self::Oscillates { .. } => "Oscillators",
            Self::Travels { .. } => "Spaceships",
            Self::Grows { .. } => "Methuselahs",
            Self::Shoots { .. } => "Guns",
        }
    }

    pub fn label(self) -> String {
        match self {
            Self::Still => "Never changes".into(),
            Self::Oscillates { period } => format!("Repeats every {period} generations"),
            Self::Travels { period, by: (_, 0) } => format!("Flies 2 cells straight every {period} generations"),
            Self::Travels { period, .. } => format!("Flies 1 cell diagonally every {period} generations"),
            Self::Grows { generations, cells } => format!("Grows to {cells} cells in {generations} generations"),
            Self::Shoots { period } => format!("Fires a glider every {period} generations"),
        }
    }
}

/// A well-known pattern in the palette of stamps.
pub struct Classic {
    pub name: &'static str,
    pub behaviour: Behaviour,
    /// What it is good for in a match.
    pub purpose: &'static str,
    /// Its rows, parted by spaces.
    picture: &'static str,
}

impl Classic {
    pub fn stamp(&self) -> Stamp {
        Stamp::from_picture(self.picture)
    }
}

/// The stamps that a newcomer is offered. Each lives through Gnarl, and through the Explode that Help advises after it.
pub const GOOD_STARTS: [&str; 3] = ["Blinker", "Eater", "R-pentomino"];

/// Gives the classic of this name, which must be one of [`CLASSICS`].
pub fn named(name: &str) -> &'static Classic {
    CLASSICS
        .iter()
        .find(|classic| classic.name == name)
        .expect("the name of a classic")
}

const fn classic(name: &'static str, behaviour: Behaviour, purpose: &'static str, picture: &'static str) -> Classic {
    Classic {
        name,
        behaviour,
        purpose,
        picture,
    }
}

use Behaviour::{Grows, Oscillates, Shoots, Still, Travels};

const STRAIGHT: Behaviour = Travels { period: 4, by: (2, 0) };

/// The stamps of the palette, in the order of their groups.
#[rustfmt::skip]
pub static CLASSICS: [Classic; 21] = [
    classic("Block", Still, "The smallest thing that stays as it is", "OO OO"),
    classic("Boat", Still, "A small anchor for a quiet corner", "OO. O.O .O."),
    classic("Beehive", Still, "Bursts into life when something hits it", ".OO. O..O .OO."),
    classic("Loaf", Still, "Steady, but Gnarl alone kills it", ".OO. O..O .O.O ..O."),
    classic("Eater", Still, "Swallows a glider of its own colour", "OO.. O.O. ..O. ..OO"),
    classic("Blinker", Oscillates { period: 2 }, "Three cells that live for ever", "OOO"),
    classic("Toad", Oscillates { period: 2 }, "A compact, lively seed", ".OOO OOO."),
    classic("Beacon", Oscillates { period: 2 }, "Six cells that count as eight half the time", "OO.. O... ...O ..OO"),
    classic("Pulsar", Oscillates { period: 3 }, "A large, showy stronghold",
        "..OOO...OOO.. . O....O.O....O O....O.O....O O....O.O....O ..OOO...OOO.. . \
         ..OOO...OOO.. O....O.O....O O....O.O....O O....O.O....O . ..OOO...OOO.."),
    classic("Pentadecathlon", Oscillates { period: 15 }, "Swells and shrinks: time your Esc", "..O....O.. OO.OOOO.OO ..O....O.."),
    classic("Glider", Travels { period: 4, by: (1, 1) }, "Aim it at the rival's still lifes", ".O. ..O OOO"),
    classic("Light ship", STRAIGHT, "A fast raider", "O..O. ....O O...O .OOOO"),
    classic("Middle ship", STRAIGHT, "Carries more cells to the front", "..O... O...O. .....O O....O .OOOOO"),
    classic("Heavy ship", STRAIGHT, "The biggest simple battering ram", "..OO... O....O. ......O O.....O .OOOOOO"),
    classic("R-pentomino", Grows { generations: 100, cells: 121 }, "The most chaos for five cells", ".OO OO. .O."),
    classic("B-heptomino", Grows { generations: 100, cells: 89 }, "Pushes forward as it grows", "O.OO OOO. .O.."),
    classic("Pi-heptomino", Grows { generations: 100, cells: 103 }, "Spreads fast, to both sides", "OOO O.O O.O"),
    classic("Acorn", Grows { generations: 200, cells: 169 }, "Starts slowly and outlasts the rest", ".O..... ...O... OO..OOO"),
    classic("Rabbits", Grows { generations: 200, cells: 100 }, "Keeps breeding on a large field", "O...OOO OOO..O. .O....."),
    classic("Gosper gun", Shoots { period: 30 }, "An endless stream along one diagonal",
        "........................O........... ......................O.O ............OO......OO............OO \
         ...........O...O....OO............OO OO........O.....O...OO OO........O...O.OO....O.O \
         ..........O.....O.......O ...........O...O ............OO"),
    classic("Simkin gun", Shoots { period: 120 }, "A slower stream, in two parts",
        "OO.....OO........................ OO.....OO . ....OO ....OO . . . . ......................OO.OO \
         .....................O.....O .....................O......O..OO .....................OOO...O...OO \
         ..........................O . . . ....................OO ....................O \
         .....................OOO .......................O"),
];

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Grid, Point, Rules, Shape, Size, Transform, reference};

    fn run(grid: &Grid, generations: u32) -> Grid {
        (0..generations).fold(grid.clone(), |grid, _| reference::next_grid(&grid, Rules::LIFE))
    }

    #[test]
    fn every_pattern_does_what_its_label_says() {
        for Classic { name, behaviour, .. } in &CLASSICS {
            let (stamp, field) = (named(name).stamp(), Shape::plane(Size::square(160)));
            let moved = |(x, y): (i64, i64)| {
                stamp
                    .grid()
                    .to_grid()
                    .unwrap()
                    .crop(Point { x: -64 - x, y: -70 - y }, field)
            };
            let start = moved((0, 0));
            match *behaviour {
                Still => assert_eq!(run(&start, 1), start, "{name}"),
                Oscillates { period } => {
                    assert_eq!(
                        (1..=period).find(|&age| run(&start, age) == start),
                        Some(period),
                        "{name}"
                    )
                }
                Travels { period, by } => assert!(run(&start, period) == moved(by), "{name}"),
                Grows { generations, cells } => assert_eq!(run(&start, generations).population().red, cells, "{name}"),
                Shoots { period } => {
                    let later = run(&start, period);
                    assert!(
                        stamp.cells().all(|cell| later.get(cell.offset(64, 70)).is_some()),
                        "{name}"
                    );
                    assert_eq!(
                        [later.population().red, run(&later, period).population().red],
                        [stamp.cost() + 5, stamp.cost() + 10],
                        "{name}"
                    );
                }
            }
        }
    }

    #[test]
    fn turns_and_flips_move_the_cells() {
        let glider = named("Glider").stamp();
        let picture = |picture| classic("", Still, "", picture).stamp();
        assert_eq!(glider.transformed(Transform::Rotate), picture("O.. O.O OO."));
        assert_eq!(glider.transformed(Transform::FlipLeftRight), picture(".O. O.. OOO"));
        assert_eq!(glider.transformed(Transform::FlipTopBottom), picture("OOO ..O .O."));
    }
}
