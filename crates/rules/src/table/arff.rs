//! Weka's attribute-relation file format, dense or sparse.
//!
//! String and date columns are left out, with a note, unless they are wanted as categories.
//! Instance weights and relational attributes are refused. The `arff` crate panics on sparse rows,
//! and is far slower than learning.

pub(crate) mod fields;
mod header;
mod rows;
#[cfg(test)]
mod tests;
mod writer;

use contactrules_io::{Error, Observer, Result, TextReader};

use super::roles::Role;
use super::{Roles, Table};
pub use writer::{write_header, write_rows};

/// Reads a whole table whose last column is the class.
pub fn read(reader: TextReader, observer: &dyn Observer) -> Result<Table> {
    read_as(reader, &Roles::default(), observer)
}

pub(super) fn read_as(
    mut reader: TextReader,
    roles: &Roles,
    observer: &dyn Observer,
) -> Result<Table> {
    let declared = header::read(&mut reader)?;
    let names: Vec<String> = declared.iter().map(|column| column.name.clone()).collect();
    let column_roles = roles.of(&names).map_err(|error: Error| error.in_file(reader.name()))?;
    let columns = rows::read(&mut reader, &declared, &column_roles)?;
    for (column, &role) in declared.iter().zip(&column_roles) {
        if column.kind.is_none() && role == Role::Open {
            let (file, name) = (reader.name(), &column.name);
            observer.note(&format!("{file}: column {name} holds text or dates and is left out"));
        }
    }
    roles.assemble(reader.name(), names, &column_roles, columns, observer)
}
