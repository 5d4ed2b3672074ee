//! Components that classes declare, and pairs with a component on either side.

use super::support::{run, ticks, warnings};
use alloc::{format, string::String, vec::Vec};
use miniflow_core::{frame::Frame, json, prelude::*};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Cave { log: Vec<String> }
    impl Game for Cave {}

    #[derive(Clone, Default, Data)]
    struct Health { pub points: i32 }
    impl Component for Health {}

    #[derive(Clone, Default, Data)]
    struct Spiky { pub damage: i32 }
    impl Component for Spiky {}

    #[derive(Clone, Default, Data)]
    struct Solid;
    impl Component for Solid {}

    #[derive(Clone, Default, Data)]
    struct Hero;
    impl Class for Hero {
        const BODY: Body = Body::circle(4.0);
        const LOOK: Look = Look::circle(4.0, Color::WHITE);
    }

    #[derive(Clone, Default, Data)]
    struct Bat;
    impl Class for Bat {
        const BODY: Body = Body::circle(4.0).layer(3);

        fn components() -> impl Bundle<Cave> {
            (Health { points: 5 }, Spiky { damage: 1 })
        }
    }

    #[derive(Clone, Default, Data)]
    struct Slime;
    impl Class for Slime {
        const BODY: Body = Body::circle(4.0);

        fn components() -> impl Bundle<Cave> {
            (Health { points: 9 }, Spiky { damage: 2 })
        }

        fn create(&mut self, me: Me, cx: &mut Cx) {
            assert!(cx.has::<Health>(me));
        }
    }

    impl TouchesAny<Spiky> for Hero {
        fn enter(&mut self, _: Me, spiky: &mut Spiky, it: Me, cx: &mut Cx) {
            cx.state.log.push(format!("{} hurts by {}", cx.class_name(it), spiky.damage));
        }

        fn exit(&mut self, _: Me, _: &mut Spiky, it: Me, cx: &mut Cx) {
            cx.state.log.push(format!("{} leaves", cx.class_name(it)));
        }
    }

    impl TouchesAny<Health> for Spiky {
        fn enter(&mut self, _: Me, health: &mut Health, _: Me, _: &mut Cx) {
            health.points -= self.damage;
        }
    }

    impl TouchesAny<Hero> for Solid {
        const RESPONSE: Response = Response::Block;

        fn enter(&mut self, _: Me, _: &mut Hero, _: Me, cx: &mut Cx) {
            cx.state.log.push("bump".into());
        }
    }
}

#[test]
fn one_impl_covers_every_entity_with_the_component_and_each_contact_exits() {
    let mut world = World::default();
    let [bat, slime, thorn] = world.with(|cx| {
        cx.spawn(Hero, Vec2::ZERO);
        let thorn = cx.spawn_with(Spiky { damage: 7 }, Vec2::DOWN * 7.0);
        thorn.set_body(Body::circle(3.5).fixed());
        [cx.spawn(Bat, Vec2::LEFT * 7.0), cx.spawn(Slime, Vec2::RIGHT * 7.0), thorn].map(Me::entity)
    });
    ticks(&mut world, 2);
    assert_eq!(world.state().log, [" hurts by 7", "Bat hurts by 1", "Slime hurts by 2"]);
    world.with(|cx| {
        cx.state.log.clear();
        cx.destroy(bat);
        cx.body(slime).unwrap().set_enabled(false);
        cx.detach::<Spiky>(thorn);
    });
    ticks(&mut world, 2);
    assert_eq!(world.state().log, ["Bat leaves", " leaves", "Slime leaves"]);
    assert!(world.component::<Spiky>(thorn).is_none() && warnings(&mut world).is_empty());
}

#[test]
fn two_components_meet_each_way_round_and_never_on_one_entity() {
    let mut world = World::default();
    let all = world.with(|cx| {
        [cx.spawn(Bat, Vec2::ZERO), cx.spawn(Slime, Vec2::ONE), cx.spawn(Slime, Vec2::splat(99.0))]
            .map(Me::entity)
    });
    ticks(&mut world, 3);
    assert_eq!(all.map(|it| world.component::<Health>(it).unwrap().points), [3, 8, 9]);
}

#[test]
fn a_component_blocks_in_the_step_and_in_the_picture() {
    let (mut world, mut frame) = (World::default(), Frame::default());
    let hero = world.with(|cx| {
        cx.spawn_with(Solid, Vec2::new(20.0, 9.0)).set_body(Body::circle(4.0).fixed());
        let hero = cx.spawn(Hero, Vec2::new(9.0, 9.0));
        hero.set_velocity(Vec2::RIGHT * 500.0);
        hero.entity()
    });
    world.draw(&mut frame);
    assert!((frame.entities().next().unwrap().to.x - 12.0).abs() < 0.02);
    ticks(&mut world, 3);
    assert!((world.body(hero).unwrap().position().x - 12.0).abs() < 0.02);
    assert_eq!(world.state().log, ["bump"]);
}

#[test]
fn declared_components_are_variables_in_commands_and_tiled_and_stay() {
    let mut world = World::default();
    let slime = world.with(|cx| {
        let slime = cx.spawn_named("Slime", Vec2::ZERO).unwrap();
        cx.set_name(slime, "slime");
        assert!(cx.detach::<Health>(slime).is_none());
        slime.entity()
    });
    assert_eq!(warnings(&mut world), ["detach: a Slime always has Health"]);
    run(&mut world, "expect slime.points eq 9; set slime.damage 4").unwrap();
    assert_eq!(world.component::<Spiky>(slime).unwrap().damage, 4);
    let project = json::write(&json::parse(&World::tiled_project(None).unwrap()).unwrap());
    assert!(project.contains(r#"{"name":"points","type":"int","value":5}],"name":"Bat""#));
}

#[test]
fn a_layer_that_costs_a_class_its_pairs_is_one_warning() {
    let mut world = World::default();
    world.with(|cx| cx.spawn(Hero, Vec2::ZERO).set_layer(1));
    assert_eq!(warnings(&mut world), [""; 0]);
    for _ in 0..2 {
        world.with(|cx| cx.spawn(Hero, Vec2::ZERO).set_body(Hero::BODY.layer(1)));
    }
    assert!(
        matches!(&warnings(&mut world)[..], [one] if one.starts_with("a Hero has a body with `.layer"))
    );
}

mod layered {
    use super::warnings;
    use alloc::string::ToString;
    use miniflow_core::{content::MemoryFiles, prelude::*};

    miniflow_core::world! {
        #[derive(Clone, Default, Data)]
        struct Yard;
        impl Game for Yard {}

        #[derive(Clone, Default, Data)]
        struct Ghost;
        impl Class for Ghost { const BODY: Body = Body::circle(8.0).layer(1); }
        impl Touches<Ghost> for Ghost {}
    }

    #[test]
    fn a_class_on_a_layer_with_pairs_is_reported_by_the_run_and_by_check() {
        assert!(warnings(&mut World::default())[0].starts_with("a Ghost has a body with"));
        let found =
            miniflow_core::check_content::<Yard>(&MemoryFiles::new(), Default::default(), &[], &[]);
        assert!(matches!(&found[..], [one] if one.to_string().contains("a Ghost has a body with")));
    }
}

/// Generic code may rely on both sides of `Touches` being classes.
const fn _has_a_body<A: Touches<B>, B: Class<Game = A::Game>>() -> Body {
    A::BODY
}
