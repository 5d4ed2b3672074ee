use crate::game::{Play, with_nodes};

const PRESS: &str = "+interact; wait 1; -interact; wait 1";
const QUESTION: &str = r#""start": ["Which?", {"choices": [{"say": "A", "do": "set :pick 1"}, {"say": "B", "do": "set :pick 2"}]}]"#;

fn talking(nodes: &str, speed: u32) -> Play {
    let mut play = Play::new(with_nodes(nodes));
    play.run(&format!("text_speed {speed}; talk smith; wait 1"));
    play
}

#[test]
fn it_types_at_the_text_speed_and_a_press_hurries_it() {
    let mut play = talking(r#""start": ["0123456789", "0123456789.", "End"]"#, 50);
    assert!(play.run("wait 8").world.line().unwrap().is_typing);
    assert!(!play.run("wait 1").world.line().unwrap().is_typing);
    assert!(play.run(PRESS).world.line().unwrap().is_typing);
    let line = play.run(PRESS).world.line().unwrap();
    assert_eq!((&*line.text, line.is_typing), ("0123456789.", false));
}

#[test]
fn a_long_line_is_paged_with_no_word_lost_or_cut_off() {
    let words: Vec<_> = (0..120).map(|n| format!("wörd{n}")).collect();
    let mut play = talking(&format!(r#""start": "{}""#, words.join(" ")), 0);
    let mut pages = Vec::new();
    while play.world.is_talking() {
        assert!(play.world.gui().elements().all(|element| !element.overflows));
        pages.push(play.world.gui().find("text").unwrap().text.to_owned());
        play.run("click 5 5; wait 2");
    }
    assert!(pages.len() > 2);
    assert_eq!(pages.join(" ").split_whitespace().collect::<Vec<_>>(), words);
}

#[test]
fn keys_the_stick_and_the_mouse_pick_choices() {
    talking(QUESTION, 0).run(PRESS).run("expect :pick eq 1");
    for down in ["+down; wait 1; -down; wait 1", "axis move_y 1; wait 1; axis move_y 0; wait 1"] {
        let mut play = talking(QUESTION, 0);
        assert_eq!(play.run(down).world.line().unwrap().selected, 1);
        play.run(PRESS).run("expect :pick eq 2");
    }
    let mut play = talking(QUESTION, 0);
    let at = play.world.gui().find("choice 2").unwrap().area.center();
    play.run(&format!(
        "click 1 1; wait 2; expect :pick eq 0; click {} {}; wait 1; expect :pick eq 2",
        at.x, at.y
    ));
}

#[test]
fn choices_wait_for_the_line_and_the_press_that_hurries_it_picks_none() {
    let mut play = talking(QUESTION, 1);
    assert!(play.world.gui().find("choice 1").is_none());
    play.run(PRESS).run("expect :pick eq 0");
    assert!(play.world.gui().find("choice 1").is_some());
}

#[test]
fn it_goes_on_while_the_scene_is_paused() {
    let mut play = talking(QUESTION, 0);
    play.with(|cx| cx.time.paused = true);
    play.run("wait 2").run(PRESS).run("expect :pick eq 1");
}

#[test]
fn typing_and_waiting_allocate_nothing() {
    let mut play = talking(&format!(r#""start": "{}""#, "word ".repeat(20)), 45);
    play.run("wait 3");
    let count = allocation_counter::measure(|| (0..60).for_each(|_| _ = play.world.tick()));
    assert_eq!(count.count_total, 0);
}
