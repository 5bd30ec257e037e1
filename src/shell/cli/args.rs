//! The command line: the flags of the window, the subcommands, and the flags of each.

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;
use std::str::FromStr;

use anyhow::{Context, bail};
use clap::builder::TypedValueParser;
use clap::{Args, Parser, Subcommand};

use crate::engine::EngineChoice;
use crate::formats::pattern::{TypedRule, read_rule};
use crate::game::{CellDrop, Move, Name, Seat, Settings};
use crate::learn::{Grade, Series};
use crate::life::{Cell, Generation, Player, Size};
use crate::net::{Address, Code, Relay};
use crate::shell::bench::Workload;
use crate::shell::flags::{FieldArgs, MatchArgs, ReinforcementArgs, WindowArgs, seats};

const EXAMPLES: &str = "\
Examples:
  life-for-two                                   two people, on the classic field
  life-for-two --blue normal                     you against the computer
  life-for-two --blue normal --turns             the same in turns, with time to think
  life-for-two --reinforcements 30               both keep placing cells as they play
  life-for-two --preset huge                     268 million cells
  life-for-two gun.rle                           run a pattern in the sandbox, or review a replay
  life-for-two host                              invite a friend on another computer
  life-for-two --benchmark                       how fast is this machine?
  life-for-two diagnose                          why does the window not open?
  life-for-two simulate start.rle --generations 500 --press 12:red:gnarl --png end.png
  life-for-two replay match.l42 --to 100 --out field.rle
  life-for-two tournament --red hard --blue greedy --games 200";

/// Conway's Life as a real-time game for two, RED against BLUE.
#[derive(Debug, Parser)]
#[command(name = "life-for-two", version, after_help = EXAMPLES, args_override_self = true)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    /// A pattern to play (- is standard input) or a replay to review
    pub file: Option<PathBuf>,
    #[command(flatten)]
    pub window: WindowArgs,
    /// Records the match here instead of in the data folder
    #[arg(long, value_name = "REPLAY")]
    pub record: Option<PathBuf>,
    #[command(flatten)]
    pub bench: BenchArgs,
}

#[derive(Debug, Subcommand)]
pub enum Command {
    /// Plays a pattern file without a window
    #[command(
        after_help = "Example:\n  life-for-two simulate start.rle --generations 500 --press 12:red:gnarl --out end.rle"
    )]
    Simulate(SimulateArgs),
    /// Plays a recorded match again without a window
    #[command(after_help = "Example:\n  life-for-two replay match.l42 --to 100 --png field.png")]
    Replay(ReplayArgs),
    /// Plays seeded matches between computer players
    #[command(after_help = "Example:\n  life-for-two tournament --red hard --blue greedy --games 200 --seed 7")]
    Tournament(TournamentArgs),
    /// Hosts a game for a friend on another computer
    #[command(after_help = "Example:\n  life-for-two host --preset large --side blue")]
    Host(HostArgs),
    /// Joins or watches a game on another computer
    #[command(after_help = "Example:\n  life-for-two join 192.168.1.20:4242/k7qdm3xp")]
    Join(JoinArgs),
    /// Makes a puzzle, and prints it with a solution
    #[command(after_help = "Example:\n  life-for-two puzzle --grade 2 --out puzzle.rle")]
    Puzzle(PuzzleArgs),
    /// Tries every graphics adapter, and prints a report
    #[command(after_help = "Example:\n  life-for-two diagnose > report.txt")]
    Diagnose {
        /// Prints one JSON object
        #[arg(long)]
        json: bool,
    },
    /// Prints LifeForTwo.rule, with which Golly runs exported fields
    GollyRule {
        /// The base rule of a sandbox with two colours
        #[arg(long, value_name = "B36/S23", default_value = "B3/S23", value_parser = read_rule)]
        rule: TypedRule,
    },
}

const WINDOW_ONLY: [&str; 14] = [
    "reinforcements",
    "file",
    "cells",
    "limit",
    "speed",
    "red",
    "blue",
    "record",
    "wrap",
    "no_wrap",
    "sandbox",
    "power_up",
    "turns",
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
    #[command(flatten)]
    pub reinforcements: ReinforcementArgs,
    /// One cell to drop, such as 30:red:12:7, with X and Y from the top left; may be repeated
    #[arg(long, value_name = "GEN:PLAYER:X:Y", value_parser = scripted_drop)]
    pub drop: Vec<CellDrop>,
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
    #[command(flatten)]
    pub reinforcements: ReinforcementArgs,
    /// The generation at which more live cells win [default: 500, or 204 with --turns]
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
pub struct HostArgs {
    /// Where to listen; port 0 takes a free one [default: every network, port 4242]
    #[arg(long, value_name = "ADDRESS:PORT", value_parser = socket_address)]
    pub listen: Option<SocketAddr>,
    /// Lets a guest in another home join, through iroh's public relays unless --relay names one
    #[arg(long, conflicts_with = "listen")]
    pub internet: bool,
    /// The only server that is contacted; the invite carries it
    #[arg(long, value_name = "URL", requires = "internet")]
    pub relay: Option<Relay>,
    /// Plays in turns of six generations, 30 of them unless --limit says otherwise
    #[arg(long)]
    pub turns: bool,
    /// Lifts the limits on pauses, placements and choices
    #[arg(long)]
    pub no_time_limits: bool,
    /// The host's colour
    #[arg(long, value_name = "red|blue", default_value = "red")]
    pub side: Player,
    /// Gives both players the coach
    #[arg(long)]
    pub coach: bool,
    #[command(flatten)]
    pub rules: MatchArgs,
    #[command(flatten)]
    pub link: LinkArgs,
}

#[derive(Debug, Args)]
pub struct JoinArgs {
    /// The host's invite or link, or an address beside --code
    pub invite: String,
    /// Watches instead of playing
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub link: LinkArgs,
}

#[derive(Debug, Args)]
pub struct LinkArgs {
    /// The game's secret, of 8 to 64 characters; a host without one makes one up
    #[arg(long, allow_hyphen_values = true)]
    pub code: Option<Code>,
    /// What the rival sees this player called, in up to 20 characters
    #[arg(long, allow_hyphen_values = true)]
    pub name: Option<Name>,
    /// Who plays this end
    #[arg(long, value_name = "SEAT", default_value = "human", ignore_case = true, value_parser = seats(Seat::all()))]
    pub seat: Seat,
    /// Makes the computer's play and random colonies repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// What computes the steps
    #[arg(long, value_enum, default_value_t)]
    pub engine: EngineChoice,
    /// Records the match here; the same command carries on from it after a crash
    #[arg(long, value_name = "REPLAY")]
    pub record: Option<PathBuf>,
    /// Plays one match and exits; needs a computer seat or --watch
    #[arg(long)]
    pub no_window: bool,
    /// Prints one JSON object at the end
    #[arg(long)]
    pub json: bool,
}

/// A `--press`, before its power-up has been looked up.
#[derive(Clone, Debug)]
pub struct ScriptedPress {
    pub generation: Generation,
    pub player: Player,
    pub power_up: String,
}

fn scripted_press(text: &str) -> anyhow::Result<ScriptedPress> {
    let [generation, player, power_up] = text.split(':').map(str::trim).collect::<Vec<_>>()[..] else {
        bail!("a press is written GEN:PLAYER:POWERUP, such as 12:red:gnarl");
    };
    Ok(ScriptedPress {
        generation: whole_number(generation, "the generation")?,
        player: player.parse()?,
        power_up: power_up.into(),
    })
}

fn scripted_drop(text: &str) -> anyhow::Result<CellDrop> {
    let [generation, player, x, y] = text.split(':').map(str::trim).collect::<Vec<_>>()[..] else {
        bail!("a drop is written GEN:PLAYER:X:Y, such as 30:red:12:7");
    };
    let (x, y) = (whole_number(x, "X")?, whole_number(y, "Y")?);
    let generation = whole_number(generation, "the generation")?;
    Ok(CellDrop::new(generation, player.parse()?, Move::Cell(Cell { x, y })))
}

fn whole_number<T: FromStr>(text: &str, what: &str) -> anyhow::Result<T> {
    let number = text.parse().ok();
    number.with_context(|| format!("{what} must be a whole number from 0 up"))
}

fn socket_address(text: &str) -> anyhow::Result<SocketAddr> {
    let Ok(Address::Local(address)) = text.parse() else {
        bail!("it is an address and a port, such as 0.0.0.0:4242");
    };
    let found = address.to_socket_addrs().into_iter().flatten();
    found.min_by_key(SocketAddr::is_ipv6).context("that name is not known")
}
