//! A game in memory, served as the platform serves it.

use miniflow::{Rpg, World};
use miniflow_core::content::Files;
use miniflow_core::level::Level;
use miniflow_core::save::{MemorySlots, Stamp};
use miniflow_core::{Content, Error, Loaded, Request, Setup, Tick, Value, command};
use miniflow_platform::App;
use std::borrow::Cow;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock, Mutex};

pub fn in_project(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

pub static CONTENT: LazyLock<Arc<Content>> = LazyLock::new(|| {
    let app = App::start_with(Rpg::default(), ["--headless", "--ticks", "1"]);
    app.expect("the game's content is sound").world().content().clone()
});

struct Project;

impl Files for Project {
    fn read(&self, path: &str) -> Result<Cow<'_, [u8]>, Error> {
        std::fs::read(in_project(path)).map(Cow::Owned).map_err(Error::new)
    }

    fn list(&self, folder: &str) -> Vec<String> {
        let entries = std::fs::read_dir(in_project(folder)).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).collect()
    }
}

pub fn level(path: &str) -> Arc<Level> {
    static READ: Mutex<BTreeMap<String, Arc<Level>>> = Mutex::new(BTreeMap::new());
    let read = || Arc::new(Level::read(&Project, path).unwrap());
    READ.lock().unwrap().entry(path.into()).or_insert_with(read).clone()
}

#[derive(Clone)]
pub struct Session {
    pub world: World,
    pub slots: MemorySlots,
    /// The names of the sounds that were asked for.
    pub sounds: Vec<String>,
    /// Part of the one warning that does not fail the test.
    pub expected: Option<&'static str>,
}

impl Session {
    /// At the title, or as with `--level`.
    pub fn start(map: Option<&str>, seed: u64, slots: MemorySlots) -> Self {
        let mut setup = Setup::default();
        setup.seed = seed;
        setup.content = CONTENT.clone();
        setup.level = map.map(|name| format!("levels/{name}.tmj"));
        let world = World::new(Rpg::default(), setup);
        let mut session = Self { world, slots, sounds: Vec::new(), expected: None };
        session.serve();
        session
    }

    pub fn serve(&mut self) {
        loop {
            let Some(requests) =
                Some(self.world.requests().collect::<Vec<_>>()).filter(|it| !it.is_empty())
            else {
                return;
            };
            for request in requests {
                let loaded = match request {
                    Request::LoadLevel(path) => Loaded::Level(Ok(level(&path))),
                    Request::Save(it) => Loaded::Save(self.slots.answer(Stamp::of::<Rpg>(), &it)),
                    Request::Warning(warning) => {
                        self.hear(&warning);
                        continue;
                    }
                    Request::Sound(miniflow_core::sound::Request::Play(_, sound)) => {
                        self.sounds.push(sound.name.to_string());
                        continue;
                    }
                    _ => continue,
                };
                if let Err(error) = self.world.provide(loaded) {
                    self.hear(&error);
                }
            }
        }
    }

    fn hear(&mut self, warning: &Error) {
        assert!(
            self.expected.take().is_some_and(|it| warning.to_string().contains(it)),
            "{warning}"
        );
    }

    pub fn tick(&mut self) {
        assert_eq!(self.world.tick(), Tick::Ran);
        self.serve();
    }

    /// Runs commands at once, as the console does.
    pub fn run(&mut self, commands: &str) {
        for command in command::parse(commands).unwrap() {
            self.world.run(&command).unwrap();
            self.serve();
        }
    }

    pub fn get(&mut self, variable: &str) -> Value {
        self.world.with(|cx| cx.read(variable, None)).unwrap()
    }

    pub fn global(&self, name: &str) -> i64 {
        self.world.globals().int(name)
    }

    pub fn stage(&self, quest: &str) -> String {
        self.world.globals().get(&format!("quest.{quest}")).to_string()
    }

    pub fn count(&self, item: &str) -> u32 {
        self.world.state().satchel.count(item)
    }

    pub fn window(&self) -> &str {
        self.world.gui().active_window().unwrap_or_default()
    }
}
