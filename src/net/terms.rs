//! What a host is playing, which a caller sees before it joins.

use serde::{Deserialize, Serialize};

use super::{Seal, Tally, random_bytes};
use crate::formats::replay::settings_text;
use crate::game::{Name, Seat, Settings};
use crate::life::Player;

/// A random number that tells one hosting from another at the same address.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct TableId(pub u64);

impl TableId {
    pub fn made_up() -> Self {
        Self(u64::from_le_bytes(random_bytes()))
    }
}

/// What a host is playing, and how far its run of matches has got.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub table: TableId,
    /// The number of the match, from 1. It is 0 until a guest has come.
    pub number: u32,
    pub host_side: Player,
    pub coach: bool,
    /// Whether pauses, placements and choices have their limits.
    pub has_time_limits: bool,
    /// The results before this match.
    pub tally: Tally,
    #[serde(with = "as_text")]
    pub settings: Settings,
}

impl Terms {
    /// Gives other settings for the same two players.
    pub fn with_same_players(&self, settings: Settings) -> Settings {
        Settings {
            seats: self.settings.seats,
            names: self.settings.names.clone(),
            ..settings
        }
    }

    /// Gives the terms of the first match, once a guest has come. Host and guest must come to the same.
    pub fn with_guest(mut self, seat: Seat, name: Option<Name>) -> Self {
        self.number = 1;
        self.settings.names[self.host_side.rival()] = name;
        self.settings.seats[self.host_side.rival()] = seat;
        self
    }
}

/// A checksum of some settings, which says which ones a proposal is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct SettingsHash(pub(super) Seal);

impl SettingsHash {
    pub fn of(settings: &Settings) -> Self {
        Self(Seal::of_settings(&settings_text(settings)))
    }
}

/// Settings travel as a replay spells them, so that one reader checks them everywhere.
pub(super) mod as_text {
    use serde::{Deserialize, Deserializer, Serialize, Serializer};

    use crate::formats::replay::{read_settings, settings_text};
    use crate::game::Settings;

    pub fn serialize<S: Serializer>(settings: &Settings, serializer: S) -> Result<S::Ok, S::Error> {
        settings_text(settings).serialize(serializer)
    }

    pub fn deserialize<'de, D: Deserializer<'de>, T: From<Settings>>(deserializer: D) -> Result<T, D::Error> {
        let settings = read_settings(&String::deserialize(deserializer)?);
        settings.map(T::from).map_err(serde::de::Error::custom)
    }
}
