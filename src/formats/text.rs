//! Undoing the ways in which text gets packed and encoded.

use std::io::{self, BufRead, BufReader, Cursor, Read};

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// Those that Unicode has besides CR and LF.
pub const OTHER_LINE_ENDS: [char; 3] = ['\u{85}', '\u{2028}', '\u{2029}'];

/// The first bytes of a stream, and the whole stream again.
pub fn peek<'a>(mut input: impl Read + 'a, length: u64) -> io::Result<(Vec<u8>, Box<dyn Read + 'a>)> {
    let mut start = Vec::new();
    input.by_ref().take(length).read_to_end(&mut start)?;
    Ok((start.clone(), Box::new(Cursor::new(start).chain(input))))
}

/// Turns UTF-16, with or without a byte order mark, into UTF-8. Other bytes pass through.
pub fn without_utf16<'a>(input: impl Read + 'a) -> io::Result<impl BufRead + 'a> {
    let (start, input) = peek(input, 4)?;
    let unmarked = match start[..] {
        [1..=127, 0, 1..=127, 0] => Some(UTF_16LE),
        [0, 1..=127, 0, 1..=127] => Some(UTF_16BE),
        _ => None,
    };
    let decoded = DecodeReaderBytesBuilder::new()
        .encoding(unmarked)
        .utf8_passthru(true)
        .strip_bom(true)
        .build(input);
    Ok(BufReader::with_capacity(1 << 16, decoded))
}

/// UTF-8 if the bytes are that, and else the Windows form of Latin-1.
pub fn utf8_or_latin1(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|error| {
        WINDOWS_1252
            .decode_without_bom_handling(error.as_bytes())
            .0
            .into_owned()
    })
}

/// A small text file in any usual encoding.
pub fn decode(input: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    without_utf16(input)?.read_to_end(&mut bytes)?;
    Ok(utf8_or_latin1(bytes))
}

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
    pub bytes: Vec<u8>,
    pub end: LineEnd,
    /// The number of bytes that were read, with those of the line end.
    pub length: usize,
}

/// Reads up to any line end, or until `is_long_enough` says so of the bytes so far.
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
        bytes,
        end,
    })
}
