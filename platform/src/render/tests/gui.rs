//! Text, each element of the GUI, and the gizmos.

use super::*;
use miniflow_core::content::MemoryFiles;
use miniflow_core::prelude::*;
use miniflow_core::{Content, Setup, command, gui::Element};
use miniflow_runner::{ContentFiles, GameInfo, Options, Runner, Start};

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    struct Gallery;

    impl Game for Gallery {
        const CONFIG: Config = Config::new("Gallery").background(Color::hex(0x3a5a48));

        fn draw(&self, brush: &mut Brush<Gallery>) {
            if let Some(mut gizmos) = brush.gizmos() {
                gizmos.line(Vec2::new(20.0, 20.0), Vec2::new(90.0, 50.0), 1.0, Color::WHITE);
            }
        }
    }

    #[derive(Clone, Default, Data)]
    struct Dial;

    impl Class for Dial {
        fn draw_element(&self, element: &Element, brush: &mut Brush<Gallery>) {
            let center = element.area.size() * 0.5;
            brush.here().circle(center, 8.0, Paint::outline(Color::WHITE, 1.0));
            brush.here().line(center, center + Vec2::new(4.0, -5.0), 1.0, Color::WHITE);
        }
    }
}

const RED: Color = Color::hex(0xe05050);

fn gallery() -> World {
    let (mut content, mut setup) = (Content::default(), Setup::default());
    content.fonts = Arc::new(miniflow_media::fonts::read(&MemoryFiles::new(), &[]).unwrap().0);
    let mut sprites = miniflow_core::sprite::Sprites::default();
    sprites.add_image("tree", "tree.png", [12, 20]).unwrap();
    content.sprites = Arc::new(sprites);
    setup.content = Arc::new(content);
    World::new(Gallery, setup)
}

/// Describes windows in two ticks, with these commands between them.
fn show(world: &mut World, input: &str, mut describe: impl FnMut(&mut Cx)) {
    world.with(&mut describe);
    command::parse(input).unwrap().into_iter().for_each(|command| world.push(command));
    world.tick();
    world.with(&mut describe);
}

fn check_world(world: &mut World, name: &str, paint: impl FnOnce(&mut Frame)) {
    let mut frame = Frame::default();
    world.draw(&mut frame);
    paint(&mut frame);
    check_frame(&frame, name);
}

fn check_frame(frame: &Frame, name: &str) {
    let mut renderer = Renderer::offscreen(validating()).unwrap();
    renderer.set_rasterizer(miniflow_media::fonts::rasterizer(frame.fonts.clone()));
    assert_expected(&picture(&mut renderer, &files(), frame, 0.0, [960, 540]).unwrap(), name, 400);
    renderer.finish().unwrap();
}

#[test]
fn text_on_the_screen_and_in_the_world() {
    let (mut world, style) = (gallery(), TextStyle::default());
    world.with(|cx| {
        let sign = style.size(14.0).anchor(Anchor::Center).shadow(Color::BLACK);
        cx.spawn_text("behind", Vec2::new(50.0, 135.0), sign).set_z(70);
        cx.spawn_text("in front", Vec2::new(50.0, 152.0), sign).set_z(50);
        let cover = cx.spawn_with((), Vec2::new(50.0, 145.0));
        cx.set_look(cover, Look::rect(20.0, 40.0, RED));
        let turned = cx.spawn_text(-12, Vec2::new(150.0, 145.0), sign);
        turned.set_rotation(-0.5);
        turned.set_scale(Vec2::splat(2.0));
        turned.set_tint(RED);
    });
    check_world(&mut world, "text", |frame| {
        let mut canvas = frame.gui();
        canvas.text("«Où êtes-vous ?» Καλημέρα Здравствуй ♥ ★ → 龍", Vec2::new(8.0, 6.0), style);
        canvas.text("AVATAR To", Vec2::new(8.0, 20.0), style.size(16.0));
        canvas.text("AVATAR To", Vec2::new(110.0, 20.0), style.size(16.0).kerning(false));
        let words = "The quick brown fox jumps over the well-fed dog, twice.\nThen it rests.";
        for (x, align) in [(8.0, Align::Start), (112.0, Align::Center), (216.0, Align::End)] {
            let area = Bounds::from_corner(Vec2::new(x, 50.0), Vec2::new(96.0, 40.0));
            canvas.rect(area, Color::BLACK.with_alpha(0.3));
            canvas.text(words, area.min, style.wrap(96.0).align(align));
        }
        canvas.text(words, Vec2::new(216.0, 120.0), style.wrap(96.0).reveal(23));
    });
}

#[test]
fn every_element() {
    let mut world = gallery();
    let dial = world.with(|cx| cx.spawn(Dial, Vec2::ZERO).entity());
    show(&mut world, "+down; -down; +down; -down; +down; -down", |cx| {
        cx.window(Window::hud("controls").anchor(Anchor::Left).width(160.0), |ui, _| {
            ui.heading("Controls");
            ui.slider("Music", &mut 0.6, 0.0..=1.0, 0.1);
            ui.toggle("Fullscreen", &mut true);
            ui.toggle("Rumble", &mut false);
            ui.choice("Speed", &mut 1, &["Slow", "Fast"]);
            ui.text_field(&mut "Wren".into(), 12);
            ui.separator();
            ui.row(|ui| {
                ui.image("tree");
                ui.column(|ui| {
                    ui.bar(0.7).color(RED).detail("14 / 20");
                    ui.bar(0.25);
                })
                .grow();
                ui.element(dial, Vec2::splat(20.0));
            });
            ui.row(|ui| {
                ui.button("Keep").grow();
                ui.button("Sell").grow().enabled(false);
            });
        });
        cx.window(Window::menu("shop").anchor(Anchor::Right).width(145.0), |ui, _| {
            ui.heading("Shop").detail("35 gold");
            ui.list(4, |ui| {
                let wares =
                    ["Sapling", "Oak", "A tree with a name too long to fit", "Elm", "Ash", "Yew"];
                for (price, name) in (10..).step_by(20).zip(wares) {
                    ui.item(name).icon("tree").detail(price).enabled(name != "Oak");
                }
            });
            ui.panel(|ui| _ = ui.label("A label wraps where it lacks room, and its panel grows."));
            ui.canvas(Vec2::new(100.0, 14.0), |ui| {
                ui.label("here").at(Vec2::new(4.0, 0.0));
                ui.label("there").color(RED).at(Vec2::new(60.0, 4.0));
            });
        });
    });
    check_world(&mut world, "gui", |_| ());
}

#[test]
fn a_restyled_window_covers_the_settings_and_their_text() {
    let mut world = gallery();
    let replies = "reply volume music 0.4; reply bind w +up; reply bind pad_up +up";
    show(&mut world, replies, |cx| _ = cx.settings_screen(&[("Up", "+up"), ("Jump", "+jump")]));
    check_world(&mut world, "settings", |_| ());
    let tree = world.with(|cx| cx.sprite("tree"));
    show(&mut world, "text \"Zoë\"", |cx| {
        cx.settings_screen(&[]);
        cx.window(Window::modal("name").dim().at(Vec2::new(200.0, 100.0)), |ui, _| {
            let theme = ui.theme_mut();
            (theme.panel, theme.cursor) =
                (Skin::fill(Color::hex(0x603828)).outline(Color::WHITE), Some(tree));
            (theme.button, theme.padding) = (Skin::sprite(tree, 5), 10.0);
            ui.label("Your name?").align(Align::Center);
            ui.text_field(&mut String::new(), 12);
            ui.button("Done").height(24.0);
        });
    });
    check_world(&mut world, "gui-modal", |_| ());
}

#[test]
fn gizmos() {
    let mut world = gallery();
    let map = r#"{"type": "map", "orientation": "orthogonal", "width": 18, "height": 10, "tilewidth": 16,
        "tileheight": 16, "tilesets": [], "layers": [{"type": "objectgroup", "name": "things", "objects": [
        {"id": 1, "type": "Wall", "x": 200, "y": 30, "polygon": [{"x": 0, "y": 0}, {"x": 50, "y": 10}, {"x": 20, "y": 50}]},
        {"id": 2, "type": "Trigger", "x": 30, "y": 90, "width": 40, "height": 30,
         "properties": [{"name": "event", "type": "string", "value": "set"}, {"name": "args", "type": "string", "value": ":a 1"}]}]}]}"#;
    world.with(|cx| cx.switch_scene(Map::new("a.tmj")));
    let level = miniflow_core::level::Level::read(&MemoryFiles::new().with("a.tmj", map), "a.tmj");
    world.provide(miniflow_core::Loaded::Level(level.map(Arc::new))).unwrap();
    world.with(|cx| {
        for (x, body) in [(120.0, Body::circle(10.0)), (160.0, Body::rect(16.0, 24.0))] {
            let me = cx.spawn_with((), Vec2::new(x, 100.0));
            me.set_body(body);
            me.set_velocity(Vec2::new(40.0, -90.0));
        }
    });
    let options = Options::parse(["--headless", "--ticks=0", "--debug"]).unwrap();
    let start =
        Start::new(GameInfo::of::<Gallery>(), options, ContentFiles::new(MemoryFiles::new()));
    let (mut runner, mut frame) = (Runner::new(Gallery, start.unwrap()).unwrap(), Frame::default());
    *runner.world() = world;
    runner.draw(&mut frame);
    check_frame(&frame, "gizmos");
}
