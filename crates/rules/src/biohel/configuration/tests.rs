use contactrules_io::{Notes, Silent};

use super::*;
use crate::SearchSettings;

fn read(text: &str, observer: &dyn Observer) -> Result<Configuration> {
    Configuration::read(TextReader::from_bytes("b.conf", text)?, observer)
}

#[test]
fn every_keyword_reaches_its_own_setting() {
    let text = "# all of them\r\nPOP  SIZE 101\r\niterations 31 # few\nrepetitions of rule learning 3\n\
        tournament size 5\nselection algorithm tournament\ncrossover operator 1PX\nprob crossover 0.51\n\
        prob individual mutation 0.52\nprob generalize list 0.21\nprob specialize list 0.22\n\
        num expressed attributes init 9\nprob one 0.7\nsmart init\nclass wise init\nkr hyperrect\n\
        hyperrectangle uses list of attributes\nfixed default class 2\ndefault class fixed\n\
        fitness function mdl\nmdl iteration 7\nmdl initial tl ratio 0.2\nmdl weight relax factor 0.8\n\
        mdl fixed weight 0.03\ncoverage ratio 0.85\ncoverage breakpoint 0.02\nwindowing ilas 6\n\
        random seed 77\ninitialization min classifiers 20\nminimal interval at initialization 0.250\n";
    let search = SearchSettings {
        population: 101,
        generations: 31,
        strata: 6,
        tournament_size: 5,
        tournament_with_replacement: true,
        crossover: 0.51,
        mutation: 0.52,
        generalise: 0.21,
        specialise: 0.22,
        initial_conditions: 9.0,
        accept_value: 0.7,
        seeded: true,
        seeds_by_class: true,
        theory_from_generation: 7,
        theory_share: 0.2,
        theory_relaxation: 0.8,
        fixed_theory_weight: Some(0.03),
        by_rank: false,
    };
    let settings = Settings {
        repetitions: 3,
        coverage_breakpoint: 0.02,
        coverage_ratio: 0.85,
        coverage_cap: 3.0,
        default_class: DefaultClass::Fixed(2),
        search,
    };
    let (expected, notes) = (Configuration { settings, seed: Some(77) }, Notes::default());
    assert_eq!(read(text, &notes).unwrap(), expected);
    assert_eq!(read(&expected.to_text(), &notes).unwrap(), expected);
    assert_eq!(notes.into_vec(), [""; 0]);
}

#[test]
fn an_absent_switch_is_off_and_an_absent_number_is_named() {
    let notes = Notes::default();
    let search = read("pop size 50\ncuda enabled\n", &notes).unwrap().settings.search;
    assert_eq!((search.seeded, search.seeds_by_class, search.strata), (false, false, 1));
    let notes = notes.into_vec();
    assert!(notes[0].starts_with("b.conf: not set, so the default is used: iterations, "));
    assert_eq!(notes[2], "b.conf: without effect here: cuda enabled");
}

#[test]
fn faults_name_their_line_and_keyword() {
    for (line, cause) in [
        ("pop sise 500", "\"pop sise\" is unknown, or not supported here"),
        ("rotate hyperrectangles", "\"rotate hyperrectangles\" is unknown, or not supported here"),
        ("windowing gws 2", "\"windowing gws\" is unknown, or not supported here"),
        ("default class auto", "default class auto is not supported; only major, minor, fixed or"),
        ("fitness function accuracy", "fitness function accuracy is not supported; only mdl"),
        ("prob one 0,75", "prob one needs a number such as 0.5, and has \"0,75\""),
        ("iterations", "iterations needs a whole number"),
        ("prob crossover 6", "the chance of crossover must be from 0 to 1"),
        ("default class fixed", "default class fixed needs a line such as"),
    ] {
        let error = read(&format!("smart init\n{line}"), &Silent).unwrap_err().to_string();
        assert!(error.starts_with(&format!("b.conf:2: {cause}")), "{error}");
    }
    assert!(read("# nothing\n", &Silent).is_err());
}

#[test]
fn damage_never_causes_a_panic() {
    let whole = Configuration { settings: Settings::for_table_of(100), seed: Some(1) }.to_text();
    let errors = crate::testing::damaged(&whole, b"# \n-.e09\xff")
        .filter_map(|bytes| read(&String::from_utf8_lossy(&bytes), &Silent).err());
    assert!(errors.inspect(|error| assert_eq!(error.file(), Some("b.conf"))).count() > 1000);
}
