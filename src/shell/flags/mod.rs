//! The window's flags. The desktop takes them from its command line, and the page from its address.

mod choices;
#[cfg(any(test, target_family = "wasm"))]
mod query;
mod rules;

use clap::Args;

pub use choices::seats;
pub use rules::{FieldArgs, MatchArgs, WrongCall, checked_cells};

use crate::engine::EngineChoice;
use crate::formats::pattern::{FieldChoice, TypedRule, read_rule};
use crate::game::{Preset, Seat, Settings};
use crate::life::Rule;
use crate::play::files::Imported;

#[derive(Debug, Default, Args)]
pub struct WindowArgs {
    /// Fills in the settings screen
    #[arg(long, global = true, value_enum, ignore_case = true)]
    pub preset: Option<Preset>,
    #[command(flatten)]
    pub rules: MatchArgs,
    /// The base rule, in place of the file's; any other than B3/S23 opens the sandbox
    #[arg(long, value_name = "B36/S23", value_parser = read_rule)]
    pub rule: Option<TypedRule>,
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
    /// Gives the settings that the flags ask for. A preset goes over the last settings, and the other flags over the
    /// preset.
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
        // The sandbox has a screen of its own, so the window's matches always have an end.
        Ok(Settings {
            is_open_ended: false,
            ..self.rules.over(settings, preset)?
        })
    }

    pub fn field_choice(&self) -> FieldChoice {
        self.rules.field.choice(self.rule)
    }

    /// Whether the flags alone call for the sandbox, whatever a file holds.
    pub fn wants_sandbox(&self) -> bool {
        self.rules.field.sandbox || self.rule.is_some_and(|typed| typed.rule != Rule::LIFE)
    }

    /// Gives the sandbox that the flags open where there is no file, if they call for one.
    pub fn blank_sandbox(&self, settings: &Settings) -> Option<Imported> {
        self.wants_sandbox().then(|| {
            let pause_at = self.rules.limit.filter(|&limit| limit > 0);
            Imported::blank_sandbox(
                self.field_choice(),
                settings.power_ups.clone(),
                self.rules.speed,
                pause_at,
            )
        })
    }
}
