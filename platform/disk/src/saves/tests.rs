use super::{SaveFolder, write_synced};
use miniflow_core::prelude::*;
use miniflow_core::save::{Answer, Problem, Request, Slot, Stamp};
use std::collections::BTreeMap;
use std::{fs, io, path::Path, time::Duration};
use tempfile::TempDir;

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Quest;
    impl Game for Quest {
        const SAVES: Saves = Saves::new(2).name("quest");
    }
}

fn save(version: u32, summary: &str) -> String {
    let sections = r#""state": {}, "globals": {}, "seen": {}, "marks": {}"#;
    format!(
        r#"{{"format": 1, "game": "quest", "version": {version}, "playthrough": 1, "summary": "{summary}", {sections}}}"#
    )
}

/// A folder whose slot `a` has had the saves "one" and "two".
fn folder() -> (TempDir, SaveFolder) {
    let place = TempDir::new().unwrap();
    let mut folder = SaveFolder::new(place.path().into(), Stamp::of::<Quest>());
    for summary in ["one", "two"] {
        assert_eq!(write(&mut folder, "a", summary), Answer::Written("a".into()));
    }
    (place, folder)
}

fn write(folder: &mut SaveFolder, slot: &str, summary: &str) -> Answer {
    folder.answer(&Request::Write { slot: slot.into(), text: save(2, summary) })
}

fn list(folder: &mut SaveFolder) -> Vec<Slot> {
    let Answer::Listed(slots) = folder.answer(&Request::List) else { panic!("no list") };
    slots
}

fn files(place: &Path) -> BTreeMap<String, String> {
    let file = |entry: fs::DirEntry| {
        (entry.file_name().into_string().unwrap(), fs::read_to_string(entry.path()).unwrap())
    };
    fs::read_dir(place).unwrap().map(Result::unwrap).map(file).collect()
}

#[test]
fn slots_are_listed_with_their_summaries() {
    let (place, mut folder) = folder();
    write(&mut folder, "Été", "other");
    fs::write(place.path().join("slot-a copy.json"), "not a slot").unwrap();
    let slots = list(&mut folder);
    let seen: Vec<_> =
        slots.iter().map(|it| (&*it.name, it.summary.to_string(), it.has_previous)).collect();
    assert_eq!(seen, [("a", "two".into(), true), ("été", "other".into(), false)]);
    assert!(slots[0].saved_at > 1_700_000_000 && slots[0].problem.is_none());
}

#[test]
fn a_save_cut_at_any_length_leaves_the_previous_one_on_offer() {
    let (place, mut folder) = folder();
    let whole = save(2, "two");
    for length in 0..whole.len() {
        fs::write(place.path().join("slot-a.json"), &whole[..length]).unwrap();
        let slot = &list(&mut folder)[0];
        assert_eq!((slot.problem, slot.has_previous), (Some(Problem::Damaged), true), "{length}");
        let previous = folder.answer(&Request::Read { slot: "a".into(), previous: true });
        assert!(matches!(previous, Answer::Read { text, .. } if text.contains("one")));
    }
}

#[test]
fn a_disk_that_fills_up_in_either_write_changes_no_file() {
    fn fill_up(path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_synced(path, &bytes[..bytes.len() / 2]).and(Err(io::ErrorKind::StorageFull.into()))
    }
    fn fill_up_later(path: &Path, bytes: &[u8]) -> io::Result<()> {
        if path.ends_with(".new-0.tmp") { write_synced(path, bytes) } else { fill_up(path, bytes) }
    }
    let (place, mut folder) = folder();
    let before = files(place.path());
    for disk in [fill_up, fill_up_later] {
        folder.write_file = disk;
        let answer = write(&mut folder, "a", "three");
        assert!(
            matches!(&answer, Answer::NotWritten(_, why) if why.ends_with("no storage space")),
            "{answer:?}"
        );
        assert_eq!(files(place.path()), before);
    }
}

#[test]
fn a_folder_that_cannot_be_written_is_reported() {
    let (place, _) = folder();
    let mut inside_a_file =
        SaveFolder::new(place.path().join("slot-a.json/saves"), Stamp::of::<Quest>());
    assert!(matches!(write(&mut inside_a_file, "a", "one"), Answer::NotWritten(..)));
    assert_eq!(list(&mut inside_a_file), []);
}

#[test]
fn nothing_is_written_while_another_copy_has_the_folder() {
    let (place, mut folder) = folder();
    let (before, lock) = (files(place.path()), folder.lock().unwrap());
    folder.patience = Duration::ZERO;
    assert!(
        matches!(write(&mut folder, "a", "three"), Answer::NotWritten(_, why) if why.contains("another copy"))
    );
    assert_eq!(files(place.path()), before);
    drop(lock);
}

#[test]
fn bad_names_and_text_that_would_not_load_are_refused() {
    let (place, mut folder) = folder();
    let before = files(place.path());
    for name in ["", "..", "../a", "a/b", r"a\b", "/a", "c:a", "a.previous", "a\0", &"a".repeat(65)]
    {
        assert!(matches!(write(&mut folder, name, "three"), Answer::NotWritten(..)), "{name}");
    }
    assert!(matches!(write(&mut folder, "a", "\""), Answer::NotWritten(..)));
    assert_eq!(files(place.path()), before);
}
