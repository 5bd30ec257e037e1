//! Binding a player to a choice, or to their share of a seed, before the rival may see it.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use sha2::{Digest as _, Sha256};

use super::DropText;
use super::secrets::random_bytes;
use crate::game::Choice;
use crate::life::{Generation, Player};

/// 128 bits that cannot be guessed.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Salt(u128);

/// The hash of something with a salt. It gives nothing away, and fits nothing else.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Seal([u128; 2]);

/// What a player does with a turn, and the salt that hides it behind its seal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SealedDecision {
    pub turn: Generation,
    pub choice: Choice,
    pub drops: Vec<DropText>,
    pub salt: Salt,
}

/// The secret of the two players alone. After a break, it is how each knows the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SeatKey(pub(super) Salt);

impl SeatKey {
    pub fn made_up() -> Self {
        Self(Salt::made_up())
    }
}

fn hash(text: &str) -> [u128; 2] {
    bytemuck::pod_read_unaligned::<[u128; 2]>(&Sha256::digest(text)).map(u128::from_be)
}

impl Salt {
    /// What stands where no secret is needed yet.
    pub(super) const BLANK: Self = Self(0);

    pub fn made_up() -> Self {
        Self(u128::from_le_bytes(random_bytes()))
    }

    /// Makes a salt that is the same every time, and so is only as secret as the seed.
    #[cfg(any(test, feature = "desktop"))]
    pub fn from_seed(seed: u64) -> Self {
        Self(seed.into())
    }

    /// Gives a salt for one purpose. Showing it gives away neither this one nor any other.
    pub fn derive(self, purpose: impl fmt::Display) -> Self {
        Self(hash(&format!("salt {self} {purpose}"))[0])
    }

    /// Gives a seed that neither of the two who made these could steer.
    pub fn seed_with(self, other: Self) -> u64 {
        hash(&format!("seed {self} {other}"))[0] as u64
    }
}

/// Each seal holds its maker's colour, so that a copy of the rival's is of no use.
impl Seal {
    pub fn of_decision(player: Player, decision: &SealedDecision) -> Self {
        let SealedDecision {
            turn,
            choice,
            drops,
            salt,
        } = decision;
        let slot = choice.slot().map_or("pass".into(), |slot| slot.index().to_string());
        // Each drop has its length in front, so that no other list gives the same text.
        let drops: String = drops
            .iter()
            .map(|DropText(text)| format!(" {} {text}", text.len()))
            .collect();
        Self(hash(&format!("choice {} {turn} {slot} {salt}{drops}", player.id())))
    }

    pub(super) fn of_settings(text: &str) -> Self {
        Self(hash(&format!("settings {text}")))
    }

    pub fn of_share(player: Player, share: Salt) -> Self {
        Self(hash(&format!("share {} {share}", player.id())))
    }
}

impl FromStr for Salt {
    type Err = std::num::ParseIntError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        u128::from_str_radix(text, 16).map(Self)
    }
}

impl fmt::Display for Salt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", self.0)
    }
}

impl fmt::Debug for Salt {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Salt")
    }
}

impl FromStr for Seal {
    type Err = ();

    fn from_str(text: &str) -> Result<Self, ()> {
        let (high, low) = text.split_at_checked(32).ok_or(())?;
        let half = |digits| u128::from_str_radix(digits, 16).map_err(drop);
        Ok(Self([half(high)?, half(low)?]))
    }
}

impl fmt::Display for Seal {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}{:032x}", self.0[0], self.0[1])
    }
}
