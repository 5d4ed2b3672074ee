//! The game on the runner alone: a made-up clock, and a host that answers late and in pieces.

use miniflow::Rpg;
use miniflow_core::content::MemoryFiles;
use miniflow_core::frame::Frame;
use miniflow_core::save::MemorySlots;
use miniflow_core::{Rng, Value};
use miniflow_platform::App;
use miniflow_runner::*;
use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

const ROOT: &str = env!("CARGO_MANIFEST_DIR");
const WALKTHROUGH: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/game/tests/walkthrough.cfg");

fn with_folder(files: MemoryFiles, folder: &str) -> MemoryFiles {
    let entries = Path::new(ROOT).join(folder).read_dir().unwrap().map(Result::unwrap);
    entries.fold(files, |files, entry| {
        let path = format!("{folder}/{}", entry.file_name().display());
        match entry.path().is_dir() {
            true => with_folder(files, &path),
            false => files.with(&path, std::fs::read(entry.path()).unwrap()),
        }
    })
}

#[test]
fn the_walkthrough_has_the_same_hash_however_late_the_answers_are() {
    let arguments = ["--headless", "--data", ROOT, "--exec", WALKTHROUGH];
    let mut app = App::start_with(Rpg::default(), arguments).unwrap();
    while app.tick() {}
    let (ticks, hash) = (app.world().time().tick(), app.world().hash());

    let files =
        ContentFiles::new(["assets", "levels"].into_iter().fold(MemoryFiles::new(), with_folder));
    let (game, options) =
        (GameInfo::of::<Rpg>(), Options::parse([format!("--ticks={ticks}")]).unwrap());
    let mut start = Start::new(game, options, files.clone()).unwrap();
    let text = std::fs::read_to_string(WALKTHROUGH).unwrap();
    start.script = Some(Script { path: WALKTHROUGH.into(), canonical_path: None, text });
    let mut runner = Runner::new(Rpg::default(), start).unwrap();

    let (mut rng, mut now, mut frame) = (Rng::new(1), Duration::ZERO, Frame::default());
    let (mut slots, mut answers) = (MemorySlots::default(), VecDeque::new());
    let (mut waits, mut sounds) = (0, 0);
    loop {
        let tick = runner.world::<Rpg>().time().tick();
        let step = runner.step(now).unwrap();
        while let Some(request) = runner.next_request() {
            match request {
                Request::LoadLevel { path, needs_images } => {
                    answers.extend([0.25, 0.5, 0.75].map(Answer::Progress));
                    answers.push_back(Answer::Level(
                        read_level(&files, &path, needs_images).map(Into::into),
                    ));
                }
                Request::Save(it) => answers.push_back(Answer::Save(slots.answer(game.stamp, &it))),
                Request::Sound(_) => sounds += 1,
                _ => {}
            }
        }
        if runner.is_frame_due() && rng.chance(0.02) {
            runner.draw(&mut frame);
        }
        match step {
            Step::Ended => break,
            Step::Idle(time) => now = time + Duration::from_millis(rng.range(0..40)),
            Step::Waiting => {
                assert!(runner.world::<Rpg>().time().tick() <= tick + 1);
                (waits, now) = (waits + 1, now + Duration::from_millis(rng.range(0..90)));
                if rng.chance(0.3) {
                    runner.answer(answers.pop_front().expect("it waits for nothing")).unwrap();
                }
            }
            _ => {}
        }
    }
    assert_eq!(runner.hash(), hash);
    assert_eq!(
        runner.world::<Rpg>().run(&"get :game_won".parse().unwrap()),
        Ok(Some(Value::from(1)))
    );
    assert!(waits > 100 && sounds > 100, "{waits} waits, {sounds} sounds");
    assert!(
        now >= Duration::from_secs(ticks / u64::from(runner.tick_rate())),
        "ticks keep to the clock"
    );
}
