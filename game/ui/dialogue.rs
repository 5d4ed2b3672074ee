//! The look of the dialogue box: an airmail letter, with the speaker on a stamp.
//!
//! The engine's box has one skin for the line and the choices and none for the portrait, so its
//! panels are left clear, and their paper is drawn beneath them.

use super::theme::{self, DIALOGUE_BOX};
use crate::{Brush, Cx};
use miniflow_core::gui::Kind;
use miniflow_core::prelude::*;

/// Around the portrait.
const STAMP_RIM: f32 = 4.0;
const PADDING: f32 = 8.0;
/// Beside a choice's text, with a scroll bar.
const CHOICE_MARGINS: f32 = 2.0 * PADDING + 15.0;

pub fn style(cx: &Cx, theme: &mut Theme) {
    (theme.panel, theme.padding) = (Skin::NONE, PADDING);
    // A choice cannot wrap, so one that is too long for large text is written small.
    let (fonts, room) = (&cx.content().fonts, DIALOGUE_BOX.width - CHOICE_MARGINS);
    let is_too_long = |choice: &_| fonts.measure(choice, &theme.text).x > room;
    if cx.line().is_some_and(|line| line.choices.iter().any(|it| is_too_long(it.as_str()))) {
        (theme.text, _) = theme::text_styles(cx.content(), false);
    }
}

/// The panel of choices on the screen, while there is one.
pub fn choices_area(cx: &Cx) -> Option<Bounds> {
    let list = cx.gui().elements().find(|it| it.window == "dialogue" && it.kind == Kind::List)?;
    Some(list.area.grow(PADDING))
}

pub fn draw_paper(brush: &mut Brush) {
    let elements = brush.world.gui().elements().filter(|it| it.window == "dialogue");
    let mut previous = (Kind::Space, Bounds::default());
    for element in elements {
        let paper = match (previous.0, element.kind) {
            (Kind::Column, Kind::Row) => Some(("ui/dialogue:idle", previous.1)),
            (Kind::Column, Kind::List) => Some(("ui/panel:idle", previous.1)),
            (Kind::Row, Kind::Image) => Some(("ui/stamp:idle", element.area.grow(STAMP_RIM))),
            _ => None,
        };
        if let Some((sprite, area)) = paper {
            let picture = brush.picture(sprite);
            brush.gui().nine_slice(picture, area, 8, Color::WHITE);
        }
        previous = (element.kind, element.area);
    }
}
