//! What lets somebody into a game or a seat, and what lets a host be the same one again.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::platform::text::is_invisible;

/// Gives bytes that nobody can guess.
pub fn random_bytes<const N: usize>() -> [u8; N] {
    let mut bytes = [0; N];
    getrandom::fill(&mut bytes).expect("the system gives random numbers");
    bytes
}

/// The secret that the host shares with guests and spectators.
#[derive(Clone, PartialEq, Eq)]
pub struct Code(String);

impl Code {
    /// None of these is mistaken for another.
    const SIGNS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
    const MADE_UP_LENGTH: usize = 8;

    /// Makes a code of about 39 bits.
    pub fn made_up() -> Self {
        let sign = |_| Self::SIGNS[(u64::from_le_bytes(random_bytes()) % Self::SIGNS.len() as u64) as usize];
        Self((0..Self::MADE_UP_LENGTH).map(sign).map(char::from).collect())
    }

    pub(super) fn looks_made_up(&self) -> bool {
        self.0.len() == Self::MADE_UP_LENGTH && self.0.bytes().all(|byte| Self::SIGNS.contains(&byte))
    }

    pub(super) fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a code has 8 to 64 characters")]
pub struct BadCode;

impl FromStr for Code {
    type Err = BadCode;

    fn from_str(text: &str) -> Result<Self, BadCode> {
        if (8..=64).contains(&text.chars().count()) {
            Ok(Self(text.into()))
        } else {
            Err(BadCode)
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let spell = |c: char| {
            if c.is_control() || is_invisible(c) {
                c.escape_unicode().to_string()
            } else {
                c.into()
            }
        };
        f.write_str(&self.0.chars().map(spell).collect::<String>())
    }
}

/// Keeps the code out of logs.
impl fmt::Debug for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Code")
    }
}

/// The private key behind a host's address on the internet.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct HostKey(pub [u8; 32]);

impl HostKey {
    pub fn made_up() -> Self {
        Self(random_bytes())
    }
}

impl FromStr for HostKey {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let bytes = URL_SAFE_NO_PAD.decode(text).map_err(drop)?;
        bytes.try_into().map(Self).map_err(drop)
    }
}

impl fmt::Display for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&URL_SAFE_NO_PAD.encode(self.0))
    }
}

impl fmt::Debug for HostKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("HostKey")
    }
}
