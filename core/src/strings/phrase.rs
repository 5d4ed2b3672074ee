//! A string with its arguments, ready to be written.

use super::template::{Forms, Part, Template};
use crate::text::is_mark;
use crate::{Name, Value};
use alloc::{string::String, string::ToString, sync::Arc};
use core::fmt::{self, Display, Formatter, Write};
use smallvec::SmallVec;

/// A translated string and its arguments, from [`Cx::text`](crate::Cx::text). It is put together
/// when it is displayed, straight into whatever it is written to.
#[derive(Clone, Debug)]
#[must_use]
pub struct Phrase {
    pub(super) body: Argument,
    pub(super) arguments: SmallVec<[(Name, Argument); 4]>,
}

/// What fills a placeholder: a number, a boolean, text, a [`Value`] or a [`Phrase`].
#[derive(Clone, Debug)]
pub struct Argument(pub(super) Filling);

#[derive(Clone, Debug)]
pub(super) enum Filling {
    Int(i64),
    Float(f64),
    /// Shown as it is, and never with a style.
    Text(Name),
    /// A phrase that has been written out.
    Styled(Name),
    Template {
        template: Arc<Template>,
        is_pseudo: bool,
    },
}

impl Phrase {
    /// Fills the placeholder of this name.
    pub fn with(mut self, name: &str, argument: impl Into<Argument>) -> Self {
        self.arguments.retain(|(other, _)| other != name);
        self.arguments.push((name.into(), argument.into()));
        self
    }

    /// Fills each placeholder that `find` has a value for.
    pub(crate) fn filled(mut self, find: impl Fn(&str) -> Option<Argument>) -> Self {
        if let Filling::Template { template, .. } = &self.body.0 {
            let found = template.names.iter().filter_map(|name| Some((name.clone(), find(name)?)));
            self.arguments.extend(found);
        }
        self
    }
}

impl Display for Phrase {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.body.0.write(&self.arguments, f)
    }
}

impl Filling {
    fn write(&self, arguments: &[(Name, Argument)], f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Int(int) => write!(f, "{int}"),
            Self::Float(float) => write!(f, "{}", Value::Float(*float)),
            Self::Text(text) => text.split(is_mark).try_for_each(|part| f.write_str(part)),
            Self::Styled(text) => f.write_str(text),
            Self::Template { template, is_pseudo } => {
                let writer = Writer { template, arguments, is_pseudo: *is_pseudo };
                let (open, close) = if *is_pseudo { ("«", "»") } else { ("", "") };
                f.write_str(open)?;
                writer.parts(&template.parts, f)?;
                f.write_str(close)
            }
        }
    }
}

struct Writer<'a> {
    template: &'a Template,
    arguments: &'a [(Name, Argument)],
    is_pseudo: bool,
}

impl Writer<'_> {
    fn parts(&self, parts: &[Part], f: &mut Formatter<'_>) -> fmt::Result {
        let find = |name: &Name| self.arguments.iter().find(|it| it.0 == *name).map(|it| &it.1.0);
        parts.iter().try_for_each(|part| match part {
            Part::Text(text) if self.is_pseudo => write_pseudo(text, f),
            Part::Text(text) | Part::Mark(text) => f.write_str(text),
            Part::Argument(name) => match find(name) {
                Some(filling) => filling.write(&[], f),
                None => write!(f, "{{{name}}}"),
            },
            Part::Plural(name, forms) => self.parts(self.plural(find(name), forms), f),
            Part::Select(name, forms) => {
                let picks = |word: &str| match find(name) {
                    Some(Filling::Int(int)) => word.parse() == Ok(*int),
                    Some(Filling::Text(text) | Filling::Styled(text)) => text == word,
                    _ => false,
                };
                self.parts(form(forms, picks), f)
            }
        })
    }

    fn plural<'f>(&self, number: Option<&Filling>, forms: &'f Forms) -> &'f [Part] {
        let rules = self.template.rules;
        let whole = match number {
            Some(Filling::Int(int)) => *int,
            Some(Filling::Float(float)) if *float as i64 as f64 == *float => *float as i64,
            Some(Filling::Float(float)) => {
                return form(forms, |word| word == rules.fraction(float.abs() as u64));
            }
            _ => return form(forms, |_| false),
        };
        let is_exact = |word: &str| word.strip_prefix('=').is_some_and(|n| n.parse() == Ok(whole));
        match forms.iter().find(|(word, _)| is_exact(word)) {
            Some((_, parts)) => parts,
            None => form(forms, |word| word == rules.whole(whole.unsigned_abs())),
        }
    }
}

/// The form that is picked, or else `other`.
fn form(forms: &Forms, picks: impl Fn(&str) -> bool) -> &[Part] {
    let other = || forms.iter().find(|(word, _)| word == "other");
    forms.iter().find(|(word, _)| picks(word)).or_else(other).map_or(&[], |(_, parts)| parts)
}

/// The pseudo-language. It keeps to Latin-1, which nearly every font has.
fn write_pseudo(text: &str, f: &mut Formatter<'_>) -> fmt::Result {
    const PLAIN: &str = "aceinouyACEINOUY";
    const ACCENTED: &str = "áçéïñöüýÅÇÉÎÑØÛÝ";
    let mut since_doubled = 0;
    text.chars().try_for_each(|character| {
        let accented = PLAIN.find(character).and_then(|index| ACCENTED.chars().nth(index));
        let character = accented.unwrap_or(character);
        since_doubled += 1;
        if since_doubled >= 3 && character.is_alphabetic() {
            since_doubled -= 3;
            f.write_char(character)?;
        }
        f.write_char(character)
    })
}

macro_rules! arguments {
    ($($($type:ty),* => |$it:ident| $filling:expr;)*) => {$($(
        impl From<$type> for Argument {
            fn from($it: $type) -> Self {
                Self($filling)
            }
        }
    )*)*};
}

arguments! {
    i64 => |it| Filling::Int(it);
    f64 => |it| Filling::Float(it);
    i8, i16, i32, u8, u16, u32 => |it| Filling::Int(it.into());
    u64, usize => |it| Filling::Int(it.try_into().unwrap_or(i64::MAX));
    f32 => |it| Filling::Float(it.into());
    bool => |it| Filling::Text(if it { "true" } else { "false" }.into());
    &str => |it| Filling::Text(it.into());
    &String, String, &Name, Name => |it| Filling::Text(it.as_str().into());
    Phrase => |it| if it.arguments.is_empty() { it.body.0 } else { Filling::Styled(it.to_string().as_str().into()) };
    &Value => |it| match it {
        Value::Int(int) => Filling::Int(*int),
        Value::Float(float) => Filling::Float(*float),
        Value::Bool(switch) => Self::from(*switch).0,
        Value::Text(text) => Self::from(text).0,
        other => Self::from(other.to_string()).0,
    };
}
