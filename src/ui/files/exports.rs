//! Writing to a file or to the clipboard.

use std::io;
use std::path::{Path, PathBuf};

use super::filming::{Filming, export_notice};
use crate::formats::Label;
use crate::game::MatchLog;
use crate::platform::storage::named;
#[cfg(feature = "desktop")]
use crate::platform::terminal::notice;
use crate::platform::{Cancel, Job, Platform, Storage};
use crate::play::FieldUnavailable;
use crate::play::files::{
    Site, TooLongForLink, copy_replay, field_as_text, is_replay, replay_as_text, save_field, save_picture, save_replay,
    save_sketch,
};
use crate::play::sandbox::SandboxHandle;
use crate::ui::action::{Action, Actions, DialogKind, FilePurpose};
use crate::ui::live_field::LiveField;
use crate::ui::services::Services;

/// The jobs that are writing files or making text for the clipboard.
#[derive(Default)]
pub struct Exports {
    /// The jobs that write files, each of which ends with a notice. They are never cancelled.
    saving: Vec<Option<Job<String>>>,
    /// The job that makes a text for the clipboard. It also gives what the text is, for a notice.
    copying: Option<Job<anyhow::Result<(String, &'static str)>>>,
    pub filming: Option<Filming>,
}

impl Exports {
    /// Saves something to a file. `on_show` is the match on show, and `sandbox` the sandbox.
    pub fn save(
        &mut self,
        purpose: FilePurpose,
        path: &Path,
        on_show: Option<&LiveField>,
        sandbox: Option<&SandboxHandle>,
        services: &mut Services,
    ) {
        let path = services.platform.storage().absolute(path);
        let toasts = &mut services.toasts;
        match (purpose, on_show) {
            (FilePurpose::Open | FilePurpose::Resume, _) => {}
            (FilePurpose::SaveField(_) | FilePurpose::SavePicture | FilePurpose::SaveAnimation, _)
                if is_replay(services.platform.storage(), &path) =>
            {
                toasts.add(&format!("nothing was saved: {} holds a match", named(&path)))
            }
            (FilePurpose::SaveField(format), _) if let Some(sandbox) = sandbox => {
                let sketch = sandbox.copy_sketch();
                self.start(path, services, async move |storage, to| {
                    save_sketch(storage, &sketch.await.map_err(io::Error::other)?, format, to).await
                });
            }
            (FilePurpose::SaveCopy(from), _) => {
                self.start(path, services, async move |storage, to| copy_replay(storage, &from, to))
            }
            (FilePurpose::SaveEarlierMatch(log), _) => self.save_match(path, async { Ok(*log) }, services),
            (_, None) => toasts.add(&format!("nothing was saved: {}", FieldUnavailable::Closed)),
            (FilePurpose::SaveReplay, Some(live)) => self.save_match(path, live.session.copy_log(), services),
            (FilePurpose::SaveField(format), Some(live)) => {
                let (field, label) = (live.session.copy_field(), Label::of_settings(&live.view.settings));
                self.start(path, services, async move |storage, to| {
                    save_field(storage, &field.await.map_err(io::Error::other)?, label, format, to).await
                });
            }
            (FilePurpose::SavePicture, Some(live)) => {
                let (field, log) = (live.session.copy_field(), live.session.copy_log());
                let generation = live.view.generation;
                self.start(path, services, async move |storage, to| {
                    let field = field.await.map_err(io::Error::other)?;
                    let log = log.await.map_err(io::Error::other)?;
                    save_picture(storage, log, generation, &field, to).await
                });
            }
            (FilePurpose::SaveAnimation, Some(_)) if self.filming.is_some() => {
                toasts.add("another animation is still being saved")
            }
            (FilePurpose::SaveAnimation, Some(live)) => self.filming = Some(Filming::start(live, path, services)),
        }
    }

    fn start(
        &mut self,
        path: PathBuf,
        services: &Services,
        write: impl AsyncFnOnce(&dyn Storage, &Path) -> io::Result<()> + Send + 'static,
    ) {
        let work =
            async move |platform: &Platform, _: &Cancel| export_notice(&path, write(platform.storage(), &path).await);
        self.saving.push(Some(services.start_job(work)));
    }

    fn save_match(
        &mut self,
        path: PathBuf,
        log: impl Future<Output = Result<MatchLog, FieldUnavailable>> + Send + 'static,
        services: &Services,
    ) {
        let backlog = services.closing.backlog.clone();
        self.start(path, services, async move |storage, to| {
            let log = log.await.map_err(io::Error::other)?;
            save_replay(storage, &log, to)?;
            backlog.note_copy(log);
            Ok(())
        });
    }

    pub fn copy_field(&mut self, live: &LiveField, services: &Services) {
        if self.copying.is_none() {
            let (field, label) = (live.session.copy_field(), Label::of_settings(&live.view.settings));
            self.copying = Some(
                services.start_job(async move |_, _| Ok((field_as_text(&field.await?, label)?, "the field as RLE"))),
            );
        }
    }

    /// Copies the replay as a link to a site or, with none, as text.
    pub fn copy_replay(&mut self, site: Option<Site>, live: &LiveField, services: &Services) {
        let log = live.session.copy_log();
        self.copying = Some(services.start_job(async move |_, _| match site {
            Some(site) => Ok((site.link_to_replay(&log.await?)?, "a link to the replay")),
            None => Ok((replay_as_text(&log.await?)?, "the replay: Ctrl+V in the game opens it")),
        }));
    }

    pub fn is_busy(&self) -> bool {
        self.copying.is_some() || !self.saving.is_empty()
    }

    /// Tells the player of each export that has finished.
    pub fn update(&mut self, Services { ctx, toasts, .. }: &mut Services, actions: &mut Actions) {
        match toasts.result_of(&mut self.copying) {
            Some(Ok((text, what))) => {
                ctx.copy_text(text);
                toasts.add(&format!("copied {what}"));
            }
            Some(Err(error)) if error.is::<TooLongForLink>() => actions.add(Action::Show(DialogKind::LongLink)),
            Some(Err(error)) => toasts.add(&error.to_string()),
            None => {}
        }
        let filming = self.filming.iter_mut().map(|filming| &mut filming.job);
        for job in self.saving.iter_mut().chain(filming) {
            if let Some(text) = toasts.result_of(job) {
                toasts.add(&text);
            }
        }
        self.filming.take_if(|filming| filming.job.is_none());
        self.saving.retain(Option::is_some);
    }

    /// Waits for every export. The window is gone by now, so the terminal is told how each went.
    #[cfg(feature = "desktop")]
    pub async fn finish(&mut self) {
        if let Some(filming) = self.filming.take() {
            notice("the animation is still being saved, and the program ends when that is done");
            self.saving.push(filming.job);
        }
        for job in self.saving.drain(..).flatten() {
            if let Ok(text) = job.finished().await {
                notice(text);
            }
        }
    }
}
