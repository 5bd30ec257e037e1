//! Runs a pattern on the GPU: `cargo run --release --example pattern -- [FILE]`. Without a file, it runs an acorn.

use std::fs::File;
use std::time::Instant;

use life_for_two::{Edges, Engine, Error, Match, Pattern, Settings};

const ACORN: &str = "#N Acorn\nx = 7, y = 3\nbo$3bo$2o2b3o!";
const SIDE: u32 = 4096;
const GENERATIONS: u64 = 5206;

fn main() -> Result<(), Error> {
    let pattern = match std::env::args_os().nth(1) {
        Some(path) => Pattern::read(File::open(path)?)?,
        None => Pattern::read(ACORN.as_bytes())?,
    };
    for notice in pattern.notices() {
        eprintln!("notice: {notice}");
    }
    let name = pattern.name().unwrap_or("The pattern").escape_debug().to_string();
    let field = pattern.into_field_of(SIDE, SIDE, Edges::Torus)?;
    // A pattern of one colour would end a contest at once.
    let mut run = Match::new(&field, &Settings::default().sandbox(), Engine::Gpu)?;

    let started = Instant::now();
    run.advance(GENERATIONS)?;
    let cells = run.population().red + run.population().blue;
    println!(
        "{name} has {cells} live cells at generation {}, after {:.1?}.",
        run.generation(),
        started.elapsed()
    );
    Ok(())
}
