//! Files as tools write them, against the samples that they hold.

use super::decode::{Clip, Decoder, Stereo};
use super::verify;
use std::io::Cursor;

/// A second at 8 kHz. For a quarter of it the left has 1000 Hz and the right 1500, and then 200
/// and 300. The Ogg and FLAC files loop from frame 2400 for 4800 frames.
pub const OGG: &[u8] = include_bytes!("../../tests/fixtures/intro.ogg");
pub const FLAC: &[u8] = include_bytes!("../../tests/fixtures/intro.flac");
pub const MP3: &[u8] = include_bytes!("../../tests/fixtures/intro.mp3");

const LEVELS: [f32; 4] = [0.0, 0.5, -0.25, -1.0];

fn clip(file: &[u8]) -> Clip {
    Decoder::new(file.into()).and_then(Decoder::into_clip).unwrap()
}

fn left(file: &[u8]) -> Vec<f32> {
    clip(file).frames.iter().map(|frame| frame[0]).collect()
}

fn refusal(file: &[u8]) -> String {
    verify(file).unwrap_err().message().into()
}

fn chunk(name: &[u8], content: &[u8]) -> Vec<u8> {
    [name, &(content.len() as u32).to_le_bytes(), content, &[0][..content.len() % 2]].concat()
}

fn riff(chunks: &[&[u8]]) -> Vec<u8> {
    chunk(b"RIFF", &[b"WAVE", &*chunks.concat()].concat())
}

/// A `fmt ` chunk at 8 kHz, with `more` after its first 16 bytes.
fn format(tag: u16, channels: u16, bits: u16, sample_size: u16, more: &[u8]) -> Vec<u8> {
    let words = [tag, channels, 8000, 0, 0, 0, sample_size * channels, bits];
    chunk(b"fmt ", &[words.map(u16::to_le_bytes).as_flattened(), more].concat())
}

fn extensible(tag: u8, channels: u16, bits: u16, valid_bits: u8, mask: u8) -> Vec<u8> {
    let guid = [tag, 0, 0, 0, 0, 0, 0x10, 0, 0x80, 0, 0, 0xaa, 0, 0x38, 0x9b, 0x71];
    let more = [&[22, 0, valid_bits, 0, mask, 0, 0, 0][..], &guid].concat();
    format(0xfffe, channels, bits, bits / 8, &more)
}

/// `LEVELS` in the high bytes of samples of this size.
fn integers(size: usize) -> Vec<u8> {
    let sample = |level: f32| ((level * 2_f32.powi(31)) as i32).to_le_bytes()[4 - size..].to_vec();
    LEVELS.map(sample).concat()
}

/// A `smpl` chunk with one loop.
fn sampler(kind: u32, first: u32, last: u32) -> Vec<u8> {
    let fields = [0, 0, 0, 60, 0, 0, 0, 1, 0, 0, kind, first, last, 0, 0];
    chunk(b"smpl", fields.map(u32::to_le_bytes).as_flattened())
}

#[test]
fn every_size_of_wav_sample_has_its_level() {
    let low_aligned = LEVELS.map(|it| ((it * 8_388_608.0) as i32 + 1).to_le_bytes()).concat();
    for (header, data) in [
        (format(1, 1, 8, 1, &[]), vec![128, 192, 96, 0]),
        (format(1, 1, 12, 2, &[]), integers(2)),
        (format(1, 1, 16, 4, &[]), integers(2)),
        (format(1, 1, 20, 3, &[]), integers(3)),
        (format(1, 1, 24, 4, &[]), integers(4)),
        (format(1, 1, 24, 4, &[]), low_aligned),
        (format(1, 1, 32, 4, &[0, 0]), integers(4)),
        (extensible(1, 1, 32, 24, 4), integers(4)),
        (extensible(1, 1, 24, 0, 0), integers(3)),
        (extensible(3, 1, 32, 32, 4), LEVELS.map(f32::to_le_bytes).concat()),
        (format(3, 1, 64, 8, &[0, 0]), LEVELS.map(|it| f64::from(it).to_le_bytes()).concat()),
    ] {
        let heard = left(&riff(&[&header, &chunk(b"data", &data)]));
        let rounded: Vec<_> = heard.iter().map(|it| (it * 1e4).round() / 1e4).collect();
        assert_eq!(rounded, LEVELS, "{header:?}");
    }
}

#[test]
fn wav_chunks_may_come_as_any_tool_writes_them() {
    let (header, samples) = (format(1, 1, 16, 2, &[]), integers(2));
    let (data, odd) = (chunk(b"data", &samples), chunk(b"note", b"odd"));
    let stated = |size: u32| [b"data", &size.to_le_bytes()[..], &samples].concat();
    let long_sizes = chunk(b"ds64", [0, 8, 4].map(u64::to_le_bytes).as_flattened());
    let big_endian = b"RIFX\0\0\0\0WAVEfmt \0\0\0\x10\0\x01\0\x01\0\0\x1f\x40\0\0\0\0\0\x02\0\x10\
        data\0\0\0\x08\0\0\x40\0\xe0\0\x80\0";
    for (index, file) in [
        riff(&[&odd, &header, &odd, &data, &odd]),
        riff(&[&header, &odd[..odd.len() - 1], &data]),
        riff(&[&data, &header]),
        riff(&[&header, &stated(0)]),
        riff(&[&header, &stated(u32::MAX)]),
        [riff(&[&header, &stated(0x7fff_f000)]), vec![1]].concat(),
        [b"ID3\x03\0\0\0\0\0\x02..", &*riff(&[&header, &data])].concat(),
        [b"RF64\xff\xff\xff\xffWAVE", &*long_sizes, &header, &stated(u32::MAX), &odd].concat(),
        big_endian.to_vec(),
    ]
    .iter()
    .enumerate()
    {
        assert_eq!(left(file), LEVELS, "file {index}");
    }
    assert!(left(&riff(&[&header, &chunk(b"data", &[]), &odd])).is_empty());
}

#[test]
fn surround_sound_is_mixed_down() {
    let each_alone: Vec<_> = (0..36).map(|index| f32::from(index % 7 == 0)).collect();
    let data =
        chunk(b"data", &each_alone.iter().flat_map(|it| it.to_le_bytes()).collect::<Vec<_>>());
    let heard = clip(&riff(&[&extensible(3, 6, 32, 32, 0x3f), &data])).frames;
    let percent: Vec<_> =
        heard.iter().map(|it| it.map(|side| (side * 100.0).round() as u8)).collect();
    assert_eq!(percent, [[41, 0], [0, 41], [29, 29], [0, 0], [29, 0], [0, 29]]);
}

fn waves(frames: &[Stereo], side: usize) -> usize {
    frames.windows(2).filter(|pair| pair[0][side] < 0.1 && pair[1][side] >= 0.1).count()
}

#[test]
fn compressed_formats_have_their_length_pitch_and_level() {
    let tagged = |file: &[u8]| [b"ID3\x03\0\0\0\0\0\x02..", file, b"TAG", &[0; 125]].concat();
    for file in [OGG, FLAC, MP3].into_iter().flat_map(|file| [file.to_vec(), tagged(file)]) {
        let Clip { rate, frames, .. } = clip(&file);
        assert_eq!((rate, frames.len()), (8000, 8000));
        let counts =
            [&frames[400..1200], &frames[4000..4800]].map(|it| [waves(it, 0), waves(it, 1)]);
        assert!(
            counts
                .as_flattened()
                .iter()
                .zip([100, 150, 20, 30])
                .all(|(it, right)| it.abs_diff(right) <= 1)
        );
        let peak = frames[4000..4800].iter().fold(0.0, |peak, frame| frame[0].max(peak));
        assert!((0.45..0.55).contains(&peak), "{peak}");
    }
}

/// The Ogg fixture, with its packets edited. Each has its position in the sound.
fn repacked(serial: u32, edit: impl Fn(&mut Vec<(Vec<u8>, u64)>)) -> Vec<u8> {
    let (mut reader, mut writer) =
        (ogg::PacketReader::new(Cursor::new(OGG)), ogg::PacketWriter::new(Vec::new()));
    let packets = std::iter::from_fn(|| reader.read_packet().unwrap());
    let mut packets: Vec<_> = packets.map(|it| (it.data.clone(), it.absgp_page())).collect();
    edit(&mut packets);
    let last = packets.len() - 1;
    for (index, (data, position)) in packets.into_iter().enumerate() {
        let end = if index == last {
            ogg::PacketWriteEndInfo::EndStream
        } else {
            ogg::PacketWriteEndInfo::EndPage
        };
        writer.write_packet(data.into(), serial, end, position).unwrap();
    }
    writer.into_inner()
}

fn with_tags(tags: &[&str]) -> Vec<u8> {
    let texts =
        tags.iter().flat_map(|tag| [&(tag.len() as u32).to_le_bytes(), tag.as_bytes()].concat());
    let header =
        [b"\x03vorbis\0\0\0\0", &[tags.len() as u8, 0, 0, 0][..], &Vec::from_iter(texts), &[1]]
            .concat();
    repacked(1, |packets| packets[1].0.clone_from(&header))
}

#[test]
fn an_ogg_file_may_have_empty_packets_and_several_streams() {
    let whole = clip(OGG).frames;
    assert_eq!(clip(&repacked(1, |packets| packets.push((Vec::new(), 8000)))).frames, whole);
    assert_eq!(clip(&repacked(1, |packets| packets.insert(9, (Vec::new(), 0)))).frames, whole);
    assert_eq!(clip(&[OGG, &repacked(2, |_| {})].concat()).frames, whole.repeat(2));
}

#[test]
fn loop_points_come_from_tags_and_sampler_chunks() {
    for (tags, repeated) in [
        (&["LOOPSTART=100", "LOOPLENGTH=50"][..], 100..150),
        (&["loop_end=300", "Loop_Start=100"], 100..300),
        (&["LOOPSTART=0:00.5", "LOOPLENGTH=0"], 4000..8000),
        (&["LOOPEND=9999"], 0..8000),
        (&["TITLE=LOOPSTART"], 0..8000),
    ] {
        assert_eq!(clip(&with_tags(tags)).repeated, repeated, "{tags:?}");
    }
    assert_eq!(clip(FLAC).repeated, 2400..7200);
    let wav =
        |loops: &[u8]| riff(&[&format(1, 1, 16, 2, &[]), &chunk(b"data", &integers(2)), loops]);
    assert_eq!(clip(&wav(&sampler(0, 1, 2))).repeated, 1..3);
    for (file, why) in [
        (wav(&sampler(1, 1, 2)), "its loop plays backwards or to and fro, not forwards"),
        (wav(&sampler(0, 4, 9)), "its loop starts at frame 4, after it has ended"),
        (
            with_tags(&["LOOPSTART=soon"]),
            r#"its tag LOOPSTART is "soon", not a frame's number or a time"#,
        ),
    ] {
        assert_eq!(refusal(&file), format!("{why}, so the whole sound loops"));
        assert_eq!(clip(&file).repeated.start, 0);
    }
}

#[test]
fn a_stream_repeats_exactly_the_frames_of_its_loop() {
    let data = chunk(b"data", &Vec::from_iter((0..20_000_i16).flat_map(i16::to_le_bytes)));
    let wav = riff(&[&format(1, 1, 16, 2, &[]), &data, &sampler(0, 9000, 17_999)]);
    for file in [OGG, FLAC, MP3, &wav] {
        let (Clip { frames, repeated, .. }, mut decoder) =
            (clip(file), Decoder::new(file.into()).unwrap());
        let mut heard = Vec::new();
        for _ in 0..3 {
            while decoder.read(&mut heard, true).unwrap() {}
            assert!(decoder.repeat().unwrap());
        }
        assert!(heard == [&frames[..repeated.start], &frames[repeated.clone()].repeat(3)].concat());
    }
}

#[test]
fn a_refusal_names_the_encoding_and_advises_another() {
    let wav = |tag| riff(&[&format(tag, 1, 8, 1, &[]), &chunk(b"data", &[0; 8])]);
    let opus = repacked(1, |packets| packets[0].0 = b"OpusHead".to_vec());
    for (file, message) in [
        (
            &*wav(0x11),
            "this is a WAV file that holds IMA ADPCM, which cannot be played; save it as Ogg Vorbis or FLAC",
        ),
        (&wav(0x1234), "this is a WAV file that holds the encoding 0x1234, which"),
        (&opus, "this is Ogg Opus, which cannot be played; save it as 16 bit WAV"),
        (b"FORM\0\0\0\0AIFF", "this is AIFF, which"),
        (b"\0\0\0\x20ftypM4A ", "this is MP4 (AAC or ALAC), which"),
        (b"the title's music\n", "this is text, not a sound"),
        (b"", "the file is empty"),
        (&OGG[..OGG.len() - 9], "the sound is damaged or cut short"),
        (&FLAC[..FLAC.len() - 9], "the sound is damaged or cut short"),
    ] {
        assert!(refusal(file).starts_with(message), "{}", refusal(file));
    }
}

#[test]
fn oversized_sounds_are_refused_by_their_headers() {
    let claiming = |frames: u32| [&FLAC[..22], &frames.to_be_bytes(), &FLAC[26..]].concat();
    assert_eq!(refusal(&claiming(1 << 30)), "the sound has more than 536870912 frames; shorten it");
    let error = Decoder::new(claiming(1 << 25).into()).unwrap().into_clip().err().unwrap();
    assert!(error.message().ends_with("play it as music"), "{error}");
    let huge_codebook = repacked(1, |packets| packets[2].0[11..16].fill(0xff));
    assert!(refusal(&huge_codebook).contains("its codebooks are wrong or too large"));
}

#[test]
fn an_mp3_that_its_decoder_would_panic_on_is_refused() {
    let (mut file, frame) = (MP3.to_vec(), nanomp3::frames(MP3).nth(3).unwrap().offset);
    // The first channel's block becomes a short one that is mixed.
    file[frame + 10] = 0xd0;
    assert!(verify(&file).unwrap_err().message().contains("mixed blocks"));
    // Damage after it hides the frame from a search, but not from the decoder.
    file[nanomp3::frames(MP3).nth(6).unwrap().offset] = 0;
    assert!(verify(&file).unwrap_err().message().contains("mixed blocks"));
}
