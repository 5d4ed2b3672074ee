//! A world goes on in another build of its game.

use miniflow_core::prelude::*;

mod before {
    use miniflow_core::prelude::*;

    miniflow_core::world! {
        #[derive(Clone, Default, Data)]
        pub struct Pond { pub score: u32, pub mood: Name, pub old: bool }
        impl Game for Pond {}

        #[derive(Clone, Default, Data)]
        pub struct Duck;
        impl Class for Duck {
            const BODY: Body = Body::circle(4.0);
        }

        #[derive(Clone, Default, Data)]
        pub struct Frog { pub jumps: u32, pub spots: u32 }
        impl Class for Frog {
            const BODY: Body = Body::circle(4.0).mass(2.0).friction(0.5);
            const LOOK: Look = Look::circle(4.0, Color::WHITE).z(5);
        }

        #[derive(Clone, Default, Data)]
        pub struct Lily;
        impl Class for Lily {
            const BODY: Body = Body::circle(50.0);
        }

        impl Touches<Duck> for Frog {}
        impl Touches<Lily> for Frog {
            fn enter(&mut self, _: Me, _: &mut Lily, _: Me, cx: &mut Cx) {
                cx.state.score += 1;
            }
        }

        #[derive(Clone, Default, Data)]
        pub struct Hungry;
        impl Component for Hungry {}

        #[derive(Clone, Default, Data)]
        pub struct Wet(pub u32);
        impl Component for Wet {}

        pub struct Splash;
        impl Signal for Splash { type Reply = (); }

        #[derive(Clone, Default, Data)]
        pub struct Croak(pub u32);
        impl Handles<Splash> for Croak {
            fn handle(&mut self, _: Me, _: &Splash, _: &mut Cx) {}
        }
        impl Routine for Croak {
            fn resume(&mut self, _: Me, _: &mut Cx) -> Next { Next::Done }
        }
    }
}

mod after {
    use miniflow_core::prelude::*;

    miniflow_core::world! {
        #[derive(Clone, Default, Data)]
        pub struct Pond { pub mood: Vec2, pub score: u32 }
        impl Game for Pond {}

        #[derive(Clone, Data)]
        pub struct Frog { pub legs: u32, pub jumps: u32 }
        impl Default for Frog {
            fn default() -> Self { Self { legs: 4, jumps: 0 } }
        }
        impl Class for Frog {
            const BODY: Body = Body::circle(6.0).mass(3.0).friction(0.25);
            const LOOK: Look = Look::circle(4.0, Color::BLACK).z(7);

            fn components() -> impl Bundle<Pond> {
                Wet(50)
            }
        }

        #[derive(Clone, Default, Data)]
        pub struct Lily;
        impl Class for Lily {
            const BODY: Body = Body::circle(50.0);
        }

        impl Touches<Lily> for Frog {
            fn enter(&mut self, _: Me, _: &mut Lily, _: Me, cx: &mut Cx) {
                cx.state.score += 1;
            }
        }

        #[derive(Clone, Default, Data)]
        pub struct Wet(pub u32);
        impl Component for Wet {}

        #[system]
        fn dry(wet: &mut Wet) {
            wet.0 -= 1;
        }

        pub struct Rain;
        impl Signal for Rain { type Reply = (); }
        pub struct Splash;
        impl Signal for Splash { type Reply = (); }

        #[derive(Clone, Default, Data)]
        pub struct Croak(pub u32);
        impl Handles<Splash> for Croak {
            fn handle(&mut self, _: Me, _: &Splash, cx: &mut Cx) {
                cx.globals.set("heard", self.0);
            }
        }
        impl Routine for Croak {
            fn resume(&mut self, _: Me, cx: &mut Cx) -> Next {
                cx.globals.set("croaked", cx.time.tick() as u32);
                Next::Done
            }
        }
    }
}

/// A duck, a plain frog and a changed one in the new build, and what that has reported.
fn rebuilt() -> (after::World, [Entity; 3], Vec<String>) {
    use before::*;
    let mut old = World::new(Pond { score: 10, mood: "calm".into(), old: true }, <_>::default());
    let entities = old.with(|cx| {
        cx.spawn(Lily, Vec2::ZERO);
        let duck = cx.spawn(Duck, Vec2::ZERO);
        let [plain, own] = [1, 2].map(|jumps| cx.spawn(Frog { jumps, spots: 9 }, Vec2::ZERO));
        cx.set_name(duck, "duck");
        cx.attach(plain, (Hungry, Wet(5)));
        cx.subscribe(plain, Croak(8));
        cx.start_after(0.1, plain, Croak(0));
        own.set_velocity(Vec2::new(50.0, 0.0));
        own.set_body(own.body().mass(9.0));
        own.set_z(1);
        [duck, plain, own].map(Me::entity)
    });
    old.tick();
    let mut new = after::World::default();
    let losses = new.import(&old.export(), &|_| unreachable!()).unwrap();
    (new, entities, losses.iter().map(Error::to_string).collect())
}

#[test]
fn fields_cross_by_name_and_what_is_gone_is_reported() {
    let (mut world, [duck, plain, _], losses) = rebuilt();
    let frog = world.get::<after::Frog>(plain).unwrap();
    assert_eq!((frog.legs, frog.jumps, world.state().score), (4, 1, 12));
    assert!(world.body(duck).is_none() && world.with(|cx| cx.find("duck").is_none()));
    assert_eq!(
        losses,
        [
            "the component Hungry is gone",
            "the class Duck is gone",
            "game.mood takes its default, as its type has changed",
            "the field game.old is gone",
            "the field Frog.spots is gone",
        ]
    );
}

#[test]
fn a_class_s_constants_are_new_unless_an_entity_has_its_own() {
    let (mut world, [_, plain, own], _) = rebuilt();
    let body = Body::circle(6.0).friction(0.25);
    world.with(|cx| {
        let look = |entity| cx.body(entity).map(|me: Me| (me.body(), me.z(), me.tint()));
        assert_eq!(look(plain), Some((body.mass(3.0), 7, Color::BLACK)));
        assert_eq!(look(own), Some((body.mass(9.0), 1, Color::BLACK)));
    });
}

#[test]
fn motion_contacts_timers_components_and_subscriptions_go_on() {
    let (mut world, [_, plain, own], _) = rebuilt();
    (0..4).for_each(|_| _ = world.tick());
    world.with(|cx| cx.emit(after::Splash));
    assert_eq!(world.body(own).unwrap().position(), Vec2::new(5.0, 0.0));
    assert_eq!(world.state().score, 12, "no contact begins again");
    let wetness = [plain, own].map(|frog| world.component::<after::Wet>(frog).unwrap().0);
    assert_eq!(wetness, [1, 46], "the second has what its class now declares");
    assert_eq!([world.globals().int("croaked"), world.globals().int("heard")], [5, 8]);
}
