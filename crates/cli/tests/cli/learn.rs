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
        ("--learner boosted --rule-sets 2", "only --learner biohel has"),
        ("--learner boosted --learning-rate 0", "the learning rate must be above 0"),
        ("--strata 0", "the number of strata must be from 1"),
        ("--breakpoint 2", "the breakpoint must be above 0 and at most 1"),
        ("--default-class fig", "fig is not one of the classes"),
        ("-o nowhere/m", "its folder does not exist"),
    ] {
        assert!(
            sandbox.run(&format!("learn t.arff {options}")).failure().contains(cause),
            "{options}"
        );
    }
    let numeric = "@attribute x real\n@attribute y real\n@data\n1,2\n";
    assert!(
        sandbox
            .run_with_input("learn -", numeric)
            .failure()
            .contains("the last column, y, is the class")
    );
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
