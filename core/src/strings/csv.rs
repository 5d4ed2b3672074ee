//! Tables of strings as spreadsheets save them: a column of keys, and one for each language.

use super::translation::{Entry, Note, Sheet, is_code};
use super::{Rules, plain};
use crate::Error;
use alloc::{format, string::String, vec, vec::Vec};

/// Which one a spreadsheet uses depends on its user's country.
const SEPARATORS: [char; 4] = [',', ';', '\t', '|'];
const KEY_HEADINGS: [&str; 3] = ["key", "keys", "id"];
/// For the language that the file is named after.
const TEXT_HEADINGS: [&str; 3] = ["translation", "target", "text"];
/// A spreadsheet takes a cell that begins with one for a formula, unless `'` comes before it.
const FORMULA_STARTS: [char; 4] = ['=', '+', '-', '@'];
/// What it saves for one that it could not work out.
const FORMULA_ERRORS: [&str; 5] = ["#NAME?", "#VALUE!", "#REF!", "#ERROR!", "Err:5"];

/// Its first line's number, and its cells.
type Row = (usize, Vec<String>);

fn rows(text: &str, separator: char) -> impl Iterator<Item = Result<Row, Error>> {
    let (mut rest, mut line) = (text, 1);
    core::iter::from_fn(move || {
        let (first, mut cells) = (Some(line).filter(|_| !rest.is_empty())?, Vec::new());
        loop {
            let mut cell = String::new();
            if let Some(quoted) = rest.trim_start_matches(' ').strip_prefix('"') {
                rest = quoted;
                loop {
                    let Some((part, after)) = core::mem::take(&mut rest).split_once('"') else {
                        return Some(Err(
                            Error::new("these quotes are never closed").at(format!("line {first}"))
                        ));
                    };
                    cell += part;
                    rest = after.strip_prefix('"').unwrap_or(after);
                    if rest.len() == after.len() {
                        break;
                    }
                    cell.push('"');
                }
                line += cell.matches('\n').count();
                if !rest
                    .trim_start_matches(' ')
                    .chars()
                    .next()
                    .is_none_or(|it| it == separator || it == '\n')
                {
                    rest = "";
                    let problem = r#"a cell goes on after its closing quote; within quotes, write "" for one"#;
                    return Some(Err(Error::new(problem).at(format!("line {line}"))));
                }
                rest = rest.trim_start_matches(' ');
            }
            let (bare, after) = rest.split_at(rest.find([separator, '\n']).unwrap_or(rest.len()));
            cells.push(cell + bare);
            rest = after.get(1..).unwrap_or_default();
            if !after.starts_with(separator) {
                line += 1;
                return Some(Ok((first, cells)));
            }
        }
    })
}

/// The language that a heading such as `de` or `German (de)` names.
fn code_in(heading: &str) -> &str {
    let bracketed = heading.trim().strip_suffix(')').and_then(|it| it.rsplit_once('('));
    bracketed.map_or(heading, |(_, code)| code).trim()
}

/// The languages of the file with this stem: the one that it is named after, or else all that it has.
/// With no heading that says `key` it is no table of strings, and there are none.
pub(super) fn read(text: &str, stem: &str) -> Result<Vec<Sheet>, Error> {
    let is_among =
        |known: &[&str], cell: &str| known.iter().any(|it| it.eq_ignore_ascii_case(cell.trim()));
    // A title, or Excel's line `sep=;`, may come before the headings.
    let headings = |separator: char| {
        let is_heading = |(_, cells): &Row| {
            cells.len() > 1 && cells.iter().any(|it| is_among(&KEY_HEADINGS, it))
        };
        Some((rows(text, separator).map_while(Result::ok).find(is_heading)?, separator))
    };
    let Some(((line, headings), separator)) =
        SEPARATORS.into_iter().filter_map(headings).min_by_key(|it| it.0.0)
    else {
        return Ok(Vec::new());
    };
    let column = |known: &[&str]| headings.iter().position(|it| is_among(known, it));
    let keys = column(&KEY_HEADINGS[..2]).or(column(&KEY_HEADINGS)).unwrap_or(0);
    let codes = || headings.iter().map(|it| code_in(it)).enumerate().filter(|it| it.0 != keys);
    let own = codes().find(|(_, code)| plain(code) == plain(stem)).map(|it| it.0);
    // Of other short words, such as `max`, it cannot be told whether they are languages.
    let is_language = |(index, code): &(usize, &str)| {
        is_code(code)
            && (*index > keys || *code != "id")
            && (code.len() != 3 || Rules::of(code).is_some())
    };
    let columns: Vec<_> = match own.or(column(&TEXT_HEADINGS).filter(|_| is_code(stem))) {
        Some(own) => vec![(own, stem)],
        None => codes().filter(is_language).collect(),
    };
    if columns.is_empty() {
        let problem = "no heading is a language's code, such as de or pt-BR";
        return Err(Error::new(problem).at(format!("line {line}")));
    }
    // Otherwise the spaces at a text's ends are a part of it.
    let is_padded = headings.iter().any(|it| it.trim() != it);
    let sheet = |(_, code): &(usize, &str)| Sheet { code: (*code).into(), entries: Vec::new() };
    let mut sheets: Vec<_> = columns.iter().map(sheet).collect();
    for row in rows(text, separator).filter(|row| !row.as_ref().is_ok_and(|it| it.0 <= line)) {
        let (line, cells) = row?;
        let fail = |problem| Err(Error::new(problem).at(format!("line {line}")));
        let cell = |column: usize| {
            let cell = cells.get(column).map_or("", String::as_str);
            let cell = if is_padded || cell.trim().is_empty() { cell.trim() } else { cell };
            cell.strip_prefix('\'')
                .filter(|it| it.trim_start_matches('\'').starts_with(FORMULA_STARTS))
                .unwrap_or(cell)
        };
        if cells.iter().skip(headings.len()).any(|it| !it.trim().is_empty()) {
            return fail(
                "the row has more cells than the headings; put quotes around a text that holds the separator",
            );
        }
        if cells.first().is_some_and(|it| it.starts_with('#'))
            || is_among(&KEY_HEADINGS, cell(keys)) && cells == headings
        {
            continue;
        }
        for ((column, _), sheet) in
            columns.iter().zip(&mut sheets).filter(|it| !cell(it.0.0).is_empty())
        {
            if cell(keys).is_empty() {
                return fail("the row has a text but no key");
            }
            if FORMULA_ERRORS
                .iter()
                .any(|it| cell(*column).starts_with(it) && cell(*column).len() <= 7)
            {
                return fail("the spreadsheet took this text for a formula; type ' before it");
            }
            let (key, texts) = (Some(cell(keys).into()), vec![cell(*column).into()]);
            sheet.entries.push(Entry { line, key, texts, ..Entry::default() });
        }
    }
    Ok(sheets)
}

/// With the mark by which Excel knows that it is in UTF-8.
pub(super) fn write<'a>(
    code: &str,
    source_code: &str,
    notes: impl Iterator<Item = Note<'a>>,
) -> String {
    let mut file = String::from('\u{feff}');
    let mut write_row = |cells: [&str; 5]| {
        let quoted = |cell: &str| {
            let guard =
                if cell.trim_start_matches('\'').starts_with(FORMULA_STARTS) { "'" } else { "" };
            format!("\"{guard}{}\"", cell.replace('"', "\"\""))
        };
        file += &(cells.map(quoted).join(",") + "\r\n");
    };
    let source_heading = if plain(code) == plain(source_code) { "source" } else { source_code };
    write_row(["key", "speaker", "place", source_heading, code]);
    notes.for_each(|it| write_row([it.key, it.speaker, &it.place, it.source, it.text]));
    file
}
