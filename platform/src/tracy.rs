//! What the Tracy profiler is told. Without the `tracy` feature these functions are empty.
#![cfg_attr(not(feature = "tracy"), allow(unused_variables))]

#[cfg(feature = "tracy")]
use {std::cell::RefCell, tracy_client::Client};

#[cfg(feature = "tracy")]
thread_local! {
    /// `None` for a zone that began while no viewer was there.
    static OPEN: RefCell<Vec<Option<tracy_client::Span>>> = const { RefCell::new(Vec::new()) };
}

pub(crate) fn name_thread(name: &str) {
    #[cfg(feature = "tracy")]
    Client::start().set_thread_name(name);
}

#[inline]
pub(crate) fn begin(name: &str, class: Option<&str>) {
    #[cfg(feature = "tracy")]
    {
        let client = Client::start();
        let span = Client::is_connected().then(|| {
            let name = class.map_or_else(|| name.into(), |class| format!("{class}::{name}"));
            client.span_alloc(Some(&name), &name, "", 0, 0)
        });
        OPEN.with_borrow_mut(|open| open.push(span));
    }
}

#[inline]
pub(crate) fn end() {
    #[cfg(feature = "tracy")]
    drop(OPEN.with_borrow_mut(Vec::pop));
}

#[inline]
pub(crate) fn mark_frame() {
    #[cfg(feature = "tracy")]
    Client::start().frame_mark();
}
