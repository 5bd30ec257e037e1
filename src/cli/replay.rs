//! `replay`: a recorded match, played again and checked.

use anyhow::Context;

use super::args::ReplayArgs;
use super::output::{cannot_read, generations_bar, notice};
use crate::engine::start_engine;
use crate::formats::replay::Replay;
use crate::play::playback::{arrive, follow_towards};

pub fn run(args: &ReplayArgs) -> anyhow::Result<()> {
    let mut replay = Replay::open(&args.replay).with_context(|| cannot_read(&args.replay))?;
    args.output.check_paths(Some(&args.replay))?;
    let start = replay.start.field(&replay.game.settings).with_context(|| cannot_read(&args.replay))?;
    let mut engine = start_engine(args.engine, &start)?;
    drop(start);

    let reached = replay.reached();
    let target = args.to.map_or(reached, |to| to.min(reached));
    if !replay.has_begun() {
        notice("the recording stops before play began");
    } else if args.to.is_some_and(|to| to > reached) {
        notice(format!("the recording stops at generation {reached}"));
    }
    arrive(&mut replay, &mut *engine, 0)?;
    let bar = generations_bar(target);
    while replay.game.generation < target {
        follow_towards(&mut replay, &mut *engine, target)?;
        bar.set_position(replay.game.generation);
    }
    drop(bar);
    args.output.report(&replay.game, replay.game.ending().filter(|_| replay.has_begun()), &mut *engine)
}
