//! What a power-up is, and which ones a match is played with.

use std::fmt;
use std::ops::{Index, RangeInclusive};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::life::{BadRule, Generation, Rule};
use crate::platform::text::excerpt;

/// Life-like rules that make good power-ups, under their usual names.
pub const KNOWN_RULES: [(&str, &str); 12] = [
    ("Amoeba", "B357/S1358"),
    ("Gnarl", "B1/S1"),
    ("Explode", "B37/S235678"),
    ("HighLife", "B36/S23"),
    ("Seeds", "B2/S"),
    ("Day & Night", "B3678/S34678"),
    ("Maze", "B3/S12345"),
    ("Coral", "B3/S45678"),
    ("Replicator", "B1357/S1357"),
    ("Diamoeba", "B35678/S5678"),
    ("Morley", "B368/S245"),
    ("Life without Death", "B3/S012345678"),
];

/// A rule that a player can switch their own cells to for a few generations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PowerUp {
    pub name: String,
    pub rule: Rule,
    pub duration: u32,
    /// The generations from the end of the effect until it is ready again.
    pub cooldown: u32,
}

/// Why a power-up, or a set of them, cannot be played with.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadPowerUp {
    #[error("a power-up is written NAME=RULE:DURATION:COOLDOWN, such as High=B36/S23:3:15")]
    Malformed,
    #[error("a name needs 1 to 20 characters")]
    NameLength,
    #[error("a name cannot hold ':', '=' or control characters, or start or end with a space")]
    NameCharacters,
    #[error(transparent)]
    Rule(#[from] BadRule),
    #[error("\"{0}\" is not a number of generations up to 1,000,000")]
    NoNumber(String),
    #[error("a duration of 0 would do nothing: it must last at least 1 generation")]
    NoDuration,
    #[error("a duration or cooldown can be at most 1,000,000 generations")]
    TooLong,
    #[error("a match has one to three power-ups")]
    Count,
    #[error("two power-ups are both called {0}")]
    SameName(String),
    #[error("there is no power-up called \"{name}\": choose from {}", known.join(", "))]
    Unknown { name: String, known: Vec<String> },
}

impl PowerUp {
    pub const LONGEST_NAME: usize = 20;
    pub const LONGEST_TIME: u32 = 1_000_000;

    /// Gives the generations from one press to the earliest next one.
    pub fn period(&self) -> Generation {
        Generation::from(self.duration) + Generation::from(self.cooldown)
    }

    fn check(&self) -> Result<(), BadPowerUp> {
        let reserved = |c: char| c.is_control() || matches!(c, ':' | '=');
        if self.name.is_empty() || self.name.chars().count() > Self::LONGEST_NAME {
            Err(BadPowerUp::NameLength)
        } else if self.name.contains(reserved) || self.name.trim() != self.name {
            Err(BadPowerUp::NameCharacters)
        } else if self.rule.birth.contains(0) {
            Err(BadRule::BirthFromNothing.into())
        } else if self.duration == 0 {
            Err(BadPowerUp::NoDuration)
        } else if self.duration.max(self.cooldown) > Self::LONGEST_TIME {
            Err(BadPowerUp::TooLong)
        } else {
            Ok(())
        }
    }
}

impl fmt::Display for PowerUp {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}={}:{}:{}", self.name, self.rule, self.duration, self.cooldown)
    }
}

impl FromStr for PowerUp {
    type Err = BadPowerUp;

    fn from_str(text: &str) -> Result<Self, BadPowerUp> {
        let (name, rest) = text.split_once('=').ok_or(BadPowerUp::Malformed)?;
        let [rule, duration, cooldown] = rest.split(':').collect::<Vec<_>>()[..] else {
            return Err(BadPowerUp::Malformed);
        };
        let generations = |digits: &str| digits.trim().parse().map_err(|_| BadPowerUp::NoNumber(excerpt(digits)));
        let power_up = Self {
            name: name.trim().into(),
            rule: rule.parse()?,
            duration: generations(duration)?,
            cooldown: generations(cooldown)?,
        };
        power_up.check().map(|()| power_up)
    }
}

/// A power-up's place in its set, which decides its key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "usize")]
pub struct Slot(usize);

impl Slot {
    pub const ALL: [Self; 3] = [Self(0), Self(1), Self(2)];

    pub fn index(self) -> usize {
        self.0
    }
}

#[derive(Debug, thiserror::Error)]
#[error("there is no such power-up")]
pub struct NoSuchSlot;

impl TryFrom<usize> for Slot {
    type Error = NoSuchSlot;

    fn try_from(index: usize) -> Result<Self, NoSuchSlot> {
        Self::ALL.get(index).copied().ok_or(NoSuchSlot)
    }
}

/// The power-ups of a match: one to three that can be played with, under different names.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "Vec<String>", into = "Vec<String>")]
pub struct PowerUps(Vec<PowerUp>);

impl PowerUps {
    pub const COUNT: RangeInclusive<usize> = 1..=Slot::ALL.len();

    pub fn new(list: Vec<PowerUp>) -> Result<Self, BadPowerUp> {
        if !Self::COUNT.contains(&list.len()) {
            return Err(BadPowerUp::Count);
        }
        (0..list.len()).try_for_each(|index| Self::check_entry(&list, index))?;
        Ok(Self(list))
    }

    /// Checks one entry of a would-be set, by itself and against those before it.
    pub fn check_entry(list: &[PowerUp], index: usize) -> Result<(), BadPowerUp> {
        list[index].check()?;
        if list[..index]
            .iter()
            .any(|earlier| same_name(&earlier.name, &list[index].name))
        {
            return Err(BadPowerUp::SameName(list[index].name.clone()));
        }
        Ok(())
    }

    pub fn list(&self) -> &[PowerUp] {
        &self.0
    }

    pub fn slots(&self) -> impl Iterator<Item = Slot> + use<> {
        Slot::ALL.into_iter().take(self.0.len())
    }

    pub fn find(&self, name: &str) -> Result<Slot, BadPowerUp> {
        let slot = self.slots().find(|&slot| same_name(&self[slot].name, name));
        slot.ok_or_else(|| BadPowerUp::Unknown {
            name: excerpt(name),
            known: self.0.iter().map(|power_up| power_up.name.to_lowercase()).collect(),
        })
    }
}

fn same_name(one: &str, other: &str) -> bool {
    one.to_lowercase() == other.to_lowercase()
}

impl Default for PowerUps {
    fn default() -> Self {
        let standard = ["Amoeba=B357/S1358:3:15", "Gnarl=B1/S1:2:20", "Explode=B37/S235678:3:30"];
        Self::try_from(standard.map(String::from).to_vec()).expect("the standard set is valid")
    }
}

impl Index<Slot> for PowerUps {
    type Output = PowerUp;

    fn index(&self, slot: Slot) -> &PowerUp {
        &self.0[slot.0]
    }
}

impl TryFrom<Vec<String>> for PowerUps {
    type Error = BadPowerUp;

    fn try_from(texts: Vec<String>) -> Result<Self, BadPowerUp> {
        Self::new(texts.iter().map(|text| text.parse()).collect::<Result<_, _>>()?)
    }
}

impl From<PowerUps> for Vec<String> {
    fn from(set: PowerUps) -> Self {
        set.0.iter().map(PowerUp::to_string).collect()
    }
}
