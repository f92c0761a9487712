//! A format after parsing. An array is a loop that stays on its line, and a graph is a loop with a promise.

use super::expression::{Expr, Id};
use super::pattern::{Class, Pattern};

#[derive(Clone, Debug)]
pub enum Item {
    Value(Id),
    Literal {
        text: String,
        line: usize,
    },
    /// No space comes before the next word.
    Join,
    /// Starts a group such as `x,y:1..9 distinct`, by clearing its memory.
    Forget(Id),
    Line {
        items: Vec<Item>,
        line: usize,
    },
    Loop(Box<Loop>),
    /// The variable holds the number of the option that is taken.
    Choice(Id, Vec<Vec<Item>>),
}

#[derive(Clone, Debug)]
pub struct Loop {
    pub count: Expr,
    /// The variable `i`.
    pub index: Id,
    pub body: Vec<Item>,
    /// The memories that are cleared when it starts.
    pub memories: Vec<Id>,
    /// Whether no two rounds may print the same. They are remembered under `index`.
    pub is_distinct: bool,
    pub graph: Option<Graph>,
}

#[derive(Clone, Debug)]
pub struct Graph {
    /// The variables for the two ends of an edge. Their range is that of the nodes.
    pub ends: [Id; 2],
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
}

#[derive(Clone, Debug, Default)]
pub enum Kind {
    /// An index, a text's length or a memory: something that the user did not name.
    #[default]
    Internal,
    Number {
        places: u32,
    },
    /// Its length is the variable just before it.
    Text {
        /// None for a [big](super::big) integer.
        pattern: Option<Pattern>,
        alphabet: Class,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Order {
    Rising,
    Falling,
}

#[derive(Clone, Debug)]
pub struct Variable {
    pub name: String,
    /// The line of the format.
    pub line: usize,
    pub kind: Kind,
    pub low: Expr,
    pub high: Expr,
    /// Estimates of `low` and `high` over all cases, as integers.
    pub least: i128,
    pub most: i128,
    pub is_hidden: bool,
    pub is_prime: bool,
    pub is_distinct: bool,
    pub order: Option<Order>,
    /// The memory of the values among which it is distinct or ordered.
    pub group: Id,
    /// Whether those are its own values in the rounds of its loop, and not its neighbours in `x,y,z`.
    pub spans_rounds: bool,
    pub condition: Option<Expr>,
    /// The index of the innermost loop around it.
    pub owner: Option<Id>,
    /// Whether its values in earlier rounds are needed.
    pub is_remembered: bool,
    /// The sums whose terms are known once it is.
    pub sums: Vec<Sum>,
}

impl Variable {
    pub fn new(line: usize, owner: Option<Id>) -> Self {
        Self {
            name: String::new(),
            line,
            kind: Kind::Internal,
            low: 0.into(),
            high: 0.into(),
            least: 0,
            most: 0,
            is_hidden: false,
            is_prime: false,
            is_distinct: false,
            order: None,
            group: 0,
            spans_rounds: false,
            condition: None,
            owner,
            is_remembered: false,
            sums: Vec::new(),
        }
    }

    pub fn places(&self) -> u32 {
        if let Kind::Number { places } = self.kind { places } else { 0 }
    }
}

/// `sum(term)<=limit`, over the rounds of the loop with `index`.
#[derive(Clone, Debug)]
pub struct Sum {
    pub term: Expr,
    pub limit: Expr,
    pub index: Id,
    /// The memory of the running total.
    pub total: Id,
}
