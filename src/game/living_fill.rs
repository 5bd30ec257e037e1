//! Choosing the seed of "Fill the rest", so that neither colour dies out by itself at the start.

use super::{Move, Placement};
use crate::engine::{AtExtinction, EngineError, cpu};
use crate::life::Rules;

/// The number of seeds that are tried. Both ends of a network match must try the same ones.
const TRIES: u64 = 64;
/// The generations through which both colours must live.
const GENERATIONS: usize = 30;

impl Placement {
    /// Gives the move to make in the place of one that was asked for. A fill of a field that is not big gets the first
    /// seed, from its own on, under which both colours live for a while. Any other move stays as it is.
    pub fn enlivened(&self, action: Move) -> Move {
        match action {
            Move::Fill { seed } if !self.grid().size().is_big() => {
                let fills = (0..TRIES).map(|later| Move::Fill {
                    seed: seed.wrapping_add(later),
                });
                let mut living = fills.filter(|fill| self.lives_after(fill).unwrap_or(false));
                living.next().unwrap_or(action)
            }
            _ => action,
        }
    }

    fn lives_after(&self, fill: &Move) -> Result<bool, EngineError> {
        let mut filled = self.try_clone()?;
        if filled.place(fill.clone()).is_err() {
            return Ok(false);
        }
        let mut engine = cpu::start_with(filled.grid())?;
        engine.run(&[Rules::LIFE; GENERATIONS], AtExtinction::Stop)?;
        Ok(!engine.population().has_extinction())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::life::{Shape, Size, reference};

    fn lives(size: Size, cells: u64, fill: &Move) -> bool {
        let mut placement = Placement::new(Shape::torus(size), cells).unwrap();
        placement.place(fill.clone()).unwrap();
        let later = reference::after(placement.grid(), &[Rules::LIFE; 30]);
        !later.population().has_extinction()
    }

    fn enlivened(size: Size, cells: u64, seed: u64) -> Move {
        let placement = Placement::new(Shape::torus(size), cells).unwrap();
        placement.enlivened(Move::Fill { seed })
    }

    #[test]
    fn a_fill_takes_the_first_seed_that_lives() {
        let classic = Size::new(48, 32);
        let mut changed = 0;
        for seed in (0..60).chain([u64::MAX]) {
            let mut fills = (0..).map(|later| Move::Fill {
                seed: seed.wrapping_add(later),
            });
            let first_living = fills.find(|fill| lives(classic, 20, fill)).unwrap();
            changed += u32::from(first_living != Move::Fill { seed });
            assert_eq!(enlivened(classic, 20, seed), first_living);
        }
        assert!(changed >= 3, "only {changed} of these fills die");
    }

    #[test]
    fn a_fill_keeps_its_seed_where_none_lives_and_on_a_big_field() {
        assert_eq!(enlivened(Size::square(20), 1, 7), Move::Fill { seed: 7 });
        let big = Size::square(257);
        let dying = (0..).find(|&seed| !lives(big, 8, &Move::Fill { seed })).unwrap();
        assert_eq!(enlivened(big, 8, dying), Move::Fill { seed: dying });
    }
}
