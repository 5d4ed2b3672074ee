//! A player. It looks at the world, presses what a player can press, and writes that down as a script.

mod fighting;
pub mod ice;
mod menus;
mod mirrors;
mod tanks;
mod walking;

use crate::session::Session;
use miniflow_core::command;
use miniflow_core::save::MemorySlots;
use std::fmt::Write;
use std::ops::{Deref, DerefMut};

/// Five minutes of play. A goal that takes longer cannot be reached.
const MOST_TICKS: u32 = 15_000;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Device {
    Keys,
    Mouse,
    Pad,
}

#[derive(Clone)]
pub struct Bot {
    session: Session,
    device: Device,
    script: String,
    /// Ticks since the script's last command.
    waited: u32,
    /// Ticks since it took up its goal.
    spent: u32,
    /// The directions that it holds, or the stick's lean in tenths.
    steering: [i32; 2],
    /// What it wants to say when it is next offered that, by how each begins.
    replies: Vec<&'static str>,
    /// Of the dialogue that it has been shown.
    pub words: usize,
    pub orders: usize,
    /// It holds the button that makes a fight play faster, and so times no press.
    pub hurries: bool,
}

impl Deref for Bot {
    type Target = Session;

    fn deref(&self) -> &Session {
        &self.session
    }
}

impl DerefMut for Bot {
    fn deref_mut(&mut self) -> &mut Session {
        &mut self.session
    }
}

impl Bot {
    pub fn new(session: Session, device: Device) -> Self {
        let (script, waited, spent, steering, replies, words, orders) = Default::default();
        Self {
            session,
            device,
            script,
            waited,
            spent,
            steering,
            replies,
            words,
            orders,
            hurries: false,
        }
    }

    /// With the keys, on a map, after some cheats.
    pub fn on(map: &str, cheats: &str) -> Self {
        let mut bot = Self::new(Session::start(Some(map), 0, MemorySlots::default()), Device::Keys);
        bot.run(cheats);
        bot.wait(2);
        bot
    }

    fn write(&mut self, line: &str) {
        match std::mem::take(&mut self.waited) {
            0 => self.script.push('\n'),
            ticks => writeln!(self.script, "; wait {ticks}").unwrap(),
        }
        self.script.push_str(line);
    }

    /// Names a goal in the script.
    pub fn note(&mut self, goal: &str) {
        self.spent = 0;
        self.write(&format!("# {goal}\nexpect :game_won eq {}", self.global("game_won")));
    }

    /// The script so far, with these last lines.
    pub fn script(&mut self, ending: &str) -> String {
        self.write(ending);
        format!("{}\n", self.script.trim())
    }

    pub fn send(&mut self, input: &str) {
        self.write(input);
        command::parse(input).unwrap().into_iter().for_each(|it| self.session.world.push(it));
    }

    pub fn wait(&mut self, ticks: u32) {
        for _ in 0..ticks {
            self.session.tick();
            self.waited += 1;
        }
        self.spent += ticks;
        assert!(self.spent < MOST_TICKS, "stuck {}", self.whereabouts());
    }

    /// A window hears of a press in one tick, and what that opens shows in the next.
    pub fn press(&mut self, action: &str) {
        self.send(&format!("+{action}; -{action}"));
        self.wait(2);
    }

    fn whereabouts(&self) -> String {
        let recent: Vec<_> = self.script.lines().filter(|line| line.starts_with('#')).collect();
        let wren = self.world.all::<miniflow::Player>().next().map(|(wren, _)| wren.position());
        format!(
            "in {} at {wren:?}, window {:?}, after {:?}",
            self.world.scene_name(),
            self.window(),
            recent.last()
        )
    }
}
