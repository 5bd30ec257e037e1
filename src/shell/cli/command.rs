//! The command line as a whole: the flags of the window, and the subcommands.

use super::args::{BenchArgs, DiagnoseArgs, GollyRuleArgs, PuzzleArgs, ReplayArgs, SimulateArgs, TournamentArgs};
use super::link_args::{HostArgs, JoinArgs};
use crate::shell::flags::WindowArgs;
use clap::{Parser, Subcommand};
use std::path::PathBuf;

const EXAMPLES: &str = "\
Examples:
  life-for-two                                   two people, on the classic field
  life-for-two --blue normal                     you against the computer
  life-for-two --blue normal --turns             the same in turns, with time to think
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
    Diagnose(DiagnoseArgs),
    /// Prints LifeForTwo.rule, with which Golly runs exported fields
    GollyRule(GollyRuleArgs),
}
