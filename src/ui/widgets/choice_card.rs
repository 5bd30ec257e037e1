//! One of a player's choices in a turn: its key, its name, and the field that it would leave.

use egui::{Align2, Painter, Rect, Response, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::describe;
use super::power_bar::draw_key;
use super::prospect::{draw_prospect, fitted};
use crate::game::Choice;
use crate::life::Player;
use crate::opponent::{Outlook, Prospect};
use crate::ui::{theme, words};

const PADDING: f32 = 5.0;
const HEADING_HEIGHT: f32 = 20.0;
const REMARK_HEIGHT: f32 = 16.0;
/// The width below which the key and the name are smaller.
const TIGHT_WIDTH: f32 = 84.0;

/// Whether a card can be chosen, and what has become of it in this turn.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CardState {
    Open,
    /// The power-up is ready in this many turns.
    Waiting(u64),
    /// The turn is being played with this choice.
    Played,
    /// The turn is being played with another.
    LeftOut,
}

/// How a card is chosen.
#[derive(PartialEq, Eq)]
pub enum Chooser {
    /// Nobody chooses it here, since its seat is played elsewhere or by the computer.
    Nobody,
    Finger,
    /// A key chooses it, and has this printed on it.
    Key(String),
}

/// The card of one choice in a turn.
pub struct ChoiceCard<'a> {
    pub player: Player,
    pub choice: Choice,
    pub name: String,
    pub chooser: Chooser,
    /// Whether it is marked as the player's choice so far, which it is only if nobody else can see the screen.
    pub is_marked: bool,
    pub state: CardState,
    pub outlook: Option<&'a Outlook>,
    pub has_numbers: bool,
    pub has_shapes: bool,
    /// Whether its key was pressed just now, although it is not ready.
    pub is_refused: bool,
}

impl ChoiceCard<'_> {
    /// The width from which a card has its remark beside its name, rather than under the picture.
    pub const ROOMY_WIDTH: f32 = 176.0;
    /// The height of a card that has no picture.
    pub const BARE_HEIGHT: f32 = HEADING_HEIGHT + REMARK_HEIGHT + 2.0 * PADDING;

    /// Gives the height of a card whose picture fills its width.
    pub fn height_for(width: f32, has_numbers: bool) -> f32 {
        let spared = if has_numbers && width < Self::ROOMY_WIDTH {
            0.0
        } else {
            REMARK_HEIGHT
        };
        Self::BARE_HEIGHT - spared + PADDING + (width - 2.0 * PADDING) * 2.0 / 3.0
    }

    pub fn show(self, ui: &mut Ui, size: Vec2) -> Response {
        // Keys choose, so the cards stay out of the Tab order, where a focus would give a choice away.
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let remark = self.remark();
        let said = remark.as_ref().map(|remark| format!(": {remark}")).unwrap_or_default();
        describe(&response, Role::Button, format!("{} {}{said}", self.player, self.name));
        let can_be_chosen = self.state == CardState::Open && self.chooser != Chooser::Nobody;
        let outline = match self.state {
            _ if self.is_refused => Stroke::new(2.0, theme::WARNING),
            CardState::Played => Stroke::new(3.0, theme::colour(self.player)),
            _ if self.is_marked => Stroke::new(2.0, theme::colour(self.player)),
            _ if can_be_chosen && response.hovered() => Stroke::new(1.5, theme::MUTED),
            _ => Stroke::new(1.0, theme::LINE),
        };
        let mut painter = ui.painter_at(rect);
        if matches!(self.state, CardState::LeftOut) {
            painter.multiply_opacity(0.4);
        }
        let fill = if matches!(self.state, CardState::Waiting(_)) {
            theme::PANEL
        } else {
            theme::CONTROL
        };
        painter.rect(rect, theme::RADIUS, fill, outline, StrokeKind::Inside);
        self.draw_contents(&painter, rect.shrink(PADDING), remark);
        if can_be_chosen {
            response.on_hover_cursor(egui::CursorIcon::PointingHand)
        } else {
            response
        }
    }

    fn prospect(&self) -> Option<&Prospect> {
        self.outlook?.prospect(self.choice)
    }

    fn remark(&self) -> Option<String> {
        match (self.state, self.prospect()) {
            (CardState::Waiting(1), _) => Some("next turn".into()),
            (CardState::Waiting(turns), _) => Some(format!("in {turns} turns")),
            (_, Some(prospect)) => self.has_numbers.then(|| {
                let [own, rival] =
                    [self.player, self.player.rival()].map(|player| words::brief(prospect.cells[player]));
                format!("{own} to {rival}")
            }),
            (CardState::Open, None) => {
                (self.chooser == Chooser::Nobody && self.choice != Choice::Pass).then(|| "ready".into())
            }
            (CardState::Played, None) => Some("chosen".into()),
            (CardState::LeftOut, None) => None,
        }
    }

    fn draw_contents(&self, painter: &Painter, room: Rect, remark: Option<String>) {
        let is_waiting = matches!(self.state, CardState::Waiting(_));
        let ink = if is_waiting { theme::MUTED } else { theme::TEXT };
        let (mut heading, mut body) = room.split_top_bottom_at_y(room.min.y + HEADING_HEIGHT);
        let is_tight = room.width() < TIGHT_WIDTH;
        if let Chooser::Key(key) = &self.chooser {
            let cap = heading.with_max_x(heading.min.x + if is_tight { 17.0 } else { HEADING_HEIGHT });
            draw_key(painter, cap, key, (!is_waiting).then_some(self.player));
            heading.min.x = cap.max.x + PADDING;
        }
        if let Some(remark) = remark {
            let write = |at, anchor| painter.text(at, anchor, remark, theme::regular(theme::SMALL), ink);
            if self.prospect().is_none() {
                write(body.center(), Align2::CENTER_CENTER);
            } else if room.width() + 2.0 * PADDING >= Self::ROOMY_WIDTH {
                heading.max.x = write(heading.right_center(), Align2::RIGHT_CENTER).min.x - PADDING;
            } else {
                write(body.center_bottom(), Align2::CENTER_BOTTOM);
                body.max.y -= REMARK_HEIGHT;
            }
        }
        // With no key to show whose card it is, the name does.
        let (at, anchor, ink) = match self.chooser {
            Chooser::Finger if !is_waiting => (heading.left_center(), Align2::LEFT_CENTER, theme::colour(self.player)),
            Chooser::Finger | Chooser::Key(_) => (heading.left_center(), Align2::LEFT_CENTER, ink),
            Chooser::Nobody if is_waiting => (heading.center(), Align2::CENTER_CENTER, ink),
            Chooser::Nobody => (heading.center(), Align2::CENTER_CENTER, theme::colour(self.player)),
        };
        painter.with_clip_rect(heading.expand2(vec2(PADDING - 1.0, 0.0))).text(
            at,
            anchor,
            &self.name,
            theme::bold(if is_tight { theme::SMALL } else { 13.0 }),
            ink,
        );
        if let Some((outlook, prospect)) = self.outlook.zip(self.prospect()) {
            body.min.y += PADDING;
            draw_prospect(
                painter,
                fitted(body, outlook.now.size()),
                outlook,
                prospect,
                self.has_shapes,
            );
        }
    }
}
