//! Any text is commands or an error, and a command reads back from its own text.
#![no_main]

use miniflow_core::command::{self, Command};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(text) = miniflow_core::json::decode(bytes) else { return };
    let Ok(commands) = command::parse(&text) else { return };
    assert_eq!(command::parse(&Command::join(&commands)).as_ref(), Ok(&commands));
    for command in &commands {
        let _ = (command.check_for_content(), command.check_usage(), command.release());
        for index in 0..3 {
            let _ = (command.point(index), command.count(index), command.switch(index));
            let _ = (command.value(index), command.op(index), command.tail(index));
        }
    }
});
