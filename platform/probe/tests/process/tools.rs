use crate::PROBE;
use crate::desktop::Desktop;
use crate::project::Project;

#[test]
fn the_console_takes_the_keys_while_it_is_open() {
    let desktop = Desktop::new();
    let mut game = desktop.play(PROBE, &["--console"]);
    desktop.xdotool("key --delay 0 s e t space colon w a d space 7 3 1 Return");
    desktop.xdotool("key --delay 0 g e t space colon w a d Return");
    game.wait_for("731");
    desktop.xdotool("key --delay 0 grave f");
    assert_eq!([(); 2].map(|()| game.wait_for("input:")), ["+fire", "text \"f\""]);
    desktop.xdotool("key --delay 0 grave Up Return q u i Tab Return");
    game.wait_for("731");
    let log = game.ends_with(0);
    assert!(
        !log.iter().any(|line| line.contains("input: +") && !line.contains("fire")),
        "{log:#?}"
    );
}

#[test]
fn the_overlay_changes_the_picture_and_not_the_state() {
    let project = Project::new();
    let run = |flag: &str, picture: &str| {
        let arguments = format!("{flag} --screenshot {}", project.argument(picture));
        let state = project.script("+right; wait 9", arguments.trim()).state();
        (state, std::fs::read(project.path(picture)).unwrap())
    };
    let (plain, debug) = (run("", "plain.png"), run("--debug", "debug.png"));
    assert!(plain.0 == debug.0 && plain.1 != debug.1);
    project.script("wait 1", "--console").fails(2, "--console needs a window");
}
