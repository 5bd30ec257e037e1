//! What every part of the match screen draws from.

use super::preview::Preview;
use crate::learn::Progress;
use crate::platform::Moment;
use crate::play::View;
use crate::ui::action::Actions;
use crate::ui::options::Preferences;

pub struct MatchContext<'a> {
    pub view: &'a View,
    pub preferences: &'a Preferences,
    pub record: &'a Progress,
    /// The time on the session's clock, which the moments in the view go by.
    pub now: Moment,
    pub today: jiff::Timestamp,
    pub actions: &'a mut Actions,
    /// A panel sets it for what is under the pointer, and the field shows it.
    pub preview: Option<Preview>,
}
