//! Describing a window: its containers, and the elements that only show something.

use super::node::{Gesture, Id, Kind, Node};
use super::window::{WindowState, length};
use super::{Item, Output, Theme};
use crate::command::Command;
use crate::sprite::Sprite;
use crate::text::TextStyle;
use crate::{Content, Data, Error, SpriteName, Vec2};
use alloc::{sync::Arc, vec::Vec};
use core::cell::Cell;
use core::fmt::Display;

/// Adds elements to a window, and tells what the player did with them.
///
/// An element is known from tick to tick by its number among the window's controls, so its text
/// may change. Each [`list`](Self::list) and [`keyed`](Self::keyed) group counts by itself.
pub struct Ui {
    pub(super) state: WindowState,
    pub(super) commands: Vec<Command>,
    pub(super) content: Arc<Content>,
    screen: Vec2,
    opens: bool,
    /// The group that controls are numbered in, and how many it has so far.
    scope: (Id, u64),
    list: Option<usize>,
    /// The element that the game gave the focus to.
    pub(super) wanted_focus: Option<Id>,
    read_cancel: Cell<bool>,
    warning: Option<Error>,
}

impl Ui {
    pub(super) fn new(
        mut state: WindowState,
        content: Arc<Content>,
        screen: Vec2,
        opens: bool,
    ) -> Self {
        state.nodes.clear();
        state.text.clear();
        let mut ui = Self {
            state,
            commands: Vec::new(),
            content,
            screen,
            opens,
            scope: Default::default(),
            list: None,
            wanted_focus: None,
            read_cancel: Cell::new(false),
            warning: None,
        };
        ui.add(Kind::Column);
        ui
    }

    /// Lays the window out, and outputs all that follows from this tick's input.
    pub(crate) fn finish(self, mut output: impl FnMut(Output)) -> WindowState {
        let mut state = self.state;
        let (end, root) = (state.nodes.len(), &mut state.nodes[0]);
        (root.end, root.gap) = (end, state.theme.gap);
        if !state.window.is_bare {
            (root.skin, root.padding) = (Some(state.theme.panel), state.theme.padding);
        }
        state.lay_out(&self.content, self.screen);
        state.resolve_focus(self.wanted_focus, self.opens);
        if self.read_cancel.get() {
            output(Output::Sound(&state.theme.sounds.cancel));
        }
        self.commands.into_iter().for_each(|command| output(Output::Command(command)));
        self.warning.into_iter().for_each(|warning| output(Output::Warning(warning)));
        state.output_gestures(output);
        state.inbox.clear();
        state
    }

    fn next_id(&mut self) -> Id {
        self.scope.1 += 1;
        Id(self.scope.state_hash())
    }

    pub(super) fn add(&mut self, kind: Kind) -> Item<'_> {
        let index = self.state.nodes.len();
        let is_known = kind.is_control() || kind == Kind::List;
        let node = Node {
            kind,
            id: if is_known { self.next_id() } else { Id::default() },
            end: index + 1,
            list: self.list,
            style: self.state.theme.text,
            focusable: kind.is_control(),
            takes_steps: kind.takes_steps(),
            ..Node::default()
        };
        self.state.nodes.push(node);
        Item::new(self, index)
    }

    fn group(&mut self, kind: Kind, describe: impl FnOnce(&mut Self)) -> Item<'_> {
        let index = self.add(kind).index;
        describe(self);
        let (end, node) = (self.state.nodes.len(), &mut self.state.nodes[index]);
        (node.end, node.gap) = (end, self.state.theme.gap);
        Item::new(self, index)
    }

    pub(super) fn sprite(&mut self, name: impl SpriteName) -> Sprite {
        name.get(&self.content.sprites).unwrap_or_else(|| {
            self.warning = self.warning.take().or_else(|| name.missing(&self.content.sprites));
            Sprite::PLACEHOLDER
        })
    }

    pub(super) fn gestures(&self, index: usize) -> impl Iterator<Item = Gesture> {
        let node = &self.state.nodes[index];
        let all = self.state.inbox.gestures.iter();
        all.filter(|(id, _)| *id == node.id && !node.disabled).map(|(_, gesture)| *gesture)
    }
}

/// Containers.
impl Ui {
    /// Elements from left to right.
    pub fn row(&mut self, describe: impl FnOnce(&mut Self)) -> Item<'_> {
        self.group(Kind::Row, describe)
    }

    /// Elements from top to bottom, each as wide as the column.
    pub fn column(&mut self, describe: impl FnOnce(&mut Self)) -> Item<'_> {
        self.group(Kind::Column, describe)
    }

    /// A column on a panel of its own.
    pub fn panel(&mut self, describe: impl FnOnce(&mut Self)) -> Item<'_> {
        let (skin, padding) = (self.state.theme.panel, self.state.theme.padding);
        self.column(describe).skin(skin).padding(padding)
    }

    /// An area in which each element is where [`Item::at`] puts it.
    pub fn canvas(&mut self, size: Vec2, describe: impl FnOnce(&mut Self)) -> Item<'_> {
        self.group(Kind::Canvas, describe).width(size.x).height(size.y)
    }

    /// A column that shows so many rows and scrolls, by the focus, the wheel or its bar, and
    /// with `Config::drag_scrolling` by a drag.
    /// It shows fewer if the screen is too low. With nothing in it to focus, it takes the focus
    /// itself, and `up` and `down` scroll it.
    pub fn list(&mut self, rows: usize, describe: impl FnOnce(&mut Self)) -> Item<'_> {
        let list = self.group(Kind::List, |ui| {
            let index = ui.state.nodes.len() - 1;
            let outer = (ui.scope, ui.list);
            (ui.scope, ui.list) = ((ui.state.nodes[index].id, 0), Some(index));
            describe(ui);
            (ui.scope, ui.list) = outer;
        });
        list.gap(0.0).change(|node| node.value = rows.max(1) as f32)
    }

    /// Numbers the controls in it apart from all others, so that the focus stays with them when
    /// others come and go.
    pub fn keyed<R>(&mut self, key: u64, describe: impl FnOnce(&mut Self) -> R) -> R {
        let outer = self.scope;
        self.scope = (Id((outer.0, u64::MAX, key).state_hash()), 0);
        let result = describe(self);
        self.scope = outer;
        result
    }
}

/// Elements that only show something.
impl Ui {
    /// Text, which wraps where it lacks room.
    pub fn label(&mut self, text: impl Display) -> Item<'_> {
        self.add(Kind::Label).text(text)
    }

    /// A label in the theme's style for headings.
    pub fn heading(&mut self, text: impl Display) -> Item<'_> {
        let style = self.state.theme.heading;
        self.label(text).style(style)
    }

    /// A sprite or animation, at its own size unless it is given another.
    pub fn image(&mut self, sprite: impl SpriteName) -> Item<'_> {
        self.add(Kind::Image).icon(sprite)
    }

    /// A bar that is filled to a share from 0 to 1. Its [`detail`](Item::detail) is written on it.
    pub fn bar(&mut self, share: f32) -> Item<'_> {
        self.add(Kind::Bar).change(|node| node.value = length(share).min(1.0))
    }

    /// A thin line across the row or column.
    pub fn separator(&mut self) -> Item<'_> {
        self.add(Kind::Separator)
    }

    /// So many empty pixels.
    pub fn space(&mut self, pixels: f32) {
        self.add(Kind::Space).change(|node| node.value = length(pixels));
    }

    /// Takes up the spare room, which pushes what follows to the far end.
    pub fn fill(&mut self) {
        self.add(Kind::Space).grow();
    }
}

/// The window as a whole.
impl Ui {
    /// Whether `cancel` was pressed.
    pub fn cancelled(&self) -> bool {
        self.read_cancel.set(self.pressed("cancel"));
        self.read_cancel.get()
    }

    /// Whether `interact` or a click came that no element took, as to turn a page of dialogue.
    pub fn confirmed(&self) -> bool {
        self.state.inbox.confirmed
    }

    /// Whether an action was pressed while this window had the focus. Under a modal window the
    /// game sees none, so this is the place to read them.
    pub fn pressed(&self, action: &str) -> bool {
        self.state.inbox.actions.iter().any(|name| *name == *action)
    }

    /// Whether this is the first tick in which it shows.
    pub fn just_opened(&self) -> bool {
        self.opens
    }

    /// Closes it in this tick, where merely ceasing to describe it would in the next.
    pub fn close(&mut self) {
        self.state.is_open = false;
    }

    /// This window's copy of the theme. Change it before adding elements.
    pub fn theme_mut(&mut self) -> &mut Theme {
        &mut self.state.theme
    }

    /// Whether its rows run from the right, as the player's language does.
    pub fn is_mirrored(&self) -> bool {
        self.state.window.is_mirrored()
    }

    /// The style that labels start with.
    pub fn text_style(&self) -> TextStyle {
        self.state.theme.text
    }

    /// The width inside the window's padding, or the most that it can be if it is not fixed.
    pub fn inner_width(&self) -> f32 {
        let (window, theme) = (&self.state.window, &self.state.theme);
        let most = self.state.room(self.screen).size().x;
        let padding = if window.is_bare { 0.0 } else { theme.padding };
        length(window.width.map_or(most, |width| width.min(most)) - 2.0 * padding)
    }
}
