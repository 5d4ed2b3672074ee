//! Which saves are kept, and which is the newest.

use crate::game::{Play, Quest, files};
use miniflow_core::save::{Answer, MemorySlots, Request, SaveSlots, Slot, Stamp};
use miniflow_core::{Rng, json};

/// With playthrough 0 it names none, as the first released saves did.
fn save(playthrough: u32, seconds: u32) -> String {
    let fixture = include_str!("fixtures/format_1.json");
    let named =
        if playthrough > 0 { format!(r#""playthrough": {playthrough},"#) } else { "".into() };
    fixture.replace(r#""seconds_played": 1.0"#, &format!(r#"{named} "seconds_played": {seconds}"#))
}

#[derive(Default)]
struct Folder(MemorySlots);

impl Folder {
    fn put(&mut self, name: &str, text: &str) {
        self.0.files.insert(format!("slot-{name}.json"), text.into());
    }

    fn write_at(&mut self, slot: &str, text: String, now: u64) {
        let request = Request::Write { slot: slot.into(), text };
        let answer = SaveSlots::new(&mut self.0, Stamp::of::<Quest>()).answer(&request, now);
        assert_eq!(answer, Answer::Written(slot.into()));
    }

    fn write(&mut self, slot: &str, playthrough: u32, seconds: u32) {
        self.write_at(slot, save(playthrough, seconds), 0);
    }

    fn newest(&mut self) -> Slot {
        let Answer::Listed(mut slots) = self.0.answer(Stamp::of::<Quest>(), &Request::List) else {
            panic!("no list")
        };
        slots.retain(Slot::is_newest);
        assert_eq!(slots.len(), 1);
        slots.remove(0)
    }

    /// Each file, with its seconds played.
    fn contents(&self) -> String {
        let file = |(name, bytes): (&String, &Vec<u8>)| {
            let seconds = json::read(bytes).ok().and_then(|it| it.get("seconds_played")?.as_i64());
            let name = name.trim_start_matches("slot-").trim_end_matches(".json");
            format!("{name}={}", seconds.map_or("?".into(), |it| it.to_string()))
        };
        self.0.files.iter().map(file).collect::<Vec<_>>().join(" ")
    }
}

#[test]
fn one_playthrough_rotates_through_two_files() {
    let mut folder = Folder::default();
    (1..=9).for_each(|seconds| folder.write("auto", 1, seconds));
    assert_eq!(folder.contents(), "auto=9 auto.previous=8");
}

#[test]
fn the_last_save_of_another_playthrough_is_kept_once() {
    for old in [0, 1] {
        let mut folder = Folder::default();
        folder.put("auto.previous", &save(old, 400));
        folder.put("auto", &save(old, 500));
        [600, 601, 602].into_iter().for_each(|seconds| folder.write("auto", 2, seconds));
        assert_eq!(folder.contents(), "auto=602 auto.kept-1=500 auto.previous=601");
    }
}

#[test]
fn whatever_is_written_each_playthrough_keeps_its_longest_save() {
    let (mut folder, mut rng, mut longest) = (Folder::default(), Rng::new(7), [0; 3]);
    for _ in 0..60 {
        let (playthrough, seconds) = (rng.range(0..3_u32), rng.range(0..300_u32));
        folder.write(rng.pick(&["auto", "1"]).unwrap(), playthrough + 1, 3 * seconds + playthrough);
        let its = &mut longest[playthrough as usize];
        *its = (3 * seconds + playthrough).max(*its);
        let contents = folder.contents() + " ";
        assert!(longest.iter().all(|it| *it == 0 || contents.contains(&format!("={it} "))));
    }
}

#[test]
fn a_damaged_or_newer_save_is_kept_and_so_is_its_backup() {
    for bad in ["{".into(), save(1, 7).replace(r#""format": 1"#, r#""format": 2"#)] {
        let mut folder = Folder::default();
        folder.put("auto.previous", &save(1, 500));
        folder.put("auto", &bad);
        folder.write("auto", 1, 20);
        assert!(folder.contents().ends_with("auto.previous=500"));
        folder.write("auto", 1, 21);
        assert!(folder.contents().ends_with("auto.kept-2=500 auto.previous=20"));
        assert_eq!(folder.0.files["slot-auto.kept-1.json"], bad.as_bytes());
    }
}

#[test]
fn the_newest_is_the_last_written_even_if_the_clock_goes_back() {
    let mut folder = Folder::default();
    folder.put("long", &save(0, 900));
    folder.put("short", &save(0, 10));
    assert_eq!(folder.newest().name, *"long");
    for (slot, now) in [("b", 2000), ("a", 1000), ("c", 1000), ("b", 5)] {
        folder.write_at(slot, save(1, 1), now);
        let newest = folder.newest();
        assert_eq!((&*newest.name, newest.saved_at), (slot, now));
    }
}

#[test]
fn a_damaged_save_counts_as_the_newest_until_another_is_written() {
    let mut folder = Folder::default();
    folder.write("auto", 1, 1);
    folder.write("1", 1, 2);
    folder.put("auto", "");
    assert_eq!(folder.newest().name, *"auto");
    folder.write("1", 1, 3);
    assert_eq!(folder.newest().name, *"1");
}

#[test]
fn a_save_that_fails_to_load_is_kept_and_displaces_no_backup() {
    let mut play = Play::new(files());
    play.run("level levels/town.tmj; save a; wait 1; save a");
    let good = play.slots.files["slot-a.previous.json"].clone();
    let last = String::from_utf8(play.slots.files["slot-a.json"].clone()).unwrap();
    let failing = last.replace(r#""version": 3"#, r#""version": 2"#);
    play.slots.files.insert("slot-a.json".into(), failing.clone().into());
    assert!(play.attempt("load a").is_err() && play.attempt("load a").is_err());
    play.run("wait 5; save a");
    assert_eq!(play.slots.files["slot-a.previous.json"], good);
    play.run("save a; save b; save a");
    assert_eq!(play.slots.files["slot-a.kept-1.json"], failing.as_bytes());
    assert!(!play.slots.files.contains_key("slot-a.kept-2.json"));
}

#[test]
fn a_new_game_is_another_playthrough_and_the_old_one_can_be_loaded() {
    let mut play = Play::new(files());
    play.run("set :old 1; wait 1; save a; load a; save a").with(|cx| cx.forget_progress());
    play.run("wait 9; save a; wait 1; save a; wait 1; save a; load a.kept-1; expect :old eq 1");
    assert_eq!(play.slots.files.len(), 3);
}

#[test]
fn a_save_in_a_talk_waits_for_its_end_and_a_load_cancels_it() {
    let mut play = Play::new(files());
    play.run("level levels/town.tmj; save before; talk smith; save a; wait 3");
    assert!(play.world.is_talking() && !play.slots.files.contains_key("slot-a.json"));
    play.run("answer; wait 1");
    assert!(!play.world.is_talking() && play.slots.files.contains_key("slot-a.json"));
    play.run("load before; talk smith; save b; load before; wait 3");
    assert!(play.warnings()[0].contains("before its talk ended"));
    assert!(!play.slots.files.contains_key("slot-b.json"));
}
