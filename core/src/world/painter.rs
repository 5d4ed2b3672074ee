//! The `draw` hooks.

use super::World;
use super::draw::Paths;
use super::lister;
use crate::frame::{Canvas, DEFAULT_Z, Depth, Frame, Pixels};
use crate::gui::Element;
use crate::schema::{Schema, visit};
use crate::sprite::{Picture, Sprite};
use crate::{Bounds, Class, Color, Game, Seen, SpriteName, Vec2};
use alloc::sync::Arc;

/// What a `draw` hook draws with. It can see the whole world, and change none of it.
#[non_exhaustive]
pub struct Brush<'a, G: Schema> {
    /// The world after the tick.
    pub world: &'a World<G>,
    /// The frame, for overlays and all that the methods here leave out.
    pub frame: &'a mut Frame,
    paths: &'a Paths,
    depth: Depth,
    from: Vec2,
    to: Vec2,
    /// For an element of a window, the box that it is cut to.
    clip: Option<Bounds>,
}

impl<G: Game> Brush<'_, G> {
    /// Draws just in front of the entity, moving with it, with its position at (0, 0).
    /// In [`Game::draw`] that is the world's origin, in front of the entities at the usual distance.
    pub fn here(&mut self) -> Canvas<'_> {
        let canvas = match self.clip {
            Some(clip) => self.frame.gui().clipped(clip),
            None => self.frame.world_at(self.depth),
        };
        canvas.shifted(self.from).moving(self.to - self.from)
    }

    /// As [`here`](Self::here), at another distance from the camera.
    pub fn at_z(&mut self, z: i16) -> Canvas<'_> {
        self.frame.world(z).shifted(self.from).moving(self.to - self.from)
    }

    /// As [`here`](Self::here), for another entity: how entities without a class get drawings
    /// that move with them.
    pub fn on(&mut self, Seen(me): Seen) -> Canvas<'_> {
        let depth = lister::depth(me, &self.frame.sprites, self.world.time().milliseconds());
        let (from, to) =
            if me.is_in_play() { self.paths.ends(me) } else { (me.position(), me.position()) };
        self.frame.world_at(depth).shifted(from).moving(to - from)
    }

    /// Draws on the virtual screen, over the world.
    pub fn gui(&mut self) -> Canvas<'_> {
        self.frame.gui()
    }

    /// Draws on one of the game's [canvases](crate::Config::canvases), in its own pixels, for this
    /// frame only. That lies over what [`Cx::canvas`](crate::Cx::canvas) has drawn.
    pub fn canvas(&mut self, name: &str) -> Canvas<'_> {
        let picture = self.frame.find_canvas(name);
        self.frame.canvas(picture)
    }

    /// As [`Cx::set_pixels`](crate::Cx::set_pixels), for this frame only.
    pub fn set_pixels(&mut self, canvas: &str, pixels: impl Into<Arc<Pixels>>) {
        let picture = self.frame.find_canvas(canvas);
        let place = self.frame.canvas_place(picture);
        self.frame.canvases[place].pixels = Some(pixels.into());
    }

    /// As [`here`](Self::here), in front of the whole world, and only while `--debug` shows gizmos.
    pub fn gizmos(&mut self) -> Option<Canvas<'_>> {
        self.frame.gizmos.then(|| self.at_z(super::gizmos::GIZMO_Z))
    }

    /// Adds a light that moves with the entity, at `offset` from it.
    pub fn light(&mut self, offset: Vec2, radius: f32, color: Color) {
        self.frame.light(self.from + offset, radius, color).to = self.to + offset;
    }

    /// The picture that a sprite shows now, by the scene's clock. One that is missing is the
    /// placeholder.
    pub fn picture(&self, name: impl SpriteName) -> Picture {
        let sprites = &self.frame.sprites;
        let sprite = name.get(sprites).unwrap_or(Sprite::PLACEHOLDER);
        sprites.picture(sprite, self.world.time().milliseconds().into())
    }
}

/// Runs the `draw` hooks that generated code names.
pub struct Painter<'a, G: Schema> {
    brush: Brush<'a, G>,
}

impl<'a, G: Game> Painter<'a, G> {
    pub(super) fn new(world: &'a World<G>, paths: &'a Paths, frame: &'a mut Frame) -> Self {
        let depth = Depth::new(DEFAULT_Z, f32::INFINITY);
        Self {
            brush: Brush {
                world,
                frame,
                paths,
                depth,
                from: Vec2::ZERO,
                to: Vec2::ZERO,
                clip: None,
            },
        }
    }

    pub(super) fn paint(mut self) {
        G::draw_classes(&mut self);
        self.brush.world.state().draw(&mut self.brush);
        let Brush { world, frame, paths, depth, .. } = self.brush;
        world.draw_stage(frame);
        // Menus move on while the scene's clock stands still.
        let now = (world.time().absolute() * 1000.0) as u64;
        world.scene_data().windows.paint(frame, world.content(), now, |element, clip, frame| {
            let Some(me) = world.body(element.entity) else { return };
            let (from, to) = (element.area.min, element.area.min);
            let brush = &mut Brush { world, frame, paths, depth, from, to, clip: Some(clip) };
            visit!(Class C = me.0.table.index(), |brush: &'v mut Brush<'c, G>, element: &'v Element<'v>| -> () {
                brush.world.get::<C>(element.entity).inspect(|it| it.draw_element(element, brush));
            });
        });
    }

    /// Runs a class's `draw` on its visible entities in play.
    pub fn class<C: Class<Game = G>>(&mut self) {
        let Brush { world, paths, .. } = self.brush;
        let (sprites, now) = (&world.content().sprites, world.time().milliseconds());
        world.sim.shared.zones.begin_class("draw", G::CLASSES[C::TABLE].name);
        for (me, this) in world.all::<C>().filter(|(me, _)| me.is_visible()) {
            let ((from, to), depth) = (paths.ends(me.0), lister::depth(me.0, sprites, now));
            this.draw(
                me,
                &mut Brush { world, frame: self.brush.frame, paths, depth, from, to, clip: None },
            );
        }
        world.sim.shared.zones.end();
    }
}
