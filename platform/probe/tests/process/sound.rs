//! What cpal really plays, caught by an ALSA device that writes to a pipe.

use crate::PROBE;
use crate::desktop::Desktop;
use crate::project::Project;
use std::io::Read;
use std::sync::mpsc::Receiver;
use std::time::Duration;

/// Half a second of 440 Hz as the sound `a`, and the pipe that the game will play into.
fn tone_and_speaker(project: &Project, desktop: &Desktop) -> std::fs::File {
    let spec = hound::WavSpec {
        channels: 1,
        sample_rate: 22_050,
        bits_per_sample: 16,
        sample_format: hound::SampleFormat::Int,
    };
    project.write("assets/sounds/a.wav", "");
    let mut wav = hound::WavWriter::create(project.path("assets/sounds/a.wav"), spec).unwrap();
    for index in 0..11_025 {
        let level = (index as f32 * 440.0 * std::f32::consts::TAU / 22_050.0).sin();
        wav.write_sample((level * 16_384.0) as i16).unwrap();
    }
    wav.finalize().unwrap();
    let device = "pcm.!default { type file; slave.pcm { type null }; file speaker; format raw }";
    std::fs::write(desktop.home().join("alsa.conf"), device).unwrap();
    assert!(desktop.command("mkfifo").arg("speaker").status().unwrap().success());
    // Opened for writing too, the pipe does not wait for its other end.
    let speaker =
        std::fs::File::options().read(true).write(true).open(desktop.home().join("speaker"));
    speaker.unwrap()
}

/// The frames of the first sound. The pipe is read for as long as the receiver is kept.
fn listen(mut speaker: std::fs::File) -> (Vec<[f32; 2]>, Receiver<[u8; 3840]>) {
    let (sender, blocks) = std::sync::mpsc::sync_channel(0);
    std::thread::spawn(move || {
        let mut block = [0; 480 * 8];
        while speaker.read_exact(&mut block).is_ok() && sender.send(block).is_ok() {
            std::thread::sleep(Duration::from_millis(10));
        }
    });
    let samples = |block: [u8; 3840]| {
        block.as_chunks().0.iter().map(|bytes| f32::from_le_bytes(*bytes)).collect::<Vec<_>>()
    };
    let is_silent = |block: &Vec<f32>| block.iter().all(|sample| *sample == 0.0);
    let stream = std::iter::from_fn(|| blocks.recv_timeout(Duration::from_secs(30)).ok())
        .take(6000)
        .map(samples);
    let heard: Vec<f32> =
        stream.skip_while(is_silent).take_while(|block| !is_silent(block)).flatten().collect();
    let heard: Vec<[f32; 2]> =
        heard.as_chunks().0.iter().copied().filter(|frame| *frame != [0.0; 2]).collect();
    (heard, blocks)
}

#[test]
fn a_sound_from_the_games_start_is_heard_whole() {
    let (project, desktop) = (Project::new(), Desktop::new());
    let speaker = tone_and_speaker(&project, &desktop);
    let mut command = desktop.command(PROBE);
    command.env("PROBE_FIRST_SOUND", "a");
    let _game = crate::desktop::Running::start(command, &["--data", &project.argument("")]);
    let (heard, _blocks) = listen(speaker);
    let waves = heard.windows(2).filter(|pair| pair[0][0] > 0.0 && pair[1][0] <= 0.0).count();
    assert_eq!(waves, 220, "440 Hz for half a second");
}

#[test]
fn a_sound_has_its_pitch_length_and_pan_and_the_game_outlives_the_device() {
    let (project, desktop) = (Project::new(), Desktop::new());
    let speaker = tone_and_speaker(&project, &desktop);
    project.write("test.cfg", "volume effects 0.5; play a 2 -0.5");
    let mut game = desktop
        .start(PROBE, &["--data", &project.argument(""), "--exec", &project.argument("test.cfg")]);
    let (heard, blocks) = listen(speaker);

    // Not before the pipe is read: while it is full, ALSA holds a lock that opening needs.
    assert_eq!(game.wait_for("debug: sound:"), "48000 Hz, 2 channels, f32");
    let seconds = heard.len() as f32 / 48_000.0;
    assert!((seconds - 0.255).abs() < 0.002, "{seconds} s, with the 5 ms that end it");
    let waves = heard.windows(2).filter(|pair| pair[0][0] > 0.0 && pair[1][0] <= 0.0).count();
    assert_eq!(waves, 220, "880 Hz for a quarter of a second");
    let [left, right] =
        [0, 1].map(|side| heard[4800..].iter().fold(0.0, |peak, frame| frame[side].max(peak)));
    assert!((left - 0.25).abs() < 0.005 && (right - 0.125).abs() < 0.005, "{left}, {right}");

    drop(blocks);
    // ALSA complains too, and may be in the middle of a line.
    let gone = "warning: the sound device is gone";
    game.read_until(gone, |line| line.contains(gone).then_some(()));
    game.wait_for("tick:");
    assert_eq!(game.close().iter().filter(|line| line.contains("warning:")).count(), 1);
}
