//! Carrying out actions, and going from one screen to the next.

use std::sync::Arc;

use super::dialog::Dialog;
use crate::engine::{EngineChoice, EngineKind};
use crate::game::{Act, Move, Rematch, Score, Settings, Start};
use crate::learn::ladder;
use crate::platform::Job;
use crate::play::files::MatchSource;
use crate::play::{EngineSource, Escape, LinkRequest, Mode, Request, Setup};
use crate::render::Pipelines;
use crate::sound::Cue;
use crate::ui::action::Action;
use crate::ui::action::learn::LearnAction;
use crate::ui::live_field::Session;
use crate::ui::settings::backdrop;
use crate::ui::{Gui, Screen};

impl Gui {
    pub(in crate::ui) fn apply_actions(&mut self) {
        for action in std::mem::take(&mut self.actions.0) {
            self.apply(action);
            self.ctx.request_repaint();
        }
    }

    pub(in crate::ui) fn apply(&mut self, action: Action) {
        match action {
            Action::Continue => self.start_from_the_form(),
            Action::Escape => self.escape(),
            Action::Network(action) => self.apply_to_lobby(action),
            Action::Learn(action) => self.apply_to_learning(action),
            Action::CopyInvite => self.copy_invite(),
            Action::ToSettings => self.go_to_settings(),
            Action::Show(dialog) => {
                if let Dialog::Recent { .. } = dialog {
                    self.list_matches();
                }
                self.set_dialog(Some(dialog));
            }
            Action::CloseDialog => self.set_dialog(None),
            Action::TryBackend(backend) => self.driver_news.try_again(backend, &self.desktop.platform),
            Action::Quit => self.wants_to_quit = true,
            Action::CloseWindow => self.close_anyway(),
            Action::ToggleFullScreen => {
                let is_full = self.ctx.input(|input| input.viewport().fullscreen.unwrap_or(false));
                self.ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
            }
            Action::ToggleSound => {
                self.preferences.sound.muted ^= true;
                self.toasts.replace(
                    "sound is",
                    if self.preferences.sound.muted { "sound is off: M turns it on" } else { "sound is on" },
                );
                self.play(Cue::Countdown);
            }
            Action::SampleSound => self.play(Cue::Countdown),
            Action::Copy => self.copy(),
            Action::CopyReplay => self.copy_replay(),
            Action::CopyReport => self.copy_report(),
            Action::Stamps(action) => self.apply_to_stamps(action),
            Action::Paste(text) => self.paste(text),
            Action::Choose(purpose) => self.choose_file(purpose),
            Action::Chosen(purpose, path) => self.use_file(purpose, path),
            Action::Delete(path) => self.delete(&path),
            _ => self.apply_at_table(action),
        }
    }

    fn apply_at_table(&mut self, action: Action) {
        let Some(table) = self.screen.table_mut() else { return };
        match action {
            Action::Send(request) => table.runner.send(request),
            Action::SendAgain(request) => table.runner.send_repeat(request),
            Action::Act(act) => table.runner.send(table.request_for(act)),
            Action::Press(player, slot) => table.runner.send(table.input(player, Act::Press(slot))),
            Action::Fill => table.runner.send(table.request_for(Act::Place(Move::Fill { seed: self.random.bits() }))),
            Action::QuickStart => {
                table.runner.send(table.request_for(Act::Place(Move::Continents { seed: self.random.bits() })))
            }
            Action::Hold(tool) => table.toolbox.tool = tool,
            Action::Rematch(kind) => self.start_rematch(kind),
            _ => {}
        }
    }

    /// Where a result is kept or the rival is elsewhere, nobody may win by stopping on a passing lead.
    fn escape(&mut self) {
        let Some(table) = self.screen.table() else { return };
        let has_to_ask = matches!(table.view.permissions.escape, Escape::Asks { .. });
        if has_to_ask && table.view.phase.is_live() {
            self.set_dialog(Some(Dialog::GiveUp));
        } else {
            self.apply(Act::Esc.into());
        }
    }

    fn start_rematch(&mut self, kind: Rematch) {
        let Some(table) = self.screen.table() else { return };
        if table.view.link.is_some() {
            return table.runner.send(Request::Link(LinkRequest::Rematch(kind)));
        }
        if let Some((_, level)) = ladder::entry_of(&table.view.settings) {
            return self.apply_to_learning(LearnAction::Climb(level));
        }
        let settings = Settings { ladder: None, ..table.view.settings.clone() }.at_speed(table.view.speed);
        if kind == Rematch::Afresh {
            return self.open_match(MatchSource::new(settings, table.start.clone()));
        }
        let played = table.runner.copy_log();
        let next_log = async move |_: &_| Some(played.await.ok()?.rematch(kind, settings));
        self.jobs.rematch = Some(Job::start(&self.desktop.platform, next_log));
    }

    /// Every change of dialog goes through here, so that no match runs behind one.
    pub(in crate::ui) fn set_dialog(&mut self, dialog: Option<Dialog>) {
        if let Some(table) = self.screen.table().filter(|_| dialog.is_some() != self.dialog.is_some())
            && self.pipelines.is_some()
        {
            table.runner.send(if dialog.is_some() { Request::Hold } else { Request::Release });
        }
        self.dialog = dialog;
    }

    fn start_from_the_form(&mut self) {
        let Some(chosen) = self.form.settings() else { return };
        self.preferences.remember(&self.offered, &chosen, self.remember_field);
        self.score = Score::default();
        self.offered = chosen.clone();
        self.open_match(MatchSource::new(chosen, Start::Placement));
    }

    /// Stops the screen's runner, and whatever was being loaded for it.
    pub(in crate::ui) fn leave_screen(&mut self) {
        self.report_linked_match();
        self.enter_in_record();
        self.closing = self.screen.session().runner.stop();
        self.jobs.loading = None;
        self.jobs.rematch = None;
        self.jobs.puzzle = None;
        self.progress.is_newcomer = false;
        self.jobs.listing = None;
        self.recent.clear();
        self.panic_news = None;
        self.memory_check.forget();
        self.ctx.memory_mut(|memory| memory.stop_text_input());
    }

    pub(in crate::ui) fn go_to_settings(&mut self) {
        self.leave_screen();
        self.screen =
            Screen::Settings { backdrop: backdrop::start(&self.desktop.platform, self.closing.clone()), failure: None };
        self.list_matches();
    }

    pub(in crate::ui) fn engine_supplier(&self) -> Option<EngineSource> {
        let (choice, gpu) = (self.engine, self.pipelines.as_ref()?.gpu.clone());
        Some(EngineSource::OnDevice(choice, gpu))
    }

    pub(in crate::ui) fn open_match(&mut self, MatchSource { log, is_review, recorder, speed }: MatchSource) {
        let Some(engine) = self.engine_supplier() else { return };
        self.leave_screen();
        let setup = Setup {
            speed: speed.or(log.settings().speed).unwrap_or(self.form.speed),
            recorder: Some(recorder.unwrap_or_else(|| self.replays.new_recorder())),
            seed: self.random.bits(),
            mode: Mode::of(log.settings()),
            log,
            is_review,
        };
        self.enter(Session::start(setup, engine, &self.desktop.platform, self.closing.clone()));
    }

    pub(in crate::ui) fn enter(&mut self, session: Session) {
        let size = session.view.settings.shape.size;
        let stands_in =
            |pipelines: &Arc<Pipelines>| self.engine.in_window(pipelines.gpu.kind(), size) == EngineKind::Cpu;
        if self.engine == EngineChoice::Auto && self.pipelines.as_ref().is_some_and(stands_in) {
            self.toasts.add("no graphics card was found, so this field runs on the processor");
        }
        self.screen = Screen::Match(session);
        let still_open = self.dialog.take().filter(|dialog| matches!(dialog, Dialog::Help | Dialog::Options { .. }));
        self.set_dialog(still_open);
    }
}
