//! Apache Parquet, read a column at a time straight into single precision.
//!
//! Text goes through the same checks as a cell of CSV. Dates, times, binary and nested columns are
//! left out with a note. Errors count rows where they would count lines.

#[cfg(test)]
mod tests;

use std::fs::File;
use std::panic::{AssertUnwindSafe, catch_unwind};

use contactrules_io::{Error, Observer, Result};
use parquet::basic::{ConvertedType, LogicalType, Type};
use parquet::column::reader::get_typed_column_reader;
use parquet::data_type::{
    BoolType, ByteArrayType, DataType, DoubleType, FixedLenByteArrayType, FloatType, Int32Type,
    Int64Type,
};
use parquet::file::reader::{FileReader, SerializedFileReader};
use parquet::schema::types::ColumnDescriptor;

use super::cells::{Builder, SAMPLE_ROWS};
use super::conventions::Conventions;
use super::numbers::{in_range, too_large};
use super::roles::{Column, Role};
use super::{DecimalMark, Dialect, Roles, Table};

const BATCH_ROWS: usize = 1 << 13;

/// A value of any type that rules can test.
#[derive(Clone, Copy)]
enum Value<'a> {
    Missing,
    Integer(i128),
    Single(f32),
    Double(f64),
    Text(&'a [u8]),
}

impl Value<'_> {
    fn text(self) -> std::borrow::Cow<'static, str> {
        match self {
            Self::Missing => "".into(),
            Self::Integer(number) => number.to_string().into(),
            Self::Single(number) if number.is_nan() => "".into(),
            Self::Double(number) if number.is_nan() => "".into(),
            Self::Single(number) => number.to_string().into(),
            Self::Double(number) => number.to_string().into(),
            Self::Text(bytes) => String::from_utf8_lossy(bytes).trim().to_owned().into(),
        }
    }

    fn number(self) -> f64 {
        match self {
            Self::Missing | Self::Text(_) => f64::NAN,
            Self::Integer(number) => number as f64,
            Self::Single(number) => number.into(),
            Self::Double(number) => number,
        }
    }
}

#[derive(Clone, Copy, PartialEq)]
enum Content {
    Numbers,
    Text,
    Other,
}

fn content(column: &ColumnDescriptor) -> Content {
    use ConvertedType as C;
    let is_time = matches!(
        column.logical_type_ref(),
        Some(LogicalType::Time { .. } | LogicalType::Timestamp { .. })
    );
    match (column.physical_type(), column.converted_type()) {
        _ if is_time || column.max_rep_level() > 0 => Content::Other,
        (_, C::DATE) => Content::Other,
        (_, C::TIME_MILLIS | C::TIME_MICROS | C::TIMESTAMP_MILLIS | C::TIMESTAMP_MICROS) => {
            Content::Other
        }
        (Type::INT32 | Type::INT64 | Type::FLOAT | Type::DOUBLE, _) | (_, C::DECIMAL) => {
            Content::Numbers
        }
        (Type::BOOLEAN, _) | (Type::BYTE_ARRAY, C::UTF8 | C::ENUM | C::NONE) => Content::Text,
        _ => Content::Other,
    }
}

pub(super) fn read(
    file: File,
    name: &str,
    dialect: &Dialect,
    roles: &Roles,
    observer: &dyn Observer,
) -> Result<Table> {
    let read = || {
        let source = Source(SerializedFileReader::new(file).map_err(damaged)?);
        source.table(name, dialect, roles, observer)
    };
    // The library panics on some damaged pages.
    let outcome = catch_unwind(AssertUnwindSafe(read));
    outcome
        .unwrap_or_else(|_| Err(damaged("a page is malformed")))
        .map_err(|error| error.in_file(name))
}

fn damaged(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot be read as Parquet: {cause}"))
}

struct Source(SerializedFileReader<File>);

impl Source {
    fn table(
        &self,
        file: &str,
        dialect: &Dialect,
        roles: &Roles,
        observer: &dyn Observer,
    ) -> Result<Table> {
        let note = |what: &str| observer.note(&format!("{file}: {what}"));
        let metadata = self.0.metadata().file_metadata();
        if metadata.num_rows() <= 0 {
            return Err(Error::new("the table has no rows"));
        }
        let descriptors = metadata.schema_descr().columns();
        // pandas stores its row labels as a last column, which would become the class.
        let name =
            |path: String| if path.starts_with("__index_level_") { String::new() } else { path };
        let names: Vec<String> = descriptors.iter().map(|own| name(own.path().string())).collect();
        let column_roles = roles.of(&names)?;
        let mut columns = Vec::new();
        for (place, (name, &role)) in names.iter().zip(&column_roles).enumerate() {
            let unusable =
                format!("column {name} holds dates, lists or other values that rules cannot test");
            let column = match (content(&descriptors[place]), role) {
                (_, Role::Ignored) => Column::LeftOut,
                (Content::Other, Role::Open) => {
                    note(&format!("{unusable}, and is left out"));
                    Column::LeftOut
                }
                (Content::Other, _) => return Err(Error::new(unusable)),
                (Content::Numbers, Role::Open | Role::Numeric(_)) if dialect.missing.is_none() => {
                    self.numbers(place, name, role)?
                }
                (Content::Numbers, _) => {
                    let decimal_mark = Some(DecimalMark::Point);
                    self.texts(
                        place,
                        name,
                        role,
                        &Dialect { decimal_mark, ..dialect.clone() },
                        &note,
                    )?
                }
                (Content::Text, _) => self.texts(place, name, role, dialect, &note)?,
            };
            columns.push(column);
        }
        roles.assemble(file, names, &column_roles, columns, observer)
    }

    fn numbers(&self, place: usize, name: &str, role: Role) -> Result<Column> {
        let mut numbers = role.numbers(0);
        self.for_each_row(place, name, |value, row| {
            let fault = || Error::new(too_large(name, value.text())).at_line(row);
            numbers.extend([in_range(value.number()).ok_or_else(fault)?]);
            Ok(())
        })?;
        Ok(Column::Numbers(numbers))
    }

    fn texts(
        &self,
        place: usize,
        name: &str,
        role: Role,
        dialect: &Dialect,
        note: &dyn Fn(&str),
    ) -> Result<Column> {
        let mut sample = Vec::new();
        // An error is how the walk is stopped early. A real one comes again in the second walk.
        let _ = self.for_each(place, |value| {
            sample.push(value.text());
            if sample.len() < SAMPLE_ROWS { Ok(()) } else { Err(Error::new("")) }
        });
        let mut conventions = Conventions::new(dialect, true);
        let cells = || sample.iter().map(|cell| cell.as_ref());
        let mut builder = Builder::new(name, role, cells(), &conventions);
        conventions.observe(cells());
        self.for_each_row(place, name, |value, row| {
            builder.push(&value.text(), row, &mut conventions)
        })?;
        builder.finish(&conventions, note)
    }

    /// With each row's number, and a check that the column has as many rows as the table.
    fn for_each_row(
        &self,
        place: usize,
        name: &str,
        mut visit: impl FnMut(Value, usize) -> Result<()>,
    ) -> Result<()> {
        let mut row = 0;
        self.for_each(place, |value| {
            row += 1;
            visit(value, row)
        })?;
        let is_whole = row as i64 == self.0.metadata().file_metadata().num_rows();
        is_whole
            .then_some(())
            .ok_or_else(|| damaged(format!("column {name} has the wrong number of rows")))
    }

    fn for_each(&self, place: usize, visit: impl FnMut(Value) -> Result<()>) -> Result<()> {
        let column = self.0.metadata().file_metadata().schema_descr().column(place);
        let is_decimal = column.converted_type() == ConvertedType::DECIMAL;
        let is_unsigned =
            matches!(column.converted_type(), ConvertedType::UINT_32 | ConvertedType::UINT_64);
        let divisor =
            (is_decimal && column.type_scale() > 0).then(|| 10f64.powi(column.type_scale()));
        let integer = move |signed: i128, unsigned: u64| match divisor {
            Some(divisor) => Value::Double(signed as f64 / divisor),
            None => Value::Integer(if is_unsigned { unsigned.into() } else { signed }),
        };
        let big_endian = move |bytes: &[u8]| {
            let sign = -i128::from(bytes.first().is_some_and(|&first| first >= 0x80));
            integer(bytes.iter().fold(sign, |number, &byte| number << 8 | i128::from(byte)), 0)
        };
        match column.physical_type() {
            Type::BOOLEAN => self.walk::<BoolType>(place, visit, |&own| {
                Value::Text(if own { b"true" } else { b"false" })
            }),
            Type::INT32 => self
                .walk::<Int32Type>(place, visit, |&own| integer(own.into(), (own as u32).into())),
            Type::INT64 => {
                self.walk::<Int64Type>(place, visit, |&own| integer(own.into(), own as u64))
            }
            Type::FLOAT => self.walk::<FloatType>(place, visit, |&own| Value::Single(own)),
            Type::DOUBLE => self.walk::<DoubleType>(place, visit, |&own| Value::Double(own)),
            Type::BYTE_ARRAY => self.walk::<ByteArrayType>(place, visit, |own| {
                if is_decimal { big_endian(own.data()) } else { Value::Text(own.data()) }
            }),
            Type::FIXED_LEN_BYTE_ARRAY => {
                self.walk::<FixedLenByteArrayType>(place, visit, |own| big_endian(own.data()))
            }
            Type::INT96 => Err(damaged("a timestamp is marked as a number")),
        }
    }

    fn walk<T: DataType>(
        &self,
        place: usize,
        mut visit: impl FnMut(Value) -> Result<()>,
        convert: impl Fn(&T::T) -> Value,
    ) -> Result<()> {
        let present =
            self.0.metadata().file_metadata().schema_descr().column(place).max_def_level();
        let (mut levels, mut stored) = (Vec::new(), Vec::new());
        for group in 0..self.0.num_row_groups() {
            let reader = self.0.get_row_group(group).and_then(|own| own.get_column_reader(place));
            let mut reader = get_typed_column_reader::<T>(reader.map_err(damaged)?);
            loop {
                levels.clear();
                stored.clear();
                let read = reader.read_records(BATCH_ROWS, Some(&mut levels), None, &mut stored);
                let rows = read.map_err(damaged)?.0;
                if rows == 0 {
                    break;
                }
                // A column that cannot be null stores no levels.
                levels.resize(rows, present);
                let mut values = stored.iter().map(&convert);
                for &level in &levels {
                    let value = if level == present { values.next() } else { None };
                    visit(value.unwrap_or(Value::Missing))?;
                }
            }
        }
        Ok(())
    }
}
