//! What a thread drives: a match on this machine, or one over the network.

use crate::play::online::Wired;
use crate::play::{Moment, PlayError, Request, Runner, UnsavedMatch, View, Wake};

pub enum Driven {
    Local(Box<Runner>),
    Linked(Box<Wired>),
}

impl Driven {
    pub fn runner(&mut self) -> &mut Runner {
        match self {
            Self::Local(runner) => runner,
            Self::Linked(wired) => wired.online.runner(),
        }
    }

    pub fn submit(&mut self, request: Request) {
        match self {
            Self::Local(runner) => runner.submit(request),
            Self::Linked(wired) => wired.online.submit(request),
        }
    }

    pub fn tick(&mut self, now: Moment) -> Result<Wake, PlayError> {
        match self {
            Self::Local(runner) => runner.tick(now),
            Self::Linked(wired) => wired.tick(now),
        }
    }

    pub fn view(&self) -> View {
        match self {
            Self::Local(runner) => runner.view(),
            Self::Linked(wired) => wired.online.view(),
        }
    }

    pub fn close(&mut self, now: Moment) -> Vec<UnsavedMatch> {
        match self {
            Self::Local(runner) => runner.close(now),
            Self::Linked(wired) => wired.close(now),
        }
    }
}
