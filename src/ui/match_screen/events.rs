//! What the window makes of the runner's events.

use crate::game::{Act, Input, Move, Outcome, Refusal, Score};
use crate::learn::Mastery;
use crate::life::Player;
use crate::play::{Declined, Event, Request};
use crate::sound::Cue;
use crate::ui::Gui;
use crate::ui::gui::dialog::Dialog;

impl Gui {
    pub(in crate::ui) fn take_event(&mut self, event: Event) {
        match event {
            Event::Notice(text) => self.toasts.add(&text),
            Event::Answered(Request::Input(Input { player, act: Act::Place(action), .. }), answer) => {
                if let Err(Declined::Move(_)) = answer {
                    self.play(Cue::Refusal(player));
                }
                self.note_move(&action, answer);
            }
            Event::Answered(Request::Input(Input { act: Act::Undo, .. }), Ok(())) => {
                self.screen.session().toolbox.note_move(None)
            }
            Event::Answered(Request::Input(input), Err(Declined::Press(refusal))) => {
                if refusal != Refusal::NotRunning {
                    self.play(Cue::Refusal(input.player));
                }
                self.screen.session().note_refusal(&input, refusal)
            }
            Event::Answered(Request::PlayOn, Ok(())) => self.score = Score::default(),
            Event::Answered(Request::Faster | Request::Slower | Request::Step(_), Err(_))
                if self.screen.session().has_fixed_pace() =>
            {
                self.toasts.add("this match keeps its speed, and cannot be stepped")
            }
            Event::Answered(..) => {}
            Event::Ended(ending) => {
                self.screen.session().note_end();
                if matches!(self.dialog, Some(Dialog::GiveUp)) {
                    self.set_dialog(None);
                }
                self.score.add(ending.outcome);
                let mastery = self.screen.session().view.mastery;
                self.play(Cue::Result(match mastery {
                    Some(Mastery::Passed) => Outcome::Win(Player::Red),
                    Some(Mastery::Failed) => Outcome::Draw,
                    None => ending.outcome,
                }));
            }
        }
    }

    fn note_move(&mut self, action: &Move, answer: Result<(), Declined>) {
        let toolbox = &mut self.screen.session().toolbox;
        match answer {
            Ok(()) => toolbox.note_move(action.centre()),
            Err(Declined::Move(_)) if toolbox.last_placed.is_some_and(|last| *action == Move::Cell(last)) => {
                toolbox.points_to_undo = true;
                self.toasts.add("to take that cell back, press Undo");
            }
            Err(why @ (Declined::Move(_) | Declined::OutOfTurn | Declined::TooLargeToSend)) => {
                self.toasts.add(&why.to_string())
            }
            Err(_) => {}
        }
    }
}
