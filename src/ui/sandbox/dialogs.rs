//! What the sandbox asks: the field, the rule, how to start a match, and which earlier work to open.

use std::sync::Arc;

use egui::{Align, Button, Layout, Ui, vec2};

use crate::game::sketch::{centred_opening, mirrored_opening, settings_for_stamp};
use crate::game::{KNOWN_RULES, MatchLog, Settings, Stamp, Start};
use crate::life::{Edges, Rule, Shape, Size, SparseGrid};
use crate::play::files::SketchEntry;
use crate::play::sandbox::Command;
use crate::text::with_commas;
use crate::ui::action::{Action, Actions, SandboxAction};
use crate::ui::form::Form;
use crate::ui::theme;
use crate::ui::widgets::{Deleting, has_entered, main_button, problem, row, show_long_list, text_box};

/// One way to start a match from the sandbox's cells.
pub struct Opening {
    label: &'static str,
    effect: String,
    log: MatchLog,
    stamp: Option<Stamp>,
}

pub enum SandboxDialog {
    Field {
        width: String,
        height: String,
        wrap: bool,
    },
    Rule(String),
    /// The rule is the sandbox's, which a match does not have.
    Openings(Vec<Opening>, Rule),
    EarlierWork(Vec<SketchEntry>, Deleting),
}

impl SandboxDialog {
    pub fn of_field(Shape { size, edges }: Shape) -> Self {
        Self::Field {
            width: with_commas(size.width),
            height: with_commas(size.height),
            wrap: edges.wraps(),
        }
    }

    /// The matches have the seats, the clock and the power-ups of `settings`.
    pub fn of_openings(field: Arc<SparseGrid>, rule: Rule, settings: Settings) -> Self {
        let settings = Settings {
            sandbox: false,
            ..settings
        };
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
                let mirrored = mirrored_opening(stamp.grid(), &settings)
                    .map(|field| on("Mirrored for BLUE", "Both start with these cells", field.into()));
                let as_stamp = settings_for_stamp(&stamp, &settings).map(|settings| Opening {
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
                let centred = centred_opening(&cells, &settings).filter(|centred| centred.shape() != field.shape());
                let centred =
                    centred.map(|centred| on("On a match's field", "The cells stand in the middle", centred.into()));
                [
                    centred,
                    Some(on("On this field", "Everything stays where it is", field)),
                ]
            }
        };
        Self::Openings(openings.into_iter().flatten().collect(), rule)
    }

    pub fn title(&self) -> &'static str {
        match self {
            Self::Field { .. } => "The field",
            Self::Rule(_) => "The rule",
            Self::Openings(..) => "Play from here",
            Self::EarlierWork(..) => "Earlier work",
        }
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let choice = match self {
            Self::Field { width, height, wrap } => {
                show_field(ui, [width, height], wrap).map(|shape| Command::Reshape(shape).into())
            }
            Self::Rule(typed) => show_rules(ui, typed).map(|rule| Command::SetRule(rule).into()),
            Self::Openings(openings, rule) => show_openings(ui, openings, *rule),
            Self::EarlierWork(entries, deleting) => show_earlier_work(ui, entries, deleting, actions),
        };
        if let Some(action) = choice {
            actions.add(Action::CloseDialog);
            actions.add(action);
        }
    }
}

/// Gives the value once the player takes it, by the button or by Enter.
fn show_apply<T>(ui: &mut Ui, value: Result<T, String>) -> Option<T> {
    if let Err(cause) = &value {
        problem(ui, cause);
    }
    let button = ui
        .add_enabled_ui(value.is_ok(), |ui| {
            main_button(ui, "APPLY", vec2(ui.available_width(), 36.0))
        })
        .inner;
    value.ok().filter(|_| button.clicked() || has_entered(ui))
}

fn show_field(ui: &mut Ui, sides: [&mut String; 2], wrap: &mut bool) -> Option<Shape> {
    let [width, height] = sides;
    for (label, text) in [("Field Width", &mut *width), ("Field Height", &mut *height)] {
        row(ui, label, |ui, id| text_box(ui, text, 104.0).labelled_by(id));
    }
    row(ui, "Edge Wrapping", |ui, _| {
        ui.checkbox(wrap, "").accessible_name("Edge Wrapping")
    });
    ui.label(theme::muted("No cell is lost: a field that is too small is refused.").size(theme::SMALL));
    let size = Form::side(width).and_then(|width| Ok(Size::new(width, Form::side(height)?)));
    show_apply(
        ui,
        size.map(|size| Shape {
            size,
            edges: Edges::wrapping(*wrap),
        }),
    )
}

fn show_rules(ui: &mut Ui, typed: &mut String) -> Option<Rule> {
    row(ui, "Rule", |ui, id| text_box(ui, typed, 190.0).labelled_by(id));
    ui.label(
        theme::muted("B lists the neighbours with which a cell is born, and S those with which it survives.")
            .size(theme::SMALL),
    );
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, spelling) in [("Life", "B3/S23")].into_iter().chain(KNOWN_RULES) {
            let is_chosen = typed.parse::<Rule>() == spelling.parse();
            if ui
                .add(Button::new(name).selected(is_chosen))
                .on_hover_text(spelling)
                .clicked()
            {
                *typed = spelling.into();
            }
        }
    });
    show_apply(ui, typed.parse().and_then(Rule::as_base))
}

fn show_openings(ui: &mut Ui, openings: &[Opening], rule: Rule) -> Option<Action> {
    if openings.is_empty() {
        ui.label("A match needs live cells, and room for both players. Draw some first.");
    }
    if rule != Rule::LIFE {
        problem(
            ui,
            &format!("a match is always B3/S23, so the cells will not run as they do under {rule}"),
        );
    }
    let mut chosen = None;
    for Opening {
        label,
        effect,
        log,
        stamp,
    } in openings
    {
        if ui
            .add_sized(
                [ui.available_width(), 34.0],
                Button::new(theme::strong(*label, theme::BODY)),
            )
            .clicked()
        {
            chosen = Some(SandboxAction::Play(Box::new(log.clone()), stamp.clone()).into());
        }
        ui.label(theme::muted(effect).size(theme::SMALL));
        ui.add_space(4.0);
    }
    ui.label(
        theme::muted("The players and the clock are those of the first screen. Your work stays in the sandbox.")
            .size(theme::SMALL),
    );
    chosen
}

fn show_earlier_work(
    ui: &mut Ui,
    entries: &[SketchEntry],
    deleting: &mut Deleting,
    actions: &mut Actions,
) -> Option<Action> {
    ui.label(theme::muted(
        "Whatever you draw, change or run is kept, and is listed here once you go on to something else.",
    ));
    let mut chosen = None;
    show_long_list(ui, entries, |ui, SketchEntry { name, path }| {
        let size = vec2(ui.available_width(), theme::CONTROL_HEIGHT);
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            if deleting.show(ui, path) {
                actions.add(SandboxAction::Delete(path.clone()));
            }
            let button = Button::new(name).right_text("").truncate();
            let response = ui.add_sized([ui.available_width(), size.y], button);
            if response
                .accessible_name(name)
                .on_hover_text(path.display().to_string())
                .clicked()
            {
                chosen = Some(SandboxAction::Open(Some(path.clone())).into());
            }
        });
    });
    chosen
}
