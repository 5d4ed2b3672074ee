//! gettext's `.po` files. An entry's context is its key.

use super::translation::{Entry, Note, Sheet};
use crate::Error;
use alloc::{format, string::String, vec::Vec};
use core::fmt::Write;

/// An entry as the file has it.
#[derive(Default)]
struct Message {
    line: usize,
    is_fuzzy: bool,
    context: Option<String>,
    id: Option<String>,
    plural_id: Option<String>,
    texts: Vec<String>,
}

/// The one language of a file, under the code in its header if it has one.
pub(super) fn read(text: &str) -> Result<Sheet, Error> {
    let (mut messages, mut next) = (Vec::new(), Message::default());
    for (number, line) in (1..).zip(text.lines().map(str::trim)).filter(|it| !it.1.is_empty()) {
        let (keyword, rest) = line.split_at(line.find('"').unwrap_or(line.len()));
        let keyword = keyword.trim_end();
        if !next.texts.is_empty() && !keyword.is_empty() && !keyword.starts_with("msgstr") {
            messages.push(core::mem::take(&mut next));
        }
        if let Some(comment) = line.strip_prefix('#') {
            let flags = comment.strip_prefix(',').unwrap_or_default();
            next.is_fuzzy |= flags.split(',').any(|flag| flag.trim() == "fuzzy");
            // The flags of an obsolete entry are not those of the next.
            next.is_fuzzy &= !comment.starts_with('~');
            continue;
        }
        next.add(keyword, rest).map_err(|error| error.at(format_args!("line {number}")))?;
        if keyword == "msgstr" || keyword == "msgstr[0]" {
            next.line = number;
        }
    }
    if next.texts.is_empty() && (next.id.is_some() || next.context.is_some()) {
        return Err(Error::new("the file ends before the last entry's msgstr"));
    }
    let mut sheet = Sheet::default();
    for message in messages.into_iter().chain([next]).filter(|it| !it.texts.is_empty()) {
        let Message { line, is_fuzzy, context, id, texts, .. } = message;
        let source = id.unwrap_or_default();
        if source.is_empty() && context.is_none() {
            let code = texts[0].lines().find_map(|line| line.strip_prefix("Language:"));
            sheet.code = code.unwrap_or_default().trim().into();
        } else if !is_fuzzy {
            let has_forms = message.plural_id.is_some();
            sheet.entries.push(Entry { line, key: context, source, texts, has_forms });
        }
    }
    Ok(sheet)
}

impl Message {
    fn add(&mut self, keyword: &str, quoted: &str) -> Result<(), Error> {
        let is_next_form = keyword == format!("msgstr[{}]", self.texts.len());
        let field = match keyword {
            "" => self
                .texts
                .last_mut()
                .or(self.plural_id.as_mut())
                .or(self.id.as_mut())
                .or(self.context.as_mut()),
            "msgctxt" if self.context.is_none() && self.id.is_none() => {
                Some(self.context.insert(String::new()))
            }
            "msgid" if self.id.is_none() => Some(self.id.insert(String::new())),
            "msgid_plural" if self.id.is_some() => Some(self.plural_id.insert(String::new())),
            _ if self.id.is_some()
                && (is_next_form || keyword == "msgstr" && self.texts.is_empty()) =>
            {
                Some(self.texts.push_mut(String::new()))
            }
            _ => None,
        };
        let problem = format_args!("expected msgctxt, msgid and msgstr in turn, found {keyword:?}");
        unquote(quoted, field.ok_or_else(|| Error::new(problem))?)
    }
}

/// Appends the text of one or more strings in C's notation.
fn unquote(quoted: &str, text: &mut String) -> Result<(), Error> {
    let (mut rest, mut bytes, mut is_inside) = (quoted.as_bytes(), Vec::new(), false);
    while let Some(&byte) = rest.split_off_first() {
        match (byte, is_inside) {
            (b'"', _) => is_inside = !is_inside,
            (b'#', false) => break,
            (b' ' | b'\t', false) => {}
            (_, false) => return Err(Error::new(r#"a quote within a text; write \""#)),
            (b'\\', true) => {
                let (byte, length) = match *rest {
                    [b'n', ..] => (b'\n', 1),
                    [b't', ..] => (b'\t', 1),
                    [b'r', ..] => (b'\r', 1),
                    [plain @ (b'"' | b'\\' | b'\''), ..] => (plain, 1),
                    [a @ b'0'..=b'3', b @ b'0'..=b'7', c @ b'0'..=b'7', ..] => {
                        ((a & 7) << 6 | (b & 7) << 3 | c & 7, 3)
                    }
                    _ => return Err(Error::new(r"a backslash that starts no escape; write \\")),
                };
                bytes.push(byte);
                rest = &rest[length..];
            }
            (_, true) => bytes.push(byte),
        }
    }
    if is_inside || quoted.is_empty() {
        return Err(Error::new("expected text between two quotes"));
    }
    *text += str::from_utf8(&bytes).map_err(|_| Error::new("these escapes are not UTF-8"))?;
    Ok(())
}

fn write_field(file: &mut String, keyword: &str, text: &str) {
    let escapes = [("\\", r"\\"), ("\"", r#"\""#), ("\n", r"\n"), ("\t", r"\t"), ("\r", r"\r")];
    let escaped =
        escapes.iter().fold(String::from(text), |text, (from, to)| text.replace(from, to));
    _ = writeln!(file, "{keyword} \"{escaped}\"");
}

pub(super) fn write<'a>(
    code: &str,
    source_code: &str,
    notes: impl Iterator<Item = Note<'a>>,
) -> String {
    let mut file = String::from("msgid \"\"\nmsgstr \"\"\n");
    let [code, source_code] = [code, source_code].map(|it| it.replace('-', "_"));
    for (name, value) in [
        ("Language", &*code),
        ("MIME-Version", "1.0"),
        ("Content-Type", "text/plain; charset=UTF-8"),
        ("Content-Transfer-Encoding", "8bit"),
        ("X-Source-Language", &source_code),
    ] {
        _ = writeln!(file, "\"{name}: {value}\\n\"");
    }
    for Note { key, source, text, speaker, place } in notes {
        file.push('\n');
        for (label, value) in
            [("Speaker", speaker), ("Place", &place)].iter().filter(|it| !it.1.is_empty())
        {
            _ = writeln!(file, "#. {label}: {}", value.replace(['\n', '\r'], " "));
        }
        write_field(&mut file, "msgctxt", key);
        write_field(&mut file, "msgid", source);
        write_field(&mut file, "msgstr", text);
    }
    file
}
