use crate::project::Project;
use miniflow_platform::Value;
use miniflow_platform::command::BUILTINS;

fn ticks(state: &Value) -> i64 {
    state.get("tick").unwrap().as_i64().unwrap()
}

#[test]
fn wait_lets_exactly_that_many_ticks_pass() {
    let project = Project::new();
    let walk = "expect player.x eq 160\n+right; wait 0; wait 1\nexpect player.x eq 161\nwait 9; -right\nwait 5\nexpect player.x eq 170";
    assert_eq!(ticks(&project.script(walk, "").state()), 15);
    assert_eq!(ticks(&project.script(walk, "--ticks 40").state()), 40);
    assert_eq!(ticks(&project.script("wait 3", "").state()), 3);
    assert_eq!(ticks(&project.script("", "").state()), 0);
    assert_eq!(ticks(&project.script("wait 2; quit; nonsense", "--ticks 9").state()), 2);
    project.script("wait 4; expect :a eq 1", "--ticks 4").fails(1, "line 1");
    let cut_short = project.script(walk, "--ticks 4");
    assert!(ticks(&cut_short.state()) == 4 && cut_short.stderr.contains("before the script's end"));
}

#[test]
fn a_level_is_there_on_the_next_line_and_costs_no_tick() {
    let outcome =
        Project::new().script("set player.x 5; level levels/green.tmj; get player.x; wait 1", "");
    let state = outcome.state();
    assert_eq!((ticks(&state), state.get("level")), (1, Some(&Value::from("green"))));
    assert_eq!(outcome.stderr, "160\n");
}

#[test]
fn an_error_names_its_line_and_ends_the_run() {
    let project = Project::new();
    project.write("more/first.cfg", "wait 1\nexec second.cfg");
    project.write("more/second.cfg", "\n\nexec ../more/first.cfg");
    for (script, message) in [
        ("\nexpect player.x lt 3", "test.cfg: line 2: expected player.x lt 3, but it is 160"),
        ("wiat 1", r#"line 1: unknown command "wiat"; did you mean "wait"?"#),
        ("+fire; +rigth", r#"did you mean "right"?"#),
        ("wait 1\ntext \"open", "test.cfg: line 2: a quote is not closed"),
        ("wait 1.5", "usage: wait TICKS"),
        ("level levels/none.tmj", "line 1: levels/none.tmj: no such file"),
        (
            "exec more/first.cfg",
            "second.cfg: line 3: exec: more/../more/first.cfg is running already",
        ),
        ("bind q", "usage: bind KEY COMMAND"),
        ("pause; wait 1", "paused"),
    ] {
        project.script(script, "").fails(1, message);
    }
    assert_eq!(ticks(&project.script("pause; step 2; wait 2", "").state()), 2);
}

#[test]
fn settings_are_kept_and_listed() {
    let project = Project::new();
    project
        .script("bind q +fire; volume music 0.5; setting language fr", "--save-dir saves")
        .state();
    let listed = |arguments| project.script("list_settings; wait 1", arguments).stderr;
    for setting in ["bind q +fire", "volume music 0.5", "setting language fr"] {
        assert!(
            listed("--save-dir saves").contains(&format!("input: reply {setting}\n")),
            "{setting}"
        );
        assert!(!listed("").contains(setting));
    }
}

#[test]
fn the_manual_has_every_command() {
    let manual = include_str!("../../../../docs/commands.md");
    for builtin in BUILTINS {
        assert!(
            manual.contains(&format!("`{builtin}`").replace('|', "\\|")),
            "the manual lacks `{builtin}`"
        );
    }
}
