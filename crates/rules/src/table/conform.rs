//! Lines a table up with the one that a model learnt from, by name and not by place.

use std::collections::HashMap;

use contactrules_io::{Observer, Result};

use super::roles::no_column;
use super::vocabulary::without_zero_fraction;
use super::{Table, count_codes};
use crate::{Attribute, Examples, Kind};

impl Table {
    /// Picks and recodes the columns to be `wanted`, whose last is the class. The class column may
    /// be absent. An input value that the model does not know becomes missing; a class that it
    /// does not know is added to the end of the list.
    pub(crate) fn conform(
        mut self,
        mut wanted: Vec<Attribute>,
        observer: &dyn Observer,
    ) -> Result<Self> {
        let row_count = self.count();
        let places: HashMap<&str, usize> =
            self.attributes.iter().enumerate().map(|(place, a)| (a.name.as_str(), place)).collect();
        let class_place = wanted.len() - 1;
        let mut columns = Vec::new();
        for (place, Attribute { name, kind, origin }) in wanted.iter_mut().enumerate() {
            let Some(&found) = places.get(name.as_str()) else {
                if place != class_place {
                    return Err(self.error(no_column(name)));
                }
                columns.push(vec![f32::NAN; row_count]);
                continue;
            };
            let mut column = std::mem::take(&mut self.columns[found]);
            match (kind, &self.attributes[found].kind) {
                (Kind::Numeric, Kind::Numeric) => {
                    let shift = self.attributes[found].origin - *origin;
                    column.iter_mut().for_each(|value| *value = (f64::from(*value) + shift) as f32);
                }
                (Kind::Nominal(known), Kind::Nominal(names)) => {
                    if place == class_place {
                        let counts = count_codes(&column, names.len());
                        let unseen = (names.iter().zip(counts).zip(codes(names, known)))
                            .filter(|&((_, count), code)| count > 0 && code.is_nan());
                        known.extend(unseen.map(|((name, _), _)| name.clone()));
                    }
                    let lost = recode(&mut column, names, known);
                    if lost > 0 {
                        observer.note(&format!(
                            "{}: {lost} values of {name} are new to the model and count as missing",
                            self.name
                        ));
                    }
                }
                (Kind::Numeric, _) => {
                    return Err(self.error(format!("{name} is nominal, but numeric in the model")));
                }
                (Kind::Nominal(_), _) => {
                    return Err(self.error(format!("{name} is numeric, but nominal in the model")));
                }
            }
            columns.push(column);
        }
        Ok(Self { name: self.name, attributes: wanted, columns })
    }
}

/// The place in `to` of each value of `from`, or NaN. Formats differ in how they write a whole number.
fn codes(from: &[String], to: &[String]) -> Vec<f32> {
    let exact = to.iter().map(String::as_str).zip(0..);
    let loose = exact.clone().map(|(name, place)| (without_zero_fraction(name), place));
    let places: HashMap<&str, usize> = loose.chain(exact).collect();
    let place = |name: &str| places.get(name).or_else(|| places.get(without_zero_fraction(name)));
    from.iter().map(|name| place(name).map_or(f32::NAN, |&place| place as f32)).collect()
}

/// Returns how many values had no place in `to`.
fn recode(column: &mut [f32], from: &[String], to: &[String]) -> usize {
    let codes = codes(from, to);
    let mut lost = 0;
    for value in column.iter_mut().filter(|value| !value.is_nan()) {
        *value = codes[*value as usize];
        lost += usize::from(value.is_nan());
    }
    lost
}
