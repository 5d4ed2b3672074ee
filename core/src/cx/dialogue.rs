//! Runs talks.

use crate::dialogue::stage::Pace;
use crate::dialogue::{Arm, Dialogues, Guard, Line, Op, Talk};
use crate::source::{SEEN, full_name};
use crate::world::Cause;
use crate::{Cx, Entity, Error, Game, Name, World};
use alloc::{string::String, string::ToString, vec::Vec};

/// Jumps, or talks, in a row with no line in them. More than this form a cycle.
const MAX_JUMPS: usize = 256;
/// Characters a second: a little faster than people read.
const DEFAULT_TEXT_SPEED: f32 = 45.0;

/// Dialogue.
impl<G: Game> Cx<'_, G> {
    /// Starts a talk when this tick ends, or after the talks that were started before it.
    /// Bare names in it are variables of `with`, which may be [`Entity::NONE`].
    pub fn talk(&mut self, node: &str, with: impl Into<Entity>) {
        if let Err(error) = self.queue_talk(node, with.into()) {
            self.warn(error);
        }
    }

    pub(crate) fn queue_talk(&mut self, node: &str, with: Entity) -> Result<(), Error> {
        let talk = (self.shared.content.dialogues.find(node)?.into(), with);
        // A hook that asks in every tick must not pile talks up.
        let waiting = &mut self.shared.story.talks.waiting;
        if !waiting.contains(&talk) {
            waiting.push_back(talk);
        }
        Ok(())
    }

    /// Whether a talk is open, on hold or about to start.
    pub fn is_talking(&self) -> bool {
        self.shared.story.talks.is_active()
    }

    /// The entity that the open talk is with.
    pub fn talk_partner(&self) -> Option<Entity> {
        self.shared.story.talks.open.as_ref().map(|talk| talk.with).filter(|it| *it != Entity::NONE)
    }

    /// Hides the open talk, and takes no step of it until [`resume_talk`](Self::resume_talk).
    pub fn hold_talk(&mut self) {
        self.change_talk(|talk| (talk.is_held, talk.stage.0.pace) = (true, Pace::Normal));
    }

    /// Lets a talk that is on hold go on.
    pub fn resume_talk(&mut self) {
        self.change_talk(|talk| talk.is_held = false);
    }

    /// Ends the open talk.
    pub fn end_talk(&mut self) {
        self.change_talk(|talk| talk.is_over = true);
    }

    /// How often a node has been played to its end or to a jump.
    pub fn times_seen(&self, node: &str) -> i64 {
        self.globals.int(&Name::concat(&[SEEN, &full_name(node)]))
    }

    /// The line that waits for the player.
    pub fn line(&self) -> Option<&Line> {
        self.shared.story.talks.line()
    }

    /// Passes the line that waits. If it has choices, this picks one, counting from 0. While stage
    /// directions play with no line on show, it skips them up to the next line.
    ///
    /// # Errors
    /// If neither is the case, or the line has no such choice.
    pub fn answer(&mut self, choice: usize) -> Result<(), Error> {
        if self.shared.story.talks.awaits_directions() {
            self.change_talk(|Talk { stage, .. }| {
                (stage.0.pace, stage.0.is_awaited) = (Pace::Skipped, false);
            });
            return Ok(());
        }
        let line = self.line().ok_or_else(|| Error::new("no line waits for an answer"))?;
        let next = line.arms.get(choice).map(|(_, start)| *start);
        if next.is_none() && !line.arms.is_empty() {
            return Err(Error::new(format_args!("the line has {} choices", line.arms.len())));
        }
        let line = line.clone();
        self.change_talk(|talk| (talk.at, talk.awaits_answer) = (next.unwrap_or(talk.at), false));
        G::line_passed(self, &line, next.map(|_| choice));
        Ok(())
    }

    /// The characters that the box types in a second. With 0 it shows a page at once.
    pub fn text_speed(&self) -> f32 {
        self.shared.story.talks.speed.unwrap_or(DEFAULT_TEXT_SPEED)
    }

    /// Sets [`text_speed`](Self::text_speed), from 0 to 1000, and keeps it in the player's settings.
    pub fn set_text_speed(&mut self, speed: f32) {
        let speed = if speed > 0.0 { speed.clamp(1.0, 1000.0) } else { 0.0 };
        if speed != self.text_speed() {
            self.shared.story.talks.speed = Some(speed);
            _ = self.store_setting("text_speed", &speed.to_string());
        }
    }

    pub(super) fn change_talk(&mut self, change: impl FnOnce(&mut Talk)) {
        self.shared.story.talks.open.as_mut().map(change);
    }

    /// Takes steps until a line waits for the player, or no talk is left.
    pub(crate) fn run_talks(&mut self) {
        for _ in 0..MAX_JUMPS {
            let talks = &mut self.shared.story.talks;
            match &talks.open {
                Some(talk) if talk.is_over => {
                    let (first, with) = (talk.first.clone(), talk.with);
                    self.clear_stage();
                    self.shared.story.talks.open = None;
                    self.begin_cause(|_| Cause::Hook("Game", "talk_ended"));
                    G::talk_ended(self, &first, with);
                    self.end_cause();
                }
                Some(talk) if talk.is_stopped() => return,
                Some(_) => self.run_ops(),
                None => {
                    let Some((first, with)) = talks.waiting.pop_front() else { return };
                    let line = Line { node: first.clone(), ..Line::default() };
                    talks.open = Some(Talk { first, with, line, ..Talk::default() });
                }
            }
        }
        self.clear_stage();
        self.shared.story.talks.forget();
        self.warn(Error::new("talks start each other with no line in between; stopped"));
    }

    fn run_ops(&mut self) {
        let dialogues = self.shared.content.dialogues.clone();
        let mut jumps = 0;
        while let Some(talk) = &mut self.shared.story.talks.open
            && !(talk.is_over || talk.is_stopped())
        {
            let (node, with, at) = (talk.line.node.clone(), Some(talk.with), talk.at);
            talk.at += 1;
            let add_context = |error: Error| error.at(format_args!("dialogue node {node}"));
            let ops = dialogues.nodes.get(node.as_str()).map_or(&[][..], Vec::as_slice);
            self.begin_cause(|_| Cause::Step(node.clone(), at));
            match ops.get(at).unwrap_or(&Op::End) {
                Op::Unless(guard, _) if self.allows(guard) => {}
                Op::Unless(_, next) | Op::Jump(next) => self.change_talk(|talk| talk.at = *next),
                Op::Count(global) => self.globals.add(global, 1),
                Op::Do(effects) => {
                    self.run_effects(effects, with, add_context);
                    self.note_moved_actors();
                }
                Op::Direct(direction) => {
                    if let Err(error) = self.direct(direction) {
                        self.warn(add_context(error));
                    }
                }
                // Directions that follow a change of scene are meant for the new one.
                Op::Await if !self.shared.pending.scene_changes.is_empty() => {
                    self.change_talk(|talk| (talk.at, talk.stage.0.is_awaited) = (at, true));
                }
                Op::Await | Op::End if self.await_directions() => {
                    self.change_talk(|talk| talk.at = at);
                }
                Op::Await => {}
                Op::Say { key, speaker, portrait } => {
                    self.say(&dialogues, key, speaker, portrait.as_ref());
                    self.offer_choices_after(&dialogues, ops, at);
                }
                Op::Random(arms, after) => {
                    let open: Vec<_> = self.open_arms(arms).map(|arm| arm.start).collect();
                    let next = *self.rng.pick(&open).unwrap_or(after);
                    self.change_talk(|talk| talk.at = next);
                }
                Op::Choose(arms, after) => {
                    self.change_talk(|talk| talk.at = *after);
                    self.offer(arms);
                }
                Op::Goto(_) if jumps == MAX_JUMPS => {
                    self.warn(add_context(Error::new(
                        "the jumps go round with no line in between; stopped",
                    )));
                    self.end_talk();
                }
                Op::Goto(next) => {
                    jumps += 1;
                    self.leave_node(Some(next));
                }
                Op::End => self.leave_node(None),
            }
            self.end_cause();
        }
    }

    /// Counts the node as seen, and goes to another or ends the talk.
    fn leave_node(&mut self, next: Option<&Name>) {
        let Some(talk) = &mut self.shared.story.talks.open else { return };
        self.globals.add(&Name::concat(&[SEEN, &talk.line.node]), 1);
        match next {
            Some(next) => (talk.line.node, talk.at) = (next.clone(), 0),
            None => talk.is_over = true,
        }
    }

    fn allows(&self, guard: &Guard) -> bool {
        let is_spent = guard.once.as_ref().is_some_and(|global| self.globals.is_on(global));
        !is_spent && self.passes(&guard.condition, self.talk_partner())
    }

    fn open_arms<'d>(&self, arms: &'d [Arm]) -> impl Iterator<Item = &'d Arm> {
        arms.iter().filter(|arm| self.allows(&arm.guard))
    }

    fn say(&mut self, dialogues: &Dialogues, key: &str, speaker: &Name, portrait: Option<&Name>) {
        let usual = dialogues.speakers.get(speaker.as_str()).map(|it| &it.portrait);
        self.change_talk(|talk| {
            talk.awaits_answer = true;
            talk.stage.0.pace = Pace::Normal;
            talk.line = Line {
                node: talk.line.node.clone(),
                speaker: speaker.clone(),
                portrait: portrait.or(usual).cloned().unwrap_or_default(),
                key: key.into(),
                number: talk.line.number,
                ..Line::default()
            };
        });
        self.retranslate_line();
    }

    /// Choices that come straight after a line are shown with it, also from the start of another node.
    fn offer_choices_after(&mut self, dialogues: &Dialogues, ops: &[Op], line: usize) {
        let mut next = line + 1;
        loop {
            next = match ops.get(next) {
                Some(Op::Jump(to)) => *to,
                Some(Op::Unless(guard, to)) => {
                    if self.allows(guard) {
                        next + 1
                    } else {
                        *to
                    }
                }
                Some(Op::Choose(arms, _)) => return self.offer(arms),
                Some(Op::Goto(node)) => {
                    let first = dialogues.nodes.get(node.as_str()).and_then(|ops| ops.first());
                    if let Some(Op::Choose(arms, _)) = first {
                        self.leave_node(Some(node));
                        self.offer(arms);
                    }
                    return;
                }
                _ => return,
            };
        }
    }

    fn offer(&mut self, arms: &[Arm]) {
        let cancel = self.open_arms(arms).position(|arm| arm.is_cancel);
        let arms: Vec<_> = self.open_arms(arms).map(|arm| (arm.label.clone(), arm.start)).collect();
        let choices = self.translate_choices(&arms);
        self.change_talk(|Talk { line, awaits_answer, stage, .. }| {
            *awaits_answer |= !arms.is_empty();
            if *awaits_answer {
                stage.0.pace = Pace::Normal;
            }
            line.cancel.0 = cancel;
            (line.arms, line.choices, line.selected) = (arms, choices, 0);
            line.number = line.number.wrapping_add(1);
        });
    }

    fn translate(&self, key: &str) -> String {
        let phrase = self.text_for_entity(key, Some(self.talk_partner().unwrap_or(Entity::NONE)));
        phrase.to_string()
    }

    fn translate_choices(&self, arms: &[(String, usize)]) -> Vec<String> {
        arms.iter().map(|(key, _)| self.translate(key)).collect()
    }

    /// Puts the line into the player's language, and has the box begin it anew.
    pub(crate) fn retranslate_line(&mut self) {
        let Some(Talk { line, .. }) = &self.shared.story.talks.open else { return };
        let speaker = self.shared.content.dialogues.speakers.get(line.speaker.as_str());
        let name = self.translate(speaker.map_or("", |speaker| &speaker.name));
        let (text, choices) = (self.translate(&line.key), self.translate_choices(&line.arms));
        self.change_talk(|Talk { line, .. }| {
            (line.name, line.text, line.choices) = (name, text, choices);
            (line.page, line.typed, line.is_typing) = (0, 0.0, G::DIALOGUE_BOX.is_shown);
        });
    }

    /// A line that shows a key begins anew when that has another label.
    pub(crate) fn refresh_keys(&mut self) {
        if let Some(line) = self.line().filter(|_| self.input.has_new_prompts())
            && self.shared.content.strings.shows_keys()
            && (self.translate(&line.key) != line.text
                || self.translate_choices(&line.arms) != line.choices)
        {
            self.retranslate_line();
        }
    }

    /// After new content: a place in a node means nothing once the node's steps have changed.
    pub(crate) fn refresh_talk(&mut self, before: &Dialogues) {
        let Some(talk) = &self.shared.story.talks.open else { return };
        let node = talk.line.node.as_str();
        if before.nodes.get(node) == self.shared.content.dialogues.nodes.get(node) {
            self.retranslate_line();
        } else {
            self.end_talk();
        }
    }
}

/// Dialogue.
impl<G: Game> World<G> {
    /// The line that waits for the player.
    pub fn line(&self) -> Option<&Line> {
        self.shared().story.talks.line()
    }

    /// Whether a talk is open or on hold.
    pub fn is_talking(&self) -> bool {
        self.shared().story.talks.is_active()
    }

    /// As [`Cx::answer`]. The talk has gone on to its next line when this returns.
    pub fn answer(&mut self, choice: usize) -> Result<(), Error> {
        self.with(|cx| cx.answer(choice))
    }
}
