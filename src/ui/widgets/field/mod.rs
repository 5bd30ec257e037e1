//! The field on screen: its pictures, and the camera's controls.

mod insets;
mod viewport;

use std::sync::Arc;

use egui::{Key, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2};
use viewport::{SharedPicture, pair};

use super::close_ups::CloseUps;
use crate::engine::{EngineError, FieldPicture};
use crate::life::land::LandMap;
use crate::life::{Area, Cell, Point, Shape};
use crate::platform::sync::lock;
use crate::ui::key_press::{KeyPress, Meaning};
use crate::ui::render::{Camera, FieldRenderer, Picture, Pipelines, Refreshed, Style};
use crate::ui::theme;
use crate::ui::widgets::describe;

pub use viewport::Viewport;

const ZOOM_STEP: f64 = 1.5;
const PAN_STEP: f32 = 70.0;
/// Keyboard zooms and pans get about two thirds of the way in this many seconds.
const GLIDE_SECONDS: f32 = 0.06;
const REFIT_SECONDS: f32 = 0.2;

/// The places of the pictures in a view's list. The two close-ups come last.
const MAIN: usize = 0;
const MINIMAP: usize = 1;
const CLOSE_UPS: usize = 2;

/// Which drags move the camera.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panning {
    AnyButton,
    /// Only the other buttons do, since the main one is a tool's.
    OtherButtons,
}

/// A field on screen: its camera, and the pictures that are drawn of it.
pub struct FieldView {
    /// The shape of the field that is on screen. One with no edges changes as it grows.
    shape: Shape,
    camera: Camera,
    /// The cells to draw. They are kept for one frame only, because an engine cannot reuse their memory meanwhile.
    field: Option<FieldPicture>,
    renderer: Option<FieldRenderer>,
    pictures: [SharedPicture; 4],
    close_ups: CloseUps,
    land: Option<Arc<LandMap>>,
    /// What is left to do of keyboard zooms, as a logarithm, and of pans.
    zoom_to_go: f64,
    pan_to_go: Vec2,
    half_viewport: Vec2,
    /// An area to bring into view, once the size of the view is known.
    to_frame: Option<Area>,
}

impl FieldView {
    pub fn new(shape: Shape) -> Self {
        let mut camera = Camera::new(shape.size);
        camera.change_field(shape.size, Point::default(), shape.is_endless());
        Self {
            shape,
            camera,
            field: None,
            renderer: None,
            pictures: Default::default(),
            close_ups: CloseUps::default(),
            land: None,
            zoom_to_go: 0.0,
            pan_to_go: Vec2::ZERO,
            half_viewport: Vec2::ZERO,
            to_frame: None,
        }
    }

    /// Takes up a field that has grown, moved or got other edges. What is in view of the plane stays where it is.
    pub fn change_field(&mut self, shape: Shape) {
        let before = std::mem::replace(&mut self.shape, shape);
        if before == shape {
            return;
        }
        let corner = shape.corner().offset(-before.corner().x, -before.corner().y);
        self.camera.change_field(shape.size, corner, shape.is_endless());
        self.to_frame = self.to_frame.and_then(|area| shape.area_of(before.extent_of(area)));
        // A picture that is held would be lined up by the old corner.
        self.forget_pictures();
    }

    pub fn set_picture(&mut self, field: Option<FieldPicture>, land: Option<Arc<LandMap>>) {
        self.field = field;
        self.land = land;
    }

    /// Draws what the frame shows of the field.
    pub fn draw(&mut self, pipelines: &Arc<Pipelines>) -> Result<Refreshed, EngineError> {
        let Some(field) = self.field.take() else {
            return Ok(Refreshed::default());
        };
        let renderer = self
            .renderer
            .get_or_insert_with(|| FieldRenderer::new(pipelines.clone()));
        if let Some(land) = &self.land {
            renderer.show_land(land)?;
        }
        let mut locked = self.pictures.each_ref().map(|picture| lock(picture));
        let mut pictures = locked.each_mut().map(|picture| &mut **picture);
        let next = renderer.refresh(&field, &mut pictures, pipelines.gpu.platform.now());
        for picture in pictures {
            picture.wanted = None;
        }
        next
    }

    pub fn release_device(&mut self) {
        self.field = None;
        self.renderer = None;
        self.forget_pictures();
    }

    fn forget_pictures(&mut self) {
        for picture in &self.pictures {
            *lock(picture) = Picture::default();
        }
    }

    /// Gives the meaning of a key that no screen has a use for. Some move the camera.
    pub fn key(&mut self, key: &KeyPress) -> Meaning {
        match (key.symbol, key.direction()) {
            (Some(Key::OpenBracket), _) => self.zoom_to_go -= ZOOM_STEP.ln(),
            (Some(Key::CloseBracket), _) => self.zoom_to_go += ZOOM_STEP.ln(),
            (Some(Key::F), _) => self.fit(),
            (Some(Key::N), _) => self.visit_next_front(),
            (_, Some((dx, dy))) => self.pan_to_go -= Vec2::new(dx.into(), dy.into()) * PAN_STEP,
            _ => return Meaning::ForEgui,
        }
        Meaning::Done
    }

    fn visit(&mut self, front: Cell) {
        self.zoom_to_go = 0.0;
        self.pan_to_go = Vec2::ZERO;
        self.camera.visit(front);
    }

    /// Goes from the whole field to the front in a close-up, and from there to the next front.
    fn visit_next_front(&mut self) {
        let Some(land) = &self.land else { return };
        let [west, east] = self.close_ups.current();
        let on_show = west.or(east).filter(|_| self.shows_whole_field());
        if let Some(front) = on_show.or_else(|| self.close_ups.pick(land.fronts.iter().copied(), self.shape.size)) {
            self.visit(front);
        }
    }

    pub fn fit(&mut self) {
        self.zoom_to_go = 0.0;
        self.pan_to_go = Vec2::ZERO;
        if self.camera.is_endless() {
            self.frame(Area::whole(self.shape.size));
        } else {
            self.camera.fit();
        }
    }

    pub fn frame(&mut self, area: Area) {
        self.to_frame = Some(area);
    }

    /// Frames an area, unless it is well in view already.
    pub fn keep_in_view(&mut self, area: Area) {
        if !self.camera.shows_well(area) {
            self.frame(area);
        }
    }

    pub fn shows_whole_field(&self) -> bool {
        self.camera.shows_whole_field()
    }

    pub fn centre_cell(&self) -> Cell {
        self.camera.cell_at([0.0; 2]).unwrap_or_default()
    }

    pub fn bring_into_view(&mut self, cell: Cell) {
        let position = [cell.x, cell.y].map(|along| f64::from(along) + 0.5);
        if (0..2).any(|axis| self.camera.to_screen(position)[axis].abs() > self.half_viewport[axis].into()) {
            self.camera.look_at(position);
        }
    }

    /// Fills the space with the field, as a backdrop.
    pub fn show_as_backdrop(&self, ui: &Ui, rect: Rect, style: Style) {
        let camera = Camera::centred(self.shape.size, pair(rect.size()), f64::max);
        Viewport { rect, camera }.paint(ui, self.shape.size, &self.pictures[MAIN], style);
    }

    /// Shows the field in all the room that is left. With `glides`, the field takes a moment to follow a change in its
    /// room, rather than jumping.
    pub fn show(&mut self, ui: &mut Ui, style: Style, glides: bool, panning: Panning) -> (Response, Viewport) {
        let (room, response) = ui.allocate_exact_size(ui.available_size(), Sense::CLICK | Sense::DRAG);
        let seconds = if glides { REFIT_SECONDS } else { 0.0 };
        let edge =
            |name: &str, goal: f32| ui.animate_value_with_time(egui::Id::unique(("field's edge", name)), goal, seconds);
        let eased = Rect::from_x_y_ranges(
            edge("left", room.min.x)..=edge("right", room.max.x),
            edge("top", room.min.y)..=edge("bottom", room.max.y),
        );
        let rect = if glides { eased } else { room };
        describe(&response, Role::Canvas, "Field");
        self.half_viewport = rect.size() / 2.0;
        self.camera.set_viewport(pair(rect.size()));
        if let Some(area) = self.to_frame.take() {
            self.camera.frame(area);
        }
        self.steer(ui, &response, panning);
        let viewport = Viewport {
            rect,
            camera: self.camera,
        };
        viewport.paint(ui, self.shape.size, &self.pictures[MAIN], style);
        // The window tests find the cells by this.
        let Rect { min, max } = viewport.field_rect(self.shape.size) * ui.pixels_per_point();
        log::debug!(target: "layout", "the cells cover {} {} {} {}", min.x, min.y, max.x, max.y);
        if !style.is_endless {
            let border = viewport.field_rect(self.shape.size).intersect(rect.expand(8.0));
            ui.painter_at(rect)
                .rect_stroke(border, 2, Stroke::new(1.0, theme::LINE), StrokeKind::Outside);
        }
        (response, viewport)
    }

    fn steer(&mut self, ui: &Ui, response: &Response, panning: Panning) {
        let anchor = response
            .hover_pos()
            .map_or(Vec2::ZERO, |pointer| pointer - response.rect.center());
        let (wheel, pinch, seconds) =
            ui.input(|input| (input.smooth_scroll_delta.y, input.zoom_delta(), input.stable_dt));
        let share = if self.zoom_to_go.abs() < 0.01 && self.pan_to_go.length() < 1.0 {
            1.0
        } else {
            1.0 - (-seconds / GLIDE_SECONDS).exp()
        };
        let (zoom, pan) = (self.zoom_to_go * f64::from(share), self.pan_to_go * share);
        self.zoom_to_go -= zoom;
        self.pan_to_go -= pan;
        if share < 1.0 {
            ui.request_repaint();
        }
        if let Some(fingers) = ui.input(|input| input.multi_touch()) {
            // Two players' fingers on their power-ups are no pinch.
            if response.rect.contains(fingers.start_pos) && response.rect.contains(fingers.center_pos) {
                self.camera.pan_by(pair(fingers.translation_delta));
                self.camera.zoom_by(
                    fingers.zoom_delta.into(),
                    pair(fingers.center_pos - response.rect.center()),
                );
            }
            return;
        }
        let by_pointer = if response.hovered() {
            f64::from(wheel * 0.008 + pinch.ln())
        } else {
            0.0
        };
        if zoom + by_pointer != 0.0 {
            self.camera.zoom_by((zoom + by_pointer).exp(), pair(anchor));
        }

        let is_for_tool = panning == Panning::OtherButtons && response.dragged_by(egui::PointerButton::Primary);
        // The delta is zero while nothing is dragged.
        let distance = pan + if is_for_tool { Vec2::ZERO } else { response.drag_delta() };
        if distance != Vec2::ZERO {
            self.camera.pan_by(pair(distance));
        }
    }
}
