//! The window as a whole: which screen is on show, the dialog over it, and the services that they share.

pub mod attention;
pub mod closing;
pub mod closing_dialog;
pub mod dialog;
pub mod dialog_frame;
pub mod keys;
pub mod launch;
pub mod lifecycle;
pub mod linking;
pub mod navigation;
pub mod report;
