//! A wire, read and written in pieces of any length.

use crate::net::wire::{Route, Wire, WireEvent};

/// The other end has gone away.
#[derive(Debug)]
pub struct Gone;

/// A wire, with the bytes that have arrived on it and are still unread.
pub struct Stream {
    pub wire: Wire,
    /// What has arrived, and has not been taken.
    pub unread: Vec<u8>,
    /// The way that the bytes last took. Only a wire on the internet says.
    pub route: Option<Route>,
}

impl Stream {
    pub fn new(wire: Wire) -> Self {
        Self {
            wire,
            unread: Vec::new(),
            route: None,
        }
    }

    /// Waits for one more piece. Giving up the wait loses nothing.
    pub async fn receive(&mut self) -> Result<(), Gone> {
        match self.wire.incoming.recv().await.map_err(|_| Gone)? {
            WireEvent::Bytes(bytes) => self.unread.extend(bytes),
            WireEvent::Route(route) => self.route = Some(route),
        }
        Ok(())
    }

    pub async fn take<const N: usize>(&mut self) -> Result<[u8; N], Gone> {
        loop {
            if let Some(&bytes) = self.unread.first_chunk() {
                self.unread.drain(..N);
                return Ok(bytes);
            }
            self.receive().await?;
        }
    }

    pub async fn send(&self, bytes: Vec<u8>) -> Result<(), Gone> {
        self.wire.outgoing.send(bytes).await.map_err(|_| Gone)
    }

    /// Says that no more will come, and waits for the other end to say so too.
    /// Closing over unread bytes could destroy the last ones on their way out.
    pub async fn finish(self) {
        self.wire.outgoing.close();
        while self.wire.incoming.recv().await.is_ok() {}
    }
}
