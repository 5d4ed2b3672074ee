//! The system's default output, through cpal.

use super::Volumes;
use super::mixer::{Mixer, Remote};
use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use cpal::{BufferSize, ErrorKind, SampleFormat, StreamConfig};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// Frames for each callback, about 10 ms. Some systems' own choice is a tenth of a second.
const BUFFER: u32 = 512;

/// A running stream with a mixer in its callback.
pub(super) struct Device {
    _stream: cpal::Stream,
    is_lost: Arc<AtomicBool>,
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
        let is_lost = Arc::new(AtomicBool::new(false));
        let report = Arc::clone(&is_lost);
        let stream = device.build_output_stream(
            config,
            move |out: &mut [T], _| mixer.fill(out, channels),
            move |error| match error.kind() {
                ErrorKind::Xrun | ErrorKind::DeviceChanged | ErrorKind::RealtimeDenied => {}
                _ => report.store(true, Ordering::Relaxed),
            },
            None,
        )?;
        stream.play()?;
        log::debug!("sound: {rate} Hz, {channels} channels, {}", T::FORMAT);
        Ok((Self { _stream: stream, is_lost, rate }, remote))
    }

    pub fn is_lost(&self) -> bool {
        self.is_lost.load(Ordering::Relaxed)
    }
}
