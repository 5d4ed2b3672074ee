use super::Command;
use crate::Error;
use core::{fmt, ops::RangeInclusive};

/// What a command reaches, which decides who runs it and who may give it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// What a player does with a device. It goes to `input::Input`.
    Input,
    /// Acts on the game. The only kind that maps and dialogue may run.
    Game,
    /// Inspects the game or steers its time.
    Tool,
    /// Names a file, changes settings or steers a script. The platform runs it, never the world.
    Platform,
}

/// One of the engine's own commands. It displays as its usage, such as `level PATH [SPOT]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Builtin {
    /// Its first word.
    pub name: &'static str,
    /// Its arguments: `[X]` may be left out, and `X...` takes the rest of the command.
    pub arguments: &'static str,
    /// What it does, in a line.
    pub help: &'static str,
    /// What it reaches.
    pub kind: Kind,
    /// Whether it is cheating when a player gives it, so that a release may refuse it.
    pub cheat: bool,
}

const fn plain(
    kind: Kind,
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
) -> Builtin {
    Builtin { name, arguments, help, kind, cheat: false }
}

const fn cheat(
    kind: Kind,
    name: &'static str,
    arguments: &'static str,
    help: &'static str,
) -> Builtin {
    Builtin { cheat: true, ..plain(kind, name, arguments, help) }
}

/// The engine's commands, apart from the `+x` and `-x` of actions and the prefix `as N`.
#[rustfmt::skip]
pub const BUILTINS: &[Builtin] = {
    use Kind::{Game, Input, Platform, Tool};
    &[
        plain(Input, "pointer", "X Y", "Moves the pointer on the virtual screen"),
        plain(Input, "click", "X Y", "Moves the pointer there, then presses and releases click"),
        plain(Input, "wheel", "N", "Turns the wheel; positive is away from the player"),
        plain(Input, "axis", "NAME VALUE", "Sets an axis to a value from -1 to 1"),
        plain(Input, "text", "TEXT", "Types text"),
        plain(Input, "reply", "WORDS...", "Answers list_settings or capture_key"),
        cheat(Game, "set", "VAR VALUE", "Sets :global or entity.variable"),
        cheat(Game, "spawn", "CLASS X Y", "Creates an entity"),
        cheat(Game, "level", "PATH [SPOT]", "Goes to a map, arriving at the object named SPOT"),
        cheat(Game, "talk", "NODE [ENTITY]", "Starts a talk at a node of dialogue"),
        cheat(Tool, "answer", "[CHOICE]", "Passes a line of dialogue, picking that choice, from 1"),
        plain(Tool, "save", "SLOT", "Saves the game"),
        plain(Tool, "load", "SLOT [previous]", "Loads a save, or the one before it"),
        plain(Tool, "language", "CODE", "Changes the language, and keeps it in the settings"),
        plain(Tool, "text_speed", "N", "Types N characters of dialogue a second; 0 is all at once"),
        plain(Tool, "get", "VAR", "Shows :global or entity.variable"),
        plain(Tool, "expect", "VAR OP VALUE", "Fails unless it holds; OP is eq ne lt lte gt gte"),
        plain(Tool, "help", "[COMMAND]", "Lists the commands, or explains one"),
        plain(Tool, "pause", "[SWITCH]", "Stops the ticks, or lets them go on"),
        cheat(Tool, "step", "[TICKS]", "Runs one tick, or that many, and pauses"),
        cheat(Tool, "timescale", "X", "Runs the game X times as fast"),
        plain(Platform, "wait", "TICKS", "Lets that many ticks pass before the script goes on"),
        plain(Platform, "exec", "FILE", "Runs a script"),
        plain(Platform, "quit", "", "Ends the game"),
        plain(Platform, "screenshot", "FILE", "Writes the picture as a PNG file"),
        plain(Platform, "export_strings", "CODE FILE", "Writes a language's strings as JSON, .po or CSV"),
        cheat(Platform, "debug", "[SWITCH]", "Shows or hides times, counts and gizmos"),
        cheat(Platform, "rewind", "TICKS", "Goes back that many ticks"),
        plain(Platform, "seek", "TICK", "Goes to a tick of a replay"),
        plain(Platform, "bind", "KEY COMMAND...", "Makes a key, button or axis give a command"),
        plain(Platform, "unbind", "KEY", "Makes a key, button or axis do nothing"),
        plain(Platform, "reset_bindings", "", "Goes back to the game's own bindings"),
        plain(Platform, "capture_key", "", "Replies with the next key pressed, in place of its command"),
        plain(Platform, "list_settings", "", "Replies with each binding and setting"),
        plain(Platform, "volume", "BUS LEVEL", "Sets master, music or effects to a level from 0 to 1"),
        plain(Platform, "fullscreen", "[SWITCH]", "Fills the screen, or goes back to a window"),
        plain(Platform, "vsync", "SWITCH", "Shows frames in step with the display"),
        plain(Platform, "fps_limit", "N", "Draws at most N frames a second; 0 is the display's rate"),
        plain(Platform, "dead_zone", "SIZE", "Ignores this share of a stick's travel, from 0 to 0.9"),
        plain(Platform, "setting", "NAME VALUE", "Keeps a setting of the game's own"),
    ]
};

impl Builtin {
    /// Describes a command that a game declares.
    #[doc(hidden)]
    pub const fn of_game(
        name: &'static str,
        arguments: &'static str,
        help: &'static str,
        cheat: bool,
    ) -> Self {
        Self { name, arguments, help, kind: Kind::Game, cheat }
    }

    /// The built-in command of that name.
    pub(crate) fn named(name: &str) -> Option<&'static Self> {
        BUILTINS.iter().find(|builtin| builtin.name == name)
    }

    #[doc(hidden)]
    pub fn argument_count(&self) -> RangeInclusive<usize> {
        let words = self.arguments.split_ascii_whitespace();
        let most = if self.arguments.ends_with("...") { usize::MAX } else { words.clone().count() };
        words.filter(|word| !word.starts_with('[')).count()..=most
    }
}

impl fmt::Display for Builtin {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let space = if self.arguments.is_empty() { "" } else { " " };
        write!(f, "{}{space}{}", self.name, self.arguments)
    }
}

impl Command {
    /// Its entry among the engine's commands. Actions and a game's own commands have none.
    #[doc(hidden)]
    pub fn builtin(&self) -> Option<&'static Builtin> {
        Builtin::named(self.name())
    }

    /// What it reaches. A command that the engine does not know is taken as the game's own.
    #[doc(hidden)]
    pub fn kind(&self) -> Kind {
        match self.action() {
            Some(_) => Kind::Input,
            None => self.builtin().map_or(Kind::Game, |builtin| builtin.kind),
        }
    }

    /// Fails if it is an action or a built-in command with too few or too many arguments.
    #[doc(hidden)]
    pub fn check_usage(&self) -> Result<(), Error> {
        match self.action() {
            Some(_) => self.check_count(0..=0),
            None => self.builtin().map_or(Ok(()), |b| self.check_count(b.argument_count())),
        }
    }

    /// Fails unless a map or a dialogue may run it.
    #[doc(hidden)]
    pub fn check_for_content(&self) -> Result<(), Error> {
        if self.kind() != Kind::Game {
            return Err(Error::new(format_args!(
                "maps and dialogue cannot run {:?}: only commands that act on the game",
                self.name()
            )));
        }
        self.check_usage()
    }
}
