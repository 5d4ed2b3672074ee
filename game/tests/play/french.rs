//! The French keeps up with the English.

use crate::session::CONTENT;
use std::collections::BTreeSet;

/// The key and the English of each entry of a `.po` file, as they are written there.
fn sources(file: &str) -> BTreeSet<String> {
    let unwrapped = file.replace("\r\n", "\n").replace("\"\n\"", "");
    let entries = unwrapped.split("\nmsgctxt ").skip(1);
    entries.map(|it| it.split_once("\nmsgstr ").unwrap().0.replace("\nmsgid", ":")).collect()
}

#[test]
fn no_string_is_missing() {
    assert!(CONTENT.strings.languages().any(|it| it == ("fr", "Français")));
    let missing: Vec<_> = CONTENT.strings.untranslated("fr").collect();
    assert!(missing.is_empty(), "assets/strings/fr.po lacks {missing:#?}");
}

/// A menu's or a table's string keeps its key when it is reworded, so the English is compared too.
#[test]
fn no_string_is_stale() {
    let translated = sources(include_str!("../../../assets/strings/fr.po"));
    let current = sources(&CONTENT.export_strings("en", "en.po"));
    assert!(translated.len() > 1000);
    let stale: Vec<_> = translated.difference(&current).collect();
    assert!(stale.is_empty(), "assets/strings/fr.po has English that the game has not: {stale:#?}");
}
