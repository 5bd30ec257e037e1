//! Encrypted connections over any carrier. Each has a task of its own, so that a match never waits for a peer.

mod authenticator;
mod channel;
mod connection;
mod guesses;
mod handshake;
mod stream;
#[cfg(all(test, feature = "desktop"))]
mod tests;
mod transport;

use std::sync::Arc;
use std::time::Duration;

use channel::{Ciphers, Frame};
use handshake::{FIRST_PATIENCE, HandshakeError};
use stream::Stream;
use transport::SecureTransport;

use super::{
    Address, Carrier, ConnectError, Greeting, Invite, Message, NearbyGames, Reach, Secret, SecretKind, SocketError,
    Sockets, Terms, Transport, Visit,
};
use crate::platform::{LocalFuture, Platform};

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

/// The way onto the network that encrypts all that a carrier carries.
#[derive(Clone)]
pub struct SecureSockets {
    carrier: Arc<dyn Carrier>,
    platform: Platform,
}

impl SecureSockets {
    pub fn new(carrier: impl Carrier + 'static, platform: Platform) -> Self {
        Self {
            carrier: Arc::new(carrier),
            platform,
        }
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

impl Sockets for SecureSockets {
    fn check_reach(&self, reach: Reach) -> Result<(), ConnectError> {
        self.carrier.check_reach(reach)
    }

    fn transport(&self) -> Box<dyn Transport> {
        Box::new(SecureTransport::new(self.clone()))
    }

    fn ask_for_terms<'a>(&'a self, invite: &'a Invite, visit: Visit) -> LocalFuture<'a, Result<Terms, ConnectError>> {
        Box::pin(async move { self.ask(invite, Greeting::Look(visit)).await?.into_terms() })
    }

    fn browse(&self, platform: &Platform) -> Result<Box<dyn NearbyGames>, SocketError> {
        self.carrier.browse(platform)
    }
}
