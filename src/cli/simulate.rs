//! `simulate`: a match from a pattern file and scripted presses.

use anyhow::Context;

use super::WrongCall;
use super::args::{ScriptedPress, SimulateArgs};
use super::output::{cannot_read, cannot_write, generations_bar, notice};
use crate::engine::start_engine;
use crate::formats::pattern::Pattern;
use crate::formats::replay::{Replay, Start};
use crate::game::{PowerUps, Preset, Press, Settings};
use crate::play::{Journal, Match};

pub fn run(args: &SimulateArgs) -> anyhow::Result<()> {
    let power_ups = args.field.power_ups()?.unwrap_or_default();
    let script = resolve(&args.press, &power_ups)?;
    args.output.check_paths(args.record.as_ref())?;
    let pattern = Pattern::open(&args.file).with_context(|| cannot_read(&args.file))?;
    pattern.notices().iter().for_each(notice);
    let grid = pattern.into_field(args.field.choice()).with_context(|| cannot_read(&args.file))?;

    let settings =
        Settings { shape: grid.shape(), sandbox: args.field.sandbox, power_ups, ..Preset::Classic.settings() };
    // Only a recording needs the start, which is large for a large field.
    let start = if args.record.is_some() { Start::from_field(&grid) } else { Start::Placed(Vec::new()) };
    let mut engine = start_engine(args.engine, &grid)?;
    drop(grid);

    // The whole script goes in at once, so that the engine can fuse generations across presses.
    let mut replay = Replay::new(settings, start);
    let answers: Vec<_> = script.into_iter().map(|press| (press, replay.game.presses.add(press))).collect();
    let mut running = Match::new(Journal::new(replay, None), 0, args.record.is_some());
    running.begin(&mut *engine)?;
    let bar = generations_bar(args.generations);
    while running.game().generation < args.generations && running.game().ending().is_none() {
        running.advance(&mut *engine, args.generations)?;
        bar.set_position(running.game().generation);
    }
    drop(bar);
    running.seal(&mut *engine)?;

    let game = &mut running.journal.replay.game;
    game.presses.forget_from(game.generation);
    for (press, answer) in answers {
        let name = game.presses.describe(press);
        match answer {
            _ if press.generation >= game.generation => {
                notice(format!("the press {name} came too late: the run stopped at generation {}", game.generation))
            }
            Err(refusal) => notice(format!("the press {name} was refused: {refusal}")),
            Ok(()) => {}
        }
    }
    let recorded =
        args.record.iter().try_for_each(|path| running.journal.save(path).with_context(|| cannot_write(path)));
    args.output.report(running.game(), running.game().ending(), &mut *engine).and(recorded)
}

/// In order of generation. One generation's presses keep the order of the flags.
fn resolve(script: &[ScriptedPress], power_ups: &PowerUps) -> Result<Vec<Press>, WrongCall> {
    let look_up = |&ScriptedPress { generation, player, ref power_up }: &ScriptedPress| {
        let slot = power_ups.find(power_up).map_err(|cause| WrongCall(format!("--press: {cause}")))?;
        Ok(Press { generation, player, slot })
    };
    let mut presses = script.iter().map(look_up).collect::<Result<Vec<_>, _>>()?;
    presses.sort_by_key(|press| press.generation);
    Ok(presses)
}
