//! What things in older saves are called now.

use super::{Content, Files, Problems};
use crate::dialogue::step_name;
use crate::json::Step;
use crate::source::Source;
use crate::{Error, Value};
use alloc::{string::String, vec::Vec};

const FILE: &str = "former_names.json";
/// The kinds that the engine renames by itself.
const ENGINE_KINDS: [&str; 3] = ["globals", "nodes", "maps"];

/// One entry of that file.
#[derive(Clone, Debug)]
pub(crate) struct Rename {
    kind: String,
    former: String,
    next: String,
    /// Its file and line, with no message.
    place: Error,
}

/// Renamed content. `assets/former_names.json` says for each kind of thing what each former name
/// has become: `{"items": {"sword": "sabre"}}`.
impl Content {
    /// What a thing that a save calls `name` is called now, after any number of renames.
    pub fn current_name<'a>(&'a self, kind: &str, name: &'a str) -> &'a str {
        let next = |name: &&str| Some(&*self.renames_of(kind).find(|it| it.former == *name)?.next);
        let chain = core::iter::successors(Some(name), next);
        chain.take(self.renames.len() + 1).last().unwrap_or(name)
    }

    /// The same for a save's count of a node, or of a step that is said once: `smith.start#1a2b3c4d`.
    pub(crate) fn current_seen(&self, saved: &str) -> Result<String, Error> {
        let (former, step) = saved.split_at(saved.find('#').unwrap_or(saved.len()));
        let node = self.dialogues.find(self.current_name("nodes", former))?;
        let [former_file, file] = [former, node].map(|it| it.split('.').next().unwrap_or_default());
        // A step goes by the key of its line, which begins with the name of its file.
        let keys = self.strings.keys().filter(|_| former_file != file && !step.is_empty());
        let mut lines =
            keys.filter_map(|key| key.strip_prefix(file).filter(|it| it.starts_with('.')));
        Ok(match lines.find(|line| step_name(&[former_file, line].concat()) == step) {
            Some(line) => [node, &step_name(&[file, line].concat())].concat(),
            None => [node, step].concat(),
        })
    }

    fn renames_of(&self, kind: &str) -> impl Iterator<Item = &Rename> {
        self.renames.iter().filter(move |rename| rename.kind == kind)
    }

    /// Each current name must be one that exists, and no former one may be.
    pub(crate) fn check_renames(&self, kind: &str, exists: impl Fn(&str) -> bool) -> Vec<Error> {
        let mistake = |Rename { former, place, .. }: &Rename| {
            let current = self.current_name(kind, former);
            if exists(former) {
                let why = "is still in use, so new saves would lose it; give that another name";
                return Some(place.with_message(format_args!("{former:?} {why}")));
            }
            (!exists(current))
                .then(|| place.with_message(format_args!("the game's {kind} have no {current:?}")))
        };
        self.renames_of(kind).filter_map(mistake).collect()
    }

    pub(crate) fn read_renames(
        &mut self,
        files: &impl Files,
        own: &[&str],
        problems: &mut Problems,
    ) {
        self.renames.clear();
        if files.list("assets").iter().any(|name| name.eq_ignore_ascii_case(FILE)) {
            match Source::read(files, ["assets/", FILE].concat()) {
                Ok(source) => self.add_renames(&source, own).unwrap_or_else(|it| problems.add(it)),
                Err(error) => problems.add(error),
            }
        }
    }

    fn add_renames(&mut self, source: &Source, own: &[&str]) -> Result<(), Error> {
        source.check_format(1)?;
        let expected = |path: &[Step]| {
            let why = r#"expected former and current names by kind, such as {"globals": {"met": "met_ann"}}"#;
            source.locate_error(path, Error::new(why))
        };
        let is_entry = |(name, _): &&(String, Value)| !name.starts_with('$');
        let kinds = ENGINE_KINDS.iter().chain(own);
        for (kind, names) in
            source.value.as_record().ok_or_else(|| expected(&[]))?.iter().filter(is_entry)
        {
            let at_kind = [Step::Key(kind)];
            if !kinds.clone().any(|known| known == kind) {
                return Err(source.locate_error(&at_kind, Error::unknown("kind", kind, kinds)));
            }
            for (former, next) in
                names.as_record().ok_or_else(|| expected(&at_kind))?.iter().filter(is_entry)
            {
                let path = [Step::Key(kind), Step::Key(former)];
                let next = next.as_str().ok_or_else(|| expected(&path))?;
                let place = source.locate_error(&path, Error::new(""));
                if self.current_name(kind, next) == former {
                    return Err(place.with_message("these renames form a cycle"));
                }
                let (kind, former, next) = (kind.clone(), former.clone(), next.into());
                self.renames.push(Rename { kind, former, next, place });
            }
        }
        Ok(())
    }
}
