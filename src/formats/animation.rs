//! Writing cards as a GIF of at most 30 seconds and 8 MB.

use std::io::{self, Write};

use super::card::{MatchCard, palette};

/// How long each picture shows, in hundredths of a second. That is a little over 6 pictures a second.
const PICTURE_TIME: u16 = 15;
/// The number of pictures for which the last card stays.
const LAST_CARD_PICTURES: u16 = 18;
pub const MOST_CARDS: u64 = 180;
/// The bytes for all cards but the last: what is left of 8 MB if that one does not compress at all.
const BUDGET: u64 = 7_300_000;

/// A GIF that is being written, one card at a time.
pub struct Animation<'a> {
    encoder: gif::Encoder<&'a mut dyn Write>,
    planned_cards: u64,
    added_cards: u64,
    bytes: u64,
    /// The latest card, which is written once it is known how long it stays.
    showing: gif::Frame<'static>,
}

fn compressed(card: MatchCard) -> gif::Frame<'static> {
    let mut frame = gif::Frame::from_indexed_pixels(card.size.width as u16, card.size.height as u16, card.pixels, None);
    frame.delay = PICTURE_TIME;
    frame.make_lzw_pre_encoded();
    frame
}

impl<'a> Animation<'a> {
    /// Starts a GIF of `planned_cards`, which counts the first and is at most [`MOST_CARDS`].
    pub fn start(first: MatchCard, planned_cards: u64, out: &'a mut dyn Write) -> io::Result<Self> {
        let showing = compressed(first);
        let mut encoder =
            gif::Encoder::new(out, showing.width, showing.height, palette().as_flattened()).map_err(io_error)?;
        encoder.set_repeat(gif::Repeat::Infinite).map_err(io_error)?;
        Ok(Self {
            encoder,
            planned_cards,
            added_cards: 1,
            bytes: showing.buffer.len() as u64,
            showing,
        })
    }

    /// Adds a card. One that would spend more than its share of the bytes is left out, and the one before stays longer.
    pub fn add(&mut self, card: MatchCard) -> io::Result<()> {
        let frame = compressed(card);
        self.added_cards += 1;
        let bytes = self.bytes + frame.buffer.len() as u64;
        if self.added_cards < self.planned_cards && bytes > BUDGET * self.added_cards / self.planned_cards {
            self.showing.delay += PICTURE_TIME;
            return Ok(());
        }
        self.bytes = bytes;
        self.encoder
            .write_lzw_pre_encoded_frame(&std::mem::replace(&mut self.showing, frame))
            .map_err(io_error)
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.encoder
            .write_lzw_pre_encoded_frame(&self.showing)
            .map_err(io_error)?;
        // Pictures that change nothing keep the rate steady to the end.
        let still = gif::Frame {
            delay: PICTURE_TIME,
            ..gif::Frame::from_indexed_pixels(1, 1, [0], None)
        };
        for _ in 1..LAST_CARD_PICTURES {
            self.encoder.write_frame(&still).map_err(io_error)?;
        }
        self.encoder.into_inner().map(drop).map_err(io_error)
    }
}

fn io_error(error: gif::EncodingError) -> io::Error {
    if let gif::EncodingError::Io(error) = error {
        error
    } else {
        io::Error::other(error)
    }
}

#[test]
fn pure_noise_stays_within_30_seconds_and_8_megabytes() {
    let mut random = crate::life::Random::new(1);
    let size = crate::life::Size::new(640, 536);
    let pixels: Vec<u8> = (0..size.area()).map(|_| random.below(80) as u8).collect();
    let card = || MatchCard {
        size,
        pixels: pixels.clone(),
    };
    let mut bytes = Vec::new();
    let mut animation = Animation::start(card(), MOST_CARDS, &mut bytes).unwrap();
    (1..MOST_CARDS).for_each(|_| animation.add(card()).unwrap());
    animation.finish().unwrap();
    let hundredths: u16 = gif::Decoder::new(&bytes[..])
        .unwrap()
        .into_iter()
        .map(|frame| frame.unwrap().delay)
        .sum();
    assert!(
        (6_000_000..=8_000_000).contains(&bytes.len()) && (2900..=3000).contains(&hundredths),
        "{}, {hundredths}",
        bytes.len()
    );
}
