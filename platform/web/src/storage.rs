//! Saves and settings in the browser's storage, under the names of their files on a desktop.

use crate::bridge::message;
use miniflow_core::Error;
use miniflow_core::command::Command;
use miniflow_core::save::{Answer, Request, Stamp};
use miniflow_runner::{GameInfo, Options, SaveSlots, SaveStorage, SettingsText, Start};

const SETTINGS: &str = "settings.cfg";

/// See `page/storage.js`.
struct Stored;

impl SaveStorage for Stored {
    fn names(&self) -> Vec<String> {
        message("stored-names").ask_text().unwrap_or_default().lines().map(String::from).collect()
    }

    fn read(&self, name: &str) -> Result<Option<Vec<u8>>, Error> {
        Ok(Some(message("read-stored").text(name).ask()?).filter(|bytes| !bytes.is_empty()))
    }

    fn write(&mut self, files: &[(String, &[u8])]) -> Result<(), Error> {
        files
            .iter()
            .try_for_each(|(name, bytes)| message("store").text(name).bytes(bytes).ask().map(drop))
    }
}

pub(crate) struct Storage {
    stamp: Stamp,
    /// None in a run that must leave the player's settings as they are.
    settings: Option<SettingsText>,
}

impl Storage {
    /// Reads the player's settings into `start`.
    pub fn open(game: &GameInfo, options: &Options, start: &mut Start) -> Self {
        if options.headless {
            start.memory_slots = Some(Default::default());
            return Self { stamp: game.stamp, settings: None };
        }
        let format = SettingsText::new(&start.settings);
        let text = message("read-stored").text(SETTINGS).ask_text().unwrap_or_else(|why| {
            message("notify").text(&format!("Saves and settings cannot be kept, as {why}.")).send();
            String::new()
        });
        let problems;
        (start.settings, problems) = format.parse(&text);
        problems.into_iter().for_each(|problem| log::warn!("{}", problem.in_file(SETTINGS)));
        Self { stamp: game.stamp, settings: (!options.is_dry_run()).then_some(format) }
    }

    pub fn answer(&self, request: &Request) -> Answer {
        SaveSlots::new(&mut Stored, self.stamp)
            .answer(request, crate::bridge::since_1970().as_secs())
    }

    pub fn store_setting(&self, change: Command) {
        let Some(format) = &self.settings else { return };
        let stored = message("read-stored").text(SETTINGS).ask_text().and_then(|text| {
            let text = if text.is_empty() { format.template() } else { text };
            let text = format.edited(&text, &[change], "\n");
            message("store").text(SETTINGS).bytes(text.as_bytes()).ask()
        });
        _ = stored.inspect_err(|why| log::warn!("{why}; the settings are not saved"));
    }

    /// Writes a save's file into the slot that it is named for, as the game would, so that what
    /// was there is kept. A browser may have added to the name, as in `slot-1 (2).json`.
    pub fn import(&self, name: &str, file: &[u8]) {
        let slot = name.strip_prefix("slot-").and_then(|rest| rest.split([' ', '(', '.']).next());
        let written = slot.ok_or_else(|| {
            "a save's name starts with slot-, and a replay's ends in .replay".into()
        });
        let written = written.and_then(|slot| {
            let text = miniflow_core::json::decode(file).map_err(|why| why.to_string())?.into();
            match self.answer(&Request::Write { slot: slot.into(), text }) {
                Answer::NotWritten(_, why) => Err(why),
                _ => Ok(slot),
            }
        });
        match written {
            Ok(slot) => message("imported").text(slot).send(),
            Err(why) => message("notify").text(&format!("{name} is not opened: {why}")).send(),
        }
    }
}
