//! What the player holds in the sandbox, and which panels are open.

use std::sync::Arc;

use crate::life::{Player, SparseGrid};
use crate::ui::theme;

/// What a drag on the sandbox's field does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DrawingTool {
    Draw,
    Erase,
    Select,
    Pan,
}

/// The tool, the colour and the cells that the player holds in the sandbox.
pub struct Hand {
    pub tool: DrawingTool,
    /// The colour of what is drawn, filled in or stamped.
    pub colour: Player,
    /// Cells that a click puts down, in the place of the tool.
    pub held: Option<Arc<SparseGrid>>,
    /// What was copied last.
    pub copied: Option<Arc<SparseGrid>>,
    pub shows_stamps: bool,
    pub shows_power_ups: bool,
    pub shows_comments: bool,
    /// Whether the player wants the minimap, or `None` until they choose.
    pub wants_minimap: Option<bool>,
    /// Whether the camera keeps the live cells in view.
    pub follows: bool,
}

impl Default for Hand {
    fn default() -> Self {
        Self {
            tool: DrawingTool::Draw,
            colour: Player::Red,
            held: None,
            copied: None,
            shows_stamps: false,
            shows_power_ups: false,
            shows_comments: true,
            wants_minimap: None,
            follows: false,
        }
    }
}

impl Hand {
    /// Whether the hand is free for a selection. One lasts only while it is.
    pub fn allows_selection(&self) -> bool {
        self.held.is_none() && matches!(self.tool, DrawingTool::Select | DrawingTool::Pan)
    }

    /// Whether the minimap is shown. On a phone it would hide much of the field, so there it has to be asked for.
    pub fn shows_minimap(&self, ctx: &egui::Context) -> bool {
        self.wants_minimap
            .unwrap_or(!theme::is_narrow(ctx) && !theme::is_short(ctx))
    }

    pub fn take_tool(&mut self, tool: DrawingTool) {
        self.tool = tool;
        self.held = None;
    }

    /// Changes the hand's colour. Cells of one colour that are in hand change to it too.
    pub fn take_colour(&mut self, colour: Player) {
        self.colour = colour;
        match &mut self.held {
            Some(held) if held.population().has_extinction() => Arc::make_mut(held).recolour(colour),
            Some(_) => {}
            None => self.take_tool(DrawingTool::Draw),
        }
    }

    /// Picks cells up. Cells that are all red have no colour of their own, and get the hand's.
    pub fn hold(&mut self, mut cells: Arc<SparseGrid>) {
        if self.colour != Player::Red && cells.population().blue == 0 {
            Arc::make_mut(&mut cells).recolour(self.colour);
        }
        self.held = Some(cells);
    }
}
