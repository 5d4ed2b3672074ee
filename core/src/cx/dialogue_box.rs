//! The built-in dialogue box.

use crate::dialogue::Line;
use crate::gui::{Ui, Window};
use crate::text::{Align, Anchor};
use crate::{Cx, Game};

/// The name of the box's window. Its elements are named `name`, `text` and `choice N`, from 1.
const WINDOW: &str = "dialogue";
/// Characters typed for each time that the voice sounds. At every one it would buzz.
const CHARACTERS_PER_SOUND: usize = 4;
/// More choices than this scroll.
const CHOICES_SHOWN: usize = 6;

impl<G: Game> Cx<'_, G> {
    pub(crate) fn show_dialogue_box(&mut self) {
        let style = G::DIALOGUE_BOX;
        if !style.is_shown || self.line().is_none() {
            return;
        }
        let window =
            Window::modal(WINDOW).anchor(style.anchor).width(style.width).layer(style.layer);
        self.window(window.bare(), |ui, cx| {
            G::style_dialogue(cx, ui.theme_mut());
            if let Some(choice) = cx.describe_box(ui) {
                _ = cx.answer(choice);
            }
        });
    }

    /// Types on, describes the box, and gives the player's answer if there is one.
    fn describe_box(&mut self, ui: &mut Ui) -> Option<usize> {
        let (style, per_tick) = (G::DIALOGUE_BOX, self.text_speed() / self.time.rate() as f32);
        let content = self.shared.content.clone();
        let line = &mut self.shared.story.talks.open.as_mut()?.line;

        let sprites = &content.sprites;
        let portrait =
            sprites.get(&line.portrait).map(|it| (it, sprites.size(sprites.picture(it, 0))));
        let (padding, gap) = (ui.theme_mut().padding, ui.theme_mut().padding);
        let prompt_width = ui.text_style().size;
        let beside = portrait.map_or(0.0, |(_, size)| size.x + gap) + prompt_width + gap;
        let width = (ui.inner_width() - 2.0 * padding - beside).max(1.0);
        let text_style = ui.text_style().wrap(width);
        let from_page = line.text.get(line.page..).unwrap_or_default();
        let (page, rest) = content.fonts.page(from_page, &text_style, style.lines.max(1));

        let (length, shown_before) = (page.chars().count(), line.typed as usize);
        let was_typed = shown_before >= length;
        let skips_typing = per_tick == 0.0 || ui.confirmed();
        line.typed =
            if skips_typing { length as f32 } else { (line.typed + per_tick).min(length as f32) };
        let shown = line.typed as usize;
        line.is_typing = shown < length || !rest.is_empty();

        let (mut picked, mut selected) = (None, line.selected);
        let mut choices = |ui: &mut Ui| {
            if !line.is_typing {
                picked = describe_choices(ui, line, &mut selected);
            }
        };
        let is_at_top = matches!(style.anchor, Anchor::TopLeft | Anchor::Top | Anchor::TopRight);
        if !is_at_top {
            choices(ui);
        }
        let awaits_press = shown == length && (line.choices.is_empty() || !rest.is_empty());
        let height = content.fonts.line_height(&text_style) * style.lines.max(1) as f32;
        let panel = |ui: &mut Ui| {
            let row = ui.row(|ui| {
                if let Some((sprite, _)) = portrait {
                    ui.image(sprite).align(Align::Start);
                }
                let words = ui.column(|ui| {
                    if !line.name.is_empty() {
                        ui.heading(&line.name).named("name");
                    }
                    ui.label(page).reveal(shown).height(height).named("text");
                });
                words.gap(0.0).width(width).align(Align::Start);
                let accent = ui.theme_mut().accent;
                match style.prompt {
                    _ if !awaits_press => {}
                    "" => drop(ui.label("»").color(accent).align(Align::End)),
                    sprite => drop(ui.image(sprite).align(Align::End)),
                }
            });
            row.gap(gap);
        };
        if !line.text.is_empty() || line.choices.is_empty() {
            ui.panel(panel);
        }
        if is_at_top {
            choices(ui);
        }

        let (next_page, is_last_page) = (line.text.len() - rest.len(), rest.is_empty());
        let advances = was_typed && awaits_press && ui.confirmed();
        line.selected = selected;
        if advances && !is_last_page {
            (line.page, line.typed) = (next_page, 0.0);
        }
        let speaks = !skips_typing
            && shown.div_ceil(CHARACTERS_PER_SOUND) > shown_before.div_ceil(CHARACTERS_PER_SOUND);
        let voice =
            content.dialogues.speakers.get(line.speaker.as_str()).map_or("", |it| &it.voice);
        let sound = if advances {
            style.page_sound
        } else if speaks {
            voice
        } else {
            ""
        };
        if !sound.is_empty() {
            self.play(sound);
        }
        picked.or((advances && is_last_page).then_some(0))
    }
}

/// Gives the choice that was picked.
fn describe_choices(ui: &mut Ui, line: &Line, selected: &mut usize) -> Option<usize> {
    let mut picked = None;
    let items = |ui: &mut Ui| {
        for (index, choice) in line.choices.iter().enumerate() {
            let item = ui.item(choice).named(format_args!("choice {}", index + 1));
            if item.focused() {
                *selected = index;
            }
            picked = picked.or(item.clicked().then_some(index));
        }
    };
    if !line.choices.is_empty() {
        let list = |ui: &mut Ui| _ = ui.list(line.choices.len().min(CHOICES_SHOWN), items);
        ui.keyed(line.number.into(), |ui| _ = ui.panel(list).align(Align::End));
    }
    picked
}
