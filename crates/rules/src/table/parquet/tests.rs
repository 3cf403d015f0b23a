use std::io::Write;
use std::sync::Arc;

use contactrules_io::Notes;
use parquet::basic::Compression;
use parquet::data_type::{ByteArray, FixedLenByteArray};
use parquet::file::properties::WriterProperties;
use parquet::file::writer::{SerializedFileWriter, SerializedRowGroupWriter};
use parquet::schema::parser::parse_message_type;

use super::*;
use crate::Random;
use crate::testing::{chosen, contents, table_from};

const SCHEMA: &str = "message m {
    optional double x; required int32 big (UINT_32); required fixed_len_byte_array(2) price (DECIMAL(4,2));
    required boolean ripe; optional binary skin (UTF8); required binary quoted (UTF8);
    required int32 day (DATE); required int64 label; required int64 __index_level_0__;
}";

fn put<T: DataType>(
    group: &mut SerializedRowGroupWriter<Vec<u8>>,
    values: &[T::T],
    levels: Option<&[i16]>,
) {
    let mut column = group.next_column().unwrap().unwrap();
    column.typed::<T>().write_batch(values, levels, None).unwrap();
    column.close().unwrap();
}

/// Two groups of the same three rows.
fn file(compression: Compression, last_quoted: &str) -> Vec<u8> {
    let schema = Arc::new(parse_message_type(SCHEMA).unwrap());
    let properties = Arc::new(WriterProperties::builder().set_compression(compression).build());
    let mut writer = SerializedFileWriter::new(Vec::new(), schema, properties).unwrap();
    for _ in 0..2 {
        let mut group = writer.next_row_group().unwrap();
        let prices =
            [150i16, -25, 0].map(|cents| FixedLenByteArray::from(cents.to_be_bytes().to_vec()));
        put::<DoubleType>(&mut group, &[1.5, f64::NAN], Some(&[0, 1, 1]));
        put::<Int32Type>(&mut group, &[1, 2, i32::MIN], None);
        put::<FixedLenByteArrayType>(&mut group, &prices, None);
        put::<BoolType>(&mut group, &[true, false, true], None);
        put::<ByteArrayType>(&mut group, &["red", "green"].map(ByteArray::from), Some(&[1, 0, 1]));
        put::<ByteArrayType>(&mut group, &["1", "2.5", last_quoted].map(ByteArray::from), None);
        put::<Int32Type>(&mut group, &[1, 2, 3], None);
        put::<Int64Type>(&mut group, &[10, 2, 10], None);
        put::<Int64Type>(&mut group, &[7, 8, 9], None);
        group.close().unwrap();
    }
    writer.into_inner().unwrap()
}

fn read_bytes(bytes: &[u8], roles: &Roles, notes: &Notes) -> Result<Table> {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    Table::read(file.path(), &Dialect::default(), roles, notes)
}

#[test]
fn every_type_and_codec_reads_as_the_same_table_in_arff() {
    let expected = table_from(
        &("@attribute x real\n@attribute big real\n@attribute price real\n@attribute ripe {false,true}\n\
           @attribute skin {green,red}\n@attribute quoted real\n@attribute label {2,10}\n@data\n"
            .to_owned()
            + &"?,1,1.5,true,red,1,10\n1.5,2,-0.25,false,?,2.5,2\n?,2147483648,0,true,green,3,10\n".repeat(2)),
    );
    use Compression::*;
    for codec in [UNCOMPRESSED, SNAPPY, LZ4_RAW, GZIP(Default::default()), ZSTD(Default::default())]
    {
        let notes = Notes::default();
        let table = read_bytes(&file(codec, "3"), &Roles::default(), &notes).unwrap();
        assert_eq!(contents(&table), contents(&expected));
        assert!(notes.into_vec()[0].contains("column day holds dates"));
    }
}

#[test]
fn faults_are_named() {
    let fault = |bytes: &[u8], roles| read_bytes(bytes, &roles, &Notes::default()).unwrap_err();
    let stray = fault(&file(Compression::SNAPPY, "abc"), Roles::default());
    assert!(stray.line() == Some(3) && stray.cause().starts_with("column quoted holds numbers"));
    let whole = file(Compression::SNAPPY, "3");
    assert!(fault(&whole, chosen("day", &[], &[])).cause().starts_with("column day holds dates"));
    assert!(
        fault(&whole[..900], Roles::default()).cause().starts_with("cannot be read as Parquet")
    );
}

#[test]
fn damage_never_causes_a_panic() {
    let whole = file(Compression::UNCOMPRESSED, "3");
    let random = &mut Random::for_job(1, "test", &[]);
    let is_refused = |_: &usize| {
        let mut bytes = whole.clone();
        bytes[random.below(whole.len())] = random.below(256) as u8;
        read_bytes(&bytes, &Roles::default(), &Notes::default()).is_err()
    };
    assert!((0..1000).filter(is_refused).count() > 100);
}
