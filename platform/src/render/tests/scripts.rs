//! Text in several scripts, against HarfBuzz's own `hb-shape` and `hb-view`.

use super::*;
use miniflow_core::text::{TextStyle, glyph_index};
use miniflow_core::{Color, Value, Vec2, json};
use std::collections::BTreeSet;
use std::process::Command;

/// Where the packages of `scripts/setup test` put them.
const FONTS: &str = "/usr/share/fonts/truetype";
/// Real pixels to a virtual one, and to the em.
const SCALE: f32 = 3.0;
const EM: f32 = 48.0;
/// Around the text in `hb-view`'s picture, and from there to its baseline.
const MARGIN: i32 = 32;
const ASCENT: i32 = 64;

fn harfbuzz(tool: &str, font: &Path, (direction, text): (&str, &str), flags: &[&str]) -> Vec<u8> {
    let mut command = Command::new(tool);
    command.args(flags).arg(format!("--direction={direction}")).arg(font).arg(text);
    let output = command.env("LC_ALL", "C.UTF-8").output().expect("scripts/setup test installs it");
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    output.stdout
}

/// The pixels that are at least this bright, from an origin.
fn inked(pixels: &Pixels, origin: [i32; 2], least: u8) -> impl Iterator<Item = [i32; 2]> {
    let bright = (0..).zip(pixels.rgba.iter().step_by(4)).filter(move |(_, red)| **red >= least);
    let width = pixels.width as i32;
    bright.map(move |(index, _)| [index % width - origin[0], index / width - origin[1]])
}

/// `runs` are the parts of the text that have one direction, from left to right.
fn assert_as_harfbuzz(font: &str, text: &str, runs: &[(&str, &str)]) {
    let (font, path) = (Path::new(FONTS).join(font), String::from("assets/fonts/default.ttf"));
    let files =
        MemoryFiles::new().with(&path, fs::read(&font).expect("scripts/setup test installs it"));
    let mut frame = Frame::default();
    (frame.fonts, frame.background) =
        (miniflow_media::fonts::read(&files, &[path]).unwrap().0.into(), Color::BLACK);
    let (style, mut ours) = (TextStyle::new(EM / SCALE), Vec::new());
    frame.fonts.glyphs(text, &style, 0, |glyph| ours.push(glyph));
    frame.gui().text(text, Vec2::splat(8.0), style);
    let mut renderer = Renderer::offscreen(validating()).unwrap();
    renderer.set_rasterizer(miniflow_media::fonts::rasterizer(frame.fonts.clone()));
    let drawn = picture(&mut renderer, &files, &frame, 0.0, [960, 540]).unwrap();
    renderer.finish().unwrap();

    // In 64ths of a real pixel, and without the spaces.
    let fine = format!("--font-size={}", EM * 64.0);
    let (mut pen, mut theirs, mut views) = (0.0, Vec::new(), Vec::new());
    let shape = |run| {
        json::read(&harfbuzz(
            "hb-shape",
            &font,
            run,
            &[&fine, "--output-format=json", "--no-glyph-names"],
        ))
        .unwrap()
    };
    let number = |glyph: &Value, name| glyph.get(name).unwrap().as_f64().unwrap() as f32;
    let space = number(&shape(("ltr", " ")).as_list().unwrap()[0], "g");
    for run in runs {
        let (size, extents, margin) = (
            format!("--font-size={EM}"),
            format!("--font-extents={ASCENT},32,0"),
            format!("--margin={MARGIN}"),
        );
        let flags = [
            &*size,
            &extents,
            &margin,
            "--output-format=png",
            "--foreground=#ffffff",
            "--background=#000000",
        ];
        views.push((image::decode(&harfbuzz("hb-view", &font, *run, &flags)).unwrap(), pen / 64.0));
        for glyph in shape(*run).as_list().unwrap() {
            let at = Vec2::new(pen + number(glyph, "dx"), -number(glyph, "dy")) / 64.0;
            theirs.extend((number(glyph, "g") != space).then(|| (number(glyph, "g") as u16, at)));
            pen += number(glyph, "ax");
        }
    }
    let baseline = ours[0].from.y * SCALE - theirs[0].1.y;
    assert_eq!(ours.len(), theirs.len());
    for (glyph, (index, at)) in ours.iter().zip(&theirs) {
        // Text that needs no shaping goes by its characters.
        assert!(glyph_index(glyph.character().unwrap().1).is_none_or(|it| it == *index));
        assert!(
            (glyph.from * SCALE - Vec2::DOWN * baseline).distance(*at) < 0.25,
            "{glyph:?} is not at {at}"
        );
    }

    let ink = |least| -> [BTreeSet<_>; 2] {
        let origin = |x: f32| [MARGIN - x.round() as i32, MARGIN + ASCENT];
        let theirs = views.iter().flat_map(|(view, x)| inked(view, origin(*x), least));
        [inked(&drawn, [24, 24 + baseline.round() as i32], least).collect(), theirs.collect()]
    };
    let (solid, any) = (ink(200), ink(1));
    for side in [0, 1] {
        let has_twin = |[x, y]: &[i32; 2]| {
            (0..9).any(|it| any[1 - side].contains(&[x + it % 3 - 1, y + it / 3 - 1]))
        };
        assert!(solid[side].len() > 1000);
        assert_eq!(
            solid[side].iter().find(|it| !has_twin(it)),
            None,
            "only one picture has ink there"
        );
    }
}

#[test]
fn arabic() {
    let text = "السَّلَامُ عَلَيْكُمْ، لا بأس";
    assert_as_harfbuzz("noto/NotoNaskhArabic-Regular.ttf", text, &[("rtl", text)]);
}

#[test]
fn hebrew_with_numbers_and_latin_words() {
    let runs = [
        ("rtl", ", (תודה)!"),
        ("ltr", "Miniflow 2"),
        ("rtl", " עולם "),
        ("ltr", "1,234"),
        ("rtl", "שָׁלוֹם "),
    ];
    assert_as_harfbuzz("dejavu/DejaVuSans.ttf", "שָׁלוֹם 1,234 עולם Miniflow 2, (תודה)!", &runs);
}

#[test]
fn hindi() {
    let text = "हिन्दी में कर्म, क्षत्रिय और द्वार।";
    assert_as_harfbuzz("noto/NotoSansDevanagari-Regular.ttf", text, &[("ltr", text)]);
}

#[test]
fn thai() {
    let text = "น้ำที่ป่าใหญ่ ผู้กตัญญู สวัสดี";
    assert_as_harfbuzz("noto/NotoSansThai-Regular.ttf", text, &[("ltr", text)]);
}

#[test]
fn japanese() {
    for text in ["「勇者よ、ちょっと待って。」", "か\u{3099}んばって、カードを引く。"]
    {
        assert_as_harfbuzz("vlgothic/VL-PGothic-Regular.ttf", text, &[("ltr", text)]);
    }
}
