//! A game with a menu, saves and a lever, for replays and the monkey. Setting the global `fault`
//! plants one, which shows only in the menu once the lever has been pulled.

use miniflow_platform::App;
use miniflow_platform::prelude::*;
use miniflow_platform::save::Outcome;
use std::process::ExitCode;

const DEBT: i64 = 1;
const PANIC: i64 = 2;
const TRAP: i64 = 3;
const THEFT: i64 = 4;
const CLOCK: i64 = 5;

miniflow_platform::world! {
    #[derive(Clone, Default, Data)]
    struct Vault {
        gold: i32,
        luck: u64,
        is_in_menu: bool,
        is_stuck: bool,
        saved_at: u64,
    }

    impl Game for Vault {
        const CONFIG: Config = Config::new("Vault").screen(320, 180).window(320, 180).bindings("bind q quit");
        const SAVES: Saves = Saves::new(1).fields(&["gold"]);

        fn after_update(cx: &mut Cx) {
            cx.state.luck ^= cx.rng.bits();
            cx.state.is_in_menu |= cx.input.pressed("cancel");
            if cx.state.is_in_menu {
                menu(cx);
            }
            if cx.globals.is_on("field") {
                cx.window(Window::modal("name"), |ui, cx| {
                    let mut name = String::new();
                    if ui.text_field(&mut name, 9).changed() {
                        eprintln!("typed: {name}");
                        cx.globals.remove("field");
                    }
                });
            }
            if cx.globals.is_on("reads") && !cx.input.text().is_empty() {
                eprintln!("read: {}", cx.input.text());
            }
            log_tick(cx);
        }

        fn after_load(cx: &mut Cx, _: &mut Vec<Error>) {
            if cx.globals.int("fault") == THEFT {
                cx.globals.remove("pulled");
            }
        }

        fn save_outcome(cx: &mut Cx, _: &str, _: &Outcome) {
            cx.state.saved_at = cx.time.tick();
        }

        fn watch(world: &World, watch: &mut Watch) {
            watch.require(world.state().gold >= 0, "gold is never negative");
            if world.state().is_in_menu {
                watch.needs_way_out();
            }
            if watch.is_first() {
                ["lever", "moon"].iter().for_each(|name| watch.expect("thing", name));
            }
            if world.globals().get("pulled").as_i64() > Some(0) {
                watch.reach("thing", "lever");
            }
        }
    }

    #[derive(Clone, Default, Data)]
    struct Player {
        pub health: i32,
        stamina: u32,
    }

    impl Class for Player {
        fn create(&mut self, me: Me, _: &mut Cx) {
            me.set_size(Vec2::splat(12.0));
        }

        fn think(&mut self, me: Me, cx: &mut Cx) {
            me.set_velocity(cx.input.direction() * 50.0);
            cx.camera.follow = me.entity();
            if cx.globals.int("fault") == CLOCK {
                self.stamina = std::time::UNIX_EPOCH.elapsed().map_or(0, |it| it.subsec_nanos());
            }
            // With this set, the program stands for another build.
            self.stamina += u32::from(cx.time.tick() == 73 && std::env::var_os("VAULT_PATCHED").is_some());
            if cx.input.pressed("interact") && let Some(it) = cx.interactive_near(me.position(), 20.0) {
                cx.interact(it, me);
            }
        }
    }

    #[derive(Clone, Default, Data)]
    struct Lever;

    impl Class for Lever {
        fn interact(&mut self, _: Me, _: Me, cx: &mut Cx) {
            cx.globals.add("pulled", 1);
        }
    }

    #[derive(Clone, Default, Data)]
    struct Fuse;

    impl Routine for Fuse {
        fn resume(&mut self, me: Me, _: &mut Cx) -> Next {
            me.destroy();
            Next::Done
        }
    }

    /// Spawns an entity named `bomb`, which lasts a second.
    #[command]
    fn light(cx: &mut Cx) {
        let bomb = cx.spawn_with((), Vec2::ZERO);
        cx.set_name(bomb, "bomb");
        cx.start_after(1.0, bomb, Fuse);
    }

    /// Panics.
    #[command]
    fn crash() {
        panic!("as asked");
    }
}

fn menu(cx: &mut Cx) {
    let is_pulled = cx.globals.get("pulled").as_i64() > Some(0);
    let fault = cx.globals.get("fault").as_i64().filter(|_| is_pulled);
    cx.window(Window::modal("menu"), |ui, cx| {
        if ui.button("Pay").clicked() {
            assert_ne!(fault, Some(PANIC), "as planted");
            cx.state.gold -= i32::from(cx.state.gold > 0 || fault == Some(DEBT));
            cx.state.is_stuck |= fault == Some(TRAP);
        }
        for line in ["save 1", "quit", "volume music 0.25", "screenshot menu.png"] {
            if ui.button(line).clicked() {
                line.parse().into_iter().for_each(|command| cx.run(command));
            }
        }
        cx.state.is_in_menu = cx.state.is_stuck || !ui.cancelled();
    });
}

fn log_tick(cx: &Cx) {
    if cx.globals.get("loud").as_i64() > Some(0) {
        eprintln!("tick: {}", cx.time.tick());
    }
    if let Some(player) = cx.find("player").filter(|_| cx.globals.is_on("tracks")) {
        eprintln!("at: {} {}", cx.time.tick(), player.position().x);
    }
}

fn main() -> ExitCode {
    let mode = std::env::var("VAULT_MAIN").unwrap_or_default();
    if mode.is_empty() {
        return miniflow_platform::run(Vault::default());
    }
    let mut app = match App::start(Vault::default()) {
        Ok(app) => app,
        Err(status) => return status,
    };
    while app.tick() {
        match (app.world().time().tick(), &*mode) {
            (10, "commands") => app.world().push("+right".parse().unwrap()),
            (20, "commands") => app.command(&"spawn Lever 5 5".parse().unwrap()).unwrap(),
            (60, "meddles") => app.world().with(|cx| cx.state.gold += 1),
            _ => {}
        }
    }
    app.finish()
}
