//! The C library's idea of text, which Xlib goes by.
#![allow(unsafe_code)]

use std::ffi::{c_char, c_int};

/// The same in glibc and musl.
const LC_CTYPE: c_int = 0;

unsafe extern "C" {
    fn setlocale(category: c_int, locale: *const c_char) -> *mut c_char;
}

/// A Rust program stays in the "C" locale, where SDL silently drops a title that is not Latin-1.
/// Call this before SDL starts its threads.
pub(crate) fn use_utf8() {
    // SAFETY: the names are C strings, and the result is only compared. Rust's own code reads no locale.
    unsafe {
        if setlocale(LC_CTYPE, c"C.UTF-8".as_ptr()).is_null() {
            setlocale(LC_CTYPE, c"".as_ptr());
        }
    }
}
