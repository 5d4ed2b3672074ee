use crate::fonts::tests::read_with;
use miniflow_core::frame::Instance;
use miniflow_core::text::{Align, Fonts, Span, TextStyle, glyph_index};
use miniflow_core::{Color, Rng, Vec2};

const STYLE: TextStyle = TextStyle::new(20.0);

fn drawn(fonts: &Fonts, text: &str, style: TextStyle) -> Vec<Instance> {
    let mut all = Vec::new();
    fonts.glyphs(text, &style, 0, |glyph| all.push(glyph));
    all
}

fn lines<'a>(fonts: &Fonts, text: &'a str, like: &str) -> Vec<&'a str> {
    let style = STYLE.wrap(fonts.measure(like, &STYLE).x + 1.0);
    fonts.lines(text, &style).map(|line| line.text).collect()
}

#[test]
fn an_accent_is_laid_out_as_its_composed_letter_is() {
    let fonts = read_with(&[]);
    let face = ttf_parser::Face::parse(dejavu::sans_condensed::regular(), 0).unwrap();
    let glyphs = |text| {
        let index = |code| glyph_index(code).or(face.glyph_index(code).map(|it| it.0));
        let glyph = |it: Instance| (index(it.character().unwrap().1), (it.from * 64.0).floor());
        drawn(&fonts, text, STYLE).into_iter().map(glyph).collect::<Vec<_>>()
    };
    assert_eq!(glyphs("E\u{301}cole fiance\u{301}"), glyphs("École fiancé"));
}

#[test]
fn lines_break_in_the_order_of_reading_and_start_at_the_right() {
    let fonts = read_with(&[]);
    assert_eq!(
        lines(&fonts, "אחת שתיים abc שלוש\r\n\nסוף", "אחת שתיים"),
        ["אחת שתיים", "abc שלוש", "", "סוף"]
    );
    assert_eq!(lines(&fonts, "אב גד ? ה", "אב גד "), ["אב", "גד ? ה"]);
    let left = |text, align| drawn(&fonts, text, STYLE.wrap(200.0).align(align))[0].from.x;
    assert_eq!(left("אב", Align::Start), 200.0 - fonts.measure("אב", &STYLE).x);
    assert_eq!((left("אב", Align::End), left("ab אב", Align::Start)), (0.0, 0.0));
}

#[test]
fn a_soft_hyphen_shows_only_at_a_break() {
    let (fonts, text) = (read_with(&[]), "e\u{301}le\u{ad}phant");
    assert_eq!(lines(&fonts, text, "élépha"), ["e\u{301}le\u{ad}", "phant"]);
    assert_eq!(drawn(&fonts, text, STYLE).len(), 8);
    assert_eq!(drawn(&fonts, text, STYLE.wrap(70.0)).len(), 9);
}

#[test]
fn typing_and_colors_change_no_letter_s_form_or_place() {
    let (fonts, red) = (read_with(&[]), Color::hex(0xff0000));
    let whole = drawn(&fonts, "مَغلق", STYLE);
    assert_eq!(drawn(&fonts, "مَغلق", STYLE.reveal(1)), whole[3..]);
    let colored = drawn(&fonts, &format!("مَ{}لق", Span::Color(red).around("غ")), STYLE);
    let tint = |(index, it): (usize, &Instance)| if index == 2 { it.with_tint(red) } else { *it };
    assert_eq!(colored, whole.iter().enumerate().map(tint).collect::<Vec<_>>());
}

#[test]
fn a_caret_goes_by_graphemes_from_the_right() {
    let (fonts, text) = (read_with(&[]), "שָׁלוֹם");
    let bytes: Vec<_> = fonts.graphemes(text).map(|it| it.0).chain([text.len()]).collect();
    let places: Vec<_> = bytes.iter().map(|it| fonts.caret(text, &STYLE, *it)).collect();
    assert_eq!((bytes.len(), places[0], places[4]), (5, fonts.measure(text, &STYLE).x, 0.0));
    assert!(places.is_sorted_by(|a, b| a > b));
    assert_eq!(
        places.iter().map(|x| fonts.byte_at(text, &STYLE, x + 0.5)).collect::<Vec<_>>(),
        bytes
    );
}

#[test]
fn any_text_is_paged_whole_and_measured_again_without_allocating() {
    let (fonts, mut rng) = (read_with(&[]), Rng::new(7));
    let alphabet: Vec<_> =
        "لامَשָab1(). \t\n\r\u{ad}\u{200d}\u{202e}\u{2067}\u{301}कि龍\u{fdd0}\u{fdd2}"
            .chars()
            .collect();
    let inked = |text: &str| text.replace(|it: char| it.is_whitespace() || it == '\u{fdd2}', "");
    for _ in 0..300 {
        let text: String = (0..rng.range(0..40)).map(|_| *rng.pick(&alphabet).unwrap()).collect();
        let style = STYLE.wrap(rng.range(0.0..120.0));
        let read: String = fonts.lines(&text, &style).map(|line| line.text).collect();
        assert_eq!(inked(&read), inked(&text));
        assert!(drawn(&fonts, &text, style).iter().all(|it| it.from.length() < 1e4));
        assert!(text.starts_with(fonts.fitting(&text, &style, 30.0)));
        let mut size = Vec2::ZERO;
        assert_eq!(
            allocation_counter::measure(|| size = fonts.measure(&text, &style)).count_total,
            0
        );
        assert!(size.y > 0.0);
    }
}

#[test]
fn text_that_needs_no_shaping_breaks_only_where_unicode_allows() {
    let (fonts, mut rng) = (read_with(&[]), Rng::new(2));
    let words = [
        "ab", "é", "12", " ", " ", " ", "!", "?", ")", "(", ", ", "a-b", "a/b", "\u{a0}", "龍",
        "龍", "。", "龍「", "」", "っ", "ー",
    ];
    for _ in 0..3000 {
        let text: String = (0..10).map(|_| *rng.pick(&words).unwrap()).collect();
        let allowed: Vec<_> = unicode_linebreak::linebreaks(&text).map(|it| it.0).collect();
        let style = STYLE.wrap(rng.range(30.0..150.0));
        let all: Vec<_> = fonts.lines(&text, &style).collect();
        for pair in all.windows(2).filter(|pair| !allowed.contains(&pair[1].start)) {
            // A word that is longer than the line is cut, so no wider line ends there too.
            let next = text[pair[1].start..].chars().next().unwrap().len_utf8();
            let with_next = fonts.measure(&text[pair[0].start..pair[1].start + next], &STYLE).x;
            assert!(with_next > style.wrap.unwrap(), "{text:?} breaks at {}", pair[1].start);
        }
    }
}
