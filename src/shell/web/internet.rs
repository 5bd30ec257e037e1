//! The page's carrier. iroh is in a module of its own, web/internet, and its streams are copied across.

use std::time::Duration;

use async_channel::{Receiver, Sender};
use futures_lite::future::or;
use wasm_bindgen::prelude::*;

use super::files::SaveWatch;
use super::scheduler::spawn_here;
use crate::life::Size;
use crate::net::wire::{CarrierEnd, RelayEvent, WireEvent};
use crate::net::{
    Address, Carrier, ConnectError, HostId, Listener, NearbyGames, Place, Reach, Relay, Route, SocketError, Wire,
};
use crate::platform::{LocalFuture, Platform};

const NO_RELAY: &str = "no relay";
const NO_ANSWER: &str = "no answer";

#[wasm_bindgen(raw_module = "./internet.js")]
extern "C" {
    #[derive(Clone)]
    type Link;
    #[wasm_bindgen(method)]
    async fn receive(this: &Link) -> JsValue;
    #[wasm_bindgen(method)]
    async fn send(this: &Link, bytes: Box<[u8]>);
    #[wasm_bindgen(method)]
    fn finish(this: &Link);
    #[wasm_bindgen(method, js_name = stopReceiving)]
    fn stop_receiving(this: &Link);

    type Host;
    #[wasm_bindgen(method)]
    fn id(this: &Host) -> Vec<u8>;
    #[wasm_bindgen(method)]
    fn relay(this: &Host) -> String;
    #[wasm_bindgen(method)]
    async fn accept(this: &Host) -> JsValue;
    #[wasm_bindgen(method)]
    fn close(this: &Host);

    #[wasm_bindgen(catch)]
    async fn dial(host: Box<[u8]>, relay: &str, milliseconds: u32) -> Result<JsValue, JsValue>;
    #[wasm_bindgen(catch)]
    async fn listen(key: Box<[u8]>, relay: Option<String>) -> Result<JsValue, JsValue>;
}

/// The carrier that takes the page's streams over the internet.
pub struct PageCarrier(pub SaveWatch);

fn only_the_internet() -> ConnectError {
    let advice = "a page can join only a game on the internet: the host has to choose that, or use the desktop program";
    ConnectError::OutOfReach(advice.into())
}

fn not_loaded(error: &JsValue) -> ConnectError {
    let cause = error.as_string().unwrap_or_else(|| format!("{error:?}"));
    ConnectError::OutOfReach(format!(
        "the page's network part did not load, so reload the page ({cause})"
    ))
}

impl Carrier for PageCarrier {
    fn check_reach(&self, reach: Reach) -> Result<(), ConnectError> {
        (reach == Reach::Internet).then_some(()).ok_or_else(only_the_internet)
    }

    fn listen(&self, place: Place, _: Size) -> LocalFuture<'_, Result<Listener, SocketError>> {
        Box::pin(async move {
            let Place::Internet(key, relay) = place else {
                return Err(only_the_internet().into());
            };
            let host: Host = match listen(key.0.into(), relay.as_ref().map(Relay::to_string)).await {
                Ok(host) => host.unchecked_into(),
                Err(error) if error == NO_RELAY => return Err(SocketError::no_relay(relay)),
                Err(error) => return Err(not_loaded(&error).into()),
            };
            let id = HostId(host.id().try_into().expect("an id has 32 bytes"));
            let (sender, events) = async_channel::bounded(1);
            let (guard, kept) = async_channel::bounded(1);
            let listener = Listener::on_the_internet(key, id, &host.relay(), events, Box::new(guard));
            spawn_here(take_calls(host, sender, kept, self.0.clone()));
            listener
        })
    }

    fn dial<'a>(&'a self, address: &'a Address, patience: Duration) -> LocalFuture<'a, Result<Wire, ConnectError>> {
        Box::pin(async move {
            let Address::Internet(host, relay) = address else {
                return Err(only_the_internet());
            };
            match dial(host.0.into(), &relay.to_string(), patience.as_millis() as u32).await {
                Ok(link) => Ok(carry(link.unchecked_into(), self.0.clone())),
                Err(error) if error == NO_RELAY => Err(ConnectError::NoRelay(relay.clone())),
                Err(error) if error == NO_ANSWER => Err(ConnectError::NobodyThere(address.clone())),
                Err(error) => Err(not_loaded(&error)),
            }
        })
    }

    fn browse(&self, _: &Platform) -> Result<Box<dyn NearbyGames>, SocketError> {
        Err(only_the_internet().into())
    }
}

async fn take_calls(host: Host, events: Sender<RelayEvent>, kept: Receiver<()>, saves: SaveWatch) {
    let answer_all = async {
        while let news = host.accept().await
            && !news.is_undefined()
        {
            let event = match news.as_bool() {
                Some(is_reachable) => RelayEvent::Reachable(is_reachable),
                None => RelayEvent::Caller(carry(news.unchecked_into(), saves.clone())),
            };
            events.send(event).await.ok();
        }
    };
    or(answer_all, async { kept.recv().await.unwrap_or(()) }).await;
    host.close();
}

fn carry(link: Link, saves: SaveWatch) -> Wire {
    let (wire, CarrierEnd { arrived, leaving }) = Wire::with_carrier_end();
    let output = link.clone();
    spawn_here(async move {
        while let Ok(mut bytes) = leaving.recv().await {
            bytes.extend(std::iter::from_fn(|| leaving.try_recv().ok()).flatten());
            // A page that is loaded again must know of all that it has promised.
            saves.saved().await;
            output.send(bytes.into()).await;
        }
        output.finish();
    });
    spawn_here(async move {
        let pass_on = async {
            while let Some(piece) = as_event(link.receive().await)
                && arrived.send(piece).await.is_ok()
            {}
        };
        or(pass_on, arrived.closed()).await;
        arrived.close();
        link.stop_receiving();
    });
    wire
}

fn as_event(value: JsValue) -> Option<WireEvent> {
    Some(match value.as_bool() {
        Some(true) => WireEvent::Route(Route::Direct),
        Some(false) => WireEvent::Route(Route::Relayed),
        None => WireEvent::Bytes(value.dyn_into::<js_sys::Uint8Array>().ok()?.to_vec()),
    })
}
