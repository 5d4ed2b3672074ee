use crate::game::{Play, mistakes, with_nodes};
use miniflow_core::content::MemoryFiles;

const ENGLISH: &str = r#"{"quit": "Quit", "dash": "- \"Well,\"\nshe said; \\{ ", "n": "{n, plural, one {# egg} other {# eggs}}"}"#;

fn with(name: &str, file: impl Into<Vec<u8>>) -> MemoryFiles {
    let files = with_nodes(r#""start": ["Skates?", {"choices": ["Yes."]}]"#);
    files.with("assets/strings/en.json", ENGLISH).with(&format!("assets/strings/{name}"), file)
}

fn text(files: MemoryFiles, code: &str, key: &str, n: i32) -> String {
    Play::new(files).run(&format!("language {code}")).world.text(key).with("n", n).to_string()
}

#[test]
fn what_is_exported_reads_back_the_same_and_says_who_speaks_where() {
    let french = r#"{"$name": "Français", "$plural": "ru", "dash": "- « Eh \"bien\" »,\n=\tdit-elle \\} ", "smith.Yes.": "'+ Oui"}"#;
    let content = Play::new(with("fr.json", french)).world.content().clone();
    let export = |path| content.export_strings("fr", path);
    for name in ["fr.po", "fr.csv"] {
        let again =
            Play::new(with(name, export(name))).world.content().export_strings("fr", "fr.json");
        assert_eq!(again, export("fr.json"), "{name}");
    }
    let entry = "#. Speaker: Brannoch\n#. Place: dialogue smith.start\nmsgctxt \"smith.Skates?\"\nmsgid \"Skates?\"\nmsgstr \"\"\n";
    assert!(export("fr.po").contains(entry));
    assert!(export("fr.csv").contains(
        r#""smith.Yes.","the player","a choice in dialogue smith.start","Yes.","''+ Oui""#
    ));
}

#[test]
fn a_spreadsheet_may_save_it_in_any_way() {
    let utf16 = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for (name, file) in [
        ("de.csv", "key,en,de\nquit,Quit,\"Schluß, aus\"".into()),
        ("de.CSV", "\u{feff}sep=;\r\nKey;English (en);German (de);;\r\n;;;;\r\nquit;Quit;Schluß, aus;;\r\n".into()),
        ("de.csv", "My game,,\r\rnote,translation,id\r\"a\rb\", \"Schluß, aus\" , quit \r".into()),
        ("de.tsv", utf16("\u{feff}key\tde\r\nquit\tSchluß, aus\r\nn\r\n")),
        ("menus.csv", "keys,en,fr,de,max\nquit,Quit,Quitter,\"Schluß, aus\",9\n".into()),
    ] {
        assert_eq!(text(with(name, file), "de", "quit", 0), "Schluß, aus", "{name}");
    }
    assert_eq!(text(with("de.csv", "key,de\nquit, Ende "), "de", "quit", 0), " Ende ");
    assert_eq!(text(with("de.csv", "key , de\nquit , Ende"), "de", "quit", 0), "Ende");
}

#[test]
fn a_po_file_may_wrap_doubt_drop_and_count() {
    let file = r#"# A translator
#, fuzzy
msgid ""
msgstr ""
"Language: ru_RU\n"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Старое"
msgid "Quit"
msgstr ""
"Вы"
  "\321\205од"
#, c-format, fuzzy
#| msgid "Boots?"
msgctxt "smith.Skates?"
msgid "Skates?"
msgstr "Сапоги?"

msgctxt "n"
msgid "egg"
msgid_plural "eggs"
msgstr[0] "%d яйцо"
msgstr[1] "{n} яйца"
msgstr[2] "%d яиц"
"#;
    let russian = |key, n| text(with("messages.po", file), "ru-RU", key, n);
    assert_eq!([russian("quit", 0), russian("smith.Skates?", 0)], ["Выход", "Skates?"]);
    assert_eq!([21, 3, 11].map(|n| russian("n", n)), ["21 яйцо", "3 яйца", "11 яиц"]);
}

#[test]
fn a_mistake_names_its_file_and_line() {
    for (name, file, mistake) in [
        ("de.csv", "key,de\nquit,Schluß, aus", "line 2: the row has more cells"),
        ("de.csv", "key,de\n\nquit,\"Schluß", "line 3: these quotes are never closed"),
        ("de.csv", "key,de\nquit,#NAME?", "line 2: the spreadsheet took this text for a formula"),
        ("de.csv", "key,de\nquit,A\nquit,B", "line 3: the key \"quit\" has another text above"),
        ("de.csv", "key,de\nqiut,A", "line 2: unknown key \"qiut\"; did you mean \"quit\"?"),
        ("de.csv", "quit,Schluß", "no row has the headings"),
        ("de.po", "msgid \"Quit\"\nmsgstr \"{who}\"", "line 2: unknown argument \"who\""),
        ("de.po", "msgid \"Quit\"\nmsgstr \"a \"b\" c\"", "line 2: a quote within a text"),
        ("de.po", "msgid \"Quit\"\nmsgid \"Go\"", "line 2: expected msgctxt, msgid and msgstr"),
        ("en.po", "", "en.json has the same name"),
    ] {
        let found = mistakes(&with(name, file));
        assert!(
            found.len() == 1 && found[0].starts_with(&format!("assets/strings/{name}: {mistake}")),
            "{found:?}"
        );
    }
}
