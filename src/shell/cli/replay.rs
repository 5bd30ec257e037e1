//! `replay`: a recorded match, played again and checked.

use anyhow::Context;

use super::args::ReplayArgs;
use super::output::{cannot_read, cannot_write, generations_bar};
use crate::formats::replay;
use crate::platform::native::{Disk, Wait};
use crate::platform::terminal::notice;
use crate::play::Playback;
use crate::play::files::{open_input, save_animation};

pub fn run(args: &ReplayArgs) -> anyhow::Result<()> {
    let log = open_input(&Disk, &args.replay)
        .map_err(Into::into)
        .and_then(replay::read)
        .with_context(|| cannot_read(&args.replay))?;
    args.output.check_paths(&args.replay, false, args.gif.as_ref())?;
    let mut engine = super::drivers().start_engine(args.engine, log.settings().shape)?;

    let reached = log.reached();
    let has_begun = log.has_begun();
    let target = args.to.map_or(reached, |to| to.min(reached));
    if !has_begun {
        notice("the recording stops before play began");
    } else if args.to.is_some_and(|to| to > reached) {
        notice(format!("the recording stops at generation {reached}"));
    }
    let mut playback = Playback::new(log)?;
    let bar = generations_bar(target);
    let mut filmed = Ok(());
    if let Some(path) = &args.gif {
        let progress = |generation| {
            bar.set_position(generation);
            Ok(())
        };
        filmed = save_animation(&Disk, &mut playback, &mut engine, target, path, &progress)
            .wait()
            .with_context(|| cannot_write(path));
    }
    while !playback.is_at(target) {
        playback.work(&mut engine, target).wait()?;
        bar.set_position(playback.game().generation);
    }
    drop(bar);
    let ending = if has_begun { playback.game().ending() } else { None };
    args.output.report(playback.game(), ending, &mut engine).and(filmed)
}
