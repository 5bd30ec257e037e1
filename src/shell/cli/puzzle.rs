//! `puzzle`: a puzzle and its solution, without a window.

use super::args::PuzzleArgs;
use super::output::{print, write_if_named};
use crate::formats::{Label, write_rle};
use crate::learn::{Puzzle, PuzzleId};
use crate::life::{Cell, Grid, Player};

pub fn run(args: &PuzzleArgs) -> anyhow::Result<()> {
    let todays = PuzzleId::of_day(PuzzleId::day_at(jiff::Timestamp::now()), args.grade);
    let id = PuzzleId {
        series: args.series,
        seed: args.seed.unwrap_or(todays.seed),
        ..todays
    };
    let puzzle = Puzzle::generate(id);
    write_if_named(args.out.as_deref(), |out| {
        write_rle(&puzzle.field, Label::OF_MATCH, out)
    })?;
    let solved = puzzle.play(&puzzle.solution);
    let solution: Vec<String> = puzzle
        .solution
        .iter()
        .map(|&press| solved.presses().describe(press))
        .collect();
    let shape = puzzle.field.shape();
    if args.json {
        return print(serde_json::json!({
            "series": u8::from(id.series),
            "seed": id.seed,
            "grade": id.grade.presses(),
            "width": shape.size.width,
            "height": shape.size.height,
            "wrap": shape.edges.wraps(),
            "generations": puzzle.generations,
            "solution": solution,
        }));
    }
    print(format_args!(
        "{}, seed {}. The edges wrap, and BLUE never fires. Get RED ahead at generation {}.\n{}\nA solution: {}",
        id.grade,
        id.seed,
        puzzle.generations,
        picture(&puzzle.field),
        solution.join(" ")
    ))
}

fn picture(field: &Grid) -> String {
    let sign = |x, y| match field.get(Cell { x, y }) {
        Some(Player::Red) => 'R',
        Some(Player::Blue) => 'B',
        None => '.',
    };
    let row = |y| (0..field.size().width).map(|x| sign(x, y)).collect::<String>();
    field.shape().rows().map(row).collect::<Vec<_>>().join("\n")
}
