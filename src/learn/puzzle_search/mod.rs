//! Drawing fields until one is proved to be a fair puzzle: RED in the midst of BLUE, won by a lead that lasts. Effort is
//! counted in tries, so every machine finds the same.
//!
//! Few fields make such a puzzle at any one length. So each run notes every generation at which RED leads, and the
//! length is chosen last.

mod trial;

use std::ops::{ControlFlow, RangeInclusive};

use futures_lite::future::yield_now;

use crate::engine::cpu::Patch;
use crate::engine::{AtExtinction, SyncEngine};
use crate::game::{PowerUps, Press, Slot};
use crate::learn::{Puzzle, PuzzleId};
use crate::life::{Cell, Generation, Grid, Player, Point, Random, Rules, Shape, Size, low_bits, set_bits};
#[cfg(feature = "desktop")]
use crate::platform::slices::in_one_go;
use trial::{LONGEST_RUN, PuzzleTrial, any_slot, course, is_blocked, press, schedule_of};

const FIELD: Size = Size::new(32, 16);
/// The part of the field, in its middle, where RED starts.
const RED_PART: Size = Size::new(7, 8);
const LENGTHS: RangeInclusive<usize> = 20..=30;
/// The generations after the count for which the solution's lead must still hold.
const LASTING: usize = 10;
/// The fewest generations between the solution's last press and the count.
const QUIET_END: usize = 8;
const _: () = assert!(*LENGTHS.end() + LASTING <= LONGEST_RUN);
/// The stream of random numbers to which a grade is added, to give that grade's own.
const FIRST_STREAM: u64 = 100;

/// A set of generations, with a bit for each.
type Generations = u64;

impl Puzzle {
    #[cfg(feature = "desktop")]
    pub fn generate(id: PuzzleId) -> Self {
        in_one_go(Self::generate_in_slices(id))
    }

    pub async fn generate_in_slices(id: PuzzleId) -> Self {
        let needed = id.grade.presses();
        let mut random = Random::stream(id.seed, FIRST_STREAM + needed as u64);
        // It is drawn before any field, because whatever is easiest to find would be Gnarl.
        let opener = any_slot(&mut random);
        let power_ups = PowerUps::default();
        loop {
            yield_now().await;
            let field = draw_field(&mut random);
            let search = PuzzleSearch::new(&field, &power_ups);
            if let Some((length, solution)) = search.shortest_solution(needed, opener)
                && search.do_colours_meet(&solution, length)
                && is_fair(&PuzzleTrial::new(&field, &power_ups, length), needed, &mut random)
            {
                return Self {
                    id,
                    field,
                    generations: length as Generation,
                    solution,
                };
            }
        }
    }
}

/// Runs random cells on for a moment, so that they look grown.
fn grown(grid: &Grid) -> Grid {
    let mut patch = Patch::new(grid).expect("it is small");
    patch.follow(&[Rules::LIFE; 2], AtExtinction::CarryOn);
    patch.read().expect("it is in memory")
}

fn draw_field(random: &mut Random) -> Grid {
    let mut grid = Grid::new(Shape::torus(FIELD));
    let is_in_middle = |at: u32, part: u32, whole: u32| ((whole - part) / 2..(whole + part) / 2).contains(&at);
    for y in 0..FIELD.height {
        for x in set_bits(random.lively_bits() & low_bits(FIELD.width)) {
            let is_red = is_in_middle(x, RED_PART.width, FIELD.width) && is_in_middle(y, RED_PART.height, FIELD.height);
            grid.set(Cell { x, y }, Some(if is_red { Player::Red } else { Player::Blue }));
        }
    }
    grown(&grid)
}

/// Whether neither habit nor luck is likely to solve it.
fn is_fair(trial: &PuzzleTrial<'_>, needed: usize, random: &mut Random) -> bool {
    trial.needs_thought()
        && [3, 2]
            .into_iter()
            .all(|count| trial.resists_luck(needed, || trial.any_presses(count, random)))
        && trial.resists_luck(needed, || trial.mashed_keys(random))
}

/// Which lines of presses a search goes through.
#[derive(Clone, Copy)]
struct SearchScope {
    presses: usize,
    opener: Option<Slot>,
    /// The last generation at which a press is tried.
    last_generation: usize,
}

/// A search of one field for a solution that no fewer presses can replace.
struct PuzzleSearch<'a> {
    /// The field at each generation if nobody fires.
    waited: Vec<Patch>,
    power_ups: &'a PowerUps,
}

impl<'a> PuzzleSearch<'a> {
    fn new(field: &Grid, power_ups: &'a PowerUps) -> Self {
        let first = Patch::new(field).expect("it is small");
        Self {
            waited: course(first, &[Rules::LIFE; *LENGTHS.end()], AtExtinction::CarryOn),
            power_ups,
        }
    }

    /// Gives a length, and a lasting solution for it that no fewer presses can replace.
    fn shortest_solution(&self, needed: usize, opener: Slot) -> Option<(usize, Vec<Press>)> {
        let is_lost_by_waiting = |&length: &usize| {
            let cells = self.waited[length].population();
            (1..cells.blue).contains(&cells.red)
        };
        let mut open: Generations = LENGTHS.filter(is_lost_by_waiting).map(|length| 1 << length).sum();
        for presses in 1..needed {
            open = self.lengths_with_few_solutions(presses, 0, open);
        }
        let (solution, mut lengths) = self.lasting_solution(needed, opener, open)?;
        if needed == 1 {
            // One of 60 or more single presses is under 2 %, and two would be too many.
            lengths = self.lengths_with_few_solutions(1, 1, lengths);
        }
        Some((lengths.checked_ilog2()? as usize, solution))
    }

    /// Keeps those lengths that none of the lines with so many presses solves or, if `allowed` is 1, at most one.
    fn lengths_with_few_solutions(&self, presses: usize, allowed: usize, mut open: Generations) -> Generations {
        let Some(longest) = open.checked_ilog2() else { return 0 };
        let scope = SearchScope {
            presses,
            opener: None,
            last_generation: longest as usize - 1,
        };
        let mut solved: Generations = if allowed == 0 { open } else { 0 };
        let _ = self.visit(scope, &mut Vec::new(), &self.waited, &mut |line, field| {
            let leads = self.leads(line, field, open.ilog2() as usize).0;
            open &= !(solved & leads);
            solved |= leads;
            if open == 0 {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
        open
    }

    /// Gives the first line that is a good solution for some of the open lengths, and those lengths.
    fn lasting_solution(&self, presses: usize, opener: Slot, open: Generations) -> Option<(Vec<Press>, Generations)> {
        let longest = open.checked_ilog2()? as usize;
        let scope = SearchScope {
            presses,
            opener: Some(opener),
            last_generation: longest - QUIET_END,
        };
        let found = self.visit(scope, &mut Vec::new(), &self.waited, &mut |line, field| {
            let (leads, has_rival) = self.leads(line, field, longest + LASTING);
            let earliest_count = line[presses - 1].generation as u32 + QUIET_END as u32;
            let lengths = open & leads & leads >> LASTING & !low_bits(earliest_count);
            // Both colours live to the end, so that `simulate` runs it that far.
            if lengths != 0 && has_rival {
                ControlFlow::Break((line.to_vec(), lengths))
            } else {
                ControlFlow::Continue(())
            }
        });
        found.break_value()
    }

    /// Hands `judge` each line that starts with `line`, and the field at its last press.
    /// `fields` is the course under `line`, from its last press on. Late presses come first, since they take fewer steps.
    fn visit<T>(
        &self,
        scope: SearchScope,
        line: &mut Vec<Press>,
        fields: &[Patch],
        judge: &mut impl FnMut(&[Press], &Patch) -> ControlFlow<T>,
    ) -> ControlFlow<T> {
        let start = line.last().map_or(0, |last| last.generation as usize);
        for generation in (start..=scope.last_generation).rev() {
            for next in Slot::ALL.map(|slot| press(generation, slot)) {
                let is_other_opener = line.is_empty() && scope.opener.is_some_and(|opener| opener != next.slot);
                if is_other_opener || is_blocked(next, line, self.power_ups) {
                    continue;
                }
                line.push(next);
                let field = &fields[generation - start];
                if line.len() == scope.presses {
                    judge(line, field)?;
                } else {
                    let schedule = &schedule_of(line, self.power_ups)[generation..scope.last_generation];
                    self.visit(
                        scope,
                        line,
                        &course(field.clone(), schedule, AtExtinction::CarryOn),
                        judge,
                    )?;
                }
                line.pop();
            }
        }
        ControlFlow::Continue(())
    }

    /// Runs a line on from its last press. Gives the generations up to `end` at which RED leads, and whether BLUE lives.
    /// Those before any count could be, and those up to that press, are left out.
    fn leads(&self, line: &[Press], field: &Patch, end: usize) -> (Generations, bool) {
        let schedule = schedule_of(line, self.power_ups);
        let mut reached = line.last().map_or(0, |last| last.generation as usize);
        let (mut field, mut leads) = (field.clone(), 0);
        for generation in (reached + 1).max(*LENGTHS.start())..=end {
            field.follow(&schedule[reached..generation], AtExtinction::CarryOn);
            reached = generation;
            let cells = field.population();
            leads |= Generations::from(cells.red > cells.blue) << generation;
        }
        (leads, field.population().blue > 0)
    }

    /// Whether some cell has neighbours of both colours before the count.
    fn do_colours_meet(&self, solution: &[Press], length: usize) -> bool {
        let schedule = &schedule_of(solution, self.power_ups)[..length - 1];
        course(self.waited[0].clone(), schedule, AtExtinction::CarryOn)
            .into_iter()
            .any(|mut field| {
                let grid = field.read().expect("it is in memory");
                let mut cells = (0..FIELD.height).flat_map(|y| (0..FIELD.width).map(move |x| Cell { x, y }));
                cells.any(|cell| {
                    Player::BOTH
                        .into_iter()
                        .all(|player| has_neighbour(&grid, cell, player))
                })
            })
    }
}

fn has_neighbour(grid: &Grid, cell: Cell, player: Player) -> bool {
    let offsets = (-1..=1).flat_map(|dy| (-1..=1).map(move |dx| (dx, dy)));
    offsets
        .filter(|&offset| offset != (0, 0))
        .filter_map(|(dx, dy): (i64, i64)| grid.shape().locate(Point::from(cell).offset(dx, dy)))
        .any(|neighbour| grid.get(neighbour) == Some(player))
}
