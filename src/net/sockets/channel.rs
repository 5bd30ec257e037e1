//! Encrypted frames on a byte stream. Each is its length in two bytes, and a Noise message that starts with its kind.

use crate::net::LONGEST_MESSAGE;

use std::io::{self, Read, Write};
use std::sync::Arc;

use snow::StatelessTransportState;

const TAG: usize = 16;
/// A longer message goes in parts.
const LONGEST_PART: usize = u16::MAX as usize - TAG - 1;

const LAST_PART: u8 = 0;
const PART: u8 = 1;
const PING: u8 = 2;
const PONG: u8 = 3;

#[derive(Debug, PartialEq, Eq)]
pub enum Frame {
    Text(String),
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
    /// The frames are counted, so that one that is dropped, repeated or moved does not open.
    frames: u64,
}

/// The sending and the receiving direction.
pub struct Ciphers {
    pub outgoing: Cipher,
    pub incoming: Cipher,
}

impl Ciphers {
    pub fn new(keys: StatelessTransportState) -> Self {
        let keys = Arc::new(keys);
        Self {
            outgoing: Cipher {
                keys: keys.clone(),
                frames: 0,
            },
            incoming: Cipher { keys, frames: 0 },
        }
    }
}

impl Cipher {
    pub fn write(&mut self, frame: &Frame, out: &mut impl Write) -> io::Result<()> {
        let mut text = match frame {
            Frame::Ping(time) => return self.seal(PING, &time.to_le_bytes(), out),
            Frame::Pong(time) => return self.seal(PONG, &time.to_le_bytes(), out),
            Frame::Text(text) => text.as_bytes(),
        };
        while text.len() > LONGEST_PART {
            self.seal(PART, &text[..LONGEST_PART], out)?;
            text = &text[LONGEST_PART..];
        }
        self.seal(LAST_PART, text, out)
    }

    fn seal(&mut self, kind: u8, content: &[u8], out: &mut impl Write) -> io::Result<()> {
        let plain = [&[kind], content].concat();
        let mut sealed = vec![0; 2 + plain.len() + TAG];
        let length = self
            .keys
            .write_message(self.frames, &plain, &mut sealed[2..])
            .map_err(invalid)?;
        self.frames += 1;
        sealed[..2].copy_from_slice(&(length as u16).to_be_bytes());
        out.write_all(&sealed)
    }

    pub fn read(&mut self, input: &mut impl Read) -> io::Result<Frame> {
        let mut text = Vec::new();
        loop {
            let plain = self.open(input)?;
            let time = |bytes: &[u8]| bytes.try_into().map(u32::from_le_bytes).map_err(invalid);
            match plain.split_first() {
                Some((&PING, content)) if text.is_empty() => return time(content).map(Frame::Ping),
                Some((&PONG, content)) if text.is_empty() => return time(content).map(Frame::Pong),
                Some((_, content)) if text.len() + content.len() > LONGEST_MESSAGE => {
                    return Err(invalid("a message is too long"));
                }
                Some((&PART, content)) if content.len() == LONGEST_PART => text.extend(content),
                Some((&LAST_PART, content)) => {
                    text.extend(content);
                    return String::from_utf8(text).map(Frame::Text).map_err(invalid);
                }
                _ => return Err(invalid("a frame is malformed")),
            }
        }
    }

    fn open(&mut self, input: &mut impl Read) -> io::Result<Vec<u8>> {
        let mut length = [0; 2];
        input.read_exact(&mut length)?;
        let mut sealed = vec![0; u16::from_be_bytes(length).into()];
        input.read_exact(&mut sealed)?;
        let mut plain = vec![0; sealed.len()];
        let length = self
            .keys
            .read_message(self.frames, &sealed, &mut plain)
            .map_err(invalid)?;
        self.frames += 1;
        plain.truncate(length);
        Ok(plain)
    }
}
