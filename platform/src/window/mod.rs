//! The input loop. It runs on the main thread, as SDL demands, and owns the window.

mod drawing;
mod drivers;
mod link;
mod surface;

pub(crate) use drivers::LoadingDrivers;
pub(crate) use link::{Link, Notice, Screenshot, Timing};

use crate::assets::Residency;
use crate::audio;
use crate::devices::{self, Mapper, Pads};
use crate::files::GameFiles;
use crate::hooks::Hooks;
use crate::options::Options;
use crate::pace::{Pace, sleep_until};
use crate::settings::Settings;
use crate::threads::{self, Status};
use crate::triple_buffer::triple_buffer;
use drawing::Drawing;
use link::Display;
use miniflow_core::command::Command;
use miniflow_core::frame::Screen;
use miniflow_core::{Config, Error, Vec2};
use sdl2::event::{Event, WindowEvent};
use sdl2::video::FullscreenType;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};
use surface::Surface;

/// Sound requests between two wakings of the input loop.
const SOUND_QUEUE: usize = 1024;
/// Between two polls while the window is minimized.
const MINIMIZED_PERIOD: Duration = Duration::from_millis(100);
/// Frames a second, for a display that does not tell its rate.
const USUAL_REFRESH_RATE: u32 = 60;

pub(crate) struct Window {
    surface: Surface,
    pads: Option<Pads>,
    events: sdl2::EventPump,
    mapper: Mapper,
    screen: Screen,
    pace: Pace,
    period: Duration,
    /// From the command line, where it holds until the setting is changed.
    fps_limit: Option<u32>,
    commands: Sender<Command>,
    sounds: Receiver<miniflow_core::sound::Request>,
    notices: Receiver<Notice>,
    mixer: Sender<audio::Message>,
    display: Arc<Display>,
    status: Arc<Status>,
}

impl Window {
    /// Opens the window and starts the render and sound threads.
    pub fn open(
        (config, hooks): (&Config, Hooks),
        drivers: LoadingDrivers,
        options: &Options,
        settings: &Settings,
        files: &Arc<GameFiles>,
        residency: Residency,
        status: &Arc<Status>,
    ) -> Result<(Self, Link), Error> {
        crate::tools::tracy::name_thread("input");
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        // `pad_a` is then the lower button on every pad, whatever is printed on it.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        let sdl = sdl2::init().map_err(Error::new)?;
        let display = Arc::new(Display::default());
        if options.console {
            display.tools.console().open();
        }
        display.tools.remote().is_debugging = options.debug;
        display.tools.remote().is_replay = options.replay.is_some();
        let surface = Surface::open(&sdl, config.title, config.window, &display)?;

        let (commands, receive_commands) = mpsc::channel();
        let (send_sounds, sounds) = mpsc::sync_channel(SOUND_QUEUE);
        let (send_notices, notices) = mpsc::channel();
        let (send_screenshots, screenshots) = mpsc::channel();
        let (mixer, messages) = mpsc::channel();
        let (write_frames, frames) = triple_buffer();
        let link = Link {
            commands: receive_commands,
            sounds: send_sounds,
            notices: send_notices,
            frames: write_frames,
            screenshots: send_screenshots,
            display: Arc::clone(&display),
        };
        let mut window = Self {
            surface,
            pads: Pads::new(&sdl).inspect_err(|why| log::warn!("pads will not work: {why}")).ok(),
            events: sdl.event_pump().map_err(Error::new)?,
            mapper: Mapper::new(settings.clone()),
            screen: config.screen,
            pace: Pace::new(Duration::ZERO),
            period: Duration::from_secs(1)
                / options.input_rate.unwrap_or(2 * options.tick_rate_or(config.tick_rate)),
            fps_limit: options.fps_limit,
            commands,
            sounds,
            notices,
            mixer,
            display: Arc::clone(&display),
            status: Arc::clone(status),
        };
        window.apply(settings.clone());

        let (mut renderer, drawn_files) = (options.renderer(), Arc::clone(files));
        renderer.vsync = settings.vsync;
        window.surface.draw_with(drivers.wait()?, renderer, status, move |renderer| {
            Drawing { renderer, residency, frames, screenshots, display, files: drawn_files, hooks }
                .run()
        })?;
        let (files, volumes) = (Arc::clone(files), settings.volumes);
        threads::spawn("sound", status, move || audio::serve(&*files, volumes, &messages))?;
        Ok((window, link))
    }

    /// Polls the devices at the input rate, and hands on sounds as they come, until `deadline`.
    pub fn serve_until(&mut self, deadline: Instant) {
        loop {
            let now = Instant::now();
            if now >= self.pace.due() {
                let is_minimized = self.display.is_minimized.load(Relaxed);
                self.pace.step(now, if is_minimized { MINIMIZED_PERIOD } else { self.period });
                self.poll();
            }
            let wake = self.pace.due().min(deadline);
            match self.sounds.recv_timeout(wake.saturating_duration_since(Instant::now())) {
                Ok(request) => {
                    // A sound must not overtake the change of volume that came before it.
                    self.take_notices();
                    _ = self.mixer.send(audio::Message::Request(request));
                }
                Err(_) if Instant::now() >= deadline => return,
                Err(RecvTimeoutError::Disconnected) => sleep_until(wake),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }

    fn take_notices(&mut self) {
        while let Ok(notice) = self.notices.try_recv() {
            match notice {
                Notice::Settings(settings) => self.apply(settings),
                Notice::CaptureKey => self.mapper.is_capturing = true,
            }
        }
    }

    fn poll(&mut self) {
        self.take_notices();
        while let Some(event) = self.events.poll_event() {
            match event {
                Event::Quit { .. } => self.status.end(),
                Event::Window { win_event: WindowEvent::Enter | WindowEvent::Leave, .. } => {}
                Event::Window { .. } | Event::Display { .. } => self.look_at_window(),
                _ => {}
            }
            let (window, size) = (&self.surface.window, self.display.size());
            let clipboard = || self.surface.clipboard();
            if self.display.tools.console().handle(&event, &mut self.mapper, clipboard) {
                continue;
            }
            let on_screen = |x, y| to_virtual(self.screen, window.size().into(), size, [x, y]);
            if self.display.tools.remote().handle(&event, on_screen) {
                continue;
            }
            devices::handle(&event, &mut self.mapper, on_screen);
            if let Some(pads) = &mut self.pads {
                pads.handle(&event, &mut self.mapper);
            }
        }
        for command in self.mapper.commands.drain(..) {
            _ = self.commands.send(command);
        }
    }

    fn apply(&mut self, settings: Settings) {
        let mode = if settings.fullscreen { FullscreenType::Desktop } else { FullscreenType::Off };
        if self.surface.window.fullscreen_state() != mode
            && let Err(why) = self.surface.window.set_fullscreen(mode)
        {
            log::warn!("fullscreen cannot be changed: {why}");
        }
        if settings.volumes != self.mapper.settings.volumes {
            _ = self.mixer.send(audio::Message::Volumes(settings.volumes));
        }
        if settings.fps_limit != self.mapper.settings.fps_limit {
            self.fps_limit = None;
        }
        self.display.vsync.store(settings.vsync, Relaxed);
        self.mapper.settings = settings;
        self.look_at_window();
    }

    fn look_at_window(&self) {
        let (window, settings) = (&self.surface.window, &self.mapper.settings);
        let mode =
            window.display_index().and_then(|index| window.subsystem().current_display_mode(index));
        let refresh_rate = mode.ok().and_then(|mode| u32::try_from(mode.refresh_rate).ok());
        let refresh_rate = refresh_rate.filter(|rate| *rate > 0).unwrap_or(USUAL_REFRESH_RATE);
        let frames_per_second = match self.fps_limit.unwrap_or(settings.fps_limit) {
            // Some drivers never wait for the display, so there is a limit even with vsync.
            // It is a little higher, so that where they do wait, vsync alone sets the pace.
            0 => refresh_rate + if settings.vsync { 2 } else { 0 },
            limit => limit,
        };
        self.display.frames_per_second.store(frames_per_second, Relaxed);
        self.display.set_size(window.vulkan_drawable_size());
        self.display.is_minimized.store(window.is_minimized(), Relaxed);
        self.display.is_stale.store(true, Relaxed);
    }
}

/// Mouse events are in the window's units, which on a HiDPI display are several real pixels.
fn to_virtual(screen: Screen, window: [u32; 2], pixels: [u32; 2], point: [i32; 2]) -> Vec2 {
    let [x, y] =
        [0, 1].map(|i| (point[i] as f32 + 0.5) * pixels[i] as f32 / window[i].max(1) as f32);
    screen.letterbox(pixels).to_virtual(Vec2::new(x, y))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_pointer_is_mapped_through_hidpi_and_the_letterbox() {
        let point = to_virtual(Screen::new(320, 180), [640, 400], [1280, 800], [100, 120]);
        assert_eq!(point, Vec2::new(50.25, 50.25));
    }
}
