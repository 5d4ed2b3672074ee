//! What a run started from.

use super::record::{damaged, put_bytes, put_text, take_bytes, take_text};
use crate::{Error, Game, Setup, Value, json};
use alloc::{format, string::String, vec::Vec};

const MAGIC: &[u8] = b"MINIPLAY";
/// The layout of the file. Every earlier one must still open.
const FORMAT: u8 = 2;
/// That of a file without a state, which older engines can play.
const FROM_THE_START: u8 = 1;
/// Ticks a second, as on the command line.
const HIGHEST_RATE: i64 = 1000;
/// Thousands of years of play, and far from any overflow.
const LAST_TICK: u64 = 1 << 48;

/// The start of a replay: `MINIPLAY`, the format's version in a byte, and these fields as a JSON
/// text. Fields that a reader does not know are passed over. In format 2 the state follows.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Header {
    /// The game's package.
    pub game: String,
    /// Its version.
    pub version: String,
    /// The engine's version.
    pub engine: String,
    /// A checksum of the content, which the host fills in.
    pub content: u64,
    /// As [`Setup::seed`].
    pub seed: u64,
    /// Ticks a second.
    pub tick_rate: u32,
    /// As [`Setup::level`].
    pub level: Option<String>,
    /// As [`Setup::language`].
    pub language: Option<String>,
    /// As [`Setup::text_speed`].
    pub text_speed: Option<f32>,
    /// For a recording that begins in the middle of a run: the tick, and the host's bytes for the
    /// exported world.
    pub state: Option<(u64, Vec<u8>)>,
}

impl Header {
    /// That of a run of this game from this setup.
    pub fn new<G: Game>(setup: &Setup) -> Self {
        Self {
            game: G::PACKAGE.into(),
            version: G::VERSION.into(),
            engine: env!("CARGO_PKG_VERSION").into(),
            content: 0,
            seed: setup.seed,
            tick_rate: setup.tick_rate.unwrap_or(G::CONFIG.tick_rate),
            level: setup.level.clone(),
            language: setup.language.clone(),
            text_speed: setup.text_speed,
            state: None,
        }
    }

    /// Makes a setup that of the recorded run, in all but its content.
    pub fn restore(&self, setup: &mut Setup) {
        (setup.seed, setup.tick_rate) = (self.seed, Some(self.tick_rate));
        (setup.level, setup.language) = (self.level.clone(), self.language.clone());
        setup.text_speed = self.text_speed;
    }

    /// Where its log begins.
    pub fn first_cursor(&self) -> super::Cursor {
        super::Cursor::at_start(self.state.as_ref().map_or(0, |(tick, _)| *tick))
    }

    /// Says what is different in a run that has the header `now`.
    pub fn changes(&self, now: &Self) -> String {
        let content = if self.content == now.content { "is the same" } else { "has changed" };
        let version = |whose, then: &str, now: &str| match then == now {
            true => format!("the {whose} version is the same"),
            false => format!("the {whose} version has changed from {then} to {now}"),
        };
        let game = version("game's", &self.version, &now.version);
        format!(
            "the content {content}, {game}, and {}",
            version("engine's", &self.engine, &now.engine)
        )
    }

    /// The bytes that a replay begins with. Those of a [`Log`](super::Log) follow.
    pub fn to_bytes(&self) -> Vec<u8> {
        let text = |it: &Option<String>| it.as_deref().map_or(Value::Null, Value::from);
        let fields = Value::record([
            ("game", self.game.as_str().into()),
            ("version", self.version.as_str().into()),
            ("engine", self.engine.as_str().into()),
            ("content", format!("{:016x}", self.content).into()),
            ("seed", format!("{:016x}", self.seed).into()),
            ("tick_rate", Value::Int(self.tick_rate.into())),
            ("level", text(&self.level)),
            ("language", text(&self.language)),
            ("text_speed", self.text_speed.map_or(Value::Null, |it| f64::from(it).into())),
        ]);
        let format = if self.state.is_some() { FORMAT } else { FROM_THE_START };
        let mut bytes = [MAGIC, &[format]].concat();
        put_text(&mut bytes, &json::write(&fields));
        if let Some((tick, state)) = &self.state {
            put_bytes(&mut bytes, &[&tick.to_le_bytes(), &state[..]].concat());
        }
        bytes
    }

    /// Takes a header off the front of a file.
    pub(super) fn take(file: &mut &[u8]) -> Result<Self, Error> {
        let Some([format, rest @ ..]) = file.strip_prefix(MAGIC) else {
            return Err(Error::new("this is not a replay; --record makes one"));
        };
        if *format > FORMAT {
            return Err(Error::new(format_args!(
                "the replay has format {format}, from a newer engine; this one reads up to {FORMAT}"
            )));
        }
        *file = rest;
        let text = take_text(file).map_err(|_| damaged("its header is cut short"))?;
        let header = json::parse(text).ok().and_then(|fields| Self::from_fields(&fields));
        let mut header = header.ok_or_else(|| damaged("its header cannot be read"))?;
        if *format > FROM_THE_START {
            let parts = take_bytes(file).ok().and_then(<[u8]>::split_first_chunk);
            let (tick, state) = parts.ok_or_else(|| damaged("its state is cut short"))?;
            let tick = Some(u64::from_le_bytes(*tick)).filter(|tick| *tick <= LAST_TICK);
            header.state =
                Some((tick.ok_or_else(|| damaged("its first tick is wrong"))?, state.into()));
        }
        Ok(header)
    }

    fn from_fields(fields: &Value) -> Option<Self> {
        let text = |name| fields.get(name)?.as_str().map(String::from);
        let word = |name| u64::from_str_radix(&text(name)?, 16).ok();
        let rate = fields.get("tick_rate")?.as_i64().filter(|it| (1..=HIGHEST_RATE).contains(it));
        let speed = fields.get("text_speed").and_then(Value::as_f64).map(|it| it as f32);
        Some(Self {
            game: text("game")?,
            version: text("version")?,
            engine: text("engine")?,
            content: word("content")?,
            seed: word("seed")?,
            tick_rate: rate? as u32,
            level: text("level"),
            language: text("language"),
            text_speed: speed.filter(|it| it.is_finite()),
            state: None,
        })
    }
}
