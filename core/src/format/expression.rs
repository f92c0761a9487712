//! Bounds and conditions, and the exact numbers that they work on.

use std::cmp::Ordering;
use std::collections::HashSet;
use std::fmt;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

/// A variable's place in its format. Variables are numbered in the order in which they get their values.
pub type Id = usize;

/// `units / 10^places`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Number {
    pub units: i128,
    pub places: u32,
}

impl From<i128> for Number {
    fn from(units: i128) -> Self {
        Self { units, places: 0 }
    }
}

impl Number {
    /// What stands for a text, which can only be compared for equality: the integer that it spells, or its hash.
    pub fn of_text(text: &str) -> Self {
        let hash = || BuildHasherDefault::<DefaultHasher>::default().hash_one(text).into();
        text.parse::<i128>().ok().filter(|_| is_integer(text)).unwrap_or_else(hash).into()
    }

    /// Digits, with or without a minus sign and a decimal point.
    pub fn parse(text: &str) -> Option<Self> {
        let Some((whole, fraction)) = text.split_once('.') else {
            return text.parse::<i128>().ok().map(Self::from);
        };
        Some(Self {
            units: [whole, fraction].concat().parse().ok()?,
            places: fraction.len().try_into().ok()?,
        })
    }

    /// In units of `10^-places`, rounded down.
    pub fn floor(self, places: u32) -> Option<i128> {
        match places.cmp(&self.places) {
            Ordering::Equal => Some(self.units),
            Ordering::Greater => self.units.checked_mul(10_i128.checked_pow(places - self.places)?),
            Ordering::Less => Some(self.units.div_euclid(10_i128.checked_pow(self.places - places)?)),
        }
    }

    /// The same, rounded up.
    pub fn ceiling(self, places: u32) -> Option<i128> {
        Self { units: self.units.checked_neg()?, ..self }.floor(places)?.checked_neg()
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match (self.places as usize, i64::try_from(self.units)) {
            // Much faster than printing 128 bits.
            (0, Ok(small)) => small.fmt(f),
            (0, _) => self.units.fmt(f),
            (places, _) => {
                let digits = format!("{:01$}", self.units.unsigned_abs(), places + 1);
                let (whole, fraction) = digits.split_at(digits.len() - places);
                write!(f, "{}{whole}.{fraction}", if self.units < 0 { "-" } else { "" })
            }
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    Power,
    Min,
    Max,
    Gcd,
    /// `abs(a - b)`.
    Distance,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Constant(Number),
    Name(Id),
    /// `a[k]`: the value that `a` had in round `k`.
    Element(Id, Box<Expr>),
    Binary(Operator, Box<[Expr; 2]>),
}

/// What the variables hold part of the way through a case.
#[derive(Default)]
pub struct Values {
    pub now: Vec<Number>,
    /// By variable, what must be kept from earlier rounds of its loop.
    pub memories: Vec<Memory>,
}

#[derive(Default)]
pub struct Memory {
    pub list: Vec<i128>,
    /// The same values, if they must be distinct.
    pub set: HashSet<i128>,
}

impl Values {
    pub fn new(variables: usize) -> Self {
        Self {
            now: vec![Number::default(); variables],
            memories: (0..variables).map(|_| Memory::default()).collect(),
        }
    }
}

impl From<i128> for Expr {
    fn from(value: i128) -> Self {
        Self::Constant(value.into())
    }
}

impl Expr {
    /// `self operator other`, worked out now if both are constants.
    pub fn with(self, operator: Operator, other: impl Into<Self>) -> Self {
        match (self, other.into()) {
            (Self::Constant(a), Self::Constant(b)) if let Some(value) = apply(operator, a, b) => {
                Self::Constant(value)
            }
            (a, b) => Self::Binary(operator, Box::new([a, b])),
        }
    }

    /// None after an overflow, a division by zero or an index outside its array.
    pub fn value(&self, values: &Values) -> Option<Number> {
        match self {
            Self::Constant(number) => Some(*number),
            Self::Name(id) => Some(values.now[*id]),
            Self::Element(id, index) => {
                let index = usize::try_from(index.integer(values)?).ok()?.checked_sub(1)?;
                Some(Number { units: *values.memories[*id].list.get(index)?, ..values.now[*id] })
            }
            Self::Binary(operator, operands) => match (operator, operands[0].value(values)?) {
                (Operator::Or, left) if left.units != 0 => Some(1.into()),
                (Operator::And, left) if left.units == 0 => Some(0.into()),
                (_, left) => apply(*operator, left, operands[1].value(values)?),
            },
        }
    }

    pub fn integer(&self, values: &Values) -> Option<i128> {
        self.value(values)?.floor(0)
    }

    /// The variables that it mentions.
    pub fn names(&self) -> Vec<Id> {
        match self {
            Self::Constant(_) => Vec::new(),
            Self::Name(id) => vec![*id],
            Self::Element(id, index) => [vec![*id], index.names()].concat(),
            Self::Binary(_, operands) => operands.iter().flat_map(Self::names).collect(),
        }
    }

    /// With `a` for each `a[k]`: good enough for an estimate, and it needs no earlier rounds.
    pub fn without_indexes(&self) -> Self {
        match self {
            Self::Element(id, _) => Self::Name(*id),
            Self::Binary(operator, operands) => {
                Self::Binary(*operator, Box::new(operands.each_ref().map(Self::without_indexes)))
            }
            _ => self.clone(),
        }
    }
}

pub fn apply(operator: Operator, left: Number, right: Number) -> Option<Number> {
    let places = left.places.max(right.places);
    let (a, b) = (left.floor(places)?, right.floor(places)?);
    let truth = |holds: bool| Some(i128::from(holds).into());
    let units = match operator {
        Operator::Or => return truth(a != 0 || b != 0),
        Operator::And => return truth(a != 0 && b != 0),
        Operator::Equal => return truth(a == b),
        Operator::Unequal => return truth(a != b),
        Operator::AtMost => return truth(a <= b),
        Operator::AtLeast => return truth(a >= b),
        Operator::Less => return truth(a < b),
        Operator::Greater => return truth(a > b),
        Operator::Multiply => {
            let places = Some(left.places + right.places).filter(|&places| places <= i128::MAX.ilog10())?;
            return Some(Number { units: left.units.checked_mul(right.units)?, places });
        }
        Operator::Power => {
            let exponent = u32::try_from(right.floor(0)?).ok()?;
            let places = left.places.checked_mul(exponent).filter(|&places| places <= i128::MAX.ilog10())?;
            return Some(Number { units: left.units.checked_pow(exponent)?, places });
        }
        Operator::Add => a.checked_add(b)?,
        Operator::Subtract => a.checked_sub(b)?,
        Operator::Divide => a.checked_mul(10_i128.checked_pow(places)?)?.checked_div_euclid(b)?,
        Operator::Remainder => a.checked_rem_euclid(b)?,
        Operator::Min => a.min(b),
        Operator::Max => a.max(b),
        Operator::Gcd => gcd(a.unsigned_abs(), b.unsigned_abs()).try_into().ok()?,
        Operator::Distance => a.abs_diff(b).try_into().ok()?,
    };
    Some(Number { units, places })
}

fn gcd(a: u128, b: u128) -> u128 {
    if b == 0 { a } else { gcd(b, a % b) }
}

/// The Miller-Rabin test, with bases that make it exact below 2^64. Anything larger is not taken for a prime.
pub fn is_prime(number: i128) -> bool {
    const BASES: [u128; 12] = [2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37];
    let Ok(n @ 2..) = u64::try_from(number).map(u128::from) else { return false };
    if let Some(&factor) = BASES.iter().find(|&&base| n.is_multiple_of(base)) {
        return n == factor;
    }
    let twos = (n - 1).trailing_zeros();
    let odd = (n - 1) >> twos;
    BASES.iter().all(|&base| {
        let bits = (0..=odd.ilog2()).rev();
        let first =
            bits.fold(1, |power, bit| power * power % n * if odd >> bit & 1 == 1 { base } else { 1 } % n);
        first == 1
            || std::iter::successors(Some(first), |x| Some(x * x % n)).take(twos as usize).any(|x| x == n - 1)
    })
}

/// Whether it is an integer with no needless zero or sign.
pub fn is_integer(text: &str) -> bool {
    let digits = text.strip_prefix('-').unwrap_or(text);
    text == "0"
        || !digits.is_empty() && !digits.starts_with('0') && digits.bytes().all(|it| it.is_ascii_digit())
}
