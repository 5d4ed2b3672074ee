//! What a game's own rules for its content work with.

use crate::command::Command;
use crate::content::Problems;
use crate::schema::Schema;
use crate::world::maps::destination;
use crate::{Content, Error, Game};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{string::String, string::ToString, vec::Vec};
use core::fmt::Display;

/// What a game's own rules work with. See [`Game::check`], [`Game::check_command`] and
/// [`Class::check`](crate::Class::check).
///
/// A mistake is reported at the place that is being checked: an object of a map, a step of a
/// dialogue, or the entry of a table that [`at`](Self::at) names.
///
/// ```
/// # use miniflow_core::{Content, check_content, content::MemoryFiles};
/// use miniflow_core::prelude::*;
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Market;
///
///     impl Game for Market {
///         fn check(check: &mut Check<Self>) {
///             for (id, item) in check.catalog().items.iter() {
///                 check.at(format_args!("items.{id}.icon"), |check| check.sprite(&item.icon));
///             }
///         }
///     }
///
///     #[derive(Clone, Default, Data)]
///     struct Books { items: Table<Item> }
///     impl Catalog for Books {}
///
///     #[derive(Clone, Default, Data)]
///     struct Item { icon: String }
/// }
/// # let files = MemoryFiles::new().with("assets/items.json", r#"{"pie": {"icon": "pye"}}"#);
/// # let mistakes = check_content::<Market>(&files, Content::default(), &[], &[]);
/// # assert_eq!(mistakes[0].to_string(), r#"assets/items.json: line 1, column 18: unknown sprite "pye""#);
/// ```
pub struct Check<'a, G: Schema> {
    pub(crate) content: &'a Content,
    pub(crate) catalog: &'a G::Catalog,
    pub(crate) tables: &'a Problems,
    /// The name of each sound, under all that finds it, in lowercase.
    pub(crate) sounds: BTreeMap<String, &'a str>,
    pub(crate) site: Site,
    pub(crate) mistakes: Vec<Error>,
    pub(crate) references: References,
    pub(crate) reach: Option<f32>,
}

/// Where the check is.
#[derive(Clone, Default)]
pub(crate) struct Site {
    /// An error with the file and place, and no message.
    pub(crate) place: Option<Error>,
    /// A path into the tables, whose line is looked up only for a mistake.
    pub(crate) in_tables: Option<String>,
    /// The path of the map.
    pub(crate) map: Option<String>,
    /// The id of the trigger, which the player must reach for its commands to run.
    pub(crate) trigger: Option<u32>,
    /// The dialogue node.
    pub(crate) node: Option<String>,
}

/// What one part of the content says about another, which is checked when all has been read.
#[derive(Default)]
pub(crate) struct References {
    /// Commands that are still to be checked.
    pub(crate) commands: Vec<(Site, Command)>,
    /// Globals.
    pub(crate) set: BTreeSet<String>,
    /// What comes before the `*` in those that end in one.
    pub(crate) families: BTreeSet<String>,
    pub(crate) read: Vec<(Site, String)>,
    /// Dialogue nodes.
    pub(crate) nodes: Vec<(Site, String)>,
    /// From a node, or from outside the dialogue, to a node.
    pub(crate) jumps: Vec<(Option<String>, String)>,
    /// Map and spot.
    pub(crate) doors: Vec<(Site, String, String)>,
    pub(crate) entities: Vec<(Site, String)>,
    pub(crate) spawned: BTreeSet<String>,
    /// The names of the entities' variables that something reads or sets.
    pub(crate) properties: BTreeSet<String>,
    /// Key and message.
    pub(crate) expected: Vec<(Site, String, String)>,
    pub(crate) fulfilled: BTreeSet<String>,
}

impl<'a, G: Game> Check<'a, G> {
    /// The game's [tables](crate::Catalog). What it gives does not hold on to `check`.
    pub fn catalog(&self) -> &'a G::Catalog {
        self.catalog
    }

    /// The game's sprites, strings and dialogue.
    pub fn content(&self) -> &'a Content {
        self.content
    }

    /// Reports an error, if there is one, and otherwise gives the value.
    pub fn report<T>(&mut self, result: Result<T, Error>) -> Option<T> {
        let site = &self.site;
        result.map_err(|error| self.mistakes.push(site.locate_error(self.tables, &error))).ok()
    }

    /// Runs rules on a part of the tables, such as `items.apple.icon`.
    pub fn at<T>(&mut self, place: impl Display, rules: impl FnOnce(&mut Self) -> T) {
        self.within(Site { in_tables: Some(place.to_string()), ..Site::default() }, rules);
    }

    pub(crate) fn within<T>(&mut self, site: Site, rules: impl FnOnce(&mut Self) -> T) {
        let outer = core::mem::replace(&mut self.site, site);
        rules(self);
        self.site = outer;
    }

    pub(crate) fn fail(&mut self, error: Error) {
        self.report::<()>(Err(error));
    }

    /// There must be a sprite of this name.
    pub fn sprite(&mut self, name: &str) {
        self.report(self.content.sprites.find(name));
    }

    /// There must be a sound of this name.
    pub fn sound(&mut self, name: &str) {
        if !self.sounds.contains_key(&name.to_ascii_lowercase()) {
            let known: BTreeSet<_> = crate::sort::inserted(self.sounds.values().copied());
            self.fail(Error::unknown("sound", name, known));
        }
    }

    /// There must be such a dialogue node, and a talk can begin there.
    pub fn talk(&mut self, node: &str) {
        if let Some(node) = self.report(self.content.dialogues.find(node)) {
            self.references.jumps.push((self.site.node.clone(), node.into()));
        }
    }

    /// There must be an object of this name: in the map that is being checked, or else in any.
    pub fn entity(&mut self, name: &str) {
        self.references.entities.push((self.site.clone(), name.into()));
    }

    /// This leads to a map, and to the object named `spot` unless that is empty. In a map, the
    /// path may be written as that of a door.
    pub fn door(&mut self, path: &str, spot: &str) {
        let from = self.site.map.as_deref().unwrap_or_default();
        if let Some(path) = self.report(destination(path, from)) {
            self.references.doors.push((self.site.clone(), path, spot.into()));
        }
    }

    /// The game's code enters this map, so the player's way begins there.
    pub fn start(&mut self, path: &str) {
        self.door(path, "");
    }

    /// A command is given here, which is checked as if content gave it.
    pub fn command(&mut self, command: &Command) {
        self.references.commands.push((self.site.clone(), command.clone()));
    }

    /// The game's code sets this global. A `*` at the end stands for any ending.
    pub fn sets(&mut self, global: &str) {
        let global = global.trim_start_matches(':');
        self.references.set.insert(global.into());
        self.references.families.extend(global.strip_suffix('*').map(String::from));
    }

    /// This global is read here, so something must set it.
    pub fn reads(&mut self, global: &str) {
        self.references.read.push((self.site.clone(), global.trim_start_matches(':').into()));
    }

    /// The game's code reads a property of this name, although no class declares it.
    pub fn property(&mut self, name: &str) {
        self.references.properties.insert(name.into());
    }

    /// The game's code gives some entity this name.
    pub fn spawns(&mut self, name: &str) {
        self.references.spawned.insert(name.into());
    }

    /// Reports `message` here unless some rule calls [`fulfill`](Self::fulfill) with this key,
    /// before or after: for a quest stage that something must advance.
    pub fn expect(&mut self, key: impl Display, message: impl Display) {
        self.references.expected.push((self.site.clone(), key.to_string(), message.to_string()));
    }

    /// See [`expect`](Self::expect).
    pub fn fulfill(&mut self, key: impl Display) {
        self.references.fulfilled.insert(key.to_string());
    }

    /// Checks the entries of one of [`Saves::renames`](crate::save::Saves) in
    /// `assets/former_names.json`: each current name must exist, and no former one may.
    pub fn renames(&mut self, kind: &str, exists: impl Fn(&str) -> bool) {
        self.mistakes.extend(self.content.check_renames(kind, exists));
    }

    /// How far from the player's body, in pixels, a thing can be used. It starts as a cell and a half.
    pub fn reach(&mut self, pixels: f32) {
        self.reach = Some(pixels);
    }
}

impl References {
    pub(crate) fn is_in_family(&self, global: &str) -> bool {
        let mut starts = (0..=global.len()).filter_map(|end| global.get(..end));
        starts.any(|start| self.families.contains(start))
    }
}

impl Site {
    pub(crate) fn at(place: Error) -> Self {
        Self { place: Some(place), ..Self::default() }
    }

    pub(crate) fn locate_error(&self, tables: &Problems, error: &Error) -> Error {
        match (&self.place, &self.in_tables) {
            (Some(place), _) => place.with_message(error),
            (_, Some(path)) => tables.place(path, error.clone()),
            _ => error.clone().in_file("the game's code"),
        }
    }
}
