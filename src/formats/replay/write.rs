//! Writing a replay, one sealed line at a time.

use std::io::{self, Write};

use super::{Checkpoint, MAGIC, Replay, Start, VERSION};
use crate::formats::rle_writer::rle_data;
use crate::game::{Move, Press, Reason};
use crate::life::Size;

/// Parts an entry from the CRC-32 of all entries so far.
pub(super) const SEAL_MARK: &str = " ~";

/// Something that happened in a match.
#[derive(Clone, Copy)]
pub enum Entry<'a> {
    Move(&'a Move),
    Undo,
    Press(Press),
    Checkpoint(Checkpoint),
    End(Reason),
}

/// Remembers the seal of the last line, on which the next one builds.
#[derive(Clone, Default)]
pub struct Writer(crc32fast::Hasher);

impl Writer {
    /// Writes all of a replay so far, and gives the writer that can append to it.
    pub fn write_all(replay: &Replay, out: &mut dyn Write) -> io::Result<Self> {
        let mut writer = Self::default();
        let settings = &replay.game.settings;
        writeln!(out, "{MAGIC} {VERSION}")?;
        let Size { width, height } = settings.shape.size;
        let mut header = vec![
            format!("field {width}x{height} {}", if settings.shape.edges.wraps() { "torus" } else { "plane" }),
            format!("seats {} {}", settings.seats.red.id(), settings.seats.blue.id()),
        ];
        header.extend(settings.power_ups.list().iter().map(|power_up| format!("power-up {power_up}")));
        header.extend(settings.limit.map(|limit| format!("limit {limit}")));
        header.extend(settings.sandbox.then(|| "sandbox".into()));
        header.iter().try_for_each(|text| writer.line(&[text], out))?;
        match &replay.start {
            Start::Field(data) => writer.line(&["start ", data], out)?,
            Start::Placed(moves) => {
                writer.line(&[&format!("cells {}", settings.starting_cells)], out)?;
                moves.iter().try_for_each(|action| writer.append(replay, Entry::Move(action), out))?;
            }
        }

        let mut presses = replay.game.presses.list().iter().peekable();
        for &checkpoint in replay.checkpoints() {
            while let Some(&press) = presses.next_if(|press| press.generation < checkpoint.generation) {
                writer.append(replay, Entry::Press(press), out)?;
            }
            writer.append(replay, Entry::Checkpoint(checkpoint), out)?;
        }
        let rest = presses.map(|&press| Entry::Press(press)).chain(replay.end.map(Entry::End));
        rest.into_iter().try_for_each(|entry| writer.append(replay, entry, out))?;
        Ok(writer)
    }

    pub fn append(&mut self, replay: &Replay, entry: Entry<'_>, out: &mut dyn Write) -> io::Result<()> {
        let text = match entry {
            Entry::Move(Move::Cell(cell)) => format!("cell {} {}", cell.x, cell.y),
            Entry::Move(Move::Stamp(centre, stamp)) => {
                let Size { width, height } = stamp.size();
                format!("stamp {} {} {width} {height} {}", centre.x, centre.y, rle_data(stamp.grid()))
            }
            Entry::Move(Move::Colony(centre, colony)) => {
                format!("colony {} {} {} {}", centre.x, centre.y, colony.side, colony.seed)
            }
            Entry::Move(Move::Fill { seed }) => format!("fill {seed}"),
            Entry::Undo => "undo".into(),
            Entry::Press(Press { generation, player, slot }) => {
                format!("press {generation} {} {}", player.id(), replay.game.settings.power_ups[slot].name)
            }
            Entry::Checkpoint(Checkpoint { generation, population, checksum }) => {
                let checksum = checksum.map(|checksum| format!(" {checksum:08x}")).unwrap_or_default();
                format!("at {generation} {} {}{checksum}", population.red, population.blue)
            }
            Entry::End(reason) => format!("end {}", reason.id()),
        };
        self.line(&[&text], out)
    }

    fn line(&mut self, parts: &[&str], out: &mut dyn Write) -> io::Result<()> {
        for part in parts {
            self.0.update(part.as_bytes());
            out.write_all(part.as_bytes())?;
        }
        writeln!(out, "{SEAL_MARK}{:08x}", self.0.clone().finalize())
    }
}
