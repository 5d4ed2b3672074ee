//! What is wrong with strings that can be read: in their fonts, styles and placeholders.

use super::template::{Part, Template};
use super::{Language, Strings};
use crate::text::{Fonts, Piece, Span, needs_shaping, pieces};
use crate::{Error, Name};
use alloc::collections::BTreeSet;
use alloc::{format, string::String, vec::Vec};

/// Of the characters that no font has, so many are named.
const MOST_NAMED: usize = 40;

/// Says why a text will not look right without the feature `shaping`, if it will not.
pub(crate) fn check_shaping(text: &str, fonts: &Fonts) -> Result<(), Error> {
    let is_plain = fonts.can_shape() || fonts.faces().is_empty() || text.is_ascii();
    match text.chars().take_while(|_| !is_plain).find(|it| needs_shaping(*it)) {
        Some(character) => Err(Error::new(format_args!(
            "{character:?} (U+{:04X}) needs the `shaping` feature of miniflow-platform; turn that on",
            u32::from(character)
        ))),
        None => Ok(()),
    }
}

/// Names the characters that no font has.
pub(crate) fn check_characters(
    characters: impl Iterator<Item = char>,
    fonts: &Fonts,
) -> Result<(), Error> {
    let missing = characters.filter(|it| !fonts.faces().is_empty() && !fonts.has(*it));
    let missing: BTreeSet<_> = crate::sort::inserted(missing);
    let named: String = missing.iter().take(MOST_NAMED).flat_map(|it| [' ', *it]).collect();
    let more = missing.len().checked_sub(MOST_NAMED + 1).map(|it| format!(" and {} more", it + 1));
    match missing.is_empty() {
        true => Ok(()),
        false => Err(Error::new(format_args!(
            "no font has{named}{}; put one that does into assets/fonts/",
            more.unwrap_or_default()
        ))),
    }
}

impl Strings {
    /// One warning for each language that cannot be shown without shaping.
    pub(crate) fn unshaped_languages(&self, fonts: &Fonts) -> impl Iterator<Item = Error> {
        self.languages.iter().filter_map(|language| {
            let mistake = |(key, it): (&String, &Template)| {
                Some(language.place(key, check_shaping(&it.source, fonts).err()?))
            };
            language.strings.iter().map(|(key, it)| (key, &**it)).find_map(mistake)
        })
    }

    /// The mistakes that only a check looks for.
    pub(crate) fn review(&self, fonts: &Fonts) -> Vec<Error> {
        let mut mistakes = Vec::new();
        for (index, language) in self.languages.iter().enumerate() {
            let mut shown = language.name.clone();
            for (key, template) in &language.strings {
                let model = self.languages[0].strings.get(key).filter(|_| index > 0);
                let mut fail = |error| mistakes.push(language.place(key, error));
                template.visit(&mut |part| match part {
                    Part::Text(text) => shown += text,
                    Part::Mark(mark) => check_mark(mark, fonts).unwrap_or_else(&mut fail),
                    Part::Argument(name)
                        if name.starts_with("wave:") || name.starts_with("shake:") =>
                    {
                        fail(Error::new(format_args!(
                            "{{{name}}} is a variable; for the style, put a space after the colon"
                        )));
                    }
                    _ => {}
                });
                let mut lost = BTreeSet::<&str>::new();
                model.inspect(|model| {
                    model.visit(&mut |part| lost.extend(part.shown().map(Name::as_str)))
                });
                for name in
                    lost.into_iter().filter(|name| !template.names.iter().any(|it| it == *name))
                {
                    fail(Error::new(format_args!(
                        "the translation lacks {{{name}}}, which its source shows"
                    )));
                }
            }
            mistakes.extend(
                check_characters(shown.chars(), fonts).err().map(|it| it.in_file(&language.file)),
            );
        }
        mistakes
    }
}

/// Content that is read without its fonts or sprites cannot be checked against them.
fn check_mark(mark: &str, fonts: &Fonts) -> Result<(), Error> {
    match pieces(mark).next() {
        Some((_, Piece::Icon(name))) if !fonts.faces().is_empty() => {
            fonts.sprites().find(name).map(drop)
        }
        Some((_, Piece::Begin(Span::Font(name))))
            if !fonts.faces().is_empty() && fonts.get(name).is_none() =>
        {
            Err(Error::unknown("font", name, fonts.faces().iter().map(|face| &face.name)))
        }
        _ => Ok(()),
    }
}

impl Language {
    fn place(&self, key: &str, error: Error) -> Error {
        error.at(format_args!("key {key:?}")).in_file(&self.file)
    }
}
