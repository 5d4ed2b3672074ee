//! The built-in dialogue box.

use crate::dialogue::{Line, stage::Pace};
use crate::gui::{Ui, Window};
use crate::text::{Align, Anchor, Font, Fonts, Piece, Spans, TextBuffer, pieces};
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
        let is_staging = self.shared.story.talks.awaits_directions();
        if !style.is_shown || (self.line().is_none() && !is_staging) {
            return;
        }
        let window =
            Window::modal(WINDOW).anchor(style.anchor).width(style.width).layer(style.layer);
        self.window(window.bare(), |ui, cx| {
            G::style_dialogue(cx, ui.theme_mut());
            if !is_staging {
                if let Some(choice) = cx.describe_box(ui) {
                    _ = cx.answer(choice);
                }
            } else if ui.pressed("cancel") {
                _ = cx.answer(0);
            } else if ui.confirmed() {
                // A press that was meant for a line must not lose the player a scene.
                cx.change_talk(|talk| talk.stage.0.pace = Pace::Hurried);
            }
        });
    }

    /// Types on, describes the box, and gives the player's answer if there is one.
    fn describe_box(&mut self, ui: &mut Ui) -> Option<usize> {
        let rate = self.time.rate() as f32;
        let (style, per_tick) = (G::DIALOGUE_BOX, self.text_speed() / rate);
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
        let fonts = &content.fonts;
        let later_page =
            (line.page > 0).then(|| TextBuffer::of(fonts.resume(&line.text, line.page)));
        let from_page = later_page.as_deref().unwrap_or(&line.text);
        let (page, rest) = fonts.page(from_page, &text_style, style.lines.max(1));

        // The mark of direction that a later page may begin with takes no time to type.
        let added = &from_page[..from_page.len() - line.text.len().saturating_sub(line.page)];
        let unseen = fonts.graphemes(added).count();
        let (length, shown_before) =
            (fonts.graphemes(page).count().saturating_sub(unseen), line.typed as usize);
        let was_typed = shown_before >= length;
        let skips_typing = per_tick == 0.0 || ui.confirmed();
        let typed = || type_on(fonts, page, unseen, line.typed, per_tick, rate).min(length as f32);
        line.typed = if skips_typing || was_typed { length as f32 } else { typed() };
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
                    ui.label(page).reveal(unseen + shown).height(height).named("text");
                });
                words.gap(0.0).width(width).align(Align::Start);
                let accent = ui.theme_mut().accent;
                match style.prompt {
                    _ if !awaits_press => {}
                    "" => drop(
                        ui.label(if ui.is_mirrored() { "«" } else { "»" })
                            .color(accent)
                            .align(Align::End),
                    ),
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
        let cancelled = line.cancel.0.filter(|_| !line.is_typing && ui.cancelled());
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
        picked.or(cancelled).or((advances && is_last_page).then_some(0))
    }
}

/// How many of a page's graphemes are typed one tick later, not counting the first few. A pause is
/// one that takes its own time.
fn type_on(
    fonts: &Fonts,
    page: &str,
    unseen: usize,
    mut typed: f32,
    per_tick: f32,
    rate: f32,
) -> f32 {
    if pieces(page).all(|(_, piece)| matches!(piece, Piece::Character(_))) {
        return typed + per_tick;
    }
    let (mut spans, mut marks) = (Spans::new(Font::DEFAULT), pieces(page));
    // The share of the tick that is left.
    let mut left = 1.0;
    for (byte, _) in fonts.graphemes(page).skip(unseen + typed as usize) {
        let mut passed = marks.by_ref().inspect(|(_, piece)| spans.pass(*piece, fonts));
        let speed = match passed.find(|(at, _)| *at >= byte) {
            Some((_, Piece::Pause(seconds))) => 1.0 / (seconds * rate).max(1e-3),
            _ => per_tick * spans.format().speed,
        };
        let next = crate::math::floor(typed) + 1.0;
        if typed + left * speed < next {
            return typed + left * speed;
        }
        (left, typed) = ((left - (next - typed) / speed).max(0.0), next);
    }
    typed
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
