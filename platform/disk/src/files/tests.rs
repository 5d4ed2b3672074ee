use super::*;
use std::fs;
use tempfile::TempDir;

const VERSION_1: &[u8] = include_bytes!("../../tests/fixtures/version-1.pack");

fn game_folder() -> TempDir {
    let folder = TempDir::new().unwrap();
    for (path, text) in [
        ("levels/Town/Inn.tmj", "inn"),
        ("levels/empty", ""),
        ("assets/Ünï code.txt", "text"),
        ("assets/.hidden", "left out"),
        ("levels/game.tiled-session", "left out"),
        ("notes.txt", "left out"),
    ] {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    folder
}

fn open_bytes(folder: &TempDir, bytes: &[u8]) -> Result<GameFiles, Error> {
    let path = folder.path().join("game.pack");
    drop(fs::remove_file(&path));
    fs::write(&path, bytes).unwrap();
    GameFiles::open(&path)
}

#[test]
fn the_same_input_gives_the_bytes_of_the_fixture() {
    let folder = game_folder();
    let pack = folder.path().join("assets/game.pack");
    for _ in 0..2 {
        assert_eq!(write_pack(folder.path(), &pack), Ok(3));
        assert_eq!(fs::read(&pack).unwrap(), VERSION_1);
    }
}

#[test]
fn a_pack_reads_as_its_folder_does() {
    let folder = game_folder();
    for files in [GameFiles::open(folder.path()), open_bytes(&folder, VERSION_1)] {
        let files = files.unwrap();
        assert_eq!(*files.read("levels/Town/Inn.tmj").unwrap(), *b"inn");
        assert_eq!(*files.read(r"LEVELS\town\.\inn.TMJ").unwrap(), *b"inn");
        assert_eq!(*files.read("assets/üNÏ code.txt").unwrap(), *b"text");
        assert!(files.read("levels/Town").is_err() && files.read("levels/none").is_err());
        assert_eq!(files.list("levels/town"), ["Inn.tmj"]);
        assert_eq!(files.walk("assets").unwrap(), ["assets/Ünï code.txt"]);
    }
}

#[test]
fn every_cut_and_every_altered_byte_is_refused() {
    let folder = TempDir::new().unwrap();
    for index in 0..VERSION_1.len() {
        let mut altered = VERSION_1.to_vec();
        altered[index] ^= 0x40;
        for bytes in [&VERSION_1[..index], &altered, &[VERSION_1, b"x"].concat()] {
            let error = open_bytes(&folder, bytes).err().expect("a damaged pack opened");
            assert!(error.file().unwrap().ends_with("game.pack"), "{error}");
            assert!(error.message().contains("pack"), "{error}");
        }
    }
}

#[test]
fn nothing_in_a_pack_reaches_outside() {
    let folder = game_folder();
    let mut bytes = VERSION_1.to_vec();
    let size = usize::from(bytes[16]);
    bytes[48..54].copy_from_slice(b"../../");
    let checksum = crc32fast::hash(&bytes[24..24 + size]);
    bytes[12..16].copy_from_slice(&checksum.to_le_bytes());
    assert!(open_bytes(&folder, &bytes).err().unwrap().message().contains("outside the pack"));

    let files = open_bytes(&folder, VERSION_1).unwrap();
    let outside = folder.path().join("notes.txt");
    assert!(files.read(outside.to_str().unwrap()).is_err() && files.read("../notes.txt").is_err());
    assert_eq!(*files.read(&files.locate(&outside)).unwrap(), *b"left out");
}

#[test]
fn a_map_of_the_game_keeps_its_short_name() {
    let folder = game_folder();
    let files = GameFiles::open(folder.path()).unwrap();
    let roundabout = folder.path().join("assets/../levels/town/inn.tmj");
    // A disk that ignores case finds it as it is typed.
    let found = if folder.path().join("LEVELS").exists() { "town/inn" } else { "Town/Inn" };
    assert_eq!(files.locate(&roundabout), format!("levels/{found}.tmj"));
    assert_eq!(files.locate(Path::new("./levels/Town/Inn.tmj")), "levels/Town/Inn.tmj");
}

#[test]
fn a_failed_write_keeps_the_old_file() {
    let folder = game_folder();
    let path = folder.path().join("notes.txt");
    assert!(write_atomically(&path, |_| Err(Error::new("the disk is full"))).is_err());
    assert_eq!(fs::read(path).unwrap(), b"left out");
    assert_eq!(disk::list(folder.path()), ["notes.txt"]);
}

#[test]
fn only_a_passing_failure_is_tried_again_and_not_for_ever() {
    let outcome = |code, failures| {
        let mut attempts = 0;
        let result = disk::retry(&[32], || {
            attempts += 1;
            if attempts > failures { Ok(()) } else { Err(std::io::Error::from_raw_os_error(code)) }
        });
        (result.is_ok(), attempts)
    };
    assert_eq!(
        [outcome(32, 2), outcome(2, 2), outcome(32, 99)],
        [(true, 3), (false, 1), (false, 10)]
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_file_that_cannot_be_synced_counts_as_written() {
    let file = fs::File::create("/dev/null").unwrap();
    assert!(file.sync_all().is_err() && sync(&file).is_ok());
}
