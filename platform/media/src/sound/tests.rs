use super::decode::{Decoder, Stereo};
use super::format_tests::{FLAC, MP3, OGG as INTRO};
use super::mixer::VOICES;
use super::*;
use hound::SampleFormat::{Float, Int};
use miniflow_core::content::{Files, MemoryFiles};
use miniflow_core::sound::{Bus, Change, Request, Sound, Voice};
use std::f32::consts::TAU;

const RATE: usize = 48_000;
/// One and a half seconds at 22,050 Hz: 440 Hz on the left and 660 Hz on the right.
const OGG: &[u8] = include_bytes!("../../tests/fixtures/440-660.ogg");

/// A fifth of a second of 500 Hz at half level. It is a cosine, so it starts and ends with a jump.
fn wav(sample_format: hound::SampleFormat, bits: u16, channels: u16, rate: u32) -> Vec<u8> {
    let spec = hound::WavSpec { channels, sample_rate: rate, bits_per_sample: bits, sample_format };
    let mut bytes = std::io::Cursor::new(Vec::new());
    let mut writer = hound::WavWriter::new(&mut bytes, spec).unwrap();
    for index in 0..rate / 5 * u32::from(channels) {
        let level = 0.5 * (TAU * 500.0 * (index / u32::from(channels)) as f32 / rate as f32).cos();
        match sample_format {
            Float => writer.write_sample(level).unwrap(),
            Int => writer.write_sample((level * 2_f32.powi(i32::from(bits) - 1)) as i32).unwrap(),
        }
    }
    writer.finalize().unwrap();
    bytes.into_inner()
}

fn files() -> MemoryFiles {
    let files = MemoryFiles::new().with("assets/sounds/tune.ogg", OGG);
    files.with("assets/sounds/tone.wav", wav(Int, 16, 1, 8000))
}

struct Rig<'a, F> {
    player: Player<'a, F>,
    mixer: Mixer,
}

impl<'a, F: Files> Rig<'a, F> {
    fn new(files: &'a F) -> Self {
        let mut player = Player::new(files);
        Self { mixer: Self::plug_in(&mut player), player }
    }

    fn plug_in(player: &mut Player<'a, F>) -> Mixer {
        let (mixer, handle) = Mixer::new(RATE as u32, Volumes::FULL);
        player.connect(Some((handle, RATE as u32)));
        mixer
    }

    fn play(&mut self, voice: u32, sound: Sound) -> &mut Self {
        self.player.request(Request::Play(Voice(voice), sound));
        self
    }

    /// Also checks that the callback never allocates or frees.
    fn listen(&mut self, seconds: f32) -> Vec<Stereo> {
        let mut heard = vec![[0.0; 2]; (seconds * RATE as f32) as usize];
        for buffer in heard.chunks_mut(777) {
            self.player.update(std::time::Duration::ZERO);
            let heap = allocation_counter::measure(|| {
                self.mixer.fill(buffer.as_flattened_mut(), 2, |it| it)
            });
            assert_eq!((heap.count_total, heap.count_current), (0, 0));
        }
        heard
    }
}

fn peak(heard: &[Stereo], side: usize) -> f32 {
    heard.iter().fold(0.0, |peak, frame| frame[side].abs().max(peak))
}

fn seconds(heard: &[Stereo]) -> f32 {
    heard.iter().rposition(|frame| *frame != [0.0; 2]).unwrap_or(0) as f32 / RATE as f32
}

fn hertz(heard: &[Stereo], side: usize) -> f32 {
    let rises = heard.windows(2).filter(|pair| pair[0][side] < 0.0 && pair[1][side] >= 0.0);
    rises.count() as f32 / seconds(heard)
}

fn largest_step(heard: &[Stereo]) -> f32 {
    heard.windows(2).fold(0.0, |step, pair| (pair[1][0] - pair[0][0]).abs().max(step))
}

#[track_caller]
fn assert_near(value: f32, expected: f32, share: f32) {
    assert!((value - expected).abs() <= expected * share, "{value} is not near {expected}");
}

#[test]
fn every_wav_format_sounds_the_same() {
    for (format, bits) in [(Int, 8), (Int, 16), (Int, 24), (Int, 32), (Float, 32)] {
        for (channels, rate) in [(1, 11_025), (2, 44_100), (1, 96_000)] {
            let files =
                MemoryFiles::new().with("assets/sounds/a.wav", wav(format, bits, channels, rate));
            let heard = Rig::new(&files).play(1, "a".into()).listen(0.25);
            assert_near(seconds(&heard), 0.206, 0.01);
            assert_near(hertz(&heard[..RATE / 5], 0), 500.0, 0.02);
            assert_near(peak(&heard, 1), 0.5, 0.03);
        }
    }
}

#[test]
fn pitch_pan_and_volumes() {
    let files = files();
    let mut rig = Rig::new(&files);
    rig.player.set_volumes(Volumes { master: 0.5, music: 0.0, effects: 0.8 });
    rig.listen(0.05);
    let sound = Sound::effect("tone.wav").pitch(2.0).pan(0.75).volume(0.5);
    let heard = rig.play(1, sound).play(2, Sound::music("tune")).listen(0.2);
    assert_near(seconds(&heard), 0.106, 0.02);
    assert_near(hertz(&heard[..RATE / 10], 0), 1000.0, 0.03);
    assert_near(peak(&heard, 0), 0.025, 0.03);
    assert_near(peak(&heard, 1), 0.1, 0.03);
}

#[test]
fn starts_loops_changes_and_stops_do_not_click() {
    let files = files();
    let mut rig = Rig::new(&files);
    let mut heard = rig.play(1, "tone".into()).listen(0.3);
    heard.extend(rig.play(2, Sound::effect("tone").looping(true)).listen(0.5));
    for change in [Change::Volume(0.1), Change::Volume(1.0), Change::Pan(0.9), Change::Stop] {
        rig.player.request(Request::Change(Voice(2), change, 0.0));
        heard.extend(rig.listen(0.05));
    }
    assert_near(seconds(&heard), 0.956, 0.005);
    // The tone's own steepest step is 0.033.
    assert!(largest_step(&heard) < 0.04, "{}", largest_step(&heard));
}

#[test]
fn voices_add_up_and_never_clip() {
    let files = files();
    let mut rig = Rig::new(&files);
    for voice in 0..VOICES as u32 {
        rig.play(voice, Sound::effect("tone").volume(0.01));
    }
    assert_near(peak(&rig.listen(0.05), 0), VOICES as f32 * 0.005, 0.01);
    for voice in 0..1000 {
        rig.play(voice, Sound::effect("tone").volume(f32::INFINITY).pitch(f32::NAN));
    }
    let heard = rig.listen(0.1);
    assert!((0.9..1.0).contains(&peak(&heard, 0)) && largest_step(&heard) < 0.5);
}

#[test]
fn music_streams_loops_and_plays_on_when_asked_again() {
    let files = files();
    let mut rig = Rig::new(&files);
    let once = rig.play(1, Sound::music("tune").looping(false)).listen(1.6);
    assert_near(seconds(&once), 1.506, 0.005);
    assert_near(hertz(&once, 0), 440.0, 0.01);
    assert_near(hertz(&once, 1), 660.0, 0.01);

    let fading_in = rig.play(2, Sound::music("tune").fade(1.0)).listen(0.5);
    assert_near(peak(&fading_in, 0), 0.25, 0.1);
    assert_near(seconds(&rig.play(3, Sound::music("tune").fade(60.0)).listen(1.5)), 1.5, 0.001);
    assert!(peak(&rig.listen(0.01), 0) > 0.4);
    rig.player.request(Request::Change(Voice(3), Change::Stop, 0.1));
    assert_near(seconds(&rig.listen(0.2)), 0.101, 0.02);
}

#[test]
fn loops_come_back_on_a_new_device() {
    let files = files();
    let mut rig = Rig::new(&files);
    rig.player.connect(None);
    rig.play(1, Sound::music("tune").pan(-1.0)).play(2, "tone".into());
    rig.mixer = Rig::plug_in(&mut rig.player);
    let heard = rig.listen(0.1);
    assert!(peak(&heard, 0) > 0.4 && peak(&heard, 1) == 0.0);
    rig.player.request(Request::Stop(Bus::Music, 0.0));
    rig.mixer = Rig::plug_in(&mut rig.player);
    assert_eq!(seconds(&rig.listen(0.1)), 0.0);
}

#[test]
fn a_missing_or_broken_sound_is_a_beep() {
    let files = files().with("assets/sounds/cut.ogg", &OGG[..100]);
    for sound in [Sound::effect("tome"), Sound::effect("cut"), Sound::music("cut")] {
        assert_near(hertz(&Rig::new(&files).play(1, sound).listen(0.15), 0), 1000.0, 0.02);
    }
    let error = library::Library::new(&files).open("tome").err().unwrap();
    assert_eq!(error.to_string(), r#"assets/sounds: unknown sound "tome"; did you mean "tone"?"#);
}

#[test]
fn no_wav_header_makes_the_decoder_panic() {
    let good = wav(Int, 24, 1, 1000);
    let mut refused = 0;
    for (index, byte) in (0..68).flat_map(|index| [0, 1, 0x80, 0xff].map(|byte| (index, byte))) {
        let mut bytes = good.clone();
        bytes[index] = byte;
        refused += usize::from(Decoder::new(bytes.into()).and_then(Decoder::into_clip).is_err());
    }
    assert!(refused > 50, "{refused}");
}

#[test]
fn an_intro_plays_once_as_music_and_as_an_effect() {
    let files = files().with("assets/sounds/a.ogg", INTRO).with("assets/sounds/b.flac", FLAC);
    for sound in [Sound::music("a"), Sound::music("b"), Sound::effect("a").looping(true)] {
        let heard = Rig::new(&files).play(1, sound).listen(2.5);
        assert_near(hertz(&heard[..RATE / 5], 0), 1000.0, 0.02);
        assert_near(hertz(&heard[RATE / 2..], 0), 200.0, 0.01);
    }
    let once = Rig::new(&files).play(1, Sound::music("b").looping(false)).listen(1.5);
    assert_near(seconds(&once), 1.006, 0.005);
}

#[test]
fn a_sound_of_any_format_is_found_by_its_name() {
    let files =
        files().with("assets/sounds/ui/a.mp3", MP3).with("assets/sounds/b.aiff", *b"FORM....AIFF");
    assert_near(seconds(&Rig::new(&files).play(1, "ui/a".into()).listen(1.1)), 1.006, 0.005);
    let refusal = |name| library::Library::new(&files).open(name).err().unwrap().to_string();
    assert!(refusal("b").starts_with("assets/sounds/b.aiff: this is AIFF"));
    assert_eq!(refusal("ui/b"), r#"assets/sounds/ui: unknown sound "b"; the choices are a"#);
}

/// Files whose one sound is saved anew in the middle of a test.
struct Edited([MemoryFiles; 2], std::cell::Cell<usize>);

impl Files for Edited {
    fn read(&self, path: &str) -> Result<std::borrow::Cow<'_, [u8]>, miniflow_core::Error> {
        self.0[self.1.get()].read(path)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        self.0[self.1.get()].list(folder)
    }
}

#[test]
fn a_loop_goes_on_with_its_new_file_after_a_reload() {
    for sound in [Sound::music("A"), Sound::effect("A").looping(true)] {
        let versions = [wav(Int, 16, 1, 8000), OGG.into()];
        let files =
            Edited(versions.map(|it| MemoryFiles::new().with("assets/sounds/A.wav", it)), 0.into());
        let mut rig = Rig::new(&files);
        assert_near(hertz(&rig.play(1, sound).listen(0.5), 0), 500.0, 0.01);
        files.1.set(1);
        rig.player.reload("assets/sounds/a.wav");
        assert_near(hertz(&rig.listen(0.5), 0), 440.0, 0.01);
    }
}
