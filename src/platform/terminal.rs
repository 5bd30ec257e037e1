//! Messages to standard error.

use std::fmt::Display;
use std::io::{self, Write};

use crate::platform::text::escape_invisible;

/// Writes a notice to standard error as one line, whatever a name in it holds.
pub fn tell(text: impl Display) {
    // With standard error gone there is nobody left to tell.
    drop(writeln!(io::stderr(), "{}", escape_invisible(&text.to_string())));
}

pub fn notice(text: impl Display) {
    tell(format_args!("notice: {text}"));
}
