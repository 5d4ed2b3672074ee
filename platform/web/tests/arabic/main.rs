//! A ferryman's talk, of two pages and a choice.
use miniflow_platform::prelude::*;

#[cfg(test)]
mod tests;

miniflow_platform::world! {
    #[derive(Clone, Default, Data)]
    struct Ferry;

    impl Game for Ferry {
        const CONFIG: Config = Config::new("Ferry");
        const LANGUAGE: &'static str = "ar";

        fn start(cx: &mut Cx) {
            cx.talk("ferryman", Entity::NONE);
        }
    }
}

fn main() -> std::process::ExitCode {
    miniflow_platform::run(Ferry)
}
