//! Runs a pattern on the GPU, under its own rule and with no edges unless it names some:
//! `cargo run --release --example pattern -- [FILE]`. Without a file, it runs an acorn.

use std::fs::File;
use std::time::Instant;

use life_for_two::{Engine, Error, Match, Pattern, Settings};

const ACORN: &str = "#N Acorn\nx = 7, y = 3\nbo$3bo$2o2b3o!";
const GENERATIONS: u64 = 5206;

fn main() -> Result<(), Error> {
    let pattern = match std::env::args_os().nth(1) {
        Some(path) => Pattern::read(File::open(path)?)?,
        None => Pattern::read(ACORN.as_bytes())?,
    };
    let name = pattern.name().unwrap_or("The pattern").escape_debug().to_string();
    let rule = pattern.rule()?;
    for notice in pattern.notices_under(rule) {
        eprintln!("notice: {notice}");
    }
    // A pattern of one colour would end a contest at once.
    let settings = Settings::default().sandbox().with_base_rule(rule)?;
    let mut run = Match::new(&pattern.into_sandbox_field()?, &settings, Engine::Gpu)?;

    let started = Instant::now();
    run.advance(GENERATIONS)?;
    let cells = run.population().red + run.population().blue;
    println!(
        "{name} has {cells} live cells at generation {} under {rule}, after {:.1?}.",
        run.generation(),
        started.elapsed()
    );
    Ok(())
}
