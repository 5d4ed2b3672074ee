use crate::PROBE;
use crate::desktop::Desktop;
use crate::project::{GREEN, Project, RED, look_at};
use miniflow_platform::json;
use std::fs;

#[test]
fn a_pack_plays_as_its_folder_does_until_it_is_damaged() {
    let project = Project::new();
    project.add_image("assets/sprites/coat.png", 8, RED);
    project.write("test.cfg", "+down; wait 5; level levels/green.tmj; wear coat; wait 5");
    let run = |data| {
        let outputs = "--state - --screenshot a.png";
        project.run(&format!(
            "--headless --level levels/red.tmj --exec test.cfg {outputs} --data {data}"
        ))
    };
    let picture = || fs::read(project.path("a.png")).unwrap();
    let from_folder = (run(".").state(), picture());
    assert_eq!(look_at(&project.path("a.png"), [0.5, 0.5]).1, RED);
    assert_eq!(look_at(&project.path("a.png"), [0.1, 0.1]).1, GREEN);
    assert_eq!(project.run("pack . game.pack").stdout, "game.pack: 5 files\n");
    for folder in ["assets", "levels"] {
        fs::remove_dir_all(project.path(folder)).unwrap();
    }
    assert_eq!((run("game.pack").state(), picture()), from_folder);

    let pack = fs::read(project.path("game.pack")).unwrap();
    project.write("cut.pack", &pack[..pack.len() - 1]);
    run("cut.pack").fails(1, "cut.pack: the pack is damaged: it is cut short");
    project.write("altered.pack", [&pack[..pack.len() - 1], b" "].concat());
    run("altered.pack").fails(1, "levels/red.tmj does not match its checksum");
}

#[test]
fn a_game_finds_the_pack_beside_it_from_any_folder() {
    let (project, elsewhere) =
        (Project::new(), tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap());
    let program = elsewhere.path().join("game");
    fs::hard_link(PROBE, &program).unwrap();
    assert!(
        project
            .command("pack .")
            .arg(program.with_extension("pack"))
            .output()
            .unwrap()
            .status
            .success()
    );
    let mut command = std::process::Command::new(program);
    command
        .current_dir("/")
        .args("--headless --ticks 1 --level levels/green.tmj --state -".split(' '));
    assert_eq!(
        crate::project::Outcome::of(&mut command).state().get("level"),
        Some(&"green".into())
    );
}

#[test]
fn a_broken_sprite_is_one_warning_and_too_small_a_budget_an_error() {
    let (project, desktop) = (Project::new(), Desktop::new());
    project.add_image("assets/sprites/torn.png", 64, GREEN);
    project.write(
        "assets/sprites/torn.png",
        &fs::read(project.path("assets/sprites/torn.png")).unwrap()[..60],
    );
    project.add_image("assets/sprites/huge.png", 1500, GREEN);
    let start = |script: &str| {
        project.write("test.cfg", format!("level levels/red.tmj; {script}"));
        let (data, script) = (project.argument(""), project.argument("test.cfg"));
        desktop.start(
            PROBE,
            &["--data", &data, "--exec", &script, "--gpu-budget", "8", "--screenshot", "a.png"],
        )
    };
    let mut game = start("wear torn");
    game.wait_for("warning: assets/sprites/torn.png");
    game.wait_for("tick:");
    assert_eq!(game.close().iter().filter(|line| line.contains("torn.png")).count(), 1);
    assert_ne!(look_at(&desktop.home().join("a.png"), [0.5, 0.5]).1, RED);

    let log = start("wear huge").ends_with(1);
    assert!(log.iter().any(|line| line.starts_with("error") && line.contains("MiB")), "{log:#?}");
}

/// Kibibytes of memory that a process has written to.
fn resident(process: u32) -> u64 {
    let status = fs::read_to_string(format!("/proc/{process}/status")).unwrap();
    let line = status.lines().find_map(|line| line.strip_prefix("RssAnon:")).unwrap();
    line.trim_end_matches("kB").trim().parse().unwrap()
}

#[test]
fn two_hundred_level_changes_leave_memory_flat_in_both_modes() {
    const LEVELS: usize = 40;
    const BUDGET: u64 = 6 << 20;
    let (project, desktop) = (Project::new(), Desktop::new());
    // Together the images take 10 MiB.
    (0..LEVELS).for_each(|level| project.add_level(&level.to_string(), 256, [level as u8; 3]));
    let visit = |change| format!("level levels/{}.tmj; wait 1; await_frame\n", change % LEVELS);
    project.write("test.cfg", (0..200).map(visit).collect::<String>() + "pause");
    let (data, script) = (project.argument(""), project.argument("test.cfg"));

    let hashes = ["level", "on-demand"].map(|mode| {
        let flags = "--gpu-budget 6 --seed 1 --tick-rate 200 --fps-limit 1000 --state state.json";
        let paths = ["--data", &data, "--exec", &script, "--assets", mode];
        let mut game = desktop.start(PROBE, &flags.split(' ').chain(paths).collect::<Vec<_>>());
        let mut samples = Vec::new();
        for tick in 1..=200 {
            let line = game.wait_for(&format!("debug: tick {tick}: a new level, with"));
            let gpu: u64 = line.split(' ').next().unwrap().parse().unwrap();
            assert!(gpu <= BUDGET, "{mode}: {gpu} bytes");
            samples.push((gpu, resident(game.process.0.id())));
        }
        let most = |range: std::ops::Range<usize>| {
            samples[range].iter().fold((0, 0), |most, it| (it.0.max(most.0), it.1.max(most.1)))
        };
        // Keeping each image would add 25 MiB between the two.
        let (early, late) = (most(50..100), most(150..200));
        assert!(
            late.0 <= early.0 && late.1 < early.1 + 8 * 1024,
            "{mode}: {early:?}, then {late:?}"
        );
        game.close();
        json::read(&fs::read(desktop.home().join("state.json")).unwrap()).unwrap()
    });
    assert_eq!(hashes[0].get("tick"), Some(&200.into()));
    assert_eq!(hashes[0], hashes[1]);
}
