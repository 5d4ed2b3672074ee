//! The input loop. It runs on the main thread, as SDL demands, and owns the window.

mod drawing;
mod drivers;
mod link;
mod surface;

pub(crate) use drivers::LoadingDrivers;
pub(crate) use link::{Link, WindowJob};

use crate::assets::Residency;
use crate::audio;
use crate::clock::{now, sleep_until};
use crate::devices::{self, Pads, SdlEvent};
use crate::threads::{self, Status};
use drawing::Drawing;
use link::{Display, FarEnd};
use miniflow_core::content::Files;
use miniflow_core::frame::Screen;
use miniflow_core::{Bounds, Error, Vec2};
use miniflow_disk::files::GameFiles;
use miniflow_runner::{Event, GameInfo, Pace, Runner, Settings};
use sdl2::pixels::PixelFormatEnum;
use sdl2::video::FullscreenType;
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{Receiver, Sender};
use std::time::Duration;
use surface::Surface;

/// Between two polls while the window is minimized.
const MINIMIZED_PERIOD: Duration = Duration::from_millis(100);
/// Frames a second, for a display that does not tell its rate.
const USUAL_REFRESH_RATE: u32 = 60;
const ICON: &str = "assets/icon.png";

pub(crate) struct Window {
    surface: Surface,
    pads: Option<Pads>,
    pump: sdl2::EventPump,
    settings: Settings,
    screen: Screen,
    pace: Pace,
    period: Duration,
    /// From the command line, where it holds until the setting is changed.
    fps_limit: Option<u32>,
    has_console: bool,
    events: Sender<Event>,
    jobs: Receiver<WindowJob>,
    display: Arc<Display>,
    status: Arc<Status>,
}

impl Window {
    /// Opens the window and starts the render and sound threads.
    pub fn open(
        game: GameInfo,
        runner: &Runner,
        drivers: LoadingDrivers,
        link: FarEnd,
        files: &Arc<GameFiles>,
        residency: Residency,
        status: &Arc<Status>,
    ) -> Result<Self, Error> {
        crate::tracy::name_thread("input");
        sdl2::hint::set("SDL_WINDOWS_DPI_SCALING", "1");
        sdl2::hint::set("SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR", "0");
        // `pad_a` is then the lower button on every pad, whatever is printed on it.
        sdl2::hint::set("SDL_GAMECONTROLLER_USE_BUTTON_LABELS", "0");
        let sdl = sdl2::init().map_err(Error::new)?;
        let display = Arc::new(Display::default());
        let (config, options, settings) = (&game.config, runner.options(), runner.settings());
        let FarEnd { events, jobs, mixer, frames, screenshots, drawn } = link;
        let mut window = Self {
            surface: Surface::open(
                &sdl,
                config.title,
                config.window,
                runner.window_place(),
                &display,
            )?,
            pads: Pads::new(&sdl).inspect_err(|why| log::warn!("pads will not work: {why}")).ok(),
            pump: sdl.event_pump().map_err(Error::new)?,
            settings: settings.clone(),
            screen: config.screen,
            pace: Pace::new(Duration::ZERO),
            period: Duration::from_secs(1) / options.input_rate.unwrap_or(2 * runner.tick_rate()),
            fps_limit: options.fps_limit,
            has_console: options.console || options.debug,
            events,
            jobs,
            display: Arc::clone(&display),
            status: Arc::clone(status),
        };
        if let Some([x, y, ..]) = runner.window_place() {
            // On X11 a new window has its frame there, whose size SDL learns from an event.
            window.pump.pump_events();
            window.surface.window.set_position(x.into(), y.into());
        }
        window.apply(settings.clone());
        window.set_text_input(None);
        window.set_icon(files).unwrap_or_else(|error| log::warn!("{}", error.in_file(ICON)));
        window.send_keymap();

        let (mut renderer, sounds, files) =
            (crate::render::options(options), Arc::clone(files), Arc::clone(files));
        renderer.vsync = settings.vsync;
        window.surface.draw_with(drivers.wait()?, renderer, status, move |renderer| {
            Drawing { renderer, residency, frames, screenshots, drawn, display, files, game }.run()
        })?;
        let volumes = settings.volumes;
        threads::spawn("sound", status, move || audio::serve(&*sounds, volumes, &mixer))?;
        Ok(window)
    }

    /// Polls the devices at the input rate until `deadline`.
    pub fn serve_until(&mut self, deadline: Duration) {
        loop {
            if now() >= self.pace.due() {
                let is_minimized = self.display.is_minimized.load(Relaxed);
                self.pace.step(now(), if is_minimized { MINIMIZED_PERIOD } else { self.period });
                self.poll();
            }
            sleep_until(self.pace.due().min(deadline));
            if now() >= deadline {
                return;
            }
        }
    }

    fn poll(&mut self) {
        while let Ok(job) = self.jobs.try_recv() {
            match job {
                WindowJob::Settings(settings) => self.apply(*settings),
                WindowJob::TextInput(area) => self.set_text_input(area),
                WindowJob::Rumble(pad, strength, duration) => {
                    self.pads.iter_mut().for_each(|pads| pads.rumble(pad, strength, duration));
                }
            }
        }
        while let Some(event) = devices::poll(&mut self.pump) {
            match event {
                SdlEvent::Quit => self.status.end(),
                SdlEvent::WindowChanged | SdlEvent::FocusLost => self.look_at_window(),
                SdlEvent::KeymapChanged => self.send_keymap(),
                _ => {}
            }
            if let Some(pads) = &mut self.pads {
                pads.translate(&event, |event| _ = self.events.send(event));
            }
            let (window, size) = (&self.surface.window, self.display.size());
            let on_screen = |point| to_virtual(self.screen, window.size().into(), size, point);
            let Some(event) = devices::translate(event, on_screen) else { continue };
            let is_paste = matches!(event, Event::KeyDown { label: Some(key), has_control: true, .. }
                if self.has_console && key.to_string() == "v");
            _ = self.events.send(event);
            if is_paste {
                _ = self.events.send(Event::Paste(self.surface.clipboard().unwrap_or_default()));
            }
        }
    }

    fn send_keymap(&self) {
        _ = self.events.send(Event::Keymap(devices::keymap(&self.surface.window)));
    }

    /// An input method puts its candidates beside the area.
    fn set_text_input(&self, area: Option<Bounds>) {
        log::debug!("text input is {}", if area.is_some() { "on" } else { "off" });
        let (window, pixels) = (&self.surface.window, self.display.size());
        let text_input = window.subsystem().text_input();
        let Some(area) = area else { return text_input.stop() };
        let letterbox = self.screen.letterbox(pixels);
        let units = window.size().0 as f32 / pixels[0].max(1) as f32;
        let corner =
            (area.min * letterbox.scale + Vec2::from(letterbox.corner.map(|it| it as f32))) * units;
        let size = area.size() * letterbox.scale * units;
        text_input
            .set_rect((corner.x as i32, corner.y as i32, size.x as u32, size.y as u32).into());
        text_input.start();
    }

    fn set_icon(&mut self, files: &GameFiles) -> Result<(), Error> {
        let Ok(file) = files.read(ICON) else { return Ok(()) };
        let mut icon = miniflow_media::image::decode(&file)?;
        let (width, height, format) = (icon.width, icon.height, PixelFormatEnum::RGBA32);
        let surface =
            sdl2::surface::Surface::from_data(&mut icon.rgba, width, height, 4 * width, format);
        self.surface.window.set_icon(surface.map_err(Error::new)?);
        Ok(())
    }

    fn apply(&mut self, settings: Settings) {
        let mode = if settings.fullscreen { FullscreenType::Desktop } else { FullscreenType::Off };
        if self.surface.window.fullscreen_state() != mode
            && let Err(why) = self.surface.window.set_fullscreen(mode)
        {
            log::warn!("fullscreen cannot be changed: {why}");
        }
        if settings.fps_limit != self.settings.fps_limit {
            self.fps_limit = None;
        }
        self.display.vsync.store(settings.vsync, Relaxed);
        self.settings = settings;
        self.look_at_window();
    }

    fn look_at_window(&self) {
        let (window, settings) = (&self.surface.window, &self.settings);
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
        _ = self.events.send(Event::Hidden(window.is_minimized()));
        if !window.is_minimized() && !settings.fullscreen {
            let ((x, y), (width, height)) = (window.position(), window.size());
            _ = self.events.send(Event::Placed([x, y, width as i32, height as i32]));
        }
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
