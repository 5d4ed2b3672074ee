//! Draws windows.

use super::controls::caret;
use super::layout::{ARROW_WIDTH, SCROLL_BAR};
use super::node::{Kind, Node};
use super::window::{InputCapture, WindowState, Windows};
use super::{Element, Skin};
use crate::frame::{Canvas, Frame, Instance};
use crate::math::{floor, round};
use crate::sprite::{Picture, Sprite};
use crate::text::{Align, Anchor, TextStyle};
use crate::{Bounds, Color, Content, Vec2};

/// Milliseconds for which a caret shows, and then does not.
const BLINK: u64 = 500;
const ELLIPSIS: &str = "…";

struct Painter<'a> {
    state: &'a WindowState,
    node: &'a Node,
    content: &'a Content,
    canvas: Canvas<'a>,
    milliseconds: u64,
}

impl Windows {
    /// Draws window over window, each with its text over its panels. `custom` draws the elements
    /// that are the game's own.
    pub(crate) fn paint(
        &self,
        frame: &mut Frame,
        content: &Content,
        milliseconds: u64,
        mut custom: impl FnMut(&Element, Bounds, &mut Frame),
    ) {
        let screen = Bounds::new(Vec2::ZERO, frame.screen.size());
        for state in self.open() {
            if state.window.dims {
                frame.gui().rect(screen, state.theme.shade);
            }
            for node in state.nodes.iter().filter(|node| node.is_visible()) {
                let canvas =
                    if node.list.is_some() { frame.gui().clipped(node.clip) } else { frame.gui() };
                let canvas = canvas.at_time(milliseconds);
                Painter { state, node, content, canvas, milliseconds }.paint();
                if node.kind == Kind::Element {
                    custom(&state.element(node), node.clip, frame);
                }
            }
            let focused = state.find(state.focus).map(|index| &state.nodes[index]);
            if let (Some(cursor), Some(node)) =
                (state.theme.cursor, focused.filter(|it| state.is_active && it.kind.is_control()))
            {
                let at = Vec2::new(node.area.min.x, node.area.center().y).floor();
                if node.clip.contains(at) {
                    let picture = content.sprites.picture(cursor, milliseconds);
                    let at = at + Vec2::RIGHT * state.theme.inset.x;
                    let tip =
                        Instance::sprite(picture, state.mirror(Bounds::new(at, at), node.area).min);
                    let is_mirrored = state.window.is_mirrored();
                    let origin = if is_mirrored { Anchor::Left } else { Anchor::Right };
                    frame.gui().draw(tip.with_origin(origin.share()).flipped(is_mirrored, false));
                }
            }
        }
    }
}

impl WindowState {
    /// Where a field's text has its left end: outside its box, if the caret would not be inside.
    pub(super) fn field_start(&self, node: &Node, room: Bounds, content: &Content) -> f32 {
        let (text, caret) = (self.read(node.text), self.caret_offset(node, content));
        let is_from_right = self.window.is_mirrored() || content.fonts.is_right_to_left(text);
        let start = match is_from_right {
            true => (room.max.x - 1.0 - content.fonts.measure(text, &node.style).x)
                .max(room.min.x - caret),
            false => room.min.x,
        };
        start.min(room.max.x - 1.0 - caret)
    }

    fn caret_offset(&self, node: &Node, content: &Content) -> f32 {
        let (text, fonts) = (self.read(node.text), &content.fonts);
        let before = if self.shows_focus(node) { caret(fonts, text, self.after_caret) } else { 0 };
        fonts.caret(text, &node.style, before)
    }
}

impl Painter<'_> {
    fn paint(&mut self) {
        let (node, theme) = (self.node, &self.state.theme);
        self.skin(self.background(), node.area);
        match node.kind {
            Kind::List => self.scroll_bar(),
            Kind::Separator => {
                self.canvas.rect(node.area, node.color.unwrap_or(theme.muted.with_alpha(0.35)))
            }
            Kind::Image => self.icon(node.area, true),
            Kind::Bar => {
                self.gauge(node.area, node.value, self.accent());
                let style = node.style.shadow(Color::BLACK).align(Align::Center);
                self.line(self.state.read(node.detail), node.area, style);
            }
            Kind::Column | Kind::Row | Kind::Canvas | Kind::Space | Kind::Element => {}
            _ => self.control(),
        }
    }

    fn background(&self) -> Skin {
        let (state, node, theme) = (self.state, self.node, &self.state.theme);
        let is_live = state.is_active || state.window.capture == InputCapture::Pointer;
        let is_focused = state.shows_focus(node) && node.kind.is_control();
        match node.kind {
            Kind::TextField if is_focused && is_live => theme.well.outline(theme.accent),
            Kind::TextField => node.skin.unwrap_or(theme.well),
            _ if is_focused && state.held == Some(node.id) && !node.disabled => theme.pressed,
            _ if is_focused && is_live => theme.focused,
            // A menu under another still shows what was chosen in it.
            _ if is_focused => theme.focused.outline(Color::CLEAR),
            Kind::Button => node.skin.unwrap_or(theme.button),
            _ => node.skin.unwrap_or(Skin::NONE),
        }
    }

    fn picture(&self, sprite: Sprite) -> Picture {
        self.content.sprites.picture(sprite, self.milliseconds)
    }

    fn accent(&self) -> Color {
        let theme = &self.state.theme;
        if self.node.disabled { theme.muted } else { self.node.color.unwrap_or(theme.accent) }
    }

    fn skin(&mut self, skin: Skin, area: Bounds) {
        let Bounds { min, max } = area;
        let mut fill = |left, top, right, bottom, color| {
            if right > left && bottom > top {
                self.canvas
                    .rect(Bounds::new(Vec2::new(left, top), Vec2::new(right, bottom)), color);
            }
        };
        // The four sides leave the corner pixels out, which rounds the box.
        let is_boxed = skin.sprite.is_none();
        let rim = if skin.outline.a > 0 || !is_boxed { skin.outline } else { skin.color };
        fill(min.x + 1.0, min.y, max.x - 1.0, min.y + 1.0, rim);
        fill(min.x + 1.0, max.y - 1.0, max.x - 1.0, max.y, rim);
        fill(min.x, min.y + 1.0, min.x + 1.0, max.y - 1.0, rim);
        fill(max.x - 1.0, min.y + 1.0, max.x, max.y - 1.0, rim);
        match skin.sprite {
            Some((sprite, border)) => {
                self.canvas.nine_slice(self.picture(sprite), area, border, skin.color)
            }
            None => fill(min.x + 1.0, min.y + 1.0, max.x - 1.0, max.y - 1.0, skin.color),
        }
    }

    fn icon(&mut self, area: Bounds, is_image: bool) {
        let Some(picture) = self.node.icon.map(|icon| self.picture(icon)) else { return };
        let own = self.content.sprites.size(picture).max(Vec2::ONE);
        let size = if is_image { area.size() } else { own };
        let tint = self.node.color.filter(|_| is_image).unwrap_or(Color::WHITE);
        let tint = if self.node.disabled { tint * Color::WHITE.with_alpha(0.45) } else { tint };
        let corner = (area.center() - size * 0.5).floor();
        self.canvas.draw(
            Instance::sprite(picture, corner)
                .with_origin(Vec2::ZERO)
                .scaled(size / own)
                .with_tint(tint),
        );
    }

    /// One line in the middle of a box's height. What does not fit ends in an ellipsis.
    fn line(&mut self, text: &str, room: Bounds, style: TextStyle) {
        let fonts = &self.content.fonts;
        let mut style = style.anchor(Anchor::TopLeft);
        style.wrap = None;
        let top = floor(room.center().y - fonts.line_height(&style) * 0.5);
        let is_cut = fonts.fitting(text, &style, room.size().x).len() < text.len();
        let dots = if is_cut { fonts.measure(ELLIPSIS, &style).x } else { 0.0 };
        let is_from_right = fonts.is_right_to_left(text);
        let window = &self.state.window;
        let is_flipped = window.is_mirrored()
            || style.align == Align::Start && (is_from_right || window.is_right_to_left.0);
        let share = style.align.flipped(is_flipped).share();
        let text = fonts.fitting(text, &style, room.size().x - dots);
        let width = fonts.measure(text, &style).x;
        let at = Vec2::new(room.min.x + (room.size().x - width - dots) * share, top);
        let (to_text, to_dots) = if is_from_right { (dots, 0.0) } else { (0.0, width) };
        self.canvas.plain_text(text, at + Vec2::RIGHT * to_text, &style);
        if is_cut {
            self.canvas.plain_text(ELLIPSIS, at + Vec2::RIGHT * to_dots, &style);
        }
    }

    fn gauge(&mut self, area: Bounds, share: f32, color: Color) {
        self.skin(self.state.theme.well, area);
        let inner = area.grow(-1.0);
        // The last hit point still shows.
        let width = if share > 0.0 { round(inner.size().x * share).max(1.0) } else { 0.0 };
        self.canvas.rect(Bounds::from_corner(inner.min, Vec2::new(width, inner.size().y)), color);
    }

    fn scroll_bar(&mut self) {
        let (area, hidden) = (self.node.area, self.node.hidden_height());
        let Some(index) =
            self.state.nodes.iter().position(|it| it.id == self.node.id).filter(|_| hidden > 0.0)
        else {
            return;
        };
        let track = self.state.scroll_strip(self.node, SCROLL_BAR);
        let height =
            round(area.size().y * area.size().y / self.node.wanted.y).max(2.0 * SCROLL_BAR);
        let top = round((area.size().y - height) * self.state.scroll(index) / hidden);
        let color = if self.state.shows_focus(self.node) {
            self.state.theme.accent
        } else {
            self.state.theme.muted
        };
        self.skin(self.state.theme.well, track);
        self.skin(
            Skin::fill(color),
            Bounds::from_corner(track.min + Vec2::DOWN * top, Vec2::new(SCROLL_BAR, height)),
        );
    }

    /// A label, or a control with an icon, a text, a detail and a gauge.
    fn control(&mut self) {
        let (state, node, theme) = (self.state, self.node, &self.state.theme);
        let (parts, text, detail) =
            (state.parts(node, self.content), state.read(node.text), state.read(node.detail));
        let own = node.color.filter(|_| !matches!(node.kind, Kind::Slider | Kind::Toggle));
        let color = match own {
            _ if node.disabled => theme.muted,
            Some(color) => color,
            None if node.selected => theme.accent,
            None => node.style.color,
        };
        let (style, em) = (node.style.color(color), round(node.style.size));
        self.icon(parts.icon, false);
        match node.kind {
            Kind::Label => {
                // Right-to-left text starts at the right by itself.
                let is_flipped =
                    state.window.is_right_to_left.0 && !self.content.fonts.is_right_to_left(text);
                let style = style.align(style.align.flipped(is_flipped));
                let style = style.wrap(parts.text.size().x).anchor(Anchor::TopLeft);
                // Beside an icon it is in the middle, and with room to spare at the top.
                let spare = node.wanted.y - self.content.fonts.measure(text, &style).y;
                self.canvas.plain_text(
                    text,
                    parts.text.min + Vec2::DOWN * floor(spare * 0.5),
                    &style,
                );
            }
            Kind::TextField => return self.field(parts.text, style),
            Kind::Button if detail.is_empty() => {
                self.line(text, parts.text, style.align(Align::Center))
            }
            _ => self.line(text, parts.text, style.align(Align::Start)),
        }
        let middle = floor(parts.gauge.center().y);
        let band = |left: f32, right: f32, half: f32| {
            Bounds::new(Vec2::new(left, middle - half), Vec2::new(right, middle + half))
        };
        let Bounds { min: Vec2 { x: left, .. }, max: Vec2 { x: right, .. } } = parts.gauge;
        match node.kind {
            Kind::Slider => {
                self.gauge(band(left, right, round(em * 0.25)), node.value, self.accent());
                let knob = left + round((right - left - em * 0.5) * node.value);
                self.skin(Skin::fill(color), band(knob, knob + round(em * 0.5), round(em * 0.5)));
            }
            Kind::Toggle => {
                let track = band(left, right, round(em * 0.5));
                self.skin(
                    if node.value > 0.0 { Skin::fill(self.accent()) } else { theme.well },
                    track,
                );
                let knob = left + (right - left - em) * node.value;
                let color = if node.value > 0.0 { theme.well.color } else { theme.muted };
                self.skin(Skin::fill(color), band(knob, knob + em, round(em * 0.5)).grow(-1.0));
            }
            Kind::Choice => {
                for (tip, way) in [(parts.detail.min.x, 1.0), (parts.detail.max.x, -1.0)] {
                    let (tip, size) = (Vec2::new(tip, middle), em * ARROW_WIDTH * 0.375);
                    let corners = [
                        tip,
                        tip + Vec2::new(way * size, -size),
                        tip + Vec2::new(way * size, size),
                    ];
                    self.canvas.polygon(&corners, self.accent());
                }
                return self.line(detail, parts.detail, style.align(Align::Center));
            }
            _ => {}
        }
        let mut style = style.align(Align::End);
        style.reveal = None;
        self.line(detail, parts.detail, style);
    }

    fn field(&mut self, room: Bounds, style: TextStyle) {
        let (state, node) = (self.state, self.node);
        let at = Vec2::new(state.field_start(node, room, self.content), room.min.y);
        self.canvas.clip(room.grow(1.0).intersection(node.clip).unwrap_or_default());
        self.canvas.plain_text(state.read(node.text), at, &style);
        if state.shows_focus(node)
            && state.is_active
            && (self.milliseconds / BLINK).is_multiple_of(2)
        {
            let corner = at + Vec2::RIGHT * state.caret_offset(node, self.content);
            self.canvas.rect(
                Bounds::from_corner(corner, Vec2::new(0.75, room.size().y)),
                state.theme.accent,
            );
        }
    }
}
