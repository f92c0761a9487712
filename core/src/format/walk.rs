//! Goes through a format once, taking each value from a supplier and testing it against every rule.
//!
//! ```text
//! a generator's choices --.
//! the words of a text ----+--> walk --> a valid case, or the rule that was broken
//! an edited record -------'
//! ```
//!
//! The rules are tested here alone, so generating, reading and shrinking cannot disagree about what is valid.

use std::collections::HashSet;
use std::fmt::Write;

use super::expression::{Expr, Id, Number, Operator, Values, apply, is_prime};
use super::fault::{Cause, Fault, UNDEFINED, Walked, require};
use super::record::Record;
use super::supplier::{Ask, Part, Supplier};
use super::syntax::{Item, Kind, Loop, Order};
use super::{Case, Format, big, graph};

/// The most values, characters of text and rounds in one case.
pub const MOST_STEPS: usize = 30_000_000;
const MOST_BYTES: usize = 120 << 20;

pub struct Walker<'f, S> {
    format: &'f Format,
    pub supplier: S,
    values: Values,
    /// The latest digits of each big integer.
    digits: Vec<String>,
    text: String,
    is_joined: bool,
    /// The memories that have been added to, in order.
    trail: Vec<Id>,
    /// Kept only for shrinking.
    pub record: Option<Record<'f>>,
    /// The highest value of each variable.
    highest: Vec<i128>,
    /// For each loop and text whose length can vary, its rounds or characters so far.
    lengths: Vec<usize>,
    steps: usize,
    /// Steps with those that were taken back, and how many of them may be spent before giving up.
    pub work: usize,
    pub patience: usize,
    /// The supplier's furthest position at a fault, and the faults there.
    pub furthest: (usize, Vec<Fault<'f>>),
}

impl<'f, S: Supplier> Walker<'f, S> {
    pub fn new(format: &'f Format, supplier: S) -> Self {
        let count = format.variables.len();
        Self {
            format,
            supplier,
            values: Values::new(count),
            digits: vec![String::new(); count],
            text: String::new(),
            is_joined: false,
            trail: Vec::new(),
            record: None,
            highest: vec![0; count],
            lengths: vec![0; count],
            steps: 0,
            work: 0,
            patience: 50_000,
            furthest: (0, Vec::new()),
        }
    }

    pub fn run(&mut self) -> Walked<'f, Case> {
        let format = self.format;
        self.retry(Part::Whole, |this, _| {
            this.items(&format.items)?;
            require(this.supplier.end(), 0, Cause::Other("the format ends here, but the input goes on"))
        })?;
        let sizes = format.sizes.counts().map(|id| (format.variables[id].name.clone(), self.highest[id]));
        Ok(Case {
            text: std::mem::take(&mut self.text),
            counts: sizes.filter(|(name, _)| !name.is_empty()).collect(),
            size: self.lengths.iter().copied().fold(1, usize::max),
            is_capped: false,
        })
    }

    fn retry(&mut self, part: Part, mut attempt: impl FnMut(&mut Self, usize) -> Walked<'f>) -> Walked<'f> {
        let (mark, recorded) = (self.supplier.mark(), self.record.as_ref().map(Record::mark));
        let (length, is_joined, trail, steps) =
            (self.text.len(), self.is_joined, self.trail.len(), self.steps);
        for failures in 0.. {
            let Err(fault) = attempt(self, failures) else { break };
            let position = self.supplier.position();
            if position > self.furthest.0 {
                self.furthest.0 = position;
                self.furthest.1.clear();
            }
            if position == self.furthest.0 && self.furthest.1.len() < 4 && !self.furthest.1.contains(&fault) {
                self.furthest.1.push(fault);
            }
            self.work += 1;
            self.patience = self.patience.max(50 * self.steps);
            if self.work > self.patience || !self.supplier.again(mark, part, failures + 1) {
                return Err(fault);
            }
            self.text.truncate(length);
            (self.is_joined, self.steps) = (is_joined, steps);
            for id in self.trail.drain(trail..) {
                let memory = &mut self.values.memories[id];
                memory.list.pop().map(|value| memory.set.remove(&value));
            }
            self.record.iter_mut().zip(recorded).for_each(|(record, mark)| record.rewind(mark));
        }
        Ok(())
    }

    fn items(&mut self, items: &'f [Item]) -> Walked<'f> {
        items.iter().try_for_each(|item| self.item(item))
    }

    fn item(&mut self, item: &'f Item) -> Walked<'f> {
        match item {
            Item::Value(id) => return self.retry(Part::Value, |this, failures| this.value(*id, failures)),
            Item::Literal { text, line } => {
                require(self.supplier.literal(text, self.is_joined), *line, Cause::Literal(text))?;
                self.print(text);
            }
            Item::Join => self.is_joined = true,
            Item::Forget(id) => self.forget(*id),
            Item::Line { items, line } => self.retry(Part::Line, |this, _| {
                this.items(items)?;
                require(this.supplier.end_line(), *line, Cause::Other("the line should end here"))?;
                this.text.push('\n');
                this.is_joined = false;
                Ok(())
            })?,
            Item::Loop(repeat) => self.repeat(repeat)?,
            Item::Choice(id, options) => self.retry(Part::Choice, |this, _| {
                let picked = this.supplier.pick(*id, options.len());
                this.note(*id, picked as i128);
                this.items(&options[picked])
            })?,
        }
        Ok(())
    }

    fn repeat(&mut self, repeat: &'f Loop) -> Walked<'f> {
        let line = self.format.variables[repeat.index].line;
        let count = self.evaluate(&repeat.count, line)?.floor(0).unwrap_or(-1);
        require(count >= 0, line, Cause::Other("the count is negative"))?;
        let count = self.within_limit(&repeat.count, count, line)?;
        repeat.memories.iter().for_each(|&id| self.forget(id));
        let nodes = repeat.graph.as_ref().map(|graph| {
            let (first, last) = self.range(graph.ends[0])?;
            let nodes = self.within_limit(
                &self.format.variables[graph.ends[0]].high,
                last.saturating_sub(first).saturating_add(1).max(0),
                line,
            )?;
            let is_possible = self.supplier.start_graph(graph, first, nodes, count);
            require(is_possible, line, Cause::Other("no such graph has these numbers of nodes and edges"))
                .map(|()| (graph, first, nodes))
        });
        let nodes = nodes.transpose()?;
        let mut starts = Vec::new();
        for round in 0..count {
            starts.extend(self.record.as_ref().map(|record| record.entries.len()));
            self.retry(Part::Round(round), |this, _| {
                this.values.now[repeat.index] = (round as i128 + 1).into();
                let start = this.text.len();
                this.spend(1, line)?;
                this.items(&repeat.body)?;
                let is_new = !repeat.is_distinct
                    || this.remember(repeat.index, Number::of_text(&this.text[start..]).units, true);
                require(
                    is_new,
                    line,
                    Cause::Other("this repeats an earlier round, and they must be distinct"),
                )
            })
            .inspect_err(|_| self.suggest(&repeat.count, round as i128))?;
        }
        if let Some((graph, first, nodes)) = nodes {
            let [from, to] = graph.ends.map(|id| &self.values.memories[id].list);
            let edges = Vec::from_iter(
                from.iter().zip(to).map(|(from, to)| [from, to].map(|end| end.abs_diff(first) as usize)),
            );
            self.work += nodes;
            graph::verify(graph, nodes, &edges)
                .map_err(|cause| Fault { line, cause: Cause::Other(cause) })?;
        }
        if !repeat.count.names().is_empty() {
            self.lengths[repeat.index] += nodes.map_or(count, |(.., nodes)| count.max(nodes));
        }
        if let Some(record) = &mut self.record {
            record.add_loop(self.format, repeat, starts, nodes.map(|(_, first, nodes)| (first, nodes)));
        }
        Ok(())
    }

    fn value(&mut self, id: Id, failures: usize) -> Walked<'f> {
        let variable = &self.format.variables[id];
        let fails = |holds: bool, words| require(holds, variable.line, Cause::Value(id, words));
        self.spend(1, variable.line)?;
        let value = match variable.kind {
            Kind::Text { .. } => self.text_value(id, failures)?,
            _ => self.number(id, failures)?,
        };
        self.values.now[id] = value;
        if let Some(condition) = &variable.condition {
            fails(self.evaluate(condition, variable.line)?.units != 0, "breaks the condition after `where`")?;
        }
        if variable.is_distinct || variable.order.is_some() {
            fails(
                self.remember(variable.group, value.units, variable.is_distinct),
                "repeats an earlier value, and they must be distinct",
            )?;
        }
        if variable.is_remembered {
            self.remember(id, value.units, false);
        }
        for sum in &variable.sums {
            let (term, limit) =
                (self.evaluate(&sum.term, variable.line)?, self.evaluate(&sum.limit, variable.line)?);
            let before =
                Number { units: self.values.memories[sum.total].list.last().copied().unwrap_or(0), ..term };
            let total = apply(Operator::Add, before, term)
                .filter(|&total| apply(Operator::AtMost, total, limit) == Some(1.into()));
            require(
                total.is_some(),
                self.format.variables[sum.total].line,
                Cause::Value(id, "takes the sum past its limit"),
            )?;
            self.remember(sum.total, total.unwrap_or_default().units, false);
        }
        Ok(())
    }

    fn number(&mut self, id: Id, failures: usize) -> Walked<'f, Number> {
        let variable = &self.format.variables[id];
        let (line, places) = (variable.line, variable.places());
        let (mut low, mut high) = self.range(id)?;
        match (variable.order, self.values.memories[variable.group].list.last()) {
            (Some(Order::Rising), Some(&previous)) => low = low.max(previous),
            (Some(Order::Falling), Some(&previous)) => high = high.min(previous),
            _ => {}
        }
        let ask = Ask {
            id,
            variable,
            low,
            high,
            digits: None,
            failures,
            is_joined: self.is_joined,
            values: &mut self.values,
        };
        let supplied = self.supplier.number(ask);
        let Some(units) = supplied.filter(|units| (low..=high).contains(units)) else {
            supplied.inspect(|&units| {
                self.suggest(if units < low { &variable.low } else { &variable.high }, units)
            });
            return Err(Fault {
                line,
                cause: Cause::Outside(id, Number { units: low, places }, Number { units: high, places }),
            });
        };
        require(!variable.is_prime || is_prime(units), line, Cause::Value(id, "must be a prime"))?;
        self.note(id, units);
        let number = Number { units, places };
        if !variable.is_hidden {
            self.separate();
            match self.supplier.spelling().filter(|_| places > 0) {
                Some(spelling) => self.text.push_str(spelling),
                None => write!(self.text, "{number}").expect("a string can be written to"),
            }
        }
        Ok(number)
    }

    fn text_value(&mut self, id: Id, failures: usize) -> Walked<'f, Number> {
        let format = self.format;
        let variable = &format.variables[id];
        let Kind::Text { pattern, alphabet } = &variable.kind else {
            unreachable!("the caller has seen its kind")
        };
        let (line, length) = (variable.line, &format.variables[id - 1]);
        let low = self.evaluate(&length.low, line)?.floor(0).unwrap_or(0).max(0);
        let high = length.high.integer(&self.values).unwrap_or(i128::MAX);
        self.within_limit(&length.low, low, line)?;
        let digits = pattern.is_none().then(|| {
            let text_of = |id: Id| Some(self.digits[id].clone()).filter(|digits| !digits.is_empty());
            let [low, high] =
                [&variable.low, &variable.high].map(|bound| big::bound(bound, &self.values, &text_of));
            low.zip(high).map(<[String; 2]>::from).ok_or(Fault { line, cause: UNDEFINED })
        });
        let digits = digits.transpose()?;
        self.work += digits.iter().flatten().map(|bound| bound.len() / 1000).sum::<usize>();
        let ask = Ask {
            id,
            variable,
            low,
            high,
            digits: digits.as_ref(),
            failures,
            is_joined: self.is_joined,
            values: &mut self.values,
        };
        let text = self.supplier.text(ask);
        let count = text.as_ref().map_or(0, |text| text.chars().count());
        self.spend(count, line)?;
        let is_valid = |text: &String| match (pattern, &digits) {
            (Some(pattern), _) => pattern.matches(text, &self.values),
            (_, Some([low, high])) => {
                big::is_integer(text) && big::compare(low, text).is_le() && big::compare(text, high).is_le()
            }
            _ => false,
        };
        let Some(text) = text.filter(is_valid) else {
            // No text at all more likely means that a loop has gone on too long.
            if count > 0 {
                self.suggest(if count as i128 > high { &length.high } else { &length.low }, count as i128);
            }
            let words = if pattern.is_some() {
                "must fit its regular expression"
            } else {
                "must be an integer in its range"
            };
            return Err(Fault { line, cause: Cause::Value(id, words) });
        };
        self.values.now[id - 1] = (count as i128).into();
        self.note(id - 1, count as i128);
        if length.low != length.high || !length.low.names().is_empty() {
            self.lengths[id] += count;
        }
        if let Some(record) = &mut self.record {
            record.add_text(
                format,
                id,
                text.chars().map(|letter| alphabet.letters.iter().position(|&it| it == letter).unwrap_or(0)),
            );
        }
        self.print(&text);
        let value = Number::of_text(&text);
        if pattern.is_none() {
            self.digits[id] = text;
        }
        Ok(value)
    }

    fn range(&self, id: Id) -> Walked<'f, (i128, i128)> {
        let variable = &self.format.variables[id];
        let low = self.evaluate(&variable.low, variable.line)?.ceiling(variable.places());
        let high = self.evaluate(&variable.high, variable.line)?.floor(variable.places());
        low.zip(high).ok_or(Fault { line: variable.line, cause: UNDEFINED })
    }

    fn evaluate(&self, expr: &Expr, line: usize) -> Walked<'f, Number> {
        expr.value(&self.values).ok_or(Fault { line, cause: UNDEFINED })
    }

    /// Refuses a `count` that no case could hold, before any of it is made.
    fn within_limit(&mut self, expr: &Expr, count: i128, line: usize) -> Walked<'f, usize> {
        let left = (MOST_STEPS - self.steps.min(MOST_STEPS)) as i128;
        if count > left {
            self.suggest(expr, left / 2);
        }
        require(count <= left, line, Cause::TooLarge).map(|()| count as usize)
    }

    fn spend(&mut self, steps: usize, line: usize) -> Walked<'f> {
        (self.steps, self.work) = (self.steps + steps, self.work + steps);
        require(self.steps <= MOST_STEPS && self.text.len() <= MOST_BYTES, line, Cause::TooLarge)
    }

    /// Hints at values of hidden variables that would make `expr` equal `wanted`, if it is linear in them.
    fn suggest(&mut self, expr: &Expr, wanted: i128) {
        if !self.format.is_ambiguous {
            return;
        }
        for id in expr.names().into_iter().filter(|&id| self.format.variables[id].is_hidden) {
            let (now, here) = (self.values.now[id], expr.value(&self.values));
            self.values.now[id].units = now.units.saturating_sub(1);
            let below = expr.value(&self.values);
            self.values.now[id] = now;
            let solved = here.zip(below).and_then(|(here, below)| {
                let slope = here.units.checked_sub(below.units)?;
                now.units.checked_add(wanted.checked_sub(here.units)?.checked_div(slope)?)
            });
            solved.inspect(|&value| self.supplier.hint(id, value));
        }
    }

    fn note(&mut self, id: Id, value: i128) {
        self.highest[id] =
            if self.format.variables[id].owner.is_some() { self.highest[id].max(value) } else { value };
        if let Some(record) = &mut self.record {
            record.add(id, value);
        }
    }

    /// False if the value must be new, and is not.
    fn remember(&mut self, id: Id, value: i128, must_be_new: bool) -> bool {
        let memory = &mut self.values.memories[id];
        let is_kept = !must_be_new || memory.set.insert(value);
        if is_kept {
            memory.list.push(value);
            self.trail.push(id);
        }
        is_kept
    }

    fn forget(&mut self, id: Id) {
        let memory = &mut self.values.memories[id];
        memory.list.clear();
        // Clearing takes as long as the set was ever large.
        memory.set = HashSet::new();
    }

    fn separate(&mut self) {
        if !std::mem::take(&mut self.is_joined) && !self.text.is_empty() && !self.text.ends_with('\n') {
            self.text.push(' ');
        }
    }

    fn print(&mut self, text: &str) {
        if !text.is_empty() {
            self.separate();
            self.text.push_str(text);
        }
    }
}
