//! Scenes: what is on screen at one time, with its own entities, camera and clock.

use crate::animation::Playback;
use crate::component::{Signatures, Store};
use crate::cx::Emitter;
use crate::data::Sparse;
use crate::frame::Camera;
use crate::gui::Windows;
use crate::hierarchy::Hierarchy;
use crate::level::Level;
use crate::physics::{Physics, Walls};
use crate::schema::{Schema, StoredEntry};
use crate::signal::Subscribers;
use crate::table::{LookColumns, Table};
use crate::task::Tasks;
use crate::visuals::SceneVisuals;
use crate::world::{SharedByScenes, maps::ActiveMap};
use crate::world_text::WorldText;
use crate::{Color, Cx, Data, Game, Name, Time, Variables, Vec2};
use alloc::vec::Vec;
use alloc::{string::String, vec};

/// A scene that code makes: a title screen, a battle. Its fields are its arguments, and its name
/// is that of its type.
///
/// ```
/// use miniflow_core::prelude::*;
///
/// miniflow_core::world! {
///     #[derive(Clone, Default, Data)]
///     struct Quest;
///     impl Game for Quest {}
///
///     #[derive(Clone, Default, Data)]
///     struct Battle { rats: u32 }
///
///     impl Scene for Battle {
///         fn enter(&self, cx: &mut Cx) {
///             cx.set_background(Color::hex(0x301020));
///             for rat in 0..self.rats {
///                 cx.spawn_with((), Vec2::new(40.0 * rat as f32, 60.0));
///             }
///         }
///     }
/// }
///
/// let mut world = World::default();
/// world.with(|cx| cx.push_scene(Battle { rats: 3 }));
/// assert_eq!(world.scene_name(), "Battle");
/// world.with(|cx| cx.pop_scene());
/// assert_eq!(world.scene_name(), "");
/// ```
pub trait Scene: StoredEntry {
    /// Fills the scene, which starts empty.
    fn enter(&self, cx: &mut Cx<Self::Game>);
}

/// A Tiled map as a scene. Its name is the stem of its file's.
#[derive(Clone, Debug, Default, PartialEq, Data)]
pub struct Map {
    pub(crate) path: String,
    pub(crate) spot: String,
    /// The map was not made for this game, so what the game does not know is only a warning.
    pub(crate) foreign: bool,
    /// A player is added if the map has none.
    pub(crate) needs_player: bool,
    /// Where the player arrives, whatever the spot.
    pub(crate) position: Option<Vec2>,
}

impl Map {
    /// The map at this path, such as `levels/inn.tmj`.
    pub fn new(path: &str) -> Self {
        Self { path: path.into(), ..Self::default() }
    }

    /// A map with no file, of so many columns and rows, that [`Game::generate_level`] fills with
    /// the tiles of the tileset at this path. It is generated when it is first entered, and from
    /// then on kept with the marks, so its tiles stay as they were left and are in saves.
    pub fn generated(name: &str, tileset: &str, columns: u32, rows: u32) -> Self {
        Self::new(&Level::generated_path(name, tileset, [columns, rows]))
    }

    /// Its path, by which [`Cx::forget_marks`] knows it.
    pub fn path(&self) -> &str {
        &self.path
    }

    /// Has the player arrive at the object of this name.
    #[must_use]
    pub fn at(self, spot: &str) -> Self {
        Self { spot: spot.into(), ..self }
    }

    /// Has the player arrive at this point.
    #[must_use]
    pub fn at_point(self, position: Vec2) -> Self {
        Self { position: Some(position), ..self }
    }
}

/// A [`Scene`] or a [`Map`].
#[diagnostic::on_unimplemented(message = "`{Self}` is not a `Scene` or a `Map`")]
pub trait Destination<G: Game> {
    #[doc(hidden)]
    fn into_source(self) -> Source<G::Stored>;
}

impl<S: Scene> Destination<S::Game> for S {
    fn into_source(self) -> Source<<S::Game as Schema>::Stored> {
        Source::Code(self.store())
    }
}

impl<G: Game> Destination<G> for Map {
    fn into_source(self) -> Source<G::Stored> {
        Source::Map(self)
    }
}

#[doc(hidden)]
#[derive(Clone, Default, Data)]
pub enum Source<Stored> {
    /// The scene under this one.
    #[default]
    Covered,
    Code(Stored),
    Map(Map),
}

/// A change of scene that waits for the tick's end, or for its map.
#[derive(Clone, Default, Data)]
pub(crate) struct SceneChange<Stored> {
    pub(crate) to: Source<Stored>,
    /// The scene that is left stays under the new one.
    pub(crate) covers: bool,
}

/// One scene. Hooks get its tables to share and all the rest to change, hence the split.
pub(crate) struct SceneState<G: Schema> {
    pub(crate) tables: Vec<Table>,
    pub(crate) camera: Camera,
    pub(crate) time: Time,
    pub(crate) storage: SceneStorage<G>,
}

pub(crate) struct SceneStorage<G: Schema> {
    pub(crate) classes: G::Classes,
    pub(crate) components: G::Components,
    pub(crate) physics: Physics,
    pub(crate) walls: Walls,
    pub(crate) map: ActiveMap,
    pub(crate) scene_data: SceneData<G::Stored>,
    /// Those after the scene's first.
    pub(crate) cameras: Vec<Camera>,
    pub(crate) visuals: SceneVisuals,
}

/// The part of a scene that derives all that a snapshot needs.
#[derive(Clone, Default, Data)]
pub(crate) struct SceneData<Stored> {
    pub(crate) name: Name,
    pub(crate) background: Color,
    pub(crate) ambient: Color,
    pub(crate) signatures: Signatures,
    pub(crate) names: crate::names::Names,
    /// What levels gave entities beyond the variables of their classes.
    pub(crate) properties: Store<Variables>,
    pub(crate) texts: Store<WorldText>,
    pub(crate) windows: Windows,
    pub(crate) visit: crate::save::Visit,
    pub(crate) hierarchy: Hierarchy,
    pub(crate) tasks: Tasks<Stored>,
    pub(crate) subscribers: Subscribers<Stored>,
    pub(crate) playbacks: Sparse<Store<Playback>>,
    pub(crate) emitters: Sparse<Vec<Emitter>>,
}

impl<G: Schema> core::ops::Deref for SceneStorage<G> {
    type Target = SceneData<G::Stored>;

    #[inline]
    fn deref(&self) -> &Self::Target {
        &self.scene_data
    }
}

impl<G: Schema> core::ops::DerefMut for SceneStorage<G> {
    #[inline]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.scene_data
    }
}

impl<G: Game> SceneState<G> {
    pub(crate) fn cameras(&self) -> impl DoubleEndedIterator<Item = &Camera> {
        [&self.camera].into_iter().chain(&self.storage.cameras)
    }

    /// The point of the world under a point of the screen, in the foremost camera that is there.
    pub(crate) fn point_under(&self, point: Vec2) -> Vec2 {
        self.cameras().rfind(|it| it.area().contains(point)).unwrap_or(&self.camera).to_world(point)
    }

    pub(crate) fn empty(time: Time, shared: &mut SharedByScenes<G>) -> Self {
        let mut physics = Physics::new();
        physics.use_vector = shared.vector;
        physics.workers = shared.workers;
        let table = |(index, class): (usize, &crate::schema::ClassInfo)| {
            let shown = class.look.shown(|name| shared.sprite(name), 0);
            let table = Table::new(index, &class.body, LookColumns::new(&class.look, shown));
            table.rest.gained_layer.set(class.body.collision_layer().is_some());
            table
        };
        for pair in G::PAIRS {
            physics.declare(pair.active, pair.passive, pair.response);
        }
        let (background, subscribers) = (G::CONFIG.background, vec![Vec::new(); G::SIGNALS.len()]);
        let scene_data = SceneData { background, subscribers, ..SceneData::default() };
        let (classes, components, walls, map, cameras, visuals) = Default::default();
        Self {
            tables: G::CLASSES.iter().enumerate().map(table).collect(),
            camera: Camera::new(G::CONFIG.screen),
            time,
            storage: SceneStorage {
                classes,
                components,
                physics,
                walls,
                map,
                scene_data,
                cameras,
                visuals,
            },
        }
    }
}

/// Scenes. A change takes place when the tick ends, and several take place in order.
impl<G: Game> Cx<'_, G> {
    fn change_scene(&mut self, to: Source<G::Stored>, covers: bool) {
        self.shared.pending.scene_changes.push_back(SceneChange { to, covers });
    }

    /// Ends this scene and enters another. If a map fails to load, this scene goes on.
    pub fn switch_scene(&mut self, to: impl Destination<G>) {
        self.change_scene(to.into_source(), false);
    }

    /// Enters another scene over this one, which is neither updated nor drawn until then.
    pub fn push_scene(&mut self, to: impl Destination<G>) {
        self.change_scene(to.into_source(), true);
    }

    /// Ends this scene and goes back to the one under it, which is as it was left.
    pub fn pop_scene(&mut self) {
        self.change_scene(Source::Covered, false);
    }

    /// The name of this scene. The one that a game starts in has none.
    pub fn scene_name(&self) -> &str {
        &self.storage.name
    }

    /// The map that this scene was made from.
    pub fn level(&self) -> Option<&Level> {
        self.storage.walls.level().map(|level| &**level)
    }

    /// Sets the colour behind this scene.
    pub fn set_background(&mut self, color: Color) {
        self.storage.background = color;
    }

    /// Sets the light where no lamp reaches. White, as it starts, turns lighting off.
    pub fn set_ambient(&mut self, color: Color) {
        self.storage.ambient = color;
    }
}
