use super::tests::{read_all, read_with};
use super::*;
use miniflow_core::frame::{Instance, Pixels};
use miniflow_core::text::TextStyle;
use miniflow_core::{Color, Vec2};

/// An `L` of 2 × 3 pixels and, from column 5, an `i`.
fn page(ink: Color, paper: Color) -> Vec<u8> {
    let rows = ["#....#..", "#.......", "##...#..", "........"];
    let is_ink = |x: u32, y: u32| rows[y as usize].as_bytes()[x as usize] == b'#';
    let (pixels, mut file) =
        (Pixels::from_fn(8, 4, |x, y| if is_ink(x, y) { ink } else { paper }), Vec::new());
    crate::image::encode_png(&pixels, &mut file).unwrap();
    file
}

const TEXT: &str = "info face=\"My Font\" size=-4\r\ncommon lineHeight=5 base=3 pages=1\r\npage id=0 file=\"C:\\art\\a page.png\"\r
char id=76 x=0 y=0 width=2 height=3 xoffset=0 yoffset=0 xadvance=3 page=0 chnl=15 letter=\"\"\"\r
char id=105   x=5 y=0 width=1 height=3 xoffset=1 yoffset=0 xadvance=3\r\nkerning first=76 second=105 amount=-1\r\n";
const XML: &str = r#"<?xml version="1.0"?><font><info size="4"/><common lineHeight="5" base="3"/>
<pages><page id="0" file="a page.png"/></pages><chars count="2">
<char id="76" x="0" y="0" width="2" height="3" xoffset="0" yoffset="0" xadvance="3"/>
<char id="105" x="5" y="0" width="1" height="3" xoffset="1" yoffset="0" xadvance="3"/>
</chars><kernings><kerning first="76" second="105" amount="-1"/></kernings></font>"#;
const BINARY: &[u8] = b"BMF\x03\x01\x02\0\0\0\x04\0\x02\x04\0\0\0\x05\0\x03\0\x03\x0b\0\0\0a page.png\0\
    \x04\x28\0\0\0L\0\0\0\0\0\0\0\x02\0\x03\0\0\0\0\0\x03\0\0\x0fi\0\0\0\x05\0\0\0\x01\0\x03\0\x01\0\0\0\x03\0\0\x0f\
    \x05\x0a\0\0\0L\0\0\0i\0\0\0\xff\xff";
const GRID: &str = r#"{"image": "a page.png", "characters": ["Li"], "baseline": 3}"#;

/// The virtual pixels that a text covers in the default font.
fn covered(fonts: Fonts, text: &str, size: f32) -> Vec<String> {
    let (mut glyphs, mut rows) = (Vec::<Instance>::new(), Vec::<String>::new());
    fonts.glyphs(text, &TextStyle::new(size), 0, |it| glyphs.push(it));
    let mut rasterize = rasterizer(Arc::new(fonts));
    for glyph in glyphs {
        assert!(glyph.is_pixel_glyph() && glyph.from == glyph.from.floor());
        let (font, character) = glyph.character().unwrap();
        let (bitmap, scale) = (rasterize(font, character, 0.0), glyph.scale.x as i32);
        for (index, _) in (0..).zip(&bitmap.coverage).filter(|(_, it)| **it == u8::MAX) {
            let own = [index % bitmap.size[0] as i32, index / bitmap.size[0] as i32];
            for part in 0..scale * scale {
                let x = (glyph.from.x as i32 + (bitmap.corner[0] + own[0]) * scale + part % scale)
                    as usize;
                let y = (glyph.from.y as i32 + (bitmap.corner[1] + own[1]) * scale + part / scale)
                    as usize;
                rows.resize(rows.len().max(y + 1), ".".repeat(8));
                rows[y].replace_range(x..=x, "#");
            }
        }
    }
    rows
}

#[test]
fn every_form_of_a_bitmap_font_gives_the_same_pixels() {
    let forms = [
        ("fnt", TEXT.as_bytes()),
        ("xml", XML.as_bytes()),
        ("fnt", BINARY),
        ("json", GRID.as_bytes()),
    ];
    let looks =
        [(Color::WHITE, Color::CLEAR), (Color::BLACK, Color::CLEAR), (Color::WHITE, Color::BLACK)];
    for ((ending, file), (ink, paper)) in
        forms.into_iter().flat_map(|it| looks.map(|look| (it, look)))
    {
        let fonts = || {
            read_with(&[(&format!("default.{ending}"), file), ("a page.png", &page(ink, paper))])
        };
        for size in [1.0, 4.0, 5.5] {
            assert_eq!(
                covered(fonts(), "Li", size),
                ["#..#....", "#.......", "##.#...."],
                "{ending}"
            );
        }
        assert_eq!(covered(fonts(), "Li", 8.0)[4..], ["####..##", "####..##"]);
    }
}

#[test]
fn a_font_with_several_colors_keeps_them() {
    let (red, shade) = (Color::hex(0xff0000), Color::rgba(0, 0, 9, 128));
    let fonts = read_with(&[("default.fnt", TEXT.as_bytes()), ("a page.png", &page(red, shade))]);
    assert_eq!(fonts.measure("Li", &TextStyle::new(4.0)), Vec2::new(5.0, 5.0));
    assert_eq!(
        rasterizer(Arc::new(fonts))(0, 'L', 0.0).coverage[..8],
        [255, 0, 0, 255, 0, 0, 9, 128]
    );
}

#[test]
fn a_broken_bitmap_font_says_what_is_wrong() {
    let image = page(Color::WHITE, Color::CLEAR);
    for (name, file, problem) in [
        ("a.fnt", TEXT.replace("a page", "lost"), "lost.png\": no such file"),
        ("a.fnt", TEXT.replace("x=5", "x=8"), "'i' reaches to 9 x 3"),
        ("a.fnt", TEXT.replace("x=5", "x=five"), "line 5, column 1: \"x\" must be a number"),
        ("a.fnt", "MZ".into(), "this is no BMFont file"),
        ("a.json", GRID.replace("Li", "Lij"), "3 x 1 cells do not fill"),
        ("a.json", GRID.replace("Li", "e\u{301}"), "an accent is apart from its letter"),
        ("a.json", GRID.replace("baseline", "basline"), "did you mean \"baseline\""),
    ] {
        let problems = read_all(&[(name, file.as_bytes()), ("a page.png", &image)]).1;
        assert!(problems[0].to_string().contains(problem), "{problems:?}");
    }
    for length in 0..BINARY.len() {
        let (fonts, problems) = read_all(&[("a.fnt", &BINARY[..length]), ("a page.png", &image)]);
        assert_eq!(fonts.faces().len() + problems.len(), 2);
    }
}

#[test]
fn a_pixel_font_with_outlines_keeps_to_its_grid() {
    // An em of 1000 units has 6 pixels, so its corners are rounded.
    let fonts = || read_with(&[("default.ttf", include_bytes!("../../tests/fixtures/pixels.ttf"))]);
    assert_eq!(fonts().faces().iter().map(|it| it.pixels).collect::<Vec<_>>(), [Some(6.0), None]);
    for size in [5.0, 6.0, 8.0] {
        assert_eq!(
            covered(fonts(), "LT", size),
            ["#...###.", "#....#..", "#....#..", "#....#..", "###..#.."]
        );
    }
}
