//! `tournament`: many seeded matches, on all cores.

use anyhow::Context;
use rayon::prelude::*;

use super::args::TournamentArgs;
use super::output::{cannot_write, print, progress_bar};
use crate::formats::replay::EXTENSION;
use crate::game::Outcome;
use crate::life::{PerPlayer, Player};
use crate::play::files::save_replay;
use crate::play::tournament::play_match;

pub fn run(args: &TournamentArgs) -> anyhow::Result<()> {
    let TournamentArgs { red, blue, games, seed, .. } = *args;
    if let Some(folder) = &args.record_dir {
        std::fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    }
    let bar = progress_bar(games, "[{bar:30}] match {human_pos} of {human_len}, {eta} left");
    let play = |number: u64| -> anyhow::Result<PerPlayer<u64>> {
        let game = play_match(PerPlayer { red, blue }, seed, number)?;
        if let Some(folder) = &args.record_dir {
            let path = folder.join(format!("{}-{}-seed{seed}-{number:04}.{EXTENSION}", red.id(), blue.id()));
            save_replay(game.log(), &path).with_context(|| cannot_write(&path))?;
        }
        bar.inc(1);
        Ok(PerPlayer::from_fn(|player| u64::from(Outcome::by_count(game.population) == Outcome::Win(player))))
    };
    let wins = (1..=games).into_par_iter().map(play).try_reduce(PerPlayer::default, |one, other| Ok(one + other))?;
    drop(bar);

    let draws = games - wins.total();
    if args.json {
        return print(serde_json::json!({
            "red": red.id(), "blue": blue.id(), "seed": seed,
            "games": games, "red_wins": wins.red, "blue_wins": wins.blue, "draws": draws,
        }));
    }
    let line =
        |label: String, count: u64| format!("{label:<20}{count:>6}  {:5.1} %", 100.0 * count as f64 / games as f64);
    let [red, blue] = [(Player::Red, red), (Player::Blue, blue)]
        .map(|(player, seat)| line(format!("{player} ({}) wins", seat.id()), wins[player]));
    print(format_args!("{games} matches, seed {seed}\n{red}\n{blue}\n{}", line("Draws".into(), draws)))
}
