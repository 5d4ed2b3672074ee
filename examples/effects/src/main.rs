//! Materials, screen effects, shaders, canvases and cameras, one key apart.

mod pages;

use miniflow_platform::prelude::*;
use pages::PAGES;

miniflow_platform::include_world!();

const SCREEN: Bounds = Bounds::new(Vec2::ZERO, Vec2::new(320.0, 180.0));
/// Pixels a second.
const SPEED: f32 = 60.0;

#[derive(Clone, Default, Data)]
struct Gallery {
    page: usize,
}

impl Game for Gallery {
    const CONFIG: Config = Config::new("Effects")
        .canvases(&[("sign", [48, 20]), ("trail", [480, 272]), ("plasma", [32, 32])])
        .bindings("bind space +next; bind pad_a +next; bind mouse_left +next; bind backspace +back; bind pad_b +back");

    fn start(cx: &mut Cx) {
        open(cx, 0);
    }

    fn before_update(cx: &mut Cx) {
        for (action, pages) in [("next", 1), ("back", PAGES.len() - 1)] {
            if cx.input.pressed(action) {
                open(cx, (cx.state.page + pages) % PAGES.len());
            }
        }
    }

    fn level_entered(cx: &mut Cx) {
        cx.clear_effects();
        (PAGES[cx.state.page].enter)(cx);
    }

    fn after_update(cx: &mut Cx) {
        (PAGES[cx.state.page].update)(cx);
    }

    fn draw(&self, brush: &mut Brush<Self>) {
        let page = &PAGES[self.page];
        (page.draw)(brush);
        let (style, mut gui) = (TextStyle::new(8.0).color(Color::hex(0xf7e3b5)), brush.gui());
        gui.rect(Bounds::new(Vec2::new(0.0, 166.0), SCREEN.max), Color::hex(0x1f1626));
        let title = format_args!("{}/{}  {}", self.page + 1, PAGES.len(), page.title);
        gui.text(title, Vec2::new(4.0, 168.0), style);
        gui.text("Space: next", Vec2::new(316.0, 168.0), style.anchor(Anchor::TopRight));
    }
}

/// Each page enters the map anew, which takes away the materials and cameras of the last.
fn open(cx: &mut Cx, page: usize) {
    cx.state.page = page;
    cx.switch_scene(Map::new("levels/garden.tmj"));
}

#[derive(Clone, Default, Data)]
struct Player;

impl Class for Player {
    const BODY: Body = Body::rect(10.0, 6.0);
    const LOOK: Look = Look::sprite("hero:idle_down").origin(Vec2::new(0.5, 0.875));

    fn think(&mut self, me: Me, cx: &mut Cx) {
        let way = cx.input.direction();
        me.set_velocity(way * SPEED);
        let pose = match way {
            Vec2::ZERO => "idle_down",
            _ if way.x != 0.0 => ["walk_left", "walk_right"][usize::from(way.x > 0.0)],
            _ => ["walk_up", "walk_down"][usize::from(way.y > 0.0)],
        };
        cx.show(me, ("hero", pose));
    }
}

#[derive(Clone, Default, Data)]
struct Prop {
    pub sprite: Name,
}

impl Class for Prop {
    const LOOK: Look = Look::NONE.origin(Vec2::new(0.5, 1.0));

    fn start(&mut self, me: Me, cx: &mut Cx) {
        cx.show(me, self.sprite.as_str());
    }
}

fn main() -> std::process::ExitCode {
    miniflow_platform::run(Gallery::default())
}
