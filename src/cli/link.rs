//! `host` and `join`: from the flags to a place in a match.

use std::path::Path;
use std::sync::mpsc;
use std::time::{Duration, Instant};

use super::link_args::{HostArgs, JoinArgs, LinkArgs};
use super::output::report_linked;
use super::{WrongCall, unattended, window};
use crate::game::{MatchClock, Preset, Settings};
use crate::net::{Code, ConnectError, Invite, Role, Sockets, TcpSockets, Terms, Visit};
use crate::platform::Cancel;
use crate::platform::native::{Disk, Wait};
use crate::play::files::{Content, Imported, ReplayStore, seat_file};
use crate::play::online::{Hosting, NetSetup};
use crate::terminal::{notice, tell};
use crate::ui::{Launch, LinkedResult, Offer};

/// A guest who is started together with its host may be the quicker.
const HEAD_START: Duration = Duration::from_secs(2);

pub fn host(args: &HostArgs, preset: Option<Preset>) -> anyhow::Result<()> {
    let link = &args.link;
    check_seat(link, Visit::Play)?;
    let preset = preset.unwrap_or(Preset::Classic);
    let timed = Settings {
        limit: MatchClock::OVER_THE_NETWORK.limit(preset.speed()),
        ..preset.settings()
    };
    let settings = args.rules.over(timed, Some(preset))?;
    let replays = window::replays(link.record.clone());
    let setup = match resume(
        link.record.as_deref(),
        link.code.as_ref(),
        |role| matches!(role, Role::Host(_)),
        &replays,
    )? {
        Some(setup) => setup,
        None => {
            let code = link.code.clone().unwrap_or_else(Code::made_up);
            let hosting = Hosting {
                settings,
                side: args.side,
                seat: link.seat,
                coach: args.coach,
                code,
            };
            NetSetup::host(hosting, args.listen, replays.new_recorder(), &TcpSockets)?
        }
    };
    // Without a window it is told once the device has shown that it can hold the field.
    if !link.no_window {
        tell(format_args!("invite: {}", setup.invite));
    }
    play(setup, link)
}

pub fn join(args: &JoinArgs) -> anyhow::Result<()> {
    let link = &args.link;
    let visit = if args.watch { Visit::Watch } else { Visit::Play };
    check_seat(link, visit)?;
    let invite = Invite::read(&args.invite, link.code.clone()).map_err(WrongCall)?;
    let replays = window::replays(link.record.clone());
    let is_guest = |role| visit == Visit::Play && !matches!(role, Role::Host(_));
    if let Some(mut setup) = resume(link.record.as_deref(), Some(&invite.code), is_guest, &replays)? {
        setup.invite = invite;
        return play(setup, link);
    }
    let terms = look(&invite, visit)?;
    let setup = match visit {
        Visit::Play if link.seat.is_human() => {
            return open_window(link, |launch| launch.offer = Some(Offer { invite, terms, visit }));
        }
        Visit::Play => NetSetup::join(invite, terms, link.seat, replays.new_recorder()),
        Visit::Watch => NetSetup::watch(invite, terms, replays.new_recorder()),
    };
    play(setup.connect(&TcpSockets)?, link)
}

fn check_seat(link: &LinkArgs, visit: Visit) -> Result<(), WrongCall> {
    if link.no_window && visit == Visit::Play && link.seat.is_human() {
        return Err(WrongCall(
            "--no-window needs a computer to play, such as --seat normal, or join --watch".into(),
        ));
    }
    Ok(())
}

fn look(invite: &Invite, visit: Visit) -> Result<Terms, ConnectError> {
    let started = Instant::now();
    loop {
        match TcpSockets.ask_for_terms(invite, visit).wait() {
            Err(ConnectError::NobodyThere(_)) if started.elapsed() < HEAD_START => std::thread::sleep(HEAD_START / 10),
            answer => return answer,
        }
    }
}

/// The match that the same command has left unfinished in `--record`, if there is one.
fn resume(
    record: Option<&Path>,
    code: Option<&Code>,
    is_role: impl Fn(Role) -> bool,
    replays: &ReplayStore,
) -> anyhow::Result<Option<NetSetup>> {
    let Some(path) = record.and_then(|name| seat_file::last_under(&Disk, name)) else {
        return Ok(None);
    };
    let seat = seat_file::read(&Disk, &path)?;
    if !seat.is_some_and(|seat| is_role(seat.role) && code.is_none_or(|code| *code == seat.invite.code)) {
        return Ok(None);
    }
    let resumed = Imported::to_resume(&path, replays, Some(&TcpSockets), &Cancel::default())?;
    notice(format!("carrying on the match in {}", path.display()));
    Ok(if let Content::Online(setup) = resumed.content {
        Some(*setup)
    } else {
        None
    })
}

fn play(mut setup: NetSetup, link: &LinkArgs) -> anyhow::Result<()> {
    if link.no_window {
        setup.seed = window::seed(link.seed);
        return unattended::play(setup, link.engine, link.json);
    }
    let file = Imported::of(Content::Online(Box::new(setup)));
    open_window(link, |launch| launch.file = Some(file))
}

fn open_window(link: &LinkArgs, prepare: impl FnOnce(&mut Launch)) -> anyhow::Result<()> {
    let mut home = window::home(link.record.clone(), link.engine, link.seed);
    let (sender, results) = mpsc::channel();
    home.launch.results = link.json.then_some(sender);
    prepare(&mut home.launch);
    crate::app::run(home)?;
    let finished = |LinkedResult { log, side, engine }| Some((log.wait().ok()?, side, engine));
    results
        .try_iter()
        .filter_map(finished)
        .last()
        .map_or(Ok(()), |(log, side, engine)| report_linked(log, side, engine, true))
}
