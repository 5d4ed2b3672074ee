//! Output for a program that has no console window of its own.
#![allow(unsafe_code)]

/// On Windows, connects a released game to the terminal that it was started from, if there is one.
/// Output that is redirected stays so.
pub(crate) fn attach() {
    #[cfg(windows)]
    {
        use windows_sys::Win32::System::Console::{ATTACH_PARENT_PROCESS, AttachConsole};
        // SAFETY: it takes no pointer, and only fails if there is a console already or none to attach to.
        unsafe { AttachConsole(ATTACH_PARENT_PROCESS) };
    }
}
