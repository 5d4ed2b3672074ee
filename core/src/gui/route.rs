//! Hands the tick's input to the windows, as they were last laid out, and hides it from the game.

use super::Theme;
use super::focus::{DIRECTIONS, DOWN, LEFT, UP};
use super::layout::{ARROW_WIDTH, SCROLL_ROOM};
use super::node::{Gesture, Kind, Node};
use super::window::{InputCapture, WindowState, Windows};
use crate::command::Command;
use crate::input::Input;
use crate::math::round;
use crate::{Content, Data, Name, Time, Vec2};
use alloc::vec::Vec;

/// Seconds for which a direction is held before it repeats, and from then on between repeats.
const REPEAT_AFTER: f32 = 0.35;
const REPEAT_EVERY: f32 = 0.08;
/// How far a stick must lean to count as a direction, and come back to cease to.
const STICK_PRESS: f32 = 0.55;
const STICK_RELEASE: f32 = 0.35;

const CLICK: &str = "click";
const INTERACT: &str = "interact";
const CANCEL: &str = "cancel";
/// Begins the actions that the menus' own keys give while they are bound to something else.
const MENU_KEY: &str = "gui_";
const MENU_DIRECTIONS: [&str; 4] = ["gui_up", "gui_down", "gui_left", "gui_right"];

/// The action that one of the menus' own keys stands for.
fn of_menu_key(action: &str) -> Option<&str> {
    let is_known = |name: &&str| DIRECTIONS.contains(name) || matches!(*name, INTERACT | CANCEL);
    action.strip_prefix(MENU_KEY).filter(is_known)
}

/// The part of the GUI that outlasts scenes.
#[derive(Clone, Default, Data)]
pub(crate) struct SharedGui {
    pub(crate) theme: Theme,
    /// Actions that a window took. The game sees nothing of them until they have come up.
    taken: Vec<Name>,
    pointer: Vec2,
    /// The direction that is held, and for how many ticks it has been.
    repeat: Option<(usize, u32)>,
    stick: Option<usize>,
    /// What the pointer holds, if anything.
    drag_target: Option<DragTarget>,
}

#[derive(Clone, Copy, Default, PartialEq, Data)]
enum DragTarget {
    #[default]
    Control,
    Knob,
    /// The scroll bar of the list that is this node.
    Bar(usize),
    /// The rows of the list that is this node, which follow the pointer.
    Rows(usize),
}

struct Router<'a> {
    gui: &'a mut SharedGui,
    states: &'a mut [WindowState],
    active: Option<usize>,
    awake: bool,
    /// As of the tick's last command.
    is_click_held: bool,
    drag_scrolling: bool,
    content: &'a Content,
}

impl Windows {
    pub(crate) fn route(
        &mut self,
        gui: &mut SharedGui,
        input: &mut Input,
        time: &Time,
        awake: bool,
        content: &Content,
        drag_scrolling: bool,
    ) {
        let active = self.active(awake);
        self.states.iter_mut().for_each(|state| state.settings.read_replies(input));
        let is_click_held = input.players().any(|it| it.held(CLICK));
        let states = &mut self.states;
        let mut router =
            Router { gui, states, active, awake, is_click_held, drag_scrolling, content };
        // The letters that steer the game are only letters in a text field.
        let is_typing = input.has_text() && router.focused_kind() == Some(Kind::TextField);
        for command in input.unconsumed_commands() {
            router.handle_command(command, is_typing);
        }
        router.gui.pointer = input.pointer();
        // The release may have been hidden by `before_update`.
        if !is_click_held && router.gui.drag_target.take().is_some() {
            router.states.iter_mut().for_each(WindowState::release_held);
        }
        router.repeat(input, time.rate());

        let is_modal = router
            .listening()
            .any(|place| router.states[place].window.capture == InputCapture::All);
        // What else such a key is bound to must not act once the window has closed.
        let presses = || {
            let actions = input.unconsumed_commands().iter().filter_map(Command::action);
            actions.filter_map(|(action, is_down)| is_down.then_some(action))
        };
        if is_modal && presses().any(|it| matches!(of_menu_key(it), Some(INTERACT | CANCEL))) {
            presses().for_each(|action| router.take(action));
        }
        let is_in_field = router.focused_kind() == Some(Kind::TextField);
        if router.window_at(input.pointer()).is_some() && input.wheel() != 0.0 {
            input.consume_wheel();
        }
        let is_down = |name: &Name| input.players().any(|it| it.is_down(name));
        let lasting = gui
            .taken
            .iter()
            .enumerate()
            .fold(0_u64, |bits, (bit, name)| bits | u64::from(is_down(name)) << (bit % 64));
        gui.taken.iter().for_each(|name| input.consume_action(name));
        let mut bits = (0..).map(|bit| lasting >> (bit % 64) & 1 == 1);
        gui.taken.retain(|_| bits.next() == Some(true));
        if is_modal || is_in_field {
            input.consume();
        } else if active.is_some() {
            DIRECTIONS
                .iter()
                .chain(&[INTERACT, CANCEL])
                .for_each(|name| input.consume_action(name));
            input.consume_movement_axes();
        }
    }
}

impl Router<'_> {
    /// The windows that input reaches, from the top down to the first modal one.
    fn listening(&self) -> impl Iterator<Item = usize> {
        let listens = |place: &usize| {
            self.states[*place].is_open && (self.awake || !self.states[*place].is_pausable)
        };
        let all = (0..self.states.len()).filter(listens);
        let floor =
            all.clone().rfind(|place| self.states[*place].window.capture == InputCapture::All);
        all.rev().filter(move |place| *place >= floor.unwrap_or(0))
    }

    /// The window that a point is on. A bare one is only where its controls and panels are.
    fn window_at(&self, point: Vec2) -> Option<usize> {
        self.listening().find(|place| {
            let state = &self.states[*place];
            state.nodes.iter().any(|it| {
                let is_solid = it.skin.is_some() && !state.window.passes_clicks;
                it.is_at(point) && (it.focusable || is_solid || it.kind == Kind::List)
            })
        })
    }

    fn focused_kind(&self) -> Option<Kind> {
        let state = &self.states[self.active?];
        state.find(state.focus).map(|index| state.nodes[index].kind)
    }

    fn take(&mut self, action: &str) {
        if !self.gui.taken.iter().any(|name| *name == *action) {
            self.gui.taken.push(action.into());
        }
    }

    fn handle_command(&mut self, command: &Command, is_typing: bool) {
        let action = command.action().map(|(name, down)| (of_menu_key(name).unwrap_or(name), down));
        match (action, command.name()) {
            (Some((CLICK, true)), _) => self.press(),
            (Some((CLICK, false)), _) => self.release(),
            (Some((_, true)), _) if is_typing => self.gui.repeat = None,
            (Some((action, true)), _) => self.handle_action(action),
            (Some((INTERACT, false)), _) if self.gui.drag_target.is_none() => {
                self.states.iter_mut().for_each(|state| state.release_held());
            }
            (_, "pointer") => self.point(command.point(0).unwrap_or_default()),
            (_, CLICK) => {
                self.point(command.point(0).unwrap_or_default());
                self.press();
                self.release();
            }
            (_, "wheel") => self.scroll_wheel(command.number(0).unwrap_or_default()),
            (_, "text") if is_typing => {
                let typed = command.text(0).unwrap_or_default();
                self.active.into_iter().for_each(|place| self.states[place].inbox.typed += typed);
            }
            _ => {}
        }
    }

    fn handle_action(&mut self, action: &str) {
        let Some(place) = self.active else { return };
        let state = &mut self.states[place];
        state.inbox.actions.push(action.into());
        if let Some(direction) = DIRECTIONS.iter().position(|name| *name == action) {
            self.gui.repeat = Some((direction, 0));
            return state.move_focus(direction, true, self.content);
        }
        match state.find(state.focus).filter(|index| state.nodes[*index].kind.is_control()) {
            Some(index) if action == INTERACT && self.gui.drag_target.is_none() => {
                state.hold(index);
                state.send(index, Gesture::Click);
            }
            Some(_) => {}
            None => state.inbox.confirmed |= action == INTERACT,
        }
        if matches!(action, INTERACT | CANCEL) {
            self.take(action);
        }
    }

    /// Turns a stick into directions, and repeats the direction that is held.
    fn repeat(&mut self, input: &Input, rate: u32) {
        let lean = |direction: usize| {
            let (axis, sign) = (if direction <= DOWN { "move_y" } else { "move_x" }, direction % 2);
            input.players().map(|it| it.axis(axis) * (2.0 * sign as f32 - 1.0)).fold(0.0, f32::max)
        };
        let before = self.gui.stick.filter(|direction| lean(*direction) > STICK_RELEASE);
        let farthest = || (0..DIRECTIONS.len()).max_by(|a, b| lean(*a).total_cmp(&lean(*b)));
        self.gui.stick =
            before.or_else(|| farthest().filter(|direction| lean(*direction) > STICK_PRESS));
        if let Some(direction) = self.gui.stick.filter(|_| before.is_none()) {
            self.handle_action(DIRECTIONS[direction]);
        }
        let is_held = |direction: usize| {
            let actions = [DIRECTIONS[direction], MENU_DIRECTIONS[direction]];
            let is_held = |action| input.players().any(|it| it.held(action));
            self.gui.stick == Some(direction) || actions.into_iter().any(is_held)
        };
        self.gui.repeat = self.gui.repeat.filter(|it| is_held(it.0) && self.active.is_some());
        if let (Some((direction, ticks)), Some(place)) = (&mut self.gui.repeat, self.active) {
            let [after, every] =
                [REPEAT_AFTER, REPEAT_EVERY].map(|it| ((it * rate as f32 + 0.5) as u32).max(1));
            if *ticks >= after {
                *ticks = after - every.min(after);
                self.states[place].move_focus(*direction, false, self.content);
            }
            *ticks += 1;
        }
    }

    fn point(&mut self, point: Vec2) {
        let from = core::mem::replace(&mut self.gui.pointer, point);
        if self.drag_scrolling {
            self.begin_swipe(from, point);
        }
        if let Some(drag_target) = self.gui.drag_target {
            return self
                .states
                .iter_mut()
                .for_each(|state| state.drag(drag_target, from, point, self.content));
        }
        let under = self.window_at(point);
        for (place, state) in self.states.iter_mut().enumerate() {
            let control = state.control_at(point).filter(|_| under == Some(place));
            // A menu's focus stays when the pointer leaves, and a text field's until a click.
            let in_field =
                state.find(state.focus).is_some_and(|it| state.nodes[it].kind == Kind::TextField);
            if state.window.capture == InputCapture::Pointer || (control.is_some() && !in_field) {
                state.inbox.focus_moved |= state.set_focus(control) && control.is_some();
            }
        }
    }

    /// Takes hold of a long list when the pointer that is down in it moves up or down. A row is
    /// let go only once the pointer leaves it, so that an unsteady tap still clicks.
    fn begin_swipe(&mut self, from: Vec2, to: Vec2) {
        let holds_nothing = self.is_click_held && self.gui.taken.iter().any(|it| *it == *CLICK);
        let Some(place) = self.window_at(from) else { return };
        let state = &mut self.states[place];
        let leaves = |row: &Node| {
            !matches!(row.kind, Kind::Element | Kind::TextField)
                && row.is_at(from)
                && !row.is_at(Vec2::new(from.x, to.y))
        };
        let begins = match self.gui.drag_target {
            None => holds_nothing && from.y != to.y,
            Some(DragTarget::Control) => {
                state.find(state.held).is_some_and(|row| leaves(&state.nodes[row]))
            }
            Some(_) => false,
        };
        let list = state.nodes.iter().rposition(|it| it.is_at(from) && it.hidden_height() > 0.0);
        if let Some(list) = list.filter(|_| begins) {
            state.release_held();
            state.held = Some(state.nodes[list].id);
            self.gui.drag_target = Some(DragTarget::Rows(list));
        }
    }

    fn press(&mut self) {
        let point = self.gui.pointer;
        let modal = self
            .listening()
            .last()
            .filter(|it| self.states[*it].window.capture == InputCapture::All);
        let Some(place) = self.window_at(point).or(modal) else { return };
        self.take(CLICK);
        self.states.iter_mut().for_each(WindowState::release_held);
        let state = &mut self.states[place];
        let on_bar = |it: &Node| {
            it.is_at(point)
                && it.hidden_height() > 0.0
                && state.scroll_strip(it, SCROLL_ROOM).contains(point)
        };
        self.gui.drag_target = if let Some(list) = state.nodes.iter().rposition(on_bar) {
            state.held = Some(state.nodes[list].id);
            Some(DragTarget::Bar(list))
        } else if let Some(index) = state.control_at(point) {
            state.set_focus(Some(index));
            state.hold(index);
            let node = &state.nodes[index];
            let capture = state.parts(node, self.content).gauge.grow(node.style.size * 0.5);
            Some(if node.kind == Kind::Slider && capture.contains(point) {
                DragTarget::Knob
            } else {
                DragTarget::Control
            })
        } else {
            state.inbox.confirmed = true;
            None
        };
        self.gui.drag_target.inspect(|it| state.drag(*it, point, point, self.content));
    }

    fn release(&mut self) {
        let (point, Some(_)) = (self.gui.pointer, self.gui.drag_target.take()) else { return };
        for state in self.states.iter_mut() {
            if let Some(index) =
                state.control_at(point).filter(|it| state.find(state.held) == Some(*it))
            {
                state.click(index, point, self.content);
            }
            state.release_held();
        }
    }

    fn scroll_wheel(&mut self, steps: f32) {
        let point = self.gui.pointer;
        let Some(place) = self.window_at(point).or(self.active) else { return };
        let state = &mut self.states[place];
        let lists = || (0..state.nodes.len()).filter(|it| state.nodes[*it].hidden_height() > 0.0);
        if let Some(list) = lists().rfind(|it| state.nodes[*it].is_at(point)).or(lists().next()) {
            state
                .scroll_to(list, state.scroll(list) - steps * state.row_height(list, self.content));
            self.point(point);
        }
    }
}

impl WindowState {
    fn control_at(&self, point: Vec2) -> Option<usize> {
        self.nodes.iter().rposition(|it| it.kind.is_control() && it.is_at(point))
    }

    fn send(&mut self, index: usize, gesture: Gesture) {
        let node = &self.nodes[index];
        // Values change before the game can say again that a control is disabled.
        if !node.disabled || matches!(node.kind, Kind::Button | Kind::Item | Kind::Element) {
            self.inbox.gestures.push((node.id, gesture));
        }
    }

    fn hold(&mut self, index: usize) {
        self.release_held();
        self.held = Some(self.nodes[index].id);
        self.send(index, Gesture::Press);
    }

    fn release_held(&mut self) {
        let held = self.held.take();
        self.find(held).into_iter().for_each(|index| self.send(index, Gesture::Release));
    }

    fn drag(&mut self, drag_target: DragTarget, from: Vec2, point: Vec2, content: &Content) {
        match (drag_target, self.find(self.held)) {
            (DragTarget::Bar(list), _) => {
                if let Some(node) = self.nodes.get(list).filter(|it| Some(it.id) == self.held) {
                    let (top, height) = (node.area.min.y, node.area.size().y);
                    self.scroll_to(list, (point.y - top) / height * node.wanted.y - height * 0.5);
                }
            }
            (DragTarget::Rows(list), _) => {
                if self.nodes.get(list).is_some_and(|it| Some(it.id) == self.held) {
                    // A list scrolls by whole pixels, and slow moves must add up.
                    self.scroll_to(list, self.scroll(list) + round(from.y) - round(point.y));
                }
            }
            (DragTarget::Knob, Some(index)) => {
                let track = self.parts(&self.nodes[index], content).gauge;
                let share = (point.x - track.min.x) / track.size().x.max(1.0);
                self.send(index, Gesture::Slide(share.clamp(0.0, 1.0)));
            }
            (DragTarget::Control, Some(index)) => {
                self.send(index, Gesture::Drag(point - self.nodes[index].area.min))
            }
            (_, None) => {}
        }
    }

    fn click(&mut self, index: usize, point: Vec2, content: &Content) {
        let node = self.nodes[index];
        let parts = self.parts(&node, content);
        let from_detail = (point.x - parts.detail.min.x) / node.style.size;
        match node.kind {
            Kind::Choice if (-ARROW_WIDTH..2.0 * ARROW_WIDTH).contains(&from_detail) => {
                self.send(index, Gesture::Step(-1));
            }
            Kind::TextField => {
                let (text, start) =
                    (self.read(node.text), self.field_start(&node, parts.text, content));
                let byte = content.fonts.byte_at(text, &node.style, point.x - start);
                self.after_caret = content.fonts.graphemes(text).filter(|it| it.0 >= byte).count();
            }
            _ => self.send(index, Gesture::Click),
        }
    }

    fn move_focus(&mut self, direction: usize, wraps: bool, content: &Content) {
        let Some(index) = self.find(self.focus) else { return };
        let (node, sign) = (self.nodes[index], if matches!(direction, UP | LEFT) { -1 } else { 1 });
        if direction > DOWN && node.takes_steps {
            return self.send(index, Gesture::Step(sign));
        }
        if direction <= DOWN && node.kind == Kind::List {
            let scroll = self.scroll(index) + sign as f32 * self.row_height(index, content);
            if self.scroll_to(index, scroll) {
                return;
            }
        }
        let next = self.neighbor(index, direction, wraps).unwrap_or(index);
        self.inbox.focus_moved |= self.set_focus(Some(next));
        if self.nodes[next].kind != Kind::List {
            self.reveal(next);
        }
    }
}
