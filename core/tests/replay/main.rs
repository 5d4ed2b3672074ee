//! The log of a run, and its file.

use miniflow_core::command::Command;
use miniflow_core::prelude::*;
use miniflow_core::replay::{Cursor, Ending, Header, Log, Monkey};
use miniflow_core::{Rng, Setup, Tick};

/// Has every kind of record. Its hashes are those of no run.
const FORMAT_1: &[u8] = include_bytes!("fixtures/format_1.replay");

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Tally(u64);

    impl Game for Tally {
        fn after_update(cx: &mut Cx) {
            cx.state.0 = (cx.state.0, cx.input.clone()).state_hash();
        }
    }
}

fn command(text: &str) -> Command {
    text.parse().unwrap()
}

fn file(log: &Log) -> Vec<u8> {
    [&Header::new::<Tally>(&Setup::default()).to_bytes(), log.bytes()].concat()
}

fn play(log: &Log) -> Result<World, Error> {
    let (mut world, mut cursor) = (World::default(), Cursor::default());
    while log.play(&mut cursor, &mut world, &mut |_| Err(Error::new("no such map")))? {}
    Ok(world)
}

fn monkey_around(world: &mut World, log: &mut Log, seed: u64, ticks: u64) {
    let bound = ["+up", "+click", "as 2 +fire", "axis move_x"].map(command);
    let mut monkey = Monkey::new::<Tally>(seed, bound);
    for _ in 0..ticks {
        for command in monkey.act(world).collect::<Vec<_>>() {
            log.run(world, &command).unwrap();
        }
        assert_eq!(log.tick(world), Tick::Ran);
    }
}

#[test]
fn the_first_format_still_opens_and_says_where_it_differs() {
    let (header, log) = Log::read(FORMAT_1).unwrap();
    assert_eq!((&*header.game, header.seed, header.tick_rate), ("tally", u64::MAX, 60));
    assert_eq!((header.language.as_deref(), header.text_speed), (Some("fr"), Some(0.5)));
    assert_eq!((log.end().tick(), log.ending()), (4, Some(&Ending::Broken("a rule".into()))));
    let moves =
        log.moves(Cursor::default()).map(|it| it.map_or("tick".into(), |it| it.to_string()));
    assert_eq!(
        moves.collect::<Vec<String>>().join("; "),
        "+up; tick; tick; +up; +up; pointer 1.5 -2; text \"é\"; tick; tick"
    );
    assert!(play(&log).err().unwrap().to_string().contains("between ticks 0 and 2"));
    let changes = header.changes(&Header::new::<Tally>(&Setup::default()));
    assert!(changes.contains("content has changed, the game's version has changed from 0.0.1 to"));
}

#[test]
fn a_file_that_is_cut_anywhere_or_padded_with_zeros_plays_as_far_as_it_goes() {
    let (mut world, mut log) = (World::default(), Log::default());
    monkey_around(&mut world, &mut log, 1, 300);
    log.close(Some(world.hash()), Ending::Finished);
    let (whole, mut ticks) = (file(&log), 0);
    for length in file(&Log::default()).len()..=whole.len() {
        let now = play(&Log::read(&whole[..length]).unwrap().1).unwrap().time().tick();
        assert!(now >= std::mem::replace(&mut ticks, now));
    }
    let padded = Log::read(&[whole, vec![0; 99]].concat()).unwrap().1;
    assert_eq!((ticks, play(&padded).unwrap().hash()), (300, world.hash()));
}

#[test]
fn a_damaged_file_is_refused_or_played_and_never_panics() {
    let mut rng = Rng::new(1);
    let mut refused = 0;
    for _ in 0..3000 {
        let mut bytes = FORMAT_1.to_vec();
        bytes[rng.range(0..FORMAT_1.len())] = rng.range(0..=255);
        refused += usize::from(Log::read(&bytes).map(|(_, log)| play(&log)).is_err());
    }
    assert!((500..2900).contains(&refused), "{refused}");
    let newer = [b"MINIPLAY\x03", &FORMAT_1[9..]].concat();
    assert!(Log::read(&newer).unwrap_err().to_string().contains("from a newer engine"));
}

#[test]
fn a_replay_cannot_hold_a_command_that_names_a_file() {
    for text in ["screenshot a.png", "exec a.cfg", "export_strings fr a", "bind a quit", "pause"] {
        for tag in [1, 3] {
            let bytes =
                [&file(&Log::default()), &[tag, text.len() as u8][..], text.as_bytes()].concat();
            assert!(Log::read(&bytes).unwrap_err().to_string().contains("no recording holds"));
        }
    }
}

#[test]
fn a_log_that_is_cut_at_any_tick_grows_from_there() {
    let (mut world, mut log) = (World::default(), Log::default());
    monkey_around(&mut world, &mut log, 2, 120);
    let (mut past, mut cursor) = (World::default(), Cursor::default());
    while log.play(&mut cursor, &mut past, &mut |_| Err(Error::new("no such map"))).unwrap() {
        let (mut world, mut log) = (past.clone(), log.clone());
        log.truncate(cursor);
        monkey_around(&mut world, &mut log, cursor.tick(), 60);
        log.close(Some(world.hash()), Ending::Finished);
        assert_eq!(play(&Log::read(&file(&log)).unwrap().1).unwrap().hash(), world.hash());
    }
}

#[test]
fn pushed_commands_are_kept_also_under_a_pause() {
    let (mut world, mut log) = (World::default(), Log::default());
    for (text, tick) in [
        ("+up", Tick::Ran),
        ("pause", Tick::Ran),
        ("set :x 1", Tick::Paused),
        ("step", Tick::Ran),
        ("-up", Tick::Paused),
        ("pause off", Tick::Ran),
    ] {
        world.push(command(text));
        assert_eq!(log.tick(&mut world), tick, "{text}");
    }
    assert_eq!(play(&log).unwrap().hash(), world.hash());
}

/// Ten keys a second, each of which also types a letter, and a held key's thirty repeats.
#[test]
fn an_hour_of_frantic_typing_is_under_a_megabyte() {
    let (mut world, mut log, mut rng) = (World::default(), Log::default(), Rng::new(3));
    let keys = [("up", "w"), ("left", "a"), ("down", "s"), ("right", "d"), ("interact", "e")];
    let keys = keys.map(|(it, letter)| {
        [command(&format!("+{it}")), Command::typed(letter), command(&format!("-{it}"))]
    });
    for _ in 0..36_000 {
        let [press, letter, release] = rng.pick(&keys).unwrap();
        for commands in [&[press, letter][..], &[letter], &[letter], &[letter], &[release]] {
            commands.iter().for_each(|command| _ = log.run(&mut world, command));
            log.tick(&mut world);
        }
    }
    assert_eq!((log.end().tick(), file(&log).len() / 1000), (180_000, 428));
}
