use super::blend::blend;
use super::*;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Bounds, Vec2};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];
const VISIBLE: u16 = 1;

fn words(words: &[u16]) -> Vec<u8> {
    words.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn longs(longs: &[i32]) -> Vec<u8> {
    longs.iter().flat_map(|it| it.to_le_bytes()).collect()
}

fn text(text: &str) -> Vec<u8> {
    [&*words(&[text.len() as u16]), text.as_bytes()].concat()
}

fn section(kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    [longs(&[parts.concat().len() as i32 + 6]), words(&[kind]), parts.concat()].concat()
}

fn packed(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

/// Frame n shows for 10 (n + 1) milliseconds.
fn file([width, height]: [u16; 2], depth: u16, flags: u16, frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut file = words(&[0, 0, 0xa5e0, frames.len() as u16, width, height, depth, flags]);
    file.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        file.extend(section(
            0xf1fa,
            &[&words(&[chunks.len() as u16, 10 * number, 0, 0, 0]), &chunks.concat()],
        ));
    }
    file
}

fn layer(flags: u16, kind: u16, level: u16, mode: u16, opacity: u16) -> Vec<u8> {
    section(
        0x2004,
        &[&words(&[flags, kind, level, 0, 0, mode, opacity, 0]), &text("layer"), &[0; 4]],
    )
}

fn plain_layer() -> Vec<u8> {
    layer(VISIBLE, 0, 0, 0, 255)
}

fn cel(layer: u16, x: i16, z_index: i16, kind: u16, parts: &[&[u8]]) -> Vec<u8> {
    let header =
        [words(&[layer, x as u16, 0]), vec![255], words(&[kind, z_index as u16]), vec![0; 5]];
    section(0x2005, &[&header.concat(), &parts.concat()])
}

fn row(layer: u16, x: i16, pixels: &[[u8; 4]]) -> Vec<u8> {
    cel(layer, x, 0, 2, &[&words(&[pixels.len() as u16, 1]), &packed(pixels.as_flattened())])
}

/// The pixels of each frame.
fn frames(file: &[u8]) -> Vec<Vec<[u8; 4]>> {
    let (data, sheet) = (read_sheet(file, "a.aseprite").unwrap(), decode(file).unwrap());
    assert_eq!(data.images[0].size, [sheet.width, sheet.height]);
    let pixels = |frame: &SheetFrame| {
        let ([left, top], [width, height]) = (frame.region.corner, frame.region.size);
        let places = (top..top + height).flat_map(|y| (left..left + width).map(move |x| (x, y)));
        places.map(|(x, y)| sheet.rgba.as_chunks().0[(y * sheet.width + x) as usize]).collect()
    };
    data.frames.iter().map(pixels).collect()
}

#[test]
fn cels_are_placed_cut_linked_and_reordered() {
    let first =
        [plain_layer(), plain_layer(), row(0, -1, &[BLUE, RED, RED]), row(1, 1, &[BLUE; 3])];
    let link = |layer, x, z_index| cel(layer, x, z_index, 1, &[&words(&[0])]);
    let raw = cel(0, 2, 0, 0, &[&words(&[1, 1]), &RED]);
    let file = file([3, 1], 32, 1, &[&first, &[link(0, -1, 1), link(1, 1, 0)], &[], &[raw]]);
    assert_eq!(
        frames(&file),
        [[RED, BLUE, BLUE], [RED, RED, BLUE], [CLEAR; 3], [CLEAR, CLEAR, RED]]
    );
}

#[test]
fn hidden_and_reference_layers_are_left_out_and_groups_may_have_an_opacity() {
    let chunks = [
        layer(VISIBLE, 1, 0, 0, 128),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(0, 1, 0, 0, 255),
        layer(VISIBLE, 0, 1, 0, 255),
        layer(VISIBLE | 64, 0, 0, 0, 255),
        layer(VISIBLE, 0, 0, 0, 51),
        row(1, 0, &[RED]),
        row(2, 0, &[BLUE]),
        row(4, 0, &[RED; 2]),
        row(5, 0, &[RED; 2]),
        row(6, 1, &[BLUE]),
    ];
    assert_eq!(frames(&file([2, 1], 32, 0, &[&chunks])), [[BLUE, BLUE]]);
    assert_eq!(frames(&file([2, 1], 32, 1, &[&chunks])), [[BLUE, [0, 0, 255, 51]]]);
    assert_eq!(frames(&file([2, 1], 32, 3, &[&chunks])), [[[0, 0, 255, 128], [0, 0, 255, 51]]]);
}

#[test]
fn gray_and_indexed_pixels_have_their_colors() {
    let pixels = |bytes: &[u8]| cel(0, 0, 0, 2, &[&words(&[2, 1]), &packed(bytes)]);
    let gray = file([2, 1], 16, 1, &[&[plain_layer(), pixels(&[9, 255, 7, 100])]]);
    assert_eq!(frames(&gray), [[[9, 9, 9, 255], [7, 7, 7, 100]]]);
    let palette =
        section(0x2019, &[&longs(&[2, 0, 1, 0, 0]), &[1, 0], &RED, &text("red"), &[0, 0], &BLUE]);
    let old_palette = section(0x0004, &[&words(&[1]), &[1, 1, 0, 255, 0]]);
    for (flags, first) in [(VISIBLE, CLEAR), (VISIBLE | 8, RED)] {
        let start =
            [palette.clone(), old_palette.clone(), layer(flags, 0, 0, 0, 255), pixels(&[0, 1])];
        let file = file([2, 1], 8, 1, &[&start, &[old_palette.clone(), pixels(&[0, 1])]]);
        assert_eq!(frames(&file), [[first, BLUE], [first, [0, 255, 0, 255]]]);
    }
}

#[test]
fn a_tilemap_shows_its_tiles_with_their_flips() {
    let tiles = packed([CLEAR, CLEAR, CLEAR, CLEAR, RED, BLUE, CLEAR, CLEAR].as_flattened());
    let set = section(
        0x2023,
        &[&longs(&[0, 6, 2]), &words(&[2, 2]), &[0; 16], &text(""), &[0; 4], &tiles],
    );
    let [across, down, diagonal] = [1 << 31, 1 << 30, 1 << 29];
    let map = packed(&longs(&[1, 1 | across, 1 | down, 1 | diagonal]));
    let masks = longs(&[diagonal - 1, across, down, diagonal]);
    let map = cel(0, 0, 0, 3, &[&words(&[4, 1, 32]), &masks, &[0; 10], &map]);
    let drawn = frames(&file([8, 2], 32, 1, &[&[set, layer(VISIBLE, 2, 0, 0, 255), map]]));
    let letter = |pixel: &[u8; 4]| {
        [(RED, 'R'), (BLUE, 'B')].iter().find(|it| it.0 == *pixel).map_or('.', |it| it.1)
    };
    assert_eq!(String::from_iter(drawn[0].iter().map(letter)), ["RBBR..R.", "....RBB."].concat());
}

#[test]
fn blend_modes_give_the_standard_s_colors() {
    let (below, above) = ([51, 102, 204, 255], [153, 51, 255, 255]);
    let expected = [
        [153, 51, 255],
        [31, 20, 204],
        [173, 133, 255],
        [61, 41, 255],
        [51, 51, 204],
        [153, 102, 255],
        [128, 128, 255],
        [0, 0, 204],
        [92, 41, 255],
        [64, 65, 228],
        [102, 51, 51],
        [143, 112, 51],
        [135, 58, 211],
        [35, 103, 239],
        [147, 45, 249],
        [57, 108, 210],
        [204, 153, 255],
        [0, 51, 0],
        [85, 255, 204],
    ];
    for (mode, color) in (0..).zip(expected) {
        let blended = blend(below, above, 255, mode);
        assert!(color.iter().zip(blended).all(|(a, b)| b.abs_diff(*a) <= 1), "{mode}: {blended:?}");
        assert_eq!(blend(CLEAR, above, 255, mode), above, "over nothing, every mode is normal");
    }
    assert_eq!(blend([255, 0, 0, 128], BLUE, 128, 0), [85, 0, 170, 192]);
}

#[test]
fn tags_and_slices_reach_the_catalogue() {
    let tags = section(
        0x2018,
        &[&words(&[1]), &[0; 8], &words(&[1, 2]), &[1, 2, 0], &[0; 10], &text("back")],
    );
    let slice =
        section(0x2022, &[&longs(&[1, 2, 0]), &text("hand"), &longs(&[2, -1, 0, 3, 4, 1, 2])]);
    let data = read_sheet(&file([4, 4], 32, 1, &[&[tags, slice], &[], &[]]), "a.aseprite").unwrap();
    let mut sprites = Sprites::default();
    sprites.add_sheet("a", &data).unwrap();
    let (back, frame) =
        (sprites.find("a:back").unwrap(), |it| sprites.numbered("a", it).unwrap().still().unwrap());
    assert_eq!([0, 30, 50, 999].map(|time| sprites.picture(back, time)), [2, 1, 2, 1].map(frame));
    assert_eq!(sprites.duration(back), 100);
    let hand = sprites.slice(frame(2), "hand").unwrap();
    assert_eq!(hand.bounds, Bounds::new(Vec2::new(-1.0, 0.0), Vec2::new(2.0, 4.0)));
    assert_eq!((hand.pivot, sprites.slice(frame(1), "hand")), (Some(Vec2::new(0.0, 2.0)), None));
}

#[test]
fn oversized_and_damaged_files_are_refused() {
    let refusal = |file: &[u8]| read_sheet(file, "").and(decode(file)).unwrap_err().to_string();
    assert!(refusal(&file([9000, 9000], 32, 1, &[&[], &[]])).contains("the most is 65536 a side"));
    let huge = cel(0, 0, 0, 2, &[&words(&[9000, 9000])]);
    assert!(
        refusal(&file([1, 1], 32, 1, &[&[plain_layer(), huge]]))
            .starts_with("its layers are too large")
    );
    let good = file([1, 1], 32, 1, &[&[plain_layer(), row(0, 0, &[RED])]]);
    assert!(
        refusal(&good[..good.len() - 1]).starts_with("frame 1: the image is damaged or cut short")
    );
    assert!(refusal(b"a Photoshop palette").starts_with("Aseprite did not write this file"));
}
