//! What things in older saves are called now.

use super::{Content, Files, Problems};
use crate::dialogue::step_name;
use crate::json::Step;
use crate::source::Source;
use crate::{Error, Value};
use alloc::{collections::BTreeMap, string::String, vec::Vec};

const FILE: &str = "former_names.json";
/// The kinds that the engine renames by itself.
const ENGINE_KINDS: [&str; 3] = ["globals", "nodes", "maps"];

/// By kind and former name.
pub(super) type Renames = BTreeMap<String, BTreeMap<String, Rename>>;

/// One entry of that file.
#[derive(Clone, Debug)]
pub(crate) struct Rename {
    next: String,
    /// Its file and line, with no message.
    place: Error,
}

/// Renamed content. `assets/former_names.json` says for each kind of thing what each former name
/// has become: `{"items": {"sword": "sabre"}}`.
impl Content {
    /// What a thing that a save calls `name` is called now, after any number of renames.
    pub fn current_name<'a>(&'a self, kind: &str, name: &'a str) -> &'a str {
        let Some(renames) = self.renames.get(kind) else { return name };
        let chain = core::iter::successors(Some(name), |name| Some(&*renames.get(*name)?.next));
        chain.take(renames.len() + 1).last().unwrap_or(name)
    }

    /// The same for a save's count of a node, or of a step that is said once: `smith.start#1a2b3c4d`.
    pub(crate) fn current_seen(&self, saved: &str) -> Result<String, Error> {
        let (former, step) = saved.split_at(saved.find('#').unwrap_or(saved.len()));
        let node = self.dialogues.find(self.current_name("nodes", former))?;
        let [former_file, file] = [former, node].map(|it| it.split('.').next().unwrap_or_default());
        // A step goes by the key of its line, which begins with the name of its file.
        if former_file == file || step.is_empty() {
            return Ok([node, step].concat());
        }
        let mut lines = self.strings.keys_from(file).map_while(|key| key.strip_prefix(file));
        Ok(
            match lines.find(|line| {
                line.starts_with('.') && step_name(&[former_file, line].concat()) == step
            }) {
                Some(line) => [node, &step_name(&[file, line].concat())].concat(),
                None => [node, step].concat(),
            },
        )
    }

    /// Each current name must be one that exists, and no former one may be.
    pub(crate) fn check_renames(&self, kind: &str, exists: impl Fn(&str) -> bool) -> Vec<Error> {
        let mistake = |(former, Rename { place, .. }): (&String, &Rename)| {
            let current = self.current_name(kind, former);
            if exists(former) {
                let why = "is still in use, so new saves would lose it; give that another name";
                return Some(place.with_message(format_args!("{former:?} {why}")));
            }
            (!exists(current))
                .then(|| place.with_message(format_args!("the game's {kind} have no {current:?}")))
        };
        self.renames.get(kind).into_iter().flatten().filter_map(mistake).collect()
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
                Ok(mut source) => {
                    source.index();
                    self.add_renames(&source, own).unwrap_or_else(|it| problems.add(it));
                }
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
                let rename = Rename { next: next.into(), place };
                self.renames.entry(kind.clone()).or_default().insert(former.clone(), rename);
            }
        }
        Ok(())
    }
}
