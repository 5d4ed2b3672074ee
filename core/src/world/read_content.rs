//! Reads a game's content, which takes its tables' type and its commands.

use super::maps::check_command;
use crate::condition::Condition;
use crate::content::{Files, read_worlds};
use crate::data::{Assign, Note};
use crate::dialogue::Dialogues;
use crate::frame::{CompiledShader, SHADER_FOLDER, Shaders, add_canvas, find_canvas, shader_name};
use crate::source::{Problems, Source, What, check_condition, shorthand};
use crate::strings::Strings;
use crate::{Catalog, Content, Data, Error, Game, Value};
use alloc::{format, string::String, sync::Arc, vec::Vec};

impl Content {
    /// Reads the game's [`Catalog`], `assets/dialogues/`, `assets/strings/` and `assets/shaders/`, and
    /// takes the sprites and fonts from `base`. It reads on after a mistake, and leaves out what is wrong.
    pub fn read<G: Game>(files: &impl Files, base: Self) -> (Self, Problems) {
        Self::read_with_problems::<G>(files, base, Problems::default())
    }

    pub(crate) fn read_with_problems<G: Game>(
        files: &impl Files,
        base: Self,
        mut problems: Problems,
    ) -> (Self, Problems) {
        let mut strings = Strings::new(G::LANGUAGE, base.fonts.can_shape());
        let mut content = Self { maps: files.list("levels"), ..base };
        crate::sort::stable_by(&mut content.maps, Ord::cmp);
        content.shaders = read_shaders(files, &mut problems).into();
        for (name, size) in G::CONFIG.canvases {
            // The base of a reload may have it already.
            if find_canvas(&content.sprites, name).is_err()
                && let Err(error) = add_canvas(Arc::make_mut(&mut content.sprites), name, *size)
            {
                problems.add(error.at("Config::canvases"));
            }
        }
        if !Arc::ptr_eq(content.fonts.sprites(), &content.sprites) {
            Arc::make_mut(&mut content.fonts).set_sprites(content.sprites.clone());
        }
        content.add_map_paths(files.list("levels").iter().map(|name| format!("levels/{name}")));
        content.read_renames(files, G::SAVES.renames, &mut problems);
        let conditions = content.read_tables::<G>(files, &mut strings, &mut problems);
        let mut dialogues = Dialogues::read(
            files,
            check_command::<G>,
            &content.sprites,
            &mut strings,
            &mut problems,
        );
        strings.read(files, &mut problems);
        strings.unshaped_languages(&content.fonts).for_each(|it| problems.warn(|| it));
        dialogues.check_keys(&strings, &mut problems);
        for world in read_worlds(files) {
            content.worlds.extend(world.map_err(|error| problems.warn(|| error)).ok());
        }
        for (place, condition) in conditions {
            problems.mention_in_tables(&place, || What::Condition(condition.clone()));
            problems.check(
                place,
                check_condition(&condition, check_command::<G>, |node| {
                    dialogues.find(node).map(drop)
                }),
            );
        }
        (Self { strings: strings.into(), dialogues: dialogues.into(), ..content }, problems)
    }

    /// Reads the tables and defines their text. Gives their conditions, each with its place.
    fn read_tables<G: Game>(
        &mut self,
        files: &impl Files,
        strings: &mut Strings,
        problems: &mut Problems,
    ) -> Vec<(String, Condition)> {
        let mut fields = Vec::new();
        for (name, _) in G::Catalog::default().to_value().as_record().unwrap_or_default() {
            match Source::read(files, format!("assets/{name}.json")) {
                Ok(mut source) => {
                    remove_comments(&mut source.value);
                    if problems.mentions.is_some() {
                        source.index();
                    }
                    fields.push((name.clone(), source.value.clone()));
                    problems.tables.push(source);
                }
                Err(error) => problems.add(error),
            }
        }
        self.tables = Value::Record(fields).into();
        let (catalog, notes) = self.typed_tables::<G>();
        let mut conditions = Vec::new();
        for (place, note) in notes {
            match note {
                Note::Misfit(error) | Note::Unknown(error) => {
                    problems.check::<()>(place, Err(Error::new(error.message())));
                }
                Note::Text(text) => {
                    if text.contains("{:") {
                        problems.mention_in_tables(&place, || What::Text(place.clone()));
                    }
                    problems.check(&place, strings.define(&place, &text));
                }
                Note::When(source) => {
                    conditions.extend(shorthand::test(&source, "").ok().map(|it| (place, it)))
                }
                Note::Effects(source) => {
                    conditions.extend(shorthand::effects(&source).ok().map(|it| (place, it)))
                }
            }
        }
        // With a file unread, every id in it would be reported as well.
        if problems.errors.is_empty() {
            catalog.check(problems);
        }
        conditions
    }

    /// The tables as the game's own type. What does not fit has its default, and is noted.
    pub(crate) fn typed_tables<G: Game>(&self) -> (G::Catalog, Vec<(String, Note)>) {
        let (mut catalog, mut assign) = (G::Catalog::default(), Assign::noting(true));
        // The whole fails only for content that has no tables.
        _ = catalog.assign(&self.tables, &mut assign);
        (catalog, assign.into_notes())
    }
}

/// The platform's files give each compiled.
fn read_shaders(files: &impl Files, problems: &mut Problems) -> Shaders {
    let (mut shaders, mut names) = (Shaders::default(), files.list(SHADER_FOLDER));
    crate::sort::stable_by(&mut names, Ord::cmp);
    for path in names.iter().map(|name| format!("{SHADER_FOLDER}/{name}")) {
        let Some(name) = shader_name(&path) else { continue };
        match files.read(&path).and_then(|bytes| CompiledShader::from_bytes(&bytes)) {
            Ok(shader) => shaders.add(name, shader),
            Err(error) => problems.add(error.in_file(&path)),
        }
    }
    shaders
}

fn remove_comments(value: &mut Value) {
    match value {
        Value::Record(fields) => {
            fields.retain(|(name, _)| !name.starts_with('$'));
            fields.iter_mut().for_each(|(_, value)| remove_comments(value));
        }
        Value::List(items) => items.iter_mut().for_each(remove_comments),
        _ => {}
    }
}
