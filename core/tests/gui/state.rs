use crate::screen::*;
use miniflow_core::frame::Frame;
use miniflow_core::prelude::*;

#[test]
fn a_snapshot_holds_the_focus_the_scrolling_and_a_held_key() {
    let mut screen = Screen::with(Window::modal("w"), |ui, _| {
        _ = ui.list(3, |ui| (0..40).for_each(|row| _ = ui.item(row)))
    });
    screen.tick("+down");
    let mut copy = Screen(screen.0.clone());
    for _ in 0..40 {
        screen.tick("");
        copy.tick("");
    }
    assert_eq!((copy.visible(), copy.0.hash()), ("5 6 7".into(), screen.0.hash()));
}

#[test]
fn windows_are_covered_and_uncovered_with_their_scene() {
    let mut screen = Screen::of(|cx| {
        if cx.scene_name().is_empty() {
            cx.window(Window::modal("w"), |ui, cx| buttons(ui, cx.state, "a b c"));
        }
    });
    screen.tap("down");
    screen.0.with(|cx| cx.push_scene(Elsewhere));
    assert_eq!((screen.tick("+up; -up"), screen.focus()), ("game walk".into(), "nothing".into()));
    screen.0.with(|cx| cx.pop_scene());
    assert_eq!(screen.tap("down"), "c");
}

#[test]
fn in_a_pause_menus_work_and_the_windows_of_classes_stand_still() {
    let mut screen = Screen::of(|cx| {
        if cx.time.paused {
            cx.time.paused =
                !cx.window(Window::modal("pause").layer(0), |ui, _| ui.button("Resume").clicked());
        }
    });
    screen.0.with(|cx| _ = cx.spawn(Sign, Vec2::ZERO));
    screen.tick("");
    screen.0.with(|cx| cx.time.paused = true);
    assert_eq!(
        (screen.tap("nothing nothing"), screen.visible()),
        ("Resume Resume".into(), "Resume Read".into())
    );
    assert_eq!(screen.tap("interact nothing"), "Resume Read");
}

#[test]
fn the_text_of_an_entity_moves_with_it_and_goes_with_it() {
    let (mut world, mut frame) = (World::default(), Frame::default());
    let text = world.with(|cx| {
        let me = cx.spawn_text(format_args!("-{}", 7), Vec2::splat(50.0), TextStyle::default());
        me.set_velocity(Vec2::UP * 50.0);
        me.set_z(3);
        me.entity()
    });
    world.draw(&mut frame);
    let drawn: Vec<_> =
        frame.drawings().iter().map(|(depth, it)| (depth.z(), (it.to - it.from).round())).collect();
    assert_eq!((world.text_of(text), drawn), (Some("-7"), vec![(3, Vec2::UP); 2]));
    world.with(|cx| cx.destroy(text));
    world.draw(&mut frame);
    assert_eq!((world.text_of(text), frame.drawings().len()), (None, 0));
}
