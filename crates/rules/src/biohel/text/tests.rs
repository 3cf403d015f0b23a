use contactrules_io::Silent;

use super::write;
use crate::testing::{damaged, ensemble_from, random_table, read_rules, table_from, tangled};
use crate::{Classifier, Learner, biohel, boosting};

const HEADER: &str =
    "@attribute x real\n@attribute k {a,b,c}\n@attribute class {no,yes,odd}\n@data\n";

fn classes(rules: &str, rows: &str) -> Vec<Option<usize>> {
    let table = table_from(&format!("{HEADER}{rows}"));
    let model = Classifier::adopt(read_rules(rules, Some(&table)).unwrap(), &table);
    model.classify(&model.conform(table, &Silent).unwrap())
}

#[test]
fn every_bound_is_inclusive_and_the_first_rule_decides() {
    let rules = "Att x is [>5.000000]|Att k is a,c|yes\nAtt x is [<0.000000]|odd\n\
                 Att x is [2.000000,5.000000]|odd\nDefault rule -> no";
    let rows = "5,a,?\n5,b,?\n1e9,c,?\n0,a,?\n0.001,a,?\n2,a,?\n1.999,a,?\n5.001,b,?";
    assert_eq!(classes(rules, rows), [1, 2, 1, 2, 0, 2, 0, 0].map(Some));
    assert_eq!(classes("Att x is [>1]|Att x is [<2]|yes", "1,a,?\n3,a,?"), [Some(1), None]);
}

#[test]
fn learnt_rules_decide_the_same_after_the_round_trip_even_on_their_cuts() {
    let mut settings = biohel::Settings::for_table_of(900);
    settings.search.population = 60;
    let table = random_table(900, 0.0, 3, 1, tangled);
    let learner = Learner::Biohel { settings, rule_sets: 2 };
    let learnt = Classifier::learn(&table, &learner, 1, &Silent).unwrap();
    let text = write(&learnt.rules().listings()).unwrap();
    let read = read_rules(&text, Some(&table)).unwrap();
    assert!(text.lines().count() > 10);
    assert_eq!(write(&read.listings()).unwrap(), text);
    for (before, after) in learnt.rules().listings().iter().zip(read.listings()) {
        let conditions = |rule: crate::ListedRule| rule.conditions;
        assert!(before.rules().map(conditions).eq(after.rules().map(conditions)));
    }

    let learner =
        Learner::Boosted(boosting::Settings { rounds: 2, ..boosting::Settings::for_table_of(900) });
    let weighted = Classifier::learn(&table, &learner, 1, &Silent).unwrap();
    assert!(write(&weighted.rules().listings()).unwrap_err().cause().contains("have weights"));
}

#[test]
fn a_log_gives_only_its_final_rules() {
    let log = "Random seed 1\nRule:Att x is [>9.000000]|yes\n10:42:07 It 0,Best ac:0.1\nPhenotype: \n\
               0:Att x is [>0.412000]|Att k is a,b|yes\n1:no\n2:Default rule -> no\n\n0\t1\nTrain accuracy : 0.6";
    let plain = "Att x is [>0.412000]|Att k is a,b|yes\n1:no\nDefault rule -> no\n";
    assert_eq!(write(&ensemble_from(log).listings()).unwrap(), plain);
    assert_eq!(ensemble_from(log), ensemble_from(&plain.replace('\n', " \r\n\r\n")));
}

#[test]
fn values_and_classes_keep_the_quotes_of_their_arff_file() {
    let text = "Att my size is [<8.819162]|Att k is '[1,2]','a b',c/d|'x y'\nDefault rule -> z\n";
    let ensemble = ensemble_from(text);
    assert_eq!(write(&ensemble.listings()).unwrap(), text);
    let words = ensemble.describe(&ensemble.rule_sets()[0]);
    assert!(words.contains("k is [1,2] or a b or c/d then x y\n"), "{words}");
}

#[test]
fn only_a_set_that_may_be_cut_short_gets_a_note() {
    for (text, count) in [("Att k is a|yes\n", 1), ("Att k is a|yes\n1:no\n", 0)] {
        let notes = contactrules_io::Notes::default();
        super::read([contactrules_io::TextReader::from_bytes("t", text)], None, &notes).unwrap();
        assert_eq!(notes.into_vec().len(), count, "{text}");
    }
}

#[test]
fn sets_with_no_default_stay_apart() {
    let text = "Phenotype:\nAtt k is a|yes\nPhenotype:\nAtt k is |no\nDefault rule -> yes\n";
    assert_eq!(write(&ensemble_from(text).listings()).unwrap(), text);
}

#[test]
fn the_words_claim_no_more_than_the_text_does() {
    let ensemble =
        ensemble_from("Att k is a,b,c|Att x is [>0]|yes\nAtt k is d|Att x is [1.5,2]|no");
    assert_eq!(
        ensemble.describe(&ensemble.rule_sets()[0]),
        "1. if k is a or b or c and x >= 0 then yes\n2. if k is d and 1.5 <= x <= 2 then no\n\
         otherwise no class\n"
    );
}

#[test]
fn bad_text_is_refused_with_its_line() {
    let table = table_from(&format!("{HEADER}1,a,no"));
    for (line, table, cause) in [
        ("Att x is [>1]", None, "the rule does not end with a class"),
        ("Default rule ->", None, "the rule does not end with a class"),
        ("Att x is [>1]|x is [<2]|yes", None, "expected a condition"),
        ("Att x is [2,1]|yes", None, "x is a number"),
        ("Att x is [>nan]|yes", None, "x is a number"),
        ("Att x is [>1,5]|yes", None, "x is a number"),
        ("Att k is [>1]|yes", None, "k is nominal"),
        ("Att k is 'a|yes", None, "the quote ' is never closed"),
        ("Att k is a|yes,,", None, "expected one class"),
        ("@relation r", None, "expected a rule"),
        ("Att y is [>1]|yes", Some(&table), "the table has no column y"),
        ("Att k is d|yes", Some(&table), "k is nominal, and has no value \"d\""),
        ("Att x is a|yes", Some(&table), "x is a number"),
        ("Att k is a|maybe", Some(&table), "the table has no class maybe"),
    ] {
        let error = read_rules(&format!("Att k is a|yes\n{line}"), table).unwrap_err().to_string();
        assert!(error.starts_with(&format!("rules.txt:2: {cause}")), "{error}");
    }
    assert_eq!(read_rules("Phenotype:\ntt k is a|yes", None).unwrap_err().line(), Some(2));
    assert_eq!(read_rules("\n", None).unwrap_err().cause(), "it holds no rules");
}

#[test]
fn a_name_that_would_not_read_back_is_not_written() {
    let rows = "'a|b',yes\nc,no\nc,no\n".repeat(20);
    let table =
        table_from(&format!("@attribute k {{'a|b',c}}\n@attribute y {{no,yes}}\n@data\n{rows}"));
    let learner = Learner::Biohel { settings: biohel::Settings::for_table_of(60), rule_sets: 1 };
    let model = Classifier::learn(&table, &learner, 1, &Silent).unwrap();
    assert!(write(&model.rules().listings()).unwrap_err().cause().contains("the name \"a|b\""));
}

#[test]
fn damage_never_causes_a_panic() {
    let rules = "0:Att x is [>5.0]|Att k is a,'c'|yes\nAtt x is [2,5.5]|odd\nDefault rule -> no\n";
    let (table, mut refused) = (table_from(&format!("{HEADER}1,a,no")), 0);
    for (bytes, table) in
        damaged(rules, b"|[]<>,:' \n-e9\xff").zip([None, Some(&table)].iter().cycle())
    {
        match read_rules(&String::from_utf8_lossy(&bytes), *table) {
            Ok(ensemble) => assert!(!ensemble.listings().is_empty()),
            Err(_) => refused += 1,
        }
    }
    assert!(refused > 1000);
}
