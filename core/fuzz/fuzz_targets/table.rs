//! Any bytes are a game's table or a table of strings that can be used, or a list of mistakes.
#![no_main]

mod game;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    for role in
        ["items.json", "strings/en.json", "strings/pl.json", "strings/pl.po", "strings/pl.csv"]
    {
        let mut world = game::start(&game::files().with(&format!("assets/{role}"), bytes));
        let strings = world.content().strings.clone();
        strings.export("pl");
        world.with(|cx| {
            _ = cx.set_language("pl");
            for key in strings.keys().take(16) {
                cx.text(key).with("count", 2).to_string();
            }
            for (_, item) in cx.catalog().items.iter().take(16) {
                if cx.holds(&item.sold_if) {
                    cx.apply(&item.on_use);
                }
            }
        });
        world.tick();
    }
});
