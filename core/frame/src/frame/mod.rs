//! The picture of one tick: the [`Frame`] that the logic writes and a renderer draws.
//!
//! ```
//! use miniflow_core::{Color, Vec2, frame::Frame};
//!
//! let mut frame = Frame::default();
//! frame.world(64).circle(Vec2::new(40.0, 30.0), 8.0, Color::hex(0xffcc00));
//! frame.gui().line(Vec2::ZERO, Vec2::new(100.0, 0.0), 2.0, Color::WHITE);
//! frame.overlay(Color::BLACK.with_alpha(0.5));
//! ```

mod camera;
mod canvas;
mod entities;
mod instance;
mod particles;
mod pixels;
#[cfg(feature = "bytemuck")]
mod pod;
mod scenery;
mod screen;

pub use camera::{Camera, View};
pub use canvas::{Canvas, Paint};
#[doc(hidden)]
pub use entities::Entities;
pub use instance::Instance;
#[doc(hidden)]
pub use instance::{Depth, Kind};
#[doc(inline)]
pub use miniflow_level::level::{Blend, LevelChanges};
pub use particles::Emitter;
pub use pixels::{GlyphBitmap, Pixels};
#[doc(hidden)]
pub use scenery::{LevelStyle, layer_distances, tile_object, tile_placement};
#[doc(hidden)]
pub use screen::Letterbox;
pub use screen::{Scaling, Screen};

use crate::text::Fonts;
use alloc::{sync::Arc, vec::Vec};
use miniflow_base::{Bounds, Color, Data, Vec2};
use miniflow_level::{level::Level, sprite::Sprites};

/// The distance from the camera that entities have unless they are given another.
pub const DEFAULT_Z: i16 = 64;
/// Lights and the ambient colour act on all that is farther than this. The rest shines by itself.
pub const UNLIT_Z: i16 = -1024;

/// What is drawn over the world, in this order, in pixels of the virtual screen.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Plane {
    /// Fades, flashes and tints.
    Overlay,
    /// Panels, bars and icons.
    Gui,
    /// The GUI's text.
    GuiText,
    /// The console and other tools.
    Tools,
}

impl Plane {
    /// Every plane, from back to front.
    pub const ALL: [Self; 4] = [Self::Overlay, Self::Gui, Self::GuiText, Self::Tools];
}

/// All that one tick shows. It holds no pixels, and reusing it allocates nothing.
// What a `Canvas` adds to the world is kept apart from the entities, in any order, and the renderer
// merges it with them and the level's layers by `Depth`.
#[derive(Clone, Debug)]
pub struct Frame {
    /// The tick that it shows.
    pub tick: u64,
    /// Game time in seconds, which animates tiles.
    pub time: f64,
    /// The game time from `from` to `to`, in seconds.
    pub tick_seconds: f32,
    /// The virtual screen.
    pub screen: Screen,
    /// What shows where nothing is drawn.
    pub background: Color,
    /// Where the camera looks.
    pub view: View,
    /// The light where no lamp reaches. White turns lighting off.
    pub ambient: Color,
    /// The catalogue that its pictures come from.
    pub sprites: Arc<Sprites>,
    /// The fonts that its text is laid out with.
    pub fonts: Arc<Fonts>,
    /// The level, whose tile and image layers the renderer draws.
    pub level: Option<Arc<Level>>,
    /// Whether the level is in play or only a picture.
    #[doc(hidden)]
    pub level_style: LevelStyle,
    /// How the level differs from its file.
    #[doc(hidden)]
    pub changes: LevelChanges,
    /// Whether a world that writes this frame draws its gizmos.
    pub gizmos: bool,
    /// The entities in view.
    #[doc(hidden)]
    pub sorted: Entities,
    drawings: Vec<(Depth, Instance)>,
    lights: Vec<Instance>,
    planes: [Vec<(Option<Bounds>, Instance)>; Plane::ALL.len()],
}

impl Default for Frame {
    fn default() -> Self {
        Self {
            tick: 0,
            time: 0.0,
            tick_seconds: 0.0,
            screen: Screen::default(),
            background: Color::BLACK,
            view: View::still(Screen::default().size() * 0.5),
            ambient: Color::WHITE,
            sprites: Arc::default(),
            fonts: Arc::default(),
            level: None,
            level_style: LevelStyle::Play,
            changes: LevelChanges::default(),
            gizmos: false,
            sorted: Entities::default(),
            drawings: Vec::new(),
            lights: Vec::new(),
            planes: Default::default(),
        }
    }
}

impl Frame {
    /// Removes all instances and lights and turns lighting off. The other fields stay.
    pub fn clear(&mut self) {
        self.ambient = Color::WHITE;
        self.sorted.clear();
        self.drawings.clear();
        self.lights.clear();
        self.planes.iter_mut().for_each(Vec::clear);
    }

    /// Makes this a copy of `other`, in the memory that it already has.
    #[doc(hidden)]
    pub fn copy_from(&mut self, other: &Self) {
        (self.tick, self.time, self.tick_seconds) = (other.tick, other.time, other.tick_seconds);
        (self.screen, self.view) = (other.screen, other.view);
        (self.background, self.ambient) = (other.background, other.ambient);
        self.sprites.clone_from(&other.sprites);
        self.fonts.clone_from(&other.fonts);
        self.level.clone_from(&other.level);
        (self.level_style, self.gizmos) = (other.level_style, other.gizmos);
        self.changes.copy_from(&other.changes);
        self.sorted.copy_from(&other.sorted);
        self.drawings.clone_from(&other.drawings);
        self.lights.clone_from(&other.lights);
        self.planes.clone_from(&other.planes);
    }

    /// Draws in the world at the distance `z`, in front of the entities at that distance.
    pub fn world(&mut self, z: i16) -> Canvas<'_> {
        self.world_at(Depth::new(z, f32::INFINITY))
    }

    /// Draws in the world, sorted among the entities.
    #[doc(hidden)]
    pub fn world_at(&mut self, depth: Depth) -> Canvas<'_> {
        Canvas::in_world(&mut self.drawings, depth, self.tick_seconds, &self.fonts)
    }

    /// Draws on the virtual screen, over the world and its overlays.
    pub fn gui(&mut self) -> Canvas<'_> {
        self.plane(Plane::Gui)
    }

    /// Draws on one plane of the virtual screen.
    #[doc(hidden)]
    pub fn plane(&mut self, plane: Plane) -> Canvas<'_> {
        Canvas::on_screen(&mut self.planes[plane as usize], self.tick_seconds, &self.fonts)
    }

    /// Covers the world, but not the GUI, with a colour: a fade.
    pub fn overlay(&mut self, color: Color) {
        self.overlay_with(color, Blend::Normal);
    }

    /// An overlay that is added, for a flash, or multiplied, for a tint.
    pub fn overlay_with(&mut self, color: Color, blend: Blend) {
        let size = self.screen.size();
        let cover = Instance::rect(size * 0.5, size).with_tint(color).with_blend(blend);
        self.plane(Plane::Overlay).draw(cover);
    }

    /// Adds a soft light to the [`ambient`](Self::ambient) colour. Its alpha is its strength.
    /// Set the result's `to` for a light that moves.
    pub fn light(&mut self, at: Vec2, radius: f32, color: Color) -> &mut Instance {
        self.lights.push_mut(Instance::glow(at, radius).with_tint(color))
    }

    /// The entities, from back to front.
    pub fn entities(&self) -> impl ExactSizeIterator<Item = Instance> + Clone {
        self.sorted.range(0..self.sorted.order.len())
    }

    /// Lets a hook change each entity, from back to front. Their order stays.
    pub fn change_entities(&mut self, change: impl FnMut(&mut Instance)) {
        self.sorted.change(change);
    }

    /// What canvases drew in the world, in the order of the calls.
    #[doc(hidden)]
    pub fn drawings(&self) -> &[(Depth, Instance)] {
        &self.drawings
    }

    /// The lights.
    #[doc(hidden)]
    pub fn lights(&self) -> &[Instance] {
        &self.lights
    }

    /// What is on a plane, each with the box that it is cut to.
    #[doc(hidden)]
    pub fn on_plane(&self, plane: Plane) -> &[(Option<Bounds>, Instance)] {
        &self.planes[plane as usize]
    }
}
