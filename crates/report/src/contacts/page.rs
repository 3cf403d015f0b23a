//! The interactive page: one file, with its style, script and data inside.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::{ContactMap, PALETTE};
use crate::STYLE;
use crate::svg::printable;

const MARKUP: &str = include_str!("../../page/page.html");
const SCRIPTS: [&str; 5] = [
    include_str!("../../page/data.js"),
    include_str!("../../page/map.js"),
    include_str!("../../page/reasons.js"),
    include_str!("../../page/list.js"),
    include_str!("../../page/controls.js"),
];

/// Why one pair has its score.
#[derive(Debug, Clone)]
pub struct Rationale<'a> {
    /// What the letters in the rules stand for.
    pub letters: &'a str,
    /// The strongest rules.
    pub rules: Vec<Reason<'a>>,
    /// The number and summed weight of the others, for and against.
    pub weaker: Vec<(usize, f32)>,
    /// The log-odds before any rule.
    pub bias: f32,
    /// The sum of all that.
    pub log_odds: f32,
    /// The weights by what the rules read.
    pub sources: &'a [(&'static str, f32)],
}

/// A rule that fired.
#[derive(Debug, Clone)]
pub struct Reason<'a> {
    /// The part of the model that it is in.
    pub part: &'a str,
    /// What it added to the log-odds.
    pub weight: f32,
    /// Each condition in words, and whether it reads a language model.
    pub clauses: Vec<(&'a str, bool)>,
}

/// Whole numbers are shorter in JSON than fractions.
fn thousandths(value: f32) -> i32 {
    (1000.0 * value).round() as i32
}

impl ContactMap {
    /// A whole page. `rationales` are those of the first pairs, in their order.
    pub fn html<'a>(&self, rationales: impl IntoIterator<Item = Rationale<'a>>) -> String {
        // Pairs share most of their rules, and rules their words, so each is written once.
        let (mut words, mut rules) = (IndexSet::new(), IndexSet::new());
        let mut pack = |rationale: Rationale<'a>| {
            let mut word = |text| words.insert_full(text).0;
            let own_rules = rationale.rules.iter().map(|Reason { part, weight, clauses }| {
                let clauses: Vec<_> = clauses.iter().map(|&clause| word(clause)).collect();
                rules.insert_full((word((part, false)), thousandths(*weight), clauses)).0
            });
            let own_rules: Vec<_> = own_rules.collect();
            let sources =
                rationale.sources.iter().map(|own| (word((own.0, false)), thousandths(own.1)));
            let weaker = rationale.weaker.iter().map(|own| (own.0, thousandths(own.1)));
            let [bias, log_odds] = [rationale.bias, rationale.log_odds].map(thousandths);
            let (weaker, sources) = (Vec::from_iter(weaker), Vec::from_iter(sources));
            json!([rationale.letters, own_rules, weaker, bias, log_odds, sources])
        };
        let rationales: Value = rationales.into_iter().map(&mut pack).collect();
        let pairs = self.pairs.iter().map(|pair| {
            // Rounded down, so that a pair passes the same thresholds as it does in a list.
            let [i, j, chance] = [pair.i, pair.j, (1e4 * f64::from(pair.probability)) as usize];
            match pair.native {
                Some((distance, touches)) => {
                    json!([i, j, chance, (10.0 * distance) as u32, u8::from(touches)])
                }
                None => json!([i, j, chance]),
            }
        });
        let data = json!({
            "map": self,
            "palette": PALETTE,
            "pairs": Value::from_iter(pairs),
            "words": words,
            "rules": rules,
            "rationales": rationales,
        });
        // With no `<` in it, no name can end the element that holds the data.
        let data = data.to_string().replace('<', "\\u003c");
        let (title, scripts) = (printable(&self.title), SCRIPTS.concat());
        format!(
            "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; \
             script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:\">\n\
             <link rel=\"icon\" href=\"data:,\">\n\
             <title>{}: predicted contacts</title>\n<style>\n{STYLE}</style>\n{MARKUP}\
             <script id=\"data\" type=\"application/json\">{data}</script>\n\
             <script type=\"module\">\n{scripts}</script>\n</html>\n",
            html_escape::encode_text(&title)
        )
    }
}
