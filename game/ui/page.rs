//! The sheet that fills the screen under a menu.

use super::widgets::modal;
use crate::Cx;
use miniflow_core::prelude::*;

/// That of the pictures in `ui/pages`, which must not be stretched.
const SIZE: Vec2 = Vec2::new(372.0, 206.0);
const PADDING: f32 = 10.0;
/// Down to the string that is drawn across the sheet.
const HEADER_HEIGHT: f32 = 18.0;

/// A picture in `ui/pages`. The first three have a string under the [`header`].
#[derive(Clone, Copy)]
pub enum Paper {
    Letter,
    Parcel,
    Book,
    /// With a string down its middle.
    Postcard,
    Plain,
}

impl Paper {
    fn tag(self) -> &'static str {
        match self {
            Self::Letter => "letter",
            Self::Parcel => "parcel",
            Self::Book => "book",
            Self::Postcard => "postcard",
            Self::Plain => "plain",
        }
    }
}

pub fn window(name: &str) -> Window {
    modal(name, SIZE.x).height(SIZE.y)
}

/// Shows a [`window`] on a sheet of paper.
pub fn show(cx: &mut Cx, window: Window, paper: Paper, describe: impl FnOnce(&mut Ui, &mut Cx)) {
    let skin = Skin::sprite(cx.sprite(("ui/pages", paper.tag())), 8);
    cx.window(window, |ui, cx| {
        let theme = ui.theme_mut();
        (theme.panel, theme.padding) = (skin, PADDING);
        describe(ui, cx);
    });
}

/// The heading, and what goes at the other end of its line.
pub fn header(ui: &mut Ui, cx: &Cx, key: &str, describe_end: impl FnOnce(&mut Ui)) {
    let line = |ui: &mut Ui| {
        ui.heading(cx.text(key));
        ui.fill();
        describe_end(ui);
    };
    ui.column(|ui| _ = ui.row(line).height(14.0)).height(HEADER_HEIGHT);
}
