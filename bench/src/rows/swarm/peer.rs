//! The same game in hecs, with its bodies in a physics engine.

#[path = "../../players/radix.rs"]
mod radix;

use super::game::{BEETLES, FLIES, Orbit, POND, SPEEDS, TOADS};
use crate::measure::Side;
use miniflow_core::{Rng, Vec2};

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Fly,
    Beetle,
    Toad,
}

impl Kind {
    /// Its own bit, and those of the kinds that it meets.
    pub fn filter(self) -> (u32, u32) {
        [(1, 0b111), (2, 0b011), (4, 0b001)][self as usize]
    }
}

/// Position and velocity, in pixels.
pub type Motion = [Vec2; 2];

pub trait Pond: 'static {
    const NAME: &str;
    type Body: Copy + Send + Sync;

    fn new() -> Self;
    fn add(&mut self, kind: Kind, motion: Motion, entity: u64) -> Self::Body;
    fn remove(&mut self, body: Self::Body);
    fn motion(&self, body: Self::Body) -> Motion;
    fn set_velocity(&mut self, body: Self::Body, velocity: Vec2);
    /// Runs one tick, and lists the entities that have entered a toad.
    fn step(&mut self, caught: &mut Vec<u64>);
}

struct Swarm<P> {
    world: hecs::World,
    pond: P,
    rng: Rng,
    eaten: u32,
    caught: Vec<u64>,
    /// What a renderer would need, from back to front.
    frame: Vec<(Vec2, Kind)>,
    spare: Vec<(Vec2, Kind)>,
}

impl<P: Pond> Swarm<P> {
    fn hatch(&mut self, count: usize, kind: Kind) {
        for _ in 0..count {
            let (orbit, position) = Orbit::random(&mut self.rng, SPEEDS[kind as usize]);
            let (entity, motion) = (self.world.reserve_entity(), [position, orbit.wish(position)]);
            let body = self.pond.add(kind, motion, entity.to_bits().get());
            self.world.insert(entity, (kind, orbit, motion, body)).unwrap();
        }
    }

    fn tick(&mut self) {
        let Self { world, pond, .. } = self;
        world.query_mut::<(&Orbit, &Motion, &P::Body)>().into_iter().for_each(
            |(orbit, &[at, velocity], body)| pond.set_velocity(*body, orbit.steer(at, velocity)),
        );
        pond.step(&mut self.caught);
        let mut eaten = 0;
        for entity in self.caught.drain(..).filter_map(hecs::Entity::from_bits) {
            if let Ok(body) = world.query_one_mut::<&P::Body>(entity) {
                pond.remove(*body);
                world.despawn(entity).unwrap();
                eaten += 1;
            }
        }
        self.eaten += eaten;
        self.hatch(eaten as usize, Kind::Fly);

        let Self { world, pond, frame, spare, .. } = self;
        frame.clear();
        world.query_mut::<(&Kind, &mut Motion, &P::Body)>().into_iter().for_each(
            |(kind, motion, body)| {
                *motion = pond.motion(*body);
                frame.push((motion[0], *kind));
            },
        );
        sort_frame(frame, spare);
    }
}

#[inline(always)]
pub fn sort_frame(frame: &mut [(Vec2, Kind)], spare: &mut Vec<(Vec2, Kind)>) {
    radix::sort(frame, spare, |(at, _)| ((at.y + 1.5 * POND.y) * 256.0) as i32);
}

pub fn side<P: Pond>() -> Side {
    let (world, caught, frame, spare) = Default::default();
    let mut swarm =
        Swarm { world, pond: P::new(), rng: Rng::new(1), eaten: 0, caught, frame, spare };
    for (count, kind) in [(FLIES, Kind::Fly), (BEETLES, Kind::Beetle), (TOADS, Kind::Toad)] {
        swarm.hatch(count, kind);
    }
    Side::new(P::NAME, swarm, Swarm::tick, |swarm| {
        answer(&mut swarm.world, swarm.frame.len(), swarm.eaten)
    })
}

pub fn answer(world: &mut hecs::World, drawn: usize, eaten: u32) -> Vec<f64> {
    let all = world.query_mut::<(&Kind, &Orbit, &Motion)>().into_iter();
    let flies = all.filter(|it| *it.0 == Kind::Fly).map(|(_, orbit, motion)| (*orbit, *motion));
    super::answer(drawn, eaten, flies)
}
