//! `tournament`: many seeded matches, on all cores.

use std::sync::Mutex;

use anyhow::Context;
use rayon::prelude::*;

use super::args::TournamentArgs;
use super::checked_cells;
use super::output::{cannot_write, print, progress_bar};
use crate::formats::replay::EXTENSION;
use crate::game::{Outcome, Preset, Settings};
use crate::life::{Generation, PerPlayer, Player, Shape, Size};
use crate::platform::native::{Disk, Wait};
use crate::platform::sync::lock;
use crate::play::files::save_replay;
use crate::play::{Starts, Tournament};

/// The largest field whose matches are played side by side. On a larger one, one match keeps all cores busy, and only
/// one is in memory.
const LARGEST_SIDE_BY_SIDE: Size = Size::square(2048);

const USUAL_LIMIT: Generation = 500;

/// A player's share of the cells if they have all. Shares are whole numbers, so that the order of a sum does not matter.
const WHOLE_SHARE: u64 = 1_000_000_000;

pub fn run(args: &TournamentArgs) -> anyhow::Result<()> {
    let (red, blue, games, seed, size) = (args.red, args.blue, args.games, args.seed, args.size);
    let usual = Settings {
        limit: Some(USUAL_LIMIT),
        ..Preset::Classic.settings()
    }
    .with_turns(args.turns);
    let settings = Settings {
        shape: Shape::torus(size),
        starting_cells: checked_cells(args.cells.unwrap_or(Preset::Classic.starting_cells_on(size)), size)?,
        limit: args.limit.or(usual.limit),
        reinforcements: args.reinforcements.period(),
        seats: PerPlayer { red, blue },
        ..usual
    };
    let tournament = Tournament {
        settings,
        seed,
        starts: Starts::AsInTheGame,
    };
    if let Some(folder) = &args.record_dir {
        std::fs::create_dir_all(folder).with_context(|| cannot_write(folder))?;
    }
    let bar = progress_bar(games, "[{bar:30}] match {human_pos} of {human_len}, {eta} left");
    let totals = Mutex::new((PerPlayer::<u64>::default(), 0));
    let play = |number: u64| {
        let game = tournament.play_between_computers(number).wait()?;
        if let Some(folder) = &args.record_dir {
            let path = folder.join(format!("{}-{}-seed{seed}-{number:04}.{EXTENSION}", red.id(), blue.id()));
            save_replay(&Disk, game.log(), &path).with_context(|| cannot_write(&path))?;
        }
        bar.inc(1);
        let cells = game.population;
        let (wins, red_shares) = &mut *lock(&totals);
        if let Outcome::Win(winner) = Outcome::by_count(cells) {
            wins[winner] += 1;
        }
        *red_shares += (WHOLE_SHARE * cells.red)
            .checked_div(cells.total())
            .unwrap_or(WHOLE_SHARE / 2);
        anyhow::Ok(())
    };
    if size.area() <= LARGEST_SIDE_BY_SIDE.area() {
        (1..=games).into_par_iter().try_for_each(play)?;
    } else {
        (1..=games).try_for_each(play)?;
    }
    drop(bar);
    let (wins, red_shares) = *lock(&totals);
    let red_share = (red_shares / games) as f64 / WHOLE_SHARE as f64;
    let draws = games - wins.total();
    if args.json {
        return print(serde_json::json!({
            "red": red.id(), "blue": blue.id(), "seed": seed,
            "games": games, "red_wins": wins.red, "blue_wins": wins.blue, "draws": draws,
            "red_share": red_share,
        }));
    }
    let line =
        |label: String, count: u64| format!("{label:<20}{count:>6}  {:5.1} %", 100.0 * count as f64 / games as f64);
    let [red, blue] = [(Player::Red, red), (Player::Blue, blue)]
        .map(|(player, seat)| line(format!("{player} ({}) wins", seat.id()), wins[player]));
    let share = format!("{:<28}{:5.1} %", "RED's mean share of cells", 100.0 * red_share);
    print(format_args!(
        "{games} matches, seed {seed}\n{red}\n{blue}\n{}\n{share}",
        line("Draws".into(), draws)
    ))
}
