//! What the devices hold now, which a world that was rewound does not know.

use miniflow_core::command::Command;
use miniflow_core::input::Input;

/// The last command of each action, axis and the pointer.
#[derive(Default)]
pub(crate) struct HeldInput(Vec<Command>);

/// What a command sets, if that lasts: the player, whether it is an action, and its name.
fn subject(command: &Command) -> Option<(usize, bool, &str)> {
    let name = match (command.action(), command.name()) {
        (Some((action, _)), _) => action,
        (_, "axis") => command.text(0).ok()?,
        (_, "pointer") => "",
        _ => return None,
    };
    Some((command.player(), command.action().is_some(), name))
}

impl HeldInput {
    pub fn note(&mut self, command: &Command) {
        if let Some(its) = subject(command) {
            self.0.retain(|last| subject(last) != Some(its));
            self.0.push(command.clone());
        }
    }

    /// The commands that let go of all that has ever been held.
    pub fn releases(&self) -> Vec<Command> {
        let release = |command| match subject(command)? {
            (player, true, action) => format!("as {player} -{action}").parse().ok(),
            (_, false, "") => None,
            (player, false, axis) => format!("as {player} axis {axis} 0").parse().ok(),
        };
        self.0.iter().filter_map(release).collect()
    }

    /// The commands that bring a world's input up to date.
    pub fn changes_for(&self, input: &Input) -> Vec<Command> {
        let differs = |command: &&Command| {
            let player = input.player(command.player());
            match (command.action(), command.text(0)) {
                (Some((action, is_down)), _) => player.held(action) != is_down,
                (_, Ok(axis)) => Ok(player.axis(axis)) != command.number(1),
                _ => Ok(input.pointer()) != command.point(0),
            }
        };
        self.0.iter().filter(differs).cloned().collect()
    }
}
