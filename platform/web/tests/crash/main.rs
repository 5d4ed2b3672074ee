//! Panics at the third press of `interact`.
use miniflow_platform::prelude::*;

miniflow_platform::world! {
    #[derive(Clone, Default, Data)]
    struct Crash;

    impl Game for Crash {
        const CONFIG: Config =
            Config::new("Crash").touch_controls(&[("", "left_stick"), ("Press", "pad_a")]);

        fn start(cx: &mut Cx) {
            cx.spawn(Fuse::default(), Vec2::new(160.0, 90.0));
        }
    }

    #[derive(Clone, Default, Data)]
    struct Fuse { presses: u32 }

    impl Class for Fuse {
        const LOOK: Look = Look::circle(8.0, Color::WHITE);

        fn think(&mut self, _: Me, cx: &mut Cx) {
            self.presses += u32::from(cx.input.pressed("interact"));
            assert!(self.presses < 3, "the fuse has blown at tick {}", cx.time.tick());
        }
    }
}

fn main() -> std::process::ExitCode {
    miniflow_platform::run(Crash)
}
