//! From rule text to an ensemble whose cut points are the text's own bounds.

use std::collections::HashMap;

use contactrules_io::{Error, Observer, Result, TextReader};

use super::HEADING;
use super::parse::{self, Parsed};
use crate::cut_points::Scale;
use crate::describe::UNNAMED;
use crate::rule::Test;
use crate::{Attribute, CutPoints, Ensemble, Kind, RuleSet, Table};

/// Reads rule files or BioHEL's logs, each with any number of rule sets.
///
/// The text names only the attributes, values and classes that its rules use. With the `table`
/// that they were learnt from, the ensemble has all of that table's, and the text is checked against it.
pub fn read(
    files: impl IntoIterator<Item = Result<TextReader>>,
    table: Option<&Table>,
    observer: &dyn Observer,
) -> Result<Ensemble> {
    let (mut vocabulary, mut sets) = (Vocabulary::default(), Vec::new());
    if let Some(table) = table {
        vocabulary.classes = table.classes()?.to_vec();
        let inputs = &table.attributes()[..table.attributes().len() - 1];
        for attribute in inputs {
            vocabulary.add(attribute.clone());
        }
        vocabulary.is_closed = true;
    }
    for file in files {
        sets.extend(read_sets(&mut file?, &mut vocabulary, observer)?);
    }
    if sets.is_empty() {
        return Err(Error::new("there is no file of rules to read"));
    }
    Ok(vocabulary.compile(&sets))
}

#[derive(Default)]
struct DraftSet {
    rules: Vec<(Vec<(usize, Draft)>, usize)>,
    default_class: Option<usize>,
}

/// A condition, before the cut points are known.
enum Draft {
    Interval(f32, f32),
    Values(Vec<String>),
}

fn read_sets(
    file: &mut TextReader,
    vocabulary: &mut Vocabulary,
    observer: &dyn Observer,
) -> Result<Vec<DraftSet>> {
    let (mut sets, mut open) = (Vec::new(), None::<DraftSet>);
    let (mut is_log, mut stray) = (false, None);
    while let Some(line) = file.next_line()? {
        let located = |error: Error| line.error(error.cause());
        match parse::line(line.text).map_err(located)? {
            Parsed::Nothing => {}
            Parsed::Heading => {
                is_log = true;
                sets.extend(open.replace(DraftSet::default()));
            }
            Parsed::Rule(conditions, class) => {
                let rule = vocabulary.rule(&conditions, &class).map_err(located)?;
                open.get_or_insert_default().rules.push(rule);
            }
            Parsed::Default(class) => {
                let default_class = Some(vocabulary.class(&class).map_err(located)?);
                sets.push(DraftSet { default_class, ..open.take().unwrap_or_default() });
            }
            // Passing over a damaged rule would silently change the set.
            Parsed::Other if is_log && open.is_some() && line.text.contains('|') => {
                return Err(line.error("expected a rule, which starts with \"Att\""));
            }
            Parsed::Other => {
                stray.get_or_insert_with(|| {
                    line.error(format!(
                        "expected a rule such as \"Att size is [>2]|yes\", or a whole BioHEL log \
                         with its line \"{HEADING}\""
                    ))
                });
            }
        }
    }
    sets.extend(open);
    if let Some(error) = stray.filter(|_| !is_log) {
        return Err(error);
    }
    if sets.iter().all(|set| set.rules.is_empty() && set.default_class.is_none()) {
        return Err(Error::new("it holds no rules").in_file(file.name()));
    }
    let ends_with_a_class = |set: &DraftSet| {
        set.default_class.is_some() || set.rules.last().is_some_and(|(tests, _)| tests.is_empty())
    };
    if !sets.iter().all(ends_with_a_class) {
        observer.note(&format!("{}: a rule set has no default rule; is it whole?", file.name()));
    }
    Ok(sets)
}

/// The attributes, bounds, values and classes met so far.
#[derive(Default)]
struct Vocabulary {
    scales: Vec<Scale>,
    places: HashMap<String, usize>,
    classes: Vec<String>,
    /// Whether a table has settled all but the bounds.
    is_closed: bool,
}

impl Vocabulary {
    fn add(&mut self, attribute: Attribute) -> usize {
        self.places.insert(attribute.name.clone(), self.scales.len());
        self.scales.push(Scale { attribute, cuts: Vec::new(), has_unknown: true });
        self.scales.len() - 1
    }

    fn class(&mut self, name: &str) -> Result<usize> {
        place_in(&mut self.classes, name, self.is_closed)
            .ok_or_else(|| Error::new(format!("the table has no class {name}")))
    }

    fn rule(
        &mut self,
        conditions: &[(&str, &str)],
        class: &str,
    ) -> Result<(Vec<(usize, Draft)>, usize)> {
        let drafts = conditions.iter().map(|(name, accepted)| self.condition(name, accepted));
        Ok((drafts.collect::<Result<_>>()?, self.class(class)?))
    }

    fn condition(&mut self, name: &str, accepted: &str) -> Result<(usize, Draft)> {
        let is_interval = parse::looks_like_interval(accepted);
        let place = match self.places.get(name) {
            Some(&place) => place,
            None if self.is_closed => {
                return Err(Error::new(format!("the table has no column {name}")));
            }
            None => {
                let kind = if is_interval { Kind::Numeric } else { Kind::Nominal(Vec::new()) };
                self.add(Attribute::new(name, kind))
            }
        };
        let Scale { attribute, cuts, .. } = &mut self.scales[place];
        let Kind::Nominal(known) = &mut attribute.kind else {
            let (above, up_to) = parse::interval(accepted, attribute.origin).ok_or_else(|| {
                Error::new(format!(
                    "{name} is a number, so expected [<high], [>low] or [low,high], but found \
                     \"{accepted}\""
                ))
            })?;
            cuts.extend([above, up_to].into_iter().filter(|cut| cut.is_finite()));
            return Ok((place, Draft::Interval(above, up_to)));
        };
        let values: Vec<String> = parse::values(accepted)?.into_iter().map(String::from).collect();
        for value in &values {
            place_in(known, value, self.is_closed || is_interval).ok_or_else(|| {
                Error::new(format!("{name} is nominal, and has no value \"{value}\""))
            })?;
        }
        Ok((place, Draft::Values(values)))
    }

    fn compile(mut self, sets: &[DraftSet]) -> Ensemble {
        for Scale { attribute, cuts, .. } in &mut self.scales {
            cuts.sort_unstable_by(f32::total_cmp);
            cuts.dedup();
            if let (Kind::Nominal(values), false) = (&mut attribute.kind, self.is_closed) {
                values.sort();
                values.push(UNNAMED.to_owned());
            }
        }
        let cut_points = CutPoints::from(self.scales);
        let no_counts = vec![0; self.classes.len()];
        let compile = |draft: &DraftSet| {
            let mut set = RuleSet::new(no_counts.clone());
            for (conditions, class) in &draft.rules {
                let mut tests = Vec::new();
                conditions.iter().for_each(|(at, own)| own.add_tests(*at, &cut_points, &mut tests));
                set.push(tests, *class, &no_counts);
            }
            set.set_default_class(draft.default_class);
            set
        };
        let sets = sets.iter().map(compile).collect();
        Ensemble::new(cut_points, self.classes, sets)
    }
}

/// A name that is new is added, unless the list is closed.
fn place_in(names: &mut Vec<String>, name: &str, is_closed: bool) -> Option<usize> {
    names.iter().position(|known| known == name).or_else(|| {
        (!is_closed).then(|| {
            names.push(name.to_owned());
            names.len() - 1
        })
    })
}

impl Draft {
    fn add_tests(&self, attribute: usize, cut_points: &CutPoints, tests: &mut Vec<Test>) {
        let (scale, rows) = (&cut_points.scales()[attribute], cut_points.rows_of(attribute));
        match (self, &scale.attribute.kind) {
            (&Self::Interval(above, up_to), _) => {
                let row = |bound| rows.start + scale.cuts.partition_point(|&cut| cut < bound);
                tests.extend(above.is_finite().then(|| Test::clear(row(above))));
                tests.extend(up_to.is_finite().then(|| Test::set(row(up_to))));
            }
            (Self::Values(accepted), Kind::Nominal(values)) => {
                let refused =
                    values.iter().zip(rows.clone()).filter(|(own, _)| !accepted.contains(own));
                tests.extend(refused.map(|(_, row)| Test::clear(row)));
            }
            (Self::Values(_), Kind::Numeric) => unreachable!("only a nominal attribute has values"),
        }
        // An unknown value meets no condition.
        tests.push(Test::clear(rows.end - 1));
    }
}
