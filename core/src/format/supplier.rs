//! What a [walk](super::walk) asks of its source of values: a generator, a reader, or an edited record.

use super::expression::{Id, Values};
use super::syntax::{Graph, Variable};

/// A part of a case that can be tried again.
#[derive(Clone, Copy)]
pub enum Part {
    Value,
    Line,
    Choice,
    /// Counted from 0.
    Round(usize),
    Whole,
}

/// A request for a variable's value.
pub struct Ask<'a> {
    pub id: Id,
    pub variable: &'a Variable,
    /// For a number its range, in units of its last place. For a text, that of its length.
    pub low: i128,
    pub high: i128,
    /// The range of a big integer.
    pub digits: Option<&'a [String; 2]>,
    /// How often it has been refused.
    pub failures: usize,
    /// Whether it follows the last word with no space.
    pub is_joined: bool,
    pub values: &'a mut Values,
}

pub trait Supplier {
    /// What it takes to go back to an earlier point.
    type Mark: Copy + Default;

    /// None if there is no such value to be had.
    fn number(&mut self, ask: Ask) -> Option<i128>;

    fn text(&mut self, ask: Ask) -> Option<String>;

    fn pick(&mut self, id: Id, options: usize) -> usize;

    fn literal(&mut self, _text: &str, _is_joined: bool) -> bool {
        true
    }

    fn end_line(&mut self) -> bool {
        true
    }

    fn end(&mut self) -> bool {
        true
    }

    /// How the last number was written, if it came from a text.
    fn spelling(&self) -> Option<&str> {
        None
    }

    /// Announces a graph whose nodes are numbered from `first`. False if there can be no such graph.
    fn start_graph(&mut self, _graph: &Graph, _first: i128, _nodes: usize, _edges: usize) -> bool {
        true
    }

    /// Tells of a value for a hidden variable that might have avoided the coming fault.
    fn hint(&mut self, _id: Id, _value: i128) {}

    fn mark(&self) -> Self::Mark {
        Self::Mark::default()
    }

    /// Whether to try `part` again from `mark`, after so many `failures`.
    fn again(&mut self, _mark: Self::Mark, _part: Part, _failures: usize) -> bool {
        false
    }

    /// How far it has got. Of many faults, the furthest is reported.
    fn position(&self) -> usize {
        0
    }
}
