//! The walk home, the credits, and spring.

use super::title::Title;
use super::{journal, tableau};
use crate::map::villager::Villager;
use crate::map::weather::{SNOWING, Weather};
use crate::progress::saves;
use crate::ui::theme::{CAPTION, LABEL_SKIN, palette};
use crate::ui::widgets::button;
use crate::{Brush, Cx};
use miniflow_core::prelude::*;

/// Plays when Wren first comes down into the village in snow.
pub const HOMECOMING: &str = "story.homecoming";
pub const SPRING: &str = "story.spring";
pub const SNOW_MUSIC: &str = "music/snow";
/// From Tam to the other end of his bench.
const BESIDE_TAM: Vec2 = Vec2::new(14.0, 0.0);
/// Pixels a second at which the credits rise, and the pixels of each.
const SCROLL: (f32, f32) = (22.0, 42.0);
/// Pixels that they rise before Skip shows, so that a press meant for the last line misses it.
const SKIP_AFTER: f32 = 44.0;
/// Each credit's portrait, and the keys of its name and its words.
const CAST: [(&str, &str, &str); 14] = [
    ("portraits/hero", "wren.name", "credits.wren"),
    ("portraits/postmistress", "odile.name", "credits.odile"),
    ("portraits/beekeeper", "tam.name", "credits.tam"),
    ("portraits/mayor", "pomfret.name", "credits.pomfret"),
    ("portraits/smith", "brannoch.name", "credits.brannoch"),
    ("portraits/innkeeper", "marl.name", "credits.marl"),
    ("portraits/grocer", "quince.name", "credits.quince"),
    ("portraits/doctor", "sloe.name", "credits.sloe"),
    ("portraits/child", "pip.name", "credits.pip"),
    ("portraits/brock", "brock.name", "credits.brock"),
    ("portraits/gander", "gander.name", "credits.gander"),
    ("portraits/winter", "winter.name", "credits.winter"),
    ("things/notice", "credits.game", "credits.engine"),
    ("portraits/fisher", "eddy.name", "credits.eddy"),
];

/// Wins the game, and lets it snow.
#[command(cheat)]
pub fn win(cx: &mut Cx) {
    cx.globals.set("game_won", 1);
    cx.globals.set(SNOWING, 1);
    cx.state.has_just_cleared = false;
    saves::autosave(cx);
}

/// Sets the scene in a place that Wren enters while it snows.
pub fn enter_place(cx: &mut Cx) {
    if !cx.globals.is_on(SNOWING) {
        return;
    }
    cx.play(Sound::music(SNOW_MUSIC).fade(0.8));
    let Some(tam) = cx.find("tam") else {
        // The Post Office has shut early.
        return cx.find("odile").into_iter().for_each(Me::destroy);
    };
    if cx.find("odile").is_none() {
        let odile = Villager::seated("people/postmistress", "odile");
        let odile = cx.spawn(odile, tam.position() + BESIDE_TAM);
        cx.set_name(odile, "odile");
    }
    if cx.times_seen(HOMECOMING) == 0 {
        cx.talk(HOMECOMING, Entity::NONE);
    }
}

/// Plays the credits.
#[command(cheat)]
pub fn ending(cx: &mut Cx) {
    saves::autosave(cx);
    cx.switch_scene(FirstSnow);
}

#[derive(Clone, Default, Data)]
pub struct FirstSnow;

impl Scene for FirstSnow {
    fn enter(&self, cx: &mut Cx) {
        tableau::enter_scene(cx, "pictures/first_snow", Weather::Snow);
        cx.play(Sound::music("music/ending").fade(2.0));
        cx.spawn(Credits::default(), Vec2::ZERO);
    }
}

#[derive(Clone, Default, Data)]
pub struct Credits {
    /// Pixels.
    scrolled: f32,
}

impl Class for Credits {
    fn think(&mut self, _: Me, cx: &mut Cx) {
        self.scrolled += SCROLL.0 * cx.time.delta();
        let window = Window::menu("credits").anchor(Anchor::BottomLeft).bare();
        let skips = self.scrolled > SKIP_AFTER
            && cx.window(window, |ui, cx| button(ui, cx, "credits.skip") || ui.cancelled());
        if skips || self.scrolled > cx.camera.visible().size().y + SCROLL.1 * CAST.len() as f32 {
            cx.switch_scene(Spring);
        }
    }

    fn draw(&self, _: Seen, brush: &mut Brush) {
        let (world, screen) = (brush.world, brush.world.camera().visible());
        let column = Bounds::new(Vec2::new(screen.max.x - 170.0, 0.0), screen.max);
        let words = CAPTION.align(Align::Start).anchor(Anchor::TopLeft).wrap(120.0);
        brush.gui().rect(column, palette::INK.with_alpha(0.85));
        for (index, (portrait, name, line)) in CAST.into_iter().enumerate() {
            let at = Vec2::new(
                column.min.x + 44.0,
                screen.max.y + SCROLL.1 * index as f32 - self.scrolled,
            );
            let portrait = brush.picture((portrait, "idle"));
            let mut canvas =
                brush.gui().shifted(at).moving(Vec2::UP * SCROLL.0 * world.time().delta());
            canvas.sprite(portrait, Vec2::new(-22.0, 16.0));
            canvas.text(world.text(name), Vec2::ZERO, words.color(palette::GOLD));
            canvas.text(world.text(line), Vec2::DOWN * 11.0, words);
        }
    }
}

#[derive(Clone, Default, Data)]
pub struct Spring;

impl Scene for Spring {
    fn enter(&self, cx: &mut Cx) {
        tableau::enter_scene(cx, "pictures/spring", Weather::Clear);
        cx.talk(SPRING, Entity::NONE);
    }
}

/// The last page.
#[derive(Clone, Default, Data)]
pub struct Postscript;

impl Class for Postscript {
    fn think(&mut self, _: Me, cx: &mut Cx) {
        cx.window(Window::menu("the_end").anchor(Anchor::TopRight).bare(), |ui, cx| {
            let page = ui.column(|ui| {
                ui.heading(cx.text("credits.the_end")).size(14.0);
                journal::record(ui, cx);
                if button(ui, cx, "menu.to_title") {
                    cx.switch_scene(Title);
                }
            });
            page.skin(LABEL_SKIN).padding(6.0).gap(1.0);
        });
    }
}
