use super::game::{BEETLE_RADIUS, FLY_RADIUS, TOAD_SIDE};
use super::peer::{Kind, Motion, Pond};
use crate::peers::{STEP, physics::PIXELS_PER_METER};
use miniflow_core::Vec2;
use rapier2d::prelude::*;
use std::sync::mpsc::{Receiver, channel};

pub struct Rapier {
    world: PhysicsWorld,
    collector: ChannelEventCollector,
    events: Receiver<CollisionEvent>,
}

fn meters(pixels: Vec2) -> Vector {
    Vector::new(pixels.x, pixels.y) / PIXELS_PER_METER
}

impl Pond for Rapier {
    const NAME: &str = "hecs+rapier2d";
    type Body = RigidBodyHandle;

    fn new() -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = Vector::ZERO;
        world.integration_parameters.dt = STEP;
        world.integration_parameters.num_solver_iterations = 1;
        world.integration_parameters.max_ccd_substeps = 0;
        let (sender, events) = channel();
        let collector = ChannelEventCollector::new(sender, channel().0, channel().0);
        Self { world, collector, events }
    }

    fn add(&mut self, kind: Kind, [position, velocity]: Motion, entity: u64) -> RigidBodyHandle {
        let (body, collider) = if kind == Kind::Toad {
            let half = 0.5 * TOAD_SIDE / PIXELS_PER_METER;
            let sensor = ColliderBuilder::cuboid(half, half).sensor(true);
            let sensor = sensor.active_events(ActiveEvents::COLLISION_EVENTS);
            (RigidBodyBuilder::kinematic_velocity_based(), sensor)
        } else {
            let radius = [FLY_RADIUS, BEETLE_RADIUS][kind as usize] / PIXELS_PER_METER;
            let ball = ColliderBuilder::ball(radius).friction(0.0).restitution(1.0);
            (RigidBodyBuilder::dynamic(), ball.user_data(entity.into()))
        };
        let [own, others] = <[u32; 2]>::from(kind.filter()).map(Group::from_bits_truncate);
        let groups = InteractionGroups::new(own, others, InteractionTestMode::And);
        let body = body.translation(meters(position)).linvel(meters(velocity));
        self.world
            .insert(body.lock_rotations().can_sleep(false), collider.collision_groups(groups))
            .0
    }

    fn remove(&mut self, body: RigidBodyHandle) {
        self.world.remove_body(body);
    }

    fn motion(&self, body: RigidBodyHandle) -> Motion {
        let body = &self.world.bodies[body];
        [body.translation(), body.linvel()].map(|it| Vec2::new(it.x, it.y) * PIXELS_PER_METER)
    }

    fn set_velocity(&mut self, body: RigidBodyHandle, velocity: Vec2) {
        self.world.bodies[body].set_linvel(meters(velocity), false);
    }

    fn step(&mut self, caught: &mut Vec<u64>) {
        self.world.step_with_events(&(), &self.collector);
        for event in self.events.try_iter().filter(|event| event.started()) {
            // A toad's data is 0.
            let data = |collider: ColliderHandle| self.world.colliders[collider].user_data as u64;
            caught.push(data(event.collider1()) | data(event.collider2()));
        }
    }
}
