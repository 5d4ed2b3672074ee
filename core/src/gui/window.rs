//! Windows: how one is asked for, and what is kept of it.

use super::node::{Gesture, Id, Node, Span};
use super::settings::Settings;
use super::{Theme, Ui};
use crate::data::Unhashed;
use crate::text::Anchor;
use crate::{Bounds, Content, Data, Name, Vec2};
use alloc::{string::String, sync::Arc, vec::Vec};
use core::fmt::{Display, Write};
use core::mem;

/// Closed windows that a scene keeps, for their memory and their focus.
const MAX_CLOSED: usize = 32;

/// How much of the input a window takes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub(super) enum InputCapture {
    #[default]
    Pointer,
    Focus,
    All,
}

/// Where a window goes and how it behaves. It is as large as its contents, in the screen's centre.
#[derive(Clone, Debug, Default, Data)]
pub struct Window {
    pub(super) name: Name,
    pub(super) capture: InputCapture,
    pub(super) anchor: Anchor,
    pub(super) at: Option<Vec2>,
    pub(super) width: Option<f32>,
    pub(super) height: Option<f32>,
    pub(super) layer: i32,
    pub(super) is_bare: bool,
    pub(super) passes_clicks: bool,
    pub(super) dims: bool,
    remembers: bool,
    never_mirrors: Unhashed<bool>,
    /// Whether the player's language is. It shows in the hash through the layout.
    pub(crate) is_right_to_left: Unhashed<bool>,
}

impl Window {
    /// A window beside the game, in layer 0. It takes only the clicks that land on it.
    pub fn hud(name: &str) -> Self {
        Self { name: name.into(), anchor: Anchor::Center, ..Self::default() }
    }

    /// A window with a focus, in layer 1. It also takes the directions, `interact` and `cancel`.
    pub fn menu(name: &str) -> Self {
        Self { capture: InputCapture::Focus, layer: 1, ..Self::hud(name) }
    }

    /// A menu that takes all input, from the game and from the windows under it.
    pub fn modal(name: &str) -> Self {
        Self { capture: InputCapture::All, ..Self::menu(name) }
    }

    /// Puts it at a side or a corner of the screen.
    #[must_use]
    pub fn anchor(self, anchor: Anchor) -> Self {
        Self { anchor, ..self }
    }

    /// Puts its anchor on a point of the screen, as far as it then stays on the screen.
    #[must_use]
    pub fn at(self, point: Vec2) -> Self {
        Self { at: Some(point), ..self }
    }

    /// Fixes its width, up to the screen's.
    #[must_use]
    pub fn width(self, width: f32) -> Self {
        Self { width: Some(length(width)), ..self }
    }

    /// Fixes its height, up to the screen's.
    #[must_use]
    pub fn height(self, height: f32) -> Self {
        Self { height: Some(length(height)), ..self }
    }

    /// Makes it as wide as the screen.
    #[must_use]
    pub fn fill_width(self) -> Self {
        self.width(f32::MAX)
    }

    /// Makes it as high as the screen.
    #[must_use]
    pub fn fill_height(self) -> Self {
        self.height(f32::MAX)
    }

    /// Leaves out its panel and padding.
    #[must_use]
    pub fn bare(self) -> Self {
        Self { is_bare: true, ..self }
    }

    /// Has only its controls take clicks, so that the game can be played through its panels.
    #[must_use]
    pub fn click_through(self) -> Self {
        Self { passes_clicks: true, ..self }
    }

    /// Darkens all that lies under it.
    #[must_use]
    pub fn dim(self) -> Self {
        Self { dims: true, ..self }
    }

    /// A higher layer covers a lower one. Within a layer, what opened later is on top.
    #[must_use]
    pub fn layer(self, layer: i32) -> Self {
        Self { layer, ..self }
    }

    /// Keeps its elements from left to right in a language that runs from the right.
    #[must_use]
    pub fn unmirrored(self) -> Self {
        Self { never_mirrors: Unhashed(true), ..self }
    }

    pub(super) fn is_mirrored(&self) -> bool {
        self.is_right_to_left.0 && !self.never_mirrors.0
    }

    /// Keeps its focus and scrolling while it is closed.
    #[must_use]
    pub fn remember(self) -> Self {
        Self { remembers: true, ..self }
    }
}

/// A length that layout can add up: not negative, huge or NaN.
pub(super) fn length(pixels: f32) -> f32 {
    if pixels > 0.0 { pixels.min(1e6) } else { 0.0 }
}

/// What the player did to a window since it was last described.
#[derive(Clone, Default, Data)]
pub(super) struct Inbox {
    pub gestures: Vec<(Id, Gesture)>,
    pub actions: Vec<Name>,
    pub typed: String,
    pub confirmed: bool,
    pub focus_moved: bool,
}

impl Inbox {
    pub(super) fn clear(&mut self) {
        self.gestures.clear();
        self.actions.clear();
        self.typed.clear();
        (self.confirmed, self.focus_moved) = (false, false);
    }
}

/// All that is kept of one window.
#[derive(Clone, Default, Data)]
pub(crate) struct WindowState {
    pub(super) window: Window,
    pub(super) theme: Theme,
    pub(super) nodes: Vec<Node>,
    /// The texts of all its nodes, end to end.
    pub(super) text: String,
    pub(super) is_open: bool,
    /// It was described in this tick.
    pub(super) is_fresh: bool,
    /// A hook that stops during a pause described it.
    pub(super) is_pausable: bool,
    /// It was the window with the focus when the last tick ended.
    pub(super) is_active: bool,
    pub(super) focus: Option<Id>,
    /// Where the focus was, for when its element goes.
    pub(super) focus_area: Option<Bounds>,
    /// What is held down.
    pub(super) held: Option<Id>,
    /// The graphemes after the caret in the focused text field.
    pub(super) after_caret: usize,
    pub(super) scrolls: Vec<(Id, f32)>,
    pub(super) inbox: Inbox,
    pub(super) settings: Settings,
}

impl WindowState {
    pub(super) fn write(&mut self, text: impl Display) -> Span {
        let start = self.text.len();
        _ = write!(self.text, "{text}");
        Span(start, self.text.len())
    }

    pub(super) fn read(&self, span: Span) -> &str {
        self.text.get(span.0..span.1).unwrap_or_default()
    }

    pub(super) fn find(&self, id: Option<Id>) -> Option<usize> {
        self.nodes.iter().position(|node| node.focusable && Some(node.id) == id)
    }

    pub(super) fn scroll(&self, list: usize) -> f32 {
        let entry = self.scrolls.iter().find(|entry| entry.0 == self.nodes[list].id);
        entry.map_or(0.0, |entry| entry.1)
    }

    /// Says whether that moved the list.
    pub(super) fn set_scroll(&mut self, list: usize, scroll: f32) -> bool {
        let (node, before) = (&self.nodes[list], self.scroll(list));
        let scroll = crate::math::round(length(scroll).min(node.hidden_height()));
        self.scrolls.retain(|entry| entry.0 != node.id);
        self.scrolls.extend((scroll > 0.0).then_some((node.id, scroll)));
        scroll != before
    }

    /// A box, or in a mirrored window its mirror image within another.
    pub(super) fn mirror(&self, area: Bounds, within: Bounds) -> Bounds {
        if !self.window.is_mirrored() {
            return area;
        }
        area.moved(Vec2::RIGHT * (within.min.x + within.max.x - area.min.x - area.max.x))
    }

    pub(super) fn shows_focus(&self, node: &Node) -> bool {
        node.focusable && self.focus == Some(node.id)
    }
}

/// A scene's windows, in the order in which they are drawn.
#[derive(Clone, Default, Data)]
pub(crate) struct Windows {
    pub(super) states: Vec<WindowState>,
    /// The hooks that are running stop during a pause.
    pub(crate) in_update: bool,
}

impl Windows {
    pub(super) fn open(&self) -> impl DoubleEndedIterator<Item = &WindowState> {
        self.states.iter().filter(|state| state.is_open)
    }

    /// Starts to describe a window. Its state is out of the list until `put_back`.
    pub(crate) fn begin(
        &mut self,
        window: Window,
        theme: &Theme,
        content: Arc<Content>,
        screen: Vec2,
    ) -> Ui {
        let (mut state, opens) = self.take(window);
        state.theme.clone_from(theme);
        Ui::new(state, content, screen, opens)
    }

    /// Takes a window's state out to describe it, and says whether it has just opened.
    fn take(&mut self, window: Window) -> (WindowState, bool) {
        let found = self.states.iter().position(|state| state.window.name == window.name);
        let stays = |state: &WindowState| state.is_open && state.window.layer == window.layer;
        let place = found.filter(|place| stays(&self.states[*place])).unwrap_or_else(|| {
            let state = found.map_or_else(WindowState::default, |place| self.states.remove(place));
            let place = self.states.partition_point(|state| state.window.layer <= window.layer);
            self.states.insert(place, state);
            place
        });
        let mut state = mem::take(&mut self.states[place]);
        (self.states[place].window, self.states[place].is_fresh) = (window.clone(), true);
        let opens = !state.is_open;
        if opens && !window.remembers {
            (state.focus, state.focus_area, state.after_caret) = (None, None, 0);
            state.scrolls.clear();
        }
        if opens {
            (state.held, state.is_active) = (None, false);
            state.settings.forget();
            state.inbox.clear();
        }
        (state.window, state.is_open, state.is_fresh, state.is_pausable) =
            (window, true, true, self.in_update);
        (state, opens)
    }

    pub(crate) fn put_back(&mut self, state: WindowState) {
        if let Some(place) = self.states.iter_mut().find(|it| it.window.name == state.window.name) {
            *place = state;
        }
    }

    /// Closes the windows that this tick did not describe.
    pub(crate) fn end_tick(&mut self, awake: bool) {
        for state in &mut self.states {
            state.is_open &= mem::take(&mut state.is_fresh) || (state.is_pausable && !awake);
        }
        let mut surplus = (self.states.len() - self.open().count()).saturating_sub(MAX_CLOSED);
        self.states.retain(|state| {
            let goes = !state.is_open && surplus > 0;
            surplus -= usize::from(goes);
            !goes
        });
        let active = self.active(awake);
        for (place, state) in self.states.iter_mut().enumerate() {
            state.is_active = Some(place) == active;
        }
    }

    /// The topmost window that has a focus.
    pub(super) fn active(&self, awake: bool) -> Option<usize> {
        let listens = |state: &WindowState| state.is_open && (awake || !state.is_pausable);
        self.states
            .iter()
            .rposition(|state| listens(state) && state.window.capture != InputCapture::Pointer)
    }
}
