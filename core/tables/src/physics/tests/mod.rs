//! Physics on bare tables. `core/tests/physics` has what needs a whole world.

mod bodies;
mod contacts;
mod geometry;
mod large;
mod ledges;
mod maps;
mod motion;
mod platforms;
mod queries;
mod walls;

use super::{Body, Contact, Group, Physics, Response, Space, Wall, Walls};
use crate::table::Me;
use crate::table::{LookColumns, Slots, Table, find, status};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use miniflow_base::{Bounds, Entity, Vec2, data::Hasher};
use miniflow_level::{files::MemoryFiles, level::Level};

const DT: f32 = 0.02;
const GRAVITY: f32 = 1000.0;

fn v(x: f32, y: f32) -> Vec2 {
    Vec2::new(x, y)
}

fn rect(left: f32, top: f32, right: f32, bottom: f32) -> Wall {
    Wall::rect(Bounds::new(v(left, top), v(right, bottom)))
}

#[track_caller]
fn assert_near(found: Vec2, wanted: Vec2, tolerance: f32) {
    assert!(found.distance(wanted) <= tolerance, "found {found}, wanted {wanted}");
}

/// A scene with a table for each of some bodies.
struct Rig {
    tables: Vec<Table>,
    slots: Slots,
    physics: Physics,
    walls: Walls,
}

impl Rig {
    fn new(classes: &[Body]) -> Self {
        let table = |(index, body)| Table::new(index, body, LookColumns::default());
        let tables = classes.iter().enumerate().map(table).collect();
        Self { tables, slots: Slots::default(), physics: Physics::new(), walls: Walls::default() }
    }

    fn with_gravity(mut self) -> Self {
        self.physics.set_gravity(v(0.0, GRAVITY));
        self
    }

    fn with_wall(mut self, wall: Wall) -> Self {
        self.walls.add(wall);
        self
    }

    /// Ground at y = 0.
    fn with_floor(self) -> Self {
        self.with_gravity().with_wall(rect(-1e4, 0.0, 1e4, 16.0))
    }

    fn with_pair(mut self, active: usize, passive: usize, response: Response) -> Self {
        self.physics.declare(Group::Table(active), Group::Table(passive), response);
        self
    }

    fn with_map(mut self, json: String) -> Self {
        let level = Level::read(&MemoryFiles::new().with("map.tmj", json), "map.tmj").unwrap();
        self.walls = Walls::new(Arc::new(level));
        self
    }

    fn spawn(&mut self, class: usize, position: Vec2, velocity: Vec2) -> Entity {
        let me = self.tables[class].spawn(&mut self.slots, position);
        me.set_velocity(velocity);
        let entity = me.entity();
        self.settle();
        entity
    }

    fn settle(&mut self) {
        for table in &mut self.tables {
            let spawned = table.take_spawned();
            table.settle(spawned.start, &mut self.slots, |_, _| {});
        }
    }

    fn remove_dead(&mut self) {
        self.settle();
        self.physics.end_contacts_of_destroyed(&self.tables, &self.slots);
        for table in &mut self.tables {
            table.sweep(status::DESTROYED, &mut self.slots, |_, _| {});
        }
    }

    fn me(&self, entity: Entity) -> Me<'_> {
        find(&self.tables, &self.slots, entity).unwrap()
    }

    fn at(&self, entity: Entity) -> Vec2 {
        self.me(entity).position()
    }

    fn space(&self) -> Space<'_> {
        Space::new(&self.tables, &self.slots, &self.physics, &self.walls)
    }

    fn contacts(&self) -> &[Contact] {
        self.physics.contacts(0)
    }

    fn step(&mut self) {
        self.physics.step(&self.tables, &self.slots, &self.walls, DT);
    }

    fn run(&mut self, steps: usize) {
        (0..steps).for_each(|_| self.step());
    }

    /// A step in which a game sets a character's speed across.
    fn walk(&mut self, entity: Entity, speed: f32) {
        let me = self.me(entity);
        me.set_velocity(v(speed, me.velocity().y));
        self.step();
    }

    fn hash(&self) -> u64 {
        let mut hasher = Hasher::default();
        self.tables.iter().for_each(|table| table.hash_into(&mut hasher));
        self.physics.hash_into(&mut hasher);
        self.walls.hash_into(&mut hasher);
        hasher.finish()
    }
}

const SOLID: &str = r#""properties": [{"name": "solid", "type": "bool", "value": true}]"#;

/// A tile layer from a picture: `#` is a plain tile, `/` and `\` slopes, `_` a slab in the lower
/// half of its cell, `[` that slab turned into the left half, and `-` a one-way tile.
fn tile_layer(rows: &[&str], fields: &str) -> String {
    let gid = |symbol| match symbol {
        '#' => 1u32,
        '/' => 2,
        '\\' => 2 | 1 << 31,
        '_' => 3,
        '[' => 3 | 1 << 29 | 1 << 31,
        '-' => 4,
        _ => 0,
    };
    let data: Vec<_> = rows.iter().flat_map(|row| row.chars().map(gid)).collect();
    let (width, height) = (rows[0].len(), rows.len());
    format!(
        r#"{{"type": "tilelayer", "width": {width}, "height": {height}, "data": {data:?}, {fields}}}"#
    )
}

/// A map of 16-pixel cells with the tiles of [`tile_layer`].
fn map_of(width: usize, height: usize, orientation: &str, layers: &str) -> String {
    format!(
        r#"{{"type": "map", "width": {width}, "height": {height}, "tilewidth": 16, "tileheight": 16,
        {orientation}, "layers": [{layers}], "tilesets": [{{"firstgid": 1, "name": "tiles",
        "image": "tiles.png", "imagewidth": 64, "imageheight": 16, "tilewidth": 16,
        "tileheight": 16, "tilecount": 4, "columns": 4, "tiles": [
        {{"id": 1, "objectgroup": {{"type": "objectgroup", "objects": [{{"id": 1, "x": 0, "y": 16,
            "polygon": [{{"x": 0, "y": 0}}, {{"x": 16, "y": -16}}, {{"x": 16, "y": 0}}]}}]}}}},
        {{"id": 2, "objectgroup": {{"type": "objectgroup", "objects": [{{"id": 1, "x": 0, "y": 8,
            "width": 16, "height": 8}}]}}}},
        {{"id": 3, "properties": [{{"name": "one_way", "type": "bool", "value": true}}]}}]}}]}}"#
    )
}

const ORTHOGONAL: &str = r#""orientation": "orthogonal""#;

fn map(rows: &[&str]) -> String {
    map_of(rows[0].len(), rows.len(), ORTHOGONAL, &tile_layer(rows, SOLID))
}
