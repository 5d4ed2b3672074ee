//! The steps that draw a level's layers.

use crate::atlas::Atlas;
use crate::batch::{Batch, DrawState};
use crate::blend::BlendMode;
use crate::builder::PlanBuilder;
use crate::cameras::{Camera, Step};
use crate::pictures::from_corner;
use crate::programs::Program;
use crate::tiles::corners_that_reach;
use crate::tint::{is_colored, layer_tint};
use crate::uniforms::SMOOTH;
use miniflow_base::{Bounds, Vec2};
use miniflow_frame::frame::{Blend, DEFAULT_Z, Depth, Frame, LevelStyle, tile_object};
use miniflow_level::level::{ImageLayer, Layer, LayerContent};

impl PlanBuilder {
    pub(crate) fn list_layers(&mut self, frame: &Frame, camera: &Camera, atlas: &Atlas) {
        let Some(level) = &frame.level else { return };
        let exported = frame.level_style == LevelStyle::Export;
        for (index, layer) in level.layers.iter().enumerate() {
            let distance =
                self.level_cache.as_ref().filter(|_| !exported).map(|it| it.distances[index]);
            let z = distance.unwrap_or(i16::MAX);
            let back = Depth::new(z, f32::NEG_INFINITY);
            let parallax = if exported { Vec2::ONE } else { layer.parallax };
            let state = camera.world(frame, parallax);
            let material =
                frame.layer_materials.iter().find(|it| it.0 == index).map_or(0, |it| it.1);
            match &layer.content {
                // Its objects are entities now, known only by their Z. The player's never drifts.
                LayerContent::Objects(_) if parallax != Vec2::ONE && z != DEFAULT_Z => {
                    self.push_step(back, Step::Parallax(parallax));
                    // NaN sorts after every number, so this follows all else at that distance.
                    let front = Depth::new(z, f32::NAN.abs());
                    self.push_step(front, Step::Parallax(Vec2::ONE));
                }
                _ if !frame.changes.shows(level, index) || layer_tint(layer).a == 0 => {}
                LayerContent::Tiles(_) => {
                    let sorted = !exported && layer.properties.is_on("ysort");
                    let depth = |foot| if sorted { Depth::new(z, foot) } else { back };
                    self.list_rows(frame, (index, material), layer, state, depth, atlas);
                }
                LayerContent::Image(image) => {
                    self.list_image((layer, material), image, state, back, atlas)
                }
                LayerContent::Objects(objects) if exported => {
                    let shown = objects.in_draw_order().into_iter().filter(|object| object.visible);
                    for instance in shown.filter_map(|object| tile_object(level, layer, object)) {
                        self.push_step(back, Step::Object(instance));
                    }
                }
                _ => {}
            }
        }
    }

    fn list_rows(
        &mut self,
        frame: &Frame,
        (index, material): (usize, u32),
        layer: &Layer,
        state: DrawState,
        depth: impl Fn(f32) -> Depth,
        atlas: &Atlas,
    ) {
        let Self { level_cache: Some(level_cache), tiles, pictures, rows, steps, .. } = self else {
            return;
        };
        let state = DrawState { uniforms: state.uniforms.with_layer_offset(layer.offset), ..state };
        let visible = state.uniforms.visible();
        let Some(reach) = tiles.load_near(index, visible, level_cache, pictures, atlas) else {
            return;
        };
        tiles.add_rows(
            (index, material),
            corners_that_reach(visible, reach),
            level_cache,
            pictures,
            rows,
        );
        let is_half_pixel =
            [layer.offset.x, layer.offset.y].iter().any(|it| it.fract().abs() == 0.5);
        let general =
            is_half_pixel || is_colored(layer.tint) || rows.iter().any(|row| row.is_split);
        let blend =
            if layer.blend == Blend::Add { BlendMode::Add } else { BlendMode::of(layer.blend) };
        let program = if material != 0 || state.uniforms.has(SMOOTH) {
            Program::MaterialTiles(pictures.mark_material(frame, material))
        } else if general || blend == BlendMode::Darken {
            Program::GeneralTiles
        } else {
            Program::Tiles
        };
        for row in rows.drain(..) {
            let batch = Batch { program, blend, state, range: row.strips };
            steps.push((depth(row.foot), steps.len(), Step::Strips(batch)));
        }
    }

    fn list_image(
        &mut self,
        (layer, material): (&Layer, u32),
        image: &ImageLayer,
        state: DrawState,
        depth: Depth,
        atlas: &Atlas,
    ) {
        let (Some(level_cache), Some(index)) = (&mut self.level_cache, image.image) else { return };
        let picture =
            level_cache.image(index, image.repeat_x || image.repeat_y, &mut self.pictures, atlas);
        let (size, Bounds { min, max }) =
            (self.pictures.full_size(picture), state.uniforms.visible());
        let (first, last) = ((min - layer.offset) / size, (max - layer.offset) / size);
        // Along one axis: the first copy that is in sight, and how many are.
        let copies = |repeats: bool, first: f32, last: f32| match repeats {
            true => Some((first.floor(), last.floor() - first.floor() + 1.0)),
            false => (first < 1.0 && last > 0.0).then_some((0.0, 1.0)),
        };
        let Some((left, columns)) = copies(image.repeat_x, first.x, last.x) else { return };
        let Some((top, rows)) = copies(image.repeat_y, first.y, last.y) else { return };
        let instance = from_corner(
            picture,
            layer.offset + size * Vec2::new(left, top),
            Vec2::new(columns, rows),
        );
        let instance =
            instance.with_tint(layer_tint(layer)).with_blend(layer.blend).with_material(material);
        self.push_step(depth, Step::Picture(instance, state));
    }
}
