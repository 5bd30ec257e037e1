//! No subcommand: from the flags and the preferences to the window.

use std::path::PathBuf;
use std::time::SystemTime;

use super::WrongCall;
use super::command::Cli;
use super::output::{flag_that_opens, refuse_to_replace};
use crate::engine::EngineChoice;
use crate::game::Settings;
use crate::life::Random;
use crate::platform::Cancel;
use crate::platform::native::{self, Disk, Wait};
use crate::platform::terminal::notice;
use crate::play::files::{
    Content, ImportError, ImportOptions, Imported, Obstacle, PatternPurpose, ReplayStore, is_replay,
};
use crate::shell::desktop::{self, Folders, Home};
use crate::ui::{Launch, PreferencesFile};

const NO_RECORD_OF_SANDBOX: &str =
    "--record is for matches, and this opens the sandbox, which saves its own work: use simulate --record for a replay";

pub fn replays(chosen: Option<PathBuf>) -> ReplayStore {
    let data = Folders::find().map(|folders| folders.data);
    ReplayStore {
        chosen,
        ..ReplayStore::in_data_folder(&native::platform(), data.as_deref())
    }
}

pub fn seed(chosen: Option<u64>) -> u64 {
    chosen
        .unwrap_or_else(|| Random::new(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |age| age.as_nanos() as u64)).bits())
}

pub fn home(record: Option<PathBuf>, engine: EngineChoice, chosen_seed: Option<u64>) -> Home {
    let (folders, platform) = (Folders::find(), native::platform());
    let (preferences, problem) = PreferencesFile::open(&platform, folders.as_ref().map(|folders| &*folders.config));
    problem.iter().for_each(notice);
    let data = folders.as_ref().map(|folders| &*folders.data);
    let launch = Launch {
        replays: replays(record),
        engine,
        notices: problem.into_iter().collect(),
        ..Launch::new(&platform, data, preferences.preferences().clone(), seed(chosen_seed))
    };
    Home {
        launch,
        preferences,
        drivers: super::drivers(),
    }
}

pub fn run(cli: &Cli) -> anyhow::Result<()> {
    let Home {
        mut launch,
        preferences,
        drivers,
    } = home(cli.record.clone(), cli.window.engine, cli.window.seed);
    if let Some((record, file)) = cli
        .record
        .as_ref()
        .zip(cli.file.as_deref())
        .filter(|(record, _)| !is_replay(&Disk, record))
    {
        refuse_to_replace(record, [file])?;
    }
    let settings = with_flags(launch.settings, cli)?;
    let import_options = ImportOptions {
        settings: settings.clone(),
        choice: cli.window.field_choice(),
        purpose: if cli.window.wants_sandbox() {
            PatternPurpose::Sketch
        } else {
            PatternPurpose::Any
        },
        limits_sandbox: cli.window.rules.limit.is_some(),
    };
    let read = |path: &PathBuf| Imported::from_file(&Disk, path, import_options, &Cancel::default()).wait();
    let file = cli.file.as_ref().map(read).transpose().map_err(with_hint)?;
    launch.file = file.or_else(|| cli.window.blank_sandbox(&settings));
    if let Some(Imported {
        content: Content::Match(source),
        notices,
        ..
    }) = &mut launch.file
    {
        source.speed = cli.window.rules.speed;
        if source.is_review && cli.window.rules.limit.is_some() {
            notices.push("a replay keeps the clock that it was played with, so --limit is ignored".into());
        }
        if source.is_review && cli.window.rule.is_some() {
            notices.push("a replay keeps the rule that it was played with, so --rule is ignored".into());
        }
    }
    if let Some(Imported {
        content: Content::Sketch(source),
        ..
    }) = &mut launch.file
    {
        if cli.record.is_some() {
            return Err(WrongCall(NO_RECORD_OF_SANDBOX.into()).into());
        }
        source.speed = cli.window.rules.speed;
    }
    launch.settings = settings;
    launch.remember_field = cli.window.preset.is_none();
    desktop::run(Home {
        launch,
        preferences,
        drivers,
    })
}

fn with_hint(error: ImportError) -> anyhow::Error {
    match &error {
        ImportError::File(_, Obstacle::Pattern(cause)) => anyhow::anyhow!("{error}{}", flag_that_opens(cause)),
        _ => error.into(),
    }
}

fn with_flags(settings: Settings, cli: &Cli) -> Result<Settings, WrongCall> {
    cli.window.over(settings, cli.file.is_some())
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::game::{Preset, Speed};
    use crate::life::{Shape, Size};

    fn field(flags: &str) -> (Shape, u64, Speed) {
        let cli = Cli::parse_from(["life-for-two"].into_iter().chain(flags.split(' ')));
        let settings = with_flags(
            Settings {
                speed: Some(Speed::Unlimited),
                ..Preset::Large.settings()
            },
            &cli,
        )
        .unwrap();
        (settings.shape, settings.starting_cells, settings.speed.unwrap())
    }

    #[test]
    fn the_limit_flag_wins_over_a_presets_clock_and_that_over_the_saved_one() {
        let limit = |flags: &str| {
            let cli = Cli::parse_from(["life-for-two"].into_iter().chain(flags.split(' ')));
            with_flags(
                Settings {
                    limit: Some(77),
                    ..Preset::Classic.settings()
                },
                &cli,
            )
            .unwrap()
            .limit
        };
        let flags = [
            "--speed 9",
            "--preset classic",
            "--preset huge",
            "--preset huge --speed 60",
            "--preset huge --limit 0",
        ];
        assert_eq!(flags.map(limit), [Some(77), None, Some(3600), Some(7200), None]);
        assert_eq!(limit("--limit 5 --preset large"), Some(5));
        let in_turns = [
            "--turns",
            "--turns --preset huge --speed 3",
            "--turns --limit 60",
            "--turns --limit 0",
        ];
        assert_eq!(in_turns.map(limit), [Some(180), Some(180), Some(60), None]);
    }

    #[test]
    fn the_last_preset_wins_and_other_flags_win_over_it() {
        assert_eq!(
            field("--preset huge --preset classic"),
            (Shape::torus(Size::new(48, 32)), 20, Speed::PerSecond(6))
        );
        assert_eq!(
            field("--size 64x64 --no-wrap --preset huge"),
            (Shape::plane(Size::square(64)), 61, Speed::PerSecond(30))
        );
        assert_eq!(
            field("--cells 7"),
            (Shape::torus(Size::square(512)), 7, Speed::Unlimited)
        );
        assert_eq!(
            field("--preset huge glider.rle"),
            (Shape::torus(Size::square(512)), 5000, Speed::Unlimited)
        );
    }
}
