//! Turns what devices do into commands, by the bindings.

use super::Event;
use super::key::{AXES, Key, STICK_AXES};
use super::labels::Labels;
use super::players::Device;
use crate::settings::{Binding, Settings};
use miniflow_core::command::{Argument, Command, PLAYERS};
use miniflow_core::{Config, Vec2};

/// How far an axis must go to press what is bound to it, and come back to release it.
/// The gap keeps a trembling thumb from pressing again and again.
const PRESS_AT: f32 = 0.5;
const RELEASE_AT: f32 = 0.35;

/// Axis values are rounded to this many steps, so that a noisy stick does not flood a recording.
const AXIS_STEPS: f32 = 128.0;

/// The player whom the keyboard and the mouse speak for, unless a binding says `as N`.
pub(super) const KEYBOARD_PLAYER: usize = 1;

/// A key that is away from its rest. It keeps the binding that it had when it left, so that
/// rebinding cannot leave an action stuck.
struct Active {
    key: Key,
    /// The number of its pad, and 1 for the keyboard.
    seat: usize,
    player: usize,
    binding: Option<Binding>,
    /// What it gives the menus, if its binding gives them nothing.
    for_menus: Option<Command>,
    value: f32,
    is_down: bool,
}

impl Active {
    /// What a press gives.
    fn commands(&self) -> impl Iterator<Item = Command> {
        let commands = self.binding.iter().flat_map(Binding::commands).chain(&self.for_menus);
        commands.map(|command| from_player(command, self.player))
    }

    /// The `+x` commands that it holds.
    fn holds(&self) -> impl Iterator<Item = Command> {
        self.commands().filter(|command| self.is_down && command.release().is_some())
    }

    fn axis(&self) -> Option<(&str, usize)> {
        let (name, player) = self.binding.as_ref()?.axis()?;
        Some((name, if player == KEYBOARD_PLAYER { self.player } else { player }))
    }
}

/// A key that is bound to one of the menus' actions does that there, and not its own.
fn for_menus(key: Key, binding: Option<&Binding>) -> Option<Command> {
    const MENU_ACTIONS: [&str; 6] = ["up", "down", "left", "right", "interact", "cancel"];
    let mut actions = binding.into_iter().flat_map(Binding::commands).filter_map(Command::action);
    let is_for_menus = actions.any(|(action, _)| MENU_ACTIONS.contains(&action));
    Command::new(key.menu_action().filter(|_| !is_for_menus)?, []).ok()
}

pub(super) fn from_player(command: &Command, player: usize) -> Command {
    command.clone().as_player(if command.player() == KEYBOARD_PLAYER {
        player
    } else {
        command.player()
    })
}

pub(crate) struct Mapper {
    pub settings: Settings,
    /// Whether the next key is reported in place of giving its command.
    pub is_capturing: bool,
    /// What the devices have said, for the caller to drain.
    pub commands: Vec<Command>,
    active: Vec<Active>,
    raw_axes: [[f32; STICK_AXES]; PLAYERS],
    /// The part of a step that a smooth wheel has turned.
    wheel: f32,
    players: usize,
    pub(super) sends_prompts: bool,
    /// By player, the one that was used last.
    pub(super) devices: [Option<Device>; PLAYERS],
    pub(super) labels: Labels,
}

impl Mapper {
    pub fn new(settings: Settings, config: &Config) -> Self {
        Self {
            settings,
            is_capturing: false,
            commands: Vec::new(),
            active: Vec::new(),
            raw_axes: Default::default(),
            wheel: 0.0,
            players: config.players.clamp(1, PLAYERS),
            sends_prompts: config.prompts,
            devices: Default::default(),
            labels: Labels::default(),
        }
    }

    pub fn handle(&mut self, event: &Event) {
        match *event {
            Event::KeyDown { key, is_repeat, .. } => {
                if key == Key::BACKSPACE && !self.is_capturing {
                    self.commands.push(Command::typed("\u{8}"));
                }
                if !is_repeat {
                    self.button(key, KEYBOARD_PLAYER, true);
                }
            }
            Event::KeyUp(key) => self.button(key, KEYBOARD_PLAYER, false),
            Event::Text(ref text) => self.commands.push(Command::typed(text)),
            Event::Pointer(point) => self.point_at(point),
            Event::MouseButton(key, is_down, point) => {
                self.point_at(point);
                self.button(key, KEYBOARD_PLAYER, is_down);
            }
            Event::Wheel(steps) => self.wheel(steps),
            Event::PadButton(pad, ..)
            | Event::PadAxis(pad, ..)
            | Event::PadPlugged(pad, _)
            | Event::PadUnplugged(pad)
                if !(1..=PLAYERS).contains(&pad) => {}
            Event::PadAxis(_, axis, value) if axis >= AXES || !value.is_finite() => {}
            Event::PadPlugged(pad, vendor) => {
                self.labels.vendors[pad - 1] = vendor;
                self.send_prompts();
            }
            Event::Keymap(ref keymap) => {
                self.labels.keymap.clone_from(keymap);
                self.send_prompts();
            }
            Event::PadButton(player, key, is_down) => self.button(key, player, is_down),
            Event::PadAxis(player, axis, value) => self.pad_axis(axis, player, value),
            Event::PadUnplugged(player) => self.unplug_pad(player),
            Event::FocusLost => self.release_all(),
            Event::Paste(_) | Event::Hidden(_) | Event::Placed(_) => {}
        }
    }

    /// A gaming mouse reports a thousand times a second, and of a run of moves only the last matters.
    pub fn point_at(&mut self, point: Vec2) {
        self.commands.pop_if(|last| last.name() == "pointer");
        self.commands.push(Command::pointer(point));
    }

    pub fn button(&mut self, key: Key, player: usize, down: bool) {
        self.set(key, player, down.into());
    }

    pub fn wheel(&mut self, steps: f32) {
        self.commands.push(Command::wheel(steps));
        self.wheel += steps;
        let key = if self.wheel > 0.0 { Key::WHEEL_UP } else { Key::WHEEL_DOWN };
        for _ in 0..self.wheel.abs() as u8 {
            self.button(key, KEYBOARD_PLAYER, true);
            self.button(key, KEYBOARD_PLAYER, false);
        }
        self.wheel = self.wheel.fract();
    }

    /// The dead zone of a stick is round, so that it does not snap to the four directions.
    pub fn pad_axis(&mut self, axis: usize, player: usize, raw: f32) {
        let dead = self.settings.dead_zone;
        let live = |length: f32| ((length - dead) / (1.0 - dead)).clamp(0.0, 1.0);
        if axis >= STICK_AXES {
            return self.set(Key::pad_axis(axis), player, live(raw));
        }
        let (axes, x) = (&mut self.raw_axes[player - 1], axis & !1);
        axes[axis] = raw;
        let stick = Vec2::new(axes[x], axes[x + 1]);
        let stick = stick.normalize() * live(stick.length());
        for (axis, value) in [(x, stick.x), (x + 1, stick.y)] {
            self.set(Key::pad_axis(axis), player, value);
            self.set(Key::pad_direction(axis, false), player, (-value).max(0.0));
            self.set(Key::pad_direction(axis, true), player, value.max(0.0));
        }
    }

    /// Lets go of everything, as when the window loses the focus.
    pub fn release_all(&mut self) {
        self.raw_axes = Default::default();
        self.release(|_| true);
    }

    pub fn unplug_pad(&mut self, player: usize) {
        self.raw_axes[player - 1] = Default::default();
        self.release(|active| active.key.is_on_pad() && active.seat == player);
    }

    fn release(&mut self, which: impl Fn(&Active) -> bool) {
        while let Some(active) = self.active.iter().find(|active| which(active)) {
            self.set(active.key, active.seat, 0.0);
        }
    }

    fn set(&mut self, key: Key, seat: usize, value: f32) {
        let value = (value * AXIS_STEPS).round() / AXIS_STEPS;
        let mut active = match self.active.iter().position(|a| (a.key, a.seat) == (key, seat)) {
            Some(index) if self.active[index].value == value => return,
            Some(index) => self.active.remove(index),
            None if value == 0.0 => return,
            None => {
                let binding = self.settings.bindings.get(&key).cloned();
                let (player, for_menus) =
                    ((seat - 1) % self.players + 1, for_menus(key, binding.as_ref()));
                Active { key, seat, player, binding, for_menus, value: 0.0, is_down: false }
            }
        };
        active.value = value;
        if !active.is_down && value >= PRESS_AT && !key.is_stick_axis() {
            self.press(&mut active);
        } else if active.is_down && value < RELEASE_AT {
            for press in active.holds() {
                if !self.is_held(&press) {
                    self.commands.extend(press.release());
                }
            }
            active.is_down = false;
        }
        if let Some(axis @ (name, player)) = active.axis() {
            let others = self.active.iter().filter(|other| other.axis() == Some(axis));
            let sum = others.fold(value, |sum, other| sum + other.value) + 0.0;
            self.commands.push(Command::axis(name, sum.clamp(-1.0, 1.0)).as_player(player));
        }
        if value != 0.0 {
            self.active.push(active);
        }
    }

    fn press(&mut self, active: &mut Active) {
        active.is_down = true;
        if std::mem::take(&mut self.is_capturing) {
            let name = active.key.to_string();
            let reply = Command::new("reply", [Argument::Bare("key"), Argument::Bare(&name)]);
            self.commands.extend(reply.map(|reply| reply.as_player(active.player)));
            active.binding.take_if(|binding| binding.axis().is_none());
            active.for_menus = None;
        }
        let device =
            if active.key.is_on_pad() { Device::Pad(active.seat) } else { Device::Keyboard };
        self.note_device(active.commands().next().map_or(active.player, |it| it.player()), device);
        for command in active.commands() {
            if !self.is_held(&command) {
                self.commands.push(command);
            }
        }
    }

    fn is_held(&self, press: &Command) -> bool {
        self.active.iter().flat_map(Active::holds).any(|held| held == *press)
    }
}
