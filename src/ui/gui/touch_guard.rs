//! Dropping the touches that were meant for something else: for what was on screen a moment ago, or to close a menu.

use std::time::Duration;

use egui::{Context, Event, Order, Plugin, Popup, RawInput, TouchPhase};

use super::Gui;
use crate::platform::{Moment, Platform};

/// The second touch of a double tap comes within this time.
const DOUBLE_TAP: Duration = Duration::from_millis(350);
/// A player who is firing takes this long to see that the match is over. The time starts again with each such touch.
const REACTION: Duration = Duration::from_millis(700);

/// What is on screen, in as much detail as decides which controls there are.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Scene {
    /// The number of screens that have been left.
    visit: u32,
    screen: &'static str,
    dialog: Option<&'static str>,
    has_popup: bool,
    /// Whether a match is being played.
    is_live: bool,
}

/// The filter on egui's input.
pub struct TouchGuard {
    platform: Platform,
    scene: Scene,
    deaf_until: Moment,
    /// Whether the scene before this one was a match in play.
    follows_play: bool,
}

impl TouchGuard {
    pub fn new(platform: Platform) -> Self {
        Self {
            platform,
            scene: Scene::default(),
            deaf_until: Moment::START,
            follows_play: false,
        }
    }

    /// Notes what a frame has shown.
    fn follow(&mut self, scene: Scene) {
        let before = std::mem::replace(&mut self.scene, scene);
        // A lesson and a rival can bring news in the middle of play, and the power-ups must still fire.
        let is_same_play =
            before.is_live && scene.is_live && (before.dialog, before.has_popup) == (scene.dialog, scene.has_popup);
        if before != scene && !is_same_play {
            self.follows_play = before.is_live && !scene.is_live && before.visit == scene.visit;
            self.deaf_until = self.platform.now() + if self.follows_play { REACTION } else { DOUBLE_TAP };
        }
    }
}

impl Plugin for TouchGuard {
    fn debug_name(&self) -> &'static str {
        "touch guard"
    }

    fn input_hook(&mut self, ctx: &Context, input: &mut RawInput) {
        let landing = |event: &Event| match *event {
            Event::Touch {
                phase: TouchPhase::Start,
                pos,
                ..
            } => Some(pos),
            _ => None,
        };
        let Some(position) = input.events.iter().find_map(landing) else {
            return;
        };
        let now = self.platform.now();
        if now < self.deaf_until {
            if self.follows_play {
                self.deaf_until = now + REACTION;
            }
        } else if self.scene.has_popup
            && ctx
                .layer_id_at(position)
                .is_none_or(|layer| layer.order < Order::Foreground)
        {
            Popup::close_all(ctx);
        } else {
            return;
        }
        input
            .events
            .retain(|event| landing(event).is_none() && !matches!(event, Event::PointerButton { pressed: true, .. }));
    }
}

impl Gui {
    /// Tells the guard what this frame has shown.
    pub(super) fn guard_touches(&self) {
        let scene = self.scene();
        self.services.ctx.plugin::<TouchGuard>().lock().follow(scene);
    }

    fn scene(&self) -> Scene {
        Scene {
            visit: self.visit,
            screen: match self.status().screen {
                "holding" => "placing",
                "listing" | "too large" => "settings",
                other => other,
            },
            dialog: self.dialog.as_ref().map(|dialog| dialog.title_and_width().0),
            has_popup: self.services.ctx.any_popup_open(),
            is_live: self.screen.match_view().is_some_and(|view| view.phase.is_live()),
        }
    }
}
