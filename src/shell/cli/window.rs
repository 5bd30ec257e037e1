//! No subcommand: from the flags and the preferences to the window.

use std::path::PathBuf;
use std::time::SystemTime;

use super::WrongCall;
use super::args::Cli;
use super::output::{flag_that_opens, refuse_to_replace};
use crate::life::Random;
use crate::platform::Cancel;
use crate::platform::native::{self, Disk, Wait};
use crate::platform::terminal::notice;
use crate::play::files::{Content, ImportError, ImportOptions, Imported, Obstacle, PatternPurpose, is_replay};
use crate::shell::desktop::{self, Folders, Home};
use crate::ui::{Launch, PreferencesFile};

const NO_RECORD_OF_SANDBOX: &str =
    "--record is for matches, and this opens the sandbox, which saves its own work: use simulate --record for a replay";

/// Gives what a window starts from before any flag but `--record`, with a seed from the clock.
pub fn home(record: Option<PathBuf>) -> Home {
    let (folders, platform) = (Folders::find(), native::platform());
    let (preferences, problem) = PreferencesFile::open(&platform, folders.as_ref().map(|folders| &*folders.config));
    problem.iter().for_each(notice);
    let data = folders.as_ref().map(|folders| &*folders.data);
    let seed = Random::new(SystemTime::UNIX_EPOCH.elapsed().map_or(0, |age| age.as_nanos() as u64)).bits();
    let mut launch = Launch::new(&platform, data, preferences.preferences().clone(), seed);
    launch.replays.chosen = record;
    launch.notices.extend(problem);
    Home {
        launch,
        preferences,
        drivers: super::drivers(),
    }
}

pub fn run(cli: &Cli) -> anyhow::Result<()> {
    let (flags, mut home) = (&cli.window, home(cli.record.clone()));
    if let (Some(record), Some(file)) = (&cli.record, cli.file.as_deref())
        && !is_replay(&Disk, record)
    {
        refuse_to_replace(record, [file])?;
    }
    flags.apply_to(&mut home.launch, cli.file.is_some())?;
    if let Some(path) = &cli.file {
        let options = ImportOptions {
            settings: home.launch.settings.clone(),
            choice: flags.field_choice(),
            purpose: if flags.wants_sandbox() {
                PatternPurpose::Sketch
            } else {
                PatternPurpose::Any
            },
            limits_sandbox: flags.rules.limit.is_some(),
        };
        let read = Imported::from_file(&Disk, path, options, &Cancel::default()).wait();
        home.launch.file = Some(read.map_err(with_hint)?);
    }
    if let Some(Imported { content, notices, .. }) = &mut home.launch.file {
        match content {
            Content::Match(source) => {
                source.speed = flags.rules.speed;
                if source.is_review && flags.rules.limit.is_some() {
                    notices.push("a replay keeps the clock that it was played with, so --limit is ignored".into());
                }
                if source.is_review && flags.rule.is_some() {
                    notices.push("a replay keeps the rule that it was played with, so --rule is ignored".into());
                }
            }
            Content::Sketch(_) if cli.record.is_some() => return Err(WrongCall(NO_RECORD_OF_SANDBOX.into()).into()),
            Content::Sketch(source) => source.speed = flags.rules.speed,
            _ => {}
        }
    }
    desktop::run(home)
}

fn with_hint(error: ImportError) -> anyhow::Error {
    match &error {
        ImportError::File(_, Obstacle::Pattern(cause)) => anyhow::anyhow!("{error}{}", flag_that_opens(cause)),
        _ => error.into(),
    }
}

#[cfg(test)]
mod tests {
    use clap::Parser;

    use super::*;
    use crate::game::{Preset, Settings, Speed};
    use crate::life::{Shape, Size};

    fn with_flags(saved: &Settings, flags: &str) -> Settings {
        let cli = Cli::parse_from(["life-for-two"].into_iter().chain(flags.split(' ')));
        cli.window.over(saved.clone(), cli.file.is_some()).unwrap()
    }

    #[test]
    fn the_limit_flag_wins_over_a_presets_clock_and_that_over_the_saved_one() {
        let mut saved = Preset::Classic.settings();
        saved.limit = Some(77);
        for (flags, limit) in [
            ("--speed 9", Some(77)),
            ("--preset classic", None),
            ("--preset huge", Some(3600)),
            ("--preset huge --speed 60", Some(7200)),
            ("--preset huge --limit 0", None),
            ("--limit 5 --preset large", Some(5)),
            ("--turns", Some(204)),
            ("--turns --preset huge --speed 3", Some(204)),
            ("--turns --limit 60", Some(60)),
            ("--turns --limit 0", None),
        ] {
            assert_eq!(with_flags(&saved, flags).limit, limit, "{flags}");
        }
    }

    #[test]
    fn the_last_preset_wins_and_other_flags_win_over_it() {
        let mut saved = Preset::Large.settings();
        saved.speed = Some(Speed::Unlimited);
        let (classic, large) = (Shape::torus(Size::new(48, 32)), Shape::torus(Size::square(512)));
        let plane = Shape::plane(Size::square(64));
        for (flags, shape, cells, speed) in [
            ("--preset huge --preset classic", classic, 20, Speed::PerSecond(6)),
            ("--size 64x64 --no-wrap --preset huge", plane, 61, Speed::PerSecond(30)),
            ("--cells 7", large, 7, Speed::Unlimited),
            ("--preset huge glider.rle", large, 5000, Speed::Unlimited),
        ] {
            let found = with_flags(&saved, flags);
            assert_eq!((found.shape, found.starting_cells), (shape, cells), "{flags}");
            assert_eq!(found.speed, Some(speed), "{flags}");
        }
    }
}
