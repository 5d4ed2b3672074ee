//! Picture tests. Their files are in `tests/pictures`: `tiled/` holds what Tiled's own
//! `tmxrasterizer --no-smoothing` makes of `maps/`, and `expected/` what `MINIFLOW_BLESS=1` wrote.

mod drawing;
mod gui;
mod maps;
#[cfg(feature = "shaping")]
mod scripts;

use super::*;
use miniflow_core::content::MemoryFiles;
use std::path::{Path, PathBuf};
use std::{env, fs};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/pictures").join(name)
}

fn files() -> MemoryFiles {
    let entries = fs::read_dir(folder("maps")).unwrap().map(Result::unwrap);
    entries.fold(MemoryFiles::new(), |files, entry| {
        files.with(entry.file_name().to_str().unwrap(), fs::read(entry.path()).unwrap())
    })
}

fn validating() -> Options {
    let mut options = Options::default();
    options.validate = true;
    options
}

fn read_png(path: &Path) -> Pixels {
    image::decode(&fs::read(path).unwrap()).unwrap()
}

/// Compares premultiplied colours, allowing for rounding and for so many pixels at slanted edges,
/// which GPUs may give to either side.
fn assert_like(got: &Pixels, expected: &Path, edge_pixels: usize) {
    const ROUNDING: u32 = 3 * 255;
    let want = read_png(expected);
    let weighted = |[r, g, b, a]: [u8; 4]| [r, g, b, 255].map(|it| u32::from(it) * u32::from(a));
    let differs = |(a, b): &(&[u8; 4], &[u8; 4])| {
        weighted(**a).into_iter().zip(weighted(**b)).any(|(a, b)| a.abs_diff(b) > ROUNDING)
    };
    let wrong = got.rgba.as_chunks().0.iter().zip(want.rgba.as_chunks().0).filter(differs).count();
    if (got.width, got.height) != (want.width, want.height) || wrong > edge_pixels {
        let kept =
            env::temp_dir().join(format!("miniflow-{}", expected.file_name().unwrap().display()));
        crate::screenshot::write_png(&kept, got).unwrap();
        panic!(
            "{} differs from {} in size or in {wrong} pixels",
            kept.display(),
            expected.display()
        );
    }
}

fn assert_expected(got: &Pixels, name: &str, edge_pixels: usize) {
    let path = folder("expected").join(name).with_extension("png");
    if env::var_os("MINIFLOW_BLESS").is_some() {
        crate::screenshot::write_png(&path, got).unwrap();
    }
    assert_like(got, &path, edge_pixels);
}

/// Holds a frame, in a window of this size, to its expected picture.
fn check(frame: &Frame, size: [u32; 2], name: &str, edge_pixels: usize) {
    let mut renderer = Renderer::offscreen(validating()).unwrap();
    assert_expected(
        &picture(&mut renderer, &files(), frame, 0.0, size).unwrap(),
        name,
        edge_pixels,
    );
    renderer.finish().unwrap();
}
