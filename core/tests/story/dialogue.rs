use crate::game::{Play, Quest, files, with_nodes};
use miniflow_core::{Content, Reload, Value};

fn play(nodes: &str) -> Play {
    Play::new(with_nodes(nodes))
}

#[test]
fn lines_have_their_speakers_and_portraits() {
    let nodes = r#""start": ["A", {"hero": "B"}, {"say": "C", "who": "hero", "portrait": "cross"}, {"narrator": "D"}]"#;
    let mut play = Play::new(
        with_nodes(nodes)
            .with("assets/dialogues/hero.json", r#"{"name": "Wren", "portrait": "wren"}"#),
    );
    play.run("talk smith");
    for expected in
        [["A", "Brannoch", ""], ["B", "Wren", "wren"], ["C", "Wren", "cross"], ["D", "", ""]]
    {
        let line = play.world.line().unwrap();
        assert_eq!([&*line.text, &line.name, &line.portrait], expected);
        play.run("answer");
    }
    assert!(!play.world.is_talking());
    assert_eq!(play.last_log(), r#"ended smith.start with """#);
}

#[test]
fn nodes_are_seen_once_they_are_left() {
    let mut play = play(
        r#""start": [{"if": "not seen start", "goto": "hello"}, {"if": "seen start >= 2", "say": "Often.", "else": "Again."}],
           "hello": "Hello.""#,
    );
    let heard = [(); 3].map(|()| play.hear("smith", &[]).concat());
    assert_eq!(heard, ["Hello.", "Again.", "Often."]);
    assert_eq!(play.with(|cx| (cx.times_seen("smith"), cx.times_seen("smith.hello"))), (3, 1));
}

#[test]
fn choices_are_hidden_by_conditions_and_by_once_and_fall_through() {
    let mut play = play(
        r#""start": ["Well?", {"choices": [
            {"say": "Gift", "once": true, "do": "give apple", "goto": "start"},
            {"say": "Eat", "if": "items.apple", "then": ["Crunch.", "Gone."], "end": true},
            "Leave"]}, "Bye."]"#,
    );
    assert_eq!(
        play.hear("smith", &[0, 0]),
        ["Well?|Gift|Leave", "Well?|Eat|Leave", "Crunch.", "Gone."]
    );
    assert_eq!(play.hear("smith", &[1]), ["Well?|Eat|Leave", "Bye."]);
    play.run("talk smith");
    assert_eq!(play.world.answer(2).unwrap_err().message(), "the line has 2 choices");
}

#[test]
fn choices_after_a_jump_come_with_the_last_line_and_none_at_all_are_passed_over() {
    let mut play = play(
        r#""start": ["Ask.", {"goto": "menu"}], "menu": [{"choices": [{"say": "Why?", "once": true, "goto": "menu"}]}, "Done."]"#,
    );
    assert_eq!(play.hear("smith", &[0]), ["Ask.|Why?", "Done."]);
    assert_eq!(play.hear("smith", &[]), ["Ask.", "Done."]);
    assert_eq!(play.with(|cx| cx.times_seen("smith")), 2);
}

#[test]
fn effects_and_commands_hold_before_the_next_step() {
    let mut play = play(
        r#""start": [{"do": ["set :a 2; add :a; give apple", {"kind": "add", "variable": ":b", "value": ":a"}]},
            {"do": "set holds pie; add player.health -4"},
            {"if": {"op": "eq", "left": "items.apple", "right": 1}, "say": "{:a} {:b} {holds} {player.health} {game.gold}"}]"#,
    );
    play.run("level levels/town.tmj");
    assert_eq!(play.hear("smith chest", &[]), ["3 3 pie -4 0"]);
    assert_eq!(play.last_log(), r#"ended smith.start with "chest""#);
}

#[test]
fn short_conditions_mean_what_they_say() {
    let cases = [
        (":one", true),
        (":zero", false),
        (":unset", false),
        (":yes", true),
        (":no", false),
        (":word", true),
        (":empty", false),
        ("nobody.x", false),
        ("!:one", false),
        ("NOT :zero", true),
        (":one>=1", true),
        (":one = 2", false),
        (":one != 2", true),
        (":one gt -1.5", true),
        (":word == 'a b'", true),
        (":one or :zero and :zero", true),
        ("(:one or :zero) and :zero", false),
        ("not :zero && :yes", true),
    ];
    for (condition, holds) in cases {
        let mut play = play(&format!(r#""start": {{"if": "{condition}", "say": "Yes."}}"#));
        play.run(r#"set :one 1; set :zero 0; set :yes true; set :no false; set :word "a b"; set :empty """#);
        assert_eq!(play.hear("smith", &[]).len(), usize::from(holds), "{condition}");
    }
}

#[test]
fn random_picks_among_the_steps_that_are_open() {
    let mut play = play(
        r#""start": {"random": ["A", ["B", "C"], {"say": "Never", "if": ":no"}, {"say": "Once", "once": true}]}"#,
    );
    let mut heard: Vec<_> = (0..40).map(|_| play.hear("smith", &[]).concat()).collect();
    assert_eq!(heard.iter().filter(|it| *it == "Once").count(), 1);
    heard.sort();
    heard.dedup();
    assert_eq!(heard, ["A", "BC", "Once"]);
}

#[test]
fn a_talk_on_hold_waits_through_other_scenes_and_others_wait_for_it() {
    let mut play =
        play(r#""start": [{"do": "shop; scene Menu"}, "Come again."], "other": "Psst.""#);
    play.run("talk smith; talk smith.other; wait 5");
    assert!(play.world.is_talking() && play.world.line().is_none());
    play.with(|cx| cx.resume_talk());
    assert_eq!(play.world.line().unwrap().text, "Come again.");
    play.with(|cx| cx.end_talk());
    assert_eq!(play.world.line().unwrap().text, "Psst.");
}

#[test]
fn circles_that_depend_on_conditions_end_with_a_warning() {
    let mut play = play(
        r#""start": {"if": "not :done", "goto": "start"}, "again": {"do": "talk smith.again"}"#,
    );
    for (node, warning) in [
        ("smith", "dialogue node smith.start: the jumps go round"),
        ("smith.again", "talks start each other"),
    ] {
        assert_eq!(play.hear(node, &[]), [""; 0]);
        assert!(!play.world.is_talking() && play.warnings()[0].starts_with(warning));
    }
}

#[test]
fn what_a_player_typed_stays_text() {
    let typed = r##"{:secret} {n, plural, other {#}} \{ "; set :secret 1"##;
    let mut play = play(
        r#""start": {"do": {"kind": "set", "variable": ":copy", "value": ":name"}, "say": "Hi {:copy}!"}"#,
    );
    play.with(|cx| cx.globals.set("name", typed));
    assert_eq!(play.hear("smith", &[]), [format!("Hi {typed}!")]);
    assert_eq!(play.world.globals().find("secret"), None::<&Value>);
}

#[test]
fn a_snapshot_holds_the_talk() {
    let mut play = play(r#""start": ["A", {"random": ["B", "C", "D"]}, {"choices": ["E", "F"]}]"#);
    let silent = play.world.hash();
    let snapshot = play.run("talk smith; wait 2").world.clone();
    let end = play.run("answer; wait 9; answer 2").world.hash();
    play.world.clone_from(&snapshot);
    assert!(play.world.line().is_some() && play.world.hash() != silent);
    assert_eq!(play.run("answer; wait 9; answer 2").world.hash(), end);
}

#[test]
fn new_content_ends_a_talk_only_if_its_node_has_changed() {
    let content =
        |files| Reload::Content(Content::read::<Quest>(&files, Content::default()).0.into());
    let mut play = Play::new(files());
    play.run("talk smith");
    play.world
        .reload(content(with_nodes(r#""start": {"say": "Hello.", "once": true}, "new": "New.""#)))
        .unwrap();
    assert_eq!(play.world.line().unwrap().name, "Brannoch");
    play.world.reload(content(with_nodes(r#""start": "Good day.""#))).unwrap();
    assert!(!play.world.is_talking());
}

#[test]
fn the_manuals_example_is_right_and_the_schema_has_every_field() {
    let manual = include_str!("../../../docs/dialogue.md");
    let example = manual.split("```json").nth(1).unwrap().split("```").next().unwrap();
    let mut play = Play::new(
        files()
            .with("assets/dialogues/smith.json", example)
            .with("assets/dialogues/hero.json", "{}"),
    );
    assert_eq!(
        play.hear("smith", &[]),
        ["New carrier?", "Sign here, please.", "Parcel makes 0 today."]
    );

    let schema =
        miniflow_core::json::parse(include_str!("../../../docs/dialogue.schema.json")).unwrap();
    let step = schema
        .get("definitions")
        .and_then(|it| it.get("step")?.get("properties")?.as_record())
        .unwrap();
    for (field, _) in step {
        assert!(manual.contains(&format!("`{field}`")) || field == "who", "{field}");
        Play::new(with_nodes(&format!(r#""start": {{"{field}": null}}"#)));
    }
}
