//! Translators' files that are not in Unicode, as older tools and Excel's plain "CSV" save them.

use encoding_rs::Encoding;
use std::borrow::Cow;

/// What Windows uses for each language. For any other it is Windows-1252.
const CODE_PAGES: [(&str, &str); 12] = [
    ("windows-1250", "pl cs sk hu sl hr bs ro sq sr-latn"),
    ("windows-1251", "ru uk be bg mk sr kk"),
    ("windows-1253", "el"),
    ("windows-1254", "tr az"),
    ("windows-1255", "he"),
    ("windows-1256", "ar fa ur"),
    ("windows-1257", "et lv lt"),
    ("windows-874", "th"),
    ("shift_jis", "ja"),
    ("euc-kr", "ko"),
    ("big5", "zh-tw zh-hk zh-hant"),
    ("gbk", "zh"),
];

fn code_page(code: &str) -> &'static str {
    let code = code.to_ascii_lowercase().replace('_', "-");
    let is_of = |known: &str| {
        code.strip_prefix(known).is_some_and(|it| it.is_empty() || it.starts_with('-'))
    };
    CODE_PAGES
        .iter()
        .find(|(_, all)| all.split(' ').any(is_of))
        .map_or("windows-1252", |(name, _)| name)
}

/// That of the language which a table is named after, or which all its headings but `en` share.
fn code_page_of_table(stem: &str, text: &str) -> Option<&'static str> {
    let is_code = |word: &&str| word.split(['-', '_']).next().is_some_and(|it| it.len() == 2);
    if is_code(&stem) {
        return Some(code_page(stem));
    }
    let headings = text.lines().find(|line| line.to_ascii_lowercase().contains("key"))?;
    let words = headings.split(|it: char| !it.is_ascii_alphabetic() && it != '-' && it != '_');
    let mut pages = words.filter(is_code).filter(|it| *it != "en").map(code_page);
    pages.next().filter(|first| pages.all(|it| it == *first))
}

/// The file in UTF-8, if it is a `.po` that names another encoding, or a CSV file in that of its
/// languages. Any other stays as it is.
pub(super) fn to_unicode<'a>(path: &str, file: Cow<'a, [u8]>) -> Cow<'a, [u8]> {
    let Some((stem, ending)) =
        path.strip_prefix("assets/strings/").and_then(|it| it.rsplit_once('.'))
    else {
        return file;
    };
    if Encoding::for_bom(&file).is_some() || file.contains(&0) || str::from_utf8(&file).is_ok() {
        return file;
    }
    let text = String::from_utf8_lossy(&file);
    let label = match &*ending.to_ascii_lowercase() {
        "po" => text.split_once("charset=").and_then(|(_, rest)| rest.split(['\\', '"']).next()),
        "csv" | "tsv" => code_page_of_table(stem, &text),
        _ => None,
    };
    let encoding = label.and_then(|label| Encoding::for_label(label.as_bytes()));
    match encoding.and_then(|it| it.decode_without_bom_handling_and_without_replacement(&file)) {
        Some(text) => text.into_owned().into_bytes().into(),
        None => file,
    }
}

#[test]
fn a_file_is_in_the_encoding_that_it_or_its_language_names() {
    let read = |name: &str, file: &[u8]| {
        to_unicode(&format!("assets/strings/{name}"), file.into()).into_owned()
    };
    assert_eq!(read("fr.csv", b"c\x9cur \xe9"), "cœur é".as_bytes());
    assert_eq!(read("ru_RU.CSV", b"\xc4\xe0"), "Да".as_bytes());
    assert_eq!(read("menus.csv", b"key;en;ru;uk\n\xc4"), "key;en;ru;uk\nД".as_bytes());
    assert_eq!(read("ja.csv", b"\x82\xcd\x82\xa2"), "はい".as_bytes());
    assert_eq!(read("pl.po", b"charset=ISO-8859-2\\n \xb1"), "charset=ISO-8859-2\\n ą".as_bytes());
    for (name, file) in [
        ("fr.po", &b"charset=UTF-8\\n \xe9"[..]),
        ("fr.json", b"\xe9"),
        ("menus.csv", b"key,fr,ru\n\xe9"),
    ] {
        assert_eq!(read(name, file), file);
    }
}
