//! The screens, and the bars and overlays that they share.

mod lesson;
mod link;
mod overlays;
mod own_stamps;
mod palette;
mod placement;
mod pointing;
mod power_bars;
mod puzzle;
mod result;
mod review;
mod settings;
mod share;
mod table;
mod top_bar;

pub use settings::SettingsScreen;
pub use table::TableScreen;
