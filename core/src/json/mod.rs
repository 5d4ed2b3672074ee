//! JSON text in and out.
