//! Any bytes, as a sound, are refused or decode, and then loop as music.
#![no_main]

use miniflow_core::content::MemoryFiles;
use miniflow_core::sound::{Request, Sound, Voice};
use miniflow_media::sound::{Mixer, Player, Volumes, verify};

const RATE: u32 = 8000;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if verify(bytes).is_err() {
        return;
    }
    let files = MemoryFiles::new().with("assets/sounds/a.wav", bytes);
    let (mut player, (mut mixer, handle)) = (Player::new(&files), Mixer::new(RATE, Volumes::FULL));
    player.connect(Some((handle, RATE)));
    player.request(Request::Play(Voice(1), Sound::music("a")));
    player.update(Default::default());
    let mut heard = [0.0_f32; 256];
    mixer.fill(&mut heard, 2, |it| it);
    assert!(heard.iter().all(|sample| sample.abs() <= 1.0));
});
