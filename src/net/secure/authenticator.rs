//! Taking a host's callers, and letting in those who know a secret.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_channel::Sender;
use futures_lite::StreamExt;
use futures_lite::future::or;

use super::channel::Ciphers;
use super::connection::TaskContext;
use super::guesses::Guesses;
use super::handshake::{FIRST_PATIENCE, HandshakeError, Knock};
use super::stream::Stream;
use crate::net::{Code, LinkEvent, Listener, ListenerEvent, Origin, SeatKey, Secret, SecretKind, Wire};
use crate::platform::sync::lock;

/// The most unfinished handshakes. Past that, the least promising one is dropped.
const MOST_CALLERS: usize = 64;
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// The time that a refusal is given to arrive.
const PARTING_TIME: Duration = Duration::from_secs(1);

/// Somebody whose handshake is not finished.
struct Caller {
    wire: Wire,
    from: Origin,
    has_spoken: AtomicBool,
}

impl Caller {
    fn send_away(&self) {
        self.wire.incoming.close();
        self.wire.outgoing.close();
    }
}

/// What the tasks of all the callers share.
struct Admission {
    code: Code,
    /// The seat's key. Until somebody has the seat, it is one that nobody knows.
    seat: Mutex<SeatKey>,
    guesses: Mutex<Guesses>,
    /// The callers whose handshakes are not finished, the oldest first.
    callers: Mutex<Vec<Arc<Caller>>>,
    context: TaskContext,
}

/// The task that answers a listener's callers. Dropping it frees the listener's place.
pub struct Authenticator {
    admission: Arc<Admission>,
    /// A channel that carries nothing. Callers are taken for as long as it is open.
    answering: Sender<()>,
    _guard: Box<dyn Send>,
}

impl Authenticator {
    pub fn start(listener: Listener, code: Code, seat: Option<SeatKey>, context: &TaskContext) -> Self {
        let admission = Arc::new(Admission {
            code,
            seat: Mutex::new(seat.unwrap_or_else(SeatKey::made_up)),
            guesses: Mutex::default(),
            callers: Mutex::default(),
            context: context.clone(),
        });
        let (on_duty, mut calls) = (admission.clone(), listener.events);
        let (answering, stopped) = async_channel::bounded(1);
        context.platform.spawn(async move || {
            while let Some(event) = or(async { stopped.recv().await.ok().and(None) }, calls.next()).await {
                match event {
                    ListenerEvent::Caller(wire, from) => on_duty.receive(wire, from),
                    ListenerEvent::Moved(endpoint) => on_duty.context.report(LinkEvent::Moved(endpoint)),
                    #[cfg(any(test, feature = "internet", feature = "web"))]
                    ListenerEvent::Relay { is_reachable } => on_duty.context.report(LinkEvent::Relay { is_reachable }),
                }
            }
        });
        Self {
            admission,
            answering,
            _guard: listener.guard,
        }
    }

    pub fn keep_seat(&self, key: SeatKey) {
        *lock(&self.admission.seat) = key;
    }

    /// Takes no more callers. Those who are in may still need the listener's carrier.
    pub fn stop_answering(&self) {
        self.answering.close();
        for caller in lock(&self.admission.callers).drain(..) {
            caller.send_away();
        }
    }
}

impl Drop for Authenticator {
    fn drop(&mut self) {
        self.stop_answering();
    }
}

impl Admission {
    fn receive(self: &Arc<Self>, wire: Wire, from: Origin) {
        let caller = Arc::new(Caller {
            wire,
            from,
            has_spoken: false.into(),
        });
        self.make_room_for(&caller);
        let admission = self.clone();
        self.context.platform.spawn(async move || admission.serve(caller).await);
    }

    async fn serve(&self, caller: Arc<Caller>) {
        let mut stream = Stream::new(caller.wire.clone());
        let admitted = match self.answer(&mut stream, &caller).await {
            Ok((ciphers, secret_kind)) => Some((stream, ciphers, secret_kind)),
            Err(HandshakeError::Broken) => None,
            Err(_) => self
                .context
                .platform
                .within(PARTING_TIME, stream.finish())
                .await
                .and(None),
        };
        lock(&self.callers).retain(|other| !Arc::ptr_eq(other, &caller));
        drop(caller);
        if let Some((stream, ciphers, secret_kind)) = admitted {
            self.context.serve(stream, ciphers, secret_kind).await;
        }
    }

    /// Adds a caller. If one must go, it is from the address with the most callers, silent if possible, and the oldest.
    fn make_room_for(&self, newcomer: &Arc<Caller>) {
        let mut callers = lock(&self.callers);
        if callers.len() >= MOST_CALLERS {
            let promise = |caller: &Caller| {
                let crowd = callers.iter().filter(|other| other.from == caller.from).count();
                (std::cmp::Reverse(crowd), caller.has_spoken.load(Ordering::Relaxed))
            };
            let least = (0..callers.len())
                .min_by_key(|&index| promise(&callers[index]))
                .unwrap_or(0);
            callers.remove(least).send_away();
        }
        callers.push(newcomer.clone());
    }

    async fn answer(&self, stream: &mut Stream, caller: &Caller) -> Result<(Ciphers, SecretKind), HandshakeError> {
        let knocking = Knock::receive(stream, |secret_kind| {
            caller.has_spoken.store(true, Ordering::Relaxed);
            match secret_kind {
                SecretKind::Code => Secret::Code(self.code.clone()),
                SecretKind::Seat => Secret::Seat(*lock(&self.seat)),
            }
        });
        let knock = self.context.platform.within(HANDSHAKE_TIME, knocking).await;
        let mut knock = knock.ok_or(HandshakeError::Broken)??;
        let secret_kind = knock.secret_kind;
        let is_right = match secret_kind {
            SecretKind::Code => self.judge_in_turn(&mut knock, caller).await?,
            // A seat's key cannot be guessed, so a guesser never delays a player who is coming back.
            SecretKind::Seat => knock.judge(),
        };
        Ok((knock.answer(is_right, stream).await?, secret_kind))
    }

    /// Says whether a code is right, once the caller's wait for earlier wrong ones is over.
    async fn judge_in_turn(&self, knock: &mut Knock, caller: &Caller) -> Result<bool, HandshakeError> {
        let deadline = self.context.platform.now() + FIRST_PATIENCE;
        while !caller.wire.outgoing.is_closed() && self.context.platform.now() < deadline {
            let wait = {
                let (mut guesses, now) = (lock(&self.guesses), self.context.platform.now());
                let wait = guesses.wait(caller.from, now);
                if wait.is_zero() {
                    let is_right = knock.judge();
                    if !is_right {
                        guesses.note_wrong(caller.from, now);
                        self.context.report(LinkEvent::WrongCode);
                    }
                    return Ok(is_right);
                }
                wait
            };
            self.context.platform.sleep(wait).await;
        }
        Err(HandshakeError::Broken)
    }
}
