//! Sprites, sounds and fonts as their tools write them: drawn, reloaded and checked.

use crate::PROBE;
use crate::desktop::{Desktop, eventually};
use crate::project::{GREEN, Project, RED, look_at};
use std::fs;

const BLUE: [u8; 3] = [30, 30, 200];
/// Its tag `lining` is green, and in the second file blue.
const COAT: &[u8] = include_bytes!("../../../media/tests/fixtures/coat.aseprite");
const DYED_COAT: &[u8] = include_bytes!("../../../media/tests/fixtures/coat-dyed.aseprite");
const OGG: &[u8] = include_bytes!("../../../media/tests/fixtures/intro.ogg");
const FLAC: &[u8] = include_bytes!("../../../media/tests/fixtures/intro.flac");

#[test]
fn a_rotated_frame_on_another_page_is_drawn_upright() {
    let project = Project::new();
    let page = |other: u8, frames: &str| {
        format!(
            r#"{{"frames": {{{frames}}}, "meta": {{"related_multi_packs": ["all-{other}.json"]}}}}"#
        )
    };
    project.write(
        "assets/sprites/all-0.json",
        page(1, r#""dot.png": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}"#),
    );
    project.add_image("assets/sprites/all-0.png", 1, RED);
    let post = r#""post.png": {"frame": {"x": 0, "y": 0, "w": 8, "h": 40}, "rotated": true}"#;
    project.write("assets/sprites/all-1.json", page(0, post));
    // Turned clockwise, the post's top is at the right.
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 40, 8);
    encoder.set_color(png::ColorType::Rgb);
    let row = [[GREEN; 20], [BLUE; 20]].concat().concat();
    encoder.write_header().unwrap().write_image_data(&row.repeat(8)).unwrap();
    project.write("assets/sprites/all-1.png", file);
    for name in ["all-1", "all-0", "all"] {
        project.script(&format!("wear {name}:post; wait 1"), "--screenshot a.png").state();
        let seen =
            [[0.5, 0.35], [0.5, 0.65], [0.6, 0.5]].map(|it| look_at(&project.path("a.png"), it).1);
        assert_eq!(seen, [BLUE, GREEN, RED], "{name}");
    }
    assert_eq!(project.run("check --data .").stderr, "");
}

#[test]
fn a_grid_cuts_the_image_beside_it_and_says_when_there_is_none() {
    let project = Project::new();
    let sheet = r#"{"grid": [20, 20], "animations": {"cold": {"frames": [1]}}}"#;
    project.write("assets/sprites/coat.json", sheet);
    assert!(project.run("check --data .").stderr.contains("needs its image beside it"));
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, 40, 20);
    encoder.set_color(png::ColorType::Rgb);
    let row = [[GREEN; 20], [BLUE; 20]].concat().concat();
    encoder.write_header().unwrap().write_image_data(&row.repeat(20)).unwrap();
    project.write("assets/sprites/coat.png", file);
    for (name, color) in [("coat:0", GREEN), ("coat:cold", BLUE)] {
        project.script(&format!("wear {name}; wait 1"), "--screenshot a.png").state();
        assert_eq!(look_at(&project.path("a.png"), [0.5, 0.5]).1, color, "{name}");
    }
    assert_eq!(project.run("check --data .").stderr, "");
}

#[test]
fn aseprite_files_sounds_and_fonts_reload() {
    let (desktop, project) = (Desktop::new(), Project::new());
    project.write("assets/sprites/coat.aseprite", COAT);
    project.write("start.cfg", "wear coat:lining; bind p screenshot now.png");
    let (data, script) = (project.argument(""), project.argument("start.cfg"));
    let mut game = desktop
        .play(PROBE, &["--debug", "--data", &data, "--level", "levels/red.tmj", "--exec", &script]);
    let shows = |wanted| {
        let picture = desktop.home().join("now.png");
        let color = || {
            _ = fs::remove_file(&picture);
            desktop.xdotool("key p");
            let is_whole = || fs::read(&picture).is_ok_and(|it| it.ends_with(b"IEND\xaeB`\x82"));
            eventually("a screenshot", || is_whole().then(|| look_at(&picture, [0.51, 0.52]).1))
        };
        eventually("a color", || (color() == wanted).then_some(()));
    };
    shows(GREEN);
    project.write("assets/sprites/coat.aseprite", DYED_COAT);
    shows(BLUE);

    project.write("assets/sounds/tune.ogg", "la la");
    game.wait_for("warning: not reloaded: assets/sounds/tune.ogg: this is text");
    project.write("assets/sounds/tune.ogg", OGG);
    game.wait_for("info: reloaded assets/sounds/tune.ogg");
    project.write("assets/fonts/title.ttf", "Aa");
    game.wait_for("warning: not reloaded: assets/fonts/title.ttf");
    fs::remove_file(project.path("assets/fonts/title.ttf")).unwrap();
    game.wait_for("info: reloaded assets/");
    game.close();
}

#[test]
fn check_decodes_everything_and_reports_what_nothing_reads() {
    let project = Project::new();
    let rules = r#"<map width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" source=":/automap-tiles.tsx"/>
        <group name="all"><layer name="inputnot_floor"/><layer name="output2_walls"/></group></map>"#;
    project.add_image("assets/sprites/coat.png", 8, GREEN);
    let png = fs::read(project.path("assets/sprites/coat.png")).unwrap();
    for (path, bytes) in [
        ("levels/rules/walls.tmx", rules.as_bytes()),
        ("levels/spare.png", &png),
        ("assets/sprites/coat.aseprite", b"exported, so never read"),
        ("assets/sprites/coat.gif", b""),
        ("assets/sprites/hat.psd", b""),
        ("assets/sprites/hat.aseprite", COAT),
        ("assets/sounds/tune.ogg", OGG),
        ("assets/sounds/tune.flac", FLAC),
        ("assets/sounds/tune.mid", b"MThd"),
        ("assets/source/logo.png", &png),
        ("assets/icon.png", &png),
        ("assets/credits.txt", b""),
    ] {
        project.write(path, bytes);
    }
    assert_eq!(project.run("check --data .").stderr, "");

    let sheet = |image: &str| {
        format!(
            r#"{{"frames": [{{"frame": {{"x": 4, "y": 0, "w": 8, "h": 8}}}}], "meta": {{"image": "{image}"}}}}"#
        )
    };
    let (lost, wide) = (sheet("gone.png"), sheet("coat.png"));
    for (path, bytes, message) in [
        ("assets/sounds/title.ogg", &b"to do"[..], "title.ogg: this is text, not a sound"),
        ("assets/sounds/cut.flac", &FLAC[..4000], "cut.flac: the sound is damaged"),
        ("assets/sounds/song.mid", b"MThd", "song.mid: this is MIDI"),
        ("assets/sounds/tune.mp3", b"", "tune.mp3: assets/sounds/tune.ogg has the same name"),
        ("assets/sprites/torn.png", &png[..png.len() - 20], "torn.png: the image is damaged"),
        ("levels/torn.png", &png[..png.len() - 20], "torn.png: the image is damaged"),
        ("assets/sprites/text.png", b"to do", "text.png: this is no image of a known format"),
        ("assets/sprites/cut.ase", &COAT[..200], "cut.ase: frame 1: the image is damaged"),
        (
            "assets/sprites/lost.json",
            lost.as_bytes(),
            "gone.png: no such file (named in assets/sprites/lost.json)",
        ),
        ("assets/sprites/wide.json", wide.as_bytes(), "wide.json: its frames reach to 12 x 8"),
        ("assets/fonts/title.ttf", b"", "title.ttf: this is not a TrueType"),
        (
            "assets/music/theme.ogg",
            OGG,
            "theme.ogg: nothing reads this file; move it to assets/sounds/",
        ),
        ("assets/logo.png", &png, "logo.png: nothing reads this file; move it to assets/sprites/"),
        ("assets/sprites/bat.gif", b"", "bat.gif: nothing reads this file; save it as PNG"),
        (
            "assets/dialogue/smith.json",
            b"{}",
            "smith.json: nothing reads this file; move it directly",
        ),
        (
            "assets/strings/de.json.txt",
            b"{}",
            "de.json.txt: nothing reads this file; take .txt off",
        ),
        ("assets/maps/inn.tmj", b"{}", "inn.tmj: nothing reads this file; move it to levels/"),
    ] {
        project.write(path, bytes);
        let log = project.run("check --data .").stderr;
        assert!(
            matches!(Vec::from_iter(log.lines())[..], [one, "error: 1 mistake found"] if one.contains(message)),
            "{log}"
        );
        assert_eq!(project.run(&format!("check {path} --data .")).status, 1, "{path}");
        fs::remove_file(project.path(path)).unwrap();
    }
}

#[test]
fn a_missing_image_names_the_map_that_wants_it() {
    let project = Project::new();
    fs::remove_file(project.path("levels/red.png")).unwrap();
    project.script("", "").fails(1, "levels/red.png: no such file (named in levels/red.tmj)");
}
