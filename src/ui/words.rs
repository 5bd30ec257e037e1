//! How the screens put times, counts, verdicts and gestures.

use super::surroundings::Surroundings;
use super::theme;
use crate::game::{Choice, Name, Outcome, Press, Settings};
use crate::life::Player;
use crate::opponent::{Advice, FieldSample, Verdict};
use crate::platform::text::with_commas;
use crate::play::{TurningPoint, View};

/// Gives the words for what the player last used.
pub fn for_mouse_or_finger<T>(ctx: &egui::Context, mouse: T, finger: T) -> T {
    if Surroundings::of(ctx).is_touch { finger } else { mouse }
}

/// Gives "Click" or "Tap", to start a sentence with.
pub fn click(ctx: &egui::Context) -> &'static str {
    for_mouse_or_finger(ctx, "Click", "Tap")
}

/// Gives a count in at most five characters.
pub fn brief(count: u64) -> String {
    match count {
        ..10_000 => with_commas(count),
        10_000..999_500 => format!("{:.0}k", count as f64 / 1e3),
        999_500..9_950_000 => format!("{:.1}M", count as f64 / 1e6),
        _ => format!("{:.0}M", count as f64 / 1e6),
    }
}

pub fn signed(gain: i64) -> String {
    format!("{}{}", if gain < 0 { '−' } else { '+' }, brief(gain.unsigned_abs()))
}

/// Says what a press did, for its bar.
pub fn effect(advice: Advice) -> String {
    match advice.gain {
        _ if advice.wipes_out => "fatal".into(),
        0 => "changed nothing".into(),
        gain => format!(
            "{} {}",
            if gain > 0 { "gained" } else { "cost" },
            brief(gain.unsigned_abs())
        ),
    }
}

/// Says what a press does to its player's lead, set against not firing.
pub fn against_not_firing(ctx: &egui::Context, advice: Advice) -> String {
    let (amount, is_gain) = (brief(advice.gain.unsigned_abs()), advice.gain > 0);
    match advice.gain {
        _ if advice.wipes_out => "fatal".into(),
        0 => "no better than a pass".into(),
        _ if theme::is_narrow(ctx) => format!("lead {}{amount}", if is_gain { "+" } else { "−" }),
        _ => format!(
            "lead {amount} {} than after a pass",
            if is_gain { "better" } else { "worse" }
        ),
    }
}

pub fn choice(ctx: &egui::Context, settings: &Settings, choice: Choice) -> String {
    choice
        .slot()
        .map_or("Pass".into(), |slot| theme::name_of(ctx, &settings.power_ups[slot]))
}

/// Gives a player's name in a match over the network, if they have one that the font can show.
pub fn name(ctx: &egui::Context, name: Option<&Name>) -> Option<String> {
    name.map(Name::to_string).filter(|name| theme::can_show(ctx, name))
}

/// Gives what a sentence calls a player.
pub fn player(ctx: &egui::Context, view: &View, player: Player) -> String {
    given_name(ctx, view, player).unwrap_or_else(|| player.to_string())
}

/// Says who was ahead, which is all that can be said of a match that has no result.
pub fn who_was_ahead(ctx: &egui::Context, view: &View, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(leader) => format!("{} was ahead", player(ctx, view, leader)),
        Outcome::Draw => "Nobody was ahead".into(),
    }
}

pub fn given_name(ctx: &egui::Context, view: &View, player: Player) -> Option<String> {
    name(ctx, view.name(player))
}

/// Gives a number of cells in words. The figures of a large field are estimates, and are rounded.
pub fn cells(settings: &Settings, count: u64) -> String {
    match count {
        1 => "1 cell".into(),
        _ if FieldSample::holds_whole(settings.shape) => format!("{} cells", with_commas(count)),
        _ => {
            let unit = 10u64.pow(count.max(10).ilog10() - 1);
            format!("about {} cells", with_commas((count + unit / 2) / unit * unit))
        }
    }
}

/// Names a press, as in "RED's Amoeba at 0:41".
pub fn press(ctx: &egui::Context, settings: &Settings, press: Press) -> String {
    let name = theme::name_of(ctx, &settings.power_ups[press.slot]);
    format!("{}'s {name} at {}", press.player, settings.moment(press.generation))
}

pub fn turning_point(ctx: &egui::Context, settings: &Settings, point: TurningPoint) -> String {
    let (Verdict { press: pressed, advice }, turned_the_lead) = match point {
        TurningPoint::Press {
            verdict,
            turned_the_lead,
        } => (verdict, turned_the_lead),
        TurningPoint::Land { player, since } => {
            return format!("{player} held more of the land from {} on.", settings.moment(since));
        }
        TurningPoint::Lead { player, since } => {
            return format!(
                "No power-up decided it: {player} led from {} on.",
                settings.moment(since)
            );
        }
    };
    let amount = cells(settings, advice.gain.unsigned_abs());
    let effect = match advice.gain {
        _ if advice.wipes_out => format!("wiped {} out", pressed.player),
        _ if advice.wipes_out_rival => format!("wiped {} out", pressed.player.rival()),
        ..0 => format!("cost {amount}"),
        _ => format!("gained {amount}"),
    };
    format!(
        "{} {effect}{}.",
        press(ctx, settings, pressed),
        if turned_the_lead { " and the lead" } else { "" }
    )
}
