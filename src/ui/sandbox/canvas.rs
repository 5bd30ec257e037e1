//! The pointer on the sandbox's field: strokes, selections and held cells, and how each looks meanwhile.

use egui::{Color32, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2};

use super::hand::{DrawingTool, Hand};
use crate::life::{Extent, Player, Point, Shape, Size, SparseGrid, Transform};
use crate::play::sandbox::{Command, Edit, SandboxHandle, SandboxView, parts_on, place_on};
use crate::ui::theme;
use crate::ui::widgets::{Viewport, cell_shape, is_pinching};

/// The most held cells that are drawn one by one. More show as their outline alone.
const MOST_GHOST_CELLS: usize = 6000;

/// A finger that goes further than this many points is drawing.
const FINGER_SLACK: f32 = 8.0;

enum Drag {
    /// A stroke of the pen. With no colour it erases.
    Stroke {
        last: Point,
        colour: Option<Player>,
    },
    Select {
        anchor: Point,
        /// The rectangle so far. There is none until the pointer has left the anchor.
        rectangle: Option<Extent>,
    },
    Move(Grip),
}

/// A hold on the selection.
struct Grip {
    grabbed: Point,
    /// How far the selection has been moved since it was grabbed.
    by: Point,
    transforms: Vec<Transform>,
    /// Whether the sandbox has yet to be told the latest move or transform.
    has_news: bool,
    has_told: bool,
}

impl Grip {
    fn tell(&mut self, sandbox: &SandboxHandle) {
        if std::mem::take(&mut self.has_news) {
            let (by, transforms) = (self.by, self.transforms.clone());
            let continues = std::mem::replace(&mut self.has_told, true);
            let command = if continues {
                Command::ContinueEdit
            } else {
                Command::Edit
            };
            sandbox.send(command(Edit::Move { by, transforms }));
        }
    }
}

/// A piece of a stroke that the field on show does not hold yet.
struct FreshPaint {
    /// The number of its command.
    serial: u64,
    points: Vec<Point>,
    colour: Option<Player>,
}

/// The drag that is under way on the sandbox's field, and the paint that the field does not hold yet.
#[derive(Default)]
pub struct SandboxCanvas {
    drag: Option<Drag>,
    fresh: Vec<FreshPaint>,
    /// Where a finger has come down. It does nothing until it moves or lifts, since it may be the first of a pinch.
    resting_finger: Option<Pos2>,
}

/// What the canvas works on, but does not own.
pub struct CanvasContext<'a> {
    pub hand: &'a mut Hand,
    pub sandbox: &'a SandboxHandle,
    pub viewport: Viewport,
    /// The view that goes with the field on show.
    pub view: &'a SandboxView,
    pub has_shapes: bool,
}

impl CanvasContext<'_> {
    /// Gives a point of the plane. A drag that leaves the view stays at its edge.
    fn point_at(&self, position: Pos2) -> Point {
        let [x, y] = self
            .viewport
            .to_field(self.viewport.rect.clamp(position))
            .map(|along| along.floor() as i64);
        self.view.shape.corner().offset(x, y)
    }

    /// Gives the nearest point that is not beyond an edge.
    fn within_edges(&self, point: Point) -> Point {
        if self.view.shape.is_endless() {
            return point;
        }
        place_on(Shape::plane(self.view.shape.size), Extent::of_cell(point)).map_or(point, |spot| spot.corner)
    }

    /// Gives where held cells would go.
    fn place_for(&self, cells: &SparseGrid, point: Point) -> Option<Extent> {
        let (corner, size) = (self.within_edges(point).corner_of(cells.size()), cells.size());
        place_on(self.view.shape, Extent { corner, size })
    }

    /// Gives a rectangle as it is seen, which on a torus may be in up to four pieces.
    fn pieces_of(&self, rectangle: Extent) -> Vec<Extent> {
        let shape = self.view.shape;
        if shape.is_endless() {
            return vec![rectangle];
        }
        let parts = parts_on(shape, rectangle).into_iter();
        parts.map(|part| shape.extent_of(part.on_field)).collect()
    }

    fn is_selected(&self, point: Point) -> bool {
        let mut pieces = self.view.selection.into_iter().flat_map(|whole| self.pieces_of(whole));
        pieces.any(|piece| piece.contains(Extent::of_cell(point)))
    }

    fn on_screen(&self, Extent { corner, size }: Extent) -> Rect {
        let Point { x, y } = self.view.shape.on_field(corner);
        let first = [x, y].map(|along| along as f64);
        let end = [first[0] + f64::from(size.width), first[1] + f64::from(size.height)];
        Rect::from_min_max(self.viewport.to_screen(first), self.viewport.to_screen(end))
    }
}

/// Gives the points from one to another, each next to the one before.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    let along = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from.offset(along(to.x - from.x, step), along(to.y - from.y, step)))
}

impl SandboxCanvas {
    /// Follows every event of the pointer, rather than one position a frame, so that a quick curve stays a curve.
    /// A press inside `covered` is another widget's.
    pub fn follow_pointer(&mut self, ui: &Ui, covered: Option<Rect>, context: &mut CanvasContext<'_>) {
        let is_free = |position: Pos2| {
            let is_on_top = ui
                .ctx()
                .layer_id_at(position)
                .is_none_or(|layer| layer == ui.layer_id());
            is_on_top
                && context.viewport.rect.contains(position)
                && !covered.is_some_and(|rect| rect.contains(position))
        };
        let is_pointer = |event: &&Event| matches!(event, Event::PointerButton { .. } | Event::PointerMoved(_));
        let mut events: Vec<Event> = ui.input(|input| input.events.iter().filter(is_pointer).cloned().collect());
        events.retain(|event| !matches!(*event, Event::PointerButton { pos, pressed: true, .. } if !is_free(pos) || ui.ctx().any_popup_open()));
        if is_pinching(ui) {
            self.resting_finger = None;
            return self.release(context.sandbox);
        }
        let is_finger = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Touch { .. })));
        for event in events {
            let has_left =
                |start: &mut Pos2| !matches!(event, Event::PointerMoved(to) if start.distance(to) < FINGER_SLACK);
            if let Some(start) = self.resting_finger.take_if(has_left) {
                self.press(context.point_at(start), false, context);
            }
            match event {
                Event::PointerButton { pos, pressed: true, .. } if is_finger => self.resting_finger = Some(pos),
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } => {
                    self.press(context.point_at(pos), modifiers.shift, context);
                }
                Event::PointerButton {
                    button: PointerButton::Primary,
                    ..
                } => self.release(context.sandbox),
                Event::PointerMoved(position) => self.drag_to(context.point_at(position), context),
                _ => {}
            }
        }
        // The button may have gone up over another window.
        if !ui.input(|input| input.pointer.primary_down()) {
            self.release(context.sandbox);
        }
        // A large selection takes a while to move, so it skips the places that the pointer has already left.
        if let Some(Drag::Move(grip)) = &mut self.drag
            && context.sandbox.has_kept_up(context.view)
        {
            grip.tell(context.sandbox);
        }
    }

    fn press(&mut self, point: Point, is_shifted: bool, context: &mut CanvasContext<'_>) {
        if let Some(cells) = context.hand.held.clone() {
            let corner = context.within_edges(point).corner_of(cells.size());
            return context.sandbox.send(Command::Edit(Edit::Put { cells, corner }));
        }
        self.drag = match context.hand.tool {
            DrawingTool::Pan => None,
            tool @ (DrawingTool::Draw | DrawingTool::Erase) => {
                let colour = (tool == DrawingTool::Draw && !is_shifted).then_some(context.hand.colour);
                self.paint(point, point, colour, Command::Edit, context);
                Some(Drag::Stroke { last: point, colour })
            }
            DrawingTool::Select if context.is_selected(point) => Some(Drag::Move(Grip {
                grabbed: point,
                by: Point::default(),
                transforms: Vec::new(),
                has_news: false,
                has_told: false,
            })),
            DrawingTool::Select => {
                context.sandbox.send(Command::Select(None));
                Some(Drag::Select {
                    anchor: context.within_edges(point),
                    rectangle: None,
                })
            }
        };
    }

    fn drag_to(&mut self, point: Point, context: &mut CanvasContext<'_>) {
        match &mut self.drag {
            Some(Drag::Stroke { last, colour }) if *last != point => {
                let (from, colour) = (std::mem::replace(last, point), *colour);
                self.paint(from, point, colour, Command::ContinueEdit, context);
            }
            Some(Drag::Select { anchor, rectangle }) => {
                let near = |at: i64, anchor: i64| {
                    let reach = i64::from(Size::LONGEST_SIDE) - 1;
                    at.clamp(anchor - reach, anchor + reach)
                };
                let Point { x, y } = context.within_edges(point);
                let (x, y) = (near(x, anchor.x), near(y, anchor.y));
                let spanned = Extent::of_cell(*anchor).union(Extent::of_cell(Point { x, y }));
                if spanned != rectangle.unwrap_or(Extent::of_cell(*anchor)) {
                    *rectangle = Some(spanned);
                    context.sandbox.send(Command::Select(*rectangle));
                }
            }
            Some(Drag::Move(grip)) => {
                let by = point.offset(-grip.grabbed.x, -grip.grabbed.y);
                grip.has_news |= std::mem::replace(&mut grip.by, by) != by;
            }
            _ => {}
        }
    }

    fn release(&mut self, sandbox: &SandboxHandle) {
        if let Some(Drag::Move(mut grip)) = self.drag.take() {
            grip.tell(sandbox);
        }
    }

    /// Leaves a selection that is being dragged where it is, so that what comes next acts on what is seen.
    pub fn let_go_of_selection(&mut self, sandbox: &SandboxHandle) {
        if matches!(self.drag, Some(Drag::Move(_))) {
            self.release(sandbox);
        }
    }

    /// Turns or flips a selection that is being dragged, as part of the drag. Says whether there is one.
    pub fn transform_dragged(&mut self, transform: Transform, sandbox: &SandboxHandle) -> bool {
        let Some(Drag::Move(grip)) = &mut self.drag else {
            return false;
        };
        grip.transforms.push(transform);
        grip.has_news = true;
        grip.tell(sandbox);
        true
    }

    /// Takes back the drag of a selection, or of its rectangle. Says whether there was one.
    pub fn cancel_drag(&mut self, sandbox: &SandboxHandle) -> bool {
        match self.drag.take_if(|drag| !matches!(drag, Drag::Stroke { .. })) {
            Some(Drag::Move(grip)) => Grip {
                by: Point::default(),
                transforms: Vec::new(),
                has_news: grip.has_told,
                ..grip
            }
            .tell(sandbox),
            Some(_) => sandbox.send(Command::Select(None)),
            None => return false,
        }
        true
    }

    fn paint(
        &mut self,
        from: Point,
        to: Point,
        colour: Option<Player>,
        command: fn(Edit) -> Command,
        context: &mut CanvasContext<'_>,
    ) {
        let points: Vec<Point> = line(from, to)
            .filter(|&point| context.within_edges(point) == point)
            .collect();
        context.sandbox.send(command(Edit::Paint(points.clone(), colour)));
        self.fresh.push(FreshPaint {
            serial: context.sandbox.requests_sent(),
            points,
            colour,
        });
    }

    /// Draws all that is not in the field itself. So a stroke shows in the frame in which it is made, however large the field.
    pub fn draw(&mut self, ui: &Ui, response: &Response, context: &CanvasContext<'_>) {
        let painter = ui.painter_at(context.viewport.rect);
        self.fresh.retain(|paint| paint.serial > context.view.commands_done);
        for FreshPaint { points, colour, .. } in &self.fresh {
            for &point in points {
                let square = at_least(context.on_screen(Extent::of_cell(point)), 1.5);
                let fill = colour.map_or(theme::DEAD, theme::colour);
                painter.add(cell_shape(
                    square,
                    colour.unwrap_or(Player::Red),
                    context.has_shapes,
                    fill,
                ));
            }
        }
        let selection = match self.drag {
            Some(Drag::Select { rectangle, .. }) => rectangle,
            _ => context.view.selection.filter(|_| context.hand.allows_selection()),
        };
        let tint = theme::ACCENT.gamma_multiply(if context.view.is_floating { 0.12 } else { 0.06 });
        for piece in selection.into_iter().flat_map(|whole| context.pieces_of(whole)) {
            draw_outline(&painter, context.on_screen(piece), tint, theme::ACCENT);
        }
        if let Some(point) = response.hover_pos().map(|position| context.point_at(position)) {
            ui.ctx().set_cursor_icon(self.draw_pointer(&painter, point, context));
        }
    }

    fn draw_pointer(&self, painter: &Painter, point: Point, context: &CanvasContext<'_>) -> CursorIcon {
        let hand = &*context.hand;
        match (&hand.held, hand.tool) {
            (Some(cells), _) => {
                let Some(place) = context.place_for(cells, point) else {
                    return CursorIcon::NotAllowed;
                };
                draw_held(painter, cells, place, context);
                CursorIcon::Default
            }
            (None, DrawingTool::Pan) => CursorIcon::Grab,
            (None, DrawingTool::Select)
                if context.is_selected(point) && !matches!(self.drag, Some(Drag::Select { .. })) =>
            {
                CursorIcon::Move
            }
            (None, DrawingTool::Select) => CursorIcon::Crosshair,
            (None, tool) => {
                let ink = if tool == DrawingTool::Draw {
                    theme::colour(hand.colour)
                } else {
                    theme::MUTED
                };
                let square = context.on_screen(Extent::of_cell(context.within_edges(point)));
                draw_outline(painter, square, Color32::TRANSPARENT, ink);
                CursorIcon::Crosshair
            }
        }
    }
}

fn at_least(rect: Rect, side: f32) -> Rect {
    Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(side)))
}

fn draw_outline(painter: &Painter, rect: Rect, fill: Color32, ink: Color32) {
    painter.rect(at_least(rect, 4.0), 2, fill, Stroke::new(1.5, ink), StrokeKind::Outside);
}

fn draw_held(painter: &Painter, cells: &SparseGrid, place: Extent, context: &CanvasContext<'_>) {
    let (shape, is_crowded) = (context.view.shape, cells.owned_cells().nth(MOST_GHOST_CELLS).is_some());
    if !is_crowded {
        painter.extend(cells.owned_cells().map(|(cell, player)| {
            let point = place.corner.offset(cell.x, cell.y);
            let wrapped = shape.cell_at(point).map_or(point, |cell| shape.on_plane(cell));
            let square = at_least(context.on_screen(Extent::of_cell(wrapped)), 1.0);
            cell_shape(
                square,
                player,
                context.has_shapes,
                theme::colour(player).gamma_multiply(0.7),
            )
        }));
    }
    let fill = theme::MUTED.gamma_multiply(if is_crowded { 0.25 } else { 0.0 });
    for piece in context.pieces_of(place) {
        draw_outline(painter, context.on_screen(piece), fill, theme::MUTED);
    }
}

#[test]
fn a_line_has_no_gaps_and_reaches_its_end() {
    for (x, y) in [(0, 0), (7, 0), (-9, 4), (3, -50), (-6, -6)] {
        let points: Vec<Point> = line(Point::default(), Point { x, y }).collect();
        assert_eq!(
            [points[0], points[points.len() - 1]],
            [Point::default(), Point { x, y }]
        );
        assert!(
            points
                .windows(2)
                .all(|pair| (pair[0].x - pair[1].x).abs().max((pair[0].y - pair[1].y).abs()) == 1)
        );
    }
}
