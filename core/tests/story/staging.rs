use crate::game::{CHEST, PLAYER, Play, Quest, World, map, mistakes, with_nodes};
use miniflow_core::content::MemoryFiles;
use miniflow_core::frame::{Frame, Plane};
use miniflow_core::prelude::*;
use miniflow_core::sprite::Sprites;
use miniflow_core::{Content, Setup, check_content, json};

const SHEET: &str = r#"{"grid": [16, 16], "animations": {
    "idle_down": {"frames": [0]}, "idle_left": {"frames": [1]}, "idle_right": {"frames": [2]},
    "walk_right": {"frames": [3]}, "bow": {"frames": [4]}, "sad": {"frames": [5]}}}"#;
const PLAIN_SHEET: &str =
    r#"{"grid": [16, 16], "animations": {"idle": {"frames": [0]}, "walk": {"frames": [1]}}}"#;
/// Between the player and the point 100 pixels below, where a trigger is half way.
const WALL: &str = r#"{"id": 3, "type": "Wall", "x": 0, "y": 48, "width": 64, "height": 16}"#;
const TRAP: &str = r#"{"id": 4, "type": "Trigger", "x": 0, "y": 80, "width": 144, "height": 8,
    "properties": [{"name": "event", "type": "string", "value": "set :trapped 1"}]}"#;
const SCENE: &str = r#""start": [
    {"stage": ["walk player player 0 100; camera self 20 0; zoom 2 3; fade out 2", "face player left"]},
    {"do": "add :steps 1", "stage": "put self player 16 0; emote self hero:sad; wait 1"},
    {"say": "There.", "stage": "pose player hero:bow; walk self player 60 0; fade in"},
    {"stage": "face player self; camera"}]"#;

fn sprites() -> Content {
    let mut sprites = Sprites::default();
    for (name, sheet) in [("hero", SHEET), ("rat", PLAIN_SHEET)] {
        sprites.add_grid(name, "a.png", [96, 16], &json::parse(sheet).unwrap()).unwrap();
    }
    let mut content = Content::default();
    content.sprites = sprites.into();
    content
}

fn files(nodes: &str) -> MemoryFiles {
    with_nodes(nodes)
        .with("levels/town.tmj", map(&[PLAYER, CHEST, WALL, TRAP]))
        .with("assets/dialogues/wren.json", r#"{"portrait": "hero:idle_down"}"#)
}

/// In the town, with the talk begun.
fn staged(nodes: &str) -> Play {
    let mut play = Play::new(files(nodes));
    let mut setup = Setup::default();
    setup.content = Content::read::<Quest>(&play.files, sprites()).0.into();
    play.world = World::new(Quest::default(), setup);
    play.run("text_speed 0; level levels/town.tmj").with(|cx| {
        cx.show(cx.find("player").unwrap(), "hero:idle_down");
        cx.show(cx.find("chest").unwrap(), "rat:idle");
        cx.camera.bounds = None;
    });
    play.run("talk smith chest");
    play
}

fn place(play: &mut Play, name: &str) -> Vec2 {
    play.with(|cx| cx.find(name).unwrap().position())
}

fn shows(play: &mut Play, name: &str, sprite: &str) -> bool {
    play.with(|cx| cx.animation(cx.find(name).unwrap()).sprite() == Some(cx.sprite(sprite)))
}

fn ticks_to_line(play: &mut Play) -> usize {
    (1..2000).find(|_| play.run("wait 1").world.line().is_some()).unwrap()
}

#[test]
fn a_walk_takes_its_time_shows_its_gait_and_can_lead_back() {
    let mut play = staged(
        r#""start": [{"stage": "walk player player 50 0 50"}, "A", {"stage": ["walk player", "pose player hero:bow"]}, "B"]"#,
    );
    play.run("wait 25; expect :facing.player eq \"1 0\"");
    assert_eq!(place(&mut play, "player"), Vec2::new(33.0, 8.0));
    assert!(shows(&mut play, "player", "hero:walk_right"));
    assert_eq!(ticks_to_line(&mut play), 25);
    assert!(shows(&mut play, "player", "hero:idle_right"));
    play.run("answer; answer");
    assert_eq!(place(&mut play, "player"), Vec2::splat(8.0));
    assert!(shows(&mut play, "player", "hero:bow"));
}

#[test]
fn a_sheet_without_sides_is_flipped() {
    let mut play = staged(r#""start": {"stage": "walk self self -20 0"}"#);
    assert!(shows(play.run("wait 2"), "chest", "rat:walk"));
    assert!(play.with(|cx| cx.find("chest").unwrap().flip().0));
}

#[test]
fn a_walk_goes_round_a_wall() {
    let mut play = staged(r#""start": {"stage": "walk player player 0 100"}"#);
    while play.run("wait 1").world.is_talking() {
        assert!(!play.with(|cx| cx.space().is_wall(cx.find("player").unwrap().position())));
    }
    assert_eq!(place(&mut play, "player"), Vec2::new(8.0, 108.0));
}

#[test]
fn a_scene_ends_alike_wherever_it_is_skipped_or_hurried() {
    let end = |interruption: &str, at: usize| {
        let mut play = staged(SCENE);
        for tick in 0..2000 {
            if !play.world.is_talking() {
                break;
            } else if play.world.line().is_some() {
                play.run("answer");
            } else if tick >= at {
                play.run(interruption);
            }
            play.run("wait 1");
        }
        play.run("wait 2; expect :steps eq 1");
        assert!(!play.world.is_talking() && play.warnings().is_empty());
        assert!(shows(&mut play, "player", "hero:idle_right"));
        let camera = play.with(|cx| (cx.camera.follow, cx.camera.position, cx.camera.zoom));
        let places = ["player", "chest"].map(|name| place(&mut play, name));
        (places, camera, play.world.globals().state_hash(), play.world.globals().is_on("trapped"))
    };
    let watched = end("", 0);
    assert_eq!((watched.0, watched.3), ([Vec2::new(8.0, 108.0), Vec2::new(68.0, 108.0)], false));
    for at in (0..400).step_by(17) {
        for interruption in ["answer", "+cancel; -cancel", "+interact; -interact"] {
            assert_eq!(end(interruption, at), watched, "{interruption} at {at}");
        }
    }
}

#[test]
fn the_camera_glides_to_its_place_and_is_given_back_when_the_talk_ends() {
    let mut play = staged(r#""start": [{"stage": "camera self 0 32 1; zoom 3 1"}, "A"]"#);
    let view = |play: &mut Play| play.with(|cx| (cx.camera.position, cx.camera.zoom));
    let (position, zoom) = view(play.run("wait 25"));
    assert!(position.distance(Vec2::splat(24.0)) < 0.1 && (zoom - 2.0).abs() < 0.01);
    assert_eq!(view(play.run("wait 30")), (Vec2::splat(40.0), 3.0));
    assert_eq!(view(play.run("answer")), (Vec2::splat(8.0), 1.0));
}

#[test]
fn a_press_hurries_and_cancel_skips_only_up_to_the_next_line() {
    let nodes = r#""start": [{"stage": ["wait 3", "wait 3"]}, "A", {"stage": "wait 1"}, "B"]"#;
    let ticks = |input| ticks_to_line(staged(nodes).run("wait 1").run(input));
    assert!((299..=301).contains(&ticks("")));
    assert!((100..=103).contains(&ticks("+interact; -interact")));
    assert_eq!(ticks("+cancel; -cancel"), 1);
    assert!((50..=51).contains(&ticks_to_line(staged(nodes).run("answer; answer"))));
}

#[test]
fn a_snapshot_holds_a_scene_half_played() {
    let mut play = staged(SCENE);
    let snapshot = play.run("wait 40").world.clone();
    let hash = play.run("wait 200").world.hash();
    play.world.clone_from(&snapshot);
    assert_eq!(play.run("wait 200").world.hash(), hash);
}

#[test]
fn directions_after_a_change_of_map_play_in_the_new_one_under_the_same_fade() {
    let mut play = staged(
        r#""start": [{"stage": "fade out; camera chest"}, {"do": "level levels/cave.tmj"}, {"stage": "put player chest 0 9"}, "Dark."]"#,
    );
    let drawn = |play: &mut Play| {
        let mut frame = Frame::default();
        play.world.draw(&mut frame);
        frame.on_plane(Plane::Overlay).len()
    };
    ticks_to_line(&mut play);
    assert_eq!(play.world.scene_name(), "cave");
    assert_eq!(place(&mut play, "player"), Vec2::new(40.0, 17.0));
    let faded = drawn(&mut play);
    assert_eq!(drawn(play.run("answer")), faded - 1);
}

#[test]
fn an_entity_that_the_scene_lacks_is_a_warning_and_the_talk_goes_on() {
    let mut play = staged(r#""start": [{"stage": "walk ghost player"}, "A"]"#);
    assert_eq!(play.world.line().unwrap().text, "A");
    let expected = r#"dialogue node smith.start: no entity in this scene is named "ghost""#;
    assert_eq!(play.warnings(), [expected]);
}

#[test]
fn a_check_finds_the_mistakes_in_directions_and_expressions() {
    for (step, expected) in [
        (r#""stage": "wlak player chest""#, r#"did you mean "walk"?"#),
        (r#""stage": "walk player chest 3""#, "usage: walk WHO [PLACE [DX DY [SPEED]]]"),
        (r#""stage": "walk player chest 0 0 0""#, "walk"),
        (r#""stage": "wait -1""#, "wait"),
        (r#""stage": "zoom 0""#, "zoom"),
        (r#""stage": "fade away""#, "usage: fade out|in"),
        (r#""stage": "fade out 1 blue""#, "is not a colour"),
        (r#""stage": ["wait 1", 4]"#, "expected text"),
        (r#""stage": "face player chets""#, r#"did you mean "chest"?"#),
        (r#""stage": "pose self hero:bwo""#, r#"did you mean "hero:bow"?"#),
        (r#""wren": "A", "expression": "sda""#, r#"did you mean "hero:sad"?"#),
        (r#""say": "A", "expression": "sad""#, "smith has no portrait"),
        (r#""expression": "sad""#, "goes with a line"),
        (r#""say": "A", "cancel": true"#, "goes with a choice"),
        (r#""stage": "wait 1", "goto": "start""#, "go round"),
    ] {
        let paths = ["levels/town.tmj".to_owned()];
        let only = ["assets/dialogues".to_owned()];
        let files = files(&format!(r#""start": {{{step}}}"#));
        let found = check_content::<Quest>(&files, sprites(), &paths, &only);
        let found: Vec<_> = found.iter().map(Error::to_string).collect();
        assert!(found.len() == 1 && found[0].contains(expected), "{step}: {found:?}");
    }
}

#[test]
fn an_expression_is_a_tag_of_the_speakers_portrait() {
    let mut play = staged(r#""start": [{"wren": "A", "expression": "sad"}, {"wren": "B"}]"#);
    assert_eq!(&*play.world.line().unwrap().portrait, "hero:sad");
    assert_eq!(&*play.run("answer").world.line().unwrap().portrait, "hero:idle_down");
}

#[test]
fn cancel_picks_only_a_choice_that_is_marked_and_the_game_hears_of_each_answer() {
    let mut play = staged(
        r#""start": [{"do": "set :logs 1"}, "Sure?", {"choices": ["Yes", "No"]}, "More?",
            {"choices": [{"say": "Hidden", "if": ":never"}, "Yes", {"say": "Bye", "cancel": true}]}]"#,
    );
    let cancel = "wait 2; +cancel; -cancel; wait 2";
    assert_eq!(play.run(cancel).world.line().unwrap().text, "Sure?");
    play.run("answer 1").run(cancel);
    assert_eq!(play.world.state().log[..2], ["passed Sure? Some(0)", "passed More? Some(1)"]);
    assert!(!play.world.is_talking());
}

#[test]
fn a_speaker_keeps_a_name_that_later_became_a_field() {
    let files = with_nodes(r#""start": {"stage": "All aboard."}"#)
        .with("assets/dialogues/stage.json", "{}");
    assert_eq!(mistakes(&files), [""; 0]);
    assert_eq!(Play::new(files).hear("smith", &[]), ["All aboard."]);
}
