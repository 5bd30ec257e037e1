//! `host` and `join` with `--no-window`: one match, with nobody to ask.

use std::time::Duration;

use anyhow::{anyhow, bail, ensure};

use super::args::LinkArgs;
use super::output::{report_linked, tell_invite};
use crate::net::{Invite, Route, USUAL_PORT};
use crate::platform::Moment;
use crate::platform::native::{self, Wait};
use crate::platform::terminal::notice;
use crate::play::files::Site;
use crate::play::online::NetSetup;
use crate::play::{
    Closing, EngineSource, Event, Invitation, LinkRequest, LinkState, LinkView, Phase, Request, SessionHandle, View,
};

/// The time between two looks at whether the match is over, or the rival has been away too long.
const GLANCE_INTERVAL: Duration = Duration::from_millis(50);

pub fn play(setup: NetSetup, args: &LinkArgs, site: Option<Site>) -> anyhow::Result<()> {
    let shape = setup.settings().shape;
    let mut start = setup.open();
    start.has_window = false;
    // If the engine does not start, the session tells the other end.
    let engine = EngineSource::Started(super::drivers().start_engine(args.engine, shape));
    let mut session = SessionHandle::start(start, engine, &native::platform(), Closing::default());
    let played = Watcher::default().watch(&mut session, site.as_ref());
    let log = session.copy_log();
    let closing = session.stop();
    closing.finished().wait();
    let frame = session.frame();
    let link = played.map_err(|error| anyhow!(frame.view.saving.explain(format!("{error:#}"))))?;
    let engine = frame.engine.expect("a match has been played");
    let reported = report_linked(log.wait()?, &link, engine, link.finish.is_none(), args.json);
    match closing.backlog.endangered().first() {
        Some(unsaved) => bail!("the match could not be saved: {}", unsaved.cause),
        None => reported,
    }
}

/// Does for a session what a player would: it waits, halts an abandoned match, and leaves.
#[derive(Default)]
struct Watcher {
    /// What the terminal was last told of the link.
    state: Option<LinkState>,
    route: Option<Route>,
    has_lost_relay: bool,
    invite: Option<Invite>,
    ended_at: Option<Moment>,
    has_halted: bool,
}

impl Watcher {
    /// Waits until the match is over, and gives the link as it then stands.
    fn watch(&mut self, session: &mut SessionHandle, site: Option<&Site>) -> anyhow::Result<LinkView> {
        loop {
            for event in session.events() {
                if let Event::Notice(text) = event {
                    notice(text);
                }
            }
            let frame = session.frame();
            if let Some(failure) = frame.failure {
                return Err(failure.into());
            }
            let link = frame.view.link.as_ref().expect("it is a match over the network");
            if frame.engine.is_some() && frame.view.long_work.is_none() {
                self.tell_of_change(link, site);
            }
            if frame.engine.is_some() && self.is_finished(session, &frame.view, link)? {
                return Ok(link.clone());
            }
            std::thread::sleep(GLANCE_INTERVAL);
        }
    }

    fn is_finished(&mut self, session: &SessionHandle, view: &View, link: &LinkView) -> anyhow::Result<bool> {
        let now = session.now();
        let (generation, delay) = (view.generation, link.delay);
        // The benchmarks of the network read these.
        match view.phase {
            Phase::Countdown { until: Some(_) } => log::debug!("counting down"),
            Phase::Playing { .. } => log::debug!("running at generation {generation}, presses count {delay} later"),
            _ => {}
        }
        if link.state == LinkState::GuestWasUnable {
            bail!("the guest's device cannot hold a field of {}", view.settings.shape.size);
        }
        if link.finish.is_some() || link.difference.is_some() {
            return self.is_through(link, now);
        }
        self.ended_at = None;
        let has_waited = link.waited(now) >= LinkView::PATIENCE;
        if has_waited && link.halt_at.is_some() {
            self.has_halted = true;
            session.send(Request::Link(LinkRequest::Halt));
        } else if has_waited && link.side.is_none() && view.phase.is_live() {
            // A spectator has nothing to halt, and may never hear of the players' halts.
            return Ok(true);
        } else if has_waited {
            bail!("the other end has been away for a minute, so there is no result");
        } else if view.placing().is_some() && link.is_rival_overdue(now) {
            bail!("the rival has not moved for a minute, so there is no result: --no-time-limits lets a host wait");
        }
        Ok(false)
    }

    /// Says whether a match that has finished needs this end no longer.
    fn is_through(&mut self, link: &LinkView, now: Moment) -> anyhow::Result<bool> {
        // The rival may still need this end's last presses, or come back to play on.
        let has_lingered = now.since(*self.ended_at.get_or_insert(now)) >= LinkView::PATIENCE;
        let has_had_last_word = link.is_settled && !link.can_be_played_on();
        let is_through = has_had_last_word
            || has_lingered
            || link.state == LinkState::Left
            || (self.has_halted && link.can_be_played_on());
        if let Some(generation) = link.difference.map(|difference| difference.generation) {
            ensure!(
                !is_through || link.is_agreed(),
                "the two fields differ at generation {generation}, so the match has stopped"
            );
        }
        Ok(is_through)
    }

    fn tell_of_change(&mut self, link: &LinkView, site: Option<&Site>) {
        if let Some(Invitation { invite, endpoint }) = &link.invitation
            && self.invite.replace(invite.clone()).as_ref() != Some(invite)
        {
            tell_invite(invite, site);
            if endpoint.has_spare_port {
                notice(format!(
                    "another program has port {USUAL_PORT}, so this game has another one"
                ));
            }
            for address in &endpoint.other_addresses {
                notice(format!("this computer is also at {address}"));
            }
        }
        match (self.state.replace(link.state), link.state) {
            (before, state) if before == Some(state) || link.is_settled => {}
            (_, LinkState::Together) => notice("connected"),
            (_, LinkState::Away) => notice("the link is down, and the match waits for it"),
            (_, LinkState::Left) => notice("the other end has left"),
            _ => {}
        }
        match (
            std::mem::replace(&mut self.has_lost_relay, link.has_lost_relay),
            link.has_lost_relay,
        ) {
            (false, true) => notice(LinkView::LOST_RELAY),
            (true, false) => notice("the relay can be reached again"),
            _ => {}
        }
        match (std::mem::replace(&mut self.route, link.route), link.route) {
            (before, route) if before == route => {}
            (_, Some(Route::Direct)) => notice("the link is direct"),
            (_, Some(Route::Relayed)) => notice("the link goes through the relay"),
            (_, None) => {}
        }
    }
}
