//! The dialogue log: what was said in the last few talks, a talk to a page.

use super::stack::{Screen, back, replace};
use crate::Cx;
use crate::ui::page::{self, Paper};
use crate::ui::theme::ink;
use crate::ui::widgets::{back_button, scrolling};
use alloc::{collections::VecDeque, string::String};
use miniflow_core::dialogue::Line;
use miniflow_core::prelude::*;

/// Talks and lines that are kept. They are state, which every snapshot copies.
const MAX_TALKS: usize = 20;
const MAX_LINES: usize = 60;
/// The key of the name over a choice.
const CHOOSER: &str = "wren.name";

/// It is in no save, and stays in the language that it was heard in.
#[derive(Clone, Default, Data)]
pub struct DialogueLog {
    /// The latest first.
    talks: VecDeque<VecDeque<Entry>>,
    /// The next line belongs to the latest talk.
    is_in_talk: bool,
    /// The line that was passed last, which stays on show under a list of topics.
    last_text: String,
}

#[derive(Clone, Default, Data)]
struct Entry {
    /// The narrator has none.
    name: String,
    text: String,
}

impl DialogueLog {
    fn add(&mut self, name: &str, text: &str) {
        if !core::mem::replace(&mut self.is_in_talk, true) {
            self.talks.truncate(MAX_TALKS - 1);
            self.talks.push_front(VecDeque::new());
        }
        if let Some(talk) = self.talks.front_mut() {
            if talk.len() == MAX_LINES {
                talk.pop_front();
            }
            talk.push_back(Entry { name: name.into(), text: text.into() });
        }
    }

    pub fn forget_earlier_talks(&mut self) {
        self.talks.truncate(1);
    }

    pub fn end_talk(&mut self) {
        self.is_in_talk = false;
        self.last_text.clear();
    }
}

pub fn record(cx: &mut Cx, line: &Line, choice: Option<usize>) {
    let log = &mut cx.state.log;
    if !line.text.is_empty() && (choice.is_none() || line.text != log.last_text) {
        log.add(&line.name, &line.text);
        log.last_text.clone_from(&line.text);
    }
    if let Some(reply) = choice.and_then(|index| line.choices.get(index)) {
        let name = alloc::format!("{}", cx.text(CHOOSER));
        cx.state.log.add(&name, reply);
    }
}

/// `age` counts talks back from the latest.
pub fn show(cx: &mut Cx, age: usize) {
    page::show(cx, page::window("log"), Paper::Letter, |ui, cx| {
        let count = cx.state.log.talks.len();
        page::header(ui, cx, "menu.log", |ui| {
            if count > 0 {
                ui.label(format_args!("{} / {count}", count - age)).color(ink::FAINT);
            }
        });
        let is_reading = ui.keyed(age as u64, |ui| {
            let list = scrolling(ui, |ui| lines(ui, cx, age)).named("lines");
            list.grow().focus_first().takes_steps().focused()
        });
        ui.row(|ui| {
            if back_button(ui, cx) {
                back(cx);
            }
            ui.fill();
            let earlier = Some(age + 1).filter(|earlier| *earlier < count);
            for (key, action, other) in
                [("log.earlier", "left", earlier), ("log.later", "right", age.checked_sub(1))]
            {
                let is_clicked =
                    ui.button(cx.text(key)).named(key).enabled(other.is_some()).clicked();
                if let Some(other) =
                    other.filter(|_| is_clicked || (is_reading && ui.pressed(action)))
                {
                    replace(cx, Screen::Log(other));
                }
            }
        });
    });
}

fn lines(ui: &mut Ui, cx: &Cx, age: usize) {
    let Some(talk) = cx.state.log.talks.get(age) else {
        ui.label(cx.text("log.empty")).color(ink::FAINT);
        return;
    };
    let mut speaker = "";
    for Entry { name, text } in talk {
        if name.is_empty() {
            ui.label(text).color(ink::FAINT);
        } else {
            if name != speaker {
                ui.heading(name);
            }
            ui.label(text);
        }
        speaker = name;
    }
}
