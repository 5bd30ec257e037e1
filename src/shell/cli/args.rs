//! The groups of flags that the commands take.

use std::path::PathBuf;

use clap::Args;
use clap::builder::TypedValueParser;

use crate::engine::EngineChoice;
use crate::formats::pattern::{TypedRule, read_rule};
use crate::game::{Seat, Settings};
use crate::learn::{Grade, Series};
use crate::life::{Generation, Player, Size, UnknownPlayer};
use crate::shell::bench::Workload;
use crate::shell::flags::{FieldArgs, seats};

const WINDOW_ONLY: [&str; 13] = [
    "file", "cells", "limit", "speed", "red", "blue", "record", "wrap", "no_wrap", "sandbox", "power_up", "turns",
    "rule",
];

#[derive(Debug, Args)]
#[command(next_help_heading = "Benchmark")]
pub struct BenchArgs {
    /// Times the engines instead of opening the window; takes --size and --seed too
    #[arg(long, conflicts_with_all = WINDOW_ONLY)]
    pub benchmark: bool,
    /// How many generations to time [default: up to 500]
    #[arg(long, value_name = "N", requires = "benchmark", value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    pub generations: Option<Generation>,
    /// What to time [default: all]
    #[arg(long, value_enum, requires = "benchmark")]
    pub workload: Option<Workload>,
    /// Times a copy kernel and the step's tunings on the graphics card, instead of the workloads
    #[arg(long, requires = "benchmark", conflicts_with_all = ["workload", "generations"])]
    pub tuning: bool,
    /// Prints one JSON object
    #[arg(long, requires = "benchmark")]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct OutputArgs {
    /// Writes the last field as RLE
    #[arg(long, value_name = "FIELD.rle")]
    pub out: Option<PathBuf>,
    /// Writes a picture of the last field
    #[arg(long, value_name = "PICTURE.png")]
    pub png: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct SimulateArgs {
    /// RLE, plaintext, macrocell or another Life format, gzipped or not; - is standard input
    pub file: PathBuf,
    /// Stops after this many generations, unless the match ends first
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..Settings::MOST_GENERATIONS))]
    pub generations: Generation,
    #[command(flatten)]
    pub field: FieldArgs,
    /// The base rule, in place of the file's; any other than B3/S23 makes a sandbox run
    #[arg(long, value_name = "B36/S23", value_parser = read_rule)]
    pub rule: Option<TypedRule>,
    /// A press to try, such as 12:red:gnarl; may be repeated
    #[arg(long, value_name = "GEN:PLAYER:POWERUP", value_parser = scripted_press)]
    pub press: Vec<ScriptedPress>,
    /// What computes the steps
    #[arg(long, value_enum, default_value_t)]
    pub engine: EngineChoice,
    /// Writes the match as a replay
    #[arg(long, value_name = "REPLAY")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct ReplayArgs {
    /// A recorded match; - is standard input
    pub replay: PathBuf,
    /// Writes the match as an animation of at most 30 seconds and 8 MB
    #[arg(long, value_name = "MATCH.gif")]
    pub gif: Option<PathBuf>,
    /// Stops at this generation [default: as far as the match got]
    #[arg(long, value_name = "GEN")]
    pub to: Option<Generation>,
    /// What computes the steps
    #[arg(long, value_enum, default_value_t)]
    pub engine: EngineChoice,
    #[command(flatten)]
    pub output: OutputArgs,
}

#[derive(Debug, Args)]
pub struct TournamentArgs {
    /// Who plays RED
    #[arg(long, value_name = "SEAT", ignore_case = true, value_parser = seats(Seat::computers()))]
    pub red: Seat,
    /// Who plays BLUE
    #[arg(long, value_name = "SEAT", ignore_case = true, value_parser = seats(Seat::computers()))]
    pub blue: Seat,
    /// How many matches to play
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u64).range(1..=1_000_000_000))]
    pub games: u64,
    /// The field, which wraps
    #[arg(long, value_name = "WxH", default_value = "48x32")]
    pub size: Size,
    /// Starting Cells for each player [default: 20]
    #[arg(long, value_name = "N")]
    pub cells: Option<u64>,
    /// Plays in turns of six generations
    #[arg(long)]
    pub turns: bool,
    /// The generation at which more live cells win [default: 500, or 180 with --turns]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=Settings::MOST_GENERATIONS))]
    pub limit: Option<Generation>,
    /// The same seed gives the same result on any machine
    #[arg(long, value_name = "N", default_value_t = 1)]
    pub seed: u64,
    /// Saves each match as a replay in this folder
    #[arg(long, value_name = "DIR")]
    pub record_dir: Option<PathBuf>,
    /// Prints one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct PuzzleArgs {
    /// The same seed gives the same puzzle on any machine [default: today's, the UTC date as YYYYMMDD]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,

    /// How many presses it takes
    #[arg(long, value_name = "1|2|3", default_value = "1", value_parser = clap::value_parser!(u8).try_map(Grade::try_from))]
    pub grade: Grade,

    /// The series of the puzzle, as in a link to it
    #[arg(long, value_name = "2", default_value = "2", value_parser = clap::value_parser!(u8).try_map(Series::playable))]
    pub series: Series,

    /// Writes the field as RLE
    #[arg(long, value_name = "FIELD.rle")]
    pub out: Option<PathBuf>,

    /// Prints one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct DiagnoseArgs {
    /// Prints one JSON object
    #[arg(long)]
    pub json: bool,
}

#[derive(Debug, Args)]
pub struct GollyRuleArgs {
    /// The base rule of a sandbox with two colours
    #[arg(long, value_name = "B36/S23", default_value = "B3/S23", value_parser = read_rule)]
    pub rule: TypedRule,
}

/// A `--press`, before its power-up has been looked up.
#[derive(Clone, Debug)]
pub struct ScriptedPress {
    pub generation: Generation,
    pub player: Player,
    pub power_up: String,
}

/// Why the value of a `--press` cannot be read.
#[derive(Debug, thiserror::Error)]
enum BadPress {
    #[error("a press is written GEN:PLAYER:POWERUP, such as 12:red:gnarl")]
    Form,
    #[error("the generation must be a whole number from 0 up")]
    Generation,
    #[error(transparent)]
    Player(#[from] UnknownPlayer),
}

fn scripted_press(text: &str) -> Result<ScriptedPress, BadPress> {
    let [generation, player, power_up] = text.split(':').map(str::trim).collect::<Vec<_>>()[..] else {
        return Err(BadPress::Form);
    };
    let generation = generation.parse().map_err(|_| BadPress::Generation)?;
    Ok(ScriptedPress {
        generation,
        player: player.parse()?,
        power_up: power_up.into(),
    })
}
