//! The game's sounds, each of which is a few soft notes. A shell plays them.

use std::f32::consts::{FRAC_PI_2, TAU};

use crate::game::{Outcome, Slot};
use crate::life::Player;

/// A sound that the game can make.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Place(Player),
    Countdown,
    Go,
    Fire(Player, Slot),
    Refusal(Player),
    Ready(Player),
    /// The closing stretch begins.
    Closing,
    /// The clock has this many seconds left.
    LastSecond(u64),
    Result(Outcome),
}

/// A sine with a little of its octave, which starts softly and dies away.
#[derive(Clone, Copy)]
struct Note {
    /// The time at which the note starts, in seconds.
    start: f32,
    length: f32,
    /// The pitch in hertz, at the note's start and at its end.
    pitch: [f32; 2],
    level: f32,
}

impl Note {
    const fn new(start: f32, length: f32, pitch: f32, level: f32) -> Self {
        Self {
            start,
            length,
            pitch: [pitch; 2],
            level,
        }
    }

    const fn gliding_to(self, pitch: f32) -> Self {
        Self {
            pitch: [self.pitch[0], pitch],
            ..self
        }
    }

    fn end(self) -> f32 {
        self.start + self.length
    }

    fn sample(self, seconds: f32) -> f32 {
        /// The seconds in which a note swells. Anything shorter clicks.
        const ATTACK: f32 = 0.006;
        let time = seconds - self.start;
        if !(0.0..self.length).contains(&time) {
            return 0.0;
        }
        let progress = time / self.length;
        let phase = TAU * time * (self.pitch[0] + (self.pitch[1] - self.pitch[0]) * progress / 2.0);
        let envelope = (time / ATTACK).min(1.0) * (1.0 - progress).powi(2);
        self.level * envelope * (phase.sin() + 0.2 * (2.0 * phase).sin())
    }
}

impl Cue {
    /// Gives the sound's frames, as left and right, at a volume from 0 to 1 and at `rate` frames a second.
    pub fn frames(self, volume: f32, rate: f32) -> impl ExactSizeIterator<Item = [f32; 2]> {
        // The volume is squared, because loudness is not heard in proportion.
        let gains = self.balance().map(|share| share * volume * volume);
        let notes = self.notes();
        let seconds = notes.iter().map(|note| note.end()).fold(0.0, f32::max);
        (0..(rate * seconds) as u32).map(move |frame| {
            let sample: f32 = notes.iter().map(|note| note.sample(frame as f32 / rate)).sum();
            gains.map(|gain| gain * sample)
        })
    }

    fn notes(self) -> Vec<Note> {
        let note = Note::new;
        let run = |pitches: &[f32], gap: f32, length: f32, level: f32| {
            (0u8..)
                .zip(pitches)
                .map(|(index, &pitch)| note(f32::from(index) * gap, length, pitch, level))
                .collect()
        };
        let mut notes: Vec<Note> = match self {
            Self::Place(_) => vec![note(0.0, 0.07, 520.0, 0.2).gliding_to(390.0)],
            Self::Countdown => vec![note(0.0, 0.16, 440.0, 0.25)],
            Self::Go => vec![note(0.0, 0.35, 880.0, 0.2), note(0.0, 0.35, 440.0, 0.12)],
            // A wobble, a spark and a boom.
            Self::Fire(_, slot) => match slot.index() {
                0 => {
                    vec![
                        note(0.0, 0.16, 262.0, 0.28).gliding_to(370.0),
                        note(0.11, 0.2, 370.0, 0.24).gliding_to(247.0),
                    ]
                }
                1 => run(&[587.0, 784.0, 1047.0], 0.04, 0.11, 0.2),
                _ => vec![
                    note(0.0, 0.36, 240.0, 0.3).gliding_to(80.0),
                    note(0.0, 0.14, 620.0, 0.1).gliding_to(200.0),
                ],
            },
            Self::Refusal(_) => run(&[185.0, 165.0], 0.07, 0.07, 0.22),
            Self::Ready(_) => vec![note(0.0, 0.12, 1175.0, 0.08)],
            Self::Closing => run(&[659.0, 523.0, 330.0], 0.12, 0.4, 0.22),
            Self::LastSecond(..=3) => vec![note(0.0, 0.14, 988.0, 0.24)],
            Self::LastSecond(_) => vec![note(0.0, 0.06, 740.0, 0.18)],
            Self::Result(Outcome::Win(_)) => run(&[392.0, 494.0, 587.0, 784.0], 0.11, 0.5, 0.17),
            Self::Result(Outcome::Draw) => run(&[440.0, 440.0], 0.2, 0.4, 0.2),
        };
        // BLUE is a tone higher, for those who have one speaker.
        if self.player() == Some(Player::Blue) {
            for note in &mut notes {
                note.pitch = note.pitch.map(|pitch| pitch * 1.125);
            }
        }
        notes
    }

    fn player(self) -> Option<Player> {
        match self {
            Self::Place(player) | Self::Fire(player, _) | Self::Refusal(player) | Self::Ready(player) => Some(player),
            Self::Result(Outcome::Win(player)) => Some(player),
            Self::Countdown | Self::Go | Self::Closing | Self::LastSecond(_) | Self::Result(Outcome::Draw) => None,
        }
    }

    /// Gives the shares of the left and the right channel, which have the same power wherever the sound stands.
    fn balance(self) -> [f32; 2] {
        let position = match self.player() {
            Some(Player::Red) => 0.15,
            None => 0.5,
            Some(Player::Blue) => 0.85,
        };
        [(position * FRAC_PI_2).cos(), (position * FRAC_PI_2).sin()]
    }
}
