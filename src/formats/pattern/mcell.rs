//! MCell: keywords after `#`, with RLE data on `#L` lines.

use super::rle::Rle;
use super::rule::BoundedGrid;
use super::{Body, Defect, Flow, Line, Pattern};
use crate::life::Edges;
use crate::platform::text::excerpt;

#[derive(Default)]
pub struct MCell {
    data: Rle,
    has_data: bool,
    board: Option<[u64; 2]>,
    wraps: bool,
}

impl Body for MCell {
    fn is_data(&self, line: &Line) -> bool {
        line.text.starts_with("#L ")
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        let (keyword, value) = line.text.split_once(char::is_whitespace).unwrap_or((&line.text, ""));
        let value = value.trim();
        match keyword {
            "#L" => {
                self.has_data = true;
                return self.data.feed(value, &mut pattern.canvas);
            }
            "#RULE" => pattern.header.read_rule(value)?,
            "#D" => pattern.header.add_comment(value),
            "#WRAP" => self.wraps = value != "0",
            "#BOARD" => {
                let sides = value
                    .split_once(['x', 'X'])
                    .and_then(|(width, height)| Some([width.parse().ok()?, height.parse().ok()?]));
                self.board = Some(sides.ok_or(Defect::BadBoard)?);
            }
            _ if line.text.is_empty() || line.is_comment() || line.is_remark() => {}
            _ => return Err(Defect::NoKeyword(excerpt(&line.text))),
        }
        Ok(Flow::More)
    }

    fn finish(&mut self, pattern: &mut Pattern) -> Result<(), Defect> {
        pattern.header.grid = self.board.map(|sides| BoundedGrid {
            edges: Edges::wrapping(self.wraps),
            sides,
        });
        self.data.finish(pattern)
    }

    fn may_be_empty(&self) -> bool {
        self.has_data
    }
}
