//! The state of the sandbox's screen, and what it makes of actions and keys.

use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Frame, PointerButton, Ui};

use super::canvas::{CanvasContext, SandboxCanvas};
use super::dialogs::{FieldForm, SandboxDialog, TypedText};
use super::hand::{DrawingTool, Hand};
use super::keys::sandbox_key;
use super::openings::Openings;
use super::toolbar::{show_power_ups, show_toolbar};
use super::top_bar::{show_comments, show_top_bar};
use crate::game::sketch::{About, Sketch};
use crate::game::{Settings, Stamp};
use crate::life::{Area, Extent, PerPlayer, Player, Point, Shape, Size, SparseGrid, Transform};
use crate::platform::text::with_commas;
use crate::platform::{Job, Moment};
use crate::play::PlayError;
use crate::play::files::{SketchSource, pattern_as_text};
use crate::play::sandbox::{Command, Copying, Edit, SandboxHandle, SandboxView, have_same_edges};
use crate::ui::action::{Actions, DrawingAction, SandboxQuestion};
use crate::ui::files::MyStamps;
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::options::{Keymap, Preferences};
use crate::ui::placement::show_stamp_panel;
use crate::ui::services::Services;
use crate::ui::theme;
use crate::ui::widgets::{FieldView, Panning, show_bottom_panel, show_task_panel, show_top_panel};

/// The part of a blank field's middle that is in view at first.
const BLANK_VIEW: Size = Size::new(40, 24);
/// The camera that follows asks where the cells are no more often than this, and for a tenth of the time at most.
const FOLLOW_INTERVAL: Duration = Duration::from_millis(100);
const FOLLOW_REST: u32 = 10;

/// What a job has made of the sandbox's cells.
enum Fetched {
    /// Cells for the sandbox's own Paste, their text unless they are too many for the clipboard, and a notice.
    Copied(Arc<SparseGrid>, Option<String>, String),
    Dialog(SandboxDialog),
    Fit(Option<Extent>),
    Nothing,
}

/// The screen that shows the sandbox, with all that it remembers from frame to frame.
pub struct SandboxScreen {
    pub handle: SandboxHandle,
    pub view: Arc<SandboxView>,
    pub field: FieldView,
    about: Arc<About>,
    hand: Hand,
    canvas: SandboxCanvas,
    /// The selection as it was when the sandbox had last caught up.
    known_selection: Option<Extent>,
    fetching: Vec<Option<Job<Fetched>>>,
    /// The job that finds the live cells, for the camera that follows them.
    following: Option<Job<Option<Extent>>>,
    /// When that job last began, and for which view.
    followed: (Moment, Arc<SandboxView>),
    next_follow: Moment,
}

/// Gives the part of a field to frame, for live cells that span this much.
fn area_to_show(cells: Option<Extent>, field: Shape) -> Area {
    let (whole, size) = (Area::whole(field.size), field.size);
    let middle = Area::inside(size, whole.middle().corner_of(BLANK_VIEW), BLANK_VIEW);
    // A blank field of a match's size is seen whole.
    let blank = middle.filter(|_| size.is_big()).unwrap_or(whole);
    cells.map_or(blank, |cells| field.area_of(cells).unwrap_or(whole))
}

impl SandboxScreen {
    pub fn start(source: SketchSource, services: &Services) -> Self {
        let (about, shape) = (source.sketch.about.clone(), source.sketch.field.shape());
        let mut field = FieldView::new(shape);
        field.frame(area_to_show(source.sketch.field.extent(), shape));
        let handle = SandboxHandle::start(
            source,
            services.sketches.clone(),
            services.engine_maker(),
            &services.platform,
            services.closing.clone(),
        );
        let view = handle.frame().view;
        Self {
            followed: (Moment::START, view.clone()),
            view,
            handle,
            field,
            about,
            hand: Hand::default(),
            canvas: SandboxCanvas::default(),
            known_selection: None,
            fetching: Vec::new(),
            following: None,
            next_follow: Moment::START,
        }
    }

    /// Takes in what the sandbox has done. Gives the reason why it cannot go on, if there is one.
    pub fn update(&mut self, services: &mut Services) -> Option<Arc<PlayError>> {
        let frame = self.handle.frame();
        let before = std::mem::replace(&mut self.view, frame.view).shape;
        self.field.change_field(self.view.shape);
        if !have_same_edges(before, self.view.shape) {
            self.fit(services);
        }
        self.match_hand_and_selection();
        self.field.set_picture(frame.picture, None);
        for text in self.handle.events() {
            services.toasts.add(&text);
        }
        self.follow(services);
        frame.failure
    }

    /// Keeps the tool and the selection in step. A selection that has just come, as by Undo, brings its tool with it.
    /// One that the hand has left is put down.
    fn match_hand_and_selection(&mut self) {
        if !self.handle.has_kept_up(&self.view) {
            return;
        }
        let is_new = std::mem::replace(&mut self.known_selection, self.view.selection) != self.view.selection;
        match self.view.selection.filter(|_| !self.hand.allows_selection()) {
            Some(_) if is_new => self.hand.take_tool(DrawingTool::Select),
            Some(_) => self.handle.send(Command::Select(None)),
            None => {}
        }
    }

    /// Takes in the jobs that have finished. Gives a dialog if one has become ready.
    pub fn take_fetched(&mut self, services: &mut Services) -> Option<SandboxDialog> {
        let mut dialog = None;
        for job in &mut self.fetching {
            let Some(fetched) = services.toasts.result_of(job) else {
                continue;
            };
            match fetched {
                Fetched::Copied(cells, text, notice) => {
                    self.hand.copied = Some(cells);
                    if let Some(text) = text {
                        services.ctx.copy_text(text);
                    }
                    services.toasts.add(&notice);
                }
                Fetched::Dialog(ready) => dialog = Some(ready),
                Fetched::Fit(cells) => self.field.frame(area_to_show(cells, self.view.shape)),
                Fetched::Nothing => services.toasts.add("there is no live cell there"),
            }
        }
        self.fetching.retain(Option::is_some);
        dialog
    }

    fn follow(&mut self, services: &Services) {
        let now = services.platform.now();
        if let Some(Ok(cells)) = Job::take_finished(&mut self.following) {
            self.next_follow = now + FOLLOW_INTERVAL.max(FOLLOW_REST * now.since(self.followed.0));
            if let Some(cells) = cells.and_then(|cells| self.view.shape.area_of(cells))
                && self.hand.follows
            {
                self.field.keep_in_view(cells);
            }
        }
        let state_of = |view: &SandboxView| (view.generation, view.commands_done);
        if !self.hand.follows || self.following.is_some() || state_of(&self.followed.1) == state_of(&self.view) {
            return;
        }
        if now < self.next_follow {
            return services.ctx.request_repaint_after(self.next_follow.since(now));
        }
        let sketch = self.handle.copy_sketch();
        self.following = Some(Job::start(&services.platform, async |_| {
            sketch.await.ok()?.field.extent()
        }));
        self.followed = (now, self.view.clone());
    }

    /// Has a job make something of the sandbox's answer to a question.
    fn fetch<T, E>(
        &mut self,
        answer: impl Future<Output = Result<T, E>> + Send + 'static,
        services: &Services,
        work: impl FnOnce(T) -> Option<Fetched> + Send + 'static,
    ) {
        let job = Job::start(&services.platform, async |_| {
            answer.await.ok().and_then(work).unwrap_or(Fetched::Nothing)
        });
        self.fetching.push(Some(job));
    }

    fn fit(&mut self, services: &Services) {
        let find = |sketch: Sketch| Some(Fetched::Fit(sketch.field.extent()));
        self.fetch(self.handle.copy_sketch(), services, find);
    }

    pub fn hold(&mut self, cells: SparseGrid) {
        self.hand.hold(Arc::new(cells));
    }

    pub fn show_stamps(&mut self) {
        self.hand.shows_stamps = true;
    }

    /// Carries out an action. `settings` are for a match that may start from here. Gives a dialog to show, if any.
    pub fn apply(
        &mut self,
        action: DrawingAction,
        settings: Settings,
        services: &mut Services,
    ) -> Option<SandboxDialog> {
        if !matches!(action, DrawingAction::Transform(_) | DrawingAction::Escape) {
            self.canvas.let_go_of_selection(&self.handle);
        }
        // One that has only just been asked for is not in the view yet.
        let may_have_selection = self.view.selection.is_some() || !self.handle.has_kept_up(&self.view);
        match action {
            DrawingAction::SendAgain(_) if !self.handle.has_kept_up(&self.view) => {}
            DrawingAction::Send(command) | DrawingAction::SendAgain(command) => self.handle.send(command),
            DrawingAction::SelectAll => {
                self.hand.take_tool(DrawingTool::Select);
                self.handle.send(Command::SelectAll);
            }
            DrawingAction::Escape if self.canvas.cancel_drag(&self.handle) => {}
            DrawingAction::Escape if self.hand.held.take().is_some() => {}
            DrawingAction::Escape if may_have_selection => self.handle.send(Command::Select(None)),
            DrawingAction::Escape => self.hand.shows_stamps = false,
            DrawingAction::Copy => self.copy(Copying::Leave, services),
            DrawingAction::Cut if may_have_selection => self.copy(Copying::Cut, services),
            DrawingAction::Cut => services.toasts.add("select something to cut"),
            DrawingAction::Paste => self.hand.held = self.hand.copied.clone(),
            DrawingAction::Clear => self.handle.send(Command::Edit(Edit::Clear)),
            DrawingAction::Fill => {
                let (colour, seed) = (self.hand.colour, services.random.bits());
                self.handle.send(Command::Edit(Edit::Fill { colour, seed }));
            }
            DrawingAction::Transform(transform) => self.transform(transform, may_have_selection),
            DrawingAction::Fit => self.fit(services),
            DrawingAction::Ask(question) => return self.ask(question, settings, services),
        }
        None
    }

    fn copy(&mut self, copying: Copying, services: &Services) {
        let rule = self.view.presses.base_rule;
        self.fetch(self.handle.copy_cells(copying), services, move |cells| {
            let cells = Arc::new(cells.trimmed()?);
            let text = pattern_as_text(&cells, rule);
            let notice = match &text {
                Ok(_) => "copied as RLE".into(),
                Err(cause) if copying == Copying::Cut => format!("nothing was cut: {cause}"),
                Err(cause) => cause.to_string(),
            };
            Some(Fetched::Copied(cells, text.ok(), notice))
        });
    }

    fn transform(&mut self, transform: Transform, may_have_selection: bool) {
        if let Some(held) = &mut self.hand.held {
            *held = Arc::new(held.transformed(transform));
        } else if may_have_selection && !self.canvas.transform_dragged(transform, &self.handle) {
            let (by, transforms) = (Point::default(), vec![transform]);
            self.handle.send(Command::Edit(Edit::Move { by, transforms }));
        }
    }

    fn ask(&mut self, question: SandboxQuestion, settings: Settings, services: &Services) -> Option<SandboxDialog> {
        let rule = self.view.presses.base_rule;
        match question {
            SandboxQuestion::Field => {
                return Some(SandboxDialog::Field(FieldForm::new(self.view.shape, settings.shape)));
            }
            SandboxQuestion::Rule => return Some(SandboxDialog::Rule(TypedText::of(rule.to_string()))),
            SandboxQuestion::Generation => {
                let generation = with_commas(self.view.generation);
                return Some(SandboxDialog::Generation(TypedText::of(generation)));
            }
            SandboxQuestion::EarlierWork => {
                let mut entries = services.sketches.list();
                entries.retain(|entry| Some(&entry.path) != self.view.path.as_ref());
                return Some(SandboxDialog::EarlierWork(entries, Default::default()));
            }
            SandboxQuestion::StampName => {
                let name = self.about.name.clone().unwrap_or_else(|| "Drawing".into());
                self.fetch(self.handle.copy_cells(Copying::Leave), services, move |cells| {
                    let stamp = Stamp::new(cells.trimmed()?);
                    Some(Fetched::Dialog(SandboxDialog::Stamp(TypedText::of(name), stamp, rule)))
                });
            }
            SandboxQuestion::Opening => {
                self.handle.send(Command::Pause);
                self.fetch(self.handle.copy_sketch(), services, move |sketch| {
                    let openings = Openings::of(&sketch, &settings);
                    Some(Fetched::Dialog(SandboxDialog::Openings(openings)))
                });
            }
        }
        None
    }

    pub fn key(&mut self, key: &KeyPress, keys: &Keymap) -> Meaning {
        sandbox_key(key, keys, &mut self.hand).unwrap_or_else(|| self.field.key(key))
    }

    pub fn show(&mut self, ui: &mut Ui, preferences: &Preferences, stamps: &mut MyStamps, actions: &mut Actions) {
        let (view, hand) = (&*self.view, &mut self.hand);
        let was_following = hand.follows;
        show_top_panel(ui, |ui| show_top_bar(ui, view, &self.about, hand, actions));
        if hand.shows_comments && !(self.about.comments.is_empty() && self.about.authors.is_empty()) {
            show_task_panel(ui, |ui| show_comments(ui, &self.about, hand));
        }
        show_bottom_panel(ui, "tools", |ui| show_toolbar(ui, view, hand, actions));
        if hand.shows_power_ups {
            show_bottom_panel(ui, "power-ups", |ui| show_power_ups(ui, view, preferences, actions));
        }
        if hand.shows_stamps {
            let mut picked = crate::game::Tool::Cell;
            show_stamp_panel(ui, &mut picked, stamps, hand.colour, u64::MAX, actions);
            if let crate::game::Tool::Stamp(stamp) = picked {
                hand.hold(Arc::new(stamp.grid().clone()));
            }
        }
        if hand.follows && !was_following {
            actions.add(DrawingAction::Fit);
        }
        CentralPanel::default()
            .frame(Frame::new().fill(theme::BACKGROUND))
            .show(ui, |ui| self.show_field(ui, preferences));
        self.match_hand_and_selection();
    }

    fn show_field(&mut self, ui: &mut Ui, preferences: &Preferences) {
        let view = &*self.view;
        let active = PerPlayer::from_fn(|player: Player| view.presses.active(player, view.generation).is_some());
        let mut style = preferences.display.style(view.speed, active);
        style.is_endless = view.shape.is_endless();
        // What is drawn must not wait for a picture that is held back, or fade in.
        if !view.is_running {
            (style.hold, style.fade) = (Duration::ZERO, Duration::ZERO);
        }
        let panning = match (self.hand.tool, &self.hand.held) {
            (DrawingTool::Pan, None) => Panning::AnyButton,
            _ => Panning::OtherButtons,
        };
        let (response, viewport) = self.field.show(ui, style, false, panning);
        let is_steered =
            response.dragged() && (panning == Panning::AnyButton || !response.dragged_by(PointerButton::Primary));
        self.hand.follows &= !is_steered;
        let shows_minimap = self.hand.shows_minimap(ui.ctx());
        let context = CanvasContext {
            hand: &self.hand,
            sandbox: &self.handle,
            viewport,
            view,
            has_shapes: preferences.display.shapes,
        };
        let minimap = self.field.minimap_rect(viewport).filter(|_| shows_minimap);
        self.canvas.follow_pointer(ui, minimap, &context);
        self.canvas.draw(ui, &response, &context);
        if shows_minimap {
            self.field.show_minimap(ui, viewport, style);
        }
    }
}
