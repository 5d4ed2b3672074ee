//! Parsing, through miniserde. Its visitor traits are the reason for the `dyn` here.

use super::{MAX_DEPTH, walk};
use crate::{Error, Value};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::cell::RefCell;
use miniserde::de::{Deserialize, Map, Seq, Visitor};
use smallvec::SmallVec;

/// Parsed JSON, in a form that suits maps of millions of cells and thousands of objects.
#[derive(Debug)]
#[doc(hidden)]
pub enum Tree {
    /// Null, a boolean, a number or text.
    Scalar(Value),
    /// A list of one or more numbers that all fit `u32`. The level reader moves them out.
    Numbers(RefCell<Vec<u32>>),
    List(Vec<Tree>),
    Record(Vec<(Key, Tree)>),
}

/// A field's name. Nearly all are short enough to need no allocation.
#[derive(Debug, Default)]
#[doc(hidden)]
pub struct Key(SmallVec<[u8; 16]>);

impl Key {
    #[doc(hidden)]
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.0).unwrap_or_default()
    }
}

impl Tree {
    #[doc(hidden)]
    pub fn parse(text: &str) -> Result<Self, Error> {
        let text = text.trim_start_matches('\u{feff}');
        let builder = miniserde::json::from_str::<Builder>(text).ok();
        let mut tree = builder.and_then(|it| it.root).ok_or_else(|| walk::explain(text))?;
        tree.correct_floats(&mut walk::floats(text));
        Ok(tree)
    }

    /// A record's field.
    #[doc(hidden)]
    pub fn get(&self, name: &str) -> Option<&Self> {
        let Self::Record(fields) = self else { return None };
        fields.iter().find(|(key, _)| *key.0 == *name.as_bytes()).map(|(_, value)| value)
    }

    pub(crate) fn into_value(self) -> Value {
        match self {
            Self::Scalar(value) => value,
            Self::Numbers(all) => Value::List(all.take().into_iter().map(Value::from).collect()),
            Self::List(items) => Value::List(items.into_iter().map(Self::into_value).collect()),
            Self::Record(fields) => {
                let field =
                    |(key, tree): (Key, Self)| (String::from(key.as_str()), tree.into_value());
                Value::Record(fields.into_iter().map(field).collect())
            }
        }
    }

    /// miniserde rounds twice, which spoils one float in ten, so each is read again from the text.
    fn correct_floats(&mut self, exact: &mut impl Iterator<Item = f64>) {
        match self {
            Self::Scalar(Value::Float(float)) => *float = exact.next().unwrap_or(*float),
            Self::List(items) => items.iter_mut().for_each(|item| item.correct_floats(exact)),
            Self::Record(fields) => fields.iter_mut().for_each(|(_, it)| it.correct_floats(exact)),
            Self::Scalar(_) | Self::Numbers(_) => {}
        }
    }
}

#[derive(Default)]
struct Builder {
    /// The lists and records that are not closed yet.
    open: Vec<Partial>,
    /// The fields of all open records, so that each is allocated once, at its final size.
    /// The last field of a record is the one being read.
    fields: Vec<(Key, Tree)>,
    root: Option<Tree>,
}

enum Partial {
    /// A list that has only had numbers that fit `u32`.
    Numbers(Vec<u32>),
    List(Vec<Tree>),
    Record {
        first_field: usize,
    },
}

impl Builder {
    fn put(&mut self, tree: Tree) -> miniserde::Result<()> {
        let Some(partial) = self.open.last_mut() else {
            self.root = Some(tree);
            return Ok(());
        };
        match partial {
            Partial::List(items) => items.push(tree),
            Partial::Record { .. } => self.fields.last_mut().ok_or(miniserde::Error)?.1 = tree,
            Partial::Numbers(numbers) => {
                let numbers = numbers.iter().map(|number| Tree::Scalar((*number).into()));
                *partial = Partial::List(numbers.chain([tree]).collect());
            }
        }
        Ok(())
    }

    fn open(&mut self, partial: Partial) -> miniserde::Result<Box<Open<'_>>> {
        self.open.push(partial);
        if self.open.len() > MAX_DEPTH { Err(miniserde::Error) } else { Ok(Box::new(Open(self))) }
    }

    fn close(&mut self) -> miniserde::Result<()> {
        let tree = match self.open.pop().ok_or(miniserde::Error)? {
            Partial::Numbers(numbers) if numbers.is_empty() => Tree::List(Vec::new()),
            Partial::Numbers(mut numbers) => {
                numbers.shrink_to_fit();
                Tree::Numbers(RefCell::new(numbers))
            }
            Partial::List(items) => Tree::List(items),
            Partial::Record { first_field } if has_repeats(&self.fields[first_field..]) => {
                return Err(miniserde::Error);
            }
            Partial::Record { first_field } => {
                Tree::Record(self.fields.drain(first_field..).collect())
            }
        };
        self.put(tree)
    }
}

fn has_repeats(fields: &[(Key, Tree)]) -> bool {
    // Lengths first, since they settle most comparisons.
    let mut keys: SmallVec<[_; 16]> =
        fields.iter().map(|(key, _)| (key.0.len(), &*key.0)).collect();
    keys.sort_unstable();
    keys.windows(2).any(|pair| pair[0] == pair[1])
}

impl Deserialize for Builder {
    fn begin(out: &mut Option<Self>) -> &mut dyn Visitor {
        out.insert(<Self as Default>::default())
    }
}

impl Visitor for Builder {
    fn null(&mut self) -> miniserde::Result<()> {
        self.put(Tree::Scalar(Value::Null))
    }

    fn boolean(&mut self, value: bool) -> miniserde::Result<()> {
        self.put(Tree::Scalar(value.into()))
    }

    fn string(&mut self, value: &str) -> miniserde::Result<()> {
        self.put(Tree::Scalar(value.into()))
    }

    fn negative(&mut self, value: i64) -> miniserde::Result<()> {
        self.put(Tree::Scalar(value.into()))
    }

    fn nonnegative(&mut self, value: u64) -> miniserde::Result<()> {
        if let (Some(Partial::Numbers(all)), Ok(value)) = (self.open.last_mut(), value.try_into()) {
            all.push(value);
            return Ok(());
        }
        self.put(Tree::Scalar(value.try_into().map_or(Value::Float(value as f64), Value::Int)))
    }

    fn float(&mut self, value: f64) -> miniserde::Result<()> {
        self.put(Tree::Scalar(value.into()))
    }

    fn seq(&mut self) -> miniserde::Result<Box<dyn Seq + '_>> {
        Ok(self.open(Partial::Numbers(Vec::new()))?)
    }

    fn map(&mut self) -> miniserde::Result<Box<dyn Map + '_>> {
        Ok(self.open(Partial::Record { first_field: self.fields.len() })?)
    }
}

/// The innermost open list or record.
struct Open<'a>(&'a mut Builder);

impl Seq for Open<'_> {
    fn element(&mut self) -> miniserde::Result<&mut dyn Visitor> {
        Ok(self.0)
    }

    fn finish(&mut self) -> miniserde::Result<()> {
        self.0.close()
    }
}

impl Map for Open<'_> {
    fn key(&mut self, key: &str) -> miniserde::Result<&mut dyn Visitor> {
        self.0.fields.push((Key(SmallVec::from_slice(key.as_bytes())), Tree::Scalar(Value::Null)));
        Ok(self.0)
    }

    fn finish(&mut self) -> miniserde::Result<()> {
        self.0.close()
    }
}
