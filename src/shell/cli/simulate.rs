//! `simulate`: a match or a sandbox run, from a pattern file and scripted presses.

use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::WrongCall;
use super::args::{ScriptedPress, SimulateArgs};
use super::output::{cannot_read, cannot_write, flag_that_opens, generations_bar};
use crate::formats::pattern::{Pattern, Run, Surroundings};
use crate::game::{Act, Game, Input, MatchLog, PowerUps, Preset, Press, Refusal, Settings, Start};
use crate::platform::native::{Disk, Wait};
use crate::platform::terminal::notice;
use crate::play::files::{open_pattern, save_replay};
use crate::play::{Checksums, Declined, Event, LocalSession, Mode, PlayError, Request, Session, Setup};

pub fn run(args: &SimulateArgs) -> anyhow::Result<()> {
    let power_ups = args.field.power_ups()?.unwrap_or_default();
    let presses = resolve(&args.press, &power_ups)?;
    args.output.check_paths(&args.file, true, args.record.as_ref())?;
    let Run {
        field,
        rule: base_rule,
        is_sandbox,
        notices,
    } = open_pattern(&Disk, &args.file)
        .and_then(Pattern::read)
        .and_then(|pattern| {
            pattern.into_run(
                args.field.choice(args.rule),
                args.field.sandbox,
                Surroundings::SMALL_TORUS,
            )
        })
        .map_err(|error| anyhow!("{}: {error}{}", cannot_read(&args.file), flag_that_opens(&error)))?;
    notices.iter().for_each(notice);

    let shape = field.shape();
    let settings = Settings {
        shape,
        is_open_ended: is_sandbox,
        base_rule,
        power_ups,
        speed: None,
        ..Preset::Classic.settings()
    };
    let log = MatchLog::new(settings, Start::Field(Arc::new(field)));
    let checksums = if args.record.is_some() {
        Checksums::Taken
    } else {
        Checksums::Skipped
    };
    let mut session = LocalSession::new(Setup::of(
        log,
        Mode::Script {
            until: args.generations,
            checksums,
        },
    ));
    session
        .upkeep()
        .give_engine(super::drivers().start_engine(args.engine, shape)?);
    for press in presses {
        session.submit(Input::from(press).into());
    }
    let bar = generations_bar(args.generations);
    // A run that had to stop early still writes its outputs.
    let stopped = match session.run_to_the_end(|generation| bar.set_position(generation)).wait() {
        Err(PlayError::Stopped(stop)) => Err(stop),
        ran => Ok(ran?),
    };
    drop(bar);

    let game = session.upkeep().game().clone();
    for event in session.upkeep().take_events() {
        tell_of_refusal(&event, &game);
    }
    let recorded = args
        .record
        .iter()
        .try_for_each(|path| save_replay(&Disk, game.log(), path).with_context(|| cannot_write(path)));
    let engine = session
        .upkeep()
        .engine()
        .expect("a script stops at the loss of its engine");
    let written = args.output.report(&game, game.ending(), engine).and(recorded);
    match (stopped, written) {
        (Err(stop), Err(error)) => Err(error.context(stop)),
        (stopped, written) => written.and(Ok(stopped?)),
    }
}

fn tell_of_refusal(event: &Event, game: &Game) {
    let &Event::Answered(
        Request::Input(Input {
            player,
            generation,
            act: Act::Press(slot),
        }),
        Err(why),
    ) = event
    else {
        return;
    };
    let name = game.presses().describe(Press {
        generation,
        player,
        slot,
    });
    if why == Declined::Press(Refusal::NotRunning) {
        notice(format!(
            "the press {name} came too late: the run stopped at generation {}",
            game.generation
        ));
    } else {
        notice(format!("the press {name} was refused: {why}"));
    }
}

/// Gives the presses in order of generation. One generation's presses keep the order of the flags.
fn resolve(script: &[ScriptedPress], power_ups: &PowerUps) -> Result<Vec<Press>, WrongCall> {
    let look_up = |&ScriptedPress {
                       generation,
                       player,
                       ref power_up,
                   }: &ScriptedPress| {
        let slot = power_ups
            .find(power_up)
            .map_err(|cause| WrongCall(format!("--press: {cause}")))?;
        Ok(Press {
            generation,
            player,
            slot,
        })
    };
    let mut presses = script.iter().map(look_up).collect::<Result<Vec<_>, _>>()?;
    presses.sort_by_key(|press| press.generation);
    Ok(presses)
}
