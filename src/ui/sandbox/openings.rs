//! Play from here: the ways in which a match can start from the sandbox's cells.

use std::sync::Arc;

use egui::{Button, Ui};

use crate::game::opening::{centred_opening, mirrored_opening, settings_for_stamp};
use crate::game::sketch::Sketch;
use crate::game::{MatchLog, Settings, Stamp, Start};
use crate::life::{Rule, SparseGrid};
use crate::platform::text::with_commas;
use crate::ui::action::{Action, SandboxAction};
use crate::ui::theme;
use crate::ui::widgets::problem;

struct Opening {
    label: &'static str,
    effect: String,
    log: MatchLog,
    stamp: Option<Stamp>,
}

/// The matches that could start from the sandbox's cells.
pub struct Openings {
    openings: Vec<Opening>,
    /// The sandbox's rule, which a match does not have.
    rule: Rule,
}

impl Openings {
    /// Works out the openings of a sketch. The matches have the seats, the clock and the power-ups of `settings`.
    pub fn of(sketch: &Sketch, settings: &Settings) -> Self {
        let field = &sketch.field;
        let on = |label, effect: &str, field: Arc<SparseGrid>| Opening {
            label,
            effect: format!("{effect}, on a field of {}.", field.size()),
            log: MatchLog::new(
                Settings {
                    shape: field.shape(),
                    ..settings.clone()
                },
                Start::Field(field),
            ),
            stamp: None,
        };
        let openings = match field.trimmed() {
            None => [None, None],
            Some(cells) if cells.population().has_extinction() => {
                let stamp = Stamp::new(cells);
                let mirrored = mirrored_opening(field, settings)
                    .map(|field| on("Mirrored for BLUE", "Both start with these cells", field.into()));
                let as_stamp = settings_for_stamp(&stamp, settings).map(|settings| Opening {
                    label: "As a stamp",
                    effect: format!(
                        "You place it, on a field of {}, with {} Starting Cells each.",
                        settings.shape.size,
                        with_commas(settings.starting_cells)
                    ),
                    log: MatchLog::new(settings, Start::Placement),
                    stamp: Some(stamp),
                });
                [mirrored, as_stamp]
            }
            Some(cells) => {
                let centred = centred_opening(&cells, settings).filter(|centred| centred.shape() != field.shape());
                let centred =
                    centred.map(|centred| on("On a match's field", "The cells stand in the middle", centred.into()));
                let in_place = (!field.shape().is_endless())
                    .then(|| on("On this field", "Everything stays where it is", field.clone()));
                [centred, in_place]
            }
        };
        Self {
            openings: openings.into_iter().flatten().collect(),
            rule: sketch.rule(),
        }
    }

    pub fn show(&self, ui: &mut Ui) -> Option<Action> {
        let rule = self.rule;
        if self.openings.is_empty() {
            ui.label("A match needs live cells, and room for both players. Draw some first.");
        }
        if rule != Rule::LIFE {
            let text = format!("a match is always B3/S23, so the cells will not run as they do under {rule}");
            problem(ui, &text);
        }
        let mut chosen = None;
        for opening in &self.openings {
            let button = Button::new(theme::strong(opening.label, theme::BODY));
            if ui.add_sized([ui.available_width(), 34.0], button).clicked() {
                chosen = Some(SandboxAction::Play(Box::new(opening.log.clone()), opening.stamp.clone()).into());
            }
            ui.label(theme::note(&opening.effect));
            ui.add_space(4.0);
        }
        let note = "The players and the clock are those of the first screen. Your work stays in the sandbox.";
        ui.label(theme::note(note));
        chosen
    }
}
