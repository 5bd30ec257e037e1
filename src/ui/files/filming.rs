//! Saving an animation, which can take minutes, with its progress on screen.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::Duration;

use egui::{Align2, Area, Context, Id, Order, ProgressBar};

use crate::engine::cpu;
use crate::platform::Job;
use crate::platform::storage::named;
use crate::play::Playback;
use crate::play::files::save_animation;
use crate::ui::live_field::LiveField;
use crate::ui::services::Services;
use crate::ui::theme;

/// An animation that is being saved. Dropping it stops the work, and leaves no file.
pub struct Filming {
    /// The job that writes the file, and ends with a notice.
    pub job: Option<Job<String>>,
    per_cent: Arc<AtomicU64>,
}

impl Filming {
    /// Plays the match on the processor, so that the match on show keeps its engine.
    pub fn start(live: &LiveField, path: PathBuf, services: &Services) -> Self {
        let per_cent = Arc::<AtomicU64>::default();
        let (log, progress) = (live.session.copy_log(), per_cent.clone());
        let job = Some(services.start_job(async move |platform, cancel| {
            let film = async {
                let log = log.await.map_err(io::Error::other)?;
                let last = log.reached();
                let mut engine = cpu::start(log.settings().shape).map_err(io::Error::other)?.into();
                let mut playback = Playback::new(log).map_err(io::Error::other)?;
                let note_progress = |generation: u64| {
                    progress.store(100 * generation / last.max(1), Ordering::Relaxed);
                    cancel.check()
                };
                save_animation(
                    platform.storage(),
                    &mut playback,
                    &mut engine,
                    last,
                    &path,
                    &note_progress,
                )
                .await
            };
            export_notice(&path, film.await)
        }));
        Self { job, per_cent }
    }

    /// Shows the progress, and says whether the player has cancelled.
    pub fn show(&self, ctx: &Context) -> bool {
        let per_cent = self.per_cent.load(Ordering::Relaxed);
        let mut is_cancelled = false;
        ctx.request_repaint_after(Duration::from_millis(250));
        Area::new(Id::unique("filming"))
            .order(Order::Foreground)
            .anchor(Align2::LEFT_TOP, [14.0, 62.0])
            .show(ctx, |ui| {
                theme::card(ui.ctx()).inner_margin(10).show(ui, |ui| {
                    ui.horizontal(|ui| {
                        ui.label("Saving the animation");
                        let bar = ProgressBar::new(per_cent as f32 / 100.0)
                            .desired_width(120.0)
                            .desired_height(8.0);
                        ui.add(bar.fill(theme::ACCENT)).accessible_name("Saving the animation");
                        is_cancelled = ui.button("Cancel").clicked();
                    });
                });
            });
        is_cancelled
    }
}

pub fn export_notice(path: &Path, written: io::Result<()>) -> String {
    match written {
        Ok(()) => format!("saved {}", named(path)),
        Err(error) => format!("cannot save {}: {error}", named(path)),
    }
}
