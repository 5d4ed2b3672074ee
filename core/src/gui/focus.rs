//! Which element has the focus, and where a direction takes it.

use super::node::{Id, Node};
use super::window::{InputCapture, WindowState};
use crate::Bounds;

/// The actions that move the focus. Their place here is a direction's number.
pub(super) const DIRECTIONS: [&str; 4] = ["up", "down", "left", "right"];
pub(super) const UP: usize = 0;
pub(super) const DOWN: usize = 1;
pub(super) const LEFT: usize = 2;

/// A box turned so that the direction is toward more y.
fn turned(Bounds { min, max }: Bounds, direction: usize) -> ([f32; 2], [f32; 2]) {
    match direction {
        UP => ([min.x, max.x], [-max.y, -min.y]),
        DOWN => ([min.x, max.x], [min.y, max.y]),
        LEFT => ([min.y, max.y], [-max.x, -min.x]),
        _ => ([min.y, max.y], [min.x, max.x]),
    }
}

impl WindowState {
    fn best(&self, cost: impl Fn(&Node) -> Option<f32>) -> Option<usize> {
        let all = self.nodes.iter().enumerate().filter(|(_, node)| node.focusable);
        let costs = all.filter_map(|(index, node)| Some((index, cost(node)?)));
        costs.min_by(|a, b| a.1.total_cmp(&b.1)).map(|(index, _)| index)
    }

    /// The nearest control in a direction. With `wraps`, past the last comes the first.
    pub(super) fn neighbor(&self, from: usize, direction: usize, wraps: bool) -> Option<usize> {
        let start = &self.nodes[from];
        let (across, along) = turned(start.area, direction);
        // How far ahead a control is and how far to the side, for those that are not level.
        let offset = |area: Bounds, along: [f32; 2]| {
            let (its_across, its_along) = turned(area, direction);
            let beside = (its_across[0] - across[1]).max(across[0] - its_across[1]);
            let aside = if beside >= 0.0 { 1000.0 + beside } else { 0.0 };
            (its_along[0] - along[1] + 0.5, aside + (its_across[0] - across[0]).abs() * 0.001)
        };
        let ahead =
            |area, along| Some(offset(area, along)).filter(|it| it.0 > 0.0).map(|it| it.0 + it.1);
        let within = self.best(|it| {
            ahead(it.area, along).filter(|_| it.list.is_some() && it.list == start.list)
        });
        // From outside, a list is only its visible rows, and from inside it is left by its edge.
        let seen = |it: &Node| it.area.intersection(it.clip);
        let edge = start.list.map_or(along, |list| turned(self.nodes[list].area, direction).1);
        let is_other = |it: &Node| it.list.is_none() || it.list != start.list;
        let outside = || {
            self.best(|it| {
                let (ahead, aside) = offset(seen(it).filter(|_| is_other(it))?, edge);
                // Up and down go to the next row, whether or not it lines up.
                (ahead > 0.0).then_some(if direction <= DOWN {
                    ahead + aside * 0.01
                } else {
                    ahead + aside
                })
            })
        };
        let in_line = |it: &Node| offset(it.area, along).1 < 1000.0;
        let around = || {
            let behind = |it: &Node| turned(it.area, direction).1[1] <= along[0] + 0.5;
            let lined_up = self.best(|it| {
                // A list's rows that are scrolled out of sight count as at its edge.
                let (ahead, aside) = offset(it.area, along);
                let shown = it
                    .list
                    .map_or(ahead, |list| offset(self.nodes[list].area, along).0 + ahead * 1e-4);
                (behind(it) && in_line(it)).then_some(shown + aside * 1e-4)
            });
            lined_up.filter(|_| wraps)
        };
        within.or_else(outside).or_else(around)
    }

    /// Moves the focus, and says whether it was elsewhere.
    pub(super) fn set_focus(&mut self, index: Option<usize>) -> bool {
        let id = index.map(|index| self.nodes[index].id);
        let has_moved = core::mem::replace(&mut self.focus, id) != id;
        if has_moved {
            self.after_caret = 0;
        }
        has_moved
    }

    /// Scrolls until all of a node shows.
    pub(super) fn reveal(&mut self, index: usize) {
        let mut around = self.nodes[index].list;
        while let Some(list) = around {
            let (view, area) = (self.nodes[list].area, self.nodes[index].area);
            let is_control = |it: &Node| it.focusable;
            // At either end, headings and notes beyond the last control show too.
            let by = match () {
                () if !self.nodes[list + 1..index].iter().any(is_control) => {
                    (area.max.y - view.max.y).max(-self.scroll(list))
                }
                () if !self.nodes[index + 1..self.nodes[list].end].iter().any(is_control) => {
                    f32::MAX
                }
                () => (area.max.y - view.max.y).max(0.0),
            };
            self.scroll_to(list, self.scroll(list) + by.min(area.min.y - view.min.y));
            around = self.nodes[list].list;
        }
    }

    /// After a layout, makes sure that the focus is on something that is there.
    pub(super) fn resolve_focus(&mut self, wanted: Option<Id>, opens: bool) {
        let kept = self.find(self.focus);
        let found = self.find(wanted).or(kept).or_else(|| match self.focus_area {
            _ if self.window.capture == InputCapture::Pointer => None,
            Some(was) => self.best(|it| Some(it.area.min.distance(was.min))),
            None => self
                .best(|it| Some(if it.focus_first { 0.0 } else { 1.0 + f32::from(it.disabled) })),
        });
        self.set_focus(found);
        if let Some(index) = found.filter(|_| opens || found != kept) {
            self.reveal(index);
        }
        self.focus_area = found.map(|index| self.nodes[index].area);
        let nodes = &self.nodes;
        self.scrolls.retain(|(id, _)| nodes.iter().any(|node| node.id == *id));
    }
}
