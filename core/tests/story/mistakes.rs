//! What is said of wrong content, and that an editor's way of saving is not wrong.

use crate::game::{Play, files, mistakes, with_nodes};
use miniflow_core::Rng;

#[test]
fn each_mistake_in_dialogue_has_its_line_and_a_remedy() {
    let cases = [
        (r#"["Hi",]"#, "a comma before `]`"),
        (r#"{"goto": "strat"}"#, r#"unknown node of smith "strat"; did you mean "start"?"#),
        (r#"{"goto": "smiht.start"}"#, r#"did you mean "smith"?"#),
        (r#"{"if": "seen strat"}"#, r#"did you mean "start"?"#),
        (r#"{"sya": "Hi"}"#, r#"did you mean "say"?"#),
        (r#"{"say": "Hi", "who": "smiht"}"#, r#"did you mean "smith"?"#),
        (r#"{"say": "Hi", "narrator": "Ho"}"#, "a step has one line"),
        (r#"{"do": "gvie apple"}"#, r#"did you mean "give"?"#),
        (r#"{"do": "give"}"#, "give"),
        (r#"{"do": "exec evil.cfg"}"#, "only commands that act on the game"),
        (r#"{"do": "save 1"}"#, "only commands that act on the game"),
        (r#"{"do": "level ../../other.tmj"}"#, "outside the game's data"),
        (r#"{"if": ":a >"}"#, "expected a variable"),
        (r#"{"if": ":a :b"}"#, "expected `and` or `or`"),
        (r#"{"if": {"kind": "hide"}}"#, "no effects here"),
        (r#"{"else": "Hi"}"#, "\"else\" goes with"),
        (r#"{"choices": [{"end": true}]}"#, "a choice needs"),
        (r#"{"choices": []}"#, "one or more"),
        (r#"{"key": "nowhere"}"#, "unknown string"),
        (r#""Hi {name""#, "begins a placeholder"),
        (r#""{n, plural, one {x}}""#, "`other {...}` is missing"),
        (r#""{n, plural, onee {x} other {y}}""#, r#"did you mean "one"?"#),
        ("7", "expected a line"),
        (
            r#"{"do": "add :a", "goto": "z"}, "z": {"goto": "start"}"#,
            "smith.start -> smith.z -> smith.start",
        ),
    ];
    for (steps, expected) in cases {
        let found = mistakes(&with_nodes(&format!("\n\"start\": {steps}")));
        let is_right = |it: &String| {
            it.starts_with("assets/dialogues/smith.json: line 2, column") && it.contains(expected)
        };
        assert!(matches!(&found[..], [only] if is_right(only)), "{steps}: {found:?}");
    }
}

#[test]
fn all_mistakes_of_all_files_come_in_one_run() {
    let files = with_nodes(r#""start": [{"goto": "a"}, {"goto": "b"}, {"goto": "broken.start"}]"#)
        .with("assets/dialogues/broken.json", "{")
        .with("assets/dialogues/._smith.json", [0, 5, 22, 7])
        .with("assets/dialogues/later.json", r#"{"$format": 2}"#)
        .with(
            "assets/items.json",
            r#"{"apple": {"price": -1, "nmae": "A"}, "pear": {"price": "x"}}"#,
        )
        .with("assets/strings/en.json", r#"{"a": 1, "b": "}"}"#);
    assert_eq!(mistakes(&files).len(), 9, "{:#?}", mistakes(&files));
}

#[test]
fn a_translation_is_checked_against_its_original() {
    let french = "{\"a\": \"{nmae}\",\n\"smith\": {\"Hello!\": \"Salut.\"}}";
    let files = files()
        .with("assets/strings/en.json", r#"{"a": "{name}"}"#)
        .with("assets/strings/fr.json", french);
    assert_eq!(
        mistakes(&files),
        [
            r#"assets/strings/fr.json: line 1, column 7: unknown argument "nmae"; did you mean "name"?"#,
            r#"assets/strings/fr.json: line 2, column 21: unknown key "Hello!"; did you mean "Hello."?"#,
        ]
    );
}

#[test]
fn every_format_reads_the_same_however_it_was_saved() {
    let utf16 = |text: &str, bytes: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(bytes).collect::<Vec<u8>>()
    };
    type Way<'a> = &'a dyn Fn(&str) -> Vec<u8>;
    let ways: [Way; 5] = [
        &|text| format!("\u{feff}{text}").into(),
        &|text| text.replace('\n', "\r\n").into(),
        &|text| utf16(&format!("\u{feff}{text}"), u16::to_le_bytes),
        &|text| utf16(&format!("\u{feff}{text}"), u16::to_be_bytes),
        &|text| utf16(text, u16::to_le_bytes),
    ];
    let mut first = Play::new(files());
    first.run("set :name Ñандú🦊; save a");
    let save = String::from_utf8(first.slots.files["slot-a.json"].clone()).unwrap();
    for way in ways {
        let files = files()
            .with(
                "assets/dialogues/鍛冶屋.JSON",
                way("{\"nodes\":\n{\"start\": \"Привет, {:name}\"}}\n"),
            )
            .with(
                "assets/strings/ar.json",
                way("{\"鍛冶屋\":\n{\"Привет, {:name}\": \"مرحبا {:name}\"}}\n"),
            );
        let mut play = Play::new(files);
        play.slots.files.insert("slot-a.json".into(), way(&save));
        assert_eq!(play.run("load a; language ar").hear("鍛冶屋", &[]), ["مرحبا Ñандú🦊"]);
    }
}

#[test]
fn no_slip_in_a_file_panics_or_hangs() {
    let sample = r#""start": [{"if": "not (seen b or :a >= 'é')", "say": "{:a, plural, =0 {é} other {#\\{}}", "else": {"goto": "b"}},
        {"random": ["A", {"do": "add :a -1; give x"}]}], "b": {"choices": [{"say": "B", "once": true, "goto": "start"}]}"#;
    let mut rng = Rng::new(1);
    let mut read = 0;
    for _ in 0..1500 {
        let mut text: Vec<_> = sample.chars().collect();
        let (at, other) = (rng.range(0..text.len()), *rng.pick(&text).unwrap());
        if rng.chance(0.5) {
            text[at] = other
        } else {
            _ = text.remove(at)
        }
        let files = with_nodes(&String::from_iter(text));
        if mistakes(&files).is_empty() {
            read += 1;
            _ = Play::new(files).attempt("talk smith; wait 2; answer; answer; answer");
        }
    }
    assert!(read > 50);
}
