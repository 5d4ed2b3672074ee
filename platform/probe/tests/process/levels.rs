//! `check`, `tiled-project`, and live reload in a real window.

use crate::PROBE;
use crate::desktop::{Desktop, Running, eventually};
use crate::project::{GREEN, Project, RED, look_at};
use std::fs;

#[test]
fn check_reports_every_mistake_or_those_of_one_map() {
    let project = Project::new();
    assert_eq!(project.run("check --data .").stdout, "no mistakes in 4 files\n");
    let red = fs::read_to_string(project.path("levels/red.tmj")).unwrap();
    project.write("levels/red.tmj", red.replace("Player", "Plaier"));
    project.write("assets/sprites/coat.png", "not a picture");
    let all = project.run("check --data .");
    let lines: Vec<_> = all.stderr.lines().collect();
    assert!(
        matches!(lines[..], [coat, red, "error: 2 mistakes found"]
        if coat.contains("coat.png: ") && red.ends_with(r#"did you mean "Player"?"#)),
        "{lines:#?}"
    );
    assert_eq!(all.status, 1);
    assert_eq!(project.run("check levels/green.tmj --data .").status, 0);
    assert_eq!(
        project.run("check levels --data .").stderr.lines().last(),
        Some("error: 1 mistake found")
    );
    project.run("check levels/blue.tmj --data .").fails(1, "levels/blue.tmj: no such file");
}

#[test]
fn tiled_project_writes_once_and_leaves_a_broken_file_alone() {
    let project = Project::new();
    assert!(
        project
            .run("tiled-project --data .")
            .stdout
            .contains("miniflow-probe.tiled-project is written")
    );
    assert!(project.run("tiled-project --data .").stdout.ends_with("is up to date\n"));
    assert_eq!(project.run("check --data .").status, 0);
    project.write("mine.tiled-project", "{oops");
    project.run("tiled-project mine.tiled-project").fails(1, "mine.tiled-project: line 1");
    assert_eq!(fs::read(project.path("mine.tiled-project")).unwrap(), b"{oops");
}

fn player_x(desktop: &Desktop, game: &mut Running) -> f32 {
    desktop.xdotool("key g");
    game.read_until("the player's x", |line| line.parse().ok())
}

#[test]
fn saved_files_show_in_the_running_game() {
    const BLUE: [u8; 3] = [30, 30, 200];
    const GROUND: [f32; 2] = [0.2, 0.6];
    const BOTTOM: [f32; 2] = [0.003, 0.99];
    let (desktop, project) = (Desktop::new(), Project::new());
    project.add_image("assets/sprites/coat.png", 8, GREEN);
    project.write(
        "start.cfg",
        r#"set player.x 171; wear coat; bind p screenshot now.png; bind g get player.x"#,
    );
    let (data, script) = (project.argument(""), project.argument("start.cfg"));
    let mut game = desktop
        .play(PROBE, &["--debug", "--data", &data, "--level", "levels/red.tmj", "--exec", &script]);
    let color = |point| {
        let picture = desktop.home().join("now.png");
        _ = fs::remove_file(&picture);
        desktop.xdotool("key p");
        let is_whole = || fs::read(&picture).is_ok_and(|bytes| bytes.ends_with(b"IEND\xaeB`\x82"));
        eventually("a screenshot", || is_whole().then(|| look_at(&picture, point).1))
    };
    let shows = |point, wanted| eventually("a color", || (color(point) == wanted).then_some(()));
    shows(GROUND, RED);

    project.add_image("assets/sprites/coat.png", 32, BLUE);
    shows([0.5, 0.62], BLUE);
    project.add_image("levels/red.png", 16, BLUE);
    shows(GROUND, BLUE);

    let map = fs::read_to_string(project.path("levels/red.tmj")).unwrap();
    project.write("levels/red.tmj", &map[..100]);
    assert!(game.wait_for("warning: not reloaded: levels/red.tmj").contains("line "));
    eventually("the error", || (color(BOTTOM) != BLUE).then_some(()));
    assert_eq!(color(GROUND), BLUE);

    project.write("levels/red.tmj", map.replace("red.png", "green.png"));
    shows(BOTTOM, GREEN);
    assert_eq!(player_x(&desktop, &mut game), 171.0);

    project.write("assets/dialogues/smith.json", r#"{"nodes": {"start": [{"goto": "nowhere"}]}}"#);
    game.wait_for("warning: not reloaded: assets/dialogues/smith.json");
    project.write("assets/dialogues/smith.json", r#"{"nodes": {"start": ["Hello."]}}"#);
    game.wait_for("info: reloaded assets/");
    game.close();
}
