//! Bindings and settings, which are made of commands.

mod binding;
mod text;

pub(crate) use binding::Binding;
pub use text::SettingsText;

use crate::input::Key;
use miniflow_core::Error;
use miniflow_core::command::{self, Command};
use miniflow_media::sound::Volumes;
use std::collections::BTreeMap;
use std::sync::Arc;

/// Frames a second. No display is faster.
pub(crate) const HIGHEST_FPS: u32 = 1000;

/// What a player can change, and keeps from one run to the next.
#[derive(Clone, Debug, PartialEq)]
pub struct Settings {
    pub(crate) bindings: BTreeMap<Key, Binding>,
    /// For the mixer.
    pub volumes: Volumes,
    /// Whether the window fills the display.
    pub fullscreen: bool,
    /// Whether drawing waits for the display.
    pub vsync: bool,
    /// 0 for the display's rate.
    pub fps_limit: u32,
    /// The share of its way within which a stick counts as at rest.
    pub dead_zone: f32,
    /// The `setting` commands, by name.
    of_the_game: BTreeMap<String, Command>,
    default_bindings: Arc<BTreeMap<Key, Binding>>,
}

impl Settings {
    /// The engine's defaults, with the game's own commands on top.
    pub fn for_game(commands: &str) -> Result<Self, Error> {
        let mut settings = Self {
            bindings: BTreeMap::new(),
            volumes: Volumes::FULL,
            fullscreen: false,
            vsync: true,
            fps_limit: 0,
            // Worn sticks rest up to a fifth of the way out.
            dead_zone: 0.25,
            of_the_game: BTreeMap::new(),
            default_bindings: Arc::default(),
        };
        for text in [include_str!("defaults.cfg"), commands] {
            for line in command::parse_file(text)? {
                let place = format!("line {}", line.number);
                settings.apply(&line.command).map_err(|error| error.at(place))?;
            }
        }
        settings.default_bindings = Arc::new(settings.bindings.clone());
        Ok(settings)
    }

    /// Runs a settings command, and returns it in the form in which it is stored.
    /// After an error nothing has changed.
    pub fn apply(&mut self, command: &Command) -> Result<Command, Error> {
        command.check_usage()?;
        let stored = match command.name() {
            "bind" => {
                let key = command.text(0)?.parse()?;
                let binding = Binding::new(key, command.tail(1)?)?;
                let stored = binding.to_command(key)?;
                self.bindings.insert(key, binding);
                return Ok(stored);
            }
            "unbind" => {
                let key: Key = command.text(0)?.parse()?;
                self.bindings.remove(&key);
                format!("unbind {key}")
            }
            "reset_bindings" => {
                self.bindings.clone_from(&self.default_bindings);
                "reset_bindings".into()
            }
            "volume" => {
                let bus = command.text(0)?.to_ascii_lowercase();
                let mut buses = buses(&mut self.volumes);
                let Some((_, volume)) = buses.iter_mut().find(|(name, _)| *name == bus) else {
                    return Err(Error::unknown("volume", &bus, buses.map(|(name, _)| name)));
                };
                **volume = command.number_in(1, 0.0..=1.0)?;
                format!("volume {bus} {volume}")
            }
            "fullscreen" => {
                let is_toggle = command.argument(0).is_none();
                self.fullscreen = if is_toggle { !self.fullscreen } else { command.switch(0)? };
                switch("fullscreen", self.fullscreen)
            }
            "vsync" => {
                self.vsync = command.switch(0)?;
                switch("vsync", self.vsync)
            }
            "fps_limit" => {
                self.fps_limit = command.number_in(0, 0.0..=HIGHEST_FPS as f32)?.ceil() as u32;
                format!("fps_limit {}", self.fps_limit)
            }
            "dead_zone" => {
                self.dead_zone = command.number_in(0, 0.0..=0.9)?;
                format!("dead_zone {}", self.dead_zone)
            }
            "setting" => {
                self.of_the_game.insert(command.text(0)?.into(), command.clone());
                return Ok(command.clone());
            }
            other => {
                let known = "bind unbind reset_bindings volume fullscreen vsync fps_limit dead_zone setting";
                return Err(Error::unknown("setting", other, known.split(' ')));
            }
        };
        stored.parse()
    }

    /// The commands that say how everything is set.
    pub fn to_commands(&self) -> Vec<Command> {
        let mut volumes = self.volumes;
        let volumes = buses(&mut volumes).map(|(bus, level)| format!("volume {bus} {level}"));
        let others = [
            switch("fullscreen", self.fullscreen),
            switch("vsync", self.vsync),
            format!("fps_limit {}", self.fps_limit),
            format!("dead_zone {}", self.dead_zone),
        ];
        let settings = volumes.iter().chain(&others).flat_map(|text| text.parse());
        let bindings = self.bindings.iter().flat_map(|(key, binding)| binding.to_command(*key));
        settings.chain(self.of_the_game.values().cloned()).chain(bindings).collect()
    }

    /// The value that a `setting` command gave this name.
    pub fn of_the_game(&self, name: &str) -> Option<miniflow_core::Value> {
        self.of_the_game.get(name)?.value(1).ok()
    }

    /// What the keys give, with `axis NAME` for one that steers an axis.
    pub fn bound_commands(&self) -> Vec<Command> {
        self.bindings.values().flat_map(Binding::as_written).cloned().collect()
    }

    /// The actions that a key gives, now or by default.
    pub fn actions(&self) -> impl Iterator<Item = &str> {
        let bindings = self.default_bindings.values().chain(self.bindings.values());
        bindings.flat_map(Binding::commands).filter_map(|command| Some(command.action()?.0))
    }
}

fn buses(volumes: &mut Volumes) -> [(&'static str, &mut f32); 3] {
    let Volumes { master, music, effects } = volumes;
    [("master", master), ("music", music), ("effects", effects)]
}

fn switch(name: &str, is_on: bool) -> String {
    format!("{name} {}", if is_on { "on" } else { "off" })
}
