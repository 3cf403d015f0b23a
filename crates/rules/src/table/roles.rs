//! What each column of a file is for, whatever the file's format.

use std::collections::{HashMap, HashSet};

use contactrules_io::{Error, Observer, Result};

use super::origin::{Held, Numbers};
use super::{Table, count_codes};
use crate::{Attribute, Examples, Kind};

/// Up to this many values, a column is taken for categories however few its rows.
const FEW_VALUES: usize = 20;
/// The counts of a rule and of a confusion matrix grow with the classes.
pub(super) const MAX_CLASSES: usize = 4096;

/// What is wanted of a file's columns.
#[derive(Debug, Clone)]
pub enum Roles {
    /// To learn from. A column is given by its name, or by its number from 1.
    Chosen {
        /// By default the last column that is not ignored.
        class: Option<String>,
        /// Columns whose values are categories, even if they look like numbers or ids.
        nominal: Vec<String>,
        /// Columns to leave out.
        ignore: Vec<String>,
    },
    /// Only those that another table or a model has, by name and of the same kind. The last is the class.
    Like(Vec<Attribute>),
}

impl Default for Roles {
    fn default() -> Self {
        Self::Chosen { class: None, nominal: Vec::new(), ignore: Vec::new() }
    }
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Role {
    /// Whatever the file declares or its values show.
    Open,
    /// Counted from this origin.
    Numeric(f64),
    Nominal,
    Class,
    Ignored,
}

impl Role {
    /// Where the column's numbers will be kept, after `gaps` missing ones.
    pub fn numbers(self, gaps: usize) -> Numbers {
        Numbers::new(if let Self::Numeric(origin) = self { Some(origin) } else { None }, gaps)
    }
}

/// A column as a reader gives it.
pub(super) enum Column {
    Numbers(Numbers),
    Codes(Kind, Vec<f32>),
    LeftOut,
}

impl Roles {
    /// The role of each of a file's columns. One with no name is ignored, unless it is asked for.
    pub(super) fn of(&self, names: &[String]) -> Result<Vec<Role>> {
        let mut seen = HashSet::new();
        if let Some(name) = names.iter().find(|name| !name.is_empty() && !seen.insert(*name)) {
            return Err(Error::new(format!("two columns are named {name:.60}")));
        }
        match self {
            Self::Like(wanted) => {
                let mut inputs = wanted.iter().take(wanted.len().saturating_sub(1));
                match inputs.find(|input| !seen.contains(&input.name)) {
                    Some(absent) => Err(Error::new(no_column(&absent.name))),
                    None => Ok(roles_like(wanted, names)),
                }
            }
            Self::Chosen { class, nominal, ignore } => {
                let usual =
                    |name: &String| if name.is_empty() { Role::Ignored } else { Role::Open };
                let mut roles: Vec<Role> = names.iter().map(usual).collect();
                for (columns, role) in [(nominal, Role::Nominal), (ignore, Role::Ignored)] {
                    for column in columns {
                        roles[find(column, names)?] = role;
                    }
                }
                let class = match class {
                    Some(column) => Some(find(column, names)?),
                    None => roles.iter().rposition(|&role| role != Role::Ignored),
                };
                roles[class.ok_or_else(|| Error::new("every column is ignored"))?] = Role::Class;
                Ok(roles)
            }
        }
    }

    /// Joins what a reader found, with the class last.
    pub(super) fn assemble(
        &self,
        file: &str,
        names: Vec<String>,
        roles: &[Role],
        columns: Vec<Column>,
        observer: &dyn Observer,
    ) -> Result<Table> {
        let mut kept = Vec::new();
        for ((name, &role), column) in names.into_iter().zip(roles).zip(columns) {
            let note = |what: &str| observer.note(&format!("{file}: column {name} {what}"));
            let (kind, (values, origin)) = match column {
                Column::Numbers(numbers) => {
                    let Held { values, origin, is_blurred } = numbers.finish();
                    if is_blurred {
                        note(
                            "has both small numbers and large, close ones, and seven digits cannot tell them all apart",
                        );
                    }
                    (Kind::Numeric, (values, origin))
                }
                Column::Codes(kind, codes) => (kind, (codes, 0.0)),
                Column::LeftOut => continue,
            };
            match (role, &kind) {
                (Role::Open, Kind::Nominal(own)) if is_mostly_distinct(&values, own.len()) => {
                    note(
                        "is left out, since like an id it differs in most rows; --nominal keeps it",
                    );
                    continue;
                }
                (Role::Open, Kind::Numeric) if counts_rows(&values) => {
                    note("only counts the rows; --ignore leaves it out");
                }
                (Role::Class, Kind::Nominal(own)) => {
                    let is_learnt = matches!(self, Self::Chosen { .. });
                    if own.len() > MAX_CLASSES || is_learnt && is_measurement(&values, own) {
                        return Err(Error::new(not_a_class(&name)).in_file(file));
                    }
                    let unlabelled = values.iter().filter(|code| code.is_nan()).count();
                    if is_learnt && unlabelled > 0 {
                        note(&format!("is missing in {unlabelled} rows, which are left out"));
                    }
                }
                _ => {}
            }
            kept.push((role == Role::Class, Attribute { name, kind, origin }, values));
        }
        kept.sort_by_key(|column| column.0);
        let (attributes, columns) = kept.into_iter().map(|(_, a, values)| (a, values)).unzip();
        let table = Table::new(file, attributes, columns);
        if u32::try_from(table.count()).is_err() {
            return Err(table.error(format!("the table has over {} rows", u32::MAX)));
        }
        Ok(table)
    }
}

pub(super) fn no_column(name: &str) -> String {
    format!("the model needs a column named {name}")
}

pub(super) fn not_a_class(name: &str) -> String {
    format!(
        "{name} has too many values for a class, and looks like a measurement or an id; \
         name the class with --class"
    )
}

fn roles_like(wanted: &[Attribute], names: &[String]) -> Vec<Role> {
    let role = |(place, Attribute { kind, origin, .. }): (usize, &Attribute)| match kind {
        _ if place + 1 == wanted.len() => Role::Class,
        Kind::Numeric => Role::Numeric(*origin),
        Kind::Nominal(_) => Role::Nominal,
    };
    let roles: HashMap<&String, Role> =
        wanted.iter().map(|own| &own.name).zip(wanted.iter().enumerate().map(role)).collect();
    names.iter().map(|name| roles.get(name).copied().unwrap_or(Role::Ignored)).collect()
}

/// A name goes before a number, so a column that is called "2" can be chosen.
fn find(column: &str, names: &[String]) -> Result<usize> {
    let by_number = || column.parse::<usize>().ok()?.checked_sub(1).filter(|&at| at < names.len());
    names.iter().position(|name| name == column).or_else(by_number).ok_or_else(|| {
        Error::new(format!(
            "there is no column {column}; give a number from 1 to {}, or one of {:.300}",
            names.len(),
            names.join(", ")
        ))
    })
}

/// The values that occur, and the cells that have one.
fn variety(codes: &[f32], value_count: usize) -> (usize, usize) {
    let counts = count_codes(codes, value_count);
    (counts.iter().filter(|&&count| count > 0).count(), counts.iter().sum())
}

fn is_mostly_distinct(codes: &[f32], value_count: usize) -> bool {
    value_count > FEW_VALUES && {
        let (values, cells) = variety(codes, value_count);
        values > FEW_VALUES && 2 * values > cells
    }
}

fn is_measurement(codes: &[f32], values: &[String]) -> bool {
    let is_fraction = |value: &&String| {
        value.contains(['.', ',']) && value.replace(',', ".").parse::<f64>().is_ok()
    };
    values.iter().filter(is_fraction).count() > FEW_VALUES
        || is_mostly_distinct(codes, values.len())
}

fn counts_rows(values: &[f32]) -> bool {
    values.len() > FEW_VALUES && values.windows(2).all(|pair| pair[1] - pair[0] == 1.0)
}
