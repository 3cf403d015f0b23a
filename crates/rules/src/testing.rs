//! Tables for the tests.

use contactrules_io::{Silent, TextReader};

use crate::{
    Attribute, Condition, CutPoints, Examples, Kind, Random, Resolution, Roles, Table,
    TrainingIndex, arff,
};

pub fn table_from(text: &str) -> Table {
    arff::read(TextReader::from_bytes("test.arff", text).unwrap(), &Silent).unwrap()
}

/// As text, so that one NaN equals another.
pub fn contents(table: &Table) -> String {
    let column = |at| (0..table.count() as u32).map(|row| table.value(at, row)).collect::<Vec<_>>();
    let columns: Vec<_> = (0..table.attributes().len()).map(column).collect();
    format!("{:?} {columns:?}", table.attributes())
}

pub fn chosen(class: &str, nominal: &[&str], ignore: &[&str]) -> Roles {
    let [nominal, ignore] =
        [nominal, ignore].map(|own| own.iter().map(|&name| name.into()).collect());
    Roles::Chosen { class: Some(class.into()), nominal, ignore }
}

pub fn names(count: usize) -> Vec<String> {
    (0..count).map(|value| format!("v{value}")).collect()
}

/// Random rows whose class is `class_of` them. Columns 0 and 1 are fractions, 2 is an integer from
/// -5 to 5, and 3, 4 and 5 are nominal with 3, 7 and 40 values.
pub fn random_table(
    rows: usize,
    unknown: f32,
    class_count: usize,
    seed: u64,
    class_of: impl Fn([f32; 6]) -> usize,
) -> Table {
    let random = &mut Random::for_job(seed, "table", &[]);
    let mut columns = vec![Vec::new(); 7];
    for _ in 0..rows {
        let [c, d, e, f] = [11, 3, 7, 40].map(|values| random.below(values) as f32);
        let row = [random.unit(), random.unit(), c - 5.0, d, e, f];
        for (column, value) in columns.iter_mut().zip(row) {
            column.push(if random.chance(unknown) { f32::NAN } else { value });
        }
        columns[6].push(class_of(row) as f32);
    }
    let nominal = [3, 7, 40, class_count].map(|values| Kind::Nominal(names(values)));
    let kinds = vec![Kind::Numeric; 3].into_iter().chain(nominal);
    let attributes = kinds.zip('a'..).map(|(kind, name)| Attribute::new(name, kind));
    Table::new("random", attributes.collect(), columns)
}

pub fn cut_points_of(table: &Table) -> CutPoints {
    let inputs = table.attributes().split_last().unwrap().1;
    let resolution = Resolution { max_cuts: 40, tail: 0.0 };
    CutPoints::choose(inputs, table, resolution, &mut Random::for_job(1, "cuts", &[]))
}

pub fn index_of<'a>(table: &'a Table, cut_points: &'a CutPoints) -> TrainingIndex<'a> {
    let labels: Vec<u32> = table.labels().flatten().map(|class| class as u32).collect();
    let random = &mut Random::for_job(1, "index", &[]);
    TrainingIndex::new(cut_points, table, &labels, table.classes().unwrap().len(), random)
}

#[track_caller]
pub fn assert_near(found: f32, expected: f32) {
    assert!((found - expected).abs() < 1.5e-6, "{found} is not {expected}");
}

/// Hard enough to need many rules on all the columns.
pub fn tangled(row: [f32; 6]) -> usize {
    (row[0] * 2.0 + row[1] + row[2].abs() / 4.0 + row[3] + row[4] % 2.0 + row[5] / 20.0) as usize
        % 3
}

pub fn holds(conditions: &[Condition], table: &Table, row: usize) -> bool {
    conditions.iter().all(|condition| condition.holds(table.value(condition.attribute, row as u32)))
}

pub fn read_rules(text: &str, table: Option<&Table>) -> contactrules_io::Result<crate::Ensemble> {
    crate::biohel::text::read([TextReader::from_bytes("rules.txt", text)], table, &Silent)
}

pub fn ensemble_from(text: &str) -> crate::Ensemble {
    read_rules(text, None).unwrap()
}

/// Copies of `text`, each cut short a little and with three bytes overwritten by `marks`.
pub fn damaged(text: &str, marks: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Random::for_job(1, "test", &[]);
    (0..3000).map(move |_| {
        let mut bytes = text.as_bytes()[..text.len() - random.below(10)].to_vec();
        for _ in 0..3 {
            let at = random.below(bytes.len());
            bytes[at] = marks[random.below(marks.len())];
        }
        bytes
    })
}
