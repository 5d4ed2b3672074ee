//! The list of items in the satchel and in shops, with the focused one described beside it.

use crate::Cx;
use crate::tables::Item;
use crate::ui::items::{describe, item_row};
use crate::ui::selection::Selection;
use crate::ui::widgets::{fitting, scrolling};
use core::fmt::Display;
use miniflow_core::prelude::*;

/// That of the list, and what a row's icon and margins leave of it.
const WIDTH: f32 = 196.0;
const TEXT_WIDTH: f32 = WIDTH - 40.0;
/// The rows that fit at either size of text, by which the arrows move the focus.
const ROWS: usize = 7;

/// Is made anew in each tick, and given back with [`finish`](Self::finish).
pub struct ItemList {
    /// The item that has the focus or last had it, and its row if it is listed.
    focused: Name,
    focused_row: Option<usize>,
    wanted_row: Option<usize>,
    rows: usize,
    selection: Selection,
    chosen: Option<Name>,
}

impl ItemList {
    pub fn new(ui: &Ui, cx: &mut Cx) -> Self {
        let hud = &mut cx.state.hud;
        let (focused, wanted_row) = (hud.focused_entry.clone(), hud.wanted_row.take());
        let selection = cx.state.selection.for_list(ui);
        Self { focused, focused_row: None, wanted_row, rows: 0, selection, chosen: None }
    }

    /// Fills the page with the rows that `add_rows` adds, and `add_more` under the description.
    pub fn show(
        &mut self,
        ui: &mut Ui,
        cx: &Cx,
        add_rows: impl FnOnce(&mut Self, &mut Ui),
        add_more: impl FnOnce(&mut Ui, &str),
    ) {
        let halves = ui.row(|ui| {
            let list = ui.list(1, |ui| {
                add_rows(self, ui);
                if self.rows == 0 {
                    ui.label(cx.text("satchel.empty"));
                }
            });
            list.width(WIDTH);
            let item = cx.catalog().items.get(&self.focused).filter(|_| self.focused_row.is_some());
            // Keyed, so that each description starts at its top.
            ui.keyed(self.focused.state_hash(), |ui| {
                let about = scrolling(ui, |ui| {
                    if let Some(item) = item {
                        describe(ui, cx, item);
                        add_more(ui, &self.focused);
                    }
                });
                about.grow();
            });
        });
        halves.grow();
    }

    pub fn row(
        &mut self,
        ui: &mut Ui,
        cx: &Cx,
        (id, item): (&Name, &Item),
        detail: impl Display,
        is_enabled: bool,
    ) {
        let style = fitting(ui, cx, format_args!("{}{detail}", cx.text(&item.name)), TEXT_WIDTH);
        let row = item_row(ui, cx, id, item).detail(detail).style(style).enabled(is_enabled);
        let is_wanted = self.wanted_row == Some(self.rows);
        let row = if self.focused == *id { row.focus_first() } else { row };
        let row = if is_wanted { row.focus() } else { row };
        if is_wanted || (row.focused() && self.wanted_row.is_none()) {
            self.focused = id.clone();
        }
        if self.focused == *id {
            self.focused_row = Some(self.rows);
        }
        if self.selection.chooses(id, &row) {
            self.chosen = Some(id.clone());
        }
        self.rows += 1;
    }

    /// Buttons that turn a long list, since a finger has no wheel.
    pub fn arrows(&self, ui: &mut Ui, cx: &mut Cx) {
        let row = self.focused_row.unwrap_or_default();
        let arrows = [("▲", row.saturating_sub(ROWS)), ("▼", row + ROWS)];
        for (arrow, row) in arrows.into_iter().filter(|_| self.rows > ROWS) {
            if ui.button(arrow).width(20.0).clicked() {
                cx.state.hud.wanted_row = Some(row.min(self.rows - 1));
            }
        }
    }

    /// Gives the item that was chosen.
    pub fn finish(self, cx: &mut Cx) -> Option<Name> {
        cx.state.hud.focused_entry = self.focused;
        cx.state.selection = self.selection;
        self.chosen
    }
}
