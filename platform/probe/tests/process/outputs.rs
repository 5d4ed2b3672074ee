use crate::project::Project;
use std::fs::read;

#[test]
fn no_output_replaces_an_input_or_a_file_of_another_kind() {
    let project = Project::new();
    project.write("idle.cfg", "wait 1");
    project.write("shot.cfg", "screenshot levels/green.tmj");
    project.write("export.cfg", "export_strings en other.json");
    project.write("other.json", r#"{"$name": "Other", "a": "b"}"#);
    project.write("far/map.tmj", read(project.path("levels/red.tmj")).unwrap());
    project.add_image("far/red.png", 16, [1, 2, 3]);
    let play = "--headless --data . --exec";
    for (arguments, victim) in [
        (&*format!("{play} idle.cfg --record idle.cfg"), "idle.cfg"),
        (&format!("{play} idle.cfg --state other.json"), "other.json"),
        (&format!("{play} idle.cfg --screenshot levels/green.png"), "levels/green.png"),
        (&format!("{play} shot.cfg"), "levels/green.tmj"),
        (&format!("{play} export.cfg"), "other.json"),
        ("render levels/red.tmj levels/green.tmj", "levels/green.tmj"),
        ("render far/map.tmj far/red.png", "far/red.png"),
        ("tiled-project levels/green.tmj", "levels/green.tmj"),
        ("pack . levels/green.tmj", "levels/green.tmj"),
    ] {
        let before = read(project.path(victim)).unwrap();
        project.run(arguments).fails(1, "this file is not replaced");
        assert_eq!(read(project.path(victim)).unwrap(), before, "{arguments}");
    }
}

#[test]
fn an_output_replaces_its_own_kind() {
    let project = Project::new();
    project.write("test.cfg", "export_strings en a.json");
    let play = "--headless --data . --exec test.cfg --record a --state b --screenshot c";
    for arguments in [play, "pack . d", "tiled-project e"].repeat(2) {
        let outcome = project.run(arguments);
        assert_eq!(outcome.status, 0, "{}", outcome.stderr);
    }
}
