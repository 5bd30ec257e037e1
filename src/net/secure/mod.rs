//! Encrypted connections over any carrier. Each has a task of its own, so that a match never waits for a peer.

mod authenticator;
mod channel;
mod connection;
mod guesses;
mod handshake;
mod stream;
#[cfg(test)]
mod tests;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use channel::{Ciphers, Frame};
use handshake::{FIRST_PATIENCE, HandshakeError};
use stream::Stream;
pub use transport::Transport;

use super::{
    Address, Carrier, ConnectError, Greeting, Invite, Message, NearbyGames, Reach, Secret, SecretKind, SocketError,
    Terms, Visit,
};
use crate::platform::Platform;

/// Gives the time for the carrier to get through, and the time for the handshake.
fn patience(address: &Address, secret: &Secret) -> (Duration, Duration) {
    let seconds = Duration::from_secs_f32;
    match (secret.secret_kind(), address.reach()) {
        (SecretKind::Code, Reach::ThisNetwork) => (seconds(5.0), FIRST_PATIENCE),
        (SecretKind::Code, Reach::Internet) => (seconds(10.0), FIRST_PATIENCE),
        // A call that hangs on a dead link must soon make way for the next.
        (SecretKind::Seat, Reach::ThisNetwork) => (seconds(1.5), seconds(1.5)),
        (SecretKind::Seat, Reach::Internet) => (seconds(4.0), seconds(3.0)),
    }
}

/// The way onto the network, which encrypts all that a carrier carries. Making one opens nothing.
#[derive(Clone)]
pub struct Sockets {
    carrier: Arc<dyn Carrier>,
    platform: Platform,
}

impl Sockets {
    pub fn new(carrier: impl Carrier + 'static, platform: Platform) -> Self {
        Self {
            carrier: Arc::new(carrier),
            platform,
        }
    }

    /// Fails, and says what to do instead, if this program has no such way. It contacts nobody.
    pub fn check_reach(&self, reach: Reach) -> Result<(), ConnectError> {
        self.carrier.check_reach(reach)
    }

    /// Asks a host what it is playing, and hangs up. It takes no seat.
    pub async fn ask_for_terms(&self, invite: &Invite, visit: Visit) -> Result<Terms, ConnectError> {
        match self.ask(invite, Greeting::Look(visit)).await? {
            Message::Greeting(Greeting::Terms(terms)) => Ok(*terms),
            other => Err(ConnectError::for_answer(&other)),
        }
    }

    /// Looks for games on the local network, and requests a frame whenever the list changes.
    pub fn browse(&self) -> Result<Box<dyn NearbyGames>, SocketError> {
        self.carrier.browse(&self.platform)
    }

    async fn connect(&self, address: &Address, secret: &Secret) -> Result<(Stream, Ciphers), ConnectError> {
        let (dialling_time, handshake_time) = patience(address, secret);
        let mut stream = Stream::new(self.carrier.dial(address, dialling_time).await?);
        match self
            .platform
            .within(handshake_time, handshake::call(&mut stream, secret))
            .await
        {
            Some(Ok(ciphers)) => Ok((stream, ciphers)),
            Some(Err(HandshakeError::Broken)) | None => Err(ConnectError::NobodyThere(address.clone())),
            Some(Err(HandshakeError::WrongSecret)) => Err(ConnectError::WrongCode),
            Some(Err(HandshakeError::OtherVersion(version))) => Err(ConnectError::OtherVersion(version)),
        }
    }

    /// Says one thing to a host, and hangs up on its answer.
    async fn ask(&self, invite: &Invite, greeting: Greeting) -> Result<Message, ConnectError> {
        let (mut stream, mut ciphers) = self
            .connect(&invite.address, &Secret::Code(invite.code.clone()))
            .await?;
        let exchange = async {
            let mut bytes = Vec::new();
            ciphers
                .outgoing
                .write(&Frame::Message(Message::Greeting(greeting).to_bytes()), &mut bytes)
                .ok()?;
            stream.send(bytes).await.ok()?;
            loop {
                match ciphers.incoming.read(&mut stream.unread).ok()? {
                    Some(Frame::Message(answer)) => return Some(answer),
                    Some(Frame::Ping(_) | Frame::Pong(_)) => {}
                    None => stream.receive().await.ok()?,
                }
            }
        };
        let answer = self.platform.within(FIRST_PATIENCE, exchange).await.flatten();
        let answer = answer.ok_or_else(|| ConnectError::NobodyThere(invite.address.clone()))?;
        Ok(Message::from_bytes(&answer)?)
    }
}
