//! The kinds of match, and what each allows. This is the only place that turns a kind into permissions.

use super::link_view::{LinkState, LinkView};
use crate::game::{LadderMatch, Level, Settings};
use crate::learn::{LessonId, ladder};
use crate::life::{PerPlayer, Player};

/// The kind of a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mode {
    /// An ordinary match on this computer, or an open-ended one from a replay.
    Free,
    Ladder(LadderMatch, Level),
    /// A lesson, which plays until it is passed or failed.
    Lesson(LessonId),
    /// A review whose presses the player edits.
    Puzzle,
    /// A match over the network, in which this end plays `side`. The inputs and the pace come from the session.
    Network {
        side: Player,
        has_coach: bool,
    },
    /// A match that this end only watches. The inputs and the pace come from its host.
    Spectator,
    /// The field behind the settings, which runs at once and for ever.
    Backdrop,
}

/// What Esc does while a match is in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Escape {
    /// It goes to the session. That ends the match by a count, or takes back PLAY in the opening countdown.
    Counts,
    /// It asks whether to resign, because nobody may win by stopping on a passing lead.
    Asks,
    /// It leaves the screen.
    Leaves,
    Nothing,
}

/// How the next match can be started from this one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RematchRule {
    AtOnce,
    /// It is proposed to the rival, and the session starts it when both want it.
    ByAgreement,
    NotNow,
}

/// What may be done in a match just now. The runner enforces it, and the screens read it from the view.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Permissions {
    /// Which colours a person at this keyboard plays.
    pub plays: PerPlayer<bool>,
    /// Whether the tools for placing cells are offered.
    pub place: bool,
    /// Whether the top bar shows the cells left to place during a placement, rather than the live ones.
    pub counts_cells_left: bool,
    pub pause: bool,
    pub step: bool,
    pub change_speed: bool,
    pub fire_while_paused: bool,
    /// Whether a key that is held down fires again. On a big field, the rhythm counts rather than the moment.
    pub fire_while_held: bool,
    /// Whom the coach is for. It is `None` where the players choose that themselves.
    pub fixed_coach: Option<PerPlayer<bool>>,
    /// Whether the presses of a review may be changed.
    pub edit: bool,
    /// Whether a new match may be started from a review.
    pub play_from_here: bool,
    pub escape: Escape,
    /// Whether a match that Esc ends adds to the score. Against the computer, a passing lead would be an easy point.
    pub esc_scores: bool,
    pub rematch: RematchRule,
    /// Whether another match may be opened in this one's place, without leaving it first.
    pub replace: bool,
    pub runs_behind_dialogs: bool,
    /// Whether it pauses when the player goes to another window.
    pub pauses_when_unattended: bool,
    /// Whether it has a countdown, a winner and a score. An open-ended match has none.
    pub is_contest: bool,
    /// Whether the last seconds of the clock burn down across the field.
    pub shows_fuse: bool,
}

impl Mode {
    /// Gives the mode of a match on this computer, from what its replay says.
    pub fn of(settings: &Settings) -> Self {
        ladder::entry_of(settings).map_or(Self::Free, |(id, level)| Self::Ladder(id, level))
    }

    /// Gives what the mode allows. A match `is_open` while it is being placed or played, rather than over or in review.
    pub fn permissions(self, settings: &Settings, is_open: bool, is_in_opening_countdown: bool) -> Permissions {
        let people = PerPlayer::from_fn(|player| settings.seats[player].is_human());
        let nobody = PerPlayer::both(false);
        let free = Permissions {
            plays: people,
            place: true,
            counts_cells_left: true,
            pause: true,
            step: true,
            change_speed: true,
            fire_while_paused: true,
            fire_while_held: settings.shape.size.is_big() && !settings.in_turns,
            fixed_coach: None,
            edit: false,
            play_from_here: true,
            escape: Escape::Counts,
            esc_scores: people.red == people.blue,
            rematch: RematchRule::AtOnce,
            replace: true,
            runs_behind_dialogs: false,
            // A rival who is a person would be held up, and two computers need nobody. Turns wait anyway.
            pauses_when_unattended: people.red != people.blue && !settings.is_open_ended && !settings.in_turns,
            is_contest: !settings.is_open_ended,
            shows_fuse: true,
        };
        let at_fixed_pace = Permissions {
            step: !is_open,
            change_speed: !is_open,
            ..free
        };
        let networked = Permissions {
            play_from_here: false,
            esc_scores: true,
            replace: false,
            runs_behind_dialogs: true,
            pauses_when_unattended: false,
            ..at_fixed_pace
        };
        let exercise = Permissions {
            escape: Escape::Leaves,
            pauses_when_unattended: false,
            shows_fuse: false,
            counts_cells_left: false,
            ..free
        };
        match self {
            // Only a replay gives an open-ended match. New runs of that kind are the sandbox's.
            Self::Free if settings.is_open_ended => Permissions {
                play_from_here: false,
                rematch: RematchRule::NotNow,
                ..free
            },
            Self::Free | Self::Backdrop => free,
            Self::Ladder(..) => Permissions {
                // That would be stepping by other means.
                fire_while_paused: false,
                fixed_coach: Some(nobody),
                escape: if is_in_opening_countdown {
                    Escape::Counts
                } else {
                    Escape::Asks
                },
                ..at_fixed_pace
            },
            Self::Lesson(id) => Permissions {
                fixed_coach: Some(PerPlayer {
                    red: id.lesson().is_coached(),
                    blue: false,
                }),
                ..exercise
            },
            Self::Puzzle => Permissions {
                fixed_coach: Some(nobody),
                edit: true,
                ..exercise
            },
            Self::Network { side, has_coach } => {
                let plays = PerPlayer::from_fn(|player| player == side && people[player]);
                Permissions {
                    plays,
                    fixed_coach: Some(if has_coach { plays } else { nobody }),
                    escape: Escape::Asks,
                    rematch: RematchRule::ByAgreement,
                    ..networked
                }
            }
            Self::Spectator => Permissions {
                plays: nobody,
                place: false,
                pause: !is_open,
                fixed_coach: Some(nobody),
                escape: Escape::Nothing,
                rematch: RematchRule::NotNow,
                ..networked
            },
        }
    }

    /// Gives what the top bar calls a player who has no name.
    pub fn name_of(self, player: Player) -> String {
        match self {
            Self::Ladder(_, level) if player == Player::Blue => level.to_string().to_uppercase(),
            Self::Network { side, .. } if player == side => "YOU".into(),
            _ => player.to_string(),
        }
    }

    /// Whether anybody looks at the match. One that nobody does starts itself, and has no countdown or verdicts.
    pub(super) fn is_watched(self) -> bool {
        self != Self::Backdrop
    }

    /// Whether the inputs of both players, computers included, come from outside the runner.
    pub(super) fn is_steered(self) -> bool {
        matches!(self, Self::Network { .. } | Self::Spectator)
    }

    /// Whether checkpoints get checksums. That reads the whole field, so a match that nobody will keep does without.
    pub(super) fn takes_checksums(self) -> bool {
        !matches!(self, Self::Backdrop | Self::Lesson(_))
    }

    pub(super) fn lesson(self) -> Option<LessonId> {
        if let Self::Lesson(id) = self { Some(id) } else { None }
    }
}

impl Permissions {
    /// Narrows the permissions of a match over the network to what its link allows just now.
    pub fn under(mut self, link: &LinkView) -> Self {
        // Until a guest has come, the match has the number 0.
        self.place &= link.number > 0;
        let is_together = link.state == LinkState::Together;
        let has_nothing_to_ask = !is_together || link.can_go_back || link.has_rivals_offer();
        if self.escape == Escape::Asks && has_nothing_to_ask {
            self.escape = Escape::Counts;
        }
        if !is_together || !link.is_settled {
            self.rematch = RematchRule::NotNow;
        }
        self
    }
}
