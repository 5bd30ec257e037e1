//! The list of recorded matches.

use std::path::Path;

use egui::{Frame, Label, Ui};

use crate::formats::replay::MatchSummary;
use crate::game::{Outcome, Venue};
use crate::life::Player;
use crate::platform::Job;
use crate::platform::storage::named;
use crate::platform::text::with_commas;
use crate::play::files::{Library, ReplayEntry};
use crate::ui::action::{Actions, FileAction, FilePurpose};
use crate::ui::services::Services;
use crate::ui::widgets::{Deleting, RowEnd, Toasts, sentence, show_long_list, show_two_parts};
use crate::ui::{theme, words};

/// The recorded matches, and the job that lists them.
#[derive(Default)]
pub struct RecentMatches {
    /// The matches that were found, the newest first.
    pub entries: Vec<ReplayEntry>,
    listing: Option<Job<Vec<ReplayEntry>>>,
}

impl RecentMatches {
    /// Reads the list again, once a session that is closing has written its last line.
    pub fn list(&mut self, services: &Services) {
        let Some(library) = services.replays.library.clone() else {
            return;
        };
        let closing = services.closing.clone();
        self.listing = Some(services.start_job(async move |platform, _| {
            closing.finished().await;
            library.recent(platform)
        }));
    }

    pub fn is_listing(&self) -> bool {
        self.listing.is_some()
    }

    /// Says whether a new list has come.
    pub fn update(&mut self, toasts: &mut Toasts) -> bool {
        let Some(entries) = toasts.result_of(&mut self.listing) else {
            return false;
        };
        self.entries = entries;
        true
    }

    pub fn delete(&mut self, path: &Path, services: &mut Services) {
        if let Err(error) = Library::delete(services.platform.storage(), path) {
            services.toasts.add(&format!("cannot delete {}: {error}", named(path)));
        }
        self.list(services);
    }

    /// Shows the body of the "Recent matches" dialog.
    pub fn show(&self, ui: &mut Ui, deleting: &mut Deleting, actions: &mut Actions) {
        if self.entries.is_empty() {
            ui.label(theme::muted(
                "Every match is saved as you play it, and will be listed here.",
            ));
        }
        let frame = Frame::new().fill(theme::PANEL).corner_radius(8);
        show_long_list(ui, &self.entries, |ui, recorded| {
            frame.inner_margin(egui::Margin::symmetric(10, 6)).show(ui, |ui| {
                show_two_parts(ui, theme::control_height(ui.ctx()), |ui, part| match part {
                    RowEnd::Start => drop(ui.vertical(|ui| show_summary(ui, recorded))),
                    RowEnd::End => show_buttons(ui, recorded, deleting, actions),
                });
            });
        });
    }
}

pub fn describe_match(ctx: &egui::Context, summary: &MatchSummary) -> String {
    let progress = summary.reached.map_or("placing cells".into(), |reached| {
        format!("generation {}", with_commas(reached))
    });
    let settings = &summary.settings;
    let place = if settings.ladder.is_some() {
        "Ladder".into()
    } else {
        settings.shape.size.to_string()
    };
    let manner = words::manner(settings);
    let [red, blue] = Player::BOTH.map(|player| {
        let unnamed = if summary.venue == Venue::Here {
            settings.seats[player].to_string()
        } else {
            player.to_string()
        };
        words::given_name(ctx, settings, player).unwrap_or(unnamed)
    });
    let players = match summary.venue {
        Venue::Here => format!("{red} against {blue}"),
        Venue::Network => format!("{red} against {blue}, over the network"),
        Venue::Watched => format!("{red} against {blue}, watched over the network"),
    };
    format!("{place}{manner}  ·  {players}  ·  {progress}")
}

fn show_summary(ui: &mut Ui, recorded: &ReplayEntry) {
    ui.set_width(ui.available_width() - if theme::is_narrow(ui.ctx()) { 0.0 } else { 330.0 });
    ui.spacing_mut().item_spacing.y = 1.0;
    ui.spacing_mut().interact_size.y = 16.0;
    let (verdict, colour) = match &recorded.summary {
        Err(_) => ("Cannot be opened".into(), theme::WARNING),
        Ok(MatchSummary { outcome: None, .. }) if recorded.is_in_play => ("In play".into(), theme::TEXT),
        Ok(summary) if summary.settings.is_open_ended => ("Sandbox".into(), theme::TEXT),
        Ok(summary) if summary.is_unconfirmed => ("Unconfirmed".into(), theme::TEXT),
        Ok(summary) => match summary.outcome {
            Some(Outcome::Win(player)) => (
                format!("{} won", words::player(ui.ctx(), &summary.settings, player)),
                theme::colour(player),
            ),
            Some(Outcome::Draw) => ("A draw".into(), theme::TEXT),
            None => ("Unfinished".into(), theme::TEXT),
        },
    };
    ui.horizontal(|ui| {
        ui.label(theme::strong(verdict, theme::BODY).color(colour))
            .on_hover_text(named(&recorded.path).to_string());
        let when = recorded.modified.strftime("%-d %b %Y, %H:%M").to_string();
        ui.label(theme::muted(when).size(theme::SMALL));
    });
    let details = recorded.summary.as_ref().map_or_else(
        |cause| sentence(&cause.to_string()),
        |summary| describe_match(ui.ctx(), summary),
    );
    ui.add(Label::new(theme::muted(details).size(theme::SMALL)).truncate());
}

/// Shows the buttons of one recorded match, from right to left.
fn show_buttons(ui: &mut Ui, recorded: &ReplayEntry, deleting: &mut Deleting, actions: &mut Actions) {
    let path = &recorded.path;
    if recorded.is_in_play {
        ui.label(theme::muted("Open in another window").size(theme::SMALL));
        return;
    }
    if deleting.show(ui, path) {
        actions.add(FileAction::Delete(path.clone()));
    }
    if deleting.is_asking_about(path) {
        return;
    }
    actions.on(
        ui.button("Save as…"),
        FileAction::Choose(FilePurpose::SaveCopy(path.clone())),
    );
    if recorded.summary.as_ref().is_ok_and(|summary| summary.reached.is_some()) {
        actions.on(ui.button("Review"), FileAction::Chosen(FilePurpose::Open, path.clone()));
    }
    if recorded.can_be_resumed() {
        actions.on(
            ui.button("Resume"),
            FileAction::Chosen(FilePurpose::Resume, path.clone()),
        );
    }
}
