//! The elements that the player works.

use super::node::{Gesture, Kind};
use super::window::length;
use super::{Item, Ui};
use crate::text::{Fonts, is_mark};
use crate::{Entity, Vec2, math};
use alloc::string::String;
use core::fmt::Display;
use core::ops::RangeInclusive;

const BACKSPACE: char = '\u{8}';

/// Controls.
impl Ui {
    /// A button.
    pub fn button(&mut self, text: impl Display) -> Item<'_> {
        self.add(Kind::Button).text(text)
    }

    /// A row of a list or a menu: a flat button with its text at the left.
    pub fn item(&mut self, text: impl Display) -> Item<'_> {
        self.add(Kind::Item).text(text)
    }

    /// A number that `left` and `right` change by `step`, and that the pointer drags.
    pub fn slider(
        &mut self,
        text: impl Display,
        value: &mut f32,
        range: RangeInclusive<f32>,
        step: f32,
    ) -> Item<'_> {
        let mut item = self.add(Kind::Slider).text(text);
        let (before, (low, high)) = (*value, range.into_inner());
        let step = if step > 0.0 { step } else { (high - low) / 100.0 };
        for gesture in item.gestures() {
            let steps = match gesture {
                Gesture::Step(by) => (*value - low) / step + by as f32,
                Gesture::Slide(share) => share * (high - low) / step,
                _ => continue,
            };
            // Dividing makes three steps of 0.1 the number that is written 0.3.
            *value = (low + math::round(steps) / (1.0 / step)).max(low).min(high);
        }
        item.is_changed = value.to_bits() != before.to_bits();
        item.change(|node| node.value = length((*value - low) / (high - low)).min(1.0))
    }

    /// A switch.
    pub fn toggle(&mut self, text: impl Display, is_on: &mut bool) -> Item<'_> {
        let mut item = self.add(Kind::Toggle).text(text);
        item.is_changed = item.clicked();
        *is_on ^= item.is_changed;
        item.change(|node| node.value = f32::from(*is_on))
    }

    /// One of some options, which `left`, `right` and clicks go round.
    pub fn choice(
        &mut self,
        text: impl Display,
        chosen: &mut usize,
        options: &[impl Display],
    ) -> Item<'_> {
        let mut item = self.add(Kind::Choice).text(text);
        let (before, count) = (*chosen, options.len().max(1));
        for gesture in item.gestures() {
            *chosen = match gesture {
                Gesture::Step(-1) => (*chosen % count + count - 1) % count,
                Gesture::Step(_) | Gesture::Click => (*chosen % count + 1) % count,
                _ => continue,
            };
        }
        item.is_changed = *chosen != before;
        match options.get(*chosen) {
            Some(option) => item.detail(option),
            None => item,
        }
    }

    /// One line of at most `most` characters, which is typed into while it has the focus.
    /// Enter [clicks](Item::clicked) it.
    pub fn text_field(&mut self, text: &mut String, most: usize) -> Item<'_> {
        let mut item = self.add(Kind::TextField);
        if item.focused() {
            let steps = item.gestures().map(|it| if let Gesture::Step(by) = it { by } else { 0 });
            let (steps, state, fonts) =
                (steps.sum::<i32>(), &mut item.ui.state, &item.ui.content.fonts);
            let onward = if fonts.is_right_to_left(text) { -steps } else { steps };
            let count = fonts.graphemes(text).count();
            state.after_caret =
                state.after_caret.min(count).saturating_add_signed(-onward as isize).min(count);
            for typed in state.inbox.typed.chars() {
                let caret = caret(fonts, text, state.after_caret);
                match fonts.graphemes(text).take_while(|it| it.0 < caret).last().map(|it| it.0) {
                    Some(last) if typed == BACKSPACE => text.replace_range(last..caret, ""),
                    _ if typed.is_control() || is_mark(typed) || text.chars().count() >= most => {
                        continue;
                    }
                    _ => text.insert(caret, typed),
                }
                item.is_changed = true;
            }
        }
        item.change(|node| node.value = most as f32).text(text)
    }

    /// A control of the game's own. The entity's class draws it in
    /// [`draw_element`](crate::Class::draw_element) and hears of the player in
    /// [`operate`](crate::Class::operate).
    pub fn element(&mut self, entity: impl Into<Entity>, size: Vec2) -> Item<'_> {
        let item = self.add(Kind::Element).width(size.x).height(size.y);
        item.change(|node| node.entity = entity.into())
    }
}

/// The byte that has so many graphemes after it.
pub(super) fn caret(fonts: &Fonts, text: &str, after: usize) -> usize {
    let before = fonts.graphemes(text).count().saturating_sub(after);
    fonts.graphemes(text).nth(before).map_or(text.len(), |(at, _)| at)
}
