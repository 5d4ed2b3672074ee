//! Asking what is on screen.

use super::focus::{DIRECTIONS, DOWN};
use super::node::{Kind, Node};
use super::window::{WindowState, Windows};
use crate::{Bounds, Entity};
use alloc::{collections::VecDeque, vec};

/// The open windows as they were last laid out, for tests and bots.
#[derive(Clone, Copy)]
pub struct Gui<'a>(pub(crate) &'a Windows);

/// One element on screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Element<'a> {
    /// The name of its window.
    pub window: &'a str,
    /// What it is.
    pub kind: Kind,
    /// What it was [named](super::Item::named).
    pub name: &'a str,
    /// Its whole text, also where not all of it is revealed or fits.
    pub text: &'a str,
    /// The text at its right end, or a choice's option.
    pub detail: &'a str,
    /// How full a bar or a slider is, or whether a toggle is on, from 0 to 1.
    pub value: f32,
    /// The entity of an element that is the game's own.
    pub entity: Entity,
    /// Its box on the virtual screen.
    pub area: Bounds,
    /// Whether any of it shows. A row that is scrolled out of its list does not.
    pub visible: bool,
    /// Whether it can be clicked or changed.
    pub enabled: bool,
    /// Whether it has its window's focus.
    pub focused: bool,
    /// Whether it is held down.
    pub held: bool,
    /// Whether its text is cut short, or it reaches out of what holds it.
    pub overflows: bool,
}

impl WindowState {
    pub(super) fn element(&self, node: &Node) -> Element<'_> {
        Element {
            window: &self.window.name,
            kind: node.kind,
            name: self.read(node.name),
            text: self.read(node.text),
            detail: self.read(node.detail),
            value: if matches!(node.kind, Kind::Bar | Kind::Slider | Kind::Toggle) {
                node.value
            } else {
                0.0
            },
            entity: node.entity,
            area: node.area,
            visible: node.is_visible(),
            enabled: !node.disabled,
            focused: self.shows_focus(node),
            held: self.held == Some(node.id),
            overflows: node.overflows,
        }
    }

    fn is_called(&self, node: &Node, text: &str) -> bool {
        self.read(node.name) == text || self.read(node.text) == text
    }
}

impl<'a> Gui<'a> {
    /// The elements of all open windows, from the bottom window up and in the order of adding.
    pub fn elements(self) -> impl Iterator<Item = Element<'a>> {
        self.0.open().flat_map(|state| state.nodes.iter().map(|node| state.element(node)))
    }

    /// The first element of this name or text in the topmost window that has one.
    pub fn find(self, text: &str) -> Option<Element<'a>> {
        let found = |state: &'a WindowState| {
            Some(state.element(state.nodes.iter().find(|it| state.is_called(it, text))?))
        };
        self.0.open().rev().find_map(found)
    }

    /// The names of the open windows, from the bottom up.
    pub fn windows(self) -> impl Iterator<Item = &'a str> {
        self.0.open().map(|state| &*state.window.name)
    }

    /// The box of an open window.
    pub fn area(self, window: &str) -> Option<Bounds> {
        self.0
            .open()
            .find(|state| state.window.name == *window)?
            .nodes
            .first()
            .map(|root| root.area)
    }

    /// Whether a window is open.
    pub fn is_open(self, window: &str) -> bool {
        self.area(window).is_some()
    }

    /// The name of the window that gets the directions and `interact`.
    pub fn active_window(self) -> Option<&'a str> {
        self.active().map(|state| &*state.window.name)
    }

    /// The element that has the active window's focus.
    pub fn focused(self) -> Option<Element<'a>> {
        let state = self.active()?;
        state.find(state.focus).map(|index| state.element(&state.nodes[index]))
    }

    /// The action that brings the focus nearer to the active window's control of this name or
    /// text, or `"interact"` once it is there. `None` if there is no way to it.
    pub fn way_to(self, text: &str) -> Option<&'static str> {
        let mut state = self.active()?.clone();
        let start = state.find(state.focus)?;
        let mut seen = vec![false; state.nodes.len()];
        let mut queue = VecDeque::from([(start, None)]);
        while let Some((index, first)) = queue.pop_front() {
            if state.is_called(&state.nodes[index], text) {
                return Some(first.map_or("interact", |direction| DIRECTIONS[direction]));
            }
            state.reveal(index);
            let directions =
                if state.nodes[index].takes_steps { DOWN + 1 } else { DIRECTIONS.len() };
            for direction in 0..directions {
                if let Some(next) = state.neighbor(index, direction, true).filter(|it| !seen[*it]) {
                    seen[next] = true;
                    queue.push_back((next, first.or(Some(direction))));
                }
            }
        }
        None
    }

    fn active(self) -> Option<&'a WindowState> {
        self.0.open().find(|state| state.is_active)
    }
}
