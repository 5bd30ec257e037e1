//! An open connection: a thread for each direction, so that a match never waits for a peer.

use std::io::{self, BufReader, BufWriter, Read, Write};
use std::net::{Shutdown, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use super::channel::{Cipher, Ciphers, Frame};
use crate::net::{LinkEvent, Peer};

const PING_INTERVAL: Duration = Duration::from_millis(500);
/// A peer that says nothing for this long is gone.
const SILENCE: Duration = Duration::from_secs(3);
/// A peer is also dropped if it takes nothing for this long, or is this many bytes behind.
const BLOCKAGE: Duration = Duration::from_secs(10);
const LONGEST_BACKLOG: usize = 32 << 20;

/// A peer that sends more is read more slowly.
const FRAMES_PER_SECOND: f64 = 500.0;
const BYTES_PER_SECOND: f64 = 2e6;
const BURST: Duration = Duration::from_secs(4);

/// A stream whose reads fail from a deadline on, however slowly bytes trickle in.
pub struct Timed<'a> {
    pub stream: &'a TcpStream,
    pub deadline: Instant,
}

impl Read for Timed<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // A timeout of zero is an error too.
        self.stream
            .set_read_timeout(Some(self.deadline.saturating_duration_since(Instant::now())))?;
        self.stream.read(buffer)
    }
}

impl Write for Timed<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stream.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}

/// How fast a peer is read.
pub struct RateLimiter {
    /// When all that was read would have been, at the steady rate.
    paid_until: Instant,
}

impl RateLimiter {
    pub fn new(now: Instant) -> Self {
        Self { paid_until: now }
    }

    /// How long to wait after a frame of this length.
    pub fn spend(&mut self, bytes: usize, now: Instant) -> Duration {
        let seconds = 1.0 / FRAMES_PER_SECOND + bytes as f64 / BYTES_PER_SECOND;
        self.paid_until = self.paid_until.max(now) + Duration::from_secs_f64(seconds);
        self.paid_until.saturating_duration_since(now + BURST)
    }
}

fn weight(frame: &Frame) -> usize {
    size_of::<Frame>() + if let Frame::Text(text) = frame { text.len() } else { 0 }
}

/// The way to a connection's writer. `None` in its queue ends it.
#[derive(Clone)]
struct Outbox {
    queue: Sender<Option<Frame>>,
    backlog: Arc<AtomicUsize>,
    stream: Arc<TcpStream>,
}

impl Outbox {
    fn post(&self, frame: Frame) {
        if self.backlog.fetch_add(weight(&frame), Ordering::Relaxed) > LONGEST_BACKLOG {
            self.stream.shutdown(Shutdown::Both).ok();
        } else {
            // If the writer has stopped, the reader says so.
            self.queue.send(Some(frame)).ok();
        }
    }
}

/// Dropping it hangs up, once all that was sent has gone out.
pub struct Connection(Outbox);

/// The reading half of a connection.
pub struct Reader {
    outbox: Outbox,
    cipher: Cipher,
    opened: Instant,
}

impl Connection {
    pub fn open(stream: TcpStream, Ciphers { outgoing, incoming }: Ciphers) -> io::Result<(Self, Reader)> {
        stream.set_read_timeout(Some(SILENCE))?;
        stream.set_write_timeout(Some(BLOCKAGE))?;
        let (queue, frames) = mpsc::channel();
        let outbox = Outbox {
            queue,
            backlog: Arc::default(),
            stream: Arc::new(stream),
        };
        let opened = Instant::now();
        let (stream, backlog) = (outbox.stream.clone(), outbox.backlog.clone());
        std::thread::Builder::new().spawn(move || {
            if write_frames(&stream, outgoing, &frames, &backlog, opened).is_ok() {
                // The peer closes its end on reading all. Closing ours before that could destroy the last messages.
                stream.shutdown(Shutdown::Write).ok();
                let deadline = Instant::now() + SILENCE;
                while Instant::now() < deadline
                    && frames.recv_timeout(PING_INTERVAL) != Err(RecvTimeoutError::Disconnected)
                {}
            }
            stream.shutdown(Shutdown::Both).ok();
        })?;
        Ok((
            Self(outbox.clone()),
            Reader {
                outbox,
                cipher: incoming,
                opened,
            },
        ))
    }

    pub fn send(&self, text: String) {
        self.0.post(Frame::Text(text));
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.0.queue.send(None).ok();
    }
}

/// Gives the time in microseconds, which wraps round.
fn time_since(opened: Instant) -> u32 {
    opened.elapsed().as_micros() as u32
}

fn write_frames(
    stream: &TcpStream,
    mut cipher: Cipher,
    frames: &Receiver<Option<Frame>>,
    backlog: &AtomicUsize,
    opened: Instant,
) -> io::Result<()> {
    let mut out = BufWriter::new(stream);
    let mut next_ping = opened;
    loop {
        if Instant::now() >= next_ping {
            cipher.write(&Frame::Ping(time_since(opened)), &mut out)?;
            next_ping = Instant::now() + PING_INTERVAL;
        }
        let next = match frames.try_recv() {
            Ok(frame) => Ok(frame),
            Err(_) => {
                out.flush()?;
                frames.recv_timeout(next_ping.saturating_duration_since(Instant::now()))
            }
        };
        match next {
            Ok(Some(frame)) => {
                backlog.fetch_sub(weight(&frame), Ordering::Relaxed);
                cipher.write(&frame, &mut out)?;
            }
            Err(RecvTimeoutError::Timeout) => {}
            Ok(None) | Err(RecvTimeoutError::Disconnected) => return out.flush(),
        }
    }
}

impl Reader {
    /// Reports all that arrives, until the connection ends.
    pub fn run(mut self, peer: Peer, report: &dyn Fn(LinkEvent)) {
        let mut input = BufReader::new(&*self.outbox.stream);
        let mut rate_limiter = RateLimiter::new(Instant::now());
        while let Ok(frame) = self
            .cipher
            .read(&mut input)
            .inspect_err(|error| log::info!("{peer:?} ends: {error}"))
        {
            let wait = rate_limiter.spend(weight(&frame), Instant::now());
            match frame {
                Frame::Text(text) => report(LinkEvent::Text(peer, text)),
                Frame::Ping(time) => self.outbox.post(Frame::Pong(time)),
                Frame::Pong(time) => {
                    let round_trip = Duration::from_micros(time_since(self.opened).wrapping_sub(time).into());
                    report(LinkEvent::RoundTrip(peer, round_trip.min(SILENCE)));
                }
            }
            std::thread::sleep(wait);
        }
        self.outbox.stream.shutdown(Shutdown::Both).ok();
    }
}
