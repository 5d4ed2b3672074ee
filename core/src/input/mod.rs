//! What the players are doing in this tick.
//!
//! ```
//! # use miniflow_core::{Vec2, input::Input};
//! # let mut input = Input::default();
//! # input.apply(&"+right".parse()?)?;
//! # input.apply(&"as 2 +fire".parse()?)?;
//! // After the commands `+right` and `as 2 +fire`:
//! assert_eq!(input.direction(), Vec2::RIGHT);
//! assert!(input.player(2).pressed("fire") && !input.held("fire"));
//! # Ok::<(), miniflow_core::Error>(())
//! ```

mod buffer;
mod controls;
mod flag;
mod prompts;
#[cfg(test)]
mod tests;

pub use controls::Controls;
pub use prompts::Device;

use crate::command::{Command, Kind, PLAYERS};
use crate::data::{Sparse, Unhashed};
use crate::{Data, Error, Name, Vec2};
use alloc::{string::String, vec::Vec};
use flag::Flag;

/// The state that input commands build up. The methods that ask about an action or an axis
/// speak of player 1; [`player`](Self::player) gives the others.
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct Input {
    /// Those that are down or changed in this tick, oldest first.
    actions: Vec<Action>,
    /// Those that are off center.
    axes: Vec<Axis>,
    commands: Vec<Command>,
    text: String,
    pointer: Option<Vec2>,
    pointer_movement: Vec2,
    clicked_at: Option<Vec2>,
    wheel: f32,
    consumed: bool,
    steering_consumed: bool,
    prompts: Unhashed<Vec<prompts::Prompts>>,
    text_was_read: Flag,
    buffer: Sparse<buffer::Buffer>,
}

#[derive(Clone, Debug, Default, PartialEq, Data)]
struct Action {
    name: Name,
    player: u8,
    down: bool,
    pressed: bool,
    released: bool,
    consumed: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Data)]
struct Axis {
    name: Name,
    player: u8,
    value: f32,
}

/// The action of the pointer's main button.
const CLICK: &str = "click";

impl Input {
    /// The actions and axes of player 1 to 4. Any other number gives a player who does nothing.
    pub fn player(&self, number: usize) -> Controls<'_> {
        Controls::new(self, number)
    }

    /// All four players, in order.
    pub fn players(&self) -> impl Iterator<Item = Controls<'_>> {
        (1..=PLAYERS).map(|number| self.player(number))
    }

    /// See [`Controls::held`].
    pub fn held(&self, action: &str) -> bool {
        self.player(1).held(action)
    }

    /// See [`Controls::is_down`].
    pub fn is_down(&self, action: &str) -> bool {
        self.player(1).is_down(action)
    }

    /// See [`Controls::pressed`].
    pub fn pressed(&self, action: &str) -> bool {
        self.player(1).pressed(action)
    }

    /// See [`Controls::released`].
    pub fn released(&self, action: &str) -> bool {
        self.player(1).released(action)
    }

    /// See [`Controls::axis`].
    pub fn axis(&self, name: &str) -> f32 {
        self.player(1).axis(name)
    }

    /// See [`Controls::direction`].
    pub fn direction(&self) -> Vec2 {
        self.player(1).direction()
    }

    /// See [`Controls::device`].
    pub fn device(&self) -> Option<Device> {
        self.player(1).device()
    }

    /// See [`Controls::prompt`].
    pub fn prompt(&self, action: &str) -> Option<&str> {
        self.player(1).prompt(action)
    }

    /// Where the pointer is on the virtual screen. Over the letterbox it is outside the screen.
    pub fn pointer(&self) -> Vec2 {
        self.pointer.unwrap_or_default()
    }

    /// How far the pointer moved in this tick, in virtual pixels.
    pub fn pointer_movement(&self) -> Vec2 {
        self.pointer_movement
    }

    /// Where the pointer was when `click` was pressed in this tick. It may have moved on since.
    pub fn clicked(&self) -> Option<Vec2> {
        self.clicked_at.or(self.buffer.0.replayed_click()).filter(|_| !self.consumed)
    }

    /// How far the wheel turned in this tick. Positive is away from the player.
    pub fn wheel(&self) -> f32 {
        if self.consumed { 0.0 } else { self.wheel }
    }

    /// What was typed in this tick. Backspace is `'\u{8}'`, and repeats as letters do.
    ///
    /// The system's text input is on while a game calls this or [`commands`](Self::commands) in
    /// each tick. An input method may then swallow letter keys, so call it only when text is wanted.
    pub fn text(&self) -> &str {
        self.text_was_read.set();
        if self.consumed { "" } else { &self.text }
    }

    /// This tick's input commands, in order.
    pub fn commands(&self) -> &[Command] {
        self.text_was_read.set();
        self.unconsumed_commands()
    }

    /// Whether the game has looked for text since the last call.
    #[doc(hidden)]
    pub fn take_text_was_read(&self) -> bool {
        self.text_was_read.take()
    }

    /// For the GUI, whose looking does not turn text input on.
    pub(crate) fn has_text(&self) -> bool {
        !self.consumed && !self.text.is_empty()
    }

    /// As that.
    pub(crate) fn unconsumed_commands(&self) -> &[Command] {
        if self.consumed { &[] } else { &self.commands }
    }

    /// The platform's answers in this tick to `list_settings` (such as `bind w +up` and
    /// `volume music 0.5`) and to `capture_key` (`key space`). Consuming does not hide them.
    pub fn replies(&self) -> impl Iterator<Item = Command> {
        let replies = self.commands.iter().filter(|command| command.name() == "reply");
        replies.flat_map(|reply| reply.tail(0).unwrap_or_default())
    }

    /// Hides all but the pointer's position and movement for the rest of this tick.
    /// A menu calls this after reading, so that the game below does not act too.
    pub fn consume(&mut self) {
        self.consumed = true;
    }

    /// Hides one action, of every player, for the rest of this tick.
    pub fn consume_action(&mut self, action: &str) {
        self.actions.iter_mut().filter(|a| a.name == *action).for_each(|a| a.consumed = true);
        self.buffer.0.consume(action);
        if action == CLICK {
            self.clicked_at = None;
        }
    }

    /// Hides `click` and the wheel for the rest of this tick.
    pub fn consume_pointer(&mut self) {
        self.consume_action(CLICK);
        self.wheel = 0.0;
    }

    pub(crate) fn consume_wheel(&mut self) {
        self.wheel = 0.0;
    }

    /// Hides the axes `move_x` and `move_y` for the rest of this tick.
    pub(crate) fn consume_movement_axes(&mut self) {
        self.steering_consumed = true;
    }

    /// Takes in a command for the coming tick, and says whether it was an input command.
    /// One with wrong arguments changes nothing.
    #[doc(hidden)]
    pub fn apply(&mut self, command: &Command) -> Result<bool, Error> {
        if command.kind() != Kind::Input {
            return Ok(false);
        }
        command.check_usage()?;
        let player = command.player() as u8;
        match (command.action(), command.name()) {
            (Some((action, down)), _) => self.set_action(player, action, down),
            (_, "pointer") => self.move_pointer(command.point(0)?),
            (_, "click") => {
                self.move_pointer(command.point(0)?);
                self.set_action(player, CLICK, true);
                self.set_action(player, CLICK, false);
            }
            (_, "wheel") => self.wheel = (self.wheel + command.number(0)?).clamp(-FAR, FAR),
            (_, "axis") => {
                self.set_axis(player, command.text(0)?, command.number_in(1, -1.0..=1.0)?)
            }
            (_, "text") => self.text += command.text(0)?,
            (_, "reply") if command.text(0) == Ok("device") => self.set_prompts(command)?,
            _ => {}
        }
        self.commands.push(command.clone());
        Ok(true)
    }

    /// Forgets what lasts one tick: edges, text, movement, the wheel and consuming.
    pub(crate) fn end_tick(&mut self) {
        self.actions.retain_mut(|action| {
            (action.pressed, action.released, action.consumed) = (false, false, false);
            action.down
        });
        self.commands.clear();
        self.text.clear();
        self.pointer_movement = Vec2::ZERO;
        self.clicked_at = None;
        self.wheel = 0.0;
        (self.consumed, self.steering_consumed) = (false, false);
    }

    fn set_action(&mut self, player: u8, name: &str, down: bool) {
        match self.actions.iter_mut().find(|a| a.player == player && a.name == *name) {
            Some(action) if action.down == down => return,
            Some(action) => {
                action.down = down;
                action.pressed |= down;
                action.released |= !down;
            }
            None if down => {
                let name = name.into();
                self.actions.push(Action {
                    name,
                    player,
                    down,
                    pressed: true,
                    ..Action::default()
                });
            }
            None => {}
        }
        if down && name == CLICK {
            self.clicked_at = Some(self.pointer());
        }
    }

    fn set_axis(&mut self, player: u8, name: &str, value: f32) {
        self.axes.retain(|axis| axis.player != player || axis.name != *name);
        if value != 0.0 {
            self.axes.push(Axis { name: name.into(), player, value });
        }
    }

    fn move_pointer(&mut self, to: Vec2) {
        let to = Vec2::new(to.x.clamp(-FAR, FAR), to.y.clamp(-FAR, FAR));
        // The first position is no movement: the pointer was not at the origin before.
        self.pointer_movement += to - self.pointer.unwrap_or(to);
        self.pointer = Some(to);
    }
}

/// Beyond any screen, in pixels, and any wheel, in steps. Sums and squares of it stay finite.
const FAR: f32 = 1e6;
