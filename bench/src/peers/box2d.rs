use super::STEP;
use super::physics::{Engine, PIXELS_PER_METER, Role, Rules, Shape, Thing};
use boxdd_sys::ffi::*;
use miniflow_core::Vec2;

pub struct Box2d {
    world: b2WorldId,
    bodies: Vec<b2BodyId>,
    rules: Rules,
}

fn meters(pixels: Vec2) -> b2Vec2 {
    b2Vec2 { x: pixels.x / PIXELS_PER_METER, y: pixels.y / PIXELS_PER_METER }
}

impl Box2d {
    fn add(&mut self, thing: Thing) {
        // SAFETY: the world lives as long as `self`, and each definition starts from its default.
        unsafe {
            let mut body = b2DefaultBodyDef();
            body.type_ = match thing.role {
                Role::Fixed => b2BodyType_b2_staticBody,
                Role::Dynamic => b2BodyType_b2_dynamicBody,
                Role::Sensor | Role::Visitor => b2BodyType_b2_kinematicBody,
            };
            (body.position, body.linearVelocity) = (meters(thing.position), meters(thing.velocity));
            body.motionLocks.angularZ = true;
            let body = b2CreateBody(self.world, &body);

            let mut shape = b2DefaultShapeDef();
            shape.material.friction = self.rules.friction;
            shape.material.restitution = self.rules.bounciness;
            shape.isSensor = thing.role == Role::Sensor;
            shape.enableSensorEvents = matches!(thing.role, Role::Sensor | Role::Visitor);
            (shape.filter.categoryBits, shape.filter.maskBits) = match thing.role {
                Role::Fixed | Role::Dynamic => (1, 1),
                Role::Sensor => (2, 4),
                Role::Visitor => (4, 2),
            };
            match thing.shape {
                Shape::Circle(radius) => {
                    let circle =
                        b2Circle { center: meters(Vec2::ZERO), radius: radius / PIXELS_PER_METER };
                    b2CreateCircleShape(body, &shape, &circle);
                }
                Shape::Rect(size) => {
                    let half = meters(size * 0.5);
                    b2CreatePolygonShape(body, &shape, &b2MakeBox(half.x, half.y));
                }
            }
            if thing.role != Role::Fixed {
                self.bodies.push(body);
            }
        }
    }
}

impl Engine for Box2d {
    const NAME: &str = "box2d";

    fn new(rules: Rules, things: impl Iterator<Item = Thing>) -> Self {
        // SAFETY: the definition starts from its default.
        let world = unsafe {
            let mut world = b2DefaultWorldDef();
            (world.gravity, world.restitutionThreshold) = (meters(rules.gravity), 0.0);
            (world.enableSleep, world.enableContinuous) = (false, false);
            b2CreateWorld(&world)
        };
        let mut engine = Self { world, bodies: Vec::new(), rules };
        things.for_each(|thing| engine.add(thing));
        engine
    }

    fn step(&mut self) -> u32 {
        // SAFETY: the world lives as long as `self`.
        unsafe {
            b2World_Step(self.world, STEP, self.rules.substeps.into());
            b2World_GetSensorEvents(self.world).beginCount as u32
        }
    }

    fn motions(&self) -> impl Iterator<Item = [Vec2; 2]> {
        self.bodies.iter().map(|&body| {
            // SAFETY: no body is destroyed before the world is.
            let motion = unsafe { [b2Body_GetPosition(body), b2Body_GetLinearVelocity(body)] };
            motion.map(|it| Vec2::new(it.x, it.y) * PIXELS_PER_METER)
        })
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is not used again.
        unsafe { b2DestroyWorld(self.world) }
    }
}
