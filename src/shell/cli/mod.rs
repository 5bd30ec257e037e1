//! Flags and commands.

mod args;
mod benchmark;
mod diagnose;
mod link;
mod output;
mod puzzle;
mod replay;
mod simulate;
mod tournament;
mod unattended;
mod window;

use std::ffi::OsString;
use std::process::ExitCode;
use std::sync::atomic::{AtomicBool, Ordering};

use args::{Cli, Command};
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches};

use crate::platform::terminal::{notice, tell};
use crate::shell::desktop::Folders;
use crate::shell::drivers::{Drivers, probe};
use crate::shell::flags::{WrongCall, checked_cells};
use crate::ui::report::PanicReport;

/// A match over the network has ended with no result that both players have confirmed. The exit status is 3.
#[derive(Debug, thiserror::Error)]
#[error("this match is unconfirmed, so it has no winner")]
struct Unconfirmed;

fn drivers() -> Drivers {
    Drivers::new(Folders::find().map(|folders| folders.data).as_deref())
}

pub fn run(arguments: impl IntoIterator<Item = OsString>) -> ExitCode {
    if let Some(task) = probe::own_task() {
        crate::shell::drivers::serve_probe(task, crate::shell::desktop::probe_with_window);
        return ExitCode::SUCCESS;
    }
    let arguments: Vec<OsString> = arguments.into_iter().collect();
    let mut command = Cli::command();
    let parsed = command
        .try_get_matches_from_mut(&arguments)
        .and_then(|matches| Ok((Cli::from_arg_matches(&matches)?, matches)));
    let (cli, matches) = match parsed {
        Ok(parsed) => parsed,
        Err(error) => {
            // It may quote an argument, which can hold anything.
            if arguments
                .iter()
                .any(|word| word.to_string_lossy().contains(char::is_control))
            {
                error.to_string().lines().for_each(tell);
            } else {
                drop(error.print());
            }
            return ExitCode::from(error.exit_code() as u8);
        }
    };
    set_up_reporting();
    if let Some(folders) = Folders::find() {
        crate::engine::gpu::keep_findings_in(&folders.data);
    }
    // Only --preset may stand before a subcommand, because run.bat always puts it there.
    let was_given = |argument: &&clap::Arg| {
        argument.get_id() != "preset"
            && matches.try_contains_id(argument.get_id().as_str()).is_ok()
            && matches.value_source(argument.get_id().as_str()) == Some(ValueSource::CommandLine)
    };
    let result = match matches.subcommand_name().zip(command.get_arguments().find(was_given)) {
        Some((subcommand, misplaced)) => Err(WrongCall(format!("{misplaced} cannot stand before {subcommand}")).into()),
        None => {
            let is_preset_meant = matches
                .subcommand_name()
                .is_some_and(|name| has_preset_after(name, &arguments));
            dispatch(cli, is_preset_meant)
        }
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    if error.is::<Unconfirmed>() {
        notice(error);
        return ExitCode::from(3);
    }
    tell(format_args!("error: {error:#}"));
    ExitCode::from(if error.is::<WrongCall>() { 2 } else { 1 })
}

fn has_preset_after(command: &str, arguments: &[OsString]) -> bool {
    let words = arguments.iter().filter_map(|argument| argument.to_str());
    words
        .skip_while(|&word| word != command)
        .any(|word| word == "--preset" || word.starts_with("--preset="))
}

fn dispatch(cli: Cli, is_preset_meant: bool) -> anyhow::Result<()> {
    if is_preset_meant && !matches!(cli.command, Some(Command::Host(_))) {
        notice("--preset fills in the window's settings, and is ignored here");
    }
    match cli.command {
        Some(Command::Host(args)) => link::host(&args, if is_preset_meant { cli.window.preset } else { None }),
        Some(Command::Join(args)) => link::join(&args),
        Some(Command::Simulate(args)) => simulate::run(&args),
        Some(Command::Replay(args)) => replay::run(&args),
        Some(Command::Tournament(args)) => tournament::run(&args),
        Some(Command::Puzzle(args)) => puzzle::run(&args),
        Some(Command::Diagnose { json }) => diagnose::run(json),
        Some(Command::GollyRule { rule }) => output::print(crate::formats::golly_rule(rule.rule).trim_end()),
        None if cli.bench.benchmark => benchmark::run(&cli),
        None => window::run(&cli).inspect_err(crate::shell::desktop::show_error_if_unseen),
    }
}

fn set_up_reporting() {
    // Drivers log much that is harmless. RUST_LOG=info shows it, and what was chosen and tuned.
    drop(env_logger::Builder::from_env(env_logger::Env::default().default_filter_or("off")).try_init());
    let print_panic = std::panic::take_hook();
    let report = Folders::find().map(|folders| PanicReport::in_folder(&folders.data));
    let has_panicked = AtomicBool::new(false);
    std::panic::set_hook(Box::new(move |panic| {
        if crate::engine::device::is_guarded_panic() {
            return;
        }
        print_panic(panic);
        // Later panics are most likely results of the first.
        if !has_panicked.swap(true, Ordering::Relaxed)
            && let Some(report) = &report
            && report.write(&crate::platform::native::platform(), panic).is_ok()
        {
            notice(format!("a report of this fault is in {}", report.path.display()));
        }
    }));
}
