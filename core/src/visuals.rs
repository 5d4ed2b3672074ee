//! What a game has asked to be shown, and cannot read back. It is in snapshots, so that a rewind
//! shows what was shown, but not in the hash or in saves: no run can depend on it.

use crate::component::Store;
use crate::frame::{CanvasContent, Catalogs, Frame, Material, MaterialTable};
use crate::{Color, Data, Entity, Name, Value, data::Assign};
use alloc::{sync::Arc, vec::Vec};

/// What lasts from scene to scene.
#[derive(Clone, Default)]
pub(crate) struct Visuals {
    /// Each with whether it covers the GUI.
    pub(crate) effects: Vec<(Material, bool)>,
    /// Snapshots share them.
    pub(crate) canvases: Vec<Arc<KeptCanvas>>,
    /// Counts changes of scene.
    scene_number: u64,
    /// The tick of the last.
    scene_tick: u64,
}

/// What `Cx::canvas` has drawn. Sprites that are read again get new numbers, so it goes by name.
#[derive(Clone, Default)]
pub(crate) struct KeptCanvas {
    pub(crate) name: Name,
    pub(crate) content: CanvasContent,
    pub(crate) materials: MaterialTable,
}

impl Visuals {
    /// Starts the effects that go from one scene to the next.
    pub(crate) fn begin_scene(&mut self, tick: u64) {
        (self.scene_number, self.scene_tick) = (self.scene_number + 1, tick);
    }

    /// All but the canvases.
    pub(crate) fn export(&self) -> Value {
        Value::record([
            ("effects", self.effects.to_value()),
            ("scene_number", self.scene_number.to_value()),
            ("scene_tick", self.scene_tick.to_value()),
        ])
    }

    pub(crate) fn import(&mut self, value: &Value, assign: &mut Assign) {
        assign.field(value, "effects", &mut self.effects);
        assign.field(value, "scene_number", &mut self.scene_number);
        assign.field(value, "scene_tick", &mut self.scene_tick);
    }

    pub(crate) fn canvas(&mut self, name: &str) -> &mut KeptCanvas {
        let place = self.canvases.iter().position(|it| it.name == *name).unwrap_or_else(|| {
            self.canvases.push(Arc::new(KeptCanvas { name: name.into(), ..KeptCanvas::default() }));
            self.canvases.len() - 1
        });
        Arc::make_mut(&mut self.canvases[place])
    }

    /// `rate` is in ticks a second.
    pub(crate) fn draw(&self, frame: &mut Frame, rate: u32) {
        frame.scene_number = self.scene_number;
        frame.scene_seconds = frame.tick.saturating_sub(self.scene_tick) as f32 / rate as f32;
        for (material, covers_gui) in &self.effects {
            frame.add_effect(material, *covers_gui);
        }
        for canvas in &self.canvases {
            frame.copy_canvas(&canvas.name, &canvas.content, &canvas.materials);
        }
    }
}

/// What belongs to one scene.
#[derive(Clone, Default, Data)]
pub(crate) struct SceneVisuals {
    pub(crate) materials: Store<Material>,
    pub(crate) flashes: Store<Flash>,
    /// By the index of the layer.
    pub(crate) layer_materials: Vec<(usize, Material)>,
    pub(crate) has_shadows: bool,
}

/// Times are milliseconds of the scene's clock.
#[derive(Clone, Copy, Default, Data)]
pub(crate) struct Flash {
    pub(crate) color: Color,
    pub(crate) start: u32,
    pub(crate) length: u32,
}

impl Flash {
    /// It holds for the first half of its time, and then fades.
    fn color_at(self, now: u32) -> Option<Color> {
        let left =
            self.length.checked_sub(now.wrapping_sub(self.start)).filter(|left| *left > 0)?;
        let strength = (2.0 * left as f32 / self.length as f32).min(1.0);
        Some(self.color.with_alpha(strength * f32::from(self.color.a) / 255.0))
    }
}

impl SceneVisuals {
    pub(crate) fn has_entities(&self) -> bool {
        !(self.materials.owners().is_empty() && self.flashes.owners().is_empty())
    }

    pub(crate) fn forget(&mut self, entity: Entity) {
        self.materials.remove(entity);
        self.flashes.remove(entity);
    }

    /// Adds an entity's material to a table, and gives its number, or 0.
    #[inline]
    pub(crate) fn material_of(
        &self,
        entity: Entity,
        now: u32,
        table: &mut MaterialTable,
        catalogs: Catalogs,
    ) -> u32 {
        let flash = self.flashes.get(entity).and_then(|flash| flash.color_at(now));
        match (self.materials.get(entity), flash) {
            (None, None) => 0,
            (Some(material), None) => table.add(material, catalogs),
            (material, Some(color)) => {
                table.add(&material.cloned().unwrap_or_default().flash(color), catalogs)
            }
        }
    }

    /// Gives the frame's layers the materials that code has set, or else those of their properties.
    pub(crate) fn draw_layers(&self, frame: &mut Frame) {
        let Some(level) = frame.level.clone() else { return };
        for (index, layer) in level.layers.iter().enumerate() {
            let set = self.layer_materials.iter().find(|(it, _)| *it == index);
            let number = match set
                .map(|(_, it)| Ok(it.clone()))
                .or_else(|| frame.catalogs().of_layer(layer))
            {
                Some(Ok(material)) => frame.add_material(&material),
                Some(Err(error)) => {
                    frame.materials.report(error.in_file(level.path()));
                    continue;
                }
                None => continue,
            };
            frame.layer_materials.push((index, number));
        }
    }
}
