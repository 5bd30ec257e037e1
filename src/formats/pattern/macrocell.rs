//! Golly's macrocell format: a quadtree, one node a line, with the root last.
//!
//! A few lines can describe an enormous field, so each node's extent and population are worked out as it is
//! read, and nothing is painted before the root is known to be within the limits.

use super::canvas::CellCanvas;
use super::{Body, Defect, Flow, Line, Pattern};
use crate::life::{Player, Point, Size, Word, set_bits};
use crate::platform::text::excerpt;

const MOST_NODES: usize = 1_000_000;
const MOST_CELLS: u64 = 100_000_000;
/// The highest level of a node. Positions within one still fit in 128 bits.
const DEEPEST: u32 = 120;
const LEAF_LEVEL: u32 = 3;

/// The first and the last live position along an axis.
type Span = [i128; 2];

enum QuadContent {
    /// A square of up to 8 × 8 cells, with a byte for each row.
    Cells(Word),
    /// The numbers of its north-west, north-east, south-west and south-east nodes, from 1. An empty one is 0.
    Quarters([u32; 4]),
}

struct QuadNode {
    /// The power of two that its side is.
    level: u32,
    content: QuadContent,
    population: u64,
    bounds: Option<[Span; 2]>,
}

fn union(boxes: impl Iterator<Item = [Span; 2]>) -> Option<[Span; 2]> {
    boxes.reduce(|one, other| [0, 1].map(|axis| [one[axis][0].min(other[axis][0]), one[axis][1].max(other[axis][1])]))
}

impl QuadNode {
    fn of_cells(level: u32, cells: Word) -> Self {
        let bounds = union(set_bits(cells.live()).map(|bit| [bit % 8, bit / 8].map(|along| [along.into(); 2])));
        Self {
            level,
            content: QuadContent::Cells(cells),
            population: cells.live().count_ones().into(),
            bounds,
        }
    }
}

#[derive(Default)]
pub struct Macrocell {
    nodes: Vec<QuadNode>,
}

impl Macrocell {
    fn leaf(text: &str) -> Result<QuadNode, Defect> {
        let mut bits = 0;
        for (y, row) in text.split('$').enumerate() {
            for (x, mark) in row.bytes().enumerate() {
                if x >= 8 || y >= 8 {
                    return Err(Defect::LargeLeaf);
                }
                bits |= u64::from(mark == b'*') << (8 * y + x);
            }
        }
        Ok(QuadNode::of_cells(LEAF_LEVEL, Word::of(Player::Red, bits)))
    }

    fn numbers(text: &str) -> Option<[u32; 5]> {
        let numbers: Option<Vec<u32>> = text
            .split_whitespace()
            .take(6)
            .map(|number| number.parse().ok())
            .collect();
        numbers?.try_into().ok()
    }

    /// Gives each quarter that is not empty, with its offset.
    fn quarters(&self, level: u32, quarters: [u32; 4]) -> impl Iterator<Item = (&QuadNode, [i128; 2])> {
        let placed = quarters
            .into_iter()
            .zip([[0, 0], [1, 0], [0, 1], [1, 1]])
            .filter(|&(number, _)| number > 0);
        placed.map(move |(number, place)| {
            (
                &self.nodes[number as usize - 1],
                place.map(|half: i128| half << (level - 1)),
            )
        })
    }

    fn branch(&self, [level, quarters @ ..]: [u32; 5], pattern: &Pattern) -> Result<QuadNode, Defect> {
        if level == 1 {
            let mut cells = Word::default();
            for (state, bit) in quarters.into_iter().zip([0, 1, 8, 9]) {
                let owner = pattern.header.states.owner(state)?;
                cells.merge(owner.map_or_else(Word::default, |player| Word::of(player, 1 << bit)));
            }
            return Ok(QuadNode::of_cells(level, cells));
        }
        if level > DEEPEST {
            return Err(Defect::TooWide);
        }
        let is_below = |node: &QuadNode| node.level + 1 == level;
        let is_known = |&number: &u32| number == 0 || self.nodes.get(number as usize - 1).is_some_and(is_below);
        if level == 0 || !quarters.iter().all(is_known) {
            return Err(Defect::UnknownNode);
        }
        let shifted = |(node, offset): (&QuadNode, [i128; 2])| {
            node.bounds
                .map(|bounds| [0, 1].map(|axis| bounds[axis].map(|along| along + offset[axis])))
        };
        let bounds = union(self.quarters(level, quarters).filter_map(shifted));
        if bounds
            .iter()
            .flatten()
            .any(|[first, last]| last - first >= Size::LONGEST_SIDE.into())
        {
            return Err(Defect::TooWide);
        }
        let population = self.quarters(level, quarters).map(|(node, _)| node.population).sum();
        Ok(QuadNode {
            level,
            content: QuadContent::Quarters(quarters),
            population,
            bounds,
        })
    }

    fn paint(&self, node: &QuadNode, corner: [i128; 2], canvas: &mut CellCanvas) -> Result<(), Defect> {
        match node.content {
            _ if node.population == 0 => Ok(()),
            QuadContent::Quarters(quarters) => self
                .quarters(node.level, quarters)
                .try_for_each(|(quarter, [x, y])| self.paint(quarter, [corner[0] + x, corner[1] + y], canvas)),
            QuadContent::Cells(cells) => set_bits(cells.live()).try_for_each(|bit| {
                let [x, y] = corner.map(|along| along as i64);
                canvas.set(Point { x, y }.offset(bit % 8, bit / 8), cells.owner(bit))
            }),
        }
    }

    fn is_leaf(text: &str) -> bool {
        !text.is_empty() && text.bytes().all(|byte| matches!(byte, b'.' | b'*' | b'$'))
    }
}

impl Body for Macrocell {
    fn is_data(&self, line: &Line) -> bool {
        (Self::is_leaf(&line.text) && line.text.contains('$')) || Self::numbers(&line.text).is_some()
    }

    fn read(&mut self, line: &Line, pattern: &mut Pattern) -> Result<Flow, Defect> {
        if let Some(rule) = line.text.strip_prefix("#R ") {
            pattern.header.read_rule(rule.trim())?;
        } else if line.is_comment() {
            pattern.header.read_description(&line.text);
        } else if self.nodes.len() == MOST_NODES {
            return Err(Defect::TooManyNodes);
        } else if Self::is_leaf(&line.text) {
            self.nodes.push(Self::leaf(&line.text)?);
        } else if let Some(numbers) = Self::numbers(&line.text) {
            self.nodes.push(self.branch(numbers, pattern)?);
        } else if !line.text.is_empty() {
            return Err(Defect::NoNode(excerpt(&line.text)));
        }
        Ok(Flow::More)
    }

    fn progress(&self, _: &Pattern) -> u64 {
        self.nodes.len() as u64
    }

    fn finish(&mut self, pattern: &mut Pattern) -> Result<(), Defect> {
        let Some(root) = self.nodes.last() else { return Ok(()) };
        if root.population > MOST_CELLS {
            return Err(Defect::TooManyCells);
        }
        // A file that is cut short ends in a node that is not the root, and leaves others unused.
        let mut is_used = vec![false; self.nodes.len() + 1];
        for node in &self.nodes {
            if let QuadContent::Quarters(quarters) = node.content {
                quarters.into_iter().for_each(|number| is_used[number as usize] = true);
            }
        }
        if is_used[1..self.nodes.len()].contains(&false) {
            let notice = "some nodes are not part of the last one, so the file may be cut off";
            pattern.header.notices.add(notice);
        }
        // Golly's centre lies one row above the middle of the tree.
        let half = 1i128 << (root.level - 1);
        let [[west, _], [north, _]] = root.bounds.unwrap_or_default();
        let is_near_centre = (west - half).abs().max((north - half).abs()) < 1 << 40;
        pattern.header.position = is_near_centre.then(Point::default);
        let corner = if is_near_centre {
            [-half, 1 - half]
        } else {
            [-west, -north]
        };
        self.paint(root, corner, &mut pattern.canvas)
    }

    fn may_be_empty(&self) -> bool {
        true
    }
}
