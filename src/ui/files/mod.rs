//! Opening, saving and listing files.

pub mod filming;
pub mod jobs;
pub mod my_stamps;
pub mod path_dialog;
pub mod recent;
pub mod share_menu;
