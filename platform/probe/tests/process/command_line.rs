use crate::project::{Outcome, Project, RED, look_at};
use miniflow_platform::Value;

#[test]
fn help_and_version_need_nothing() {
    let project = Project::new();
    assert_eq!(
        project.run("--version").stdout,
        concat!("miniflow-probe ", env!("CARGO_PKG_VERSION"), "\n")
    );
    let help = project.run("--help");
    assert_eq!(help.status, 0);
    let manual = include_str!("../../../../docs/command-line.md");
    let flags = help.stdout.lines().filter_map(|line| line.split_whitespace().next());
    let flags: Vec<_> = flags.filter(|word| word.starts_with("--")).collect();
    assert!(flags.len() > 15);
    for flag in flags {
        assert!(manual.contains(flag), "the manual lacks {flag}");
        assert!(!project.run(&format!("{flag} --help")).stderr.contains("unknown flag"), "{flag}");
    }
}

#[test]
fn bad_usage_is_status_2() {
    let project = Project::new();
    for (arguments, message) in [
        ("--headless", "needs --ticks, --exec or --replay"),
        ("--tiks 3", r#"did you mean "--ticks"?"#),
        ("--ticks", "missing argument"),
        ("--ticks -1", "--ticks takes a whole number"),
        ("--tick-rate 0", "from 1 to 1000"),
        ("--assets all", "level or on-demand"),
        ("--state --headless", "--state needs a path"),
        ("--headless=yes", "unexpected argument"),
        ("--area 0,0,1,1", "--area does not apply"),
        ("render a.tmj a.png --area 1,2", "X,Y,W,H"),
        ("render a.tmj", "two paths"),
        ("pack . a.pack --ticks 1", "--ticks does not apply"),
        ("levels/red.tmj", "use --level levels/red.tmj"),
        ("-x", "-x"),
    ] {
        project.run(arguments).fails(2, message);
    }
}

#[test]
fn bad_content_is_status_1() {
    let project = Project::new();
    project.write("levels/cut.tmj", "{\n\"width\": ");
    std::fs::remove_file(project.path("levels/green.png")).unwrap();
    for (arguments, message) in [
        ("--level levels/none.tmj", "levels/none.tmj: no such file"),
        ("--level levels/cut.tmj", "levels/cut.tmj: line 2"),
        ("--level levels/green.tmj", "levels/green.png"),
        ("--level levels", "not a file"),
        ("--data none", "none: no such file"),
        ("--data levels", "holds assets/ or levels/"),
        ("--data levels/red.tmj", "not a pack"),
        ("--exec none.cfg", "none.cfg: no such file"),
        ("--state none/state.json", "none/state.json: no such file"),
    ] {
        project.run(&format!("--headless --ticks 1 {arguments}")).fails(1, message);
    }
}

#[test]
fn no_display_and_no_driver_are_explained() {
    let project = Project::new();
    project.run("").fails(1, "--headless");
    let without_driver = |arguments| {
        let mut command = project.command(arguments);
        Outcome::of(
            command.env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json"),
        )
    };
    without_driver("--headless --ticks 1 --screenshot a.png").fails(1, "mesa-vulkan-drivers");
    assert_eq!(without_driver("--headless --ticks 1").status, 0);
}

#[test]
fn a_game_with_no_files_runs_and_its_seed_decides_the_hash() {
    let project = Project::new();
    let hash = |seed: &str| {
        project.run(&format!("--headless --ticks 3 --state - {seed}")).state().get("hash").cloned()
    };
    assert_eq!(hash(""), hash("--seed 0"));
    assert_ne!(hash(""), hash("--seed 1"));
    assert!(!project.path("config").exists(), "a headless run wrote settings");
}

#[test]
fn any_map_on_the_disk_can_be_played_and_drawn() {
    let project = Project::new();
    let outcome =
        project.run("--headless --ticks 2 --level LEVELS/Red.tmj --state - --screenshot a.png");
    assert_eq!(outcome.state().get("level"), Some(&Value::from("red")));
    assert_eq!(look_at(&project.path("a.png"), [0.1, 0.1]), ([320, 180], RED));
    assert_eq!(project.run("render levels/red.tmj b.png --area -8,0,16,4").status, 0);
    assert_eq!(look_at(&project.path("b.png"), [0.75, 0.5]), ([16, 4], RED));
}

#[test]
fn a_game_may_own_its_loop() {
    let project = Project::new();
    let arguments = "--headless --ticks 7 --level levels/red.tmj --state -";
    let owned = project.run(&format!("own-loop {arguments}"));
    assert!(owned.stderr.contains("turns: 7"));
    assert_eq!(owned.state(), project.run(arguments).state());
}
