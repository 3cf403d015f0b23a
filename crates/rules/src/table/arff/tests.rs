use contactrules_io::{Notes, Result, Silent, TextReader};

use super::*;
use crate::testing::{chosen, contents, random_table, table_from};
use crate::{Attribute, Kind, Random};

const HEADER: &str = "@relation r\n@attribute x real\n@attribute c {a,b}\n@data\n";

fn try_read(text: impl Into<Vec<u8>>) -> Result<Table> {
    read(TextReader::from_bytes("t.arff", text)?, &Silent)
}

fn written(table: &Table) -> Vec<u8> {
    let labels: Vec<u32> = table.labels().flatten().map(|class| class as u32).collect();
    let mut text = Vec::new();
    write_header(&mut text, "a relation", table.attributes()).unwrap();
    write_rows(&mut text, table.attributes(), table, &labels).unwrap();
    text
}

#[test]
fn every_dialect_gives_the_same_table() {
    let clean = table_from(&format!("{HEADER}1.5,b\n0,a\n?,b\n"));
    assert_eq!(format!("{:?}", clean.columns), "[[1.5, 0.0, NaN], [1.0, 0.0, 1.0]]");
    for text in [
        "% note\r\n@RELATION 'my data'\r\n\r\n@ATTRIBUTE\t'x'\tNUMERIC % cm\r\n@Attribute c{ 'a' , \"b\" }\r\n@DATA\r\n1.5,b\r\n0,a\r\n?,b",
        "My measurements\n@attribute x integer [0,9]\n@attribute c {a b}\n@data\n+15e-1 , 'b' % first\n\n,\n0.\ta\n,b,\n",
        "@attribute x real[0,9]\n@attribute c {a,b}\n@data\n{0 1.5, 1 b}\n{}\n{1 b,0 ?}\n",
    ] {
        assert_eq!(contents(&table_from(text)), contents(&clean), "{text}");
    }
}

#[test]
fn text_and_date_columns_are_left_out_with_a_note() {
    let text = "@attribute id string\n@attribute on date \"yyyy-MM-dd\"\n@attribute c {a,b}\n@data\n'x, y',2020-01-02,b";
    let notes = Notes::default();
    let table = read(TextReader::from_bytes("t.arff", text).unwrap(), &notes).unwrap();
    assert_eq!(table.columns, [[1.0]]);
    assert_eq!(notes.into_vec()[0], "t.arff: column id holds text or dates and is left out");
}

#[test]
fn a_column_of_numbers_or_strings_can_be_the_class_or_nominal() {
    let text = "@attribute y real\n@attribute s string\n@attribute id real\n@attribute x real\n@data\n\
        1.0,dog,1,5\n{1 cat,3 6}\n?,cat,3,7";
    let reader = TextReader::from_bytes("t.arff", text).unwrap();
    let table = read_as(reader, &chosen("y", &["s"], &["id"]), &Silent).unwrap();
    let expected = "@attribute s {cat,dog}\n@attribute x real\n@attribute y {0,1}\n@data\ndog,5,1\ncat,6,0\ncat,7,?";
    assert_eq!(contents(&table), contents(&table_from(expected)));
}

#[test]
fn faults_name_their_line_and_cause() {
    let row = |row: &str| format!("{HEADER}1,a\n{row}\n");
    for (text, message) in [
        (String::new(), "t.arff: the file is empty; expected an ARFF table"),
        ("x,c\n1,a\n".into(), "t.arff:2: not an ARFF table: it has no @attribute line"),
        ("@attribute x real\n".into(), "t.arff:1: the file ends before @data"),
        ("@attribute x real\n1,2\n".into(), "t.arff:2: expected @attribute or @data, found 1,2"),
        ("@attribute x real\n@attribute x real\n".into(), "t.arff:2: x is declared twice"),
        ("@attribute c {a,b\n".into(), "t.arff:1: c: its list of values has no closing }"),
        (HEADER.into(), "t.arff:4: the table has no rows after @data"),
        (row("2"), "t.arff:6: the row has 1 values, and 2 columns are declared"),
        (row("2,a,b"), "t.arff:6: the row has more values than the 2 columns declared"),
        (row("2,z"), "t.arff:6: z is not among the declared values of c"),
        (row("1.2.3,a"), "t.arff:6: x is numeric, but holds 1.2.3"),
        (row("1e60,a"), "t.arff:6: x is 1e60, which is too large for single precision"),
        (row("2,'a"), "t.arff:6: the quote ' is never closed"),
        (row("2,a,{3}"), "t.arff:6: the row has a weight, and weights are not supported"),
        (row("{2 a}"), "t.arff:6: 2 is no column from 0 to 1"),
        (row("{0 1"), "t.arff:6: the sparse row has no closing }"),
    ] {
        assert_eq!(try_read(text).unwrap_err().to_string(), message);
    }
}

#[test]
fn short_decimals_round_as_the_standard_library_does() {
    let random = &mut Random::for_job(1, "test", &[]);
    let numbers: Vec<String> = (0..5000)
        .map(|_| {
            let size = f64::from(random.unit() - 0.5) * 10f64.powi(random.below(12) as i32 - 3);
            format!("{size:.*}", random.below(14))
        })
        .collect();
    let table = table_from(&(HEADER.to_owned() + &numbers.join(",a\n") + ",a"));
    let expected = numbers.iter().map(|number| number.parse::<f64>().unwrap() as f32);
    assert!(table.columns[0].iter().copied().eq(expected));
}

#[test]
fn what_is_written_reads_back() {
    let mut table = random_table(700, 0.1, 2, 1, |row| usize::from(row[0] < 0.5));
    let awkward = ["?", "it's, {100%}\n", ""].map(String::from).to_vec();
    table.attributes[3] = Attribute::new("a \\ name", Kind::Nominal(awkward));
    assert_eq!(contents(&try_read(written(&table)).unwrap()), contents(&table));
}

#[test]
fn damage_never_causes_a_panic() {
    let whole = written(&random_table(4, 0.1, 2, 1, |_| 0));
    let random = &mut Random::for_job(1, "test", &[]);
    let mut refused = 0;
    for _ in 0..3000 {
        let mut bytes = whole[..whole.len() - random.below(60)].to_vec();
        for _ in 0..3 {
            let (at, marks) = (random.below(bytes.len()), b",{}'\"%?\\ \n-.e9\xff");
            bytes[at] = marks[random.below(marks.len())];
        }
        refused +=
            usize::from(try_read(bytes).inspect_err(|e| assert!(e.line().is_some())).is_err());
    }
    assert!(refused > 1500);
}
