//! The state of the match screen, and what it makes of events and actions.

use std::sync::Arc;

use egui::{CentralPanel, Frame, Ui};

use super::cues::cues_between;
use super::held::Held;
use super::overlays::show_overlays;
use super::result::ResultPanel;
use super::top_bar::show_top_bar;
use crate::game::{Act, Input, MatchLog, Misplacement, Move, Outcome, Refusal, Rematch, Score, Settings};
use crate::learn::Mastery;
use crate::life::{PerPlayer, Player};
use crate::platform::{Job, Moment};
use crate::play::{Declined, EngineSource, Escape, Event, Phase, PlayError, RematchRule, Request};
use crate::ui::action::{Action, Actions, DialogKind, MatchAction};
use crate::ui::files::MyStamps;
use crate::ui::live_field::LiveField;
use crate::ui::options::Preferences;
use crate::ui::placement::{
    Toolbox, draw_drop_marks, drop_on_field, place_on_field, show_drop_panel, show_palette, show_placing_panel,
};
use crate::ui::playing::{
    Activity, BarMemory, MatchContext, NewMatch, Ordinary, show_bar_panels, show_touch_pads, show_turn_cards,
    show_turn_status,
};
use crate::ui::render::Style;
use crate::ui::review::show_review_panel;
use crate::ui::services::Services;
use crate::ui::sound::Cue;
use crate::ui::surroundings::Surroundings;
use crate::ui::theme;
use crate::ui::widgets::{FieldView, Panning, Toasts, is_fired, show_bottom_panel, show_tall_panel, show_top_panel};

/// The screen that shows a match, with all that it remembers from frame to frame.
pub struct MatchScreen {
    pub live: LiveField,
    pub activity: Box<dyn Activity>,
    pub toolbox: Toolbox,
    pub bars: BarMemory,
    pub held: Held,
    pub result: ResultPanel,
    /// Whether the match was played on from a review, and so proves nothing about its players.
    is_second_try: bool,
    /// Whether the last frame showed the placement.
    was_placing: bool,
    /// The number of the countdown that has had its sound.
    counted: Option<u8>,
    /// The job that fetches the log that the next match starts from.
    rematch: Option<Job<Option<MatchLog>>>,
}

impl MatchScreen {
    pub fn start(new: NewMatch, engine: EngineSource, services: &Services) -> Self {
        let live = LiveField::start(new.session, engine, services);
        Self {
            toolbox: Toolbox::new(&live.view.settings, new.seed),
            bars: BarMemory::default(),
            held: Held::default(),
            result: ResultPanel {
                start: new.start,
                score: new.score,
                ended_at: None,
            },
            is_second_try: false,
            was_placing: false,
            counted: None,
            rematch: None,
            activity: new.activity,
            live,
        }
    }

    /// Takes in what the session has done. Gives the reason why the match cannot go on, if there is one.
    pub fn update(&mut self, toasts: &mut Toasts, actions: &mut Actions) -> Option<Arc<PlayError>> {
        // The events come first, so that the view is never older than they are.
        let events = self.live.session.events();
        let before = self.live.view.clone();
        let failure = self.live.refresh();
        let (view, now) = (self.live.view.clone(), self.live.session.now());
        self.bars.follow(&before, &view, now);
        if view.match_number() != before.match_number() {
            // A rematch over the network keeps its session.
            self.toolbox = Toolbox::new(&view.settings, self.toolbox.colony.seed);
            self.live.field.fit();
        }
        if view.settings.shape != before.settings.shape {
            self.live.field = FieldView::new(view.settings.shape);
            self.live.field.fit();
            actions.add(Action::SupplyEngine);
        }
        self.toolbox.follow(&view);
        self.activity.follow(&before, &view, actions);
        for event in events {
            self.handle_event(event, now, actions);
        }
        actions
            .0
            .extend(cues_between(&before, &view).into_iter().map(Action::Sound));
        let number = view.countdown(now).map(|(number, _)| number);
        if std::mem::replace(&mut self.counted, number) != number && number.is_some() {
            actions.add(Action::Sound(Cue::Countdown));
        }
        if let Some(Some(log)) = toasts.result_of(&mut self.rematch) {
            actions.add(Action::StartRematch(Box::new(log)));
        }
        failure
    }

    fn handle_event(&mut self, event: Event, now: Moment, actions: &mut Actions) {
        let view = &self.live.view;
        match event {
            Event::Notice(text) => actions.add(Action::Notice(text)),
            Event::Answered(_, Err(why @ (Declined::NoPausesLeft | Declined::NoOffersLeft))) => {
                actions.add(Action::Notice(why.to_string()));
            }
            Event::Answered(Request::Input(input), answer) => self.handle_answer(&input, answer, now, actions),
            Event::Answered(Request::PlayFromHere, Ok(())) => {
                self.result.score = Score::default();
                self.activity = Box::new(Ordinary);
                self.is_second_try = true;
            }
            Event::Answered(Request::Faster | Request::Slower | Request::Step(_), Err(_))
                if view.phase.is_live() && !view.permissions.change_speed =>
            {
                actions.add(Action::Notice(
                    "this match keeps its speed, and cannot be stepped".into(),
                ));
            }
            Event::Answered(..) => {}
            Event::Ended(ending) => {
                self.result.ended_at = Some(now);
                actions.add(Action::AnnounceEnd);
                if let Some(outcome) = ending.outcome.filter(|_| view.scores(ending)) {
                    self.result.score.add(outcome);
                }
                if let Some(outcome) = self.activity.outcome(view, ending)
                    && view.scores(ending)
                    && view.person_behind(Player::Red).is_some()
                    && !self.is_second_try
                {
                    actions.add(Action::RecordBout(outcome));
                }
                actions.add(Action::Sound(Cue::Result(match view.mastery {
                    Some(Mastery::Passed) => Outcome::Win(Player::Red),
                    Some(Mastery::Failed) => Outcome::Draw,
                    None => ending.outcome.unwrap_or(Outcome::Draw),
                })));
            }
        }
    }

    /// Takes in the session's answer to something that a player did.
    fn handle_answer(&mut self, input: &Input, answer: Result<(), Declined>, now: Moment, actions: &mut Actions) {
        let refused = Action::Sound(Cue::Refusal(input.player));
        match (&input.act, answer) {
            (Act::Place(action), answer) => {
                if let Err(Declined::Move(_)) = answer {
                    actions.add(refused);
                }
                if let Some(text) = self.toolbox.note_answer(action, answer) {
                    actions.add(Action::Notice(text));
                }
            }
            (Act::Drop(action), Ok(())) => self.toolbox.note_move(action.centre()),
            (
                Act::Drop(_),
                Err(why @ (Declined::TooLargeToSend | Declined::Deed(Refusal::Drop(Misplacement::OffField)))),
            ) => {
                actions.add(refused);
                actions.add(Action::Notice(why.to_string()));
            }
            (_, Err(why @ Declined::Deed(Refusal::DropsFirst))) => {
                actions.add(refused);
                actions.add(Action::Notice(why.to_string()));
            }
            (Act::Undo, Ok(())) if self.live.view.placing().is_some() => self.toolbox.note_move(None),
            // Every choice sounds the same, so that the rival learns nothing.
            (Act::Press(_) | Act::Pass, Ok(())) if self.live.view.settings.in_turns => {
                actions.add(Action::Sound(Cue::Place(input.player)));
            }
            (_, Err(Declined::Deed(refusal))) => {
                if !matches!(refusal, Refusal::NotRunning | Refusal::BetweenTurns) {
                    actions.add(refused);
                }
                self.bars.note_refusal(input, refusal, now);
            }
            (Act::Resign, Err(_)) => actions.add(Action::Notice(
                "you cannot resign just now: try again in a moment".into(),
            )),
            _ => {}
        }
    }

    /// Carries out an action. Gives what is left for the window to do.
    pub fn apply(&mut self, action: MatchAction, services: &mut Services) -> Option<Action> {
        let LiveField { session, view, .. } = &self.live;
        match action {
            MatchAction::Send(request) => session.send(request),
            MatchAction::SendAgain(request) => session.send_repeat(request),
            MatchAction::Act(act) => session.send(view.request_for(act)),
            MatchAction::Choose(player, choice) => session.send(view.input(player, choice.into())),
            MatchAction::Fill => {
                let (seed, is_big) = (services.random.bits(), view.settings.shape.size.is_big());
                let fill = if is_big {
                    Move::Continents { seed }
                } else {
                    Move::Fill { seed }
                };
                session.send(view.request_for(Act::Place(fill)));
            }
            MatchAction::Escape => match view.permissions.escape {
                Escape::Asks if view.phase.is_live() => return Some(Action::Show(DialogKind::GiveUp)),
                Escape::Asks | Escape::Counts => session.send(view.request_for(Act::Esc)),
                Escape::Leaves => return Some(self.activity.exit()),
                Escape::Nothing => {}
            },
            MatchAction::Rematch(_) if view.permissions.rematch == RematchRule::NotNow => {}
            MatchAction::Rematch(kind) => {
                let settings = view.settings.clone();
                return self
                    .activity
                    .rematch(kind)
                    .or_else(|| self.start_rematch(kind, settings, services));
            }
            MatchAction::RematchWith(settings) => return self.start_rematch(Rematch::Afresh, *settings, services),
        }
        None
    }

    fn start_rematch(&mut self, kind: Rematch, settings: Settings, services: &Services) -> Option<Action> {
        let view = &self.live.view;
        let settings = Settings {
            ladder: None,
            ..settings
        }
        .with_closing_stretch()
        .at_speed(view.speed);
        if kind == Rematch::Afresh {
            let log = MatchLog::new(settings, self.result.start.clone());
            return Some(Action::StartRematch(Box::new(log)));
        }
        let played = self.live.session.copy_log();
        self.rematch = Some(Job::start(&services.platform, async move |_| {
            Some(played.await.ok()?.rematch(kind, settings))
        }));
        None
    }

    /// Tells the session whom the coach is for, where the players choose that.
    pub fn follow_preferences(&self, preferences: &Preferences) {
        let view = &self.live.view;
        let coached = view
            .permissions
            .fixed_coach
            .unwrap_or(preferences.coached(view.settings.seats));
        if view.coached != coached {
            self.live.session.send_repeat(Request::Coach(coached));
        }
    }

    /// Tells the session which power-ups are held down, where that fires them again.
    pub fn follow_held(&self) {
        let view = &self.live.view;
        if view.permissions.fire_while_held && view.keys_down != self.held.slots() {
            self.live.session.send_repeat(Request::KeysDown(self.held.slots()));
        }
    }

    pub fn show(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>, stamps: &mut MyStamps) {
        let view = context.view;
        show_top_panel(ui, |ui| show_top_bar(ui, context, &*self.activity, &mut self.live));
        if !self.activity.show_panels(ui, context) {
            self.show_panel_of_phase(ui, context, stamps);
        }
        self.held.pads = std::mem::take(&mut context.touched);
        self.bars.looked_at = context.bars.looked_at;
        // A finger has to zoom in to place cells, and would miss the start.
        let was_placing = std::mem::replace(&mut self.was_placing, view.placing().is_some());
        if was_placing && view.phase.is_live() && Surroundings::of(ui.ctx()).is_touch {
            self.live.field.fit();
        }
        CentralPanel::default()
            .frame(Frame::new().fill(theme::BACKGROUND))
            .show(ui, |ui| {
                let (field, style) = (&mut self.live.field, style_of(context));
                // Cells are placed by pointing, so there the field must be where it will stay.
                let glides = !matches!(view.phase, Phase::Preparing | Phase::Placing(_));
                let (response, viewport) = field.show(ui, style, glides, Panning::AnyButton);
                if is_fired(&response) {
                    self.bars.looked_at = PerPlayer::default();
                }
                let pointed_at = self.toolbox.pointed_at;
                place_on_field(ui, context, &mut self.toolbox, field, &response, viewport);
                if self.toolbox.pointed_at != pointed_at {
                    self.activity.point_at(self.toolbox.pointed_at, context.actions);
                }
                drop_on_field(ui, context, &mut self.toolbox, field, &response, viewport);
                draw_drop_marks(ui, context, viewport);
                if context.preferences.display.close_ups {
                    field.show_close_ups(ui, viewport, style, view.is_running(), context.now);
                }
                self.activity.draw_on_field(ui, viewport);
                show_overlays(ui, context, &*self.activity, self.result.ended_at, viewport);
                self.activity.show_over_field(ui, context, viewport);
                if let Some(map) = field.show_minimap(ui, viewport, style) {
                    draw_drop_marks(ui, context, map);
                }
            });
    }

    fn show_panel_of_phase(&mut self, ui: &mut Ui, context: &mut MatchContext<'_>, stamps: &mut MyStamps) {
        let view = context.view;
        match view.phase {
            Phase::Preparing => {}
            Phase::Placing(_) if !view.permissions.place => {}
            Phase::Placing(_) => {
                show_bottom_panel(ui, "placing", |ui| show_placing_panel(ui, context, &mut self.toolbox));
                show_palette(ui, context, &mut self.toolbox, stamps);
            }
            Phase::Countdown { .. } | Phase::Playing { .. } if view.settings.in_turns => {
                show_bottom_panel(ui, "turn", |ui| show_turn_status(ui, context));
                self.show_reinforcements(ui, context, stamps, false);
                show_turn_cards(ui, context);
            }
            Phase::Countdown { .. } | Phase::Playing { .. } => {
                let has_pads = show_touch_pads(ui, context);
                if !has_pads {
                    show_bar_panels(ui, context);
                }
                self.show_reinforcements(ui, context, stamps, has_pads);
            }
            Phase::Over(ending) => {
                show_bottom_panel(ui, "result", |ui| {
                    self.result.show(ui, context, &*self.activity, ending)
                });
            }
            Phase::Review { .. } => {
                show_tall_panel(ui, "review", |ui| show_review_panel(ui, context, &*self.activity));
                // A phone on its side has no room for cards as well.
                if view.reviewed_turn().is_some() && !theme::is_short(ui.ctx()) {
                    show_turn_cards(ui, context);
                }
            }
        }
    }

    fn show_reinforcements(
        &mut self,
        ui: &mut Ui,
        context: &mut MatchContext<'_>,
        stamps: &mut MyStamps,
        has_pads: bool,
    ) {
        if context.view.reinforcements.is_some() {
            show_bottom_panel(ui, "drops", |ui| {
                show_drop_panel(ui, context, &mut self.toolbox, has_pads)
            });
            show_palette(ui, context, &mut self.toolbox, stamps);
        }
    }
}

fn style_of(context: &MatchContext<'_>) -> Style {
    let (display, view) = (context.preferences.display, context.view);
    let is_playing = view.phase.is_live() || matches!(view.phase, Phase::Review { .. });
    let active = PerPlayer::from_fn(|player| is_playing && view.active(player).is_some());
    let land = view.land.as_ref().map(|map| map.edition);
    Style {
        land,
        is_endless: view.settings.shape.is_endless(),
        ..display.style(view.speed, active)
    }
}
