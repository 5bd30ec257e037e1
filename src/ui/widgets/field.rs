//! The field on screen: its picture, the camera's controls, the minimap and the close-ups.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use egui::emath::GuiRounding;
use egui::{Pos2, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};

use super::close_ups::{self, CloseUps};
use crate::engine::{EngineError, FieldPicture};
use crate::life::land::LandMap;
use crate::life::{Area, Cell, Shape, Size};
use crate::platform::Moment;
use crate::platform::sync::lock;
use crate::ui::render::{Camera, FieldRenderer, Framing, Picture, Pipelines, Refreshed, Scene, Style};
use crate::ui::{theme, words};

const MINIMAP_SIDE: f32 = 140.0;
const MINIMAP_HOLD: Duration = Duration::from_millis(100);
/// Keyboard zooms and pans get about two thirds of the way in this many seconds.
const GLIDE_SECONDS: f32 = 0.06;
const REFIT_SECONDS: f32 = 0.2;

type SharedPicture = Arc<Mutex<Picture>>;

struct Paint(SharedPicture);

impl egui_wgpu::CallbackTrait for Paint {
    fn paint(
        &self,
        _: egui::PaintCallbackInfo,
        pass: &mut wgpu::RenderPass<'static>,
        _: &egui_wgpu::CallbackResources,
    ) {
        lock(&self.0).present(pass);
    }
}

/// Where the field is on screen in this frame.
#[derive(Clone, Copy)]
pub struct Viewport {
    pub rect: Rect,
    camera: Camera,
}

fn pair(vector: Vec2) -> [f64; 2] {
    [vector.x.into(), vector.y.into()]
}

impl Viewport {
    pub fn cell_side(&self) -> f32 {
        self.camera.scale() as f32
    }

    pub fn to_screen(self, field: [f64; 2]) -> Pos2 {
        self.rect.center() + Vec2::from(self.camera.to_screen(field).map(|along| along as f32))
    }

    pub fn to_field(self, screen: Pos2) -> [f64; 2] {
        self.camera.to_field(pair(screen - self.rect.center()))
    }

    pub fn cell_at(&self, screen: Pos2) -> Option<Cell> {
        self.camera.cell_at(pair(screen - self.rect.center()))
    }

    pub fn cell_rect(&self, cell: Cell) -> Rect {
        Rect::from_min_size(
            self.to_screen([cell.x.into(), cell.y.into()]),
            Vec2::splat(self.cell_side()),
        )
    }

    pub fn area_rect(&self, area: Area) -> Rect {
        self.cell_rect(area.corner).union(self.cell_rect(area.last()))
    }

    /// Gives the rectangle of the whole field, on screen or not.
    pub fn field_rect(&self, size: Size) -> Rect {
        Rect::from_min_max(
            self.to_screen([0.0; 2]),
            self.to_screen([size.width.into(), size.height.into()]),
        )
    }

    fn paint(&self, ui: &Ui, size: Size, picture: &SharedPicture, style: Style) {
        // Pixels beyond the field's edges are the panel's, and cost nothing.
        let covered = if style.is_endless {
            self.rect
        } else {
            self.field_rect(size).expand(1.0)
        };
        let rect = self
            .rect
            .intersect(ui.clip_rect())
            .intersect(covered)
            .round_to_pixels(ui.pixels_per_point());
        let pixels = pair(rect.size() * ui.pixels_per_point()).map(|along| along.round().max(1.0) as u32);
        let cells_per_pixel = 1.0 / (self.camera.scale() * f64::from(ui.pixels_per_point()));
        let scene = Scene {
            framing: Framing {
                pixels,
                origin: self.to_field(rect.min),
                cells_per_pixel,
            },
            style,
        };
        lock(picture).wanted = Some(scene);
        ui.painter()
            .add(egui_wgpu::Callback::new_paint_callback(rect, Paint(picture.clone())));
    }
}

/// Which drags move the camera.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Panning {
    AnyButton,
    /// Only the other buttons do, since the main one is a tool's.
    OtherButtons,
}

/// A field on screen: its camera, and the pictures that are drawn of it.
pub struct FieldView {
    size: Size,
    camera: Camera,
    /// The cells to draw. They are kept for one frame only, because an engine cannot reuse their memory meanwhile.
    field: Option<FieldPicture>,
    renderer: Option<FieldRenderer>,
    main: SharedPicture,
    minimap: SharedPicture,
    close_up_pictures: [SharedPicture; 2],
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
    pub fn new(size: Size) -> Self {
        Self {
            size,
            camera: Camera::new(size),
            field: None,
            renderer: None,
            main: Arc::default(),
            minimap: Arc::default(),
            close_up_pictures: Default::default(),
            close_ups: CloseUps::default(),
            land: None,
            zoom_to_go: 0.0,
            pan_to_go: Vec2::ZERO,
            half_viewport: Vec2::ZERO,
            to_frame: None,
        }
    }

    /// Takes up a field that has grown, moved or got other edges. What is in view of the plane stays where it is.
    pub fn change_field(&mut self, before: Shape, shape: Shape) {
        let corner = shape.corner().offset(-before.corner().x, -before.corner().y);
        self.size = shape.size;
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
        let [left, right] = &self.close_up_pictures;
        let mut locked = [&self.main, &self.minimap, left, right].map(|picture| lock(picture));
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
        for picture in [&self.main, &self.minimap].into_iter().chain(&self.close_up_pictures) {
            *lock(picture) = Picture::default();
        }
    }

    pub fn zoom_by(&mut self, factor: f64) {
        self.zoom_to_go += factor.ln();
    }

    pub fn pan_by(&mut self, distance: Vec2) {
        self.pan_to_go += distance;
    }

    fn visit(&mut self, front: Cell) {
        self.zoom_to_go = 0.0;
        self.pan_to_go = Vec2::ZERO;
        self.camera.visit(front);
    }

    /// Goes from the whole field to the front in a close-up, and from there to the next front.
    pub fn visit_next_front(&mut self) {
        let Some(land) = &self.land else { return };
        let on_show = if self.shows_whole_field() {
            self.close_ups.current().into_iter().flatten().next()
        } else {
            None
        };
        if let Some(front) = on_show.or_else(|| self.close_ups.pick(land.fronts.iter().copied(), self.size)) {
            self.visit(front);
        }
    }

    pub fn fit(&mut self) {
        self.zoom_to_go = 0.0;
        self.pan_to_go = Vec2::ZERO;
        if self.camera.is_endless() {
            self.frame(Area::whole(self.size));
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
        let camera = Camera::centred(self.size, pair(rect.size()), f64::max);
        Viewport { rect, camera }.paint(ui, self.size, &self.main, style);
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
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Field"));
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
        viewport.paint(ui, self.size, &self.main, style);
        // The window tests find the cells by this.
        let Rect { min, max } = viewport.field_rect(self.size) * ui.pixels_per_point();
        log::debug!(target: "layout", "the cells cover {} {} {} {}", min.x, min.y, max.x, max.y);
        if !style.is_endless {
            let border = viewport.field_rect(self.size).intersect(rect.expand(8.0));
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

        let distance = pan
            + if response.dragged()
                && (panning == Panning::AnyButton || !response.dragged_by(egui::PointerButton::Primary))
            {
                response.drag_delta()
            } else {
                Vec2::ZERO
            };
        if distance != Vec2::ZERO {
            self.camera.pan_by(pair(distance));
        }
    }

    /// Shows the busiest fronts at the scale of cells, in the margins beside the whole field. A click goes there.
    pub fn show_close_ups(&mut self, ui: &mut Ui, main: Viewport, style: Style, is_running: bool, now: Moment) {
        let frames = if self.shows_whole_field() {
            close_ups::frames(main.rect, main.field_rect(self.size))
        } else {
            None
        };
        let Some((frames, land)) = frames.zip(self.land.as_ref()) else {
            return;
        };
        let fronts = self.close_ups.update(&land.fronts, self.size, is_running, now);
        for (margin, (rect, front)) in frames.into_iter().zip(fronts).enumerate() {
            let Some(front) = front else { continue };
            let near = Viewport {
                rect,
                camera: Camera::close_to(self.size, pair(rect.size()), front),
            };
            near.paint(
                ui,
                self.size,
                &self.close_up_pictures[margin],
                Style { land: None, ..style },
            );
            let response = ui.interact(rect, ui.scope_id().with(("close-up", margin)), Sense::CLICK);
            response
                .widget_info(|| WidgetInfo::labeled(Role::Button, true, ["Western front", "Eastern front"][margin]));
            draw_tie(
                ui,
                main,
                near,
                if response.hovered() { theme::TEXT } else { theme::MUTED },
            );
            if response.on_hover_cursor(egui::CursorIcon::ZoomIn).clicked() {
                self.visit(front);
                ui.request_repaint();
            }
        }
    }

    /// Gives the minimap's place. It has one whenever the field does not fit.
    pub fn minimap_rect(&self, main: Viewport) -> Option<Rect> {
        let cells = vec2(self.size.width as f32, self.size.height as f32);
        let frame_size = (cells * MINIMAP_SIDE / cells.max_elem()).max(Vec2::splat(12.0));
        (!main.camera.shows_whole_field())
            .then(|| Rect::from_min_size(main.rect.right_top() + vec2(-frame_size.x - 14.0, 14.0), frame_size))
    }

    /// Shows the minimap, on which a click moves the camera.
    pub fn show_minimap(&mut self, ui: &mut Ui, main: Viewport, style: Style) {
        let Some(rect) = self.minimap_rect(main) else { return };
        let map = Viewport {
            rect,
            camera: Camera::centred(self.size, pair(rect.size()), f64::min),
        };

        ui.painter().rect(
            rect.expand(3.0),
            4,
            theme::BACKGROUND,
            Stroke::new(1.0, theme::MUTED),
            StrokeKind::Inside,
        );
        map.paint(
            ui,
            self.size,
            &self.minimap,
            Style {
                hold: style.hold.max(MINIMAP_HOLD),
                land: style.land,
                ..Style::default()
            },
        );
        let seen = Rect::from_min_max(
            map.to_screen(main.to_field(main.rect.min)),
            map.to_screen(main.to_field(main.rect.max)),
        );
        // A view that has left a field with no edges shows at the side that it lies beyond.
        let seen = Rect::from_min_max(rect.clamp(seen.min), rect.clamp(seen.max));
        let marker = Rect::from_center_size(seen.center(), seen.size().max(Vec2::splat(5.0))).intersect(rect);
        ui.painter()
            .rect_stroke(marker, 1, Stroke::new(1.5, theme::ACCENT), StrokeKind::Middle);

        let response = ui.interact(rect, ui.scope_id().with("minimap"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "Minimap"));
        if let Some(pointer) = response.interact_pointer_pos() {
            self.camera.look_at(map.to_field(pointer));
            ui.request_repaint();
        }
    }
}

/// Frames a close-up and its place on the map, and joins the two.
fn draw_tie(ui: &Ui, main: Viewport, near: Viewport, ink: egui::Color32) {
    let [first, last] = [near.rect.min, near.rect.max].map(|corner| main.to_screen(near.to_field(corner)));
    let place = Rect::from_center_size(first.lerp(last, 0.5), (last - first).max(Vec2::splat(11.0)));
    let is_left = near.rect.center().x < main.rect.center().x;
    let ends = if is_left {
        [near.rect.right_center(), place.left_center()]
    } else {
        [near.rect.left_center(), place.right_center()]
    };
    let painter = ui.painter();
    // The dark stroke keeps the light one plain on any land.
    for stroke in [
        Stroke::new(3.5, theme::BACKGROUND.gamma_multiply(0.6)),
        Stroke::new(1.5, theme::ACCENT),
    ] {
        painter.line_segment(ends, stroke);
        painter.rect_stroke(place, 2, stroke, StrokeKind::Middle);
    }
    painter.rect_stroke(near.rect, 2, Stroke::new(1.5, ink), StrokeKind::Outside);
    // Nearer than this, the map is only a faint tint.
    let shows_map = main.cell_side() < 1.2;
    let caption = match (is_left, shows_map) {
        (true, true) => "A western front.\nBright land was just taken",
        (true, false) => "A western front",
        (false, _) => words::for_mouse_or_finger(
            ui.ctx(),
            "An eastern front.\nClick or N to go there",
            "An eastern front.\nTap to go there",
        ),
    };
    let below = near.rect.center_bottom() + vec2(0.0, 8.0);
    for (line, offset) in caption.lines().zip([0.0, 16.0]) {
        painter.text(
            below + vec2(0.0, offset),
            egui::Align2::CENTER_TOP,
            line,
            theme::regular(theme::SMALL),
            ink,
        );
    }
}
