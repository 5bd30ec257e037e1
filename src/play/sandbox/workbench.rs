//! A sandbox's field in an engine, and the work of keeping that in step with the timeline. It has no clock.

use std::sync::Arc;

use super::edit::{Edit, read_within};
use super::timeline::{Change, Keyframe, Timeline};
use crate::engine::{AtExtinction, Engine, EngineChoice, EngineError, LONGEST_BATCH, bands};
use crate::game::sketch::Course;
use crate::game::{Press, Refusal, Slot};
use crate::gpu::{AdapterKind, Gpu};
use crate::life::{Area, Generation, Player, Rule, Shape, Size};

/// Why a command did nothing.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error(transparent)]
    Engine(#[from] EngineError),
    #[error("the live cells span {0}, so a smaller field would lose some")]
    TooSmall(Size),
    #[error("that power-up cannot be fired: {0}")]
    Press(#[from] Refusal),
}

/// Where a sandbox's engines come from.
#[derive(Clone)]
pub struct EngineMaker {
    pub choice: EngineChoice,
    /// It is `None` while one device makes way for the next. The processor stands in meanwhile.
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

pub struct Workbench {
    maker: EngineMaker,
    engine: Option<Engine>,
    /// Whether the engine holds the field at the timeline's place. It is off during any work that may fail halfway.
    is_current: bool,
    pub timeline: Timeline,
    pub course: Course,
    /// More generations belong to the last step, rather than starting one.
    is_in_run: bool,
    /// The last edit changed something, so there is a step for its next piece to join.
    is_in_edit: bool,
}

impl Workbench {
    pub fn new(first: Keyframe, maker: EngineMaker, most_bytes: usize) -> Self {
        Self {
            maker,
            engine: None,
            is_current: false,
            course: first.course.clone(),
            timeline: Timeline::new(first, most_bytes),
            is_in_run: false,
            is_in_edit: false,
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
        Ok(self.engine.as_mut().expect("a keyframe has been loaded"))
    }

    async fn load(&mut self, index: usize) -> Result<(), EngineError> {
        let Keyframe { field, course } = self.timeline.change(index).keyframe().expect("it was found as one");
        let shape = field.shape();
        // Two huge fields are never held at once.
        self.engine.take_if(|engine| engine.shape() != shape);
        let engine = match &mut self.engine {
            Some(engine) => engine,
            none => none.insert(self.maker.start(shape).await?),
        };
        for rows in bands(shape, shape.rows()) {
            engine.write_rows(rows.start, &field.rows(rows)).await?;
        }
        self.course = course.clone();
        Ok(())
    }

    /// Goes to another place in the timeline, by the shortest way.
    async fn travel(&mut self, goal: usize) -> Result<(), EngineError> {
        let from = std::mem::replace(&mut self.timeline.place, goal);
        let was_current = std::mem::take(&mut self.is_current);
        self.end_step();
        let is_quick = |index| matches!(self.timeline.change(index), Change::Edit(_) | Change::Note(_));
        if was_current && goal < from && (goal..from).all(is_quick) {
            for index in (goal..from).rev() {
                if let (Change::Edit(delta), Some(engine)) = (self.timeline.change(index), &mut self.engine) {
                    delta.apply(engine).await?;
                }
            }
        } else {
            let keyframe = self.timeline.keyframe_before(goal);
            let can_go_on = was_current && from <= goal && (from..=keyframe).all(is_quick);
            if !can_go_on {
                self.load(keyframe).await?;
            }
            for index in if can_go_on { from..goal } else { keyframe + 1..goal } {
                self.repeat(index).await?;
            }
        }
        self.is_current = true;
        Ok(())
    }

    async fn repeat(&mut self, index: usize) -> Result<(), EngineError> {
        let engine = self.engine.as_mut().expect("a keyframe has been loaded");
        match *self.timeline.change(index) {
            Change::Edit(ref delta) => delta.apply(engine).await?,
            Change::Run(length) => {
                let end = self.course.generation + length;
                while self.course.generation < end {
                    advance(engine, &mut self.course, end).await?;
                    futures_lite::future::yield_now().await;
                }
            }
            Change::Rule(rule) => self.course.presses.base_rule = rule,
            Change::Press(press) => self.course.presses.add(press).expect("it was possible the first time"),
            Change::Note(ref keyframe) => self.course = keyframe.course.clone(),
            Change::Jump(_) => unreachable!("a jump is loaded"),
        }
        Ok(())
    }

    /// Whatever comes next is a step of its own for undo.
    pub fn end_step(&mut self) {
        self.is_in_run = false;
        self.is_in_edit = false;
    }

    fn record(&mut self, change: Change) {
        self.end_step();
        self.timeline.push(change, true);
        self.timeline.trim();
    }

    pub async fn keyframe(&mut self) -> Result<Keyframe, EngineError> {
        let engine = self.engine().await?;
        let whole = Area::whole(engine.shape().size);
        let field = Arc::new(read_within(engine, whole).await?);
        let mut course = self.course.clone();
        if course.generation == 0 {
            course.start = field.clone();
        }
        Ok(Keyframe { field, course })
    }

    /// Notes the whole field, so that no step back has to start from before it. It drops whatever has been undone.
    pub async fn note_field(&mut self) -> Result<(), EngineError> {
        let keyframe = self.keyframe().await?;
        self.course = keyframe.course.clone();
        self.timeline.push(Change::Note(Box::new(keyframe)), false);
        self.timeline.trim();
        Ok(())
    }

    pub async fn edit(&mut self, edit: &Edit, continues: bool) -> Result<(), EngineError> {
        if !edit.fits(self.engine().await?.shape()) {
            return Ok(());
        }
        if self.timeline.wants_keyframe() {
            self.note_field().await?;
        }
        self.is_in_edit &= continues;
        self.is_current = false;
        let delta = edit.apply(self.engine.as_mut().expect("it was current")).await?;
        self.is_current = true;
        if !delta.is_empty() {
            let joins = self.is_in_edit && self.timeline.rejoin_last_edit();
            self.timeline.push(Change::Edit(delta), !joins);
            self.timeline.trim();
            self.is_in_run = false;
            self.is_in_edit = true;
        }
        Ok(())
    }

    /// Takes one batch of at most so many generations, and says how many it took.
    pub async fn run(&mut self, most: Generation) -> Result<Generation, EngineError> {
        self.engine().await?;
        let start = self.course.generation;
        if start == 0 {
            self.note_field().await?;
        }
        self.is_current = false;
        advance(
            self.engine.as_mut().expect("it was current"),
            &mut self.course,
            start + most,
        )
        .await?;
        self.is_current = true;
        let taken = self.course.generation - start;
        self.timeline
            .push(Change::Run(taken), !std::mem::replace(&mut self.is_in_run, true));
        Ok(taken)
    }

    pub async fn undo(&mut self) -> Result<(), EngineError> {
        let Some(goal) = self.timeline.place_after_undo() else {
            return Ok(());
        };
        self.travel(goal).await
    }

    pub async fn redo(&mut self) -> Result<(), EngineError> {
        let Some(goal) = self.timeline.place_after_redo() else {
            return Ok(());
        };
        self.travel(goal).await
    }

    /// Edits that were made at the present generation are undone with it.
    pub async fn step_back(&mut self) -> Result<(), EngineError> {
        let Some(run) = self.timeline.last_run() else {
            return Ok(());
        };
        let goal = self.timeline.split_off_last_generation(run);
        self.travel(goal).await
    }

    pub async fn set_rule(&mut self, rule: Rule) -> Result<(), EngineError> {
        self.engine().await?;
        if std::mem::replace(&mut self.course.presses.base_rule, rule) != rule {
            self.record(Change::Rule(rule));
        }
        Ok(())
    }

    pub async fn press(&mut self, player: Player, slot: Slot) -> Result<(), Failure> {
        self.engine().await?;
        let press = Press {
            generation: self.course.generation,
            player,
            slot,
        };
        self.course.presses.add(press)?;
        self.record(Change::Press(press));
        Ok(())
    }

    pub async fn reshape(&mut self, shape: Shape) -> Result<(), Failure> {
        let Keyframe { field, course } = self.keyframe().await?;
        if field.shape() == shape {
            return Ok(());
        }
        let field = Arc::new(field.refitted(shape).map_err(Failure::TooSmall)?);
        Ok(self.jump(Keyframe { field, course }).await?)
    }

    pub async fn return_to_start(&mut self) -> Result<(), EngineError> {
        let shape = self.engine().await?.shape();
        let mut course = self.course.clone();
        if std::mem::take(&mut course.generation) == 0 {
            return Ok(());
        }
        course.presses.forget_from(0);
        let field = course
            .start
            .refitted(shape)
            .map_or_else(|_| course.start.clone(), Arc::new);
        self.jump(Keyframe { field, course }).await
    }

    /// If the new field cannot be had, the sandbox stays as it was.
    async fn jump(&mut self, keyframe: Keyframe) -> Result<(), EngineError> {
        self.timeline.push(Change::Jump(Box::new(keyframe)), true);
        self.is_current = false;
        if let Err(error) = self.travel(self.timeline.place).await {
            self.timeline.place -= 1;
            self.timeline.forget_undone();
            return Err(error);
        }
        self.timeline.trim();
        Ok(())
    }
}

/// Takes one batch towards a generation.
async fn advance(engine: &mut Engine, course: &mut Course, end: Generation) -> Result<(), EngineError> {
    let schedule = course
        .presses
        .schedule(course.generation..end.min(course.generation + LONGEST_BATCH as Generation));
    course.generation += engine.advance(&schedule, AtExtinction::CarryOn).await? as Generation;
    Ok(())
}
