//! Weka's attribute-relation file format, dense or sparse.
//!
//! String and date columns are left out, with a note, since rules cannot test them. Instance
//! weights and relational attributes are refused. The `arff` crate panics on sparse rows, and is
//! far slower than learning.

mod fields;
mod header;
mod rows;
#[cfg(test)]
mod tests;
mod writer;

use contactrules_io::{Observer, Result, TextReader};

use super::Table;
use crate::{Attribute, Kind};
pub use writer::{write_header, write_rows};

/// Reads a whole table.
pub fn read(mut reader: TextReader, observer: &dyn Observer) -> Result<Table> {
    let declared = header::read(&mut reader)?;
    let columns = rows::read(&mut reader, &declared)?;
    let (mut attributes, mut kept) = (Vec::new(), Vec::new());
    let last = declared.len() - 1;
    for (place, (declaration, column)) in declared.into_iter().zip(columns).enumerate() {
        // Were the last column left out, the one before it would silently become the class.
        match declaration.kind.or((place == last).then_some(Kind::Numeric)) {
            Some(kind) => {
                attributes.push(Attribute { name: declaration.name, kind });
                kept.push(column);
            }
            None => observer.note(&format!(
                "{}: column {} holds text or dates and is left out",
                reader.name(),
                declaration.name
            )),
        }
    }
    Ok(Table::new(reader.name(), attributes, kept))
}
