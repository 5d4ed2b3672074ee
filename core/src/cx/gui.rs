//! Shows windows, and acts on what they output.

use crate::gui::{Gesture, Gui, Output, Pressed, Released, Theme, Ui, Window};
use crate::schema::visit;
use crate::{Cx, Game, Me, Signal, World};

impl Signal for Pressed {
    type Reply = ();
}

impl Signal for Released {
    type Reply = ();
}

/// The GUI.
impl<G: Game> Cx<'_, G> {
    /// Shows a window in this tick, with the elements that `describe` adds from top to bottom.
    ///
    /// A window stays open while this is called in every tick, and gets input from the tick after
    /// the first. To work while [`Time::paused`](crate::Time::paused), call it from
    /// [`Game::after_update`]; one that a class or a system describes stands still then.
    pub fn window<R>(
        &mut self,
        mut window: Window,
        describe: impl FnOnce(&mut Ui, &mut Self) -> R,
    ) -> R {
        window.is_right_to_left.0 = self.is_right_to_left();
        let (theme, content) = (&self.shared.gui.theme, self.shared.content.clone());
        let mut ui = self.storage.windows.begin(window, theme, content, G::CONFIG.screen.size());
        let result = describe(&mut ui, self);
        let state = ui.finish(|output| self.handle_gui_output(output));
        self.storage.windows.put_back(state);
        result
    }

    /// How windows look and sound.
    pub fn theme(&self) -> &Theme {
        &self.shared.gui.theme
    }

    /// Restyles all windows, in every scene.
    pub fn set_theme(&mut self, theme: Theme) {
        self.shared.gui.theme = theme;
    }

    /// What the scene's windows show, apart from those that are being described.
    pub fn gui(&self) -> Gui<'_> {
        Gui(&self.storage.windows)
    }

    /// Shows a built-in window named `settings`, in English, with the volumes, fullscreen and a
    /// [binding](Ui::binding) for each pair of a text and a command. It returns `true` when the
    /// player leaves it.
    pub fn settings_screen(&mut self, bindings: &[(&str, &str)]) -> bool {
        let width = 28.0 * self.theme().text.size;
        self.window(Window::modal("settings").width(width).dim(), |ui, _| {
            ui.describe_settings(bindings)
        })
    }

    fn handle_gui_output(&mut self, output: Output) {
        match output {
            Output::Sound("") => {}
            Output::Sound(name) => _ = self.play(name),
            Output::Command(command) => self.run(command),
            Output::Warning(warning) => self.warn(warning),
            Output::Pressed(signal) => G::raise_pressed(signal, self),
            Output::Released(signal) => G::raise_released(signal, self),
            Output::Gesture(entity, gesture) => {
                if let Some(me) = self.body(entity) {
                    self.operate(me, gesture);
                }
            }
        }
    }

    fn operate(&mut self, me: Me, gesture: Gesture) {
        let cx = self;
        visit!(Class C = me.table.index(), |cx: &'v mut Cx<'c, G>, me: Me<'v>, gesture: Gesture| -> () {
            // The hook gets the data itself, so it is out of its table meanwhile.
            if let Some(mut this) = cx.get_mut::<C>(me).map(core::mem::take) {
                this.operate(me, gesture, cx);
                cx.get_mut::<C>(me).map(|place| *place = this).unwrap_or_default();
            }
        });
    }
}

impl<G: Game> World<G> {
    /// What the scene's windows show.
    pub fn gui(&self) -> Gui<'_> {
        Gui(&self.scene_data().windows)
    }
}
