use crate::game::{Menu, Play, Spell, files};
use miniflow_core::save::{Answer, Problem, Stamp};
use miniflow_core::{Data, Loaded, Request, Tick, Value, json};

const FIXTURE: &str = include_str!("fixtures/format_1.json");

fn holding(save: &str) -> Play {
    let mut play = Play::new(files());
    play.slots.files.insert("slot-a.json".into(), save.into());
    play
}

fn saved(play: &mut Play) -> String {
    let save = json::read(&play.run("save out").slots.files["slot-out.json"]).unwrap();
    // These tell saves apart, and are no part of the game in them.
    let is_of_game = |(name, _): &&(String, Value)| !["playthrough", "sequence"].contains(&&**name);
    json::write_pretty(&Value::Record(
        save.as_record().unwrap().iter().filter(is_of_game).cloned().collect(),
    ))
}

#[test]
fn the_fixture_is_what_is_written_and_loads_as_the_same_game() {
    let mut play = Play::new(files());
    play.run("level levels/cave.tmj").with(|cx| cx.find("chest").unwrap().destroy());
    play.run("level levels/town.tmj; set chest.open true; set player.x 20.5; set player.health 9; give apple; talk smith; answer; wait 50");
    play.with(|cx| (cx.state.gold, cx.state.spells) = (7, vec![(Spell::Frost, 2)]));
    let fixture = FIXTURE.replace('\r', "");
    assert_eq!(saved(&mut play), fixture);

    let mut later = holding(FIXTURE);
    later.run(
        "load A; expect player.x eq 20.5; expect player.health eq 9; expect chest.open eq true",
    );
    assert_eq!(later.last_log(), "a: loaded without 0");
    later.run("set chest.was_open_at_birth false");
    assert_eq!(saved(&mut later), fixture);
}

#[test]
fn an_added_field_has_its_default_and_unsaved_fields_stay() {
    let mut play = holding(&FIXTURE.replace(r#""gold": 7,"#, ""));
    play.with(|cx| (cx.state.gold, cx.state.in_dungeon) = (99, true));
    assert_eq!(play.run("load a").warnings(), [""; 0]);
    assert_eq!((play.world.state().gold, play.world.state().in_dungeon), (0, true));
}

#[test]
fn what_the_game_no_longer_knows_is_reported_and_the_rest_loads() {
    let old = FIXTURE
        .replace(r#""gold": 7,"#, r#""gold": 7, "mana": 3,"#)
        .replace(r#""apple": 1"#, r#""apple": 1, "quince": 2"#)
        .replace(r#"["Frost", 2]"#, r#"["Wind", 1], ["Frost", 2]"#)
        .replace(r#""open": true"#, r#""open": true, "locked": false"#)
        .replace(r#""seconds_played": 1.0"#, r#""seconds_played": "ages""#)
        .replace(r#""smith.start": 1"#, r#""smith.gone": 1"#);
    let mut play = holding(&old);
    let warnings = play.run("load a; expect chest.open eq true").warnings().join("\n");
    for lost in ["mana", "quince", "Wind", "locked", "smith.gone", "ages"] {
        assert!(warnings.contains(lost), "{lost} in {warnings}");
    }
    let state = play.world.state();
    assert_eq!((state.gold, state.bag.len(), &state.spells[..]), (7, 1, &[(Spell::Frost, 2)][..]));
}

#[test]
fn migrations_run_from_each_older_version() {
    for (version, gold) in [(1, r#""purse": {"coins": 4}"#), (2, r#""coins": 4"#)] {
        let old = FIXTURE.replace(r#""version": 3"#, &format!(r#""version": {version}"#));
        let mut play = holding(&old.replace(r#""gold": 7"#, gold));
        assert_eq!(play.run("load a; expect game.gold eq 40").warnings(), [""; 0]);
    }
}

#[test]
fn a_load_that_fails_says_why_and_leaves_the_world_as_it_was() {
    let cases = [
        (
            FIXTURE.replace(r#""version": 3"#, r#""version": 4"#),
            Problem::Newer,
            "a newer version of the game",
        ),
        (r#"{"format": 2}"#.into(), Problem::Newer, "a newer version of the game"),
        (FIXTURE.replace("quest", "chess"), Problem::Damaged, "a save of the game \"chess\""),
        (
            FIXTURE.replace(r#""apple": 1"#, r#""apple": 1,"#),
            Problem::Damaged,
            "slot-a.json: line 23, column 17",
        ),
        (
            FIXTURE.replace(r#""version": 3"#, r#""version": 2"#),
            Problem::Unusable,
            "migrating from version 2: no coins",
        ),
        (FIXTURE.into(), Problem::Unusable, "levels/town.tmj"),
    ];
    for (save, problem, reason) in cases {
        let mut play = holding(&save);
        play.files = files().with("levels/town.tmj", "{");
        let before = play
            .run("level levels/cave.tmj; set chest.open true; set :a 1; give apple; talk smith")
            .world
            .hash();
        let error = play.attempt("load a").unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
        assert_eq!(
            play.with(|cx| std::mem::take(&mut cx.state.log)),
            [format!("a: {problem:?} false")]
        );
        assert_eq!(play.world.hash(), before, "{error}");
    }
}

#[test]
fn a_save_whose_map_is_gone_goes_on_in_the_fallback() {
    let mut play =
        holding(&FIXTURE.replace(r#""map": "levels/town.tmj""#, r#""map": "levels/moon.tmj""#));
    play.run("load a; expect player.x eq 8; expect game.gold eq 7");
    assert_eq!((play.world.scene_name(), play.last_log()), ("town", "a: loaded without 1"));
}

#[test]
fn cut_at_every_length_a_save_is_damaged_and_the_previous_one_loads() {
    let mut play = Play::new(files());
    play.run("set :n 1; save a; set :n 2; save a");
    let whole = play.slots.files["slot-a.json"].trim_ascii().to_vec();
    for length in 0..whole.len() {
        play.slots.files.insert("slot-a.json".into(), whole[..length].into());
        assert!(play.attempt("set :n 0; load a").is_err());
        assert_eq!(play.last_log(), "a: Damaged true");
        play.run("expect :n eq 0; load a previous; expect :n eq 1");
    }
}

#[test]
fn the_game_can_refuse_a_save_and_hears_of_one_that_failed() {
    let mut play = Play::new(files());
    play.with(|cx| cx.state.in_dungeon = true);
    assert_eq!(play.run("save a").last_log(), "a: Refused(not in a dungeon)");
    assert!(play.slots.files.is_empty());
    assert!(
        play.world.provide(Loaded::Save(Answer::NotWritten("a".into(), "full".into()))).is_err()
    );
    assert_eq!(play.last_log(), "a: NotSaved(full)");
}

#[test]
fn a_menu_over_a_map_lists_saves_the_map_and_is_gone_after_a_load() {
    let mut play = holding(FIXTURE);
    play.run("level levels/cave.tmj; set player.x 30; set chest.open true")
        .with(|cx| cx.push_scene(Menu));
    let slot = &play.world.slots()[0];
    assert_eq!(
        (&*slot.name, &slot.summary, slot.seconds_played, slot.problem),
        ("a", &Value::Int(7), 1.0, None)
    );
    play.run("save b; load b; expect player.x eq 30; expect chest.open eq true")
        .with(|cx| cx.pop_scene());
    assert_eq!(play.warnings(), ["pop_scene: there is no scene under this one"]);
}

#[test]
fn a_save_at_a_door_is_of_the_map_that_is_left() {
    let mut play = Play::new(files());
    play.run("level levels/town.tmj").with(|cx| {
        cx.switch_scene(miniflow_core::Map::new("levels/cave.tmj"));
        cx.save("auto");
    });
    assert_eq!(play.world.scene_name(), "cave");
    assert_eq!(play.run("load auto").world.scene_name(), "town");
}

#[test]
fn ticks_wait_for_a_load_and_recorded_answers_give_the_same_run() {
    let run = |answer: &mut dyn FnMut(&miniflow_core::save::Request) -> Answer| {
        let mut world = Play::new(files()).world;
        for (command, waits) in [("save a", false), ("scene Menu", true), ("load a", true)] {
            world.run(&command.parse().unwrap()).unwrap();
            assert_eq!(world.tick(), if waits { Tick::Loading } else { Tick::Ran });
            // A snapshot that was taken meanwhile asks again.
            world = if waits { world.clone() } else { world };
            let requests: Vec<_> = world.requests().collect();
            let [Request::Save(request)] = &requests[..] else { panic!("{requests:?}") };
            world.provide(Loaded::Save(answer(request))).unwrap();
        }
        assert_eq!(world.tick(), Tick::Ran);
        world.hash()
    };
    let (mut slots, mut recording) = (Play::new(files()).slots, Vec::new());
    let hash = run(&mut |request| {
        let answer = slots.answer(Stamp::of::<crate::game::Quest>(), request);
        recording.insert(0, json::write(&answer.to_value()));
        answer
    });
    assert_eq!(
        run(&mut |_| Answer::from_value(&json::parse(&recording.pop().unwrap()).unwrap()).unwrap()),
        hash
    );
}
