//! A match in turns: it stops every few generations, and both players choose unseen.

#[cfg(program)]
use super::clock::limit_that_closes_at;
use super::{Choice, Game, PowerUp, TURN};
#[cfg(program)]
use super::{Preset, Settings, Speed};
#[cfg(program)]
use crate::life::Generation;
use crate::life::Player;

#[cfg(program)]
impl Settings {
    /// The clock of a match in turns, unless another is set.
    pub const USUAL_TURNS_LIMIT: Generation = limit_that_closes_at(30 * TURN);
    /// The speed of a match in turns, unless another is set. The eye can follow a turn of a second and a half.
    const USUAL_TURNS_SPEED: Speed = Speed::PerSecond(4);

    /// Switches between turns and real time. Each comes with its usual clock and speed.
    pub fn with_turns(self, in_turns: bool) -> Self {
        if in_turns == self.in_turns {
            return self;
        }
        let (limit, speed) = if in_turns {
            (Some(Self::USUAL_TURNS_LIMIT), Some(Self::USUAL_TURNS_SPEED))
        } else {
            let preset = Preset::nearest_to(self.shape.size).settings();
            (preset.limit, preset.speed)
        };
        self.keeping_usual_period(|settings| Self {
            in_turns,
            limit,
            speed,
            ..settings
        })
    }

    /// Gives the number of the turn that holds the step from a generation, counted from 1.
    /// The closing stretch and the count belong to the last turn.
    pub fn turn_at(&self, generation: Generation) -> u64 {
        (generation / TURN + 1).min(self.last_turn().unwrap_or(u64::MAX))
    }

    /// Gives the first generation from this one on at which a match in turns stops. The closing stretch has no stops,
    /// so after the last choice that is the count.
    pub fn next_stop(&self, generation: Generation) -> Generation {
        let start = generation.next_multiple_of(TURN);
        let count = self.limit.filter(|_| start >= self.open_until());
        count.map_or(start, |count| count.max(start))
    }

    /// Gives the number of the last turn, which a limit may cut short.
    pub fn last_turn(&self) -> Option<u64> {
        self.limit.map(|_| self.open_until().div_ceil(TURN))
    }
}

impl PowerUp {
    /// Gives the number of turns from the one in which it is fired to the next in which it can be.
    pub fn turns_to_ready(&self) -> u64 {
        self.period().div_ceil(TURN)
    }
}

impl Game {
    /// Whether a player could do anything now but pass.
    #[cfg(program)]
    pub fn has_options(&self, player: Player) -> bool {
        self.choices(player).len() > 1 || self.saved(player) > 0
    }

    /// Gives what a player could choose now. Passing comes first, so that it wins a tie.
    pub fn choices(&self, player: Player) -> Vec<Choice> {
        [Choice::Pass]
            .into_iter()
            .chain(self.ready_slots(player).map(Choice::Fire))
            .collect()
    }
}

#[test]
fn every_preset_has_thirty_turns_and_gets_its_own_clock_and_speed_back() {
    for preset in Preset::ALL {
        let in_turns = preset.settings().with_turns(true);
        assert_eq!((in_turns.limit, in_turns.last_turn()), (Some(204), Some(30)));
        assert_eq!(
            [0, 5, 6, 204].map(|generation| in_turns.turn_at(generation)),
            [1, 1, 2, 30]
        );
        assert_eq!(in_turns.with_turns(false), preset.settings());
    }
}
