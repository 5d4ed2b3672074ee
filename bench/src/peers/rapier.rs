use super::STEP;
use super::physics::{Engine, PIXELS_PER_METER, Role, Rules, Shape, Thing};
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

fn collider(thing: Thing, rules: Rules) -> ColliderBuilder {
    let collider = match thing.shape {
        Shape::Circle(radius) => ColliderBuilder::ball(radius / PIXELS_PER_METER),
        Shape::Rect(size) => ColliderBuilder::cuboid(meters(size).x * 0.5, meters(size).y * 0.5),
    };
    let groups = |own, other| InteractionGroups::new(own, other, InteractionTestMode::And);
    match thing.role {
        Role::Fixed | Role::Dynamic => {
            collider.friction(rules.friction).restitution(rules.bounciness)
        }
        Role::Visitor => collider.collision_groups(groups(Group::GROUP_2, Group::GROUP_1)),
        Role::Sensor => collider
            .sensor(true)
            .collision_groups(groups(Group::GROUP_1, Group::GROUP_2))
            .active_collision_types(ActiveCollisionTypes::KINEMATIC_KINEMATIC)
            .active_events(ActiveEvents::COLLISION_EVENTS),
    }
}

impl Engine for Rapier {
    const NAME: &str = "rapier2d";

    fn new(rules: Rules, things: impl Iterator<Item = Thing>) -> Self {
        let mut world = PhysicsWorld::new();
        world.gravity = meters(rules.gravity);
        world.integration_parameters.dt = STEP;
        world.integration_parameters.num_solver_iterations = rules.substeps.into();
        world.integration_parameters.max_ccd_substeps = 0;
        for thing in things {
            let body = match thing.role {
                Role::Fixed => RigidBodyBuilder::fixed(),
                Role::Dynamic => RigidBodyBuilder::dynamic(),
                Role::Sensor | Role::Visitor => RigidBodyBuilder::kinematic_velocity_based(),
            };
            let body = body.translation(meters(thing.position)).linvel(meters(thing.velocity));
            world.insert(body.lock_rotations().can_sleep(false), collider(thing, rules));
        }
        let (sender, events) = channel();
        Self {
            world,
            collector: ChannelEventCollector::new(sender, channel().0, channel().0),
            events,
        }
    }

    fn step(&mut self) -> u32 {
        self.world.step_with_events(&(), &self.collector);
        self.events.try_iter().filter(|event| event.started()).count() as u32
    }

    fn motions(&self) -> impl Iterator<Item = [Vec2; 2]> {
        let bodies = self.world.bodies.iter().map(|(_, body)| body).filter(|body| !body.is_fixed());
        bodies.map(|it| {
            [it.translation(), it.linvel()].map(|it| Vec2::new(it.x, it.y) * PIXELS_PER_METER)
        })
    }
}
