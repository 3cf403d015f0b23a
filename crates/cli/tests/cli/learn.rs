use crate::support::{Sandbox, data, rows};

/// Three classes that two columns decide.
fn fruit(first: usize) -> String {
    let mut text = "@relation fruit\n@attribute size real\n@attribute skin {red,green}\n\
        @attribute kind {cherry,grape,'water melon'}\n@data\n"
        .to_owned();
    for row in first..first + 300 {
        let (size, skin) = (row % 30, ["red", "green"][row % 7 % 2]);
        let kind = if size >= 20 {
            "'water melon'"
        } else if skin == "red" {
            "cherry"
        } else {
            "grape"
        };
        text += &format!("{size},{skin},{kind}\n");
    }
    text
}

#[test]
fn rules_are_printed_tested_stored_and_applied() {
    let sandbox = Sandbox::new();
    sandbox.write("train.arff", fruit(0)).write("test.arff", fruit(1000));
    let printed = rows(sandbox.run("learn train.arff --test test.arff -o fruit.model").success());
    assert!(
        printed.iter().any(|line| line.contains("if size > 19.5 then water melon")),
        "{printed:?}"
    );
    assert!(printed.contains(&"Test accuracy: 1.0000 on 300 rows".to_owned()));
    assert_eq!(printed.last().unwrap(), "water melon 0 0 100");

    let new =
        "@attribute skin {green,red}\n@attribute size real\n@data\nred,3\ngreen,3\ngreen,99\n";
    assert_eq!(
        sandbox.run_with_input("classify fruit.model -", new).success(),
        "cherry\ngrape\nwater melon\n"
    );
    assert_eq!(sandbox.run("classify fruit.model test.arff --json").json()["accuracy"], 1.0);
    assert!(
        sandbox
            .write("a.fasta", ">a\nMKVWAKMVVWKAWMAVKK\n")
            .run("table --describe --model fruit.model")
            .failure()
            .contains("this is a table model")
    );
}

#[test]
fn boosted_rules_are_printed_stored_and_applied() {
    let sandbox = Sandbox::new();
    sandbox.write("train.arff", fruit(0)).write("test.arff", fruit(1000));
    let printed = rows(
        sandbox.run("learn train.arff --learner boosted --rounds 30 -o fruit.model").success(),
    );
    let melon = printed.iter().position(|line| line.starts_with("The log-odds of water melon is"));
    assert!(printed[melon.unwrap() + 1].contains(" 19.5"), "{printed:?}");
    assert_eq!(sandbox.run("classify fruit.model test.arff --json").json()["accuracy"], 1.0);
    // The missing size becomes the mean, which is too small for a melon.
    let gap = "@attribute skin {green,red}\n@attribute size real\n@data\nred,?\n";
    assert_eq!(sandbox.run_with_input("classify fruit.model -", gap).success(), "cherry\n");
}

#[test]
fn options_reach_the_learner_or_are_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("t.arff", fruit(0));
    let report = sandbox
        .run("learn t.arff --json --rule-sets 3 --population 40 --default-class grape --seed 5")
        .json();
    let settings = &report["learner"]["biohel"]["settings"];
    assert_eq!(
        [&report["size"]["rule_sets"], &settings["search"]["population"], &report["seed"]],
        [3, 40, 5]
    );
    assert_eq!(settings["default_class"]["Fixed"], 1);
    for (options, cause) in [
        ("--rounds 5", "need --learner boosted"),
        ("--learner boosted --rule-sets 2", "needs --learner biohel"),
        ("--learner boosted --learning-rate 0", "the learning rate must be above 0"),
        ("--learner boosted --population 9", "need --genetic"),
        ("--strata 0", "the number of strata must be from 1"),
        ("--breakpoint 2", "the breakpoint must be above 0 and at most 1"),
        ("--default-class fig", "fig is not one of the classes"),
        ("--folds 1", "the number of folds must be from 2"),
        ("--class colour", "there is no column colour"),
        ("--index-memory 0", "the index needs 1 MiB"),
        ("-o t.arff", "would replace an input"),
        ("-o nowhere/m", "its folder does not exist"),
    ] {
        assert!(
            sandbox.run(&format!("learn t.arff {options}")).failure().contains(cause),
            "{options}"
        );
    }
}

/// [`fruit`] as a German spreadsheet saves it, with the class first and an id.
fn sheet(first: usize) -> String {
    let arff = fruit(first);
    let row = |(id, line): (usize, &str)| {
        let [size, skin, kind] = line.split(',').collect::<Vec<_>>()[..] else { unreachable!() };
        format!("{};{id};{size},0;{skin}\r\n", kind.trim_matches('\''))
    };
    let rows: String = arff.lines().skip(5).enumerate().map(row).collect();
    format!("\u{feff}Obst;;;\r\n;;;\r\nkind;id;size;skin\r\n{rows};;;\r\n")
}

#[test]
fn a_spreadsheet_is_learnt_from_and_tested_on_like_a_clean_table() {
    let sandbox = Sandbox::new();
    sandbox.write("t.arff", fruit(0)).write("t.csv", sheet(0)).write("new.csv", sheet(1000));
    let clean = sandbox.run("learn t.arff --test new.csv -o clean");
    let saved = sandbox.run("learn t.csv --class kind --ignore 2 --test new.csv -o saved");
    assert!(clean.success().contains("Test accuracy: 1.0000 on 300 rows"));
    assert!(saved.success().contains("Class: kind, from 2 columns of 300 rows"));
    assert!(saved.success().contains("Test accuracy: 1.0000 on 300 rows"));

    sandbox.write("bad.csv", sheet(0).replacen(";4,0;", ";four;", 1));
    for command in ["learn bad.csv --class 1", "classify saved bad.csv"] {
        let run = sandbox.run(command);
        assert!(run.failure().contains("bad.csv:8: column size holds numbers"), "{}", run.stderr);
    }
}

#[test]
fn cross_validation_tests_every_row_once_for_any_threads() {
    let sandbox = Sandbox::new();
    // One cherry among the melons, which no model that has not seen it can get right.
    sandbox.write("t.arff", fruit(0) + "25,red,cherry\n");
    let run = |more| sandbox.run(&format!("learn t.arff --folds 4 --population 60 {more}"));
    let report = run("--json --threads 1").json();
    assert_eq!(report, run("--json --threads 3").json());
    let validation = &report["cross_validation"];
    assert_eq!([&validation["rows"], &validation["confusion"][0][2]], [301, 1]);
    assert_eq!(validation["fold_accuracies"].as_array().unwrap().len(), 4);
    assert!(run("").success().contains("Cross-validated accuracy: 0.9967 on 301 rows (4 folds"));
}

#[test]
fn a_configuration_sets_the_learner_and_options_override_it() {
    let sandbox = Sandbox::new();
    let text = "pop size 30\niterations 12\ndefault class minor\nsmart init\nrandom seed 8\n";
    sandbox.write("t.arff", fruit(0)).write("b.conf", text).write("bad.conf", "\nkr adi\n");
    let report = sandbox.run("learn t.arff --config b.conf --generations 9 --json").json();
    let settings = &report["learner"]["biohel"]["settings"];
    let search = &settings["search"];
    assert_eq!([&search["population"], &search["generations"], &report["seed"]], [30, 9, 8]);
    assert_eq!(settings["default_class"], "Minor");
    assert_eq!(sandbox.run("learn t.arff --config b.conf --seed 2 --json").json()["seed"], 2);
    let run = sandbox.run("learn t.arff --config bad.conf");
    assert!(run.failure().contains("bad.conf:2: \"kr adi\" is unknown"));
    assert!(sandbox.run("learn t.arff --config b.conf -o b.conf").failure().contains("an input"));
}

#[test]
fn classify_scores_what_it_can_and_keeps_classes_as_text_in_csv() {
    let sandbox = Sandbox::new();
    sandbox.write("t.csv", "x,y\n".to_owned() + &"a,=B2\nb,-1\nb,-1\n".repeat(20));
    sandbox.write("new.tsv", "y\tx\n-1\ta\n-1.0\tb\n\tunseen\n").run("learn t.csv -o m").success();
    let to_file = sandbox.run("classify m new.tsv -o out.csv");
    assert_eq!(sandbox.read("out.csv"), "row,predicted,actual\n1,'=B2,-1\n2,-1,-1\n3,-1,\n");
    assert_eq!(rows(to_file.success())[0], "Accuracy: 0.5000 on 2 rows");
    assert!(to_file.stderr.contains("1 values of x are new to the model"));

    let piped = sandbox.run("classify m new.tsv");
    assert_eq!(piped.success(), "=B2\n-1\n-1\n");
    assert!(rows(&piped.stderr).contains(&"-1 1 1".to_owned()), "{}", piped.stderr);
    let report = sandbox.run("classify m new.tsv --json").json();
    assert_eq!(report["confusion"], serde_json::json!([[1, 1, 0], [0, 0, 0]]));
}

#[test]
#[ignore = "needs the reference data"]
fn real_tables_of_many_classes_are_fitted() {
    for (table, at_least) in
        [("mushroom", 0.99), ("segment", 0.93), ("soybean", 0.85), ("hypothyroid", 0.95)]
    {
        let path = data(&format!("tables/{table}.arff"));
        let report = Sandbox::new().run(&format!("learn {path} --test {path} --json")).json();
        assert!(
            report["test"]["accuracy"].as_f64().unwrap() > at_least,
            "{table}: {}",
            report["test"]["accuracy"]
        );
    }
}
