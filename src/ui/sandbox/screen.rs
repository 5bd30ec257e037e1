//! The state of the sandbox's screen, and what it makes of actions and keys.

use std::sync::Arc;
use std::time::Duration;

use egui::{CentralPanel, Frame, Ui};

use super::canvas::{Canvas, CanvasContext};
use super::dialogs::SandboxDialog;
use super::hand::{Hand, Tool};
use super::keys::sandbox_key;
use super::toolbar::{show_power_ups, show_toolbar};
use super::top_bar::{show_comments, show_top_bar};
use crate::game::sketch::About;
use crate::game::{Settings, Stamp};
use crate::life::{Area, PerPlayer, Player, Size, SparseGrid, Transform};
use crate::platform::{Job, Moment};
use crate::play::files::{NamedStamp, SketchSource, pattern_as_text};
use crate::play::sandbox::{Command, Edit, SandboxHandle, SandboxView};
use crate::render::Style;
use crate::ui::action::{Action, Actions, DrawingAction, Question, StampAction};
use crate::ui::files::MyStamps;
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::options::{Keymap, Preferences};
use crate::ui::placement::{self, show_stamp_panel};
use crate::ui::services::Services;
use crate::ui::theme;
use crate::ui::widgets::{FieldView, Panning, camera_key, show_bottom_panel, show_task_panel, show_top_panel};

/// A blank field opens on this much of its middle.
const BLANK_VIEW: Size = Size::new(40, 24);
/// The camera that follows asks where the cells are no more often than this, and for a tenth of the time at most.
const FOLLOW_INTERVAL: Duration = Duration::from_millis(100);
const FOLLOW_REST: u32 = 10;

/// What a job has made of the sandbox's cells.
enum Fetched {
    Copied(Arc<SparseGrid>, Result<String, String>),
    Stamp(Stamp),
    Dialog(SandboxDialog),
    Fit(Option<Area>),
    Selection(Option<Area>),
    Nothing,
}

pub struct SandboxScreen {
    pub handle: SandboxHandle,
    pub view: Arc<SandboxView>,
    pub field: FieldView,
    about: Arc<About>,
    hand: Hand,
    canvas: Canvas,
    fetching: Vec<Option<Job<Fetched>>>,
    /// It finds the live cells for the camera that follows them.
    following: Option<Job<Option<Area>>>,
    /// When that last began, and for which view.
    followed: (Moment, Arc<SandboxView>),
    next_follow: Moment,
}

fn area_to_show(cells: Option<Area>, field: Size) -> Area {
    let middle = Area::inside(field, Area::whole(field).middle().corner_of(BLANK_VIEW), BLANK_VIEW);
    cells.or(middle).unwrap_or(Area::whole(field))
}

impl SandboxScreen {
    pub fn start(source: SketchSource, services: &Services) -> Self {
        let (about, size) = (source.sketch.about.clone(), source.sketch.field.size());
        let mut field = FieldView::new(size);
        field.frame(area_to_show(source.sketch.field.bounds(), size));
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
            canvas: Canvas::default(),
            fetching: Vec::new(),
            following: None,
            next_follow: Moment::START,
        }
    }

    /// Takes in what the sandbox has done. Gives the reason why it cannot go on, if there is one.
    pub fn update(&mut self, services: &mut Services) -> Option<String> {
        let frame = self.handle.frame();
        if std::mem::replace(&mut self.view, frame.view).shape.size != self.view.shape.size {
            self.field = FieldView::new(self.view.shape.size);
            self.hand.selection = None;
            self.fit(services);
        }
        self.field.set_picture(frame.picture, None);
        for text in self.handle.notices() {
            services.toasts.add(&text);
        }
        self.follow(services);
        frame.failure
    }

    /// Takes in the jobs that have finished. Gives a dialog if one has become ready.
    pub fn take_fetched(&mut self, services: &mut Services, actions: &mut Actions) -> Option<SandboxDialog> {
        let finished: Vec<Fetched> = self
            .fetching
            .iter_mut()
            .filter_map(|job| services.toasts.result_of(job))
            .collect();
        self.fetching.retain(Option::is_some);
        let mut dialog = None;
        for fetched in finished {
            match fetched {
                Fetched::Copied(cells, text) => {
                    self.hand.copied = Some(cells);
                    let notice = text.map(|text| services.ctx.copy_text(text)).err();
                    services.toasts.add(notice.as_deref().unwrap_or("copied as RLE"));
                }
                Fetched::Stamp(stamp) => {
                    let name = self.about.name.clone().unwrap_or_else(|| "Drawing".into());
                    actions.add(Action::Stamps(StampAction::Keep(NamedStamp { name, stamp })));
                    self.hand.shows_stamps = true;
                }
                Fetched::Dialog(ready) => dialog = Some(ready),
                Fetched::Fit(cells) => self.field.frame(area_to_show(cells, self.view.shape.size)),
                Fetched::Selection(cells) => {
                    self.hand.selection = Some(cells.unwrap_or(Area::whole(self.view.shape.size)))
                }
                Fetched::Nothing => services.toasts.add("there is no live cell there"),
            }
        }
        dialog
    }

    fn follow(&mut self, services: &Services) {
        let now = services.platform.now();
        if let Some(Ok(cells)) = Job::take_finished(&mut self.following) {
            self.next_follow = now + FOLLOW_INTERVAL.max(FOLLOW_REST * now.since(self.followed.0));
            cells
                .filter(|_| self.hand.follows)
                .into_iter()
                .for_each(|cells| self.field.keep_in_view(cells));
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
            sketch.await.ok()?.field.bounds()
        }));
        self.followed = (now, self.view.clone());
    }

    /// Has a job make something of an area's cells or, with none, of the whole field.
    fn fetch(
        &mut self,
        area: Option<Area>,
        services: &Services,
        work: impl FnOnce(SparseGrid) -> Option<Fetched> + Send + 'static,
    ) {
        let cells = self.handle.copy_area(area.unwrap_or(Area::whole(self.view.shape.size)));
        let job = Job::start(&services.platform, async |_| {
            cells.await.ok().and_then(work).unwrap_or(Fetched::Nothing)
        });
        self.fetching.push(Some(job));
    }

    fn fit(&mut self, services: &Services) {
        self.fetch(None, services, |field| Some(Fetched::Fit(field.bounds())));
    }

    pub fn hold(&mut self, cells: SparseGrid) {
        self.hand.hold(Arc::new(cells));
    }

    /// Carries out an action. `settings` are for a match that may start from here. Gives a dialog to show, if any.
    pub fn apply(
        &mut self,
        action: DrawingAction,
        settings: Settings,
        services: &mut Services,
    ) -> Option<SandboxDialog> {
        let selection = self.hand.selection;
        match action {
            DrawingAction::SendAgain(_) if self.view.commands_done < self.handle.commands_sent => {}
            DrawingAction::Send(command) | DrawingAction::SendAgain(command) => self.handle.send(command),
            DrawingAction::SelectAll => {
                self.hand.take_tool(Tool::Select);
                self.fetch(None, services, |field| Some(Fetched::Selection(field.bounds())));
            }
            DrawingAction::Copy => self.copy(services),
            DrawingAction::Cut if selection.is_some() => {
                self.copy(services);
                self.edit_selection(Edit::Clear);
            }
            DrawingAction::Cut => services.toasts.add("select something to cut"),
            DrawingAction::Paste => {
                self.hand.held = self.hand.copied.clone();
                self.hand.selection = None;
            }
            DrawingAction::Clear => self.edit_selection(Edit::Clear),
            DrawingAction::Fill => {
                let (colour, seed) = (self.hand.colour, services.random.bits());
                self.edit_selection(|area| Edit::Fill { area, colour, seed });
            }
            DrawingAction::Transform(transform) => self.transform(transform, services),
            DrawingAction::KeepAsStamp => self.fetch(selection, services, |cells| {
                Some(Fetched::Stamp(Stamp::new(cells.trimmed()?)))
            }),
            DrawingAction::Fit => self.fit(services),
            DrawingAction::Ask(question) => return self.ask(question, settings, services),
        }
        None
    }

    fn edit_selection(&mut self, edit_of: impl FnOnce(Area) -> Edit) {
        if let Some(area) = self.hand.selection {
            self.handle.send(Command::Edit(edit_of(area)));
        }
    }

    fn copy(&mut self, services: &Services) {
        let rule = self.view.presses.base_rule;
        self.fetch(self.hand.selection, services, move |cells| {
            let cells = cells.trimmed()?;
            let text = pattern_as_text(&cells, rule).map_err(|error| error.to_string());
            Some(Fetched::Copied(Arc::new(cells), text))
        });
    }

    /// A selection turns about its middle.
    fn transform(&mut self, transform: Transform, services: &mut Services) {
        if let Some(held) = &mut self.hand.held {
            *held = Arc::new(held.transformed(transform));
        } else if let Some(from) = self.hand.selection {
            let size = transform.size_after(from.size);
            let Some(to) = Area::inside(self.view.shape.size, from.middle().corner_of(size), size) else {
                return services.toasts.add("turned, the selection would not fit the field");
            };
            self.handle.send(Command::Edit(Edit::Move {
                from,
                transform: Some(transform),
                corner: to.corner,
            }));
            self.hand.selection = Some(to);
        }
    }

    fn ask(&mut self, question: Question, settings: Settings, services: &Services) -> Option<SandboxDialog> {
        match question {
            Question::Field => Some(SandboxDialog::of_field(self.view.shape)),
            Question::Rule => Some(SandboxDialog::Rule(self.view.presses.base_rule.to_string())),
            Question::EarlierWork => {
                let mut entries = services.sketches.list();
                entries.retain(|entry| Some(&entry.path) != self.view.path.as_ref());
                Some(SandboxDialog::EarlierWork(entries, Default::default()))
            }
            Question::Opening => {
                self.handle.send(Command::Pause);
                let sketch = self.handle.copy_sketch();
                let work = async |_: &_| match sketch.await {
                    Ok(sketch) => Fetched::Dialog(SandboxDialog::of_openings(
                        sketch.field.clone(),
                        sketch.rule(),
                        settings,
                    )),
                    Err(_) => Fetched::Nothing,
                };
                self.fetching.push(Some(Job::start(&services.platform, work)));
                None
            }
        }
    }

    pub fn key(&mut self, key: &KeyPress, keys: &Keymap) -> Meaning {
        sandbox_key(key, keys, &mut self.hand).unwrap_or_else(|| camera_key(key, &mut self.field))
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        preferences: &Preferences,
        stamps: &mut MyStamps,
        services: &Services,
        actions: &mut Actions,
    ) {
        let (view, hand) = (&*self.view, &mut self.hand);
        let was_following = hand.follows;
        show_top_panel(ui, |ui| show_top_bar(ui, view, &self.about, actions));
        if hand.shows_comments && !self.about.comments.is_empty() {
            show_task_panel(ui, |ui| show_comments(ui, &self.about, hand));
        }
        show_bottom_panel(ui, "tools", |ui| show_toolbar(ui, view, hand, actions));
        if hand.shows_power_ups {
            show_bottom_panel(ui, "power-ups", |ui| show_power_ups(ui, view, preferences, actions));
        }
        if hand.shows_stamps {
            let mut picked = placement::Tool::Cell;
            show_stamp_panel(ui, &mut picked, stamps, hand.colour, u64::MAX, actions);
            if let placement::Tool::Stamp(stamp) = picked {
                hand.hold(Arc::new(stamp.grid().clone()));
            }
        }
        if hand.follows && !was_following {
            actions.add(DrawingAction::Fit);
        }
        CentralPanel::default()
            .frame(Frame::new().fill(theme::BACKGROUND))
            .show(ui, |ui| self.show_field(ui, preferences, services, actions));
    }

    fn show_field(&mut self, ui: &mut Ui, preferences: &Preferences, services: &Services, actions: &mut Actions) {
        let view = &self.view;
        let active = PerPlayer::from_fn(|player: Player| view.presses.active(player, view.generation).is_some());
        let style = preferences.display.style(view.speed, active);
        // What is drawn must not wait for a picture that is held back, or fade in.
        let style = if view.is_running {
            style
        } else {
            Style {
                hold: Duration::ZERO,
                fade: Duration::ZERO,
                ..style
            }
        };
        let pans = self.hand.tool == Tool::Pan && self.hand.held.is_none();
        let (response, viewport) = self.field.show(
            ui,
            style,
            false,
            if pans {
                Panning::AnyButton
            } else {
                Panning::OtherButtons
            },
        );
        let is_steered = response.dragged() && (pans || !response.dragged_by(egui::PointerButton::Primary));
        self.hand.follows &= !is_steered;
        let mut context = CanvasContext {
            hand: &mut self.hand,
            sandbox: &mut self.handle,
            platform: &services.platform,
            viewport,
            field: view.shape.size,
            commands_shown: view.commands_done,
            has_shapes: preferences.display.shapes,
        };
        if let Some(notice) = self
            .canvas
            .follow_pointer(ui, self.field.minimap_rect(viewport), &mut context)
        {
            actions.add(Action::Notice(notice));
        }
        self.canvas.draw(ui, &response, &context);
        self.field.show_minimap(ui, viewport, style);
    }
}
