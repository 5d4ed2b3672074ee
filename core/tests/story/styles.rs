use crate::game::{Play, Quest, files, mistakes, with_nodes};
use miniflow_core::text::{self, Face, Fonts, Span};
use miniflow_core::{Color, Content, Error, check_content};

fn with_strings(english: &str) -> miniflow_core::content::MemoryFiles {
    files().with("assets/strings/en.json", english)
}

#[test]
fn only_a_string_s_own_styles_are_styles() {
    let play = Play::new(with_strings(
        r#"{"a": "[b]{wave}[/b] \\{icon x\\} {color #ff0000: {who} {wave : {icon ui:coin}}} {key jump}", "b": "<{it}>"}"#,
    ));
    let typed = format!("{{wave: x}}{}", Span::Shake.around("y"));
    let phrase = play.world.text("a").with("wave", 3).with("who", &typed);
    let inner = format!("{{wave: x}}sy {}", Span::Wave.around(text::icon("ui:coin")));
    let expected =
        format!("[b]3[/b] {{icon x}} {} jump", Span::Color(Color::hex(0xff0000)).around(inner));
    assert_eq!(phrase.to_string(), expected);
    assert_eq!(play.world.text("b").with("it", phrase).to_string(), format!("<{expected}>"));
}

#[test]
fn a_key_is_that_of_the_player_s_device() {
    let mut play = Play::new(with_nodes(r#""start": {"key": "a", "say": "Press {key jump}"}"#));
    play.run("talk smith; wait 2; reply device keyboard jump Space; wait 1");
    assert_eq!(play.world.line().unwrap().text, "Press Space");
    assert_eq!(
        play.run("reply device pad jump Cross; wait 1").world.text("smith.a").to_string(),
        "Press Cross"
    );
}

#[test]
fn a_pause_and_a_speed_take_their_time_and_an_accent_none() {
    let ticks = |line: &str| {
        let mut play = Play::new(with_nodes(&format!(r#""start": "{line}""#)));
        play.run("text_speed 50; talk smith");
        (1..500).find(|_| !play.run("wait 1").world.line().unwrap().is_typing).unwrap()
    };
    assert_eq!([ticks("abcd"), ticks("a{wave: b}ce\u{301}")], [4, 4]);
    assert_eq!([ticks("a{speed 0.25: bc}d"), ticks("a{speed 4: bcde}f")], [10, 3]);
    assert!((54..=55).contains(&ticks("ab{pause 1}cd")));
}

#[test]
fn a_style_goes_on_over_a_page() {
    let mut play =
        Play::new(with_nodes(&format!(r#""start": "{{wave: {}}} end""#, "word ".repeat(45))));
    play.run("text_speed 0; talk smith; wait 1; click 5 5; wait 2");
    let (page, begin) =
        (play.world.gui().find("text").unwrap().text, Span::Wave.around("|").to_string());
    assert!(
        page.starts_with(begin.split('|').next().unwrap()) && page.ends_with(" end"),
        "{page:?}"
    );
    assert!(text::unstyled(page).to_string().matches("word").count() < 45);
}

#[test]
fn a_broken_style_is_a_mistake() {
    for (text, mistake) in [
        ("{colour #ff0000: a}", "did you mean \"color\"?"),
        ("{color red: a}", "\"red\" is not a colour"),
        ("{wave a b}", "write it as {wave: text}"),
        ("{shake: a", "the style shake lacks its `}`"),
        ("{pause soon}", "write it as {pause 0.5}"),
    ] {
        let found = mistakes(&with_strings(&format!(r#"{{"a": "{text}"}}"#)));
        assert!(found.len() == 1 && found[0].contains(mistake), "{found:?}");
    }
}

#[test]
fn a_check_finds_what_cannot_be_shown_and_what_a_translation_has_lost() {
    let (mut face, mut fonts, mut base) = (Face::default(), Fonts::default(), Content::default());
    face.advances = (' '..='~').chain(['א']).map(|it| (it, 0.5)).collect();
    fonts.add(face).unwrap();
    base.fonts = fonts.into();
    let files = with_strings(
        r#"{"a": "{n} {g, select, other {x}}", "b": "{font tiny: {icon coin}} {wave:x}"}"#,
    )
    .with("assets/strings/he.json", r#"{"a": "א龍龍é"}"#);
    let found = check_content::<Quest>(&files, base, &[], &[]);
    let found: Vec<_> = found.iter().map(Error::to_string).collect();
    let expected = [
        "en.json: key \"b\": unknown font \"tiny\"",
        "en.json: key \"b\": unknown sprite \"coin\"",
        "en.json: key \"b\": {wave:x} is a variable",
        "he.json: key \"a\": 'א' (U+05D0) needs the `shaping` feature",
        "he.json: key \"a\": the translation lacks {n}",
        "he.json: no font has é 龍;",
    ];
    assert!(
        found.len() == 6 && found.iter().zip(expected).all(|(it, part)| it.contains(part)),
        "{found:#?}"
    );
}
