//! The text of each setting and entry, in both directions.

use std::sync::Arc;

use super::{BadLine, Words};
use crate::formats::pattern::grid_from_rle_data;
use crate::formats::rle_writer::rle_data;
use crate::game::{
    CellDrop, Checkpoint, Colony, Entry, LadderMatch, MatchLog, Move, Name, PowerUp, PowerUps, Press, Reason, Seat,
    Settings, Sowing, Speed, Stamp, Start, Venue,
};
use crate::life::{Cell, Edges, Generation, PerPlayer, Player, Point, Population, Rule, Shape, Size};
use crate::platform::text::excerpt;

pub fn header_lines(log: &MatchLog) -> Vec<String> {
    let settings = log.settings();
    let Size { width, height } = settings.shape.size;
    let edges = match settings.shape.edges {
        Edges::Torus => "torus".into(),
        Edges::Plane => "plane".into(),
        Edges::Endless { corner } => format!("endless {} {}", corner.x, corner.y),
    };
    let name_of = |player: Player| Some(format!("name {} {}", player.id(), settings.names[player].as_ref()?));
    let mut lines: Vec<_> = Player::BOTH.into_iter().filter_map(name_of).collect();
    lines.push(format!("field {width}x{height} {edges}"));
    lines.push(format!(
        "seats {} {}",
        settings.seats.red.id(),
        settings.seats.blue.id()
    ));
    lines.extend(
        settings
            .power_ups
            .list()
            .iter()
            .map(|power_up| format!("power-up {power_up}")),
    );
    lines.extend(settings.limit.map(|limit| format!("limit {limit}")));
    lines.extend(settings.has_closing_stretch.then(|| "closing-stretch".into()));
    lines.extend(settings.speed.map(|speed| format!("speed {}", speed.number())));
    lines.extend(settings.is_open_ended.then(|| "sandbox".into()));
    lines.extend((settings.base_rule != Rule::LIFE).then(|| format!("rule {}", settings.base_rule)));
    lines.extend(settings.in_turns.then(|| "turns".into()));
    lines.extend(settings.reinforcements.map(|period| format!("reinforcements {period}")));
    lines.extend(settings.ladder.map(|LadderMatch(id)| format!("ladder {id}")));
    match log.venue() {
        Venue::Here => {}
        Venue::Network => lines.push("network played".into()),
        Venue::Watched => lines.push("network watched".into()),
    }
    lines.push(match log.start() {
        Start::Placement => format!("cells {}", settings.starting_cells),
        Start::Field(field) => format!("start {}", rle_data(field)),
    });
    lines
}

/// Writes settings as the header of a match that starts with a placement, with no seals.
#[cfg(program)]
pub fn settings_text(settings: &Settings) -> String {
    header_lines(&MatchLog::new(settings.clone(), Start::Placement)).join("\n")
}

#[cfg(program)]
pub fn read_settings(text: &str) -> Result<Settings, BadLine> {
    const MOST_LINES: usize = 24;
    let mut header = ReplayHeader::default();
    for line in text
        .split('\n')
        .take(MOST_LINES)
        .take_while(|line| !line.starts_with("start "))
    {
        if let Some(log) = header.read(line)? {
            if log.settings().base_rule != Rule::LIFE {
                return Err(BadLine::RuleOverNetwork);
            }
            return Ok(Settings {
                ladder: None,
                ..log.settings().clone()
            });
        }
    }
    Err(BadLine::NoStartingCells)
}

/// The settings of a replay, as far as its lines have been read.
#[derive(Default)]
pub struct ReplayHeader {
    shape: Option<Shape>,
    seats: PerPlayer<Seat>,
    names: PerPlayer<Option<Name>>,
    power_ups: Vec<PowerUp>,
    limit: Option<Generation>,
    has_closing_stretch: bool,
    speed: Option<Speed>,
    sandbox: bool,
    base_rule: Option<Rule>,
    in_turns: bool,
    reinforcements: Option<Generation>,
    ladder: Option<LadderMatch>,
    pub venue: Venue,
}

impl ReplayHeader {
    /// Gives the length of the longest line that this replay can have. RLE takes at most a byte for each cell and row.
    pub fn longest_line(&self) -> u64 {
        (1 << 20) + self.shape.map_or(0, |shape| shape.size.area())
    }

    /// Whether a line is the last of a header.
    #[cfg(program)]
    pub fn ends_at(text: &str) -> bool {
        text.starts_with("start ") || text.starts_with("cells ")
    }

    /// Takes in one line. At the line that ends the header, it gives the empty log.
    pub fn read(&mut self, text: &str) -> Result<Option<MatchLog>, BadLine> {
        let (key, value) = text.split_once(' ').unwrap_or((text, ""));
        let mut words = Words::of(value);
        match key {
            "field" => {
                let size = words.parse()?;
                let edges = match words.text()? {
                    "torus" => Edges::Torus,
                    "plane" => Edges::Plane,
                    "endless" => Edges::Endless {
                        corner: read_corner(&mut words)?,
                    },
                    _ => return Err(BadLine::UnknownEdges),
                };
                self.shape = Some(Shape { size, edges });
            }
            "seats" => self.seats = words.per_player()?,
            "name" => {
                let (_, name) = value.split_once(' ').ok_or(BadLine::MissingValue)?;
                self.names[words.parse::<Player>()?] = Some(name.parse()?);
            }
            "power-up" => self.power_ups.push(value.parse()?),
            "limit" => self.limit = Some(Settings::check_limit(words.parse()?)?),
            "closing-stretch" => self.has_closing_stretch = true,
            "speed" => self.speed = Some(Speed::from_number(words.parse()?)),
            "sandbox" => self.sandbox = true,
            "rule" if !self.sandbox => return Err(BadLine::RuleInMatch),
            "rule" => self.base_rule = Some(value.parse::<Rule>()?.as_base()?),
            "turns" => self.in_turns = true,
            "reinforcements" => self.reinforcements = Some(words.parse()?),
            "ladder" => self.ladder = Some(LadderMatch(words.parse()?)),
            "network" => {
                self.venue = match words.text()? {
                    "played" => Venue::Network,
                    "watched" => Venue::Watched,
                    _ => return Err(BadLine::UnknownVenue),
                }
            }
            "start" if self.is_endless() && !self.sandbox => return Err(BadLine::EndlessMatch),
            "cells" if self.is_endless() => return Err(BadLine::EndlessPlacement),
            "start" => {
                let settings = self.settings()?;
                let field = grid_from_rle_data(value, settings.shape, u64::MAX)?;
                return Ok(Some(
                    MatchLog::new(settings, Start::Field(Arc::new(field))).at(self.venue),
                ));
            }
            "cells" => {
                let mut settings = self.settings()?;
                settings.starting_cells = Settings::check_starting_cells(words.parse()?, settings.shape.size)?;
                return Ok(Some(MatchLog::new(settings, Start::Placement).at(self.venue)));
            }
            _ => return Err(BadLine::UnknownSetting(excerpt(key))),
        }
        Ok(None)
    }

    fn is_endless(&self) -> bool {
        self.shape.is_some_and(Shape::is_endless)
    }

    pub fn settings(&self) -> Result<Settings, BadLine> {
        let shape = self.shape.ok_or(BadLine::NoField)?;
        let period = self.reinforcements.map(|period| Settings::check_period(period, shape));
        Ok(Settings {
            shape,
            reinforcements: period.transpose()?,
            starting_cells: 1,
            limit: self.limit,
            has_closing_stretch: self.has_closing_stretch,
            speed: self.speed,
            is_open_ended: self.sandbox,
            base_rule: self.base_rule.unwrap_or(Rule::LIFE),
            in_turns: self.in_turns,
            ladder: self.ladder,
            power_ups: PowerUps::new(self.power_ups.clone())?,
            seats: self.seats,
            names: self.names.clone(),
        })
    }
}

/// Reads where a field with no edges lies. It may be as far out as a pattern file reaches, and no sum overflows.
fn read_corner(words: &mut Words<'_>) -> Result<Point, BadLine> {
    const FARTHEST: u64 = 3 << 60;
    let (x, y): (i64, i64) = (words.parse()?, words.parse()?);
    if x.unsigned_abs().max(y.unsigned_abs()) > FARTHEST {
        return Err(BadLine::TooFarOut);
    }
    Ok(Point { x, y })
}

pub fn entry_text(settings: &Settings, entry: &Entry) -> String {
    match entry {
        Entry::Move(action) => move_text(action),
        Entry::Undo => "undo".into(),
        Entry::Back => "back".into(),
        Entry::Reopen => "reopen".into(),
        Entry::Press(press) => {
            let name = &settings.power_ups[press.slot].name;
            format!("press {} {} {name}", press.generation, press.player.id())
        }
        Entry::Drop(drop) => format!("drop {}", drop_text(drop)),
        Entry::Checkpoint(checkpoint) => {
            let Population { red, blue } = checkpoint.population;
            let checksum = checkpoint.checksum.map(|checksum| format!(" {checksum:08x}"));
            format!(
                "at {} {red} {blue}{}",
                checkpoint.generation,
                checksum.unwrap_or_default()
            )
        }
        Entry::End(reason) => format!("end {}", reason_text(*reason)),
    }
}

pub fn drop_text(drop: &CellDrop) -> String {
    format!("{} {} {}", drop.generation, drop.player.id(), move_text(drop.action()))
}

pub fn read_drop(words: &mut Words<'_>, settings: &Settings) -> Result<CellDrop, BadLine> {
    let (generation, player) = (words.parse()?, words.parse()?);
    Ok(CellDrop::new(
        generation,
        player,
        read_move(words.text()?, words, settings)?,
    ))
}

pub fn reason_text(reason: Reason) -> String {
    match reason.quitter() {
        Some(loser) => format!("{} {}", reason.id(), loser.id()),
        None => reason.id().into(),
    }
}

pub fn read_reason(words: &mut Words<'_>) -> Result<Reason, BadLine> {
    Ok(match words.text()? {
        "extinction" => Reason::Extinction,
        "esc" => Reason::Esc,
        "limit" => Reason::Limit,
        "resignation" => Reason::Resignation(words.parse()?),
        "abandonment" => Reason::Abandonment(words.parse()?),
        _ => return Err(BadLine::UnknownEnding),
    })
}

pub fn move_text(action: &Move) -> String {
    match action {
        Move::Cell(cell) => format!("cell {} {}", cell.x, cell.y),
        Move::Stamp(centre, stamp) => {
            let Size { width, height } = stamp.size();
            format!(
                "stamp {} {} {width} {height} {}",
                centre.x,
                centre.y,
                rle_data(stamp.grid())
            )
        }
        Move::Colony(centre, colony) => format!("colony {} {} {} {}", centre.x, centre.y, colony.side, colony.seed),
        Move::Sow(Cell { x, y }, Sowing { diameter, cells, seed }) => format!("sow {x} {y} {diameter} {cells} {seed}"),
        Move::Fill { seed } => format!("fill {seed}"),
        Move::Continents { seed } => format!("continents {seed}"),
        Move::Swap => "swap".into(),
    }
}

pub fn read_entry(settings: &Settings, text: &str) -> Result<Entry, BadLine> {
    let mut words = Words::of(text);
    Ok(match words.text()? {
        "undo" => Entry::Undo,
        "back" => Entry::Back,
        "reopen" => Entry::Reopen,
        "at" => Entry::Checkpoint(Checkpoint {
            generation: words.parse()?,
            population: words.per_player()?,
            checksum: words.has_more().then(|| words.checksum()).transpose()?,
        }),
        "press" => {
            // A name may hold spaces.
            let name = text.splitn(4, ' ').nth(3).unwrap_or_default();
            Entry::Press(Press::new(
                words.parse()?,
                words.parse()?,
                settings.power_ups.find(name)?,
            ))
        }
        "drop" => Entry::Drop(read_drop(&mut words, settings)?),
        "end" => Entry::End(read_reason(&mut words)?),
        kind => Entry::Move(read_move(kind, &mut words, settings)?),
    })
}

pub fn read_move(kind: &str, words: &mut Words<'_>, settings: &Settings) -> Result<Move, BadLine> {
    match kind {
        "fill" => Ok(Move::Fill { seed: words.parse()? }),
        "continents" => Ok(Move::Continents { seed: words.parse()? }),
        "sow" => {
            let centre = words.cell()?;
            let sowing = Sowing::checked(words.parse()?, words.parse()?, words.parse()?);
            Ok(Move::Sow(centre, sowing.ok_or(BadLine::SowingSize)?))
        }
        "swap" => Ok(Move::Swap),
        "cell" => Ok(Move::Cell(words.cell()?)),
        "stamp" => {
            let centre = words.cell()?;
            let size = Size::new(words.parse()?, words.parse()?);
            if size.area() == 0 || !size.fits_in(settings.shape.size) {
                return Err(BadLine::StampSize);
            }
            let cells = grid_from_rle_data(words.text()?, Shape::plane(size), settings.starting_cells)?;
            Ok(Move::Stamp(centre, Stamp::new(cells)))
        }
        "colony" => {
            let centre = words.cell()?;
            let colony = Colony::checked(words.parse()?, words.parse()?);
            Ok(Move::Colony(centre, colony.ok_or(BadLine::ColonySize)?))
        }
        _ => Err(BadLine::UnknownEntry(excerpt(kind))),
    }
}
