//! A game whose windows a test describes.

use miniflow_core::gui::{Element, Gesture, Pressed, Released};
use miniflow_core::prelude::*;
use miniflow_core::{Request, command};
use std::cell::RefCell;

type Describe = Box<dyn FnMut(&mut Cx)>;
thread_local!(static DESCRIBE: RefCell<Describe> = RefCell::new(Box::new(|_| ())));

miniflow_core::world! {
    #[derive(Clone, Default, Data)]
    pub struct Menus {
        /// What the windows, the signals and the game under them noticed.
        pub log: Vec<String>,
        pub number: f32,
        pub index: usize,
        pub flag: bool,
        pub name: String,
    }

    impl Game for Menus {
        const CONFIG: Config = Config::new("Menus").drag_scrolling(true);

        fn after_update(cx: &mut Cx) {
            DESCRIBE.with_borrow_mut(|describe| describe(cx));
        }
    }

    /// Logs the input that reaches the game.
    #[derive(Clone, Default, Data)]
    pub struct Walker;

    impl Class for Walker {
        fn think(&mut self, _: Me, cx: &mut Cx) {
            let seen = ["click", "interact", "fire"].into_iter().filter(|it| cx.input.held(it));
            let seen = seen.chain((cx.input.direction() != Vec2::ZERO).then_some("walk"));
            cx.state.log.extend(seen.map(|it| format!("game {it}")));
        }
    }

    /// Describes a window from a hook that rests during a pause.
    #[derive(Clone, Default, Data)]
    pub struct Sign;

    impl Class for Sign {
        fn think(&mut self, _: Me, cx: &mut Cx) {
            cx.window(Window::modal("sign"), |ui, _| _ = ui.button("Read"));
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Dial { pub gestures: Vec<Gesture> }

    impl Class for Dial {
        fn operate(&mut self, _: Me, gesture: Gesture, _: &mut Cx) {
            self.gestures.push(gesture);
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct OnPress;

    impl Handles<Pressed> for OnPress {
        fn handle(&mut self, _: Me, it: &Pressed, cx: &mut Cx) {
            cx.state.log.push(format!("pressed {}/{}", it.window, it.element));
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct OnRelease;

    impl Handles<Released> for OnRelease {
        fn handle(&mut self, _: Me, it: &Released, cx: &mut Cx) {
            cx.state.log.push(format!("released {}/{}", it.window, it.element));
        }
    }

    #[derive(Clone, Default, Data)]
    pub struct Elsewhere;

    impl Scene for Elsewhere {
        fn enter(&self, cx: &mut Cx) {
            cx.spawn(Walker, Vec2::ZERO);
        }
    }
}

pub struct Screen(pub World);

impl Screen {
    pub fn of(describe: impl FnMut(&mut Cx) + 'static) -> Self {
        DESCRIBE.set(Box::new(describe));
        let mut world = World::default();
        world.with(|cx| _ = cx.spawn(Walker, Vec2::ZERO));
        world.tick();
        Self(world)
    }

    pub fn with(window: Window, mut describe: impl FnMut(&mut Ui, &mut Menus) + 'static) -> Self {
        Self::of(move |cx| cx.window(window.clone(), |ui, cx| describe(ui, cx.state)))
    }

    /// Runs one tick with these commands, and gives what was logged in it.
    pub fn tick(&mut self, line: &str) -> String {
        command::parse(line).unwrap().into_iter().for_each(|command| self.0.push(command));
        self.0.tick();
        self.0.with(|cx| std::mem::take(&mut cx.state.log).join(", "))
    }

    /// Taps each action in a tick of its own, and gives the texts that the focus was on.
    pub fn tap(&mut self, actions: &str) -> String {
        let focus = |action| {
            self.tick(&format!("+{action}; -{action}"));
            self.focus()
        };
        actions.split(' ').map(focus).collect::<Vec<_>>().join(" ")
    }

    pub fn focus(&self) -> String {
        self.0.gui().focused().map_or("nothing", |it| it.text).into()
    }

    pub fn get(&self, text: &str) -> Element<'_> {
        self.0.gui().find(text).unwrap_or_else(|| panic!("nothing says {text:?}"))
    }

    /// Left, top, width and height.
    pub fn area(&self, text: &str) -> [f32; 4] {
        let area = self.0.gui().area(text).unwrap_or_else(|| self.get(text).area);
        [area.min.x, area.min.y, area.size().x, area.size().y]
    }

    /// The point at a share of an element's width, as a command takes it.
    pub fn at(&self, text: &str, share: f32) -> String {
        let [x, y, width, height] = self.area(text);
        format!("{} {}", x + width * share, y + height * 0.5)
    }

    pub fn click(&mut self, text: &str) -> String {
        self.tick(&format!("click {}", self.at(text, 0.5)))
    }

    pub fn visible(&self) -> String {
        let shown = self.0.gui().elements().filter(|it| it.visible && !it.text.is_empty());
        shown.map(|it| it.text).collect::<Vec<_>>().join(" ")
    }

    /// The commands and sounds that the world has asked for.
    pub fn asked(&mut self) -> String {
        let text = |request| match request {
            Request::Command(command) => command.to_string(),
            Request::Sound(miniflow_core::sound::Request::Play(_, sound)) => sound.name.to_string(),
            other => format!("{other:?}"),
        };
        self.0.requests().map(text).collect::<Vec<_>>().join("; ")
    }
}

/// Adds buttons that log their clicks.
pub fn buttons(ui: &mut Ui, state: &mut Menus, texts: &str) {
    for text in texts.split(' ') {
        if ui.button(text).enabled(text != "off").clicked() {
            state.log.push(text.into());
        }
    }
}
