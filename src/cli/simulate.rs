//! `simulate`: a match from a pattern file and scripted presses.

use std::sync::Arc;

use anyhow::Context;

use super::WrongCall;
use super::args::{ScriptedPress, SimulateArgs};
use super::output::{cannot_read, cannot_write, generations_bar};
use crate::formats::pattern::Pattern;
use crate::game::{Act, Game, Input, MatchLog, PowerUps, Preset, Press, Refusal, Settings, Start};
use crate::life::Rule;
use crate::platform::native::{Disk, Wait};
use crate::play::files::{open_pattern, save_replay};
use crate::play::{Checksums, Declined, Event, LocalSession, Mode, Request, Session, Setup};
use crate::terminal::notice;

pub fn run(args: &SimulateArgs) -> anyhow::Result<()> {
    let power_ups = args.field.power_ups()?.unwrap_or_default();
    let presses = resolve(&args.press, &power_ups)?;
    args.output.check_paths(&args.file, true, args.record.as_ref())?;
    let pattern = open_pattern(&Disk, &args.file)
        .and_then(Pattern::read)
        .with_context(|| cannot_read(&args.file))?;
    let base_rule = args.rule.unwrap_or(Rule::LIFE);
    pattern.notices_under(base_rule).iter().for_each(notice);
    let field = pattern
        .into_field(args.field.choice())
        .with_context(|| cannot_read(&args.file))?;

    let shape = field.shape();
    let settings = Settings {
        shape,
        sandbox: args.field.sandbox,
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
    session
        .run_to_the_end(|generation| bar.set_position(generation))
        .wait()?;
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
    args.output.report(&game, game.ending(), engine).and(recorded)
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
