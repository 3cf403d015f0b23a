//! Lines a table up with the one that a model learnt from, by name and not by place.

use std::collections::HashMap;

use contactrules_io::{Observer, Result};

use super::Table;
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
        for (place, Attribute { name, kind }) in wanted.iter_mut().enumerate() {
            let Some(&found) = places.get(name.as_str()) else {
                if place != class_place {
                    return Err(self.error(format!("the model needs a column named {name}")));
                }
                columns.push(vec![f32::NAN; row_count]);
                continue;
            };
            let mut column = std::mem::take(&mut self.columns[found]);
            match (kind, &self.attributes[found].kind) {
                (Kind::Numeric, Kind::Numeric) => {}
                (Kind::Nominal(known), Kind::Nominal(names)) => {
                    if place == class_place {
                        let unseen: Vec<_> = names.iter().filter(|n| !known.contains(n)).collect();
                        known.extend(unseen.into_iter().cloned());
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

/// Returns how many values had no place in `to`.
fn recode(column: &mut [f32], from: &[String], to: &[String]) -> usize {
    let places: HashMap<&String, usize> = to.iter().zip(0..).collect();
    let codes: Vec<f32> =
        from.iter().map(|name| places.get(name).map_or(f32::NAN, |&p| p as f32)).collect();
    let mut lost = 0;
    for value in column.iter_mut().filter(|value| !value.is_nan()) {
        *value = codes[*value as usize];
        lost += usize::from(value.is_nan());
    }
    lost
}
