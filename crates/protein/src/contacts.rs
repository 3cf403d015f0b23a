//! True contacts from a structure, and predicted ones with their file formats.

mod fields;
mod gathering;
mod json;
mod list;
mod map;
mod matrix;
mod reader;
mod row;
mod rr_writer;

pub use list::{ContactList, ScoredPair};
pub use map::{CONTACT_DISTANCE, ContactMap};
pub use rr_writer::{RrHeader, RrMode, write_rr};

/// The words that open the lines of a CASP RR file other than its sequence and its rows.
const RR_KEYWORDS: [&str; 9] =
    ["PFRMAT", "TARGET", "AUTHOR", "REMARK", "METHOD", "RMODE", "MODEL", "PARENT", "END"];
