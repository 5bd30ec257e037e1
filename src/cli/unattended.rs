//! `host` and `join` with `--no-window`: one match, with nobody to ask.

use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{anyhow, bail};

use super::output::report_linked;
use crate::engine::{EngineChoice, EngineKind};
use crate::game::Reason;
use crate::life::Player;
use crate::net::LinkEvent;
use crate::play::online::{Venue, Wired};
use crate::play::{
    Clock, Event, LinkRequest, LinkState, LinkView, Moment, Phase, PlayError, Request, Saving, View, Wake, receive_by,
};
use crate::terminal::{notice, tell};

/// How often it looks whether the match is over, or the rival has been away too long.
const GLANCE_INTERVAL: Duration = Duration::from_millis(50);

pub fn play(venue: Venue, engine: EngineChoice, as_json: bool) -> anyhow::Result<()> {
    let (sender, events) = mpsc::channel();
    let wired = Wired::open(venue, move |event| drop(sender.send(event)));
    let mut table = Unattended { wired, events, clock: Clock::start(), state: None, ended_at: None };
    let played = table.play(engine);
    if played.is_err() {
        table.wired.note_failure();
    }
    let saving = table.wired.online.view().saving;
    let unsaved = table.wired.close(table.clock.now());
    let (side, engine) = played.map_err(|error| anyhow!(saving.explain(format!("{error:#}"))))?;
    report_linked(table.wired.online.runner().game().log().clone(), side, engine, as_json)?;
    match saving {
        Saving::Failing(cause) if !unsaved.is_empty() => bail!("the match could not be saved: {cause}"),
        _ => Ok(()),
    }
}

struct Unattended {
    wired: Wired,
    events: Receiver<LinkEvent>,
    clock: Clock,
    /// The last that was told.
    state: Option<LinkState>,
    ended_at: Option<Moment>,
}

impl Unattended {
    fn play(&mut self, choice: EngineChoice) -> anyhow::Result<(Option<Player>, EngineKind)> {
        let shape = self.wired.online.runner().game().settings().shape;
        let engine = super::drivers().start_engine(choice, shape)?;
        let kind = engine.kind();
        self.wired.online.runner().give_engine(engine);
        let mut next_glance = Moment::START;
        loop {
            let wake = self.tick()?;
            let now = self.clock.now();
            if now >= next_glance {
                next_glance = now + GLANCE_INTERVAL;
                let view = self.wired.online.view();
                let link = view.link.as_ref().expect("it is a match over the network");
                if self.is_finished(&view, link, now)? {
                    return Ok((link.side, kind));
                }
            }
            let mut deadline = self.clock.deadline(wake.min(Wake::At(next_glance)));
            while let Ok(event) = receive_by(&self.events, deadline) {
                self.wired.online.handle_event(event);
                deadline = Some(Instant::now());
            }
        }
    }

    fn tick(&mut self) -> Result<Wake, PlayError> {
        let wake = self.wired.tick(self.clock.now());
        for event in self.wired.online.runner().take_events() {
            if let Event::Notice(text) = event {
                notice(text);
            }
        }
        wake
    }

    fn is_finished(&mut self, view: &View, link: &LinkView, now: Moment) -> anyhow::Result<bool> {
        if view.task.is_none() {
            self.tell_of_change(link);
        }
        // benches/network.py reads these.
        match view.phase {
            Phase::Countdown { until: Some(_) } => log::debug!("counting down"),
            Phase::Playing { .. } => {
                log::debug!("running at generation {}, presses count {} later", view.generation, link.delay)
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
                self.wired.online.submit(Request::Link(LinkRequest::ClaimWin));
            }
            _ if has_waited => bail!("the other end has been away for a minute, so there is no result"),
            _ => {}
        }
        Ok(false)
    }

    fn tell_of_change(&mut self, link: &LinkView) {
        let before = self.state.replace(link.state);
        if let Some(invite) = link.invite.as_ref().filter(|_| before.is_none()) {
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
