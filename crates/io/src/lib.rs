//! What every reader and writer needs, whatever its format: opening text, errors that say where
//! the input went wrong, atomic writes, callbacks for progress and notes, and large arrays.

mod atomic;
mod error;
mod observer;
mod pages;
mod stored;
mod text;

pub use atomic::{PARTIAL_PREFIX, check_not_input, make_folder, write_atomically};
pub use error::{Error, Result};
pub use observer::{Notes, Observer, Silent};
pub use pages::Pages;
pub use stored::{Digest, StoredFormat};
pub use text::{Limit, Line, TextReader};
