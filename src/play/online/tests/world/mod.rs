//! A host, a guest and spectators, each on a machine of its own, under one fake clock.

mod agreement;
mod fixtures;
mod network;

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

pub use agreement::Excuse;
pub use fixtures::*;
use network::Flight;
pub use network::Mishap;

use crate::engine::cpu;
use crate::formats::replay;
use crate::game::{Act, MatchLog, Move, Seat, Settings};
use crate::life::{Generation, Player, Random};
use crate::net::{Endpoint, Invite, LinkEvent, Message, Peer, Place, Salt, SeatKey, SeatRecord};
use crate::platform::native::Wait;
use crate::platform::{Moment, Wake};
use crate::play::online::session::OnlineSession;
use crate::play::online::{Entrant, Hosting, NetSetup};
use crate::play::runner::tests::rig::{Disk, FileOnDisk};
use crate::play::runner::{Declined, Event, LinkRequest, LinkState, LinkView, Phase, Recorder, Request, View};
use crate::play::session::Session;

/// It plays RED.
pub const HOST: usize = 0;
pub const GUEST: usize = 1;
pub const PLAYERS: [usize; 2] = [HOST, GUEST];

pub struct Machine {
    /// `None` once it is killed, or has failed.
    pub online: Option<OnlineSession>,
    pub disk: Arc<Mutex<Disk>>,
    pub events: Vec<Event>,
    pub failure: Option<String>,
    /// How long it takes over each piece of a long task.
    pub slowness: Duration,
    wake: Wake,
}

pub type Tamper = Box<dyn FnMut(Message) -> Option<Message>>;

pub struct World {
    pub now: Moment,
    pub machines: Vec<Machine>,
    pub is_down: bool,
    /// Messages so far, and their bytes.
    pub sent: (usize, usize),
    /// It happens when the message with this number has been sent, and has not arrived.
    pub mishap: Option<(usize, Mishap)>,
    /// This machine's messages go through that, as a modified program's would. One that it gives nothing for is dropped.
    pub tampering: Option<(usize, Tamper)>,
    /// Every message so far, with its sender.
    pub heard: Vec<(usize, Message)>,
    /// It gives each new machine its salt and its seed, and each message its delay.
    pub random: Random,
    flights: Vec<Flight>,
    /// The caller of each open connection.
    callers: HashMap<Peer, usize>,
    calls: u64,
    seat_key: Option<SeatKey>,
    invite: Invite,
    /// Whether a player has been killed, and the records have not been compared since.
    is_comparison_due: bool,
}

fn switch_on(mut setup: NetSetup, seed: u64) -> OnlineSession {
    setup.seed = seed;
    let shape = setup.settings().shape;
    let mut online = setup.into_session();
    online.runner().give_engine(cpu::start(shape).unwrap().into());
    online
}

impl World {
    pub fn hosted(settings: Settings, seat: Seat, seed: u64) -> Self {
        Self::hosted_as(hosting(settings, seat), seed)
    }

    pub fn hosted_as(hosting: Hosting, seed: u64) -> Self {
        let invite = Invite {
            address: "127.0.0.1:4242".parse().unwrap(),
            code: hosting.code.clone(),
        };
        let mut world = Self {
            now: Moment::START,
            machines: Vec::new(),
            is_down: false,
            sent: (0, 0),
            mishap: None,
            tampering: None,
            heard: Vec::new(),
            random: Random::new(seed),
            flights: Vec::new(),
            callers: HashMap::new(),
            calls: 0,
            seat_key: None,
            invite: invite.clone(),
            is_comparison_due: false,
        };
        world.add(|recorder| {
            NetSetup::host_at(hosting, Endpoint::only_at(Place::Local(None), invite.address), recorder)
        });
        world
    }

    pub fn new(settings: Settings, seats: [Seat; 2], seed: u64) -> Self {
        let mut world = Self::hosted(settings, seats[HOST], seed);
        world.add_guest(seats[GUEST]);
        world
    }

    /// Two people at the placement.
    pub fn met(settings: Settings) -> Self {
        let mut world = Self::new(settings, [Seat::Human; 2], 1);
        world.meet();
        world
    }

    pub fn meet(&mut self) {
        self.until("they meet", |world| {
            PLAYERS.iter().all(|&end| world.link(end).state == LinkState::Together)
        });
    }

    /// Agrees on a fill, and on PLAY.
    pub fn begin(&mut self) {
        for act in [Act::Place(Move::Fill { seed: 0 }), Act::Play] {
            self.both_act(&act);
            self.wait(seconds(0.5));
        }
    }

    /// Two people in a match that has just left generation 0.
    pub fn begun(settings: Settings) -> Self {
        let mut world = Self::met(settings);
        world.begin();
        world.until_both("play", |view| view.generation > 0);
        world
    }

    fn add(&mut self, setup: impl FnOnce(Recorder) -> NetSetup) -> usize {
        let disk = Arc::default();
        let mut setup = setup(Recorder::new(FileOnDisk::create(&disk)));
        setup.salt = Salt::from_seed(self.random.bits());
        let online = switch_on(setup, self.random.bits());
        self.machines.push(Machine {
            online: Some(online),
            disk,
            events: Vec::new(),
            failure: None,
            slowness: Duration::ZERO,
            wake: Wake::Now,
        });
        self.machines.len() - 1
    }

    pub fn add_guest(&mut self, seat: Seat) -> usize {
        let (invite, terms) = (self.invite.clone(), self.online(HOST).parts().0.terms().clone());
        let entrant = Entrant { seat, name: None };
        self.add(|recorder| NetSetup::join(invite, terms, entrant, recorder))
    }

    pub fn add_spectator(&mut self) -> usize {
        let (invite, terms) = (self.invite.clone(), self.online(HOST).parts().0.terms().clone());
        self.add(|recorder| NetSetup::watch(invite, terms, recorder))
    }

    pub fn online(&mut self, end: usize) -> &mut OnlineSession {
        self.machines[end].wake = Wake::Now;
        let Machine { online, failure, .. } = &mut self.machines[end];
        online
            .as_mut()
            .unwrap_or_else(|| panic!("machine {end} is off: {failure:?}"))
    }

    /// Gives the connection on which an end talks to the other, if it does.
    pub fn peer_of(&mut self, end: usize) -> Option<Peer> {
        self.online(end).parts().0.link().talking_to()
    }

    /// Gives the first generation that a player has not promised, as an end knows it.
    pub fn promised(&mut self, end: usize, player: Player) -> Option<Generation> {
        Some(self.online(end).parts().1?.live()?.promised(player))
    }

    pub fn is_on(&self, end: usize) -> bool {
        self.machines[end].online.is_some()
    }

    pub fn view(&self, end: usize) -> View {
        self.machines[end].online.as_ref().expect("it is on").view()
    }

    pub fn link(&self, end: usize) -> LinkView {
        self.view(end).link.unwrap()
    }

    /// Each record that something has happened in, as it would be read from the disk.
    pub fn saved(&self, end: usize) -> Vec<MatchLog> {
        let disk = self.machines[end].disk.lock().unwrap();
        disk.files
            .iter()
            .filter(|file| !file.is_empty())
            .map(|file| replay::read(&file[..]).unwrap())
            .collect()
    }

    pub fn notices(&self, end: usize) -> Vec<&str> {
        let notices = self.machines[end].events.iter().filter_map(|event| match event {
            Event::Notice(text) => Some(text.as_str()),
            _ => None,
        });
        notices.collect()
    }

    pub fn ask(&mut self, end: usize, request: Request) -> Result<(), Declined> {
        let seen = self.machines[end].events.len();
        self.online(end).submit(request.clone());
        self.wait(Duration::ZERO);
        let answer = self.machines[end].events[seen..].iter().find_map(|event| match event {
            Event::Answered(asked, answer) if *asked == request => Some(*answer),
            _ => None,
        });
        // A machine that was killed meanwhile has not answered.
        answer.unwrap_or(Err(Declined::NotNow))
    }

    pub fn act(&mut self, end: usize, act: Act) -> Result<(), Declined> {
        let request = self.view(end).input(Player::BOTH[end], act);
        self.ask(end, request)
    }

    pub fn both_act(&mut self, act: &Act) {
        for end in PLAYERS {
            self.act(end, act.clone()).unwrap();
        }
    }

    /// Waits until something is true at both players' ends, and gives the time that it took.
    pub fn until_both(&mut self, what: &str, condition: impl Fn(&View) -> bool) -> Duration {
        self.until(what, |world| PLAYERS.iter().all(|&end| condition(&world.view(end))))
    }

    pub fn request(&mut self, end: usize, request: LinkRequest) -> Result<(), Declined> {
        self.ask(end, Request::Link(request))
    }

    /// Makes an end hear a message as if the other player had sent it.
    pub fn forge(&mut self, to: usize, message: &Message) {
        self.forge_bytes(to, &message.to_bytes());
    }

    pub fn forge_bytes(&mut self, to: usize, bytes: &[u8]) {
        let peer = self.peer_of(to).expect("they are together");
        let event = LinkEvent::Received(peer, Message::from_bytes(bytes));
        self.online(to).handle_link_event(event);
        self.wait(Duration::ZERO);
    }

    /// From now on, the other player does not get those of this machine's messages that match.
    pub fn drop_from(&mut self, liar: usize, is_dropped: fn(&Message) -> bool) {
        let tamper = move |message| Some(message).filter(|message| !is_dropped(message));
        self.tampering = Some((liar, Box::new(tamper)));
    }

    pub fn has_sent(&self, end: usize, is_wanted: fn(&Message) -> bool) -> bool {
        self.heard
            .iter()
            .any(|(from, message)| *from == end && is_wanted(message))
    }

    pub fn kill(&mut self, end: usize) {
        self.machines[end].online = None;
        self.is_comparison_due |= PLAYERS.contains(&end);
        self.cut_where(|caller| end == HOST || caller == end);
        self.flights.retain(|flight| flight.to != end);
    }

    /// Closes a program as its player would.
    pub fn quit(&mut self, end: usize) {
        let now = self.now;
        self.online(end).close(now);
        self.kill(end);
    }

    /// Cuts the link, and keeps it down until both players may halt.
    pub fn part_for_a_minute(&mut self) {
        self.is_down = true;
        self.cut();
        self.wait(seconds(63.0));
    }

    /// Says whether it had a seat to come back to.
    pub fn resume(&mut self, end: usize) -> bool {
        let disk = self.machines[end].disk.clone();
        let Some((number, seat)) = disk.lock().unwrap().seat.clone() else {
            return false;
        };
        let seat: SeatRecord = seat.parse().unwrap();
        let (log, writer) = replay::read_to_append(&disk.lock().unwrap().files[number][..]).unwrap();
        if end == HOST {
            self.seat_key = Some(seat.key);
        }
        self.flights.retain(|flight| flight.to != end);
        let recorder = Recorder::resuming(FileOnDisk::reopen(&disk, number), writer.unwrap());
        let mut setup = NetSetup::resume(seat, log, recorder).unwrap();
        setup.endpoint = (end == HOST).then(|| Endpoint::only_at(Place::Local(None), self.invite.address.clone()));
        self.machines[end].online = Some(switch_on(setup, self.random.bits()));
        self.machines[end].wake = Wake::Now;
        true
    }

    fn tick(&mut self, end: usize) {
        let machine = &mut self.machines[end];
        let Some(online) = &mut machine.online else { return };
        let shape = online.runner().game().settings().shape;
        let mut result = online.tick(self.now).wait();
        // A window supplies another engine for a field of another shape.
        if online.runner().engine().is_none() && online.view().settings.shape != shape {
            let engine = cpu::start(online.view().settings.shape).unwrap();
            online.runner().give_engine(engine.into());
            result = result.map(|_| Wake::Now);
        }
        machine.events.extend(online.runner().take_events());
        let orders = online.poll_orders();
        match result {
            Ok(Wake::Now) => machine.wake = Wake::At(self.now + machine.slowness),
            Ok(wake) => machine.wake = wake,
            Err(error) => {
                machine.failure = Some(error.to_string());
                self.kill(end);
            }
        }
        for order in orders {
            if self.is_on(end) {
                self.execute(end, order);
            }
        }
    }

    /// Lets time pass, and calls each machine only when it has heard something or asked to be.
    pub fn wait(&mut self, time: Duration) {
        let end = self.now + time;
        for _ in 0..10_000_000 {
            let wake_of = |machine: &Machine| match machine.wake {
                _ if machine.online.is_none() => None,
                Wake::Now => Some(self.now),
                Wake::At(moment) => Some(moment),
                Wake::OnRequest => None,
            };
            let wakes = self.machines.iter().zip(0..);
            let waking = wakes
                .filter_map(|(machine, index)| wake_of(machine).zip(Some(index)))
                .min();
            let landing = self.flights.iter().map(|flight| flight.arrival).zip(0..).min();
            let is_due = |&(at, _): &(Moment, usize)| at <= end;
            match (landing.filter(is_due), waking.filter(is_due)) {
                (Some((at, index)), waking) if waking.is_none_or(|(wake, _)| at <= wake) => {
                    self.now = self.now.max(at);
                    let Flight { to, event, .. } = self.flights.remove(index);
                    if self.is_on(to) {
                        self.online(to).handle_link_event(event);
                    }
                }
                (_, Some((at, index))) => {
                    self.now = self.now.max(at);
                    self.tick(index);
                }
                _ => {
                    self.now = end;
                    return;
                }
            }
        }
        panic!("the machines never rest");
    }

    /// Gives the time that it took.
    pub fn until(&mut self, what: &str, condition: impl Fn(&Self) -> bool) -> Duration {
        let start = self.now;
        while !condition(self) {
            assert!(
                self.now.since(start) < seconds(200.0),
                "never saw {what}: {}",
                self.describe()
            );
            self.wait(seconds(0.01));
        }
        self.now.since(start)
    }

    pub fn describe(&self) -> String {
        let describe = |end| {
            let state = self
                .is_on(end)
                .then(|| self.view(end))
                .map(|view| (view.generation, view.phase.is_live(), view.link));
            format!("\n{state:?} {:?} {:?}", self.machines[end].failure, self.notices(end))
        };
        (0..self.machines.len()).map(describe).collect()
    }

    pub fn finish(&mut self) {
        self.until("the end", |world| {
            (0..world.machines.len()).all(|end| world.link(end).is_settled)
        });
        self.assert_agreement();
    }

    pub fn is_over(&self, end: usize) -> bool {
        matches!(self.view(end).phase, Phase::Over(_))
    }
}
