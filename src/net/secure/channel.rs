//! Encrypted frames on a byte stream. Each is its length in two bytes, and a Noise message that starts with its kind.

use std::io;
use std::sync::Arc;

use snow::StatelessTransportState;

use crate::net::LONGEST_MESSAGE;

const TAG: usize = 16;
/// The most bytes of a message in one frame. A longer one goes in parts.
const LONGEST_PART: usize = u16::MAX as usize - TAG - 1;

const LAST_PART: u8 = 0;
const PART: u8 = 1;
const PING: u8 = 2;
const PONG: u8 = 3;

/// One thing that travels on an encrypted connection.
#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    /// The bytes of a message.
    Message(Vec<u8>),
    /// The sender's time, which a pong hands back.
    Ping(u32),
    Pong(u32),
}

fn invalid(cause: impl ToString) -> io::Error {
    io::Error::new(io::ErrorKind::InvalidData, cause.to_string())
}

/// One direction of a channel.
pub struct Cipher {
    keys: Arc<StatelessTransportState>,
    /// The number of frames so far. It is the nonce, so a frame that is dropped, repeated or moved does not open.
    frames: u64,
    /// The parts of a message that have been read so far.
    parts: Vec<u8>,
}

/// The sending and the receiving direction.
pub struct Ciphers {
    pub outgoing: Cipher,
    pub incoming: Cipher,
}

impl Ciphers {
    pub fn new(keys: StatelessTransportState) -> Self {
        let keys = Arc::new(keys);
        let cipher = || Cipher {
            keys: keys.clone(),
            frames: 0,
            parts: Vec::new(),
        };
        Self {
            outgoing: cipher(),
            incoming: cipher(),
        }
    }
}

impl Cipher {
    pub fn write(&mut self, frame: &Frame, out: &mut Vec<u8>) -> io::Result<()> {
        let mut rest = match frame {
            Frame::Ping(time) => return self.seal(PING, &time.to_le_bytes(), out),
            Frame::Pong(time) => return self.seal(PONG, &time.to_le_bytes(), out),
            Frame::Message(bytes) => &bytes[..],
        };
        while rest.len() > LONGEST_PART {
            self.seal(PART, &rest[..LONGEST_PART], out)?;
            rest = &rest[LONGEST_PART..];
        }
        self.seal(LAST_PART, rest, out)
    }

    fn seal(&mut self, kind: u8, content: &[u8], out: &mut Vec<u8>) -> io::Result<()> {
        let plain = [&[kind], content].concat();
        let mut sealed = vec![0; 2 + plain.len() + TAG];
        let length = self
            .keys
            .write_message(self.frames, &plain, &mut sealed[2..])
            .map_err(invalid)?;
        self.frames += 1;
        sealed[..2].copy_from_slice(&(length as u16).to_be_bytes());
        out.extend(sealed);
        Ok(())
    }

    /// Takes the next frame out of what has arrived. Gives `None` until that is whole.
    pub fn read(&mut self, input: &mut Vec<u8>) -> io::Result<Option<Frame>> {
        while let Some(plain) = self.open(input)? {
            let time = |bytes: &[u8]| bytes.try_into().map(u32::from_le_bytes).map_err(invalid);
            match plain.split_first() {
                Some((&PING, content)) if self.parts.is_empty() => return Ok(Some(Frame::Ping(time(content)?))),
                Some((&PONG, content)) if self.parts.is_empty() => return Ok(Some(Frame::Pong(time(content)?))),
                Some((_, content)) if self.parts.len() + content.len() > LONGEST_MESSAGE => {
                    return Err(invalid("a message is too long"));
                }
                Some((&PART, content)) if content.len() == LONGEST_PART => self.parts.extend(content),
                Some((&LAST_PART, content)) => {
                    self.parts.extend(content);
                    return Ok(Some(Frame::Message(std::mem::take(&mut self.parts))));
                }
                _ => return Err(invalid("a frame is malformed")),
            }
        }
        Ok(None)
    }

    fn open(&mut self, input: &mut Vec<u8>) -> io::Result<Option<Vec<u8>>> {
        let framed = input.split_first_chunk();
        let Some(sealed) = framed.and_then(|(&length, rest)| rest.get(..u16::from_be_bytes(length).into())) else {
            return Ok(None);
        };
        let mut plain = vec![0; sealed.len()];
        let length = self
            .keys
            .read_message(self.frames, sealed, &mut plain)
            .map_err(invalid)?;
        self.frames += 1;
        input.drain(..2 + plain.len());
        plain.truncate(length);
        Ok(Some(plain))
    }
}
