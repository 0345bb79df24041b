//! The bridge to the page. `page/library.js` writes a request into this module's memory, and reads the reply from it.

mod requests;

use std::cell::RefCell;

use serde_json::json;

thread_local! {
    /// The request, and then the reply.
    static BUFFER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of `len` bytes, and gives its address.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(len: usize) -> *mut u8 {
    BUFFER.set(vec![0; len]);
    BUFFER.with_borrow_mut(|buffer| buffer.as_mut_ptr())
}

/// Answers the request, and gives the reply's address. The first `json_len` bytes are JSON, and any others are a file.
#[unsafe(no_mangle)]
pub extern "C" fn answer(json_len: usize) -> *const u8 {
    let buffer = BUFFER.take();
    let (request, file) = buffer.split_at(json_len);
    let reply = match requests::answer(request, file) {
        Ok(value) => json!({ "value": value }),
        Err(error) => json!({ "error": error.to_string() }),
    };
    BUFFER.set(reply.to_string().into_bytes());
    BUFFER.with_borrow(|buffer| buffer.as_ptr())
}

/// The length of the reply in bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reply_len() -> usize {
    BUFFER.with_borrow(Vec::len)
}
