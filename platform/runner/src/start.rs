//! What a run begins with.

use crate::content::{read_fonts, read_sprites};
use crate::{ContentFiles, GameInfo, HAS_TOOLS, Instruments, Options, Script, Settings};
use miniflow_core::replay::{Header, Log};
use miniflow_core::save::MemorySlots;
use miniflow_core::workers::Workers;
use miniflow_core::{Content, Error, Setup};
use std::sync::Arc;

/// What a host has gathered for a [`Runner`](crate::Runner).
pub struct Start {
    /// The game's defaults, until the host has read the player's.
    pub settings: Settings,
    /// For a run that was given no `--seed`.
    pub seed: u64,
    /// The path in the content for the map of `--level`.
    pub level: Option<String>,
    /// The script of `--exec`.
    pub script: Option<Script>,
    /// With these, saves are no request to the host.
    pub memory_slots: Option<MemorySlots>,
    /// By default nothing is measured.
    pub instruments: Instruments,
    /// By default the runner's thread does all the work.
    pub workers: Workers,
    pub(crate) game: GameInfo,
    pub(crate) options: Options,
    pub(crate) files: ContentFiles,
    pub(crate) replay: Option<(Header, Log)>,
}

impl Start {
    /// Fails if the options ask for what the game does not allow.
    pub fn new(game: GameInfo, options: Options, files: ContentFiles) -> Result<Self, Error> {
        let settings = Settings::for_game(game.config.bindings)
            .map_err(|error| error.in_file("Config::bindings"))?;
        for (_, key) in game
            .config
            .touch_controls
            .iter()
            .filter(|(_, key)| !matches!(*key, "left_stick" | "right_stick"))
        {
            key.parse::<crate::Key>().map_err(|error| error.in_file("Config::touch_controls"))?;
        }
        let (debug, console) = (("debug", options.debug), ("console", options.console));
        let first = |flags: &[(&str, bool)]| {
            flags.iter().find(|(_, is_given)| *is_given).map(|(flag, _)| format!("--{flag}"))
        };
        let cheat = first(&[("level", options.level.is_some()), debug, console]);
        if let Some(flag) = cheat.filter(|_| !game.config.cheats) {
            return Err(Error::new(format_args!("{flag}: cheats are off in this game")));
        }
        let tools = [("monkey", options.monkey), ("verify", options.verify), debug, console];
        if let Some(flag) = first(&tools).filter(|_| !HAS_TOOLS) {
            return Err(crate::needs_tools(&flag));
        }
        Ok(Self {
            settings,
            seed: 0,
            level: options.level.as_ref().map(|path| path.to_string_lossy().into()),
            script: None,
            memory_slots: options.is_dry_run().then(MemorySlots::default),
            instruments: Instruments::default(),
            workers: Workers::ONE,
            game,
            options,
            files,
            replay: None,
        })
    }

    /// Gives it the bytes of the file of `--replay`.
    pub fn set_replay(&mut self, file: &[u8]) -> Result<(), Error> {
        let (header, log) = Log::read(file)?;
        let (theirs, ours) = (&header.game, self.game.package);
        if theirs != ours {
            return Err(Error::new(format_args!(
                "this is a replay of {theirs:?}, not of {ours:?}"
            )));
        }
        if header.state.is_some() && !HAS_TOOLS {
            return Err(crate::needs_tools("a replay that begins after a reload or a rebuild"));
        }
        self.options.tick_rate = Some(header.tick_rate);
        self.replay = Some((header, log));
        Ok(())
    }

    /// Reads the content that every scene shares.
    pub(crate) fn setup(&self) -> Result<Setup, Error> {
        let mut setup = Setup::default();
        setup.seed = self.options.seed.unwrap_or(self.seed);
        setup.tick_rate = self.options.tick_rate;
        setup.content = Arc::new(self.read_content()?);
        setup.language = self.settings.of_the_game("language").map(|code| code.to_string());
        setup.text_speed =
            self.settings.of_the_game("text_speed").and_then(|it| Some(it.as_f64()? as f32));
        setup.workers = self.workers;
        setup.level = self.level.clone();
        log::info!("the seed is {}", setup.seed);
        self.replay.iter().for_each(|(header, _)| header.restore(&mut setup));
        Ok(setup)
    }

    /// Logs every mistake in tables, dialogue and strings but the last, which is the error.
    fn read_content(&self) -> Result<Content, Error> {
        let mut base = Content::default();
        if crate::READS_CONTENT {
            let (sprites, problems) = read_sprites(&self.files, Default::default())?;
            problems.iter().for_each(|problem| log::warn!("{problem}"));
            base.sprites = Arc::new(sprites);
        }
        let (fonts, problems) = read_fonts(&self.files)?;
        problems.iter().for_each(|problem| log::warn!("{problem}"));
        base.fonts = Arc::new(fonts);
        let (content, problems) = (self.game.read_content)(&self.files, base);
        problems.warnings().iter().for_each(|warning| log::warn!("{warning}"));
        let Some((last, others)) = problems.errors().split_last() else { return Ok(content) };
        others.iter().for_each(|error| log::error!("{error}"));
        Err(last.clone())
    }
}
