//! The custom types of a Tiled project. Maps hold only the values that differ from theirs.

use super::{Field, Node, Reader, property::check_depth};
use crate::files::{Files, resolve_path, split_path};
use crate::level::{Enum, Properties};
use alloc::{collections::BTreeMap, format, string::String, sync::Arc, vec::Vec};
use miniflow_base::{Error, json::Tree};

/// What a class may be the class of.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Use {
    Property,
    Map,
    Layer,
    Object,
    Tile,
    Tileset,
}

const USES: [(&str, Use); 6] = [
    ("property", Use::Property),
    ("map", Use::Map),
    ("layer", Use::Layer),
    ("object", Use::Object),
    ("tile", Use::Tile),
    ("tileset", Use::Tileset),
];

/// The uses and default members of each class, of which two with different uses may share a name.
/// Then the enums.
#[derive(Default)]
pub(super) struct Classes(
    BTreeMap<String, Vec<(Vec<Use>, Properties)>>,
    BTreeMap<String, Arc<Enum>>,
);

impl Classes {
    pub(super) fn defaults(&self, class: &str, used_as: Use) -> Option<&Properties> {
        let found = self.0.get(class)?.iter().find(|(uses, _)| uses.contains(&used_as));
        found.map(|(_, members)| members)
    }

    /// The enum that a property says that it is of. A project spells the key with a capital.
    pub(super) fn enum_of(&self, property: Node<'_>) -> Option<Arc<Enum>> {
        let keys = ["propertytype", "propertyType"].into_iter().filter(|_| !self.1.is_empty());
        keys.filter_map(|key| property.text(key).ok()).find_map(|name| self.1.get(&*name).cloned())
    }
}

/// Classes that are not read yet, by name.
type Unread<'a> = BTreeMap<String, Vec<Node<'a>>>;

impl<F: Files> Reader<'_, F> {
    /// Reads the nearest project that is in the map's folder, or above it and lists it.
    pub(super) fn read_project(&mut self) -> Result<(), Error> {
        let map = String::from(self.file());
        let mut folder = split_path(&map).0;
        loop {
            let mut names = self.files.list_projects(folder);
            miniflow_base::sort::stable_by(&mut names, Ord::cmp);
            for name in names {
                let path =
                    resolve_path(&format!("{folder}/")[usize::from(folder.is_empty())..], &name);
                if self.within(&path, "", |reader, project| reader.project(project, &map))? {
                    return Ok(());
                }
            }
            match split_path(folder) {
                (_, "" | "..") => return Ok(()),
                (parent, _) => folder = parent,
            }
        }
    }

    /// Reads the classes of a project if the map belongs to it, and says whether it does.
    fn project(&mut self, project: Node<'_>, map: &str) -> Result<bool, Error> {
        let holds_map = |folder: &str| {
            let folder = resolve_path(self.file(), folder);
            folder.is_empty() || map.strip_prefix(&folder).is_some_and(|rest| rest.starts_with('/'))
        };
        let is_beside = split_path(self.file()).0 == split_path(map).0;
        if !is_beside && !words(project, "folders").is_none_or(|mut all| all.any(holds_map)) {
            return Ok(false);
        }
        for node in project.children("propertyTypes", &[])?.filter(|node| node.kind() == "enum") {
            let values = words(node, "values").into_iter().flatten().map(String::from).collect();
            let is_flags = node.flag("valuesAsFlags", false).unwrap_or(false);
            self.classes
                .1
                .insert(node.text("name")?.into_owned(), Arc::new(Enum { values, is_flags }));
        }
        let mut unread = Unread::new();
        for node in project.children("propertyTypes", &[])?.filter(|node| node.kind() == "class") {
            unread.entry(node.text("name")?.into_owned()).or_default().push(node);
        }
        while let Some((name, nodes)) = unread.pop_first() {
            self.class(&name, &nodes, &mut unread, 0)?;
        }
        // Before Tiled 1.9 the classes of objects had a file of their own, which need not exist.
        let types = self.reference(project, "objectTypesFile")?;
        if let Some(path) = types.filter(|path| self.files.read(path).is_ok()) {
            self.within(&path, "", Self::object_types)?;
        }
        Ok(true)
    }

    /// Reads a class, and first those that its members are of. One that holds itself, which Tiled
    /// does not allow, finds no defaults there.
    fn class<'a>(
        &mut self,
        name: &str,
        nodes: &[Node<'a>],
        unread: &mut Unread<'a>,
        depth: usize,
    ) -> Result<(), Error> {
        check_depth(depth)?;
        let place = |error: Error| error.at(format_args!("class {name:?}"));
        for node in nodes {
            let members = node.children("members", &[]).map_err(place)?;
            for member in members.clone() {
                let class = member.text("propertyType").map_err(place)?;
                if let Some(nodes) = unread.remove(&*class) {
                    self.class(&class, &nodes, unread, depth + 1)?;
                }
            }
            // Tiled 1.8 has no `useAs`, and classes only for properties.
            let mut uses = alloc::vec![Use::Property];
            if let Some(words) = words(*node, "useAs") {
                let meaning = |word| USES.iter().find(|(name, _)| *name == word).map(|(_, it)| *it);
                uses = words.filter_map(meaning).collect();
            }
            let members = self.named(members, 0).map_err(place)?;
            self.classes.0.entry(name.into()).or_default().push((uses, members));
        }
        Ok(())
    }

    fn object_types(&mut self, root: Node<'_>) -> Result<(), Error> {
        for node in root.items(true, &["objecttype"])? {
            let name = node.text("name")?;
            let members =
                node.children("properties", &["property"]).and_then(|all| self.named(all, 0));
            let members = members.map_err(|error| error.at(format_args!("type {name:?}")))?;
            let class = (alloc::vec![Use::Object, Use::Tile], members);
            self.classes.0.entry(name.into_owned()).or_default().push(class);
        }
        Ok(())
    }
}

/// The texts in a JSON list, if there is such a list.
fn words<'a>(node: Node<'a>, key: &str) -> Option<impl Iterator<Item = &'a str>> {
    let Field::Json(Tree::List(items)) = node.field(key)? else { return None };
    Some(items.iter().filter_map(|item| match Field::of(item) {
        Some(Field::Text(word)) => Some(word),
        _ => None,
    }))
}
