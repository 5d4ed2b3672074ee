//! The command line that every game gets.

mod area;

pub use area::Area;

use crate::settings::HIGHEST_FPS;
use lexopt::Arg::{Long, Short, Value};
use lexopt::{Parser, ValueExt};
use log::LevelFilter;
use miniflow_core::Error;
use std::ffi::OsString;
use std::fmt::Display;
use std::ops::RangeInclusive;
use std::path::PathBuf;
use std::str::FromStr;

/// Each flag's name, value and help. `--help` and the suggestions for a slip come from here.
#[rustfmt::skip]
const FLAGS: &[(&str, &str, &str)] = &[
    ("level", "PATH", "Start on this Tiled map"),
    ("data", "DIR|PACK", "Read content from a pack, or the folder with assets/ and levels/"),
    ("save-dir", "DIR", "Keep settings here"),
    ("seed", "N", "Seed the random numbers (default: from the clock; headless: 0)"),
    ("debug", "", "Show times, counts and gizmos, and reload what is saved"),
    ("console", "", "Open the console, which the key under Escape hides and shows"),
    ("headless", "", "Run at full speed with no window or sound; needs --ticks, --exec or --replay"),
    ("exec", "FILE", "Run a script of commands"),
    ("ticks", "N", "End after this many ticks"),
    ("record", "FILE", "Record the run"),
    ("replay", "FILE", "Play a recording, and check that the run is the same"),
    ("monkey", "", "Play with seeded random input, and check the game's invariants"),
    ("verify", "", "Run each tick twice, and name any field that comes out differently"),
    ("screenshot", "PNG", "Write a picture at exit"),
    ("state", "FILE|-", "Write the state as JSON at exit"),
    ("tick-rate", "HZ", "Ticks a second (default: the game's, usually 50)"),
    ("input-rate", "HZ", "Device polls a second (default: twice the tick rate)"),
    ("fps-limit", "N", "Most frames a second (default and 0: the display's rate)"),
    ("assets", "MODE", "Load images with their `level` (default), or `on-demand`"),
    ("gpu", "NAME|N", "Draw with the GPU of this number, or with this in its name"),
    ("gpu-budget", "MIB", "Most GPU memory for images and geometry"),
    ("log", "LEVEL", "off, error, warn (default), info, debug or trace"),
    ("area", "X,Y,W,H", "With `render`: draw only this part, in Tiled's pixels"),
    ("help", "", "Show this"),
    ("version", "", "Show the version"),
];

/// What the program was asked to do.
#[derive(Clone, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "`help` explains each")]
pub enum Task {
    #[default]
    Play,
    Render {
        map: PathBuf,
        png: PathBuf,
    },
    Pack {
        folder: PathBuf,
        pack: PathBuf,
    },
    Check {
        paths: Vec<PathBuf>,
    },
    TiledProject {
        file: Option<PathBuf>,
    },
    Compare {
        program: PathBuf,
    },
    /// The other build's part in `compare`, which writes the states of these ticks to a new file.
    States {
        ticks: RangeInclusive<u64>,
        file: PathBuf,
    },
    Dev {
        flags: Vec<OsString>,
    },
    New {
        folder: PathBuf,
    },
    Release {
        folder: PathBuf,
    },
    Serve {
        folder: PathBuf,
    },
    Help,
    Version,
}

/// What `release` builds for.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum ReleaseTarget {
    /// The system that it runs on.
    #[default]
    Host,
    /// `--web`.
    Web,
    /// `--windows`.
    Windows,
}

/// When images are loaded and freed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum AssetMode {
    /// With their level.
    #[default]
    Level,
    /// When they are first drawn, and a while after they last were.
    OnDemand,
}

/// The flags, as they were given.
#[derive(Clone, Debug, Default)]
#[expect(missing_docs, reason = "`FLAGS` explains each")]
pub struct Options {
    pub task: Task,
    pub level: Option<PathBuf>,
    pub data: Option<PathBuf>,
    pub save_dir: Option<PathBuf>,
    pub seed: Option<u64>,
    pub debug: bool,
    pub console: bool,
    pub headless: bool,
    pub exec: Option<PathBuf>,
    pub ticks: Option<u64>,
    pub record: Option<PathBuf>,
    pub replay: Option<PathBuf>,
    pub monkey: bool,
    pub verify: bool,
    /// `miniflow dev` gives this to the game: the file through which one build goes on in the next.
    pub dev: Option<PathBuf>,
    pub screenshot: Option<PathBuf>,
    pub state: Option<PathBuf>,
    pub tick_rate: Option<u32>,
    pub input_rate: Option<u32>,
    pub fps_limit: Option<u32>,
    pub assets: AssetMode,
    pub gpu: Option<String>,
    /// In bytes.
    pub gpu_budget: Option<u64>,
    pub log: Option<LevelFilter>,
    pub area: Option<Area>,
    pub release_target: ReleaseTarget,
    pub port: Option<u16>,
}

impl Options {
    /// Reads the arguments after the program's name. Any error is one of usage.
    pub fn parse(arguments: impl IntoIterator<Item = impl Into<OsString>>) -> Result<Self, Error> {
        Self::parse_all(&arguments.into_iter().map(Into::into).collect::<Vec<_>>())
    }

    /// `dev` hands its flags to the game.
    fn parse_dev(flags: &[OsString]) -> Result<Self, Error> {
        let options = Self::parse_all(flags)?;
        match options.task {
            Task::Help | Task::Version => Ok(options),
            Task::Play if options.headless || options.is_dry_run() => {
                Err(Error::new("dev does not go with --headless, --replay or --monkey"))
            }
            Task::Play => Ok(Self { task: Task::Dev { flags: flags.into() }, ..options }),
            _ => Err(Error::new("dev takes only flags, and is run in the game's folder")),
        }
    }

    fn parse_all(arguments: &[OsString]) -> Result<Self, Error> {
        if cfg!(feature = "new") && arguments.first().is_some_and(|first| first == "dev") {
            return Self::parse_dev(&arguments[1..]);
        }
        let mut parser = Parser::from_args(arguments);
        let mut options = Self::default();
        let (mut words, mut flags) = (Vec::<PathBuf>::new(), Vec::new());
        while let Some(argument) = parser.next().map_err(Error::new)? {
            match argument {
                Short('h') | Long("help") => return Ok(Self { task: Task::Help, ..options }),
                Short('V') | Long("version") => return Ok(Self { task: Task::Version, ..options }),
                Short(_) => return Err(Error::new(argument.unexpected())),
                Long(flag) => {
                    let flag = flags.push_mut(flag.to_owned());
                    options.set(flag, &mut parser)?;
                }
                Value(word) => words.push(word.into()),
            }
        }
        options.task = task(&words)?;
        let applies = |flag: &str| match options.task {
            Task::Render { .. } => matches!(flag, "area" | "data" | "gpu" | "gpu-budget" | "log"),
            Task::Pack { .. } => flag == "log",
            Task::Check { .. } | Task::TiledProject { .. } => matches!(flag, "data" | "log"),
            Task::Compare { .. } | Task::States { .. } => matches!(flag, "data" | "log"),
            Task::Release { .. } => matches!(flag, "web" | "windows" | "log"),
            Task::Serve { .. } => matches!(flag, "port" | "log"),
            _ => !matches!(flag, "area" | "web" | "windows" | "port"),
        };
        if let Some(flag) = flags.iter().find(|flag| !applies(flag)) {
            return Err(Error::new(format_args!("--{flag} does not apply here")));
        }
        if matches!(options.task, Task::Compare { .. } | Task::States { .. }) {
            (options.replay, options.headless) = (words.get(1).cloned(), true);
        }
        if options.headless && options.console {
            return Err(Error::new("--console needs a window; with --headless, use --exec"));
        }
        let is_recorded = |flag: &&String| {
            ["level", "seed", "tick-rate", "record", "monkey"].contains(&flag.as_str())
        };
        if let Some(flag) = flags.iter().find(is_recorded).filter(|_| options.replay.is_some()) {
            return Err(Error::new(format_args!(
                "--{flag} does not go with --replay, whose file decides the run"
            )));
        }
        if options.headless && options.ticks.is_none() && options.monkey {
            return Err(Error::new(
                "--monkey with --headless needs --ticks, or it would never end",
            ));
        }
        if options.headless
            && options.ticks.is_none()
            && options.exec.is_none()
            && options.replay.is_none()
        {
            return Err(Error::new(
                "--headless needs --ticks, --exec or --replay, or it would never end",
            ));
        }
        Ok(options)
    }

    fn set(&mut self, flag: &str, parser: &mut Parser) -> Result<(), Error> {
        let mut value = Flag { name: flag, parser };
        match flag {
            "level" => self.level = Some(value.path()?),
            "data" => self.data = Some(value.path()?),
            "save-dir" => self.save_dir = Some(value.path()?),
            "seed" => self.seed = Some(value.number(0..=u64::MAX)?),
            "debug" => self.debug = true,
            "console" => self.console = true,
            "headless" => self.headless = true,
            "exec" => self.exec = Some(value.path()?),
            "ticks" => self.ticks = Some(value.number(0..=u64::MAX)?),
            "record" => self.record = Some(value.path()?),
            "replay" => self.replay = Some(value.path()?),
            "monkey" => self.monkey = true,
            "verify" => self.verify = true,
            "dev-state" => self.dev = Some(value.path()?),
            "screenshot" => self.screenshot = Some(value.path()?),
            "state" => self.state = Some(value.path()?),
            "tick-rate" => self.tick_rate = Some(value.number(1..=1000)?),
            "input-rate" => self.input_rate = Some(value.number(1..=8000)?),
            "fps-limit" => self.fps_limit = Some(value.number(0..=HIGHEST_FPS)?),
            "assets" => {
                self.assets = value.read("level or on-demand", |mode| match mode {
                    "level" => Some(AssetMode::Level),
                    "on-demand" => Some(AssetMode::OnDemand),
                    _ => None,
                })?;
            }
            "gpu" => self.gpu = Some(value.read("a number or a name", |name| Some(name.into()))?),
            "gpu-budget" => self.gpu_budget = Some(value.number(1..=1_u64 << 20)? << 20),
            "log" => {
                let levels = "off, error, warn, info, debug or trace";
                self.log = Some(value.read(levels, |level| level.parse().ok())?);
            }
            "web" | "windows" if self.release_target != ReleaseTarget::Host => {
                return Err(Error::new("release builds for one target at a time"));
            }
            "web" => self.release_target = ReleaseTarget::Web,
            "windows" => self.release_target = ReleaseTarget::Windows,
            "port" => self.port = Some(value.number(0..=u16::MAX)?),
            "area" => {
                self.area = Some(value.text()?.parse().map_err(|error: Error| error.at("--area"))?)
            }
            _ => {
                let known = FLAGS.iter().map(|(name, ..)| format!("--{name}"));
                return Err(Error::unknown("flag", &format!("--{flag}"), known));
            }
        }
        Ok(())
    }

    /// Whether the run must leave the player's saves and settings as they are.
    pub fn is_dry_run(&self) -> bool {
        self.monkey || self.replay.is_some()
    }

    /// Answers then go to standard error.
    pub fn state_goes_to_stdout(&self) -> bool {
        self.state.as_ref().is_some_and(|path| path.as_os_str() == "-")
    }
}

/// The value that follows a flag.
struct Flag<'a> {
    name: &'a str,
    parser: &'a mut Parser,
}

impl Flag<'_> {
    fn path(&mut self) -> Result<PathBuf, Error> {
        let path = self.parser.value().map_err(Error::new)?;
        // Otherwise `--state --headless` would write a file of that name.
        if path.is_empty() || path.as_encoded_bytes().starts_with(b"--") {
            return Err(Error::new(format_args!("--{} needs a path", self.name)));
        }
        Ok(path.into())
    }

    fn text(&mut self) -> Result<String, Error> {
        self.parser.value().and_then(ValueExt::string).map_err(Error::new)
    }

    fn read<T>(
        &mut self,
        kind: impl Display,
        read: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Error> {
        let (text, name) = (self.text()?, self.name);
        read(&text).ok_or_else(|| Error::new(format_args!("--{name} takes {kind}, not {text:?}")))
    }

    fn number<T: FromStr + PartialOrd + Display>(
        &mut self,
        range: RangeInclusive<T>,
    ) -> Result<T, Error> {
        let kind = format_args!("a whole number from {} to {}", range.start(), range.end());
        self.read(kind, |text| text.parse().ok().filter(|number| range.contains(number)))
    }
}

fn task(words: &[PathBuf]) -> Result<Task, Error> {
    let Some((name, paths)) = words.split_first() else { return Ok(Task::Play) };
    match (&*name.to_string_lossy(), paths) {
        ("render", [map, png]) => Ok(Task::Render { map: map.clone(), png: png.clone() }),
        ("pack", [folder, pack]) => Ok(Task::Pack { folder: folder.clone(), pack: pack.clone() }),
        ("check", paths) => Ok(Task::Check { paths: paths.into() }),
        ("tiled-project", [] | [_]) => Ok(Task::TiledProject { file: paths.first().cloned() }),
        ("tiled-project", _) => Err(Error::new("tiled-project takes one path at most")),
        ("compare", [_, program]) => Ok(Task::Compare { program: program.clone() }),
        ("compare", _) => Err(Error::new("compare takes two paths: compare REPLAY PROGRAM")),
        ("states", [_, first, last, file]) => {
            let tick = |word: &PathBuf| word.to_string_lossy().parse().map_err(Error::new);
            Ok(Task::States { ticks: tick(first)?..=tick(last)?, file: file.clone() })
        }
        ("dev", _) if cfg!(feature = "new") => Err(Error::new("dev comes before its flags")),
        ("new", [folder]) if cfg!(feature = "new") => Ok(Task::New { folder: folder.clone() }),
        ("new", _) if cfg!(feature = "new") => {
            Err(Error::new("new takes the name of the game: new NAME"))
        }
        (name @ ("release" | "serve"), _) if cfg!(feature = "new") => {
            let folder = paths.first().cloned().unwrap_or_else(|| ".".into());
            match (name, paths.len()) {
                (_, 2..) => Err(Error::new(format_args!("{name} takes one folder at most"))),
                ("serve", _) => Ok(Task::Serve { folder }),
                _ => Ok(Task::Release { folder }),
            }
        }
        ("help", []) => Ok(Task::Help),
        ("render", _) => Err(Error::new("render takes two paths: render MAP PNG")),
        ("pack", _) => Err(Error::new("pack takes two paths: pack DIR PACK")),
        (map, _) if name.extension().is_some() => {
            Err(Error::new(format_args!("unexpected {map:?}; to play a map, use --level {map}")))
        }
        (other, _) => Err(Error::unknown(
            "command",
            other,
            ["render", "check", "tiled-project", "pack", "compare"],
        )),
    }
}

/// The text of `--help`.
pub fn help(program: &str, title: &str) -> String {
    let mut text = format!(
        "{title}\n\nUsage:\n  {program} [FLAGS]\n  \
         {program} render MAP PNG [--area X,Y,W,H]   Draw a Tiled map or world as a picture\n  \
         {program} check [PATH...]                   Find mistakes in content without playing\n  \
         {program} tiled-project [FILE]              Write the game's classes into a Tiled project\n  \
         {program} pack DIR PACK                     Put DIR's assets/ and levels/ in one file\n  \
         {program} compare REPLAY PROGRAM            Say where a replay differs from the build that recorded it\n"
    );
    if cfg!(feature = "new") {
        text += &format!(
            "  {program} new NAME                          Start a game of your own\n  \
             {program} dev [FLAGS]                       Run the game in this folder, and go on in each new build\n  \
             {program} release [--web|--windows] [DIR]   Build a game's archive for players\n  \
             {program} serve [--port N] [DIR]            Build a game's page, and serve it on loopback\n"
        );
    }
    text += "\nFlags:\n";
    for (name, value, help) in FLAGS {
        text += &format!("  {:<19}{help}\n", format!("--{name} {value}"));
    }
    text + "\nStatus: 0 done, 1 bad content or a failed check, 2 bad usage."
}
