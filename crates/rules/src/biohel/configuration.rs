//! The original BioHEL's configuration files: on each line a keyword phrase and perhaps a value.
//!
//! As there, a switch that is absent is off. A number that is absent stops the original; here it
//! takes the default of a large table, with a note.

#[cfg(test)]
mod tests;

use std::str::FromStr;

use contactrules_io::{Observer, Result, TextReader};

use super::{DefaultClass, Settings};

enum Field<'a> {
    Count(&'a mut usize),
    Number(&'a mut f32),
}

type Access = fn(&mut Settings) -> Field;

const NUMBERS: [(&str, Access); 15] = [
    ("pop size", |s| Field::Count(&mut s.search.population)),
    ("iterations", |s| Field::Count(&mut s.search.generations)),
    ("repetitions of rule learning", |s| Field::Count(&mut s.repetitions)),
    ("tournament size", |s| Field::Count(&mut s.search.tournament_size)),
    ("prob crossover", |s| Field::Number(&mut s.search.crossover)),
    ("prob individual mutation", |s| Field::Number(&mut s.search.mutation)),
    ("prob generalize list", |s| Field::Number(&mut s.search.generalise)),
    ("prob specialize list", |s| Field::Number(&mut s.search.specialise)),
    ("num expressed attributes init", |s| Field::Number(&mut s.search.initial_conditions)),
    ("prob one", |s| Field::Number(&mut s.search.accept_value)),
    ("mdl iteration", |s| Field::Count(&mut s.search.theory_from_generation)),
    ("mdl initial tl ratio", |s| Field::Number(&mut s.search.theory_share)),
    ("mdl weight relax factor", |s| Field::Number(&mut s.search.theory_relaxation)),
    ("coverage ratio", |s| Field::Number(&mut s.coverage_ratio)),
    ("coverage breakpoint", |s| Field::Number(&mut s.coverage_breakpoint)),
];

/// Together these choose the attribute list, which is the only form of rule here.
const REPRESENTATION: [&str; 2] = ["kr hyperrect", "hyperrectangle uses list of attributes"];

/// Keywords of which one value is supported.
const FIXED: [(&str, &str); 4] = [
    ("fitness function", "mdl"),
    ("crossover operator", "1px"),
    ("minimal interval at initialization", "0.25"),
    ("maximal interval at initialization", "0.75"),
];

/// The original demands these, and does not use them.
const DEMANDED: [&str; 2] = ["initialization min classifiers", "initialization max classifiers"];

/// These change the original's log or its hardware, and not its rules.
const IDLE: [&str; 5] = [
    "dump evolution stats",
    "buffered output",
    "cuda enabled",
    "device selected",
    "device memory used",
];

/// The keywords whose value is a word. Every other value is a number.
const TAKE_WORDS: [&str; 4] =
    ["default class", "selection algorithm", "fitness function", "crossover operator"];

/// What a configuration file says.
#[derive(Debug, Clone, PartialEq)]
pub struct Configuration {
    /// The learner's parameters.
    pub settings: Settings,
    /// The `random seed`, if there is one.
    pub seed: Option<u64>,
}

impl Configuration {
    /// Reads a file, and names the first line that is unknown, unsupported or out of range.
    pub fn read(mut reader: TextReader, observer: &dyn Observer) -> Result<Self> {
        let mut reading = Reading::new();
        while let Some(line) = reader.next_line()? {
            let text = line.text.split('#').next().unwrap_or_default().to_lowercase();
            let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
            if !text.is_empty() {
                let (keyword, value) = split(&text);
                reading.take(keyword, value).map_err(|cause| line.error(cause))?;
                reading.this.settings.check(usize::MAX).map_err(|e| line.error(e.cause()))?;
                reading.seen.push(keyword.to_owned());
            }
        }
        let Reading { mut this, seen, fixed_class } = reading;
        if seen.is_empty() {
            return Err(reader.error("the file holds no settings"));
        }
        if let DefaultClass::Fixed(class) = &mut this.settings.default_class {
            *class = fixed_class.ok_or_else(|| {
                reader.error("default class fixed needs a line such as: fixed default class 0")
            })?;
        }
        let note = |keywords: &[&str], present: bool, what: &str| {
            let is_named = |keyword: &&str| seen.iter().any(|own| own == keyword) == present;
            let named: Vec<&str> = keywords.iter().copied().filter(is_named).collect();
            if !named.is_empty() {
                observer.note(&format!("{}: {what}: {}", reader.name(), named.join(", ")));
            }
        };
        note(&NUMBERS.map(|number| number.0), false, "not set, so the default is used");
        note(&REPRESENTATION, false, "not set, but always on here");
        note(&IDLE, true, "without effect here");
        Ok(this)
    }

    /// As a file for the original. It cannot state the coverage cap or a search by rank.
    pub fn to_text(&self) -> String {
        let (search, mut settings) = (&self.settings.search, self.settings.clone());
        let mut lines: Vec<String> = REPRESENTATION.map(String::from).into();
        lines.extend(FIXED[..2].iter().map(|(keyword, value)| format!("{keyword} {value}")));
        lines.extend(DEMANDED.map(|keyword| format!("{keyword} 1")));
        lines.extend(NUMBERS.map(|(keyword, access)| match access(&mut settings) {
            Field::Count(count) => format!("{keyword} {count}"),
            Field::Number(number) => format!("{keyword} {number}"),
        }));
        lines.push(format!("windowing ilas {}", search.strata));
        let suffix = if search.tournament_with_replacement { "" } else { "wor" };
        lines.push(format!("selection algorithm tournament{suffix}"));
        lines.push(match settings.default_class {
            DefaultClass::Fixed(class) => {
                format!("default class fixed\nfixed default class {class}")
            }
            other => format!("default class {other:?}").to_lowercase(),
        });
        lines.extend(search.seeded.then(|| "smart init".to_owned()));
        lines.extend(search.seeds_by_class.then(|| "class wise init".to_owned()));
        lines.extend(search.fixed_theory_weight.map(|weight| format!("mdl fixed weight {weight}")));
        lines.extend(self.seed.map(|seed| format!("random seed {seed}")));
        lines.join("\n") + "\n"
    }
}

/// A line's keyword, and its value or nothing.
fn split(line: &str) -> (&str, &str) {
    match line.rsplit_once(' ') {
        Some((keyword, value))
            if TAKE_WORDS.contains(&keyword) || !value.starts_with(char::is_alphabetic) =>
        {
            (keyword, value)
        }
        _ => (line, ""),
    }
}

struct Reading {
    this: Configuration,
    seen: Vec<String>,
    fixed_class: Option<usize>,
}

impl Reading {
    fn new() -> Self {
        let mut settings = Settings::for_table_of(usize::MAX);
        settings.default_class = DefaultClass::Disabled;
        let search = &mut settings.search;
        (search.strata, search.seeded, search.seeds_by_class) = (1, false, false);
        Self { this: Configuration { settings, seed: None }, seen: Vec::new(), fixed_class: None }
    }

    fn take(&mut self, keyword: &str, value: &str) -> std::result::Result<(), String> {
        let settings = &mut self.this.settings;
        if let Some((_, access)) = NUMBERS.iter().find(|number| number.0 == keyword) {
            match access(settings) {
                Field::Count(count) => *count = parse(keyword, value)?,
                Field::Number(number) => *number = parse(keyword, value)?,
            }
            return Ok(());
        }
        let unsupported =
            |choices: &str| Err(format!("{keyword} {value:.40} is not supported; only {choices}"));
        if let Some(&(_, only)) = FIXED.iter().find(|fixed| fixed.0 == keyword) {
            return if value.trim_end_matches('0') == only { Ok(()) } else { unsupported(only) };
        }
        let search = &mut settings.search;
        match (keyword, value) {
            ("windowing ilas", _) => search.strata = parse(keyword, value)?,
            ("mdl fixed weight", _) => search.fixed_theory_weight = Some(parse(keyword, value)?),
            ("random seed", _) => self.this.seed = Some(parse(keyword, value)?),
            ("smart init", "") => search.seeded = true,
            ("class wise init", "") => search.seeds_by_class = true,
            ("selection algorithm", "tournament") => search.tournament_with_replacement = true,
            ("selection algorithm", "tournamentwor") => search.tournament_with_replacement = false,
            ("selection algorithm", _) => return unsupported("tournament or tournamentwor"),
            ("fixed default class", _) => self.fixed_class = Some(parse(keyword, value)?),
            ("default class", "major") => settings.default_class = DefaultClass::Major,
            ("default class", "minor") => settings.default_class = DefaultClass::Minor,
            ("default class", "fixed") => settings.default_class = DefaultClass::Fixed(0),
            ("default class", "disabled") => settings.default_class = DefaultClass::Disabled,
            ("default class", _) => return unsupported("major, minor, fixed or disabled"),
            _ if [&REPRESENTATION[..], &DEMANDED, &IDLE].concat().contains(&keyword) => {}
            _ => return Err(format!("\"{keyword:.60}\" is unknown, or not supported here")),
        }
        Ok(())
    }
}

fn parse<T: FromStr>(keyword: &str, value: &str) -> std::result::Result<T, String> {
    let kind = if "0.5".parse::<T>().is_ok() { "a number such as 0.5" } else { "a whole number" };
    value.parse().map_err(|_| format!("{keyword} needs {kind}, and has \"{value:.40}\""))
}
