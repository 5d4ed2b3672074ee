//! Builds small games as a user would, and reads what the build says.

use std::path::{Path, PathBuf};
use std::{fs, process::Command};

const ROOT: &str = "\
use miniflow_core::prelude::*;
miniflow_core::include_world!();
mod slime;
#[derive(Clone, Default, Data)]
pub struct Swamp;
impl Game for Swamp {}
";

/// The first two lines of each `slime.rs`.
const IMPORTS: &str = "use crate::*;\n#[derive(Clone, Default, Data)]\n";

struct Crate(PathBuf);

impl Crate {
    fn new(name: &str) -> Self {
        let game = Self(Path::new(env!("CARGO_TARGET_TMPDIR")).join("mistakes").join(name));
        let _ = fs::remove_dir_all(&game.0);
        let codegen = Path::new(env!("CARGO_MANIFEST_DIR"));
        let manifest = format!(
            "[workspace]\n[package]\nname = {name:?}\nedition = \"2024\"\n[features]\nboss = []\n\
             [dependencies]\nminiflow-core.path = {:?}\n\
             [build-dependencies]\nminiflow-codegen.path = {codegen:?}\n",
            codegen.join("..")
        );
        game.write("Cargo.toml", &manifest);
        game.write("Cargo.lock", &fs::read_to_string(codegen.join("../../Cargo.lock")).unwrap());
        game.write("build.rs", "fn main() { miniflow_codegen::generate(\"src/lib.rs\") }");
        game.write("src/lib.rs", ROOT);
        game
    }

    fn write(&self, path: &str, text: &str) {
        let path = self.0.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    /// The errors of `cargo check`, one a line.
    fn errors(&self, flags: &[&str]) -> Vec<String> {
        let output = Command::new(env!("CARGO"))
            .args(["check", "--offline", "--message-format=short", "--target-dir=../target"])
            .args(flags)
            .current_dir(&self.0)
            .output()
            .unwrap();
        let said = String::from_utf8_lossy(&output.stderr);
        let errors =
            said.lines().filter(|line| line.starts_with("error") || line.contains(": error"));
        let errors: Vec<_> = errors.map(str::to_owned).collect();
        assert_eq!(errors.is_empty(), output.status.success(), "{said}");
        errors
    }

    /// The first error is this one, and none points into generated code.
    fn assert_error(&self, expected: &str) {
        let errors = self.errors(&[]);
        assert!(
            errors.first().is_some_and(|first| first.contains(expected)),
            "wanted {expected:?}, got {errors:#?}"
        );
        assert!(!errors.iter().any(|error| error.contains("world.rs")), "{errors:#?}");
    }
}

#[test]
fn a_mistake_is_an_error_at_the_games_own_line() {
    let game = Crate::new("lines");
    let class = "pub struct Slime;\nimpl Class for Slime {}\n";
    let component = "pub struct Slime;\nimpl Component for Slime {}\n";
    for (before, source, expected) in [
        (
            "",
            "pub struct Slime {\n    seen: std::collections::HashSet<u8>,\n}\nimpl Class for Slime {}",
            "slime.rs:4:11: error[E0277]: `HashSet<u8>` cannot be game state",
        ),
        ("", "pub struct Slime<'a>(&'a str);", "slime.rs:3:18: error: state cannot borrow"),
        (
            "",
            "struct Slime;\nimpl Class for Slime {}",
            "slime.rs:3:8: the World cannot see `Slime`: make it `pub`",
        ),
        (
            "",
            "pub struct Slime { pub x: f32 }\nimpl Class for Slime {}",
            "slime.rs:3:24: every entity has a variable `x`",
        ),
        (
            "",
            "pub struct Slime<T>(T);\nimpl Class for Slime<u8> {}",
            "slime.rs:3:12: `Slime` cannot be generic",
        ),
        (
            "",
            "pub struct Slime;\nimpl Class for Slime {\n    fn thnk(&mut self) {}\n}",
            "slime.rs:5:5: error[E0407]: method `thnk` is not a member of trait `Class`",
        ),
        (
            "",
            "pub struct Slime;\nimpl Class for Slime {\n    fn think(&mut self) {}\n}",
            "slime.rs:5:14: error[E0050]",
        ),
        (
            "",
            "pub struct Slime;\nmacro_rules! hide { () => { impl Class for Slime {} } }\nhide!();",
            "slime.rs:4:44: error[E0277]: the generator has not seen this `impl` for `Slime`",
        ),
        (
            "",
            "pub struct Swamp;\nimpl Class for Swamp {}",
            "slime.rs:3:12: another type of this game is also called `Swamp`",
        ),
        (
            class,
            "pub struct Coin;\nimpl Class for Coin {}",
            "slime.rs:5:12: `Coin` implements `Class`, so it is state: add `#[derive(Clone, Default, Data)]`",
        ),
        (
            class,
            "impl Touches<Swamp> for Slime {}",
            "slime.rs:5:14: `Swamp` is not a class of this game: it needs `impl Class for Swamp`",
        ),
        (class, "impl TouchesAny<Slime> for Slime {}", "slime.rs:5:28: both sides are classes"),
        (class, "impl Game for Slime {}", "lib.rs:6:15: a crate can have only one `impl Game`"),
        (
            class,
            "mod deep { #[derive(Clone, Default, crate::Data)] pub struct Bat; impl crate::Class for Bat {} }",
            "slime.rs:5:5: the World cannot see `Bat`: make this `pub mod deep`",
        ),
        (
            class,
            "#[system]\npub fn ooze(_: &mut Slime) {}",
            "slime.rs:6:21: `Slime` is not a component of this game",
        ),
        (
            component,
            "#[system]\npub fn ooze(_: &Slime, _: &Slime) {}",
            "slime.rs:6:27: this system takes `Slime` twice",
        ),
        (
            component,
            "#[system]\npub fn ooze(_: &mut Cx) {}",
            "slime.rs:6:8: a system takes at least one component",
        ),
        (component, "#[rule]\npub fn ooze(_: Me) {}", "slime.rs:6:16: a rule takes only `&mut Cx`"),
        (
            class,
            "#[command]\npub fn ooze(_: Option<u8>, _: u8) {}",
            "slime.rs:6:31: arguments that may be left out come last",
        ),
        (
            class,
            "pub fn broken( {",
            "slime.rs:5:17: error: this file contains an unclosed delimiter",
        ),
        (class, "mod absent;", "slime.rs:5:1: error[E0583]: file not found for module `absent`"),
    ] {
        game.write("src/slime.rs", &format!("{IMPORTS}{before}{source}"));
        game.assert_error(expected);
    }
    for (source, expected) in [
        (
            "#[command]\npub fn ooze(_: std::fs::File) {}",
            "slime.rs:6:16: error[E0277]: `std::fs::File` cannot be game state",
        ),
        (
            "#[command]\npub fn ooze() -> u8 { 0 }",
            "slime.rs:6:18: error[E0277]: a command returns nothing or",
        ),
        (
            "#[command]\npub fn spawn() {}",
            "slime.rs:6:8: error[E0080]: evaluation panicked: the engine has a command of this name",
        ),
    ] {
        game.write("src/slime.rs", &format!("{IMPORTS}{class}{source}"));
        game.assert_error(expected);
    }
    game.write("src/slime.rs", "");
    game.write("src/lib.rs", "mod slime;");
    game.assert_error("lib.rs:1:1: this crate has no `impl Game for ...`");
}

#[test]
fn a_mistake_inside_the_world_macro_is_the_only_error() {
    let game = Crate::new("inline");
    game.write("build.rs", "fn main() {}");
    let state =
        "#[derive(Clone, Default, Data)] pub struct G; impl Game for G { fn start(_: &mut Cx) {} }";
    for (items, expected) in [
        ("pub struct Bat; impl Class for Bat {}", "add `#[derive(Clone, Default, Data)]`"),
        ("impl TouchesAny<G> for G {}", "`G` is not a class or component"),
        (
            "#[derive(Clone, Default, Data)] pub struct A; impl Component for A {} \
             impl Touches<A> for A {}",
            "`A` is a component: write `impl TouchesAny`",
        ),
    ] {
        let user = "pub fn new() -> World { World::new(G, Default::default()) }";
        let world = format!("miniflow_core::world! {{ {state}\n{items} }}");
        game.write("src/lib.rs", &format!("use miniflow_core::prelude::*;\n{world}\n{user}"));
        let mut errors = game.errors(&[]);
        errors.retain(|error| !error.contains("could not compile"));
        let is_it = |error: &String| error.starts_with("src/lib.rs:3:") && error.contains(expected);
        assert!(!errors.is_empty() && errors.iter().all(is_it), "{errors:#?}");
    }
}

#[test]
fn modules_imports_and_cfg_are_followed_as_rustc_does() {
    let game = Crate::new("layout");
    let class = |name: &str| format!("{IMPORTS}pub struct {name};\nimpl Class for {name} {{}}\n");
    game.write(
        "src/slime.rs",
        r#"use crate::*;
        mod hidden;
        pub use hidden::*;
        pub(super) mod nest;
        #[path = "elsewhere/odd name.rs"]
        pub mod odd;
        #[cfg(all(feature = "boss", not(test), any(unix, windows)))]
        pub mod boss;
        #[cfg(feature = "absent")]
        mod absent;
        use self::nest::egg::{self, Egg as Ovum};
        type Foe = odd::Odd;
        impl Touches<Ovum> for Foe {}
        impl Touches<egg::Egg> for Hidden {}
        pub mod own { pub trait Class {} impl Class for u8 {} }
        #[cfg_attr(debug_assertions, rule)]
        pub fn audit(_: &mut Cx) {}"#,
    );
    game.write("src/slime/hidden.rs", &class("Hidden"));
    game.write("src/slime/nest/mod.rs", "\u{feff}pub mod egg;\r\n");
    game.write("src/slime/nest/egg.rs", &class("Egg"));
    game.write("src/elsewhere/odd name.rs", &class("Odd"));
    game.write("src/slime/boss.rs", &class("Boss"));
    assert_eq!(game.errors(&[]), [""; 0]);
    assert_eq!(game.errors(&["--features=boss"]), [""; 0]);
}

#[test]
fn a_game_may_have_hundreds_of_component_types() {
    let game = Crate::new("wide");
    let components = (0..513).map(|n| {
        format!("#[derive(Clone, Default, Data)] pub struct C{n}; impl Component for C{n} {{}}\n")
    });
    let system = "#[system] pub fn far_apart(_: &C0, _: &C512, me: Me) { me.set_z(1) }\n";
    game.write(
        "src/slime.rs",
        &format!("use crate::*;\n{system}{}", components.collect::<String>()),
    );
    game.write(
        "src/main.rs",
        "use miniflow_core::prelude::*;
        use wide::slime::*;
        fn main() {
            let mut world = wide::World::default();
            let all = world.with(|cx| [cx.spawn_with((C0, C512), Vec2::ZERO), cx.spawn_with((C0, C511), Vec2::ZERO)].map(Me::entity));
            world.tick();
            print!(\"{:?}\", all.map(|it| world.body(it).unwrap().z()));
        }",
    );
    game.write("src/lib.rs", &ROOT.replace("mod slime", "pub mod slime"));
    let run = Command::new(env!("CARGO"))
        .args(["run", "--offline", "--target-dir=../target"])
        .current_dir(&game.0)
        .output()
        .unwrap();
    assert_eq!(
        String::from_utf8_lossy(&run.stdout),
        "[1, 64]",
        "{}",
        String::from_utf8_lossy(&run.stderr)
    );
}
