//! `rules`: printing, rule text and mining.

use serde_json::{Value, json};

use crate::support::{Sandbox, data, rows};

const TABLE: &str = "@attribute length real\n@attribute =skin {red,green}\n@attribute kind {0,1}\n\
                     @data\n1,red,1\n2,red,1\n2,green,0\n9,red,0\n?,red,0\n";
const TEXT: &str = "Att length is [<2.000000]|Att =skin is red|1\nDefault rule -> 0\n";

fn find<'a>(list: &'a Value, key: &str, name: &str) -> &'a Value {
    list.as_array().unwrap().iter().find(|own| own[key] == name).unwrap()
}

#[test]
fn rule_text_is_printed_mined_and_made_a_model() {
    let sandbox = Sandbox::new();
    sandbox.write("t.arff", TABLE).write("rules.txt", TEXT);
    assert_eq!(
        sandbox.run_with_input("rules -", TEXT).success(),
        "# set 1\n1. if length <= 2 and =skin is red then 1\notherwise 0\n"
    );
    sandbox.run("rules rules.txt --table t.arff --format model -o t.model").success();
    assert_eq!(sandbox.run("classify t.model t.arff").success(), "1\n1\n0\n0\n0\n");
    assert_eq!(sandbox.run("rules t.model --format biohel").success(), TEXT);
    let rule = &sandbox.run("rules t.model --json").json()[0]["rules"][0];
    assert_eq!(
        rule["conditions"][0],
        json!({ "attribute": "length", "above": null, "up_to": 2.0, "words": "length <= 2" })
    );

    let mined = sandbox
        .run_with_input("rules rules.txt - --mine --csv out --plots out", "Att =skin is green|1");
    assert!(rows(mined.success()).contains(&"rules per set 2 1.0 0.0 1 1".to_owned()));
    assert!(mined.stderr.contains("standard input: a rule set has no default rule"));
    assert_eq!(
        sandbox.read("out/attributes.csv"),
        "rank,attribute,rules,percent\n1,'=skin,2,100.00\n2,length,1,50.00\n"
    );
    assert!(sandbox.read("out/pairs.svg").contains(">=skin &amp; length<"));
    assert!(!sandbox.path("out/sources.csv").exists());
}

#[test]
fn the_papers_attributes_get_their_words_sources_and_columns() {
    let text = "Att PSSM_r1_0_D is [<1]|Att PSSM_r2_3_D is [>0]|Att PSSM_central_0_D is [>0]|1\n\
                Att PSSM_r1_0_D is [<2]|Att PredSS_freq_central_H is [>0.5]|1\nDefault rule -> 0";
    let run = |options| Sandbox::new().run_with_input(&format!("rules - {options}"), text);
    let words = rows(run("").success());
    assert_eq!(words[1], "1. if PSSM_r1_0_D <= 1 (profile score for D at i)");
    assert_eq!(words[4], "then contact");
    let mined = run("--mine --json").json();
    assert_eq!(find(&mined["sources"], "name", "PredSS_freq_connecting")["best_rank"], 3.0);
    assert_eq!(
        mined["columns"],
        json!([{
            "amino_acid": "D",
            "at_targets": { "mean": 1.0, "deviation": 0.0 },
            "in_windows": { "mean": 2.0, "deviation": 1.0 },
        }])
    );
}

#[test]
fn the_built_in_vote_mines_as_its_own_rule_text_counts() {
    let sandbox = Sandbox::new();
    let text = sandbox.run("rules infobiotics --set 7 --format biohel");
    let mined = sandbox.run("rules infobiotics --set 7 --mine --json").json();
    let with = |names: &[&str]| {
        let has_all =
            |line: &&str| names.iter().all(|name| line.contains(&format!("Att {name} is")));
        text.success().lines().filter(has_all).count()
    };
    assert_eq!(mined["rules"], with(&[]) - 1);
    assert_eq!(find(&mined["attributes"], "name", "PredSS_r1")["rules"], with(&["PredSS_r1"]));
    let names = [0, 1].map(|at| mined["pairs"][0]["names"][at].as_str().unwrap());
    assert_eq!(mined["pairs"][0]["rules"], with(&names));
    let lengths =
        ["attributes", "sources", "columns"].map(|key| mined[key].as_array().unwrap().len());
    assert_eq!(lengths, [631, 28, 20]);
    assert!(sandbox.run("rules infobiotics --residues --set 1").success().contains(" then H ("));
}

#[test]
fn staged_rules_have_words_weights_and_sources() {
    let sandbox = Sandbox::new();
    let words = sandbox.run("rules alignment");
    assert!(words.success().starts_with("# contact, stage 1\nThe log-odds of contact is -"));
    assert!(words.stdout.contains("coevolve") && words.stdout.contains("# contact, stage 2\n"));
    let mined = sandbox.run("rules alignment --mine --json").json();
    assert_eq!(
        mined["rules"],
        words
            .stdout
            .lines()
            .filter(|line| line.starts_with("  +") || line.starts_with("  -"))
            .count()
    );
    assert!(find(&mined["sources"], "name", "coevolution")["best_rank"].as_f64().unwrap() < 20.0);
    assert!(sandbox.run("rules alignment --residues").success().contains("# buried, stage 2\n"));
}

#[test]
fn what_has_no_such_rules_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("t.arff", TABLE).write("rules.txt", TEXT).write("pairs.csv", TEXT);
    for (arguments, cause) in [
        ("mi", "has no rules"),
        ("nothing", "no such file, and the built-in models are"),
        ("t.arff", "t.arff:1: expected a rule"),
        ("alignment --format biohel", "these rules have weights"),
        ("alignment rules.txt", "only rule text may come in several files"),
        ("alignment --table t.arff", "only rule text needs a table"),
        ("rules.txt --set 2", "there is no set 2"),
        ("rules.txt --residues", "only a contact model"),
        ("rules.txt -o rules.txt", "would replace an input"),
        ("pairs.csv --mine --csv .", "would replace an input"),
    ] {
        let run = sandbox.run(&format!("rules {arguments}"));
        assert!(run.failure().contains(cause), "{}", run.stderr);
    }
}

#[test]
#[ignore = "needs the reference data"]
fn a_learnt_model_classifies_the_same_after_a_trip_through_rule_text() {
    let (sandbox, table) = (Sandbox::new(), data("tables/hypothyroid.arff"));
    sandbox.run(&format!("learn {table} -o own.model")).success();
    sandbox.run("rules own.model --format biohel -o rules.txt").success();
    sandbox.run(&format!("rules rules.txt --table {table} --format model -o read.model")).success();
    let [own, read] =
        ["own", "read"].map(|name| sandbox.run(&format!("classify {name}.model {table}")));
    assert_eq!(own.success(), read.success());
}
