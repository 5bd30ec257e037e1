//! The first messages on a connection: what a caller wants, and what the host answers.

use std::fmt;
use std::str::FromStr;

use super::results::read_count;
use super::secrets::random_bytes;
use super::{ConnectError, Name, SeatKey, Tally};
use crate::formats::Words;
use crate::formats::replay::{read_settings, settings_text};
use crate::game::{Seat, Settings};
use crate::life::{PerPlayer, Player};
use crate::platform::text::excerpt;

/// Tells one hosting from another at the same address.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TableId(pub u64);

impl TableId {
    pub fn made_up() -> Self {
        Self(u64::from_le_bytes(random_bytes()))
    }
}

/// What a host is playing, and how far its run of matches has got.
#[derive(Clone, Debug, PartialEq, Eq)]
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
    pub names: PerPlayer<Option<Name>>,
    pub settings: Settings,
}

impl Terms {
    /// The first match begins. Host and guest must come to the same terms.
    pub fn seat_guest(&mut self, seat: Seat, name: Option<Name>) {
        self.number = 1;
        self.names[self.host_side.rival()] = name;
        self.settings.seats[self.host_side.rival()] = seat;
    }
}

impl fmt::Display for Terms {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self {
            table,
            number,
            host_side,
            coach,
            has_time_limits,
            tally,
            names,
            settings,
        } = self;
        writeln!(
            f,
            "{} {number} {} {coach} {tally} {has_time_limits}",
            table.0,
            host_side.id()
        )?;
        for player in Player::BOTH {
            if let Some(name) = &names[player] {
                writeln!(f, "name {} {name}", player.id())?;
            }
        }
        f.write_str(&settings_text(settings))
    }
}

/// It also reads the terms in a seat of version 1, which end after the score and have no names.
impl FromStr for Terms {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (first, mut rest) = text.split_once('\n').ok_or("the settings are missing")?;
        let mut names = PerPlayer::default();
        while let Some((line, after)) = rest.strip_prefix("name ").and_then(|named| named.split_once('\n')) {
            let (player, name) = line.split_once(' ').ok_or("a name is missing")?;
            names[player.parse::<Player>().map_err(|error| error.to_string())?] = Some(name.parse()?);
            rest = after;
        }
        let words = &mut Words::of(first);
        Ok(Self {
            table: TableId(words.parse()?),
            number: read_count(words)?,
            host_side: words.parse()?,
            coach: words.parse()?,
            tally: Tally::read(words)?,
            has_time_limits: words.has_more() && words.parse()?,
            names,
            settings: read_settings(rest)?,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visit {
    Play,
    Watch,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Greeting {
    /// Asks for the terms, and no more.
    Look(Visit),
    /// Takes the free seat, or the one that this key has taken before.
    Join {
        table: TableId,
        key: SeatKey,
        seat: Seat,
        name: Option<Name>,
    },
    Watch(TableId),
    /// The guest's device cannot hold the field.
    Unable,
    /// The host sends this in answer to a look, and to a spectator before each match.
    Terms(Box<Terms>),
    /// The host sends this to a player whom it lets in.
    Welcome,
    Full,
    SpectatorsFull,
    OtherGame,
}

impl Greeting {
    pub fn into_terms(self) -> Result<Terms, ConnectError> {
        match self {
            Self::Terms(terms) => Ok(*terms),
            other => Err(other.into_refusal()),
        }
    }

    /// Gives the error for an answer that is not the one hoped for.
    pub fn into_refusal(self) -> ConnectError {
        match self {
            Self::Full => ConnectError::Full,
            Self::SpectatorsFull => ConnectError::SpectatorsFull,
            Self::OtherGame => ConnectError::OtherGame,
            _ => ConnectError::Garbled("its answer is out of place".into()),
        }
    }
}

impl fmt::Display for Greeting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Look(Visit::Play) => write!(f, "look-to-play"),
            Self::Look(Visit::Watch) => write!(f, "look-to-watch"),
            Self::Join { table, key, seat, name } => {
                write!(f, "join {} {key} {}", table.0, seat.id())?;
                name.as_ref().map_or(Ok(()), |name| write!(f, " {name}"))
            }
            Self::Watch(table) => write!(f, "watch {}", table.0),
            Self::Unable => write!(f, "unable"),
            Self::Terms(terms) => write!(f, "terms {terms}"),
            Self::Welcome => write!(f, "welcome"),
            Self::Full => write!(f, "full"),
            Self::SpectatorsFull => write!(f, "gallery-full"),
            Self::OtherGame => write!(f, "other-game"),
        }
    }
}

impl FromStr for Greeting {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let (kind, rest) = text.split_once(' ').unwrap_or((text, ""));
        let mut words = Words::of(rest);
        Ok(match kind {
            "look-to-play" => Self::Look(Visit::Play),
            "look-to-watch" => Self::Look(Visit::Watch),
            "join" => Self::Join {
                table: TableId(words.parse()?),
                key: words.parse()?,
                seat: words.parse()?,
                name: rest.splitn(4, ' ').nth(3).map(str::parse).transpose()?,
            },
            "watch" => Self::Watch(TableId(words.parse()?)),
            "unable" => Self::Unable,
            "terms" => Self::Terms(Box::new(rest.parse()?)),
            "welcome" => Self::Welcome,
            "full" => Self::Full,
            "gallery-full" => Self::SpectatorsFull,
            "other-game" => Self::OtherGame,
            _ => return Err(format!("\"{}\" is no greeting", excerpt(kind))),
        })
    }
}
