//! Parses bounds and conditions.

use super::Parser;
use super::cursor::{Cursor, Parsed};
use crate::format::expression::{Expr, Id, Number, Operator};
use crate::format::syntax::Kind;
use crate::text::{quote, unknown};

/// From the loosest to the tightest. `^` is tighter than all of them, and than a minus sign.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("||", Operator::Or)],
    &[("&&", Operator::And)],
    &[
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
        ("<=", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("<", Operator::Less),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[("*", Operator::Multiply), ("/", Operator::Divide), ("%", Operator::Remainder)],
];
const COMPARISON: usize = 2;
const ARITHMETIC: usize = 3;
const FUNCTIONS: [&str; 5] = ["min", "max", "gcd", "abs", "len"];
const MOST_PLACES: u32 = 18;

impl Parser<'_> {
    /// An expression that gives a number.
    pub(super) fn bound(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let (start, bound) = (*cursor, self.bound_or_text(cursor)?);
        self.number_only(&start, &bound).map(|()| bound)
    }

    /// The same, or just the name of a text.
    pub(super) fn bound_or_text(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        self.level(cursor, ARITHMETIC)
    }

    pub(super) fn condition(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        cursor.skip_space();
        let condition = self.level(cursor, 0)?;
        let mut ahead = *cursor;
        match ahead.after_space().peek() {
            Some('=') => ahead.fail("write `==` to compare"),
            _ if cursor.keyword("and") || cursor.keyword("or") => {
                ahead.fail("write `&&` for and, and `||` for or")
            }
            _ => Ok(condition),
        }
    }

    fn level(&mut self, cursor: &mut Cursor, level: usize) -> Parsed<Expr> {
        let Some(operators) = LEVELS.get(level) else { return self.nested(cursor, Self::signed) };
        let start = *cursor;
        let (mut whole, mut previous) = (self.level(cursor, level + 1)?, None::<Expr>);
        while let Some(&(_, operator)) = operators.iter().find(|(symbol, _)| cursor.eat_spaced(symbol)) {
            cursor.skip_space();
            let (place, right) = (*cursor, self.level(cursor, level + 1)?);
            if !matches!(operator, Operator::Equal | Operator::Unequal) {
                self.number_only(&start, &whole).and(self.number_only(&place, &right))?;
            }
            // `a<b<c` means what it does in a statement.
            whole = match previous.replace(right.clone()).filter(|_| level == COMPARISON) {
                Some(middle) if middle.names().len() > 8 => {
                    return place.fail("join these comparisons with `&&`");
                }
                Some(middle) => whole.with(Operator::And, middle.with(operator, right)),
                None => whole.with(operator, right),
            };
        }
        Ok(whole)
    }

    fn signed(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        for (sign, operator) in [("-", Operator::Subtract), ("!", Operator::Equal)] {
            if cursor.eat(sign) {
                return Ok(Expr::from(0).with(operator, self.operand(cursor)?));
            }
        }
        let (start, base) = (*cursor, self.atom(cursor)?);
        if !cursor.eat("^") {
            return Ok(base);
        }
        self.number_only(&start, &base)?;
        Ok(base.with(Operator::Power, self.operand(cursor)?))
    }

    fn operand(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let (start, operand) = (*cursor, self.nested(cursor, Self::signed)?);
        self.number_only(&start, &operand).map(|()| operand)
    }

    fn atom(&mut self, cursor: &mut Cursor) -> Parsed<Expr> {
        let start = *cursor;
        if cursor.eat("(") {
            let inner = self.condition(cursor)?;
            cursor.skip_space();
            return cursor.expect(")", "(n+1)/2").map(|()| inner);
        } else if cursor.eat("\"") {
            return Ok(Expr::Constant(Number::of_text(&cursor.quoted()?)));
        } else if cursor.peek().is_some_and(|first| first.is_ascii_digit()) {
            return number(cursor);
        }
        let Some(name) = cursor.name() else { return cursor.expected("a number or an earlier name") };
        if cursor.eat("(") {
            return self.call(&start, name, cursor);
        }
        let is_indexed = cursor.eat("[");
        let id = self.find(&start, name, is_indexed)?;
        if !is_indexed {
            return Ok(Expr::Name(id));
        }
        self.variables[id].is_remembered = true;
        let index = self.bound(cursor)?;
        cursor.expect("]", "a[i-1]").map(|()| Expr::Element(id, Box::new(index)))
    }

    fn call(&mut self, start: &Cursor, name: &str, cursor: &mut Cursor) -> Parsed<Expr> {
        let operator = match name {
            "min" => Operator::Min,
            "max" => Operator::Max,
            "gcd" => Operator::Gcd,
            "abs" => Operator::Distance,
            "len" => {
                return match self.bound_or_text(cursor)? {
                    Expr::Name(id) if self.is_text(id) => {
                        cursor.expect(")", "len(s)").map(|()| Expr::Name(id - 1))
                    }
                    _ => start.fail("`len` takes the name of a text, as in `len(s)`"),
                };
            }
            "sum" => {
                return start
                    .fail("a sum is bounded as in `t times, sum(n)<=2e5:` or `a[n]:1..9 sum(a)<=50`");
            }
            _ => return start.fail(unknown("function", name, FUNCTIONS)),
        };
        cursor.skip_space();
        let mut value = self.bound(cursor)?;
        if operator == Operator::Distance {
            value = value.with(operator, 0);
        } else {
            cursor.clone().expect(",", "min(n,100)")?;
            while cursor.eat(",") {
                cursor.skip_space();
                value = value.with(operator, self.bound(cursor)?);
            }
        }
        cursor.skip_space();
        cursor.expect(")", "min(n,100)").map(|()| value)
    }

    fn find(&self, place: &Cursor, name: &str, is_indexed: bool) -> Parsed<Id> {
        let Some(known) = self.scope.iter().rev().find(|known| known.name == name) else {
            return place.fail(match name {
                "i" => "`i` counts the rounds of a loop or the values of an array, and this is in neither"
                    .to_owned(),
                _ => unknown("earlier value", name, self.scope.iter().map(|known| known.name.as_str())),
            });
        };
        let variable = &self.variables[known.id];
        match is_indexed {
            true if variable.owner.is_none() || !matches!(variable.kind, Kind::Number { .. }) => {
                place.fail(format!("{} is not a list of numbers, so it takes no index", quote(name)))
            }
            false if known.is_list => {
                place.fail(format!("{} has many values; pick one, as in `{name}[1]`", quote(name)))
            }
            _ => Ok(known.id),
        }
    }

    pub(super) fn is_text(&self, id: Id) -> bool {
        matches!(self.variables[id].kind, Kind::Text { .. })
    }

    fn number_only(&self, place: &Cursor, expr: &Expr) -> Parsed<()> {
        match expr {
            Expr::Name(id) if self.is_text(*id) => {
                place.fail("a text, or an integer beyond 10^38, works only with `==`, `!=` and `len`")
            }
            _ => Ok(()),
        }
    }
}

/// `12`, `200_000`, `0.50`, `2.5e5` or `1e-3`.
fn number(cursor: &mut Cursor) -> Parsed<Expr> {
    let (start, is_digit) = (*cursor, |letter: char| letter.is_ascii_digit());
    cursor.take_while(|letter| is_digit(letter) || letter == '_');
    cursor.attempt(|ahead| ahead.eat(".") && !ahead.take_while(is_digit).is_empty());
    let Some(mut number) = Number::parse(&start.text[start.at..cursor.at].replace('_', "")) else {
        return start.fail("this number has too many digits; write it as a power, such as `1e100`");
    };
    let before = *cursor;
    cursor.attempt(|ahead| {
        ["e-", "E-", "e", "E"].iter().any(|it| ahead.eat(it)) && !ahead.take_while(is_digit).is_empty()
    });
    let exponent = before.text[before.at..cursor.at].get(1..).map_or(Ok(0), str::parse::<i32>);
    let Ok(exponent) = exponent else { return before.fail("this exponent is too large") };
    let zeros = i128::from(exponent) - i128::from(number.places);
    if zeros < -i128::from(MOST_PLACES) {
        return start.fail(format!("a decimal may have at most {MOST_PLACES} places"));
    } else if cursor.peek().is_some_and(char::is_alphabetic) {
        return cursor.expected("an operator after the number, as in `2*n`");
    }
    number.places = (-zeros).max(0) as u32;
    let scale = Expr::from(10).with(Operator::Power, zeros.max(0));
    Ok(if number == 1.into() { scale } else { Expr::Constant(number).with(Operator::Multiply, scale) })
}
