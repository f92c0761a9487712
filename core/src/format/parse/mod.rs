//! From the text of a format to its [syntax](super::syntax): lines, blocks, loops and graphs.

mod cursor;
mod expression;
mod field;
mod pattern;

use std::collections::HashSet;
use std::iter::Peekable;
use std::ops::Range;
use std::vec;

use self::cursor::{Cursor, Parsed};
use super::expression::{Expr, Id, Memory, Number, Operator, Values, apply};
use super::syntax::{Graph, Item, Kind, Loop, Sum, Variable};
use super::{Format, FormatError};
use crate::text::{quote, unknown};

const MOST_LINES: usize = 1000;
const LONGEST_LINE: usize = 1000;
const MOST_VARIABLES: usize = 2000;
const DEEPEST: usize = 24;
const PROMISES: [&str; 4] = ["simple", "connected", "directed", "acyclic"];

struct Parser<'a> {
    /// Each with the width of its indentation, and a cursor just after that.
    lines: Peekable<vec::IntoIter<(usize, Cursor<'a>)>>,
    variables: Vec<Variable>,
    scope: Vec<Known>,
    /// The index of the innermost loop.
    owner: Option<Id>,
    /// Every variable at its least, and at its most.
    leasts: Values,
    mosts: Values,
    depth: usize,
    is_ambiguous: bool,
}

/// A name that may be used here.
struct Known {
    name: String,
    id: Id,
    /// Whether its loop is over, so that it needs an index.
    is_list: bool,
}

pub fn parse(text: &str) -> Result<Format, FormatError> {
    let mut lines = Vec::new();
    for (line, text) in (1..).zip(text.lines().flat_map(|line| line.split('\r'))) {
        let mut cursor = Cursor { line, text: text.trim_start_matches('\u{feff}'), at: 0 };
        let indentation = cursor.take_while(char::is_whitespace);
        let width =
            indentation.chars().fold(0, |width, it| if it == '\t' { width / 4 * 4 + 4 } else { width + 1 });
        if cursor.is_at_end() {
            continue;
        } else if lines.len() == MOST_LINES || text.len() > LONGEST_LINE {
            return cursor.fail("a format may have at most 1,000 lines of 1,000 bytes");
        }
        lines.push((width, cursor));
    }
    let Some(&(width, _)) = lines.first() else {
        return Cursor { line: 1, text: "", at: 0 }
            .fail("the format is empty; describe a line of input, such as `n:1..100`");
    };
    let (variables, scope, leasts, mosts) = Default::default();
    let lines = lines.into_iter().peekable();
    let mut parser =
        Parser { lines, variables, scope, owner: None, leasts, mosts, depth: 0, is_ambiguous: false };
    let items = parser.block(width)?;
    match parser.lines.next() {
        Some((_, cursor)) => cursor.fail("this line is indented less than the first"),
        None => Ok(Format::new(items, parser.variables, parser.is_ambiguous)),
    }
}

impl<'a> Parser<'a> {
    /// The lines that are indented by `width`.
    fn block(&mut self, width: usize) -> Parsed<Vec<Item>> {
        let mut items = Vec::new();
        while let Some((indented, mut cursor)) = self.lines.next_if(|(indented, _)| *indented >= width) {
            if indented > width {
                return cursor
                    .fail("this indentation matches no block; a block follows a line such as `n times:`");
            } else if !cursor.eat("|") {
                items.extend(self.statement(&mut cursor, width)?);
                continue;
            }
            let (id, mut options) = (self.memory(cursor.line), Vec::new());
            loop {
                let known = self.scope.len();
                cursor.skip_space();
                let mut option = if cursor.is_at_end() {
                    Vec::new()
                } else {
                    self.nested(&mut cursor, |this, it| this.statement(it, width))?
                };
                option.extend(self.indented(&mut cursor, width)?);
                options.push(option);
                self.scope.truncate(known);
                match self.lines.next_if(|(indented, next)| *indented == width && next.peek() == Some('|')) {
                    Some((_, next)) => cursor = Cursor { at: next.at + 1, ..next },
                    None => break,
                }
            }
            self.is_ambiguous |= !have_own_words(&options);
            items.push(Item::Choice(id, options));
        }
        Ok(items)
    }

    /// The lines that follow, if they are indented by more than `width`.
    fn indented(&mut self, cursor: &mut Cursor<'a>, width: usize) -> Parsed<Vec<Item>> {
        match self.lines.peek() {
            Some(&(inner, _)) if inner > width => self.nested(cursor, |this, _| this.block(inner)),
            _ => Ok(Vec::new()),
        }
    }

    fn statement(&mut self, cursor: &mut Cursor<'a>, width: usize) -> Parsed<Vec<Item>> {
        let mut starts_with = |word| {
            cursor.attempt(|it| {
                it.keyword(word)
                    && it.skip_space()
                    && !matches!(it.peek(), Some(':' | '='))
                    && !it.clone().keyword("times")
            })
        };
        if starts_with("let") {
            return self.fields(cursor, Vec::new(), true);
        } else if let Some(kind) = ["tree", "graph"].into_iter().find(|word| starts_with(word)) {
            return self.graph(cursor, kind == "tree");
        }
        let head = cursor.rest().split([':', '"', '#', '=']).next().unwrap_or_default();
        let mut words = head.split([' ', '\t', ',']).skip(1).filter(|word| !word.is_empty());
        if words.any(|word| word.len() > 3 && strsim::osa_distance(word, "times") <= 1)
            && !is_field_list(head)
        {
            return self.times(cursor, width);
        }
        Ok(vec![Item::Line { items: self.fields(cursor, Vec::new(), false)?, line: cursor.line }])
    }

    /// `n times, distinct, sum(k)<=9: ...`
    fn times(&mut self, cursor: &mut Cursor<'a>, width: usize) -> Parsed<Vec<Item>> {
        let (count, mut items) = self.count(cursor)?;
        if !cursor.keyword("times") {
            cursor.skip_space();
            return cursor.expected("`times`, as in `n times: x:1..9`");
        }
        let (mut is_distinct, mut sums) = (false, Vec::new());
        while cursor.eat_spaced(",") {
            match Self::skip_sum(cursor)? {
                Some(sum) => sums.push(sum),
                None if cursor.keyword("distinct") => is_distinct = true,
                None => {
                    return cursor.after_space().expected("`distinct` or a bound such as `sum(n)<=2e5`");
                }
            }
        }
        cursor.skip_space();
        cursor.expect(":", "n times: x:1..9")?;
        let mut repeat = self.repeat(cursor.line, count, |this| {
            let body = match cursor.is_at_end() {
                true => this.indented(cursor, width)?,
                false => this.nested(cursor.after_space(), |this, it| this.statement(it, width))?,
            };
            if body.is_empty() {
                return cursor
                    .fail("nothing is repeated; put fields after the colon, or indent the lines below");
            }
            sums.into_iter().try_for_each(|sum| this.sum(sum)).map(|()| body)
        })?;
        if let Item::Loop(repeat) = &mut repeat {
            repeat.is_distinct = is_distinct;
        }
        items.push(repeat);
        Ok(items)
    }

    /// A number of rounds. A range is a hidden variable, whose item is given too.
    fn count(&mut self, cursor: &mut Cursor) -> Parsed<(Expr, Vec<Item>)> {
        let (start, low) = (*cursor, self.bound(cursor)?);
        if !cursor.eat("..") {
            return Ok((low, Vec::new()));
        }
        let high = self.bound(cursor)?;
        self.not_empty(&start, &low, &high)?;
        self.is_ambiguous = true;
        let kind = Kind::Number { places: 0 };
        let id = self.add(Variable { kind, low, high, is_hidden: true, ..self.blank(start.line) });
        Ok((Expr::Name(id), vec![Item::Value(id)]))
    }

    /// A loop around what `body` parses, in which `i` is its index.
    fn repeat(
        &mut self,
        line: usize,
        count: Expr,
        body: impl FnOnce(&mut Self) -> Parsed<Vec<Item>>,
    ) -> Parsed<Item> {
        let index = self.add(Variable {
            name: "i".to_owned(),
            low: 1.into(),
            high: count.clone(),
            ..self.blank(line)
        });
        let (outer, known) = (self.owner.replace(index), self.scope.len());
        self.scope.push(Known { name: "i".to_owned(), id: index, is_list: false });
        let body = body(self)?;
        self.owner = outer;
        self.scope.remove(known);
        self.scope[known..].iter_mut().for_each(|it| it.is_list = true);
        let is_own = |id: &Id| *id == index || self.variables[*id].owner == Some(index);
        let memories = (index..self.variables.len()).filter(is_own).collect();
        Ok(Item::Loop(Box::new(Loop { count, index, body, memories, is_distinct: false, graph: None })))
    }

    /// Passes over `sum(n)<=9`, whose names may not be known yet, and gives the place after its bracket.
    fn skip_sum(cursor: &mut Cursor<'a>) -> Parsed<Option<Cursor<'a>>> {
        if !cursor.eat_spaced("sum(") {
            return Ok(None);
        }
        let (start, mut depth) = (*cursor, 1);
        while let Some(letter) = cursor.peek().filter(|&it| it != ':' && (depth > 0 || it != ',')) {
            let is_between_words = !cursor.text[..cursor.at].trim_end().ends_with([')', '=']);
            if depth == 0 && letter.is_whitespace() && is_between_words {
                break;
            }
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            cursor.take();
        }
        Ok(Some(start))
    }

    /// Parses what [`Self::skip_sum`] passed over, at the end of the loop's body.
    fn sum(&mut self, mut cursor: Cursor) -> Parsed<()> {
        let (start, index) = (cursor, self.owner.unwrap_or(0));
        let term = self.term(&mut cursor, index + 1..self.variables.len())?;
        cursor.expect(")", "sum(n)<=2e5")?;
        cursor.skip_space();
        cursor.expect("<=", "sum(n)<=2e5")?;
        cursor.skip_space();
        let (place, limit) = (cursor, self.bound(&mut cursor)?);
        if limit.names().iter().any(|&id| id >= index) {
            return place.fail("the limit of a sum may use only values from before its loop");
        } else if !cursor.is_at_end() && !cursor.rest().starts_with([' ', '\t', ',', ':']) {
            return cursor.expected("the end of the sum");
        }
        let Some(last) = term.names().into_iter().max().filter(|&id| id > index) else {
            return start.fail("a sum must be over a value from inside its loop");
        };
        let total = self.memory(start.line);
        // Several alternatives may each have a value of that name, and all of them count.
        for id in index + 1..=last {
            if self.variables[id].name != self.variables[last].name {
                continue;
            }
            // A length is known together with its text, which is the next variable.
            let id = id + usize::from(matches!(self.variables[id].kind, Kind::Internal));
            let term = self.term(&mut { start }, index + 1..id + 1)?;
            self.variables[id].sums.push(Sum { term, limit: limit.clone(), index, total });
        }
        Ok(())
    }

    /// The term of a sum, which may use the `inner` variables of its loop wherever they are in it.
    fn term(&mut self, cursor: &mut Cursor, inner: Range<Id>) -> Parsed<Expr> {
        let known = self.scope.len();
        for id in inner.filter(|&id| !matches!(self.variables[id].kind, Kind::Internal)) {
            self.scope.push(Known { name: self.variables[id].name.clone(), id, is_list: false });
        }
        let term = self.bound(cursor);
        self.scope.truncate(known);
        term
    }

    /// `1..n: u v ...` for a tree, and `1..n, m edges, simple connected: u v ...` for a graph.
    fn graph(&mut self, cursor: &mut Cursor<'a>, is_tree: bool) -> Parsed<Vec<Item>> {
        let example = if is_tree { "tree 1..n: u v" } else { "graph 1..n, m edges, simple: u v" };
        let (start, mut node) = (*cursor, self.blank(cursor.line));
        self.range(cursor, &mut node, false)?;
        if !matches!(node.kind, Kind::Number { places: 0 }) {
            return start.fail("nodes are numbered by integers below 10^38");
        }
        let spanning = node.high.clone().with(Operator::Subtract, node.low.clone());
        let (mut count, mut items, mut promises) = (spanning.clone(), Vec::new(), Vec::new());
        if is_tree {
            promises.extend(["simple", "connected", "acyclic"]);
        } else {
            cursor.expect(",", example)?;
            cursor.skip_space();
            (count, items) = self.count(cursor)?;
            cursor.skip_space();
            cursor.expect("edges", example)?;
            loop {
                cursor.eat(",");
                let place = *cursor.after_space();
                match cursor.name() {
                    Some(word) if PROMISES.contains(&word) => promises.push(word),
                    Some(word) => return place.fail(unknown("kind of graph", word, PROMISES)),
                    None => break,
                }
            }
        }
        cursor.expect(":", example)?;
        let [is_simple, is_connected, is_directed, is_acyclic] =
            PROMISES.map(|word| promises.contains(&word));
        let mut ends = [0; 2];
        let mut repeat = self.repeat(start.line, count, |this| {
            for end in &mut ends {
                let (place, name) = (*cursor.after_space(), cursor.name());
                let Some(name) = name.filter(|_| cursor.peek().is_none_or(char::is_whitespace)) else {
                    return place
                        .expected(&format!("a bare name for each end of an edge, as in `{example}`"));
                };
                *end = this.declare(
                    &place,
                    name,
                    Variable { owner: this.owner, is_remembered: true, ..node.clone() },
                )?;
            }
            let mut items = this.modifiers(cursor, &ends)?;
            items.extend(ends.map(Item::Value));
            Ok(vec![Item::Line { items: this.fields(cursor, items, false)?, line: start.line }])
        })?;
        if let Item::Loop(repeat) = &mut repeat {
            repeat.graph = Some(Graph { ends, is_simple, is_connected, is_directed, is_acyclic });
        }
        items.push(repeat);
        Ok(items)
    }

    fn declare(&mut self, place: &Cursor, name: &str, mut variable: Variable) -> Parsed<Id> {
        let is_taken = |known: &Known| {
            known.name == name
                && self.variables[known.id].line == place.line
                && self.variables[known.id].owner == self.owner
        };
        if name != "_" && self.scope.iter().any(is_taken) {
            return place.fail(format!(
                "{} is used twice on this line; give each value a name of its own",
                quote(name)
            ));
        } else if self.variables.len() >= MOST_VARIABLES {
            return place.fail("this format has too many fields; use arrays and loops");
        }
        if let Kind::Text { pattern, .. } = &variable.kind {
            let [low, high] = match pattern {
                Some(_) => [variable.low.clone(), variable.high.clone()],
                None => [1.into(), variable.most.into()],
            };
            self.add(Variable { name: format!("len({name})"), low, high, ..self.blank(place.line) });
        }
        variable.name = name.to_owned();
        let id = self.add(variable);
        self.scope.push(Known { name: name.to_owned(), id, is_list: false });
        Ok(id)
    }

    fn blank(&self, line: usize) -> Variable {
        Variable::new(line, self.owner)
    }

    fn memory(&mut self, line: usize) -> Id {
        self.add(self.blank(line))
    }

    fn add(&mut self, mut variable: Variable) -> Id {
        variable.least = self.estimate(&variable.low, false).unwrap_or(0);
        variable.most = self.estimate(&variable.high, true).unwrap_or(i128::MAX).max(variable.least);
        for (values, estimate) in [(&mut self.leasts, variable.least), (&mut self.mosts, variable.most)] {
            values.now.push(estimate.into());
            values.memories.push(Memory::default());
        }
        self.variables.push(variable);
        self.variables.len() - 1
    }

    /// A guess at the least or the most that `expr` can be.
    fn estimate(&self, expr: &Expr, is_most: bool) -> Option<i128> {
        match expr.without_indexes() {
            Expr::Binary(Operator::Subtract, it) => {
                self.estimate(&it[0], is_most)?.checked_sub(self.estimate(&it[1], !is_most)?)
            }
            expr => expr.integer(if is_most { &self.mosts } else { &self.leasts }),
        }
    }

    fn not_empty(&self, place: &Cursor, low: &Expr, high: &Expr) -> Parsed<()> {
        match (low, high) {
            (Expr::Constant(low), Expr::Constant(high))
                if apply(Operator::Greater, *low, *high) == Some(Number::from(1)) =>
            {
                place.fail(format!("nothing lies from {low} to {high}; the lower bound comes first"))
            }
            _ => Ok(()),
        }
    }

    /// Calls `parse`, unless that would go too deep for the stack.
    fn nested<'b, T>(
        &mut self,
        cursor: &mut Cursor<'b>,
        parse: impl FnOnce(&mut Self, &mut Cursor<'b>) -> Parsed<T>,
    ) -> Parsed<T> {
        if self.depth == DEEPEST {
            return cursor.fail(format!("brackets and blocks may be nested {DEEPEST} deep at most"));
        }
        self.depth += 1;
        parse(self, cursor).inspect(|_| self.depth -= 1)
    }
}

/// Whether each alternative starts with fixed text that no other starts with.
fn have_own_words(options: &[Vec<Item>]) -> bool {
    let mut seen = HashSet::new();
    options.iter().all(|option| match option.first() {
        Some(Item::Line { items, .. }) => {
            matches!(items.first(), Some(Item::Literal { text, .. }) if text.split(' ').next().is_some_and(|word| !word.is_empty() && seen.insert(word)))
        }
        _ => false,
    })
}

/// Whether it is just names with commas between them, as in `start, time`.
fn is_field_list(head: &str) -> bool {
    head.split(',').all(|name| !name.trim().contains([' ', '\t']))
}
