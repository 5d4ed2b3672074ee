//! One game that uses every part of the simulation: balls rain into a bin, lose health as they
//! hit, and are replaced.

use miniflow_core::{Setup, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    pub struct Rain { pub hits: u64, pub popped: u64, pub blocked: u64, pub seen: u64 }

    impl Game for Rain {
        fn start(cx: &mut Cx) {
            cx.spawn(Paddle, Vec2::ZERO);
            cx.push_scene(Bin);
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Bin;

    impl Scene for Bin {
        fn enter(&self, cx: &mut Cx) {
            cx.physics().set_gravity(Vec2::DOWN * 300.0);
            cx.walls().add(Wall::rect(Bounds::new(Vec2::new(0.0, 170.0), Vec2::new(320.0, 180.0))));
            cx.walls().add(Wall::polygon([Vec2::new(0.0, 100.0), Vec2::new(90.0, 170.0), Vec2::new(0.0, 170.0)]));
            let paddle = cx.spawn(Paddle, Vec2::new(100.0, 130.0));
            cx.set_name(paddle, "paddle");
            cx.camera.follow = paddle.entity();
            cx.subscribe(paddle, Tally::default());
            cx.start(paddle, Cloud::Gathering);
            let sweep = |by: f32| Tween::move_by(Vec2::RIGHT * by, 1.5).ease(Ease::InOut);
            cx.start(paddle, Sequence::new().tween(sweep(120.0)).tween(sweep(-120.0)).forever());
            for level in 0..4 {
                cx.spawn(Crate, Vec2::new(280.0, 160.0 - 13.0 * level as f32));
            }
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Paddle;
    impl Class for Paddle {
        const BODY: Body = Body::rect(50.0, 6.0).kinematic();
        const LOOK: Look = Look::rect(50.0, 6.0, Color::WHITE);
    }

    #[derive(Clone, Default, Data)]
    pub struct Crate;
    impl Class for Crate { const BODY: Body = Body::rect(12.0, 12.0).mass(5.0); }
    impl Touches<Crate> for Crate { const RESPONSE: Response = Response::Block; }

    #[derive(Clone, Default, Data)]
    pub struct Ball { pub wind: f32, spin: f32 }

    impl Ball {
        pub fn nudge_private_field(&mut self) { self.spin += 1.0; }
    }

    impl Class for Ball {
        const BODY: Body = Body::circle(3.0).bounciness(0.7).drag(0.1);
        const LOOK: Look = Look::circle(3.0, Color::WHITE);

        fn create(&mut self, me: Me, cx: &mut Cx) {
            let shadow = cx.spawn_with((), me.position() + Vec2::DOWN);
            cx.set_parent(shadow, me).unwrap();
            cx.attach(me, Health(first_health(me)));
            cx.start(me, Tween::scale_to(Vec2::splat(1.5), 0.5));
        }

        fn think(&mut self, me: Me, cx: &mut Cx) {
            self.spin += cx.time.delta();
            me.set_acceleration(Vec2::from_angle(self.spin) * self.wind + cx.input.direction() * 40.0);
        }

        fn lazy_think(&mut self, me: Me, cx: &mut Cx) {
            self.wind = cx.rng.range(0.0..60.0);
            me.add_force(Vec2::LEFT * 20.0);
            cx.state.seen += u64::from(cx.space().ray_to_walls(me.position(), me.position() + Vec2::DOWN * 30.0).is_some());
        }

        fn destroy(&mut self, me: Me, cx: &mut Cx) {
            cx.send(Popped, me);
            cx.play("pop");
        }
    }

    impl Touches<Ball> for Ball { const RESPONSE: Response = Response::Block; }
    impl Touches<Crate> for Ball { const RESPONSE: Response = Response::Block; }

    impl Touches<Paddle> for Ball {
        const RESPONSE: Response = Response::Block;

        fn enter(&mut self, me: Me, _: &mut Paddle, _: Me, cx: &mut Cx) {
            let mut blocked = 0;
            cx.ask(Hit, |reply| blocked += reply);
            cx.state.blocked += blocked;
            cx.attach(me, Bruised);
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Health(pub i32);
    impl Component for Health {}

    #[derive(Clone, Default, Data)]
    pub struct Bruised;
    impl Component for Bruised {}

    #[system]
    fn age(me: Me, health: &mut Health) {
        health.0 -= 1;
        if health.0 <= 0 { me.destroy(); }
    }

    #[system]
    fn ache(me: Me, health: &mut Health, _: &Bruised, cx: &mut Cx) {
        health.0 -= 10;
        cx.state.hits += 1;
        cx.detach::<Bruised>(me);
    }

    #[derive(Clone, Default, Data)]
    pub struct Popped;
    impl Event for Popped {}

    #[rule]
    fn count(cx: &mut Cx) {
        cx.state.popped += cx.events::<Popped>().len() as u64;
        cx.globals.set("popped", cx.state.popped as i64);
    }

    pub struct Hit;
    impl Signal for Hit { type Reply = u64; }

    #[derive(Clone, Default, Data)]
    pub struct Tally(u64);
    impl Handles<Hit> for Tally {
        fn handle(&mut self, _: Me, _: &Hit, _: &mut Cx) -> u64 {
            self.0 += 1;
            self.0 % 3
        }
    }

    #[derive(Clone, Default, Data)]
    pub enum Cloud { #[default] Gathering, Raining(u8) }

    impl Routine for Cloud {
        fn resume(&mut self, _: Me, cx: &mut Cx) -> Next {
            let Cloud::Raining(left @ 1..) = self else {
                *self = Cloud::Raining(5);
                return Next::Seconds(0.1);
            };
            *left -= 1;
            let (x, velocity) = (cx.rng.range(20.0..300.0), cx.rng.direction() * 30.0);
            cx.spawn(Ball::default(), Vec2::new(x, 10.0)).set_velocity(velocity);
            Next::Ticks(1)
        }
    }
}

fn first_health(me: Me) -> i32 {
    60 + me.position().x as i32 % 40
}

pub fn begin(portable: bool) -> World {
    let mut setup = Setup::default();
    (setup.seed, setup.portable) = (7, portable);
    World::new(Rain::default(), setup)
}

/// Plays on, holding "right" for a while in every hundred ticks.
pub fn play(world: &mut World, ticks: u64, commands: &[miniflow_core::command::Command; 2]) {
    for _ in 0..ticks {
        if world.time().tick().is_multiple_of(50) {
            world.push(commands[world.time().tick() as usize / 50 % 2].clone());
        }
        world.tick();
        world.requests().for_each(drop);
    }
}

pub fn keys() -> [miniflow_core::command::Command; 2] {
    ["+right", "-right"].map(|text| text.parse().unwrap())
}
