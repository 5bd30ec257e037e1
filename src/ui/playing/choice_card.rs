//! One of a player's choices in a turn: its key, its name, and the field that it would leave.

use egui::{Align2, Painter, Rect, Role, Sense, Stroke, StrokeKind, Ui, Vec2, vec2};

use super::context::MatchContext;
use super::preview::Preview;
use crate::game::{Choice, TURN};
use crate::life::Player;
use crate::opponent::{FieldSample, Prospect};
use crate::play::View;
use crate::ui::action::MatchAction;
use crate::ui::options::Preferences;
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::{describe, draw_key, draw_prospect, fitted, is_pointed_at};
use crate::ui::{theme, words};

const PADDING: f32 = 5.0;
const HEADING_HEIGHT: f32 = 20.0;
const REMARK_HEIGHT: f32 = 16.0;
/// The width below which the key and the name are smaller.
const TIGHT_WIDTH: f32 = 84.0;

/// Whether a card can be chosen, and what has become of it in this turn.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CardState {
    Open,
    /// The power-up is ready in this many turns.
    Waiting(u64),
    /// The turn is being played with this choice.
    Played,
    /// The turn is being played with another.
    LeftOut,
    /// In a review, it would have done much better than the one that was played.
    Better,
}

/// The width from which a card has its remark beside its name, rather than under the picture.
pub const ROOMY_WIDTH: f32 = 176.0;
/// The height of a card that has no picture.
pub const BARE_HEIGHT: f32 = HEADING_HEIGHT + REMARK_HEIGHT + 2.0 * PADDING;

/// Gives the height of a card whose picture fills its width.
pub fn height_for(width: f32, has_numbers: bool) -> f32 {
    let spared = if has_numbers && width < ROOMY_WIDTH {
        0.0
    } else {
        REMARK_HEIGHT
    };
    BARE_HEIGHT - spared + PADDING + (width - 2.0 * PADDING) * 2.0 / 3.0
}

/// The card of one choice in a turn.
pub struct ChoiceCard<'a> {
    pub view: &'a View,
    pub player: Player,
    pub choice: Choice,
}

impl ChoiceCard<'_> {
    pub fn show(&self, ui: &mut Ui, context: &mut MatchContext<'_>, size: Vec2) {
        let Self { view, player, choice } = *self;
        let (state, takes_keys) = (self.state(), self.takes_keys());
        let refusal = choice
            .slot()
            .and_then(|slot| context.bars.refusal(player, slot, context.now));
        if refusal.is_some() {
            ui.request_repaint();
        }
        // Keys choose, so the cards stay out of the Tab order, where a focus would give a choice away.
        let (rect, response) = ui.allocate_exact_size(size, Sense::CLICK);
        let (name, remark) = (words::choice(ui.ctx(), &view.settings, choice), self.remark());
        let said = remark.as_ref().map(|remark| format!(": {remark}")).unwrap_or_default();
        describe(&response, Role::Button, format!("{player} {name}{said}"));
        let can_be_chosen = state == CardState::Open && takes_keys;
        let outline = match state {
            _ if refusal.is_some() => Stroke::new(2.0, theme::WARNING),
            CardState::Played => Stroke::new(3.0, theme::colour(player)),
            CardState::Better => Stroke::new(2.0, theme::GOOD),
            // The choice so far is known only if nobody else can see the screen.
            _ if takes_keys && view.own_choice() == Some(choice) => Stroke::new(2.0, theme::colour(player)),
            _ if context.is_looking_at(player, choice) => Stroke::new(2.0, theme::ACCENT),
            _ if can_be_chosen && response.hovered() => Stroke::new(1.5, theme::MUTED),
            _ => Stroke::new(1.0, theme::LINE),
        };
        let mut painter = ui.painter_at(rect);
        if state == CardState::LeftOut {
            painter.multiply_opacity(0.4);
        }
        let fill = if matches!(state, CardState::Waiting(_)) {
            theme::PANEL
        } else {
            theme::CONTROL
        };
        painter.rect(rect, theme::RADIUS, fill, outline, StrokeKind::Inside);
        self.draw_contents(&painter, rect.shrink(PADDING), context.preferences, name, remark);
        if context.is_chosen(&response, player, choice) && takes_keys {
            context.actions.add(MatchAction::Choose(player, choice));
        }
        let is_looked_at = context.is_looking_at(player, choice);
        if (is_looked_at || is_pointed_at(&response)) && (state == CardState::Open || self.is_in_review()) {
            context.preview = self
                .prospect()
                .and(view.outlooks[player].clone())
                .map(|outlook| Preview {
                    outlook,
                    choice,
                    has_numbers: self.has_numbers(),
                    awaits_tap: is_looked_at && can_be_chosen,
                });
        }
        if can_be_chosen {
            response.on_hover_cursor(egui::CursorIcon::PointingHand);
        }
    }

    fn is_in_review(&self) -> bool {
        self.view.reviewed_turn().is_some()
    }

    fn takes_keys(&self) -> bool {
        self.view.is_played_here(self.player) && !self.is_in_review()
    }

    /// Whether it is large enough for its picture. Any other shows that on the field, when it is pointed at.
    pub fn has_picture(view: &View, player: Player) -> bool {
        view.is_played_here(player) && view.reviewed_turn().is_none()
    }

    /// Whether it gives the counts. A person who has the coach gets them for the rival's cards too.
    fn has_numbers(&self) -> bool {
        let viewer = self.view.person_behind(self.player);
        self.is_in_review() || viewer.is_some_and(|viewer| self.view.coached[viewer])
    }

    /// Gives the state that it shows. It never depends on a choice that has not been revealed.
    fn state(&self) -> CardState {
        let Self { view, player, choice } = *self;
        if let Some(turn) = view.reviewed_turn() {
            let past = turn.choices[player];
            return match past.better {
                _ if past.choice == choice => CardState::Played,
                Some(better) if better.choice == choice => CardState::Better,
                _ if self.prospect().is_some() => CardState::Open,
                _ => CardState::LeftOut,
            };
        }
        let turn = view.turn.filter(|turn| turn.has_chosen.is_none());
        let played = turn
            .and_then(|turn| turn.revealed)
            .map(|revealed| revealed.choices[player]);
        let turns_to_wait = choice.slot().map_or(0, |slot| {
            view.ready_at[player][slot.index()] / TURN - view.generation / TURN
        });
        match turn {
            _ if played == Some(choice) => CardState::Played,
            Some(_) => CardState::LeftOut,
            _ if turns_to_wait > 0 => CardState::Waiting(turns_to_wait),
            _ => CardState::Open,
        }
    }

    fn prospect(&self) -> Option<&Prospect> {
        let is_mid_turn = self
            .view
            .reviewed_turn()
            .is_some_and(|turn| turn.start != self.view.generation);
        self.view.outlooks[self.player]
            .as_ref()
            .filter(|_| !is_mid_turn)?
            .prospect(self.choice)
    }

    fn is_fatal(&self) -> bool {
        // The samples of a large field may hold none of a player's cells, whatever the card.
        let is_exact = FieldSample::holds_whole(self.view.settings.shape);
        self.prospect()
            .is_some_and(|prospect| prospect.advice.wipes_out || (is_exact && prospect.cells[self.player] == 0))
    }

    fn remark(&self) -> Option<String> {
        match (self.state(), self.prospect()) {
            (CardState::Waiting(1), _) => Some("next turn".into()),
            (CardState::Waiting(turns), _) => Some(format!("in {turns} turns")),
            (_, Some(prospect)) if self.is_fatal() => Some(match prospect.cells[self.player.rival()] {
                0 => "all die".into(),
                _ if self.takes_keys() => "wipes you out".into(),
                _ => "dies out".into(),
            }),
            (_, Some(prospect)) if self.has_numbers() => {
                let lead = prospect.cells[self.player] as i64 - prospect.cells[self.player.rival()] as i64;
                Some(words::standing(lead))
            }
            (CardState::Played, _) if !Self::has_picture(self.view, self.player) => Some("chosen".into()),
            (CardState::Better, _) => Some("better".into()),
            (CardState::Open, _) => (!self.takes_keys() && self.choice != Choice::Pass).then(|| "ready".into()),
            (CardState::Played | CardState::LeftOut, _) => None,
        }
    }

    fn draw_contents(
        &self,
        painter: &Painter,
        room: Rect,
        preferences: &Preferences,
        name: String,
        remark: Option<String>,
    ) {
        let Self { view, player, choice } = *self;
        let has_picture = Self::has_picture(view, player) && self.prospect().is_some();
        let has_key = self.takes_keys() && !Surroundings::of(painter.ctx()).is_touch;
        let is_waiting = matches!(self.state(), CardState::Waiting(_));
        let ink = if is_waiting { theme::MUTED } else { theme::TEXT };
        let (mut heading, mut body) = room.split_top_bottom_at_y(room.min.y + HEADING_HEIGHT);
        let is_tight = room.width() < TIGHT_WIDTH;
        if has_key {
            let key = preferences.keys.label(player, choice);
            let cap = heading.with_max_x(heading.min.x + if is_tight { 17.0 } else { HEADING_HEIGHT });
            draw_key(painter, cap, &key, (!is_waiting).then_some(player));
            heading.min.x = cap.max.x + PADDING;
        }
        if let Some(remark) = remark {
            let ink = if self.is_fatal() { theme::WARNING } else { ink };
            let write = |at, anchor| painter.text(at, anchor, remark, theme::regular(theme::SMALL), ink);
            if !has_picture {
                write(body.center(), Align2::CENTER_CENTER);
            } else if room.width() + 2.0 * PADDING >= ROOMY_WIDTH {
                heading.max.x = write(heading.right_center(), Align2::RIGHT_CENTER).min.x - PADDING;
            } else {
                write(body.center_bottom(), Align2::CENTER_BOTTOM);
                body.max.y -= REMARK_HEIGHT;
            }
        }
        // With no key to show whose card it is, the name does.
        let ink = if has_key || is_waiting {
            ink
        } else {
            theme::colour(player)
        };
        let anchor = if self.takes_keys() {
            Align2::LEFT_CENTER
        } else {
            Align2::CENTER_CENTER
        };
        let font = theme::bold(if is_tight { theme::SMALL } else { 13.0 });
        let clipped = painter.with_clip_rect(heading.expand2(vec2(PADDING - 1.0, 0.0)));
        clipped.text(anchor.pos_in_rect(&heading), anchor, name, font, ink);
        if let Some((outlook, prospect)) = view.outlooks[player]
            .as_ref()
            .zip(self.prospect())
            .filter(|_| has_picture)
        {
            body.min.y += PADDING;
            let picture = fitted(body, outlook.now.size());
            draw_prospect(painter, picture, outlook, prospect, preferences.display.shapes);
        }
    }
}
