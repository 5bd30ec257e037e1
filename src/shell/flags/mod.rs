//! The window's flags. The desktop takes them from its command line, and the page from its address.

#[cfg(any(test, target_family = "wasm"))]
mod query;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::EngineChoice;
use crate::formats::pattern::{FieldChoice, TypedRule, read_rule};
use crate::game::{PowerUp, PowerUps, Preset, Seat, Settings, Speed};
use crate::life::{Edges, Generation, Rule, Size};
use crate::platform::text::with_commas;
use crate::play::files::Imported;
use crate::ui::Launch;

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
    /// Has a window open as the flags ask. With no file to open, that may be on a blank sandbox.
    pub fn apply_to(&self, launch: &mut Launch, has_file: bool) -> Result<(), WrongCall> {
        launch.settings = self.over(launch.settings.clone(), has_file)?;
        if self.wants_sandbox() && !has_file {
            let (choice, power_ups) = (self.field_choice(), launch.settings.power_ups.clone());
            let pause_at = self.rules.limit.filter(|&limit| limit > 0);
            launch.file = Some(Imported::blank_sandbox(choice, power_ups, self.rules.speed, pause_at));
        }
        launch.remember_field = self.preset.is_none();
        launch.engine = self.engine;
        launch.seed = self.seed.unwrap_or(launch.seed);
        Ok(())
    }

    /// Gives the settings that the flags ask for. A preset goes over the last settings, and the other flags over the
    /// preset.
    pub fn over(&self, mut settings: Settings, has_file: bool) -> Result<Settings, WrongCall> {
        settings.seats.red = self.red.unwrap_or(settings.seats.red);
        settings.seats.blue = self.blue.unwrap_or(settings.seats.blue);
        let preset = self.preset.filter(|_| !has_file);
        if let Some(of_preset) = preset.map(Preset::settings) {
            settings = settings.keeping_usual_period(|settings| Settings {
                shape: of_preset.shape,
                starting_cells: of_preset.starting_cells,
                speed: of_preset.speed,
                limit: of_preset.limit,
                in_turns: false,
                ..settings
            });
        }
        if self.turns {
            settings = settings.with_turns(true);
            settings.limit = Some(Settings::USUAL_TURNS_LIMIT);
        }
        settings = self.rules.over(settings, preset)?;
        // The sandbox has a screen of its own, so the window's matches always have an end.
        settings.is_open_ended = false;
        Ok(settings)
    }

    pub fn field_choice(&self) -> FieldChoice {
        self.rules.field.choice(self.rule)
    }

    /// Whether the flags alone call for the sandbox, whatever a file holds.
    pub fn wants_sandbox(&self) -> bool {
        self.rules.field.sandbox || self.rule.is_some_and(|typed| typed.rule != Rule::LIFE)
    }
}

/// Flags that cannot work together or at all. The exit status is 2.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct WrongCall(pub String);

/// Gives the value of `--cells`, if the field has room for it.
pub fn checked_cells(cells: u64, size: Size) -> Result<u64, WrongCall> {
    Settings::check_starting_cells(cells, size)
        .map_err(|cause| WrongCall(format!("--cells {}: on a field of {size}, {cause}", with_commas(cells))))
}

// The settings that go over a preset.
#[derive(Debug, Default, Args)]
pub struct MatchArgs {
    #[command(flatten)]
    pub field: FieldArgs,
    /// Starting Cells for each player
    #[arg(long, value_name = "N")]
    pub cells: Option<u64>,
    /// The clock, in generations: when it runs out, more live cells win; 0 turns it off
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=Settings::MOST_GENERATIONS))]
    pub limit: Option<Generation>,
    /// Generations a second; 0 is as fast as possible
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).map(Speed::from_number))]
    pub speed: Option<Speed>,
    #[command(flatten)]
    pub reinforcements: ReinforcementArgs,
}

#[derive(Debug, Default, Args)]
pub struct ReinforcementArgs {
    /// Each player earns a quarter of their Starting Cells to drop, every N generations; 0 turns that off
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=Settings::MOST_GENERATIONS))]
    reinforcements: Option<Generation>,
}

impl ReinforcementArgs {
    /// Gives the period that the flag asks for, or `None` if it is 0 or left out.
    pub fn period(&self) -> Option<Generation> {
        self.reinforcements.filter(|&period| period > 0)
    }
}

#[derive(Debug, Default, Args)]
pub struct FieldArgs {
    /// The field's size, from 3x3 to 65536x65536
    #[arg(long, value_name = "WxH")]
    pub size: Option<Size>,
    /// Opposite edges meet
    #[arg(long, overrides_with = "no_wrap")]
    wrap: bool,
    /// Everything outside the field stays dead
    #[arg(long, overrides_with = "wrap")]
    no_wrap: bool,
    /// Runs two colours in the sandbox, with no end by extinction
    #[arg(long)]
    pub sandbox: bool,
    /// Given one to three times, replaces the standard power-ups
    #[arg(long, value_name = "NAME=B36/S23:DURATION:COOLDOWN")]
    power_up: Vec<PowerUp>,
}

impl FieldArgs {
    /// Gives the field that the flags ask for. They win over a suffix of `--rule`, such as `:T20,20`.
    pub fn choice(&self, rule: Option<TypedRule>) -> FieldChoice {
        let of_rule = rule.and_then(|rule| rule.shape);
        let edges = (self.wrap || self.no_wrap).then(|| Edges::wrapping(self.wrap));
        FieldChoice {
            size: self.size.or(of_rule.map(|shape| shape.size)),
            edges: edges.or(of_rule.map(|shape| shape.edges)),
            rule: rule.map(|rule| rule.rule),
            cells_only: false,
        }
    }

    pub fn power_ups(&self) -> Result<Option<PowerUps>, WrongCall> {
        let chosen = (!self.power_up.is_empty()).then(|| PowerUps::new(self.power_up.clone()));
        chosen
            .transpose()
            .map_err(|cause| WrongCall(format!("--power-up: {cause}")))
    }
}

impl MatchArgs {
    /// Applies the flags to some settings, which may have come from a preset.
    pub fn over(&self, mut settings: Settings, preset: Option<Preset>) -> Result<Settings, WrongCall> {
        settings.is_open_ended = self.field.sandbox;
        settings.power_ups = self.field.power_ups()?.unwrap_or(settings.power_ups);
        if let Some(speed) = self.speed {
            settings = settings.at_speed(speed);
        }
        if let Some(limit) = self.limit {
            settings.limit = Some(limit).filter(|&limit| limit > 0);
        }
        if self.reinforcements.reinforcements.is_some() {
            settings.reinforcements = self.reinforcements.period();
        }
        let choice = self.field.choice(None);
        settings.shape.edges = choice.edges.unwrap_or(settings.shape.edges);
        if let Some(size) = choice.size {
            let suits = preset.is_none() && settings.starting_cells <= size.area() / 4;
            if !suits {
                settings.starting_cells = preset.unwrap_or(Preset::Classic).starting_cells_on(size);
            }
            settings.shape.size = size;
        }
        if let Some(cells) = self.cells {
            settings.starting_cells = checked_cells(cells, settings.shape.size)?;
        }
        Ok(settings)
    }
}

pub fn seats(allowed: impl Iterator<Item = Seat>) -> impl TypedValueParser<Value = Seat> {
    PossibleValuesParser::new(allowed.map(Seat::id)).try_map(|id| id.parse::<Seat>())
}
