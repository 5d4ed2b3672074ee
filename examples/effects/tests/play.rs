//! Turns every page, with and without the shaders' sources.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{fs, iter};

const PAGES: usize = 21;

fn folder(name: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("effects").join(name);
    _ = fs::remove_dir_all(&folder);
    fs::create_dir_all(&folder).unwrap();
    folder
}

/// Whether it succeeded, and what it logged.
fn run(folder: &Path, arguments: &[&str]) -> (bool, String) {
    let mut game = Command::new(env!("CARGO_BIN_EXE_effects"));
    let output =
        game.args(arguments).current_dir(folder).env("MINIFLOW_VALIDATE", "1").output().unwrap();
    (output.status.success(), String::from_utf8_lossy(&output.stderr).into_owned())
}

#[test]
fn each_page_draws_from_a_pack_that_holds_no_source() {
    let folder = folder("pages");
    assert!(run(&folder, &["pack", env!("CARGO_MANIFEST_DIR"), "a.pack"]).0);
    let pack = fs::read(folder.join("a.pack")).unwrap();
    assert!(!pack.windows(12).any(|bytes| bytes == b"var<private>"));
    let turn = |page| format!("+up; wait 20; -up; screenshot {page}.png; +next; -next; wait 1\n");
    fs::write(folder.join("pages.cfg"), String::from_iter((0..PAGES).map(turn))).unwrap();
    assert_eq!(
        run(&folder, &["--headless", "--data", "a.pack", "--exec", "pages.cfg"]),
        (true, String::new())
    );
    let pictures = (0..PAGES).map(|page| fs::read(folder.join(format!("{page}.png"))).unwrap());
    assert_eq!(BTreeSet::from_iter(pictures).len(), PAGES);
}

#[test]
fn check_gives_a_shaders_line_and_a_layers_name() {
    let (folder, source) = (folder("check"), Path::new(env!("CARGO_MANIFEST_DIR")));
    for part in ["assets/shaders", "assets/sprites", "levels"] {
        fs::create_dir_all(folder.join(part)).unwrap();
        for file in fs::read_dir(source.join(part)).unwrap().map(Result::unwrap) {
            fs::copy(file.path(), folder.join(part).join(file.file_name())).unwrap();
        }
    }
    let mistakes = [
        (
            "levels/garden.tmj",
            "\"shine\"",
            "\"shin\"",
            "levels/garden.tmj: layer \"pond\": unknown shader \"shin\"; did you mean \"shine\"?",
        ),
        (
            "assets/shaders/wave.wgsl",
            "* reach",
            "* rech",
            "assets/shaders/wave.wgsl: line 8, column 78: ",
        ),
    ];
    for mistake in iter::once(None).chain(mistakes.map(Some)) {
        if let Some((path, right, wrong, _)) = mistake {
            let text = fs::read_to_string(folder.join(path)).unwrap();
            fs::write(folder.join(path), text.replace(right, wrong)).unwrap();
        }
        let (is_right, said) = run(&folder, &["check", "--data", "."]);
        assert!(
            mistake.map_or(is_right, |(.., message)| !is_right && said.contains(message)),
            "{said}"
        );
    }
}

#[test]
fn verify_finds_nothing_under_a_monkey_and_changes_no_hash() {
    let [plain, verified] = [None, Some("--verify")].map(|flag| {
        let mut game = Command::new(env!("CARGO_BIN_EXE_effects"));
        game.args("--headless --monkey --ticks 1000 --state -".split(' ')).args(flag);
        let output = game.current_dir(env!("CARGO_TARGET_TMPDIR")).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        output.stdout
    });
    assert!(plain == verified);
}
