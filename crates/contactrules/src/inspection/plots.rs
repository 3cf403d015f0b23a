//! The findings as plots.

use contactrules_report::{Bar, Bars, histogram, page};
use contactrules_rules::mining::{Mining, Spread};

use super::Findings;

const SHARE: &str = "Rules, %";
const RANK: &str = "Mean rank and its standard deviation; shorter is more used";

impl Findings<'_> {
    /// The name and SVG of a plot for each of [`Findings::sections`].
    pub fn plots(&self, top: usize) -> Vec<(&'static str, String)> {
        let Mining { rules_per_set, conditions_per_rule, attributes, pairs, .. } = &self.mining;
        let sizes = [
            histogram("Rule sets", "Rules", &rules_per_set.counts),
            histogram("Rules", "Conditions", &conditions_per_rule.counts),
        ];
        let ranks = |Spread { mean, deviation }| Bar { value: mean, deviation };
        let attributes = attributes
            .iter()
            .take(top)
            .map(|own| (own.name.to_owned(), vec![Bar::of(own.percent)]));
        let sources = self.sources.iter().map(|own| (own.name.to_owned(), vec![ranks(own.rank)]));
        let columns = self.columns.iter().map(|own| {
            let both = [own.at_targets.unwrap_or_default(), own.in_windows];
            (own.amino_acid.to_string(), both.map(ranks).to_vec())
        });
        let pairs =
            pairs.iter().take(top).map(|own| (own.names.join(" & "), vec![Bar::of(own.percent)]));
        let bars =
            |title: &str, axis, series, rows| Bars { title: title.to_owned(), axis, series, rows };
        let charts = [
            ("attributes", bars("The most used attributes", SHARE, &[], attributes.collect())),
            ("sources", bars("Information sources", RANK, &[], sources.collect())),
            (
                "columns",
                bars(
                    "Profile columns",
                    RANK,
                    &["at i and j", "in their windows"],
                    columns.collect(),
                ),
            ),
            ("pairs", bars("The most frequent pairs of attributes", SHARE, &[], pairs.collect())),
        ];
        let charts = charts.into_iter().filter(|(_, bars)| !bars.rows.is_empty());
        let pages = charts.map(|(name, bars)| (name, page(&[bars.figure()], 1)));
        [("sizes", page(&sizes, 2))].into_iter().chain(pages).collect()
    }
}
