//! A bot of your own against the ladder's ten levels: `cargo run --release --example bot`.

use life_for_two::{Bot, Computer, Error, Tournament, Turn};

/// The number of generations that the bot looks ahead.
const SIGHT: u16 = 16;

/// Fires whichever power-up would widen its lead the most, if any would.
struct Forecaster;

fn lead_after(turn: &mut Turn<'_>, power_up: Option<&str>) -> Result<i64, Error> {
    let (me, cells) = (turn.player(), turn.forecast(power_up, SIGHT)?);
    Ok(cells.of(me) as i64 - cells.of(me.rival()) as i64)
}

impl Bot for Forecaster {
    fn take_turn(&mut self, turn: &mut Turn<'_>) -> Result<(), Error> {
        let mut best_lead = lead_after(turn, None)?;
        let mut best_choice = None;
        for name in ["Amoeba", "Gnarl", "Explode"] {
            if !turn.is_ready(name) {
                continue;
            }
            let lead = lead_after(turn, Some(name))?;
            if lead > best_lead {
                best_lead = lead;
                best_choice = Some(name);
            }
        }
        best_choice.map_or(Ok(()), |name| turn.fire(name))
    }
}

fn main() -> Result<(), Error> {
    let mut tournament = Tournament::default();
    tournament.matches = 10;
    for mut level in Computer::levels() {
        let standings = tournament.run(&mut Forecaster, &mut level)?;
        let (won, lost) = (standings.red_wins, standings.blue_wins);
        println!("{level:<8}  won {won:>2}, lost {lost:>2}, drew {}", standings.draws);
    }
    Ok(())
}
