//! Fingers. egui makes a pointer of the first one only.

use egui::{Event, Response, TouchPhase, Ui};

/// Whether a widget was clicked or, without waiting for it to lift, met by any finger.
pub fn is_fired(response: &Response) -> bool {
    let touches: Vec<_> = response.ctx.input(|input| {
        let touch = |event: &Event| match *event {
            Event::Touch { phase, pos, .. } => Some((phase, pos)),
            _ => None,
        };
        input.events.iter().filter_map(touch).collect()
    });
    let is_on_top = |position| {
        response
            .ctx
            .layer_id_at(position)
            .is_none_or(|layer| layer == response.layer_id)
    };
    let is_met = touches.iter().any(|&(phase, position)| {
        phase == TouchPhase::Start && response.interact_rect.contains(position) && is_on_top(position)
    });
    let is_lifted = touches.iter().any(|&(phase, _)| phase == TouchPhase::End);
    is_met || (response.clicked() && !is_lifted)
}

/// Whether two fingers are down, so that neither is placing or drawing.
pub fn is_pinching(ui: &Ui) -> bool {
    ui.input(|input| input.multi_touch().is_some())
}
