//! What a match over the network lays over the field: the rival's pointer and remarks, and whichever card is due.

use std::time::Duration;

use egui::{Align2, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::card::{NOTICEABLE, delay, other_end, show_card, show_leave_button};
use super::invite_card::show_invite_card;
use super::other_settings::show_proposed_settings;
use super::results::show_difference;
use super::status::show_status;
use super::wait_card::WaitCard;
use crate::game::Settings;
use crate::life::Player;
use crate::net::Remark;
use crate::play::{LinkRequest, LinkState, LinkView, Phase, View};
use crate::ui::playing::MatchContext;
use crate::ui::widgets::{QrCode, Viewport, draw_pill};
use crate::ui::{theme, words};

/// The wait from which a card is shown even while the link holds.
const LONG: Duration = Duration::from_secs(5);
const REMARK_TIME: Duration = Duration::from_secs(4);

/// What the link lays over the field, with the state of its cards.
#[derive(Default)]
pub struct LinkOverlay {
    /// The QR code of the invite's link. It is kept, since making one takes longer than a frame should.
    qr_code: Option<QrCode>,
    wait_card: WaitCard,
    /// The host's settings that the guest has put aside, for as long as they are proposed.
    put_aside: Option<Box<Settings>>,
}

impl LinkOverlay {
    pub fn show(&mut self, ui: &Ui, context: &mut MatchContext<'_>, link: &LinkView, viewport: Viewport) {
        let view = context.view;
        let is_counting = link.pause.is_some() || link.offer.is_some() || link.deadline.is_some();
        if link.waiting_since.is_some() || is_counting {
            ui.request_repaint_after(NOTICEABLE / 2);
        }
        draw_pointer(ui, view, link, viewport);
        draw_remarks(ui, context, link, viewport);
        let is_over = matches!(view.phase, Phase::Over(_) | Phase::Review { .. });
        let is_together = link.state == LinkState::Together;
        let is_long_wait = delay(view, link, context.now) >= if is_together { LONG } else { NOTICEABLE };
        let is_peeking = view.placing().is_some_and(|placing| placing.peeking);
        self.put_aside
            .take_if(|settings| link.proposed_settings.as_ref() != Some(settings));
        let is_open_question = self.put_aside.is_none() && link.own_proposals != link.rivals_proposals;
        if let Some(settings) = link.proposed_settings.as_ref().filter(|_| is_open_question) {
            if show_proposed_settings(ui, &other_end(ui, view, link), settings, context.actions) {
                self.put_aside = Some(settings.clone());
                context.actions.add(LinkRequest::Say(Remark::NotNow));
            }
            return;
        }
        match (link.state, &link.invitation, link.difference) {
            (.., Some(difference)) if !link.is_agreed() => {
                show_difference(ui, context, link, difference);
                show_status(ui, context, link, viewport);
            }
            _ if view.long_work.is_some() => {}
            (LinkState::Inviting | LinkState::GuestWasUnable, Some(_), _) => {
                show_invite_card(ui, link, &mut self.qr_code, context.actions)
            }
            (LinkState::Inviting, None, _) => show_card(ui, "empty seat", "Waiting for the second player", |ui| {
                show_leave_button(ui, context)
            }),
            _ if !is_over && is_long_wait => self.wait_card.show(ui, context, link),
            _ if (is_over || is_together) && !is_peeking => show_status(ui, context, link, viewport),
            _ => {}
        }
    }
}

/// Draws what each player has lately said, under their side of the top bar.
fn draw_remarks(ui: &Ui, context: &MatchContext<'_>, link: &LinkView, viewport: Viewport) {
    let room = viewport.rect.shrink(10.0);
    for (player, anchor) in [(Player::Red, Align2::LEFT_TOP), (Player::Blue, Align2::RIGHT_TOP)] {
        let Some((remark, said_at)) = link.remarks[player] else {
            continue;
        };
        let left = (said_at + REMARK_TIME).since(context.now);
        let is_muted = context.preferences.network.muted && Some(player) != link.side;
        if !left.is_zero() && !is_muted {
            let text = format!(
                "{}: {}",
                words::player(ui.ctx(), &context.view.settings, player),
                remark.text()
            );
            let at = anchor.pos_in_rect(&room);
            draw_pill(ui, at, anchor, &text, theme::BACKGROUND, theme::colour(player));
            ui.request_repaint_after(left);
        }
    }
}

/// Draws the rival's pointer, during the placement.
fn draw_pointer(ui: &Ui, view: &View, link: &LinkView, viewport: Viewport) {
    let (Some(cell), Some(side), Some(_)) = (link.rivals_pointer, link.side, view.placing()) else {
        return;
    };
    let name = words::player(ui.ctx(), &view.settings, side.rival());
    let (painter, colour) = (ui.painter_at(viewport.rect), theme::colour(side.rival()));
    let rect = viewport.cell_rect(cell);
    let rect = egui::Rect::from_center_size(rect.center(), rect.size().max(Vec2::splat(10.0)));
    painter.rect_stroke(rect, 3, Stroke::new(2.0, colour), StrokeKind::Outside);
    let at = rect.right_bottom() + vec2(4.0, 2.0);
    painter.text(at, Align2::LEFT_TOP, name, theme::bold(11.0), colour);
}
