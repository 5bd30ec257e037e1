//! Searches for a shorter circuit, and writes it into src/life/circuit/circuits.txt if it finds one.
//!
//! ```sh
//! cargo run --release --example circuit-search -- "life gnarl two-input" SECONDS [SEED] [--afresh]
//! ```
//!
//! The search starts from the circuit in the file, or else from the one with two inputs. With `--afresh`, or if there is
//! neither, it starts from plain adders.

#[allow(dead_code, reason = "the search writes no shader")]
#[path = "../../src/life/circuit/mod.rs"]
mod circuit;
#[allow(dead_code, reason = "the search needs only some of the generator")]
#[path = "../../src/life/random.rs"]
mod random;

mod cost;
mod plain;
mod rewire;
mod tidy;
mod truth;

use std::error::Error;
use std::fs;
use std::time::{Duration, Instant};

use circuit::{Circuit, Gates};
use cost::cost;
use random::Random;
use truth::Cases;

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/life/circuit/circuits.txt");
const USAGE: &str = "give a title such as \"life gnarl two-input\", a number of seconds, and a seed if you like";
/// The search cools down and is heated again after this many moves.
const MOVES_IN_A_ROUND: u32 = 60_000;
/// A move that adds one operation is taken with a chance of e^(-1 / temperature).
const TEMPERATURES: [f64; 2] = [0.42, 0.14];

fn main() -> Result<(), Box<dyn Error>> {
    let (flags, words): (Vec<_>, Vec<_>) = std::env::args().skip(1).partition(|word| word == "--afresh");
    let empty = words.first().and_then(|title| Circuit::titled(title)).ok_or(USAGE)?;
    let time = Duration::from_secs(words.get(1).ok_or(USAGE)?.parse()?);
    let seed = words.get(2).map_or(Ok(1), |seed| seed.parse())?;

    let is_same_kind = |other: &Circuit| (other.task, other.made_of) == (empty.task, empty.made_of);
    let circuits = circuit::parse(&fs::read_to_string(FILE)?)?;
    let plainer = circuits
        .iter()
        .find(|other| other.task == empty.task && other.made_of == Gates::TwoInput);
    let known = circuits.iter().find(|other| is_same_kind(other)).or(plainer);
    let start = match known {
        Some(known) if flags.is_empty() => Circuit {
            made_of: empty.made_of,
            ..known.clone()
        },
        _ => plain::build(empty.clone()),
    };
    let found = anneal(start, time, &mut Random::new(seed));

    // The file is read again, because other searches may have written to it meanwhile.
    let text = fs::read_to_string(FILE)?;
    let mut circuits = circuit::parse(&text)?;
    let before = circuits
        .iter()
        .find(|known| is_same_kind(known))
        .map_or(f64::INFINITY, cost);
    println!("{}: {} operations, and {before} before", words[0], cost(&found));
    if cost(&found) < before {
        circuits.retain(|known| !is_same_kind(known));
        circuits.push(found);
        circuits.sort_by_key(|circuit| (circuit.made_of, circuit.task));
        let heading = text.lines().take_while(|line| line.starts_with('#'));
        let mut parts = vec![heading.map(|line| format!("{line}\n")).collect::<String>()];
        parts.extend(circuits.iter().map(Circuit::to_string));
        fs::write(FILE, parts.join("\n"))?;
    }
    Ok(())
}

/// Wanders among circuits that are all correct, and gives the cheapest that it met.
fn anneal(start: Circuit, time: Duration, random: &mut Random) -> Circuit {
    let cases = Cases::of(start.task, random);
    let mut values = cases.simulate(&start);
    assert!(cases.are_met(&start, &values), "the first circuit is wrong");
    let (mut best, mut current) = (start.clone(), start);
    let deadline = Instant::now() + time;
    for moves in (0..MOVES_IN_A_ROUND).cycle().take_while(|_| Instant::now() < deadline) {
        let [hot, cold] = TEMPERATURES;
        let temperature = hot + (cold - hot) * f64::from(moves) / f64::from(MOVES_IN_A_ROUND);
        // Every gate of a mirrored circuit is two operations.
        let scale = if current.task.is_mirrored() { 2.0 } else { 1.0 };
        let luck = (f64::from(random.below(u32::MAX)) + 1.0) / f64::from(u32::MAX);
        let allowed = cost(&current) - scale * temperature * luck.ln();

        let Some(next) = rewire::one_gate(&current, &cases, &values, random).and_then(tidy::tidy) else {
            continue;
        };
        if cost(&next) > allowed {
            continue;
        }
        let next_values = cases.simulate(&next);
        if cases.are_met(&next, &next_values) {
            (current, values) = (next, next_values);
            if cost(&current) < cost(&best) {
                best = current.clone();
            }
        }
    }
    best
}
