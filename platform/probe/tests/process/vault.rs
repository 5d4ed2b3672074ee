//! The game that the tests of replays and the monkey play.

use crate::VAULT;
use crate::project::{Outcome, Project};
use std::process::Command;

/// A headless run from the hall.
pub const IN_HALL: &str = "--headless --level levels/hall.tmj";
/// Walks through the door, and opens the menu in the cellar.
pub const WALK: &str = "+right; wait 130; -right; wait 20; +cancel; -cancel; wait 20";

pub struct Vault(pub Project);

fn map(object: &str) -> String {
    format!(
        r#"{{"width": 20, "height": 20, "tilewidth": 16, "tileheight": 16,
        "layers": [{{"type": "objectgroup", "objects": [{object},
            {{"id": 1, "type": "Player", "point": true, "x": 160, "y": 160}}]}}]}}"#
    )
}

impl Vault {
    /// A hall, with a door to the right of the player, and a cellar with a lever.
    pub fn new() -> Self {
        let project = Project::new();
        let door = r#"{"id": 2, "type": "Trigger", "x": 260, "y": 150, "width": 20, "height": 20,
            "properties": [{"name": "event", "type": "string", "value": "level cellar"}]}"#;
        project.write("levels/hall.tmj", map(door));
        project.write("levels/cellar.tmj", map(r#"{"id": 2, "type": "Lever", "x": 40, "y": 270}"#));
        Self(project)
    }

    pub fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(VAULT);
        command.current_dir(self.0.path("")).args(["--data", ".", "--state", "-"]);
        command.args(arguments.split_whitespace()).env("TMPDIR", self.0.path(""));
        command.env("HOME", self.0.path("home")).env_remove("DISPLAY");
        command
    }

    pub fn run(&self, arguments: &str) -> Outcome {
        Outcome::of(&mut self.command(arguments))
    }

    pub fn script(&self, text: &str, arguments: &str) -> Outcome {
        self.0.write("test.cfg", text);
        self.run(&format!("{IN_HALL} --exec test.cfg {arguments}"))
    }

    pub fn replay(&self, arguments: &str) -> Outcome {
        self.run(&format!("--headless --replay {arguments}"))
    }
}

/// What follows `--replay` in a run's messages.
#[track_caller]
pub fn offered_replay(messages: &str) -> &str {
    messages.lines().find_map(|line| Some(line.split_once("--replay ")?.1)).expect(messages)
}
