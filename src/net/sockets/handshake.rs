//! From a shared secret to an encrypted channel.
//!
//! SPAKE2 turns the secret into a strong key, and lets a listener learn nothing and an impostor try one guess. That key
//! is the pre-shared key of a Noise handshake, which proves that both sides have it.

use std::io::{self, Read, Write};

use snow::{Builder, HandshakeState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::channel::Ciphers;
use crate::net::{Secret, SecretKind, VERSION};

/// A host makes a caller wait after wrong codes.
pub const FIRST_PATIENCE: std::time::Duration = std::time::Duration::from_secs(15);

/// Every version starts with these bytes and its number, in both directions.
const MAGIC: &[u8; 12] = b"life-for-two";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const SHARE_BYTES: usize = 33;
const NOISE_BYTES: usize = 48;
const ACCEPTED: u8 = 1;
const REFUSED: u8 = 0;

#[derive(Debug, PartialEq, Eq)]
pub enum HandshakeError {
    /// The other end went away, or is no game.
    Broken,
    OtherVersion(u8),
    WrongSecret,
}

impl From<io::Error> for HandshakeError {
    fn from(_: io::Error) -> Self {
        Self::Broken
    }
}

impl From<snow::Error> for HandshakeError {
    fn from(_: snow::Error) -> Self {
        Self::Broken
    }
}

type Exchange = Spake2<Ed25519Group>;
type StartExchange = fn(&Password, &Identity, &Identity) -> (Exchange, Vec<u8>);

fn start_exchange(start: StartExchange, secret: &Secret) -> (Exchange, Vec<u8>) {
    let password = match secret {
        Secret::Code(code) => Password::new(code.as_str()),
        Secret::Seat(key) => Password::new(key.to_string()),
    };
    start(&password, &Identity::new(b"guest"), &Identity::new(b"host"))
}

fn hello() -> Vec<u8> {
    [&MAGIC[..], &[VERSION]].concat()
}

fn take<const N: usize>(stream: &mut impl Read) -> io::Result<[u8; N]> {
    let mut bytes = [0; N];
    stream.read_exact(&mut bytes).map(|()| bytes)
}

fn read_version(stream: &mut impl Read) -> Result<u8, HandshakeError> {
    if take(stream)? != *MAGIC {
        return Err(HandshakeError::Broken);
    }
    Ok(take::<1>(stream)?[0])
}

fn start_noise(
    exchange: Exchange,
    share: [u8; SHARE_BYTES],
    secret_kind: SecretKind,
    build: impl FnOnce(Builder<'_>) -> Result<HandshakeState, snow::Error>,
) -> Result<HandshakeState, HandshakeError> {
    let key: [u8; 32] = exchange
        .finish(&share)
        .ok()
        .and_then(|key| key.try_into().ok())
        .ok_or(HandshakeError::Broken)?;
    let prologue = [hello(), vec![secret_kind as u8]].concat();
    Ok(build(Builder::new(NOISE.parse()?).prologue(&prologue)?.psk(0, &key)?)?)
}

fn noise_message(noise: &mut HandshakeState) -> Result<[u8; NOISE_BYTES], HandshakeError> {
    let mut message = [0; NOISE_BYTES];
    noise.write_message(&[], &mut message)?;
    Ok(message)
}

/// The guest's side.
pub fn call(stream: &mut (impl Read + Write), secret: &Secret) -> Result<Ciphers, HandshakeError> {
    let (exchange, share) = start_exchange(Exchange::start_a, secret);
    stream.write_all(&[hello(), vec![secret.secret_kind() as u8], share].concat())?;
    let version = read_version(stream)?;
    if version != VERSION {
        return Err(HandshakeError::OtherVersion(version));
    }
    let mut noise = start_noise(exchange, take(stream)?, secret.secret_kind(), |noise| {
        noise.build_initiator()
    })?;
    stream.write_all(&noise_message(&mut noise)?)?;
    if take(stream)? != [ACCEPTED] || noise.read_message(&take::<NOISE_BYTES>(stream)?, &mut []).is_err() {
        return Err(HandshakeError::WrongSecret);
    }
    Ok(Ciphers::new(noise.into_stateless_transport_mode()?))
}

/// A caller's proof of the secret, which the host has not looked at yet. Until it does, the caller knows nothing.
pub struct Knock {
    pub secret_kind: SecretKind,
    noise: HandshakeState,
    proof: [u8; NOISE_BYTES],
}

/// A knock that has been looked at.
pub struct Verdict(Option<HandshakeState>);

impl Knock {
    /// The host's side.
    pub fn handle_event(
        stream: &mut (impl Read + Write),
        secret_of: impl FnOnce(SecretKind) -> Secret,
    ) -> Result<Self, HandshakeError> {
        let version = read_version(stream)?;
        if version != VERSION {
            stream.write_all(&hello())?;
            // Closing over unread bytes could destroy the answer on its way.
            io::copy(&mut stream.take(4096), &mut io::sink()).ok();
            return Err(HandshakeError::OtherVersion(version));
        }
        let [asked] = take(stream)?;
        let secret_kind = [SecretKind::Code, SecretKind::Seat]
            .into_iter()
            .find(|&secret_kind| secret_kind as u8 == asked)
            .ok_or(HandshakeError::Broken)?;
        let callers_share = take(stream)?;
        let (exchange, share) = start_exchange(Exchange::start_b, &secret_of(secret_kind));
        stream.write_all(&[hello(), share].concat())?;
        let noise = start_noise(exchange, callers_share, secret_kind, |noise| noise.build_responder())?;
        Ok(Self {
            secret_kind,
            noise,
            proof: take(stream)?,
        })
    }

    pub fn judge(mut self) -> Verdict {
        Verdict(
            self.noise
                .read_message(&self.proof, &mut [])
                .is_ok()
                .then_some(self.noise),
        )
    }
}

impl Verdict {
    pub fn is_right(&self) -> bool {
        self.0.is_some()
    }

    pub fn tell(self, stream: &mut impl Write) -> Result<Ciphers, HandshakeError> {
        let Some(mut noise) = self.0 else {
            stream.write_all(&[REFUSED])?;
            return Err(HandshakeError::WrongSecret);
        };
        stream.write_all(&[&[ACCEPTED][..], &noise_message(&mut noise)?].concat())?;
        Ok(Ciphers::new(noise.into_stateless_transport_mode()?))
    }
}
