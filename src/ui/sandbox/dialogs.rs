//! What the sandbox asks: the field, the rule, a generation, a stamp's name, and which earlier work to open.

use egui::{Align, Button, Layout, Ui, vec2};

use super::openings::Openings;
use crate::formats::pattern::read_rule;
use crate::game::sketch::Sketch;
use crate::game::{KNOWN_RULES, Settings, Stamp};
use crate::life::{Edges, Rule, Shape, Size};
use crate::platform::storage::named;
use crate::platform::text::with_commas;
use crate::play::files::{NamedFile, NamedStamp};
use crate::play::sandbox::Command;
use crate::ui::action::{Action, Actions, SandboxAction, StampAction};
use crate::ui::form::{BadNumber, Form, number};
use crate::ui::theme;
use crate::ui::widgets::{
    Deleting, choose, has_entered, long_text_box, main_button_if, number_box, problem, row, show_long_list,
};

/// The sandbox's dialog that is open, with its state.
pub enum SandboxDialog {
    Field(FieldForm),
    Rule(TypedText),
    Generation(TypedText),
    /// The question for the name of a stamp that was made under this rule.
    Stamp(TypedText, Stamp, Rule),
    Openings(Openings),
    EarlierWork(Vec<NamedFile>, Deleting),
}

impl SandboxDialog {
    pub fn title(&self) -> &'static str {
        match self {
            Self::Field(_) => "The field",
            Self::Rule(_) => "The rule",
            Self::Generation(_) => "Go to a generation",
            Self::Stamp(..) => "Keep as stamp",
            Self::Openings(_) => "Play from here",
            Self::EarlierWork(..) => "Earlier work",
        }
    }

    pub fn show(&mut self, ui: &mut Ui, actions: &mut Actions) {
        let choice = match self {
            Self::Field(form) => form.show(ui).map(|shape| Command::Reshape(shape).into()),
            Self::Rule(entry) => show_rules(ui, entry).map(Action::from),
            Self::Generation(entry) => show_generation(ui, entry).map(Action::from),
            Self::Stamp(entry, stamp, rule) => show_stamp_name(ui, entry).map(|name| {
                let (stamp, rule) = (stamp.clone(), *rule);
                Action::Stamps(StampAction::Keep(NamedStamp { name, stamp, rule }))
            }),
            Self::Openings(openings) => openings.show(ui),
            Self::EarlierWork(entries, deleting) => show_earlier_work(ui, entries, deleting, actions),
        };
        if let Some(action) = choice {
            actions.add(Action::CloseDialog);
            actions.add(action);
        }
    }
}

/// The one box of a dialog, which has the keys from the start.
pub struct TypedText {
    text: String,
    wants_keys: bool,
}

impl TypedText {
    pub fn of(text: String) -> Self {
        Self { text, wants_keys: true }
    }

    fn show(&mut self, ui: &mut Ui, label: &str) {
        let takes_keys = std::mem::take(&mut self.wants_keys);
        let response = row(ui, label, |ui, id| {
            long_text_box(ui, &mut self.text, takes_keys).labelled_by(id)
        });
        // A dialog's first frame only measures it. And after an Enter that is refused, the typing goes on.
        self.wants_keys = (takes_keys && ui.is_sizing_pass()) || (response.lost_focus() && has_entered(ui));
        if self.wants_keys {
            ui.request_repaint();
        }
    }
}

/// Shows a dialog's main button, and gives the value once the player takes it, by the button or by Enter.
fn show_main_button<T>(ui: &mut Ui, label: &str, value: Result<T, impl ToString>) -> Option<T> {
    if let Err(cause) = &value {
        problem(ui, &cause.to_string());
    }
    let button = main_button_if(ui, label, vec2(ui.available_width(), 36.0), value.is_ok());
    value.ok().filter(|_| button.clicked() || has_entered(ui))
}

/// The size and the edges of the sandbox's field, as they are being typed.
pub struct FieldForm {
    width: String,
    height: String,
    /// The kind of edges, or `None` for a field with no edges.
    edges: Option<Edges>,
    /// The field of the first screen's settings.
    of_match: Shape,
}

impl FieldForm {
    pub fn new(shape: Shape, of_match: Shape) -> Self {
        Self {
            width: with_commas(shape.size.width),
            height: with_commas(shape.size.height),
            edges: (!shape.is_endless()).then_some(shape.edges),
            of_match,
        }
    }

    fn show(&mut self, ui: &mut Ui) -> Option<Shape> {
        let choices = [
            (None, "None"),
            (Some(Edges::Plane), "Walls"),
            (Some(Edges::Torus), "Wrapping"),
        ];
        row(ui, "Edges", |ui, _| choose(ui, "Edges", &choices, &mut self.edges));
        if self.edges.is_some() {
            for (label, text) in [("Field Width", &mut self.width), ("Field Height", &mut self.height)] {
                row(ui, label, |ui, id| number_box(ui, text, 104.0).labelled_by(id));
            }
            ui.label(theme::note("No cell is lost: a field that is too small is refused."));
        } else {
            ui.label(theme::note(
                "The field grows ahead of its cells, until they span 65,536 a side.",
            ));
        }
        if ui.button(format!("As in a match: {}", self.of_match.size)).clicked() {
            *self = Self::new(self.of_match, self.of_match);
        }
        show_main_button(ui, "APPLY", self.shape())
    }

    fn shape(&self) -> Result<Shape, BadNumber> {
        let Some(edges) = self.edges else {
            return Ok(Sketch::blank_shape());
        };
        let size = Size::new(Form::side(&self.width)?, Form::side(&self.height)?);
        Ok(Shape { size, edges })
    }
}

fn show_rules(ui: &mut Ui, entry: &mut TypedText) -> Option<Command> {
    entry.show(ui, "Rule");
    let note =
        "B lists the neighbours with which a cell is born, and S those with which it survives. A name works too.";
    ui.label(theme::note(note));
    let typed = read_rule(&entry.text);
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.x = 4.0;
        for (name, spelling) in [("Life", "B3/S23")].into_iter().chain(KNOWN_RULES) {
            let is_chosen = typed.as_ref().is_ok_and(|typed| Ok(typed.rule) == spelling.parse());
            let button = ui.add(Button::new(name).selected(is_chosen));
            if button.on_hover_text(spelling).clicked() {
                entry.text = spelling.into();
            }
        }
    });
    if let Some(Shape { size, edges }) = typed.as_ref().ok().and_then(|typed| typed.shape) {
        let edges = if edges.wraps() { "and wraps" } else { "with walls" };
        ui.label(theme::note(format!("The field becomes {size}, {edges}.")));
    }
    show_main_button(ui, "APPLY", typed).map(|typed| Command::SetRule(typed.rule, typed.shape))
}

fn show_generation(ui: &mut Ui, entry: &mut TypedText) -> Option<Command> {
    entry.show(ui, "Generation");
    ui.label(theme::note(
        "A later one is run to as fast as possible. Undo brings you back.",
    ));
    let goal = number(&entry.text).and_then(|goal| match goal {
        ..=Settings::MOST_GENERATIONS => Ok(goal),
        _ => Err(BadNumber::PastLastGeneration),
    });
    show_main_button(ui, "GO", goal).map(Command::GoTo)
}

fn show_stamp_name(ui: &mut Ui, entry: &mut TypedText) -> Option<String> {
    entry.show(ui, "Name");
    let name = Some(entry.text.trim()).filter(|name| !name.is_empty());
    show_main_button(ui, "KEEP", name.ok_or("give the stamp a name")).map(str::to_owned)
}

fn show_earlier_work(
    ui: &mut Ui,
    entries: &[NamedFile],
    deleting: &mut Deleting,
    actions: &mut Actions,
) -> Option<Action> {
    ui.label(theme::muted(
        "Whatever you draw, change or run is kept, and is listed here once you go on to something else.",
    ));
    let mut chosen = None;
    show_long_list(ui, entries, |ui, NamedFile { name, path }| {
        let size = vec2(ui.available_width(), theme::control_height(ui.ctx()));
        ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
            if deleting.show(ui, path) {
                actions.add(SandboxAction::Delete(path.clone()));
            }
            let button = Button::new(name).right_text("").truncate();
            let response = ui
                .add_sized([ui.available_width(), size.y], button)
                .accessible_name(name);
            if response.on_hover_text(named(path).to_string()).clicked() {
                chosen = Some(SandboxAction::Open(Some(path.clone())).into());
            }
        });
    });
    chosen
}
