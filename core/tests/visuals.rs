//! Materials, effects, canvases, cameras and shadows, as far as the frame.

use miniflow_core::content::MemoryFiles;
use miniflow_core::frame::{Frame, Instance, Material, Occluder, Pixels};
use miniflow_core::{Content, Request, Setup, prelude::*};

const SCREEN: Bounds = Bounds::new(Vec2::ZERO, Vec2::new(320.0, 180.0));

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Stage { clicked: u32 }

    impl Game for Stage {
        const CONFIG: Config = Config::new("Stage").canvases(&[("map", [32, 32])]);

        fn draw(&self, brush: &mut Brush<Self>) {
            brush.light(Vec2::splat(50.0), 40.0, Color::WHITE);
            brush.canvas("map").circle(Vec2::ONE, 1.0, Color::WHITE);
        }
    }

    #[derive(Clone, Default, Data)]
    struct Crate;

    impl Class for Crate {
        const LOOK: Look = Look::rect(8.0, 8.0, Color::WHITE);

        fn click(&mut self, _: Me, cx: &mut Cx) {
            cx.state.clicked += 1;
        }
    }

    #[derive(Clone, Default, Data)]
    struct Next;

    impl Scene for Next {
        fn enter(&self, _: &mut Cx) {}
    }
}

fn world() -> World {
    let mut setup = Setup::default();
    setup.content = Content::read::<Stage>(&MemoryFiles::new(), Content::default()).0.into();
    World::new(Stage::default(), setup)
}

fn frame(world: &mut World) -> Frame {
    let mut frame = Frame::default();
    world.draw(&mut frame);
    frame
}

fn spawn(world: &mut World, x: f32) -> Entity {
    world.with(|cx| cx.spawn(Crate, Vec2::new(x, 50.0)).entity())
}

fn run(world: &mut World, text: &str) -> Result<(), String> {
    let commands = miniflow_core::command::parse(text).unwrap();
    commands.iter().try_for_each(|it| world.run(it).map(drop)).map_err(|error| error.to_string())
}

fn warnings(world: &mut World) -> Vec<String> {
    let warning =
        |request| if let Request::Warning(it) = request { Some(it.to_string()) } else { None };
    world.requests().filter_map(warning).collect()
}

fn effects(world: &mut World) -> Vec<(String, bool)> {
    let frame = frame(world);
    let name =
        |material| frame.shaders.names().nth(frame.materials.shader(material)).unwrap().to_owned();
    frame.effects.iter().map(|it| (name(it.material), it.covers_gui)).collect()
}

#[test]
fn none_of_it_is_in_the_hash_and_all_of_it_is_in_a_snapshot() {
    let mut world = world();
    let it = spawn(&mut world, 50.0);
    let (hash, before) = (world.hash(), world.clone());
    world.with(|cx| {
        cx.set_material(it, Material::default().dissolve(0.5));
        cx.flash(it, Color::WHITE, 1.0);
        cx.set_effect(Material::new("crt"));
        cx.set_shadows(true);
        cx.canvas("map").with_material(&Material::new("grayscale")).rect(SCREEN, Color::WHITE);
        cx.set_pixels("map", Pixels::from_fn(2, 2, |_, _| Color::WHITE));
    });
    assert_eq!((world.hash(), warnings(&mut world)), (hash, Vec::new()));
    let shown = frame(&mut world.clone());
    assert!(
        shown.has_shadows
            && shown.effects.len() == 1
            && shown.entities().all(|it| it.material() != 0)
    );
    let [kept, fresh] = [0, 1].map(|index| shown.canvases[0].drawings[index].1.material());
    assert_eq!(
        (shown.shaders.names().nth(shown.materials.shader(kept)), fresh),
        (Some("grayscale"), 0)
    );
    assert!(shown.canvases[0].pixels.is_some());

    world.clone_from(&before);
    let shown = frame(&mut world);
    assert!(
        !shown.has_shadows
            && shown.materials.texels.is_empty()
            && shown.canvases[0].drawings.len() == 1
    );
}

#[test]
fn a_flash_holds_fades_and_ends_and_is_not_inherited() {
    let mut world = world();
    let it = spawn(&mut world, 50.0);
    world.with(|cx| cx.flash(it, Color::WHITE, 0.08));
    let strengths = [(); 5].map(|()| {
        let shown = frame(&mut world);
        world.tick();
        let material = shown.entities().next().unwrap().material();
        shown.materials.texels.get(material as usize).map_or(0, |header| header[2] >> 24)
    });
    assert_eq!(strengths, [255, 255, 255, 128, 0]);
    world.with(|cx| {
        cx.set_material(it, Material::default());
        cx.body(it).unwrap().destroy();
    });
    spawn(&mut world, 50.0);
    assert!(frame(&mut world).entities().map(|it| it.material()).eq([0]));
}

#[test]
fn the_command_turns_effects_on_and_off_and_they_outlast_the_scene() {
    let mut world = world();
    run(&mut world, "effect crt gui curve 0; effect wipe center \"0.1, 0.2\"; effect vignette color \"#ff0000\"; effect wipe").unwrap();
    let number = frame(&mut world).scene_number;
    (0..9).for_each(|_| _ = world.tick());
    run(&mut world, "scene Next").unwrap();
    (0..25).for_each(|_| _ = world.tick());
    let shown = frame(&mut world);
    assert_eq!((shown.scene_number, shown.scene_seconds), (number + 1, 0.5));
    assert_eq!(
        effects(&mut world),
        [("wipe".into(), false), ("vignette".into(), false), ("crt".into(), true)]
    );
    for (wrong, message) in [
        ("effect", "argument"),
        ("effect ctr", "did you mean \"crt\""),
        ("effect crt curve", "usage: effect NAME"),
        ("effect crt curv 1", "did you mean \"curve\""),
        ("effect crt curve much", "takes a number"),
        ("effect palette colors mop", "unknown sprite"),
    ] {
        let error = run(&mut world, wrong).unwrap_err();
        assert!(error.contains(message), "{wrong}: {error}");
    }
    run(&mut world, "effect vignette off").unwrap();
    assert_eq!(effects(&mut world).len(), 2);
    run(&mut world, "effect none; help effect").unwrap();
    assert_eq!(effects(&mut world), []);
}

#[test]
fn each_mistake_is_one_warning() {
    let mut world = world();
    let it = spawn(&mut world, 50.0);
    for _ in 0..2 {
        world.with(|cx| {
            cx.set_material(it, Material::new("nothing"));
            cx.set_layer_material("water", Material::default());
            cx.canvas("mop").rect(SCREEN, Color::WHITE);
            cx.canvas("map")
                .with_material(&Material::default().with("x", 1.0))
                .rect(SCREEN, Color::WHITE);
        });
        frame(&mut world);
    }
    let (said, parts) = (
        warnings(&mut world),
        ["shader \"nothing\"", "layer \"water\"", "did you mean \"map\"", "parameter \"x\""],
    );
    assert!(
        said.len() == parts.len() && said.iter().zip(parts).all(|(said, part)| said.contains(part)),
        "{said:?}"
    );
}

#[test]
fn each_part_of_a_split_screen_follows_shows_and_is_clicked() {
    let mut world = world();
    let all = [0.0, 1000.0, 2000.0].map(|x| spawn(&mut world, x));
    spawn(&mut world, 500.0);
    world.with(|cx| cx.split_screen(SCREEN, &all));
    let shown = frame(&mut world);
    let parts: Vec<_> =
        shown.viewports().map(|it| (it.area.min, it.area.size(), it.view.from.x)).collect();
    let size = Vec2::new(159.0, 89.0);
    assert_eq!(
        parts,
        [
            (Vec2::ZERO, size, 0.0),
            (Vec2::new(161.0, 0.0), size, 1000.0),
            (Vec2::new(0.0, 91.0), size, 2000.0)
        ]
    );
    assert_eq!(shown.entities().len(), 3);
    for (click, count) in [("click 240 44", 1), ("click 200 44", 1), ("click 80 135", 2)] {
        run(&mut world, click).unwrap();
        world.tick();
        assert_eq!(world.state().clicked, count);
    }
    world.with(|cx| cx.split_screen(SCREEN, &all[..1]));
    assert!(frame(&mut world).viewports().map(|it| it.area).eq([SCREEN]));
}

#[test]
fn the_walls_near_a_light_cast_shadows() {
    let mut world = world();
    let [near, far, ledge] =
        [60.0, 200.0, 30.0].map(|x| Bounds::from_corner(Vec2::new(x, 40.0), Vec2::splat(8.0)));
    world.with(|cx| {
        [Wall::rect(near), Wall::rect(far), Wall::rect(ledge).one_way()]
            .into_iter()
            .for_each(|wall| _ = cx.walls().add(wall));
        cx.walls().set_edge(Bounds::new(Vec2::splat(20.0), SCREEN.max));
        cx.set_ambient(Color::BLACK);
    });
    assert_eq!(frame(&mut world).occluders, []);
    world.with(|cx| cx.set_shadows(true));
    assert_eq!(frame(&mut world).occluders, [Occluder::Box(near)]);
}

#[test]
fn a_steady_change_goes_on_through_the_tick_and_a_sudden_one_does_not() {
    let mut world = world();
    let it = spawn(&mut world, 160.0);
    let still = |amount: f32| {
        Instance::rect(Vec2::new(160.0, 50.0), Vec2::splat(8.0 * amount)).with_rotation(amount)
    };
    // The amount in each tick, and the step that is then drawn.
    for (amount, step) in
        [(1.5, 0.0), (1.25, 0.0), (1.0, -0.25), (0.875, -0.125), (1.5, 0.0), (1.5, 0.0)]
    {
        world.tick();
        world.with(|cx| {
            cx.body(it).unwrap().set_rotation(amount);
            cx.body(it).unwrap().set_scale(Vec2::splat(amount));
            cx.camera.zoom = amount;
        });
        for shown in [frame(&mut world), frame(&mut world)] {
            let instance = shown.entities().next().unwrap();
            assert_eq!(instance.spinning(0.0).growing(Vec2::ZERO), still(amount));
            assert_eq!((instance.growth(), shown.zoom_step), (Vec2::splat(8.0 * step), step));
            assert!(instance.spin().abs_diff(instance.spinning(step).spin()) <= 1);
        }
    }
}

#[test]
fn each_entity_keeps_its_own_look_among_many() {
    let (mut world, mut rng) = (world(), miniflow_core::Rng::new(3));
    let mut expected = Vec::new();
    world.with(|cx| {
        for number in 0..700 {
            // The first runs of rows are wholly in view.
            let at = Vec2::new(
                rng.range(0.0..if number < 300 { 320.0 } else { 640.0 }),
                number as f32 / 4.0,
            );
            let (me, tint) = (cx.spawn(Crate, at), Color::hex(rng.range(0..0xff_ffff)));
            let (angle, flip, is_round) = (rng.range(-9.0..9.0), rng.chance(0.5), rng.chance(0.3));
            if is_round {
                cx.set_look(me, Look::circle(4.0, tint).blend(Blend::Screen));
            }
            me.set_tint(tint);
            me.set_rotation(angle);
            me.set_flip(flip, false);
            me.set_visible(number % 200 != 199);
            let shape =
                if is_round { Instance::ellipse } else { Instance::rect }(at, Vec2::splat(8.0));
            let blend = if is_round { Blend::Screen } else { Blend::Normal };
            if at.x <= 328.0 && me.is_visible() {
                expected.push(
                    shape
                        .with_tint(tint)
                        .with_rotation(angle)
                        .flipped(flip, false)
                        .with_blend(blend),
                );
            }
        }
    });
    assert!(frame(&mut world).entities().eq(expected));
}

mod released {
    use miniflow_core::prelude::*;

    miniflow_core::world! {
        #[derive(Clone, Default, Data)]
        struct Older { poison: u32 }
        impl Game for Older {}

        #[command]
        fn effect(cx: &mut Cx, poison: u32) {
            cx.state.poison = poison;
        }
    }

    #[test]
    fn a_games_own_command_of_that_name_wins() {
        let mut world = World::default();
        world.run(&miniflow_core::command::parse("effect 3").unwrap()[0]).unwrap();
        assert_eq!(world.state().poison, 3);
        assert_eq!(World::commands().filter(|it| it.name == "effect").count(), 1);
    }
}
