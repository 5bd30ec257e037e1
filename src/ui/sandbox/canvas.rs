//! The pointer on the sandbox's field: strokes, selections and held cells, and how each looks meanwhile.

use std::sync::Arc;

use egui::{Color32, CursorIcon, Event, Painter, PointerButton, Pos2, Rect, Response, Stroke, StrokeKind, Ui, Vec2};

use super::hand::{Hand, Tool};
use crate::life::{Area, Cell, Player, Point, Shape, Size, SparseGrid};
use crate::platform::{Job, Platform};
use crate::play::sandbox::{Command, Edit, SandboxHandle};
use crate::ui::theme;
use crate::ui::widgets::{Viewport, cell_shape, is_pinching};

/// More cells than this show as their outline alone.
const MOST_GHOST_CELLS: usize = 6000;

/// A finger that goes further than this many points is drawing.
const FINGER_SLACK: f32 = 8.0;

enum Drag {
    /// With no colour it erases.
    Stroke {
        last: Point,
        colour: Option<Player>,
    },
    Select {
        anchor: Cell,
    },
    /// The selection was grabbed at this point, when it lay here.
    Move {
        grabbed: Point,
        from: Area,
        cells: Option<SparseGrid>,
        fetching: Option<Job<Option<SparseGrid>>>,
    },
}

/// A piece of a stroke that the field on show does not hold yet.
struct FreshPaint {
    /// The number of its command.
    serial: u64,
    cells: Vec<Cell>,
    colour: Option<Player>,
}

#[derive(Default)]
pub struct Canvas {
    drag: Option<Drag>,
    fresh: Vec<FreshPaint>,
    /// Where a finger has come down. It does nothing until it moves or lifts, since it may be the first of a pinch.
    resting_finger: Option<Pos2>,
}

/// What the canvas works on, but does not own.
pub struct CanvasContext<'a> {
    pub hand: &'a mut Hand,
    pub sandbox: &'a mut SandboxHandle,
    pub platform: &'a Platform,
    pub viewport: Viewport,
    pub field: Size,
    /// The number of commands that the field on show holds.
    pub commands_shown: u64,
    pub has_shapes: bool,
}

impl CanvasContext<'_> {
    /// A drag that leaves the view stays at its edge.
    fn point_at(&self, position: Pos2) -> Point {
        let [x, y] = self
            .viewport
            .to_field(self.viewport.rect.clamp(position))
            .map(|along| along.floor() as i64);
        Point { x, y }
    }

    fn cell_near(&self, point: Point) -> Cell {
        Area::inside(self.field, point, Size::square(1))
            .map(|area| area.corner)
            .unwrap_or_default()
    }

    /// Gives where held cells would go.
    fn place_for(&self, cells: &SparseGrid, point: Point) -> Option<Area> {
        Area::inside(self.field, point.corner_of(cells.size()), cells.size())
    }
}

/// Gives the points from one to another, each next to the one before.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let steps = (to.x - from.x).abs().max((to.y - from.y).abs());
    let along = move |distance: i64, step: i64| (2 * distance * step + steps).div_euclid(2 * steps.max(1));
    (0..=steps).map(move |step| from.offset(along(to.x - from.x, step), along(to.y - from.y, step)))
}

impl Canvas {
    /// It follows every event, rather than one position a frame, so that a quick curve stays a curve.
    /// A press inside `covered` is another widget's. Gives a notice, if there is one.
    pub fn follow_pointer(
        &mut self,
        ui: &Ui,
        covered: Option<Rect>,
        context: &mut CanvasContext<'_>,
    ) -> Option<String> {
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
            self.release(context);
            return None;
        }
        let is_finger = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Touch { .. })));
        let mut notice = None;
        for event in events {
            let has_left =
                |start: &mut Pos2| !matches!(event, Event::PointerMoved(to) if start.distance(to) < FINGER_SLACK);
            if let Some(start) = self.resting_finger.take_if(has_left) {
                notice = self.press(context.point_at(start), false, context).err();
            }
            match event {
                Event::PointerButton { pos, pressed: true, .. } if is_finger => self.resting_finger = Some(pos),
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed: true,
                    modifiers,
                } => {
                    notice = self.press(context.point_at(pos), modifiers.shift, context).err();
                }
                Event::PointerButton {
                    button: PointerButton::Primary,
                    ..
                } => self.release(context),
                Event::PointerMoved(position) => self.drag_to(context.point_at(position), context),
                _ => {}
            }
        }
        // The button may have gone up over another window.
        if !ui.input(|input| input.pointer.primary_down()) {
            self.release(context);
        }
        notice
    }

    fn press(&mut self, point: Point, is_shifted: bool, context: &mut CanvasContext<'_>) -> Result<(), String> {
        if let Some(cells) = context.hand.held.clone() {
            let too_large = || {
                format!(
                    "the pattern is {}, and the field only {}: make the field larger",
                    cells.size(),
                    context.field
                )
            };
            let corner = context.place_for(&cells, point).ok_or_else(too_large)?.corner;
            context.sandbox.send(Command::Edit(Edit::Put { cells, corner }));
            return Ok(());
        }
        let cell = context.cell_near(point);
        self.drag = match (context.hand.tool, context.hand.selection) {
            (Tool::Pan, _) => None,
            (tool @ (Tool::Draw | Tool::Erase), _) => {
                let colour = (tool == Tool::Draw && !is_shifted).then_some(context.hand.colour);
                self.paint(point, point, colour, Command::Edit, context);
                Some(Drag::Stroke { last: point, colour })
            }
            (Tool::Select, Some(from)) if from.contains(cell) => {
                let cells = context.sandbox.copy_area(from);
                Some(Drag::Move {
                    grabbed: point,
                    from,
                    cells: None,
                    fetching: Some(Job::start(context.platform, async |_| cells.await.ok())),
                })
            }
            (Tool::Select, _) => {
                context.hand.selection = None;
                Some(Drag::Select { anchor: cell })
            }
        };
        Ok(())
    }

    fn drag_to(&mut self, point: Point, context: &mut CanvasContext<'_>) {
        match &mut self.drag {
            Some(Drag::Stroke { last, colour }) if *last != point => {
                let (from, colour) = (std::mem::replace(last, point), *colour);
                self.paint(from, point, colour, Command::ContinueEdit, context);
            }
            Some(Drag::Select { anchor })
                if context.hand.selection.is_some() || context.cell_near(point) != *anchor =>
            {
                context.hand.selection = Some(Area::spanning(*anchor, context.cell_near(point)));
            }
            Some(Drag::Move { grabbed, from, .. }) => {
                let corner = Point::from(from.corner).offset(point.x - grabbed.x, point.y - grabbed.y);
                context.hand.selection = Area::inside(context.field, corner, from.size);
            }
            _ => {}
        }
    }

    fn release(&mut self, context: &mut CanvasContext<'_>) {
        if let (Some(Drag::Move { from, .. }), Some(to)) = (self.drag.take(), context.hand.selection) {
            context.sandbox.send(Command::Edit(Edit::Move {
                from,
                transform: None,
                corner: to.corner,
            }));
        }
    }

    fn paint(
        &mut self,
        from: Point,
        to: Point,
        colour: Option<Player>,
        command: fn(Edit) -> Command,
        context: &mut CanvasContext<'_>,
    ) {
        let field = Shape::plane(context.field);
        let cells: Vec<Cell> = line(from, to).filter_map(|point| field.locate(point)).collect();
        context.sandbox.send(command(Edit::Paint(cells.clone(), colour)));
        self.fresh.push(FreshPaint {
            serial: context.sandbox.commands_sent,
            cells,
            colour,
        });
    }

    /// Draws all that is not in the field itself. So a stroke shows in the frame in which it is made, however large the field.
    pub fn draw(&mut self, ui: &Ui, response: &Response, context: &CanvasContext<'_>) {
        let (painter, hand) = (ui.painter_at(context.viewport.rect), &*context.hand);
        self.fresh.retain(|paint| paint.serial > context.commands_shown);
        for FreshPaint { cells, colour, .. } in &self.fresh {
            for &cell in cells {
                let square = at_least(context.viewport.cell_rect(cell), 1.5);
                let fill = colour.map_or(theme::DEAD, theme::colour);
                painter.add(cell_shape(
                    square,
                    colour.unwrap_or(Player::Red),
                    context.has_shapes,
                    fill,
                ));
            }
        }
        if let Some(Drag::Move {
            from, cells, fetching, ..
        }) = &mut self.drag
        {
            *cells = Job::take_finished(fetching)
                .and_then(Result::ok)
                .flatten()
                .or(cells.take());
            painter.rect_filled(context.viewport.area_rect(*from), 0, theme::DEAD.gamma_multiply(0.8));
            if let Some((cells, area)) = cells.as_ref().zip(hand.selection) {
                draw_cells(&painter, cells, area, context);
            }
        }
        if let Some(area) = hand.selection {
            draw_outline(
                &painter,
                context.viewport.area_rect(area),
                theme::ACCENT.gamma_multiply(0.08),
                theme::ACCENT,
            );
        }
        if let Some(point) = response.hover_pos().map(|position| context.point_at(position)) {
            ui.ctx()
                .set_cursor_icon(self.draw_pointer(&painter, point, hand.held.as_ref(), context));
        }
    }

    fn draw_pointer(
        &self,
        painter: &Painter,
        point: Point,
        held: Option<&Arc<SparseGrid>>,
        context: &CanvasContext<'_>,
    ) -> CursorIcon {
        let (hand, cell) = (&*context.hand, context.cell_near(point));
        match (held, hand.tool) {
            (Some(cells), _) => {
                let Some(area) = context.place_for(cells, point) else {
                    return CursorIcon::NotAllowed;
                };
                draw_cells(painter, cells, area, context);
                draw_outline(
                    painter,
                    context.viewport.area_rect(area),
                    Color32::TRANSPARENT,
                    theme::MUTED,
                );
                CursorIcon::Default
            }
            (None, Tool::Pan) => CursorIcon::Grab,
            (None, Tool::Select)
                if hand.selection.is_some_and(|area| area.contains(cell))
                    && !matches!(self.drag, Some(Drag::Select { .. })) =>
            {
                CursorIcon::Move
            }
            (None, Tool::Select) => CursorIcon::Crosshair,
            (None, tool) => {
                let ink = if tool == Tool::Draw {
                    theme::colour(hand.colour)
                } else {
                    theme::MUTED
                };
                draw_outline(painter, context.viewport.cell_rect(cell), Color32::TRANSPARENT, ink);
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

fn draw_cells(painter: &Painter, cells: &SparseGrid, area: Area, context: &CanvasContext<'_>) {
    if cells.owned_cells().nth(MOST_GHOST_CELLS).is_some() {
        painter.rect_filled(context.viewport.area_rect(area), 0, theme::MUTED.gamma_multiply(0.25));
        return;
    }
    painter.extend(cells.owned_cells().map(|(cell, player)| {
        let square = context.viewport.cell_rect(Cell {
            x: area.corner.x + cell.x,
            y: area.corner.y + cell.y,
        });
        cell_shape(
            at_least(square, 1.0),
            player,
            context.has_shapes,
            theme::colour(player).gamma_multiply(0.7),
        )
    }));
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
