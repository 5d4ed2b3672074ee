use crate::dialogue::{BoxStyle, Line};
use crate::frame::{Frame, Screen};
use crate::gui::Theme;
use crate::level::{Layer, LevelBuilder, Object};
use crate::save::{Document, Draft, Outcome, Saves};
use crate::schema::Schema;
use crate::{Bounds, Brush, Color, Cx, Error, Spawn};
use crate::{Check, command::Command};
use crate::{Entity, Me, Value, Vec2};
use alloc::vec::Vec;
use miniflow_base::setters;

/// A game. The type that implements this is the state that outlives scenes, which hooks reach as
/// `cx.state`. A crate has one.
#[allow(unused_variables)]
pub trait Game: Schema {
    /// Its name, window and screen.
    const CONFIG: Config = Config::new("Miniflow");
    /// What goes into its saves.
    const SAVES: Saves = Saves::new(1);
    /// The language that its dialogue and tables are written in.
    const LANGUAGE: &'static str = "en";
    /// The layout of its dialogue box.
    const DIALOGUE_BOX: BoxStyle = BoxStyle::DEFAULT;

    /// Runs once, before the first tick. It fills the first scene, or switches to another.
    fn start(cx: &mut Cx<Self>) {}

    /// Decides what becomes of each object of a map, which covers `bounds` in pixels. An error
    /// keeps the map from being entered.
    fn spawn_object(
        cx: &mut Cx<Self>,
        layer: &Layer,
        object: &Object,
        bounds: Bounds,
    ) -> Result<Spawn, Error> {
        Ok(Spawn::ByClass)
    }

    /// Fills a [generated map](crate::Map::generated) when it is first entered. `cx` is that of its
    /// empty scene, and `level.level().name()` tells which map it is. An error keeps it from being
    /// entered.
    fn generate_level(cx: &mut Cx<Self>, level: &mut LevelBuilder) -> Result<(), Error> {
        Ok(())
    }

    /// Runs when a map has been entered: after the `create` and `start` hooks of its entities, and
    /// before its conditions.
    fn level_entered(cx: &mut Cx<Self>) {}

    /// Runs when content is checked: the game's own rules, and what its code sets and enters.
    fn check(check: &mut Check<Self>) {}

    /// Runs when content is checked, wherever that gives one of the game's own commands. The
    /// number and the types of its arguments are right.
    fn check_command(check: &mut Check<Self>, command: &Command) {}

    /// Runs when content is checked, wherever that reads a name which [`lookup`](Self::lookup)
    /// answers for.
    fn check_lookup(check: &mut Check<Self>, name: &str) {}

    /// Runs first in every tick, also while [`Time::paused`](crate::Time::paused).
    fn before_update(cx: &mut Cx<Self>) {}

    /// Runs last in every tick, also while [`Time::paused`](crate::Time::paused).
    fn after_update(cx: &mut Cx<Self>) {}

    /// Answers for a variable with a dot in its name that is no entity's, such as `items.apple`.
    /// Conditions, lines of dialogue, `get` and `expect` read it.
    fn lookup(&self, variable: &str) -> Option<Value> {
        None
    }

    /// Changes the dialogue box's copy of the theme, in each tick that it shows.
    fn style_dialogue(cx: &Cx<Self>, theme: &mut Theme) {}

    /// Runs when the player passes a line, with the choice that was picked: for a log of dialogue.
    fn line_passed(cx: &mut Cx<Self>, line: &Line, choice: Option<usize>) {}

    /// Runs when a stage direction turns an entity up, down, left or right, for a class that keeps
    /// which way it faces.
    fn actor_turned(cx: &mut Cx<Self>, me: Me, facing: Vec2) {}

    /// Runs when a talk is over, with the node that it began at and the entity that it was with.
    fn talk_ended(cx: &mut Cx<Self>, node: &str, with: Entity) {}

    /// Runs before each save. An error refuses it.
    fn before_save(cx: &mut Cx<Self>, draft: &mut Draft) -> Result<(), Error> {
        Ok(())
    }

    /// Turns a save of version `from` into one of the next version.
    fn migrate(from: u32, save: &mut Document) -> Result<(), Error> {
        Ok(())
    }

    /// Runs when a save's state is loaded, before its map is entered. It resets what is not
    /// saved, and adds to `dropped` what it removes because the game no longer knows it.
    fn after_load(cx: &mut Cx<Self>, dropped: &mut Vec<Error>) {}

    /// Runs after [`after_load`](Self::after_load). An error refuses the save, which is then kept:
    /// for one that could not be played to the end.
    fn validate_load(cx: &Cx<Self>) -> Result<(), Error> {
        Ok(())
    }

    /// Is told what came of a save or a load.
    fn save_outcome(cx: &mut Cx<Self>, slot: &str, outcome: &Outcome) {}

    /// Runs after each tick that a monkey plays. It states the game's invariants, and marks what
    /// the monkey has reached.
    fn watch(world: &crate::World<Self>, watch: &mut crate::watch::Watch) {}

    /// Draws what belongs to no entity, such as a score.
    fn draw(&self, brush: &mut Brush<Self>) {}

    /// Runs on the render thread before each frame is drawn, and may change it.
    fn pre_render(frame: &mut Frame) {}

    /// Runs on the render thread after each frame is drawn.
    fn post_render(frame: &Frame) {}
}

/// How sprites move between two ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Motion {
    /// Toward where velocity and acceleration will take them, stopping at walls. No delay.
    #[default]
    Predict,
    /// From the last tick's position to this one's. Never wrong, but one tick late.
    Blend,
}

/// What a game fixes about itself.
///
/// ```
/// # use miniflow_core::Config;
/// const CONFIG: Config = Config::new("Swamp").screen(384, 216).bindings("bind f +fire");
/// ```
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The window's title.
    pub title: &'static str,
    /// The virtual screen, which is scaled to the window.
    pub screen: Screen,
    /// The window's first size, in points.
    pub window: [u32; 2],
    /// What a scene's background starts as.
    pub background: Color,
    /// How sprites move between ticks.
    pub motion: Motion,
    /// Ticks a second.
    pub tick_rate: u32,
    /// `bind` commands, which go over the engine's own.
    pub bindings: &'static str,
    /// Whether the console, `--debug` and cheating commands are allowed.
    pub cheats: bool,
    /// Sprites that the game draws or computes: the name, width and height of each.
    pub canvases: &'static [(&'static str, [u32; 2])],
    /// How many can play, from 1 to 4. Further pads are players 1, 2 and so on again, so a game for
    /// one answers to every pad.
    pub players: usize,
    /// Whether the game is told which device each player uses, and what its keys are called. See
    /// [`Controls::prompt`](crate::input::Controls::prompt).
    pub prompts: bool,
    /// Whether dragging a list scrolls it, as players expect on a touch screen.
    pub drag_scrolling: bool,
    /// What a touch screen shows over the game, as the first player's pad: each control's label, and
    /// a button such as `pad_a`, or `left_stick` or `right_stick`.
    pub touch_controls: &'static [(&'static str, &'static str)],
}

impl Config {
    /// A game of this title, with a screen of 320 × 180 in a window of 1280 × 720.
    pub const fn new(title: &'static str) -> Self {
        Self {
            title,
            screen: Screen::new(320, 180),
            window: [1280, 720],
            background: Color::BLACK,
            motion: Motion::Predict,
            tick_rate: 50,
            bindings: "",
            cheats: true,
            canvases: &[],
            players: crate::command::PLAYERS,
            prompts: false,
            drag_scrolling: false,
            touch_controls: &[],
        }
    }

    /// Sets the size of the virtual screen.
    #[must_use]
    pub const fn screen(mut self, width: u32, height: u32) -> Self {
        self.screen.width = width;
        self.screen.height = height;
        self
    }

    /// Sets how the virtual screen grows to the window.
    #[must_use]
    pub const fn scaling(mut self, scaling: crate::frame::Scaling) -> Self {
        self.screen.scaling = scaling;
        self
    }

    /// Sets how pictures are sampled.
    #[must_use]
    pub const fn filter(mut self, filter: crate::frame::Filter) -> Self {
        self.screen.filter = filter;
        self
    }

    /// Sets whether the world is drawn on the art's own grid of pixels.
    #[must_use]
    pub const fn low_resolution(mut self, on: bool) -> Self {
        self.screen.low_resolution = on;
        self
    }

    /// Sets the window's first size.
    #[must_use]
    pub const fn window(self, width: u32, height: u32) -> Self {
        Self { window: [width, height], ..self }
    }

    setters!(background: Color, motion: Motion);
    setters!(tick_rate: u32, bindings: &'static str, cheats: bool);
    setters!(canvases: &'static [(&'static str, [u32; 2])]);
    setters!(players: usize, prompts: bool, drag_scrolling: bool);
    setters!(touch_controls: &'static [(&'static str, &'static str)]);
}
