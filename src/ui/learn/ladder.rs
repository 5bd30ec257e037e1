//! A match on the ladder: it goes into the record, and leads to the next rival.

use crate::game::{LadderMatch, Level, Outcome, Rematch};
use crate::learn::{Achievement, Attempt, Progress};
use crate::opponent::Skill;
use crate::play::{Phase, View};
use crate::ui::action::{Action, LearnAction, LearnPage};
use crate::ui::playing::{Activity, NextSteps};

/// What a match on the ladder adds to the match screen.
pub struct LadderActivity {
    pub id: LadderMatch,
    pub level: Level,
}

impl Activity for LadderActivity {
    fn sequel(&self, view: &View) -> Option<Action> {
        let Phase::Over(ending) = view.phase else { return None };
        Some(LearnAction::after_climb(self.level, ending.outcome?).into())
    }

    fn next_steps(&self, outcome: Outcome, record: &Progress) -> Option<NextSteps> {
        let level = self.level;
        let (wins, losses) = (record.count(level, Attempt::Won), record.losses(level));
        let next = LearnAction::after_climb(level, outcome);
        let (main_label, remark) = match next {
            LearnAction::Climb(rival) if rival == level => ("TRY AGAIN".into(), Skill::of(level).manner),
            LearnAction::Climb(rival) => (
                format!("PLAY {}", rival.to_string().to_uppercase()),
                Skill::of(rival).manner,
            ),
            _ => ("THE LADDER".into(), "You have beaten them all."),
        };
        let heading = format!("Against {level}: {wins} won, {losses} lost");
        Some(NextSteps {
            heading,
            main_label,
            main_action: next.into(),
            remark,
            exit_label: "Ladder",
        })
    }

    fn rematch(&self, _: Rematch) -> Option<Action> {
        Some(LearnAction::Climb(self.level).into())
    }

    fn exit(&self) -> Action {
        LearnAction::Open(LearnPage::Ladder).into()
    }

    fn achievement(&self, view: &View) -> Option<Achievement> {
        let attempt = match view.phase {
            Phase::Over(ending) => Attempt::of(ending.outcome),
            Phase::Playing { .. } if view.generation > 0 => Attempt::Unfinished,
            _ => return None,
        };
        Some(Achievement::Ladder(self.id, self.level, attempt))
    }
}
