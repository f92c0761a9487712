//! What the commands may ask of a problem, of a case and of a prepared rival.

use std::any::Any;
use std::fmt::Display;

use anyhow::{Result, anyhow};
use serde::{Deserialize, Serialize};
use tiltyard_core::crosscheck::Agreed;
use tiltyard_core::format::Shape;
use tiltyard_core::text::{self, ParseError};
use tiltyard_core::{Finding, Stage};
use tiltyard_reports::Section;

use super::{About, Custom, Extent, Gap, WorkloadSizes};
use crate::input::Input;

/// Draws a failing case in the problem's own way, into the section that shows it as text.
pub type Illustrate = fn(&mut Section, &About, &Finding);

/// What `check` needs of any problem, whether it is written in Rust or given as a format with programs.
pub trait Checkable: Send + Sync {
    fn name(&self) -> &str;

    fn about(&self) -> About;

    fn illustrator(&self) -> Option<Illustrate>;

    /// A user's file as a case, if it is a valid one.
    fn read(&self, input: &Input) -> Result<Source>;

    /// The text of the case from `source`.
    fn text(&self, source: &Source) -> Result<String>;

    /// Offers the text of ever smaller cases to `fails`, going on from each for which it holds. With
    /// `for_program`, a case inside the contest's limits stays there.
    fn shrink(
        &self,
        source: &Source,
        for_program: bool,
        fails: &mut dyn FnMut(String) -> bool,
        go_on: &mut dyn FnMut() -> bool,
    ) -> Result<()>;

    /// Itself, if programs give its answers. Otherwise a worker does.
    fn as_custom(&self) -> Option<&Custom> {
        None
    }
}

/// A problem in Rust, of any types.
pub trait AnyProblem: Checkable {
    fn workloads(&self) -> Vec<WorkloadSizes>;

    /// The same problem, with the planted bug called `name` as the only rival to be cross-checked.
    fn with_planted(&self, name: &str) -> Result<Box<dyn AnyProblem>>;

    /// Only a text can be at fault.
    fn case(&self, source: &Source) -> Result<Box<dyn AnyCase + '_>, ParseError>;
}

/// Where a case comes from. Any process makes the same case of it.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    /// The generator, from a seed, over all that the rivals take.
    Full(u64),
    /// The same, inside the limits that a user's program may rely on.
    Contest(u64),
    /// A format or a user's generator, at a size and in a style.
    Shaped {
        shape: Shape,
        seed: u64,
    },
    /// Every choice uniform, from a seed.
    Uniform(u64),
    /// A workload, by its place in the list.
    Workload {
        index: usize,
        size: usize,
        seed: u64,
    },
    /// The input of a fuzz target.
    Bytes(Vec<u8>),
    Text(String),
}

/// A case of any problem. It is shown in its text form.
pub trait AnyCase: Display {
    /// Compares every rival with the reference, and tells `announce` the name of each before it runs.
    fn cross_check(&self, announce: &dyn Fn(&'static str)) -> Result<Agreed, Box<Finding>>;

    /// The reference's answer, with the verdict on a program's `output` if there is one.
    fn answer(&self, output: Option<&str>) -> Result<Answered, Box<Finding>>;

    /// The answers after each step of the case, by the reference and by the rival `culprit`.
    fn stages(&self, culprit: &str) -> Vec<Stage>;

    /// How many operations it holds.
    fn operations(&self) -> usize;

    /// Whether it is inside the limits that a user's program may rely on.
    fn fits_contest(&self) -> bool;

    /// Does the preparation of the rival at `index` in the problem's list.
    fn prepare(&self, index: usize) -> Box<dyn AnyPrepared + '_>;

    /// Whether the answer `got` is right, given the reference's.
    fn accepts(&self, expected: &dyn Any, got: &dyn Any) -> bool;
}

/// What a program is held to on one case.
#[derive(Clone, Serialize, Deserialize)]
pub struct Answered {
    /// The case.
    pub input: String,
    /// What a program should print.
    pub expected: String,
    /// The reference's whole answer, if an output came with the question and programs print only a part.
    pub in_full: Option<String>,
    pub is_trivial: bool,
    /// Whether the output that came with the question is right.
    pub is_accepted: bool,
    /// Only for a problem of the user's own.
    #[serde(skip)]
    pub extent: Option<Extent>,
    /// Why there is no expected answer.
    #[serde(skip)]
    pub gap: Option<Gap>,
}

impl Answered {
    /// The case with its last line feed. One with no lines has none.
    pub fn as_file(&self) -> String {
        let has_lines = self.extent.as_ref().is_none_or(|extent| extent.bytes > 0);
        format!("{}{}", self.input, if has_lines { "\n" } else { "" })
    }
}

/// A rival that is ready to answer one case.
pub trait AnyPrepared {
    fn answer(&mut self) -> Box<dyn Any>;

    /// Answers for the clock alone.
    fn run(&mut self);

    /// The memory that its preparation holds, if it has one worth timing apart.
    fn index_bytes(&self) -> Option<usize>;
}

/// The problems that a command line knows.
#[derive(Default)]
pub struct Problems(pub Vec<Box<dyn AnyProblem>>);

impl Problems {
    pub fn find(&self, name: &str) -> Result<&dyn AnyProblem> {
        let found = self.all().find(|problem| problem.name() == name);
        found.ok_or_else(|| anyhow!(text::unknown("problem", name, self.all().map(|it| it.name()))))
    }

    /// The problem called `name`, or all of them.
    pub fn select(&self, name: Option<&str>) -> Result<Vec<&dyn AnyProblem>> {
        name.map_or_else(|| Ok(self.all().collect()), |name| Ok(vec![self.find(name)?]))
    }

    pub fn all(&self) -> impl Iterator<Item = &dyn AnyProblem> {
        self.0.iter().map(Box::as_ref)
    }
}
