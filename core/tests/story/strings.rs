use crate::game::{Play, files, with_nodes};
use miniflow_core::Request;
use std::fmt::Write;

fn play(tables: &[(&str, &str)]) -> Play {
    Play::new(tables.iter().fold(files(), |files, (code, text)| {
        files.with(&format!("assets/strings/{code}.json"), *text)
    }))
}

#[test]
fn numbers_take_the_plural_forms_of_their_language() {
    let forms = r#"{"n": "{n, plural, zero {z} one {1} two {2} few {f} many {m} other {o}}"}"#;
    let numbers = [0.0, 1.0, 2.0, 3.0, 5.0, 11.0, 12.0, 21.0, 22.0, 101.0, 111.0, 1e6, -1.0, 1.5];
    let expected = [
        ("en", "o1oooooooooo1o"),
        ("ja", "oooooooooooooo"),
        ("fr", "11ooooooooom11"),
        ("pt-BR", "11ooooooooom11"),
        ("pt_PT", "o1ooooooooom1o"),
        ("ru", "m1ffmmm1f1mm1o"),
        ("pl", "m1ffmmmmfmmm1o"),
        ("cs", "o1ffoooooooo1m"),
        ("ar", "z12ffmmmmomo1o"),
        ("lt", "o1fffoo1f1oo1m"),
        ("lv", "z1ooozz1o1zz1o"),
        ("ro", "f1fffffooffo1f"),
        ("sl", "o12fooooo1oo1f"),
        ("hr", "o1ffooo1f1oo1o"),
        ("he", "o12ooooooooo1o"),
        ("hi", "11oooooooooo1o"),
        ("vi", "11oooooooooo1o"),
        ("gl", "o1ooooooooom1o"),
    ];
    let mut play = play(&expected.map(|(code, _)| (code, forms)));
    for (code, expected) in expected {
        play.run(&format!("language {code}"));
        assert_eq!(
            numbers.map(|n| play.world.text("n").with("n", n).to_string()).concat(),
            expected,
            "{code}"
        );
    }
}

#[test]
fn arguments_forms_and_escapes() {
    let play = play(&[(
        "en",
        r#"{"a": {"b": "{who, select, odile {She has {n, plural, =0 {no} other {#}} {what}} other {?}} \\{#\\} {:gold} {lost}"}}"#,
    )]);
    let phrase = |n: u32| {
        play.world
            .text("a.b")
            .with("who", "odile")
            .with("n", n)
            .with("what", play.world.text("items.apple.name"))
    };
    assert_eq!(phrase(0).to_string(), "She has no Apple {#} 0 {lost}");
    assert_eq!(phrase(7).to_string(), "She has 7 Apple {#} 0 {lost}");
    assert_eq!(phrase(7).with("what", "{n}").to_string(), "She has 7 {n} {#} 0 {lost}");

    let mut buffer = String::with_capacity(64);
    assert_eq!(
        allocation_counter::measure(|| write!(buffer, "{}", phrase(3)).unwrap()).count_total,
        0
    );
}

#[test]
fn a_missing_string_falls_back_with_one_warning() {
    let mut play = play(&[
        ("en", r#"{"a": "A", "b": "B", "count": "{n, plural, one {one} other {many}}"}"#),
        ("pt", r#"{"a": "pt A", "b": "pt B", "count": ""}"#),
        ("pt-BR", r#"{"a": "br A", "b": null}"#),
    ]);
    play.run("language PT_br");
    for _ in 0..3 {
        let texts =
            ["a", "b", "count", "cuont"].map(|key| play.world.text(key).with("n", 0).to_string());
        assert_eq!(texts, ["br A", "pt B", "many", "cuont"]);
        play.run("wait 1");
    }
    let expected = [
        r#"the language pt-BR has no string "count""#,
        r#"unknown string "cuont"; did you mean "count"?"#,
    ];
    assert_eq!(play.warnings(), expected);
    assert!(play.attempt("language de").is_err());
    assert_eq!(play.run("language pt-AO").world.language(), "pt");
}

#[test]
fn the_language_changes_in_the_middle_of_a_line_and_is_kept() {
    let nodes =
        r#""start": [{"say": "Yes?", "key": "ask"}, {"choices": ["Yes.", {"key": "bye"}]}]"#;
    let french =
        r#"{"bye": "Adieu.", "smith": {"name": "Le forgeron", "ask": "Oui ?", "Yes.": "Oui."}}"#;
    let files = with_nodes(nodes)
        .with("assets/strings/en.json", r#"{"bye": "Bye."}"#)
        .with("assets/strings/fr.json", french);
    let mut play = Play::new(files);
    let line = play.run("talk smith; language fr").world.line().unwrap();
    assert_eq!(
        [&line.name, &line.text, &line.choices[0], &line.choices[1]],
        ["Le forgeron", "Oui ?", "Oui.", "Adieu."]
    );
    assert_eq!(play.requests, [Request::Command("setting language fr".parse().unwrap())]);
}

#[test]
fn the_pseudo_language_is_longer_and_accented_and_leaves_arguments_alone() {
    let mut play = play(&[("en", r#"{"a": "Continue the journey, {name}"}"#)]);
    let text = play.run("language pseudo").world.text("a").with("name", "Ann").to_string();
    assert_eq!(text, "«Çöññtïññüé tthéé jööürññéý, Ann»");
    assert_eq!(play.run("wait 1").warnings(), [""; 0]);
}

#[test]
fn an_exported_language_reads_back_as_it_was() {
    let english = r#"{"menu": "Menu", "menu.quit": "Quit", "n": "{n, plural, other {#}}"}"#;
    let first =
        play(&[("en", english), ("tlh", r#"{"$name": "K", "$plural": "ru", "menu.quit": "Q"}"#)]);
    let exported = first.world.content().strings.export("tlh");
    let second = play(&[("en", english), ("tlh", &exported)]);
    let strings = &second.world.content().strings;
    assert_eq!(strings.export("tlh"), exported);
    assert!(exported.contains(r#""$plural": "ru""#) && exported.contains(r#""Hello.": null"#));
    assert_eq!(
        strings.untranslated("tlh").collect::<Vec<_>>(),
        ["items.apple.name", "menu", "n", "smith.Hello."]
    );
}
