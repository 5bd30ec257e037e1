//! Undoing the ways in which text gets packed and encoded.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::UTF_8;
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The line ends that Unicode has besides CR and LF.
pub const OTHER_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// Gives the first bytes of a stream, and the whole stream again.
pub fn peek<'a>(mut input: impl Read + 'a, length: u64) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(length).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Gives UTF-8, from that or from UTF-16 with a byte order mark. Any other byte becomes U+FFFD.
pub fn decoded<'a>(input: impl Read + 'a) -> impl BufRead + 'a {
    let mut decoder = DecodeReaderBytesBuilder::new();
    BufReader::with_capacity(1 << 16, decoder.encoding(Some(UTF_8)).bom_override(true).build(input))
}

/// Reads the whole of a small file as [`decoded`] text.
#[cfg(program)]
pub fn decode(input: impl Read) -> io::Result<String> {
    io::read_to_string(decoded(input))
}

/// Gives the UTF-8 that a writer of this crate produces, as a string.
pub fn written<T>(write: impl FnOnce(&mut Vec<u8>) -> io::Result<T>) -> String {
    let mut bytes = Vec::new();
    write(&mut bytes).expect("memory takes any write");
    String::from_utf8(bytes).expect("the game writes UTF-8")
}

/// How a line has ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LineEnd {
    /// LF, or CR LF.
    Usual,
    /// A lone CR, or the CR CR LF that a second conversion to Windows line ends leaves.
    Unusual,
    /// The line is long enough, and its rest is left for the next read.
    Cut,
    EndOfInput,
}

pub struct RawLine {
    pub text: String,
    pub end: LineEnd,
    /// The number of bytes that were read, with those of the line end.
    pub length: usize,
}

/// Reads [`decoded`] text up to any line end, or until `is_long_enough` says so of the bytes so far.
pub fn read_line(input: &mut impl BufRead, is_long_enough: impl Fn(&[u8]) -> bool) -> io::Result<RawLine> {
    let mut bytes = Vec::new();
    let (end, end_length) = loop {
        let buffer = input.fill_buf()?;
        if buffer.is_empty() {
            break (LineEnd::EndOfInput, 0);
        }
        if is_long_enough(&bytes) {
            break (LineEnd::Cut, 0);
        }
        let position = buffer.iter().position(|byte| matches!(byte, b'\n' | b'\r'));
        let length = position.unwrap_or(buffer.len());
        let mark = buffer.get(length).copied();
        bytes.extend_from_slice(&buffer[..length]);
        input.consume(length + usize::from(mark.is_some()));
        if mark == Some(b'\n') {
            break (LineEnd::Usual, 1);
        }
        if mark == Some(b'\r') {
            // An error here comes again with the next read.
            let (end, rest) = match input.fill_buf().unwrap_or_default() {
                [b'\n', ..] => (LineEnd::Usual, 1),
                [b'\r', b'\n', ..] => (LineEnd::Unusual, 2),
                _ => (LineEnd::Unusual, 0),
            };
            input.consume(rest);
            break (end, 1 + rest);
        }
    };
    Ok(RawLine {
        length: bytes.len() + end_length,
        // Only a line that was cut inside a character is not UTF-8.
        text: String::from_utf8(bytes).unwrap_or_else(|cut| String::from_utf8_lossy(cut.as_bytes()).into_owned()),
        end,
    })
}
