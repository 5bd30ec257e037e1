//! Reading a replay, up to its last whole entry.

use std::fs::File;
use std::io::{BufRead, Read};
use std::path::Path;
use std::str::{FromStr, SplitAsciiWhitespace};

use super::write::SEAL_MARK;
use super::{Checkpoint, MAGIC, Replay, ReplayError, Start, VERSION};
use crate::formats::pattern::grid_from_rle_data;
use crate::formats::text::without_utf16;
use crate::game::{Colony, Move, PowerUp, PowerUps, Press, Reason, Seat, Settings, Stamp};
use crate::life::{Cell, Edges, Generation, PerPlayer, Population, Shape, Size};
use crate::text::excerpt;

/// Whether a file starts as a replay does. Only plain files are looked at: a pipe can be read but once.
pub fn is_replay(path: &Path) -> bool {
    let mut start = [0; MAGIC.len()];
    let mut read_start = || File::open(path).and_then(without_utf16).and_then(|mut file| file.read_exact(&mut start));
    path.is_file() && read_start().is_ok() && start == MAGIC.as_bytes()
}

impl Replay {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, ReplayError> {
        if path == Path::new("-") { Self::read(std::io::stdin().lock()) } else { Self::read(File::open(path)?) }
    }

    pub fn read(input: impl Read) -> Result<Self, ReplayError> {
        let mut input = without_utf16(input)?;
        check_version(&mut input)?;
        let mut lines = SealedLines { input, seal: crc32fast::Hasher::new(), number: 1 };
        let mut header = Header::default();
        let mut replay = loop {
            let text = lines.next(header.longest_line())?.ok_or(ReplayError::CutOff)?;
            if let Some(replay) = header.read(&text).map_err(|cause| lines.damaged(cause))? {
                break replay;
            }
        };
        while let Some(text) = lines.next(header.longest_line())? {
            replay.read_entry(&text).map_err(|cause| lines.damaged(cause))?;
        }
        Ok(replay)
    }

    fn read_entry(&mut self, text: &str) -> Result<(), String> {
        let mut words = Words(text.split_ascii_whitespace());
        let (size, has_begun) = (self.game.settings.shape.size, self.has_begun());
        match (words.text()?, &mut self.start) {
            _ if self.end.is_some() => return Err("the match has already ended".into()),
            ("undo", Start::Placed(moves)) if !has_begun => drop(moves.pop().ok_or("there is no move to undo")?),
            (kind @ ("cell" | "stamp" | "colony" | "fill"), Start::Placed(moves)) if !has_begun => {
                moves.push(read_move(kind, words, size)?)
            }
            ("at", _) => {
                let generation = self.in_order(words.parse()?)?;
                let population = Population { red: words.parse()?, blue: words.parse()? };
                let checksum = words
                    .0
                    .next()
                    .map(|hex| u32::from_str_radix(hex, 16))
                    .transpose()
                    .map_err(|_| "a checksum is not hexadecimal")?;
                if population.red.saturating_add(population.blue) > size.area() {
                    return Err("more cells live than the field has".into());
                }
                self.add_checkpoint(Checkpoint { generation, population, checksum });
            }
            ("press", _) if has_begun => {
                let (generation, player) = (self.in_order(words.parse()?)?, words.parse()?);
                let slot = self.game.settings.power_ups.find(text.splitn(4, ' ').nth(3).unwrap_or_default())?;
                self.game
                    .presses
                    .add(Press { generation, player, slot })
                    .map_err(|refusal| format!("the press was not possible: {refusal}"))?;
            }
            ("end", _) if has_begun => {
                let id = words.text()?;
                self.end =
                    Some(Reason::ALL.into_iter().find(|reason| reason.id() == id).ok_or("the ending is unknown")?);
                self.game.esc_at = (self.end == Some(Reason::Esc)).then(|| self.reached());
            }
            (other, _) => return Err(format!("\"{}\" does not belong here", excerpt(other))),
        }
        Ok(())
    }

    fn in_order(&self, generation: Generation) -> Result<Generation, &'static str> {
        let possible = self.reached()..=self.game.last_generation();
        possible.contains(&generation).then_some(generation).ok_or("the generation is out of order")
    }
}

fn check_version(input: &mut impl BufRead) -> Result<(), ReplayError> {
    let mut line = Vec::new();
    input.take(64).read_until(b'\n', &mut line)?;
    let line = String::from_utf8_lossy(&line);
    match line.strip_prefix(MAGIC).map(|version| version.trim().parse::<u64>()) {
        Some(Ok(version)) if version == VERSION => Ok(()),
        Some(Ok(version)) if version > VERSION => Err(ReplayError::Newer(version)),
        _ if format!("{MAGIC} ").starts_with(&*line) => Err(ReplayError::CutOff),
        Some(_) => Err(ReplayError::Damaged(1, "the version is not a number from 1 up".into())),
        None => Err(ReplayError::NotAReplay),
    }
}

struct SealedLines<R> {
    input: R,
    seal: crc32fast::Hasher,
    number: u64,
}

impl<R: BufRead> SealedLines<R> {
    fn damaged(&self, cause: impl Into<String>) -> ReplayError {
        ReplayError::Damaged(self.number, cause.into())
    }

    /// The next whole entry. A last line with no line end and no matching seal was cut short, and is dropped.
    fn next(&mut self, longest: u64) -> Result<Option<String>, ReplayError> {
        let mut line = Vec::new();
        while line.trim_ascii().is_empty() {
            line.clear();
            if self.input.by_ref().take(longest).read_until(b'\n', &mut line)? == 0 {
                return Ok(None);
            }
            self.number += 1;
        }
        let is_whole = line.ends_with(b"\n") || !self.input.fill_buf()?.is_empty();
        let length = line.trim_ascii_end().len();
        let (entry, seal) = line[..length].split_at(length.saturating_sub(SEAL_MARK.len() + 8));
        self.seal.update(entry);
        if seal != format!("{SEAL_MARK}{:08x}", self.seal.clone().finalize()).as_bytes() {
            return if is_whole { Err(self.damaged("the line does not match its checksum")) } else { Ok(None) };
        }
        line.truncate(entry.len());
        String::from_utf8(line).map(Some).map_err(|_| self.damaged("the line is not UTF-8"))
    }
}

struct Words<'a>(SplitAsciiWhitespace<'a>);

impl<'a> Words<'a> {
    fn text(&mut self) -> Result<&'a str, String> {
        self.0.next().ok_or_else(|| "a value is missing".into())
    }

    fn parse<T: FromStr>(&mut self) -> Result<T, String> {
        let text = self.text()?;
        text.parse().map_err(|_| format!("\"{}\" is not a possible value", excerpt(text)))
    }
}

fn read_move(kind: &str, mut words: Words<'_>, field: Size) -> Result<Move, String> {
    if kind == "fill" {
        return Ok(Move::Fill { seed: words.parse()? });
    }
    let cell = Cell { x: words.parse()?, y: words.parse()? };
    match kind {
        "stamp" => {
            let size = Size::new(words.parse()?, words.parse()?);
            if size.area() == 0 || !size.fits_in(field) {
                return Err("the stamp does not fit the field".into());
            }
            Ok(Move::Stamp(cell, Stamp::new(grid_from_rle_data(words.text()?, Shape::plane(size))?)))
        }
        "colony" => {
            let colony = Colony { side: words.parse()?, seed: words.parse()? };
            let possible = (1..=Colony::LARGEST_SIDE).contains(&colony.side);
            possible.then_some(Move::Colony(cell, colony)).ok_or_else(|| "a colony cannot have that size".into())
        }
        _ => Ok(Move::Cell(cell)),
    }
}

/// The settings read so far.
#[derive(Default)]
struct Header {
    shape: Option<Shape>,
    seats: PerPlayer<Seat>,
    power_ups: Vec<PowerUp>,
    limit: Option<Generation>,
    sandbox: bool,
}

impl Header {
    /// RLE takes at most a byte for each cell and row.
    fn longest_line(&self) -> u64 {
        (1 << 20) + self.shape.map_or(0, |shape| shape.size.area())
    }

    /// Gives the replay at the line that ends the header.
    fn read(&mut self, text: &str) -> Result<Option<Replay>, String> {
        let (key, value) = text.split_once(' ').unwrap_or((text, ""));
        let mut words = Words(value.split_ascii_whitespace());
        match key {
            "field" => {
                let size = words.parse()?;
                let edges = match words.text()? {
                    "torus" => Edges::Torus,
                    "plane" => Edges::Plane,
                    _ => return Err("a field is a torus or a plane".into()),
                };
                self.shape = Some(Shape { size, edges });
            }
            "seats" => self.seats = PerPlayer { red: words.parse()?, blue: words.parse()? },
            "power-up" => self.power_ups.push(value.parse()?),
            "limit" => self.limit = Some(Settings::check_limit(words.parse()?)?),
            "sandbox" => self.sandbox = true,
            "start" => return Ok(Some(Replay::new(self.settings()?, Start::Field(value.into())))),
            "cells" => {
                let mut settings = self.settings()?;
                settings.starting_cells = Settings::check_starting_cells(words.parse()?, settings.shape.size)?;
                return Ok(Some(Replay::new(settings, Start::Placed(Vec::new()))));
            }
            _ => return Err(format!("\"{}\" is not a setting", excerpt(key))),
        }
        Ok(None)
    }

    fn settings(&self) -> Result<Settings, String> {
        let Self { limit, sandbox, seats, .. } = *self;
        let shape = self.shape.ok_or("the field is missing")?;
        Ok(Settings {
            shape,
            starting_cells: 1,
            limit,
            sandbox,
            power_ups: PowerUps::new(self.power_ups.clone())?,
            seats,
        })
    }
}
