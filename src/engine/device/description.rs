//! What tells one adapter from another.

use super::Backend;
use serde::{Deserialize, Serialize};
use std::fmt;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum AdapterKind {
    Hardware,
    /// An adapter that draws with the processor.
    Software,
    /// An adapter whose driver failed before it could say.
    Unknown,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct AdapterDescription {
    pub name: String,
    pub backend: Backend,
    pub kind: AdapterKind,
    /// The driver's name and version.
    pub driver: String,
}

impl fmt::Display for AdapterDescription {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} on {}", self.name, self.backend)
    }
}
