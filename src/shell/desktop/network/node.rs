//! Wires over the internet, by iroh: direct where two routers allow it, and otherwise through a relay.
//!
//! It contacts nothing but the relays that it is given, and the other player. web/internet builds this file too, so it
//! uses nothing else of the crate but the wires.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use async_channel::{Receiver, Sender};
use futures_lite::future::or;
use iroh::endpoint::{Builder, Connection, Incoming, QuicTransportConfig, RecvStream, SendStream, presets};
use iroh::{Endpoint, EndpointAddr, NetReportConfig, PublicKey, RelayMode, RelayUrl, SecretKey, Watcher};
use n0_future::task::{AbortOnDropHandle, JoinSet, spawn};
use n0_future::time::{Instant, sleep, timeout};

use super::wire::{CarrierEnd, RelayEvent, Route, Wire, WireEvent};

/// The protocol's name in QUIC. It has no version, since the stream's first bytes tell an older program what is wrong.
const PROTOCOL: &[u8] = b"life-for-two";
/// The most bytes that are read at once.
const LONGEST_PIECE: usize = 64 << 10;
const GLANCE_INTERVAL: Duration = Duration::from_millis(250);
const RELAY_GLANCE_INTERVAL: Duration = Duration::from_secs(1);
const FIRST_RELAY_PATIENCE: Duration = Duration::from_secs(10);
const RETURN_RELAY_PATIENCE: Duration = Duration::from_secs(5);
const OPENING_TIME: Duration = Duration::from_secs(5);
const PARTING_TIME: Duration = Duration::from_secs(1);
/// The silence of all callers after which the host's own address may have changed. They ping twice a second.
const SUSPICIOUS_SILENCE: Duration = Duration::from_secs(2);
const MOST_CONNECTIONS: usize = 128;

/// What a platform adds to each endpoint.
pub type Adapt = Arc<dyn Fn(Builder) -> Builder + Send + Sync>;

/// Why no wire or listener came about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NodeError {
    NoRelay,
    NoAnswer,
}

/// A host that callers can find. It stays so until `guard` is dropped.
pub struct Host {
    pub id: [u8; 32],
    pub relay: String,
    pub events: Receiver<RelayEvent>,
    pub guard: Sender<()>,
}

/// When bytes last arrived on a wire that the other end has not finished.
#[derive(Clone, Default)]
struct LastHeard(Arc<Mutex<Option<Instant>>>);

impl LastHeard {
    fn set(&self, time: Option<Instant>) {
        *self.0.lock().expect("nothing panics under it") = time;
    }

    async fn silence(&self) {
        let is_long_ago = |time: Instant| time.elapsed() >= SUSPICIOUS_SILENCE;
        while !self.0.lock().expect("nothing panics under it").is_some_and(is_long_ago) {
            sleep(GLANCE_INTERVAL).await;
        }
    }
}

/// Prepares an endpoint that looks no address up, and publishes none.
fn builder(relays: RelayMode, adapt: &Adapt) -> Builder {
    let one_stream = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(1u8.into())
        .max_concurrent_uni_streams(0u8.into());
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let builder = Endpoint::builder(presets::Minimal).relay_mode(relays);
    adapt(builder.transport_config(one_stream.build()).net_report_config(probes))
}

/// Reads a relay's address. The public ones have names that end in a dot, which Safari cannot connect to.
fn relay_at(url: &str) -> Result<RelayUrl, NodeError> {
    let url = url.trim_end_matches('/').trim_end_matches('.');
    url.parse().map_err(|_| NodeError::NoRelay)
}

fn public_relays() -> Result<Vec<RelayUrl>, NodeError> {
    let urls: Vec<RelayUrl> = RelayMode::Default.relay_map().urls();
    urls.iter().map(|url| relay_at(url.as_str())).collect()
}

fn connected_relay(endpoint: &Endpoint) -> Option<RelayUrl> {
    let relays = endpoint.home_relay_status().get();
    relays
        .iter()
        .find(|relay| relay.is_connected())
        .map(|relay| relay.url().clone())
}

async fn shut(endpoint: Endpoint) {
    timeout(GLANCE_INTERVAL, endpoint.close()).await.ok();
}

/// Calls a host, from a new endpoint that knows nothing of addresses that may have changed since the last call.
pub async fn dial(host: [u8; 32], relay: &str, patience: Duration, adapt: &Adapt) -> Result<Wire, NodeError> {
    let relay = relay_at(relay)?;
    let host = PublicKey::from_bytes(&host).map_err(|_| NodeError::NoAnswer)?;
    let endpoint = builder(RelayMode::custom([relay.clone()]), adapt)
        .bind()
        .await
        .map_err(|_| NodeError::NoRelay)?;
    let call = async {
        let connection = endpoint
            .connect(EndpointAddr::new(host).with_relay_url(relay), PROTOCOL)
            .await
            .ok()?;
        Some((connection.open_bi().await.ok()?, connection))
    };
    let Ok(Some((streams, connection))) = timeout(patience, call).await else {
        let failure = connected_relay(&endpoint).map_or(NodeError::NoRelay, |_| NodeError::NoAnswer);
        spawn(shut(endpoint));
        return Err(failure);
    };
    let (wire, end) = Wire::with_carrier_end();
    spawn(async move {
        carry(&connection, streams, end, &LastHeard::default()).await;
        shut(endpoint).await;
    });
    Ok(wire)
}

/// Lets callers find this key at a relay. With none given, it takes the nearest of the public ones.
pub async fn listen(key: [u8; 32], relay: Option<&str>, adapt: Adapt) -> Result<Host, NodeError> {
    let key = SecretKey::from_bytes(&key);
    let offered = match relay {
        Some(url) => vec![relay_at(url)?],
        None => public_relays()?,
    };
    let relays = RelayMode::custom(offered.clone());
    let (endpoint, relay) = go_online(&key, relays, FIRST_RELAY_PATIENCE, &adapt)
        .await
        .ok_or(NodeError::NoRelay)?;
    // The invite names one relay, so the host must not move to another.
    for other in offered.iter().filter(|&other| *other != relay) {
        endpoint.remove_relay(other).await;
    }
    let (sender, events) = async_channel::bounded(1);
    let (guard, kept) = async_channel::bounded(1);
    let host = Host {
        id: *key.public().as_bytes(),
        relay: relay.to_string(),
        events,
        guard,
    };
    spawn(async move {
        let (mut endpoint, mut is_reachable) = (Some(endpoint), true);
        while !kept.is_closed() {
            if let Some(endpoint) = endpoint.take() {
                let dropped = async { kept.recv().await.unwrap_or(()) };
                let watch = async {
                    loop {
                        report_relay(connected_relay(&endpoint).is_some(), &mut is_reachable, &sender).await;
                        sleep(RELAY_GLANCE_INTERVAL).await;
                    }
                };
                or(answer_until_silence(&endpoint, &sender), or(dropped, watch)).await;
                shut(endpoint).await;
            } else {
                // iroh would take up to twenty seconds to find that its way to the relay is dead.
                let online = go_online(&key, RelayMode::custom([relay.clone()]), RETURN_RELAY_PATIENCE, &adapt).await;
                endpoint = online.map(|(endpoint, _)| endpoint);
                report_relay(endpoint.is_some(), &mut is_reachable, &sender).await;
            }
        }
    });
    Ok(host)
}

async fn report_relay(is_reachable: bool, last_report: &mut bool, events: &Sender<RelayEvent>) {
    if is_reachable != *last_report && events.send(RelayEvent::Reachable(is_reachable)).await.is_ok() {
        *last_report = is_reachable;
    }
}

async fn go_online(
    key: &SecretKey,
    relays: RelayMode,
    patience: Duration,
    adapt: &Adapt,
) -> Option<(Endpoint, RelayUrl)> {
    let builder = builder(relays, adapt)
        .secret_key(key.clone())
        .alpns(vec![PROTOCOL.into()]);
    let Ok(endpoint) = builder
        .bind()
        .await
        .inspect_err(|error| log::info!("cannot open a socket: {error}"))
    else {
        sleep(PARTING_TIME).await;
        return None;
    };
    timeout(patience, endpoint.online()).await.ok();
    let Some(relay) = connected_relay(&endpoint) else {
        shut(endpoint).await;
        return None;
    };
    Some((endpoint, relay))
}

async fn answer_until_silence(endpoint: &Endpoint, callers: &Sender<RelayEvent>) {
    let last_heard = LastHeard::default();
    let mut calls = JoinSet::new();
    let answer_all = async {
        while let Some(incoming) = endpoint.accept().await {
            while futures_lite::future::poll_once(calls.join_next())
                .await
                .flatten()
                .is_some()
            {}
            if calls.len() < MOST_CONNECTIONS {
                calls.spawn(answer(incoming, callers.clone(), last_heard.clone()));
            }
        }
    };
    or(answer_all, last_heard.silence()).await;
}

async fn answer(incoming: Incoming, callers: Sender<RelayEvent>, last_heard: LastHeard) {
    let opening = async {
        let connection = incoming.await.ok()?;
        Some((connection.accept_bi().await.ok()?, connection))
    };
    let (wire, end) = Wire::with_carrier_end();
    if let Ok(Some((streams, connection))) = timeout(OPENING_TIME, opening).await
        && callers.send(RelayEvent::Caller(wire)).await.is_ok()
    {
        carry(&connection, streams, end, &last_heard).await;
    }
}

async fn carry(connection: &Connection, streams: (SendStream, RecvStream), end: CarrierEnd, last_heard: &LastHeard) {
    let (output, input) = streams;
    let writing = AbortOnDropHandle::new(spawn(write_all(output, end.leaving)));
    or(
        read_all(input, &end.arrived, last_heard),
        follow_route(connection, &end.arrived),
    )
    .await;
    end.arrived.close();
    timeout(PARTING_TIME, writing).await.ok();
    connection.close(0u8.into(), b"");
}

async fn write_all(mut output: SendStream, leaving: Receiver<Vec<u8>>) {
    while let Ok(bytes) = leaving.recv().await
        && output.write_all(&bytes).await.is_ok()
    {}
    if output.finish().is_ok() {
        // This waits until the other end has all of it.
        output.stopped().await.ok();
    }
}

async fn read_all(mut input: RecvStream, arrived: &Sender<WireEvent>, last_heard: &LastHeard) {
    let mut buffer = vec![0; LONGEST_PIECE];
    while let Ok(Some(length)) = input.read(&mut buffer).await {
        last_heard.set(Some(Instant::now()));
        arrived.send(WireEvent::Bytes(buffer[..length].into())).await.ok();
    }
    last_heard.set(None);
}

/// Tells of each change of route, until the wire is given up.
async fn follow_route(connection: &Connection, arrived: &Sender<WireEvent>) {
    let mut told = None;
    while !arrived.is_closed() {
        let is_direct = connection.paths().iter().any(|path| path.is_selected() && path.is_ip());
        let route = if is_direct { Route::Direct } else { Route::Relayed };
        if told.replace(route) != Some(route) {
            arrived.send(WireEvent::Route(route)).await.ok();
        }
        sleep(GLANCE_INTERVAL).await;
    }
}

#[test]
fn no_public_relay_is_called_by_a_name_that_ends_in_a_dot() {
    let relays = public_relays().unwrap();
    assert!(!relays.is_empty() && relays.iter().all(|relay| !relay.host_str().unwrap().ends_with('.')));
}
