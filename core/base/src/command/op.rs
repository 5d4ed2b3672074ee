use crate::{Data, Error, Value};
use core::{cmp::Ordering, fmt, str::FromStr};

/// A comparison in `expect` or in a condition.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub enum Op {
    /// Equal.
    #[default]
    Eq,
    /// Not equal.
    Ne,
    /// Less than.
    Lt,
    /// Less than or equal.
    Lte,
    /// Greater than.
    Gt,
    /// Greater than or equal.
    Gte,
}

impl Op {
    const ALL: [(Self, &str, &str); 6] = [
        (Self::Eq, "eq", "=="),
        (Self::Ne, "ne", "!="),
        (Self::Lt, "lt", "<"),
        (Self::Lte, "lte", "<="),
        (Self::Gt, "gt", ">"),
        (Self::Gte, "gte", ">="),
    ];

    /// Whether `left OP right` is true.
    ///
    /// Numbers, booleans and text that spells one compare as numbers, and two texts by their
    /// characters. Values with no order between them are only ever equal or not.
    #[doc(hidden)]
    pub fn holds(self, left: &Value, right: &Value) -> bool {
        let order = order(left, right);
        match self {
            Self::Eq => order == Some(Ordering::Equal),
            Self::Ne => order != Some(Ordering::Equal),
            Self::Lt => order == Some(Ordering::Less),
            Self::Lte => order.is_some_and(Ordering::is_le),
            Self::Gt => order == Some(Ordering::Greater),
            Self::Gte => order.is_some_and(Ordering::is_ge),
        }
    }
}

fn order(left: &Value, right: &Value) -> Option<Ordering> {
    if let (Value::Text(left), Value::Text(right)) = (left, right) {
        return Some(left.cmp(right));
    }
    if let (Some(left), Some(right)) = (left.as_i64(), right.as_i64()) {
        return Some(left.cmp(&right));
    }
    let (Some(a), Some(b)) = (left.as_f64(), right.as_f64()) else {
        return (left == right).then_some(Ordering::Equal);
    };
    // A variable is usually an f32 and a typed number an f64, yet 0.1 must equal 0.1.
    let is_single = |x: f64| f64::from(x as f32) == x;
    if is_single(a) || is_single(b) {
        (a as f32).partial_cmp(&(b as f32))
    } else {
        a.partial_cmp(&b)
    }
}

impl FromStr for Op {
    type Err = Error;

    fn from_str(word: &str) -> Result<Self, Error> {
        let matches = |(_, name, sign): &&(Self, &str, &str)| {
            word.eq_ignore_ascii_case(name) || word == *sign
        };
        Self::ALL.iter().find(matches).map(|(op, ..)| *op).ok_or_else(|| {
            let names = Self::ALL.map(|(_, name, _)| name).join(", ");
            Error::new(format_args!("unknown operator {word:?}; the choices are {names}"))
        })
    }
}

impl fmt::Display for Op {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::ALL[*self as usize].1)
    }
}
