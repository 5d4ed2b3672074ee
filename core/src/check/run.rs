//! Reads all content and checks it.

use super::previews::Previews;
use super::{Check, References, Site, saves};
use crate::condition::Effect;
use crate::content::{Files, Problems, stem};
use crate::level::{Level, MapWorld};
use crate::schema::layer_warning;
use crate::source::{Mention, What};
use crate::world::maps::{EmptyScene, MapPreview};
use crate::{Content, Error, Game, Request, Setup, World, json};
use alloc::collections::BTreeSet;
use alloc::{format, string::String, string::ToString, sync::Arc, vec::Vec};

const SOUNDS: &str = "assets/sounds/";

/// Finds the mistakes in a game's maps, dialogue and tables, as `check` on the command line does.
///
/// `base` has the sprites, and `paths` lists the files under `assets/` and `levels/`. If `only`
/// names files or folders, the mistakes are those in them and in what their maps are made from.
/// For a save among them, they are what the game would drop from it.
pub fn check_content<G: Game>(
    files: &impl Files,
    base: Content,
    paths: &[String],
    only: &[String],
) -> Vec<Error> {
    let (content, mut tables) = Content::read_with_problems::<G>(files, base, Problems::noting());
    let (content, mentions) = (Arc::new(content), tables.mentions.take().unwrap_or_default());
    let sounds = paths.iter().filter_map(|path| path.strip_prefix(SOUNDS));
    let names = |file| [file, stem(file)].map(|name: &str| (name.to_ascii_lowercase(), stem(file)));
    let mut check = Check::<G> {
        content: &content,
        catalog: &content.typed_tables::<G>().0,
        tables: &tables,
        sounds: crate::sort::inserted(sounds.flat_map(names)),
        site: Site::default(),
        mistakes: [tables.errors(), tables.warnings(), &content.strings.review(&content.fonts)]
            .concat(),
        references: References::default(),
        reach: None,
    };
    let is_save = |path: &&String| !path.starts_with("assets/") && saves::is_save(files, path);
    let (saves, others): (Vec<_>, Vec<_>) = only.iter().partition(is_save);
    let in_levels = paths.iter().chain(only).filter(|path| path.starts_with("levels/"));
    let candidates: BTreeSet<_> = crate::sort::inserted(in_levels.chain(others));
    let is_level = |path: &&&String| is_map(files, path) && !Level::is_rule_map(files, path);
    let mut known: BTreeSet<_> =
        crate::sort::inserted(candidates.iter().filter(is_level).map(|it| (*it).clone()));
    let mut maps = Previews::new();
    known
        .iter()
        .filter_map(|path| check.read_map(files, &content, path))
        .for_each(|it| maps.push(it));

    check.check_code(&content);
    G::check(&mut check);
    check.check_mentions(mentions, &mut maps);
    let (mut empty_scene, mut done) = (EmptyScene::new(&content), 0);
    // A door may lead to a map outside `levels/`, whose doors may do so too.
    loop {
        for number in done..maps.len() {
            check.check_objects(&mut maps[number]);
            check.check_conditions(&mut maps, number);
        }
        done = maps.len();
        check.check_commands(&mut maps, &mut empty_scene);
        let is_new = |path: &String| {
            maps.find(path).is_none()
                && !known.contains(path)
                && (Level::is_generated_path(path) || files.read(path).is_ok())
        };
        let new: BTreeSet<_> = crate::sort::inserted(
            check.references.doors.iter().map(|door| door.1.clone()).filter(is_new),
        );
        if new.is_empty() {
            break;
        }
        new.iter()
            .filter_map(|path| check.read_map(files, &content, path))
            .for_each(|it| maps.push(it));
        known.extend(new);
    }
    maps.iter_mut().for_each(|map| check.check_properties(map));
    check.check_entities(&maps);
    check.check_reachability(&mut maps, &known);
    check.check_former_names(&known);
    saves.iter().for_each(|path| check.check_save(files, &content, path));
    check.check_globals();
    check.check_nodes();
    check.check_expectations();
    for path in candidates {
        let result = check_companion::<G>(files, path, &known);
        check.mistakes.extend(result.err().map(|error| error.in_file(path)));
    }
    select(check.mistakes, only, &maps)
}

/// Sorts by file, drops repeats, and keeps what was asked for.
fn select<G: Game>(
    mut mistakes: Vec<Error>,
    only: &[String],
    maps: &[MapPreview<G>],
) -> Vec<Error> {
    let only: BTreeSet<_> = crate::sort::inserted(only.iter().map(String::as_str));
    let is_asked = |file: &str| {
        let folders = file.match_indices('/').map(|(end, _)| &file[..end]);
        only.is_empty() || folders.chain([file]).any(|path| only.contains(path))
    };
    let asked = maps.iter().map(MapPreview::level).filter(|level| is_asked(level.path()));
    let sources: BTreeSet<_> =
        crate::sort::inserted(asked.flat_map(|level| &level.sources).map(String::as_str));
    let mut seen = BTreeSet::new();
    mistakes.retain(|mistake| {
        let file = mistake.file().unwrap_or_default();
        (is_asked(file) || sources.contains(file)) && seen.insert(mistake.to_string())
    });
    crate::sort::stable_by(&mut mistakes, |a, b| a.file().cmp(&b.file()));
    mistakes
}

fn extension(path: &str) -> String {
    path.rsplit_once('.').map_or("", |(_, extension)| extension).to_ascii_lowercase()
}

/// A file that ends in `.json` may be a tileset or a template as well. One that is broken counts.
fn is_map(files: &impl Files, path: &str) -> bool {
    match &*extension(path) {
        "tmj" | "tmx" => true,
        "json" if !path.starts_with("assets/") => {
            let value = files.read(path).and_then(|bytes| json::read(&bytes));
            value.ok().is_none_or(|value| value.get("layers").is_some())
        }
        _ => false,
    }
}

/// Checks a world or a project.
fn check_companion<G: Game>(
    files: &impl Files,
    path: &str,
    maps: &BTreeSet<String>,
) -> Result<(), Error> {
    if MapWorld::is_world(path) {
        let world = MapWorld::read(files, path)?;
        let missing = world.maps.iter().find(|map| files.read(&map.path).is_err());
        return missing.map_or(Ok(()), |map| Err(Error::unknown("map", &map.path, maps)));
    }
    if extension(path) == "tiled-project" {
        let bytes = files.read(path)?;
        let text = json::decode(&bytes)?;
        if World::<G>::tiled_project(Some(&text))? != text {
            return Err(Error::new(format_args!(
                "its custom types are not those of the game; run `{} tiled-project`",
                G::PACKAGE
            )));
        }
    }
    Ok(())
}

impl<G: Game> Check<'_, G> {
    fn read_map(
        &mut self,
        files: &impl Files,
        content: &Arc<Content>,
        path: &str,
    ) -> Option<MapPreview<G>> {
        // The map is named first, so that the mistake counts as the map's in whichever file it is.
        let add_context = |error: Error| match error.file() {
            Some(file) if file != path => Error::new(&error).in_file(path),
            _ => error.in_file(path),
        };
        let level = files
            .read_tiled_level(path)
            .map_err(|error| self.mistakes.push(add_context(error)))
            .ok()?;
        self.check_images(&level, files);
        let (survey, mistakes) = MapPreview::of(content, level.into());
        self.mistakes.extend(mistakes);
        Some(survey)
    }

    /// The sprites of the classes, and what the game sets and enters as it starts.
    fn check_code(&mut self, content: &Arc<Content>) {
        for (table, class) in G::CLASSES.iter().enumerate() {
            let warning = class.body.collision_layer().and_then(|_| layer_warning::<G>(table));
            self.mistakes.extend(warning.map(|it| it.in_file("the game's code")));
            let site = Site::at(
                Error::new("").at(format_args!("{}::LOOK", class.name)).in_file("the game's code"),
            );
            self.within(site, |check| class.look.sprite.map(|name| check.sprite(name)));
        }
        let mut world =
            World::new(G::default(), Setup { content: content.clone(), ..Setup::default() });
        world.globals().iter().for_each(|(name, _)| self.sets(name));
        for request in world.requests() {
            if let Request::LoadLevel(path) = request {
                self.references.doors.push((Site::default(), path, String::new()));
            }
        }
    }

    /// Checks what the readers of dialogue and tables have met, and the globals that texts show.
    fn check_mentions(&mut self, mentions: Vec<Mention>, maps: &mut Previews<G>) {
        let strings = &self.content.strings;
        let mut placed = BTreeSet::new();
        for Mention { place, node, what } in mentions {
            let site =
                Site { node: Some(node.clone()).filter(|it| !it.is_empty()), ..Site::at(place) };
            self.within(site, |check| match what {
                What::Node => check.references.nodes.push((check.site.clone(), node)),
                What::Goto(target) => check.references.jumps.push((Some(node), target)),
                What::Sound(name) => check.sound(&name),
                What::Entity(name) => check.entity(&name),
                What::Text(key) => {
                    strings.globals(&key).for_each(|name| check.reads(name));
                    // Code may fill any other text's placeholders with arguments.
                    if !node.is_empty() {
                        let variables = strings.variables(&key).filter_map(|it| it.parse().ok());
                        variables.for_each(|variable| check.check_named(&variable, None, maps));
                    }
                    placed.insert(key);
                }
                What::Condition(condition) => {
                    check.check_variables(&condition, &[], maps);
                    for effect in condition.all_effects() {
                        if let Effect::Run(command) = effect {
                            check.command(command);
                        }
                    }
                }
            });
        }
        let file = format!("assets/strings/{}.json", G::LANGUAGE);
        for key in strings.keys().filter(|key| !placed.contains(*key)) {
            for name in strings.globals(key) {
                let site = Site::at(Error::new("").at(format_args!("key {key:?}")).in_file(&file));
                self.references.read.push((site, name.into()));
            }
        }
    }
}
