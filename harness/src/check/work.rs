//! The part of a check that runs in a worker: everything that calls a rival.

use std::path::Path;

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tiltyard_core::crosscheck::Agreed;
use tiltyard_core::{Finding, Stage};

use crate::problem::{Answered, AnyCase, AnyProblem, Source};
use crate::worker::{self, GENERATOR};

pub const JOB: &str = "check";

/// One question about each of some cases. The replies stop after the first that is a failure.
#[derive(Serialize, Deserialize)]
pub(super) struct Request {
    /// The same in every request to one worker.
    pub planted: Option<String>,
    pub question: Question,
    pub sources: Vec<Source>,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) enum Question {
    CrossCheck,
    /// The reference's answer, and whether this output of a program is right.
    Answer(Option<String>),
    /// The answers after each step, by the reference and by this rival.
    Stages(String),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply {
    Agreed {
        is_trivial: bool,
    },
    Answered(Answered),
    Stages(Vec<Stage>),
    /// The text is not a case, which a faulty shrinking step may bring about.
    Invalid,
    Failed(Box<Finding>),
}

pub fn serve(problem: &dyn AnyProblem, status: &Path) -> Result<()> {
    let (reference, mut with_bug) = (problem.about().rivals.swap_remove(0).name, None);
    worker::serve(status, |Request { planted, question, sources }, announcer| {
        if let (Some(name), None) = (planted, &with_bug) {
            with_bug = Some(problem.with_planted(&name)?);
        }
        let mut replies = Vec::new();
        for (index, source) in sources.iter().enumerate() {
            announcer.announce(index, GENERATOR);
            let case = with_bug.as_deref().unwrap_or(problem).case(source);
            let announce = |name: &str| announcer.announce(index, name);
            replies.push(case.map_or(Reply::Invalid, |case| reply(&*case, &question, &reference, announce)));
            if let Some(Reply::Failed(_)) = replies.last() {
                break;
            }
        }
        Ok(replies)
    })
}

fn reply(case: &dyn AnyCase, question: &Question, reference: &str, announce: impl Fn(&str)) -> Reply {
    let reply = match question {
        Question::CrossCheck => case
            .cross_check(&|name| announce(name))
            .map(|agreed| Reply::Agreed { is_trivial: agreed == Agreed::Trivially }),
        Question::Answer(output) => {
            announce(reference);
            case.answer(output.as_deref()).map(Reply::Answered)
        }
        Question::Stages(culprit) => {
            announce(culprit);
            Ok(Reply::Stages(case.stages(culprit)))
        }
    };
    reply.unwrap_or_else(Reply::Failed)
}
