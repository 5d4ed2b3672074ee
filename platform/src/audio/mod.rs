//! The sound thread: it owns the device and decodes, so that the audio callback only mixes.

mod device;

use device::{Device, Health};
use miniflow_core::content::Files;
use miniflow_core::sound::Request;
use miniflow_media::sound::{Player, Volumes};
use std::sync::mpsc::{Receiver, RecvTimeoutError};
use std::time::{Duration, Instant};

/// How often music is topped up. Its ring holds a second, which at the highest pitch lasts 125 ms.
const FEED_EVERY: Duration = Duration::from_millis(40);
/// How often the device is checked while nothing streams, or looked for while there is none.
const CHECK_EVERY: Duration = Duration::from_secs(1);

pub(crate) enum Message {
    Request(Request),
    Volumes(Volumes),
    /// The path of a file that has changed.
    Reload(String),
}

/// Plays until the sender is dropped. With no device it warns once and keeps looking for one.
pub(crate) fn serve(files: &impl Files, mut volumes: Volumes, messages: &Receiver<Message>) {
    let mut player = Player::new(files);
    let mut device: Option<Device> = None;
    let start = Instant::now();
    let mut next_attempt = start;
    let mut has_warned = false;
    let mut warn = |problem: &str| {
        if !std::mem::replace(&mut has_warned, true) {
            log::warn!("{problem}; the game goes on without sound until there is a device");
        }
    };
    loop {
        if let Some(ended) = device.take_if(|device| device.health() != Health::Playing) {
            if ended.health() == Health::Lost {
                warn("the sound device is gone");
            }
            player.connect(None);
        }
        if device.is_none() && Instant::now() >= next_attempt {
            match Device::open(volumes) {
                Ok((opened, mixer)) => player.connect(Some((mixer, device.insert(opened).rate))),
                Err(error) => {
                    log::trace!("sound: {error}");
                    warn("no sound device can be opened");
                }
            }
            next_attempt = Instant::now() + CHECK_EVERY;
        }
        let timeout = if player.update(start.elapsed()) { FEED_EVERY } else { CHECK_EVERY };
        match messages.recv_timeout(timeout) {
            Ok(Message::Request(request)) => player.request(request),
            Ok(Message::Reload(path)) => player.reload(&path),
            Ok(Message::Volumes(new)) => {
                volumes = new;
                player.set_volumes(new);
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
    }
}
