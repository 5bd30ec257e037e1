//! A match over the network, as an activity: all that its link adds to the match screen.

use std::sync::mpsc::Sender;

use egui::Ui;

use super::bar::show_link_in_bar;
use super::invite_card::copy_invite;
use super::overlay::LinkOverlay;
use super::results::{explain_ending, show_tally};
use crate::game::{Ending, Outcome, Rematch, Score, Settings, Start};
use crate::life::Cell;
use crate::net::{Finish, Proposal, WayBack};
use crate::platform::Moment;
use crate::play::online::NetSetup;
use crate::play::{LinkRequest, LinkState, LinkView, Phase, Request, View};
use crate::ui::action::{Action, Actions, DialogKind, MatchAction};
use crate::ui::errand::Errand;
use crate::ui::live_field::{LiveField, PlayedMatch};
use crate::ui::playing::{Activity, MatchContext, NewMatch, WayOut};
use crate::ui::sound::Cue;
use crate::ui::widgets::Viewport;

/// A match over the network and its link, as they stood when the window left them.
pub type LinkedResult = (PlayedMatch, LinkView);

struct NetworkActivity {
    overlay: LinkOverlay,
    /// Where the match is sent when the window leaves it.
    results: Option<Sender<LinkedResult>>,
}

/// Opens a match over the network, as a player or as a spectator.
pub fn match_over_network(mut setup: NetSetup, seed: u64, results: Option<Sender<LinkedResult>>) -> NewMatch {
    setup.seed = seed;
    let overlay = LinkOverlay::default();
    NewMatch {
        session: setup.open(),
        activity: Box::new(NetworkActivity { overlay, results }),
        start: Start::Placement,
        seed,
        score: Score::default(),
    }
}

fn is_so(view: &View, test: impl FnOnce(&LinkView) -> bool) -> bool {
    view.link.as_ref().is_some_and(test)
}

impl Activity for NetworkActivity {
    fn follow(&self, before: &View, after: &View, actions: &mut Actions) {
        let has_become = |test: fn(&LinkView) -> bool| is_so(after, test) && !is_so(before, test);
        // A guest has come, or a rival has come back.
        if has_become(|link| link.state == LinkState::Together) {
            actions.add(Action::CallForAttention);
        }
        let is_asked = has_become(|link| !link.rivals_proposals.is_empty() || link.has_rivals_offer());
        if is_asked || after.match_number() != before.match_number() {
            actions.add(Action::Sound(Cue::Countdown));
        }
    }

    fn show_in_bar(&self, ui: &mut Ui, context: &mut MatchContext<'_>) {
        if let Some(link) = &context.view.link {
            show_link_in_bar(ui, context, link);
        }
    }

    fn show_in_menu(&self, ui: &mut Ui, context: &mut MatchContext<'_>) {
        if let Some(invitation) = context.view.link.as_ref().and_then(|link| link.invitation.as_ref())
            && Errand::Copy.clicked_on(&ui.button("Copy the invite"))
        {
            copy_invite(ui, &invitation.invite, context.actions);
        }
    }

    fn show_over_field(&mut self, ui: &Ui, context: &mut MatchContext<'_>, viewport: Viewport) {
        if let Some(link) = &context.view.link {
            self.overlay.show(ui, context, link, viewport);
        }
    }

    fn point_at(&self, cell: Option<Cell>, actions: &mut Actions) {
        actions.add(LinkRequest::Point(cell));
    }

    fn ways_out(&self, view: &View, now: Moment) -> Vec<WayOut> {
        let count = WayOut {
            label: "Offer a count",
            effect: "The field stops. If your rival agrees, more cells win.",
            action: LinkRequest::OfferCount.into(),
        };
        let halt = is_so(view, |link| link.may_halt(now)).then(|| WayOut {
            label: "Stop waiting",
            effect: "The result stays unconfirmed.",
            action: LinkRequest::Halt.into(),
        });
        [count].into_iter().chain(halt).collect()
    }

    fn offers_ending(&self, view: &View) -> bool {
        is_so(view, LinkView::has_rivals_offer)
    }

    fn outcome(&self, view: &View, ending: Ending) -> Option<Outcome> {
        match view.link.as_ref().and_then(|link| link.finish) {
            Some(Finish::Counted(outcome)) => ending.outcome.and(Some(outcome)),
            Some(Finish::Unconfirmed(_)) => None,
            None => ending.outcome,
        }
    }

    fn explain(&self, ctx: &egui::Context, view: &View, ending: Ending, moment: &str) -> Option<String> {
        explain_ending(ctx, view, view.link.as_ref()?, ending, moment)
    }

    fn show_score(&self, ui: &mut Ui, context: &MatchContext<'_>, _: Score) {
        if let Some(link) = &context.view.link {
            show_tally(ui, context, link.tally);
        }
    }

    fn play_on(&self, view: &View) -> Option<Action> {
        is_so(view, LinkView::can_be_played_on).then(|| LinkRequest::PlayOn.into())
    }

    /// Enter agrees with the rival, if they have asked first.
    fn sequel(&self, view: &View) -> Option<Action> {
        let link = view.link.as_ref()?;
        match (&view.phase, link.rivals_proposals.last()) {
            _ if link.has_rivals_offer() => Some(LinkRequest::AcceptCount.into()),
            (Phase::Over(_), Some(Proposal::Settings(_))) => {
                Some(LinkRequest::OtherSettings(link.proposed_settings.clone()?).into())
            }
            (Phase::Over(_), Some(&Proposal::Rematch(kind))) => Some(MatchAction::Rematch(kind).into()),
            (Phase::Over(_), _) => self.play_on(view),
            _ => None,
        }
    }

    fn rematch(&self, kind: Rematch) -> Option<Action> {
        Some(LinkRequest::Rematch(kind).into())
    }

    fn rematch_with(&self, view: &View, settings: Settings) -> Option<Action> {
        is_so(view, |link| link.invitation.is_some()).then(|| LinkRequest::OtherSettings(Box::new(settings)).into())
    }

    fn other_settings(&self, view: &View) -> (&'static str, Action) {
        if is_so(view, |link| {
            link.invitation.is_some() && link.state == LinkState::Together
        }) {
            return (
                "Settings",
                Action::Show(DialogKind::OtherSettings(Box::new(view.settings.clone()))),
            );
        }
        ("Leave", Action::ToSettings)
    }

    fn has_rival_waiting(&self, view: &View, now: Moment) -> bool {
        is_so(view, |link| {
            let is_with_rival = link.side.is_some() && link.state == LinkState::Together;
            is_with_rival && !link.is_rival_overdue(now)
        })
    }

    fn leave(&self, live: &LiveField) {
        if let Some(results) = &self.results
            && let Some(result) = live.played_match().zip(live.view.link.clone())
        {
            results.send(result).ok();
        }
    }

    fn place(&self) -> &'static str {
        "over the network"
    }

    fn way_back(&self, view: &View) -> Option<WayBack> {
        view.link.as_ref()?.way_back.clone()
    }

    fn screen_name(&self, view: &View) -> Option<&'static str> {
        is_so(view, |link| link.state != LinkState::Together).then_some("apart")
    }
}

impl From<LinkRequest> for Action {
    fn from(request: LinkRequest) -> Self {
        Request::Link(request).into()
    }
}
