//! `simulate`: a match or a sandbox run, from a pattern file and scripted presses and drops.

use std::sync::Arc;

use anyhow::{Context, anyhow};

use super::WrongCall;
use super::args::{ScriptedPress, SimulateArgs};
use super::output::{cannot_read, cannot_write, flag_that_opens, generations_bar};
use crate::engine::Engine;
use crate::formats::pattern::{Pattern, UsualField};
use crate::game::{Deed, Game, MatchLog, PowerUps, Preset, Press, Refusal, Settings, Start};
use crate::life::Cell;
use crate::platform::native::{Disk, Wait};
use crate::platform::terminal::notice;
use crate::play::files::{open_pattern, save_replay};
use crate::play::{PlayError, Referee};

pub fn run(args: &SimulateArgs) -> anyhow::Result<()> {
    let power_ups = args.field.power_ups()?.unwrap_or_default();
    let deeds = Deed::merged(&resolve(&args.press, &power_ups)?, &args.drop);
    args.output.check_paths(&args.file, true, args.record.as_ref())?;
    let choice = args.field.choice(args.rule);
    let run = open_pattern(&Disk, &args.file)
        .and_then(Pattern::read)
        .and_then(|pattern| pattern.into_run(choice, args.field.sandbox, UsualField::SMALL_TORUS))
        .map_err(|error| anyhow!("{}: {error}{}", cannot_read(&args.file), flag_that_opens(&error)))?;
    run.notices.iter().for_each(notice);

    let shape = run.field.shape();
    let period = args
        .reinforcements
        .period()
        .map(|period| Settings::check_period(period, shape));
    let settings = Settings {
        shape,
        reinforcements: period
            .transpose()
            .map_err(|cause| WrongCall(format!("--reinforcements: {cause}")))?,
        is_open_ended: run.is_sandbox,
        base_rule: run.rule,
        power_ups,
        speed: None,
        has_closing_stretch: false,
        ..Preset::Classic.settings()
    };
    let field = Arc::new(run.field);
    let mut engine = super::drivers().start_engine(args.engine, shape)?;
    engine.load_sparse(&field).wait()?;
    let mut referee = Referee::on(&engine, Game::new(MatchLog::new(settings, Start::Field(field))));
    // A checksum reads the whole field, so a run that nobody will keep does without.
    let note_position = |referee: &mut Referee, engine: &mut Engine| {
        if args.record.is_some() {
            return referee.seal(engine).wait();
        }
        referee.note_position(None);
        Ok(())
    };
    note_position(&mut referee, &mut engine)?;
    let (in_time, too_late) = deeds.split_at(deeds.partition_point(|deed| deed.generation() < args.generations));
    in_time.iter().for_each(|deed| referee.enter_for_ruling(deed.clone()));
    let bar = generations_bar(args.generations);
    let progress = |generation| bar.set_position(generation);
    // A run that had to stop early still writes its outputs.
    let stopped = match referee.run_to(&mut engine, args.generations, progress).wait() {
        Err(PlayError::Stopped(stop)) => Err(stop),
        ran => Ok(ran?),
    };
    note_position(&mut referee, &mut engine)?;
    drop(bar);

    let mut rulings = referee.take_rulings();
    if stopped.is_ok() {
        rulings.extend(too_late.iter().map(|deed| (deed.clone(), Err(Refusal::NotRunning))));
    }
    let game = referee.game();
    for (deed, ruling) in rulings {
        let (name, last) = (name_of(&deed, game), game.generation);
        match ruling {
            Ok(_) => {}
            Err(Refusal::NotRunning) => notice(format!("{name} came too late: the run stopped at generation {last}")),
            Err(why) => notice(format!("{name} was refused: {why}")),
        }
    }
    let recorded = args
        .record
        .iter()
        .try_for_each(|path| save_replay(&Disk, game.log(), path).with_context(|| cannot_write(path)));
    let written = args.output.report(game, game.ending(), &mut engine).and(recorded);
    match (stopped, written) {
        (Err(stop), Err(error)) => Err(error.context(stop)),
        (stopped, written) => written.and(Ok(stopped?)),
    }
}

/// Names a press or a drop as its flag spells it.
fn name_of(deed: &Deed, game: &Game) -> String {
    match deed {
        Deed::Press(press) => format!("the press {}", game.presses().describe(*press)),
        Deed::Drop(drop) => {
            let Cell { x, y } = drop.action().centre().unwrap_or_default();
            format!("the drop {}:{}:{x}:{y}", drop.generation, drop.player.id())
        }
    }
}

/// Looks up the power-up of each press.
fn resolve(script: &[ScriptedPress], power_ups: &PowerUps) -> Result<Vec<Press>, WrongCall> {
    let look_up = |scripted: &ScriptedPress| {
        let slot = power_ups.find(&scripted.power_up);
        let slot = slot.map_err(|cause| WrongCall(format!("--press: {cause}")))?;
        Ok(Press::new(scripted.generation, scripted.player, slot))
    };
    script.iter().map(look_up).collect()
}
