//! The page's way to other homes. It is a module of its own, which web/site/internet.js loads at its first use.

#![cfg(target_family = "wasm")]

#[path = "../../src/shell/desktop/network/node.rs"]
mod node;
#[path = "../../src/net/wire.rs"]
mod wire;

use std::sync::Arc;
use std::time::Duration;

use node::NodeError;
use wasm_bindgen::prelude::*;
use wire::{RelayEvent, Route, Wire, WireEvent};

/// src/shell/web/internet.rs knows these words.
fn as_error(failure: NodeError) -> JsValue {
    match failure {
        NodeError::NoRelay => "no relay".into(),
        NodeError::NoAnswer => "no answer".into(),
    }
}

fn as_key(bytes: &[u8]) -> Result<[u8; 32], JsValue> {
    bytes.try_into().map_err(|_| "a key has 32 bytes".into())
}

/// A stream of bytes to another program.
#[wasm_bindgen]
pub struct Link(Wire);

#[wasm_bindgen]
impl Link {
    /// Gives the next bytes, or whether the way is now direct, or `undefined` at the end.
    pub async fn receive(&self) -> JsValue {
        match self.0.incoming.recv().await {
            Ok(WireEvent::Bytes(bytes)) => bytes.into_boxed_slice().into(),
            Ok(WireEvent::Route(route)) => (route == Route::Direct).into(),
            Err(_) => JsValue::UNDEFINED,
        }
    }

    pub async fn send(&self, bytes: Vec<u8>) {
        self.0.outgoing.send(bytes).await.ok();
    }

    /// Says that no more will be sent.
    pub fn finish(&self) {
        self.0.outgoing.close();
    }

    #[wasm_bindgen(js_name = stopReceiving)]
    pub fn stop_receiving(&self) {
        self.0.incoming.close();
    }
}

/// A place at which callers find this page.
#[wasm_bindgen]
pub struct Host(node::Host);

#[wasm_bindgen]
impl Host {
    pub fn id(&self) -> Vec<u8> {
        self.0.id.into()
    }

    pub fn relay(&self) -> String {
        self.0.relay.clone()
    }

    /// Gives the next caller, or whether the relay can now be reached, or `undefined` once the place is closed.
    pub async fn accept(&self) -> JsValue {
        match self.0.events.recv().await {
            Ok(RelayEvent::Caller(wire)) => Link(wire).into(),
            Ok(RelayEvent::Reachable(is_reachable)) => is_reachable.into(),
            Err(_) => JsValue::UNDEFINED,
        }
    }

    pub fn close(&self) {
        self.0.events.close();
        self.0.guard.close();
    }
}

#[wasm_bindgen]
pub async fn dial(host: Vec<u8>, relay: String, milliseconds: u32) -> Result<Link, JsValue> {
    let (patience, as_it_is): (_, node::Adapt) =
        (Duration::from_millis(milliseconds.into()), Arc::new(|builder| builder));
    node::dial(as_key(&host)?, &relay, patience, &as_it_is)
        .await
        .map(Link)
        .map_err(as_error)
}

#[wasm_bindgen]
pub async fn listen(key: Vec<u8>, relay: Option<String>) -> Result<Host, JsValue> {
    node::listen(as_key(&key)?, relay.as_deref(), Arc::new(|builder| builder))
        .await
        .map(Host)
        .map_err(as_error)
}
