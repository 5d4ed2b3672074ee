//! A ball that you steer with the arrow keys, WASD or a pad.
use miniflow_platform::prelude::*;

miniflow_platform::world! {
    #[derive(Clone, Default, Data)]
    struct Hello;

    impl Game for Hello {
        fn start(cx: &mut Cx) {
            cx.spawn_text("Hello, Miniflow!", Vec2::new(8.0, 8.0), TextStyle::new(16.0));
            cx.spawn(Ball, Vec2::new(160.0, 100.0));
        }
    }

    #[derive(Clone, Default, Data)]
    struct Ball;

    impl Class for Ball {
        const BODY: Body = Body::circle(8.0).drag(4.0);
        const LOOK: Look = Look::circle(8.0, Color::hex(0xffcc33)); // or Look::sprite("ball")

        fn think(&mut self, me: Me, cx: &mut Cx) {
            me.set_acceleration(cx.input.direction() * 600.0);
        }
    }
}

fn main() -> std::process::ExitCode {
    miniflow_platform::run(Hello)
}
