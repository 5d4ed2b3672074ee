//! The system's default output, through cpal.

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, SampleFormat, StreamConfig};
use miniflow_media::sound::{Mixer, MixerHandle, Volumes};
use std::sync::Arc;
use std::sync::atomic::{AtomicU8, Ordering};
use std::time::Duration;

/// Frames for each callback, about 10 ms. Some systems' own choice is a tenth of a second.
const BUFFER: u32 = 512;

/// What has become of a stream, from good to bad.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Health {
    Playing,
    /// It must be made again, as on Windows whenever headphones are plugged in.
    Outdated,
    Lost,
}

impl Health {
    fn after(error: ErrorKind) -> Self {
        match error {
            ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => Self::Playing,
            ErrorKind::StreamInvalidated => Self::Outdated,
            _ => Self::Lost,
        }
    }
}

type Fill = fn(&mut Mixer, &mut cpal::Data, usize);

fn fill<T: cpal::SizedSample + cpal::FromSample<f32>>(
    mixer: &mut Mixer,
    out: &mut cpal::Data,
    channels: usize,
) {
    mixer.fill(out.as_slice_mut().unwrap_or_default(), channels, T::from_sample);
}

/// A running stream with a mixer in its callback.
pub(super) struct Device {
    _stream: cpal::Stream,
    /// The worst [`Health`] that it has had.
    health: Arc<AtomicU8>,
    pub rate: u32,
}

impl Device {
    pub fn open(volumes: Volumes) -> Result<(Self, MixerHandle), cpal::Error> {
        // Without this ALSA prints many lines of its own when there is no card.
        #[cfg(target_os = "linux")]
        let _noise = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
        let supported = device.default_output_config()?;
        let (format, fill): (_, Fill) = match supported.sample_format() {
            format @ SampleFormat::I8 => (format, fill::<i8>),
            format @ SampleFormat::U8 => (format, fill::<u8>),
            format @ SampleFormat::I16 => (format, fill::<i16>),
            format @ SampleFormat::U16 => (format, fill::<u16>),
            format @ SampleFormat::I24 => (format, fill::<cpal::I24>),
            format @ SampleFormat::U24 => (format, fill::<cpal::U24>),
            format @ SampleFormat::I32 => (format, fill::<i32>),
            format @ SampleFormat::U32 => (format, fill::<u32>),
            format @ SampleFormat::F64 => (format, fill::<f64>),
            _ => (SampleFormat::F32, fill::<f32>),
        };
        let config = StreamConfig::from(supported);
        let start = |config| Self::start(&device, config, (format, fill), volumes);
        start(StreamConfig { buffer_size: BufferSize::Fixed(BUFFER), ..config })
            .or_else(|_| start(config))
    }

    fn start(
        device: &cpal::Device,
        config: StreamConfig,
        (format, fill): (SampleFormat, Fill),
        volumes: Volumes,
    ) -> Result<(Self, MixerHandle), cpal::Error> {
        let (rate, channels) = (config.sample_rate, usize::from(config.channels).max(1));
        let (mut mixer, handle) = Mixer::new(rate, volumes);
        let health = Arc::new(AtomicU8::new(Health::Playing as u8));
        let report = Arc::clone(&health);
        let stream = device.build_output_stream_raw(
            config,
            format,
            move |out, _| fill(&mut mixer, out, channels),
            move |error| {
                let health = Health::after(error.kind());
                report.fetch_max(health as u8, Ordering::Relaxed);
                // With ALSA, cpal tries again at once, and would spin until the stream is dropped.
                if cfg!(target_os = "linux") && health == Health::Lost {
                    std::thread::sleep(Duration::from_millis(50));
                }
            },
            None,
        )?;
        stream.play()?;
        log::debug!("sound: {rate} Hz, {channels} channels, {format}");
        Ok((Self { _stream: stream, health, rate }, handle))
    }

    pub fn health(&self) -> Health {
        let all = [Health::Playing, Health::Outdated, Health::Lost];
        all[usize::from(self.health.load(Ordering::Relaxed))]
    }
}

#[test]
fn only_a_missing_or_failing_device_is_lost() {
    use ErrorKind::*;
    assert_eq!([Xrun, DeviceChanged].map(Health::after), [Health::Playing; 2]);
    assert_eq!(Health::after(StreamInvalidated), Health::Outdated);
    assert_eq!([DeviceNotAvailable, BackendError].map(Health::after), [Health::Lost; 2]);
}
