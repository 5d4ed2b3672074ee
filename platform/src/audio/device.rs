//! The system's default output, through cpal.

use super::Volumes;
use super::mixer::{Mixer, Remote};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, SampleFormat, StreamConfig};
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

/// A running stream with a mixer in its callback.
pub(super) struct Device {
    _stream: cpal::Stream,
    /// The worst [`Health`] that it has had.
    health: Arc<AtomicU8>,
    pub rate: u32,
}

impl Device {
    pub fn open(volumes: Volumes) -> Result<(Self, Remote), cpal::Error> {
        // Without this ALSA prints many lines of its own when there is no card.
        #[cfg(target_os = "linux")]
        let _noise = alsa::Output::local_error_handler();
        let device = cpal::default_host().default_output_device();
        let device = device.ok_or(ErrorKind::DeviceNotAvailable)?;
        let supported = device.default_output_config()?;
        let start = match supported.sample_format() {
            SampleFormat::I8 => Self::start::<i8>,
            SampleFormat::U8 => Self::start::<u8>,
            SampleFormat::I16 => Self::start::<i16>,
            SampleFormat::U16 => Self::start::<u16>,
            SampleFormat::I24 => Self::start::<cpal::I24>,
            SampleFormat::U24 => Self::start::<cpal::U24>,
            SampleFormat::I32 => Self::start::<i32>,
            SampleFormat::U32 => Self::start::<u32>,
            SampleFormat::F64 => Self::start::<f64>,
            _ => Self::start::<f32>,
        };
        let config = StreamConfig::from(supported);
        start(&device, StreamConfig { buffer_size: BufferSize::Fixed(BUFFER), ..config }, volumes)
            .or_else(|_| start(&device, config, volumes))
    }

    fn start<T: cpal::SizedSample + cpal::FromSample<f32>>(
        device: &cpal::Device,
        config: StreamConfig,
        volumes: Volumes,
    ) -> Result<(Self, Remote), cpal::Error> {
        let (rate, channels) = (config.sample_rate, usize::from(config.channels).max(1));
        let (mut mixer, remote) = Mixer::new(rate, volumes);
        let health = Arc::new(AtomicU8::new(Health::Playing as u8));
        let report = Arc::clone(&health);
        let stream = device.build_output_stream(
            config,
            move |out: &mut [T], _| mixer.fill(out, channels),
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
        log::debug!("sound: {rate} Hz, {channels} channels, {}", T::FORMAT);
        Ok((Self { _stream: stream, health, rate }, remote))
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
