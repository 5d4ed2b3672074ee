use super::*;
use miniflow_core::command;
use std::fs;
use tempfile::TempDir;

const VERSION_1: &str = include_str!("../../tests/fixtures/settings-version-1.cfg");

fn file_with(bytes: impl AsRef<[u8]>) -> (TempDir, SettingsFile) {
    let folder = TempDir::new().unwrap();
    fs::write(folder.path().join("settings.cfg"), bytes).unwrap();
    let file = SettingsFile::in_folder(folder.path(), &Settings::for_game("").unwrap());
    (folder, file)
}

/// Makes the changes, checks that they load again, and returns the file's text.
fn change(folder: &TempDir, file: &SettingsFile, changes: &str) -> String {
    let (mut settings, _) = file.load();
    for command in command::parse(changes).unwrap() {
        file.store(&[settings.apply(&command).unwrap()]).unwrap();
        assert_eq!(file.load().0, settings, "after {command}");
    }
    fs::read_to_string(folder.path().join("settings.cfg")).unwrap().replace("\r\n", "\n")
}

#[test]
fn the_fixture_loads_however_it_was_saved() {
    let utf16: Vec<u8> =
        format!("\u{feff}{VERSION_1}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [VERSION_1.into(), VERSION_1.replace('\n', "\r\n").into(), utf16] {
        let (_folder, file) = file_with(bytes);
        let (settings, problems) = file.load();
        assert_eq!(problems, []);
        let listed = settings.to_commands();
        for command in command::parse(VERSION_1).unwrap() {
            let is_state = !matches!(command.name(), "version" | "unbind");
            assert_eq!(listed.contains(&command), is_state, "{command}");
        }
        assert!(!listed.contains(&"bind w +up".parse().unwrap()));
    }
}

#[test]
fn bad_lines_are_reported_and_kept() {
    let text = "version 2\nbind spcae +up\nvolume music loud\nbind q \"open\nrumble on\nvolume music 1 # mine\n";
    let (folder, file) = file_with(text);
    let problems: Vec<_> = file.load().1.iter().map(Error::to_string).collect();
    assert_eq!(problems.len(), 5);
    assert!(
        problems[1]
            .ends_with(r#"settings.cfg: line 2: unknown key "spcae"; did you mean "space"?"#)
    );
    let changed = change(&folder, &file, "volume music 0.5; fullscreen; fullscreen");
    assert_eq!(changed, text.replace("music 1", "music 0.5") + "fullscreen off\n");
}

#[test]
fn changes_do_not_pile_up() {
    let (folder, file) = file_with("bind Q +a; vsync off\r\n");
    let round = "bind q +b; unbind q; bind z \"+a; +b\"; reset_bindings; bind q +c; vsync on";
    change(&folder, &file, round);
    let expected = "bind Q +a; vsync off\nvsync on\nreset_bindings\nbind q +c\n";
    assert_eq!(change(&folder, &file, round), expected);
}

#[test]
fn a_new_file_shows_the_defaults_and_changes_none() {
    let folder = TempDir::new().unwrap();
    let defaults = Settings::for_game("bind q +jump").unwrap();
    let file = SettingsFile::in_folder(&folder.path().join("new"), &defaults);
    file.create().unwrap();
    assert!(
        fs::read_to_string(folder.path().join("new/settings.cfg"))
            .unwrap()
            .contains("# bind q +jump")
    );
    assert_eq!(file.load(), (defaults, vec![]));
}

#[test]
fn a_file_that_cannot_be_read_is_not_overwritten() {
    let bytes = b"\xff\xfe\x00\xd8\x00";
    let (folder, file) = file_with(bytes);
    assert_eq!(file.load().1.len(), 1);
    assert!(file.store(&["vsync off".parse().unwrap()]).is_err());
    assert_eq!(fs::read(folder.path().join("settings.cfg")).unwrap(), bytes);
}
