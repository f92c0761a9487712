//! Integers beyond 128 bits. They are kept as text, and can be compared but not computed with.

use std::cmp::Ordering;

pub use super::expression::is_integer;
use super::expression::{Expr, Id, Operator, Values};

pub const MOST_DIGITS: i128 = 5_000_000;

/// The digits of a bound: an ordinary integer, `10^k` or `10^k-1`, one of those negated, or a name for which
/// `text_of` has digits.
pub fn bound(expr: &Expr, values: &Values, text_of: &dyn Fn(Id) -> Option<String>) -> Option<String> {
    if let Expr::Name(id) = expr
        && let Some(text) = text_of(*id)
    {
        return Some(text);
    }
    if let Some(small) = expr.integer(values) {
        return Some(small.to_string());
    }
    let zeros = |expr: &Expr| match expr {
        Expr::Binary(Operator::Power, it) if it[0] == 10.into() => it[1]
            .integer(values)
            .filter(|zeros| (0..=MOST_DIGITS).contains(zeros))
            .map(|zeros| zeros as usize),
        _ => None,
    };
    match expr {
        Expr::Binary(Operator::Subtract, it) if it[1] == 1.into() => Some("9".repeat(zeros(&it[0])?)),
        Expr::Binary(Operator::Subtract, it) if it[0] == 0.into() => {
            bound(&it[1], values, &|_| None).filter(|it| !it.starts_with('-')).map(|it| format!("-{it}"))
        }
        _ => Some(format!("1{}", "0".repeat(zeros(expr)?))),
    }
}

pub fn compare(a: &str, b: &str) -> Ordering {
    match (a.starts_with('-'), b.starts_with('-')) {
        (false, false) => (a.len(), a).cmp(&(b.len(), b)),
        (true, true) => (b.len(), b).cmp(&(a.len(), a)),
        (a, b) => b.cmp(&a),
    }
}
