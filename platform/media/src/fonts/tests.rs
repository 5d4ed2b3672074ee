use super::*;
use miniflow_core::content::MemoryFiles;
use miniflow_core::text::{Font, TextStyle};

pub(super) fn read_with(fonts: &[(&str, &[u8])]) -> Fonts {
    read_all(fonts).0
}

pub(super) fn read_all(fonts: &[(&str, &[u8])]) -> (Fonts, Vec<Error>) {
    let paths: Vec<_> = fonts.iter().map(|(name, _)| format!("{FOLDER}/{name}")).collect();
    let files = paths.iter().zip(fonts);
    read(&files.fold(MemoryFiles::new(), |all, (path, (_, file))| all.with(path, *file)), &paths)
        .unwrap()
}

#[test]
fn widths_are_those_of_fontdue() {
    let whole =
        fontdue::Font::from_bytes(dejavu::sans_condensed::regular(), Default::default()).unwrap();
    let (fonts, size) = (read_with(&[]), 16.0);
    for text in ["AVATAR, Tokyo", "«Où êtes-vous ?»", "Καλημέρα", "Здравствуй", "♥ → …"]
    {
        let advances = text.chars().map(|it| whole.metrics(it, size).advance_width);
        let pairs = text.chars().zip(text.chars().skip(1));
        let kerning = pairs.filter_map(|(a, b)| whole.horizontal_kern(a, b, size));
        let width = fonts.measure(text, &TextStyle::new(size)).x;
        assert!((width - advances.chain(kerning).sum::<f32>()).abs() < 1e-3, "{text}");
        assert!(text.chars().all(|it| fonts.has(it)));
    }
}

#[test]
fn a_font_with_only_gpos_kerns_the_same() {
    let file = dejavu::sans_condensed::regular();
    let mut without_kern = file.to_vec();
    without_kern[file.windows(4).position(|tag| tag == b"kern").unwrap() + 3] = b'x';
    let fonts = read_with(&[("modern.ttf", &without_kern)]);
    let (old, text) = (TextStyle::new(100.0), "AVATAR, To Yé");
    let modern = old.font(fonts.get("modern").unwrap());
    assert_eq!(fonts.measure(text, &modern), fonts.measure(text, &old));
    assert!(fonts.measure(text, &modern).x < fonts.measure(text, &modern.kerning(false)).x - 10.0);
}

#[test]
fn the_default_font_can_be_replaced_and_broken_files_are_left_out() {
    let mono = dejavu::sans_mono::regular();
    let fonts = read_with(&[
        ("Default.TTF", mono),
        ("cut.ttf", &mono[..200]),
        ("empty.otf", b""),
        ("notes.txt", b""),
    ]);
    let names: Vec<_> = fonts.faces().iter().map(|face| &*face.name).collect();
    assert_eq!(names, ["Default", BUILT_IN]);
    let style = TextStyle::default().font(Font::DEFAULT);
    assert_eq!(fonts.measure("iii", &style), fonts.measure("WWW", &style));
    assert!(fonts.has('א'), "what it lacks comes from the engine's font");
}
