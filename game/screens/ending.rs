//! The walk home, the credits, and spring.

use super::title::Title;
use super::{journal, tableau};
use crate::map::villager::Villager;
use crate::map::weather::Weather;
use crate::progress::places::SNOWING;
use crate::progress::saves;
use crate::ui::theme;
use crate::ui::widgets::button;
use crate::{Brush, Cx};
use miniflow_core::prelude::*;

/// Plays when Wren first comes down into the village in snow.
pub const HOMECOMING: &str = "story.homecoming";
pub const SPRING: &str = "story.spring";
/// From Tam to the other end of his bench.
const BESIDE_TAM: Vec2 = Vec2::new(14.0, 0.0);
/// Pixels a second at which the credits rise, and the pixels of each.
const SCROLL: (f32, f32) = (25.0, 60.0);
/// The sizes of a credit's label, which holds a name and three lines, and of the stamp on it.
const CARD: Vec2 = Vec2::new(226.0, 52.0);
const STAMP: Vec2 = Vec2::new(40.0, 40.0);
/// Pixels that they rise before Skip shows, so that a press meant for the last line misses it.
const SKIP_AFTER: f32 = 50.0;
/// Each credit's portrait, and the keys of its name and its words.
const CAST: [(&str, &str, &str); 20] = [
    ("portraits/hero:happy", "wren.name", "credits.wren"),
    ("portraits/postmistress:happy", "odile.name", "credits.odile"),
    ("portraits/beekeeper:happy", "tam.name", "credits.tam"),
    ("portraits/mayor:happy", "pomfret.name", "credits.pomfret"),
    ("portraits/smith:happy", "brannoch.name", "credits.brannoch"),
    ("portraits/innkeeper:happy", "marl.name", "credits.marl"),
    ("portraits/grocer:happy", "quince.name", "credits.quince"),
    ("portraits/doctor:happy", "sloe.name", "credits.sloe"),
    ("portraits/child:happy", "pip.name", "credits.pip"),
    ("portraits/fiddler:happy", "fiddler.name", "credits.fiddler"),
    ("portraits/twin:happy", "twins.name", "credits.twins"),
    ("portraits/twin:happy", "lee.name", "credits.lee"),
    ("portraits/granny:happy", "granny.name", "credits.granny"),
    ("portraits/pedlar:happy", "pedlar.name", "credits.pedlar"),
    ("portraits/farmer:happy", "farmer.name", "credits.farmer"),
    ("portraits/brock:happy", "brock.name", "credits.brock"),
    ("portraits/gander:happy", "gander.name", "credits.gander"),
    ("portraits/winter:happy", "winter.name", "credits.winter"),
    ("icons:envelope", "credits.game", "credits.engine"),
    ("portraits/fisher:happy", "eddy.name", "credits.eddy"),
];

/// Wins the game, and lets it snow.
#[command(cheat)]
pub fn win(cx: &mut Cx) {
    cx.globals.set("game_won", 1);
    cx.globals.set(SNOWING, 1);
    // Nothing fights any more, and a health bar would follow her all the way home.
    cx.state.hero.heal(u32::MAX, cx.catalog());
    cx.state.has_just_cleared = false;
    saves::autosave(cx);
}

/// Sets the scene in a place that Wren enters while it snows.
pub fn enter_place(cx: &mut Cx) {
    if !cx.globals.is_on(SNOWING) {
        return;
    }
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
        let (words, heading) = theme::text_styles(world.content(), false);
        let (label, stamp) = (brush.picture("ui/panel:idle"), brush.picture("ui/stamp:idle"));
        for (index, (portrait, name, line)) in CAST.into_iter().enumerate() {
            let top = screen.max.y + SCROLL.1 * index as f32 - self.scrolled;
            let corner = Vec2::new(screen.max.x - CARD.x - 6.0, top);
            let portrait = brush.picture(portrait);
            let mut canvas =
                brush.gui().shifted(corner).moving(Vec2::UP * SCROLL.0 * world.time().delta());
            canvas.nine_slice(label, Bounds::new(Vec2::ZERO, CARD), 8, Color::WHITE);
            let middle = Vec2::splat(CARD.y / 2.0);
            canvas.nine_slice(stamp, Bounds::from_center(middle, STAMP), 8, Color::WHITE);
            canvas.sprite(portrait, middle);
            canvas.text(world.text(name), Vec2::new(CARD.y, 4.0), heading);
            canvas.text(
                world.text(line),
                Vec2::new(CARD.y, 15.0),
                words.wrap(CARD.x - CARD.y - 6.0),
            );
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
pub struct Postscript {
    /// Of play, when the story ended.
    minutes: u32,
}

impl Class for Postscript {
    fn create(&mut self, _: Me, cx: &mut Cx) {
        self.minutes = journal::minutes(cx);
    }

    fn think(&mut self, _: Me, cx: &mut Cx) {
        cx.window(Window::menu("the_end").anchor(Anchor::TopRight).width(190.0), |ui, cx| {
            ui.heading(cx.text("credits.the_end"));
            ui.column(|ui| journal::record(ui, cx, self.minutes)).gap(1.0);
            if button(ui, cx, "menu.to_title") {
                cx.switch_scene(Title);
            }
        });
    }
}
