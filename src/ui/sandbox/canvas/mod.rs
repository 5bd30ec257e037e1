//! The pointer on the sandbox's field: strokes, selections and held cells.

mod context;
mod marks;

use egui::{Event, PointerButton, Pos2, Rect, Ui};

use super::hand::DrawingTool;
use crate::life::{Extent, Player, Point, Size, Transform};
use crate::play::sandbox::{Command, Edit, SandboxHandle};
use crate::ui::widgets::{is_pinching, is_touch_cancelled};

pub use context::CanvasContext;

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

/// Sends an edit. One that `continues` the last is undone together with it.
fn send_edit(sandbox: &SandboxHandle, edit: Edit, continues: bool) {
    if continues {
        sandbox.send(Command::ContinueEdit(edit));
    } else {
        sandbox.send(Command::Edit(edit));
    }
}

/// A hold on the selection.
#[derive(Default)]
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
            send_edit(sandbox, Edit::Move { by, transforms }, continues);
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
    /// Where a finger last was with cells in hand. A finger cannot point, so they are shown there.
    finger_aim: Option<Pos2>,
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
    pub fn follow_pointer(&mut self, ui: &Ui, covered: Option<Rect>, context: &CanvasContext<'_>) {
        let is_free = |position: Pos2| {
            let layer = ui.ctx().layer_id_at(position);
            layer.is_none_or(|layer| layer == ui.layer_id())
                && context.viewport.rect.contains(position)
                && !covered.is_some_and(|rect| rect.contains(position))
                && !ui.ctx().any_popup_open()
        };
        let is_pointer = |event: &&Event| matches!(event, Event::PointerButton { .. } | Event::PointerMoved(_));
        let mut events: Vec<Event> = ui.input(|input| input.events.iter().filter(is_pointer).cloned().collect());
        events.retain(|event| !matches!(*event, Event::PointerButton { pos, pressed: true, .. } if !is_free(pos)));
        if is_pinching(ui) || is_touch_cancelled(ui) {
            self.resting_finger = None;
            return self.release(context.sandbox);
        }
        let is_finger = ui.input(|input| input.events.iter().any(|event| matches!(event, Event::Touch { .. })));
        self.finger_aim.take_if(|_| context.hand.held.is_none());
        for event in events {
            // Held cells follow the finger, and are put down where it lifts.
            if let (Event::PointerMoved(to), Some(finger), Some(_)) =
                (&event, &mut self.resting_finger, &context.hand.held)
            {
                (*finger, self.finger_aim) = (*to, Some(*to));
            }
            let has_left =
                |start: &mut Pos2| !matches!(event, Event::PointerMoved(to) if start.distance(to) < FINGER_SLACK);
            if let Some(start) = self.resting_finger.take_if(has_left) {
                self.press(context.point_at(start), false, context);
            }
            match event {
                Event::PointerButton { pos, pressed: true, .. } if is_finger => {
                    (self.resting_finger, self.finger_aim) = (Some(pos), Some(pos))
                }
                Event::PointerButton { button, .. } if button != PointerButton::Primary => {}
                Event::PointerButton { pressed: false, .. } => self.release(context.sandbox),
                Event::PointerButton { pos, modifiers, .. } => {
                    self.press(context.point_at(pos), modifiers.shift, context)
                }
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

    fn press(&mut self, point: Point, is_shifted: bool, context: &CanvasContext<'_>) {
        if let Some(cells) = context.hand.held.clone() {
            let corner = context.within_edges(point).corner_of(cells.size());
            return context.sandbox.send(Command::Edit(Edit::Put { cells, corner }));
        }
        self.drag = match context.hand.tool {
            DrawingTool::Pan => None,
            tool @ (DrawingTool::Draw | DrawingTool::Erase) => {
                let colour = (tool == DrawingTool::Draw && !is_shifted).then_some(context.hand.colour);
                self.paint(point, point, colour, context);
                Some(Drag::Stroke { last: point, colour })
            }
            DrawingTool::Select if context.is_selected(point) => Some(Drag::Move(Grip {
                grabbed: point,
                ..Grip::default()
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

    fn drag_to(&mut self, point: Point, context: &CanvasContext<'_>) {
        match &mut self.drag {
            Some(Drag::Stroke { last, colour }) if *last != point => {
                let (from, colour) = (std::mem::replace(last, point), *colour);
                self.paint(from, point, colour, context);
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

    /// Paints a piece of a stroke. Only the first piece is a single point, and the others continue its edit.
    fn paint(&mut self, from: Point, to: Point, colour: Option<Player>, context: &CanvasContext<'_>) {
        let points: Vec<Point> = line(from, to)
            .filter(|&point| context.within_edges(point) == point)
            .collect();
        send_edit(context.sandbox, Edit::Paint(points.clone(), colour), from != to);
        self.fresh.push(FreshPaint {
            serial: context.sandbox.requests_sent(),
            points,
            colour,
        });
    }
}

#[test]
fn a_line_has_no_gaps_and_reaches_its_end() {
    for (x, y) in [(0, 0), (7, 0), (-9, 4), (3, -50), (-6, -6)] {
        let (start, end) = (Point::default(), Point { x, y });
        let points: Vec<Point> = line(start, end).collect();
        assert_eq!([points[0], points[points.len() - 1]], [start, end]);
        for pair in points.windows(2) {
            assert_eq!((pair[0].x - pair[1].x).abs().max((pair[0].y - pair[1].y).abs()), 1);
        }
    }
}
