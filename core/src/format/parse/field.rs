//! Parses the fields of one line: `n,m:1..9`, `a[n]:1..n distinct`, `s:/[ab]+/`, `"->"`.

use super::Parser;
use super::cursor::{Cursor, Parsed};
use crate::format::big;
use crate::format::expression::{Expr, Id};
use crate::format::pattern::Class;
use crate::format::syntax::{Item, Kind, Order, Variable};
use crate::text::{quote, unknown};

const MODIFIERS: [&str; 5] = ["distinct", "sorted", "descending", "prime", "where"];

impl<'a> Parser<'a> {
    /// The fields up to the end of the line, after `items`.
    pub(super) fn fields(
        &mut self,
        cursor: &mut Cursor<'a>,
        mut items: Vec<Item>,
        is_hidden: bool,
    ) -> Parsed<Vec<Item>> {
        while !cursor.is_at_end() {
            if !cursor.skip_space() && !items.is_empty() {
                if !matches!(items.last(), Some(Item::Literal { .. })) && cursor.peek() != Some('"') {
                    return cursor.expected("a space before the next field");
                }
                items.push(Item::Join);
                self.is_ambiguous = true;
            }
            if !is_hidden && cursor.eat("\"") {
                let text = cursor.quoted()?;
                self.is_ambiguous |= text.trim() != text;
                items.push(Item::Literal { text, line: cursor.line });
            } else {
                items.extend(self.field(cursor, is_hidden)?);
            }
        }
        Ok(items)
    }

    fn field(&mut self, cursor: &mut Cursor<'a>, is_hidden: bool) -> Parsed<Vec<Item>> {
        let (start, mut names) = (*cursor, Vec::new());
        while names.is_empty() || cursor.eat(",") {
            cursor.skip_space();
            let Some(name) = cursor.name() else {
                return cursor.expected("a field such as `n:1..100`, or fixed text in double quotes");
            };
            names.push(name);
        }
        if !cursor.eat("[") {
            return self.values(cursor, &start, &names, is_hidden);
        } else if names.len() > 1 {
            return start.fail("give each array a field of its own, as in `a[n]:1..9 b[n]:1..9`");
        }
        let (count, mut items) = self.count(cursor)?;
        cursor.expect("]", "a[n]:1..9")?;
        if cursor.peek() == Some('[') {
            return cursor.fail("write a grid as rows, as in `n times: a[m]:1..9`");
        }
        items.push(self.repeat(start.line, count, |this| {
            let body = this.values(cursor, &start, &names, is_hidden)?;
            while let Some(sum) = Self::skip_sum(cursor)? {
                this.sum(sum)?;
            }
            Ok(body)
        })?);
        Ok(items)
    }

    /// What follows the names.
    fn values(
        &mut self,
        cursor: &mut Cursor,
        start: &Cursor,
        names: &[&str],
        is_hidden: bool,
    ) -> Parsed<Vec<Item>> {
        let mut model = Variable { is_hidden, ..self.blank(start.line) };
        let is_fixed = cursor.eat_spaced("=");
        if !is_fixed && !cursor.eat_spaced(":") {
            return match names {
                [name]
                    if let Some(word) =
                        MODIFIERS.iter().find(|it| strsim::osa_distance(it, name) <= 2 && name.len() > 3) =>
                {
                    start.fail(format!(
                        "{} is not a field; did you mean `{word}`, straight after a range?",
                        quote(name)
                    ))
                }
                [name] if name.len() > 3 && cursor.is_at_end() => {
                    start.fail(unknown("keyword", name, MODIFIERS))
                }
                _ => cursor.expected(&format!("`:` and a range, as in `{}:1..100`", names.join(","))),
            };
        }
        cursor.skip_space();
        let place = *cursor;
        if !is_fixed && cursor.eat("/") {
            let pattern = self.pattern(cursor)?;
            [model.low, model.high] = pattern.lengths();
            let alphabet = pattern.letters().into_iter().collect::<Class>();
            self.is_ambiguous |= alphabet.letters.iter().any(|it| it.is_whitespace())
                || self.estimate(&model.low, false).is_none_or(|least| least <= 0);
            model.kind = Kind::Text { pattern: Some(pattern), alphabet };
        } else {
            self.range(cursor, &mut model, is_fixed)?;
        }
        if is_hidden && matches!(model.kind, Kind::Text { .. }) {
            return place.fail("`let` takes a number below 10^38");
        }
        self.is_ambiguous |= is_hidden && !is_fixed;
        let ids =
            names.iter().map(|name| self.declare(start, name, model.clone())).collect::<Parsed<Vec<Id>>>()?;
        let mut items = self.modifiers(cursor, &ids)?;
        items.extend(ids.into_iter().map(Item::Value));
        Ok(items)
    }

    pub(super) fn range(&mut self, cursor: &mut Cursor, model: &mut Variable, is_fixed: bool) -> Parsed<()> {
        let start = *cursor;
        model.low = self.bound_or_text(cursor)?;
        model.high = model.low.clone();
        if !is_fixed {
            if !cursor.eat_spaced("..") {
                return cursor
                    .expected("`..` and an upper bound, as in `1..100` (for one fixed value write `n=100`)");
            }
            cursor.skip_space();
            model.high = self.bound_or_text(cursor)?;
        }
        self.not_empty(&start, &model.low, &model.high)?;
        let bounds = [&model.low, &model.high];
        let digits = bounds.map(|bound| {
            let of_name = |id: Id| match &self.variables[id].kind {
                Kind::Text { pattern: None, .. } => Some("9".repeat(self.variables[id - 1].most as usize)),
                _ => None,
            };
            big::bound(bound, &self.mosts, &of_name).map(|digits| digits.len())
        });
        let is_text = |bound: &Expr| matches!(bound, Expr::Name(id) if self.is_text(*id));
        let is_big = |side: usize| {
            is_text(bounds[side]) || bounds[side].value(&self.mosts).is_none() && digits[side].is_some()
        };
        let places = bounds.map(|bound| self.places(bound)).into_iter().max().unwrap_or(0);
        let has_pattern = |id: Id| matches!(self.variables[id].kind, Kind::Text { pattern: Some(_), .. });
        let overflows = |bound: &&Expr| {
            bound.names().is_empty() && bound.value(&self.mosts).and_then(|it| it.floor(places)).is_none()
        };
        if bounds.iter().any(|bound| matches!(bound, Expr::Name(id) if has_pattern(*id))) {
            return start.fail("a text cannot be a bound; for its length write `len(s)`");
        } else if bounds.iter().any(overflows) && (places > 0 || digits.contains(&None)) {
            return start.fail("cannot work out this range; a bound beyond 10^38 must be `10^k` or `10^k-1`, with k up to 5,000,000");
        } else if is_big(0) || is_big(1) {
            model.most = digits.into_iter().flatten().max().unwrap_or(1) as i128;
            model.kind = Kind::Text { pattern: None, alphabet: ('0'..='9').chain(['-']).collect() };
        } else {
            model.kind = Kind::Number { places };
        }
        Ok(())
    }

    /// The most decimal places of any number or name in it.
    fn places(&self, expr: &Expr) -> u32 {
        match expr {
            Expr::Constant(number) => number.places,
            Expr::Name(id) | Expr::Element(id, _) => self.variables[*id].places(),
            Expr::Binary(_, operands) => self.places(&operands[0]).max(self.places(&operands[1])),
        }
    }

    /// Applies the words that follow a field to its variables. Gives any item that must come before them.
    pub(super) fn modifiers(&mut self, cursor: &mut Cursor, ids: &[Id]) -> Parsed<Vec<Item>> {
        let mut group = None;
        loop {
            let mut place = *cursor;
            place.skip_space();
            let is_modifier = |word: &&str| {
                cursor.attempt(|it| it.keyword(word) && !matches!(it.peek(), Some(':' | ',' | '[' | '=')))
            };
            let Some(word) = MODIFIERS.into_iter().find(is_modifier) else { break };
            if word == "where" {
                let condition = self.condition(cursor)?;
                // It is tested as soon as all that it mentions is known.
                let last = condition.names().into_iter().max().unwrap_or(0);
                let id = ids.iter().copied().find(|&id| id >= last).unwrap_or(ids[0]);
                if self.variables[id].condition.replace(condition).is_some() {
                    return place.fail("join two conditions with `&&`");
                }
                continue;
            }
            let first = &self.variables[ids[0]];
            match (word, &first.kind) {
                ("prime", Kind::Number { places: 0 }) if first.most <= u64::MAX.into() => {}
                ("prime", _) => return place.fail("only an integer below 2^64 can be `prime`"),
                ("sorted" | "descending", Kind::Text { .. }) => {
                    return place.fail(format!("only numbers below 10^38 can be `{word}`"));
                }
                _ if ids.len() == 1 && first.owner.is_none() => {
                    return place.fail(format!(
                        "`{word}` needs several values: an array, names such as `x,y`, or a loop around it"
                    ));
                }
                _ => drop(group.get_or_insert_with(|| self.memory(cursor.line))),
            }
            for &id in ids {
                let variable = &mut self.variables[id];
                (variable.group, variable.spans_rounds) = (group.unwrap_or(0), ids.len() == 1);
                match word {
                    "prime" => variable.is_prime = true,
                    "distinct" => variable.is_distinct = true,
                    "sorted" => variable.order = Some(Order::Rising),
                    _ => variable.order = Some(Order::Falling),
                }
            }
        }
        Ok(group.filter(|_| ids.len() > 1).map(Item::Forget).into_iter().collect())
    }
}
