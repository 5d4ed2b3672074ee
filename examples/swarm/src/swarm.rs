//! Flies and beetles circle a pond and jostle each other. Toads swim against them and eat flies,
//! and for each one eaten another hatches.

use miniflow_platform::{Rng, prelude::*};

pub const FLIES: usize = 45_000;
pub const BEETLES: usize = 4_500;
pub const TOADS: usize = 500;
pub const FLY_RADIUS: f32 = 2.0;
pub const BEETLE_RADIUS: f32 = 5.0;
pub const TOAD_SIDE: f32 = 20.0;
/// Half the width and height of the pond, which is an ellipse around the origin.
pub const POND: Vec2 = Vec2::new(2000.0, 1100.0);
/// At this the screen shows all of the pond.
const WHOLE_ZOOM: f32 = 0.3125;

/// The ring that an animal keeps to.
#[derive(Clone, Copy, Default, Data)]
pub struct Orbit {
    /// As a share of the pond's size.
    ring: f32,
    /// Clockwise, in pixels a second.
    speed: f32,
}

impl Orbit {
    /// A place anywhere in the pond, and an orbit through it at about `speed`.
    pub fn random(rng: &mut Rng, speed: f32) -> (Self, Vec2) {
        let orbit = Self { ring: math::sqrt(rng.unit()), speed: speed * rng.range(0.5..1.5) };
        (orbit, rng.direction() * POND * orbit.ring)
    }

    /// The velocity that it would like to have.
    #[inline]
    pub fn wish(self, position: Vec2) -> Vec2 {
        let from_center = position / POND;
        let distance = from_center.length() + 1e-6;
        let along = from_center.perpendicular() * (self.speed / POND.x);
        (along + from_center * (self.ring - distance)) * POND / distance
    }

    /// The velocity for the next tick.
    #[inline]
    pub fn steer(self, position: Vec2, velocity: Vec2) -> Vec2 {
        velocity + (self.wish(position) - velocity) * 0.1
    }
}

/// Pixels a second, for flies, beetles and toads.
pub const SPEEDS: [f32; 3] = [80.0, 40.0, -30.0];

miniflow_platform::world! {
    #[derive(Clone, Default, Data)]
    pub struct Swarm {
        pub eaten: u32,
    }

    impl Game for Swarm {
        const CONFIG: Config = Config::new("Swarm")
            .screen(1280, 720)
            .background(Color::hex(0x0b1420));

        fn start(cx: &mut Cx) {
            cx.camera.jump_to(Vec2::ZERO);
            cx.camera.zoom = WHOLE_ZOOM;
            hatch(FLIES, SPEEDS[0], Fly, cx);
            hatch(BEETLES, SPEEDS[1], Beetle, cx);
            hatch(TOADS, SPEEDS[2], Toad, cx);
        }

        fn after_update(cx: &mut Cx) {
            hatch(FLIES - cx.all::<Fly>().len(), SPEEDS[0], Fly, cx);
            let zoom = cx.camera.zoom * (1.0 - 0.03 * cx.input.direction().y);
            cx.camera.zoom = zoom.clamp(WHOLE_ZOOM, 4.0);
        }

        fn draw(&self, brush: &mut Brush<Self>) {
            let (alive, eaten) = (brush.world.entity_count(), self.eaten);
            let counter = format_args!("{alive} alive\n{eaten} eaten");
            brush.gui().text(counter, Vec2::new(16.0, 12.0), TextStyle::new(24.0));
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Fly(pub Orbit);

    impl Class for Fly {
        const BODY: Body = round(FLY_RADIUS);
        const LOOK: Look = Look::circle(FLY_RADIUS, Color::hex(0xffe9a8));

        fn think(&mut self, me: Me, _: &mut Cx) {
            me.set_velocity(self.0.steer(me.position(), me.velocity()));
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Beetle(pub Orbit);

    impl Class for Beetle {
        const BODY: Body = round(BEETLE_RADIUS);
        const LOOK: Look = Look::circle(BEETLE_RADIUS, Color::hex(0xe8604c));

        fn think(&mut self, me: Me, _: &mut Cx) {
            me.set_velocity(self.0.steer(me.position(), me.velocity()));
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Toad(pub Orbit);

    impl Class for Toad {
        const BODY: Body = Body::rect(TOAD_SIDE, TOAD_SIDE);
        const LOOK: Look = Look::rect(TOAD_SIDE, TOAD_SIDE, Color::hex(0x4cb871));

        fn think(&mut self, me: Me, _: &mut Cx) {
            me.set_velocity(self.0.steer(me.position(), me.velocity()));
        }
    }

    impl Touches<Fly> for Fly {
        const RESPONSE: Response = Response::Block;
    }

    impl Touches<Fly> for Beetle {
        const RESPONSE: Response = Response::Block;
    }

    impl Touches<Beetle> for Beetle {
        const RESPONSE: Response = Response::Block;
    }

    impl Touches<Fly> for Toad {
        fn enter(&mut self, _: Me, _: &mut Fly, fly: Me, cx: &mut Cx) {
            fly.destroy();
            cx.state.eaten += 1;
        }
    }
}

/// A bouncy ball that weighs by its area.
const fn round(radius: f32) -> Body {
    Body::circle(radius).mass(radius * radius).bounciness(1.0).stickiness(0.0)
}

fn hatch<C: Class<Game = Swarm>>(count: usize, speed: f32, class: fn(Orbit) -> C, cx: &mut Cx) {
    for _ in 0..count {
        let (orbit, position) = Orbit::random(cx.rng, speed);
        cx.spawn(class(orbit), position).set_velocity(orbit.wish(position));
    }
}
