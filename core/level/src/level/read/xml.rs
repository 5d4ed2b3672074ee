//! XML as a flat tree of spans, which costs a map of many objects little time or memory.

use alloc::{borrow::Cow, format, string::String, string::ToString, vec::Vec};
use core::fmt::Display;
use miniflow_base::{Error, json::Position};
use quick_xml::events::attributes::{AttrError, Attributes};
use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion, escape};

/// Attributes of one element. Tiled writes 20 at most, and finding repeats costs the square.
const MAX_ATTRIBUTES: usize = 256;

/// Elements in the order of their opening tags, so that each is followed by its descendants.
pub(in crate::level) struct Document<'a> {
    source: &'a str,
    /// Text that differs from its source. Its spans start where those of the source end.
    unescaped: String,
    entries: Vec<Entry>,
    /// Names and values.
    attributes: Vec<(Span, Span)>,
}

/// A start and a length in bytes, or in attributes.
#[derive(Clone, Copy, Default)]
struct Span(u32, u32);

impl Span {
    fn range(self) -> core::ops::Range<usize> {
        self.0 as usize..(self.0 + self.1) as usize
    }
}

struct Entry {
    name: Span,
    /// What is between its tags, up to its first child.
    text: Span,
    attributes: Span,
    /// The index after its last descendant.
    end: u32,
}

#[derive(Clone, Copy)]
pub(in crate::level) struct Element<'a> {
    document: &'a Document<'a>,
    index: u32,
}

impl<'a> Document<'a> {
    /// Entities that a file defines for itself are not expanded, so none can blow up.
    pub fn parse(source: &'a str) -> Result<Self, Error> {
        // Unescaping never lengthens, so this keeps every span within 32 bits.
        if source.len() > i32::MAX as usize {
            return Err(Error::new("the file is over the limit of 2 GiB"));
        }
        let mut document =
            Self { source, unescaped: String::new(), entries: Vec::new(), attributes: Vec::new() };
        let mut reader = Reader::from_str(source);
        let mut open = Vec::new();
        loop {
            let is_in_leaf = open.last().is_some_and(|last| last + 1 == document.entries.len());
            // Indentation is half of all events, and elsewhere text means nothing.
            reader.config_mut().trim_text_start = !is_in_leaf;
            let event = reader.read_event();
            let event =
                event.map_err(|why| document.fault(reader.error_position() as usize, &why))?;
            match event {
                Event::Start(tag) | Event::Empty(tag)
                    if open.is_empty() && !document.entries.is_empty() =>
                {
                    return Err(
                        document.error(document.offset(&tag) - 1, "a second outermost element")
                    );
                }
                Event::Start(tag) => {
                    open.push(document.entries.len());
                    document.add_element(&tag)?;
                }
                Event::Empty(tag) => document.add_element(&tag)?,
                Event::End(_) => {
                    let end = document.entries.len() as u32;
                    open.pop().into_iter().for_each(|index| document.entries[index].end = end);
                }
                Event::Text(text) if is_in_leaf => document.add_text(text.into_inner()),
                Event::CData(text) if is_in_leaf => document.add_text(text.into_inner()),
                Event::GeneralRef(name) if is_in_leaf => {
                    let start = document.offset(&name) - 1;
                    let reference = format!("&{};", &*name);
                    let text = escape::unescape(&reference);
                    let text = text.map_err(|why| document.fault(start, &why.into()))?;
                    document.add_text(text.into_owned().into());
                }
                Event::Eof => break,
                _ => {}
            }
        }
        match open.last().map(|index| document.text(document.entries[*index].name)) {
            Some(name) => {
                Err(document.error(source.len(), format_args!("the text ends before </{name}>")))
            }
            None if document.entries.is_empty() => {
                Err(document.error(source.len(), "there is no element"))
            }
            None => Ok(document),
        }
    }

    pub fn root(&self) -> Element<'_> {
        Element { document: self, index: 0 }
    }

    fn add_element(&mut self, tag: &BytesStart<'_>) -> Result<(), Error> {
        let (name, start, first) = (tag.name().0, self.offset(tag), self.attributes.len());
        if name.is_empty() || name.starts_with('<') {
            let is_conflict = name.starts_with("<<<<<<");
            let cause = if is_conflict {
                "a merge conflict; resolve it"
            } else {
                "a `<` that starts no tag; write `&lt;`"
            };
            return Err(self.error(start - 1, cause));
        }
        // One vector pass over the tag spares most values a pass of their own.
        let is_plain =
            tag.bytes().fold(true, |plain, byte| plain & (byte != b'&') & (byte >= b' '));
        for attribute in Attributes::new(tag, name.len()).with_checks(false) {
            let attribute = attribute.map_err(|why| self.attribute_fault(start, &why))?;
            let key = self.span(attribute.key.0.into());
            let value = if is_plain {
                Ok(attribute.value)
            } else {
                attribute.normalized_value(XmlVersion::Implicit1_0)
            };
            let value = self.span(value.map_err(|why| self.fault(key.0 as usize, &why))?);
            let (earlier, name) = (&self.attributes[first..], attribute.key.0);
            if earlier.iter().any(|(other, _)| self.is(*other, name)) {
                return Err(
                    self.error(key.0 as usize, format_args!("{name:?} is there twice; keep one"))
                );
            } else if earlier.len() == MAX_ATTRIBUTES {
                return Err(
                    self.error(start, format_args!("more than {MAX_ATTRIBUTES} attributes"))
                );
            }
            self.attributes.push((key, value));
        }
        let attributes = Span(first as u32, (self.attributes.len() - first) as u32);
        let (name, end) = (self.span(name.into()), self.entries.len() as u32 + 1);
        self.entries.push(Entry { name, text: Span::default(), attributes, end });
        Ok(())
    }

    /// Adds to the text of the last element.
    fn add_text(&mut self, piece: Cow<'_, str>) {
        let last = self.entries.len() - 1;
        let mut text = self.entries[last].text;
        if text.1 == 0 {
            text = self.span(piece);
        } else {
            if let Some(so_far) = self.source.get(text.range()) {
                text = self.span(String::from(so_far).into());
            }
            self.unescaped += &piece;
            text.1 += piece.len() as u32;
        }
        self.entries[last].text = text;
    }

    /// Where a part of the source starts.
    fn offset(&self, part: &str) -> usize {
        part.as_ptr().addr().wrapping_sub(self.source.as_ptr().addr())
    }

    /// Borrowed text must be part of the source.
    #[inline(always)]
    fn span(&mut self, text: Cow<'_, str>) -> Span {
        let mut start = self.offset(&text);
        if let Cow::Owned(text) = &text {
            start = self.source.len() + self.unescaped.len();
            self.unescaped += text;
        }
        Span(start as u32, text.len() as u32)
    }

    fn text(&self, span: Span) -> &str {
        match span.0.checked_sub(self.source.len() as u32) {
            Some(start) => &self.unescaped[Span(start, span.1).range()],
            None => &self.source[span.range()],
        }
    }

    /// Whether a span of the source holds this name.
    #[inline]
    fn is(&self, span: Span, name: &str) -> bool {
        // Names are so short that calling `memcmp` costs more than this loop.
        span.1 as usize == name.len()
            && self.source.as_bytes()[span.range()].iter().zip(name.bytes()).all(|(a, b)| *a == b)
    }

    fn error(&self, offset: usize, cause: impl Display) -> Error {
        Error::new(cause).at(Position::of(self.source, offset))
    }

    fn fault(&self, offset: usize, why: &quick_xml::Error) -> Error {
        use quick_xml::errors::{Error as Fault, IllFormedError};
        let cause = match why {
            Fault::Escape(_) | Fault::IllFormed(IllFormedError::UnclosedReference) => {
                "a `&` that starts none of XML's own escapes; write `&amp;`".into()
            }
            Fault::IllFormed(why) => why.to_string(),
            Fault::Syntax(why) => why.to_string(),
            _ => why.to_string(),
        };
        self.error(offset, cause)
    }

    fn attribute_fault(&self, tag: usize, why: &AttrError) -> Error {
        let (offset, cause) = match *why {
            AttrError::ExpectedEq(at) => {
                (at, "expected `=` after an attribute's name; in a value, write `\"` as `&quot;`")
            }
            AttrError::ExpectedQuote(at, _) => (at, "these quotes are never closed"),
            AttrError::ExpectedValue(at) | AttrError::UnquotedValue(at) => {
                (at, "expected a value in \"straight\" quotes")
            }
            AttrError::ExpectedName(at) | AttrError::Duplicated(at, _) => {
                (at, "expected an attribute's name")
            }
        };
        self.error(tag + offset, cause)
    }
}

impl<'a> Element<'a> {
    fn entry(self) -> &'a Entry {
        &self.document.entries[self.index as usize]
    }

    pub fn name(self) -> &'a str {
        self.document.text(self.entry().name)
    }

    pub fn text(self) -> &'a str {
        self.document.text(self.entry().text)
    }

    #[inline]
    pub fn attribute(self, name: &str) -> Option<&'a str> {
        let all = &self.document.attributes[self.entry().attributes.range()];
        let (_, value) = all.iter().find(|(key, _)| self.document.is(*key, name))?;
        Some(self.document.text(*value))
    }

    #[inline]
    pub fn child(self, name: &str) -> Option<Self> {
        children(Some(self)).find(|child| self.document.is(child.entry().name, name))
    }
}

/// Taking an option spares the callers a nested iterator, which is slow.
#[inline]
pub(super) fn children(parent: Option<Element<'_>>) -> impl Iterator<Item = Element<'_>> + Clone {
    let (mut index, end) = parent.map_or((0, 0), |it| (it.index + 1, it.entry().end));
    core::iter::from_fn(move || {
        let child = Element { index, ..parent.filter(|_| index < end)? };
        index = child.entry().end;
        Some(child)
    })
}
