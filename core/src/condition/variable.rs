use crate::{Error, Value};
use alloc::{borrow::Cow, string::String};
use core::{fmt, str::FromStr};

/// A variable as a condition names it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Variable {
    /// `:name`, without its colon.
    Global(String),
    /// A bare name: a variable or property of the thing that has the condition.
    Own(String),
    /// `entity.name`, split at its first dot as commands do.
    Of {
        /// The entity's name.
        entity: String,
        /// The name of its variable.
        name: String,
    },
}

impl FromStr for Variable {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let text = text.trim();
        match (text.strip_prefix(':'), text.split_once('.')) {
            (Some(name), _) if !name.is_empty() => Ok(Self::Global(name.into())),
            (None, Some((entity, name))) if !entity.is_empty() && !name.is_empty() => {
                Ok(Self::Of { entity: entity.into(), name: name.into() })
            }
            (None, None) if !text.is_empty() => Ok(Self::Own(text.into())),
            _ => Err(Error::new(format_args!(
                "{text:?} is not a variable; write name, :global or entity.name"
            ))),
        }
    }
}

/// As it is written in a condition.
impl fmt::Display for Variable {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Global(name) => write!(f, ":{name}"),
            Self::Own(name) => f.write_str(name),
            Self::Of { entity, name } => write!(f, "{entity}.{name}"),
        }
    }
}

/// Where a condition finds its variables. A closure from `&Variable` to `Option<Value>` will do.
pub trait Variables {
    /// A variable's value, if there is such a variable. Lending text saves an allocation.
    fn get(&self, variable: &Variable) -> Option<Cow<'_, Value>>;
}

impl<F: Fn(&Variable) -> Option<Value>> Variables for F {
    fn get(&self, variable: &Variable) -> Option<Cow<'_, Value>> {
        self(variable).map(Cow::Owned)
    }
}

/// One side of a comparison, or the value of an effect.
#[derive(Clone, Debug, PartialEq)]
pub enum Operand {
    /// A number, a boolean, text or null.
    Constant(Value),
    /// Whatever the variable holds.
    Variable(Variable),
}

impl Operand {
    /// Its value now. A global is 0 until it is set; any other variable that is missing is null.
    pub fn value<'a>(&'a self, variables: &'a impl Variables) -> Cow<'a, Value> {
        match self {
            Self::Constant(value) => Cow::Borrowed(value),
            Self::Variable(variable) => {
                variables.get(variable).unwrap_or(Cow::Owned(match variable {
                    Variable::Global(_) => Value::Int(0),
                    Variable::Own(_) | Variable::Of { .. } => Value::Null,
                }))
            }
        }
    }
}
