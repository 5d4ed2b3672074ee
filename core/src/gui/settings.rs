//! Rows for the player's settings and bindings.
//!
//! Those belong to the platform. A window asks for them with `list_settings`, keeps the replies,
//! and changes them by commands, so a recording holds all that it saw.

use super::{Item, Ui};
use crate::command::{Argument, Command};
use crate::data::Unhashed;
use crate::input::Input;
use crate::text::TextBuffer;
use crate::{Data, Name};
use alloc::{string::ToString, vec::Vec};
use core::fmt::{self, Display, Write};

const VOLUMES: [(&str, &str); 3] =
    [("Volume", "master"), ("Music", "music"), ("Effects", "effects")];
const VOLUME_STEP: f32 = 0.05;
/// Rows of the built-in screen that show at a time.
const ROWS: usize = 8;

/// What a window knows of the settings.
#[derive(Clone, Default, Data)]
pub(super) struct Settings {
    is_wanted: bool,
    volumes: Vec<(Name, f32)>,
    fullscreen: bool,
    /// Each key, and the command that it gives.
    bindings: Vec<(Name, Name)>,
    /// The command that waits for a key, and the key once it has come.
    capture: Option<(Name, Option<Name>)>,
    /// The keys that have something other than their names printed on them.
    labels: Unhashed<Vec<(Name, Name)>>,
    is_rumble_off: Unhashed<bool>,
}

impl Settings {
    pub(super) fn forget(&mut self) {
        (self.is_wanted, self.capture) = (false, None);
    }

    pub(super) fn read_replies(&mut self, input: &Input) {
        for reply in self.is_wanted.then(|| input.replies()).into_iter().flatten() {
            let first = Name::from(reply.text(0).unwrap_or_default());
            match (reply.name(), &mut self.capture) {
                ("volume", _) => self.set_volume(&first, reply.number(1).unwrap_or(1.0)),
                ("fullscreen", _) => self.fullscreen = reply.switch(0).unwrap_or(false),
                ("bind", _) => {
                    self.bind(&first, &Command::join(&reply.tail(1).unwrap_or_default()))
                }
                ("label", _) => self.labels.0.push((first, reply.text(1).unwrap_or("").into())),
                ("setting", _) if first == *"rumble" => {
                    self.is_rumble_off.0 = reply.number(1) == Ok(0.0);
                }
                ("key", Some((_, key))) => *key = Some(first),
                _ => {}
            }
        }
    }

    fn set_volume(&mut self, bus: &str, level: f32) {
        self.volumes.retain(|entry| entry.0 != *bus);
        self.volumes.push((bus.into(), level));
    }

    fn bind(&mut self, key: &str, command: &str) {
        self.bindings.retain(|entry| entry.0 != *key);
        self.bindings.push((key.into(), command.into()));
    }

    fn keys<'a>(&'a self, command: &'a str, on_pad: bool) -> impl Iterator<Item = &'a Name> {
        let all = self
            .bindings
            .iter()
            .filter(move |(key, its)| gives(its, command) && is_on_pad(key) == on_pad);
        all.map(|(key, _)| key)
    }
}

/// The commands that a key gives.
fn parts(binding: &str) -> Vec<Name> {
    match crate::command::parse(binding) {
        Ok(commands) if commands.len() > 1 => {
            commands.iter().map(|command| command.to_string().as_str().into()).collect()
        }
        _ => [binding.into()].into(),
    }
}

fn joined(parts: &[Name]) -> Name {
    parts.iter().map(Name::as_str).collect::<Vec<_>>().join("; ").as_str().into()
}

/// Whether a key with this binding gives the command, alone or among others.
fn gives(binding: &str, command: &str) -> bool {
    binding == command || binding.split("; ").any(|part| part == command)
}

fn is_on_pad(key: &str) -> bool {
    key.starts_with("pad_")
}

/// The keys of a command as a player reads them: `W, Up, Pad Up`.
struct Keys<'a>(&'a Settings, &'a str);

impl Display for Keys<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut keys = self.0.keys(self.1, false).chain(self.0.keys(self.1, true)).peekable();
        if keys.peek().is_none() {
            return f.write_str("–");
        }
        for (number, key) in keys.enumerate() {
            f.write_str(if number > 0 { ", " } else { "" })?;
            if let Some((_, label)) = self.0.labels.0.iter().find(|(name, _)| name == key) {
                f.write_str(if is_on_pad(key) { "Pad " } else { "" })?;
                f.write_str(label)?;
                continue;
            }
            let mut begins_word = true;
            for letter in key.chars().map(|letter| if letter == '_' { ' ' } else { letter }) {
                f.write_char(if begins_word { letter.to_ascii_uppercase() } else { letter })?;
                begins_word = letter == ' ';
            }
        }
        Ok(())
    }
}

/// Settings.
impl Ui {
    /// A slider for the volume of `master`, `music` or `effects`.
    pub fn volume(&mut self, text: impl Display, bus: &str) -> Item<'_> {
        let known = self.settings().volumes.iter().find(|entry| entry.0 == *bus);
        let mut level = known.map_or(1.0, |entry| entry.1);
        let item = self.slider(text, &mut level, 0.0..=1.0, VOLUME_STEP);
        if item.changed() {
            item.ui.state.settings.set_volume(bus, level);
            item.ui.queue_command("volume", &[bus, &TextBuffer::of(level)]);
        }
        item
    }

    /// A switch between a window and the full screen.
    pub fn fullscreen(&mut self, text: impl Display) -> Item<'_> {
        let mut is_on = self.settings().fullscreen;
        let item = self.toggle(text, &mut is_on);
        if item.changed() {
            item.ui.state.settings.fullscreen = is_on;
            item.ui.queue_command("fullscreen", &[if is_on { "on" } else { "off" }]);
        }
        item
    }

    /// A switch for whether pads [rumble](crate::Cx::rumble).
    pub fn rumble(&mut self, text: impl Display) -> Item<'_> {
        let mut is_on = !self.settings().is_rumble_off.0;
        let item = self.toggle(text, &mut is_on);
        if item.changed() {
            item.ui.state.settings.is_rumble_off.0 = !is_on;
            item.ui.queue_command("setting", &["rumble", if is_on { "1" } else { "0" }]);
        }
        item
    }

    /// A row with the keys that give a command, such as `+jump`. When it is clicked it shows
    /// `prompt`, and the next key takes the place of the command's keys on that device.
    ///
    /// If that takes another command's last key, the two swap. A key that gives several commands loses only this one. Escape and the left mouse button
    /// leave all as it is.
    pub fn binding(&mut self, text: impl Display, command: &str, prompt: impl Display) -> Item<'_> {
        let is_mine = |capture: &(Name, Option<Name>)| capture.0 == *command;
        if let Some((_, Some(key))) =
            self.settings().capture.take_if(|it| is_mine(it) && it.1.is_some())
        {
            self.rebind(&key, command);
        }
        let item = self.item(text);
        if item.clicked() {
            item.ui.state.settings.capture = Some((command.into(), None));
            item.ui.queue_command("capture_key", &[]);
        }
        if item.ui.state.settings.capture.as_ref().is_some_and(is_mine) {
            return item.selected(true).focus().detail(prompt);
        }
        let keys = TextBuffer::of(Keys(&item.ui.state.settings, command));
        item.detail(keys)
    }

    /// A button that goes back to the game's own bindings.
    pub fn reset_bindings(&mut self, text: impl Display) -> Item<'_> {
        let item = self.button(text);
        if item.clicked() {
            item.ui.state.settings.bindings.clear();
            item.ui.state.settings.labels.0.clear();
            item.ui.queue_command("reset_bindings", &[]);
            item.ui.queue_command("list_settings", &[]);
        }
        item
    }

    fn settings(&mut self) -> &mut Settings {
        if !core::mem::replace(&mut self.state.settings.is_wanted, true) {
            self.state.settings.bindings.clear();
            self.state.settings.labels.0.clear();
            self.queue_command("list_settings", &[]);
        }
        &mut self.state.settings
    }

    fn queue_command(&mut self, name: &str, words: &[&str]) {
        self.commands.extend(Command::new(name, words.iter().map(|word| Argument::Bare(word))));
    }

    fn rebind(&mut self, key: &str, command: &str) {
        if key == "mouse_left" || (key == "escape" && command != "+cancel") {
            return;
        }
        let (settings, on_pad) = (&self.state.settings, is_on_pad(key));
        let binding = |key: &str| settings.bindings.iter().find(|it| it.0 == *key).map(|it| &it.1);
        let without_command = |key: &Name| {
            let mut rest =
                binding(key).filter(|it| **it != *command).map_or(Vec::new(), |it| parts(it));
            rest.retain(|part| *part != *command);
            (key.clone(), rest)
        };
        let mut freed: Vec<_> =
            settings.keys(command, on_pad).filter(|it| **it != *key).map(without_command).collect();
        let kept = binding(key).filter(|it| gives(it, command)).cloned();
        let mut left_unbound =
            binding(key).filter(|_| kept.is_none()).map_or(Vec::new(), |it| parts(it));
        left_unbound.retain(|other| settings.keys(other, on_pad).count() == 1);
        if let Some((spare, mut rest)) = freed.pop_if(|_| !left_unbound.is_empty()) {
            rest.append(&mut left_unbound);
            self.bind(&spare, &joined(&rest));
        }
        for (key, rest) in freed {
            if rest.is_empty() {
                self.state.settings.bindings.retain(|entry| entry.0 != key);
                self.queue_command("unbind", &[&key]);
            } else {
                self.bind(&key, &joined(&rest));
            }
        }
        self.bind(key, kept.as_deref().unwrap_or(command));
    }

    fn bind(&mut self, key: &str, command: &str) {
        self.state.settings.bind(key, command);
        self.commands
            .extend(Command::new("bind", [Argument::Bare(key), Argument::Quoted(command)]));
    }

    /// The contents of the built-in settings screen. Returns whether the player leaves it.
    pub(crate) fn describe_settings(&mut self, bindings: &[(&str, &str)]) -> bool {
        self.heading("Settings");
        self.list(ROWS.min(VOLUMES.len() + 1 + bindings.len()), |ui| {
            for (text, bus) in VOLUMES {
                ui.volume(text, bus);
            }
            ui.fullscreen("Fullscreen");
            for (text, command) in bindings {
                ui.binding(text, command, "Press a key or button…");
            }
        });
        let mut leaves = self.cancelled();
        self.row(|ui| {
            leaves |= ui.button("Back").grow().clicked();
            ui.reset_bindings("Reset controls").grow();
        });
        leaves
    }
}
