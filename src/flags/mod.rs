//! The window's flags. The desktop takes them from its command line, and the page from its address.

mod choices;
#[cfg(any(test, target_family = "wasm"))]
mod query;
mod rules;

use clap::Args;

pub use choices::seats;
pub use rules::{FieldArgs, MatchArgs, WrongCall, checked_cells};

use crate::engine::EngineChoice;
use crate::game::{Preset, Seat, Settings};

#[derive(Debug, Default, Args)]
pub struct WindowArgs {
    /// Fills in the settings screen
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub preset: Option<Preset>,
    #[command(flatten)]
    pub rules: MatchArgs,
    /// Plays in turns of six generations, 30 of them unless --limit says otherwise
    #[arg(long)]
    pub turns: bool,
    /// Makes random colonies, the computer's play and the benchmark's fields repeatable
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Who plays RED
    #[arg(long, value_name = "SEAT", ignore_case = true, value_parser = seats(Seat::in_window()))]
    pub red: Option<Seat>,
    /// Who plays BLUE
    #[arg(long, value_name = "SEAT", ignore_case = true, value_parser = seats(Seat::in_window()))]
    pub blue: Option<Seat>,
    /// What computes the steps; with --benchmark, auto times the GPU and the CPU
    #[arg(long, value_enum, default_value_t)]
    pub engine: EngineChoice,
}

impl WindowArgs {
    /// A preset goes over the last settings, and the other flags over the preset.
    pub fn over(&self, mut settings: Settings, has_file: bool) -> Result<Settings, WrongCall> {
        settings.seats.red = self.red.unwrap_or(settings.seats.red);
        settings.seats.blue = self.blue.unwrap_or(settings.seats.blue);
        let in_turns = self.turns || settings.in_turns;
        let preset = self.preset.filter(|_| !has_file);
        if let Some(Settings {
            shape,
            starting_cells,
            speed,
            limit,
            ..
        }) = preset.map(Preset::settings)
        {
            settings = Settings {
                shape,
                starting_cells,
                speed,
                limit,
                in_turns: false,
                ..settings
            };
        }
        let mut settings = settings.with_turns(in_turns);
        if self.turns {
            settings.limit = Some(Settings::USUAL_TURNS_LIMIT);
        }
        self.rules.over(settings, preset)
    }
}
