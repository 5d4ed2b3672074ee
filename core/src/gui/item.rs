use super::node::{Gesture, Node};
use super::window::length;
use super::{Skin, Ui};
use crate::text::{Align, Font, TextStyle};
use crate::{Color, SpriteName, Vec2};
use core::fmt::Display;

/// The element that was just added, to adjust and to ask about.
pub struct Item<'a> {
    pub(super) ui: &'a mut Ui,
    pub(super) index: usize,
    pub(super) is_changed: bool,
}

impl<'a> Item<'a> {
    pub(super) fn new(ui: &'a mut Ui, index: usize) -> Self {
        Self { ui, index, is_changed: false }
    }

    pub(super) fn node(&self) -> &Node {
        &self.ui.state.nodes[self.index]
    }

    pub(super) fn change(self, change: impl FnOnce(&mut Node)) -> Self {
        change(&mut self.ui.state.nodes[self.index]);
        self
    }

    pub(super) fn text(self, text: impl Display) -> Self {
        let span = self.ui.state.write(text);
        self.change(|node| node.text = span)
    }
}

/// What the player did.
impl Item<'_> {
    /// Whether it was chosen, by the pointer or by `interact`. A disabled element never is.
    pub fn clicked(&self) -> bool {
        self.gestures().any(|gesture| gesture == Gesture::Click)
    }

    /// Whether it has its window's focus. In a HUD that means that the pointer is over it.
    pub fn focused(&self) -> bool {
        self.ui.state.shows_focus(self.node())
    }

    /// Whether it is held down.
    pub fn held(&self) -> bool {
        self.ui.state.held == Some(self.node().id) && !self.node().disabled
    }

    /// Whether the value of a slider, toggle, choice or text field has just changed.
    pub fn changed(&self) -> bool {
        self.is_changed
    }

    /// All that was done to it since the last tick, in order.
    pub fn gestures(&self) -> impl Iterator<Item = Gesture> {
        self.ui.gestures(self.index)
    }
}

/// How it behaves.
impl Item<'_> {
    /// A disabled element is dimmed. It can have the focus, but not be clicked or changed.
    pub fn enabled(self, enabled: bool) -> Self {
        self.change(|node| node.disabled = !enabled)
    }

    /// Marks it as the current one, such as the open tab.
    pub fn selected(self, selected: bool) -> Self {
        self.change(|node| node.selected = selected)
    }

    /// Gives it a name for signals and tests, which stays the same in every language.
    pub fn named(self, name: impl Display) -> Self {
        let span = self.ui.state.write(name);
        self.change(|node| node.name = span)
    }

    /// Has the focus start here when the window opens, in place of at the first enabled control.
    pub fn focus_first(self) -> Self {
        self.change(|node| node.focus_first = true)
    }

    /// Moves the focus here now.
    pub fn focus(self) -> Self {
        self.ui.wanted_focus = Some(self.node().id);
        self
    }

    /// Has `left` and `right` come as [`Gesture::Step`], in place of moving the focus.
    pub fn takes_steps(self) -> Self {
        self.change(|node| node.takes_steps = true)
    }
}

/// How it looks.
impl Item<'_> {
    /// Adds a picture before the text of a button or a row.
    pub fn icon(self, sprite: impl SpriteName) -> Self {
        let sprite = self.ui.sprite(sprite);
        self.change(|node| node.icon = Some(sprite))
    }

    /// Adds text at its right end, such as a price.
    pub fn detail(self, text: impl Display) -> Self {
        let span = self.ui.state.write(text);
        self.change(|node| node.detail = span)
    }

    /// Sets the colour of its text, or of a bar, a slider or an image.
    pub fn color(self, color: Color) -> Self {
        self.change(|node| node.color = Some(color))
    }

    /// Sets the size of its text.
    pub fn size(self, size: f32) -> Self {
        self.change(|node| node.style.size = length(size))
    }

    /// Sets the font of its text.
    pub fn font(self, font: Font) -> Self {
        self.change(|node| node.style.font = font)
    }

    /// Sets all about its text.
    pub fn style(self, style: TextStyle) -> Self {
        self.change(|node| node.style = style)
    }

    /// Draws only the first so many graphemes of a label.
    pub fn reveal(self, characters: usize) -> Self {
        self.change(|node| node.style.reveal = Some(characters))
    }

    /// Sets what is drawn behind it at rest.
    pub fn skin(self, skin: Skin) -> Self {
        self.change(|node| node.skin = Some(skin))
    }
}

/// Where it goes.
impl Item<'_> {
    /// Puts it to one side or in the middle of its row or column, in place of stretching it.
    /// A label's lines follow.
    pub fn align(self, align: Align) -> Self {
        self.change(|node| (node.align, node.style.align) = (Some(align), align))
    }

    /// Fixes its width.
    pub fn width(self, width: f32) -> Self {
        self.change(|node| node.width = Some(length(width)))
    }

    /// Fixes its height.
    pub fn height(self, height: f32) -> Self {
        self.change(|node| node.height = Some(length(height)))
    }

    /// Gives it an equal share of what the others leave of its row or column.
    pub fn grow(self) -> Self {
        self.change(|node| node.grows = true)
    }

    /// Puts its top left corner at this point of its [canvas](Ui::canvas).
    pub fn at(self, point: Vec2) -> Self {
        self.change(|node| node.at = if point.length() < 1e6 { point } else { Vec2::ZERO })
    }

    /// Sets the room around the elements of a row or column.
    pub fn padding(self, padding: f32) -> Self {
        self.change(|node| node.padding = length(padding))
    }

    /// Sets the room between the elements of a row, column or list.
    pub fn gap(self, gap: f32) -> Self {
        self.change(|node| node.gap = length(gap))
    }
}
