//! What a path means in a module.

use super::{Binding, Name, Target, Workspace};

/// The look-ups in progress. Imports can be circular, so one that comes up again finds nothing.
type Pending = Vec<(usize, String)>;

impl Workspace {
    /// All that a path stands for, with the workspace's own items first: `Data` is both a trait
    /// and a macro. A path that goes on past an item, or to a generated name, stands for nothing.
    pub fn resolve(&self, module: usize, path: &[String]) -> Vec<Target> {
        self.follow(module, path, &mut Pending::new())
    }

    /// All that one of a module's names stands for.
    pub fn targets(&self, module: usize, name: &Name) -> Vec<Target> {
        self.bound(module, name, &mut Pending::new())
    }

    fn bound(&self, module: usize, name: &Name, pending: &mut Pending) -> Vec<Target> {
        match &name.binding {
            Binding::Here(target) => vec![target.clone()],
            Binding::Use(path) => self.follow(module, path, pending),
        }
    }

    fn follow(&self, module: usize, path: &[String], pending: &mut Pending) -> Vec<Target> {
        let mut found = vec![Target::Module(module)];
        for (place, segment) in path.iter().enumerate() {
            // `command` is both a module and a macro of another crate.
            let within = found.iter().find(|target| matches!(target, Target::Module(_)));
            let within = within.or(found.iter().find(|it| matches!(it, Target::Foreign(_))));
            found = match (within, segment.as_str()) {
                (_, "crate") => vec![Target::Module(self.modules[module].root)],
                (_, "self") => continue,
                (Some(Target::Module(it)), "super") => {
                    vec![Target::Module(self.modules[*it].parent)]
                }
                (Some(Target::Module(it)), _) => self.look_up(*it, segment, module, pending),
                (Some(Target::Foreign(start)), _) => {
                    return vec![Target::Foreign([start, &path[place..]].concat())];
                }
                _ => Vec::new(),
            };
            if found.is_empty() && place == 0 {
                let Some(root) = self.root(segment) else {
                    return vec![Target::Foreign(path.into())];
                };
                found.push(Target::Module(root));
            }
        }
        found.sort_by_key(|target| matches!(target, Target::Foreign(_)));
        found
    }

    /// What `wanted` is in `module`, as far as the module `viewer` can see.
    fn look_up(
        &self,
        module: usize,
        wanted: &str,
        viewer: usize,
        pending: &mut Pending,
    ) -> Vec<Target> {
        if pending.iter().any(|it| it.0 == module && it.1 == wanted) {
            return Vec::new();
        }
        pending.push((module, wanted.into()));
        let (outer, inner) = (&self.modules[module], &self.modules[viewer]);
        let is_inside = outer.root == inner.root && inner.path.starts_with(&outer.path);
        let names = || outer.names.iter().filter(|name| is_inside || !name.private);
        let mut found = Vec::new();
        for name in names().filter(|it| it.name == wanted) {
            found.extend(self.bound(module, name, pending));
        }
        // A glob's own path is never sought through globs, which would take exponential time.
        if found.is_empty() && !pending.iter().any(|it| it.1 == "*") {
            for glob in names().filter(|it| it.name == "*") {
                pending.push((module, "*".into()));
                let sources = self.bound(module, glob, pending);
                pending.pop();
                for source in sources {
                    if let Target::Module(other) = source {
                        found.extend(self.look_up(other, wanted, module, pending));
                    }
                }
            }
        }
        pending.pop();
        found
    }
}
