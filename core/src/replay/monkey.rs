//! Seeded random input that gets somewhere.

use super::navigation::{GoalCounts, Progress, Trip};
use crate::command::{Command, Kind};
use crate::gui::Element;
use crate::{Data, Game, Name, Rng, Vec2, World};
use alloc::{collections::BTreeMap, format, vec::Vec};

/// The actions that walk, with their directions.
const DIRECTIONS: [(&str, Vec2); 4] =
    [("up", Vec2::UP), ("down", Vec2::DOWN), ("left", Vec2::LEFT), ("right", Vec2::RIGHT)];
/// What it types: plain text, and what tends to break things.
const TEXTS: [&str; 10] =
    ["a", "Zed", " ", "7", "\u{8}", "\u{8}\u{8}\u{8}", "é漢🙂", "{x}", "\"\\/", "WWWWWWWWWWWWWWWW"];

/// Plays any game with the actions and axes that it binds, the pointer and text.
///
/// Random keys alone rarely leave the first room. So it also works the controls of the active
/// window, and walks the entity named `player` to triggers and other entities, in both cases
/// preferring what it has tried least.
#[derive(Clone)]
pub struct Monkey {
    rng: Rng,
    /// The `+x` commands, and whether each is down.
    actions: Vec<(Command, bool)>,
    /// Names and players.
    axes: Vec<(Name, usize)>,
    /// Other bound commands that a player may give, such as a quick save.
    others: Vec<Command>,
    /// Releases and centerings that are due in the next tick.
    undo: Vec<Command>,
    /// How often a tick has a stray key or click in it, and for how many more ticks.
    noise: (f32, u32),
    /// Ticks of holding random keys before the next trip.
    wandering: u32,
    trip: Option<Trip>,
    goal_counts: GoalCounts,
    /// By the hash of a control's window and text, how often it was clicked.
    clicks: BTreeMap<u64, u32>,
    commands: Vec<Command>,
}

impl Monkey {
    /// A monkey for the commands that keys are bound to, where `axis NAME` stands for an axis.
    /// It leaves out those that are the platform's, cheat or stop the ticks.
    pub fn new<G: Game>(seed: u64, bound: impl IntoIterator<Item = Command>) -> Self {
        let (mut actions, mut axes, mut others) = (Vec::new(), Vec::new(), Vec::new());
        for command in bound {
            let entry = World::<G>::commands().find(|it| it.name == command.name());
            if command.release().is_some() {
                add_once(&mut actions, (command, false));
            } else if let ("axis", Ok(name), None) =
                (command.name(), command.text(0), command.argument(1))
            {
                add_once(&mut axes, (name.into(), command.player()));
            } else if entry.is_some_and(|it| it.kind != Kind::Platform && it.name != "pause")
                && command.builtin().is_none_or(|it| !it.cheat)
            {
                add_once(&mut others, command);
            }
        }
        Self {
            // Its numbers must not be the world's own.
            rng: Rng::new((seed, 1_u8).state_hash()),
            actions,
            axes,
            others,
            undo: Vec::new(),
            noise: (0.0, 0),
            wandering: 0,
            trip: None,
            goal_counts: GoalCounts::default(),
            clicks: BTreeMap::new(),
            commands: Vec::new(),
        }
    }

    /// The commands to run before the next tick.
    pub fn act<G: Game>(&mut self, world: &World<G>) -> impl Iterator<Item = Command> {
        self.commands.append(&mut self.undo);
        if self.noise.1 == 0 {
            let noise_rate = self.pick(&[0.0, 0.0, 0.0005, 0.002, 0.01, 0.2]);
            self.noise =
                (noise_rate, self.rng.range(100..if noise_rate > 0.1 { 500 } else { 6000 }));
        }
        self.noise.1 -= 1;
        if let Some(window) = world.gui().active_window() {
            self.steer(Vec2::ZERO);
            if self.rng.chance(0.4) {
                self.operate_window(world, window);
            }
        } else {
            self.explore(world);
        }
        if self.rng.chance(self.noise.0) {
            self.random_input(world);
        }
        self.commands.drain(..)
    }

    /// What a player would do about a command that the game gave the platform.
    pub fn answer(command: &Command) -> Option<Command> {
        "reply key f".parse().ok().filter(|_| command.name() == "capture_key")
    }

    fn operate_window<G: Game>(&mut self, world: &World<G>, window: &str) {
        let is_reading = world.line().is_some_and(|line| line.choices.is_empty());
        let is_typing =
            world.gui().focused().is_some_and(|it| it.kind == crate::gui::Kind::TextField);
        match self.rng.range(0..100) {
            0..80 if is_reading => self.tap("interact"),
            0..40 if is_typing => self.type_text(),
            0..20 => self.tap("interact"),
            20..55 => {
                let direction = self.pick(&["up", "down", "down", "left", "right"]);
                self.tap(direction);
            }
            55..83 => self.click_control(world, Some(window)),
            83..95 => self.tap("cancel"),
            _ => self.random_input(world),
        }
    }

    /// Clicks the less tried of two controls.
    fn click_control<G: Game>(&mut self, world: &World<G>, window: Option<&str>) {
        let is_usable = |it: &Element| {
            it.kind.is_control() && it.visible && window.is_none_or(|name| name == it.window)
        };
        let controls = || world.gui().elements().filter(is_usable);
        let count = controls().count();
        let key = |it: &Element| (Name::from(it.window), Name::from(it.text)).state_hash();
        let picks = [(); 2].map(|()| controls().nth(self.rng.range(0..count.max(1))));
        let tried = |it: &Element| self.clicks.get(&key(it)).copied().unwrap_or(0);
        let Some(control) = picks.into_iter().flatten().min_by_key(tried) else {
            return self.tap("interact");
        };
        *self.clicks.entry(key(&control)).or_default() += 1;
        let share = Vec2::new(self.rng.range(0.05..0.95), 0.5);
        self.click(control.area.min + control.area.size() * share);
    }

    fn explore<G: Game>(&mut self, world: &World<G>) {
        if self.wandering > 0 {
            self.wandering -= 1;
            return self.wander(world);
        }
        if self.trip.is_none() && self.rng.chance(0.85) {
            self.trip = self.goal_counts.choose(world, &mut self.rng);
        }
        match self.trip.as_mut().map(|trip| trip.follow(world)) {
            Some(Progress::Walk(direction)) => return self.steer(direction),
            Some(Progress::Use(direction)) => {
                self.steer(direction);
                return self.tap("interact");
            }
            Some(Progress::Done) => self.steer(Vec2::ZERO),
            Some(Progress::Stuck) | None => self.wandering = self.rng.range(5..60),
        }
        self.trip = None;
    }

    fn wander<G: Game>(&mut self, world: &World<G>) {
        if self.rng.chance(0.1) {
            let direction = [(); 2].map(|()| self.pick(&[-1.0, 0.0, 1.0]));
            self.steer(Vec2::new(direction[0], direction[1]));
        }
        if self.rng.chance(0.04) {
            self.tap("interact");
        }
        // With nobody to walk, the other keys and the pointer are the whole game.
        if self.rng.chance(0.2) && world.find("player").is_none() {
            self.random_input(world);
        }
    }

    /// Does one thing of all that a player can.
    fn random_input<G: Game>(&mut self, world: &World<G>) {
        let (screen, index) =
            (G::CONFIG.screen.size(), self.rng.range(0..self.actions.len().max(1)));
        let point = screen * Vec2::new(self.rng.range(-0.05..1.05), self.rng.range(-0.05..1.05));
        match self.rng.range(0..100) {
            0..40 => self.tap_at(index),
            40..55 => {
                self.hold(index, self.actions.get(index).is_some_and(|(_, is_down)| !is_down))
            }
            55..65 => self.commands.push(Command::pointer(point.round())),
            65..75 => self.click(point),
            75..82 => self.click_control(world, None),
            82..86 => self.type_text(),
            86..90 => {
                let steps = self.pick(&[-3.0, -1.0, 0.5, 1.0]);
                self.commands.push(Command::wheel(steps));
            }
            90..98 => {
                let value = self.pick(&[-1.0, -0.5, 0.25, 1.0]);
                if let Some((name, player)) = self.rng.pick(&self.axes) {
                    self.commands.push(Command::axis(name, value).as_player(*player));
                    self.undo.push(Command::axis(name, 0.0).as_player(*player));
                }
            }
            _ => self.commands.extend(self.rng.pick(&self.others).cloned()),
        }
    }

    fn type_text(&mut self) {
        let text = self.pick(&TEXTS);
        self.commands.push(Command::typed(text));
    }

    fn click(&mut self, point: Vec2) {
        if let Some(index) = self.action("click") {
            self.hold(index, false);
            let Vec2 { x, y } = point.round();
            self.commands.extend(format!("click {x} {y}").parse());
        }
    }

    /// Holds the directions that lead toward `heading`, and no others.
    fn steer(&mut self, heading: Vec2) {
        for (name, direction) in DIRECTIONS {
            self.action(name)
                .into_iter()
                .for_each(|it| self.hold(it, direction.dot(heading) > 0.0));
        }
    }

    fn tap(&mut self, name: &str) {
        self.action(name).into_iter().for_each(|index| self.tap_at(index));
    }

    /// Presses an action for one tick.
    fn tap_at(&mut self, index: usize) {
        self.hold(index, false);
        if let Some((press, _)) = self.actions.get(index) {
            self.commands.push(press.clone());
            self.undo.extend(press.release());
        }
    }

    fn hold(&mut self, index: usize, down: bool) {
        if let Some((press, is_down)) = self.actions.get_mut(index).filter(|it| it.1 != down) {
            *is_down = down;
            self.commands.extend(if down { Some(press.clone()) } else { press.release() });
        }
    }

    fn action(&self, name: &str) -> Option<usize> {
        self.actions
            .iter()
            .position(|(it, _)| it.player() == 1 && it.action() == Some((name, true)))
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.rng.range(0..items.len())]
    }
}

fn add_once<T: PartialEq>(list: &mut Vec<T>, item: T) {
    if !list.contains(&item) {
        list.push(item);
    }
}
