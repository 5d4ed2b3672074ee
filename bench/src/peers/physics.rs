//! A scene, in pixels, that each rigid-body engine can build.
//!
//! They run on one thread with rotation locked, and without sleep or continuous collision.

use miniflow_core::{Bounds, Vec2};

/// Their tolerances are tuned for bodies of about a metre.
pub const PIXELS_PER_METER: f32 = 16.0;

#[derive(Clone, Copy)]
pub enum Shape {
    Circle(f32),
    /// Width and height.
    Rect(Vec2),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    Fixed,
    Dynamic,
    /// Moves freely, and reports the visitors that enter it.
    Sensor,
    /// Moves freely.
    Visitor,
}

#[derive(Clone, Copy)]
pub struct Thing {
    pub role: Role,
    pub shape: Shape,
    pub position: Vec2,
    pub velocity: Vec2,
}

#[derive(Clone, Copy, Default)]
pub struct Rules {
    pub gravity: Vec2,
    pub friction: f32,
    pub bounciness: f32,
    /// The fewest with which the engine gets the row's answer.
    pub substeps: u8,
}

pub trait Engine: 'static {
    const NAME: &str;

    fn new(rules: Rules, things: impl Iterator<Item = Thing>) -> Self;

    /// Runs one tick, and reads how many visitors have entered a sensor in it.
    fn step(&mut self) -> u32;

    /// The position and velocity of each thing that is not fixed.
    fn motions(&self) -> impl Iterator<Item = [Vec2; 2]>;
}

/// Four walls around a box.
pub fn enclosure(inside: Bounds) -> impl Iterator<Item = Thing> {
    const THICKNESS: f32 = 64.0;
    [Vec2::LEFT, Vec2::RIGHT, Vec2::UP, Vec2::DOWN].into_iter().map(move |side| {
        let outer = inside.grow(THICKNESS).size();
        Thing {
            role: Role::Fixed,
            shape: Shape::Rect(side.abs() * THICKNESS + side.perpendicular().abs() * outer),
            position: inside.center() + side * inside.grow(THICKNESS * 0.5).size() * 0.5,
            velocity: Vec2::ZERO,
        }
    })
}
