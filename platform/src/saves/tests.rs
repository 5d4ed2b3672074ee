use super::folder::{SaveFolder, write_synced};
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
        r#"{{"format": 1, "game": "quest", "version": {version}, "summary": "{summary}", {sections}}}"#
    )
}

/// A folder whose slot `a` has had the saves "one" and "two".
fn folder() -> (TempDir, SaveFolder) {
    let place = TempDir::new().unwrap();
    let folder = SaveFolder::new(place.path().into(), Stamp::of::<Quest>());
    for summary in ["one", "two"] {
        assert_eq!(write(&folder, "a", summary), Answer::Written("a".into()));
    }
    (place, folder)
}

fn write(folder: &SaveFolder, slot: &str, summary: &str) -> Answer {
    folder.answer(&Request::Write { slot: slot.into(), text: save(2, summary) })
}

fn list(folder: &SaveFolder) -> Vec<Slot> {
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
    let (place, folder) = folder();
    write(&folder, "Été", "other");
    fs::write(place.path().join("slot-a copy.json"), "not a slot").unwrap();
    let slots = list(&folder);
    let seen: Vec<_> =
        slots.iter().map(|it| (&*it.name, it.summary.to_string(), it.has_previous)).collect();
    assert_eq!(seen, [("a", "two".into(), true), ("été", "other".into(), false)]);
    assert!(slots[0].saved_at > 1_700_000_000 && slots[0].problem.is_none());
}

#[test]
fn a_save_cut_at_any_length_leaves_the_previous_one_on_offer() {
    let (place, folder) = folder();
    let whole = save(2, "two");
    for length in 0..whole.len() {
        fs::write(place.path().join("slot-a.json"), &whole[..length]).unwrap();
        let slot = &list(&folder)[0];
        assert_eq!((slot.problem, slot.has_previous), (Some(Problem::Damaged), true), "{length}");
        let previous = folder.answer(&Request::Read { slot: "a".into(), previous: true });
        assert_eq!(previous, Answer::Read { text: save(2, "one"), has_previous: false });
    }
}

#[test]
fn a_damaged_or_newer_save_is_never_overwritten_and_never_displaces_a_good_one() {
    let (place, folder) = folder();
    for bad in ["{", &save(3, "newer")] {
        fs::write(place.path().join("slot-a.json"), bad).unwrap();
        write(&folder, "a", "three");
    }
    let expected = [
        (".saves.lock", String::new()),
        ("slot-a.json", save(2, "three")),
        ("slot-a.kept-1.json", "{".into()),
        ("slot-a.kept-2.json", save(3, "newer")),
        ("slot-a.previous.json", save(2, "one")),
    ];
    assert_eq!(files(place.path()), expected.map(|(name, text)| (name.into(), text)).into());
}

#[test]
fn a_disk_that_fills_up_in_either_write_changes_no_file() {
    fn fill_up(path: &Path, bytes: &[u8]) -> io::Result<()> {
        write_synced(path, &bytes[..bytes.len() / 2]).and(Err(io::ErrorKind::StorageFull.into()))
    }
    fn fill_up_later(path: &Path, bytes: &[u8]) -> io::Result<()> {
        if path.ends_with(".new.tmp") { write_synced(path, bytes) } else { fill_up(path, bytes) }
    }
    let (place, mut folder) = folder();
    let before = files(place.path());
    for disk in [fill_up, fill_up_later] {
        folder.write_file = disk;
        let answer = write(&folder, "a", "three");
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
    let inside_a_file =
        SaveFolder::new(place.path().join("slot-a.json/saves"), Stamp::of::<Quest>());
    assert!(matches!(write(&inside_a_file, "a", "one"), Answer::NotWritten(..)));
    assert_eq!(list(&inside_a_file), []);
}

#[test]
fn nothing_is_written_while_another_copy_has_the_folder() {
    let (place, mut folder) = folder();
    let (before, lock) = (files(place.path()), folder.lock().unwrap());
    folder.patience = Duration::ZERO;
    assert!(
        matches!(write(&folder, "a", "three"), Answer::NotWritten(_, why) if why.contains("another copy"))
    );
    assert_eq!(files(place.path()), before);
    drop(lock);
}

#[test]
fn bad_names_and_text_that_would_not_load_are_refused() {
    let (place, folder) = folder();
    let before = files(place.path());
    for name in ["", "..", "../a", "a/b", r"a\b", "/a", "c:a", "a.previous", "a\0", &"a".repeat(65)]
    {
        assert!(matches!(write(&folder, name, "three"), Answer::NotWritten(..)), "{name}");
    }
    assert!(matches!(write(&folder, "a", "\""), Answer::NotWritten(..)));
    assert_eq!(files(place.path()), before);
}
