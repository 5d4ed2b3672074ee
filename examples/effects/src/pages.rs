//! One page for each thing that is shown.

use crate::{Cx, Gallery, SCREEN};
use miniflow_platform::frame::{Filter, Instance, Material, Pixels};
use miniflow_platform::prelude::*;

const GOLD: Color = Color::hex(0xfad75e);
const INK: Color = Color::hex(0x1f1626);
const NIGHT: Color = Color::hex(0x283058);
const LABEL: TextStyle = TextStyle::new(6.0).anchor(Anchor::Center).shadow(INK);

pub(crate) struct Page {
    pub title: &'static str,
    pub enter: fn(&mut Cx),
    pub update: fn(&mut Cx),
    pub draw: fn(&mut Brush<Gallery>),
}

const fn page(title: &'static str, enter: fn(&mut Cx)) -> Page {
    Page { title, enter, update: |_| {}, draw: |_| {} }
}

pub(crate) const PAGES: &[Page] = &[
    Page { update: flash, ..page("Flash", |_| {}) },
    page("Outline", |cx| {
        for (number, model) in models(cx).into_iter().enumerate() {
            let color = [Color::WHITE, GOLD][number % 2];
            cx.set_material(model, Material::default().outline(color, (1 + number / 2) as f32));
        }
    }),
    page("Palette swap", |cx| {
        for (model, row) in models(cx).into_iter().zip(1..) {
            cx.set_material(model, Material::default().palette("uniforms", row));
        }
    }),
    Page { update: dissolve, ..page("Dissolve", |_| {}) },
    page("effect grayscale", |cx| cx.set_effect(Material::new("grayscale"))),
    page("effect palette colors dusk", |cx| {
        cx.set_effect(Material::new("palette").with("colors", "dusk"))
    }),
    page("effect crt gui", |cx| cx.set_effect_over_gui(Material::new("crt"))),
    page("effect vignette", |cx| cx.set_effect(Material::new("vignette"))),
    page("effect bloom", |cx| cx.set_effect(Material::new("bloom").with("threshold", 0.7))),
    page("A chain: grayscale, vignette, wipe", |cx| {
        cx.set_effect(Material::new("grayscale"));
        cx.set_effect(Material::new("vignette").with("color", Color::hex(0x74243a)));
        cx.set_effect(Material::new("wipe").with("angle", 0.4));
    }),
    page("A wipe between scenes", |cx| {
        cx.set_effect(Material::new("wipe").with("iris", 1.0).with("seconds", 1.0))
    }),
    Page {
        update: spin,
        draw: |brush| curves(brush, false),
        ..page("The window's resolution", night)
    },
    Page { update: spin, draw: |brush| curves(brush, true), ..page("Low resolution", night) },
    Page {
        update: spin,
        draw: |brush| brush.frame.screen.filter = Filter::Smooth,
        ..page("Smooth filtering", |_| {})
    },
    Page {
        draw: lights,
        ..page("Shadows: walk with the arrows", |cx| {
            night(cx);
            cx.set_shadows(true);
        })
    },
    Page { draw: blend_modes, ..page("Blend modes", |_| {}) },
    Page { draw: shaded_shape, ..page("Own shaders: sprites, a shape, a layer", own_materials) },
    page("Own shader: effect wave", |cx| cx.set_effect(Material::new("wave").with("reach", 1.0))),
    Page {
        update: leave_trail,
        draw: canvases,
        ..page("Canvases: once, each frame, computed", paint_sign)
    },
    Page {
        draw: |brush| brush.gui().rect(MINIMAP.grow(1.0), Paint::outline(GOLD, 1.0)),
        ..page("A minimap", |cx| cx.add_camera(MINIMAP).zoom = MINIMAP.size().x / 480.0)
    },
    page("Split screen", |cx| {
        let followed = ["player", "scarecrow", "lamp", "model4"].map(|name| entity(cx, name));
        cx.split_screen(Bounds::new(Vec2::ZERO, SCREEN.max + Vec2::UP * 14.0), &followed);
    }),
];

const MINIMAP: Bounds = Bounds::new(Vec2::new(226.0, 4.0), Vec2::new(316.0, 55.0));

fn entity(cx: &Cx, name: &str) -> Entity {
    cx.find(name).map(Entity::from).unwrap_or_default()
}

fn models(cx: &Cx) -> [Entity; 4] {
    ["model1", "model2", "model3", "model4"].map(|name| entity(cx, name))
}

fn flash(cx: &mut Cx) {
    if cx.time.every(0.8) {
        for (model, color) in
            models(cx).into_iter().zip([Color::WHITE, Color::hex(0xff4040)].repeat(2))
        {
            cx.flash(model, color, 0.3);
        }
    }
}

fn dissolve(cx: &mut Cx) {
    for (number, model) in models(cx).into_iter().enumerate() {
        let share = (cx.time.seconds() * 0.4 + number as f32 * 0.2) % 1.2;
        cx.set_material(model, Material::default().dissolve(share));
    }
}

fn night(cx: &mut Cx) {
    cx.set_ambient(NIGHT);
}

fn spin(cx: &mut Cx) {
    for model in models(cx).into_iter().filter_map(|model| cx.body(model)) {
        model.set_rotation(cx.time.seconds());
    }
}

fn lights(brush: &mut Brush<Gallery>) {
    for (name, height, radius, color) in
        [("player", 4.0, 130.0, Color::hex(0xffd9a0)), ("lamp", 24.0, 80.0, Color::hex(0x70b0ff))]
    {
        if let Some(it) = brush.world.find(name) {
            let (at, tick) = (it.position() + Vec2::UP * height, brush.frame.tick_seconds);
            brush.frame.light(at, radius, color).to = at + it.velocity() * tick;
        }
    }
}

fn curves(brush: &mut Brush<Gallery>, low_resolution: bool) {
    brush.frame.screen.low_resolution = low_resolution;
    brush.at_z(100).circle(Vec2::new(240.0, 146.0), 24.0, Paint::outline(GOLD, 1.5));
    lights(brush);
}

fn blend_modes(brush: &mut Brush<Gallery>) {
    use Blend::*;
    for (number, blend) in [Normal, Add, Multiply, Screen, Darken, Lighten, Exclusion, Subtract]
        .into_iter()
        .enumerate()
    {
        let at = Vec2::new(27.0 + 38.0 * number as f32, 112.0);
        let disc = Instance::ellipse(at, Vec2::splat(34.0)).with_tint(Color::hex(0x4070e0));
        brush.gui().draw(disc.with_blend(blend));
        brush.gui().text(format_args!("{blend:?}"), at + Vec2::DOWN * 24.0, LABEL);
    }
}

fn own_materials(cx: &mut Cx) {
    let [a, b, c, d] = models(cx);
    for model in [a, b] {
        cx.set_material(model, Material::new("wave").margin(2.0));
    }
    for model in [c, d] {
        cx.set_material(model, Material::new("shine").with("color", GOLD));
    }
    cx.set_layer_material("path", Material::new("shine").with("strength", 0.2));
}

fn shaded_shape(brush: &mut Brush<Gallery>) {
    let wave = Material::new("wave").margin(2.0);
    brush.at_z(0).with_material(&wave).circle(
        Vec2::new(240.0, 196.0),
        12.0,
        Paint::outline(GOLD, 3.0),
    );
}

fn paint_sign(cx: &mut Cx) {
    cx.clear_canvas("trail");
    cx.clear_canvas("sign");
    let (mut sign, board) = (cx.canvas("sign"), Bounds::new(Vec2::ZERO, Vec2::new(48.0, 20.0)));
    sign.rect(board, Paint::fill(Color::hex(0x6b3d2e)).with_outline(INK, 1.0));
    sign.text("Garden", board.center(), LABEL.size(11.0));
}

fn leave_trail(cx: &mut Cx) {
    if let Some(player) =
        cx.find("player").filter(|it| it.velocity() != Vec2::ZERO && cx.time.every(0.15))
    {
        cx.canvas("trail").circle(player.position(), 1.5, INK.with_alpha(0.4));
    }
}

fn canvases(brush: &mut Brush<Gallery>) {
    let time = brush.world.time().seconds();
    let plasma = Pixels::from_fn(32, 32, |x, y| {
        let wave = math::sin(x as f32 * 0.3 + time * 2.0) + math::sin((x + y) as f32 * 0.2 - time);
        Color::hex(0x74243a).lerp(GOLD, 0.5 + wave * 0.25)
    });
    brush.set_pixels("plasma", plasma);
    brush.canvas("plasma").circle(
        Vec2::splat(16.0) + Vec2::from_angle(time * 2.0) * 9.0,
        4.0,
        Color::WHITE,
    );
    let [sign, trail, plasma] = ["sign", "trail", "plasma"].map(|name| brush.picture(name));
    brush.at_z(100).draw(Instance::sprite(trail, Vec2::ZERO).with_origin(Vec2::ZERO));
    brush.at_z(0).draw(
        Instance::sprite(sign, Vec2::new(200.0, 84.0)).with_rotation(0.2 * math::sin(time * 2.0)),
    );
    brush.at_z(0).sprite(plasma, Vec2::new(130.0, 180.0));
}
