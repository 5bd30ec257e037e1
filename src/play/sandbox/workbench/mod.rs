//! A sandbox's field in an engine, and the work of keeping that in step with the timeline. It has no clock.

mod editing;
mod going_back;

use std::sync::Arc;

use super::edit::{Failure, Selection};
use super::plane::{have_same_edges, with_edges_of};
use super::timeline::{Change, Step, Timeline};
use crate::engine::device::{AdapterKind, Gpu};
use crate::engine::{AtExtinction, Engine, EngineChoice, EngineError, LONGEST_BATCH};
use crate::game::sketch::{About, Course, Sketch};
use crate::game::{Press, Slot};
use crate::life::{Generation, Player, Rule, Shape};

/// Where a sandbox's engines come from.
#[derive(Clone)]
pub struct EngineMaker {
    pub choice: EngineChoice,
    /// The window's device. It is `None` while one makes way for the next, and the processor stands in meanwhile.
    pub gpu: Option<Gpu>,
}

impl EngineMaker {
    async fn start(&self, shape: Shape) -> Result<Engine, EngineError> {
        // A software adapter is no match for the CPU engine on a field that is mostly empty.
        let is_wanted = |gpu: &&Gpu| self.choice != EngineChoice::Auto || gpu.kind() != AdapterKind::Software;
        match self.gpu.as_ref().filter(is_wanted) {
            Some(gpu) => self.choice.start_on(gpu, shape).await,
            None => Ok(self.choice.start_without_gpu(shape)?.into()),
        }
    }
}

/// The kinds of step that can go on after they have been recorded.
#[derive(Clone, Copy, PartialEq, Eq)]
enum OpenStep {
    Run,
    Drag,
    GoingBack,
}

/// A sandbox's field in an engine, with its history and its selection.
pub struct Workbench {
    maker: EngineMaker,
    engine: Option<Engine>,
    /// Whether the engine holds the field at the timeline's place. It is off during any work that may fail halfway.
    is_current: bool,
    pub timeline: Timeline,
    about: Arc<About>,
    pub course: Course,
    pub selection: Option<Selection>,
    /// The kind of the last step, while more of that kind would join it rather than start another.
    open_step: Option<OpenStep>,
    /// Whether the stroke under way has changed something, so that its next piece has a step to join, across any run.
    is_in_stroke: bool,
    /// The number of changes so far, not counting runs.
    pub changes: u64,
}

impl Workbench {
    pub fn new(first: Sketch, maker: EngineMaker, most_bytes: usize) -> Self {
        Self {
            maker,
            engine: None,
            is_current: false,
            about: first.about.clone(),
            course: first.course.clone(),
            timeline: Timeline::new(first, most_bytes),
            selection: None,
            open_step: None,
            is_in_stroke: false,
            changes: 0,
        }
    }

    /// Lets go of the engine. The next one is brought to the same field from the timeline.
    pub fn change_engines(&mut self, maker: EngineMaker) {
        self.maker = maker;
        self.engine = None;
        self.is_current = false;
    }

    pub fn lose_device(&mut self) {
        self.change_engines(EngineMaker {
            gpu: None,
            choice: self.maker.choice,
        });
    }

    /// Gives the engine, with the present field in it.
    pub async fn engine(&mut self) -> Result<&mut Engine, EngineError> {
        if !self.is_current {
            self.travel(self.timeline.place).await?;
        }
        Ok(loaded(&mut self.engine))
    }

    async fn load(&mut self, Sketch { field, course, .. }: &Sketch) -> Result<(), EngineError> {
        self.is_current = false;
        // Two huge fields are never held at once.
        self.engine.take_if(|engine| engine.shape() != field.shape());
        let engine = match &mut self.engine {
            Some(engine) => engine,
            none => none.insert(self.maker.start(field.shape()).await?),
        };
        engine.load_sparse(field).await?;
        self.course = course.clone();
        Ok(())
    }

    /// Replaces the whole sandbox, in a step of its own or, if it `joins`, in the place of the last jump. If the field
    /// cannot be had, the sandbox stays as it was.
    async fn jump_to(
        &mut self,
        keyframe: Sketch,
        selection: Option<Selection>,
        joins: bool,
    ) -> Result<(), EngineError> {
        self.load(&keyframe).await?;
        self.is_current = true;
        let jump = Change::Jump(Box::new(keyframe));
        if joins {
            self.timeline.replace_last(jump);
            self.selection = selection;
            self.changes += 1;
        } else {
            self.record([jump], selection);
        }
        Ok(())
    }

    /// Goes to another place in the timeline. If that fails, the place stays as it was.
    async fn travel(&mut self, goal: usize) -> Result<(), EngineError> {
        self.bring_engine_to(goal).await?;
        self.timeline.place = goal;
        self.is_current = true;
        Ok(())
    }

    /// Gives the engine the field of a place in the timeline, by the shortest way.
    async fn bring_engine_to(&mut self, goal: usize) -> Result<(), EngineError> {
        let (from, was_current) = (self.timeline.place, std::mem::take(&mut self.is_current));
        let is_quick = |index| matches!(self.timeline.change(index), Change::Edit(_) | Change::Note(_));
        if was_current && goal < from && (goal..from).all(is_quick) {
            for index in (goal..from).rev() {
                if let Change::Edit(delta) = self.timeline.change(index) {
                    delta.apply(loaded(&mut self.engine)).await?;
                }
            }
            return Ok(());
        }
        let (index, keyframe) = self.timeline.keyframe_before(goal);
        let can_go_on = was_current && from <= goal && (from..=index).all(is_quick);
        if !can_go_on {
            self.load(&keyframe.clone()).await?;
        }
        for index in if can_go_on { from..goal } else { index + 1..goal } {
            self.repeat(index).await?;
        }
        Ok(())
    }

    async fn repeat(&mut self, index: usize) -> Result<(), EngineError> {
        match *self.timeline.change(index) {
            Change::Edit(ref delta) => delta.apply(loaded(&mut self.engine)).await?,
            Change::Run(ref generations) => self.run_up_to(generations.end).await?,
            Change::Rule(rule) => self.course.presses.base_rule = rule,
            Change::Press(press) => self.course.presses.add(press).expect("it was possible the first time"),
            Change::Restart => self.course.restart(),
            Change::Note(ref keyframe) => self.course = keyframe.course.clone(),
            Change::Jump(_) => unreachable!("a jump is loaded"),
        }
        Ok(())
    }

    async fn run_up_to(&mut self, end: Generation) -> Result<(), EngineError> {
        while self.course.generation < end {
            self.advance(end).await?;
            futures_lite::future::yield_now().await;
        }
        Ok(())
    }

    /// Takes one batch towards a generation.
    async fn advance(&mut self, end: Generation) -> Result<(), EngineError> {
        let start = self.course.generation;
        let batch = start..end.min(start + LONGEST_BATCH as Generation);
        let (engine, schedule) = (loaded(&mut self.engine), self.course.presses.schedule(batch));
        let taken = engine.advance(&schedule, AtExtinction::CarryOn).await?;
        self.course.generation += taken as Generation;
        Ok(())
    }

    /// Gives the sandbox as it was at a generation of the run that has this index. The engine is left there.
    async fn look_back(&mut self, run: usize, generation: Generation) -> Result<Sketch, EngineError> {
        self.bring_engine_to(run).await?;
        self.run_up_to(generation).await?;
        self.keyframe_of_engine().await
    }

    /// Ends the last step, so that whatever comes next is a step of its own for Undo.
    pub fn end_step(&mut self) {
        self.open_step = None;
        self.is_in_stroke = false;
    }

    /// Adds changes that have been made as one step, which leaves this selected.
    fn record(&mut self, changes: impl IntoIterator<Item = Change>, selection: Option<Selection>) {
        let selection = std::mem::replace(&mut self.selection, selection);
        self.timeline.push(changes, Some(Step { selection }));
        self.end_step();
        self.changes += 1;
    }

    pub async fn keyframe(&mut self) -> Result<Sketch, EngineError> {
        self.engine().await?;
        self.keyframe_of_engine().await
    }

    async fn keyframe_of_engine(&mut self) -> Result<Sketch, EngineError> {
        let field = Arc::new(loaded(&mut self.engine).read_sparse().await?);
        let mut course = self.course.clone();
        if course.generation == 0 {
            course.start = field.clone();
        }
        let about = self.about.clone();
        Ok(Sketch { about, field, course })
    }

    /// Notes the whole field, so that no step back has to start from before it. It drops whatever has been undone.
    pub async fn note_field(&mut self) -> Result<(), EngineError> {
        match self.keyframe().await {
            Ok(keyframe) => self.timeline.push([Change::Note(Box::new(keyframe))], None),
            // Going back only takes longer without it.
            Err(EngineError::OutOfMemory(_)) => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }

    /// Takes one batch of at most so many generations, and says how many it took. If it fails, it has taken none.
    pub async fn run(&mut self, most: Generation) -> Result<Generation, EngineError> {
        self.engine().await?;
        let (start, mut note) = (self.course.generation, None);
        if start == 0 {
            let keyframe = self.keyframe().await?;
            self.course = keyframe.course.clone();
            note = Some(Change::Note(Box::new(keyframe)));
        }
        self.is_current = false;
        let advanced = self.advance(start + most).await;
        self.is_current = matches!(advanced, Ok(()) | Err(EngineError::NoRoom(_)));
        advanced?;
        let put_down = self.selection.as_ref().map(Selection::put_down);
        let selection = std::mem::replace(&mut self.selection, put_down);
        let is_new = self.open_step.replace(OpenStep::Run) != Some(OpenStep::Run);
        self.timeline.push(note, None);
        let run = Change::Run(start..self.course.generation);
        self.timeline.push([run], is_new.then_some(Step { selection }));
        Ok(self.course.generation - start)
    }

    pub async fn undo(&mut self) -> Result<(), EngineError> {
        match self.timeline.place_after_undo() {
            Some(goal) => self.cross_step(goal, goal).await,
            None => Ok(()),
        }
    }

    pub async fn redo(&mut self) -> Result<(), EngineError> {
        match self.timeline.place_after_redo() {
            Some(goal) => self.cross_step(self.timeline.place, goal).await,
            None => Ok(()),
        }
    }

    /// Goes to the other end of the step that starts at an index.
    async fn cross_step(&mut self, start: usize, goal: usize) -> Result<(), EngineError> {
        self.travel(goal).await?;
        self.timeline.swap_selection(start, &mut self.selection);
        self.end_step();
        self.changes += 1;
        Ok(())
    }

    /// Changes whichever is given of the rule and the field, in one step.
    pub async fn set_up(&mut self, rule: Option<Rule>, shape: Option<Shape>) -> Result<(), Failure> {
        let present = self.engine().await?.shape();
        let rule = rule.unwrap_or(self.course.presses.base_rule);
        if let Some(shape) = shape.filter(|&shape| !have_same_edges(shape, present)) {
            let mut keyframe = self.keyframe().await?;
            keyframe.field = Arc::new(with_edges_of(shape, &keyframe.field).map_err(Failure::TooSmall)?);
            keyframe.course.presses.base_rule = rule;
            self.jump_to(keyframe, None, false).await?;
        } else if std::mem::replace(&mut self.course.presses.base_rule, rule) != rule {
            self.record([Change::Rule(rule)], self.selection.clone());
        }
        Ok(())
    }

    pub async fn press(&mut self, player: Player, slot: Slot) -> Result<(), Failure> {
        self.engine().await?;
        let press = Press::new(self.course.generation, player, slot);
        self.course.presses.add(press)?;
        self.record([Change::Press(press)], self.selection.clone());
        Ok(())
    }
}

fn loaded(engine: &mut Option<Engine>) -> &mut Engine {
    engine.as_mut().expect("a keyframe has been loaded")
}
