//! The settings as they are being typed, and why they cannot work if they cannot.

mod house_rules;
mod rows;

use crate::game::{BadName, MatchClock, Name, PowerUp, PowerUps, Preset, Seat, SettingError, Settings, Speed};
use crate::life::{BadSize, Edges, Generation, PerPlayer, Player, Shape, Size};
use crate::platform::text::with_commas;

/// The settings of a match as they are being typed, which may not work yet.
pub struct Form {
    pub width: String,
    pub height: String,
    pub wrap: bool,
    pub starting_cells: String,
    pub speed: Speed,
    /// The limit as it is typed, which is empty for none.
    pub limit: String,
    /// Whether the player has asked to type the limit, rather than pick a clock.
    types_limit: bool,
    in_turns: bool,
    reinforcements: Reinforcing,
    pub power_ups: Vec<PowerUp>,
    pub seats: PerPlayer<Seat>,
    /// The names as they are typed. Only a person has one.
    pub names: PerPlayer<String>,
    /// The size that a preset has filled in, whether by its button or by `--preset`.
    pub size_from_preset: Option<Size>,
    pub too_large: Option<TooLarge>,
    /// A preset that did not fit, and the size that has taken its place.
    pub shrunk: Option<TooLarge>,
}

/// How often reinforcements come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Reinforcing {
    Never,
    /// As often as suits the speed, whatever that becomes.
    AsUsual,
    /// As a flag or a replay has said.
    Every(Generation),
}

/// A size that the graphics memory cannot hold.
#[derive(Clone, Copy)]
pub struct TooLarge {
    pub asked: Size,
    /// The largest field of the same proportions that fits.
    pub largest: Size,
}

/// Why a number that was typed cannot work.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum BadNumber {
    #[error("enter a whole number")]
    NotWhole,
    #[error("the last generation is {}", with_commas(Settings::MOST_GENERATIONS))]
    PastLastGeneration,
    #[error(transparent)]
    Side(#[from] BadSize),
    #[error(transparent)]
    Setting(#[from] SettingError),
}

/// Reads a whole number, which may have separators between thousands. One that overflows gives `u64::MAX`.
pub fn number(text: &str) -> Result<u64, BadNumber> {
    let mut groups = text.trim().split([',', ' ', '\u{a0}', '\u{202f}', '_', '\'', '.']);
    let is_digits = |group: &str| !group.is_empty() && group.bytes().all(|byte| byte.is_ascii_digit());
    if !groups.next().is_some_and(is_digits) || !groups.all(|group| is_digits(group) && group.len() == 3) {
        return Err(BadNumber::NotWhole);
    }
    Ok(text
        .replace(|c: char| !c.is_ascii_digit(), "")
        .parse()
        .unwrap_or(u64::MAX))
}

impl Form {
    pub fn new(settings: &Settings) -> Self {
        Self {
            width: with_commas(settings.shape.size.width),
            height: with_commas(settings.shape.size.height),
            wrap: settings.shape.edges.wraps(),
            starting_cells: with_commas(settings.starting_cells),
            speed: settings.speed.unwrap_or(Preset::Classic.speed()),
            limit: settings.limit.map(with_commas).unwrap_or_default(),
            types_limit: false,
            in_turns: settings.in_turns,
            reinforcements: match settings.reinforcements {
                None => Reinforcing::Never,
                Some(period) if period == settings.usual_period() => Reinforcing::AsUsual,
                Some(period) => Reinforcing::Every(period),
            },
            power_ups: settings.power_ups.list().to_vec(),
            seats: settings.seats,
            names: PerPlayer::from_fn(|player| {
                settings.names[player].as_ref().map(Name::to_string).unwrap_or_default()
            }),
            size_from_preset: None,
            too_large: None,
            shrunk: None,
        }
    }

    pub fn apply(&mut self, preset: Preset) {
        self.size_from_preset = Some(preset.settings().shape.size);
        let preset = Self::new(&preset.settings().with_turns(self.in_turns));
        self.width = preset.width;
        self.height = preset.height;
        self.wrap = preset.wrap;
        self.starting_cells = preset.starting_cells;
        self.speed = preset.speed;
        (self.limit, self.types_limit) = (preset.limit, false);
    }

    /// Takes a smaller size, and shrinks the Starting Cells in proportion.
    pub fn shrink_to(&mut self, size: Size) {
        if let Some((shape, cells)) = self.shape().zip(self.cells().ok()) {
            self.starting_cells = with_commas((cells * size.area() / shape.size.area()).max(1));
        }
        self.width = with_commas(size.width);
        self.height = with_commas(size.height);
    }

    pub fn is_in_turns(&self) -> bool {
        self.in_turns
    }

    /// Switches play in turns on or off, and brings in the usual clock and speed for that.
    fn set_turns(&mut self, in_turns: bool) {
        let preset = self
            .shape()
            .map_or(Preset::Classic, |shape| Preset::nearest_to(shape.size));
        let usual = Self::new(&preset.settings().with_turns(in_turns));
        self.in_turns = in_turns;
        self.speed = usual.speed;
        (self.limit, self.types_limit) = (usual.limit, false);
    }

    fn clocks(&self) -> [MatchClock; 4] {
        if self.in_turns {
            MatchClock::CHOICES_IN_TURNS
        } else {
            MatchClock::CHOICES
        }
    }

    /// Gives the clock that the limit amounts to, or `None` while the limit cannot work.
    pub fn clock(&self) -> Option<MatchClock> {
        Some(MatchClock::among(self.clocks(), self.limit().ok()?, self.speed))
    }

    pub fn set_clock(&mut self, clock: MatchClock) {
        self.limit = clock.limit(self.speed).map(with_commas).unwrap_or_default();
    }

    pub fn set_speed(&mut self, speed: Speed) {
        if !self.in_turns
            && let Ok(Some(limit)) = self.limit().map(|limit| MatchClock::convert(limit, self.speed, speed))
        {
            self.limit = with_commas(limit);
        }
        self.speed = speed;
    }

    pub fn matches(&self, preset: Preset) -> bool {
        let settings = preset.settings();
        self.shape() == Some(settings.shape) && self.cells() == Ok(settings.starting_cells)
    }

    /// Whether the size is a preset's, rather than one that the player typed.
    pub fn has_size_of_preset(&self) -> bool {
        let size = self.shape().map(|shape| shape.size);
        size == self.size_from_preset || Preset::ALL.into_iter().any(|preset| self.matches(preset))
    }

    pub fn side(text: &str) -> Result<u32, BadNumber> {
        Ok(Size::check_side(number(text)?)?)
    }

    pub fn shape(&self) -> Option<Shape> {
        let size = Size::new(Self::side(&self.width).ok()?, Self::side(&self.height).ok()?);
        Some(Shape {
            size,
            edges: Edges::wrapping(self.wrap),
        })
    }

    pub fn cells(&self) -> Result<u64, BadNumber> {
        let size = self
            .shape()
            .map_or(Size::square(Size::LONGEST_SIDE), |shape| shape.size);
        Ok(Settings::check_starting_cells(number(&self.starting_cells)?, size)?)
    }

    pub fn limit(&self) -> Result<Option<Generation>, BadNumber> {
        if self.limit.trim().is_empty() {
            Ok(None)
        } else {
            Ok(Some(Settings::check_limit(number(&self.limit)?)?))
        }
    }

    pub fn name(&self, player: Player) -> Result<Option<Name>, BadName> {
        Name::typed(if self.seats[player].is_human() {
            &self.names[player]
        } else {
            ""
        })
    }

    /// Gives the power-ups without the spaces that typing leaves around names.
    pub fn tidy_power_ups(&self) -> Vec<PowerUp> {
        self.power_ups
            .iter()
            .map(|power_up| PowerUp {
                name: power_up.name.trim().into(),
                ..power_up.clone()
            })
            .collect()
    }

    /// Gives the settings that the form holds, or `None` while any value cannot work.
    pub fn settings(&self) -> Option<Settings> {
        let shape = self.shape()?;
        if self.too_large.is_some_and(|refused| refused.asked == shape.size) {
            return None;
        }
        let settings = Settings {
            speed: Some(self.speed),
            shape,
            starting_cells: self.cells().ok()?,
            limit: self.limit().ok()?,
            in_turns: self.in_turns,
            power_ups: PowerUps::new(self.tidy_power_ups()).ok()?,
            seats: self.seats,
            names: PerPlayer {
                red: self.name(Player::Red).ok()?,
                blue: self.name(Player::Blue).ok()?,
            },
            ..Preset::Classic.settings()
        };
        Some(match self.reinforcements {
            Reinforcing::Never => settings,
            Reinforcing::AsUsual => settings.with_reinforcements(true),
            Reinforcing::Every(period) => Settings {
                reinforcements: Some(period),
                ..settings
            },
        })
    }
}

#[test]
fn numbers_may_have_separators_but_no_fraction() {
    assert_eq!(
        ["4,000,000", " 16 384 ", "1.000", "48"].map(number),
        [4_000_000, 16_384, 1000, 48].map(Ok)
    );
    assert!(["", "4.5", "-3", "1e3", "1,00"].map(number).iter().all(Result::is_err));
}
