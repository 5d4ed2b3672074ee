//! A map in play by name. Its layout is made again from the file, with the entities that it had.

use super::layout::Layout;
use super::rules::Rules;
use super::{ActiveMap, MapErrors, triggers};
use crate::level::Level;
use crate::physics::Walls;
use crate::world::export::Import;
use crate::{Data, Entity, Error, Game, Map, Value};
use alloc::{sync::Arc, vec::Vec};

/// What the state of a map refers to by index.
#[derive(Clone, Default, PartialEq, Data)]
struct Outline {
    /// The id of each, and its entity.
    objects: Vec<(u32, Entity)>,
    layers: usize,
    rules: usize,
}

impl Outline {
    fn of(layout: &Layout) -> Self {
        let ids = layout.level.objects().map(|(_, object)| object.id);
        Self {
            objects: ids.zip(layout.objects.iter().map(|placed| placed.entity)).collect(),
            layers: layout.level.layers.len(),
            rules: layout.rules.all.len(),
        }
    }
}

impl ActiveMap {
    pub(in crate::world) fn export(&self) -> Value {
        let Self { layout: Some(layout), state } = self else { return Value::Null };
        let is_generated = Level::is_generated_path(layout.level.path());
        let generated = is_generated.then(|| layout.level.to_saved(&Default::default()));
        Value::record([
            ("generated", generated.unwrap_or_default()),
            ("source", layout.map.to_value()),
            ("outline", Outline::of(layout).to_value()),
            ("state", state.to_value()),
        ])
    }

    /// Also makes the scene's walls, from the map and their own exported changes.
    pub(in crate::world) fn import<G: Game>(
        &mut self,
        value: &Value,
        walls: &mut Walls,
        wall_changes: &Value,
        levels: &impl Fn(&str) -> Result<Arc<Level>, Error>,
        import: &mut Import,
    ) -> Result<(), Error> {
        if *value == Value::Null {
            walls.import(wall_changes, &mut import.assign);
            return Ok(());
        }
        let (mut map, mut outline) = (Map::default(), Outline::default());
        import.assign.field(value, "source", &mut map);
        import.assign.field(value, "outline", &mut outline);
        let mut level = levels(&map.path)?;
        if let Some(saved) = value.get("generated").filter(|it| **it != Value::Null) {
            level = Level::from_saved(&level, saved).map_err(|it| it.in_file(&map.path))?.into();
        }
        let mut layout = Layout::new(level.clone(), map.clone());
        for (id, entity) in outline.objects.iter().filter(|(_, entity)| *entity != Entity::NONE) {
            layout.index_of_id(*id).into_iter().for_each(|index| layout.set_entity(index, *entity));
        }
        let mut mistakes = MapErrors { map, ..MapErrors::default() };
        layout.triggers = triggers::read::<G>(&layout, &mut mistakes);
        layout.rules = Rules::read::<G>(&layout, &mut mistakes);
        mistakes.errors.iter().for_each(|error| import.report(error));
        *walls = Walls::new(level);
        if Outline::of(&layout) == outline {
            import.assign.field(value, "state", &mut self.state);
            walls.import(wall_changes, &mut import.assign);
        } else {
            let path = &layout.map.path;
            import.report(format_args!("{path} has changed, so its conditions start anew"));
            self.state.rules.due.extend(0..layout.rules.all.len());
        }
        self.state.rules.fit(&layout.rules);
        self.layout = Some(Arc::new(layout));
        Ok(())
    }
}
