//! `host` and `join` with `--no-window`: one match, with nobody to ask.

use std::time::Duration;

use anyhow::{anyhow, bail};

use super::output::report_linked;
use crate::engine::EngineChoice;
use crate::game::Reason;
use crate::life::Player;
use crate::platform::Moment;
use crate::platform::native::{self, Wait};
use crate::play::online::NetSetup;
use crate::play::{
    Closing, EngineSource, Event, LinkRequest, LinkState, LinkView, Phase, Request, SessionHandle, SessionStart, View,
};
use crate::terminal::{notice, tell};

/// How often it looks whether the match is over, or the rival has been away too long.
const GLANCE_INTERVAL: Duration = Duration::from_millis(50);

pub fn play(setup: NetSetup, choice: EngineChoice, as_json: bool) -> anyhow::Result<()> {
    let shape = setup.settings().shape;
    let start = SessionStart {
        has_window: false,
        ..setup.open()
    };
    // If the engine does not start, the session tells the other end.
    let engine = EngineSource::Started(super::drivers().start_engine(choice, shape));
    let session = SessionHandle::start(start, engine, &native::platform(), Closing::default());
    let mut watcher = Watcher {
        session,
        state: None,
        ended_at: None,
    };
    let played = watcher.watch();
    let log = watcher.session.copy_log();
    let closing = watcher.session.stop();
    closing.finished().wait();
    let frame = watcher.session.frame();
    let side = played.map_err(|error| anyhow!(frame.view.saving.explain(format!("{error:#}"))))?;
    report_linked(
        log.wait()?,
        side,
        frame.engine.expect("a match has been played"),
        as_json,
    )?;
    match closing.backlog.endangered().first() {
        Some(unsaved) => bail!("the match could not be saved: {}", unsaved.cause),
        None => Ok(()),
    }
}

/// Does for a session what a player would: it waits, claims an abandoned match, and leaves.
struct Watcher {
    session: SessionHandle,
    /// The state of the link that the terminal was last told.
    state: Option<LinkState>,
    ended_at: Option<Moment>,
}

impl Watcher {
    /// Returns when the match is over, with the colour that this end has played.
    fn watch(&mut self) -> anyhow::Result<Option<Player>> {
        loop {
            for event in self.session.events() {
                if let Event::Notice(text) = event {
                    notice(text);
                }
            }
            let frame = self.session.frame();
            if let Some(failure) = frame.failure {
                return Err(failure.into());
            }
            let link = frame.view.link.as_ref().expect("it is a match over the network");
            if frame.engine.is_some() && self.is_finished(&frame.view, link, self.session.now())? {
                return Ok(link.side);
            }
            std::thread::sleep(GLANCE_INTERVAL);
        }
    }

    fn is_finished(&mut self, view: &View, link: &LinkView, now: Moment) -> anyhow::Result<bool> {
        if view.task.is_none() {
            self.tell_of_change(link);
        }
        // benches/network.py reads these.
        match view.phase {
            Phase::Countdown { until: Some(_) } => log::debug!("counting down"),
            Phase::Playing { .. } => {
                log::debug!(
                    "running at generation {}, presses count {} later",
                    view.generation,
                    link.delay
                )
            }
            _ => {}
        }
        let has_waited = link.waited(now) >= LinkView::PATIENCE;
        match (link.state, &view.phase) {
            (LinkState::Differs(generation), _) => {
                bail!("the two fields differ at generation {generation}, so the match has stopped")
            }
            (LinkState::GuestWasUnable, _) => {
                bail!("the guest's device cannot hold a field of {}", view.settings.shape.size)
            }
            (state, Phase::Over(ending)) => {
                // The rival may still need this end's last presses.
                let has_lingered = now.since(*self.ended_at.get_or_insert(now)) >= LinkView::PATIENCE;
                let was_claimed = matches!(ending.reason, Reason::Abandonment(_)) && state != LinkState::Together;
                return Ok(link.is_settled || state == LinkState::Left || was_claimed || has_lingered);
            }
            (_, phase) if has_waited && phase.is_live() && link.side.is_some() => {
                self.session.send(Request::Link(LinkRequest::ClaimWin));
            }
            _ if has_waited => bail!("the other end has been away for a minute, so there is no result"),
            _ => {}
        }
        Ok(false)
    }

    fn tell_of_change(&mut self, link: &LinkView) {
        let before = self.state.replace(link.state);
        if let Some(invite) = link.invite.as_ref()
            && before.is_none()
        {
            tell(format_args!("invite: {invite}"));
        }
        match link.state {
            _ if before == Some(link.state) || link.is_settled => {}
            LinkState::Together => notice("connected"),
            LinkState::Away => notice("the link is down, and the match waits for it"),
            LinkState::Left => notice("the other end has left"),
            _ => {}
        }
    }
}
