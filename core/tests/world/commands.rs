use super::support::{run, warnings};
use alloc::{string::String, string::ToString, vec, vec::Vec};
use miniflow_core::command::Command;
use miniflow_core::{Request, Tick, json, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Shop { given: Vec<(usize, String, u8)> }
    impl Game for Shop {}

    #[derive(Clone, Copy, Default, Data)]
    enum Mood { #[default] Calm, VeryCross }

    #[derive(Clone, Default, Data)]
    struct Hero { pub health: u8, pub mood: Mood, pub home: Vec2, pub bag: Vec<i32>, secret: i32 }
    impl Class for Hero {}

    #[derive(Clone, Default, Data)]
    struct Armour { pub plates: i32 }
    impl Component for Armour {}

    /// Gives the player
    /// an item.
    ///
    /// More than help needs.
    #[command(cheat)]
    fn give(cx: &mut Cx, command: &Command, item: String, count: Option<u8>) -> Result<(), Error> {
        if item == "moon" {
            return Err(Error::new("not for sale"));
        }
        cx.state.given.push((command.player(), item, count.unwrap_or(1)));
        Ok(())
    }

    #[command]
    fn echo(cx: &mut Cx, command: &Command) { cx.run(command.clone()); }
}

fn with_hero() -> World {
    let mut world = World::default();
    world.with(|cx| {
        let hero = cx
            .spawn(Hero { health: 20, bag: vec![4, 5], ..Hero::default() }, Vec2::new(104.0, 88.5));
        cx.set_name(hero, "player");
    });
    world
}

#[test]
fn variables_are_set_and_read_by_name() {
    let mut world = with_hero();
    for (set, get, expected) in [
        ("get :never", ":never", "0"),
        ("set :gold 1e3", ":gold", "1000"),
        ("set player.health 7", "player.health", "7"),
        ("set player.mood very_cross", "player.mood", "VeryCross"),
        ("set player.home \"3, 4\"; set player.home.y 9", "player.home", "{x: 3, y: 9}"),
        ("set player.bag.1 6", "player.bag", "[4, 6]"),
        ("set player.x 0.1", "player.x", "0.1"),
        ("set player.enabled false", "player.enabled", "false"),
        ("set player.name dr.who", "dr.who.class", "Hero"),
    ] {
        run(&mut world, set).unwrap();
        assert_eq!(
            run(&mut world, &alloc::format!("get {get}")).unwrap().unwrap().to_string(),
            expected
        );
    }
}

#[test]
fn components_are_reached_by_name() {
    let mut world = with_hero();
    world
        .with(|cx| {
            cx.set_variable(
                cx.find("player").unwrap(),
                "Armour",
                Value::record([("plates", 2.into())]),
            )
        })
        .unwrap();
    run(
        &mut world,
        "expect player.plates eq 2; set player.plates 3; expect player.Armour.plates eq 3",
    )
    .unwrap();
    assert_eq!(world.having::<Armour>().map(|(_, armour)| armour.plates).sum::<i32>(), 3);
}

#[test]
fn a_bad_command_says_why_and_changes_nothing() {
    let mut world = with_hero();
    let before = world.hash();
    for (line, message) in [
        ("gve sword", r#"unknown command "gve"; did you mean "give"?"#),
        ("spawn Heor 0 0", r#"unknown class "Heor"; did you mean "Hero"?"#),
        ("get plyer.x", r#"unknown entity "plyer"; did you mean "player"?"#),
        ("set player.helth 1", r#"unknown variable "helth"; did you mean "health"?"#),
        ("get player.secret", r#"unknown variable "secret""#),
        ("get health", r#""health" is no variable; write :health or entity.health"#),
        (
            "set player.health 300",
            "player.health: expected a whole number from 0 to 255, found 300",
        ),
        (
            "set player.mood sad",
            r#"player.mood: unknown choice "sad"; the choices are Calm, VeryCross"#,
        ),
        ("set player.bag.2 1", "no item 2 in a list of 2"),
        ("set player.x 1e20", "player.x: 100000000000000000000 is too far away"),
        ("set player.x nan", r#"player.x: expected a finite number, found "nan""#),
        ("expect player.y lt 80", "expected player.y lt 80, but it is 88.5"),
        (
            "give sword many",
            r#"give: argument 2: expected a whole number from 0 to 255, found "many""#,
        ),
        ("give moon", "not for sale"),
    ] {
        let error = run(&mut world, line).unwrap_err();
        assert!(error.starts_with(message), "{line}: {error}");
    }
    assert!(run(&mut world, "give").is_err() && run(&mut world, "give a 1 2").is_err());
    assert_eq!(world.hash(), before);
}

#[test]
fn a_game_adds_commands_with_their_help() {
    let mut world = World::default();
    run(&mut world, "give 007; as 3 give \"old boot\" 2").unwrap();
    assert_eq!(world.state().given, [(1, "007".into(), 1), (3, "old boot".into(), 2)]);
    let help = run(&mut world, "help give").unwrap().unwrap().to_string();
    assert_eq!(help, "give ITEM [COUNT]           Gives the player an item");
    assert!(World::commands().any(|command| command.name == "give" && command.cheat));
}

#[test]
fn queued_commands_answer_through_requests() {
    let mut world = with_hero();
    for line in ["get player.health", "quit", "jump"] {
        world.push(line.parse().unwrap());
    }
    world.tick();
    let requests: Vec<_> = world.requests().collect();
    assert_eq!(
        requests[..2],
        [Request::Print(20.into()), Request::Command("quit".parse().unwrap())]
    );
    assert!(matches!(&requests[2..], [Request::Warning(_)]));
}

#[test]
fn a_command_that_gives_itself_is_stopped() {
    let mut world = World::default();
    run(&mut world, "echo").unwrap();
    assert_eq!(world.tick(), Tick::Ran);
    assert!(warnings(&mut world)[0].contains("without end"));
}

#[test]
fn pause_and_step_hold_the_ticks() {
    let mut world = World::default();
    run(&mut world, "step 2").unwrap();
    assert_eq!([(); 3].map(|()| world.tick()), [Tick::Ran, Tick::Ran, Tick::Paused]);
    world.push("pause".parse().unwrap());
    assert_eq!((world.tick(), world.time().tick()), (Tick::Ran, 3));
    assert!(run(&mut world, "timescale 0").is_err());
    run(&mut world, "timescale 4").unwrap();
    assert_eq!(world.timescale(), 4.0);
}

#[test]
fn a_name_finds_the_oldest() {
    World::default().with(|cx| {
        let [gone, older] = [(); 2].map(|()| cx.spawn_with((), Vec2::ZERO));
        let younger = cx.spawn(Hero::default(), Vec2::ZERO);
        [younger, older, gone].into_iter().for_each(|me| cx.set_name(me, "twin"));
        gone.destroy();
        assert_eq!(cx.find("twin").unwrap().entity(), older.entity());
    });
}

#[test]
fn the_report_has_the_designed_form() {
    let mut world = with_hero();
    run(&mut world, "set :enemies_killed 3").unwrap();
    let expected = alloc::format!(
        r#"{{"tick": 0, "level": "", "hash": "{:016x}", "globals": {{"enemies_killed": 3}}, "entities": [
            {{"class": "Hero", "name": "player", "x": 104.0, "y": 88.5, "enabled": true, "health": 20,
              "mood": "Calm", "home": {{"x": 0.0, "y": 0.0}}, "bag": [4, 5]}}]}}"#,
        world.hash()
    );
    assert_eq!(world.report(), json::parse(&expected).unwrap());
}
