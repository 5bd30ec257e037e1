//! What a guest is shown of a game before joining it.

use egui::Ui;

use crate::game::PowerUps;
use crate::net::{Terms, Visit};
use crate::platform::text::with_commas;
use crate::play::files::GameOffer;
use crate::ui::widgets::row;
use crate::ui::{theme, words};

pub fn show_offer(ui: &mut Ui, GameOffer { invite, terms, visit }: &GameOffer) {
    let host = words::name(ui.ctx(), terms.names[terms.host_side].as_ref());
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
        for (label, value) in describe(ui.ctx(), terms) {
            row(ui, label, |ui, _| ui.add(egui::Label::new(value).wrap()));
        }
    });
}

pub const TIME_LIMITS: &str = "3 pauses of 30 s, and 60 s a move";

fn describe(ctx: &egui::Context, terms: &Terms) -> [(&'static str, String); 7] {
    let Terms {
        settings,
        coach,
        has_time_limits,
        ..
    } = terms;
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
    let is_standard = settings.power_ups == PowerUps::default();
    [
        ("Field", format!("{}, {edges}{sandbox}", settings.shape.size)),
        (
            "Starting Cells",
            format!("{} for each player", with_commas(settings.starting_cells)),
        ),
        (
            "Speed",
            settings
                .speed
                .map(|speed| format!("{speed}{manner}"))
                .unwrap_or_default(),
        ),
        (
            "Clock",
            settings.limit.map_or("Off".into(), |limit| settings.moment(limit)),
        ),
        (
            "Power-ups",
            if is_standard {
                "The usual three".into()
            } else {
                house_rules.collect::<Vec<_>>().join("\n")
            },
        ),
        ("Coach", if *coach { "For both players" } else { "Off" }.into()),
        ("Time limits", if *has_time_limits { TIME_LIMITS } else { "Off" }.into()),
    ]
}
