//! Messages to and from the page's scripts, and all of the crate's `unsafe`. See `page/bridge.js`.
#![allow(unsafe_code)]

use miniflow_core::Error;
use std::cell::{Cell, RefCell};
use std::time::Duration;

#[link(wasm_import_module = "miniflow")]
unsafe extern "C" {
    /// Takes the address and the length of each of a message's four parts. Gives the reply's length,
    /// or for an error the complement of that of its text.
    fn post(parts: *const [usize; 8]) -> isize;
    /// Writes the last reply there.
    fn copy_reply(to: *mut u8);
    safe fn milliseconds() -> f64;
}

/// The same in both directions.
#[derive(Clone, Copy, Default)]
pub(crate) struct Message<'a> {
    pub kind: &'a str,
    pub text: &'a str,
    pub bytes: &'a [u8],
    pub numbers: &'a [f64],
}

pub(crate) fn message(kind: &str) -> Message<'_> {
    Message { kind, ..Message::default() }
}

impl<'a> Message<'a> {
    pub fn text(self, text: &'a str) -> Self {
        Self { text, ..self }
    }

    pub fn bytes(self, bytes: &'a [u8]) -> Self {
        Self { bytes, ..self }
    }

    pub fn numbers(self, numbers: &'a [f64]) -> Self {
        Self { numbers, ..self }
    }

    /// 0 for one that is missing.
    pub fn number(&self, index: usize) -> f64 {
        self.numbers.get(index).copied().unwrap_or_default()
    }

    /// Gives what the page's handler returns, or throws.
    pub fn ask(self) -> Result<Vec<u8>, Error> {
        let Self { kind, text, bytes, numbers } = self;
        let at = |bytes: &[u8]| bytes.as_ptr().expose_provenance();
        let (at_numbers, count) = (at(bytemuck::cast_slice(numbers)), numbers.len());
        let (kind, text) = (kind.as_bytes(), text.as_bytes());
        let parts =
            [at(kind), kind.len(), at(text), text.len(), at(bytes), bytes.len(), at_numbers, count];
        // SAFETY: the page reads these slices, and only during the call.
        let outcome = unsafe { post(&parts) };
        let mut reply = vec![0; if outcome < 0 { !outcome } else { outcome } as usize];
        if !reply.is_empty() {
            // SAFETY: it has the length that the page has just given.
            unsafe { copy_reply(reply.as_mut_ptr()) };
        }
        if outcome < 0 { Err(Error::new(String::from_utf8_lossy(&reply))) } else { Ok(reply) }
    }

    pub fn ask_text(self) -> Result<String, Error> {
        String::from_utf8(self.ask()?).map_err(Error::new)
    }

    /// For a message whose failure is no reason to stop.
    pub fn send(self) {
        match self.ask() {
            Err(error) if self.kind != "log" => log::warn!("{error}"),
            _ => {}
        }
    }
}

/// Since the page was opened.
pub(crate) fn now() -> Duration {
    Duration::try_from_secs_f64(milliseconds() / 1000.0).unwrap_or_default()
}

pub(crate) fn since_1970() -> Duration {
    Duration::from_millis(
        message("date").ask_text().ok().and_then(|it| it.parse().ok()).unwrap_or(0),
    )
}

thread_local! {
    /// A message's numbers, and then its kind, text and bytes.
    static INBOX: Cell<Vec<f64>> = const { Cell::new(Vec::new()) };
}

/// Gives the page room for a message of so many bytes.
#[unsafe(no_mangle)]
extern "C" fn miniflow_reserve(size: usize) -> *mut f64 {
    let mut inbox = INBOX.take();
    inbox.resize(size.div_ceil(8), 0.0);
    let address = inbox.as_mut_ptr();
    INBOX.set(inbox);
    address
}

/// Handles the message in that room, whose parts have these lengths.
#[unsafe(no_mangle)]
extern "C" fn miniflow_receive(numbers: usize, kind: usize, text: usize, bytes: usize) {
    let inbox = INBOX.take();
    let (numbers, rest) = inbox.split_at(numbers);
    let (kind, rest) = bytemuck::cast_slice(rest).split_at(kind);
    let (text, rest) = rest.split_at(text);
    let [kind, text] = [kind, text].map(|it| str::from_utf8(it).unwrap_or_default());
    let message = Message { kind, text, bytes: &rest[..bytes], numbers };
    match kind {
        "mixer" => crate::mixer::receive(message),
        "trapped" => crate::host::HOST.with(|host| crate::host::report_crash(after_trap(host))),
        _ => crate::host::receive(message),
    }
    INBOX.set(inbox);
}

/// Takes a value that may have been borrowed when the module trapped.
fn after_trap<T>(cell: &RefCell<Option<T>>) -> Option<T> {
    // SAFETY: the page says "trapped" only once a trap has discarded every frame of the stack, so
    // no reference to the value is ever used again.
    unsafe { (*cell.as_ptr()).take() }
}
