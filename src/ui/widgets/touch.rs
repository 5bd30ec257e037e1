//! Fingers. egui makes a pointer of the first one only.

use egui::{Event, Id, Pos2, Response, TouchId, TouchPhase, Ui};

/// The fingers that are down, each with the place where it landed.
#[derive(Clone, Default)]
struct Fingers(Vec<(TouchId, Pos2)>);

/// Follows the fingers that land and lift. Call it once a frame.
pub fn note_fingers(ctx: &egui::Context) {
    let mut fingers: Fingers = ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    ctx.input(|input| {
        for event in &input.events {
            match *event {
                Event::Touch {
                    id,
                    phase: TouchPhase::Start,
                    pos,
                    ..
                } => fingers.0.push((id, pos)),
                Event::Touch {
                    id,
                    phase: TouchPhase::End | TouchPhase::Cancel,
                    ..
                } => fingers.0.retain(|&(down, _)| down != id),
                _ => {}
            }
        }
    });
    ctx.data_mut(|data| data.insert_temp(Id::NULL, fingers));
}

/// Whether a point is on a widget, with nothing over it.
fn is_on(response: &Response, position: Pos2) -> bool {
    let layer = response.ctx.layer_id_at(position);
    response.interact_rect.contains(position) && layer.is_none_or(|layer| layer == response.layer_id)
}

/// Whether a finger that landed on a widget is still down.
pub fn is_touched(response: &Response) -> bool {
    let fingers: Fingers = response.ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    fingers.0.iter().any(|&(_, position)| is_on(response, position))
}

/// Whether a widget was clicked or, without waiting for it to lift, met by any finger.
pub fn is_fired(response: &Response) -> bool {
    let touches: Vec<_> = response.ctx.input(|input| {
        let touch = |event: &Event| match *event {
            Event::Touch { phase, pos, .. } => Some((phase, pos)),
            _ => None,
        };
        input.events.iter().filter_map(touch).collect()
    });
    let is_met = touches
        .iter()
        .any(|&(phase, position)| phase == TouchPhase::Start && is_on(response, position));
    let is_lifted = touches.iter().any(|&(phase, _)| phase == TouchPhase::End);
    is_met || (response.clicked() && !is_lifted)
}

/// Whether the system has just taken a touch away, so that its end is no choice of the player's.
pub fn is_touch_cancelled(ui: &Ui) -> bool {
    let is_cancel = |event: &Event| matches!(event, Event::Touch { phase, .. } if *phase == TouchPhase::Cancel);
    ui.input(|input| input.events.iter().any(is_cancel))
}

/// Whether two fingers are down on a field, so that neither is placing or drawing. A thumb that rests beside it is none.
pub fn is_pinching(ui: &Ui) -> bool {
    let fingers: Fingers = ui.data(|data| data.get_temp(Id::NULL)).unwrap_or_default();
    fingers
        .0
        .iter()
        .filter(|&&(_, position)| ui.max_rect().contains(position))
        .count()
        > 1
}
