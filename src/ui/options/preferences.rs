//! What is remembered from one run to the next.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::keymap::Keymap;
use crate::game::{Name, PowerUps, Preset, Seat, Settings, Speed};
use crate::life::{Edges, Generation, PerPlayer, Player, Shape, Size};
use crate::play::files::Site;
use crate::ui::render::Style;

/// How long a picture stays when flashing is reduced, so that it changes three times a second at most.
const CALM_HOLD: Duration = Duration::from_millis(334);

/// All that is remembered from one run to the next, as preferences.toml has it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Preferences {
    pub field: FieldPreferences,
    pub rules: RulePreferences,
    pub red: SeatPreferences,
    pub blue: SeatPreferences,
    pub coach: CoachPreferences,
    pub display: DisplayPreferences,
    pub sound: SoundPreferences,
    pub keys: Keymap,
    pub links: LinkPreferences,
    pub network: NetworkPreferences,
}

/// What is remembered of play over the network.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct NetworkPreferences {
    /// The player's name, as it was typed.
    pub name: String,
    /// The address of a relay, as it was typed. With none, the public ones are used.
    pub relay: String,
    /// Whether the rival's remarks are hidden.
    pub muted: bool,
}

/// Where the links that the game makes lead.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct LinkPreferences {
    /// The address of the page, as it was typed.
    pub site: String,
}

impl LinkPreferences {
    /// Gives the site that links lead to. With none typed, it is the one that the program was built with.
    pub fn site(&self) -> Option<Site> {
        match self.site.trim() {
            "" => Site::new(option_env!("LIFE_FOR_TWO_SITE")?),
            typed => Site::new(typed),
        }
    }
}

/// The settings that a preset fills in. A value that cannot work is shown as such on the settings screen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct FieldPreferences {
    pub width: u32,
    pub height: u32,
    pub wrap: bool,
    pub starting_cells: u64,
    /// The speed in generations a second, or 0 for as fast as possible.
    pub speed: u32,
}

impl FieldPreferences {
    fn of(settings: &Settings) -> Self {
        Self {
            width: settings.shape.size.width,
            height: settings.shape.size.height,
            wrap: settings.shape.edges.wraps(),
            starting_cells: settings.starting_cells,
            speed: settings.speed.map_or(0, Speed::number),
        }
    }
}

impl Default for FieldPreferences {
    fn default() -> Self {
        Self::of(&Preset::Classic.settings())
    }
}

/// The rules that were last chosen.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct RulePreferences {
    pub in_turns: bool,
    pub reinforcements: bool,
    pub limit: Option<Generation>,
    pub power_ups: PowerUps,
}

/// Who last played each colour.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SeatPreferences {
    pub seat: Seat,
    /// The name of the last person in this seat, or nothing.
    pub name: String,
    /// Whether a person in this seat has the coach against the computer.
    pub coach: bool,
}

/// How the field is shown.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct DisplayPreferences {
    pub shapes: bool,
    pub reduce_flashing: bool,
    pub live_chart: bool,
    pub close_ups: bool,
}

impl DisplayPreferences {
    /// Gives the look of a field that runs at a speed. `active` are the players whose power-up is at work.
    pub fn style(self, speed: Speed, active: PerPlayer<bool>) -> Style {
        let mut style = Style {
            shapes: self.shapes,
            cores: active,
            ..Style::default()
        };
        if self.reduce_flashing {
            style.hold = CALM_HOLD;
        } else {
            style.charged = active;
            // The fade is short enough that most of each generation shows it plainly.
            style.fade = match speed {
                Speed::PerSecond(rate @ ..=15) => Duration::from_millis((500 / u64::from(rate)).min(120)),
                _ => Duration::ZERO,
            };
        }
        style
    }
}

impl Default for DisplayPreferences {
    fn default() -> Self {
        Self {
            shapes: false,
            reduce_flashing: false,
            live_chart: false,
            close_ups: true,
        }
    }
}

/// Whom the coach is switched on for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct CoachPreferences {
    /// Whether the player has ever switched a coach against the computer. Until then, it is on against Easy.
    pub switched: bool,
    /// Whether RED has it against another person. That is a handicap, so it does not follow from play alone.
    pub red_of_two: bool,
    pub blue_of_two: bool,
}

/// How loud the game is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct SoundPreferences {
    /// The volume in per cent.
    pub volume: u8,
    pub muted: bool,
}

impl Default for SoundPreferences {
    fn default() -> Self {
        Self {
            volume: 70,
            muted: false,
        }
    }
}

impl SoundPreferences {
    /// Gives the volume as a share up to 1, or `None` for silence.
    pub fn level(self) -> Option<f32> {
        (!self.muted && self.volume > 0).then(|| f32::from(self.volume.min(100)) / 100.0)
    }
}

fn are_both_people(seats: PerPlayer<Seat>) -> bool {
    seats.red.is_human() && seats.blue.is_human()
}

impl Preferences {
    /// Gives the last settings, unchecked.
    pub fn settings(&self) -> Settings {
        Settings {
            speed: Some(Speed::from_number(self.field.speed)),
            shape: Shape {
                size: Size::new(self.field.width, self.field.height),
                edges: Edges::wrapping(self.field.wrap),
            },
            starting_cells: self.field.starting_cells,
            limit: self.rules.limit,
            in_turns: self.rules.in_turns,
            power_ups: self.rules.power_ups.clone(),
            seats: PerPlayer::from_fn(|player| self.seat(player).seat),
            names: PerPlayer::from_fn(|player| self.seat(player).name.parse().ok()),
            ..Preset::Classic.settings()
        }
        .with_reinforcements(self.rules.reinforcements)
    }

    fn seat(&self, player: Player) -> &SeatPreferences {
        if player == Player::Red { &self.red } else { &self.blue }
    }

    pub fn coached(&self, seats: PerPlayer<Seat>) -> PerPlayer<bool> {
        if are_both_people(seats) {
            return PerPlayer {
                red: self.coach.red_of_two,
                blue: self.coach.blue_of_two,
            };
        }
        let by_default =
            |player: Player| !self.coach.switched && seats[player].is_human() && seats[player.rival()] == Seat::Easy;
        PerPlayer::from_fn(|player| self.seat(player).coach || by_default(player))
    }

    pub fn switch_coach(&mut self, seats: PerPlayer<Seat>, coached: PerPlayer<bool>) {
        if are_both_people(seats) {
            (self.coach.red_of_two, self.coach.blue_of_two) = (coached.red, coached.blue);
            return;
        }
        self.red.coach = coached.red;
        self.blue.coach = coached.blue;
        self.coach.switched = true;
    }

    /// Keeps what the user changed on the settings screen, and not what a flag merely put there.
    pub fn remember(&mut self, offered: &Settings, chosen: &Settings, keep_field: bool) {
        fn keep_if_changed<T: Clone + PartialEq>(kept: &mut T, offered: &T, chosen: &T) {
            if chosen != offered {
                kept.clone_from(chosen);
            }
        }
        let [offered_field, chosen_field] = [offered, chosen].map(FieldPreferences::of);
        if keep_field && (offered.in_turns || chosen.in_turns) {
            // Turns come with a clock and a speed of their own, which must not be kept without them.
            if (chosen_field, chosen.limit, chosen.in_turns) != (offered_field, offered.limit, offered.in_turns) {
                (self.field, self.rules.limit, self.rules.in_turns) = (chosen_field, chosen.limit, chosen.in_turns);
            }
        } else if keep_field {
            keep_if_changed(&mut self.field, &offered_field, &chosen_field);
            // A limit means another time at another speed, so it is kept only together with the field.
            keep_if_changed(&mut self.rules.limit, &offered.limit, &chosen.limit);
        }
        let [was_reinforced, is_reinforced] = [offered, chosen].map(|settings| settings.reinforcements.is_some());
        keep_if_changed(&mut self.rules.reinforcements, &was_reinforced, &is_reinforced);
        keep_if_changed(&mut self.rules.power_ups, &offered.power_ups, &chosen.power_ups);
        keep_if_changed(&mut self.red.seat, &offered.seats.red, &chosen.seats.red);
        keep_if_changed(&mut self.blue.seat, &offered.seats.blue, &chosen.seats.blue);
        // A person's name waits for them while the computer has their seat.
        for (player, kept) in [(Player::Red, &mut self.red.name), (Player::Blue, &mut self.blue.name)] {
            if chosen.seats[player].is_human() {
                *kept = chosen.names[player].as_ref().map(Name::to_string).unwrap_or_default();
            }
        }
    }
}
