//! Why a pattern is refused.

use std::io;

use super::Unsupported;
use crate::life::{OutOfMemory, Size};
use crate::platform::text::with_commas;

/// Why a file gives no pattern, or a pattern no field.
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
    #[error("no live cell could be read from it{}", notice.as_ref().map(|notice| format!(": {notice}")).unwrap_or_default())]
    NoLife { notice: Option<String> },
    #[error("the file is too long: the limit is 5 GiB, unpacked")]
    TooLong,
    #[error("line {0}{colon} {1}", colon = if matches!(.1, Defect::NoPair(_)) { "" } else { ":" })]
    AtLine(u64, Defect),
    #[error("the pattern does not fit a field of {field}: its live cells span {pattern}{}", if .pattern.fits_in(*.field) { ", but the file puts them over the edge" } else { "" })]
    DoesNotFit { pattern: Size, field: Size },
    #[error("the file asks for a field of {0} × {1}, but each side must be from 3 to 65,536")]
    BadGrid(u64, u64),
    #[error("{what}")]
    Unsupported {
        what: Unsupported,
        /// Its cells mean the same here, so the user may choose to open it anyway.
        opens_as_cells: bool,
    },
    #[error(transparent)]
    OutOfMemory(#[from] OutOfMemory),
}

/// What is wrong at one line of a pattern file. Any text from the file in it is an excerpt.
#[derive(Debug, thiserror::Error)]
pub enum Defect {
    // The file as a whole.
    #[error("{0}")]
    OtherFormat(&'static str),
    #[error("this is not a pattern in any known format: \"{0}\"")]
    UnknownFormat(String),
    #[error("\"{0}\" stands in the middle of the pattern")]
    Interruption(String),
    #[error("the file is too long: over 32 MiB of text without a live cell")]
    TooMuchIdleText,
    #[error("pattern too large: the line is far longer than a field is wide")]
    LineTooLong,
    #[error("pattern too large: its live cells must fit in 65,536 × 65,536")]
    TooWide,
    #[error("there is not enough memory for this pattern")]
    OutOfMemory,
    #[error("the pattern has more than two live states, and this game has only RED (A or o) and BLUE (B)")]
    TooManyStates,
    #[error("{states}: {0}", states = Self::TooManyStates)]
    StatesOfRule(Unsupported),
    #[error("{0}")]
    Grid(Unsupported),

    // RLE, and the formats that build on it.
    #[error("the position is not Pos=x,y")]
    BadPosition,
    #[error("data cut off: nothing follows the header")]
    OnlyHeader,
    #[error("RLE data cannot hold \"{0}\"")]
    NoRle(String),
    #[error("run count too large: the limit is 2,000,000,000")]
    RunTooLong,
    #[error("data cut off after a run count")]
    EndsInCount,
    #[error("#BOARD must be followed by a size, such as 64x48")]
    BadBoard,
    #[error("\"{0}\" has no keyword: in MCell, cells stand on #L lines")]
    NoKeyword(String),
    #[error("a move after the first row cannot be followed")]
    LateMove,
    #[error("\"{0}\" is not a row of counts, dead (.) and live (O) cells")]
    NoBellRow(String),

    // Rows, pairs and tables.
    #[error("#P must be followed by an x y pair")]
    BadBlockStart,
    #[error("\"{0}\" is not a row of dead (.) and live (O or *) cells")]
    NoBlockRow(String),
    #[error("is not an x y pair: \"{0}\"")]
    NoPair(String),
    #[error("\"{1}\" is not a row in the marks that the others use")]
    NoPictureRow(u64, String),
    #[error("\"{0}\" is not a row like the others")]
    NoPrintedRow(String),
    #[error("\"{0}\" is not one of the two marks that the rows use")]
    ThirdMark(String),
    #[error("the table has a heading, but no rows")]
    OnlyHeading,
    #[error("the table has {} in place of {expected}", if found.is_empty() { "a blank".into() } else { format!("\"{found}\"") })]
    TableEntry { found: String, expected: &'static str },

    // Macrocell.
    #[error("\"{0}\" is not a macrocell node")]
    NoNode(String),
    #[error("a macrocell leaf has at most 8 rows of 8 cells")]
    LargeLeaf,
    #[error("a macrocell node must name earlier nodes of the level below")]
    UnknownNode,
    #[error("pattern too large: a macrocell file may have 1,000,000 nodes")]
    TooManyNodes,
    #[error("pattern too large: a macrocell file may have 100,000,000 live cells")]
    TooManyCells,

    // PBM and apgcodes.
    #[error("P1 must be followed by the width and the height")]
    NoPbmSize,
    #[error("a PBM picture holds only 0 and 1, not \"{0}\"")]
    NoBit(String),
    #[error("the picture has more bits than its size of {0} × {1}")]
    TooManyBits(i64, i64),
    #[error("data cut off: the picture has {} of its {} bits", with_commas(*.0), with_commas(*.1))]
    TooFewBits(u64, u64),
    #[error("this is no apgcode")]
    NoApgcode,
    #[error("\"{0}\" is not a whole apgcode")]
    BrokenApgcode(String),
    #[error("the code names a still life of {0} cells, but holds {1}")]
    OtherStillLife(u64, u64),

    // JSON and source code.
    #[error("the file is too long: the limit for JSON and source code is 32 MiB")]
    ProgramTooLong,
    #[error("the code is too intricate: the limit is 500,000 statements, keys and operators")]
    TooIntricate,
    #[error("brackets are nested too deeply: the limit is 120 levels")]
    TooDeep,
    #[error("\"{0}\" closes no bracket")]
    StrayBracket(char),
    #[error("data cut off: the bracket on line {0} is never closed")]
    OpenBracket(u32),
    #[error("this holds no rows of cells and no list of coordinates")]
    NoList,
    #[error("this cannot be read as {0}, so the pattern would not be whole")]
    ListItem(&'static str),
    #[error("this cannot be read as a row of {0} cells, so the pattern would not be whole")]
    ShortRow(usize),
}

impl Defect {
    /// Makes the error for this defect, which came to light at the given line.
    pub(super) fn at(self, line: impl Into<u64>) -> PatternError {
        match self {
            // A stray line proves to be inside a picture only when more rows follow.
            Self::NoPictureRow(stray, _) => PatternError::AtLine(stray, self),
            _ => PatternError::AtLine(line.into(), self),
        }
    }
}

/// Why the bare RLE data in a replay or a sketch gives no field.
#[derive(Debug, thiserror::Error)]
pub enum BadCells {
    #[error(transparent)]
    Data(#[from] Defect),
    #[error(transparent)]
    Field(#[from] PatternError),
    #[error("it has more cells than a player can place")]
    TooMany,
    #[error("the cells are cut off")]
    CutOff,
}
