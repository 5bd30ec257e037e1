//! Reading Life pattern files: RLE, plaintext, Life 1.05 and Life 1.06.

mod canvas;
mod detect;
mod header;
mod lines;
mod plain;
mod rle;
#[cfg(test)]
mod tests;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use canvas::Canvas;
use header::Header;
use lines::{Line, Lines};

use crate::game::Stamp;
use crate::life::{Edges, OutOfMemory, Point, Population, Shape, Size, SparseGrid};

/// Dead cells on each side of a pattern that names no field.
const MARGIN: u32 = 64;

#[derive(Debug, thiserror::Error)]
pub enum PatternError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the gzip data is damaged or cut off ({0})")]
    Gzip(io::Error),
    #[error("empty file: there is no pattern in it")]
    Empty,
    #[error("the file holds only comments, and no pattern")]
    OnlyComments,
    #[error("the file is too long: the limit is 5 GiB, unpacked")]
    TooLong,
    #[error("{}", at_line(*.0, .1))]
    AtLine(u64, String),
    #[error("the pattern does not fit a field of {field}: its live cells span {pattern}{}", if .pattern.fits_in(*.field) { ", but the file puts them over the edge" } else { "" })]
    DoesNotFit { pattern: Size, field: Size },
    #[error("the file asks for a field of {0} × {1}, but each side must be from 3 to 65,536")]
    BadGrid(u64, u64),
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

fn at_line(number: u64, cause: &str) -> String {
    if cause.starts_with("line ") { cause.into() } else { format!("line {number}: {cause}") }
}

enum Flow {
    More,
    End,
}

/// The reader of one format's data.
trait Body {
    /// Whether a line is surely more of the pattern.
    fn is_data(&self, line: &Line) -> bool;

    /// Whether a line that follows an empty one is a sign-off rather than damaged data.
    fn is_sign_off(&self, _: &Line) -> bool {
        false
    }

    fn read(&mut self, line: &Line, canvas: &mut Canvas) -> Result<Flow, String>;

    fn finish(&self) -> Result<(), String> {
        Ok(())
    }
}

/// The size and edges that the user asked for, which win over the file's.
#[derive(Clone, Copy, Debug, Default)]
pub struct FieldChoice {
    pub size: Option<Size>,
    pub edges: Option<Edges>,
}

pub struct Pattern {
    canvas: Canvas,
    header: Header,
}

impl Pattern {
    pub fn open(path: &Path) -> Result<Self, PatternError> {
        Self::read(Self::source(path)?)
    }

    /// What a path gives to read. `-` is standard input.
    pub fn source(path: &Path) -> Result<Box<dyn Read>, PatternError> {
        if path == Path::new("-") {
            return Ok(Box::new(io::stdin().lock()));
        }
        let file = File::open(path)?;
        if file.metadata()?.len() > lines::MOST_BYTES {
            return Err(PatternError::TooLong);
        }
        Ok(Box::new(file))
    }

    pub fn read(input: impl Read) -> Result<Self, PatternError> {
        let (mut lines, mut header) = (Lines::new(input)?, Header::default());
        let mut body = detect::detect(&mut lines, &mut header)?;
        let canvas = read_body(&mut *body, &mut lines)?;
        lines.finish()?;
        Ok(Self { canvas, header })
    }

    pub fn population(&self) -> Population {
        self.canvas.population()
    }

    pub fn has_both_colours(&self) -> bool {
        !self.population().has_extinction()
    }

    /// What the user should know, such as that the pattern was made for another rule.
    pub fn notices(&self) -> &[String] {
        &self.header.notices
    }

    pub fn into_stamp(self) -> Result<Stamp, PatternError> {
        let (corner, size) = self.canvas.bounds().unwrap_or((Point::default(), Size::square(1)));
        Ok(Stamp::new(draw(self.canvas, corner, Shape::plane(size))?))
    }

    /// The field comes from the choice, else from the file, else it is a torus with a margin.
    pub fn into_field(self, choice: FieldChoice) -> Result<SparseGrid, PatternError> {
        let (first, extent) = self.canvas.bounds().unwrap_or((Point::default(), Size::square(0)));
        let named = self.header.grid;
        let [named_width, named_height] = named.map_or([0, 0], |grid| grid.sides);
        let side = |named: u64, extent: u32| match named {
            0 => Ok((extent + 2 * MARGIN).min(Size::LONGEST_SIDE)),
            _ => Size::check_side(named).map_err(|_| PatternError::BadGrid(named_width, named_height)),
        };
        let size = match choice.size {
            Some(size) => size,
            None => Size::new(side(named_width, extent.width)?, side(named_height, extent.height)?),
        };
        let edges = choice.edges.or(named.map(|grid| grid.edges)).unwrap_or(Edges::Torus);

        // Both are the field's top-left cell, in the coordinates of the data.
        let centred = first.offset(extent.width / 2, extent.height / 2).corner_of(size);
        let stated = self.header.origin.map_or(centred, |origin| Point { x: -origin.x, y: -origin.y }.corner_of(size));
        let corner = if named.is_none() && choice.size.is_some() && self.canvas.fits(stated, size) {
            stated
        } else {
            // A position means something only along an axis that the file bounds.
            Point {
                x: if named_width > 0 { stated.x } else { centred.x },
                y: if named_height > 0 { stated.y } else { centred.y },
            }
        };
        draw(self.canvas, corner, Shape { size, edges })
    }
}

fn draw(canvas: Canvas, corner: Point, shape: Shape) -> Result<SparseGrid, PatternError> {
    if let Some((_, pattern)) = canvas.bounds().filter(|_| !canvas.fits(corner, shape.size)) {
        return Err(PatternError::DoesNotFit { pattern, field: shape.size });
    }
    Ok(canvas.draw(corner, shape)?)
}

fn read_body(body: &mut dyn Body, lines: &mut Lines<'_>) -> Result<Canvas, PatternError> {
    let (mut canvas, mut last_number) = (Canvas::default(), 1);
    while let Some(line) = lines.next()? {
        if line.is_fence() {
            break;
        }
        let before = canvas.population();
        let is_words = line.is_prose() || (line.number > last_number + 1 && body.is_sign_off(&line));
        if before.total() > 0 && !line.text.starts_with(['#', '!', '@']) && is_words {
            // Words end a pattern, unless more of it follows: then they are damage.
            while let Some(later) = lines.next()? {
                if body.is_data(&later) {
                    return Err(line.error(format!(
                        "\"{}\" stands in the middle of the pattern",
                        crate::text::excerpt(&line.text)
                    )));
                }
            }
            break;
        }
        if !line.text.is_empty() {
            last_number = line.number;
        }
        if let Flow::End = body.read(&line, &mut canvas).map_err(|cause| line.error(cause))? {
            break;
        }
        if canvas.population() != before {
            lines.note_progress();
        }
    }
    body.finish().map_err(|cause| PatternError::AtLine(last_number, cause))?;
    Ok(canvas)
}

/// Reads bare RLE data onto a field of a known shape.
pub(super) fn grid_from_rle_data(data: &str, shape: Shape) -> Result<SparseGrid, String> {
    let mut canvas = Canvas::default();
    match rle::Rle::default().feed(data, &mut canvas)? {
        Flow::End => draw(canvas, Point::default(), shape).map_err(|error| error.to_string()),
        Flow::More => Err("the cells are cut off".into()),
    }
}
