//! Rules for scripts.

use contactrules_predictor::Rulebook;
use contactrules_rules::{Accepted, Condition, ListedRule, Listing, Verdict, Voice};
use serde::Serialize;

#[derive(Serialize)]
struct Set<'a> {
    title: &'a str,
    rules: Vec<Rule<'a>>,
    default: Verdict<'a>,
}

#[derive(Serialize)]
struct Rule<'a> {
    conditions: Vec<Clause<'a>>,
    #[serde(flatten)]
    verdict: Verdict<'a>,
}

#[derive(Serialize)]
struct Clause<'a> {
    attribute: &'a str,
    #[serde(flatten)]
    accepted: Values<'a>,
    words: String,
}

/// JSON writes an infinite bound as null.
#[derive(Serialize)]
#[serde(untagged)]
enum Values<'a> {
    Interval { above: f64, up_to: f64 },
    Named { values: Vec<&'a str> },
}

/// A list of the sets, each with its rules and its default or bias.
pub fn rules_as_json<'a>(Rulebook { listings, glossary }: &'a Rulebook) -> impl Serialize + 'a {
    let set = |listing: &'a Listing| {
        let clause = |condition: &Condition| Clause {
            attribute: condition.name(listing.cut_points),
            accepted: match condition.accepted {
                Accepted::Interval { above, up_to } => {
                    let [above, up_to] = [above, up_to]
                        .map(|own| condition.attribute(listing.cut_points).number(own));
                    Values::Interval { above, up_to }
                }
                Accepted::Values(_) => {
                    Values::Named { values: condition.values(listing.cut_points, true) }
                }
            },
            words: glossary.condition(condition, listing.cut_points),
        };
        let rule = |ListedRule { conditions, verdict }| Rule {
            conditions: conditions.iter().map(clause).collect(),
            verdict,
        };
        Set {
            title: &listing.title,
            rules: listing.rules().map(rule).collect(),
            default: listing.fallback(),
        }
    };
    listings.iter().map(set).collect::<Vec<_>>()
}
