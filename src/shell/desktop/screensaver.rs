//! Keeping the screensaver away while a match runs.

use std::sync::mpsc::{self, Sender};

use crate::engine::device::catch_quietly;

/// A switch that keeps the screensaver away. It asks the desktop from a thread of its own, because the answer can be
/// slow.
pub struct ScreensaverGuard {
    requests: Sender<bool>,
    is_blocking: bool,
}

impl ScreensaverGuard {
    pub fn start() -> Self {
        let (requests, inbox) = mpsc::channel();
        std::thread::spawn(move || {
            let mut block = None;
            for blocks in inbox {
                // Lifting the block panics if the desktop's service has gone meanwhile.
                catch_quietly(|| block = None).ok();
                if blocks {
                    block = keep_display_on();
                }
            }
            catch_quietly(|| drop(block)).ok();
        });
        Self {
            requests,
            is_blocking: false,
        }
    }

    pub fn set_blocking(&mut self, blocks: bool) {
        if std::mem::replace(&mut self.is_blocking, blocks) != blocks {
            self.requests.send(blocks).ok();
        }
    }
}

fn keep_display_on() -> Option<keepawake::KeepAwake> {
    log::debug!("keeping the screensaver away");
    let mut request = keepawake::Builder::default();
    request
        .display(true)
        .reason("A match is running")
        .app_name("Life for Two")
        .app_reverse_domain("life-for-two");
    request
        .create()
        .inspect_err(|error| log::info!("cannot keep the screensaver away: {error}"))
        .ok()
}
