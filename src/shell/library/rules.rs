//! Rules, power-ups, and the settings of a match.

use std::fmt;
use std::str::FromStr;

use super::error::Error;
use crate::game::{self, PowerUps, Preset};
use crate::life::{self, Shape};

/// The numbers of neighbours with which a cell is born, and with which it survives.
///
/// ```
/// use life_for_two::Rule;
///
/// assert_eq!("23/3".parse::<Rule>()?, Rule::LIFE);
/// assert_eq!(Rule::LIFE.to_string(), "B3/S23");
/// # Ok::<(), life_for_two::Error>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Rule(pub(super) life::Rule);

impl Rule {
    /// Conway's rule, B3/S23. Each player follows it while they have no power-up active.
    pub const LIFE: Self = Self(life::Rule::LIFE);
}

impl FromStr for Rule {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error::invalid)
    }
}

impl fmt::Display for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Rule {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A rule that a player can switch their own cells to for a few generations.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct PowerUp(game::PowerUp);

impl PowerUp {
    /// Makes a power-up that lasts `duration` generations, and then cools down for `cooldown` more.
    ///
    /// The name has 1 to 20 characters, the duration is at least 1, and the rule gives no birth with 0 neighbours.
    pub fn new(name: &str, rule: Rule, duration: u32, cooldown: u32) -> Result<Self, Error> {
        let power_up = game::PowerUp {
            name: name.into(),
            rule: rule.0,
            duration,
            cooldown,
        };
        PowerUps::check_entry(std::slice::from_ref(&power_up), 0).map_err(Error::invalid)?;
        Ok(Self(power_up))
    }

    /// Gives the name by which it is fired. Letter case does not matter there.
    pub fn name(&self) -> &str {
        &self.0.name
    }

    /// Gives the rule that its player's cells follow while it is active.
    pub fn rule(&self) -> Rule {
        Rule(self.0.rule)
    }

    /// Gives the number of generations for which it is active.
    pub fn duration(&self) -> u32 {
        self.0.duration
    }

    /// Gives the number of generations from the end of its effect until it is ready again.
    pub fn cooldown(&self) -> u32 {
        self.0.cooldown
    }
}

/// How a match is played. The default has Amoeba, Gnarl and Explode, and ends only when a colour dies out.
///
/// ```
/// use life_for_two::{PowerUp, Settings};
///
/// let seeds = PowerUp::new("Seeds", "B2/S".parse()?, 2, 20)?;
/// let settings = Settings::default().with_power_ups([seeds])?.with_limit(300)?;
/// assert_eq!(settings.power_ups()[0].name(), "Seeds");
/// # Ok::<(), life_for_two::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settings {
    power_ups: Vec<PowerUp>,
    limit: Option<u64>,
    has_closing_stretch: bool,
    reinforcements: Option<u64>,
    is_sandbox: bool,
    base_rule: Rule,
}

impl Default for Settings {
    fn default() -> Self {
        Self::of(&game::Settings {
            has_closing_stretch: false,
            ..Preset::Classic.settings()
        })
    }
}

impl Settings {
    /// Replaces the power-ups with one to three others, which have different names.
    pub fn with_power_ups(self, power_ups: impl IntoIterator<Item = PowerUp>) -> Result<Self, Error> {
        let power_ups = power_ups.into_iter().collect::<Vec<_>>();
        checked(&power_ups)?;
        Ok(Self { power_ups, ..self })
    }

    /// Ends the match after so many generations, of which there is at least 1. More live cells then win.
    pub fn with_limit(self, generations: u64) -> Result<Self, Error> {
        let limit = Some(game::Settings::check_limit(generations).map_err(Error::invalid)?);
        Ok(Self { limit, ..self })
    }

    /// Gives a match with a limit the game's closing stretch: nothing can be fired or dropped in its last 24
    /// generations, or in the last fifth of a limit under 120. A sandbox has none.
    pub fn with_closing_stretch(self) -> Self {
        Self {
            has_closing_stretch: true,
            ..self
        }
    }

    /// Lets each player earn cells to [drop](super::Match::reinforce), every so many generations. They earn a quarter
    /// of the smaller colour's first count each time, rounded up, and can save up to that count.
    pub fn with_reinforcements(self, period: u64) -> Result<Self, Error> {
        let any_field = Preset::Classic.settings().shape;
        let reinforcements = Some(game::Settings::check_period(period, any_field).map_err(Error::invalid)?);
        Ok(Self { reinforcements, ..self })
    }

    /// Lets the field run on when a colour has died out. A pattern of one colour needs that.
    pub fn sandbox(self) -> Self {
        Self {
            is_sandbox: true,
            ..self
        }
    }

    /// Has the cells follow another rule while no power-up is active. Any other than [`Rule::LIFE`] makes a sandbox.
    ///
    /// The rule must give no birth with 0 neighbours.
    pub fn with_base_rule(self, rule: Rule) -> Result<Self, Error> {
        rule.0.as_base().map_err(Error::invalid)?;
        Ok(Self {
            base_rule: rule,
            is_sandbox: self.is_sandbox || rule != Rule::LIFE,
            ..self
        })
    }

    /// Gives the rule that the cells follow while no power-up is active.
    pub fn base_rule(&self) -> Rule {
        self.base_rule
    }

    /// Gives the power-ups, which are the same for both players.
    pub fn power_ups(&self) -> &[PowerUp] {
        &self.power_ups
    }

    /// Gives the generation at which the match ends, if it has one.
    pub fn limit(&self) -> Option<u64> {
        self.limit
    }

    /// Tells whether a limit comes with a [closing stretch](Self::with_closing_stretch).
    pub fn has_closing_stretch(&self) -> bool {
        self.has_closing_stretch
    }

    /// Gives the generations from one reinforcement to the next, if the match has any.
    pub fn reinforcements(&self) -> Option<u64> {
        self.reinforcements
    }

    /// Tells whether the field runs on when a colour has died out.
    pub fn is_sandbox(&self) -> bool {
        self.is_sandbox
    }

    pub(super) fn of(settings: &game::Settings) -> Self {
        let power_ups = settings.power_ups.list().iter().cloned().map(PowerUp).collect();
        Self {
            power_ups,
            limit: settings.limit,
            reinforcements: settings.reinforcements,
            has_closing_stretch: settings.has_closing_stretch,
            is_sandbox: settings.is_open_ended,
            base_rule: Rule(settings.base_rule),
        }
    }

    pub(super) fn on_field_of(&self, shape: Shape) -> Result<game::Settings, Error> {
        let power_ups = checked(&self.power_ups)?;
        if shape.is_endless() && !self.is_sandbox {
            return Err(Error::invalid("only a sandbox can run a field with no edges"));
        }
        let period = self
            .reinforcements
            .map(|period| game::Settings::check_period(period, shape));
        Ok(game::Settings {
            shape,
            reinforcements: period.transpose().map_err(Error::invalid)?,
            base_rule: self.base_rule.0,
            power_ups,
            limit: self.limit,
            has_closing_stretch: self.has_closing_stretch,
            is_open_ended: self.is_sandbox,
            ..Preset::Classic.settings()
        })
    }
}

fn checked(power_ups: &[PowerUp]) -> Result<PowerUps, Error> {
    PowerUps::new(power_ups.iter().map(|power_up| power_up.0.clone()).collect()).map_err(Error::invalid)
}
