//! The elements of a window, as they are kept between ticks.

use super::Skin;
use crate::sprite::Sprite;
use crate::text::{Align, TextStyle};
use crate::{Bounds, Color, Data, Entity, Vec2};

/// What an element is. Each is made by the method of [`Ui`](super::Ui) of that name.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Kind {
    /// Also a window, and a panel.
    #[default]
    Column,
    Row,
    Canvas,
    List,
    Space,
    Separator,
    /// Also a heading.
    Label,
    Image,
    Bar,
    Button,
    Item,
    Slider,
    Toggle,
    Choice,
    TextField,
    Element,
}

impl Kind {
    /// Whether the player can work it.
    pub(crate) fn is_control(self) -> bool {
        self as u8 >= Self::Button as u8
    }

    /// Whether left and right change it, in place of moving the focus.
    pub(super) fn takes_steps(self) -> bool {
        matches!(self, Self::Slider | Self::Choice | Self::TextField)
    }
}

/// What the player did to an element.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
#[non_exhaustive]
pub enum Gesture {
    /// `click` or `interact` went down on it.
    #[default]
    Press,
    /// What pressed it came up.
    Release,
    /// It was chosen: `interact` went down, or `click` came up while still over it.
    Click,
    /// The pointer pressed it, or moved while holding it, at this point from its top left corner.
    Drag(Vec2),
    /// The pointer holds a slider at this share of its track.
    Slide(f32),
    /// `left` (-1) or `right` (1), if it [takes steps](super::Item::takes_steps).
    Step(i32),
}

/// Names an element from tick to tick: its number among the controls of its list or keyed group.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Data)]
pub(super) struct Id(pub(super) u64);

/// A part of a window's text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Data)]
pub(super) struct Span(pub(super) usize, pub(super) usize);

/// A window's nodes lie in one list, each before its descendants, which reach up to `end`.
#[derive(Clone, Copy, Debug, Default, Data)]
pub(super) struct Node {
    pub kind: Kind,
    pub id: Id,
    pub end: usize,
    /// The innermost list that it is in.
    pub list: Option<usize>,
    pub name: Span,
    pub text: Span,
    pub detail: Span,
    pub style: TextStyle,
    pub icon: Option<Sprite>,
    /// A bar's filling, or a picture's tint.
    pub color: Option<Color>,
    pub skin: Option<Skin>,
    /// How full or on it is, from 0 to 1. For a list, how many rows show.
    pub value: f32,
    pub entity: Entity,
    pub focusable: bool,
    pub disabled: bool,
    pub selected: bool,
    pub takes_steps: bool,
    pub focus_first: bool,
    pub width: Option<f32>,
    pub height: Option<f32>,
    pub grows: bool,
    /// Where it sits across its row or column, if it is not stretched.
    pub align: Option<Align>,
    pub at: Vec2,
    pub padding: f32,
    pub gap: f32,
    // What follows is the layout's result.
    /// The size that its contents ask for. A list's height here is that of all its rows.
    pub wanted: Vec2,
    /// How much height it can give up, by showing fewer rows of a list.
    pub slack: f32,
    pub area: Bounds,
    /// The box outside which it is not seen.
    pub clip: Bounds,
    pub overflows: bool,
}

impl Node {
    pub(super) fn is_at(&self, point: Vec2) -> bool {
        self.area.contains(point) && self.clip.contains(point)
    }

    pub(super) fn is_visible(&self) -> bool {
        self.area.intersects(self.clip)
    }

    /// How far a list can scroll.
    pub(super) fn hidden_height(&self) -> f32 {
        if self.kind == Kind::List { (self.wanted.y - self.area.size().y).max(0.0) } else { 0.0 }
    }
}

/// The children of a node. It does not borrow the list, which may change on the way.
pub(super) struct Children {
    next: usize,
    end: usize,
}

impl Children {
    pub(super) fn of(nodes: &[Node], parent: usize) -> Self {
        Self { next: parent + 1, end: nodes[parent].end }
    }

    pub(super) fn next(&mut self, nodes: &[Node]) -> Option<usize> {
        let child = Some(self.next).filter(|child| *child < self.end)?;
        self.next = nodes[child].end;
        Some(child)
    }
}

pub(super) fn children(nodes: &[Node], parent: usize) -> impl Iterator<Item = &Node> {
    let mut children = Children::of(nodes, parent);
    core::iter::from_fn(move || children.next(nodes).map(|child| &nodes[child]))
}
