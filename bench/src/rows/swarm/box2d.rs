use super::game::{BEETLE_RADIUS, FLY_RADIUS, TOAD_SIDE};
use super::peer::{Kind, Motion, Pond};
use crate::peers::{STEP, physics::PIXELS_PER_METER};
use boxdd_sys::ffi::*;
use miniflow_core::Vec2;

pub struct Box2d(b2WorldId);

fn meters(pixels: Vec2) -> b2Vec2 {
    b2Vec2 { x: pixels.x / PIXELS_PER_METER, y: pixels.y / PIXELS_PER_METER }
}

impl Pond for Box2d {
    const NAME: &str = "hecs+box2d";
    type Body = b2BodyId;

    fn new() -> Self {
        // SAFETY: the definition starts from its default.
        unsafe {
            let mut world = b2DefaultWorldDef();
            (world.gravity, world.restitutionThreshold) = (meters(Vec2::ZERO), 0.0);
            (world.enableSleep, world.enableContinuous) = (false, false);
            Self(b2CreateWorld(&world))
        }
    }

    fn add(&mut self, kind: Kind, [position, velocity]: Motion, entity: u64) -> b2BodyId {
        // SAFETY: the world lives as long as `self`, and each definition starts from its default.
        unsafe {
            let (mut body, is_toad) = (b2DefaultBodyDef(), kind == Kind::Toad);
            body.type_ =
                if is_toad { b2BodyType_b2_kinematicBody } else { b2BodyType_b2_dynamicBody };
            (body.position, body.linearVelocity) = (meters(position), meters(velocity));
            body.motionLocks.angularZ = true;
            let body = b2CreateBody(self.0, &body);

            let mut shape = b2DefaultShapeDef();
            (shape.material.friction, shape.material.restitution) = (0.0, 1.0);
            (shape.isSensor, shape.enableSensorEvents) = (is_toad, kind != Kind::Beetle);
            shape.filter.categoryBits = kind.filter().0.into();
            shape.filter.maskBits = kind.filter().1.into();
            shape.userData = std::ptr::without_provenance_mut(entity as usize);
            if is_toad {
                let half = 0.5 * TOAD_SIDE / PIXELS_PER_METER;
                b2CreatePolygonShape(body, &shape, &b2MakeBox(half, half));
            } else {
                let radius = [FLY_RADIUS, BEETLE_RADIUS][kind as usize] / PIXELS_PER_METER;
                b2CreateCircleShape(body, &shape, &b2Circle { center: meters(Vec2::ZERO), radius });
            }
            body
        }
    }

    fn remove(&mut self, body: b2BodyId) {
        // SAFETY: a body is removed once, with its entity.
        unsafe { b2DestroyBody(body) }
    }

    fn motion(&self, body: b2BodyId) -> Motion {
        // SAFETY: the body lives as long as its entity.
        let motion = unsafe { [b2Body_GetPosition(body), b2Body_GetLinearVelocity(body)] };
        motion.map(|it| Vec2::new(it.x, it.y) * PIXELS_PER_METER)
    }

    fn set_velocity(&mut self, body: b2BodyId, velocity: Vec2) {
        // SAFETY: the body lives as long as its entity.
        unsafe { b2Body_SetLinearVelocity(body, meters(velocity)) }
    }

    fn step(&mut self, caught: &mut Vec<u64>) {
        // SAFETY: the world lives as long as `self`, and no shape is destroyed while events are read.
        unsafe {
            b2World_Step(self.0, STEP, 1);
            let events = b2World_GetSensorEvents(self.0);
            for index in 0..events.beginCount as usize {
                let visitor = (*events.beginEvents.add(index)).visitorShapeId;
                caught.push(b2Shape_GetUserData(visitor).addr() as u64);
            }
        }
    }
}

impl Drop for Box2d {
    fn drop(&mut self) {
        // SAFETY: the world is not used again.
        unsafe { b2DestroyWorld(self.0) }
    }
}
