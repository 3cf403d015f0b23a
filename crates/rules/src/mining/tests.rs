use super::*;
use crate::testing::ensemble_from;

#[test]
fn the_counts_are_those_worked_out_by_hand_across_lists_with_other_attributes() {
    let first = ensemble_from(
        "Att a1 is [1,2]|Att b is x,y|y\nAtt b is x|Att a2 is [>0]|Att a1 is [<5]|y\n\
         Att b is y|y\nDefault rule -> n",
    );
    let second = ensemble_from("Att c is [>1]|Att a2 is [<3]|Att b is z|y\nDefault rule -> n");
    let mining = Mining::of(&[first.listings(), second.listings()].concat());

    assert_eq!((mining.sets, mining.rules), (2, 4));
    assert_eq!(mining.rules_per_set.spread, Spread { mean: 2.0, deviation: 1.0 });
    assert_eq!(mining.conditions_per_rule.counts, [(1, 1), (2, 1), (3, 2)]);
    let attributes: Vec<_> =
        mining.attributes.iter().map(|own| (own.rank, own.name, own.percent)).collect();
    assert_eq!(
        attributes,
        [(1.0, "b", 100.0), (2.5, "a1", 50.0), (2.5, "a2", 50.0), (4.0, "c", 25.0)]
    );
    let pairs: Vec<_> = mining.pairs.iter().map(|own| (own.names.join(" "), own.rules)).collect();
    let expected = [("b a1", 2), ("b a2", 2), ("a1 a2", 1), ("b c", 1), ("a2 c", 1)];
    assert_eq!(pairs, expected.map(|(names, rules)| (names.to_owned(), rules)));

    let groups = mining.groups(|name| (name != "a2").then_some(name.len()));
    let rank = Spread { mean: 2.5, deviation: 1.5 };
    assert_eq!(groups[0], GroupRank { name: 1, attributes: 2, best_rank: 1.0, rank });
    assert_eq!((groups.len(), groups[1].attributes), (2, 1));
}

#[test]
fn a_set_with_no_rules_gives_zeros() {
    let ensemble = ensemble_from("Default rule -> n");
    let mining = Mining::of(&ensemble.listings());
    assert_eq!((mining.rules, mining.conditions_per_rule.spread), (0, Spread::default()));
}
