//! What a guest is shown of a game before joining it.

use egui::Ui;

use crate::game::{PowerUps, Settings};
use crate::net::Visit;
use crate::platform::text::with_commas;
use crate::play::files::GameOffer;
use crate::ui::widgets::row;
use crate::ui::{theme, words};

pub fn show_offer(ui: &mut Ui, GameOffer { invite, terms, visit }: &GameOffer) {
    let host = words::name(ui.ctx(), terms.settings.names[terms.host_side].as_ref());
    let game = host.map_or("The game".into(), |name| format!("{name}'s game"));
    ui.label(theme::muted(format!("{game} at {}:", invite.address.describe())));
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        if *visit == Visit::Play {
            let side = terms.host_side.rival();
            row(ui, "You play", |ui, _| {
                ui.label(theme::strong(side.to_string(), theme::BODY).color(theme::colour(side)))
            });
        }
        show_settings(ui, &terms.settings);
        row(ui, "Coach", |ui, _| {
            ui.label(or_off(terms.coach.then_some("For both players")))
        });
        row(ui, "Time limits", |ui, _| {
            ui.label(or_off(terms.has_time_limits.then_some(TIME_LIMITS)))
        });
    });
}

pub fn show_settings(ui: &mut Ui, settings: &Settings) {
    ui.scope(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        for (label, value) in describe(ui.ctx(), settings) {
            row(ui, label, |ui, _| ui.add(egui::Label::new(value).wrap()));
        }
    });
}

fn or_off(text: Option<&str>) -> String {
    text.unwrap_or("Off").to_owned()
}

pub const TIME_LIMITS: &str = "3 pauses of 30 s, and 60 s a move";

fn describe(ctx: &egui::Context, settings: &Settings) -> [(&'static str, String); 6] {
    let manner = if settings.in_turns { ", in turns" } else { "" };
    let edges = if settings.shape.edges.wraps() {
        "opposite edges meet"
    } else {
        "the edges are walls"
    };
    let sandbox = if settings.is_open_ended { ", as a sandbox" } else { "" };
    let house_rules = settings.power_ups.list().iter().map(|power_up| {
        let name = theme::name_of(ctx, power_up);
        format!(
            "{name}: {}, lasts {}, cools for {}",
            power_up.rule, power_up.duration, power_up.cooldown
        )
    });
    let power_ups = if settings.power_ups == PowerUps::default() {
        "The usual three".into()
    } else {
        house_rules.collect::<Vec<_>>().join("\n")
    };
    let cells = with_commas(settings.starting_cells);
    let speed = settings.speed.map(|speed| format!("{speed}{manner}"));
    let clock = settings.limit.map(|limit| settings.moment(limit));
    let income = with_commas(settings.income());
    let reinforcements = settings
        .reinforcements
        .map(|period| format!("{income} cells {}", words::every(settings, period)));
    [
        ("Field", format!("{}, {edges}{sandbox}", settings.shape.size)),
        ("Starting Cells", format!("{cells} for each player")),
        ("Speed", speed.unwrap_or_default()),
        ("Clock", or_off(clock.as_deref())),
        ("Power-ups", power_ups),
        ("Reinforcements", or_off(reinforcements.as_deref())),
    ]
}
