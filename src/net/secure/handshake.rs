//! From a shared secret to an encrypted channel.
//!
//! SPAKE2 turns the secret into a strong key, and lets a listener learn nothing and an impostor try one guess. That key
//! is the pre-shared key of a Noise handshake, which proves that both sides have it.

use snow::{Builder, HandshakeState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use super::channel::Ciphers;
use super::stream::{Gone, Stream};
use crate::net::{Secret, SecretKind, VERSION};

/// The time for a handshake by the code. It is long, since a host makes callers wait after wrong codes.
pub const FIRST_PATIENCE: std::time::Duration = std::time::Duration::from_secs(15);

/// The bytes with which every version starts, in both directions. Its number follows.
const MAGIC: &[u8; 12] = b"life-for-two";
const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_SHA256";
const SHARE_BYTES: usize = 33;
const NOISE_BYTES: usize = 48;
const ACCEPTED: u8 = 1;
const REFUSED: u8 = 0;

/// Why a handshake gave no channel.
#[derive(Debug, PartialEq, Eq)]
pub enum HandshakeError {
    /// The other end went away, or is no game.
    Broken,
    OtherVersion(u8),
    WrongSecret,
}

impl From<Gone> for HandshakeError {
    fn from(_: Gone) -> Self {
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
        Secret::Seat(key) => Password::new(key.0.to_string()),
    };
    start(&password, &Identity::new(b"guest"), &Identity::new(b"host"))
}

fn hello() -> Vec<u8> {
    [&MAGIC[..], &[VERSION]].concat()
}

async fn read_version(stream: &mut Stream) -> Result<u8, HandshakeError> {
    if stream.take().await? != *MAGIC {
        return Err(HandshakeError::Broken);
    }
    Ok(stream.take::<1>().await?[0])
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

/// Does the caller's side of the handshake.
pub async fn call(stream: &mut Stream, secret: &Secret) -> Result<Ciphers, HandshakeError> {
    let (exchange, share) = start_exchange(Exchange::start_a, secret);
    stream
        .send([hello(), vec![secret.secret_kind() as u8], share].concat())
        .await?;
    let version = read_version(stream).await?;
    if version != VERSION {
        return Err(HandshakeError::OtherVersion(version));
    }
    let mut noise = start_noise(exchange, stream.take().await?, secret.secret_kind(), |noise| {
        noise.build_initiator()
    })?;
    stream.send(noise_message(&mut noise)?.into()).await?;
    if stream.take().await? != [ACCEPTED]
        || noise
            .read_message(&stream.take::<NOISE_BYTES>().await?, &mut [])
            .is_err()
    {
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

impl Knock {
    /// Does the host's side of the handshake, up to the caller's proof.
    pub async fn receive(
        stream: &mut Stream,
        secret_of: impl FnOnce(SecretKind) -> Secret,
    ) -> Result<Self, HandshakeError> {
        let version = read_version(stream).await?;
        if version != VERSION {
            stream.send(hello()).await?;
            return Err(HandshakeError::OtherVersion(version));
        }
        let [asked] = stream.take().await?;
        let secret_kind = [SecretKind::Code, SecretKind::Seat]
            .into_iter()
            .find(|&secret_kind| secret_kind as u8 == asked)
            .ok_or(HandshakeError::Broken)?;
        let callers_share = stream.take().await?;
        let (exchange, share) = start_exchange(Exchange::start_b, &secret_of(secret_kind));
        stream.send([hello(), share].concat()).await?;
        let noise = start_noise(exchange, callers_share, secret_kind, |noise| noise.build_responder())?;
        Ok(Self {
            secret_kind,
            noise,
            proof: stream.take().await?,
        })
    }

    /// Says whether the proof is right. It can be asked only once.
    pub fn judge(&mut self) -> bool {
        self.noise.read_message(&self.proof, &mut []).is_ok()
    }

    /// Tells the caller the judgement. Noise itself refuses to go on unless the proof was right.
    pub async fn answer(mut self, is_right: bool, stream: &Stream) -> Result<Ciphers, HandshakeError> {
        if !is_right {
            stream.send(vec![REFUSED]).await?;
            return Err(HandshakeError::WrongSecret);
        }
        let reply = noise_message(&mut self.noise)?;
        stream.send([&[ACCEPTED][..], &reply].concat()).await?;
        Ok(Ciphers::new(self.noise.into_stateless_transport_mode()?))
    }
}
