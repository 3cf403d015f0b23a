use contactrules_io::{Notes, Silent};

use super::*;
use crate::testing::{chosen, contents, table_from};
use crate::{Examples, Kind, Random};

fn read_with(
    text: impl Into<Vec<u8>>,
    dialect: &Dialect,
    roles: &Roles,
) -> (Result<Table>, Vec<String>) {
    let notes = Notes::default();
    let table =
        Table::read_text(TextReader::from_bytes("t", text).unwrap(), dialect, roles, &notes);
    (table, notes.into_vec())
}

fn plain(text: &str) -> (Result<Table>, Vec<String>) {
    read_with(text, &Dialect::default(), &Roles::default())
}

fn fault(text: &str) -> String {
    plain(text).0.unwrap_err().to_string()
}

/// More rows than are sampled.
fn long(row: &str) -> String {
    row.repeat(SAMPLE_ROWS + 10)
}

#[test]
fn every_way_of_saving_gives_the_same_table() {
    let clean = table_from(
        "@attribute x real\n@attribute 'skin tone' {green,red}\n@attribute class {2,10}\n@data\n\
         1234.5,red,10\n-0.25,?,2\n?,green,2\n",
    );
    for text in [
        "x,skin tone,class\n1234.5,red,10\n-0.25,,2\n,green,2",
        "x\tskin tone\tclass\r\n1234.5\tred\t10.0\r\n-.25\tNA\t2.0\r\nnan\tgreen\t2.0\r\n",
        "\u{feff}sep=;\nx;skin tone;class\n1234,5;red;10\n-0,25;?;2\n#N/A;green;2\n",
        "Fruit, by size, 2024;;;\n;;;\nx;\"skin\ntone\";class;\n1.234,5;red;10;\n;;;\n\n−0,25;;2;\n-;green;2;\n",
        "Exported by,Ann,\n\nx,skin tone,class\n\"1,234.50\",red,10\n(0.25),null,2\nNone,green,2\n,,\n",
        "# made by a script, twice\n\"x\",\"skin tone\",\"class\"\n\"1234,5\",\"red\",\"10\"\n\"-0,25\",\"\",\"2\"\n\"\",\"green\",\"2\"\n",
        "x | skin tone | class\n1234.5 | 'red' | 10\nx | skin tone | class\n-25% | | 2\n? | \"green\" | 2\n",
        ",x,skin tone,class\n0,1234.5,red,10\n1,-0.25,,2\n2,,green,2\n",
        ";;;\n;x;skin tone;class\n;1234.5;red;10\n;-0.25;;2\n;;green;2\n",
    ] {
        assert_eq!(contents(&plain(text).0.expect(text)), contents(&clean), "{text}");
    }
}

#[test]
fn a_stray_word_among_numbers_is_an_error_wherever_it_is() {
    let stray = |line| format!("t:{line}: column x holds numbers, but here it has \"abc\"");
    let late = SAMPLE_ROWS + 12;
    for (rows, line) in [
        ("abc,a\n1,b\n2,a\n".to_owned(), 2),
        ("1,a\n\n\"2\",\"b\nb\"\nabc,a\n".to_owned(), 6),
        (long("1,a\n") + "abc,a\n", late),
        (long(",a\n") + "abc,a\n1,b\n2,b\n", late),
        ("abc,a\n".to_owned() + &long(",a\n") + "1,b\n2,b\n", 2),
    ] {
        let error = fault(&format!("x,class\n{rows}"));
        assert!(error.starts_with(&stray(line)), "{error}");
    }
}

#[test]
fn faults_name_their_line_and_cause() {
    for (text, message) in [
        (" \n", "t: the file is empty"),
        ("PK\x03\x04\0\0", "t: this is a workbook"),
        ("x\0,\0y\0", "t: this is neither Parquet nor text"),
        ("x,class\n", "t:1: the table has no rows under its header"),
        ("x y class\n1 2 a\n", "t:1: found one column"),
        (
            "kind,,class\nodd,one,out\na,b,c\na,d,c\n",
            "t:1: the columns may be named here or in line 2",
        ),
        ("x,x,class\n1,2,a\n", "t:1: two columns are named x"),
        ("1,2,a\n3,4,b\n", "t:1: this looks like data"),
        ("y,n,a\nn,n,b\ny,y,a\n", "t:1: this looks like data"),
        ("x,y,class\n1,2,a\n3,b\n4,5,a\n", "t:3: the row has 2 cells, and the table has 3 columns"),
        (
            "x,class\n1,a\n2,5,b\n3,a\n",
            "t:3: the row has 3 cells, and the table has 2 columns; a cell with a comma",
        ),
        (
            "x,class\n1,5,a\n2,5,b\n3,5,a\n",
            "t:2: the row has 3 cells, and the table has 2 columns; a cell with a comma",
        ),
        ("x,class\n1,a\n2,\"b\n3,a\n", "t:3: a quote is never closed"),
        (
            "x;class\n1,5;a\n2,5;b\n3.5;a\n",
            "t:4: x is 3.5, but the table's decimal mark is a comma",
        ),
        ("x;class\n1.234;a\n2;b\n", "t:2: x is 1.234, which may be decimals or thousands"),
        ("x,class\n\"1,234\",a\n2,b\n", "t:2: x is 1,234, which may be decimals or thousands"),
        ("x,class\n1,a\ninf,b\n", "t:3: x is inf, which is too large"),
    ] {
        assert!(fault(text).starts_with(message), "{text:?}: {}", fault(text));
    }
    let measured: String = (0..90).map(|n| format!("a,{}.5\n", n / 3)).collect();
    assert!(fault(&format!("x,y\n{measured}")).starts_with("t: y has too many values for a class"));
}

#[test]
fn options_settle_what_a_file_leaves_open() {
    let first_column = |text: &str, dialect| {
        format!("{:?}", read_with(text, &dialect, &Roles::default()).0.unwrap().columns[0])
    };
    let marked = |mark| Dialect { decimal_mark: Some(mark), ..Dialect::default() };
    assert_eq!(first_column("x;c\n1.234;a\n", marked(DecimalMark::Comma)), "[1234.0]");
    assert_eq!(first_column("x;c\n1.234;a\n", marked(DecimalMark::Point)), "[1.234]");
    let spaced = Dialect { separator: Some(b' '), ..Dialect::default() };
    assert_eq!(first_column("x c\n1 a,b\n2 b,a\n", spaced), "[1.0, 2.0]");
    let headed = |line| Dialect { header_line: Some(line), ..Dialect::default() };
    assert_eq!(first_column("1,a\n2,b\n", headed(0)), "[1.0, 2.0]");
    assert_eq!(first_column("a,title\n400,class\n2,b\n", headed(2)), "[2.0]");
    let missing = Dialect { missing: Some(vec!["-999".into()]), ..Dialect::default() };
    assert_eq!(first_column("x,c\n-999,a\n2,b\n", missing.clone()), "[NaN, 2.0]");
    assert_eq!(first_column("x,c\nNA,a\nEU,b\n", missing), "[1.0, 0.0]");
}

#[test]
fn columns_are_chosen_by_name_or_number() {
    let text = "kind,id,doors,x\nb,1,5more,7\na,oops,2,8\na,3,4,9\n";
    let read = |roles| read_with(text, &Dialect::default(), &roles).0;
    let expected = "@attribute doors {2,4,5more}\n@attribute x real\n@attribute kind {a,b}\n@data\n\
        5more,7,b\n2,8,a\n4,9,a";
    for roles in [chosen("kind", &["doors"], &["id"]), chosen("1", &["3"], &["2"])] {
        assert_eq!(contents(&read(roles).unwrap()), contents(&table_from(expected)));
    }
    let error = read(chosen("5", &[], &[])).unwrap_err();
    assert_eq!(
        error.cause(),
        "there is no column 5; give a number from 1 to 4, or one of kind, id, doors, x"
    );
}

#[test]
fn a_second_table_takes_its_kinds_from_the_first() {
    let first =
        table_from("@attribute code {a,1}\n@attribute x real\n@attribute c {p,q}\n@data\na,1,p");
    let like = Roles::Like(first.attributes().to_vec());
    let read = |text| read_with(text, &Dialect::default(), &like).0;
    let second = read("x,other,code\n,1,1\n,oops,1\n").unwrap();
    let kinds: Vec<&Kind> = second.attributes().iter().map(|own| &own.kind).collect();
    assert_eq!(kinds, [&Kind::Numeric, &Kind::Nominal(vec!["1".into()])]);
    assert_eq!(read("x,code\nbig,a\n").unwrap_err().line(), Some(2));
    assert_eq!(
        read("x,c\n1,p\n").unwrap_err().to_string(),
        "t:1: the model needs a column named code"
    );
}

#[test]
fn nothing_is_left_out_or_taken_for_text_in_silence() {
    let row = |n: usize| {
        format!(
            "{n},name{n},{} kg,,{},{}\n",
            n % 3,
            ["yes", "Yes", "NA"][n % 3],
            ["a", "b", ""][n % 3]
        )
    };
    let (table, notes) = plain(&format!(
        "My data\nn,name,mass,none,ok,class\n{}",
        (0..30).map(row).collect::<String>()
    ));
    assert_eq!(table.unwrap().attributes().len(), 4);
    let expected = [
        "the header is line 2",
        "column mass is read as categories, though \"0 kg\" holds a number",
        "column none is empty",
        "column ok has NA, which counts as missing",
        "column ok has both \"Yes\" and \"yes\"",
        "column n only counts the rows",
        "column name is left out",
        "column class is missing in 10 rows",
    ];
    assert_eq!(notes.len(), expected.len(), "{notes:?}");
    for (note, start) in notes.iter().zip(expected) {
        assert!(note.starts_with(&format!("t: {start}")), "{note}");
    }
}

#[test]
fn a_column_of_endless_ids_is_dropped_while_it_is_read() {
    let rows: String = (0..70_000).map(|n| format!("id{n},{},a\n", n % 7)).collect();
    let (table, notes) = plain(&format!("id,x,class\n{rows}"));
    assert_eq!(table.map(|table| (table.count(), table.attributes().len())), Ok((70_000, 2)));
    assert_eq!(notes, ["t: column id has over 65536 different texts and is left out"]);
}

#[test]
fn damage_never_causes_a_panic() {
    let whole = "Title;;\nx;y;class\n1,5;\"a b\";p\n2;;q\n-3;c;p\n".as_bytes();
    let random = &mut Random::for_job(1, "test", &[]);
    let mut read = 0;
    for _ in 0..5000 {
        let mut bytes = whole[..whole.len() - random.below(40)].to_vec();
        for _ in 0..3 {
            let (at, marks) = (random.below(bytes.len()), b",;\t'\"%? \n\r-.e9(\xff");
            bytes[at] = marks[random.below(marks.len())];
        }
        let dialect = Dialect {
            header_line: [None, None, Some(0), Some(2)][random.below(4)],
            ..Dialect::default()
        };
        let reader = TextReader::from_bytes("t", bytes).unwrap();
        let outcome = Table::read_text(reader, &dialect, &Roles::default(), &Silent);
        read +=
            usize::from(outcome.inspect_err(|error| assert_eq!(error.file(), Some("t"))).is_ok());
    }
    assert!((200..4800).contains(&read), "{read}");
}
