//! Damaged files give a sound level or an error that names a file, and never a panic.

use crate::{FIXTURES, TWINS, fixtures, level, soundness};
use miniflow_core::condition::Condition;
use miniflow_core::level::{Level, MapWorld};
use miniflow_core::{Rng, command};

const WORDS: [&str; 22] = [
    "0",
    "1",
    "-1",
    "2",
    "0.5",
    "1e12",
    "-1e12",
    "1e-40",
    "65536",
    "268435455",
    "1073741824",
    "4294967295",
    "9223372036854775808",
    "null",
    "[]",
    "{}",
    "[1]",
    "é",
    "",
    "..",
    "class",
    "list",
];

fn mutate(original: &[u8], rng: &mut Rng) -> Vec<u8> {
    let mut bytes = original.to_vec();
    for _ in 0..rng.range(1..4) {
        let start = rng.range(0..bytes.len().max(1) as u32) as usize;
        let end = (start + rng.range(0..40_u32) as usize).min(bytes.len());
        let start = start.min(end);
        match rng.range(0..10) {
            0 => drop(bytes.drain(start..end)),
            1 => drop(bytes.splice(start..start, original[..end.min(original.len())].to_vec())),
            2 => drop(bytes.splice(start..(start + 1).min(end), [rng.bits() as u8])),
            // Most keep the syntax whole, so that they reach the interpreter.
            _ => {
                let find = |from, digit| {
                    (from..bytes.len()).find(|at: &usize| bytes[*at].is_ascii_digit() == digit)
                };
                let start = find(start, true).unwrap_or(start);
                let end = find(start, false).unwrap_or(start);
                bytes.splice(start..end, rng.pick(&WORDS).unwrap().bytes());
            }
        }
    }
    bytes
}

#[test]
fn damaged_maps_are_read_or_refused() {
    let (mut rng, mut read, mut refused) = (Rng::new(11), 0, 0);
    for map in TWINS.iter().flat_map(|name| [format!("{name}.tmx"), format!("{name}.tmj")]) {
        let level = level(&map);
        let used = |path: &String| level.sources.contains(path) || level.images[0].path == *path;
        let parts: Vec<_> = FIXTURES.iter().filter(|(path, _)| used(path)).collect();
        for _ in 0..300 {
            let (path, bytes) = rng.pick(&parts).unwrap();
            match Level::read(&fixtures().with(path, mutate(bytes, &mut rng)), &map) {
                Ok(level) => {
                    soundness::check(&level);
                    read += 1;
                }
                Err(error) => {
                    assert!(error.file().is_some(), "{error}");
                    refused += 1;
                }
            }
        }
    }
    assert!(read > 500 && refused > 500, "{read} read, {refused} refused");
}

#[test]
fn damaged_worlds_conditions_and_commands_are_read_or_refused() {
    let tree = br#"{"kind": "all", "of": [{"op": "lt", "left": ":a1", "right": 2.5}], "next": [
        {"kind": "set_tile", "tile": 3}, {"kind": "run", "command": "spawn Bat 1 2"}]}"#;
    let line = br#"as 2 +up; pointer 1.5 2; level "mine 2.tmj" gate # 3"#;
    let (mut rng, mut read) = (Rng::new(12), [0; 3]);
    for _ in 0..500 {
        let files = fixtures().with("land.world", mutate(crate::bytes("land.world"), &mut rng));
        read[0] += u32::from(MapWorld::read(&files, "land.world").is_ok());
        let mut text =
            |bytes: &[u8]| String::from_utf8_lossy(&mutate(bytes, &mut rng)).into_owned();
        read[1] += u32::from(Condition::parse(&text(tree)).is_ok());
        read[2] += u32::from(command::parse(&text(line)).is_ok());
    }
    assert!(read.iter().all(|count| (50..500).contains(count)), "{read:?}");
}
