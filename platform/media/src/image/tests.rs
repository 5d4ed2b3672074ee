use super::*;
use miniflow_core::content::MemoryFiles;
use miniflow_core::{Color, sprite::Sprites};
use png::{BitDepth as Depth, ColorType as Type};
use std::path::Path;

/// A PNG of one row.
fn png(width: u32, (color, depth): (Type, Depth), row: &[u8], transparent: &[u8]) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, 1);
    encoder.set_color(color);
    encoder.set_depth(depth);
    if color == Type::Indexed {
        encoder.set_palette(&[10, 20, 30, 40, 50, 60]);
    }
    if !transparent.is_empty() {
        encoder.set_trns(transparent);
    }
    encoder.write_header().unwrap().write_image_data(row).unwrap();
    file
}

fn fixture(name: &str) -> Vec<u8> {
    std::fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

#[test]
fn every_colour_type_and_depth_of_png_reads() {
    let check = |kind, row: &[u8], transparent: &[u8], rgba: [u8; 8]| {
        assert_eq!(decode(&png(2, kind, row, transparent)).unwrap().rgba, rgba, "{kind:?}");
    };
    for (depth, row) in [
        (Depth::One, &[0x40][..]),
        (Depth::Two, &[0x10]),
        (Depth::Four, &[0x01]),
        (Depth::Eight, &[0, 1]),
    ] {
        check((Type::Indexed, depth), row, &[], [10, 20, 30, 255, 40, 50, 60, 255]);
        check((Type::Indexed, depth), row, &[128], [10, 20, 30, 128, 40, 50, 60, 255]);
        let step = (255 / ((1 << depth as u32) - 1)) as u8;
        check((Type::Grayscale, depth), row, &[], [0, 0, 0, 255, step, step, step, 255]);
        check((Type::Grayscale, depth), row, &[0, 1], [0, 0, 0, 255, step, step, step, 0]);
    }
    for (color, row, rgba) in [
        (Type::Grayscale, &[1, 2][..], [1, 1, 1, 255, 2, 2, 2, 255]),
        (Type::GrayscaleAlpha, &[1, 2, 3, 4], [1, 1, 1, 2, 3, 3, 3, 4]),
        (Type::Rgb, &[1, 2, 3, 4, 5, 6], [1, 2, 3, 255, 4, 5, 6, 255]),
        (Type::Rgba, &[1, 2, 3, 4, 5, 6, 7, 8], [1, 2, 3, 4, 5, 6, 7, 8]),
    ] {
        check((color, Depth::Eight), row, &[], rgba);
        check(
            (color, Depth::Sixteen),
            &row.iter().flat_map(|&it| [it, it]).collect::<Vec<_>>(),
            &[],
            rgba,
        );
    }
    check(
        (Type::Rgb, Depth::Eight),
        &[1, 2, 3, 4, 5, 6],
        &[0, 4, 0, 5, 0, 6],
        [1, 2, 3, 255, 4, 5, 6, 0],
    );
}

#[test]
#[cfg(feature = "jpeg")]
fn interlaced_png_and_each_kind_of_jpeg_read() {
    let colors = [[200, 40, 40], [40, 80, 200]];
    for name in ["interlaced.png", "baseline.jpg", "progressive.jpg", "cmyk.jpg", "gray.jpg"] {
        let pixels = decode(&fixture(name)).unwrap();
        for (x, want) in
            [2, 13].into_iter().zip(if name == "gray.jpg" { [[88; 3], [82; 3]] } else { colors })
        {
            let Color { r, g, b, a } = pixels.get(x, 15).unwrap();
            assert!(
                a == 255 && [r, g, b].iter().zip(want).all(|(got, want)| got.abs_diff(want) < 4),
                "{name}"
            );
        }
    }
}

#[test]
fn a_damaged_file_is_an_error_or_a_whole_picture() {
    for file in ["interlaced.png", "baseline.jpg", "progressive.jpg"].map(fixture) {
        assert!(decode(&file[..file.len() / 2]).is_err());
        for at in 0..file.len() {
            let mut changed = file.clone();
            changed[at] ^= 0x14;
            for pixels in [decode(&file[..at]), decode(&changed)].into_iter().flatten() {
                assert_eq!(pixels.rgba.len(), (pixels.width * pixels.height * 4) as usize);
            }
        }
    }
}

#[test]
fn refusals_name_the_file_and_the_cause() {
    let mut sprites = Sprites::default();
    sprites.add_image("a", "art/a.png", [1, 1]).unwrap();
    let message = |file: &[u8]| {
        load(&MemoryFiles::new().with("art/a.png", file), &sprites.images()[0])
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        message(b"GIF89a"),
        "art/a.png: this is GIF, not a PNG or JPEG image; save it as one of those"
    );
    assert!(message(b"").starts_with("art/a.png: this is no image of a known format"));
    let wide = png(70_000, (Type::Grayscale, Depth::One), &[0; 8750], &[]);
    assert!(message(&wide).starts_with("art/a.png: the image is 70000 x 1 pixels; the most is"));
}

#[test]
fn a_huge_jpeg_is_refused_by_its_header_or_for_want_of_the_feature() {
    let mut huge = fixture("baseline.jpg");
    let header = huge.windows(2).position(|marker| marker == b"\xff\xc0").unwrap();
    huge[header + 5..header + 9].fill(0xfe);
    let cause = if cfg!(feature = "jpeg") { "65278 x 65278" } else { "the `jpeg` feature" };
    assert!(decode(&huge).unwrap_err().message().contains(cause));
}
