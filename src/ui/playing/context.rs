//! What every part of the match screen draws from.

use std::time::Duration;

use super::preview::Preview;
use crate::game::{Act, Choice, Input, Misplacement, Refusal, Slot};
use crate::learn::Progress;
use crate::life::{Generation, PerPlayer, Player};
use crate::platform::Moment;
use crate::play::View;
use crate::ui::action::Actions;
use crate::ui::options::{Control, Preferences};
use crate::ui::surroundings::Surroundings;
use crate::ui::widgets::is_fired;
use crate::ui::{theme, words};

/// The height of a narrow window's top bar, and of the field's margins.
const NARROW_CHROME_HEIGHT: f32 = 110.0;
/// The bars count down to the closing stretch for this long.
const LAST_CALL_SECONDS: u64 = 5;

/// What the parts of the match screen draw from in one frame, and where they put their actions.
pub struct MatchContext<'a> {
    pub view: &'a View,
    pub preferences: &'a Preferences,
    pub record: &'a Progress,
    /// The time on the session's clock, which the moments in the view go by.
    pub now: Moment,
    pub today: jiff::Timestamp,
    pub bars: BarMemory,
    pub actions: &'a mut Actions,
    /// The outlook to show on the field. A panel sets it for what is under the pointer.
    pub preview: Option<Preview>,
    /// What to say over the field, unless something more pressing is said there.
    pub hint: Option<String>,
    /// The power-ups on whose bars or pads a finger rests.
    pub touched: Vec<(Player, Slot)>,
}

impl MatchContext<'_> {
    pub fn is_looking_at(&self, player: Player, choice: Choice) -> bool {
        self.bars.looked_at[player] == Some((self.view.generation, choice))
    }

    /// Whether a card or a bar that shows what it would do has been chosen. A finger cannot point, so its first tap
    /// only looks.
    pub fn is_chosen(&mut self, response: &egui::Response, player: Player, choice: Choice) -> bool {
        if !Surroundings::of(&response.ctx).is_touch {
            return response.clicked();
        }
        if !is_fired(response) {
            return false;
        }
        let was_looking = self.is_looking_at(player, choice);
        self.bars.looked_at[player] = (!was_looking).then_some((self.view.generation, choice));
        was_looking
    }

    /// Whether two people touch an upright screen, so that BLUE's controls belong at its far end.
    pub fn is_face_to_face(&self, ctx: &egui::Context) -> bool {
        self.view.is_shared() && theme::is_narrow(ctx) && Surroundings::of(ctx).is_touch
    }

    /// Gives the time until the closing stretch, in words, once that is near.
    pub fn last_call(&self) -> Option<String> {
        let (view, settings) = (self.view, &self.view.settings);
        let left = settings.closes_at()?.checked_sub(view.press_generation())?;
        let is_near = (1..=LAST_CALL_SECONDS * settings.nominal_rate()).contains(&left);
        (is_near && view.phase.is_live() && !settings.in_turns).then(|| words::span(settings, left))
    }

    /// Gives the height that a narrow window has for panels, once the field fills its width. A wide one has none to spare.
    pub fn spare_height(&self, ctx: &egui::Context) -> f32 {
        let (window, field) = (ctx.viewport_rect().size(), self.view.settings.shape.size);
        let spare = window.y - NARROW_CHROME_HEIGHT - window.x * field.height as f32 / field.width as f32;
        if theme::is_narrow(ctx) { spare.max(0.0) } else { 0.0 }
    }
}

/// How long a refused press shows.
const REFUSAL_TIME: Duration = Duration::from_millis(900);

#[derive(Clone, Copy)]
struct RefusedPress {
    control: Control,
    refusal: Refusal,
    at: Moment,
}

/// What the power-ups' bars remember from frame to frame.
#[derive(Clone, Copy, Default)]
pub struct BarMemory {
    refused: PerPlayer<Option<RefusedPress>>,
    /// The choice that each player has tapped once to look at it, and the generation that was on show.
    pub looked_at: PerPlayer<Option<(Generation, Choice)>>,
    /// When the generation on show came, or began to run.
    stepped_at: Moment,
}

impl BarMemory {
    pub fn follow(&mut self, before: &View, after: &View, now: Moment) {
        if after.generation != before.generation || !before.is_running() {
            self.stepped_at = now;
        }
    }

    pub fn note_refusal(&mut self, input: &Input, refusal: Refusal, now: Moment) {
        let control = match (&input.act, refusal) {
            (&Act::Press(slot), Refusal::Busy | Refusal::Cooling | Refusal::Closing) => slot.into(),
            (Act::Drop(_) | Act::TogglePointer, Refusal::Drop(Misplacement::TooDear { .. }) | Refusal::Closing) => {
                Control::Drop
            }
            _ => return,
        };
        self.refused[input.player] = Some(RefusedPress {
            control,
            refusal,
            at: now,
        });
    }

    /// Gives a recent refusal, and how much of its time is left, from 1 down to 0.
    pub fn refusal(&self, player: Player, control: impl Into<Control>, now: Moment) -> Option<(Refusal, f32)> {
        let control = control.into();
        let refused = self.refused[player].filter(|refused| refused.control == control)?;
        let left = REFUSAL_TIME.checked_sub(now.since(refused.at))?;
        Some((refused.refusal, left.div_duration_f32(REFUSAL_TIME)))
    }

    /// Gives how far the next generation has come, from 0 to 1, or `None` while none is coming.
    pub fn progress_to_next_generation(&self, view: &View, now: Moment) -> Option<f32> {
        if !view.is_running() {
            return None;
        }
        Some((now.since(self.stepped_at).as_secs_f32() * view.speed.rate()? as f32).min(1.0))
    }
}
