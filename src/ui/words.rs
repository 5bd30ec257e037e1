//! How the screens put times, counts, verdicts and gestures.

use super::surroundings::Surroundings;
use super::theme;
use crate::game::{Choice, Name, Outcome, Press, Score, Settings, TURN};
use crate::life::{Generation, Player};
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

/// Names the best place for a drop.
pub fn where_to_drop(settings: &Settings) -> &'static str {
    if settings.shape.size.is_big() {
        "open land or your rival's thinnest"
    } else {
        "open land beside your rival"
    }
}

/// Says how a player would stand, who leads by so many cells.
pub fn standing(lead: i64) -> String {
    match lead {
        0 => "level".into(),
        1.. => format!("{} ahead", brief(lead.unsigned_abs())),
        _ => format!("{} behind", brief(lead.unsigned_abs())),
    }
}

/// Says what a press did to its player's lead, for its bar.
pub fn effect(advice: Advice) -> String {
    match advice.gain {
        _ if advice.wipes_out => "fatal".into(),
        0 => "changed nothing".into(),
        gain => format!("last: lead {}", signed(gain)),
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

/// Gives a name, if there is one that the font can show.
pub fn name(ctx: &egui::Context, name: Option<&Name>) -> Option<String> {
    name.map(Name::to_string).filter(|name| theme::can_show(ctx, name))
}

/// Gives a player's name, if they have one that tells them from their rival.
pub fn given_name(ctx: &egui::Context, settings: &Settings, player: Player) -> Option<String> {
    let rivals = settings.names[player.rival()].as_ref();
    let is_own = |own: &&Name| rivals.is_none_or(|rivals| !own.is_like(rivals));
    name(ctx, settings.names[player].as_ref().filter(is_own))
}

/// Gives what a sentence calls a player.
pub fn player(ctx: &egui::Context, settings: &Settings, player: Player) -> String {
    given_name(ctx, settings, player).unwrap_or_else(|| player.to_string())
}

/// Gives the options that a match is played with, each after a comma.
pub fn manner(settings: &Settings) -> String {
    let options = [
        (settings.in_turns, ", in turns"),
        (settings.reinforcements.is_some(), ", with reinforcements"),
    ];
    options
        .into_iter()
        .filter_map(|(is_on, words)| is_on.then_some(words))
        .collect()
}

/// Gives a number of generations as a person counts them in this match: "5 s", "2 turns" or "7 generations".
pub fn span(settings: &Settings, generations: Generation) -> String {
    let counted =
        |count: u64, unit: &str| format!("{} {unit}{}", with_commas(count), if count == 1 { "" } else { "s" });
    match settings.rate() {
        Some(rate) => format!("{} s", with_commas(generations.div_ceil(rate))),
        None if settings.in_turns => counted(generations.div_ceil(TURN), "turn"),
        None => counted(generations, "generation"),
    }
}

/// Says how often something comes, as in "every 5 s". A period that is no whole number of those is in generations.
pub fn every(settings: &Settings, period: Generation) -> String {
    let unit = settings.rate().unwrap_or(if settings.in_turns { TURN } else { 1 });
    if period.is_multiple_of(unit) {
        format!("every {}", span(settings, period))
    } else {
        format!("every {} generations", with_commas(period))
    }
}

/// Gives a score, as in "Ann 2 – 1 BLUE, 1 drawn".
pub fn score(ctx: &egui::Context, settings: &Settings, Score { wins, draws }: Score) -> String {
    let [red, blue] = Player::BOTH.map(|colour| player(ctx, settings, colour));
    let drawn = if draws > 0 {
        format!(", {draws} drawn")
    } else {
        String::new()
    };
    format!("{red} {} – {} {blue}{drawn}", wins.red, wins.blue)
}

/// Says who was ahead, which is all that can be said of a match that has no result.
pub fn who_was_ahead(ctx: &egui::Context, view: &View, outcome: Outcome) -> String {
    match outcome {
        Outcome::Win(leader) => format!("{} was ahead", player(ctx, &view.settings, leader)),
        Outcome::Draw => "Nobody was ahead".into(),
    }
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
    format!(
        "{}'s {name} at {}",
        player(ctx, settings, press.player),
        settings.moment(press.generation)
    )
}

pub fn turning_point(ctx: &egui::Context, settings: &Settings, point: TurningPoint) -> String {
    let name = |colour| player(ctx, settings, colour);
    let (Verdict { press: pressed, advice }, turned_the_lead) = match point {
        TurningPoint::Press {
            verdict,
            turned_the_lead,
        } => (verdict, turned_the_lead),
        TurningPoint::Land { player, since } => {
            return format!(
                "{} held more of the land from {} on.",
                name(player),
                settings.moment(since)
            );
        }
        TurningPoint::Lead { player, since } => {
            return format!(
                "No power-up decided it: {} led from {} on.",
                name(player),
                settings.moment(since)
            );
        }
    };
    let amount = cells(settings, advice.gain.unsigned_abs());
    let effect = match advice.gain {
        _ if advice.wipes_out => format!("wiped {} out", name(pressed.player)),
        _ if advice.wipes_out_rival => format!("wiped {} out", name(pressed.player.rival())),
        ..0 => format!("cost {amount}"),
        _ => format!("gained {amount}"),
    };
    format!(
        "{} {effect}{}.",
        press(ctx, settings, pressed),
        if turned_the_lead { " and the lead" } else { "" }
    )
}
