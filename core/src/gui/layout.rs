//! Gives each node its box: widths first, since they decide where text wraps, and then heights.

use super::node::{Children, Kind, Node, children};
use super::window::{WindowState, length};
use crate::math::{ceil, floor};
use crate::text::Align;
use crate::{Bounds, Content, Vec2};

/// What a scroll bar takes from its list's width, and how much of that is the bar.
pub(super) const SCROLL_ROOM: f32 = 5.0;
pub(super) const SCROLL_BAR: f32 = 3.0;
/// Lengths in ems of an element's text, so that they grow with the theme.
const TRACK_WIDTH: f32 = 7.0;
const BAR_HEIGHT: f32 = 0.625;
pub(super) const ARROW_WIDTH: f32 = 1.0;
/// A text field has room for this share of an em for each character, up to so many.
const FIELD_LETTER: f32 = 0.6;
const FIELD_LETTERS: f32 = 24.0;

/// The boxes within a button or another control of one line.
pub(super) struct Parts {
    pub icon: Bounds,
    pub text: Bounds,
    pub detail: Bounds,
    /// A slider's track, or a toggle's switch.
    pub gauge: Bounds,
}

impl WindowState {
    /// The part of the screen that a window may cover.
    pub(super) fn room(&self, screen: Vec2) -> Bounds {
        Bounds::new(Vec2::ZERO, screen).grow(-self.theme.gap)
    }

    pub(super) fn lay_out(&mut self, content: &Content, screen: Vec2) {
        let (room, window) = (self.room(screen), self.window.clone());
        self.want_width(0, Kind::Column, content);
        let width = window.width.unwrap_or(self.nodes[0].wanted.x).min(room.size().x);
        self.set_width(0, width, content);
        let height = window.height.unwrap_or(self.nodes[0].area.size().y).min(room.size().y);
        let (size, anchor) = (Vec2::new(width, height), window.anchor.share());
        let point = window.at.filter(|at| at.x.is_finite() && at.y.is_finite());
        let corner = point.unwrap_or(room.min + room.size() * anchor) - size * anchor;
        let corner = corner.min(room.max - size).max(room.min).floor();
        self.place(0, Bounds::from_corner(corner, size), Bounds::new(Vec2::ZERO, screen));
    }

    fn icon_size(node: &Node, content: &Content) -> Vec2 {
        node.icon.map_or(Vec2::ZERO, |it| content.sprites.size(content.sprites.picture(it, 0)))
    }

    /// The widths of a control's icon, text, detail and gauge.
    fn part_widths(&self, node: &Node, content: &Content) -> [f32; 4] {
        let em = node.style.size;
        let measure = |span| ceil(content.fonts.measure(self.read(span), &node.style).x);
        let (text, detail) = (measure(node.text), measure(node.detail));
        let [text, detail, gauge] = match node.kind {
            Kind::Slider => [text, detail, ceil(TRACK_WIDTH * em)],
            Kind::Toggle => [text, detail, 2.0 * ceil(em)],
            Kind::Choice => [
                text,
                detail.max(ceil((TRACK_WIDTH - 2.0 * ARROW_WIDTH) * em))
                    + ceil(2.0 * ARROW_WIDTH * em),
                0.0,
            ],
            Kind::TextField => {
                [ceil(node.value.min(FIELD_LETTERS) * FIELD_LETTER * em), detail, 0.0]
            }
            _ => [text, detail, 0.0],
        };
        [Self::icon_size(node, content).x, text, detail, gauge]
    }

    /// The room between two parts of a control.
    fn part_gap(&self) -> f32 {
        self.theme.gap + 1.0
    }

    fn inset(&self, node: &Node) -> Vec2 {
        if node.kind.is_control() { self.theme.inset } else { Vec2::ZERO }
    }

    pub(super) fn parts(&self, node: &Node, content: &Content) -> Parts {
        let [icon, text, detail, gauge] = self.part_widths(node, content);
        let inner = Bounds::new(node.area.min + self.inset(node), node.area.max - self.inset(node));
        let across = |from: f32, to: f32| {
            let part =
                Bounds::new(Vec2::new(from, inner.min.y), Vec2::new(to.max(from), inner.max.y));
            self.mirror(part, inner)
        };
        let spaced = |width: f32| if width > 0.0 { width + self.part_gap() } else { 0.0 };
        let (start, end) = (inner.min.x + spaced(icon), inner.max.x - spaced(gauge));
        // When text and detail do not both fit, neither gets less than half.
        let detail = detail.min((end - start - spaced(text)).max((end - start) * 0.5));
        let gauge_start = if text + detail == 0.0 && node.kind == Kind::Slider {
            start
        } else {
            inner.max.x - gauge
        };
        Parts {
            icon: across(inner.min.x, inner.min.x + icon),
            text: across(start, end - spaced(detail)),
            detail: across(end - detail, end),
            gauge: across(gauge_start, inner.max.x),
        }
    }

    /// The height of a list's row: that of its first control, or else of a line of text.
    pub(super) fn row_height(&self, list: usize, content: &Content) -> f32 {
        let (node, first) = (&self.nodes[list], children(&self.nodes, list).next());
        let line = content.fonts.line_height(&node.style);
        let height = match first {
            Some(_) if !self.nodes[list + 1..node.end].iter().any(|it| it.kind.is_control()) => {
                line
            }
            Some(_) => {
                let has_control = |it: &&Node| it.kind != Kind::Label && it.kind != Kind::Separator;
                children(&self.nodes, list).find(has_control).map_or(line, |it| it.area.size().y)
            }
            None => line + 2.0 * self.theme.inset.y,
        };
        height.max(1.0) + node.gap
    }

    fn want_width(&mut self, index: usize, parent: Kind, content: &Content) {
        let mut each = Children::of(&self.nodes, index);
        while let Some(child) = each.next(&self.nodes) {
            self.want_width(child, self.nodes[index].kind, content);
        }
        let (node, all) = (&self.nodes[index], || children(&self.nodes, index));
        let widest = all().map(|it| it.wanted.x).fold(0.0, f32::max);
        let width = match node.kind {
            Kind::Column | Kind::Canvas => widest,
            Kind::List => widest + SCROLL_ROOM,
            Kind::Row => {
                let share = all().filter(|it| it.grows).map(|it| it.wanted.x).fold(0.0, f32::max);
                length(
                    all()
                        .map(|it| node.gap + if it.grows { share } else { it.wanted.x })
                        .sum::<f32>()
                        - node.gap,
                )
            }
            Kind::Space | Kind::Separator if parent != Kind::Row => 0.0,
            Kind::Space => node.value,
            Kind::Separator => 1.0,
            Kind::Image => {
                let size = Self::icon_size(node, content);
                node.height.map_or(size.x, |height| ceil(height * size.x / size.y.max(1.0)))
            }
            Kind::Bar => {
                ceil(TRACK_WIDTH * node.style.size).max(self.part_widths(node, content)[2] + 4.0)
            }
            _ => {
                let parts =
                    self.part_widths(node, content).into_iter().filter(|width| *width > 0.0);
                length(parts.map(|width| width + self.part_gap()).sum::<f32>() - self.part_gap())
                    + 2.0 * self.inset(node).x
            }
        };
        let node = &mut self.nodes[index];
        node.wanted.x = node.width.unwrap_or(width + 2.0 * node.padding);
        // A space has its length along its row or column only.
        if node.kind == Kind::Space && parent == Kind::Row {
            node.value = 0.0;
        }
    }

    /// Leaves the node's area at the origin, with this width and the height that it then needs.
    fn set_width(&mut self, index: usize, width: f32, content: &Content) {
        let node = self.nodes[index];
        self.nodes[index].area = Bounds::new(Vec2::ZERO, Vec2::new(width, 0.0));
        let inner = length(width - 2.0 * node.padding);
        let mut height = self.fill_width(index, inner, content) + 2.0 * node.padding;
        let slacks = children(&self.nodes, index).map(|it| it.slack);
        let mut slack =
            if node.kind == Kind::Row { slacks.fold(0.0, f32::max) } else { slacks.sum() };
        self.nodes[index].wanted.y = height;
        if node.kind == Kind::List {
            let row = self.row_height(index, content);
            let shown = node.height.unwrap_or(node.value * row - node.gap + 2.0 * node.padding);
            if height > shown {
                self.nodes[index].wanted.y =
                    self.fill_width(index, length(inner - SCROLL_ROOM), content)
                        + 2.0 * node.padding;
            }
            (height, slack) = (shown, length(shown - row));
        }
        let node = &mut self.nodes[index];
        node.area.max.y = node.height.unwrap_or(height);
        node.slack = if node.height.is_some() { 0.0 } else { slack };
    }

    /// Gives the children their widths, and returns the height of what is in the node.
    fn fill_width(&mut self, index: usize, width: f32, content: &Content) -> f32 {
        let node = self.nodes[index];
        let (share, squeeze) = self.share_row(index, width);
        let mut each = Children::of(&self.nodes, index);
        while let Some(child) = each.next(&self.nodes) {
            let it = &self.nodes[child];
            let is_rigid = it.width.is_some() || it.kind == Kind::Image;
            let given = match node.kind {
                Kind::Canvas => it.wanted.x.min(length(width - it.at.x)),
                Kind::Row if it.grows => share,
                Kind::Row if is_rigid => it.wanted.x,
                Kind::Row => floor(it.wanted.x * squeeze),
                _ if is_rigid || (it.align.is_some() && it.kind != Kind::Label) => {
                    it.wanted.x.min(width)
                }
                _ => width,
            };
            self.set_width(child, given, content);
        }
        let heights = || children(&self.nodes, index).map(|it| it.area.size().y);
        let (fonts, icon) = (&content.fonts, Self::icon_size(&node, content));
        match node.kind {
            Kind::Column | Kind::List => {
                length(heights().map(|it| it + node.gap).sum::<f32>() - node.gap)
            }
            Kind::Row | Kind::Canvas => heights().fold(0.0, f32::max),
            Kind::Space => node.value,
            Kind::Separator => 1.0,
            Kind::Image => ceil(width * icon.y / icon.x.max(1.0)),
            Kind::Bar if self.read(node.detail).is_empty() => ceil(BAR_HEIGHT * node.style.size),
            Kind::Bar => fonts.line_height(&node.style),
            Kind::Element => 0.0,
            _ => {
                let parts = self.parts(&node, content);
                let (room, text) = (parts.text.size().x, self.read(node.text));
                let style =
                    if node.kind == Kind::Label { node.style.wrap(room) } else { node.style };
                let size = fonts.measure(text, &style);
                let line = fonts.line_height(&style);
                let is_cut = node.kind != Kind::TextField
                    && (size.x > room || (node.kind != Kind::Label && size.y > line));
                self.nodes[index].overflows = is_cut
                    || fonts.measure(self.read(node.detail), &node.style).x > parts.detail.size().x;
                // An icon may reach into the inset, which keeps rows of icons close together.
                icon.y.max(
                    if node.kind == Kind::Label { size.y } else { line }
                        + 2.0 * self.inset(&node).y,
                )
            }
        }
    }

    /// In a row: the width of a child that grows, and the factor for the others that can shrink.
    fn share_row(&self, index: usize, width: f32) -> (f32, f32) {
        let gap = self.nodes[index].gap;
        let (mut left, mut soft, mut growing, mut asked) = (width + gap, 0.0, 0.0, 0.0);
        for it in children(&self.nodes, index) {
            left -= gap;
            match it {
                Node { grows: true, .. } => (growing, asked) = (growing + 1.0, asked + it.wanted.x),
                Node { width: Some(_), .. } | Node { kind: Kind::Image, .. } => left -= it.wanted.x,
                _ => soft += it.wanted.x,
            }
        }
        // Those that grow give way first, but keep up to half of the room.
        let kept = length(left - f32::min(asked, left * 0.5)).min(soft);
        (
            floor(length(left - kept) / f32::max(growing, 1.0)),
            if soft > 0.0 { kept / soft } else { 1.0 },
        )
    }

    fn place(&mut self, index: usize, area: Bounds, clip: Bounds) {
        let node = &mut self.nodes[index];
        (node.area, node.clip) = (area, clip);
        let node = *node;
        let mut inner = area.grow(-node.padding);
        let mut clip = clip;
        if node.kind == Kind::List {
            self.set_scroll(index, self.scroll(index));
            clip = area.intersection(clip).unwrap_or_default();
            inner = Bounds::from_corner(
                inner.min + Vec2::UP * self.scroll(index),
                Vec2::new(inner.size().x, length(node.wanted.y - 2.0 * node.padding)),
            );
            let rows = &self.nodes[index + 1..node.end];
            self.nodes[index].focusable =
                node.hidden_height() > 0.0 && !rows.iter().any(|it| it.kind.is_control());
        }
        let spare = inner.size().y - (node.wanted.y - 2.0 * node.padding);
        let (slack, growing) = children(&self.nodes, index)
            .fold((0.0, 0.0), |(slack, growing), it| {
                (slack + it.slack, growing + f32::from(it.grows))
            });
        let mut pen = inner.min;
        let mut each = Children::of(&self.nodes, index);
        while let Some(child) = each.next(&self.nodes) {
            let it = self.nodes[child];
            let mut size = it.area.size();
            let share = it.align.map(Align::share);
            let corner = match node.kind {
                Kind::Canvas => inner.min + it.at,
                Kind::Row => {
                    let stretches = matches!(it.kind, Kind::Column | Kind::List | Kind::Separator);
                    if (stretches && it.height.is_none() && share.is_none())
                        || size.y > inner.size().y
                    {
                        size.y = inner.size().y.max(size.y - it.slack);
                    }
                    let corner = pen
                        + Vec2::DOWN
                            * floor(length(inner.size().y - size.y) * share.unwrap_or(0.5));
                    pen.x += size.x + node.gap;
                    corner
                }
                _ => {
                    if spare > 0.0 && it.grows {
                        size.y += floor(spare / growing);
                    } else if spare < 0.0 && it.slack > 0.0 {
                        size.y -= ceil(-spare * it.slack / slack).min(it.slack);
                    }
                    let corner = pen
                        + Vec2::RIGHT
                            * floor(length(inner.size().x - size.x) * share.unwrap_or(0.0));
                    pen.y += size.y + node.gap;
                    corner
                }
            };
            let area = Bounds::from_corner(corner, size);
            let is_short = it.kind == Kind::Label && it.wanted.y > size.y;
            self.nodes[child].overflows |= is_short || !inner.grow(0.5).encloses(area);
            self.place(
                child,
                if node.kind == Kind::Canvas { area } else { self.mirror(area, inner) },
                clip,
            );
        }
    }

    /// The strip of this width at the side of a list where its scroll bar is.
    pub(super) fn scroll_strip(&self, list: &Node, width: f32) -> Bounds {
        let area = list.area;
        self.mirror(Bounds::new(Vec2::new(area.max.x - width, area.min.y), area.max), area)
    }

    /// Scrolls a list that has been laid out, and says whether it moved.
    pub(super) fn scroll_to(&mut self, list: usize, scroll: f32) -> bool {
        let before = self.scroll(list);
        let has_moved = self.set_scroll(list, scroll);
        let (by, end) = (Vec2::DOWN * (before - self.scroll(list)), self.nodes[list].end);
        for index in list + 1..end {
            self.nodes[index].area = self.nodes[index].area.moved(by);
            let around = &self.nodes[self.nodes[index].list.unwrap_or(list)];
            self.nodes[index].clip = around.area.intersection(around.clip).unwrap_or_default();
        }
        has_moved
    }
}
