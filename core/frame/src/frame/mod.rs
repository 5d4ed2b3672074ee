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
mod canvas_image;
mod entities;
mod instance;
mod material;
mod material_table;
mod particles;
mod pixels;
#[cfg(feature = "bytemuck")]
mod pod;
mod scenery;
mod screen;
mod shader;
mod tracking;

#[doc(hidden)]
pub use camera::Viewport;
pub use camera::{Camera, View};
#[doc(hidden)]
pub use canvas::Target;
pub use canvas::{Canvas, Paint};
#[doc(hidden)]
pub use canvas_image::{CanvasContent, add_canvas, canvas_image, find_canvas, is_canvas};
#[doc(hidden)]
pub use entities::Entities;
pub use instance::Instance;
#[doc(hidden)]
pub use instance::{Depth, Kind, rotation_steps};
pub use material::{Material, Parameter};
#[doc(hidden)]
pub use material_table::{Catalogs, MaterialTable};
#[doc(inline)]
pub use miniflow_level::level::{Blend, LevelChanges};
pub use particles::Emitter;
pub use pixels::{GlyphBitmap, Pixels};
#[doc(hidden)]
pub use scenery::{LevelStyle, layer_distances, tile_object, tile_placement};
#[doc(hidden)]
pub use screen::Letterbox;
pub use screen::{Filter, Scaling, Screen};
pub use shader::Shaders;
#[doc(hidden)]
pub use shader::{
    BUILT_IN_SHADERS, CompiledShader, MAX_PARAMETERS, ParameterType, SHADER_FOLDER, shader_name,
};
pub use tracking::Tracking;

use crate::text::Fonts;
use alloc::{sync::Arc, vec::Vec};
use miniflow_base::{Bounds, Color, Data, Vec2};
use miniflow_level::{
    level::Level,
    sprite::{Picture, Sprites},
};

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

/// What casts a shadow.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Occluder {
    /// It is lit itself, and does not block a light that is inside it.
    Box(Bounds),
    /// A side of an outline that runs clockwise. It blocks the light that leaves the outline.
    Side([Vec2; 2]),
}

/// A material over the whole screen.
#[doc(hidden)]
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ScreenEffect {
    pub material: u32,
    pub covers_gui: bool,
}

/// All that one tick shows. It names its images, and reusing it allocates nothing.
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
    /// The shaders that its materials name.
    pub shaders: Arc<Shaders>,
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
    /// The box of the screen that `view` fills, if not all of it.
    #[doc(hidden)]
    pub view_area: Option<Bounds>,
    /// What the zoom of `view` gains in one tick.
    #[doc(hidden)]
    pub zoom_step: f32,
    /// The cameras that are drawn after that of `view`.
    #[doc(hidden)]
    pub more_viewports: Vec<Viewport>,
    /// The share of the tick at which rotations, scales and zooms are as given.
    #[doc(hidden)]
    pub exact_share: f32,
    /// Changes when the scene does.
    #[doc(hidden)]
    pub scene_number: u64,
    /// Since that change.
    #[doc(hidden)]
    pub scene_seconds: f32,
    /// Whether lights cast shadows, from `occluders`.
    #[doc(hidden)]
    pub has_shadows: bool,
    #[doc(hidden)]
    pub occluders: Vec<Occluder>,
    #[doc(hidden)]
    pub materials: MaterialTable,
    /// The index of a layer, and its material.
    #[doc(hidden)]
    pub layer_materials: Vec<(usize, u32)>,
    /// Those that cover the GUI are last.
    #[doc(hidden)]
    pub effects: Vec<ScreenEffect>,
    /// Those that are empty stay, for their memory.
    #[doc(hidden)]
    pub canvases: Vec<CanvasContent>,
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
            shaders: Arc::default(),
            view_area: None,
            zoom_step: 0.0,
            more_viewports: Vec::new(),
            exact_share: 0.0,
            scene_number: 0,
            scene_seconds: 0.0,
            has_shadows: false,
            occluders: Vec::new(),
            materials: MaterialTable::default(),
            layer_materials: Vec::new(),
            effects: Vec::new(),
            canvases: Vec::new(),
            drawings: Vec::new(),
            lights: Vec::new(),
            planes: Default::default(),
        }
    }
}

// Macros, since a method would borrow all of the frame.
macro_rules! catalogs {
    ($frame:ident) => {
        Catalogs {
            shaders: &$frame.shaders,
            sprites: &$frame.sprites,
            milliseconds: ($frame.time * 1000.0) as u64,
        }
    };
}

macro_rules! canvas {
    ($frame:ident, $target:expr) => {
        Canvas::new(
            $target,
            &mut $frame.materials,
            catalogs!($frame),
            &$frame.fonts,
            $frame.tick_seconds,
        )
    };
}

impl Frame {
    /// Removes all instances, lights, effects and further cameras, and turns lighting off. The other fields stay.
    pub fn clear(&mut self) {
        self.ambient = Color::WHITE;
        self.has_shadows = false;
        self.more_viewports.clear();
        self.occluders.clear();
        self.materials.clear();
        self.layer_materials.clear();
        self.effects.clear();
        self.canvases.iter_mut().for_each(CanvasContent::clear);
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
        self.shaders.clone_from(&other.shaders);
        (self.view_area, self.zoom_step) = (other.view_area, other.zoom_step);
        self.more_viewports.clone_from(&other.more_viewports);
        self.exact_share = other.exact_share;
        (self.scene_number, self.scene_seconds) = (other.scene_number, other.scene_seconds);
        self.has_shadows = other.has_shadows;
        self.occluders.clone_from(&other.occluders);
        self.materials.copy_from(&other.materials);
        self.layer_materials.clone_from(&other.layer_materials);
        self.effects.clone_from(&other.effects);
        self.canvases.clone_from(&other.canvases);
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
        canvas!(self, Target::World(&mut self.drawings, depth))
    }

    /// Draws on the virtual screen, over the world and its overlays.
    pub fn gui(&mut self) -> Canvas<'_> {
        self.plane(Plane::Gui)
    }

    /// Draws on one plane of the virtual screen.
    #[doc(hidden)]
    pub fn plane(&mut self, plane: Plane) -> Canvas<'_> {
        canvas!(self, Target::Screen(&mut self.planes[plane as usize], None))
    }

    /// Draws on the picture of a canvas, in its pixels. Any other picture stays as it is.
    #[doc(hidden)]
    pub fn canvas(&mut self, picture: Picture) -> Canvas<'_> {
        let place = self.canvas_place(picture);
        canvas!(self, Target::Screen(&mut self.canvases[place].drawings, None))
    }

    /// Where the content of a canvas is in `canvases`, which gets it if it is new.
    #[doc(hidden)]
    pub fn canvas_place(&mut self, picture: Picture) -> usize {
        let place = self.canvases.partition_point(|it| it.picture.index() < picture.index());
        if self.canvases.get(place).is_none_or(|it| it.picture != picture) {
            self.canvases.insert(place, CanvasContent { picture, ..CanvasContent::default() });
        }
        place
    }

    /// The picture of the canvas of this name. If there is none, that is one of the frame's errors.
    #[doc(hidden)]
    pub fn find_canvas(&mut self, name: &str) -> Picture {
        find_canvas(&self.sprites, name)
            .map_err(|error| self.materials.report(error))
            .unwrap_or_default()
    }

    /// Gives a canvas some content, whose materials are in a table of their own.
    #[doc(hidden)]
    pub fn copy_canvas(&mut self, name: &str, content: &CanvasContent, materials: &MaterialTable) {
        let (picture, offset) = (self.find_canvas(name), self.materials.merge(materials));
        let place = self.canvas_place(picture);
        let canvas = &mut self.canvases[place];
        canvas.clone_from(content);
        canvas.picture = picture;
        if offset > 0 && !materials.texels.is_empty() {
            let shaded =
                canvas.drawings.iter_mut().map(|(_, it)| it).filter(|it| it.material() != 0);
            shaded.for_each(|it| *it = it.with_material(it.material() + offset));
        }
    }

    /// What gives the names in its materials their meaning.
    #[doc(hidden)]
    pub fn catalogs(&self) -> Catalogs<'_> {
        catalogs!(self)
    }

    /// Gives a material's number in this frame, or 0 if it has a mistake.
    #[doc(hidden)]
    pub fn add_material(&mut self, material: &Material) -> u32 {
        self.materials.add(material, catalogs!(self))
    }

    /// Passes the world and its overlays through a material, after the effects that it has already.
    pub fn effect(&mut self, material: &Material) {
        self.add_effect(material, false);
    }

    /// As [`effect`](Self::effect), for the GUI too. These come after all that leave the GUI alone.
    pub fn effect_over_gui(&mut self, material: &Material) {
        self.add_effect(material, true);
    }

    #[doc(hidden)]
    pub fn add_effect(&mut self, material: &Material, covers_gui: bool) {
        let material = self.add_material(material);
        if material != 0 {
            let place = self.effects.partition_point(|it| covers_gui || !it.covers_gui);
            self.effects.insert(place, ScreenEffect { material, covers_gui });
        }
    }

    /// Every camera, in the order of drawing.
    #[doc(hidden)]
    pub fn viewports(&self) -> impl Iterator<Item = Viewport> {
        let area = self.view_area.unwrap_or(Bounds::new(Vec2::ZERO, self.screen.size()));
        let first = Viewport { area, view: self.view, zoom_step: self.zoom_step };
        core::iter::once(first).chain(self.more_viewports.iter().copied())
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
