use super::*;
use miniflow_platform::{App, command, text::unstyled};

fn start() -> World {
    App::start_with(Ferry, ["--headless", "--ticks", "1"]).unwrap().world().clone()
}

fn tick(world: &mut World, commands: &str, ticks: usize) {
    command::parse(commands).unwrap().into_iter().for_each(|command| world.push(command));
    (0..ticks).for_each(|_| _ = world.tick());
}

#[test]
fn the_talk_types_out_pages_and_offers_its_choices_from_the_right() {
    let (mut world, mut pages) = (start(), Vec::new());
    tick(&mut world, "", 1);
    let whole = unstyled(&world.line().unwrap().text).to_string();
    while world.gui().find("choice 1").is_none() {
        let page = world.gui().find("text").unwrap();
        assert!(!page.overflows && world.content().fonts.is_right_to_left(page.text));
        pages.push(unstyled(page.text).to_string().replace('\u{200f}', ""));
        assert!(world.line().unwrap().is_typing);
        tick(&mut world, "", 400);
        if world.line().unwrap().is_typing {
            tick(&mut world, "+interact; -interact", 2);
        }
    }
    assert_eq!((pages.len(), pages.join(" ")), (2, whole));
    let area = |name| world.gui().find(name).unwrap().area;
    assert!(area("text").max.x > 300.0 && area("choice 2").max.x < 160.0);
    let at = area("choice 2").center();
    tick(&mut world, &format!("click {} {}", at.x, at.y), 2);
    assert_eq!(world.globals().int("crossed"), 2);
}

#[test]
fn a_row_is_mirrored_unless_its_window_says_not() {
    for (window, is_mirrored) in [(Window::hud("a"), true), (Window::hud("a").unmirrored(), false)]
    {
        let mut world = start();
        world.with(|cx| {
            cx.window(window, |ui, _| {
                _ = ui.row(|ui| ["1", "2"].into_iter().for_each(|it| _ = ui.button(it)))
            })
        });
        let left = |name| world.gui().find(name).unwrap().area.min.x;
        assert_eq!(left("1") > left("2"), is_mirrored);
    }
}

#[test]
fn a_text_field_goes_by_graphemes_in_the_direction_of_its_text() {
    let (mut world, mut name) = (start(), String::from("مَرْحَب"));
    world.with(|cx| cx.end_talk());
    for commands in ["", "", "+right; -right", "text \"\u{8}\"", "text \"ي\u{fdd0}\""] {
        tick(&mut world, commands, 1);
        world.with(|cx| cx.window(Window::modal("name"), |ui, _| _ = ui.text_field(&mut name, 20)));
    }
    assert_eq!(name, "مَرْيب");
}
