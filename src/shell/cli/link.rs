//! `host` and `join`: from the flags to a place in a match.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::args::{HostArgs, JoinArgs, LinkArgs};
use super::output::{report_linked, tell_invite};
use super::{WrongCall, unattended, window};
use crate::game::{MatchClock, Preset, Settings};
use crate::net::{Code, ConnectError, Invite, Place, Reach, Salt, SeatRecord, Visit};
use crate::platform::Cancel;
use crate::platform::native::{Disk, Wait};
use crate::platform::terminal::notice;
use crate::play::files::{CallOutcome, Content, GameOffer, Imported, ReplayStore, call_host, seat_file};
use crate::play::online::{Entrant, Hosting, NetSetup};
use crate::shell::desktop::Home;
use crate::shell::desktop::network::sockets;
use crate::ui::LinkedResult;

/// The time for which a guest keeps calling, since one that is started together with its host may be the quicker.
const HEAD_START: Duration = Duration::from_secs(2);

pub fn host(args: &HostArgs, preset: Option<Preset>) -> anyhow::Result<()> {
    let link = &args.link;
    check_seat(link, Visit::Play)?;
    let preset = preset.unwrap_or(Preset::Classic);
    let timed = Settings {
        limit: MatchClock::OVER_THE_NETWORK.limit(preset.speed()),
        ..preset.settings()
    };
    let settings = args.rules.over(timed.with_turns(args.turns), Some(preset))?;
    let home = home(link);
    let replays = &home.launch.replays;
    let reach = if args.internet {
        Reach::Internet
    } else {
        Reach::ThisNetwork
    };
    let is_own = |seat: &SeatRecord| {
        let has_code = link.code.as_ref().is_none_or(|code| *code == seat.invite.code);
        seat.role.is_host() && seat.invite.address.reach() == reach && has_code
    };
    let setup = match resume(link.record.as_deref(), is_own, replays)? {
        Some(setup) => setup,
        None => {
            let hosting = Hosting {
                settings,
                side: args.side,
                entrant: entrant(link, &home),
                coach: args.coach,
                has_time_limits: !args.no_time_limits,
                code: link.code.clone().unwrap_or_else(Code::made_up),
            };
            let setup = NetSetup::host(hosting, place(args, &home)?, replays.new_recorder(), &sockets()).wait()?;
            repeatable(setup, link)
        }
    };
    // Without a window it is told once the device has shown that it can hold the field.
    if !link.no_window {
        tell_invite(&setup.invite, home.launch.preferences.links.site().as_ref());
    }
    play(setup, link, home)
}

fn place(args: &HostArgs, home: &Home) -> anyhow::Result<Place> {
    if !args.internet {
        return Ok(Place::Local(args.listen));
    }
    let relay = match (args.relay.clone(), home.launch.preferences.network.relay.trim()) {
        (Some(relay), _) => Some(relay),
        (None, "") => None,
        (None, kept) => Some(
            kept.parse()
                .map_err(|cause| anyhow::anyhow!("in the preferences, {cause}"))?,
        ),
    };
    if relay.is_none() && cfg!(feature = "internet") {
        notice("contacting iroh's public relays. A relay sees your address, but not the game");
    }
    Ok(Place::on_the_internet(relay))
}

pub fn join(args: &JoinArgs) -> anyhow::Result<()> {
    let link = &args.link;
    let visit = if args.watch { Visit::Watch } else { Visit::Play };
    check_seat(link, visit)?;
    let readings = Invite::readings(&args.invite, link.code.clone()).map_err(|cause| WrongCall(cause.to_string()))?;
    let mut home = home(link);
    let replays = &home.launch.replays;
    let has_code = |seat: &SeatRecord| readings.iter().any(|invite| invite.code == seat.invite.code);
    let is_own = |seat: &SeatRecord| visit == Visit::Play && !seat.role.is_host() && has_code(seat);
    if let Some(mut setup) = resume(link.record.as_deref(), is_own, replays)? {
        setup.invite.address = readings[0].address.clone();
        return play(setup, link, home);
    }
    let offer = match call(&readings, visit, replays)? {
        CallOutcome::Offer(offer) => *offer,
        CallOutcome::OwnSeat(setup) => {
            notice("carrying on your match with this host");
            return play(*setup, link, home);
        }
    };
    if visit == Visit::Play && link.seat.is_human() {
        home.launch.offer = Some(offer);
        return open_window(link, home);
    }
    let GameOffer { invite, terms, .. } = offer;
    let setup = match visit {
        Visit::Play => NetSetup::join(invite, terms, entrant(link, &home), replays.new_recorder()),
        Visit::Watch => NetSetup::watch(invite, terms, replays.new_recorder()),
    };
    play(repeatable(setup, link).with_transport(&sockets()), link, home)
}

fn home(link: &LinkArgs) -> Home {
    let mut home = window::home(link.record.clone());
    home.launch.engine = link.engine;
    home.launch.seed = link.seed.unwrap_or(home.launch.seed);
    home.launch.lobby_flags.name = link.name.as_ref().map(ToString::to_string);
    home
}

/// Gives the seat and the name of this end. Only a person gets the name from the preferences.
fn entrant(link: &LinkArgs, home: &Home) -> Entrant {
    let kept = home.launch.preferences.network.name.parse().ok();
    Entrant {
        seat: link.seat,
        name: link.name.clone().or(kept.filter(|_| link.seat.is_human())),
    }
}

/// Makes a computer's salts follow from `--seed`. A seed that can be guessed gives choices away, so a person's never
/// do.
fn repeatable(mut setup: NetSetup, link: &LinkArgs) -> NetSetup {
    if let Some(seed) = link.seed.filter(|_| !link.seat.is_human()) {
        setup.salt = Salt::from_seed(seed);
    }
    setup
}

fn check_seat(link: &LinkArgs, visit: Visit) -> Result<(), WrongCall> {
    if link.no_window && visit == Visit::Play && link.seat.is_human() {
        return Err(WrongCall(
            "--no-window needs a computer to play, such as --seat normal, or join --watch".into(),
        ));
    }
    Ok(())
}

fn call(readings: &[Invite], visit: Visit, replays: &ReplayStore) -> Result<CallOutcome, ConnectError> {
    let started = Instant::now();
    loop {
        match call_host(readings, visit, replays, &sockets()).wait() {
            Err(ConnectError::NobodyThere(_)) if started.elapsed() < HEAD_START => std::thread::sleep(HEAD_START / 10),
            // benches/internet.py reads this.
            answer => return answer.inspect(|_| log::debug!("the host has answered")),
        }
    }
}

/// Takes up the match that the same command has left unfinished or unconfirmed in `--record`, if there is one.
fn resume(
    record: Option<&Path>,
    is_own: impl Fn(&SeatRecord) -> bool,
    replays: &ReplayStore,
) -> anyhow::Result<Option<NetSetup>> {
    let Some(path) = record.and_then(|name| seat_file::last_under(&Disk, name)) else {
        return Ok(None);
    };
    if !seat_file::read(&Disk, &path)?.is_some_and(|seat| is_own(&seat)) {
        return Ok(None);
    }
    let resumed = Imported::to_resume(&path, replays, &sockets(), &Cancel::default()).wait()?;
    notice(format!("carrying on the match in {}", path.display()));
    match resumed.content {
        Content::Online(setup) => Ok(Some(*setup)),
        _ => Ok(None),
    }
}

fn play(mut setup: NetSetup, link: &LinkArgs, mut home: Home) -> anyhow::Result<()> {
    if link.no_window {
        setup.seed = home.launch.seed;
        return unattended::play(setup, link, home.launch.preferences.links.site());
    }
    home.launch.file = Some(Imported::of(Content::Online(Box::new(setup))));
    open_window(link, home)
}

fn open_window(link: &LinkArgs, mut home: Home) -> anyhow::Result<()> {
    let (sender, results) = mpsc::channel();
    home.launch.results = Some(sender);
    crate::shell::desktop::run(home)?;
    let finished = |(played, seen): LinkedResult| Some((played.log.wait().ok()?, seen, played.engine));
    match results.try_iter().filter_map(finished).last() {
        Some((log, seen, engine)) => report_linked(log, &seen, engine, false, link.json),
        None => Ok(()),
    }
}
