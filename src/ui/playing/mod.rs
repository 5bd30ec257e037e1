//! What the parts of the match screen have in common.

mod activity;
mod choice_card;
mod context;
mod ending;
mod lane;
mod power_bars;
mod preview;
mod savings_bar;
mod score;
mod touch_pads;
mod turn_cards;
mod turn_list;
mod turn_status;

pub use activity::{Activity, NewMatch, NextSteps, Ordinary, WayOut};
pub use context::{BarMemory, MatchContext};
pub use ending::{headline, show_ending};
pub use power_bars::{USUAL_BARS_HEIGHT, show_bar_panels, show_bars_in_a_row, show_bars_of};
pub use preview::Preview;
pub use savings_bar::show_savings;
pub use score::show_score;
pub use touch_pads::show_touch_pads;
pub use turn_cards::show_turn_cards;
pub use turn_list::show_turn_list;
pub use turn_status::show_turn_status;
