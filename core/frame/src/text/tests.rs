use super::*;
use crate::frame::Instance;
use alloc::{string::String, vec, vec::Vec};
use miniflow_base::{Color, Rng, Vec2};

const TEN: TextStyle = TextStyle::new(10.0);

/// At size 10 a letter is 5 wide, `i` 2.5, and a Greek letter of the second font 10.
fn fonts() -> Fonts {
    let width = |character| if character == 'i' { 0.25 } else { 0.5 };
    let mut advances: Vec<_> = (' '..='~').map(|it| (it, width(it))).collect();
    advances.extend([('é', 0.5), ('\u{301}', 0.0), ('\u{a0}', 0.5)]);
    let kerning = vec![(['A', 'V'], -0.125)];
    let latin = Face { ascent: 0.8, descent: 0.2, advances, kerning, ..Face::default() };
    let greek =
        Face { name: "greek".into(), advances: vec![('Ω', 1.0), ('A', 1.0)], ..latin.clone() };
    let mut fonts = Fonts::default();
    fonts.add(latin).unwrap();
    fonts.add(greek).unwrap();
    fonts
}

fn lines(text: &str, width: f32) -> Vec<&str> {
    fonts().lines(text, &TEN.wrap(width)).map(|line| line.text).collect()
}

fn glyphs(text: &str, style: TextStyle) -> Vec<Instance> {
    let mut all = Vec::new();
    fonts().glyphs(text, &style, 0, |glyph| all.push(glyph));
    all
}

#[test]
fn widths_follow_advances_kerning_and_fallback() {
    let fonts = fonts();
    for (text, width) in [("", 0.0), ("ai", 7.5), ("AV", 8.75), ("VA", 10.0), ("éΩ", 15.0)] {
        assert_eq!(fonts.measure(text, &TEN), Vec2::new(width, 10.0), "{text}");
    }
    assert_eq!(fonts.measure("AV", &TEN.kerning(false)).x, 10.0);
    assert_eq!(fonts.measure("AV", &TEN.font(fonts.get("greek").unwrap())).x, 15.0);
    assert_eq!(fonts.measure("a\u{feff}\u{200d}\r\n\tb", &TEN), Vec2::new(25.0, 20.0));
}

#[test]
fn a_glyph_names_the_font_that_has_it_and_a_missing_one_is_a_box() {
    let drawn: Vec<_> = glyphs("a Ω龍", TEN).iter().map(Instance::character).collect();
    assert_eq!(drawn, [Some((0, 'a')), Some((1, 'Ω')), None]);
    assert!(fonts().has('Ω') && fonts().has('\n') && !fonts().has('龍'));
}

#[test]
fn lines_break_where_a_reader_expects() {
    assert_eq!(lines("one two   three", 35.0), ["one two", "three"]);
    assert_eq!(lines("a\r\n\n  b", 99.0), ["a", "", "  b"]);
    assert_eq!(lines("far-away -5", 30.0), ["far-", "away", "-5"]);
    assert_eq!(lines("a 10\u{a0}g", 25.0), ["a", "10\u{a0}g"]);
    assert_eq!(lines("abcde\u{301}f", 25.0), ["abcde\u{301}", "f"]);
    assert_eq!(lines("龍龍龍。龍", 19.0), ["龍龍", "龍。龍"]);
    assert_eq!(lines("ab", 0.0), ["a", "b"]);
    assert_eq!(lines("ab cd ! ( e", 25.0), ["ab", "cd !", "( e"]);
    assert_eq!(lines("龍龍龍っ龍", 19.0), ["龍龍", "龍っ龍"]);
    assert_eq!(lines("abc/def g a/bc", 25.0), ["abc/", "def g", "a/bc"]);
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break_where_it_fits() {
    let shown = |width| {
        let all = glyphs("a bc\u{ad}de\u{ad}fg", TEN.wrap(width));
        all.iter().map(|it| it.character().unwrap().1).collect::<String>()
    };
    assert_eq!(
        [40.0, 35.0, 30.0, 20.0].map(shown),
        ["abcdefg", "abcde-fg", "abc-defg", "abc-defg"]
    );
}

#[test]
fn spans_nest_and_go_on_over_lines_and_an_icon_takes_its_room() {
    let (red, greek) = (Color::hex(0xff0000), Span::Font("greek").around("A A"));
    let text = alloc::format!("A{}{}A", Span::Color(red).around(greek), icon("coin"));
    let drawn = glyphs(&text, TEN.wrap(25.0));
    let seen: Vec<_> =
        drawn.iter().map(|it| (it.character().map(|it| it.0), it.tint == red, it.from.x)).collect();
    let (latin, greek) = (Some(0), Some(1));
    assert_eq!(
        seen,
        [
            (latin, false, 0.0),
            (greek, true, 5.0),
            (greek, true, 0.0),
            (None, false, 10.0),
            (latin, false, 20.0)
        ]
    );
    assert_eq!(glyphs(&text, TEN.wrap(25.0).reveal(5)), drawn[..4]);
}

#[test]
fn waves_and_shakes_move_only_their_own_letters_and_only_a_little() {
    for span in [Span::Wave, Span::Shake] {
        let (text, still) = (alloc::format!("a{}", span.around("b")), glyphs("ab", TEN));
        let at = |milliseconds| {
            let mut all = Vec::new();
            fonts().glyphs(&text, &TEN, milliseconds, |glyph| all.push(glyph.from));
            assert!(all[0] == still[0].from && all[1].distance(still[1].from) < 1.5);
            all[1]
        };
        assert_ne!(at(0), at(300));
    }
}

#[test]
fn an_outline_surrounds_the_letters_and_is_hashed_only_if_it_shows() {
    let drawn = glyphs("a", TEN.outline(Color::BLACK));
    let (letter, rim) = drawn.split_last().unwrap();
    assert_eq!((rim.len(), *letter), (8, glyphs("a", TEN)[0]));
    assert!(
        rim.iter().all(
            |it| it.tint == Color::BLACK && (0.7..1.2).contains(&it.from.distance(letter.from))
        )
    );
    let words = |style: TextStyle| {
        let mut hasher = miniflow_base::data::Hasher::default();
        miniflow_base::Data::hash_into(&style, &mut hasher);
        hasher.words
    };
    assert_eq!(words(TEN.outline(Color::BLACK)), words(TEN) + 1);
}

#[test]
fn alignment_and_anchor_place_the_pen() {
    let pens = |style| glyphs("a\nbcd", style).iter().map(|it| it.from).collect::<Vec<_>>();
    assert_eq!(pens(TEN)[..2], [Vec2::new(0.0, 8.0), Vec2::new(0.0, 18.0)]);
    assert_eq!(pens(TEN.align(Align::Center))[0].x, 5.0);
    assert_eq!(pens(TEN.align(Align::End).wrap(50.0))[0].x, 45.0);
    assert_eq!(pens(TEN.anchor(Anchor::BottomRight))[1], Vec2::new(-15.0, -2.0));
}

#[test]
fn a_typewriter_never_moves_a_letter() {
    let (text, style) = ("é two three", TEN.wrap(40.0).align(Align::Center));
    let whole = glyphs(text, style);
    for (reveal, count) in [(0, 0), (1, 1), (2, 1), (6, 4), (7, 5), (99, 9)] {
        assert_eq!(glyphs(text, style.reveal(reveal)), whole[..count]);
    }
}

#[test]
fn a_shadow_lies_under_the_letters_and_fades_with_them() {
    let style = TEN.shadow(Color::BLACK).color(Color::rgba(255, 0, 0, 128));
    let tints: Vec<_> = glyphs("a", style).iter().map(|it| it.tint).collect();
    assert_eq!(tints, [Color::rgba(0, 0, 0, 128), style.color]);
}

#[test]
fn pages_fit_and_lose_no_letter() {
    let (fonts, mut rng) = (fonts(), Rng::new(4));
    let alphabet: Vec<_> = "aiAVéΩ龍。-   \n\t\u{301}".chars().collect();
    let inked = |text: &str| text.chars().filter(|it| !it.is_whitespace()).collect::<String>();
    for _ in 0..500 {
        let text: String =
            (0..rng.range(0..80)).map(|_| alphabet[rng.range(0..alphabet.len())]).collect();
        let (style, most) = (TEN.wrap(rng.range(10.0..90.0)), rng.range(1..4));
        let (mut rest, mut read) = (&*text, String::new());
        while !rest.is_empty() {
            let page;
            (page, rest) = fonts.page(rest, &style, most);
            let size = fonts.measure(page, &style);
            assert!(size.y <= 10.0 * most as f32, "{page:?} is {size}");
            assert!(
                size.x <= style.wrap.unwrap() || page.contains(['\t', ' ']),
                "{page:?} is {size}"
            );
            read += page;
        }
        assert_eq!(inked(&read), inked(&text));
    }
}

#[test]
fn a_buffer_holds_any_length() {
    assert_eq!(TextBuffer::of(format_args!("{:é>2000}", 1)).chars().count(), 2000);
}
