//! What a pattern becomes: its rule, its field, and whether that is a match's or a sandbox's.

use super::header::Header;
use super::rule::{BoundedGrid, Unsupported, base_rule, without_history};
use super::states::States;
use super::{Defect, Pattern, PatternError, draw};
use crate::life::{Edges, Extent, Point, Rule, Shape, Size, SparseGrid};
use crate::platform::text::excerpt;

/// What the user asked for, which wins over the file.
#[derive(Clone, Copy, Debug, Default)]
pub struct FieldChoice {
    pub size: Option<Size>,
    pub edges: Option<Edges>,
    pub rule: Option<Rule>,
    /// Whether Life stands in for a rule that the game lacks, and a topology that it lacks is left out.
    pub cells_only: bool,
}

/// What a field with edges gets where neither its file nor the user says.
#[derive(Clone, Copy)]
pub struct UsualField {
    /// The dead cells on each side of the pattern.
    margin: u32,
    edges: Edges,
}

impl UsualField {
    pub const SMALL_TORUS: Self = Self {
        margin: 64,
        edges: Edges::Torus,
    };
    /// Walls that a glider takes 8,000 generations to reach.
    #[cfg(program)]
    pub const FAR_WALLS: Self = Self {
        margin: 2000,
        edges: Edges::Plane,
    };
}

/// A pattern on its field, ready to be stepped.
#[cfg_attr(not(program), expect(dead_code, reason = "the library takes only the field"))]
#[derive(Debug)]
pub struct PatternRun {
    pub field: SparseGrid,
    pub rule: Rule,
    /// Whether it opens in the sandbox. Only two colours under Life's rule make a match.
    pub is_sandbox: bool,
    pub notices: Vec<String>,
}

/// Adds to the refusal of a file with further states that the game lacks its rule, if that is why it has them.
pub(super) fn blame_the_rule(error: PatternError, header: &Header) -> PatternError {
    match (error, header.rule_name().map(base_rule)) {
        (PatternError::AtLine(line, Defect::TooManyStates), Some(Err(what))) => Defect::StatesOfRule(what).at(line),
        (error, _) => error,
    }
}

impl Pattern {
    /// Gives the rule that the file names, in a header or else in a comment. With none, it is Life's.
    pub fn rule(&self) -> Result<Rule, Unsupported> {
        self.header.rule_name().map_or(Ok(Rule::LIFE), base_rule)
    }

    /// Refuses a file whose second state is no colour, but something like the dying cell of a Generations rule.
    pub fn check_states(&self) -> Result<(), PatternError> {
        let name = self.header.rule_name().unwrap_or_default();
        // Only a header says in time that the states are those of the LifeHistory family.
        let has_trails = without_history(name).is_some() && self.header.states != States::History;
        let what = match self.rule() {
            _ if self.population().blue == 0 => return Ok(()),
            _ if has_trails => Unsupported::UnknownRule(excerpt(name)),
            Err(what @ (Unsupported::Family(..) | Unsupported::UnknownRule(_))) => what,
            _ => return Ok(()),
        };
        Err(PatternError::Unsupported {
            what,
            opens_as_cells: false,
        })
    }

    /// Gives what the user should know about how the file was read, and that its header names another rule than Life's.
    #[cfg(not(target_family = "wasm"))]
    pub fn notices(&self) -> Vec<String> {
        self.notices_of(self.header.rule.as_deref(), Rule::LIFE)
    }

    /// Gives the notices for a field that runs by this rule, in which a rule in a comment counts too.
    pub fn notices_under(&self, rule: Rule) -> Vec<String> {
        let mut notices = self.notices_of(self.header.rule_name(), rule);
        if let Some((stated, commented)) = self.header.rule.as_deref().zip(self.header.commented_rule_name())
            && base_rule(stated).ok() != base_rule(commented).ok()
        {
            notices.push(format!(
                "a comment names the rule {}, but the header's {} counts",
                excerpt(commented),
                excerpt(stated)
            ));
        }
        notices
    }

    fn notices_of(&self, own_rule: Option<&str>, rule: Rule) -> Vec<String> {
        let name = own_rule.unwrap_or("B3/S23");
        let is_same = match base_rule(name) {
            Err(Unsupported::Immigration) => rule == Rule::LIFE,
            own => own == Ok(rule),
        };
        let name = excerpt(name);
        let of_rule =
            (!is_same).then(|| format!("this pattern was made for the rule {name}, and will evolve differently here"));
        of_rule.into_iter().chain(self.header.notices.list()).collect()
    }

    /// Gives the pattern under its own rule and on its own grid, unless the user chose others. What the game lacks is refused.
    /// A sandbox has no edges unless the file or the user gives it some, and only then has it these surroundings.
    pub fn into_run(
        mut self,
        choice: FieldChoice,
        wants_sandbox: bool,
        in_sandbox: UsualField,
    ) -> Result<PatternRun, PatternError> {
        self.check_states()?;
        let refusal = |what| PatternError::Unsupported {
            what,
            opens_as_cells: true,
        };
        let could_be_match = self.has_both_colours() && !wants_sandbox;
        let rule = match choice.rule.map_or_else(|| self.rule(), Ok) {
            Err(Unsupported::Immigration) if could_be_match => Rule::LIFE,
            Err(_) if choice.cells_only => Rule::LIFE,
            rule => rule.map_err(refusal)?,
        };
        let is_bounded = match self.settle_grid() {
            Err(_) if choice.size.is_some() => true,
            Err(_) if choice.cells_only => {
                self.header.grid = None;
                false
            }
            own => own.map_err(refusal)? || choice.size.is_some(),
        };
        let (is_sandbox, notices) = (!could_be_match || rule != Rule::LIFE, self.notices_under(rule));
        let field = match is_sandbox {
            true if !is_bounded && choice.edges.is_none() => self.into_endless_field()?,
            true => self.into_field_with(choice, in_sandbox)?,
            false => self.into_field(choice)?,
        };
        Ok(PatternRun {
            field,
            rule,
            is_sandbox,
            notices,
        })
    }

    /// Takes the grid from a rule in a comment if that is the file's rule, and says whether the file's grid has edges.
    fn settle_grid(&mut self) -> Result<bool, Unsupported> {
        let header = &mut self.header;
        let commented = header.commented_rule.as_deref().filter(|_| header.rule.is_none());
        if let Some((_, suffix)) = commented.and_then(|rule| rule.split_once(':')) {
            header.grid = Some(BoundedGrid::read(&suffix.replace(char::is_whitespace, ""))?);
        }
        match &header.other_grid {
            Some(other) => Err(other.clone()),
            None => header.grid.map_or(Ok(false), BoundedGrid::is_bounded),
        }
    }

    /// Gives the top-left corner and the size of the live cells, which is 0 × 0 if there are none.
    fn live_part(&self) -> (Point, Size) {
        let bounds = self.canvas.bounds();
        bounds.map_or((Point::default(), Size::square(0)), |live| (live.corner, live.size))
    }

    /// Gives a field with no edges, on which the cells lie where the file puts them.
    pub fn into_endless_field(self) -> Result<SparseGrid, PatternError> {
        let (first, size) = self.live_part();
        let origin = self.header.origin().unwrap_or_default();
        let corner = first.offset(origin.x, origin.y);
        let shape = Shape::endless_around(Extent { corner, size });
        draw(self.canvas, shape.corner().offset(-origin.x, -origin.y), shape)
    }

    /// Gives a field with edges, whatever the rule. It comes from the choice, else from the file, else it is a small torus.
    pub fn into_field(self, choice: FieldChoice) -> Result<SparseGrid, PatternError> {
        self.into_field_with(choice, UsualField::SMALL_TORUS)
    }

    fn into_field_with(self, choice: FieldChoice, usual: UsualField) -> Result<SparseGrid, PatternError> {
        let (first, extent) = self.live_part();
        let named = self.header.grid;
        let [named_width, named_height] = named.map_or([0, 0], |grid| grid.sides);
        let side = |named: u64, extent: u32| match named {
            0 => Ok((extent + 2 * usual.margin).min(Size::LONGEST_SIDE)),
            _ => Size::check_side(named).map_err(|_| PatternError::BadGrid(named_width, named_height)),
        };
        let size = match choice.size {
            Some(size) => size,
            None => Size::new(side(named_width, extent.width)?, side(named_height, extent.height)?),
        };
        let edges = choice.edges.or(named.map(|grid| grid.edges)).unwrap_or(usual.edges);

        // Both are the field's top-left cell, in the coordinates of the data.
        let centred = first.offset(extent.width / 2, extent.height / 2).corner_of(size);
        let middle = self.header.origin().map(|at| Point::default().offset(-at.x, -at.y));
        let stated = middle.map_or(centred, |middle| middle.corner_of(size));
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
