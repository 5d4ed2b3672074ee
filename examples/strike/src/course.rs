//! One course: building it, timing it and showing how it stands.

use crate::ball::Ball;
use crate::layouts::{self, Layout};
use crate::menu::{Pause, Title};
use crate::things::{Bumper, Pin, Wind};
use crate::{Cx, Strike};
use miniflow_platform::prelude::*;

#[derive(Clone, Default, Data)]
pub struct Course(pub usize);

impl Scene for Course {
    fn enter(&self, cx: &mut Cx) {
        let Layout { seconds, gravity, rocks, pins, bumpers, winds, .. } = layouts::ALL[self.0];
        cx.physics().set_gravity(Vec2::DOWN * gravity);
        cx.walls().set_edge(Bounds::new(Vec2::new(0.0, 24.0), Vec2::new(480.0, 270.0)));
        for rock in rocks {
            cx.walls().add(Wall::polygon(rock.iter().map(|corner| Vec2::from(*corner))));
        }
        for &(ground, count) in pins {
            for index in 0..count {
                cx.spawn(
                    Pin::default(),
                    Vec2::from(ground) + Vec2::new(14.0 * f32::from(index), -8.0),
                );
            }
        }
        for &at in bumpers {
            cx.spawn(Bumper, at.into());
        }
        for &[at, size, force] in winds {
            cx.spawn(Wind { force: force.into() }, at.into()).set_size(size.into());
        }
        let ball = cx.spawn(Ball::default(), Vec2::new(30.0, 60.0));
        cx.set_name(ball, "ball");
        let referee = cx.spawn(Referee { course: self.0, seconds }, Vec2::ZERO);
        cx.set_name(referee, "referee");
    }
}

#[derive(Clone, Default, Data)]
pub struct Referee {
    pub course: usize,
    pub seconds: f32,
}

impl Class for Referee {
    fn think(&mut self, _: Me, cx: &mut Cx) {
        let is_strike = cx.all::<Pin>().len() == 0;
        if !is_strike && self.seconds > 0.0 {
            self.seconds -= cx.time.delta();
            if cx.input.pressed("cancel") {
                cx.push_scene(Pause);
            }
            return;
        }
        let bonus = (self.seconds.max(0.0) * 20.0) as i64;
        cx.window(Window::modal("result").width(150.0), |ui, cx| {
            ui.heading(if is_strike { "STRIKE!" } else { "Time is up" }).size(20.0);
            ui.label(format_args!("Time bonus {bonus}")).align(Align::Center);
            if ui.button("Go on").clicked() {
                cx.globals.add("score", bonus);
                match self.course + 1 {
                    next if is_strike && next < layouts::ALL.len() => cx.switch_scene(Course(next)),
                    _ => cx.switch_scene(Title),
                }
            }
        });
    }

    fn draw(&self, _: Seen, brush: &mut Brush<Strike>) {
        let layout = &layouts::ALL[self.course];
        for rock in layout.rocks {
            let corners = [0, 1, 2, 3].map(|index| Vec2::from(rock[index % rock.len()]));
            let paint = Paint::fill(Color::hex(0x34506b)).with_outline(Color::hex(0x7fb2d9), 1.0);
            brush.at_z(100).polygon(&corners[..rock.len()], paint);
        }
        let (style, score) = (TextStyle::new(11.0), brush.world.globals().int("score"));
        let clock = style.anchor(Anchor::Center).color(if self.seconds < 10.0 {
            Color::hex(0xff6b6b)
        } else {
            Color::WHITE
        });
        let mut gui = brush.gui();
        gui.rect(Bounds::new(Vec2::ZERO, Vec2::new(480.0, 24.0)), Color::hex(0x0f1722));
        gui.text(
            format_args!("{}. {}", self.course + 1, layout.name),
            Vec2::new(8.0, 12.0),
            style.anchor(Anchor::Left),
        );
        gui.text(format_args!("{:.0} s", self.seconds.max(0.0)), Vec2::new(240.0, 12.0), clock);
        gui.text(
            format_args!("Score {score}"),
            Vec2::new(472.0, 12.0),
            style.anchor(Anchor::Right),
        );
    }
}
